//! Turns other programs' files into levels and characters, in three steps: read, convert, write.
//!
//! Only the last touches the disk, so the editor can convert again at every change of choice and show the result.

mod air;
mod aseprite;
mod budget;
mod ldtk;
mod map;
mod merge;
mod options;
mod output;
mod properties;
mod reader;
mod remarks;
mod roles;
mod tiled;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use map::LayerChoice;
pub use options::{MapOptions, Options, SpriteOptions};
pub use output::Import;
pub use remarks::Fate;
pub use roles::BoxRole;

use self::aseprite::Sprite;
use self::budget::{Budget, Outcome, SAVE_AGAIN, refuse};
use self::map::Map;
use self::output::{Made, Stems};
use self::reader::Reader;
use self::remarks::Remarks;
use crate::character::Character;
use crate::format::Content;
use crate::job::Progress;
use crate::paths::absolute;
use crate::text::has_ending;

/// How the names of sources end. What a file is, though, is told from its content.
pub const ENDINGS: [&str; 8] = ["aseprite", "ase", "json", "tmx", "tmj", "xml", "ldtk", "air"];

pub fn is_source(path: &Path) -> bool {
    ENDINGS.iter().any(|ending| has_ending(path, ending))
}

/// Whether this character's file was imported from that sprite.
pub fn was_made_of(character: &Path, source: &Path) -> bool {
    aseprite::source_of(character).is_some_and(|recorded| recorded == absolute(source))
}

/// A source, read whole.
pub struct Original {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Maps(Vec<Map>),
    Sprite(Box<Sprite>),
    Actions(Box<Character>, Remarks),
}

/// What there is to choose about a source.
pub enum Choices {
    Map(Vec<LayerChoice>),
    /// The names of its slices, and those of the layers that could be boxes.
    Sprite {
        slices: Vec<String>,
        layers: Vec<String>,
    },
    None,
}

impl Original {
    pub fn read(path: &Path, progress: &Progress) -> Outcome<Self> {
        let kind = Kind::read(path, &mut Reader::new(path, Budget::new(progress)));
        Ok(Self { path: path.into(), kind: kind.map_err(|error| error.under_file(path))? })
    }

    pub fn choices(&self) -> Choices {
        match &self.kind {
            Kind::Maps(maps) => Choices::Map(map::choices(maps)),
            Kind::Sprite(sprite) => Choices::Sprite { slices: sprite.slice_names(), layers: sprite.layer_names() },
            Kind::Actions(..) => Choices::None,
        }
    }

    /// What was chosen when this sprite was last imported into `out`, as far as it still applies.
    pub fn last_choices(&self, out: &Path) -> Option<SpriteOptions> {
        if let Kind::Sprite(sprite) = &self.kind { aseprite::last_choices(sprite, out) } else { None }
    }

    /// It looks in `out` for what an earlier import of a sprite has become, and writes nothing.
    pub fn convert(&self, options: &Options, out: &Path, progress: &Progress) -> Outcome<Import> {
        let budget = &mut Budget::new(progress);
        let import = match &self.kind {
            Kind::Maps(maps) => map::levels(maps, &options.map, budget),
            Kind::Sprite(sprite) => aseprite::convert(sprite, &self.path, options, out, budget),
            Kind::Actions(character, remarks) => {
                let content = Content::Character(Character::clone(character).into());
                Ok(Import {
                    files: vec![Made::document(&Stems::default().like(&character.name), content)],
                    remarks: remarks.clone(),
                })
            }
        };
        import.map_err(|error| error.under_file(&self.path))
    }
}

impl Kind {
    fn read(path: &Path, reader: &mut Reader) -> Outcome<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let bytes = reader.bytes(path)?.or_else(|cause| refuse(format!("cannot read it: {cause}")))?;
        if bytes.is_empty() {
            return refuse(format!("the file is empty. {SAVE_AGAIN}"));
        }
        if aseprite::binary::is_one(&bytes) {
            return Ok(Self::Sprite(aseprite::binary::read(&bytes, &name, &mut reader.budget)?.into()));
        }
        let rough = air::text(&bytes);
        reader::check_is_merged(&rough)?;
        if reader::is_xml(&rough) && !has_ending(path, "air") {
            return Ok(Self::Maps(vec![tiled::read(&reader::text(bytes)?, &name, reader)?]));
        }
        if rough.trim_start().starts_with('{') && !has_ending(path, "air") {
            return Self::read_json(&reader::text(bytes)?, &name, reader);
        }
        if has_ending(path, "air") || rough.to_ascii_lowercase().contains("[begin action") {
            let mut remarks = Remarks::default();
            return Ok(Self::Actions(air::read(&rough, &name, &mut reader.budget, &mut remarks)?.into(), remarks));
        }
        refuse(match () {
            () if has_ending(path, "ron") => "a level or a character needs no import. Just open it.".into(),
            () if is_source(path) => {
                format!("it does not start as its kind of file does. {SAVE_AGAIN}")
            }
            () => format!("this kind of file cannot be imported. {WHAT_CAN}"),
        })
    }

    fn read_json(text: &str, name: &str, reader: &mut Reader) -> Outcome<Self> {
        let keys_of = |text: &str| reader::json::<BTreeMap<String, serde::de::IgnoredAny>>(text);
        let keys = match keys_of(text) {
            Ok(keys) => keys,
            Err(error) => {
                let mended = aseprite::json::with_breaks_escaped(text);
                let is_export = keys_of(&mended).is_ok_and(|keys| keys.contains_key("frames"));
                return if is_export { Self::read_json(&mended, name, reader) } else { Err(error) };
            }
        };
        let has = |wanted: &[&str]| wanted.iter().any(|&key| keys.contains_key(key));
        match () {
            () if has(&["frames"]) => Ok(Self::Sprite(aseprite::json::read(text, name, reader)?.into())),
            () if has(&["layerInstances"]) => {
                refuse("this is one level of an LDtk project, whose .ldtk file names its values. Import that.")
            }
            () if has(&["jsonVersion", "defs", "levels", "worlds"]) => ldtk::read(text, reader).map(Self::Maps),
            () if has(&["layers"]) && has(&["tilewidth", "orientation", "tilesets"]) => {
                Ok(Self::Maps(vec![tiled::read(text, name, reader)?]))
            }
            () if has(&["tilewidth", "tilecount"]) => refuse(tiled::not_a_map("tileset")),
            () if has(&["object"]) => refuse(tiled::not_a_map("template")),
            () => refuse(format!("this JSON is of no known kind. {WHAT_CAN}")),
        }
    }
}

const WHAT_CAN: &str =
    "Choose a sprite or a JSON export from Aseprite, a Tiled map, an LDtk project or a MUGEN .air file.";
