#nullable enable

using System.Numerics;

namespace Hitscope
{
    /// <summary>A shape at a place, and which boxes it sees.</summary>
    public struct Query
    {
        /// <summary>A point, whose cast is a ray, unless it is given a shape.</summary>
        public Query(Vector2 position, Layers layers) : this()
        {
            Position = position;
            Layers = layers;
        }

        public Vector2 Position { get; set; }

        /// <summary>It sees the enabled boxes that are on one of these.</summary>
        public Layers Layers { get; set; }

        public Shape Shape { get; set; }

        public float Angle { get; set; }

        public BoxId IgnoreBox { get; set; }

        public string? IgnoreOwner { get; set; }

        /// <summary>A cast passes over a box that it only moves out of, away from or along, as a ricochet needs.</summary>
        public bool IgnoreLeaving { get; set; }

        internal readonly unsafe Native.Query ToNative(ref Temporaries temporaries) => new()
        {
            Layers = Layers,
            IgnoreBox = IgnoreBox,
            IgnoreOwner = temporaries.Name(IgnoreOwner),
            Shape = Shape.ToNative(ref temporaries),
            At = Position,
            Angle = Angle,
            Flags = IgnoreLeaving ? 1u : 0,
        };
    }

    /// <summary>How a body moves among solids.</summary>
    public struct SlideOptions
    {
        // A struct that is made with an initialiser starts as zeros.
        private Vector2? up;
        private float? maxFloorAngle;
        private float? snap;

        /// <summary>For a game seen from the side, in which these layers are solid.</summary>
        public SlideOptions(Layers solid) : this() => Solid = solid;

        /// <summary>The layers that stop it from every side.</summary>
        public Layers Solid { get; set; }

        /// <summary>The layers that stop it only from above.</summary>
        public Layers OneWay { get; set; }

        /// <summary>Lets go of the one-way platform that it stands on.</summary>
        public bool DropThrough { get; set; }

        /// <summary>Against gravity; (0, -1) unless set. With zero, as for a game seen from above, every surface is a wall.</summary>
        public Vector2 Up { readonly get => up ?? Usual.Up; set => up = value; }

        /// <summary>From 0 to 89 degrees; 45 unless set.</summary>
        public float MaxFloorAngle { readonly get => maxFloorAngle ?? Usual.MaxFloorAngle; set => maxFloorAngle = value; }

        /// <summary>How far it is pulled down to stay on a floor; 4 unless set.</summary>
        public float Snap { readonly get => snap ?? Usual.Snap; set => snap = value; }

        private static Native.SlideOptions Usual
        {
            get
            {
                Native.hs_default_slide_options(out var usual).Check();
                return usual;
            }
        }

        internal readonly Native.SlideOptions ToNative() => new()
        {
            Solid = Solid,
            OneWay = OneWay,
            Up = Up,
            MaxFloorAngle = MaxFloorAngle,
            Snap = Snap,
            Flags = DropThrough ? 1u : 0,
        };
    }
}
