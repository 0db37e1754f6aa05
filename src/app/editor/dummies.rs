//! A character's dummy: fitted when it is first opened, and from then on as the user left it.

use std::path::Path;

use super::Editor;
use super::animation::Cursor;
use super::request::FilePurpose;
use super::tab::Tab;
use super::tab::effect::Effect;
use super::tab::preview::Who;

impl Editor {
    /// The dummy of a character that has just been opened can be fitted once its sheet has been read.
    pub(super) fn fit_dummy(&mut self) {
        let is_settled =
            self.document().as_character().is_some_and(|character| self.project.sheets().is_settled(character));
        if is_settled && !self.tab().has_fitted_dummy {
            let pixels = self.pixels().cloned();
            self.tab_mut().fit_dummy(pixels.as_deref());
            self.recall_dummy();
            self.tab_mut().known_dummy = self.tab().preview.as_ref().map(|preview| preview.dummy.settings());
            self.in_tab(Tab::catch_up);
            self.tab_mut().frame_figure(pixels.as_ref(), Effect::FitAgain);
        }
    }

    /// Another clip may reach much further than the last.
    pub(super) fn go_to(&mut self, cursor: Cursor) {
        let is_other_clip = self.tab().edited_character().is_some_and(|edited| edited.cursor.clip != cursor.clip);
        self.in_tab(|tab, document| tab.go_to(document, cursor));
        if is_other_clip {
            let pixels = self.pixels().cloned();
            self.tab_mut().frame_figure(pixels.as_ref(), Effect::KeepInSight);
        }
    }

    fn recall_dummy(&mut self) {
        let remembered = self.document().path().and_then(|path| self.preferences.dummy_of(path)).cloned();
        let Some((preview, settings)) = self.tab().preview.as_ref().zip(remembered) else { return };
        let dummy = preview.dummy.with_settings(settings.clone());
        self.tab_mut().set_dummy(dummy);
        if let Who::Other(path) = settings.who
            && self.host.metadata(Path::new(&path)).is_some()
        {
            self.choose_character(FilePurpose::Dummy, path);
        }
    }

    pub(super) fn remember_dummy(&mut self) {
        let tab = &mut self.tabs[self.active];
        let Some((preview, path)) = tab.preview.as_ref().zip(self.project[tab.document].path()) else { return };
        let settings = preview.dummy.settings();
        if tab.has_fitted_dummy && tab.known_dummy.as_ref() != Some(&settings) {
            self.preferences.remember_dummy(path, settings.clone());
            tab.known_dummy = Some(settings);
        }
    }
}
