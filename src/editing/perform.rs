//! When each command is available, and what it does.

use std::path::PathBuf;
use std::sync::Arc;

use super::command::Command::{self, *};
use super::document::{Edit, Selection};
use super::focus::Focus;
use super::scene::SceneBox;
use super::sheets::Pixels;
use super::tools::Tool;
use super::{Editor, Effect};
use crate::collision::{Layers, Tick};
use crate::fresh_names::FreshNames;
use crate::geometry::{Bounds, PixelRect, Vec2};
use crate::level::LevelBox;
use crate::text::count;

pub const SPEEDS: [f32; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

impl Editor {
    pub fn can(&self, command: Command) -> bool {
        let (document, playback) = (&self.document, &self.playback);
        match command {
            _ if command.is_in("Character") => self.can_animate(command),
            _ if command.is_in("Test") => self.can_expect(command),
            AddActor | AddProbe | ToggleHidden | ToggleLocked | Rename if document.rig().is_some() => false,
            EditCharacter => self.selected_character().is_some(),
            Undo => document.undo_label().is_some(),
            Redo => document.redo_label().is_some(),
            Cut | Copy | Duplicate | Delete | ToggleEnabled | ToggleHidden | ToggleLocked | FrameSelection => {
                !document.selection().is_empty()
            }
            Rename => document.selected().count() == 1,
            AddLayer => document.level().settings.layers.len() < Layers::MOST,
            RunOrPause => document.level().settings.ticks > 0,
            NextHit | PreviousHit if !playback.is_settled() => false,
            Step | NextHit | GoToEnd => !playback.is_at_end(document.level()),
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
            Look(appearance) => self.preferences.appearance == appearance,
            TogglePanels => self.preferences.shows_panels,
            ToggleNames => self.preferences.shows_names,
            ToggleOnionSkin => self.preferences.shows_onion_skin,
            DrawAttacks => self.draws_attacks,
            DrawHurtBoxes => !self.draws_attacks,
            ToggleTrails => self.preferences.shows_trails,
            SnapToPixels => self.preferences.snapping.pixels,
            SnapToGrid => self.preferences.snapping.grid,
            SnapToBoxes => self.preferences.snapping.boxes,
            ToggleLoop => self.playback.pace.looping,
            TogglePauseOnHit => self.playback.pace.pause_on_hit,
            _ => return None,
        })
    }

    /// Does this tab's part of the command, and tells whether it is available. `pixels` are those of its character's sheet.
    pub(super) fn perform(&mut self, command: Command, pixels: Option<Arc<Pixels>>) -> bool {
        if !self.can(command) {
            return false;
        }
        let mut interrupted = !command.leaves_the_gesture_be() && self.cancel_gesture();
        // A drag in a field or on the frames is a gesture too.
        if command == Cancel && self.document.is_mid_step() {
            self.document.cancel();
            interrupted = true;
        }
        if !self.tools.is_editing() {
            self.document.commit();
        }
        let (level, selection) = (self.document.level(), self.document.selection().clone());
        let (now, is_running) = (self.playback.tick().unwrap_or_default(), self.playback.is_running());
        let pace = &mut self.playback.pace;
        match command {
            // Taking back the gesture is what was asked for.
            Undo | Cancel if interrupted => {}
            Undo => self.document.undo(),
            Redo => self.document.redo(),
            Cut => self.cut(),
            Copy => drop(self.copy()),
            Paste => self.effects.push(Effect::RequestPaste),
            Duplicate => self.insert_beside("Duplicate", self.document.excerpt()),
            Delete => self.remove_selected("Delete"),
            SelectAll => self.document.select(
                self.scene
                    .boxes
                    .iter()
                    .filter(|item| item.is_pickable() && !item.key.is_actor())
                    .map(|item| item.key)
                    .collect(),
            ),
            SelectNext | SelectPrevious => self.select_neighbour(command == SelectNext),
            Cancel if self.tools.tool() != Tool::Select => self.tools.choose(Tool::Select),
            Cancel => self.document.select(Selection::new()),
            Rename => self.effects.extend(selection.first().map(|key| Effect::Rename(key.whole()))),
            ToggleEnabled => self.toggle("Enable or disable", |item| &mut item.def.enabled),
            ToggleHidden => self.toggle("Hide or show", |item| &mut item.role.hidden),
            ToggleLocked => self.toggle("Lock or unlock", |item| &mut item.role.locked),
            AddProbe => self.add_probe(),
            AddLayer => {
                let name = FreshNames::among(level.settings.layer_names(Layers::ALL)).like("layer");
                self.effects.push(Effect::RenameLayer(level.settings.layers.len()));
                self.edit("Add layer", Edit::settings(move |settings| drop(settings.layer(&name))));
            }
            Use(tool) => self.tools.choose(tool),
            FrameAll => self.frame_all(),
            FrameSelection => self.frame_selection(0.0),
            ZoomIn => self.effects.push(Effect::Zoom(1.5)),
            ZoomOut => self.effects.push(Effect::Zoom(1.0 / 1.5)),
            Look(appearance) => self.preferences.appearance = appearance,
            TogglePanels => self.preferences.shows_panels ^= true,
            ToggleNames => self.preferences.shows_names ^= true,
            ToggleTrails => self.preferences.shows_trails ^= true,
            SnapToPixels => self.preferences.snapping.pixels ^= true,
            SnapToGrid => self.preferences.snapping.grid ^= true,
            SnapToBoxes => self.preferences.snapping.boxes ^= true,
            RunOrPause if is_running => self.playback.pause(),
            RunOrPause => self.playback.play(level),
            Step | StepBack => self.playback.step(level, command == Step),
            GoToEnd => self.playback.seek(level, Tick(level.settings.ticks)),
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
            _ if command.is_in("Character") => self.animate(command, pixels),
            _ if command.is_in("Test") => self.expect(command),
            // The rest are about files, tabs and dialogs, which are the desk's.
            _ => {}
        }
        if !self.tools.is_editing() {
            self.document.commit();
        }
        true
    }

    /// The file of the selected actor's character.
    pub fn selected_character(&self) -> Option<PathBuf> {
        let actor = self.document.selection().iter().find_map(|&key| self.document.actor(key))?;
        (!actor.path.is_empty()).then(|| actor.path.clone().into())
    }

    /// Among the items that are drawn, going round.
    fn select_neighbour(&mut self, forwards: bool) {
        let (count, first) = (self.scene.boxes.len(), self.document.selection().first());
        let now = first.and_then(|&key| self.scene.index_of(key)).unwrap_or(if forwards {
            count.saturating_sub(1)
        } else {
            0
        });
        let mut others =
            (1..=count).map(|by| &self.scene.boxes[if forwards { now + by } else { now + count - by } % count]);
        self.document.select(others.find(|item| item.is_drawn()).map(|item| item.key).into_iter().collect());
    }

    /// Sets the flag on all selected boxes, or clears it if all have it.
    fn toggle(&mut self, label: &'static str, flag: fn(&mut LevelBox) -> &mut bool) {
        let on = !self.document.selected().all(|item| *flag(&mut item.clone()));
        self.edit(label, Edit::boxes(self.document.selection().clone(), move |item| *flag(item) = on));
    }

    pub(super) fn remove_selected(&mut self, label: &'static str) {
        let free: Selection = self.document.selected().filter(|item| !item.role.locked).map(|item| item.key).collect();
        match self.document.selected().count() - free.len() {
            0 => {}
            locked => self.warn(format!("Kept {}. Unlock to delete.", count(locked, "locked box"))),
        }
        self.edit(label, Edit::Remove(free));
    }

    pub(super) fn frame_all(&mut self) {
        let canvas = self.document.rig().map(|rig| {
            let (character, clip) = (&rig.draft.character, rig.draft.clip());
            let whole =
                character.cell_size.map_or(Bounds::between(character.pivot, character.pivot).grown(48.0), |(w, h)| {
                    PixelRect::new(0, 0, w, h).bounds()
                });
            whole.union(whole.moved(clip.travel(clip.ticks())))
        });
        let field = self.document.level().settings.field.map(|size| Bounds::between(Vec2::ZERO, size)).or(canvas);
        self.frame(
            self.scene.boxes.iter().filter(|item| item.is_drawn()).map(with_move).chain(field).reduce(Bounds::union),
        );
    }

    /// With a margin of so many times its size.
    pub(super) fn frame_selection(&mut self, margin: f32) {
        let selected = self.document.selection().iter().filter_map(|&key| self.scene.get(key));
        let bounds = selected.map(with_move).reduce(Bounds::union);
        self.frame(bounds.map(|bounds| bounds.grown(margin * bounds.size().magnitude())));
    }

    fn frame(&mut self, bounds: Option<Bounds>) {
        let around_origin = Bounds::between(Vec2::ZERO, Vec2::new(320.0, 180.0));
        self.effects.push(Effect::Frame(bounds.unwrap_or(around_origin)));
    }
}

fn with_move(item: &SceneBox) -> Bounds {
    item.bounds.union(item.bounds.moved(item.start - item.placed.at))
}
