#nullable enable

using System.Numerics;
using System.Runtime.InteropServices;

namespace Hitscope
{
    // The library writes these structs, so their fields stand as in hitscope.h.

    /// <summary>Where a contact stands, against the tick before.</summary>
    public enum Phase : byte
    {
        Enter,
        Stay,
        Exit,
    }

    /// <summary>The hit rule that kept a contact from being a hit.</summary>
    public enum Blocked : byte
    {
        No,
        /// <summary>Another contact of the same attack and target came first.</summary>
        Outranked,
        AlreadyHit,
        Cooldown,
        /// <summary>The attack has hit as many targets as it may.</summary>
        Spent,
        Filtered,
        Obstructed,
        Clashed,
        Invulnerable,
    }

    /// <summary>A contact of this tick, or one of the last tick that has ended.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct HitEvent
    {
        private readonly BoxId from, to;
        private readonly float fraction;
        private readonly Phase phase;
        private readonly Blocked blocked;
        private readonly byte isHit, isSwept;

        /// <summary>The attacker.</summary>
        public BoxId From => from;

        /// <summary>The receiver.</summary>
        public BoxId To => to;

        public Phase Phase => phase;

        public Blocked Blocked => blocked;

        /// <summary>It is a contact that the hit rules let through.</summary>
        public bool IsHit => isHit != 0;

        /// <summary>With a swept box, the moment of the tick at which the two began to meet, from 0 to 1.</summary>
        public float? Fraction => isSwept != 0 ? fraction : null;
    }

    /// <summary>Where two boxes met.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Contact
    {
        private readonly Vector2 point, normal;
        private readonly float depth;
        private readonly byte isContact;

        /// <summary>The place for a spark.</summary>
        public Vector2 Point => point;

        /// <summary>The unit direction from the attacker into the receiver.</summary>
        public Vector2 Normal => normal;

        /// <summary>Moving the receiver this far along the normal leaves them touching.</summary>
        public float Depth => depth;

        internal Contact? OrNull() => isContact != 0 ? this : null;
    }

    /// <summary>A box that is in the way.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CastHit
    {
        private readonly BoxId box;
        private readonly Vector2 point, normal;
        private readonly float fraction;

        public BoxId Box => box;

        public Vector2 Point => point;

        /// <summary>The unit direction out of the box there.</summary>
        public Vector2 Normal => normal;

        /// <summary>How much of the way was free, from 0 to 1.</summary>
        public float Fraction => fraction;

        internal CastHit? OrNull() => box != default ? this : null;
    }

    /// <summary>What came of a move among solids.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Movement
    {
        private readonly CastHit floor, wall, ceiling;
        private readonly BoxId crushedBy;
        private readonly Vector2 position, velocity, carried;

        /// <summary>What the body stands on now.</summary>
        public CastHit? Floor => floor.OrNull();

        public CastHit? Wall => wall.OrNull();

        public CastHit? Ceiling => ceiling.OrNull();

        /// <summary>The solid that left it no room.</summary>
        public BoxId? CrushedBy => crushedBy.OrNull();

        public Vector2 Position => position;

        /// <summary>The velocity to go on with: a floor ends a fall, a ceiling a jump, and a wall a run into it.</summary>
        public Vector2 Velocity => velocity;

        /// <summary>How far moving solids carried and pushed it.</summary>
        public Vector2 Carried => carried;
    }

    /// <summary>What one hit comes to, from the data of the box that landed it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Impact
    {
        private readonly int hitstop, stun;
        private readonly float pushback;
        private readonly byte isGuarded, hasReacted;

        /// <summary>For how many ticks both freeze.</summary>
        public int Hitstop => hitstop;

        /// <summary>For how many more the victim is stunned.</summary>
        public int Stun => stun;

        /// <summary>How far the victim goes meanwhile, in pixels to the right.</summary>
        public float Pushback => pushback;

        public bool IsGuarded => isGuarded != 0;

        internal Impact? OrNull() => hasReacted != 0 ? this : null;
    }

    /// <summary>The part of a sprite sheet to draw.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cell
    {
        private readonly int x, y, width, height;
        private readonly Vector2 corner;

        public int X => x;

        public int Y => y;

        public int Width => width;

        public int Height => height;

        /// <summary>From the actor's position to the top-left corner of the picture. Scale it, mirror it, and then turn it.</summary>
        public Vector2 Corner => corner;
    }

    /// <summary>A piece of a box's outline: light red if the box is enabled, and grey if not.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Line
    {
        private readonly Vector2 from, to;
        private readonly byte red, green, blue;

        public Vector2 From => from;

        public Vector2 To => to;

        public (byte Red, byte Green, byte Blue) Color => (red, green, blue);
    }
}
