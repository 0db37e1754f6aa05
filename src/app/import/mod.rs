//! Turns other programs' files into levels and characters, in three steps: read, convert, write.
//!
//! Only the last touches the disk, so the editor can convert again at every change of choice and show the result.

mod merge;

mod notes;

mod roles;

mod properties;

mod budget;

mod options;

mod bytes;

mod reader;

mod frame_list;

mod output;

mod character;

mod aseprite;

mod map;

mod art;
mod ldtk;
mod mugen;
mod tiled;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use art::ArtChoices;
#[cfg(feature = "editor")]
pub use art::{PICTURE_EXTENSIONS, is_clutter, is_picture, root_of};
#[cfg(feature = "editor")]
pub use character::{LastImport, OpenCharacter, Revision, record_path};
#[cfg(feature = "editor")]
pub use map::LayerChoice;
pub use map::{MapChoices, PropertyChoice, PropertyRule};
pub use notes::NoteKind;
pub use options::{ArtOptions, Grouping, MapOptions, Options, SpriteOptions};
pub use output::Import;
pub use reader::Inputs;
pub use roles::BoxRole;

use self::art::SourceArt;
use self::aseprite::SourceSprite;
use self::budget::{Budget, ImportResult, SAVE_AGAIN, refuse};
use self::character::{CharacterSource, Destination};
use self::map::SourceMap;
use self::mugen::SourceFighter;
use self::reader::Reader;
#[cfg(feature = "editor")]
use crate::app::paths::{absolute, folder_of};
use crate::app::progress::Progress;
use crate::format::Fingerprint;
use crate::support::text::has_extension;

/// The extensions of sources other than pictures. A file's format, though, is told from its content.
pub const EXTENSIONS: [&str; 9] = ["aseprite", "ase", "json", "tmx", "tmj", "xml", "ldtk", "air", "def"];

pub fn is_source(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// What this character's or level's file was imported from.
#[cfg(feature = "editor")]
pub fn source_of(file: &Path) -> Option<PathBuf> {
    character::source_of(file).or_else(|| map::source_of(file))
}

#[cfg(feature = "editor")]
pub fn was_made_of(file: &Path, source: &Path) -> bool {
    source_of(file).is_some_and(|recorded| recorded == absolute(source))
}

/// A source, read whole.
pub struct ParsedSource {
    path: PathBuf,
    data: SourceData,
    inputs: Inputs,
}

enum SourceData {
    Maps(Vec<SourceMap>),
    Sprite(Box<SourceSprite>),
    Art(Box<SourceArt>),
    Fighter(Box<SourceFighter>),
}

/// What there is to choose about a source.
#[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the import dialog shows the choices"))]
pub enum Choices {
    Map(MapChoices),
    /// The names of the sprite's slices, and those of the layers that could be boxes.
    Sprite {
        slices: Vec<String>,
        layers: Vec<String>,
    },
    Art(ArtChoices),
    None,
}

impl ParsedSource {
    /// Reads one source of any kind, or several pictures, atlases and folders as one.
    pub fn read(paths: &[PathBuf], progress: &Progress) -> ImportResult<Self> {
        let path = &art::root_of(paths);
        let reader = &mut Reader::new(path, Budget::new(progress));
        let data = match paths {
            [file] if !file.is_dir() => SourceData::read(file, reader),
            _ => SourceArt::of_files(paths, reader).map(|art| SourceData::Art(art.into())),
        };
        Ok(Self {
            path: path.into(),
            data: data.map_err(|error| error.under_file(path))?,
            inputs: std::mem::take(&mut reader.inputs),
        })
    }

    /// Of several files, the folder that holds them.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn choices(&self) -> Choices {
        match &self.data {
            SourceData::Maps(maps) => Choices::Map(map::choices(maps)),
            SourceData::Sprite(sprite) => {
                Choices::Sprite { slices: sprite.slice_names(), layers: sprite.layer_names() }
            }
            SourceData::Art(art) => Choices::Art(art.choices()),
            SourceData::Fighter(_) => Choices::None,
        }
    }

    /// What was chosen when this sprite was last imported into `out`, as far as it still applies.
    pub fn last_choices(&self, out: &Path) -> Option<SpriteOptions> {
        let source = self.data.as_character()?;
        Some(source.applicable(character::last_choices(source.name(), out)?))
    }

    /// What was chosen when this map was last imported into `out`.
    pub fn last_map_choices(&self, out: &Path) -> Option<MapOptions> {
        if let SourceData::Maps(maps) = &self.data { map::last_choices(maps, &self.path, out) } else { None }
    }

    /// Looks in `out` for what an earlier import has become, and writes nothing.
    pub fn convert(&self, options: &Options, out: &Path, progress: &Progress) -> ImportResult<Import> {
        let budget = &mut Budget::new(progress);
        let import = match &self.data {
            SourceData::Maps(maps) => map::levels(maps, &self.path, options, out, budget),
            SourceData::Sprite(sprite) => self.destination(out).import(&**sprite, options, budget),
            SourceData::Art(art) => self.destination(out).import(&**art, options, budget),
            SourceData::Fighter(fighter) => self.destination(out).import(&**fighter, options, budget),
        };
        import.map_err(|error| error.under_file(&self.path))
    }

    /// Of all that it holds.
    pub fn fingerprint(&self) -> Fingerprint {
        self.inputs.fingerprint(&self.path)
    }

    fn destination<'a>(&'a self, out: &'a Path) -> Destination<'a> {
        Destination { source: &self.path, fingerprint: self.fingerprint(), out }
    }
}

