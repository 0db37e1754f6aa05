// Does what bindings/reference does, through the package. Without arguments it tests what is particular to C#.

using System.Diagnostics;
using System.Numerics;
using Hitscope;
using Player;

using var manager = new CollisionManager();
switch (args)
{
    case ["scene", var file]:
        Scene.Play(manager, File.ReadAllLines(file));
        break;
    case ["bench"]:
        Bench();
        break;
    case ["live", var port, var ticks]:
        Live(ushort.Parse(port), int.Parse(ticks));
        break;
    default:
        Tests.Run();
        break;
}

void Bench()
{
    var crowd = new Crowd(manager, 3000);
    var frames = Enumerable.Range(0, 64).Select(crowd.Positions).ToArray();
    var found = 0;
    double Round(int number)
    {
        var start = Stopwatch.GetTimestamp();
        foreach (var positions in frames)
        {
            manager.SetPositions(crowd.Boxes, positions);
            foreach (ref readonly var contact in manager.Collide())
            {
                found += contact.IsHit && contact.From == crowd.Boxes[0] ? 1 : 0;
            }
        }
        return Stopwatch.GetElapsedTime(start).TotalMicroseconds / frames.Length;
    }
    // The first rounds give the compiler time to optimise.
    Console.WriteLine($"{Enumerable.Range(0, 141).Select(Round).ToArray().Skip(100).Order().ElementAt(20):0.0}");
}

void Live(ushort port, int ticks)
{
    using var knight = Scene.Load("characters/knight.ron");
    var hero = manager.Spawn(knight, new ActorDef("hero"));
    var rival = manager.Spawn(knight, new ActorDef("rival") { Position = new Vector2(24, 0), Facing = Facing.Left });
    manager.ConnectLive(port);
    var swapped = 0;
    while (ticks > 0 && swapped == 0)
    {
        Thread.Sleep(5);
        swapped = manager.SwapCharacters();
        if (manager.IsLive && manager.MayTick())
        {
            ticks--;
            hero.Advance();
            rival.Advance();
            if (hero.IsFree)
            {
                hero.Play("poke");
            }
            manager.Collide();
        }
    }
    Console.WriteLine($"swapped {swapped}");
}
