//! How a box lies around the point that moves, and how that changes from one tick to the next.

use crate::geometry::{DVec2, Turn, Vec2};
use crate::support::limits::MAX_SPIN;

/// Takes what is authored for an actor into the world: mirrored and scaled, and then turned about its pivot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ActorTransform {
    /// Negative when the actor faces left.
    pub scale: f32,
    /// Degrees clockwise.
    pub angle: f32,
}

impl ActorTransform {
    pub fn apply(self, authored: Vec2) -> DVec2 {
        let scale = f64::from(self.scale);
        Turn::degrees(self.angle).apply(DVec2::new(f64::from(authored.x) * scale, f64::from(authored.y) * scale.abs()))
    }
}

/// All that a swing depends on, beside the box's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub offset: Vec2,
    pub angle: f32,
    pub transform: Option<ActorTransform>,
}

/// How a box has turned since the last tick, and how far its offset has gone. The default is no change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PoseChange {
    pub shift: Vec2,
    /// Clockwise. Without an `arm`, it is no more than half a turn either way.
    pub degrees: f32,
    /// For a spin: from the point that it turns about to the box's centre, as the tick ends.
    pub arm: Option<Vec2>,
}

impl PoseChange {
    /// The shorter way round. A new facing or scale starts afresh, and a mere shift matters only to a box that `swings`.
    #[inline]
    pub fn between(before: Pose, after: Pose, swings: bool) -> Self {
        if (before.angle == after.angle && !swings) || scale(before) != scale(after) {
            return Self::default();
        }
        let clockwise = (f64::from(after.angle) - f64::from(before.angle)).rem_euclid(360.0);
        // Half a turn goes clockwise as it was authored, facing right.
        let is_anticlockwise = clockwise > 180.0 || (clockwise == 180.0 && scale(after) < 0.0);
        let degrees = if is_anticlockwise { clockwise - 360.0 } else { clockwise };
        Self { shift: after.offset - before.offset, degrees: degrees as f32, arm: None }
    }

    /// The full amount of a spin, and the shorter way round for any turn beyond it.
    pub fn of_spin(before: Pose, after: Pose, degrees: f32, arm: Vec2) -> Self {
        if scale(before) != scale(after) {
            return Self::default();
        }
        let rest = Self::between(Pose { angle: before.angle % 360.0 + degrees, ..before }, after, true);
        Self { degrees: (degrees + rest.degrees).clamp(-MAX_SPIN, MAX_SPIN), arm: Some(arm), ..rest }
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

fn scale(pose: Pose) -> f32 {
    pose.transform.map_or(1.0, |transform| transform.scale)
}
