//! The files that an import makes, and writing all of them or none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use image::RgbaImage;

use super::budget::{Budget, Outcome};
use super::remarks::Remarks;
use crate::format::{Content, FileError};
use crate::job::Progress;
use crate::text::count;

/// A finished conversion, of which nothing is on disk yet.
#[derive(Default)]
pub struct Import {
    pub files: Vec<Made>,
    pub remarks: Remarks,
}

pub struct Made {
    /// With no folder in it.
    pub name: String,
    pub product: Product,
}

pub enum Product {
    /// A level or a character, and its text if that is not what it would be written as.
    Document(Box<Content>, Option<Vec<u8>>),
    /// A character's PNG, and what it shows.
    Sheet(Vec<u8>, RgbaImage),
    /// Any other file, and what it is for.
    Companion(&'static str, Vec<u8>),
}

impl Made {
    pub(super) fn document(stem: &str, content: Content) -> Self {
        Self { name: format!("{stem}.ron"), product: Product::Document(content.into(), None) }
    }

    pub fn content(&self) -> Option<&Content> {
        if let Product::Document(content, _) = &self.product { Some(content) } else { None }
    }

    /// Such as "a level of 12 boxes on 2 layers".
    pub fn summary(&self) -> String {
        match &self.product {
            Product::Sheet(..) => "its sprite sheet".into(),
            Product::Companion(purpose, _) => (*purpose).into(),
            Product::Document(content, _) => match &**content {
                Content::Level(level) => {
                    format!(
                        "a level of {} on {}",
                        count(level.boxes.len(), "box"),
                        count(level.settings.layers.len(), "layer")
                    )
                }
                Content::Character(character) => {
                    let frames = count(character.clips.iter().map(|clip| clip.frames.len()).sum(), "frame");
                    let (clips, boxes) = (count(character.clips.len(), "clip"), count(character.boxes.len(), "box"));
                    format!("a character of {clips}, {frames} and {boxes}")
                }
            },
        }
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let text;
        let bytes = match &self.product {
            Product::Sheet(bytes, _) | Product::Companion(_, bytes) | Product::Document(_, Some(bytes)) => bytes,
            Product::Document(content, None) => {
                let written = match &**content {
                    Content::Level(level) => level.to_ron(),
                    Content::Character(character) => character.to_ron(),
                };
                text = written.map_err(io::Error::other)?;
                text.as_bytes()
            }
        };
        let mut file = fs::File::create_new(path)?;
        io::Write::write_all(&mut file, bytes).and_then(|()| file.sync_all())
    }
}

impl Import {
    pub fn sheet(&self) -> Option<&RgbaImage> {
        self.files
            .iter()
            .find_map(|file| if let Product::Sheet(_, pixels) = &file.product { Some(pixels) } else { None })
    }

    /// The names of the files that it would replace.
    pub fn in_the_way(&self, out: &Path) -> Vec<&str> {
        self.files.iter().map(|file| &*file.name).filter(|name| out.join(name).symlink_metadata().is_ok()).collect()
    }

    /// Writes every file into `out`, over any that is there. If it fails, all is as it was.
    pub fn write(&self, out: &Path, progress: &Progress) -> Outcome {
        let missing = |folder: &&Path| !folder.as_os_str().is_empty() && folder.symlink_metadata().is_err();
        let new_folders: Vec<_> = out.ancestors().take_while(missing).collect();
        let written = fs::create_dir_all(out).map_err(cannot_write(out)).and_then(|()| self.write_into(out, progress));
        if written.is_err() {
            new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        written
    }

    fn write_into(&self, out: &Path, progress: &Progress) -> Outcome {
        let stage = tempfile::Builder::new().prefix(".hitscope-").tempdir_in(out).map_err(cannot_write(out))?;
        let mut moves = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let (draft, target) = (stage.path().join(format!("new {index}")), out.join(&file.name));
            file.write(&draft).map_err(cannot_write(&target))?;
            Budget::new(progress).advance(index + 1, self.files.len())?;
            // A link is moved aside like a file, since to follow it could lead out of the folder.
            match target.symlink_metadata() {
                Ok(found) if found.is_dir() => return Err(cannot_write(&target)(io::Error::other("it is a folder"))),
                Ok(_) => moves.push((target.clone(), stage.path().join(format!("old {index}")))),
                Err(_) => {}
            }
            moves.push((draft, target));
        }
        move_all(&moves).map_err(cannot_write(out))
    }
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::new(format!("cannot write there: {error}. Choose another folder.")).in_file(path)
}

/// Takes back the moves made so far if one fails.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    moves.iter().enumerate().try_for_each(|(index, (from, to))| {
        fs::rename(from, to)
            .inspect_err(|_| moves[..index].iter().rev().for_each(|(from, to)| drop(fs::rename(to, from))))
    })
}

/// Turns any text into the stems of file names that every system takes, and that differ even where case is ignored.
#[derive(Default)]
pub(super) struct Stems(HashSet<String>);

impl Stems {
    pub fn like(&mut self, wanted: &str) -> String {
        const LONGEST: usize = 100;
        let words = wanted.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter));
        let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        let plain = joined[..joined.floor_char_boundary(LONGEST)].trim_start_matches('-');
        let plain = match plain.to_lowercase().trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            _ if plain.is_empty() => "imported".into(),
            // Windows keeps these for devices.
            "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("{plain}_"),
            _ => plain.to_owned(),
        };
        let mut stem = plain.clone();
        let mut number = 1;
        while !self.0.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{plain}_{number}");
        }
        stem
    }
}
