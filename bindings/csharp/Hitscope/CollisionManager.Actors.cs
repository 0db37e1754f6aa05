#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Hitscope
{
    public sealed unsafe partial class CollisionManager
    {
        private uint[] actorIds = Array.Empty<uint>();
        private Actor[] actors = Array.Empty<Actor>();

        /// <summary>Creates the character's boxes, and starts a clip.</summary>
        public Actor Spawn(Character character, in ActorDef def)
        {
            var temporaries = default(Temporaries);
            try
            {
                Native.hs_actor_spawn(Handle, character.Handle, def.ToNative(ref temporaries), out var id).Check();
                return new Actor(this, id);
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>Creates the boxes and the actors of a level. Its scripts are left out.</summary>
        /// <param name="text">That of its .ron file.</param>
        /// <param name="characters">Those of its actors, by their paths in the level or by the names of their files.</param>
        public void SpawnLevel(string text, IReadOnlyDictionary<string, Character>? characters = null)
        {
            var given = characters?.ToArray() ?? Array.Empty<KeyValuePair<string, Character>>();
            var temporaries = default(Temporaries);
            try
            {
                var files = temporaries.Allocate<Native.CharacterFile>(given.Length);
                for (var index = 0; index < given.Length; index++)
                {
                    files[index].Path = temporaries.Name(given[index].Key);
                    files[index].Character = given[index].Value.Handle.Id;
                }
                Native.hs_level_spawn(Handle, temporaries.Text(text, out var length), length, files, given.Length).Check();
                GC.KeepAlive(given);
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>Every actor, in the order of their spawning.</summary>
        public ReadOnlySpan<Actor> GetActors()
        {
            int count;
            do
            {
                fixed (uint* items = actorIds)
                {
                    Native.hs_actors(Handle, items, actorIds.Length, out count).Check();
                }
            }
            while (Grow(ref actorIds, count));
            Grow(ref actors, count);
            for (var index = 0; index < count; index++)
            {
                actors[index] = new Actor(this, actorIds[index]);
            }
            return actors.AsSpan(0, count);
        }

        /// <summary>The actor that the box belongs to.</summary>
        public Actor? GetActor(BoxId box) => State(box).Actor is var id and not 0 ? new Actor(this, id) : null;

        /// <summary>Moves the actors that have reactions apart, by the overlap of their push boxes. Call it before the pass.</summary>
        public void KeepApart() => Native.hs_keep_apart(Handle).Check();

        /// <summary>Gives a hit its hitstop, stun and pushback, if its victim has reactions. Call it before the next advance.</summary>
        public Impact? React(in HitEvent hit)
        {
            Native.hs_react(Handle, hit.From.Bits, hit.To.Bits, out var impact).Check();
            return impact.OrNull();
        }
    }
}
