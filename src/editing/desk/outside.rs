//! Files that other programs change while they are open here.

use std::path::{Path, PathBuf};

use super::files::NOT_OPENED;
use super::{Desk, Dialog};
use crate::editing::Effect;
use crate::editing::paths::character_at;
use crate::format::FileError;

impl Desk {
    /// Calls `wake` when a document, a character or a sheet changes on disk.
    pub fn wake_on_changes(&self, wake: impl Fn() + Clone + Send + 'static) {
        self.watch.tell(wake.clone());
        self.sheets.watch.tell(wake);
    }

    pub(super) fn follow_files(&mut self) {
        let documents = self.tabs.iter().map(|tab| &tab.document);
        let actors =
            documents.clone().flat_map(|document| &document.level().actors).filter(|actor| !actor.path.is_empty());
        let files = documents.filter_map(|document| document.path()).chain(actors.map(|actor| Path::new(&actor.path)));
        self.changed_files.extend(self.watch.changed(files).into_iter().map(PathBuf::from));
        // Nothing changes under the pointer, or behind a question.
        while self.dialog.is_none()
            && !self.editor().tools.is_busy()
            && !self.editor().document.is_mid_step()
            && let Some(path) = self.changed_files.pop_first()
        {
            self.follow_file(&path);
        }
    }

    /// Shows what a file has become, in its own tab and in the actors that play it, or asks if that would hide edits.
    pub(super) fn follow_file(&mut self, path: &Path) {
        let Some(index) = self.tabs.iter().position(|tab| tab.document.path() == Some(path)) else {
            return self.follow_character(path);
        };
        let document = &mut self.tabs[index].document;
        let title = document.title();
        if !path.exists() {
            document.lose_file();
            return self.editor_mut().warn(format!("{title} is gone from its folder. Save it to keep it."));
        }
        if !document.has_changed_on_disk() {
            return;
        }
        if document.has_edits_of_its_own() {
            self.activate(index);
            return self.dialog = Some(Dialog::ChangedOnDisk(None));
        }
        if let Err(error) = self.reload(index) {
            self.editor_mut().warn(format!("{title} has changed on disk, and was not reloaded. {}", error.headline()));
        }
    }

    /// The answer to [`Dialog::ChangedOnDisk`] that takes the file.
    pub(super) fn reload_active(&mut self) {
        if let Err(error) = self.reload(self.active) {
            self.dialog = Some(Dialog::Error(NOT_OPENED, error));
        }
    }

    fn reload(&mut self, index: usize) -> Result<(), FileError> {
        let tab = &mut self.tabs[index];
        let Some((path, read)) = tab.document.path().map(PathBuf::from).zip(tab.document.read_file()) else {
            return Ok(());
        };
        if let Err(error) = read.and_then(|source| tab.document.reload(source)) {
            tab.document.lose_file();
            return Err(error.in_file(&path));
        }
        tab.catch_up();
        tab.effects.push(Effect::DropTyping);
        let notice = format!("Reloaded {}. Undo brings back what was here.", tab.document.title());
        self.share_characters(Vec::new());
        self.editor_mut().inform(notice);
        Ok(())
    }

    /// One that is on stage and has no tab.
    fn follow_character(&mut self, path: &Path) {
        let name = path.to_string_lossy();
        let actors = self.tabs.iter().flat_map(|tab| &tab.document.level().actors);
        let playing: Vec<_> = actors.filter(|actor| actor.path == name).map(|actor| actor.character.clone()).collect();
        match character_at(path) {
            Ok(character) if playing.iter().all(|known| *known == character) => {}
            Ok(character) => self.tabs.iter_mut().for_each(|tab| tab.document.adopt(&name, &character)),
            Err(_) if playing.is_empty() => {}
            Err(error) => self.editor_mut().warn(format!("A character was not reloaded. {}", error.headline())),
        }
    }
}
