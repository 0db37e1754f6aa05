//! A bounding volume hierarchy over boxes as the last pass saw them, for questions about whole groups of pairs.
//!
//! It divides boxes by move as well as by place, so that a flock which moves as one can be told to cross nothing of its
//! own. It is built for one tick and thrown away, and the pass does not use it.

use super::layers::Masks;
use super::{BoxId, TestedBox};
use crate::geometry::{Bounds, DVec2, Shape};

pub(crate) struct Bvh<'a> {
    pub volume: BvhVolume<'a>,
    /// `None` for a single box.
    pub halves: Option<Box<[Self; 2]>>,
}

/// What is known of some boxes together.
#[derive(Clone, Copy)]
pub(crate) struct BvhVolume<'a> {
    /// The box that was created first.
    pub first: BoxId,
    /// The AABB around all the boxes, at the ends of their moves.
    bounds: Bounds,
    /// The AABB around their moves, taken as points.
    moves: Bounds,
    /// How far a turn or a swing took any box from where its move alone would have had it.
    stray: f32,
    /// Every box lies within `radius` of `core`. For circles this is tighter than `bounds`.
    core: Bounds,
    radius: f32,
    masks: Masks,
    /// The owner, if all the boxes have the same.
    owner: Option<&'a str>,
    /// For each of two other ticks, the AABB around the boxes' displacements to that tick. `None` if one changes its shape.
    shifts: [Option<Bounds>; 2],
}

impl<'a> Bvh<'a> {
    /// Each of `boxes` is the volume of one box. `None` if there are none.
    pub fn new(boxes: &mut [BvhVolume<'a>]) -> Option<Self> {
        if boxes.len() < 2 {
            return boxes.first().map(|&volume| Self { volume, halves: None });
        }
        let count = partition(boxes);
        let (low, high) = boxes.split_at_mut(count);
        let halves = [Self::new(low)?, Self::new(high)?];
        Some(Self { volume: halves[0].volume.union(halves[1].volume), halves: Some(Box::new(halves)) })
    }

    /// Visits each box that is wanted, as all the volumes that hold it must be too.
    #[cfg(any(test, feature = "cli"))]
    pub fn search(&self, is_wanted: &impl Fn(&BvhVolume) -> bool, visit: &mut impl FnMut(BoxId)) {
        if !is_wanted(&self.volume) {
            return;
        }
        let Some(halves) = &self.halves else {
            visit(self.volume.first);
            return;
        };
        for half in halves.iter() {
            half.search(is_wanted, visit);
        }
    }
}

/// Cuts the widest spread of place or move in the middle, and gives the size of the first part. Neither is empty.
fn partition(boxes: &mut [BvhVolume]) -> usize {
    let mut low = [f32::INFINITY; 4];
    let mut high = [f32::NEG_INFINITY; 4];
    for volume in &*boxes {
        for (axis, value) in volume.key().into_iter().enumerate() {
            low[axis] = low[axis].min(value);
            high[axis] = high[axis].max(value);
        }
    }
    let axis = (0..4).max_by(|&a, &b| (high[a] - low[a]).total_cmp(&(high[b] - low[b]))).unwrap_or_default();
    let middle = low[axis].midpoint(high[axis]);
    let mut count = 0;
    for index in 0..boxes.len() {
        if boxes[index].key()[axis] < middle {
            boxes.swap(count, index);
            count += 1;
        }
    }
    if (1..boxes.len()).contains(&count) { count } else { boxes.len() / 2 }
}

impl<'a> BvhVolume<'a> {
    pub fn of(tested: TestedBox<'a>) -> Self {
        let placed = tested.placed();
        let bounds = placed.bounds();
        let (core, radius) = match placed.shape {
            Shape::Circle(radius) if radius > 0.0 => (Bounds { min: placed.at, max: placed.at }, radius),
            _ => (placed.upright().unwrap_or_else(|| bounds.padded()), 0.0),
        };
        let travel = tested.step.to - tested.step.from;
        let moves = Bounds { min: travel, max: travel };
        let owner = tested.body.props().owner.as_deref();
        let swinging = tested.if_it_swung().unwrap_or(tested);
        let stray = if swinging.is_reposed() { swinging.path().size().length() } else { 0.0 };
        Self {
            first: tested.id,
            bounds,
            moves,
            stray,
            core,
            radius,
            masks: tested.body.masks,
            owner,
            shifts: [None; 2],
        }
    }

