//! Projects, on a host whose files are in memory and whose tasks run when a test says so.

mod live;

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;

use super::animation::Cursor;
use super::command::Command;
use super::document::{Edit, Missing, Repair};
use super::project::Symbol;
use super::tab::tools::{Button, Pointer};
use super::*;
use crate::app::host::MemoryHost;
use crate::character::Character;
use crate::geometry::Vec2;

const KNIGHT: &str = "/game/characters/knight.ron";
const DUEL: &str = "/game/duel.ron";

struct Fixture {
    host: Arc<MemoryHost>,
    editor: Editor,
}

impl Fixture {
    /// With the samples in `/game`, open as a project.
    fn new() -> Self {
        let host = Arc::new(MemoryHost::default());
        let names = ["arena", "duel", "two-boxes", "characters/knight", "characters/slime"];
        for name in names.map(|name| format!("{name}.ron")).into_iter().chain(["characters/knight.png".into()]) {
            let bytes = crate::format::read_file(&Path::new("levels").join(&name)).unwrap();
            host.write(&Path::new("/game").join(name), &bytes).unwrap();
        }
        let mut fixture = Self::on(host);
        fixture.open("/game");
        fixture
    }

    fn on(host: Arc<MemoryHost>) -> Self {
        Self { editor: Editor::new(host.clone(), Preferences::default(), "/samples".into()), host }
    }

    fn settle(&mut self) {
        self.editor.update(FrameInput::default());
        while self.host.run_tasks() || self.editor.is_working() {
            self.editor.update(FrameInput::default());
        }
    }

    fn send(&mut self, request: Request) {
        self.editor.handle(request);
        self.settle();
    }

    fn open(&mut self, path: &str) {
        self.send(Request::Open(path.into()));
    }

    fn rename(&mut self, symbol: Symbol, new: &str) {
        self.send(Request::FindUses(symbol, None));
        self.send(Request::RenameEverywhere(new.into()));
    }

    fn text(&self, path: &str) -> String {
        self.host.texts().remove(Path::new(path)).unwrap()
    }

    fn rewrite(&mut self, path: &str, old: &str, new: &str) {
        assert!(self.text(path).contains(old), "{old}");
        self.host.write(path.as_ref(), self.text(path).replace(old, new).as_bytes()).unwrap();
        self.settle();
    }

    fn failing(&self) -> Vec<String> {
        let catalog = self.editor.project.catalog().unwrap();
        let failing = catalog.files().filter(|(_, report)| !report.unwrap().failures.is_empty());
        failing.map(|(path, _)| catalog.name_of(path)).collect()
    }

    fn replaced(&self, old: &str, new: &str) -> BTreeMap<PathBuf, String> {
        self.host.texts().into_iter().map(|(path, text)| (path, text.replace(old, new))).collect()
    }
}

#[test]
fn opening_reads_nothing_on_the_thread_of_the_window() {
    let mut fixture = Fixture::on(Fixture::new().host);
    fixture.host.state().reads.clear();
    fixture.editor.handle(Request::Open("/game".into()));
    fixture.editor.handle(Request::Open(DUEL.into()));
    fixture.editor.update(FrameInput::default());
    assert!(fixture.host.state().reads.is_empty());
    fixture.settle();
    assert_eq!(fixture.editor.document().title(), "duel.ron");
}

#[test]
fn an_edit_of_a_character_reruns_only_the_levels_that_use_it() {
    let mut fixture = Fixture::new();
    fixture.open(KNIGHT);
    fixture.host.state().reads.clear();
    let slow_down = |edited: &mut animation::EditedCharacter| {
        for clip in &mut edited.character_mut().clips {
            clip.frames[0].ticks += 30;
        }
    };
    fixture.send(Request::EditCharacter("Ticks", Box::new(slow_down)));
    let reads = fixture.host.state().reads.clone();
    assert!(reads.contains(&DUEL.into()) && !reads.contains(&"/game/two-boxes.ron".into()), "{reads:?}");
    assert!(fixture.failing().contains(&"duel.ron".into()));
    fixture.send(Request::Command(Command::Undo));
    assert_eq!(fixture.failing(), [""; 0]);
}

