//! The manager as a `bevy_ecs` resource: `cargo run -p bevy-example --example resource`.

use bevy_ecs::prelude::*;
use hitscope::{BoxDef, BoxId, CollisionManager, Repeat, Vec2};

#[derive(Resource, Default)]
struct Collisions(CollisionManager);

#[derive(Component)]
struct Hitbox(BoxId);

#[derive(Component)]
struct Velocity(Vec2);

#[derive(Component)]
struct Health(u32);

/// The box's tag leads back to its entity.
fn spawn(world: &mut World, def: BoxDef, more: impl Bundle) -> Result<Entity> {
    let entity = world.spawn(more).id();
    let id = world.resource_mut::<Collisions>().0.create_box(def.tag(entity.to_bits()))?;
    Ok(world.entity_mut(entity).insert(Hitbox(id)).id())
}

fn destroy_box(removal: On<Remove<Hitbox>>, boxes: Query<&Hitbox>, mut collisions: ResMut<Collisions>) -> Result {
    Ok(collisions.0.destroy_box(boxes.get(removal.entity)?.0)?)
}

fn travel(mut collisions: ResMut<Collisions>, movers: Query<(&Hitbox, &Velocity)>) -> Result {
    for (&Hitbox(id), &Velocity(velocity)) in &movers {
        let at = collisions.0.position(id)?;
        collisions.0.set_position(id, at + velocity)?;
    }
    Ok(())
}

fn take_hits(mut collisions: ResMut<Collisions>, mut healths: Query<&mut Health>, mut commands: Commands) -> Result {
    let manager = &mut collisions.0;
    for hit in manager.process_collide().hits() {
        println!("{} hit {}", manager.name(hit.from())?, manager.name(hit.to())?);
        let victim = Entity::from_bits(manager.tag(hit.to())?);
        let mut health = healths.get_mut(victim)?;
        health.0 = health.0.saturating_sub(1);
        if health.0 == 0 {
            commands.entity(victim).try_despawn();
        }
    }
    Ok(())
}

fn main() -> Result {
    let mut world = World::new();
    world.init_resource::<Collisions>();
    world.add_observer(destroy_box);
    let enemy = world.resource_mut::<Collisions>().0.layer("enemy")?;
    let arrow = BoxDef::circle(1.0).named("arrow").dst(enemy).swept(true).repeat(Repeat::Once);
    spawn(&mut world, arrow, Velocity(Vec2::new(30.0, 0.0)))?;
    let slime = spawn(&mut world, BoxDef::rect(8.0, 8.0).named("slime").at(100.0, 0.0).src(enemy), Health(1))?;

    // In an app, these belong in `FixedUpdate`.
    let mut tick = Schedule::default();
    tick.add_systems((travel, take_hits).chain());
    (0..10).for_each(|_| tick.run(&mut world));

    assert!(world.get_entity(slime).is_err() && world.resource::<Collisions>().0.boxes().len() == 1);
    Ok(())
}
