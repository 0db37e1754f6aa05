using System.Numerics;
using Hitscope;

namespace Player;

internal sealed class Crowd
{
    public Crowd(CollisionManager manager, int count)
    {
        var def = new BoxDef(Shape.Rect(16, 16)) { Src = manager.Layer("body"), Dst = manager.Layer("body") };
        Boxes = Enumerable.Range(0, count).Select(_ => manager.CreateBox(def)).ToArray();
    }

    public BoxId[] Boxes { get; }

    public Vector2[] Positions(int tick)
    {
        var side = (int)Math.Sqrt(900 * Boxes.Length);
        var random = 1;
        float Coordinate()
        {
            random = random * 3001 % 65537;
            return random % side + Math.Abs(tick % 64 - 32) * (random % 5 - 2);
        }
        return Boxes.Select(_ => new Vector2(Coordinate(), Coordinate())).ToArray();
    }
}
