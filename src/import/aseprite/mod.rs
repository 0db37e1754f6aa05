//! Sprites from Aseprite, as characters.

mod again;
pub mod binary;
mod bytes;
mod clips;
mod frame_names;
pub mod json;
mod numbering;
mod painted;
mod painting;
mod pixels;
mod playback;
mod sheet;
mod sprite;
mod tracks;
mod user_data;

use std::path::{Path, PathBuf};

pub use sprite::Sprite;

use self::again::{Record, Version};
use self::sheet::Sheet;
use self::sprite::Art;
use super::budget::{Budget, Outcome, refuse};
use super::options::{Options, SpriteOptions};
use super::output::{Import, Made, Product, Stems};
use super::remarks::{Fate, Remarks, quoted};
use crate::character::{Cell, Character};
use crate::format::{Content, Source};
use crate::paths::{absolute, folder_of, reference, resolved};

const EXPORT_INSTEAD: &str = "Export a trimmed sheet with JSON from Aseprite, and import that.";

const RECORD: &str = "imported";

/// The names of what a sprite becomes.
struct Names {
    character: String,
    /// Not just `.png`, which the artist's own export beside the source may be called.
    sheet: String,
    record: String,
}

impl Names {
    fn of(sprite: &Sprite) -> Self {
        let stem = Stems::default().like(&sprite.name);
        Self {
            character: format!("{stem}.ron"),
            sheet: format!("{stem}.sheet.png"),
            record: format!("{stem}.{RECORD}"),
        }
    }
}

pub fn source_of(character: &Path) -> Option<PathBuf> {
    let record = Record::parse(&read(&character.with_extension(RECORD))?)?;
    Some(resolved(&record.source, folder_of(character)).into())
}

pub fn last_choices(sprite: &Sprite, out: &Path) -> Option<SpriteOptions> {
    let names = Names::of(sprite);
    let mut options =
        Record::parse(&read(&out.join(names.record))?).filter(|_| out.join(names.character).exists())?.options;
    let layers = sprite.layer_names();
    options.box_layers.retain(|name| layers.contains(name));
    let boxes = [sprite.slice_names(), sprite.painted_layers(&options.box_layers)].concat();
    options.roles.retain(|(name, _)| boxes.contains(name));
    Some(options)
}

pub fn convert(sprite: &Sprite, source: &Path, options: &Options, out: &Path, budget: &mut Budget) -> Outcome<Import> {
    let (names, choices) = (Names::of(sprite), sprite.resolved(&options.sprite)?);
    let mut import = Import { files: Vec::new(), remarks: sprite.remarks.clone() };
    let earlier = if options.fresh { None } else { earlier(&names, out, &mut import) };
    let tick_rate = earlier.as_ref().map_or(Character::new(Vec::new()).tick_rate, |(_, tuned)| tuned.tick_rate);

    let tracks = sprite.tracks(&choices, budget, &mut import.remarks)?;
    let (cells, sheet) = pictures(sprite, &choices, budget)?;
    let mut character = clips::character(sprite, &tracks, &cells, tick_rate, budget, &mut import.remarks)?;
    character.sheet = sheet.as_ref().map(|_| names.sheet.clone());
    let record = Record::of(&character, reference(&absolute(source).to_string_lossy(), &absolute(out), None), choices);
    if let Some((_, tuned)) = &earlier {
        if let Some(other) = source_of(&out.join(&names.character)).filter(|other| *other != absolute(source)) {
            let why = "the character was imported from that file, and not from this one";
            import.remarks.add(Fate::Unmatched, "source", why, format!("{other:?}"));
        }
        let new = Version::new(&character, cells.iter().flatten().copied(), sheet.as_ref().map(|sheet| &sheet.pixels));
        character = updated(tuned, &new, &names, out, &mut budget.renewed(), &mut import.remarks);
    }
    character.validate().or_else(|error| refuse(format!("{error}. Correct that, or leave the box out (--skip).")))?;

    let text = earlier.map(|(source, _)| source.character_bytes(&character));
    let content = Content::Character(character.into()).into();
    import.files.insert(0, Made { name: names.character, product: Product::Document(content, text) });
    import
        .files
        .extend(sheet.map(|sheet| Made { name: names.sheet, product: Product::Sheet(sheet.png, sheet.pixels) }));
    let purpose = "what was imported, by which the next import tells what you have tuned";
    import.files.push(Made { name: names.record, product: Product::Companion(purpose, record.to_bytes()) });
    Ok(import)
}

/// Each frame's cell, and the sheet that they are in.
type Pictures = (Vec<Option<Cell>>, Option<Sheet>);

fn pictures(sprite: &Sprite, choices: &SpriteOptions, budget: &mut Budget) -> Outcome<Pictures> {
    match &sprite.art {
        Art::Exported { cells, sheet } => Ok((cells.clone(), sheet.clone())),
        Art::Painted(painting) => {
            let budget = &mut budget.renewed();
            budget.advise(EXPORT_INSTEAD);
            let (pixels, cells) = painting.sheet(sprite.canvas, &painting.within(&choices.box_layers), budget)?;
            Ok((cells.into_iter().map(Some).collect(), Some(Sheet::encode(pixels)?)))
        }
    }
}

/// The character that this import would replace. A file that is none may be one with a slip in it, so a copy is kept.
fn earlier(names: &Names, out: &Path, import: &mut Import) -> Option<(Source, Character)> {
    let path = out.join(&names.character);
    let bytes = read(&path)?;
    if let Ok(source) = Source::load(&path)
        && let Content::Character(tuned) = source.content()
    {
        let tuned = Character::clone(tuned);
        return Some((source, tuned));
    }
    let why = "it does not open as a character, so nothing of it is carried over";
    import.remarks.add(Fate::Unmatched, "file", why, quoted(&names.character));
    import.files.push(Made {
        name: format!("{}.old", names.character),
        product: Product::Companion("the file that was replaced", bytes),
    });
    None
}

fn updated(
    tuned: &Character,
    new: &Version,
    names: &Names,
    out: &Path,
    budget: &mut Budget,
    remarks: &mut Remarks,
) -> Character {
    // Without the old sheet or the record, less can be matched, which the remarks then say.
    let sheet = tuned.sheet.as_ref().and_then(|path| Sheet::decode(read(&out.join(path))?, budget).ok()?);
    let cells = tuned.clips.iter().flat_map(|clip| &clip.frames).filter_map(|frame| frame.cell);
    let old = Version::new(tuned, cells, sheet.as_ref().map(|sheet| &sheet.pixels));
    let record = read(&out.join(&names.record)).and_then(|bytes| Record::parse(&bytes));
    again::update(&old, record.as_ref(), new, remarks)
}

fn read(path: &Path) -> Option<Vec<u8>> {
    crate::format::read_file(path).ok()
}
