//! The canvas: its input here, and what it paints in the modules below.

mod backdrops;
mod banners;
mod boxes;
mod camera;
mod colors;
mod fan;
mod gesture;
mod ghosts;
mod grid;
mod grips;
mod labels;
mod motion;
mod paths;
mod ruler;
mod rules;
mod sketch;
mod specks;
mod sprites;

pub use backdrops::BackdropLayer;
use banners::Banners;
use boxes::BoxLayer;
pub use camera::Camera;
pub use colors::{enabled_color, outline_color};
use egui::{
    Color32, Context, CursorIcon, Event, Key, Modifiers, Painter, PointerButton, Pos2, Response, Role, Sense, Ui,
    WidgetInfo,
};
pub use sketch::Sketch;

use super::view::View;
use super::{menus, theme};
use crate::app::editor::Request;
use crate::app::editor::items::ItemKey;
use crate::app::editor::place::Viewpoint;
use crate::app::editor::tab::tools::{Button, GripKind, Handle, Pointer, Tool};
use crate::geometry::{Bounds, Vec2};

/// The opacity of dimmed backdrops.
const DIMMED: f32 = 0.35;
/// A canvas whose size changes by more than this has had a panel opened or closed beside it.
const PANEL_SIZE: f32 = 100.0;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// What to keep in sight as the canvas changes size, until the user pans or zooms.
    framed: Option<Bounds>,
    /// Its size when a gesture began. The camera then holds still, until the size has changed by much.
    held_at: Option<egui::Vec2>,
    pub backdrops: BackdropLayer,
    boxes: BoxLayer,
    banners: Banners,
    is_panning: bool,
    is_pressing: bool,
    /// The position and the modifiers that the tools were last given.
    last_pointer: Option<(Vec2, Modifiers)>,
    hovered_at: Option<Vec2>,
    hovered_box: Option<ItemKey>,
    hovered_grip: Option<GripKind>,
}

impl Canvas {
    pub fn frame(&mut self, bounds: Bounds) {
        self.framed = Some(bounds);
        self.held_at = None;
    }

    pub fn reframe(&mut self, bounds: Bounds) {
        self.framed = self.framed.and(Some(bounds));
    }

    pub fn keep_in_sight(&mut self, bounds: Bounds) {
        if let Some(framed) = self.framed.filter(|_| !self.is_pressing && !self.camera.in_sight().holds(bounds)) {
            self.frame(framed.union(bounds));
        }
    }

    pub fn look(&mut self, viewpoint: Viewpoint) {
        self.camera.look(viewpoint);
        self.framed = None;
    }

    pub fn zoom(&mut self, factor: f32) {
        self.camera.zoom_at(self.camera.viewport.center(), factor);
        self.framed = None;
    }

    pub fn follow(&mut self, point: Vec2) {
        if let Some(bounds) = self.framed.take().filter(|_| self.held_at.is_none()) {
            self.camera.frame(bounds);
        }
        let viewport = self.camera.viewport;
        let at = self.camera.screen_from_world(point);
        self.camera.pan(viewport.scale_from_center2(egui::vec2(0.6, 0.7)).clamp(at) - at);
    }

    pub fn notify(&mut self, ctx: &Context, text: String, is_warning: bool) {
        self.banners.notify(ctx, text, is_warning);
    }

    /// Allocates the canvas, handles its input, and gives the painter for [`Self::paint`].
    pub fn interact(&mut self, ui: &mut Ui, view: &mut View) -> Painter {
        self.banners.note(ui, view);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        self.fit(&painter);
        self.navigate(ui, &response);
        self.feed_tools(ui, &response, view);
        self.hover(ui, &response, view);
        if response.secondary_clicked() && self.hovered_box.is_some_and(|key| !view.tab.selection().contains(&key)) {
            view.send(Request::Select(self.hovered_box.into_iter().collect()));
        }
        response.context_menu(|ui| menus::for_selection(ui, view));
        self.banners.drive(ui, response.rect, view);
        painter
    }

    pub fn paint(&mut self, painter: &Painter, view: &View) {
        self.fit(painter);
        let camera = &self.camera;
        painter.rect_filled(camera.viewport, 0.0, theme::canvas());
        let backdrops = view.editor.shown_backdrops();
        let tint = Color32::WHITE.gamma_multiply(if view.editor.preferences.dims_backdrops { DIMMED } else { 1.0 });
        self.backdrops.paint(painter, camera, &backdrops, tint, &*view.editor.host);
        let is_over_art = !backdrops.is_empty();
        grid::paint(painter, camera, view, is_over_art);
        sprites::paint(painter, camera, view);
        motion::paint_moves(painter, camera, view);
        self.boxes.paint(painter, camera, view, is_over_art);
        ghosts::paint(painter, camera, view);
        sprites::paint_pivots(painter, camera, view);
        paths::paint(painter, camera, view);
        gesture::paint(painter, camera, view, self.hovered_box);
        let notes = rules::paint(painter, camera, view, self.boxes.in_sight());
        let measure = ruler::paint(painter, camera, view, self.hovered_at)
            .or_else(|| motion::paint_measure(painter, camera, view));
        labels::paint(painter, camera, view, self.boxes.in_sight(), self.hovered_box, measure, notes);
        grips::paint(painter, camera, view, self.hovered_grip);
        self.banners.paint(painter, camera, view, self.hovered_at.map(|at| at - view.tab.scene.origin));
    }

