//! The tabs under the timeline.

mod log;
mod matrix;
mod plots;
mod problems;

use egui::{Align, Layout, Ui};

use super::view::View;
use crate::text::grouped;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Log,
    Plots,
    Matrix,
    Problems,
}

#[derive(Default)]
pub struct Dock {
    tab: Tab,
    log: log::LogView,
    matrix: matrix::Matrix,
}

impl Dock {
    pub fn forget_document(&mut self) {
        *self = Self { tab: self.tab, ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let problems = match view.editor.overview.latest.problems.len() {
            0 => "Problems".into(),
            count => format!("Problems ({})", grouped(count)),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, title) in [
                (Tab::Log, "Hit log"),
                (Tab::Plots, "Plots"),
                (Tab::Matrix, "Layer matrix"),
                (Tab::Problems, &problems),
            ] {
                ui.selectable_value(&mut self.tab, tab, title);
            }
            if self.tab == Tab::Log {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| log::filter(ui, view));
            }
        });
        match self.tab {
            Tab::Log => self.log.show(ui, view),
            Tab::Plots => plots::show(ui, view),
            Tab::Matrix => self.matrix.show(ui, view),
            Tab::Problems => problems::show(ui, view),
        }
    }
}
