//! Changing forms and bodies, while keeping what the last pass saw of them.

use super::Store;
use crate::collision::block::flag;
use crate::collision::body::Body;
use crate::collision::contact::TestedBox;
use crate::collision::form::Form;
use crate::collision::lanes::{block_of, flag_if, lane_of};
use crate::collision::lists::push_clone;
use crate::collision::{BoxId, Pose, PoseChange};

/// A box that was created or edited since the last pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    pub slot: u32,
    /// The place of its earlier form in [`Store::earlier_forms`], if it has another now.
    form: u32,
    /// The same for its body.
    body: u32,
}

impl Edit {
    pub fn new(slot: u32) -> Self {
        Self { slot, form: 0, body: 0 }
    }
}

/// What a pass is told of a box that was created or edited.
pub(in crate::collision) struct Change<'a> {
    pub id: BoxId,
    pub in_play: bool,
    pub form: &'a Form,
    pub body: &'a Body,
    pub before: Before<'a>,
}

#[derive(Clone, Copy)]
pub(in crate::collision) enum Before<'a> {
    /// The box is new.
    Nothing,
    SameBody,
    OtherBody(&'a Body),
}

impl Store {
    /// Changes the box's form.
    #[inline(always)]
    pub fn reform(&mut self, slot: u32, change: impl FnOnce(&mut Form)) {
        let flags = self.list_as_edited(slot, flag::REFORMED);
        let form = &mut self.forms.edit()[slot as usize];
        if flags & (flag::REFORMED | flag::CREATED) == 0 {
            self.edits[self.edit_places[slot as usize] as usize].form = self.earlier_forms.len() as u32;
            push_clone(&mut self.earlier_forms, form);
        }
        change(form);
        let has_offset = form.offset != Default::default();
        self.blocks[block_of(slot)].flags.change(slot, flag::HAS_OFFSET, flag_if(has_offset, flag::HAS_OFFSET));
    }

    /// Changes the box's body.
    #[inline(always)]
    pub fn edit(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        let flags = self.list_as_edited(slot, flag::REDEFINED);
        let body = &mut self.bodies.edit()[slot as usize];
        if flags & (flag::REDEFINED | flag::CREATED) == 0 {
            self.edits[self.edit_places[slot as usize] as usize].body = self.earlier_bodies.len() as u32;
            push_clone(&mut self.earlier_bodies, body);
        }
        change(body);
        self.blocks[block_of(slot)].note_body(slot, body);
    }

    /// Also sets the flag of this kind of edit, and gives the flags from before that.
    #[inline(always)]
    fn list_as_edited(&mut self, slot: u32, kind: u32) -> u32 {
        let block = self.touch(slot);
        let flags = block.flags.get(slot);
        block.flags.change(slot, 0, kind);
        if flags & flag::EDITED == 0 {
            self.edit_places[slot as usize] = self.edits.len() as u32;
            self.edits.push(Edit::new(slot));
        }
        flags
    }

    /// The boxes that have been created or edited since the last pass. Those created are in order.
    pub fn edited(&self) -> impl ExactSizeIterator<Item = u32> {
        self.edits.iter().map(|edit| edit.slot)
    }

    /// Most boxes are new, as when a level has been loaded.
    pub fn is_filling_up(&self) -> bool {
        self.edits.len() > self.earlier_forms.len() + self.earlier_bodies.len() + self.bodies.len() / 2
    }

