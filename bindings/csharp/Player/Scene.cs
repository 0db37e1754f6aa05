using System.Numerics;
using Hitscope;

namespace Player;

internal sealed class Scene(CollisionManager manager, CollisionManager snapshot)
{
    private Crowd? crowd;
    private int crowdTicks;

    public static void Play(CollisionManager manager, string[] lines)
    {
        using var snapshot = new CollisionManager();
        var scene = new Scene(manager, snapshot);
        foreach (var line in lines.Where(line => !line.StartsWith('#')))
        {
            Print(">", line);
            try
            {
                scene.Run(line.Split(' '));
            }
            catch (HitscopeException error)
            {
                Print("error", error.Message);
            }
        }
    }

    public static Character Load(string file) => new(File.ReadAllText(file));

    private static void Print(params object[] words) => Console.WriteLine(string.Join(' ', words.Select(Written)));

    private static long Fixed(double number) => (long)Math.Floor(number * 256 + 0.5);

    private static object Written(object word) => word switch
    {
        float number => Fixed(number),
        Vector2 point => $"{Fixed(point.X)} {Fixed(point.Y)}",
        bool or Enum => word.ToString()!.ToLower(),
        Value { AsDouble: double number } => Fixed(number),
        Value { AsBool: bool flag } => Written(flag),
        Value value => value.AsString ?? "none",
        _ => word,
    };

    private static Vector2 Vector(string x, string y) => new(float.Parse(x), float.Parse(y));

    private static Shape ShapeOf(string word) => word.Split(':') switch
    {
        ["rect", var width, var height] => Shape.Rect(float.Parse(width), float.Parse(height)),
        ["circle", var radius] => Shape.Circle(float.Parse(radius)),
        ["capsule", var length, var radius] => Shape.Capsule(float.Parse(length), float.Parse(radius)),
        var parts => Shape.Polygon(parts.Skip(1).Chunk(2).Select(corner => Vector(corner[0], corner[1])).ToArray()),
    };

    private static Value ValueOf(string word) => word switch
    {
        "none" => default(Value),
        _ when bool.TryParse(word, out var flag) => flag,
        _ when long.TryParse(word, out var whole) => whole,
        _ when double.TryParse(word, out var number) => number,
        _ => word,
    };

    private BoxId Box(string name) => manager.FindBox(name)!.Value;

    private Layers LayersOf(string names) => names.Split(',').Select(manager.Layer).Aggregate((a, b) => a | b);

    private void Run(string[] words)
    {
        switch (words)
        {
            case ["layers", var names]: LayersOf(names); break;
            case ["touching", var hits]: manager.SetTouchingHits(hits == "1"); break;
            case ["crowd", var count]: crowd = new Crowd(manager, int.Parse(count)); break;
            case ["record", var ticks]: manager.Record(int.Parse(ticks)); break;
            case ["recording"]: Print(manager.GetRecording()); break;
            case ["save"]: snapshot.CopyFrom(manager); break;
            case ["restore"]: manager.CopyFrom(snapshot); break;
            case ["tick", var count, .. var filter]:
                for (var done = 0; done < int.Parse(count); done++)
                {
                    Tick(filter.Length > 0);
                }
                break;
            case ["wireframes"]:
                var lines = manager.GetWireframes().ToArray();
                Print(lines.Length, lines.Sum(line => Fixed(line.From.X) + Fixed(line.To.Y)), lines.Sum(line => line.Color.Green));
                break;
            case ["box", var name, var form, var x, var y, .. var fields]:
                manager.CreateBox(With(new BoxDef(ShapeOf(form)) { Name = name, Position = Vector(x, y) }, fields));
                break;
            case ["query", var form, var x, var y, .. var rest]:
                foreach (var box in manager.Overlap(QueryOf(form, Vector(x, y), rest)))
                {
                    Print(manager.GetName(box));
                }
                break;
            case ["cast", var form, var x, var y, var toX, var toY, .. var rest]:
                PrintHit(manager.Cast(QueryOf(form, Vector(x, y), rest), Vector(toX, toY)));
                foreach (var hit in manager.CastAll(QueryOf(form, Vector(x, y), rest), Vector(toX, toY)))
                {
                    PrintHit(hit);
                }
                break;
            case ["level", var file]:
                var characters = Directory.GetFiles("characters", "*i*.ron").ToDictionary(path => Path.GetFileName(path), Load);
                manager.SpawnLevel(File.ReadAllText(file), characters);
                break;
            case ["actor", var name, var file, var x, var y, var side, .. var more]:
                manager.Spawn(Load(file), new ActorDef(name)
                {
                    Position = Vector(x, y),
                    Facing = Enum.Parse<Facing>(side, ignoreCase: true),
                    Clip = more.FirstOrDefault(),
                    RenameLayers = more.Skip(1).Select(word => word.Split(':')).ToDictionary(pair => pair[0], pair => pair[1]),
                });
                break;
            case ["play" or "place" or "pose" or "show" or "walk" or "swap" or "kill", var name, .. var rest]:
                Direct(manager.GetActors().ToArray().First(actor => actor.Name == name), [words[0], .. rest]);
                break;
            default: Change(Box(words[1]), [words[0], .. words[2..]]); break;
        }
    }

