//! New items: drawn, pasted, duplicated or added from a menu.

use std::path::Path;
use std::sync::Arc;

use super::document::Edit;
use super::{Editor, Effect, paths};
use crate::character::{ActorDef, Character};
use crate::collision::BoxDef;
use crate::format::Source;
use crate::geometry::{Placed, Shape, Vec2};
use crate::level::{Level, LevelActor, LevelBox, Settings};
use crate::text::count;

impl Editor {
    pub(super) fn add_probe(&mut self) {
        let level = self.document.level();
        let mut probe = Level { settings: level.settings.clone(), ..Level::default() };
        probe.boxes.push(LevelBox::probe(
            LevelBox::PROBE.into(),
            self.middle_of_canvas.map(f32::round),
            &level.settings,
        ));
        let is_a_test = level.expects_something();
        self.insert_beside("Add probe", probe);
        if !is_a_test {
            self.edit("Add probe", Edit::settings(Settings::make_time_to_steer));
        }
    }

    /// In the middle of the canvas.
    pub(super) fn add_actor(&mut self, path: String, character: Arc<Character>) {
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let def = ActorDef { at: self.middle_of_canvas.map(f32::round), ..ActorDef::named(name) };
        self.insert_beside(
            "Add actor",
            Level { actors: vec![LevelActor::new(def, path, character)], ..Level::default() },
        );
        self.document.commit();
    }

    pub(super) fn cut(&mut self) {
        if self.copy() {
            self.remove_selected("Cut");
        }
    }

    /// Tells whether it could.
    pub(super) fn copy(&mut self) -> bool {
        let text = self.document.excerpt().to_ron();
        match &text {
            Ok(_) => self.inform(format!("Copied {}", count(self.document.selected().count(), "item"))),
            Err(error) => self.warn(format!("Not copied: {error}")),
        }
        text.map(|text| self.effects.push(Effect::Copy(text))).is_ok()
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.cancel_gesture();
        let folder = self.document.path().map_or(Path::new("."), paths::folder_of).to_owned();
        let mut character = |path: &str| {
            let path = paths::resolved(path, &folder);
            self.document.adopted(&path).cloned().map_or_else(|| paths::character_at(path.as_ref()), Ok)
        };
        match Source::decode(text.into(), &mut character).and_then(Source::into_level) {
            Ok(mut level) => {
                paths::resolve_level(&mut level, &folder);
                self.insert_beside("Paste", level);
            }
            Err(error) => self.warn(format!("The clipboard holds no boxes: {}", error.headline())),
        }
        self.document.commit();
    }

    /// Inserts the boxes where they are, or a little further on for each time that they are there already.
    pub(super) fn insert_beside(&mut self, label: &'static str, mut guest: Level) {
        let as_point = |actor: &LevelActor| Placed::point(actor.def.at);
        let Some(first) = guest.boxes.first().map(|item| item.def.placed()).or(guest.actors.first().map(as_point))
        else {
            return;
        };
        let step =
            if self.document.rig().is_some() { 2.0 } else { f32::from(self.preferences.snapping.grid_size.max(1)) };
        let present = self.document.items().filter(|item| self.document.rig().is_none() || item.def.enabled);
        let alike: Vec<_> = present.filter(|item| item.def.shape == first.shape).map(|item| item.def.at).collect();
        let mut offsets = (0..100_u8).map(|n| Vec2::new(step, step) * f32::from(n));
        let offset = offsets.find(|&offset| !alike.contains(&(first.at + offset))).unwrap_or_default();
        guest.boxes.iter_mut().for_each(|item| item.def.at += offset);
        guest.actors.iter_mut().for_each(|actor| actor.def.at += offset);
        self.edit(label, Edit::Insert(guest));
    }

    /// A new box is on the first layer and hits it, so that any two that are drawn can hit each other.
    pub(super) fn create(&mut self, placed: Placed) {
        if self.document.rig().is_some() {
            return self.draw_on_frame(placed);
        }
        let name = match placed.shape {
            Shape::Rect(..) => "box",
            Shape::Circle(_) => "circle",
            Shape::Capsule(..) => "capsule",
            Shape::Polygon(_) => "polygon",
        };
        let mut guest = Level::default();
        let first = self.document.level().settings.layers.first().and_then(|layer| guest.layer(&layer.name).ok());
        let layer = first.unwrap_or_default();
        guest.boxes.push(LevelBox::new(BoxDef::from(placed).named(name).src(layer).dst(layer)));
        self.edit("Draw", Edit::Insert(guest));
    }
}
