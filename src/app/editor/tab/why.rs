//! An explanation as a checklist, and what may be wrong with a hit that did land.

use crate::collision::{BoxId, CollisionManager, Explanation, Reason};
use crate::geometry::{Turn, Vec2};
use crate::level::{Action, Role};
use crate::support::text::{Px, count, printable};

pub struct Condition {
    pub title: &'static str,
    pub status: Status,
}

pub enum Status {
    /// With the evidence, which may be empty.
    Holds(String),
    Fails(Vec<Reason>),
    /// It cannot be judged while another fails.
    NotReached,
}

/// Every condition of a hit, in the order that the rules give them. A rule that neither box uses has no line.
pub fn checklist(why: &Explanation, manager: &CollisionManager) -> Vec<Condition> {
    let is_overloaded = why.reasons().iter().any(|r| matches!(r, Reason::Overloaded { .. }));
    let attacker = manager.def(why.from()).ok();
    let mut list = Checklist { why, conditions: Vec::new(), is_reached: why.is_contact() };
    list.add(
        ["Both are in play", "Out of play"],
        |r| matches!(r, Reason::Destroyed(_) | Reason::Disabled(_) | Reason::Inactive(_)),
        Some(String::new()),
    );
    list.add(["No shared owner", "Same owner"], |r| matches!(r, Reason::SameOwner), Some(String::new()));
    list.add(
        ["Layers match", "Layers do not match"],
        |r| matches!(r, Reason::Layers { .. }),
        Some(format!("on {}", why.shared_layers())),
    );
    list.add(
        ["They meet", "They do not meet"],
        |r| matches!(r, Reason::Apart { .. } | Reason::Touching) || r.crossing().is_some(),
        meeting(why, manager),
    );
    list.add_rule(false, ["", "The game's filter refuses it"], |r| matches!(r, Reason::Filtered));
    list.add_rule(
        attacker.as_ref().is_some_and(|def| !def.stopped_by.is_empty()),
        ["Nothing is in the way", "Something is in the way"],
        |r| matches!(r, Reason::Obstructed { .. }),
    );
    list.add_rule(attacker.is_some_and(|def| def.clash.is_some()), ["No clash stops it", "A clash stops it"], |r| {
        matches!(r, Reason::Clashed { .. })
    });
    list.add_rule(
        true,
        ["Hit rules allow it", if is_overloaded { "The pass gave up" } else { "A hit rule blocks it" }],
        |r| {
            use Reason::{AlreadyHit, Cooldown, Outranked, Overloaded, Spent};
            matches!(r, Outranked { .. } | AlreadyHit { .. } | Cooldown { .. } | Spent { .. } | Overloaded { .. })
        },
    );
    list.add_rule(manager.may_turn_invulnerable(why.to()), ["It is vulnerable", "It is invulnerable"], |r| {
        matches!(r, Reason::Invulnerable { .. })
    });
    list.conditions
}

struct Checklist<'a> {
    why: &'a Explanation,
    conditions: Vec<Condition>,
    /// The two are in contact, and no rule so far blocks that.
    is_reached: bool,
}

impl Checklist<'_> {
    fn add(&mut self, [holds, fails]: [&'static str; 2], is_about: fn(&Reason) -> bool, evidence: Option<String>) {
        let reasons: Vec<_> = self.why.reasons().iter().copied().filter(is_about).collect();
        self.is_reached &= reasons.is_empty();
        self.conditions.push(if reasons.is_empty() {
            Condition { title: holds, status: evidence.map_or(Status::NotReached, Status::Holds) }
        } else {
            Condition { title: fails, status: Status::Fails(reasons) }
        });
    }

    fn add_rule(&mut self, is_in_use: bool, titles: [&'static str; 2], is_about: fn(&Reason) -> bool) {
        if is_in_use || self.why.reasons().iter().any(is_about) {
            self.add(titles, is_about, self.is_reached.then(String::new));
        }
    }
}

fn meeting(why: &Explanation, manager: &CollisionManager) -> Option<String> {
    let is_swing = [why.from(), why.to()].iter().any(|&id| manager.tested(id).is_some_and(|tested| tested.turns()));
    why.distance().map(|distance| match why.crossing() {
        Some(fraction) => format!("{:.0}% into the {}", fraction * 100.0, if is_swing { "swing" } else { "tick" }),
        None if distance < 0.0 => format!("{} deep", Px(-distance)),
        None if distance == 0.0 => "touching".into(),
        None => "as the tick began".into(),
    })
}

/// Something about a hit that games seldom mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    /// It went through a wall, or through its victim to a part on the far side, as seen from this `origin`.
    HitThrough { obstacle: BoxId, origin: Option<Vec2> },
    /// This many other attacks that hit only now and then landed on the target on the same tick.
    HitTogether { others: usize },
    /// A shot has hit a wall, and does nothing about that.
    FliesOn,
}

