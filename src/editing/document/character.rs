//! What each edit comes to in a character's document.

use super::{Edit, Selection};
use crate::character::FrameBox;
use crate::collision::{Data, Error};
use crate::editing::rig::{DUMMY, Draft, Rig, SUBJECT, subject_box};
use crate::level::{ItemKey, Level};

/// Changes the rig, and gives the selection if the edit calls for another.
pub(super) fn apply(edit: Edit, rig: &mut Rig, level: &Level) -> Result<Option<Selection>, Error> {
    let mut selected = Selection::new();
    let mut frame_data = Vec::new();
    let edit = match edit {
        Edit::Draft(edit) => {
            edit(&mut rig.draft);
            return Ok(None);
        }
        Edit::Boxes(keys, edit) => {
            let moved = |key: ItemKey| {
                let mut item = super::actors::stand_in(super::change::find(&level.actors, key)?);
                edit(&mut item);
                Some(item.def.at)
            };
            let pivot = rig.draft.character.pivot;
            if let Some(at) = keys.iter().any(|key| key.whole() == DUMMY).then(|| moved(DUMMY)).flatten() {
                rig.dummy.offset = at - pivot;
            }
            if let Some(at) = (keys == [SUBJECT]).then(|| moved(SUBJECT)).flatten() {
                // The dummy keeps its place along the ground, which the pivot sets.
                rig.dummy.offset.x += pivot.x - at.x;
                rig.draft.move_pivot(at);
            }
            Edit::Boxes(keys, edit)
        }
        Edit::Insert(mut guest) => {
            guest.actors.clear();
            for mut item in std::mem::take(&mut guest.boxes) {
                let data = rig.draft.take_frame_data(&mut item.def);
                match rig.draft.character.box_index(&item.def.name) {
                    // A box that the character has and this frame lacks is that box, and not a copy.
                    Ok(index) if rig.draft.frame().placing(index).is_none() => {
                        let placing = FrameBox { data, ..FrameBox::new(index, item.def.placed()) };
                        rig.draft.place_in(rig.draft.cursor.frames(), &placing);
                        selected.insert(subject_box(index));
                    }
                    _ => {
                        guest.boxes.push(item);
                        frame_data.push(data);
                    }
                }
            }
            Edit::Insert(guest)
        }
        other => other,
    };
    let removed_one = through_stand_ins(edit, frame_data, &mut rig.draft, level, &mut selected)?;
    Ok((removed_one || !selected.is_empty()).then_some(selected))
}

/// Makes the edit on the boxes as if they were a level's, and carries over what changed. Tells whether one is gone.
/// `frame_data` is for the boxes that it adds, in order.
fn through_stand_ins(
    edit: Edit,
    frame_data: Vec<Data>,
    draft: &mut Draft,
    level: &Level,
    selected: &mut Selection,
) -> Result<bool, Error> {
    let boxes = (0..draft.character.boxes.len()).map(|index| draft.stand_in(index)).collect();
    let change = edit.into_change(&Level { settings: level.settings.clone(), boxes, ..Level::default() }, 0)?;
    change.settings.into_iter().for_each(|delta| draft.character_mut().layers = delta.after.layers);
    let added = change.boxes.added().filter_map(|key| change.boxes.0[&key].after.as_ref());
    for (item, data) in added.zip(frame_data) {
        selected.insert(subject_box(draft.declare(item, data)));
    }
    let mut removed_one = false;
    // From the last, since a removal renumbers those after it.
    for (index, delta) in change.boxes.0.iter().rev().filter_map(|(key, delta)| Some((key.part()?, delta))) {
        match (&delta.before, &delta.after) {
            (Some(before), Some(after)) => draft.absorb(index, before, after),
            _ => removed_one |= draft.remove(index),
        }
    }
    Ok(removed_one)
}
