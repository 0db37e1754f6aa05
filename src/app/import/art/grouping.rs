//! Decides which pictures are strips and which are frames, cuts the strips, and gathers the frames into clips.

use std::collections::BTreeMap;

use super::cell_size::CellGuess;
use super::model::{ImageKind, Size, SourceFrame, SourceImage, check_frame_count, commonest};
use super::names::{NumberedName, folder_of, is_only_a_number, natural_order};
use crate::app::import::budget::ImportResult;
use crate::app::import::notes::{ImportNotes, NoteKind, quoted_path};
use crate::app::import::options::{ArtOptions, Grouping};

pub struct SourceClip {
    /// Empty if the pictures have only numbers.
    pub name: String,
    pub frames: Vec<SourceFrame>,
    /// If the source says.
    pub loops: Option<bool>,
}

/// An image, and the size of the cells that it is cut into.
#[derive(Clone, Copy)]
struct Part<'a> {
    image: &'a SourceImage,
    cell: Option<CellGuess>,
}

/// What one clip is made of, before anything is cut.
struct Group<'a> {
    name: &'a str,
    parts: Vec<Part<'a>>,
}

pub fn clips(
    images: &[SourceImage],
    guesses: &[Option<CellGuess>],
    options: &ArtOptions,
    notes: &mut ImportNotes,
) -> ImportResult<Vec<SourceClip>> {
    let groups = groups(images, guesses, options);
    let parts = || groups.iter().flat_map(|group| &group.parts);
    let frames = parts().map(Part::frame_count).fold(0, usize::saturating_add);
    check_frame_count(frames, "Choose a larger cell size, or fewer pictures.")?;
    if options.cell_size.is_none() {
        report_guesses(parts(), notes);
    }
    // A character's only picture is its whole sheet.
    let splits_rows = options.grouping.map_or(images.len() == 1, |grouping| grouping == Grouping::Row);
    let mut clips = Vec::new();
    for Group { name, parts } in &groups {
        let loops = parts.iter().find_map(|part| part.image.loops());
        let rows: Vec<_> = parts.iter().flat_map(|part| part.rows(notes)).collect();
        if splits_rows && parts.len() == 1 && rows.len() > 1 && rows.iter().any(|row| row.len() > 1) {
            let of_row = |(index, frames)| SourceClip { name: format!("{name} {}", index + 1), frames, loops };
            clips.extend(rows.into_iter().enumerate().map(of_row));
        } else {
            clips.push(SourceClip { name: (*name).into(), frames: rows.into_iter().flatten().collect(), loops });
        }
    }
    // An actor starts with the first clip.
    if let Some(idle) = clips.iter().position(|clip| clip.name.eq_ignore_ascii_case("idle")) {
        clips[..=idle].rotate_right(1);
    }
    Ok(clips)
}

/// The sizes of the cells that pictures are cut into when no size is chosen.
pub fn guessed_cells(images: &[SourceImage], guesses: &[Option<CellGuess>], grouping: Option<Grouping>) -> Vec<Size> {
    let groups = groups(images, guesses, &ArtOptions { grouping, ..ArtOptions::default() });
    groups.iter().flat_map(|group| &group.parts).filter_map(|part| Some(part.cell?.size)).collect()
}

fn groups<'a>(images: &'a [SourceImage], guesses: &[Option<CellGuess>], options: &ArtOptions) -> Vec<Group<'a>> {
    let are_frames = matches!(options.grouping, Some(Grouping::Name | Grouping::Folder));
    let part = |(image, &guess): (&'a SourceImage, &Option<CellGuess>)| {
        let cell = options.cell_size.map_or(guess.filter(|_| !are_frames), |size| chosen_cell(image, size));
        Part { image, cell }
    };
    let (animations, stills): (Vec<_>, Vec<_>) =
        images.iter().zip(guesses).map(part).partition(|part| part.image.loops().is_some());
    let mut groups = match options.grouping {
        None => likely_groups(stills),
        Some(Grouping::File | Grouping::Row) => stills.into_iter().map(Group::of).collect(),
        Some(Grouping::Name) => by_name(stills),
        Some(Grouping::Folder) => gathered(stills, folder_of),
    };
    groups.extend(animations.into_iter().map(Group::of));
    groups.sort_by(|a, b| natural_order(a.name, b.name));
    groups
}

fn chosen_cell(image: &SourceImage, (width, height): Size) -> Option<CellGuess> {
    let canvas = image.frames[0].canvas;
    let size = (width.clamp(1, canvas.0.max(1)), height.clamp(1, canvas.1.max(1)));
    let is_cut = image.kind == ImageKind::Still && size != canvas;
    is_cut.then_some(CellGuess { size, is_from_name: false, is_clear: true })
}

