//! The character's tab, and the characters that its tests start from.

mod arranging;
mod boxes;
mod fights;
mod levels;
mod picker;
mod sheets;
mod timeline;

use egui::{Key, Modifiers, PointerButton};

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::tab::preview::Dummy;
use crate::character::Frame;
use crate::geometry::Vec2;

/// Three cells of 32 by 32 in a row. Each has a body from x 12 to 20, and the second an arm out to x 30.
fn sheet(arm_color: u8) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match (x / 32, x % 32, y) {
        (_, 12..20, 8..32) => [200, 200, 200, 255],
        (1, 20..30, 14..18) => [arm_color, 0, 0, 255],
        _ => [0; 4],
    };
    png(96, 32, pixel)
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

impl Window {
    /// The picture is opened, since one that is dropped on a level becomes its backdrop.
    fn asked_about_sheet(name: &str, png: Vec<u8>) -> Self {
        let mut window = Self::two_boxes();
        std::fs::write(window.path(name), png).unwrap();
        window.request(Request::Open(window.path(name)));
        window
    }

    /// A character with a body in all three frames, and an attack box on the arm of the second, which is selected.
    pub(super) fn boxer() -> Self {
        let mut window = Self::asked_about_sheet("boxer.png", sheet(255));
        window.fill("Cell width", "32");
        window.click("New character");
        // Just out of the arm's reach.
        let dummy = window.tab().preview.as_ref().unwrap().dummy.clone();
        window.request(Request::SetDummy(Dummy { offset: Vec2::new(20.0, 0.0), ..dummy }));
        window.key(Key::R);
        window.drag([10.0, 4.0], [22.0, 33.0]);
        window.click("Fit to pixels");
        window.click("Copy to all frames");
        window.click("Frame 1");
        window.click("attack box");
        window.key(Key::R);
        window.drag([21.0, 11.0], [32.0, 22.0]);
        window.click("Fit to pixels");
        window
    }

    /// The Duel sample, with the knight open in a second tab.
    fn duel() -> Self {
        let mut window = Self::two_boxes();
        window.click("Samples");
        window.click("Duel");
        window.select(&["hero"]);
        window.click("Edit knight.ron");
        window
    }

    pub(super) fn edited(&self) -> &EditedCharacter {
        &self.tab().preview.as_ref().unwrap().edited
    }

    /// The frames of the clip that place a box.
    fn placing(&self, index: usize) -> Vec<usize> {
        let frames = &self.edited().clip().frames;
        (0..frames.len()).filter(|&frame| frames[frame].placing(index).is_some()).collect()
    }

    /// Each clip's name, with the left and top of its frames' cells.
    fn clip_cells(&self) -> Vec<(&str, Vec<(i32, i32)>)> {
        let corner = |frame: &Frame| frame.cell.map_or((-1, -1), |cell| (cell.rect.x, cell.rect.y));
        self.edited()
            .character
            .clips
            .iter()
            .map(|clip| (&*clip.name, clip.frames.iter().map(corner).collect()))
            .collect()
    }

    fn drag_widget(&mut self, name: &str, to: egui::Pos2) {
        self.drag_on_screen(self.node(name).rect().center(), to, PointerButton::Primary);
    }

    fn save_as(&mut self, name: &str) {
        self.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.fill("File name or path", name);
    }
}
