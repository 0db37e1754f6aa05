//! Explanations in words: what was the case, and what to do about it.

use std::fmt;

use super::explain::ExplainedBox;
use super::{Axes, BoxId, BoxKind, Explanation, Layers, MAX_CONTACTS, Reason};
use crate::geometry::Vec2;
use crate::support::text::{Px, count, grouped, printable};

impl fmt::Display for ExplainedBox {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.body.props().name.as_str() {
            "" => self.id.fmt(f),
            name => printable(name).fmt(f),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.verdict())?;
        for &reason in &self.reasons {
            write!(f, "\n{}", self.sentence(reason))?;
        }
        Ok(())
    }
}

impl Explanation {
    /// One of its [`reasons`](Self::reasons) in plain words, with the remedy.
    pub fn sentence(&self, reason: Reason) -> String {
        let Self { from, to, tick, .. } = self;
        let subject = |id| if id == from.id { from } else { to };
        let third = |id: BoxId| self.third.as_ref().map_or_else(|| id.to_string(), ExplainedBox::to_string);
        match reason {
            Reason::Destroyed(id) => {
                format!("{} has been destroyed. Destroy it later, or disable it instead.", subject(id))
            }
            Reason::Disabled(id) => format!("{} is disabled. Enable it by tick {tick}.", subject(id)),
            Reason::Inactive(id) if subject(id).body.props().actor.is_none() => {
                format!("{} is not there on this tick: its script has it vanish, or appear only later.", subject(id))
            }
            Reason::Inactive(id) => format!(
                "The current frame does not place {}. Add it to that frame, or time the clip otherwise.",
                subject(id)
            ),
            Reason::SameOwner if !from.body.has_owner_of(&to.body) => {
                format!(
                    "{from} spares {to}, as a child spares its parent and a copy its spawner. Give it an owner of its own."
                )
            }
            Reason::SameOwner => {
                let owner = printable(from.body.props().owner.as_deref().unwrap_or_default());
                format!("{from} and {to} are both owned by {owner}. Give one of them another owner, or none.")
            }
            Reason::Layers { reverse } => self.layers_sentence(reverse),
            Reason::Apart { gap, overlap } => self.apart_sentence(gap, overlap),
            Reason::Touching => format!(
                "{from} and {to} only touch, and touching does not hit here. Make them overlap, or turn touching_hits on."
            ),
            Reason::PassedThrough { fraction } => {
                let mover = subject(self.faster());
                let other = if mover.id == from.id { to } else { from };
                format!("{mover} passed through {other} {} into tick {tick}. Mark it swept.", percent(fraction))
            }
            Reason::Outranked { .. } => {
                let [attacker, receiver] = self.rivals.as_ref().map_or([from, to], |[a, b]| [a, b]);
                if receiver.body.kind() == BoxKind::Guard && to.body.kind() != BoxKind::Guard {
                    return format!(
                        "{receiver} is a guard box, and took the attack first. Keep {attacker} clear of it."
                    );
                }
                let (loser, name) = if attacker.id == from.id { (to, "target") } else { (from, "attack") };
                format!(
                    "{attacker} on {receiver} ranks higher, and an attack hits a target once a tick. \
                     Raise the priority of {loser}, or give it its own {name} name."
                )
            }
            Reason::AlreadyHit { tick } => format!(
                "{} hits once, and already hit {} {}. Re-arm it, or set repeat to Every(n).",
                self.attack(),
                self.target(),
                when(tick)
            ),
            Reason::Cooldown { tick, ticks_left } => format!(
                "{} hit {} {}, and may again in {}. Shorten its repeat, or re-arm it.",
                self.attack(),
                self.target(),
                when(tick),
                count(ticks_left as usize, "tick")
            ),
            Reason::Spent { max_targets } => format!(
                "{} is spent: it has hit {}. Raise max_targets, or re-arm it.",
                self.attack(),
                count(max_targets as usize, "other target")
            ),
            Reason::Overloaded { crowd } => format!(
                "The pass was overloaded: it had more than {} contacts to test, and reported none. \
                 Spread out the boxes around {}, or put them on layers that do not hit each other.",
                grouped(MAX_CONTACTS),
                third(crowd)
            ),
            Reason::SwungThrough { turned, fraction } => {
                let other = if turned == from.id { to } else { from };
                let moment = percent(fraction);
                format!("{} swung through {other} {moment} into tick {tick}. Turn on its swing.", subject(turned))
            }
            Reason::Filtered => format!(
                "The game's filter refused the contact of {from} with {to}. In a recording, a Refuse action does so."
            ),
            Reason::Obstructed { by } => {
                let is_on = self.third.as_ref().map_or(Layers::ALL, |obstacle| obstacle.body.masks.src);
                format!(
                    "{} is in the way, and {from} is stopped by {}. Move its origin, or take that out of its stopped_by.",
                    third(by),
                    self.list(is_on & from.body.props().stopped_by, "and")
                )
            }
            Reason::Clashed { beaten: false, .. } => {
                format!("{from} has won its clash with {to}, which is a hit only on its first tick.")
            }
            Reason::Clashed { with, .. } => format!(
                "{} was beaten in a clash {}. Raise its clash, or re-arm it.",
                self.attack(),
                with.map_or_else(|| when(None), |with| format!("with {}", third(with)))
            ),
            Reason::Invulnerable { ticks_left } => format!(
                "After a hit, {} is invulnerable, and may be hit again in {}. Shorten its invulnerable_for, or attack later.",
                self.target(),
                count(ticks_left as usize, "tick")
            ),
        }
    }