/// `Attack1` and `Attack2` may be two frames of one clip, or two strips. Their pixels and the other files tell which.
fn likely_groups(parts: Vec<Part>) -> Vec<Group> {
    let (frames, others): (Vec<_>, Vec<_>) = by_name(parts).into_iter().partition(Group::is_of_frames);
    let cells: Vec<_> = others.iter().flat_map(|group| &group.parts).filter_map(|part| Some(part.cell?.size)).collect();
    let loose_frames: usize = frames.iter().map(|group| group.parts.len()).sum();
    let is_mostly_strips = !cells.is_empty() && cells.len() >= loose_frames / 2;
    let usual_cell = commonest(cells.into_iter());
    let may_be_a_strip = |part: &Part| {
        !part.image.is_surely_a_frame() && (part.cell.is_some() || Some(part.image.frames[0].canvas) == usual_cell)
    };
    let mut groups = Vec::new();
    for group in frames {
        if is_mostly_strips && group.parts.len() <= 2 && group.parts.iter().all(may_be_a_strip) {
            groups.extend(group.parts.into_iter().map(Group::of));
        } else {
            groups.push(group.uncut());
        }
    }
    for group in others {
        let is_a_lone_frame = match group.parts[..] {
            [only] => {
                only.image.is_surely_a_frame() && only.cell.is_none() || !is_mostly_strips && !only.is_clearly_cut()
            }
            _ => false,
        };
        if is_a_lone_frame {
            groups.push(group.uncut());
        } else {
            groups.extend(group.parts.into_iter().map(Group::of));
        }
    }
    groups
}

fn by_name(parts: Vec<Part>) -> Vec<Group> {
    let mut groups = gathered(parts, |name| NumberedName::of(name).clip);
    for group in &mut groups {
        group.parts.sort_by_key(|part| NumberedName::of(&part.image.name).order());
    }
    groups
}

fn gathered<'a>(parts: Vec<Part<'a>>, clip_of: impl Fn(&'a str) -> &'a str) -> Vec<Group<'a>> {
    let mut by_clip = BTreeMap::<_, Vec<_>>::new();
    for part in parts {
        by_clip.entry(clip_of(&part.image.name)).or_default().push(part);
    }
    by_clip.into_iter().map(|(name, parts)| Group { name, parts }).collect()
}

fn report_guesses<'a>(parts: impl Iterator<Item = &'a Part<'a>>, notes: &mut ImportNotes) {
    for CellGuess { size: (width, height), is_from_name, .. } in parts.filter_map(|part| part.cell) {
        let why = if is_from_name { "the name says so" } else { "the pictures divide best that way" };
        notes.add(NoteKind::Guessed, "the cell size of strip", why, format!("{width}x{height}"));
    }
}

impl SourceImage {
    fn loops(&self) -> Option<bool> {
        if let ImageKind::Animation { loops } = self.kind { Some(loops) } else { None }
    }

    fn is_surely_a_frame(&self) -> bool {
        self.kind == ImageKind::AtlasFrame || is_only_a_number(&self.name)
    }
}

impl<'a> Group<'a> {
    fn of(part: Part<'a>) -> Self {
        Self { name: &part.image.name, parts: vec![part] }
    }

    fn is_of_frames(&self) -> bool {
        self.parts.len() > 1 && 2 * self.parts.iter().filter(|part| part.is_clearly_cut()).count() < self.parts.len()
    }

    fn uncut(mut self) -> Self {
        for part in &mut self.parts {
            part.cell = None;
        }
        self
    }
}

impl Part<'_> {
    fn is_clearly_cut(&self) -> bool {
        self.cell.is_some_and(|cell| cell.is_clear)
    }

    fn frame_count(&self) -> usize {
        let (width, height) = self.image.frames[0].canvas;
        let cells = |CellGuess { size, .. }| (width / size.0) as usize * (height / size.1) as usize;
        self.cell.map_or(self.image.frames.len(), cells)
    }

    /// The frames, row by row. Empty cells after the last drawn one are padding, unless the name counts them.
    fn rows(&self, notes: &mut ImportNotes) -> Vec<Vec<SourceFrame>> {
        let Some(CellGuess { size: (width, height), is_from_name, .. }) = self.cell else {
            return vec![self.image.frames.clone()];
        };
        let whole = &self.image.frames[0];
        let name = quoted_path(&self.image.name);
        if !whole.canvas.0.is_multiple_of(width) || !whole.canvas.1.is_multiple_of(height) {
            notes.skipped("the edge of picture", "whole cells do not fill it. Check the cell size", name.clone());
        }
        let columns = whole.canvas.0 / width;
        let row =
            |row: u32| (0..columns).map(|column| whole.cell(column * width, row * height, (width, height))).collect();
        let mut rows: Vec<Vec<_>> = (0..whole.canvas.1 / height).map(row).collect();
        if columns == 1 {
            rows = vec![rows.into_iter().flatten().collect()];
        }
        if is_from_name && rows.len() == 1 || rows.iter().flatten().all(SourceFrame::is_blank) {
            return rows;
        }
        for row in &mut rows {
            row.truncate(row.iter().rposition(|frame| !frame.is_blank()).map_or(0, |last| last + 1));
        }
        rows.retain(|row| !row.is_empty());
        if rows.iter().map(Vec::len).sum::<usize>() < self.frame_count() {
            notes.skipped("the last cells of picture", "they are empty", name);
        }
        rows
    }
}
