//! The tabs under the timeline.

mod expectations;
mod log;
mod matrix;
mod plots;
mod problems;

use egui::{Align, Id, Layout, Panel, Ui};

use super::character::{frame_data, reach};
use super::theme;
use super::view::View;
use super::widgets::confined;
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
    /// A click on the tab that is open folds it down to its row of tabs.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let (height, is_rig) = (ui.available_height(), view.editor.document.rig().is_some());
        let (id, frame) = (Id::unique(("dock is open", is_rig)), theme::panel_frame(10, 6));
        // A character's timeline is tall, and in a low window the canvas needs the rest.
        let was_open = ui.data_mut(|data| data.get_persisted(id)).unwrap_or(!is_rig || height > 760.0);
        let mut is_open = was_open;
        if was_open {
            let panel =
                Panel::bottom(("dock", is_rig)).resizable(true).default_size(height * if is_rig { 0.18 } else { 0.22 });
            panel.size_range(100.0..=(height * 0.5).max(100.0)).frame(frame).show(ui, |ui| {
                confined(ui, |ui| {
                    let tab = self.tabs(ui, view, &mut is_open);
                    self.contents(ui, view, tab);
                })
            });
        } else {
            Panel::bottom("folded dock").frame(frame).show(ui, |ui| self.tabs(ui, view, &mut is_open));
        }
        if is_open != was_open {
            ui.data_mut(|data| data.insert_persisted(id, is_open));
            ui.request_repaint();
        }
    }

    /// Gives the one that is chosen.
    fn tabs(&mut self, ui: &mut Ui, view: &mut View, is_open: &mut bool) -> Tab {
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
                let is_shown = *is_open && *current == tab;
                let button = ui.selectable_label(is_shown, title);
                if if is_shown { button.on_hover_text("Click again to fold the tabs away") } else { button }.clicked() {
                    (*current, *is_open) = (tab, !is_shown);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match *current {
                _ if !*is_open => {}
                Tab::Log => log::filter(ui, view),
                Tab::Expectations => expectations::tools(ui, view),
                _ => {}
            });
        });
        *current
    }

    fn contents(&mut self, ui: &mut Ui, view: &mut View, tab: Tab) {
        let rig = view.editor.document.rig();
        match tab {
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
