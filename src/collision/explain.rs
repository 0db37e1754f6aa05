//! Why one box did or did not hit another on the last pass.

use std::sync::Arc;

use super::body::Body;
use super::contact::{TestedBox, TestedPair};
use super::world::World;
use super::{Axes, BoxId, CollisionManager, Error, Reason, Tick};
use crate::geometry::Placed;

/// Why one box did or did not hit another. It displays as plain sentences, one to a line.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) tick: Tick,
    pub(super) reasons: Vec<Reason>,
    pub(super) from: ExplainedBox,
    pub(super) to: ExplainedBox,
    /// The boxes of the contact that outranked this one.
    pub(super) rivals: Option<[ExplainedBox; 2]>,
    /// The box in the way, the other box of a clash, or one in the crowd that overloaded the pass.
    pub(super) third: Option<ExplainedBox>,
    pub(super) layer_names: Arc<Vec<String>>,
    pub(super) swept_at: Option<f32>,
    distance: Option<f32>,
}

/// A box that an explanation speaks of.
#[derive(Clone, Debug)]
pub(super) struct ExplainedBox {
    pub id: BoxId,
    pub body: Body,
    pub placed: Placed,
    /// The length of its move.
    pub speed: f64,
}

impl ExplainedBox {
    fn of(tested: TestedBox) -> Self {
        Self { id: tested.id, body: tested.body.clone(), placed: tested.placed(), speed: tested.travel().length() }
    }
}

impl Explanation {
    /// The tick that it describes.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The attacker.
    pub fn from(&self) -> BoxId {
        self.from.id
    }

    /// The receiver.
    pub fn to(&self) -> BoxId {
        self.to.id
    }

    /// Whether the attacker hit the receiver, in which case there are no reasons.
    pub fn is_hit(&self) -> bool {
        self.reasons.is_empty()
    }

    /// Every condition that failed, so that mending one does not just uncover the next.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// The gap between the two in pixels, or minus the depth of their overlap. `None` if one was destroyed or not placed.
    pub fn distance(&self) -> Option<f32> {
        self.distance
    }

    pub(crate) fn is_contact(&self) -> bool {
        self.reasons.iter().all(|reason| reason.blocked().is_some())
    }

    /// The moment at which they began to meet on their way, whether or not that counted.
    pub(crate) fn crossing(&self) -> Option<f32> {
        self.reasons.iter().find_map(|reason| reason.crossing()).or(self.swept_at)
    }

    /// The box to mark as swept: whichever moved further.
    pub(crate) fn faster(&self) -> BoxId {
        if self.to.speed > self.from.speed { self.to.id } else { self.from.id }
    }
}

impl<G> CollisionManager<G> {
    /// Tells why `from` did or did not hit `to` on the last pass, whatever has been set since.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// let solid = manager.layer("solid")?;
    /// let bullet = manager.create_box(BoxDef::rect(4.0, 4.0).named("bullet").dst(solid))?;
    /// let wall = manager.create_box(BoxDef::rect(2.0, 24.0).named("wall").at(49.0, 0.0).src(solid))?;
    /// for x in [0.0, 40.0, 80.0] {
    ///     manager.set_position(bullet, (x, 0.0))?;
    ///     assert!(manager.process_collide().is_empty());
    /// }
    ///
    /// let why = manager.explain(bullet, wall)?.to_string();
    /// assert!(why.contains("bullet passed through wall 15% into tick 2. Mark it swept."));
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn explain(&self, from: BoxId, to: BoxId) -> Result<Explanation, Error> {
        self.world.explain(from, to)
    }
}

impl World {
    fn explain(&self, from: BoxId, to: BoxId) -> Result<Explanation, Error> {
        let pair = self.tested_pair(from, to)?;
        let mut reasons = Vec::new();
        if let Some(crowd) = self.last.overload {
            reasons.push(Reason::Overloaded { crowd });
        }
        for tested in [pair.from, pair.to] {
            if tested.is_destroyed() {
                reasons.push(Reason::Destroyed(tested.id));
            } else if !tested.is_enabled() {
                reasons.push(Reason::Disabled(tested.id));
            } else if !tested.is_placed() {
                reasons.push(Reason::Inactive(tested.id));
            }
        }
        if pair.same_owner() {
            reasons.push(Reason::SameOwner);
        }
        if !pair.layers_match() {
            reasons.push(Reason::Layers { reverse: pair.reversed().layers_match() });
        }
        let both_exist = pair.from.has_place() && pair.to.has_place();
        let distance = both_exist.then(|| pair.from.placed().distance(&pair.to.placed()) as f32);
        let meeting = self.meeting(pair).filter(|_| both_exist);
        if let (Some(gap), None) = (distance, meeting) {
            reasons.push(if gap > 0.0 {
                Reason::Apart { gap, overlap: overlapping_axes(pair) }
            } else {
                Reason::Touching
            });
            if let Some(fraction) = pair.passed_through() {
                reasons.push(Reason::PassedThrough { fraction: fraction as f32 });
            }
            if let Some((turned, fraction)) = pair.swung_through(self.were_in_contact(pair)) {
                reasons.push(Reason::SwungThrough { turned, fraction: fraction as f32 });
            }
        }
        let block = self.rules.block_reason(from, to);
        reasons.extend(block);

        let boxes_of = |pair: TestedPair| [pair.from, pair.to].map(ExplainedBox::of);
        let rivals = match block {
            Some(Reason::Outranked { from, to }) => Some(boxes_of(self.tested_pair(from, to)?)),
            _ => None,
        };
        let [from, to] = boxes_of(pair);
        let third = reasons.iter().find_map(|reason| reason.third_box());
        let third = third.and_then(|id| self.store.tested(id.slot).filter(|tested| tested.id == id));
        let third = third.map(ExplainedBox::of);
        let swept_at = meeting.filter(|&fraction| fraction > 0.0 && fraction < 1.0).map(|fraction| fraction as f32);
        let tick = self.last.tick.unwrap_or_default();
        let layer_names = self.layer_names.clone();
        Ok(Explanation { tick, reasons, from, to, rivals, third, layer_names, swept_at, distance })
    }
}

fn overlapping_axes(pair: TestedPair) -> Option<Axes> {
    let gaps = pair.from.placed().upright()?.gaps(pair.to.placed().upright()?);
    Some(match [gaps.x, gaps.y].map(|gap| pair.touching.admits(gap.into())) {
        [true, _] => Axes::XOnly,
        [_, true] => Axes::YOnly,
        _ => Axes::Neither,
    })
}
