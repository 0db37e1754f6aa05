//! Writing a struct again with some fields changed, so that the others keep their words, their layout and their comments.
//!
//! A changed value is written twice in the canonical form, as it was and as it is. The two texts are compared part by part,
//! through structs, lists, tuples and maps, and only the parts that differ replace those in the text that the user typed.

use std::collections::HashMap;
use std::ops::Range;

use super::rewrite::{ItemEdit, Layout, rewrite};
use super::syntax::{Block, marks, string_value, tokens};

/// The lists whose items are written in the order in which they were typed.
const ORDERED_LISTS: [&str; 4] = ["script", "on_collide", "on_hit", "boxes"];

/// What has become of a field.
pub(super) enum FieldEdit {
    Same,
    Value(String),
    /// Its old and its new value as we write them. Only the entries of its maps that differ are written again.
    Amended([String; 2]),
    Removed,
    List(Vec<ItemEdit>, Layout),
}

impl FieldEdit {
    pub fn changed(was: String, is: String) -> Self {
        if has_map(&was) && has_map(&is) { Self::Amended([was, is]) } else { Self::Value(is) }
    }
}

/// The text of `range`, with the struct within it changed. The fields are given in their usual order.
pub(super) fn with_fields(text: &str, range: Range<usize>, block: &Block, fields: Vec<(&str, FieldEdit)>) -> String {
    let mut edits: Vec<_> = (0..block.items.len()).map(|index| Some(ItemEdit::Kept(index))).collect();
    // New fields, each with the old one that it follows.
    let mut added = Vec::new();
    let mut after = block.field(text, "version").unwrap_or_default();
    for (name, change) in fields {
        let Some(index) = block.field(text, name) else {
            if let Some(value) = new_value(change) {
                added.push((after, ItemEdit::New(format!("{name}: {value}"))));
            }
            continue;
        };
        let item = &block.items[index];
        after = index;
        edits[index] = match change {
            FieldEdit::Same => continue,
            FieldEdit::Removed => None,
            FieldEdit::Value(value) => Some(ItemEdit::Changed(index, format!("{name}: {value}"))),
            FieldEdit::Amended([was, is]) => Some(match amended(text, item.value(text), &was, &is) {
                Some(value) => with_value(text, block, index, &value),
                None => ItemEdit::Changed(index, format!("{name}: {is}")),
            }),
            FieldEdit::List(list, layout) => Block::within(text, item.body.clone()).map(|block| {
                let list = list.into_iter().map(|edit| settled(edit, text, &block)).collect();
                ItemEdit::Rewritten(index, rewrite(text, item.body.clone(), &block, list, layout))
            }),
        };
    }
    let mut edits: Vec<_> = edits.into_iter().enumerate().filter_map(|(index, edit)| Some((index, edit?))).collect();
    edits.append(&mut added);
    edits.sort_by_key(|&(position, _)| position);
    rewrite(text, range, block, edits.into_iter().map(|(_, edit)| edit).collect(), Layout::Fields)
}

/// The value of a field that the source does not have, unless it still has its default.
fn new_value(change: FieldEdit) -> Option<String> {
    match change {
        FieldEdit::Value(value) | FieldEdit::Amended([_, value]) => Some(value),
        FieldEdit::List(edits, layout) if !edits.is_empty() => {
            Block::within("[]", 0..2).map(|block| rewrite("[]", 0..2, &block, edits, layout))
        }
        _ => None,
    }
}

/// Turns an amended item of a list into its text.
fn settled(edit: ItemEdit, text: &str, list: &Block) -> ItemEdit {
    let ItemEdit::Amended(index, [was, is]) = edit else { return edit };
    let body = list.items[index].body.clone();
    // An item on one line and without comments needs nothing from around it, and looking for its indent could take long.
    let new = if text[body.clone()].contains(['\r', '\n', '/']) {
        amended(text, body, &was, &is)
    } else {
        amended(&text[body.clone()], 0..body.len(), &was, &is)
    };
    new.map_or(ItemEdit::Changed(index, is), |new| ItemEdit::Rewritten(index, new))
}

/// A field or an entry of a map, with its name as it was typed.
fn with_value(text: &str, block: &Block, index: usize, value: &str) -> ItemEdit {
    let item = &block.items[index];
    ItemEdit::Rewritten(index, format!("{}{value}", &text[item.body.start..item.value(text).start]))
}

/// A typed value, with the parts changed that differ between our two writings of it. `None` if it has no parts that
/// are worth keeping.
fn amended(text: &str, range: Range<usize>, was: &str, is: &str) -> Option<String> {
    if was.starts_with('{') && is.starts_with('{') {
        amended_map(text, range, was, is)
    } else if fields_of(was).is_none() && has_map(was) && has_map(is) {
        amended_tuple(text, range, was, is)
    } else {
        amended_struct(text, range, was, is)
    }
}

