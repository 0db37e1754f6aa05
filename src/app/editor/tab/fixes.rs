//! The edits that would mend a hit or a miss in one click.

use super::playback::Stage;
use super::why::Advice;
use crate::app::editor::animation::{CharacterEdit, EditedCharacter};
use crate::app::editor::document::Edit;
use crate::app::editor::items::{Item, Items};
use crate::collision::{BoxDef, BoxId, Explanation, Layers, Reason};
use crate::layer::Layer;
use crate::level::{Action, LevelBox};
use crate::support::text::printable;

const MAX_LAYERS_OFFERED: usize = 3;

pub struct Fix {
    pub text: String,
    /// For the undo step.
    pub label: &'static str,
    pub remedy: Remedy,
}

pub enum Remedy {
    Edit(Edit),
    /// An actor's box is changed in the character at this path.
    EditCharacter(String, CharacterEdit),
}

/// Finds the fixes for one explanation of what a stage shows.
pub struct Fixer<'a> {
    pub why: &'a Explanation,
    pub stage: &'a Stage,
    pub items: &'a Items,
}

impl<'a> Fixer<'a> {
    /// The obvious ways, if any, to mend one reason why the pair did not hit.
    pub fn of_reason(&self, reason: Reason) -> Vec<Fix> {
        let pair = self.item(self.why.from()).zip(self.item(self.why.to()));
        let Some((from, to)) = pair else { return Vec::new() };
        let subject = |id| if id == self.why.from() { from } else { to };
        let fix = match reason {
            Reason::Layers { reverse } => return self.of_layers(from, to, reverse),
            Reason::Obstructed { by } => {
                let stopping = self.item(by).map_or(Layers::NONE, |wall| wall.def.src) & from.def.stopped_by;
                let text = format!("Let {} hit through {}", name(from), self.layer_list(stopping));
                self.on_box(from, text, "Stopped by", stopping, |def, layers| def.stopped_by = def.stopped_by & !layers)
            }
            Reason::PassedThrough { .. } => [subject(self.why.faster()), from, to].into_iter().find_map(|mover| {
                let text = format!("Mark {} swept", name(mover));
                self.on_box(mover, text, "Mark swept", Layers::NONE, |def, _| def.swept = true)
            }),
            Reason::SwungThrough { turned, .. } => {
                let text = format!("Turn on Swing for {}", name(subject(turned)));
                self.on_box(subject(turned), text, "Swing", Layers::NONE, |def, _| def.swing = true)
            }
            Reason::Clashed { with: Some(winner), beaten: true } => {
                self.item(winner).and_then(|winner| winner.def.clash?.checked_add(1)).and_then(|enough| {
                    let text = format!("Raise the clash of {} to {enough}", name(from));
                    self.on_box(from, text, "Clash", Layers::NONE, move |def, _| def.clash = Some(enough))
                })
            }
            // Where a script switches the box, the timing is the designer's to choose.
            Reason::Disabled(id) if !subject(id).def.enabled && !is_switched(subject(id)) => {
                let edit = Edit::boxes([subject(id).key], |item| item.def.enabled = true);
                Some(Fix::new(format!("Enable {}", name(subject(id))), "Enable", edit))
            }
            Reason::Inactive(id) if subject(id).key.part().is_some() && self.items.owns_box(subject(id).key) => {
                let edit = Edit::boxes([subject(id).key], |item| item.def.enabled = true);
                Some(Fix::new(format!("Place {} in this frame", name(subject(id))), "Place box", edit))
            }
            Reason::Touching => {
                let edit = Edit::settings(|settings| settings.touching_hits = true);
                Some(Fix::new("Let touching hit in this level".into(), "Touching hits", edit))
            }
            _ => None,
        };
        fix.into_iter().collect()
    }

    pub fn of_advice(&self, advice: Advice) -> Option<Fix> {
        match advice {
            Advice::HitThrough { obstacle, origin } => {
                let from = self.item(self.why.from())?;
                let layer = Layers::only(self.item(obstacle)?.def.src.indices().next()?);
                let text = format!("Stop {} at {}", name(from), self.layer_list(layer));
                self.on_box(from, text, "Stopped by", layer, move |def, layer| {
                    def.stopped_by |= layer;
                    def.origin = origin;
                })
            }
            Advice::FliesOn => {
                let from = self.item(self.why.from()).filter(|from| self.items.owns_box(from.key))?;
                let shared = from.def.dst & self.item(self.why.to())?.def.src;
                let layer = self.items.layers().get(shared.indices().next()?)?.name.clone();
                let text = format!("Destroy {} when it hits {}", name(from), printable(&layer));
                let action = Action::On(layer, Action::Destroy.into());
                Some(Fix::new(
                    text,
                    "On a hit",
                    Edit::boxes([from.key], move |item| item.role.on_hit.push(action.clone())),
                ))
            }
            Advice::HitTogether { .. } => {
                let to = self.item(self.why.to())?;
                let ticks = self.items.level().settings.tick_rate.div_ceil(2);
                let text = format!("Make {} invulnerable for {ticks} ticks", name(to));
                self.on_box(to, text, "Invulnerable", Layers::NONE, move |def, _| def.invulnerable_for = ticks)
            }
        }
    }