#[cfg(feature = "editor")]
impl ParsedSource {
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Merges it into the character that was made of it, with the choices of that import.
    pub fn update(&self, open: &OpenCharacter, last: LastImport, progress: &Progress) -> ImportResult<Revision> {
        let destination = self.destination(folder_of(&open.path));
        self.revise(|source| open.update(source, &destination, last, &mut Budget::new(progress)))
    }

    pub fn add_to(&self, open: &OpenCharacter, choices: &SpriteOptions, progress: &Progress) -> ImportResult<Revision> {
        self.revise(|source| open.add_pictures(source, choices, &mut Budget::new(progress)))
    }

    fn revise(&self, revise: impl FnOnce(&dyn CharacterSource) -> ImportResult<Revision>) -> ImportResult<Revision> {
        let revised = self.data.as_character().map_or_else(|| refuse("it is a map, and no character."), revise);
        revised.map_err(|error| error.under_file(&self.path))
    }
}

impl SourceData {
    fn as_character(&self) -> Option<&dyn CharacterSource> {
        match self {
            Self::Maps(_) => None,
            Self::Sprite(sprite) => Some(&**sprite),
            Self::Art(art) => Some(&**art),
            Self::Fighter(fighter) => Some(&**fighter),
        }
    }

    fn read(path: &Path, reader: &mut Reader) -> ImportResult<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let bytes = reader.bytes(path)?.or_else(|cause| refuse(format!("cannot read it: {cause}")))?;
        if bytes.is_empty() {
            return refuse(format!("the file is empty. {SAVE_AGAIN}"));
        }
        if aseprite::binary::has_signature(&bytes) {
            return Ok(Self::Sprite(aseprite::binary::read(&bytes, &name, &mut reader.budget)?.into()));
        }
        if art::has_signature(&bytes) {
            return Ok(Self::Art(SourceArt::of_picture(&bytes, path, reader)?.into()));
        }
        let lossy_text = mugen::decode(&bytes);
        reader::check_no_merge_conflict(&lossy_text)?;
        if reader::is_xml(&lossy_text) && !has_extension(path, "air") {
            return Ok(Self::Maps(vec![tiled::read(&reader::text(bytes)?, &name, reader)?]));
        }
        if lossy_text.trim_start().starts_with('{') && !has_extension(path, "air") {
            let text = reader::text(bytes)?;
            if art::is_atlas(&text) {
                return Ok(Self::Art(SourceArt::of_atlas(&text, path, reader)?.into()));
            }
            return Self::read_json(&text, &name, reader);
        }
        if let Some(def) = mugen::Definition::parse(&bytes) {
            return Ok(Self::Fighter(SourceFighter::from_def(&def, &name, reader)?.into()));
        }
        if has_extension(path, "air") || lossy_text.to_ascii_lowercase().contains("[begin action") {
            return Ok(Self::Fighter(SourceFighter::from_air(&lossy_text, &name, &mut reader.budget)?.into()));
        }
        if has_extension(path, "ron") {
            refuse("a level or a character needs no import. Just open it.")
        } else if has_extension(path, "def") {
            refuse(mugen::NOT_A_CHARACTER)
        } else if is_source(path) || art::is_picture(path) {
            refuse(format!("it does not start as its kind of file does. {SAVE_AGAIN}"))
        } else {
            refuse(format!("this kind of file cannot be imported. {SUPPORTED_FORMATS}"))
        }
    }

    fn read_json(text: &str, name: &str, reader: &mut Reader) -> ImportResult<Self> {
        let keys_of = |text: &str| reader::json::<BTreeMap<String, serde::de::IgnoredAny>>(text);
        let keys = match keys_of(text) {
            Ok(keys) => keys,
            Err(error) => {
                let escaped = aseprite::json::with_breaks_escaped(text);
                let is_export = keys_of(&escaped).is_ok_and(|keys| keys.contains_key("frames"));
                return if is_export { Self::read_json(&escaped, name, reader) } else { Err(error) };
            }
        };
        let has = |wanted: &[&str]| wanted.iter().any(|&key| keys.contains_key(key));
        if has(&["frames"]) {
            Ok(Self::Sprite(aseprite::json::read(text, name, reader)?.into()))
        } else if has(&["layerInstances"]) {
            refuse("this is one level of an LDtk project, whose .ldtk file names its values. Import that.")
        } else if has(&["jsonVersion", "defs", "levels", "worlds"]) {
            ldtk::read(text, reader).map(Self::Maps)
        } else if has(&["layers"]) && has(&["tilewidth", "orientation", "tilesets"]) {
            Ok(Self::Maps(vec![tiled::read(text, name, reader)?]))
        } else if has(&["tilewidth", "tilecount"]) {
            refuse(tiled::not_a_map("tileset"))
        } else if has(&["object"]) {
            refuse(tiled::not_a_map("template"))
        } else {
            refuse(format!("this JSON is of no known kind. {SUPPORTED_FORMATS}"))
        }
    }
}

const SUPPORTED_FORMATS: &str = "Choose PNG, GIF or JPEG pictures, a TexturePacker atlas, a sprite or a JSON export from Aseprite, \
    a Tiled map, an LDtk project or a MUGEN character's .def or .air file.";
