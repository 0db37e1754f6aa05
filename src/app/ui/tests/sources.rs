//! Art that changes, or is added, while its character is open.

use egui::{Key, Shape};
use image::{Rgba, RgbaImage};

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::character::{Character, Frame};

const OLD_RUN: [u8; 3] = [1, 2, 3];

impl Window {
    /// Each frame is a figure on a cell of 16 by 16, told by its red.
    fn draw_strip(&self, name: &str, reds: &[u8]) {
        let is_drawn = |x: u32, y: u32| (5..11).contains(&(x % 16)) && (2..14).contains(&y);
        let colour = |x, y| Rgba([reds[x as usize / 16], 0, 0, 255 * u8::from(is_drawn(x, y))]);
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        RgbaImage::from_fn(16 * reds.len() as u32, 16, colour).save(self.path(name)).unwrap();
    }

    fn with_imported_hero() -> Self {
        let mut window = Self::two_boxes();
        window.draw_strip("hero/Run.png", &OLD_RUN);
        window.drop_existing(&["hero"]);
        window.choose("Import");
        window
    }

    fn hero(&self) -> Character {
        let project = &self.editor().project;
        Character::clone(project.documents().find_map(|document| document.as_character()).unwrap())
    }

    /// What each clip shows, on the sheet as it is on disk, just above the pivot.
    fn reds_of(&self, character: &Character) -> Vec<Vec<u8>> {
        let sheet = image::open(self.path(character.sheet.as_ref().unwrap())).unwrap().into_rgba8();
        let red = |frame: &Frame| {
            let cell = frame.cell.unwrap();
            let x = cell.rect.x - cell.offset.0 + character.pivot.x as i32;
            let y = cell.rect.y - cell.offset.1 + character.pivot.y as i32 - 1;
            sheet[(x as u32, y as u32)][0]
        };
        character.clips.iter().map(|clip| clip.frames.iter().map(red).collect()).collect()
    }

    fn reds(&self) -> Vec<Vec<u8>> {
        self.reds_of(&self.hero())
    }

    fn saved_reds(&self) -> Vec<Vec<u8>> {
        self.reds_of(&Character::load(self.path("hero.ron")).unwrap())
    }

    fn mark_second_frame(&mut self) {
        let mark = |edited: &mut crate::app::editor::animation::EditedCharacter| {
            edited.character_mut().clips[0].frames[1].rearm = true;
        };
        self.request(Request::EditCharacter("Mark", Box::new(mark)));
    }

    fn paints(&self, text: &str) -> bool {
        let has_text = |shape: &Shape| matches!(shape, Shape::Text(painted) if painted.galley.text().contains(text));
        self.harness.output().shapes.iter().any(|clipped| has_text(&clipped.shape))
    }

    fn marked(&self) -> Option<usize> {
        self.hero().clips[0].frames.iter().position(|frame| frame.rearm)
    }
}

#[test]
fn changed_art_is_one_undo_step_that_keeps_unsaved_tuning() {
    let mut window = Window::with_imported_hero();
    let record = window.file("hero.imported");
    window.mark_second_frame();
    window.draw_strip("hero/Run.png", &[9, 1, 2, 3]);
    window.draw_strip("hero/Walk.png", &[7, 8]);
    window.settle();
    assert_eq!((window.reds(), window.marked()), (vec![vec![9, 1, 2, 3], vec![7, 8]], Some(2)));
    assert!(window.paints("Took the changed art into hero.ron"));
    assert_eq!((window.saved_reds(), window.file("hero.imported")), (vec![OLD_RUN.into()], record.clone()));

    window.ctrl(Key::S);
    assert_eq!(window.saved_reds(), window.reds());
    assert_ne!(window.file("hero.imported"), record);

    window.ctrl(Key::Z);
    assert_eq!((window.reds(), window.marked()), (vec![OLD_RUN.into()], Some(1)));
    window.ctrl(Key::S);
    assert_eq!((window.saved_reds(), window.file("hero.imported")), (vec![OLD_RUN.into()], record));
}

