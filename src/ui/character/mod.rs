//! The panels that only a character's tab has.

pub mod clips;
pub mod frame_data;
pub mod frames;
pub mod reach;
mod tracks;

use egui::{Color32, Ui};

use super::theme;
use super::view::View;
use crate::character::CharacterBox;
use crate::editing::command::Command;

pub fn color_of(item: &CharacterBox) -> Color32 {
    if item.is_attack() { theme::attack() } else { theme::hurt() }
}

/// The bar above the canvas.
pub fn tools(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.weak("Draw ");
        view.button(ui, Command::DrawHurtBoxes, "hurt box");
        view.button(ui, Command::DrawAttacks, "attack box");
        ui.add_space(12.0);
        view.button(ui, Command::ToggleOnionSkin, "Onion skin");
        ui.add_space(12.0);
        view.button(ui, Command::FitToPixels, "Fit to pixels");
        view.button(ui, Command::CopyToNextFrame, "Copy to next");
        view.button(ui, Command::CopyToAllFrames, "Copy to all");
    });
}
