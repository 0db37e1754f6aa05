//! The dock: the pages under the timeline, which fold down to their row of titles.

mod changes;
mod expectations;
mod log;
mod matrix;
mod plots;
mod problems;
mod summary;

use egui::{Align, Id, Layout, Panel, Ui};
use serde::{Deserialize, Serialize};

use super::character::{frame_data, hit_map, matchups};
use super::project::checks;
use super::theme;
use super::view::View;
use super::widgets::confined;
use crate::app::editor::tab::answers::Topic;
use crate::support::text::grouped;

/// The titles, the log's column headings and ten rows.
const DEFAULT_HEIGHT: f32 = 274.0;
const MIN_HEIGHT: f32 = 100.0;
/// With less height than this to share with the canvas, the dock starts folded.
const HEIGHT_TO_START_OPEN: f32 = 1100.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Page {
    FrameData,
    Reach,
    Log,
    Plots,
    Matrix,
    Expectations,
    Problems,
    Tests,
    Matchups,
    Changes,
}

impl Page {
    fn topic(self) -> Option<Topic> {
        match self {
            Self::FrameData => Some(Topic::Moves),
            Self::Matchups => Some(Topic::Matchups),
            Self::Reach => Some(Topic::HitMap),
            Self::Changes => Some(Topic::Changes),
            _ => None,
        }
    }
}

/// The dock's page and fold. All tabs share them, so that a list which leads from file to file stays in sight.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct DockState {
    page: Option<Page>,
    /// For levels and for characters. `None` until the user opens or folds the dock.
    is_open: [Option<bool>; 2],
}

#[derive(Default)]
pub struct Dock {
    log: log::LogView,
    matrix: matrix::Matrix,
    moves: frame_data::MoveTable,
}

impl Dock {
    pub fn open_changes(ctx: &egui::Context) {
        ctx.data_mut(|data| {
            data.insert_persisted(state_id(), DockState { page: Some(Page::Changes), is_open: [Some(true); 2] })
        });
    }

    /// A click on the title of the open page folds the dock. Gives what the open page needs to have worked out.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) -> Option<Topic> {
        let height = ui.available_height();
        let is_character = view.preview().is_some();
        let id = state_id();
        let mut state: DockState = ui.data_mut(|data| data.get_persisted(id)).unwrap_or_default();
        let pages = pages(view, state.page);
        let page = state.page.filter(|&chosen| pages.iter().any(|&(page, _)| page == chosen)).unwrap_or(pages[0].0);
        let is_open = state.is_open[usize::from(is_character)].unwrap_or(height >= HEIGHT_TO_START_OPEN);
        let frame = theme::panel_frame(8, 2);
        let mut clicked = None;
        if is_open {
            let panel = Panel::bottom(("dock", is_character)).resizable(true).frame(frame);
            let panel = panel.default_size(DEFAULT_HEIGHT.min(height * 0.38));
            panel.size_range(MIN_HEIGHT..=(height * 0.6).max(MIN_HEIGHT)).show(ui, |ui| {
                confined(ui, |ui| {
                    clicked = titles(ui, view, &pages, Some(page));
                    self.contents(ui, view, page);
                })
            });
        } else {
            clicked = Panel::bottom("folded dock").frame(frame).show(ui, |ui| titles(ui, view, &pages, None)).inner;
        }
        if let Some(clicked) = clicked {
            let opens = Some(!is_open || clicked != page);
            state.page = Some(clicked);
            state.is_open[usize::from(is_character)] = opens;
            // The rows of these pages open files of either kind.
            if matches!(clicked, Page::Problems | Page::Tests) {
                state.is_open = [opens; 2];
            }
            ui.data_mut(|data| data.insert_persisted(id, state));
            ui.request_repaint();
        }
        page.topic().filter(|_| is_open)
    }

    fn contents(&mut self, ui: &mut Ui, view: &mut View, page: Page) {
        match (page, view.preview(), view.editor.project.catalog()) {
            (Page::FrameData, Some(preview), _) => self.moves.show(ui, view, preview),
            (Page::Matchups, Some(preview), _) => matchups::show(ui, view, preview),
            (Page::Reach, Some(preview), _) => hit_map::show(ui, view, preview),
            (Page::Changes, ..) => changes::show(ui, view),
            (Page::Tests, _, Some(catalog)) => checks::tests(ui, view, catalog),
            (Page::FrameData | Page::Matchups | Page::Reach | Page::Tests, ..) => {}
            (Page::Log, ..) => self.log.show(ui, view),
            (Page::Plots, ..) => plots::show(ui, view),
            (Page::Matrix, ..) => self.matrix.show(ui, view),
            (Page::Expectations, ..) => expectations::show(ui, view),
            (Page::Problems, ..) => problems::show(ui, view),
        }
    }
}

fn state_id() -> Id {
    Id::unique("dock state")
}

/// The pages that the active tab has, with their titles. The changes are offered once there are some, or they are asked for.
fn pages(view: &View, chosen: Option<Page>) -> Vec<(Page, String)> {
    let mut pages = match view.preview() {
        Some(_) => {
            vec![
                (Page::FrameData, "Frame data".into()),
                (Page::Matchups, "Match-ups".into()),
                (Page::Reach, "Hit map".into()),
                (Page::Log, "Hit log".into()),
            ]
        }
        None => vec![
            (Page::Log, "Hit log".into()),
            (Page::Plots, "Plots".into()),
            (Page::Matrix, "Layer matrix".into()),
            (Page::Expectations, expectations::title(view)),
        ],
    };
    pages.retain(|&(page, _)| page != Page::Expectations || !view.document.is_live());
    pages.push(match problems::count(view) {
        0 => (Page::Problems, "Problems".into()),
        count => (Page::Problems, format!("Problems ({})", grouped(count))),
    });
    if chosen == Some(Page::Changes) || (view.document.path().is_some() && view.document.is_edited()) {
        pages.push((Page::Changes, "Changes".into()));
    }
    pages.extend(view.editor.project.catalog().map(|catalog| (Page::Tests, checks::tests_title(catalog))));
    pages
}

/// The row of titles, with the open page's tools or else a summary of the log. Gives the page that was clicked.
fn titles(ui: &mut Ui, view: &mut View, pages: &[(Page, String)], open: Option<Page>) -> Option<Page> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (page, title) in pages {
            let mut button = ui.selectable_label(open == Some(*page), title);
            if open == Some(*page) {
                button = button.on_hover_text("Click again to fold the dock");
            }
            if button.clicked() {
                clicked = Some(*page);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match (open, view.editor.project.catalog()) {
            (Some(Page::Log), _) => log::filter(ui, view),
            (Some(Page::FrameData), _) => frame_data::tools(ui, view),
            (Some(Page::Matchups), _) => matchups::tools(ui, view),
            (Some(Page::Changes), _) => changes::tools(ui, view),
            (Some(Page::Expectations), _) => expectations::tools(ui, view),
            (Some(Page::Tests), Some(catalog)) => checks::tests_summary(ui, catalog),
            (Some(_), _) => {}
            (None, _) => {
                if summary::show(ui, view) {
                    clicked = Some(Page::Log);
                }
            }
        });
    });
    clicked
}