    /// The box as the last pass saw it, unless it is newer than that.
    #[inline]
    pub fn tested(&self, slot: u32) -> Option<TestedBox<'_>> {
        let flags = self.block(slot).flags.get(slot);
        let mut tested = self.just_tested(self.id(slot));
        if flags & flag::CREATED != 0 {
            return None;
        }
        let edit = || self.edits[self.edit_places[slot as usize] as usize];
        if flags & flag::REFORMED != 0 {
            tested.form = &self.earlier_forms[edit().form as usize];
        }
        if flags & flag::REDEFINED != 0 {
            tested.body = &self.earlier_bodies[edit().body as usize];
        }
        Some(tested)
    }

    /// As [`tested`](Self::tested), during a pass, when nothing has been edited since.
    #[inline]
    pub fn just_tested(&self, id: BoxId) -> TestedBox<'_> {
        TestedBox::new(id, self.body(id.slot), self.form(id.slot), self.block(id.slot).step(id.slot))
    }

    /// Has the next pass take this as the box's pose change, if the box has been edited by then.
    pub fn give_pose_change(&mut self, slot: u32, change: PoseChange) {
        self.given_pose_changes.insert(slot, change);
    }

    /// The same with no change at all, which is far more common.
    #[inline]
    pub fn start_swing_afresh(&mut self, slot: u32) {
        if !self.given_pose_changes.is_empty() {
            self.given_pose_changes.remove(&slot);
        }
        if !self.has_any(slot, flag::FRESH_SWING) {
            self.blocks[block_of(slot)].flags.change(slot, 0, flag::FRESH_SWING);
            self.fresh_swings.push(slot);
        }
    }

    pub fn given_pose_change(&self, slot: u32) -> Option<PoseChange> {
        let afresh = || self.has_any(slot, flag::FRESH_SWING).then(PoseChange::default);
        self.given_pose_changes.get(&slot).copied().or_else(afresh)
    }

    /// The pose that the next pass will swing the box from, if it does.
    pub fn swing_start(&self, slot: u32) -> Option<Pose> {
        self.tested(slot).filter(|_| !self.has_any(slot, flag::OTHER_START)).map(|tested| tested.form.pose())
    }

    /// The boxes whose pose the last pass found changed.
    pub fn reposed(&self) -> impl Iterator<Item = TestedBox<'_>> {
        self.reposed.iter().filter_map(|&slot| self.tested(slot))
    }

    /// Shows `visit` each box that was created or edited.
    #[inline(always)]
    pub fn visit_changes(&self, mut visit: impl FnMut(Change)) {
        let forms = &self.forms[..];
        let bodies = &self.bodies[..];
        for edit in &self.edits {
            let Edit { slot, .. } = *edit;
            let block = self.block(slot);
            let flags = block.flags.get(slot);
            let before = match flags & (flag::CREATED | flag::REDEFINED) {
                0 => Before::SameBody,
                flag::REDEFINED => Before::OtherBody(&self.earlier_bodies[edit.body as usize]),
                _ => Before::Nothing,
            };
            let id = BoxId { serial: block.serials[lane_of(slot)], slot };
            let in_play = flags & flag::OUT_OF_PLAY == 0;
            visit(Change { id, in_play, form: &forms[slot as usize], body: &bodies[slot as usize], before });
        }
    }

    /// Makes every form and body the tested one. Committing the moves must follow.
    pub fn commit_edits(&mut self) {
        if !(self.edits.is_empty() && self.reposed.is_empty()) {
            self.find_pose_changes();
        }
        for slot in self.fresh_swings.drain(..) {
            self.blocks[block_of(slot)].flags.change(slot, flag::FRESH_SWING, 0);
        }
        let is_filling_up = self.is_filling_up();
        self.given_pose_changes.clear();
        self.edits.clear();
        self.earlier_forms.clear();
        self.earlier_bodies.clear();
        self.forms.put_back();
        self.bodies.put_back();
        // Loading a level is not going to be repeated on every tick.
        if is_filling_up {
            self.edits.shrink_to((self.bodies.len() / 8).max(4096));
        }
    }

    /// It also lists the boxes that are leaving.
    fn find_pose_changes(&mut self) {
        while let Some(slot) = self.reposed.pop() {
            self.forms.edit()[slot as usize].pose_change = PoseChange::default();
        }
        for &Edit { slot, form, .. } in &self.edits {
            let flags = self.blocks[block_of(slot)].flags.get(slot);
            if flags & flag::DEAD != 0 && (!self.keeps_destroyed || self.bodies[slot as usize].props().family.is_some())
            {
                self.leaving.push(slot);
            }
            let swings_on =
                flags & (flag::REFORMED | flag::CREATED | flag::OTHER_START | flag::FRESH_SWING) == flag::REFORMED;
            let between = || {
                let before = self.earlier_forms[form as usize].pose();
                PoseChange::between(before, self.forms[slot as usize].pose(), flags & flag::SWINGS != 0)
            };
            let change = self.given_pose_changes.get(&slot).copied().or_else(|| swings_on.then(between));
            if let Some(change) = change.filter(|change| !change.is_none() && flags & flag::OUT_OF_PLAY == 0) {
                self.forms.edit()[slot as usize].pose_change = change;
                self.reposed.push(slot);
            }
        }
    }
}
