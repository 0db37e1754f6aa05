#nullable enable

using System;
using System.Collections.Generic;
using System.Numerics;

namespace Hitscope
{
    /// <summary>Characters are authored facing right.</summary>
    public enum Facing
    {
        Right,
        Left,
    }

    /// <summary>How an actor starts.</summary>
    public struct ActorDef
    {
        /// <summary>Its boxes are called name/box. Actors that are to hit each other need different names or owners.</summary>
        public ActorDef(string name) : this() => Name = name;

        public string Name { get; set; }

        /// <summary>Where its pivot is.</summary>
        public Vector2 Position { get; set; }

        public Facing Facing { get; set; }

        /// <summary>If not its character's first.</summary>
        public string? Clip { get; set; }

        /// <summary>If not its name.</summary>
        public string? Owner { get; set; }

        public bool IsDisabled { get; set; }

        /// <summary>The layer to use wherever the character names the key. This is how two teams share a character.</summary>
        public IReadOnlyDictionary<string, string>? RenameLayers { get; set; }

        internal readonly unsafe Native.ActorDef ToNative(ref Temporaries temporaries)
        {
            var def = new Native.ActorDef
            {
                Name = temporaries.Name(Name),
                Clip = temporaries.Name(Clip),
                Owner = temporaries.Name(Owner),
                At = Position,
                Flags = (IsDisabled ? Native.Disabled : 0) | (Facing == Facing.Left ? Native.FacesLeft : 0),
            };
            if (RenameLayers is not null)
            {
                var renames = new List<KeyValuePair<string, string>>(RenameLayers);
                def.Renames = temporaries.Allocate<Native.LayerRename>(renames.Count);
                foreach (var (from, to) in renames)
                {
                    def.Renames[def.RenameCount++] = new Native.LayerRename { From = temporaries.Name(from), To = temporaries.Name(to) };
                }
            }
            return def;
        }
    }

    /// <summary>An actor that a frame of another has sent off.</summary>
    public readonly struct Projectile
    {
        internal Projectile(Actor actor, int lifetime, bool pierces) => (Actor, Lifetime, Pierces) = (actor, lifetime, pierces);

        public Actor Actor { get; }

        /// <summary>The game is to destroy it after so many ticks.</summary>
        public int Lifetime { get; }

        /// <summary>If not, the game is also to destroy it when it has landed a hit.</summary>
        public bool Pierces { get; }
    }

