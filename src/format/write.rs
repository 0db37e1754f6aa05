//! From a level to text: finds what differs from the source, and rewrites only that.

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::Source;
use super::rewrite::{Layout, Piece, rewrite};
use super::schema::{BoxFile, options};
use super::syntax::Block;
use super::values::{HexColor, Map, point};
use crate::collision::Layers;
use crate::level::{Level, Settings};

/// What has become of one of the level's own fields.
enum Field {
    Same,
    Value(String),
    Removed,
    List(Vec<Piece>, Layout),
}

pub(super) fn level(source: &Source, level: &Level) -> String {
    let (text, old, new) = (&source.text, &source.level.settings, &level.settings);
    let Some((_, root)) = Block::root(text) else { return self::level(&Source::blank(), level) };
    let fields = [
        ("name", field(old, new, |settings| Some(settings.name.clone()).filter(|name| !name.is_empty()))),
        ("note", field(old, new, |settings| Some(settings.note.clone()).filter(|note| !note.is_empty()))),
        ("tick_rate", field(old, new, |settings| Some(settings.tick_rate))),
        ("ticks", field(old, new, |settings| Some(settings.ticks))),
        ("touching_hits", field(old, new, |settings| Some(settings.touching_hits))),
        ("field", field(old, new, |settings| settings.field.map(point))),
        ("layers", Field::List(layers(old, new), Layout::SameLine)),
        (
            "layer_colors",
            match layer_colors(new) {
                Some(colors) if !newly_ambiguous(old, new).is_empty() => Field::Value(one_line(&colors)),
                _ => field(old, new, layer_colors),
            },
        ),
        ("boxes", Field::List(boxes(&source.level, level), Layout::OwnLines)),
    ];

    let mut pieces: Vec<_> = (0..root.items.len()).map(|index| Some(Piece::Kept(index))).collect();
    // New fields, each with the old one that it follows: the nearest that comes before it in the list above.
    let (mut added, mut after) = (Vec::new(), root.field(text, "version").unwrap_or_default());
    for (name, change) in fields {
        let Some(index) = root.field(text, name) else {
            added.extend(new_value(change, text, &root).map(|value| (after, Piece::New(format!("{name}: {value}")))));
            continue;
        };
        let item = &root.items[index];
        after = index;
        pieces[index] = match change {
            Field::Same => continue,
            Field::Removed => None,
            Field::Value(value) => Some(Piece::Changed(index, format!("{name}: {value}"))),
            Field::List(list, layout) => Block::within(text, item.body.clone())
                .map(|block| Piece::Rewritten(index, rewrite(text, item.body.clone(), &block, list, layout))),
        };
    }
    let mut pieces: Vec<_> =
        pieces.into_iter().enumerate().filter_map(|(index, piece)| Some((index, piece?))).collect();
    pieces.append(&mut added);
    pieces.sort_by_key(|&(position, _)| position);
    rewrite(text, 0..text.len(), &root, pieces.into_iter().map(|(_, piece)| piece).collect(), Layout::SameLine)
}

/// The value of a field that the source does not have, unless it still has its default.
fn new_value(change: Field, text: &str, root: &Block) -> Option<String> {
    match change {
        Field::Value(value) => Some(value),
        Field::List(pieces, layout) if !pieces.is_empty() => {
            // An empty list on a line like the source's own, to take its line ends and indent from.
            let first = root.items.first()?.body.start;
            let line_start = text[..first].trim_end_matches([' ', '\t']).trim_end_matches(['\r', '\n']).len();
            let empty = format!("{}[]", &text[line_start..first]);
            let range = empty.len() - 2..empty.len();
            Block::within(&empty, range.clone()).map(|block| rewrite(&empty, range, &block, pieces, layout))
        }
        _ => None,
    }
}

fn field<T: PartialEq + Serialize>(old: &Settings, new: &Settings, value: impl Fn(&Settings) -> Option<T>) -> Field {
    match value(new) {
        same if same == value(old) => Field::Same,
        Some(value) => Field::Value(one_line(&value)),
        None => Field::Removed,
    }
}

fn layer_colors(settings: &Settings) -> Option<Map<HexColor>> {
    let colors = settings.layers.iter().filter_map(|layer| Some((layer.name.clone(), HexColor(layer.color?))));
    Some(Map(colors.collect())).filter(|colors| !colors.0.is_empty())
}

fn layers(old: &Settings, new: &Settings) -> Vec<Piece> {
    let position = |settings: &Settings, name: &str| settings.layers.iter().position(|layer| layer.name == name);
    let mut next_old = 0;
    let piece = |name: &String| {
        let kept = position(old, name).filter(|&index| index >= next_old);
        let renamed = old.layers.get(next_old).filter(|layer| position(new, &layer.name).is_none()).map(|_| next_old);
        next_old = kept.or(renamed).map_or(next_old, |index| index + 1);
        match (kept, renamed) {
            (Some(index), _) => Piece::Kept(index),
            (None, Some(index)) => Piece::Changed(index, one_line(name)),
            (None, None) => Piece::New(one_line(name)),
        }
    };
    new.layers.iter().map(|layer| &layer.name).map(piece).collect()
}

fn boxes(old: &Level, new: &Level) -> Vec<Piece> {
    let same_layers = old.settings.layers == new.settings.layers;
    let ambiguous = newly_ambiguous(&old.settings, &new.settings);
    let mut next_old = 0;
    let mut pieces = Vec::with_capacity(new.boxes.len());
    for item in &new.boxes {
        let (index, written) = (item.key.0, || BoxFile::new(item, &new.settings));
        let Some(before) = old.boxes.get(index).filter(|_| index >= next_old) else {
            pieces.push(Piece::New(one_line(&written())));
            continue;
        };
        next_old = index + 1;
        let same = if same_layers {
            before == item
        } else {
            !(item.def.src | item.def.dst).intersects(ambiguous) && BoxFile::new(before, &old.settings) == written()
        };
        pieces.push(if same { Piece::Kept(index) } else { Piece::Changed(index, one_line(&written())) });
    }
    pieces
}

/// The new layers, and those that differ from one only in letter case. A name typed in another case may not find them now.
fn newly_ambiguous(old: &Settings, new: &Settings) -> Layers {
    let names = || new.layer_names(Layers::ALL);
    let added: Vec<_> = names()
        .filter(|&name| old.layer_names(Layers::ALL).all(|known| known != name))
        .map(str::to_lowercase)
        .collect();
    names()
        .enumerate()
        .filter(|(_, name)| added.contains(&name.to_lowercase()))
        .map(|(index, _)| Layers::only(index))
        .collect()
}

fn one_line(value: &impl Serialize) -> String {
    let written = options().to_string_pretty(value, PrettyConfig::new().depth_limit(0));
    let written = written.expect("the file structs hold nothing that RON cannot write");
    if !written.contains('\'') {
        return written;
    }
    // ron escapes apostrophes, which no string needs and which spoils a note.
    written.split(r"\\").map(|part| part.replace(r"\'", "'")).collect::<Vec<_>>().join(r"\\")
}
