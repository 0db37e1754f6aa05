#nullable enable

using System;
using System.Numerics;

namespace Hitscope
{
    public sealed unsafe partial class CollisionManager
    {
        private BoxId[] boxes = Array.Empty<BoxId>();

        /// <summary>Adds a box, which takes part from the next pass.</summary>
        public BoxId CreateBox(in BoxDef def)
        {
            var temporaries = default(Temporaries);
            try
            {
                Native.hs_box_create(Handle, def.ToNative(ref temporaries), out var box).Check();
                return box;
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>The next pass reports its exits. Its name, tag and data can be read until the pass after that.</summary>
        public void DestroyBox(BoxId box) => Native.hs_box_destroy(Handle, box.Bits).Check();

        /// <summary>Whether the id names a box that has not been destroyed.</summary>
        public bool Contains(BoxId box) => Native.hs_box_state(Handle, box.Bits, out _) != ErrorCode.StaleId && State(box).IsAlive != 0;

        /// <summary>Every box, in creation order.</summary>
        public ReadOnlySpan<BoxId> GetBoxes()
        {
            int count;
            do
            {
                fixed (BoxId* items = boxes)
                {
                    Native.hs_boxes(Handle, items, boxes.Length, out count).Check();
                }
            }
            while (Grow(ref boxes, count));
            return boxes.AsSpan(0, count);
        }

        /// <summary>The first box with this name. An actor's box is called actor/box. It looks through all of them.</summary>
        public BoxId? FindBox(string name)
        {
            Native.hs_box_find(Handle, Temporaries.CheckName(name), out var box).Check();
            return box.OrNull();
        }

        /// <summary>Everything about the box, as it is now. Only a polygon's corners are garbage.</summary>
        public BoxDef GetDef(BoxId box)
        {
            Native.hs_box_get(Handle, box.Bits, out var def).Check();
            return BoxDef.From(def, Names);
        }

        /// <summary>Sets everything about the box. It keeps its id, contacts and data.</summary>
        public void SetDef(BoxId box, in BoxDef def)
        {
            var temporaries = default(Temporaries);
            try
            {
                Native.hs_box_set(Handle, box.Bits, def.ToNative(ref temporaries)).Check();
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>Switching a box on re-arms its attack.</summary>
        public void SetEnabled(BoxId box, bool enabled)
        {
            Native.hs_box_get(Handle, box.Bits, out var def).Check();
            def.Flags = enabled ? def.Flags & ~Native.Disabled : def.Flags | Native.Disabled;
            Native.hs_box_set(Handle, box.Bits, def).Check();
        }

        /// <summary>Turns the box about its centre, in degrees clockwise.</summary>
        public void SetAngle(BoxId box, float degrees)
        {
            Native.hs_box_get(Handle, box.Bits, out var def).Check();
            def.Angle = degrees;
            Native.hs_box_set(Handle, box.Bits, def).Check();
        }

        public Vector2 GetPosition(BoxId box) => State(box).At;

        /// <summary>Moves the box's centre. A sweep tests the straight way from where the last pass saw it.</summary>
        public void SetPosition(BoxId box, Vector2 position) => Native.hs_box_move(Handle, box.Bits, position.X, position.Y).Check();

        /// <summary>Moves each box to the position at the same index. If one is refused, none is moved.</summary>
        public void SetPositions(ReadOnlySpan<BoxId> ids, ReadOnlySpan<Vector2> positions)
        {
            if (ids.Length != positions.Length)
            {
                throw new ArgumentException($"There are {ids.Length} ids and {positions.Length} positions.", nameof(positions));
            }
            fixed (BoxId* first = ids)
            fixed (Vector2* places = positions)
            {
                Native.hs_set_positions(Handle, first, places, ids.Length).Check();
            }
        }

        /// <summary>Puts the box somewhere else, without a sweep of the way there.</summary>
        public void Teleport(BoxId box, Vector2 position) => Native.hs_box_teleport(Handle, box.Bits, position.X, position.Y).Check();

        public string GetName(BoxId box)
        {
            Native.hs_box_name(Handle, box.Bits, out var name).Check();
            return Names.Read(name)!;
        }

        public ulong GetTag(BoxId box) => State(box).Tag;

        /// <summary>For how many ticks the box's target is invulnerable, of which the last pass was the first.</summary>
        public int GetInvulnerableTicks(BoxId box) => Native.Signed(State(box).InvulnerableTicks);

        /// <summary>Whether the box's attack has lost a clash, and has not been re-armed since.</summary>
        public bool IsBeaten(BoxId box) => State(box).IsBeaten != 0;

        public bool IsFrozen(BoxId box) => State(box).IsFrozen != 0;

        /// <summary>Makes the box's attack forget whom it has hit.</summary>
        public void Rearm(BoxId box) => Native.hs_box_rearm(Handle, box.Bits).Check();

        /// <summary>Hitstop: the next passes do not count towards its attack's cooldown. Holding it still is the game's part.</summary>
        public void Freeze(BoxId box, int ticks) => Native.hs_box_freeze(Handle, box.Bits, Native.Count(ticks, nameof(ticks))).Check();

        public Value GetData(BoxId box, string key)
        {
            Native.hs_box_data(Handle, box.Bits, Temporaries.CheckName(key), out var value).Check();
            return Value.From(value, Names);
        }

        /// <summary>The default value removes it.</summary>
        public void SetData(BoxId box, string key, Value value)
        {
            var temporaries = default(Temporaries);
            try
            {
                Native.hs_box_set_data(Handle, box.Bits, Temporaries.CheckName(key), value.ToNative(ref temporaries)).Check();
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        private Native.BoxState State(BoxId box)
        {
            Native.hs_box_state(Handle, box.Bits, out var state).Check();
            return state;
        }
    }
}
