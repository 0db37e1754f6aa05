//! What decides whether a contact is a hit.

use egui::Ui;

use super::form::{Boxes, row, share};
use super::optional_rules;
use crate::app::editor::items::Item;
use crate::app::ui::fields::{self, Number, Text};
use crate::app::ui::view::View;
use crate::collision::{BoxDef, Repeat};

struct Name {
    label: &'static str,
    hint: &'static str,
    tip: &'static str,
    read: fn(&BoxDef) -> &Option<String>,
    write: fn(&mut BoxDef) -> &mut Option<String>,
}

const NAMES: [Name; 3] = [
    Name {
        label: "Owner",
        hint: "nobody",
        tip: "Boxes with the same owner never hit each other, as a sword never hits its wielder.",
        read: |def| &def.owner,
        write: |def| &mut def.owner,
    },
    Name {
        label: "Attack",
        hint: "by itself",
        tip: "Boxes with the same attack name count as one blow, and share Repeat and Max targets.",
        read: |def| &def.attack,
        write: |def| &mut def.attack,
    },
    Name {
        label: "Target",
        hint: "by itself",
        tip: "Boxes with the same target name count as one victim, which an attack with a Repeat hits only once.",
        read: |def| &def.target,
        write: |def| &mut def.target,
    },
];

/// Stops the build when a box gains a field. Give the field a row in the inspector, and then name it here.
const _: fn(BoxDef) = |def| {
    #[rustfmt::skip]
    let BoxDef {
        swept: _, repeat: _, max_targets: _, priority: _, owner: _, attack: _, target: _,
        swing: _, stopped_by: _, origin: _, invulnerable_for: _, clash: _, kind: _,
        // Other sections show these, and no file has the tag.
        name: _, at: _, shape: _, angle: _, src: _, dst: _, enabled: _, data: _, tag: _,
    } = def;
};

pub fn has_any(Item { def, .. }: Item) -> bool {
    let plain = BoxDef {
        name: def.name.clone(),
        at: def.at,
        angle: def.angle,
        src: def.src,
        dst: def.dst,
        enabled: def.enabled,
        data: def.data.clone(),
        ..BoxDef::new(def.shape.clone())
    };
    *def != plain
}

pub fn show(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    row(
        ui,
        "Swept",
        "Tests its whole move, and not only where it ends, so that it cannot skip over a thin box.",
        |ui, _| {
            if let Some(on) = fields::flag(ui, "Swept", "test the whole move", "", boxes.show(|item| item.def.swept)) {
                view.edit_selected("Swept", move |item| item.def.swept = on);
            }
        },
    );
    row(
        ui,
        "Swing",
        "Tests its whole turn since the last tick, so that a blade cannot skip over its victim.",
        |ui, _| {
            if let Some(on) = fields::flag(ui, "Swing", "test the whole turn", "", boxes.show(|item| item.def.swing)) {
                view.edit_selected("Swing", move |item| item.def.swing = on);
            }
        },
    );
    row(ui, "Repeat", "How often it may hit one target. Enabling the box, or Rearm, starts afresh.", |ui, width| {
        repeat(ui, view, boxes, width)
    });
    row(
        ui,
        "Max targets",
        "How many different targets it may hit before it is spent: the nearest first, each once.",
        |ui, width| {
            let limited = boxes.show(|item| item.def.max_targets.is_some());
            let mut most =
                fields::flag(ui, "Limit the targets", if limited.value { "" } else { "limit them" }, "", limited)
                    .map(|on| on.then_some(1));
            if limited.value {
                let shown = boxes.show(|item| item.def.max_targets.unwrap_or(1));
                most = most.or(Number::new("Max targets", width - 30.0).at_least(1.0).whole(ui, shown).map(Some));
            }
            if let Some(most) = most {
                view.edit_selected("Max targets", move |item| item.def.max_targets = most);
            }
        },
    );
    let tip = "When an attack with a Repeat meets a target with several boxes at once, the highest priority hits: a sweet spot, or a weak spot.";
    row(ui, "Priority", tip, |ui, width| {
        if let Some(priority) = Number::new("Priority", width).signed(ui, boxes.show(|item| item.def.priority)) {
            view.edit_selected("Priority", move |item| item.def.priority = priority);
        }
    });
    // A character's boxes have the owner of their actor.
    for Name { label, hint, tip, read, write } in NAMES.into_iter().skip(usize::from(view.preview().is_some())) {
        row(ui, label, tip, |ui, width| {
            if let Some(name) = Text::new(label, width)
                .hint(hint)
                .show(ui, boxes.show(|item| read(item.def).as_deref().unwrap_or_default()))
            {
                view.edit_selected(label, move |item| {
                    *write(&mut item.def) = Some(name.trim().to_owned()).filter(|name| !name.is_empty())
                });
            }
        });
    }
    optional_rules::show(ui, view, boxes);
}

fn repeat(ui: &mut Ui, view: &mut View, boxes: Boxes, width: f32) {
    const CHOICES: [Option<Repeat>; 3] = [None, Some(Repeat::Once), Some(Repeat::Every(30))];
    let period = |def: &BoxDef| if let Some(Repeat::Every(ticks)) = def.repeat { Some(ticks) } else { None };
    let kind =
        boxes.show(|item| usize::from(item.def.effective_repeat().is_some()) + usize::from(period(item.def).is_some()));
    let has_period = kind.value == 2 && !kind.mixed;
    let width = if has_period { share(ui, width, 2) } else { width };
    if let Some(index) = fields::choice(ui, "Repeat", width, &["On every tick", "Once", "Every…"], kind) {
        view.edit_selected("Repeat", move |item| {
            item.def.repeat = CHOICES[index];
            // A limit on the targets would still make it hit only once.
            item.def.max_targets.take_if(|_| item.def.repeat.is_none());
        });
    }
    let field = Number::new("Ticks between hits", width).suffix(" ticks").at_least(1.0);
    if has_period && let Some(ticks) = field.whole(ui, boxes.show(|item| period(item.def).unwrap_or(1))) {
        view.edit_selected("Repeat", move |item| item.def.repeat = Some(Repeat::Every(ticks)));
    }
}
