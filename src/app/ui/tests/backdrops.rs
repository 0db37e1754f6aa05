use std::io::Cursor;

use super::{TWO_BOXES, Window};
use crate::app::backdrop::PlacedMosaic;
use crate::app::editor::command::Command;
use crate::app::editor::project::Symbol;
use crate::app::editor::{FilePurpose, Request};

fn png(side: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(side, side, [255; 4].into()).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

impl Window {
    /// The right edge of the backdrops on show.
    fn backdrops_reach(&self) -> Option<f64> {
        PlacedMosaic::area_of(&self.editor().shown_backdrops()).map(|area| area.max.x)
    }

    fn backdrop_names(&self) -> Vec<&str> {
        self.editor().backdrops().iter().map(|backdrop| backdrop.name.as_str()).collect()
    }
}

#[test]
fn a_dropped_picture_becomes_a_backdrop_that_is_edited_and_undone() {
    let mut window = Window::two_boxes();
    assert!(!window.has("Backdrops"));
    window.drop_file("far.png", png(8));
    window.drop_file("near.png", png(16));
    assert_eq!((window.backdrop_names(), window.backdrops_reach()), (vec!["far", "near"], Some(16.0)));
    window.fill("Backdrop scale", "2");
    window.fill("Backdrop x", "5");
    window.fill("Backdrop opacity", "40");
    window.click("Backdrop Back");
    assert_eq!((window.backdrop_names(), window.backdrops_reach()), (vec!["near", "far"], Some(37.0)));
    window.click("Hide near");
    assert_eq!(window.backdrops_reach(), Some(8.0));
    window.click("Remove backdrop");
    assert_eq!(window.backdrop_names(), ["far"]);
    window.request(Request::Command(Command::Undo));
    window.request(Request::Command(Command::Save));
    let saved = window.file("level.ron");
    let line = r#"(name: "near", picture: "near.png", at: (5, 0), scale: 2, opacity: 0.4, hidden: true),"#;
    assert!(saved.contains(line) && saved.contains("// the attacker"), "{saved}");
}

#[test]
fn a_picture_is_watched_and_found_again_from_another_folder() {
    let mut window = Window::on("Level(version: 1, backdrops: [(picture: \"./sky.png\") /* far */])");
    assert!(window.editor().sheet_faults()[0].contains("sky.png"));
    std::fs::write(window.path("sky.png"), png(8)).unwrap();
    window.settle();
    assert_eq!((window.backdrops_reach(), window.editor().sheet_faults()), (Some(8.0), Vec::new()));
    while window.harness.state().workspaces[&window.tab().document].canvas.backdrops.is_composing() {
        window.harness.step();
    }
    let textures = window.harness.ctx.tex_manager();
    assert!(textures.read().allocated().any(|(_, texture)| texture.name == "backdrop"));

    std::fs::create_dir(window.path("copies")).unwrap();
    window.request(Request::FileChosen(FilePurpose::Save(None), window.path("copies/level.ron")));
    assert_eq!(window.file("copies/level.ron"), "Level(version: 1, backdrops: [(picture: \"../sky.png\") /* far */])");
}

#[test]
fn backdrops_last_through_a_crop_and_a_move_of_their_level() {
    let text = TWO_BOXES.replace("boxes:", "backdrops: [(picture: \"sky.png\")],\n    boxes:");
    let mut window = Window::on(&text);
    window.select(&["a"]);
    window.request(Request::Command(Command::Crop));
    window.request(Request::Command(Command::Save));
    assert_eq!((window.names(), window.editor().backdrops().len()), (vec!["a"], 1));

    window.request(Request::Open(window.path("")));
    let file = window.editor().document().path().unwrap().to_owned();
    window.request(Request::FindUses(Symbol::File(file), None));
    window.request(Request::RenameEverywhere("stages/moved".into()));
    assert!(window.file("stages/moved.ron").contains(r#"(picture: "../sky.png")"#));
}

#[test]
fn on_a_level_that_only_stands_in_a_png_is_offered_as_a_sheet_first() {
    let mut window = Window::opening(Request::Command(Command::New), tempfile::tempdir().unwrap().into());
    window.drop_file("shot.png", png(8));
    assert!(window.has("New character") && window.backdrop_names().is_empty());
    window.click("Use as a backdrop");
    assert_eq!(window.backdrop_names(), ["shot"]);
}