    fn of_layers(&self, from: Item, to: Item, reverse: bool) -> Vec<Fix> {
        let each = |layers: Layers| layers.indices().map(Layers::only);
        let hit = each(to.def.src).filter_map(|layer| {
            let text = format!("Let {} hit {}", name(from), self.layer_list(layer));
            self.on_own_box(from, text, "Tick layer", layer, |def, layer| def.dst |= layer)
        });
        let be_on = each(from.def.dst).filter_map(|layer| {
            let text = format!("Put {} on {}", name(to), self.layer_list(layer));
            self.on_own_box(to, text, "Tick layer", layer, |def, layer| def.src |= layer)
        });
        let attacker = from.key;
        let crossed = to.def.dst & from.def.src;
        let turn_round = Edit::each_box([from.key, to.key], move |key, LevelBox { def, .. }| {
            let (gains, loses) =
                if key == attacker { (&mut def.dst, &mut def.src) } else { (&mut def.src, &mut def.dst) };
            *gains |= crossed;
            *loses = *loses & !crossed;
        });
        let can_turn_round = reverse && self.items.owns_box(from.key) && self.items.owns_box(to.key);
        let turn_round =
            can_turn_round.then(|| Fix::new("Turn their layers round".into(), "Turn layers round", turn_round));
        turn_round.into_iter().chain(hit.take(MAX_LAYERS_OFFERED)).chain(be_on.take(MAX_LAYERS_OFFERED)).collect()
    }

    /// A change to a box in whichever document has it. `change` is given the `layers` as that document numbers them.
    fn on_box(
        &self,
        item: Item,
        text: String,
        label: &'static str,
        layers: Layers,
        change: impl Fn(&mut BoxDef, Layers) + 'static,
    ) -> Option<Fix> {
        if self.items.owns_box(item.key) {
            return self.on_own_box(item, text, label, layers, change);
        }
        let actor = self.items.actor(item.key).filter(|actor| !actor.path.is_empty())?;
        let mut declared = actor.character.layers.clone();
        let mut own = Layers::NONE;
        for wanted in layers.indices().map(|index| &self.items.layers()[index].name) {
            let known = actor.def.layer_names(&actor.character).position(|name| name == wanted);
            if known.is_none() {
                declared.push(Layer::new(wanted));
            }
            own |= Layers::only(Some(known.unwrap_or(declared.len() - 1)).filter(|&index| index < Layers::MAX_COUNT)?);
        }
        let name = actor.character.boxes[item.key.part()?].def.name.clone();
        let edit = move |edited: &mut EditedCharacter| {
            let character = edited.character_mut();
            if let Ok(index) = character.box_index(&name) {
                character.layers.extend(declared.into_iter().skip(character.layers.len()));
                change(&mut character.boxes[index].def, own);
            }
        };
        Some(Fix { text, label, remedy: Remedy::EditCharacter(actor.path.clone(), Box::new(edit)) })
    }

    /// Only the layers that the document declares can be ticked in it.
    fn on_own_box(
        &self,
        item: Item,
        text: String,
        label: &'static str,
        layers: Layers,
        change: impl Fn(&mut BoxDef, Layers) + 'static,
    ) -> Option<Fix> {
        let are_declared = layers.indices().all(|index| index < self.items.level().settings.layers.len());
        let edit = Edit::boxes([item.key], move |item| change(&mut item.def, layers));
        (are_declared && self.items.owns_box(item.key)).then(|| Fix::new(text, label, edit))
    }

    pub fn item(&self, id: BoxId) -> Option<Item<'a>> {
        self.items.get(self.stage.key(id))
    }

    fn layer_list(&self, layers: Layers) -> String {
        let names = crate::layer::layer_names(self.items.layers(), layers);
        printable(&names.collect::<Vec<_>>().join(" and ")).into_owned()
    }
}

impl Fix {
    fn new(text: String, label: &'static str, edit: Edit) -> Self {
        Self { text, label, remedy: Remedy::Edit(edit) }
    }
}

fn name(item: Item) -> String {
    printable(&item.def.name).into_owned()
}

fn is_switched(item: Item) -> bool {
    item.role.actions().any(|(_, action)| matches!(action, Action::Enable | Action::Disable))
}
