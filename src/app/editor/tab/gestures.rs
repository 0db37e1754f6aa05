//! From what the pointer does on the canvas to edits of the document.

use super::Tab;
use super::tools::{self, Button, Pointer, Snapping, ToolAction};
use crate::app::editor::document::{Document, Edit};
use crate::collision::Tick;
use crate::level::Action;

impl Tab {
    pub fn tool_context(&self, snapping: Snapping) -> tools::Context<'_> {
        tools::Context { scene: &self.scene, selection: &self.selection, snapping }
    }

    pub fn point(&mut self, document: &mut Document, pointer: Pointer, button: Button, snapping: Snapping) {
        if button == Button::Pressed {
            self.commit(document);
        }
        if button == Button::Released {
            self.tell_of_scripted_place(document);
        }
        let context = tools::Context { scene: &self.scene, selection: &self.selection, snapping };
        for action in self.tools.feed(pointer, button, &context) {
            self.carry_out(document, action);
        }
        if button == Button::Released {
            self.commit(document);
        }
    }

    /// Closes the polygon being drawn, or else draws the tool's shape without a pointer.
    pub fn finish_shape(&mut self, document: &mut Document) {
        if let Some(action) = self.tools.finish_shape(self.middle_of_canvas()) {
            self.carry_out(document, action);
        }
    }

    /// A drag moves where a box starts, which does not show on a tick by which its script has put it elsewhere.
    fn tell_of_scripted_place(&mut self, document: &Document) {
        let now = self.playback.tick().filter(|_| !self.playback.is_running());
        let places = |(tick, action): &&(Tick, Action)| {
            Some(*tick) <= now && matches!(action, Action::MoveTo(_) | Action::Teleport(_))
        };
        let mut held = self.tools.held().iter().filter_map(|&key| self.items(document).get(key));
        if let Some((name, (tick, action))) =
            held.find_map(|item| Some((&item.def.name, item.role.script.iter().rfind(places)?)))
        {
            self.warn(format!(
                "That changed where {name} starts. Here it stands where the {} of tick {tick} puts it.",
                action.name()
            ));
        }
    }

    fn carry_out(&mut self, document: &mut Document, action: ToolAction) {
        match action {
            ToolAction::Select(keys) => {
                self.select(document, keys);
                // The box was taken where the playing clip had it.
                if self.playback.is_running() && !self.selected_boxes().is_empty() {
                    self.edit_frame_shown();
                }
            }
            ToolAction::Move(places) => {
                let keys: Vec<_> = places.keys().copied().collect();
                self.edit(document, "Move", Edit::each_box(keys, move |key, item| item.def.at = places[&key]));
            }
            ToolAction::Reshape(label, key, placed) => {
                let now = self.playback.tick().unwrap_or_default();
                self.edit(document, label, Edit::boxes([key], move |item| item.place_on(now, placed.clone())));
            }
            ToolAction::Create(placed) => self.create(document, placed),
        }
    }

    /// Takes back the gesture on the canvas, and tells whether there was one.
    pub fn cancel_gesture(&mut self, document: &mut Document) -> bool {
        let was_busy = self.tools.is_busy();
        if self.tools.is_editing() {
            self.go_through_history(document, Document::cancel);
        }
        if let Some(before) = self.tools.cancel() {
            self.select(document, before);
        }
        was_busy
    }
}
