use egui::{Key, Modifiers};
use image::{Rgba, RgbaImage};

use super::{TWO_BOXES, Window};
use crate::app::editor::{Dialog, FilePurpose, Request};
use crate::character::Character;

impl Window {
    /// With strips of 16 by 16 cells in the folder `hero`.
    fn with_strips() -> Self {
        let window = Self::two_boxes();
        std::fs::create_dir(window.path("hero")).unwrap();
        for (name, frames) in [("Idle", 4), ("Jump", 2), ("Run", 6)] {
            let is_drawn = |x: u32, y: u32| (5..11).contains(&(x % 16)) && (2..14).contains(&y);
            let colour = |x, y| Rgba([(x / 16) as u8, frames as u8, 0, 255 * u8::from(is_drawn(x, y))]);
            RgbaImage::from_fn(16 * frames, 16, colour).save(window.path(&format!("hero/{name}.png"))).unwrap();
        }
        window
    }

    /// The name and the number of frames of each clip.
    fn imported_clips(&self, file: &str) -> Vec<(String, usize)> {
        let character = Character::load(self.path(file)).unwrap();
        character.clips.iter().map(|clip| (clip.name.clone(), clip.frames.len())).collect()
    }
}

#[test]
fn a_dropped_folder_of_strips_is_previewed_corrected_and_remembered() {
    let mut window = Window::with_strips();
    window.drop_existing(&["hero"]);
    assert!(window.has("3 clips, 12 frames") && window.has("(16x16)"));
    window.choose("Preview Run");
    assert!(window.has("36 ticks in 6 frames"));
    window.fill("Cell width", "32");
    window.fill("Frames a second", "20");
    assert!(window.has("9 ticks in 3 frames"));
    window.choose("Reset the cell size");
    assert!(window.has("18 ticks in 6 frames") && !window.path("hero.ron").exists());
    window.choose("Import");
    assert_eq!(window.tab().preview.as_ref().unwrap().edited.clip().ticks(), 12);

    window.drop_existing(&["hero"]);
    assert!(window.has("12 ticks in 4 frames") && window.has("what you tuned stays"));
}

#[test]
fn the_grouping_can_be_changed() {
    let mut window = Window::with_strips();
    window.drop_existing(&["hero"]);
    window.choose("Grouping");
    window.choose("Each folder");
    window.choose("Import");
    assert_eq!(window.imported_clips("hero.ron"), [("hero".into(), 3)]);
}

#[test]
fn pictures_that_are_dropped_together_make_one_character() {
    let mut window = Window::with_strips();
    window.drop_existing(&["hero/Run.png", "hero/Idle.png"]);
    assert!(window.has("Import 2 files from hero"));
    window.choose("Import");
    assert_eq!(window.imported_clips("hero/hero.ron"), [("Idle".into(), 4), ("Run".into(), 6)]);

    // What that import left does not make the folder a project, and a level does.
    window.drop_existing(&["hero"]);
    assert!(window.has("3 clips, 12 frames"));
    std::fs::write(window.path("hero/arena.ron"), TWO_BOXES).unwrap();
    window.drop_existing(&["hero"]);
    assert!(window.editor().importing.is_none() && window.editor().project.catalog().is_some());
}

#[test]
fn one_picture_dropped_on_a_character_is_offered_as_its_sheet() {
    let mut window = Window::with_strips();
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    window.drop_existing(&["hero/Run.png"]);
    assert!(matches!(window.editor().dialog, Some(Dialog::Sheet(_))));
}

#[test]
fn the_chooser_takes_several_files_or_a_folder() {
    let mut window = Window::with_strips();
    let click_with = |window: &mut Window, name, modifiers| {
        window.node(name).click_modifiers(modifiers);
        window.settle();
    };
    window.ctrl(Key::I);
    window.click("hero");
    window.click("Idle.png");
    click_with(&mut window, "Run.png", Modifiers::SHIFT);
    click_with(&mut window, "Jump.png", Modifiers::COMMAND);
    window.choose("Open");
    assert!(window.has("Import 2 files from hero") && window.has("2 clips, 10 frames"));
    window.key(Key::Escape);

    window.ctrl(Key::I);
    window.click("hero");
    window.choose("Import this folder");
    assert!(window.has("3 clips, 12 frames"));
    window.key(Key::Escape);

    window.request(Request::ChooseFile(FilePurpose::Art));
    window.click("hero");
    window.choose("Choose");
    assert!(window.has("Import hero"));
}
