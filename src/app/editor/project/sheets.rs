//! The sprite sheets in use: read in the background, and again when the artist saves.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crate::app::analysis::lint::cells_outside;
use crate::app::editor::pixels::Pixels;
use crate::app::host::{Host, Task};
use crate::character::Character;

#[derive(Default)]
pub struct Sheet {
    /// The last that could be read, so that a file caught in mid-save does not flicker.
    pub pixels: Option<Arc<Pixels>>,
    pub fault: Option<String>,
    reading: Option<Task<Result<Pixels, String>>>,
}

/// By absolute path.
#[derive(Default)]
pub struct Sheets(BTreeMap<String, Sheet>);

impl Sheets {
    pub fn get(&self, path: &str) -> Option<&Sheet> {
        self.0.get(path)
    }

    pub fn pixels_of(&self, character: &Character) -> Option<&Arc<Pixels>> {
        self.get(character.sheet.as_ref()?)?.pixels.as_ref()
    }

    /// The character has no sheet, or that has been read as far as it can be.
    pub fn is_settled(&self, character: &Character) -> bool {
        character.sheet.as_ref().is_none_or(|path| self.get(path).is_some_and(|sheet| sheet.reading.is_none()))
    }

    /// Why the character's sheet cannot be read, or which of its cells lie outside it.
    pub fn fault_of(&self, character: &Character) -> Option<String> {
        let sheet = self.get(character.sheet.as_ref()?)?;
        sheet.fault.clone().or_else(|| cells_outside(character, sheet.pixels.as_ref()?.0.dimensions()))
    }

    pub fn pixels(&self) -> impl Iterator<Item = (&str, &Arc<Pixels>)> {
        self.0.iter().filter_map(|(path, sheet)| Some((path.as_str(), sheet.pixels.as_ref()?)))
    }

    pub fn is_reading(&self) -> bool {
        self.0.values().any(|sheet| sheet.reading.is_some())
    }

    pub(super) fn keep_only(&mut self, wanted: &BTreeSet<&str>) {
        self.0.retain(|path, _| wanted.contains(path.as_str()));
    }

    pub(super) fn read(&mut self, host: &Arc<dyn Host>, path: &str) {
        let reader = host.clone();
        let file = Path::new(path).to_owned();
        let task = Task::start(&**host, move |_| Some(reader.read(&file).and_then(Pixels::decode)));
        self.0.entry(path.into()).or_default().reading = Some(task);
    }

    pub(super) fn poll(&mut self, host: &dyn Host) {
        for (path, sheet) in &mut self.0 {
            let Some(read) = Task::finish(&mut sheet.reading) else { continue };
            match read.unwrap_or_else(|error| Err(error.to_string())) {
                Ok(pixels) => *sheet = Sheet { pixels: Some(pixels.into()), ..Sheet::default() },
                Err(cause) => {
                    sheet.fault = Some(format!("The sheet {path} cannot be read: {cause}"));
                    sheet.pixels.take_if(|_| host.metadata(path.as_ref()).is_none());
                }
            }
        }
    }
}