#[test]
fn a_rename_changes_the_name_and_nothing_else_and_is_undone_and_redone() {
    for (symbol, old, new) in [
        (Symbol::Layer("hurt".into()), "\"hurt\"]", "\"flesh\"]"),
        (Symbol::Clip(KNIGHT.into(), "slash".into()), "\"slash\"", "\"cut\""),
    ] {
        let mut fixture = Fixture::new();
        fixture.rewrite(DUEL, "Level(", "// keep me\nLevel( // and me");
        let before = fixture.host.texts();
        let after = fixture.replaced(old, new);
        assert_ne!(before, after);
        fixture.rename(symbol, new.trim_matches(['"', ']']));
        for (path, text) in fixture.host.texts() {
            assert_eq!(text, after[&path]);
        }
        assert_eq!(fixture.failing(), [""; 0]);
        fixture.send(Request::Command(Command::Undo));
        assert_eq!(fixture.host.texts(), before);
        fixture.send(Request::Command(Command::Redo));
        assert_eq!(fixture.host.texts(), after);
        assert!(fixture.editor.project.documents().all(|document| !document.has_unsaved_edits()));
    }
}

#[test]
fn a_box_of_a_character_is_renamed_in_the_expectations_of_closed_levels() {
    let mut fixture = Fixture::new();
    assert!(fixture.text(DUEL).contains("/body"));
    fixture.rename(Symbol::CharacterBox(KNIGHT.into(), "body".into()), "torso");
    assert!(fixture.text(DUEL).contains("/torso") && fixture.failing().is_empty());
}

#[test]
fn a_file_moves_with_every_path_to_it_and_from_it() {
    let mut fixture = Fixture::new();
    let before = fixture.host.texts();
    fixture.open(KNIGHT);
    fixture.rename(Symbol::File(KNIGHT.into()), "../heroes/paladin");
    assert!(fixture.text(DUEL).contains("\"heroes/paladin.ron\"") && fixture.failing().is_empty());
    assert!(fixture.text("/game/heroes/paladin.ron").contains("\"../characters/knight.png\""));
    assert_eq!(fixture.editor.document().title(), "paladin.ron");
    fixture.send(Request::Command(Command::Undo));
    assert_eq!(fixture.host.texts(), before);
}

#[test]
fn a_rename_that_cannot_be_made_everywhere_is_made_nowhere() {
    let refuses = |prepare: fn(&mut Fixture), new: &str| {
        let mut fixture = Fixture::new();
        prepare(&mut fixture);
        let before = fixture.host.texts();
        fixture.rename(Symbol::Clip(KNIGHT.into(), "slash".into()), new);
        fixture.host.texts() == before
    };
    assert!(refuses(|fixture| _ = fixture.host.state().read_only.insert(DUEL.into()), "cut"));
    assert!(refuses(|fixture| fixture.rewrite(DUEL, "actors: [", "actors: [["), "cut"));
    assert!(refuses(|_| {}, "idle"));
    assert!(!refuses(|_| {}, "cut"));
}

#[test]
fn a_level_with_broken_references_opens_and_saves_whole() {
    let faults =
        [("characters/knight.ron", "characters/nobody.ron"), ("Play(\"slash\")", "Play(\"slsah\")"), ("/body", "/bdy")];
    let of_boxes = [("/game/two-boxes.ron", ("src: [\"", "src: [\"typo\", \""))];
    for (path, (old, new)) in faults.map(|fault| (DUEL, fault)).into_iter().chain(of_boxes) {
        let mut fixture = Fixture::new();
        fixture.rewrite(path, old, new);
        let broken = fixture.text(path);
        fixture.open(path);
        assert!(!fixture.editor.broken_references().is_empty() && fixture.failing().len() == 1, "{new}");
        fixture.send(Request::Edit("Ticks", Edit::settings(|settings| settings.ticks = 7777)));
        fixture.send(Request::Command(Command::Save));
        let saved = fixture.text(path);
        let changed: Vec<_> = saved.lines().filter(|line| !broken.lines().any(|old| old == *line)).collect();
        assert_eq!((changed, saved.lines().count()), (vec!["    ticks: 7777,"], broken.lines().count()), "{new}");
    }
}

#[test]
fn a_missing_character_is_replaced_and_its_tests_pass_again() {
    let mut fixture = Fixture::new();
    let whole = fixture.text(DUEL);
    fixture.rewrite(DUEL, "/knight.ron", "/nobody.ron");
    fixture.open(DUEL);
    let Missing::Character(path) = fixture.editor.broken_references()[0].missing.clone() else { panic!() };
    fixture.send(Request::FileChosen(FilePurpose::Replacement(path), KNIGHT.into()));
    fixture.send(Request::Command(Command::Save));
    assert_eq!((fixture.text(DUEL), fixture.failing()), (whole, vec![]));
}

