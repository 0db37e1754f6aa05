//! The commands and the requests of a character's tab.

use super::command::Command::{self, *};
use super::document::Edit;
use super::rig::{Cursor, Draft, SUBJECT};
use super::sheets::Pixels;
use super::tools::Tool;
use super::{Editor, Effect};
use crate::collision::{BoxDef, Repeat, Tick};
use crate::geometry::Placed;
use crate::level::{Level, LevelBox};

impl Editor {
    pub(super) fn can_animate(&self, command: Command) -> bool {
        let Some(Draft { character, cursor }) = self.document.rig().map(|rig| &rig.draft) else { return false };
        let (frames, has_boxes) = (character.clips[cursor.clip].frames.len(), !self.selected_boxes().is_empty());
        match command {
            DeleteClip => character.clips.len() > 1,
            DeleteFrames => cursor.frames().count() < frames,
            CopyToNextFrame => has_boxes && cursor.frame + 1 < frames,
            MoveFramesEarlier => *cursor.frames().start() > 0,
            MoveFramesLater => cursor.frames().end() + 1 < frames,
            CopyToAllFrames => has_boxes,
            FitToPixels => has_boxes && character.sheet.is_some(),
            TrimCells => character.sheet.is_some(),
            _ => true,
        }
    }

    /// `pixels` are those of the character's sheet.
    pub(super) fn animate(&mut self, command: Command, pixels: Option<std::sync::Arc<Pixels>>) {
        let (Some(rig), boxes) = (self.document.rig(), self.selected_boxes()) else { return };
        let (cursor, count) = (rig.draft.cursor, rig.draft.clip().frames.len());
        let only = |frame| Cursor { frame, anchor: None, ..cursor };
        let edit = match (command, pixels) {
            (NextFrame, _) => return self.go_to(only((cursor.frame + 1) % count)),
            (PreviousFrame, _) => return self.go_to(only((cursor.frame + count - 1) % count)),
            (SelectAllFrames, _) => return self.go_to(Cursor { frame: 0, anchor: Some(count - 1), ..cursor }),
            (DrawAttacks | DrawHurtBoxes, _) => {
                if self.tools.tool() == Tool::Select {
                    self.tools.choose(Tool::Rectangle);
                }
                return self.draws_attacks = command == DrawAttacks;
            }
            (ToggleOnionSkin, _) => return self.preferences.shows_onion_skin ^= true,
            (RenameClip, _) => return self.effects.push(Effect::RenameClip),
            (AddClip, _) => {
                self.effects.push(Effect::RenameClip);
                Edit::draft(Draft::add_clip)
            }
            (DuplicateClip, _) => Edit::draft(Draft::duplicate_clip),
            (DeleteClip, _) => Edit::draft(Draft::delete_clip),
            (InsertFrame, pixels) => {
                let cell = pixels.and_then(|pixels| next_cell(&rig.draft, &pixels));
                Edit::draft(move |draft| draft.insert_frame(cell))
            }
            (DuplicateFrames, _) => Edit::draft(Draft::duplicate_frames),
            (DeleteFrames, _) => Edit::draft(Draft::delete_frames),
            (MoveFramesEarlier, _) => Edit::draft(move |draft| draft.move_frames(cursor.frames().start() - 1)),
            (MoveFramesLater, _) => Edit::draft(move |draft| draft.move_frames(cursor.frames().end() + 2)),
            (CopyToAllFrames, _) => Edit::draft(move |draft| draft.copy_boxes(&boxes, 0..=count)),
            (CopyToNextFrame, _) => Edit::draft(move |draft| {
                draft.copy_boxes(&boxes, cursor.frame + 1..=cursor.frame + 1);
                draft.go_to(Cursor { frame: cursor.frame + 1, anchor: None, ..cursor });
            }),
            (FitToPixels, Some(pixels)) => Edit::draft(move |draft| draft.fit_boxes(&boxes, &pixels)),
            (TrimCells, Some(pixels)) => {
                self.inform("Trimmed to the opaque pixels, which stay where they are.");
                Edit::draft(move |draft| draft.trim_cells(&pixels))
            }
            (FitToPixels | TrimCells, None) => return self.warn("That needs the sheet, which cannot be read.".into()),
            // Choosing a sheet or a dummy is the desk's.
            _ => return,
        };
        self.edit(command.label(), edit);
    }

