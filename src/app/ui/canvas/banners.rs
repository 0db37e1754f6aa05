//! The words on and around the canvas: the level's note, what to do next, and what just happened.

use egui::{Align2, Area, Context, Frame, Id, Label, Painter, Rect, Ui, vec2};

use super::Camera;
use crate::app::editor::command::Command;
use crate::app::editor::items::Item;
use crate::app::editor::motion::action_clips;
use crate::app::editor::tab::tools::Tool;
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::app::ui::{keys, theme};
use crate::geometry::{Shape, Vec2};
use crate::support::text::{printable, shortened};

#[derive(Default)]
pub struct Banners {
    note_is_closed: bool,
    notice: Option<Notice>,
}

struct Notice {
    text: String,
    is_warning: bool,
    until: f64,
}

impl Banners {
    pub fn notify(&mut self, ctx: &Context, text: String, is_warning: bool) {
        let until = ctx.input(|input| input.time) + if is_warning { 7.0 } else { 3.0 };
        self.notice = Some(Notice { text, is_warning, until });
    }

    /// The level's note, above the canvas until it is closed.
    pub fn note(&mut self, ui: &mut Ui, view: &View) {
        let note = &view.settings().note;
        if self.note_is_closed || note.is_empty() {
            return;
        }
        let frame = theme::panel_frame(10, 6).fill(theme::panel().lerp_to_gamma(theme::selected_fill(), 0.3));
        egui::Panel::top("note").frame(frame).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(ui.available_width() - 32.0);
                    let mut job =
                        egui::text::LayoutJob::simple(note.clone(), theme::body(), theme::text(), ui.available_width());
                    job.wrap.max_rows = 4;
                    ui.add(Label::new(ui.painter().layout_job(job)));
                });
                self.note_is_closed = Icon::Cross.clicked(ui, "Close the note");
            });
        });
    }

    /// The offer to keep what was steered as the box's script.
    pub fn drive(&self, ui: &Ui, canvas: Rect, view: &mut View) {
        if !view.editor.can(Command::KeepDrive) {
            return;
        }
        let area =
            Area::new(Id::unique("drive")).pivot(Align2::RIGHT_TOP).fixed_pos(canvas.right_top() + vec2(-10.0, 22.0));
        area.order(egui::Order::Middle).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Keep what you played?");
                    view.button(ui, Command::KeepDrive, "Keep as script");
                    view.button(ui, Command::KeepDriveAsTest, "Keep as test");
                    view.button(ui, Command::DiscardDrive, "Discard");
                });
            });
        });
    }

    pub fn paint(&mut self, painter: &Painter, camera: &Camera, view: &View, pointer: Option<Vec2>) {
        let canvas = camera.viewport;
        let place = pointer.map(|at| format!("{}, {}    ", at.x.round() + 0.0, at.y.round() + 0.0)).unwrap_or_default();
        let percent = if camera.zoom >= 0.1 {
            format!("{:.0}", camera.zoom * 100.0)
        } else {
            format!("{:.2}", camera.zoom * 100.0)
        };
        let plate = |align: Align2, at, text: String, width: f32| {
            let galley = painter.layout(text, theme::small(), theme::weak(), width);
            let rect = align.anchor_size(at, galley.size());
            painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 3.0, theme::canvas().gamma_multiply(0.85));
            painter.galley(rect.min, galley, theme::weak());
        };
        plate(
            Align2::RIGHT_BOTTOM,
            canvas.right_bottom() + vec2(-8.0, -6.0),
            format!("{place}{percent}%"),
            f32::INFINITY,
        );
        plate(
            Align2::LEFT_BOTTOM,
            canvas.left_bottom() + vec2(8.0, -6.0),
            what_next(painter.ctx(), view),
            canvas.width() - 150.0,
        );

        let ctx = painter.ctx();
        let now = ctx.input(|input| input.time);
        let is_dropping = ctx.input(|input| !input.raw.hovered_files.is_empty());
        let is_blank = view.tab.scene.boxes.is_empty() && view.editor.backdrops().is_empty();
        if is_dropping || (is_blank && view.tab.tools.tool() == Tool::Select) {
            let text = if is_dropping {
                "Drop the file to open it"
            } else if view.document.is_live() {
                "Start a game that connects the live link, and it shows here."
            } else {
                "Press R and drag to draw a box, or open one of the Samples."
            };
            painter.text(canvas.center(), Align2::CENTER_CENTER, text, egui::FontId::proportional(16.0), theme::weak());
        }
        self.notice.take_if(|notice| notice.until <= now);
        let overload = view.tab.playback.shown().check_load().err().map(|error| (format!("Paused: {error}"), true));
        let notice = self.notice.as_ref().map(|notice| (notice.text.clone(), notice.is_warning));
        if let Some((text, is_warning)) = notice.or(overload) {
            let color = if is_warning { theme::miss() } else { theme::text() };
            let galley = painter.layout(printable(&text).into_owned(), theme::body(), color, canvas.width() - 60.0);
            let rect = Align2::CENTER_BOTTOM.anchor_size(canvas.center_bottom() - vec2(0.0, 40.0), galley.size());
            painter.rect(
                rect.expand2(vec2(12.0, 7.0)),
                4.0,
                theme::raised(),
                (1.0, theme::line()),
                egui::StrokeKind::Inside,
            );
            painter.galley(rect.min, galley, color);
        }
        if let Some(notice) = &self.notice {
            ctx.request_repaint_after_secs((notice.until - now) as f32);
        }
    }
}

