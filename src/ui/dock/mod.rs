//! The tabs under the timeline.

mod expectations;
mod log;
mod matrix;
mod plots;
mod problems;

use egui::{Align, Layout, Ui};

use super::character::{frame_data, reach};
use super::view::View;
use crate::text::grouped;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    FrameData,
    Reach,
    Log,
    Plots,
    Matrix,
    Expectations,
    Problems,
}

#[derive(Default)]
pub struct Dock {
    /// The first, until the user picks one.
    tab: Option<Tab>,
    log: log::LogView,
    matrix: matrix::Matrix,
}

impl Dock {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let problems: String = match problems::count(view) {
            0 => "Problems".into(),
            count => format!("Problems ({})", grouped(count)),
        };
        let rig = view.editor.document.rig();
        let expectations = expectations::title(view);
        let own: &[_] = match rig {
            Some(_) => &[(Tab::FrameData, "Frame data"), (Tab::Reach, "Reach"), (Tab::Log, "Hit log")],
            None => &[
                (Tab::Log, "Hit log"),
                (Tab::Plots, "Plots"),
                (Tab::Matrix, "Layer matrix"),
                (Tab::Expectations, &expectations),
            ],
        };
        let current = self.tab.get_or_insert(own[0].0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &(tab, title) in own.iter().chain(&[(Tab::Problems, problems.as_str())]) {
                ui.selectable_value(current, tab, title);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match *current {
                Tab::Log => log::filter(ui, view),
                Tab::Expectations => expectations::tools(ui, view),
                _ => {}
            });
        });
        match *current {
            Tab::FrameData => rig.into_iter().for_each(|rig| frame_data::show(ui, view, &rig.draft)),
            Tab::Reach => rig.into_iter().for_each(|rig| reach::show(ui, view, rig)),
            Tab::Log => self.log.show(ui, view),
            Tab::Plots => plots::show(ui, view),
            Tab::Matrix => self.matrix.show(ui, view),
            Tab::Expectations => expectations::show(ui, view),
            Tab::Problems => problems::show(ui, view),
        }
    }
}
