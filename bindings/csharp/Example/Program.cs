// Two knights fight until one has no health left. Give it the path of knight.ron.

using System.Numerics;
using Hitscope;

using var manager = new CollisionManager();
using var knight = new Character(File.ReadAllText(args.FirstOrDefault() ?? "knight.ron"));
var ada = manager.Spawn(knight, new ActorDef("Ada"));
var bob = manager.Spawn(knight, new ActorDef("Bob") { Position = new Vector2(90, 0), Facing = Facing.Left });
var health = new Dictionary<Actor, double> { [ada] = 50, [bob] = 50 };
var moves = new[] { "poke", "slash", "lunge", "combo" };
var random = new Random(3);

for (var tick = 0; health.Values.All(left => left > 0); tick++)
{
    foreach (var (actor, other) in new[] { (ada, bob), (bob, ada) })
    {
        var way = other.Position.X - actor.Position.X;
        actor.Advance(new Vector2(actor.IsFree && Math.Abs(way) > 28 ? Math.Sign(way) : 0, 0));
        if (actor.IsFree && Math.Abs(way) < 50 && random.Next(12) == 0)
        {
            actor.Facing = way < 0 ? Facing.Left : Facing.Right;
            actor.Play(moves[random.Next(moves.Length)]);
        }
    }
    foreach (var contact in manager.Collide())
    {
        if (contact.IsHit && manager.GetActor(contact.To) is Actor victim)
        {
            health[victim] -= manager.GetData(contact.From, "damage").AsDouble ?? 0;
            manager.React(contact);
            Console.WriteLine($"{tick,4}: {manager.GetName(contact.From)} hits {victim.Name}, who has {health[victim]} left.");
        }
        else if (contact is { Phase: Phase.Enter, IsHit: false })
        {
            Console.WriteLine(manager.Explain(contact.From, contact.To));
        }
    }
}
Console.WriteLine($"{health.MaxBy(fighter => fighter.Value).Key.Name} wins.");
