//! Clicks, drags and keys at random. `MONKEYS=200 cargo test monkey` lets more of them loose.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;

use super::Window;
use crate::app::cli::Listening;
use crate::app::editor::command::{Command, MENUS};
use crate::app::editor::document::{Document, DocumentId};
use crate::app::editor::project::Loader;
use crate::app::editor::samples::SAMPLES;
use crate::app::editor::{Dialog, FilePurpose, Request};
use crate::app::live::tests::TestGame;
use crate::character::Character;
use crate::format::Content;
use crate::level::LevelBox;

const KEYS: [Key; 16] = [
    Key::Delete,
    Key::Escape,
    Key::Enter,
    Key::Tab,
    Key::ArrowLeft,
    Key::ArrowDown,
    Key::Space,
    Key::Z,
    Key::Y,
    Key::A,
    Key::D,
    Key::S,
    Key::R,
    Key::C,
    Key::V,
    Key::W,
];
const TEXTS: [&str; 8] = ["0", "-3", "2,5", "1e9", "", "hero", "É\"\\", "999"];

/// What only a document's own edits change: a level's actors also follow their characters.
type State = (Option<Arc<Character>>, Vec<LevelBox>);

fn state(document: &Document) -> State {
    (document.as_character().cloned(), document.as_level().map(|level| level.level().boxes.clone()).unwrap_or_default())
}

struct Monkey {
    window: Window,
    rng: Rng,
    is_pressing: bool,
    /// One that the editor watches live.
    game: Option<TestGame>,
    /// Each tab as it was when it opened, by its id.
    firsts: BTreeMap<DocumentId, State>,
}

