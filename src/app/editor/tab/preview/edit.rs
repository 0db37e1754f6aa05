//! What an edit of the boxes on the canvas comes to for the character and its dummy.

use super::{CharacterPreview, DUMMY, Dummy, SUBJECT, subject_box};
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::document::Edit;
use crate::app::editor::items::{ItemKey, KeyedLevel, Selection};
use crate::character::FrameBox;
use crate::collision::{Data, Error};
use crate::level::{Level, LevelBox};

impl CharacterPreview {
    /// Gives the selection too, if the edit calls for another.
    pub(in crate::app::editor::tab) fn edited_by(&self, edit: Edit) -> Result<(Self, Option<Selection>), String> {
        let mut edited = self.edited.clone();
        let mut dummy = self.dummy.clone();
        let mut selected = Selection::new();
        let mut frame_data = Vec::new();
        let edit = match edit {
            Edit::Boxes(keys, edit) => {
                self.move_actors(&keys, &edit, &mut edited, &mut dummy);
                let own = keys.into_iter().filter_map(own_box);
                Edit::each_box(own, move |key, item| edit(subject_box(key.number()), item))
            }
            Edit::Remove(keys) => Edit::Remove(keys.into_iter().filter_map(own_box).collect()),
            Edit::Insert(mut guest) => {
                guest.actors.clear();
                for mut item in std::mem::take(&mut guest.boxes) {
                    let data = edited.take_frame_data(&mut item.def);
                    match edited.character.box_index(&item.def.name) {
                        // A box that the character has and this frame lacks is that box, and not a copy.
                        Ok(index) if edited.frame().placing(index).is_none() => {
                            let placing = FrameBox { data, ..FrameBox::new(index, item.def.placed()) };
                            edited.place_in(edited.cursor.frames(), &placing);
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
        let has_removed = apply(edit, frame_data, &mut edited, &mut selected).map_err(|error| error.to_string())?;
        Ok((Self::checked(edited, dummy)?, (has_removed || !selected.is_empty()).then_some(selected)))
    }

    /// Moving the subject moves the character's pivot.
    fn move_actors(
        &self,
        keys: &[ItemKey],
        edit: &dyn Fn(ItemKey, &mut LevelBox),
        edited: &mut EditedCharacter,
        dummy: &mut Dummy,
    ) {
        let moved = |key: ItemKey| {
            let mut item = self.items.get(key)?.to_box();
            edit(key, &mut item);
            Some(item.def.at)
        };
        let pivot = edited.character.pivot;
        if keys.iter().any(|key| key.whole() == DUMMY)
            && let Some(at) = moved(DUMMY)
        {
            dummy.offset = at - pivot;
        }
        if keys == [SUBJECT]
            && let Some(at) = moved(SUBJECT)
        {
            // The dummy keeps its place along the ground, which the pivot sets.
            dummy.offset.x += pivot.x - at.x;
            edited.move_pivot(at);
        }
    }
}

/// For a box of the character, its key in the level that [`apply`] makes of them.
fn own_box(key: ItemKey) -> Option<ItemKey> {
    key.part().filter(|_| key.whole() == SUBJECT).map(ItemKey::Box)
}

/// Makes the edit on the character's boxes as if they were a level's, and carries over what changed. `frame_data` is
/// for the boxes that it adds, in order. Tells whether a box is gone.
fn apply(
    edit: Edit,
    frame_data: Vec<Data>,
    edited: &mut EditedCharacter,
    selected: &mut Selection,
) -> Result<bool, Error> {
    let count = edited.character.boxes.len();
    let mut level = Level { boxes: (0..count).map(|index| edited.stand_in(index)).collect(), ..Level::default() };
    level.settings.layers.clone_from(&edited.character.layers);
    let change = edit.into_change(&KeyedLevel::new(level, 0), count)?;
    if let Some(delta) = &change.settings {
        edited.character_mut().layers.clone_from(&delta.after.layers);
    }
    for ((_, item), data) in change.boxes.added().zip(frame_data) {
        selected.insert(subject_box(edited.declare(item, data)));
    }
    let mut has_removed = false;
    // From the last, since a removal renumbers those after it.
    for (key, before, after) in change.boxes.iter().rev() {
        match (before, after) {
            (Some(before), Some(after)) => edited.absorb(key.number(), before, after),
            (Some(_), None) => has_removed |= edited.remove(key.number()),
            (None, _) => {}
        }
    }
    Ok(has_removed)
}