/// Entries stay in the order in which they were typed. A new key takes the place of one that is gone, as in a rename.
fn amended_map(text: &str, range: Range<usize>, was: &str, is: &str) -> Option<String> {
    let typed = Block::within(text, range.clone())?;
    let old: HashMap<_, _> = entries_of(was)?.into_iter().collect();
    let entries = entries_of(is)?;
    let new: HashMap<_, _> = entries.iter().map(|(key, entry)| (key, *entry)).collect();
    let mut added = entries.iter().filter(|(key, _)| !old.contains_key(key)).map(|(_, entry)| entry.to_string());
    let mut edits = Vec::new();
    for (index, item) in typed.items.iter().enumerate() {
        // A layer that was typed in another letter case is not found, and then the whole map is written again.
        let key = key_of(text, item.body.clone())?;
        match (old.get(&key)?, new.get(&key)) {
            (before, Some(after)) if before == after => edits.push(ItemEdit::Kept(index)),
            (_, Some(after)) => edits.push(ItemEdit::Changed(index, after.to_string())),
            (_, None) => edits.extend(added.next().map(|entry| ItemEdit::Changed(index, entry))),
        }
    }
    edits.extend(added.map(ItemEdit::New));
    Some(rewrite(text, range, &typed, edits, Layout::SameLine))
}

/// Amends a script's entry or an action, on the way to the map within it.
fn amended_tuple(text: &str, range: Range<usize>, was: &str, is: &str) -> Option<String> {
    let typed = Block::within(text, range.clone())?;
    let old = items_of(was);
    let new = items_of(is);
    if was.split('(').next() != is.split('(').next() || old.len() != new.len() || old.len() != typed.items.len() {
        return None;
    }
    let edit = |index: usize| match [old[index], new[index]] {
        [before, after] if before == after => ItemEdit::Kept(index),
        both => settled(ItemEdit::Amended(index, both.map(Into::into)), text, &typed),
    };
    Some(rewrite(text, range, &typed, (0..new.len()).map(edit).collect(), Layout::SameLine))
}

fn amended_struct(text: &str, range: Range<usize>, was: &str, is: &str) -> Option<String> {
    let typed = Block::within(text, range.clone())?;
    let old = fields_of(was)?;
    let new = fields_of(is)?;
    let change = |&(name, value): &(&'_ str, &str)| match old.iter().find(|(known, _)| *known == name) {
        Some(&(_, before)) if before == value => FieldEdit::Same,
        Some(&(_, before)) if ORDERED_LISTS.contains(&name) => changed_list(before, value),
        Some(&(_, before)) => FieldEdit::changed(before.into(), value.into()),
        None => FieldEdit::Value(value.into()),
    };
    let gone = old.iter().filter(|(name, _)| new.iter().all(|(kept, _)| kept != name));
    let fields =
        new.iter().map(|field| (field.0, change(field))).chain(gone.map(|&(name, _)| (name, FieldEdit::Removed)));
    Some(with_fields(text, range, &typed, fields.collect()))
}

/// An item comes from the old one that is the same, or else has its name or tick, or else had its place.
fn changed_list(was: &str, is: &str) -> FieldEdit {
    let old = items_of(was);
    let new = items_of(is);
    let mut origins = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    let place = |index: usize| (old.len() == new.len()).then_some(index);
    type MatchKey<'a> = &'a dyn Fn(usize, &str) -> Option<String>;
    let match_keys: [MatchKey; 3] = [
        &|_, item| Some(item.into()),
        &|_, item| items_of(item).first().filter(|_| item.starts_with('(')).map(|&first| first.into()),
        &|index, _| Some(place(index)?.to_string()),
    ];
    for key_of in match_keys {
        let mut free = HashMap::<_, Vec<_>>::new();
        for index in (0..old.len()).rev().filter(|&index| !is_taken[index]) {
            if let Some(key) = key_of(index, old[index]) {
                free.entry(key).or_default().push(index);
            }
        }
        for (index, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = key_of(index, new[index]).and_then(|key| free.get_mut(&key)?.pop());
            if let Some(old_index) = *origin {
                is_taken[old_index] = true;
            }
        }
    }
    let edit = |(item, origin): (&str, Option<usize>)| match origin {
        None => ItemEdit::New(item.into()),
        Some(index) if old[index] == item => ItemEdit::Kept(index),
        Some(index) => ItemEdit::Amended(index, [old[index], item].map(Into::into)),
    };
    FieldEdit::List(new.iter().copied().zip(origins).map(edit).collect(), Layout::SameLine)
}

fn items_of(written: &str) -> Vec<&str> {
    let items = Block::within(written, 0..written.len()).into_iter().flat_map(|block| block.items);
    items.map(|item| &written[item.body]).collect()
}

/// Each name with its value, in a struct that we wrote.
fn fields_of(written: &str) -> Option<Vec<(&str, &str)>> {
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let fields = items_of(written).into_iter().map(|item| item.split_once(": ").filter(|(name, _)| is_name(name)));
    fields.collect::<Option<Vec<_>>>().filter(|fields| !fields.is_empty() && written.starts_with('('))
}

/// Each key with its whole entry, in a map that we wrote.
fn entries_of(written: &str) -> Option<Vec<(String, &str)>> {
    items_of(written).into_iter().map(|entry| Some((key_of(entry, 0..entry.len())?, entry))).collect()
}

fn key_of(text: &str, entry: Range<usize>) -> Option<String> {
    string_value(&text[tokens(text, entry).next()?.range])
}

fn has_map(written: &str) -> bool {
    marks(written).any(|(_, mark)| mark == b'{')
}
