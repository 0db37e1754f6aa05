//! Sprites from Aseprite, as characters.
//!
//! `binary` reads Aseprite's own file and `json` an export, both into the model in `sprite`. `tracks` finds the boxes
//! in slices and painted layers, and `clips` makes a clip of each tag. If the character exists already, `reimport`
//! merges the new one into it.

mod bytes;

mod painting;

mod sheet;

mod sprite;

mod pixels;

mod user_data;

pub mod binary;

mod frame_names;

mod numbering;

pub mod json;

mod rectangles;

mod tracks;

mod playback;

mod clips;

mod reimport;

use std::path::{Path, PathBuf};

pub use sprite::SourceSprite;

use self::painting::EXPORT_INSTEAD;
use self::reimport::{CharacterVersion, ImportRecord};
use self::sheet::SheetImage;
use self::sprite::Art;
use super::budget::{Budget, ImportResult, refuse};
use super::notes::{ImportNotes, NoteKind, quoted};
use super::options::{Options, SpriteOptions};
use super::output::{FileStems, Import, OutputFile, Payload};
use crate::app::paths::{absolute, folder_of, reference, resolved};
use crate::character::{Cell, Character};
use crate::format::{Content, Source};

const RECORD_EXTENSION: &str = "imported";

/// The names of the files that a sprite becomes.
struct OutputNames {
    character: String,
    /// Not just `.png`, which may be the name of the artist's own export beside the source.
    sheet: String,
    record: String,
}

impl OutputNames {
    fn of(sprite: &SourceSprite) -> Self {
        let stem = FileStems::default().like(&sprite.name);
        Self {
            character: format!("{stem}.ron"),
            sheet: format!("{stem}.sheet.png"),
            record: format!("{stem}.{RECORD_EXTENSION}"),
        }
    }
}

pub fn source_of(character: &Path) -> Option<PathBuf> {
    let record = ImportRecord::parse(&read(&character.with_extension(RECORD_EXTENSION))?)?;
    Some(resolved(&record.source, folder_of(character)).into())
}

pub fn last_choices(sprite: &SourceSprite, out: &Path) -> Option<SpriteOptions> {
    let names = OutputNames::of(sprite);
    let mut options = ImportRecord::parse(&read(&out.join(names.record))?)?.options;
    if !out.join(names.character).exists() {
        return None;
    }
    let layers = sprite.layer_names();
    options.box_layers.retain(|name| layers.contains(name));
    let boxes = [sprite.slice_names(), sprite.painted_layers(&options.box_layers)].concat();
    options.roles.retain(|(name, _)| boxes.contains(name));
    Some(options)
}

pub fn convert(
    sprite: &SourceSprite,
    source: &Path,
    options: &Options,
    out: &Path,
    budget: &mut Budget,
) -> ImportResult<Import> {
    let names = OutputNames::of(sprite);
    let choices = sprite.resolved(&options.sprite)?;
    let mut import = Import { files: Vec::new(), notes: sprite.notes.clone() };
    let existing = if options.fresh { None } else { load_existing(&names, out, &mut import) };
    let tick_rate = existing.as_ref().map_or(Character::new(Vec::new()).tick_rate, |(_, tuned)| tuned.tick_rate);

    let tracks = sprite.tracks(&choices, budget, &mut import.notes)?;
    let (cells, sheet) = pictures(sprite, &choices, budget)?;
    let mut character = clips::character(sprite, &tracks, &cells, tick_rate, budget, &mut import.notes)?;
    character.sheet = sheet.as_ref().map(|_| names.sheet.clone());
    let source_path = reference(&absolute(source).to_string_lossy(), &absolute(out), None);
    let record = ImportRecord::of(&character, source_path, choices);
    if let Some((_, tuned)) = &existing {
        if let Some(other) = source_of(&out.join(&names.character)).filter(|other| *other != absolute(source)) {
            let why = "the character was imported from that file, and not from this one";
            import.notes.add(NoteKind::Unmatched, "source", why, format!("{other:?}"));
        }
        let pixels = sheet.as_ref().map(|sheet| &sheet.pixels);
        let new = CharacterVersion::new(&character, cells.iter().flatten().copied(), pixels);
        character = reimported(tuned, &new, &names, out, &mut budget.renewed(), &mut import.notes);
    }
    character.validate().or_else(|error| refuse(format!("{error}. Correct that, or leave the box out (--skip).")))?;

    let text = existing.map(|(source, _)| source.character_bytes(&character));
    let content = Content::Character(character.into()).into();
    import.files.insert(0, OutputFile { name: names.character, payload: Payload::Document(content, text) });
    if let Some(sheet) = sheet {
        import.files.push(OutputFile { name: names.sheet, payload: Payload::Sheet(sheet.png, sheet.pixels) });
    }
    let purpose = "what was imported, by which the next import tells what you have tuned";
    import.files.push(OutputFile { name: names.record, payload: Payload::Auxiliary(purpose, record.to_bytes()) });
    Ok(import)
}

/// Each frame's cell, and the sheet that they are in.
type Pictures = (Vec<Option<Cell>>, Option<SheetImage>);

fn pictures(sprite: &SourceSprite, choices: &SpriteOptions, budget: &mut Budget) -> ImportResult<Pictures> {
    match &sprite.art {
        Art::Exported { cells, sheet } => Ok((cells.clone(), sheet.clone())),
        Art::Painted(painting) => {
            let budget = &mut budget.renewed();
            budget.advise(EXPORT_INSTEAD);
            let (pixels, cells) = painting.sheet(sprite.canvas, &painting.within(&choices.box_layers), budget)?;
            Ok((cells.into_iter().map(Some).collect(), Some(SheetImage::encode(pixels)?)))
        }
    }
}

/// Loads the character that this import would replace. A file that does not load may just have a typo, so it is copied.
fn load_existing(names: &OutputNames, out: &Path, import: &mut Import) -> Option<(Source, Character)> {
    let path = out.join(&names.character);
    let bytes = read(&path)?;
    if let Ok(source) = Source::load(&path)
        && let Content::Character(tuned) = source.content()
    {
        let tuned = Character::clone(tuned);
        return Some((source, tuned));
    }
    let why = "it does not open as a character, so nothing of it is carried over";
    import.notes.add(NoteKind::Unmatched, "file", why, quoted(&names.character));
    import.files.push(OutputFile {
        name: format!("{}.old", names.character),
        payload: Payload::Auxiliary("the file that was replaced", bytes),
    });
    None
}

fn reimported(
    tuned: &Character,
    new: &CharacterVersion,
    names: &OutputNames,
    out: &Path,
    budget: &mut Budget,
    notes: &mut ImportNotes,
) -> Character {
    // Without the old sheet or the record, less can be matched, and the notes say so.
    let sheet = tuned.sheet.as_ref().and_then(|path| SheetImage::decode(read(&out.join(path))?, budget).ok()?);
    let cells = tuned.clips.iter().flat_map(|clip| &clip.frames).filter_map(|frame| frame.cell);
    let old = CharacterVersion::new(tuned, cells, sheet.as_ref().map(|sheet| &sheet.pixels));
    let record = read(&out.join(&names.record)).and_then(|bytes| ImportRecord::parse(&bytes));
    reimport::update(&old, record.as_ref(), new, notes)
}

fn read(path: &Path) -> Option<Vec<u8>> {
    crate::format::read_file(path).ok()
}
