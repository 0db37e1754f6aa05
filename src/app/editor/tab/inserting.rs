//! New items: drawn, pasted, duplicated or added from a menu.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::Tab;
use super::effect::Effect;
use super::last_layers::Category;
use crate::app::editor::document::{Document, Edit};
use crate::app::editor::items::{absorb_stand_in, stand_in};
use crate::character::{ActorDef, Character};
use crate::collision::{BoxDef, Layers};
use crate::format::Source;
use crate::geometry::{Placed, Shape, Vec2};
use crate::level::{Level, LevelActor, LevelBox, Settings};
use crate::support::text::count;

impl Tab {
    pub fn add_probe(&mut self, document: &mut Document, grid_size: u16) {
        let level = self.items(document).level();
        let is_a_test = level.expects_something();
        let mut probe = Level { settings: level.settings.clone(), ..Level::default() };
        probe.boxes.push(LevelBox::probe(
            LevelBox::PROBE.into(),
            self.middle_of_canvas().map(f32::round),
            &level.settings,
        ));
        self.insert_beside(document, "Add probe", probe, grid_size);
        if !is_a_test {
            self.edit(document, "Add probe", Edit::settings(Settings::make_time_to_steer));
        }
    }

    /// Adds the actor in the middle of the canvas.
    pub fn add_actor(&mut self, document: &mut Document, path: String, character: Arc<Character>, grid_size: u16) {
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let clip =
            character.resting_clip().map(|clip| clip.name.clone()).filter(|name| *name != character.clips[0].name);
        let def = ActorDef { at: self.middle_of_canvas().map(f32::round), clip, ..ActorDef::named(name) };
        let guest = Level { actors: vec![LevelActor::new(def, path, character)], ..Level::default() };
        self.insert_beside(document, "Add actor", guest, grid_size);
        self.commit(document);
    }

    /// The selection with its children, as a level of its own. A character's boxes bring the data of their frame.
    pub fn excerpt(&self, document: &Document) -> Level {
        let items = self.items(document);
        let wholes = self.selected(document).map(|item| item.key).collect();
        let mut excerpt = items.excerpt(&(&self.selection | &items.descendants(&wholes, |_| true)));
        if let Some(preview) = &self.preview {
            excerpt.actors.clear();
            excerpt.boxes = self.selected_boxes().into_iter().map(|index| preview.edited.copy_of(index)).collect();
        }
        excerpt
    }

    pub fn copy(&mut self, document: &Document) {
        self.effects.push(Effect::Copy(Source::blank_level().level_text(&self.excerpt(document))));
        self.inform(format!("Copied {}", count(self.selected(document).count(), "item")));
    }

    /// Inserts the items where they are, or a step further on for each time that they are there already.
    pub fn insert_beside(&mut self, document: &mut Document, label: &'static str, mut guest: Level, grid_size: u16) {
        let as_point = |actor: &LevelActor| Placed::point(actor.def.at);
        let Some(first) = guest.boxes.first().map(|item| item.def.placed()).or(guest.actors.first().map(as_point))
        else {
            return;
        };
        let is_level = self.preview.is_none();
        let step = if is_level { f32::from(grid_size.max(1)) } else { 2.0 };
        let present = self.items(document).iter().filter(|item| is_level || item.def.enabled);
        let alike: Vec<_> = present.filter(|item| item.def.shape == first.shape).map(|item| item.def.at).collect();
        let mut offsets = (0..100_u8).map(|n| Vec2::new(step, step) * f32::from(n));
        let offset = offsets.find(|&offset| !alike.contains(&(first.at + offset))).unwrap_or_default();
        // A child that comes with its parent goes along with that.
        let hierarchy = guest.hierarchy();
        let children: BTreeSet<_> = hierarchy.all_children().collect();
        let boxes = guest.boxes.len();
        for (_, item) in guest.boxes.iter_mut().enumerate().filter(|(index, _)| !children.contains(index)) {
            item.move_start(item.def.at + offset);
        }
        for (_, actor) in (boxes..).zip(&mut guest.actors).filter(|(index, _)| !children.contains(index)) {
            let mut item = stand_in(actor);
            item.move_start(item.def.at + offset);
            absorb_stand_in(actor, item);
        }
        self.edit(document, label, Edit::Insert(guest.into()));
    }

    /// A new box takes the layers of the last one drawn or selected. Failing that it is on the first layer and hits it,
    /// so that any two that are drawn can hit each other.
    pub(super) fn create(&mut self, document: &mut Document, placed: Placed) {
        if self.preview.is_some() {
            return self.draw_on_frame(document, placed);
        }
        let name = match placed.shape {
            Shape::Rect(..) => "box",
            Shape::Circle(_) => "circle",
            Shape::Capsule(..) => "capsule",
            Shape::Polygon(_) => "polygon",
        };
        let layers = &self.items(document).level().settings.layers;
        let first = if layers.is_empty() { Layers::NONE } else { Layers::only(0) };
        let def = BoxDef::from(placed).named(name).src(first).dst(first);
        let mut guest = Level::default();
        guest.settings.layers.clone_from(layers);
        guest.boxes.push(LevelBox::new(self.last_layers.apply(Category::Level, &def, layers).unwrap_or(def)));
        self.edit(document, "Draw", Edit::Insert(guest.into()));
    }
}
