#nullable enable

using System;

namespace Hitscope
{
    /// <summary>Names one box of one manager and of its snapshots. The default names none, and no id is used twice.</summary>
    public readonly struct BoxId : IEquatable<BoxId>
    {
        public BoxId(ulong bits) => Bits = bits;

        /// <summary>These sort in creation order.</summary>
        public ulong Bits { get; }

        public static bool operator ==(BoxId left, BoxId right) => left.Bits == right.Bits;

        public static bool operator !=(BoxId left, BoxId right) => left.Bits != right.Bits;

        public bool Equals(BoxId other) => this == other;

        public override bool Equals(object? obj) => obj is BoxId other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();

        public override string ToString() => Bits == 0 ? "no box" : $"box #{Bits >> 32}";

        internal BoxId? OrNull() => Bits == 0 ? null : this;
    }

    /// <summary>A set of up to 64 layers, from <see cref="CollisionManager.Layer"/>. The default has none.</summary>
    public readonly struct Layers : IEquatable<Layers>
    {
        public Layers(ulong bits) => Bits = bits;

        public static Layers All => new(ulong.MaxValue);

        public ulong Bits { get; }

        public static Layers operator |(Layers left, Layers right) => new(left.Bits | right.Bits);

        public static Layers operator &(Layers left, Layers right) => new(left.Bits & right.Bits);

        public static Layers operator ~(Layers layers) => new(~layers.Bits);

        public static bool operator ==(Layers left, Layers right) => left.Bits == right.Bits;

        public static bool operator !=(Layers left, Layers right) => left.Bits != right.Bits;

        public bool Intersects(Layers other) => (Bits & other.Bits) != 0;

        public bool Equals(Layers other) => this == other;

        public override bool Equals(object? obj) => obj is Layers other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();
    }
}
