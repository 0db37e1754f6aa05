//! The backdrops of the active level: adding one, and what is shown of them.

use std::path::Path;

use super::Editor;
use super::document::Edit;
use super::tab::effect::Effect;
use crate::app::backdrop::{self, PlacedMosaic};
use crate::level::Backdrop;
use crate::support::fresh_names::FreshNames;
use crate::support::text::has_extension;

impl Editor {
    pub fn backdrops(&self) -> &[Backdrop] {
        &self.items().level().settings.backdrops
    }

    /// What the canvas draws behind the boxes.
    pub fn shown_backdrops(&self) -> Vec<PlacedMosaic> {
        self.project.pictures().shown(self.backdrops())
    }

    pub fn backdrop_faults(&self) -> impl Iterator<Item = String> {
        self.backdrops().iter().filter_map(|backdrop| self.project.pictures().fault_of(backdrop))
    }

    /// Whether this file, dropped alone on the window, is to go behind the active level. A PNG on a level that is only
    /// standing in is more likely a sprite sheet, whose dialog offers both.
    pub fn takes_as_backdrop(&self, path: &Path) -> bool {
        let is_picture = backdrop::EXTENSIONS.iter().any(|extension| has_extension(path, extension));
        let may_be_a_sheet = has_extension(path, "png") && self.document().is_untouched();
        is_picture && !may_be_a_sheet && self.document().as_level().is_some()
    }

    /// In front of the others. `path` is absolute.
    pub(super) fn add_backdrop(&mut self, path: &Path) {
        if self.document().as_level().is_none() {
            return;
        }
        let mut names = FreshNames::among(self.backdrops().iter().map(|backdrop| backdrop.name.as_str()));
        let name = names.like(&path.file_stem().unwrap_or_default().to_string_lossy());
        let backdrop = Backdrop::new(name, path.to_string_lossy());
        self.in_tab(|tab, document| {
            tab.cancel_gesture(document);
            tab.select(document, Default::default());
            tab.edit(document, "Add backdrop", Edit::settings(|settings| settings.backdrops.push(backdrop)));
            tab.commit(document);
            tab.awaits_backdrop = true;
        });
    }

    /// Tells the tab where its backdrops are. It frames them if one has just been added, or if it has nothing else.
    pub(super) fn follow_backdrops(&mut self) {
        if self.project.pictures().is_reading() {
            return;
        }
        let bounds = PlacedMosaic::area_of(&self.shown_backdrops()).map(|area| area.bounds());
        let is_bare = self.tab().scene.boxes.is_empty() && self.items().level().settings.field.is_none();
        let tab = self.tab_mut();
        let is_first = std::mem::replace(&mut tab.backdrop_bounds, bounds).is_none();
        if std::mem::take(&mut tab.awaits_backdrop) || (is_first && is_bare) {
            tab.effects.extend(bounds.map(Effect::Frame));
        }
    }
}