fn what_next(ctx: &Context, view: &View) -> String {
    let steered = view.tab.steered(view.document).filter(|_| view.tab.playback.is_running());
    match (view.tab.tools.tool(), steered) {
        (Tool::Rectangle, _) => "Drag from corner to corner. Shift makes a square.",
        (Tool::Circle, _) => "Drag from the centre outwards.",
        (Tool::Capsule, _) => "Drag from one end to the other.",
        (Tool::Polygon, _) => {
            "Click each corner, then the first again or Enter. A polygon is convex, so dents are left out."
        }
        (Tool::Ruler, _) if view.tab.selection().is_empty() => "Click the box to measure from.",
        (Tool::Ruler, _) => "Point at another box, or click one to measure from there.",
        _ if view.tab.is_receiving() => "Pause holds this view and lets you scrub back. The game runs on.",
        _ if view.document.is_live() => "Click a box to ask why. Shift-drag on the timeline marks a stretch to keep.",
        (_, Some(item)) if item.role.walker.is_some() => return keys_of_walker(view, item),
        _ if view.tab.is_keying && view.tab.keyed_tick().is_none() => {
            "Go to a later tick, and then drag or turn a box to make a key there."
        }
        _ if view.tab.is_keying => {
            "Dragging or turning a box makes a key on this tick. Y goes back to moving its start."
        }
        (Tool::Motion, _) if view.selected().count() != 1 => "Select one box or actor to edit its motion.",
        (Tool::Motion, _) => {
            "Click the canvas to add a waypoint. Drag the arrow for a velocity, or the ring's knob for a spin."
        }
        _ if view.tool_context().handled().is_some_and(|item| matches!(item.placed.shape, Shape::Polygon(_))) => {
            "Drag the middle of an edge out to add a corner, or a corner inside to remove it."
        }
        _ if view.tab.tools.is_editing() => return keys::in_words(ctx, "Ctrl suspends snapping. Escape cancels."),
        (_, Some(item)) => return format!("The arrow keys steer {}.", printable(&item.def.name)),
        _ if view.preview().is_some_and(|preview| preview.edited.character.sheet.is_none()) => {
            "Drop a PNG sheet on the window, or draw boxes without one."
        }
        _ if view.preview().is_some() => "S and D go from frame to frame. Drag the dummy, or the ringed pivot.",
        _ if view.tab.selection().is_empty() => {
            "Drag a box to move it. The wheel zooms; the middle button or Space pans."
        }
        _ => "Click again to reach a covered box. Shift adds to the selection.",
    }
    .into()
}

fn keys_of_walker(view: &View, item: Item) -> String {
    let Some(walker) = &item.role.walker else { return String::new() };
    let mut text = format!("The arrow keys walk {}.", item.def.name);
    if !walker.is_seen_from_above() {
        text += " Space jumps.";
    }
    let clips = view.items.actor(item.key).map(|actor| action_clips(&actor.character, walker)).unwrap_or_default();
    for (digit, clip) in (1..).zip(clips) {
        text += &format!("   {digit} {}", shortened(&clip.title(), 18));
    }
    printable(&text).into_owned()
}