    /// <summary>A character being played. Each tick, advance it, act on the player's input, and then run the pass.</summary>
    public readonly unsafe struct Actor : IEquatable<Actor>
    {
        private readonly CollisionManager? manager;
        private readonly uint id;

        internal Actor(CollisionManager manager, uint id) => (this.manager, this.id) = (manager, id);

        public string Name => Manager.Names.Read(State.Name)!;

        /// <summary>The name of the clip that it is playing.</summary>
        public string Clip => Manager.Names.Read(State.Clip)!;

        /// <summary>The index of its frame in that clip.</summary>
        public int Frame => State.Frame;

        /// <summary>What to draw, unless its frame has no picture.</summary>
        public Cell? Cell => State.Cell is { Width: > 0 } cell ? cell : null;

        /// <summary>Where its pivot is.</summary>
        public Vector2 Position => State.At;

        /// <summary>Degrees clockwise about its pivot.</summary>
        public float Angle { get => State.Angle; set => Set(Native.ActorProperty.Angle, value); }

        public float Scale { get => State.Scale; set => Set(Native.ActorProperty.Scale, value); }

        /// <summary>How many ticks of its clip pass in each advance, from 0 to 1,000.</summary>
        public float Speed { get => State.Speed; set => Set(Native.ActorProperty.Speed, value); }

        /// <summary>A stunned actor does not turn.</summary>
        public Facing Facing { get => (Facing)State.FacesLeft; set => Set(Native.ActorProperty.FacesLeft, (int)value); }

        /// <summary>A disabled actor still moves and plays, and its boxes are out of play.</summary>
        public bool IsEnabled { get => State.IsEnabled != 0; set => Set(Native.ActorProperty.Enabled, value ? 1 : 0); }

        /// <summary>A player may act: it is not stunned, has not sat out its step, and is not in a clip that attacks.</summary>
        public bool IsFree => State.IsFree != 0;

        public bool IsStunned => State.IsStunned != 0;

        /// <summary>It will skip its next advance.</summary>
        public bool IsFrozen => State.IsFrozen != 0;

        private CollisionManager Manager => manager ?? throw new InvalidOperationException("The actor has not been spawned.");

        private ManagerHandle Handle => Manager.Handle;

        private Native.ActorState State
        {
            get
            {
                Native.hs_actor_state(Handle, id, out var state).Check();
                return state;
            }
        }

        public static bool operator ==(Actor left, Actor right) => left.Equals(right);

        public static bool operator !=(Actor left, Actor right) => !left.Equals(right);

        /// <summary>One tick: unless it is frozen, it moves by this velocity plus its frame's, and its clip goes on.</summary>
        public void Advance(Vector2 velocity = default) => Native.hs_actor_advance(Handle, id, velocity.X, velocity.Y).Check();

        /// <summary>The same among solids, which stop it as they would its box of this name.</summary>
        public Movement AdvanceAndSlide(string body, Vector2 velocity, in SlideOptions options)
        {
            var name = Temporaries.CheckName(body);
            Native.hs_actor_advance_and_slide(Handle, id, name, velocity.X, velocity.Y, options.ToNative(), out var moved).Check();
            return moved;
        }

        /// <summary>Starts a clip from its first frame, which re-arms its attacks. It does nothing while the actor is stunned.</summary>
        public void Play(string clip) => Native.hs_actor_play(Handle, id, Temporaries.CheckName(clip)).Check();

        /// <summary>Moves its pivot. A sweep tests the way there.</summary>
        public void MoveTo(Vector2 position) => Native.hs_actor_move(Handle, id, position.X, position.Y).Check();

        public void Teleport(Vector2 position) => Native.hs_actor_teleport(Handle, id, position.X, position.Y).Check();

        /// <summary>Hitstop: it skips its next advances.</summary>
        public void Freeze(int ticks) => Native.hs_actor_freeze(Handle, id, Native.Count(ticks, nameof(ticks))).Check();

        /// <summary>The box that has this name in its character.</summary>
        public BoxId Box(string name)
        {
            Native.hs_actor_box(Handle, id, Temporaries.CheckName(name), out var box).Check();
            return box;
        }

        /// <summary>Switches one box, apart from the actor's own switch. A hurt box that is off makes it invulnerable.</summary>
        public void SetBoxEnabled(string name, bool enabled) =>
            Native.hs_actor_enable_box(Handle, id, Temporaries.CheckName(name), enabled).Check();

        /// <summary>One of the values of its present frame.</summary>
        public Value GetData(string key)
        {
            Native.hs_actor_data(Handle, id, Temporaries.CheckName(key), out var value).Check();
            return Value.From(value, Manager.Names);
        }

        /// <summary>Spawns the next projectile that its frames have sent off. After an advance, call it until it is false.</summary>
        public bool TrySpawnProjectile(out Projectile projectile)
        {
            Native.hs_actor_next_projectile(Handle, id, out var next).Check();
            projectile = next.Actor == 0 ? default : new(new Actor(Manager, next.Actor), Native.Signed(next.Lifetime), next.Pierces != 0);
            return next.Actor != 0;
        }

        /// <summary>Has it play another version of its character. Its boxes keep their ids unless their list has changed.</summary>
        public void SetCharacter(Character character) => Native.hs_actor_set_character(Handle, id, character.Handle).Check();

        /// <summary>With its boxes.</summary>
        public void Destroy() => Native.hs_actor_destroy(Handle, id).Check();

        public bool Equals(Actor other) => manager == other.manager && id == other.id;

        public override bool Equals(object? obj) => obj is Actor other && Equals(other);

        public override int GetHashCode() => id.GetHashCode();

        private void Set(Native.ActorProperty property, float value) => Native.hs_actor_set(Handle, id, property, value).Check();
    }
}
