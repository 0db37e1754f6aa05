#nullable enable

using System.Numerics;

namespace Hitscope
{
    /// <summary>What a box is for in a fight.</summary>
    public enum BoxKind
    {
        /// <summary>An attack if it hits some layer, and else a hurt box.</summary>
        ByLayers,
        Attack,
        Hurt,
        Guard,
        Push,
        Other,
    }

    /// <summary>How often an attack may hit one target. With the default it hits on every tick.</summary>
    public readonly struct Repeat
    {
        internal Repeat(uint ticks) => Ticks = ticks;

        /// <summary>Once, until the attack is re-armed.</summary>
        public static Repeat Once => new(uint.MaxValue);

        /// <summary>After how many ticks it hits again. It is the greatest number for <see cref="Once"/>.</summary>
        public uint Ticks { get; }

        public static Repeat Every(int ticks) => new(Native.Count(ticks, nameof(ticks)));
    }

    /// <summary>Everything about a box but its data. It is a value, so making one is no garbage.</summary>
    public struct BoxDef
    {
        public BoxDef(Shape shape) : this() => Shape = shape;

        public Shape Shape { get; set; }

        /// <summary>The centre.</summary>
        public Vector2 Position { get; set; }

        /// <summary>Degrees clockwise.</summary>
        public float Angle { get; set; }

        /// <summary>What explanations and the editor call it.</summary>
        public string? Name { get; set; }

        /// <summary>The layers that it is on.</summary>
        public Layers Src { get; set; }

        /// <summary>The layers that it hits.</summary>
        public Layers Dst { get; set; }

        /// <summary>It neither hits nor is hit.</summary>
        public bool IsDisabled { get; set; }

        /// <summary>Its whole move is tested, so that it cannot skip over a thin box.</summary>
        public bool IsSwept { get; set; }

        /// <summary>Its whole turn is tested too.</summary>
        public bool Swings { get; set; }

        /// <summary>Boxes with the same owner never hit each other.</summary>
        public string? Owner { get; set; }

        /// <summary>Boxes with the same attack name count as one blow.</summary>
        public string? Attack { get; set; }

        /// <summary>Boxes with the same target name count as one victim.</summary>
        public string? Target { get; set; }

        public Repeat Repeat { get; set; }

        /// <summary>How many targets its attack may hit. 0 is any number.</summary>
        public int MaxTargets { get; set; }

        /// <summary>Of an attack's contacts with one target, the one with the highest priority hits.</summary>
        public int Priority { get; set; }

        /// <summary>It does not hit what lies behind a box on one of these layers, as seen from its origin.</summary>
        public Layers StoppedBy { get; set; }

        /// <summary>Where its attack comes from, measured from its centre.</summary>
        public Vector2? Origin { get; set; }

        /// <summary>After a hit on its target, for how many ticks nothing hits that target.</summary>
        public int InvulnerableFor { get; set; }

        /// <summary>When two boxes that have it meet, the attack with the lower number is beaten, and in a tie both are.</summary>
        public int? Clash { get; set; }

        public BoxKind Kind { get; set; }

        /// <summary>A number for the game, such as an entity's id.</summary>
        public ulong Tag { get; set; }

        internal static unsafe BoxDef From(in Native.BoxDef def, Names names) => new(Shape.From(def.Shape))
        {
            Position = def.At,
            Angle = def.Angle,
            Name = names.Read(def.Name),
            Src = def.Src,
            Dst = def.Dst,
            IsDisabled = (def.Flags & Native.Disabled) != 0,
            IsSwept = (def.Flags & Native.Swept) != 0,
            Swings = (def.Flags & Native.Swing) != 0,
            Owner = names.Read(def.Owner),
            Attack = names.Read(def.Attack),
            Target = names.Read(def.Target),
            Repeat = new Repeat(def.Repeat),
            MaxTargets = Native.Signed(def.MaxTargets),
            Priority = def.Priority,
            StoppedBy = def.StoppedBy,
            Origin = (def.Flags & Native.HasOrigin) != 0 ? def.Origin : null,
            InvulnerableFor = Native.Signed(def.InvulnerableFor),
            Clash = (def.Flags & Native.HasClash) != 0 ? def.Clash : null,
            Kind = def.Kind,
            Tag = def.Tag,
        };

        internal readonly unsafe Native.BoxDef ToNative(ref Temporaries temporaries) => new()
        {
            Src = Src,
            Dst = Dst,
            StoppedBy = StoppedBy,
            Tag = Tag,
            Name = temporaries.Name(Name),
            Owner = temporaries.Name(Owner),
            Attack = temporaries.Name(Attack),
            Target = temporaries.Name(Target),
            Shape = Shape.ToNative(ref temporaries),
            At = Position,
            Angle = Angle,
            Flags = (IsDisabled ? Native.Disabled : 0) | (IsSwept ? Native.Swept : 0) | (Swings ? Native.Swing : 0)
                | (Clash.HasValue ? Native.HasClash : 0) | (Origin.HasValue ? Native.HasOrigin : 0),
            Repeat = Repeat.Ticks,
            MaxTargets = Native.Count(MaxTargets, nameof(MaxTargets)),
            Priority = Priority,
            Clash = Clash ?? 0,
            InvulnerableFor = Native.Count(InvulnerableFor, nameof(InvulnerableFor)),
            Kind = Kind,
            Origin = Origin ?? default,
        };
    }
}
