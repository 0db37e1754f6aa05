//! Clicks, drags and keys at random. `MONKEYS=200 cargo test monkey` lets more of them loose.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;

use super::Window;
use crate::character::Character;
use crate::editing::command::{Command, MENUS};
use crate::editing::document::Document;
use crate::editing::samples::SAMPLES;
use crate::editing::{Departure, Dialog, FilePurpose, Request};
use crate::format::{Content, Source};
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
    (document.rig().map(|rig| rig.draft.character.clone()), document.level().boxes.clone())
}

struct Monkey {
    window: Window,
    rng: Rng,
    is_pressing: bool,
    /// Each tab as it was when it opened, by its id.
    firsts: BTreeMap<u64, State>,
}

impl Monkey {
    fn act(&mut self) {
        let editor = self.window.editor();
        if editor.document.undo_label().is_none() {
            self.firsts.entry(editor.id).or_insert_with(|| state(&editor.document));
        }
        // File dialogs would lead it out of its folder.
        if matches!(self.window.desk().dialog, Some(Dialog::ChooseFile(_))) {
            self.send(Request::CloseDialog);
        }
        match self.rng.u8(..20) {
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
            _ if self.window.desk().dialog.is_some() => self.click_a_widget(),
            14 => {
                let often =
                    [Command::Undo, Command::Delete, Command::RunOrPause, Command::EditCharacter, Command::CloseTab];
                let command = often[self.rng.usize(..often.len())];
                self.send(Request::Command(command));
            }
            _ => {
                let commands = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied());
                let commands: Vec<_> = commands.filter(|&command| self.window.editor().can(command)).collect();
                let command =
                    self.rng.choice(commands).filter(|command| ![Command::Quit, Command::New].contains(command));
                command.into_iter().for_each(|command| self.send(Request::Command(command)));
            }
        }
        self.window.harness.step();
    }

    fn send(&mut self, request: Request) {
        self.window.harness.state_mut().desk.handle(request);
        self.window.harness.step();
    }

    /// Mostly on a box or one of its corners.
    fn place_on_canvas(&mut self) -> Pos2 {
        let (camera, anywhere) = (self.window.camera(), [self.rng.f32(), self.rng.f32()]);
        let item = self.rng.choice(&self.window.editor().scene.boxes).filter(|_| self.rng.u8(..4) > 0);
        let on_box = item.map(|item| if self.rng.bool() { item.bounds.center() } else { item.bounds.max });
        camera.viewport.clamp(on_box.map_or(camera.viewport.lerp_inside(anywhere), |at| camera.screen_from_world(at)))
    }

    fn click_a_widget(&mut self) {
        let roles = [Role::Button, Role::CheckBox, Role::ListItem, Role::SpinButton, Role::TextInput, Role::ComboBox];
        let nodes = self.window.harness.query_all_by(|node| roles.contains(&node.role()));
        let places: Vec<_> = nodes.filter_map(|node| node.accesskit_node().bounding_box()).collect();
        // A dialog's buttons come last.
        let first = if self.window.desk().dialog.is_some() { places.len().saturating_sub(4) } else { 0 };
        let Some(place) = self.rng.choice(&places[first..]) else { return };
        let at = pos2((place.x0 + place.x1) as f32 / 2.0, (place.y0 + place.y1) as f32 / 2.0);
        [true, false].into_iter().for_each(|pressed| self.window.button(at, PointerButton::Primary, pressed));
        self.is_pressing = false;
    }

    fn undo_and_redo_everything(&mut self) {
        let first = self.firsts.get(&self.window.editor().id);
        let document = &mut self.window.harness.state_mut().desk.editor_mut().document;
        document.commit();
        let last = state(document);
        let steps = std::iter::from_fn(|| document.undo_label().map(|_| document.undo())).count();
        first.into_iter().for_each(|first| assert_eq!(*first, state(document)));
        (0..steps).for_each(|_| document.redo());
        assert!(state(document) == last);
        self.window.harness.step();
    }

    /// Characters first, as a level may need what they have gained.
    fn save_and_load_every_tab(&mut self) {
        let mut tabs = Vec::from_iter(0..self.window.desk().tabs().len());
        tabs.sort_by_key(|&index| self.window.desk().tabs()[index].document.rig().is_none());
        for index in tabs {
            [Request::CloseDialog, Request::Activate(index)].into_iter().for_each(|request| self.send(request));
            while self.window.editor().is_keeping() {
                self.window.harness.step();
            }
            self.undo_and_redo_everything();
            let unnamed = self.window.path(&format!("tab {}.ron", self.window.editor().id));
            let path = self.window.editor().document.path().map_or(unnamed, Into::into);
            self.send(Request::FileChosen(FilePurpose::Save(None), path.clone()));
            if matches!(self.window.desk().dialog, Some(Dialog::BrokenReference(..))) {
                [Request::CloseDialog, Request::MendAndSave(path.clone(), None)]
                    .into_iter()
                    .for_each(|request| self.send(request));
            }
            assert_eq!(self.window.desk().dialog, None);
            let document = &self.window.editor().document;
            match Source::load(&path).unwrap().content() {
                Content::Character(loaded) => assert_eq!(loaded.clips, document.rig().unwrap().draft.character.clips),
                Content::Level(loaded) => {
                    assert_eq!((&loaded.boxes, &loaded.expect), (&document.level().boxes, &document.level().expect))
                }
            }
        }
    }
}

#[test]
fn a_monkey_leaves_documents_that_save_and_load() {
    for seed in 0..std::env::var("MONKEYS").map_or(3, |number| number.parse().unwrap()) {
        println!("seed {seed}");
        let title = ["Duel", "Sword, enemies and a trap", "Knight"][seed % 3];
        let sample = Departure::Sample(SAMPLES.iter().position(|sample| sample.title == title).unwrap());
        let window = Window::opening(sample, tempfile::tempdir().unwrap().into());
        let mut monkey =
            Monkey { window, rng: Rng::with_seed(seed as u64), is_pressing: false, firsts: BTreeMap::new() };
        for _ in 0..2 {
            (0..100).for_each(|_| monkey.act());
            monkey.save_and_load_every_tab();
        }
    }
}
