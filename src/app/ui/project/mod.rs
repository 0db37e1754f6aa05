//! The panels that are about a whole project, and about what ties its files together.

pub mod broken;

pub mod checks;

mod tree;

use std::path::Path;

pub use tree::FileTree;

use super::view::View;

/// Its path within the project, or else its name.
pub fn file_name(view: &View, file: &Path) -> String {
    match view.editor.project.catalog() {
        Some(catalog) => catalog.name_of(file),
        None => file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}
