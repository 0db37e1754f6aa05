//! When each command is available, and what it does.

use super::analysis::Focus;
use super::command::Command::{self, *};
use super::document::{Edit, FreshNames, Selection};
use super::files::{Departure, FilePurpose};
use super::scene::SceneBox;
use super::tools::Tool;
use super::{Dialog, Editor, Effect};
use crate::collision::{BoxDef, Layers, Tick};
use crate::geometry::{Bounds, Placed, Shape, Vec2};
use crate::level::{Level, LevelBox};
use crate::text::count;

pub const SPEEDS: [f32; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

impl Editor {
    pub fn can(&self, command: Command) -> bool {
        let (document, playback) = (&self.document, &self.playback);
        match command {
            Undo => document.undo_label().is_some(),
            Redo => document.redo_label().is_some(),
            Cut | Copy | Duplicate | Delete | ToggleEnabled | ToggleHidden | ToggleLocked | FrameSelection => {
                !document.selection().is_empty()
            }
            Rename => document.selection().len() == 1,
            AddLayer => document.level().settings.layers.len() < Layers::MOST,
            RunOrPause => document.level().settings.ticks > 0,
            NextHit | PreviousHit if !playback.is_settled() => false,
            Step | NextHit => !playback.is_at_end(document.level()),
            StepBack | Reset | PreviousHit | LoopFromHere | LoopToHere => playback.run().is_some(),
            ClearLoopRange => playback.pace.range.is_some(),
            ClosestApproach => self.closest_approach().is_some(),
            SwapPair => matches!(self.focus, Focus::Pair(..)),
            KeepDrive | DiscardDrive => !playback.drive().is_empty(),
            _ => true,
        }
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Use(tool) => self.tools.tool() == tool,
            ToggleNames => self.preferences.shows_names,
            ToggleTrails => self.preferences.shows_trails,
            SnapToPixels => self.preferences.snapping.pixels,
            SnapToGrid => self.preferences.snapping.grid,
            SnapToBoxes => self.preferences.snapping.boxes,
            ToggleLoop => self.playback.pace.looping,
            TogglePauseOnHit => self.playback.pace.pause_on_hit,
            _ => return None,
        })
    }

    pub(super) fn perform(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        let interrupted = !command.leaves_the_gesture_be() && self.cancel_gesture();
        if !self.tools.is_editing() {
            self.document.commit();
        }
        let (level, selection) = (self.document.level(), self.document.selection().clone());
        let (now, is_running) = (self.playback.tick().unwrap_or_default(), self.playback.is_running());
        let pace = &mut self.playback.pace;
        match command {
            // Taking back the gesture is what was asked for.
            Undo | Cancel if interrupted => {}
            New => self.depart(Departure::New, false),
            Open => self.dialog = Some(Dialog::ChooseFile(FilePurpose::Open)),
            Save => self.save(None),
            SaveAs => self.dialog = Some(Dialog::ChooseFile(FilePurpose::Save(None))),
            Quit => self.depart(Departure::Quit, false),
            Undo => self.document.undo(),
            Redo => self.document.redo(),
            Cut => {
                self.copy();
                self.remove_selected("Cut");
            }
            Copy => self.copy(),
            Paste => self.effects.push(Effect::RequestPaste),
            Duplicate => self.insert_beside("Duplicate", self.document.excerpt()),
            Delete => self.remove_selected("Delete"),
            SelectAll => self
                .document
                .select(self.scene.boxes.iter().filter(|item| item.is_pickable()).map(|item| item.key).collect()),
            Cancel if self.tools.tool() != Tool::Select => self.tools.choose(Tool::Select),
            Cancel => self.document.select(Selection::new()),
            Rename => self.effects.extend(selection.first().copied().map(Effect::Rename)),
            ToggleEnabled => self.toggle("Enable or disable", |item| &mut item.def.enabled),
            ToggleHidden => self.toggle("Hide or show", |item| &mut item.hidden),
            ToggleLocked => self.toggle("Lock or unlock", |item| &mut item.locked),
            AddLayer => {
                let name = FreshNames::among(level.settings.layer_names(Layers::ALL)).like("layer");
                self.effects.push(Effect::RenameLayer(level.settings.layers.len()));
                self.edit("Add layer", Edit::settings(move |settings| drop(settings.layer(&name))));
            }
            Use(tool) => self.tools.choose(tool),
            FrameAll => self.frame_all(),
            FrameSelection => {
                self.frame(selection.iter().filter_map(|&key| self.scene.get(key)).map(with_move).reduce(Bounds::union))
            }
            ZoomIn => self.effects.push(Effect::Zoom(1.5)),
            ZoomOut => self.effects.push(Effect::Zoom(1.0 / 1.5)),
            ToggleNames => self.preferences.shows_names ^= true,
            ToggleTrails => self.preferences.shows_trails ^= true,
            SnapToPixels => self.preferences.snapping.pixels ^= true,
            SnapToGrid => self.preferences.snapping.grid ^= true,
            SnapToBoxes => self.preferences.snapping.boxes ^= true,
            RunOrPause if is_running => self.playback.pause(),
            RunOrPause => self.playback.play(level),
            Step | StepBack => self.playback.step(level, command == Step),
            Reset => self.playback.reset(level),
            NextHit | PreviousHit => {
                self.sought_hit_from = Some(self.playback.tick());
                self.playback.seek_hit(level, self.sieve(), command == NextHit);
            }
            ClosestApproach => {
                self.closest_approach().into_iter().for_each(|closest| self.playback.seek(level, closest.tick))
            }
            SwapPair => {
                if let Focus::Pair(from, to) = &mut self.focus {
                    std::mem::swap(from, to);
                }
            }
            ToggleLoop => pace.looping ^= true,
            LoopFromHere => {
                let end = pace.range.take().map(|range| *range.end()).filter(|&end| end >= now);
                (pace.range, pace.looping) =
                    (Some(now..=end.unwrap_or(Tick(level.settings.ticks.saturating_sub(1)))), true);
            }
            LoopToHere => {
                let start = pace.range.take().map(|range| *range.start()).filter(|&start| start <= now);
                (pace.range, pace.looping) = (Some(start.unwrap_or_default()..=now), true);
            }
            ClearLoopRange => pace.range = None,
            TogglePauseOnHit => pace.pause_on_hit ^= true,
            Faster => pace.speed = SPEEDS.into_iter().find(|&speed| speed > pace.speed).unwrap_or(pace.speed),
            Slower => pace.speed = SPEEDS.into_iter().rfind(|&speed| speed < pace.speed).unwrap_or(pace.speed),
            KeepDrive => {
                let drive = self.playback.take_drive(level);
                self.edit("Keep drive", drive.into_edit());
                self.inform("The drive is now the box's script. Run replays it.");
            }
            DiscardDrive => drop(self.playback.take_drive(level)),
            Palette => self.dialog = Some(Dialog::Palette),
            Shortcuts => self.dialog = Some(Dialog::Shortcuts),
        }
        if !self.tools.is_editing() {
            self.document.commit();
        }
    }

    /// Sets the flag on all selected boxes, or clears it if all have it.
    fn toggle(&mut self, label: &'static str, flag: fn(&mut LevelBox) -> &mut bool) {
        let on = !self.document.selected().all(|item| *flag(&mut item.clone()));
        self.edit(label, Edit::boxes(self.document.selection().clone(), move |item| *flag(item) = on));
    }

    fn remove_selected(&mut self, label: &'static str) {
        let free: Selection = self.document.selected().filter(|item| !item.locked).map(|item| item.key).collect();
        match self.document.selection().len() - free.len() {
            0 => {}
            locked => self.warn(format!("Kept {}. Unlock to delete.", count(locked, "locked box"))),
        }
        self.edit(label, Edit::Remove(free));
    }

    fn copy(&mut self) {
        if let Ok(text) = self.document.excerpt().to_ron() {
            self.effects.push(Effect::Copy(text));
            self.inform(format!("Copied {}", count(self.document.selection().len(), "box")));
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.cancel_gesture();
        match Level::from_ron(text) {
            Ok(level) => self.insert_beside("Paste", level),
            Err(error) => self.warn(format!("The clipboard holds no boxes: {}", error.headline())),
        }
        self.document.commit();
    }

    /// Inserts the boxes where they are, or a little further on for each time that they are there already.
    fn insert_beside(&mut self, label: &'static str, mut guest: Level) {
        let Some(first) = guest.boxes.first().map(|item| item.def.placed()) else { return };
        let step = f32::from(self.preferences.snapping.grid_size.max(1));
        let alike: Vec<_> = self
            .document
            .level()
            .boxes
            .iter()
            .filter(|item| item.def.shape == first.shape)
            .map(|item| item.def.at)
            .collect();
        let mut offsets = (0..100_u8).map(|n| Vec2::new(step, step) * f32::from(n));
        let offset = offsets.find(|&offset| !alike.contains(&(first.at + offset))).unwrap_or_default();
        guest.boxes.iter_mut().for_each(|item| item.def.at += offset);
        self.edit(label, Edit::Insert(guest));
    }

    /// A new box is on the first layer and hits it, so that any two that are drawn can hit each other.
    pub(super) fn create(&mut self, placed: Placed) {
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

    pub(super) fn frame_all(&mut self) {
        let field = self.document.level().settings.field.map(|size| Bounds::between(Vec2::ZERO, size));
        self.frame(
            self.scene.boxes.iter().filter(|item| item.is_drawn()).map(with_move).chain(field).reduce(Bounds::union),
        );
    }

    fn frame(&mut self, bounds: Option<Bounds>) {
        let around_origin = Bounds::between(Vec2::ZERO, Vec2::new(320.0, 180.0));
        self.effects.push(Effect::Frame(bounds.unwrap_or(around_origin)));
    }
}

fn with_move(item: &SceneBox) -> Bounds {
    item.bounds.union(item.bounds.moved(item.start - item.placed.at))
}
