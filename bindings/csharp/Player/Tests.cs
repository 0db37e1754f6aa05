using System.Numerics;
using System.Runtime.CompilerServices;
using Hitscope;

namespace Player;

/// <summary>What the shared scenes leave out, because it is particular to C#.</summary>
internal static class Tests
{
    public static void Run()
    {
        ASteadyTickMakesNoGarbage();
        MistakesThrow();
    }

    private static void ASteadyTickMakesNoGarbage()
    {
        using var manager = new CollisionManager();
        using var snapshot = new CollisionManager();
        using var knight = Scene.Load("characters/knight.ron");
        var crowd = new Crowd(manager, 300);
        var frames = Enumerable.Range(0, 64).Select(crowd.Positions).ToArray();
        var body = manager.Layer("body");
        var hero = manager.Spawn(knight, new ActorDef("hero"));
        var rival = manager.Spawn(knight, new ActorDef("rival") { Position = new Vector2(24, 0), Facing = Facing.Left });
        ContactFilter filter = (from, to, _, _) => from.Bits < to.Bits;
        var damage = 0.0;
        long Round()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            rival.Teleport(new Vector2(24, 0));
            hero.Play("slash");
            foreach (var positions in frames)
            {
                manager.SwapCharacters();
                manager.MayTick();
                snapshot.CopyFrom(manager);
                manager.CopyFrom(snapshot);
                foreach (var actor in manager.GetActors())
                {
                    actor.Advance();
                    _ = (actor.Clip, actor.Name, actor.Cell, actor.TrySpawnProjectile(out _));
                }
                manager.SetPositions(crowd.Boxes, positions);
                var shot = manager.CreateBox(new BoxDef(Shape.Circle(2)) { Name = "shot", Owner = "hero", Dst = body });
                manager.SetDef(shot, manager.GetDef(shot) with { Angle = 5 });
                manager.MoveAndSlide(shot, Vector2.One, new SlideOptions(body));
                manager.Overlap(new Query(Vector2.Zero, body) { Shape = Shape.Circle(90), IgnoreOwner = "hero" });
                manager.CastAll(new Query(Vector2.Zero, body), new Vector2(500, 500));
                foreach (var contact in manager.Collide(filter))
                {
                    if (contact.IsHit && manager.React(contact) is not null)
                    {
                        damage += manager.GetData(contact.From, "damage").AsDouble ?? 0;
                        _ = (manager.GetName(contact.From), manager.GetContact(contact.From, contact.To));
                    }
                }
                manager.GetWireframes();
                manager.DestroyBox(shot);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Holds(Round() > 0);
        Round();
        Holds(Round() == 0);
        Holds(damage == 24);
    }

    private static void MistakesThrow()
    {
        var manager = new CollisionManager();
        var box = manager.CreateBox(new BoxDef(Shape.Circle(1)) { Dst = Layers.All });
        manager.CreateBox(new BoxDef(Shape.Circle(1)) { Src = Layers.All });
        Holds(Throws<HitscopeException>(() => manager.Rearm(default)).Code == ErrorCode.StaleId);
        Holds(Throws<HitscopeException>(() => manager.Layer("a\0b")).Code == ErrorCode.BadText);
        Holds(Throws<HitscopeException>(() => manager.SetPosition(box, new Vector2(float.NaN))).Code == ErrorCode.BadValue);
        Holds(Throws<HitscopeException>(() => manager.Collide((from, _, _, _) => manager.Contains(from))).Code == ErrorCode.Busy);
        Throws<TimeoutException>(() => manager.Collide((_, _, _, _) => throw new TimeoutException()));
        Throws<ArgumentException>(() => manager.SetPositions([box], []));
        Throws<ArgumentOutOfRangeException>(() => manager.Freeze(box, -1));
        Throws<InvalidOperationException>(() => default(Actor).Advance());
        Holds(manager.Collide()[0].IsHit && manager.Contains(box) && !manager.Contains(default));
        manager.Dispose();
        manager.Dispose();
        Throws<ObjectDisposedException>(() => manager.Collide());
    }

    private static void Holds(bool condition, [CallerArgumentExpression(nameof(condition))] string text = "")
    {
        if (!condition)
        {
            throw new InvalidDataException($"This does not hold: {text}");
        }
    }

    private static T Throws<T>(Action mistake) where T : Exception
    {
        try
        {
            mistake();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidDataException($"There was no {typeof(T).Name}.");
    }
}
