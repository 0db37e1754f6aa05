//! From what the pointer does on the canvas to edits of the document.

use std::collections::BTreeMap;

use super::Tab;
use super::scene::SceneBox;
use super::tools::{self, Button, GripKind, Handle, Pointer, Snapping, Tool, ToolAction};
use crate::app::editor::document::{Document, Edit};
use crate::app::editor::items::ItemKey;
use crate::app::methods::{moved_tidily, tidy};
use crate::collision::Tick;
use crate::geometry::{Placed, Transform, Vec2};
use crate::level::Action;

impl Tab {
    pub fn tool_context(&self, snapping: Snapping) -> tools::Context<'_> {
        let Self { scene, selection, grips, .. } = self;
        tools::Context { scene, selection, snapping, tool: self.tools.tool(), grips }
    }

    pub(super) fn refresh_grips(&mut self, document: &Document) {
        self.grips = match self.tools.tool() {
            _ if self.playback.is_running() || document.is_live() => Vec::new(),
            Tool::Select => self.selection_grips(document),
            Tool::Motion => self.motion_grips(document),
            _ => Vec::new(),
        };
    }

    pub fn point(&mut self, document: &mut Document, pointer: Pointer, button: Button, snapping: Snapping) {
        if button == Button::Pressed {
            self.commit(document);
            self.gesture_start = None;
            self.selected_keys.clear();
        }
        if button == Button::Released {
            self.tell_of_scripted_place(document);
        }
        let tool = self.tools.tool();
        let context =
            tools::Context { scene: &self.scene, selection: &self.selection, snapping, tool, grips: &self.grips };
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
        let now = self
            .playback
            .tick()
            .filter(|_| !self.playback.is_running() && !self.is_keying && self.tools.grip().is_none());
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
            ToolAction::Move(starts, by) => self.move_items(document, starts, by),
            ToolAction::Reshape(handle, shown, placed) => self.reshape(document, handle, &shown, placed),
            ToolAction::Take(grip) => {
                if let (GripKind::Waypoint(index), Some(key)) = (grip.kind, self.selection.first()) {
                    self.selected_keys = [(key.whole(), index)].into();
                }
            }
            ToolAction::Drag(drag) if drag.grip.kind == GripKind::Scale => self.scale_selection(document, drag),
            ToolAction::Drag(drag) if drag.grip.kind == GripKind::TurnAll => self.turn_selection(document, drag),
            ToolAction::Drag(drag) => self.drag_motion(document, drag),
            ToolAction::AddWaypoint(at) => self.add_waypoint(document, at),
            ToolAction::Create(placed) => self.create(document, placed),
        }
    }

    fn move_items(&mut self, document: &mut Document, mut starts: BTreeMap<ItemKey, Vec2>, by: Vec2) {
        if self.selected(document).any(|item| item.role.parent.is_some()) {
            let leaders = self.leaders(document);
            starts.retain(|key, _| leaders.contains(key));
        }
        if let Some(now) = self.keyed_tick() {
            let mut taken = self.taken(document);
            taken.retain(|taken| starts.contains_key(&taken.piece.key) && !taken.piece.item.role.template);
            if !taken.is_empty() {
                return self.edit_keys(document, "Key", &taken, |taken, keys| {
                    keys.set_place(now.0, (taken.local.at + taken.frame.inverse().vector(by)).map(tidy));
                });
            }
        }
        for (&key, start) in &mut starts {
            *start = moved_tidily(*start, self.own_from_canvas(document, key).vector(by));
        }
        let keys: Vec<_> = starts.keys().copied().collect();
        self.edit(document, "Move", Edit::each_box(keys, move |key, item| item.move_start(starts[&key])));
    }

    /// `shown` is the box as it was taken, and `placed` what the drag makes of that.
    fn reshape(&mut self, document: &mut Document, handle: Handle, shown: &SceneBox, placed: Placed) {
        let taken = self.taken(document);
        let Some(first) = taken.first() else { return };
        let now = self.playback.tick().unwrap_or_default();
        let turned = first.frame.turn((placed.angle - shown.placed.angle + 180.0).rem_euclid(360.0) - 180.0);
        if let Some(now) = self.keyed_tick().filter(|_| handle == Handle::Turn && !first.piece.item.role.template) {
            // The handle may be wound round more than once, so it takes the angle that is nearest to the present one.
            let present = self.playback.shown().local(shown.key).angle;
            let angle = tidy(present + (first.local.angle + turned - present + 180.0).rem_euclid(360.0) - 180.0);
            return self.edit_keys(document, "Key", &taken, |_, keys| {
                keys.set(keys.tick_in_round(now.0), Action::TurnTo(angle, 1))
            });
        }
        let authored_angle = first.piece.item.angle_on(now);
        let is_as_authored =
            self.preview.is_some() || (authored_angle == shown.placed.angle && first.frame.angle == 0.0);
        let moved = first.frame.inverse().vector(placed.at - shown.placed.at);
        let placed = Placed {
            at: if shown.authored_at == shown.placed.at && first.frame == Transform::IDENTITY {
                placed.at
            } else {
                moved_tidily(shown.authored_at, moved)
            },
            angle: if is_as_authored && !first.frame.is_mirrored {
                placed.angle
            } else {
                tidy(authored_angle + turned)
            },
            shape: if first.shown.is_mirrored && self.preview.is_none() {
                placed.shape.mirrored()
            } else {
                placed.shape
            },
        };
        let label = if handle == Handle::Turn { "Turn" } else { "Resize" };
        self.edit(document, label, Edit::boxes([shown.key], move |item| item.place_on(now, placed.clone())));
    }

    /// From the canvas into the coordinates that the item is given in.
    pub(super) fn own_from_canvas(&self, document: &Document, key: ItemKey) -> Transform {
        let is_relative =
            self.items(document).get(key).is_some_and(|item| item.role.parent.is_some() || item.role.template);
        if is_relative { self.playback.shown().frame(key).inverse() } else { Transform::IDENTITY }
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
