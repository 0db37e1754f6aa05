//! Changing forms and bodies, while keeping what the last pass saw of them.

use super::Store;
use crate::collision::block::flag;
use crate::collision::body::Body;
use crate::collision::contact::TestedBox;
use crate::collision::form::Form;
use crate::collision::lanes::{block_of, flag_if};
use crate::collision::lists::push_with;
use crate::collision::{BoxId, Pose, PoseChange};
use crate::geometry::{Shape, Vec2};

/// A box that was created or edited since the last pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    slot: u32,
    /// The place of its earlier form in [`Store::earlier_forms`], if it has another now.
    form: Option<u32>,
    /// The same for its body.
    body: Option<u32>,
    is_created: bool,
    /// More of its form may have changed than its shape.
    is_posed: bool,
}

impl Edit {
    #[inline(always)]
    fn new(slot: u32) -> Self {
        Self { slot, form: None, body: None, is_created: false, is_posed: false }
    }
}

/// What has become of a box since the last pass.
#[derive(Clone, Copy)]
pub(in crate::collision) enum Change<'a> {
    Created,
    /// Its body was this, and its form may have changed too.
    Body(&'a Body),
    Form,
}

impl Store {
    #[inline(always)]
    pub fn reshape(&mut self, slot: u32, shape: Shape) {
        self.form_to_edit(slot, false).shape = shape;
    }

    /// Changes any of the box's form.
    #[inline(always)]
    pub fn edit_form(&mut self, slot: u32, change: impl FnOnce(&mut Form)) {
        let form = self.form_to_edit(slot, true);
        change(form);
        let has_offset = form.offset != Vec2::ZERO;
        self.blocks[block_of(slot)].flags.change(slot, flag::HAS_OFFSET, flag_if(has_offset, flag::HAS_OFFSET));
    }

    /// Changes the box's body.
    #[inline(always)]
    pub fn edit(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        let place = self.list_as_edited(slot);
        let edit = &mut self.edits[place];
        let body = &mut self.bodies.edit()[slot as usize];
        if edit.body.is_none() && !edit.is_created {
            edit.body = Some(self.earlier_bodies.len() as u32);
            push_with(&mut self.earlier_bodies, || body.clone());
        }
        change(body);
        self.blocks[block_of(slot)].note_body(slot, body);
    }

    #[inline(always)]
    pub(super) fn list_as_created(&mut self, slot: u32) {
        let place = self.list_as_edited(slot);
        self.edits[place].is_created = true;
    }

    #[inline(always)]
    fn form_to_edit(&mut self, slot: u32, is_posed: bool) -> &mut Form {
        let place = self.list_as_edited(slot);
        let edit = &mut self.edits[place];
        let form = &mut self.forms.edit()[slot as usize];
        edit.is_posed |= is_posed;
        if edit.form.is_none() && !edit.is_created {
            edit.form = Some(self.earlier_forms.len() as u32);
            push_with(&mut self.earlier_forms, || form.clone());
        }
        form
    }

    /// Gives its place among the edits.
    #[inline(always)]
    fn list_as_edited(&mut self, slot: u32) -> usize {
        let block = self.touch(slot);
        if block.flags.has_any(slot, flag::EDITED) {
            return self.edit_places[slot as usize] as usize;
        }
        block.flags.change(slot, 0, flag::EDITED);
        let place = self.edits.len();
        self.edit_places[slot as usize] = place as u32;
        self.edits.push(Edit::new(slot));
        place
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
        let mut tested = self.just_tested(self.id(slot));
        if self.has_any(slot, flag::EDITED) {
            let edit = self.edits[self.edit_places[slot as usize] as usize];
            if edit.is_created {
                return None;
            }
            tested.form = edit.form.map_or(tested.form, |place| &self.earlier_forms[place as usize]);
            tested.body = edit.body.map_or(tested.body, |place| &self.earlier_bodies[place as usize]);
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

    /// Each box that was created or edited, with its form.
    #[inline(always)]
    pub fn changes(&self) -> impl Iterator<Item = (u32, &Form, Change<'_>)> {
        let forms = &self.forms[..];
        self.edits.iter().map(move |edit| {
            let change = match edit.body {
                Some(place) => Change::Body(&self.earlier_bodies[place as usize]),
                None if edit.is_created => Change::Created,
                None => Change::Form,
            };
            (edit.slot, &forms[edit.slot as usize], change)
        })
    }

    /// Makes every form and body the tested one. Committing the moves must follow.
    pub fn commit_edits(&mut self) {
        while let Some(slot) = self.reposed.pop() {
            self.forms.edit()[slot as usize].pose_change = PoseChange::default();
        }
        for place in 0..self.edits.len() {
            let edit = self.edits[place];
            if edit.is_posed || !self.given_pose_changes.is_empty() {
                self.commit_pose(edit);
            }
            let is_leaving = || !self.keeps_destroyed || self.body(edit.slot).props().family.is_some();
            if (edit.body.is_some() || edit.is_created) && self.has_any(edit.slot, flag::DEAD) && is_leaving() {
                self.leaving.push(edit.slot);
            }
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

    #[inline]
    fn commit_pose(&mut self, Edit { slot, form, .. }: Edit) {
        let flags = self.block(slot).flags.get(slot);
        let between = || {
            let before =
                &self.earlier_forms[form.filter(|_| flags & (flag::OTHER_START | flag::FRESH_SWING) == 0)? as usize];
            Some(PoseChange::between(before.pose(), self.form(slot).pose(), flags & flag::SWINGS != 0))
        };
        let change = self.given_pose_changes.get(&slot).copied().or_else(between);
        if let Some(change) = change.filter(|change| !change.is_none() && flags & flag::OUT_OF_PLAY == 0) {
            self.forms.edit()[slot as usize].pose_change = change;
            self.reposed.push(slot);
        }
    }
}