#[test]
fn art_that_changed_meanwhile_is_taken_in_once_and_damaged_art_is_not() {
    let mut window = Window::with_imported_hero();
    window.request(Request::Command(Command::CloseTab));
    window.draw_strip("hero/Run.png", &[1, 2, 3, 4]);
    let mut sheets = Vec::new();
    for _ in 0..2 {
        window.request(Request::Open(window.path("hero.ron")));
        window.settle();
        assert_eq!(window.reds(), [[1, 2, 3, 4]]);
        sheets.push(std::fs::read(window.path("hero.sheet.png")).unwrap());
        window.request(Request::DiscardAndThen(crate::app::editor::AfterSave::CloseTab));
    }
    assert_eq!(sheets[0], sheets[1]);

    window.request(Request::Open(window.path("hero.ron")));
    window.settle();
    std::fs::write(window.path("hero/Run.png"), b"\x89PNG\r\n\x1a\n").unwrap();
    window.settle();
    assert!(window.paints("was not taken in") && window.reds() == [[1, 2, 3, 4]]);
    window.draw_strip("hero/Run.png", &[1, 2]);
    window.settle();
    assert_eq!(window.reds(), [[1, 2]]);
}

#[test]
fn a_character_that_only_a_level_plays_is_opened_behind_it() {
    let mut window = Window::with_imported_hero();
    window.request(Request::Command(Command::CloseTab));
    window.drop_file("arena.ron", r#"Level(version: 1, actors: [(name: "a", character: "hero.ron", at: (0, 0))])"#);
    window.draw_strip("hero/Run.png", &[4, 1, 2, 3]);
    window.settle();
    window.settle();
    assert_eq!(window.editor().document().title(), "arena.ron");
    assert_eq!(window.reds_of(&window.editor().items().level().actors[0].character), [[4, 1, 2, 3]]);
}

#[test]
fn added_pictures_stand_on_the_pivot_and_last_through_importing_again() {
    let mut window = Window::with_imported_hero();
    window.draw_strip("extra/Run.png", &[5, 6]);
    window.request(Request::AddPictures(vec![window.path("extra/Run.png")]));
    assert!(window.has("Adds 1 clip."));
    window.choose("Add");
    assert_eq!(window.reds(), [&OLD_RUN[..], &[5, 6]]);
    assert_eq!(window.tab().edited_character().unwrap().cursor.clip, 1);
    window.ctrl(Key::Z);
    assert_eq!(window.reds(), [OLD_RUN]);
    window.request(Request::Command(Command::Redo));
    window.ctrl(Key::S);

    window.drop_existing(&["hero"]);
    window.choose("Import again");
    assert_eq!(window.saved_reds(), [&OLD_RUN[..], &[5, 6]]);
}

#[test]
fn clips_without_pictures_take_those_of_their_name_and_keep_their_boxes() {
    let mut window = Window::two_boxes();
    let text = r#"Character(version: 1, boxes: [(name: "body")], clips: [(name: "run", frames: [
        (ticks: 2, boxes: [(name: "body", at: (0, -6), shape: Rect(6, 12))]), (ticks: 5, boxes: []), (ticks: 1, boxes: []),
    ])])"#;
    window.drop_file("hero.ron", text);
    let before = window.hero();
    window.draw_strip("art/Run.png", &OLD_RUN);
    window.request(Request::AddPictures(vec![window.path("art")]));
    assert!(window.has("gives pictures to 1 clip"));
    window.choose("Add");
    assert_eq!(window.reds(), [OLD_RUN]);
    let without_cells =
        window.hero().clips[0].frames.iter().map(|frame| Frame { cell: None, ..frame.clone() }).collect::<Vec<_>>();
    assert_eq!(without_cells, before.clips[0].frames);
}
