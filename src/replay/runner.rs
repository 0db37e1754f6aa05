//! One box of a replay: its velocity, its place in its script, and its reactions.

use std::mem::take;
use std::sync::Arc;

use crate::collision::{BoxId, CollisionManager, Tick};
use crate::geometry::Vec2;
use crate::level::{Action, LevelBox};

#[derive(Debug)]
struct Behaviour {
    /// In the order of their ticks.
    script: Vec<(Tick, Action)>,
    on_collide: Vec<Action>,
    on_hit: Vec<Action>,
}

#[derive(Clone, Debug)]
pub(super) struct Runner {
    pub id: BoxId,
    pub was_hit: bool,
    pub landed_a_hit: bool,
    pub held: bool,
    steered: bool,
    velocity: Vec2,
    frozen_steps: u32,
    next_entry: usize,
    /// Shared between snapshots, and `None` for scenery.
    behaviour: Option<Arc<Behaviour>>,
}

impl Runner {
    pub fn new(id: BoxId, item: &LevelBox, next: Tick) -> Self {
        let (was_hit, landed_a_hit, held, steered, velocity, frozen_steps, next_entry, behaviour) = Default::default();
        let mut runner =
            Self { id, was_hit, landed_a_hit, held, steered, velocity, frozen_steps, next_entry, behaviour };
        runner.learn(item, next);
        // A box that joins a run late moves as its script would have it by now.
        let missed = runner.behaviour.iter().flat_map(|known| &known.script[..runner.next_entry]);
        let mut velocities = missed
            .filter_map(|(_, action)| if let Action::Velocity(velocity) = *action { Some(velocity) } else { None });
        runner.velocity = velocities.next_back().unwrap_or_default();
        runner
    }

    /// Takes the box's script and reactions, to be followed from the tick `next` on.
    pub fn learn(&mut self, item: &LevelBox, next: Tick) {
        let mut script = item.script.clone();
        script.sort_by_key(|&(tick, _)| tick);
        self.next_entry = script.partition_point(|&(tick, _)| tick < next);
        let idle = script.is_empty() && item.on_collide.is_empty() && item.on_hit.is_empty();
        let behaviour = Behaviour { script, on_collide: item.on_collide.clone(), on_hit: item.on_hit.clone() };
        self.behaviour = (!idle).then(|| Arc::new(behaviour));
    }

    pub fn steer(&mut self, velocity: Vec2) {
        (self.velocity, self.steered) = (velocity, true);
    }

    pub fn react(&mut self, manager: &mut CollisionManager) {
        let (was_hit, landed_a_hit) = (take(&mut self.was_hit), take(&mut self.landed_a_hit));
        if (was_hit || landed_a_hit)
            && let Some(behaviour) = self.behaviour.clone()
        {
            let on_collide = behaviour.on_collide.iter().filter(|_| was_hit);
            let on_hit = behaviour.on_hit.iter().filter(|_| landed_a_hit);
            on_collide.chain(on_hit).for_each(|action| self.perform(action, manager));
        }
    }

    /// The motion step. The manager refuses a move out of range, and anything for a destroyed box, just as the rules ask.
    pub fn advance(&mut self, manager: &mut CollisionManager) {
        if self.frozen_steps > 0 {
            self.frozen_steps -= 1;
            let _ = manager.freeze(self.id, 1);
        } else if self.velocity != Vec2::ZERO && !self.held {
            let _ = manager.position(self.id).and_then(|at| manager.set_position(self.id, at + self.velocity));
        }
    }

    pub fn follow_script(&mut self, now: Tick, manager: &mut CollisionManager) {
        while let Some((tick, action)) = self.behaviour.as_ref().and_then(|known| known.script.get(self.next_entry))
            && *tick <= now
        {
            let action = action.clone();
            self.next_entry += 1;
            if !(self.steered && matches!(action, Action::Velocity(_))) {
                self.perform(&action, manager);
            }
        }
    }

    fn perform(&mut self, action: &Action, manager: &mut CollisionManager) {
        // The level's values are valid, so the only refusal is for a destroyed box, on which actions do nothing.
        let _ = match *action {
            Action::Velocity(velocity) => return self.velocity = velocity,
            Action::Freeze(steps) => return self.frozen_steps = steps,
            Action::MoveTo(at) => manager.set_position(self.id, at),
            Action::Teleport(at) => manager.teleport(self.id, at),
            Action::Enable => manager.set_enabled(self.id, true),
            Action::Disable => manager.set_enabled(self.id, false),
            Action::Rearm => manager.rearm(self.id),
            Action::Destroy => manager.destroy_box(self.id),
        };
    }
}
