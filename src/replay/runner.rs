//! One box or actor of a replay: its velocity, its place in its script, and its reactions.

use std::mem::take;
use std::sync::Arc;

use super::performer::Performer;
use crate::collision::{CollisionManager, Tick};
use crate::geometry::Vec2;
use crate::level::{Action, Role};

#[derive(Debug)]
struct Behaviour {
    /// In the order of their ticks.
    script: Vec<(Tick, Action)>,
    on_collide: Vec<Action>,
    on_hit: Vec<Action>,
}

#[derive(Clone, Debug)]
pub(super) struct Runner {
    pub performer: Performer,
    pub was_hit: bool,
    pub landed_a_hit: bool,
    /// The user is dragging it, so it does not move by its velocity.
    pub held: bool,
    /// The user has set its velocity, so its script no longer does.
    steered: bool,
    velocity: Vec2,
    next_entry: usize,
    /// Shared between snapshots, and `None` for scenery.
    behaviour: Option<Arc<Behaviour>>,
}

impl Runner {
    pub fn new(performer: Performer, role: &Role, next: Tick) -> Self {
        let mut runner = Self {
            performer,
            was_hit: false,
            landed_a_hit: false,
            held: false,
            steered: false,
            velocity: Vec2::ZERO,
            next_entry: 0,
            behaviour: None,
        };
        runner.set_role(role, next);
        // A box that joins a run late moves as its script would have it by now.
        if let Some(behaviour) = &runner.behaviour {
            for (_, action) in &behaviour.script[..runner.next_entry] {
                if let Action::Velocity(velocity) = *action {
                    runner.velocity = velocity;
                }
            }
        }
        runner
    }

    /// Takes the box's script and reactions, to be followed from the tick `next` on.
    pub fn set_role(&mut self, role: &Role, next: Tick) {
        let mut script = role.script.clone();
        script.sort_by_key(|&(tick, _)| tick);
        self.next_entry = script.partition_point(|&(tick, _)| tick < next);
        let idle = script.is_empty() && role.on_collide.is_empty() && role.on_hit.is_empty();
        let behaviour = Behaviour { script, on_collide: role.on_collide.clone(), on_hit: role.on_hit.clone() };
        self.behaviour = (!idle).then(|| Arc::new(behaviour));
    }

    #[cfg(feature = "editor")]
    pub fn steer(&mut self, velocity: Vec2) {
        self.velocity = velocity;
        self.steered = true;
    }

    pub fn react(&mut self, manager: &mut CollisionManager) {
        let was_hit = take(&mut self.was_hit);
        let landed_a_hit = take(&mut self.landed_a_hit);
        if (was_hit || landed_a_hit)
            && let Some(behaviour) = self.behaviour.clone()
        {
            let on_collide = behaviour.on_collide.iter().filter(|_| was_hit);
            let on_hit = behaviour.on_hit.iter().filter(|_| landed_a_hit);
            for action in on_collide.chain(on_hit) {
                self.perform(action, manager);
            }
        }
    }

    pub fn advance(&mut self, manager: &mut CollisionManager) {
        self.performer.advance(manager, if self.held { Vec2::ZERO } else { self.velocity });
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
        match *action {
            Action::Velocity(velocity) => self.velocity = velocity,
            _ => self.performer.perform(action, manager),
        }
    }
}
