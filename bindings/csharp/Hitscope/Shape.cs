#nullable enable

using System;
using System.Numerics;

namespace Hitscope
{
    public enum ShapeKind
    {
        Rect,
        Circle,
        Capsule,
        Polygon,
    }

    /// <summary>The form of a box, around its position and before its angle turns it. The default is a point.</summary>
    public readonly struct Shape
    {
        private readonly Vector2[]? corners;

        private Shape(ShapeKind kind, Vector2 size = default, float radius = 0, float length = 0, Vector2[]? corners = null)
        {
            Kind = kind;
            Size = size;
            Radius = radius;
            Length = length;
            this.corners = corners;
        }

        public ShapeKind Kind { get; }

        /// <summary>Of a rectangle.</summary>
        public Vector2 Size { get; }

        /// <summary>Of a circle or a capsule.</summary>
        public float Radius { get; }

        /// <summary>Of the segment in the middle of a capsule.</summary>
        public float Length { get; }

        /// <summary>Of a polygon.</summary>
        public ReadOnlySpan<Vector2> Corners => corners;

        public static Shape Rect(float width, float height) => new(ShapeKind.Rect, new Vector2(width, height));

        public static Shape Circle(float radius) => new(ShapeKind.Circle, radius: radius);

        /// <summary>All points within the radius of a horizontal segment of this length.</summary>
        public static Shape Capsule(float length, float radius) => new(ShapeKind.Capsule, radius: radius, length: length);

        /// <summary>It is convex, and has 3 to 32 corners.</summary>
        public static Shape Polygon(ReadOnlySpan<Vector2> corners) => new(ShapeKind.Polygon, corners: corners.ToArray());

        internal static unsafe Shape From(in Native.Shape shape)
        {
            var corners = shape.Kind == ShapeKind.Polygon ? new ReadOnlySpan<Vector2>(shape.Corners, shape.CornerCount).ToArray() : null;
            return new Shape(shape.Kind, shape.Size, shape.Radius, shape.Length, corners);
        }

        internal unsafe Native.Shape ToNative(ref Temporaries temporaries) => new()
        {
            Kind = Kind,
            Size = Size,
            Radius = Radius,
            Length = Length,
            CornerCount = Corners.Length,
            Corners = temporaries.Copy(Corners),
        };
    }
}
