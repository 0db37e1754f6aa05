//! A project of 1,000 levels: how soon its tree shows, and what an edit of one character costs.

use std::sync::Arc;
use std::time::Duration;

use super::timing::{against, timed};
use crate::app::editor::tab::FrameInput;
use crate::app::editor::{Editor, Preferences, Request};
use crate::app::host::SystemHost;

const LEVELS: usize = 1000;
/// Each has two characters, which only its own levels use.
const FOLDERS: usize = 50;

pub fn measure() {
    let root = tempfile::tempdir().unwrap();
    for number in 0..LEVELS {
        let folder = root.path().join(format!("world-{}", number % FOLDERS));
        std::fs::create_dir_all(folder.join("characters")).unwrap();
        for file in ["characters/knight.ron", "characters/knight.png", "characters/slime.ron", "characters/slime.png"] {
            std::fs::copy(format!("levels/{file}"), folder.join(file)).unwrap();
        }
        std::fs::copy("levels/duel.ron", folder.join(format!("level-{number}.ron"))).unwrap();
    }
    let mut editor = Editor::new(Arc::new(SystemHost::new(|| {})), Preferences::default(), root.path().into());
    editor.handle(Request::Open(root.path().into()));
    let listing = until(&mut editor, |editor| editor.project.catalog().unwrap().files().count() >= LEVELS);
    let testing = listing + until(&mut editor, |editor| !editor.is_working());
    against("listing 1,000 levels", listing, "testing them all", testing);

    editor.handle(Request::Open(root.path().join("world-7/characters/knight.ron")));
    until(&mut editor, |editor| !editor.is_working());
    editor.handle(Request::EditCharacter("Ticks", Box::new(|edited| edited.clip_mut().frames[0].ticks += 1)));
    let retesting = until(&mut editor, |editor| !editor.is_working());
    against("testing again after an edit of a character", retesting, "testing them all", testing);
}

fn until(editor: &mut Editor, is_done: impl Fn(&Editor) -> bool) -> Duration {
    timed(|| {
        editor.update(FrameInput::default());
        while !is_done(editor) {
            std::thread::sleep(Duration::from_millis(1));
            editor.update(FrameInput::default());
        }
    })
}
