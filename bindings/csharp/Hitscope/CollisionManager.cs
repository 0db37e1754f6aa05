#nullable enable

using System;

namespace Hitscope
{
    /// <summary>Holds the boxes and the actors of a game, and decides once a tick which boxes hit which.</summary>
    /// <remarks>
    /// Units are pixels, x runs right and y down, and angles are degrees clockwise. A span that a method gives lasts until that
    /// method is next called. Any thread may use a manager, but only one at a time.
    /// </remarks>
    public sealed unsafe partial class CollisionManager : IDisposable
    {
        private HitEvent[] events = Array.Empty<HitEvent>();
        private int eventCount;
        private Line[] lines = Array.Empty<Line>();

        /// <summary>One without boxes or layers, in which touching hits.</summary>
        public CollisionManager()
        {
            Native.hs_manager_new(out var id).Check();
            Handle = new ManagerHandle(id);
        }

        /// <summary>Those of the last pass, ordered by attacker and then receiver.</summary>
        public ReadOnlySpan<HitEvent> Events => events.AsSpan(0, eventCount);

        /// <summary>Whether an editor is watching.</summary>
        public bool IsLive
        {
            get
            {
                Native.hs_live_is_connected(Handle, out var isConnected).Check();
                return isConnected != 0;
            }
        }

        internal ManagerHandle Handle { get; }

        internal Names Names { get; } = new();

        /// <summary>The layer with this name. A new name takes the next of the 64.</summary>
        public Layers Layer(string name)
        {
            Native.hs_layer(Handle, Temporaries.CheckName(name), out var layer).Check();
            return layer;
        }

        /// <summary>The name of the layer that has this bit, from 0, if there is one.</summary>
        public string? GetLayerName(int bit)
        {
            Native.hs_layer_name(Handle, bit, out var name).Check();
            return Names.Read(name);
        }

        /// <summary>Sets whether boxes that share only an edge or a corner meet.</summary>
        public void SetTouchingHits(bool hits) => Native.hs_set_touching_hits(Handle, hits).Check();

        /// <summary>Runs one tick: finds the contacts, and applies the hit rules.</summary>
        public ReadOnlySpan<HitEvent> Collide(ContactFilter? filter = null)
        {
            try
            {
                if (filter is null)
                {
                    Native.hs_collide(Handle, IntPtr.Zero, IntPtr.Zero).Check();
                }
                else
                {
                    Filtering.Collide(Handle, filter);
                }
            }
            catch (Exception error) when (error is not HitscopeException { Code: ErrorCode.Panic })
            {
                // The pass has run. After a panic reading would fail too, and hide that.
                ReadEvents();
                throw;
            }
            ReadEvents();
            return Events;
        }

        /// <summary>Why one box did or did not hit the other on the last pass, in plain words.</summary>
        public string Explain(BoxId from, BoxId to)
        {
            Native.hs_explain(Handle, from.Bits, to.Bits, out var text).Check();
            return Native.Text(text);
        }

        /// <summary>Where the two met on the last pass, if they did.</summary>
        public Contact? GetContact(BoxId from, BoxId to)
        {
            Native.hs_contact(Handle, from.Bits, to.Bits, out var contact).Check();
            return contact.OrNull();
        }

        /// <summary>The outline of every box, where it is now.</summary>
        public ReadOnlySpan<Line> GetWireframes()
        {
            int count;
            do
            {
                fixed (Line* items = lines)
                {
                    Native.hs_wireframes(Handle, items, lines.Length, out count).Check();
                }
            }
            while (Grow(ref lines, count));
            return lines.AsSpan(0, count);
        }

        /// <summary>A hash of all that decides later events, for peers to compare. It is the same in every language.</summary>
        public ulong GetStateHash()
        {
            Native.hs_state_hash(Handle, out var hash).Check();
            return hash;
        }

        /// <summary>Becomes a copy of the other, with its boxes, contacts, actors and recorder. Copying back is a rollback.</summary>
        public void CopyFrom(CollisionManager other)
        {
            Native.hs_manager_copy(other.Handle, Handle).Check();
            ReadEvents();
        }

        /// <summary>Keeps the last so many passes from now on, or fewer if they would take more bytes. 0 turns that off.</summary>
        public void Record(int ticks, int maxBytes = 16 << 20) =>
            Native.hs_record(Handle, Native.Count(ticks, nameof(ticks)), Native.Count(maxBytes, nameof(maxBytes))).Check();

        /// <summary>What the recorder has kept, as the text of a level that replays it. Save it as a .ron file.</summary>
        public string GetRecording()
        {
            Native.hs_recording(Handle, out var text).Check();
            return Native.Text(text);
        }

        /// <summary>Looks for the editor on this computer, and shows it the running game. 0 stands for its usual port.</summary>
        public void ConnectLive(ushort port = 0) => Native.hs_live_connect(Handle, port).Check();

        /// <summary>Whether the game is to run a tick now. One that asks before each can be paused and stepped from the editor.</summary>
        public bool MayTick()
        {
            Native.hs_live_may_tick(Handle, out var mayTick).Check();
            return mayTick != 0;
        }

        /// <summary>Gives each actor the version of its character that was last saved in the editor, and says how many have changed.</summary>
        public int SwapCharacters()
        {
            Native.hs_live_swap_characters(Handle, out var count).Check();
            return count;
        }

        /// <summary>Frees its boxes and actors, and ends its live link.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Says whether the list was too short for so many items.</summary>
        private static bool Grow<T>(ref T[] list, int count)
        {
            if (count <= list.Length)
            {
                return false;
            }
            list = new T[checked(2 * count)];
            return true;
        }

        private void ReadEvents()
        {
            int count;
            do
            {
                fixed (HitEvent* items = events)
                {
                    Native.hs_events(Handle, items, events.Length, out count).Check();
                }
            }
            while (Grow(ref events, count));
            eventCount = count;
        }
    }
}
