//! Writing a struct again with some fields changed, so that the others keep their words, their layout and their comments.

use std::collections::HashMap;
use std::ops::Range;

use super::rewrite::{Layout, Piece, rewrite};
use super::syntax::Block;

/// The lists whose items are written in the order in which they were typed.
const ORDERED_LISTS: [&str; 4] = ["script", "on_collide", "on_hit", "boxes"];

/// What has become of a field.
pub(super) enum Field {
    Same,
    Value(String),
    Removed,
    List(Vec<Piece>, Layout),
}

/// The text of `range`, with the struct within it changed. The fields are given in their usual order.
pub(super) fn with_fields(text: &str, range: Range<usize>, block: &Block, fields: Vec<(&str, Field)>) -> String {
    let mut pieces: Vec<_> = (0..block.items.len()).map(|index| Some(Piece::Kept(index))).collect();
    // New fields, each with the old one that it follows.
    let (mut added, mut after) = (Vec::new(), block.field(text, "version").unwrap_or_default());
    for (name, change) in fields {
        let Some(index) = block.field(text, name) else {
            added.extend(new_value(change).map(|value| (after, Piece::New(format!("{name}: {value}")))));
            continue;
        };
        let item = &block.items[index];
        after = index;
        pieces[index] = match change {
            Field::Same => continue,
            Field::Removed => None,
            Field::Value(value) => Some(Piece::Changed(index, format!("{name}: {value}"))),
            Field::List(list, layout) => Block::within(text, item.body.clone()).map(|block| {
                let list = list.into_iter().map(|piece| settled(piece, text, &block)).collect();
                Piece::Rewritten(index, rewrite(text, item.body.clone(), &block, list, layout))
            }),
        };
    }
    let mut pieces: Vec<_> =
        pieces.into_iter().enumerate().filter_map(|(index, piece)| Some((index, piece?))).collect();
    pieces.append(&mut added);
    pieces.sort_by_key(|&(position, _)| position);
    rewrite(text, range, block, pieces.into_iter().map(|(_, piece)| piece).collect(), Layout::Fields)
}

/// The value of a field that the source does not have, unless it still has its default.
fn new_value(change: Field) -> Option<String> {
    match change {
        Field::Value(value) => Some(value),
        Field::List(pieces, layout) if !pieces.is_empty() => {
            Block::within("[]", 0..2).map(|block| rewrite("[]", 0..2, &block, pieces, layout))
        }
        _ => None,
    }
}

/// Turns an amended item of a list into its text.
fn settled(piece: Piece, text: &str, list: &Block) -> Piece {
    let Piece::Amended(index, [was, is]) = piece else { return piece };
    let body = list.items[index].body.clone();
    // An item on one line and without comments needs nothing from around it, and looking for its indent could take long.
    let (text, range) =
        if text[body.clone()].contains(['\n', '/']) { (text, body) } else { (&text[body.clone()], 0..body.len()) };
    amended(text, range, &was, &is).map_or(Piece::Changed(index, is), |new| Piece::Rewritten(index, new))
}

/// A typed struct, with the fields changed that differ between our two writings of it. `None` for anything but a struct.
fn amended(text: &str, range: Range<usize>, was: &str, is: &str) -> Option<String> {
    let (typed, old, new) = (Block::within(text, range.clone())?, fields_of(was)?, fields_of(is)?);
    let change = |&(name, value): &(&'_ str, &str)| match old.iter().find(|(known, _)| *known == name) {
        Some(&(_, before)) if before == value => Field::Same,
        Some(&(_, before)) if ORDERED_LISTS.contains(&name) => changed_list(before, value),
        _ => Field::Value(value.into()),
    };
    let gone = old.iter().filter(|(name, _)| new.iter().all(|(kept, _)| kept != name));
    let fields = new.iter().map(|field| (field.0, change(field))).chain(gone.map(|&(name, _)| (name, Field::Removed)));
    Some(with_fields(text, range, &typed, fields.collect()))
}

/// An item comes from the old one that is the same, or else has its name or tick, or else had its place.
fn changed_list(was: &str, is: &str) -> Field {
    let (old, new) = (items_of(was), items_of(is));
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let place = |index: usize| (old.len() == new.len()).then_some(index);
    type Mark<'a> = &'a dyn Fn(usize, &str) -> Option<String>;
    let marks: [Mark; 3] = [
        &|_, item| Some(item.into()),
        &|_, item| items_of(item).first().filter(|_| item.starts_with('(')).map(|&first| first.into()),
        &|index, _| Some(place(index)?.to_string()),
    ];
    for mark in marks {
        let mut free = HashMap::<_, Vec<_>>::new();
        for index in (0..old.len()).rev().filter(|&index| !is_taken[index]) {
            mark(index, old[index]).into_iter().for_each(|mark| free.entry(mark).or_default().push(index));
        }
        for (index, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = mark(index, new[index]).and_then(|mark| free.get_mut(&mark)?.pop());
            origin.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    let piece = |(item, origin): (&str, Option<usize>)| match origin {
        None => Piece::New(item.into()),
        Some(index) if old[index] == item => Piece::Kept(index),
        Some(index) => Piece::Amended(index, [old[index], item].map(Into::into)),
    };
    Field::List(new.iter().copied().zip(origins).map(piece).collect(), Layout::SameLine)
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