    private void Tick(bool isFiltered)
    {
        foreach (var actor in manager.GetActors())
        {
            actor.Advance();
            while (actor.TrySpawnProjectile(out var projectile))
            {
                Print("projectile", projectile.Lifetime, projectile.Pierces);
            }
        }
        manager.KeepApart();
        if (crowd is not null)
        {
            manager.SetPositions(crowd.Boxes, crowd.Positions(crowdTicks++));
        }
        var events = manager.Collide(isFiltered ? (_, _, fromTag, toTag) => fromTag == toTag : null).ToArray();
        foreach (var contact in events.Where(_ => crowd is null))
        {
            object outcome = contact.Blocked != Blocked.No ? contact.Blocked : contact.IsHit ? "hit" : "over";
            Print(manager.GetName(contact.From), manager.GetName(contact.To), contact.Phase, outcome, contact.Fraction ?? (object)-1);
            if (contact.IsHit && manager.React(contact) is Impact impact)
            {
                Print("impact", impact.Hitstop, impact.Stun, impact.Pushback, impact.IsGuarded);
            }
        }
        Print($"{events.Length} events, {events.Count(contact => contact.IsHit)} hits, {manager.GetStateHash():x16}");
    }

    private void Change(BoxId box, string[] words)
    {
        switch (words)
        {
            case ["move", var x, var y]: manager.SetPosition(box, Vector(x, y)); break;
            case ["teleport", var x, var y]: manager.Teleport(box, Vector(x, y)); break;
            case ["destroy"]: manager.DestroyBox(box); break;
            case ["rearm"]: manager.Rearm(box); break;
            case ["freeze", var ticks]: manager.Freeze(box, int.Parse(ticks)); break;
            case ["set", "enabled=0"]: manager.SetEnabled(box, false); break;
            case ["set", "angle=90"]: manager.SetAngle(box, 90); break;
            case ["set", .. var fields]: manager.SetDef(box, With(manager.GetDef(box), fields)); break;
            case ["put", var key, var word]: manager.SetData(box, key, ValueOf(word)); break;
            case ["data", var key]: Print(manager.GetData(box, key)); break;
            case ["state"]:
                Print(manager.GetPosition(box), manager.IsBeaten(box), manager.IsFrozen(box), manager.GetInvulnerableTicks(box), manager.GetTag(box));
                break;
            case ["explain", var other]: Print(manager.Explain(box, Box(other))); break;
            case ["contact", var other]:
                Print(manager.GetContact(box, Box(other)) is Contact found ? [found.Point, found.Normal, found.Depth] : ["none"]);
                break;
            case ["slide", var x, var y, var solid, var oneWay]:
                PrintMovement(manager.MoveAndSlide(box, Vector(x, y), new SlideOptions { Solid = LayersOf(solid), OneWay = LayersOf(oneWay) }));
                break;
            default: throw new ArgumentException(words[0]);
        }
    }

    private void Direct(Actor actor, string[] words)
    {
        switch (words)
        {
            case ["play", var clip]: actor.Play(clip); break;
            case ["place", var x, var y]: actor.Teleport(Vector(x, y)); break;
            case ["swap", var file]: actor.SetCharacter(Load(file)); break;
            case ["kill"]: actor.Destroy(); break;
            case ["pose", var angle, var scale, var speed]:
                actor.Angle = float.Parse(angle);
                actor.Scale = float.Parse(scale);
                actor.Speed = float.Parse(speed);
                break;
            case ["walk", var body, var x, var y, var solid]:
                PrintMovement(actor.AdvanceAndSlide(body, Vector(x, y), new SlideOptions(LayersOf(solid))));
                break;
            default:
                object[] cell = actor.Cell is Cell part ? [part.X, part.Y, part.Width, part.Height, part.Corner] : ["none"];
                object[] flags = [actor.Facing == Facing.Left, actor.IsFree, actor.IsStunned];
                Print([actor.Clip, actor.Frame, actor.Position, .. flags, .. cell, actor.GetData("can_cancel")]);
                break;
        }
    }

    private BoxDef With(BoxDef def, string[] fields) => fields.Aggregate(def, (def, field) => field.Split('=') switch
    {
        ["shape", var word] => def with { Shape = ShapeOf(word) },
        ["angle", var word] => def with { Angle = float.Parse(word) },
        ["src", var word] => def with { Src = LayersOf(word) },
        ["dst", var word] => def with { Dst = LayersOf(word) },
        ["stopped_by", var word] => def with { StoppedBy = LayersOf(word) },
        ["enabled", var word] => def with { IsDisabled = word == "0" },
        ["swept", var word] => def with { IsSwept = word == "1" },
        ["swing", var word] => def with { Swings = word == "1" },
        ["owner", var word] => def with { Owner = word },
        ["attack", var word] => def with { Attack = word },
        ["target", var word] => def with { Target = word },
        ["repeat", var word] => def with { Repeat = word == "once" ? Repeat.Once : Repeat.Every(int.Parse(word)) },
        ["max_targets", var word] => def with { MaxTargets = int.Parse(word) },
        ["priority", var word] => def with { Priority = int.Parse(word) },
        ["clash", var word] => def with { Clash = int.Parse(word) },
        ["invulnerable_for", var word] => def with { InvulnerableFor = int.Parse(word) },
        ["origin", var word] => def with { Origin = Vector(word.Split(':')[0], word.Split(':')[1]) },
        ["kind", var word] => def with { Kind = Enum.Parse<BoxKind>(word, ignoreCase: true) },
        ["tag", var word] => def with { Tag = ulong.Parse(word) },
        _ => throw new ArgumentException(field),
    });

    private Query QueryOf(string form, Vector2 at, string[] rest) =>
        new(at, LayersOf(rest[0])) { Shape = ShapeOf(form), IgnoreOwner = rest.ElementAtOrDefault(1) };

    private void PrintHit(CastHit? found) =>
        Print(found is CastHit hit ? [manager.GetName(hit.Box), hit.Fraction, hit.Point, hit.Normal] : ["none"]);

    private void PrintMovement(Movement moved)
    {
        Print(moved.Position, moved.Velocity, moved.Carried, moved.CrushedBy.HasValue);
        PrintHit(moved.Floor);
        PrintHit(moved.Wall);
        PrintHit(moved.Ceiling);
    }
}