#[test]
fn a_layer_that_is_not_declared_can_be() {
    let mut fixture = Fixture::new();
    let path = "/game/two-boxes.ron";
    fixture.rewrite(path, "src: [\"", "src: [\"new\", \"");
    fixture.open(path);
    fixture.send(Request::Edit("Repair", Edit::Repair(Missing::Layer("new".into()), Repair::Declare)));
    fixture.send(Request::Command(Command::Save));
    assert!(crate::Level::from_ron(&fixture.text(path)).is_ok());
}

#[test]
fn another_character_in_place_of_a_missing_one_changes_only_the_path() {
    let mut fixture = Fixture::new();
    fixture.open(DUEL);
    let whole = fixture.text(DUEL);
    fixture.host.remove(KNIGHT.as_ref()).unwrap();
    fixture.settle();
    fixture.send(Request::FileChosen(FilePurpose::Replacement(KNIGHT.into()), "/game/characters/slime.ron".into()));
    fixture.send(Request::Command(Command::Save));
    assert_eq!(fixture.text(DUEL), whole.replace("/knight.ron", "/slime.ron"));
}

#[test]
fn a_save_waits_for_a_name_that_has_just_been_typed() {
    let mut fixture = Fixture::new();
    fixture.open("/game/two-boxes.ron");
    let layer = fixture.editor.items().layers()[0].name.clone();
    fixture.editor.handle(Request::Rename(Symbol::Layer(layer), "typed".into()));
    fixture.send(Request::Command(Command::Save));
    assert!(fixture.text("/game/two-boxes.ron").contains("layers: [\"typed\""));
}

#[test]
fn an_open_character_whose_file_is_spoilt_fails_the_tests() {
    let mut fixture = Fixture::new();
    fixture.open(KNIGHT);
    fixture.rewrite(KNIGHT, "clips: [", "clips: [[");
    assert_eq!(fixture.failing(), ["arena.ron", "characters/knight.ron", "duel.ron"]);
}

#[test]
fn a_level_that_needs_no_change_is_left_alone_by_a_rename() {
    let mut fixture = Fixture::new();
    fixture.rewrite(DUEL, "    layers: [\"hurt\"],\n", "");
    fixture.open(DUEL);
    fixture.rename(Symbol::Layer("hurt".into()), "harm");
    assert!(!fixture.editor.document().has_unsaved_edits() && fixture.failing().is_empty());
}

#[test]
fn an_undo_that_would_break_a_new_file_is_refused_until_that_is_gone() {
    let mut fixture = Fixture::new();
    let before = fixture.host.texts();
    fixture.rename(Symbol::File(KNIGHT.into()), "paladin");
    fixture.host.write("/game/copy.ron".as_ref(), fixture.text(DUEL).as_bytes()).unwrap();
    fixture.settle();
    fixture.send(Request::Command(Command::Undo));
    assert!(matches!(fixture.editor.dialog, Some(Dialog::RenameNotUndone(_))) && fixture.failing().is_empty());
    fixture.host.remove("/game/copy.ron".as_ref()).unwrap();
    fixture.send(Request::CloseDialog);
    fixture.send(Request::Command(Command::Undo));
    assert_eq!(fixture.host.texts(), before);
}

#[test]
fn a_rename_is_not_undone_from_another_project() {
    let mut fixture = Fixture::new();
    fixture.rename(Symbol::File(KNIGHT.into()), "paladin");
    fixture.host.write("/other/level.ron".as_ref(), samples::BLANK_LEVEL.as_bytes()).unwrap();
    fixture.open("/other");
    assert!(!fixture.editor.can(Command::Undo));
}

#[test]
fn what_an_actor_owns_follows_its_name() {
    let arrow = "    boxes: [(name: \"arrow\", at: (0, 0), shape: Circle(1), owner: \"hero\")],\n    actors: [";
    for is_typed in [false, true] {
        let mut fixture = Fixture::new();
        fixture.rewrite(DUEL, "    actors: [", arrow);
        fixture.open(DUEL);
        let hero = Symbol::Item(DUEL.into(), "hero".into());
        if is_typed {
            fixture.send(Request::Rename(hero, "archer".into()));
            fixture.send(Request::Command(Command::Save));
        } else {
            fixture.rename(hero, "archer");
        }
        assert!(fixture.text(DUEL).contains("owner: \"archer\"") && !fixture.text(DUEL).contains("\"hero"));
    }
}

