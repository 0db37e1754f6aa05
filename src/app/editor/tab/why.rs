//! An explanation as a checklist, with the edits that would mend it.

use crate::app::editor::document::Edit;
use crate::app::editor::items::{Item, ItemKey, Items};
use crate::collision::{Explanation, Layers, Reason};
use crate::level::{Action, LevelBox};
use crate::support::text::{Px, printable};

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

/// Every condition of a hit, in the order that the rules give them.
pub fn checklist(why: &Explanation) -> [Condition; 5] {
    let condition = |[holds, fails]: [&'static str; 2], is_about: fn(&Reason) -> bool, evidence: Option<String>| {
        let reasons: Vec<_> = why.reasons().iter().copied().filter(is_about).collect();
        let status = if reasons.is_empty() {
            evidence.map_or(Status::NotReached, Status::Holds)
        } else {
            Status::Fails(reasons)
        };
        Condition { title: if let Status::Fails(_) = status { fails } else { holds }, status }
    };
    let meeting = why.distance().map(|distance| match why.crossing() {
        Some(fraction) => format!("{:.0}% into the tick", fraction * 100.0),
        None if distance < 0.0 => format!("{} deep", Px(-distance)),
        None if distance == 0.0 => "touching".into(),
        None => "as the tick began".into(),
    });
    let is_overloaded = why.reasons().iter().any(|r| matches!(r, Reason::Overloaded { .. }));
    [
        condition(
            ["Both are in play", "Out of play"],
            |r| matches!(r, Reason::Destroyed(_) | Reason::Disabled(_) | Reason::Inactive(_)),
            Some(String::new()),
        ),
        condition(["No shared owner", "Same owner"], |r| matches!(r, Reason::SameOwner), Some(String::new())),
        condition(
            ["Layers match", "Layers do not match"],
            |r| matches!(r, Reason::Layers { .. }),
            Some(format!("on {}", why.shared_layers())),
        ),
        condition(
            ["They meet", "They do not meet"],
            |r| matches!(r, Reason::Apart { .. } | Reason::Touching | Reason::PassedThrough { .. }),
            meeting,
        ),
        condition(
            ["Hit rules allow it", if is_overloaded { "The pass gave up" } else { "A hit rule blocks it" }],
            |r| r.blocked().is_some() || matches!(r, Reason::Overloaded { .. }),
            why.is_contact().then(String::new),
        ),
    ]
}

pub struct Fix {
    pub text: String,
    /// For the undo step.
    pub label: &'static str,
    pub edit: Edit,
}

/// The obvious ways, if any, to mend one reason why the pair of these keys did not hit.
pub fn fixes(reason: Reason, why: &Explanation, keys: [ItemKey; 2], items: &Items) -> Vec<Fix> {
    const MAX_LAYERS_OFFERED: usize = 3;
    let [Some(from), Some(to)] = keys.map(|key| items.get(key)) else { return Vec::new() };
    // Only the layers that the document declares can be ticked in it.
    let own: Layers = (0..items.level().settings.layers.len()).map(Layers::only).collect();
    let tickable = |item: Item, layers: Layers| if items.owns_box(item.key) { layers & own } else { Layers::NONE };
    let subject = |id| if id == why.from() { from } else { to };
    let name = |item: Item| printable(&item.def.name).into_owned();
    let layer = |index: usize| printable(&items.level().settings.layers[index].name).into_owned();
    match reason {
        Reason::PassedThrough { .. } => {
            let mut movers = [subject(why.faster()), from, to].into_iter();
            let Some(mover) = movers.find(|item| items.owns_box(item.key)) else { return Vec::new() };
            let edit = Edit::boxes([mover.key], |item| item.def.swept = true);
            vec![Fix { text: format!("Mark {} swept", name(mover)), label: "Mark swept", edit }]
        }
        Reason::Layers { reverse } => {
            let hit = tickable(from, to.def.src).indices().map(|index| Fix {
                text: format!("Let {} hit {}", name(from), layer(index)),
                label: "Tick layer",
                edit: Edit::boxes([from.key], move |item| item.def.dst |= Layers::only(index)),
            });
            let be_on = tickable(to, from.def.dst).indices().map(|index| Fix {
                text: format!("Put {} on {}", name(to), layer(index)),
                label: "Tick layer",
                edit: Edit::boxes([to.key], move |item| item.def.src |= Layers::only(index)),
            });
            let attacker = from.key;
            let crossed = to.def.dst & from.def.src;
            let turn_round = Edit::each_box(keys, move |key, LevelBox { def, .. }| {
                let (gains, loses) =
                    if key == attacker { (&mut def.dst, &mut def.src) } else { (&mut def.src, &mut def.dst) };
                *gains |= crossed;
                *loses = *loses & !crossed;
            });
            let turn_round = (reverse && keys.iter().all(|&key| items.owns_box(key))).then(|| Fix {
                text: "Turn their layers round".into(),
                label: "Turn layers round",
                edit: turn_round,
            });
            turn_round.into_iter().chain(hit.take(MAX_LAYERS_OFFERED)).chain(be_on.take(MAX_LAYERS_OFFERED)).collect()
        }
        // Where a script switches the box, the timing is the designer's to choose.
        Reason::Disabled(id) if !subject(id).def.enabled && !is_switched(subject(id)) => {
            let edit = Edit::boxes([subject(id).key], |item| item.def.enabled = true);
            vec![Fix { text: format!("Enable {}", name(subject(id))), label: "Enable", edit }]
        }
        Reason::Inactive(id) if subject(id).key.part().is_some() && items.owns_box(subject(id).key) => {
            let edit = Edit::boxes([subject(id).key], |item| item.def.enabled = true);
            vec![Fix { text: format!("Place {} in this frame", name(subject(id))), label: "Place box", edit }]
        }
        Reason::Touching => {
            let edit = Edit::settings(|settings| settings.touching_hits = true);
            vec![Fix { text: "Let touching hit in this level".into(), label: "Touching hits", edit }]
        }
        _ => Vec::new(),
    }
}

fn is_switched(item: Item) -> bool {
    item.role.actions().any(|(_, action)| matches!(action, Action::Enable | Action::Disable))
}
