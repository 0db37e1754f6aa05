//! Importing again: the new pictures and timing, with whatever was tuned here.

mod frames;
mod looks;
mod pairing;
mod record;

use std::collections::HashSet;
use std::hash::Hash;

pub use looks::Version;
pub use record::Record;

use self::frames::Carrier;
use self::record::{RecordedClip, role};
use crate::character::{Character, Clip, End};
use crate::collision::{BoxDef, Layers};
use crate::fresh_names::FreshNames;
use crate::geometry::Vec2;
use crate::import::remarks::{Fate, Remarks, quoted};

/// `old` is the character as the user left it, and `new` what the source makes today.
pub fn update(old: &Version, record: Option<&Record>, new: &Version, remarks: &mut Remarks) -> Character {
    let (ours, theirs) = (old.character, new.character);
    let mut result =
        Character { sheet: theirs.sheet.clone(), cell_size: theirs.cell_size, clips: Vec::new(), ..ours.clone() };
    result.pivot = match record {
        Some(record) => ours.pivot + (theirs.pivot - Vec2::from(record.pivot)),
        None if ours.cell_size == theirs.cell_size => ours.pivot,
        None => theirs.pivot,
    };
    let boxes = declare(&mut result, record, theirs, remarks);
    let mut carrier = Carrier::new(old, record, new, result.pivot, boxes, remarks);

    let partners = pair_clips(old, record, new);
    let mut names = FreshNames::among(ours.clip_names().chain(theirs.clip_names()));
    let mut orphanages = Vec::new();
    let mut clips: Vec<_> = ours.clips.iter().map(|_| None).collect();
    for (index, (clip, tag)) in ours.clips.iter().zip(&partners).enumerate() {
        let Some(tag) = tag.map(|tag| &theirs.clips[tag]) else { continue };
        let (mut updated, orphans) = carrier.update(clip, tag);
        let recorded = record.and_then(|record| record.clips.get(&tag.name));
        if recorded.is_some_and(|recorded| recorded.loops != (tag.end != End::Hold))
            && !matches!(clip.end, End::Play(_))
        {
            updated.end = tag.end.clone();
        }
        if clip.name != tag.name {
            let name = format!("{} is {}", quoted(&clip.name), quoted(&tag.name));
            carrier.remarks.add(
                Fate::Guessed,
                "the tag of clip",
                "they have the same frames, and the clip keeps its name",
                name,
            );
        }
        orphanages.push((clip, orphans));
        clips[index] = Some(updated);
    }
    // Only now, so that these can follow the frames that the others were found to have become.
    for (clip, updated) in ours.clips.iter().zip(clips) {
        result.clips.push(updated.unwrap_or_else(|| carrier.keep(clip)));
    }
    for (_, tag) in theirs.clips.iter().enumerate().filter(|&(index, _)| !partners.contains(&Some(index))) {
        if record.is_some_and(|record| record.clips.contains_key(&tag.name)) {
            carrier.remarks.skipped("tag", "its clip was deleted here", quoted(&tag.name));
        } else {
            result.clips.push(carrier.adopt(tag));
        }
    }
    for (clip, orphans) in orphanages {
        let frames = carrier.set_aside(clip, &orphans);
        result
            .clips
            .extend((!frames.is_empty()).then(|| Clip::new(names.like(&format!("{} (unmatched)", clip.name)), frames)));
    }
    result
}

/// Declares the source's new boxes, and returns where each of its boxes is in the result, unless it was deleted here.
fn declare(
    result: &mut Character,
    record: Option<&Record>,
    theirs: &Character,
    remarks: &mut Remarks,
) -> Vec<Option<usize>> {
    for name in record.iter().flat_map(|record| record.boxes.keys()) {
        if theirs.box_index(name).is_err() && result.box_index(name).is_ok() {
            remarks.add(
                Fate::Unmatched,
                "box",
                "the source no longer has it, so it stays only where it was tuned",
                quoted(name),
            );
        }
    }
    let mut places = Vec::new();
    for item in &theirs.boxes {
        let imported_as = record.and_then(|record| record.boxes.get(&item.def.name));
        let place = result.box_names().position(|name| name == item.def.name);
        match (place, imported_as) {
            (Some(place), Some(&earlier)) if earlier != role(item) => {
                let BoxDef { src, dst, repeat, attack, target, .. } = joined(&item.def, theirs, result);
                let def = &mut result.boxes[place].def;
                *def = BoxDef { src, dst, repeat, attack, target, max_targets: None, ..def.clone() };
            }
            (Some(_), _) => {}
            (None, Some(_)) => remarks.skipped("box", "it was deleted or renamed here", quoted(&item.def.name)),
            (None, None) => {
                let def = joined(&item.def, theirs, result);
                result.boxes.push(crate::character::CharacterBox { def, ..item.clone() });
            }
        }
        if let (Some(place), Some(record)) = (place, record) {
            record.update_data(&mut result.boxes[place].def, &item.def.data);
        }
        places.push(result.box_names().position(|name| name == item.def.name));
    }
    places
}

/// A box of the source's, on the result's layers and by the rules that its attack has there.
fn joined(def: &BoxDef, theirs: &Character, result: &mut Character) -> BoxDef {
    let mut table = Vec::new();
    for layer in &theirs.layers {
        let index = result.layers.iter().position(|own| own.name == layer.name).unwrap_or(result.layers.len());
        result.layers.extend((index == result.layers.len()).then(|| layer.clone()));
        // One too many is refused when the result is validated.
        table.push(Layers::only(index.min(Layers::MOST - 1)));
    }
    let mut def = def.clone().with_layers_mapped(&table);
    if let Some(fellow) = result.boxes.iter().find(|item| def.attack.is_some() && item.def.attack == def.attack) {
        (def.repeat, def.max_targets) = (fellow.def.repeat, fellow.def.max_targets);
    }
    def
}

/// For each old clip, its tag: by name; or by its cells, if the clip was renamed; or by its pictures, if the tag was.
fn pair_clips(old: &Version, record: Option<&Record>, new: &Version) -> Vec<Option<usize>> {
    let pictures = |version: &Version, clip: &Clip| -> HashSet<u64> {
        clip.frames.iter().filter_map(|frame| Some(version.look(frame.cell)?.picture)).collect()
    };
    let (ours, theirs) = (&old.character.clips, &new.character.clips);
    let mut partners: Vec<_> = ours.iter().map(|clip| theirs.iter().position(|tag| tag.name == clip.name)).collect();
    for (index, tag) in theirs.iter().enumerate() {
        let cells = record.and_then(|record| record.clips.get(&tag.name)).map(RecordedClip::cells);
        let shown = pictures(new, tag);
        let is_alike = |clip: &Clip| match &cells {
            Some(cells) => mostly_equal(cells, &clip.frames.iter().map(|frame| record::key(frame.cell)).collect()),
            None => mostly_equal(&shown, &pictures(old, clip)),
        };
        if !partners.contains(&Some(index))
            && let Some(clip) = (0..ours.len()).find(|&clip| partners[clip].is_none() && is_alike(&ours[clip]))
        {
            partners[clip] = Some(index);
        }
    }
    partners
}

fn mostly_equal<T: Eq + Hash>(a: &HashSet<T>, b: &HashSet<T>) -> bool {
    2 * a.intersection(b).count() > a.len().max(b.len())
}