    /// Whether it hit, in one sentence.
    pub(crate) fn verdict(&self) -> String {
        let Self { from, to, tick, .. } = self;
        match (self.is_hit(), self.swept_at) {
            (true, Some(fraction)) => format!("{from} hit {to} {} into tick {tick}.", percent(fraction)),
            (true, None) => format!("{from} hit {to} on tick {tick}."),
            (false, _) => format!("{from} did not hit {to} on tick {tick}."),
        }
    }

    /// The layers on which the attacker hits the receiver, by name.
    #[cfg(feature = "editor")]
    pub(crate) fn shared_layers(&self) -> String {
        self.list(self.from.body.masks.dst & self.to.body.masks.src, "and")
    }

    fn layers_sentence(&self, reverse: bool) -> String {
        let Self { from, to, .. } = self;
        let hits = from.body.masks.dst;
        let is_on = to.body.masks.src;
        if reverse {
            let crossed = self.list(to.body.masks.dst & from.body.masks.src, "and");
            return format!(
                "The layers are the other way round, so that {to} can hit {from}. Put {crossed} in the dst of {from} and the src of {to}."
            );
        }
        let facts = format!("{from} hits {}, and {to} is on {}", self.list(hits, "and"), self.list(is_on, "and"));
        let remedy = match (hits.is_empty(), is_on.is_empty()) {
            (_, false) => format!("Add {} to the dst of {from}", self.list(is_on, "or")),
            (false, true) => format!("Add {} to the src of {to}", self.list(hits, "or")),
            (true, true) => format!("Add one layer to both the dst of {from} and the src of {to}"),
        };
        format!("{facts}. {remedy}.")
    }

    fn apart_sentence(&self, gap: f32, overlap: Option<Axes>) -> String {
        let Self { from, to, .. } = self;
        let attacker = &from.placed;
        let receiver = &to.placed;
        let gaps = attacker.bounds().gaps(receiver.bounds()).map(|gap| gap.max(0.0));
        let Vec2 { x, y } = receiver.at - attacker.at;
        let sideways = format!("{} {}", Px(gaps.x), if x > 0.0 { "right" } else { "left" });
        let upright = format!("{} {}", Px(gaps.y), if y > 0.0 { "down" } else { "up" });
        let (axes, way) = match overlap {
            Some(Axes::XOnly) => (": they overlap on x only", upright),
            Some(Axes::YOnly) => (": they overlap on y only", sideways),
            Some(Axes::Neither) => (": they overlap on neither axis", format!("{sideways} and {upright}")),
            None => ("", format!("{} towards {to}", Px(gap))),
        };
        // After a pass through, the gap is not what needs mending.
        let remedy = if self.crossing().is_some() { String::new() } else { format!(" Move or extend {from} {way}.") };
        format!("{from} is {} from {to}{axes}.{remedy}", Px(gap))
    }

    fn attack(&self) -> String {
        let name = self.from.body.props().attack.as_ref();
        name.map_or_else(|| self.from.to_string(), |name| format!("The attack {name:?}"))
    }

    fn target(&self) -> String {
        let name = self.to.body.props().target.as_ref();
        name.map_or_else(|| self.to.to_string(), |name| format!("the target {name:?}"))
    }

    fn list(&self, layers: Layers, conjunction: &str) -> String {
        const MAX_NAMED: usize = 5;
        let name = |index: usize| {
            self.layer_names.get(index).map_or_else(|| format!("bit {index}"), |name| format!("{name:?}"))
        };
        let mut names: Vec<_> = layers.indices().map(name).collect();
        if names.len() > MAX_NAMED + 1 {
            let others = names.drain(MAX_NAMED..).count();
            names.push(count(others, "other"));
        }
        match names.split_last() {
            None => "no layer".into(),
            Some((only, [])) => only.clone(),
            Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        }
    }
}

fn percent(fraction: f32) -> String {
    format!("{:.0}%", fraction * 100.0)
}

fn when(tick: Option<super::Tick>) -> String {
    tick.map_or_else(|| "before the level began".into(), |tick| format!("on tick {tick}"))
}