    pub(super) fn selected_boxes(&self) -> Vec<usize> {
        self.document
            .selection()
            .iter()
            .filter(|&&key| self.document.owns_box(key))
            .filter_map(|key| key.part())
            .collect()
    }

    /// Picking a frame shows it. Picking a clip, or a frame to edit while the clip plays, leaves that playing.
    pub(super) fn go_to(&mut self, cursor: Cursor) {
        self.document.set_cursor(cursor);
        self.take_happenings();
        self.show_cursor();
        self.scene_is_stale = true;
    }

    /// While paused, the tick shown stays within the frame being edited.
    pub(super) fn show_cursor(&mut self) {
        let Some(draft) = self.document.rig().map(|rig| &rig.draft).filter(|_| !self.playback.is_running()) else {
            return;
        };
        let [start, end] = [0, 1].map(|next| draft.clip().start_of(draft.cursor.frame + next));
        let tick = self.playback.tick().filter(|tick| (start..end).contains(&tick.0));
        self.playback.seek(self.document.level(), tick.unwrap_or(Tick(start)));
    }

    /// And the other way round: the frame being edited is the one that the user has stepped, scrubbed or run to.
    pub(super) fn follow_playhead(&mut self) {
        if !self.playback.is_running() && self.playback.is_settled() && !self.tools.is_editing() {
            self.edit_frame_shown();
        }
    }

    pub(super) fn edit_frame_shown(&mut self) {
        if let (Some(rig), Some(actor)) = (self.document.rig(), self.playback.shown().actor_of(SUBJECT))
            && actor.frame_index() != rig.draft.cursor.frame
        {
            self.document.set_cursor(Cursor { frame: actor.frame_index(), anchor: None, ..rig.draft.cursor });
            self.scene_is_stale = true;
        }
    }

    /// Drawing places the selected box if this frame lacks it. Otherwise it makes a hurt box or an attack box, and attack
    /// boxes count as one blow, so that a clip hits once however many it has.
    pub(super) fn draw_on_frame(&mut self, placed: Placed) {
        let Some(rig) = self.document.rig() else { return };
        let mut guest = Level::default();
        let layer =
            guest.layer(rig.draft.character.layers.first().map_or("hurt", |layer| &layer.name)).unwrap_or_default();
        let def = BoxDef::from(Placed { at: placed.at - self.subject_position(), ..placed });
        let is_taken = |name: &str| {
            rig.draft.character.box_index(name).is_ok_and(|index| rig.draft.frame().placing(index).is_some())
        };
        let lacking =
            self.document.selected().find(|item| self.document.owns_box(item.key) && !is_taken(&item.def.name));
        guest.boxes.push(LevelBox::new(match lacking.filter(|item| item.def.dst.is_empty() != self.draws_attacks) {
            Some(item) => def.named(&item.def.name),
            None if self.draws_attacks => def.named("attack").dst(layer).attack("blow").repeat(Repeat::Once),
            None => def.named("body").src(layer),
        }));
        self.edit("Draw", Edit::Insert(guest));
    }

    /// What the positions of the boxes on the canvas are measured from.
    fn subject_position(&self) -> crate::geometry::Vec2 {
        let pinned =
            self.document.rig().filter(|_| self.playback.is_running()).map(|rig| rig.origin_of(rig.draft.cursor.frame));
        pinned.or_else(|| Some(self.playback.shown().actor_of(SUBJECT)?.position())).unwrap_or_default()
    }
}

/// The cell of the sheet after that of the last selected frame, unless it is empty.
fn next_cell(draft: &Draft, pixels: &Pixels) -> Option<crate::character::Cell> {
    let current = draft.selected_frames().last()?.cell?;
    let untrimmed = (current.rect.x.saturating_sub(current.offset.0), current.rect.y.saturating_sub(current.offset.1));
    let rect =
        pixels.grid(draft.character.cell_size?).flatten().skip_while(|rect| (rect.x, rect.y) != untrimmed).nth(1)?;
    pixels.opaque_within(rect).map(|_| crate::character::Cell { rect, offset: (0, 0) })
}
