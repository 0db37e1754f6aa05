//! Why one box did or did not hit another on the last pass.

use std::sync::Arc;

use super::body::Body;
use super::contact::{Pair, Tested};
use super::world::World;
use super::{Blocked, BoxId, CollisionManager, Error, Phase, Tick};
use crate::geometry::{Proximity, Vec2};

/// A condition of a hit that failed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// This box had been destroyed.
    Destroyed(BoxId),
    /// This box was disabled.
    Disabled(BoxId),
    /// This box belongs to an actor whose frame did not place it.
    Inactive(BoxId),
    /// The two have the same owner.
    SameOwner,
    /// The attacker's `dst` and the receiver's `src` share no layer.
    #[non_exhaustive]
    Layers {
        /// The receiver's `dst` does share one with the attacker's `src`.
        reverse: bool,
    },
    /// They did not meet.
    #[non_exhaustive]
    Apart {
        /// The distance between them, in pixels.
        gap: f32,
        /// For two upright rectangles, on which axis they do overlap.
        overlap: Option<Axes>,
    },
    /// They only touched, and touching does not hit.
    Touching,
    /// They met between two ticks, and neither is swept. It comes with [`Apart`](Self::Apart) or
    /// [`Touching`](Self::Touching).
    #[non_exhaustive]
    PassedThrough {
        /// When they began to meet, from 0 to 1.
        fraction: f32,
    },
    /// Another contact of the same attack with the same target ranked higher.
    #[non_exhaustive]
    Outranked {
        /// The attacker of that contact.
        from: BoxId,
        /// Its receiver.
        to: BoxId,
    },
    /// The attack hits each target once, and has hit this one.
    #[non_exhaustive]
    AlreadyHit {
        /// When it did. `None` if that was before the level began, as in a recording begun in mid-swing.
        tick: Option<Tick>,
    },
    /// The attack hit this target too few ticks ago.
    #[non_exhaustive]
    Cooldown {
        /// When it did. `None` if that was before the level began, as in a recording begun in mid-swing.
        tick: Option<Tick>,
        /// In how many ticks it may again, not counting frozen ones.
        ticks_left: u32,
    },
    /// The attack has hit as many other targets as it may.
    #[non_exhaustive]
    Spent {
        /// That many.
        max_targets: u32,
    },
    /// The pass had too many contacts to test, and reported none. See [`CollisionManager::overload`].
    #[non_exhaustive]
    Overloaded {
        /// One of the boxes in the crowd.
        crowd: BoxId,
    },
}

impl Reason {
    pub(crate) fn blocked(self) -> Option<Blocked> {
        match self {
            Self::Outranked { .. } => Some(Blocked::Outranked),
            Self::AlreadyHit { .. } => Some(Blocked::AlreadyHit),
            Self::Cooldown { .. } => Some(Blocked::Cooldown),
            Self::Spent { .. } => Some(Blocked::Spent),
            _ => None,
        }
    }
}

/// The axis on which two upright rectangles that are apart still overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// One is above the other.
    XOnly,
    /// They are side by side.
    YOnly,
    /// They lie diagonally.
    Neither,
}

/// Why one box did or did not hit another. It displays as plain sentences, one to a line.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) tick: Tick,
    pub(super) reasons: Vec<Reason>,
    pub(super) from: Subject,
    pub(super) to: Subject,
    /// The boxes of the contact that outranked this one.
    pub(super) rivals: Option<[Subject; 2]>,
    /// A box in the crowd that overloaded the pass.
    pub(super) crowd: Option<Subject>,
    pub(super) layer_names: Arc<Vec<String>>,
    pub(super) swept_at: Option<f32>,
    distance: Option<f32>,
}

/// A box that an explanation speaks of.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub id: BoxId,
    pub body: Body,
    pub at: Vec2,
    /// The length of its move.
    pub speed: f64,
}

impl Subject {
    fn of(tested: Tested) -> Self {
        Self { id: tested.id, body: tested.body.clone(), at: tested.step.to, speed: tested.travel().length() }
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
        let passed =
            |reason: &Reason| if let Reason::PassedThrough { fraction } = *reason { Some(fraction) } else { None };
        self.reasons.iter().find_map(passed).or(self.swept_at)
    }

    /// The one to mark as swept: whichever moved further.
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

    /// How two boxes lay to each other at a moment of the last pass, from 0 to 1.
    pub(crate) fn proximity(&self, from: BoxId, to: BoxId, fraction: f32) -> Option<Proximity> {
        self.world.tested_pair(from, to).ok().map(|pair| pair.proximity(fraction.into()))
    }
}

impl World {
    fn explain(&self, from: BoxId, to: BoxId) -> Result<Explanation, Error> {
        let pair = self.tested_pair(from, to)?;
        let mut reasons = Vec::from_iter(self.last.overload.map(|crowd| Reason::Overloaded { crowd }));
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
            reasons.extend(pair.passed_through().map(|fraction| Reason::PassedThrough { fraction: fraction as f32 }));
        }
        let objection = self.rules.objection(from, to);
        reasons.extend(objection);

        let subjects = |pair: Pair| [pair.from, pair.to].map(Subject::of);
        let rivals = match objection {
            Some(Reason::Outranked { from, to }) => Some(subjects(self.tested_pair(from, to)?)),
            _ => None,
        };
        let [from, to] = subjects(pair);
        let crowd = self.last.overload.and_then(|id| self.store.tested(id.slot)).map(Subject::of);
        let swept_at = meeting.filter(|&fraction| fraction > 0.0 && fraction < 1.0).map(|fraction| fraction as f32);
        let (tick, layer_names) = (self.last.tick.unwrap_or_default(), self.layer_names.clone());
        Ok(Explanation { tick, reasons, from, to, rivals, crowd, layer_names, swept_at, distance })
    }

    /// [`Pair::meeting`] once the pass is over, when its events tell what was in contact on the tick before.
    pub fn meeting(&self, pair: Pair) -> Option<f64> {
        pair.meeting(|| {
            self.last.events.find(pair.from.id, pair.to.id).is_some_and(|event| event.phase != Phase::Enter)
        })
    }
}

fn overlapping_axes(pair: Pair) -> Option<Axes> {
    let gaps = pair.from.placed().upright()?.gaps(pair.to.placed().upright()?);
    Some(match [gaps.x, gaps.y].map(|gap| pair.touching.admits(gap.into())) {
        [true, _] => Axes::XOnly,
        [_, true] => Axes::YOnly,
        _ => Axes::Neither,
    })
}
