#nullable enable

using System;
using System.Numerics;

namespace Hitscope
{
    public sealed unsafe partial class CollisionManager
    {
        private BoxId[] found = Array.Empty<BoxId>();
        private CastHit[] hits = Array.Empty<CastHit>();

        /// <summary>The boxes that meet a shape or a point now, in creation order.</summary>
        public ReadOnlySpan<BoxId> Overlap(in Query query)
        {
            var temporaries = default(Temporaries);
            try
            {
                var written = query.ToNative(ref temporaries);
                int count;
                do
                {
                    fixed (BoxId* items = found)
                    {
                        Native.hs_query(Handle, written, items, found.Length, out count).Check();
                    }
                }
                while (Grow(ref found, count));
                return found.AsSpan(0, count);
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>The first box in the way of a shape or a ray to a position.</summary>
        public CastHit? Cast(in Query query, Vector2 to)
        {
            var temporaries = default(Temporaries);
            try
            {
                Native.hs_cast_first(Handle, query.ToNative(ref temporaries), to.X, to.Y, out var hit).Check();
                return hit.OrNull();
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>Every box in its way, the nearest first.</summary>
        public ReadOnlySpan<CastHit> CastAll(in Query query, Vector2 to)
        {
            var temporaries = default(Temporaries);
            try
            {
                var written = query.ToNative(ref temporaries);
                int count;
                do
                {
                    fixed (CastHit* items = hits)
                    {
                        Native.hs_cast_all(Handle, written, to.X, to.Y, items, hits.Length, out count).Check();
                    }
                }
                while (Grow(ref hits, count));
                return hits.AsSpan(0, count);
            }
            finally
            {
                temporaries.Dispose();
            }
        }

        /// <summary>Moves a box by a tick's velocity as a platformer's character. Move the solids first, and run the pass afterwards.</summary>
        public Movement MoveAndSlide(BoxId box, Vector2 velocity, in SlideOptions options)
        {
            Native.hs_move_and_slide(Handle, box.Bits, velocity.X, velocity.Y, options.ToNative(), out var moved).Check();
            return moved;
        }
    }
}