    fn fit(&mut self, painter: &Painter) {
        self.camera.viewport = painter.clip_rect();
        let size = self.camera.viewport.size();
        self.held_at.take_if(|then| !self.is_pressing && (size - *then).abs().max_elem() > PANEL_SIZE);
        if let Some(bounds) = self.framed.filter(|_| self.held_at.is_none()) {
            self.camera.frame(bounds);
        }
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        let before = self.camera;
        let holds_space = self.holds_space(ui);
        ui.input(|input| {
            let pointer = &input.pointer;
            let starts = pointer.button_pressed(PointerButton::Middle) || (pointer.primary_pressed() && holds_space);
            if self.is_panning {
                self.camera.pan(pointer.delta());
            }
            self.is_panning = (self.is_panning || (starts && response.contains_pointer())) && pointer.any_down();
            if let Some(at) = pointer.hover_pos().filter(|_| response.contains_pointer()) {
                let scroll = input.smooth_scroll_delta();
                let pinch = input.zoom_delta();
                if scroll != egui::Vec2::ZERO || pinch != 1.0 {
                    self.camera.zoom_at(at, pinch * (scroll.y / 250.0).exp());
                    self.camera.pan(egui::vec2(scroll.x, 0.0));
                }
            }
        });
        self.framed.take_if(|_| self.camera != before);
    }

    fn holds_space(&self, ui: &Ui) -> bool {
        ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused()
    }

    /// Reads the raw events, so that a gesture begins exactly where the button went down.
    fn feed_tools(&mut self, ui: &Ui, response: &Response, view: &mut View) {
        let is_ours = (response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped())
            && !self.holds_space(ui)
            && !egui::Popup::is_any_open(ui.ctx());
        ui.input(|input| {
            for event in &input.events {
                let &Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } = event else {
                    continue;
                };
                let is_for_tools = if pressed { is_ours } else { self.is_pressing };
                if is_for_tools {
                    self.is_pressing = pressed;
                    self.held_at.get_or_insert(self.camera.viewport.size());
                    self.send(view, pos, modifiers, if pressed { Button::Pressed } else { Button::Released });
                }
            }
            if let Some(at) = input.pointer.latest_pos()
                && (self.is_pressing || view.tab.tools.is_busy())
                && self.last_pointer != Some((self.camera.world_from_screen(at), input.modifiers))
            {
                self.send(view, at, input.modifiers, Button::Unchanged);
            }
        });
    }

    fn send(&mut self, view: &mut View, at: Pos2, modifiers: Modifiers, button: Button) {
        let pointer = self.pointer(at, modifiers);
        self.last_pointer = Some((pointer.at, modifiers));
        view.send(Request::Pointer(pointer, button));
    }

    fn pointer(&self, at: Pos2, modifiers: Modifiers) -> Pointer {
        let at = self.camera.world_from_screen(at);
        let reach = self.camera.reach();
        Pointer { at, reach, shift: modifiers.shift, suspends_snapping: modifiers.command || modifiers.alt }
    }

    fn hover(&mut self, ui: &Ui, response: &Response, view: &View) {
        let pointer = response.hover_pos().map(|at| self.pointer(at, Modifiers::NONE));
        self.hovered_at = pointer.map(|pointer| pointer.at);
        self.hovered_box = None;
        self.hovered_grip = pointer.and_then(|pointer| view.tool_context().grip_under(pointer)).map(|grip| grip.kind);
        let Some(pointer) = pointer else { return };
        let context = view.tool_context();
        ui.set_cursor_icon(match context.handle_under(pointer) {
            _ if self.is_panning => CursorIcon::Grabbing,
            _ if self.holds_space(ui) => CursorIcon::Grab,
            _ if view.tab.tools.tool().draws() || view.tab.tools.tool() == Tool::Ruler => CursorIcon::Crosshair,
            _ if self.hovered_grip.is_some() => CursorIcon::Grab,
            Some((Handle::Side(side) | Handle::Radius(side), _)) => {
                resize_cursor(side, context.handled().map_or(0.0, |item| item.placed.angle))
            }
            Some((Handle::Turn, _)) => CursorIcon::Grab,
            Some(_) => CursorIcon::Crosshair,
            None if view.tab.tools.is_busy() => CursorIcon::Default,
            None => {
                self.hovered_box = view.tab.scene.under(pointer.at, pointer.reach).first().copied();
                CursorIcon::Default
            }
        });
    }
}

fn resize_cursor(side: Vec2, angle: f32) -> CursorIcon {
    let eighths = ((side.y.atan2(side.x).to_degrees() + angle) / 45.0).round().rem_euclid(4.0);
    [CursorIcon::ResizeHorizontal, CursorIcon::ResizeNwSe, CursorIcon::ResizeVertical, CursorIcon::ResizeNeSw]
        [eighths as usize % 4]
}