    /// The volume of the one box `now`, knowing how the passes of two other ticks saw it.
    pub fn compared_with(self, now: TestedBox, others: [Option<TestedBox>; 2]) -> Self {
        let shift = |then: TestedBox| {
            let is_alike = then.form.shape == now.form.shape && then.form.angle == now.form.angle;
            let way = then.end() - now.end();
            (is_alike && then.has_place() && now.has_place()).then_some(Bounds { min: way, max: way })
        };
        Self { shifts: others.map(|then| then.and_then(shift)), ..self }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: self.first.min(other.first),
            bounds: self.bounds.union(other.bounds),
            moves: self.moves.union(other.moves),
            stray: self.stray.max(other.stray),
            core: self.core.union(other.core),
            radius: self.radius.max(other.radius),
            masks: self.masks.union(other.masks),
            owner: self.owner.filter(|_| self.owner == other.owner),
            shifts: [0, 1].map(|tick| Some(self.shifts[tick]?.union(other.shifts[tick]?))),
        }
    }

    /// False if the layers let none of its boxes hit one of the other's.
    pub fn may_hit(&self, other: &Self) -> bool {
        self.masks.hits(other.masks)
    }

    /// All the boxes of both have one owner.
    pub fn has_owner_of(&self, other: &Self) -> bool {
        self.owner.is_some() && self.owner == other.owner
    }

    /// False if none of its boxes met one of the other's at any moment of the tick.
    pub fn may_meet(&self, other: &Self) -> bool {
        let back = differences(other.moves, self.moves);
        let at_start = Bounds { min: self.bounds.min + back.min, max: self.bounds.max + back.max };
        self.bounds.union(at_start).grown(self.stray + other.stray).padded().meets(other.bounds)
    }

    /// None of its boxes moved further than this against one of the other's.
    #[cfg(any(test, feature = "cli"))]
    pub fn top_speed_against(&self, other: &Self) -> f32 {
        reach(differences(self.moves, other.moves))
    }

    /// None of its boxes ended nearer than this to one of the other's. It is exact for two upright rectangles and all but
    /// exact for circles, so that a search can pass over the many ties of a stack or a row.
    pub fn least_gap(&self, other: &Self) -> f32 {
        let outside = |gaps: DVec2| DVec2::new(gaps.x.max(0.0), gaps.y.max(0.0)).length();
        let radii = f64::from(self.radius) + f64::from(other.radius);
        let before = other.core.min.wide() - self.core.max.wide();
        let after = self.core.min.wide() - other.core.max.wide();
        let gaps = DVec2::new(before.x.max(after.x), before.y.max(after.y));
        // Rectangles are measured from gaps that have been rounded to `f32`, and circles with a little rounding of their own.
        let gap = if radii == 0.0 { outside(gaps.narrow().wide()) } else { outside(gaps) * (1.0 - 1e-12) - radii };
        if gap > 0.0 { gap as f32 } else { 0.0 }
    }

    /// True only if each of its boxes is nearer to each of the other's on a tick that they were compared with.
    pub fn is_nearer_on_another_tick(&self, other: &Self) -> bool {
        let closes_in = |tick: usize| {
            let shifts = differences(self.shifts[tick]?, other.shifts[tick]?);
            let gaps = differences(other.bounds, self.bounds);
            // A shift v shortens a gap g by at least (g·v − v·v / 2) / |g|, which is least at corners of their ranges.
            let gain = |gaps: [f32; 2], shifts: [f32; 2]| {
                let gains = shifts.map(f64::from).map(|v| gaps.map(|g| (f64::from(g) - v / 2.0) * v));
                gains.as_flattened().iter().copied().fold(f64::INFINITY, f64::min)
            };
            let least = gain([gaps.min.x, gaps.max.x], [shifts.min.x, shifts.max.x])
                + gain([gaps.min.y, gaps.max.y], [shifts.min.y, shifts.max.y]);
            let rounding = 16.0 * f32::EPSILON * (reach(self.bounds) + reach(other.bounds) + reach(shifts)) + 1e-4;
            Some(least > f64::from(reach(gaps) * rounding))
        };
        (closes_in(0) == Some(true) || closes_in(1) == Some(true)) && !self.may_meet(other)
    }

    fn key(&self) -> [f32; 4] {
        [self.bounds.min.x, self.bounds.min.y, self.moves.min.x, self.moves.min.y]
    }
}

/// Around every point of `a` less a point of `b`, with room for rounding.
fn differences(a: Bounds, b: Bounds) -> Bounds {
    let a = a.padded();
    let b = b.padded();
    Bounds { min: a.min - b.max, max: a.max - b.min }
}

/// The distance from the origin to the furthest point of the bounds.
fn reach(bounds: Bounds) -> f32 {
    (-bounds.min).max(bounds.max).length()
}
