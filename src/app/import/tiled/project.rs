//! Finds and reads the .tiled-project that a map belongs to. The map itself does not name it.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::classes::{Class, Classes};
use super::property::Members;
use crate::app::import::notes::{ImportNotes, NoteKind, quoted};
use crate::app::import::reader::{Reader, json};
use crate::app::paths::absolute;
use crate::support::text::has_extension;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "struct Project")]
struct TiledProject {
    folders: Vec<String>,
    property_types: Vec<PropertyType>,
    /// Where objects had their defaults before Tiled 1.9.
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    r#type: String,
    use_as: Option<Vec<String>>,
    members: Members,
}

/// The classes of the nearest project, in the map's folder or above it, that lists the map's folder. If none lists it,
/// those of the nearest.
pub fn classes(reader: &mut Reader, notes: &mut ImportNotes) -> Classes {
    let map_folder = absolute(&reader.locate("."));
    let mut nearest = None;
    for folder in map_folder.ancestors() {
        let mut listing = Vec::new();
        for path in projects_in(folder) {
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            let Ok(Ok(project)) = reader.open("project", &path, |_, text| json::<TiledProject>(text)) else {
                notes.skipped("the classes of project", "it cannot be read. Save it again from Tiled", name);
                continue;
            };
            if project.folders.iter().any(|listed| map_folder.starts_with(absolute(&folder.join(listed)))) {
                listing.push((name, project));
            } else {
                nearest.get_or_insert((name, project));
            }
        }
        let mut listing = listing.into_iter();
        if let Some((name, project)) = listing.next() {
            for (other, _) in listing {
                let why = "another beside it lists the map too, and comes first by name";
                notes.skipped("the classes of project", why, other);
            }
            return project.classes(name, notes);
        }
    }
    nearest.map(|(name, project)| project.classes(name, notes)).unwrap_or_default()
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut projects: Vec<_> = paths.filter(|path| has_extension(path, "tiled-project")).collect();
    projects.sort();
    projects
}

impl TiledProject {
    fn classes(self, name: String, notes: &mut ImportNotes) -> Classes {
        let mut classes = Classes::default();
        for known in self.property_types.into_iter().filter(|known| known.r#type == "class") {
            classes.add(known.name, Class { uses: known.use_as, members: known.members });
        }
        if !classes.is_empty() {
            let why = "it is the nearest to the map, so its classes give the defaults";
            notes.add(NoteKind::Guessed, "project", why, name);
        }
        if !self.object_types_file.is_empty() {
            let why = "they are not read. Save the project in Tiled 1.9 or later, which makes classes of them";
            notes.skipped("the object types of file", why, quoted(&self.object_types_file));
        }
        classes
    }
}