#[test]
fn a_file_is_not_given_a_name_that_would_lose_it() {
    for (typed, moved) in
        [(r"a\b", Some("/game/characters/a/b.ron")), (".old/x", None), ("old/", None), ("target/x", None)]
    {
        let mut fixture = Fixture::new();
        fixture.rename(Symbol::File(KNIGHT.into()), typed);
        assert!(fixture.host.texts().contains_key(Path::new(moved.unwrap_or(KNIGHT))), "{typed}");
        assert!(fixture.failing().is_empty());
    }
}

#[test]
fn starting_again_brings_back_the_project_its_tabs_and_their_places() {
    let mut first = Fixture::new();
    first.open(KNIGHT);
    first.send(Request::GoTo(Cursor { clip: 2, frame: 1, anchor: None }));
    first.open(DUEL);
    first.send(Request::Command(Command::SelectNext));
    first.send(Request::Seek(crate::Tick(9)));
    first.send(Request::Activate(first.editor.tabs()[1].document));
    let open = first.editor.open_files();
    assert_eq!((open.tabs.len(), open.tabs[2].1.tick), (3, Some(9)));

    let mut second = Fixture::on(first.host.clone());
    second.editor.reopen(ron::from_str(&ron::to_string(&open).unwrap()).unwrap());
    second.settle();
    assert_eq!(second.editor.open_files(), open);
}

#[test]
fn any_commands_and_drags_leave_documents_that_save_and_load() {
    let (_, file_menu) = command::MENUS[0];
    let is_tried = |command: &Command| !file_menu.concat().contains(command) || *command == Command::NextTab;
    let commands: Vec<_> = Command::all().filter(is_tried).collect();
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let mut fixture = Fixture::new();
        fixture.open(DUEL);
        fixture.send(Request::Command(Command::CloseFolder));
        fixture.open(KNIGHT);
        for _ in 0..500 {
            let at = Vec2::new(rng.f32() * 70.0, rng.f32() * 90.0 - 40.0);
            let pointer = Pointer { at, reach: 1.0, shift: rng.u8(..5) == 0, suspends_snapping: false };
            let button = [Button::Pressed, Button::Unchanged, Button::Released][rng.usize(..3)];
            let cursor =
                Cursor { clip: rng.usize(..6), frame: rng.usize(..9), anchor: rng.bool().then(|| rng.usize(..9)) };
            fixture.editor.handle(match rng.u8(..8) {
                0..4 => Request::Pointer(pointer, button),
                4 => Request::GoTo(cursor),
                _ => Request::Command(commands[rng.usize(..commands.len())]),
            });
            fixture.editor.handle(Request::CloseDialog);
            fixture.editor.update(FrameInput { seconds: 0.02, ..FrameInput::default() });
            fixture.host.run_tasks();
        }
        fixture.open(KNIGHT);
        fixture.send(Request::Command(Command::Save));
        let saved = Character::from_ron(&fixture.text(KNIGHT)).unwrap();
        let open = fixture.editor.document().as_character().unwrap();
        assert_eq!((&saved.clips, &saved.boxes), (&open.clips, &open.boxes), "seed {seed}");
    }
}

#[test]
fn renames_reach_the_layer_of_an_on_and_the_action_within_it() {
    let mut fixture = Fixture::new();
    let reactions = r#"on_hit: [On("hurt", EnableBox("body"))], on_collide: [On("hurt", Play("hurt"))], clip:"#;
    fixture.rewrite(DUEL, "clip:", reactions);
    fixture.rename(Symbol::Layer("hurt".into()), "flesh");
    fixture.rename(Symbol::Clip(KNIGHT.into(), "hurt".into()), "ouch");
    fixture.rename(Symbol::CharacterBox(KNIGHT.into(), "body".into()), "torso");
    let text = fixture.text(DUEL);
    assert!(
        text.contains(r#"On("flesh", EnableBox("torso"))"#) && text.contains(r#"On("flesh", Play("ouch"))"#),
        "{text}"
    );
    assert_eq!(fixture.failing(), [""; 0]);
}
