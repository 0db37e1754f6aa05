//! From what the pointer does on the canvas to edits of the document.

use super::Editor;
use super::document::Edit;
use super::tools::{self, Button, Outcome, Pointer};
use crate::collision::Tick;
use crate::level::Action;

impl Editor {
    pub(super) fn point(&mut self, pointer: Pointer, button: Button) {
        if button == Button::Pressed {
            self.document.commit();
        }
        if button == Button::Released {
            self.tell_of_scripted_place();
        }
        let context = tools::Context {
            scene: &self.scene,
            selection: self.document.selection(),
            snapping: self.preferences.snapping,
        };
        self.tools.feed(pointer, button, &context).into_iter().for_each(|outcome| self.follow(outcome));
        if button == Button::Released {
            self.document.commit();
        }
    }

    /// A drag moves where a box starts, which does not show on a tick by which its script has put it elsewhere.
    fn tell_of_scripted_place(&mut self) {
        let now = self.playback.tick().filter(|_| !self.playback.is_running());
        let places = |(tick, action): &&(Tick, Action)| {
            Some(*tick) <= now && matches!(action, Action::MoveTo(_) | Action::Teleport(_))
        };
        let mut held = self.tools.held().iter().filter_map(|&key| self.document.get(key));
        if let Some((name, (tick, action))) =
            held.find_map(|item| Some((&item.def.name, item.role.script.iter().rfind(places)?)))
        {
            self.warn(format!(
                "That changed where {name} starts. Here it stands where the {} of tick {tick} puts it.",
                action.name()
            ));
        }
    }

    pub(super) fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Select(keys) => {
                self.document.select(keys);
                // The box was taken where the playing clip had it.
                if self.playback.is_running() && !self.selected_boxes().is_empty() {
                    self.edit_frame_shown();
                }
            }
            Outcome::Move(places) => {
                let keys: Vec<_> = places.keys().copied().collect();
                self.edit("Move", Edit::boxes(keys, move |item| item.def.at = places[&item.key]));
            }
            Outcome::Reshape(label, key, placed) => {
                let now = self.playback.tick().unwrap_or_default();
                self.edit(label, Edit::boxes([key], move |item| item.place_on(now, placed.clone())))
            }
            Outcome::Create(placed) => self.create(placed),
        }
    }

    /// Takes back the gesture on the canvas, and tells whether there was one.
    pub(super) fn cancel_gesture(&mut self) -> bool {
        let was_busy = self.tools.is_busy();
        if self.tools.is_editing() {
            self.document.cancel();
        }
        self.tools.cancel().into_iter().for_each(|before| self.document.select(before));
        was_busy
    }
}
