//! The game itself, which knows no window: the knight walks on tiles, slashes slimes and dodges bullets.

use hitscope::{
    Actor, BoxDef, BoxId, CollisionManager, Event, Facing, Layers, Level, LiveLink, Placed, SlideOptions, Value, Vec2,
};

use crate::Outcome;

const WALKING_SPEED: f32 = 1.5;
const JUMPING_SPEED: f32 = 6.0;
const GRAVITY: f32 = 0.3;
/// From the hero's pivot, at his feet, to the middle of the box that he walks with.
const TO_WALKER: Vec2 = Vec2::new(0.0, -14.0);

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// -1, 0 or 1.
    pub walk: f32,
    pub jumps: bool,
    pub attack: Option<&'static str>,
}

pub struct Play {
    pub manager: CollisionManager,
    pub hits_landed: u32,
    pub hits_taken: u32,
    solid: Layers,
    tiles: Vec<BoxId>,
    hero: Actor,
    walker: BoxId,
    falling: f32,
    is_grounded: bool,
    slimes: Vec<Actor>,
    gun: Gun,
    bullets: Vec<BoxId>,
    ticks: u32,
}

struct Gun {
    bullet: BoxDef,
    period: u32,
    velocity: Vec2,
}

impl Play {
    pub fn new(level: &Level, hero_at: Option<Vec2>) -> Outcome<Self> {
        let mut manager = CollisionManager::new();
        manager.set_touching_hits(level.settings.touching_hits);
        manager.start_recording(10 * level.settings.tick_rate, 8 << 20);
        let (mut tiles, solid) = (level.spawn(&mut manager)?, manager.layer("solid")?);
        let model = tiles
            .iter()
            .copied()
            .find(|&id| manager.name(id) == Ok("bullet"))
            .ok_or("The level has no box \"bullet\".")?;
        let gun = Gun::new(manager.def(model)?)?;
        manager.destroy_box(model)?;
        tiles.retain(|&id| id != model);

        let actors = level.actors.iter().map(|item| Actor::spawn(&mut manager, &item.character, &item.def));
        let mut slimes = actors.collect::<Result<Vec<_>, _>>()?;
        let mut hero =
            slimes.extract_if(.., |actor| actor.name() == "hero").next().ok_or("The level has no actor \"hero\".")?;
        hero.teleport(&mut manager, hero_at.unwrap_or(hero.position()))?;
        let at = hero.position() + TO_WALKER;
        let walker = manager.create_box(BoxDef::rect(10.0, -2.0 * TO_WALKER.y).named("walker").at(at.x, at.y))?;
        let (hits_landed, hits_taken, falling, is_grounded, bullets, ticks) = Default::default();
        Ok(Self {
            manager,
            hits_landed,
            hits_taken,
            solid,
            tiles,
            hero,
            walker,
            falling,
            is_grounded,
            slimes,
            gun,
            bullets,
            ticks,
        })
    }

    pub fn tick(&mut self, input: Input) -> Outcome {
        self.ticks += 1;
        self.move_hero(input)?;
        self.move_slimes()?;
        self.move_bullets()?;
        self.manager.process_collide().hits().try_for_each(|hit| self.take(hit))
    }

    pub fn swap_characters(&mut self, link: &LiveLink) -> usize {
        link.swap_characters(&mut self.manager, self.slimes.iter_mut().chain([&mut self.hero]))
    }

    pub fn hero_position(&self) -> Vec2 {
        self.hero.position()
    }

    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.slimes.iter().chain([&self.hero])
    }

    pub fn tiles(&self) -> impl Iterator<Item = Placed> {
        self.tiles.iter().flat_map(|&id| self.manager.placed(id))
    }

    pub fn bullets(&self) -> impl Iterator<Item = Placed> {
        self.bullets.iter().flat_map(|&id| self.manager.placed(id))
    }

    fn move_hero(&mut self, input: Input) -> Outcome {
        let (hero, manager) = (&mut self.hero, &mut self.manager);
        if hero.is_frozen() {
            return Ok(hero.advance(manager, Vec2::ZERO)?);
        }
        let is_free = hero.is_free();
        let walk = if is_free { input.walk } else { 0.0 };
        self.falling = if is_free && input.jumps && self.is_grounded { -JUMPING_SPEED } else { self.falling + GRAVITY };
        // Its clip and any pushback move it first, and the tiles then have the last word.
        let before = hero.position();
        hero.advance(manager, (walk * WALKING_SPEED, 0.0))?;
        let velocity = hero.position() - before + Vec2::new(0.0, self.falling);
        let moved = manager.move_and_slide_with(self.walker, velocity, SlideOptions::new(self.solid))?;
        self.is_grounded = moved.floor.is_some();
        if moved.floor.or(moved.ceiling).is_some() {
            self.falling = 0.0;
        }
        hero.set_position(manager, moved.position - TO_WALKER)?;

        if walk != 0.0 {
            hero.face(manager, if walk < 0.0 { Facing::Left } else { Facing::Right })?;
        }
        let clip = input.attack.unwrap_or(if walk == 0.0 { "idle" } else { "walk" });
        if is_free && hero.clip().name != clip {
            hero.play(manager, clip)?;
        }
        Ok(())
    }

    fn move_slimes(&mut self) -> Outcome {
        for slime in &mut self.slimes {
            slime.advance(&mut self.manager, Vec2::ZERO)?;
            if self.ticks.is_multiple_of(150) && slime.clip().name == "idle" {
                let facing = if self.hero.position().x < slime.position().x { Facing::Left } else { Facing::Right };
                slime.face(&mut self.manager, facing)?;
                slime.play(&mut self.manager, "hop")?;
            }
        }
        Ok(())
    }

    fn move_bullets(&mut self) -> Outcome {
        const RANGE: f32 = 1000.0;
        for id in self.bullets.clone() {
            let to = self.manager.position(id)? + self.gun.velocity;
            if (to - self.gun.bullet.at).length() > RANGE {
                self.remove_bullet(id)?
            } else {
                self.manager.set_position(id, to)?
            }
        }
        if self.ticks.is_multiple_of(self.gun.period) {
            self.bullets.push(self.manager.create_box(self.gun.bullet.clone())?);
        }
        Ok(())
    }

    fn take(&mut self, hit: Event) -> Outcome {
        self.hits_taken += u32::from(self.hero.owns(hit.to()));
        self.hits_landed += u32::from(self.hero.owns(hit.from()));
        // The hitstop, the stun and the pushback all come from the data of the box that hit.
        self.manager.react(hit, self.slimes.iter_mut().chain([&mut self.hero]))?;
        self.remove_bullet(hit.from())
    }

    /// Does nothing if the box is no bullet.
    fn remove_bullet(&mut self, id: BoxId) -> Outcome {
        Ok(self.bullets.extract_if(.., |bullet| *bullet == id).try_for_each(|id| self.manager.destroy_box(id))?)
    }
}

impl Gun {
    fn new(bullet: BoxDef) -> Outcome<Self> {
        let number = |key: &str| match bullet.data.get(key).and_then(Value::as_int) {
            Some(number @ 1..=10_000) => Ok(number as u32),
            _ => Err(format!("The bullet's data needs {key:?}, a whole number from 1 to 10,000.")),
        };
        Ok(Self { period: number("period")?, velocity: Vec2::new(-(number("speed")? as f32), 0.0), bullet })
    }
}