impl Advice {
    /// `attacker` is the role of the box that hit.
    pub fn on(why: &Explanation, manager: &CollisionManager, attacker: Option<&Role>) -> Vec<Self> {
        if !why.is_hit() {
            return Vec::new();
        }
        [hit_through(why, manager), hit_together(why, manager), flies_on(why, manager, attacker)]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn sentence(self, manager: &CollisionManager) -> String {
        match self {
            Self::HitThrough { obstacle, .. } => {
                format!("It hits through {}.", printable(manager.name(obstacle).unwrap_or_default()))
            }
            Self::HitTogether { others } => format!("It lands together with {}.", count(others, "other attack")),
            Self::FliesOn => "A hit does not stop it, so it flies on.".into(),
        }
    }
}

fn hit_through(why: &Explanation, manager: &CollisionManager) -> Option<Advice> {
    let attacker = manager.def(why.from()).ok()?;
    let receiver = manager.tested(why.to())?;
    let target_of = |id| manager.groups(id).map(|[_, target]| target);
    // A plain spear's centre may itself be past the wall, so it is also tried from its far end.
    let is_plain = manager.tested(why.from()).is_some_and(|tested| !tested.is_actors() && !tested.is_swept());
    let butt = (is_plain && attacker.origin.is_none()).then(|| {
        let size = attacker.shape.size();
        let end = if size.x >= size.y { Vec2::new(size.x / 2.0, 0.0) } else { Vec2::new(0.0, size.y / 2.0) };
        let points_at_receiver =
            Turn::degrees(attacker.angle).apply(end.wide()).dot((receiver.end() - attacker.at).wide());
        if points_at_receiver > 0.0 { Vec2::ZERO - end } else { end }
    });
    [attacker.origin].into_iter().chain(butt.map(Some)).find_map(|origin| {
        let obstacle_on = |layers| manager.obstacle_if(why.from(), why.to(), layers, origin);
        let wall = obstacle_on(!receiver.src()).filter(|&id| manager.dst(id).is_ok_and(|dst| dst.is_empty()));
        let victim = || obstacle_on(receiver.src()).filter(|&id| target_of(id) == target_of(why.to()));
        wall.or_else(victim).map(|obstacle| Advice::HitThrough { obstacle, origin })
    })
}

fn hit_together(why: &Explanation, manager: &CollisionManager) -> Option<Advice> {
    let [own, _] = manager.groups(why.from())?;
    let [_, target] = manager.groups(why.to())?;
    let is_blow = |id| manager.def(id).is_ok_and(|def| def.effective_repeat().is_some());
    if manager.may_turn_invulnerable(why.to()) || !is_blow(why.from()) {
        return None;
    }
    let on_target =
        manager.events().hits().filter(|hit| manager.groups(hit.to()).is_some_and(|[_, its]| its == target));
    let is_other = |id| manager.groups(id).is_some_and(|[attack, _]| attack != own) && is_blow(id);
    let others = on_target.filter(|hit| is_other(hit.from())).count();
    (others > 0).then_some(Advice::HitTogether { others })
}

fn flies_on(why: &Explanation, manager: &CollisionManager, attacker: Option<&Role>) -> Option<Advice> {
    let shot = attacker.filter(|role| role.template)?;
    let is_wall = manager.actor_of(why.to()).is_none() && manager.dst(why.to()).ok()?.is_empty();
    let shared = manager.dst(why.from()).ok()? & manager.src(why.to()).ok()?;
    let is_shared = |layer: &str| manager.layer_names(shared).any(|name| name == layer);
    let responds = shot.on_hit.iter().any(|action| !matches!(action, Action::On(layer, _) if !is_shared(layer)));
    (is_wall && !responds).then_some(Advice::FliesOn)
}