impl Monkey {
    fn act(&mut self) {
        let editor = self.window.editor();
        if let Some((game, live)) = self.game.as_mut().zip(editor.live.as_ref()) {
            game.run(3, &live.session);
        }
        if editor.undo_label().is_none() {
            self.firsts.entry(editor.tab().document).or_insert_with(|| state(editor.document()));
        }
        // File dialogs would lead it out of its folder.
        if matches!(self.window.editor().dialog, Some(Dialog::ChooseFile(_))) {
            self.send(Request::CloseDialog);
        }
        match self.rng.u8(..22) {
            20.. => self.drag_cells_or_frames(),
            0..4 => {
                let at = self.place_on_canvas();
                self.is_pressing ^= true;
                self.window.button(at, PointerButton::Primary, self.is_pressing);
            }
            4..7 => {
                let at = self.place_on_canvas();
                self.window.point_at(at);
            }
            7..10 if !self.is_pressing => self.click_a_widget(),
            7..13 => {
                let modifiers = [Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT][self.rng.usize(..3)];
                self.window.harness.key_press_modifiers(modifiers, KEYS[self.rng.usize(..KEYS.len())]);
            }
            13 => {
                self.window.harness.event(Event::Text(TEXTS[self.rng.usize(..TEXTS.len())].into()));
                self.window.harness.key_press(Key::Enter);
            }
            _ if self.window.editor().dialog.is_some() => self.click_a_widget(),
            14 => {
                let often =
                    [Command::Undo, Command::Delete, Command::RunOrPause, Command::EditCharacter, Command::CloseTab];
                let command = often[self.rng.usize(..often.len())];
                self.send(Request::Command(command));
            }
            _ => {
                let commands = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied());
                let commands: Vec<_> = commands.filter(|&command| self.window.editor().can(command)).collect();
                let command = self
                    .rng
                    .choice(commands)
                    .filter(|command| ![Command::Quit, Command::New, Command::Listen].contains(command));
                command.into_iter().for_each(|command| self.send(Request::Command(command)));
            }
        }
        self.window.harness.step();
    }

    fn send(&mut self, request: Request) {
        self.window.harness.state_mut().editor.handle(request);
        self.window.harness.step();
    }

    /// Mostly on a box or one of its corners.
    fn place_on_canvas(&mut self) -> Pos2 {
        let (camera, anywhere) = (self.window.camera(), [self.rng.f32(), self.rng.f32()]);
        let item = self.rng.choice(&self.window.tab().scene.boxes).filter(|_| self.rng.u8(..4) > 0);
        let on_box = item.map(|item| if self.rng.bool() { item.bounds.center() } else { item.bounds.max });
        camera.viewport.clamp(on_box.map_or(camera.viewport.lerp_inside(anywhere), |at| camera.screen_from_world(at)))
    }

    /// Over the picker's cells, with the keys that make a clip of them, or else from a frame to a clip or another frame.
    fn drag_cells_or_frames(&mut self) {
        if self.window.editor().dialog.is_none() && self.rng.u8(..3) == 0 {
            let command = [Command::MakeClips, Command::PickCell, Command::SplitClip][self.rng.usize(..3)];
            self.send(Request::Command(command));
            self.window.harness.run_steps(2);
        }
        let is_picking = matches!(self.window.editor().dialog, Some(Dialog::MakeClips | Dialog::PickCell));
        let starts =
            if is_picking { ["Cells of the sheet"; 2] } else { ["Frame ", ["Clip ", "Frame "][self.rng.usize(..2)]] };
        let ends = starts.map(|start| {
            let nodes =
                self.window.harness.query_all_by(|node| node.label().is_some_and(|label| label.starts_with(start)));
            let places: Vec<_> = nodes.map(|node| node.rect()).collect();
            self.rng.choice(places).map(|place| place.lerp_inside([self.rng.f32(), 0.4 + 0.2 * self.rng.f32()]))
        });
        let [Some(from), Some(to)] = ends else { return };
        self.window.drag_on_screen(from, to, PointerButton::Primary);
        self.is_pressing = false;
        if is_picking && self.rng.bool() {
            self.window.harness.key_press(Key::Enter);
        }
    }

    fn click_a_widget(&mut self) {
        let roles = [Role::Button, Role::CheckBox, Role::ListItem, Role::SpinButton, Role::TextInput, Role::ComboBox];
        let nodes = self.window.harness.query_all_by(|node| roles.contains(&node.role()));
        let places: Vec<_> = nodes.filter_map(|node| node.accesskit_node().bounding_box()).collect();
        // A dialog's widgets come last.
        let first = match self.window.editor().dialog {
            Some(Dialog::MakeClips | Dialog::PickCell) => places.len().saturating_sub(24),
            Some(_) => places.len().saturating_sub(4),
            None => 0,
        };
        let Some(place) = self.rng.choice(&places[first..]) else { return };
        let at = pos2((place.x0 + place.x1) as f32 / 2.0, (place.y0 + place.y1) as f32 / 2.0);
        [true, false].into_iter().for_each(|pressed| self.window.button(at, PointerButton::Primary, pressed));
        self.is_pressing = false;
    }

    fn undo_and_redo_everything(&mut self) {
        self.send(Request::Command(Command::Cancel));
        let id = self.window.tab().document;
        let editor = &mut self.window.harness.state_mut().editor;
        let last = state(editor.document());
        let mut steps = 0;
        while editor.can(Command::Undo) {
            editor.handle(Request::Command(Command::Undo));
            steps += 1;
        }
        assert!(self.firsts.get(&id).is_none_or(|first| *first == state(editor.document())));
        for _ in 0..steps {
            editor.handle(Request::Command(Command::Redo));
        }
        assert!(state(editor.document()) == last);
        self.window.harness.step();
    }

    /// Characters first, as a level may need what they have gained.
    fn save_and_load_every_tab(&mut self) {
        let editor = self.window.editor();
        let mut tabs: Vec<_> = editor.tabs().iter().map(|tab| tab.document).collect();
        tabs.retain(|&id| !editor.project[id].is_live());
        tabs.sort_by_key(|&id| editor.project[id].as_character().is_none());
        for id in tabs {
            self.send(Request::CloseDialog);
            self.send(Request::Activate(id));
            while self.window.tab().is_keeping() {
                self.window.harness.step();
            }
            self.undo_and_redo_everything();
            let unnamed = self.window.path(&format!("tab {}.ron", id.0));
            let path = self.window.editor().document().path().map_or(unnamed, Into::into);
            self.send(Request::FileChosen(FilePurpose::Save(None), path.clone()));
            assert_eq!(self.window.editor().dialog, None);
            let editor = self.window.editor();
            match Loader::new(editor.host.clone()).load(&path).unwrap().content {
                Content::Character(loaded) => assert_eq!(loaded.clips, editor.document().as_character().unwrap().clips),
                Content::Level(loaded) => {
                    let open = editor.items().level();
                    assert_eq!((&loaded.boxes, &loaded.expect), (&open.boxes, &open.expect));
                }
            }
        }
    }
}

#[test]
fn a_monkey_leaves_documents_that_save_and_load() {
    for seed in 0..std::env::var("MONKEYS").map_or(5, |number| number.parse().unwrap()) {
        println!("seed {seed}");
        let title = ["Duel", "Sword, enemies and a trap", "Knight", "Boss fight"].get(seed % 5);
        let sample = title.map(|title| SAMPLES.iter().position(|sample| sample.title == *title).unwrap());
        let first =
            sample.map_or(Request::Listen(Listening { port: 0, allowed_origins: Vec::new() }), Request::OpenSample);
        let mut monkey = Monkey {
            window: Window::opening(first, tempfile::tempdir().unwrap().into()),
            rng: Rng::with_seed(seed as u64),
            is_pressing: false,
            game: title.is_none().then(|| TestGame::new(24.0)),
            firsts: BTreeMap::new(),
        };
        for _ in 0..2 {
            (0..100).for_each(|_| monkey.act());
            monkey.save_and_load_every_tab();
        }
    }
}
