//! The level's ticks as a strip, with its hits marked.

use egui::{Align2, Color32, Painter, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::icons::Icon;
use super::view::View;
use super::{plot, theme};
use crate::app::editor::Request;
use crate::app::editor::tab::playback::{PlaybackOptions, TickStats};
use crate::collision::Tick;
use crate::support::text::grouped;

pub const HEIGHT: f32 = 30.0;

const LEGEND: &str = "Drag to scrub, Shift-drag to loop a range.\n\
    A diamond is a new hit, a cross a pair that tunnels, and an amber line a blocked contact.";

/// Converts between ticks and screen positions.
struct Strip {
    rect: Rect,
    last: u32,
}

impl Strip {
    const INSET: f32 = 8.0;

    fn x(&self, tick: Tick) -> f32 {
        let part = (tick.0 as f32 / self.last.max(1) as f32).min(1.0);
        (self.rect.left() + Self::INSET + part * (self.rect.width() - 2.0 * Self::INSET)).round()
    }

    fn tick(&self, x: f32) -> Tick {
        let part = (x - self.rect.left() - Self::INSET) / (self.rect.width() - 2.0 * Self::INSET);
        Tick(((part * self.last as f32).round() as u32).min(self.last))
    }

    /// The x of each of some ascending ticks, without repeats, so that a pixel column is painted once.
    fn columns(&self, ticks: impl Iterator<Item = Tick>) -> Vec<f32> {
        let mut columns = Vec::new();
        for x in ticks.map(|tick| self.x(tick)) {
            if columns.last() != Some(&x) {
                columns.push(x);
            }
        }
        columns
    }

    fn between(&self, from: Tick, to: Tick) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to), self.rect.y_range())
    }
}

pub fn show(ui: &mut Ui, view: &mut View, width: f32) {
    let playback = &view.tab.playback;
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let strip = Strip { rect, last: view.settings().ticks.saturating_sub(1) };
    if let Some(at) = response.interact_pointer_pos() {
        scrub(ui, view, &strip, strip.tick(at.x));
    }

    let painter = &ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, theme::field());
    if let Some(head) = playback.run().and_then(|run| run.head().tick()) {
        painter.rect_filled(strip.between(Tick(0), head), 0.0, theme::raised().gamma_multiply(0.6));
    }
    if let Some(range) = &playback.options.range {
        let area = strip.between(*range.start(), *range.end());
        let strength = if playback.options.looping { 1.0 } else { 0.4 };
        painter.rect_filled(area, 0.0, theme::selected().gamma_multiply(0.15 * strength));
        painter.hline(area.x_range(), rect.top() + 1.0, Stroke::new(2.0, theme::selected().gamma_multiply(strength)));
    }
    ruler(painter, &strip);
    marks(painter, &strip, view);
    if let Some(x) = playback.tick().map(|tick| strip.x(tick)) {
        painter.vline(x, rect.y_range(), Stroke::new(2.0, theme::selected()));
        let head = vec![pos2(x - 5.0, rect.top()), pos2(x + 5.0, rect.top()), pos2(x, rect.top() + 6.0)];
        painter.add(Shape::convex_polygon(head, theme::selected(), Stroke::NONE));
    }
    if let Some(at) = response.hover_pos() {
        response.on_hover_text_at_pointer(format!("Tick {}. {LEGEND}", strip.tick(at.x)));
    }
}

/// Seeks to the tick under the pointer or, with Shift, loops from the tick that was pressed to it.
fn scrub(ui: &Ui, view: &mut View, strip: &Strip, tick: Tick) {
    if !ui.input(|input| input.modifiers.shift) {
        if ui.input(|input| input.pointer.any_pressed() || input.pointer.delta().x != 0.0) {
            view.send(Request::Seek(tick));
        }
    } else if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
        let from = strip.tick(origin.x);
        let range = (from != tick).then(|| from.min(tick)..=from.max(tick));
        let options = PlaybackOptions { looping: range.is_some(), range, ..view.tab.playback.options.clone() };
        view.send(Request::SetPlayback(options));
    }
}

fn ruler(painter: &Painter, strip: &Strip) {
    let least = f64::from(strip.last) * 64.0 / f64::from(strip.rect.width().max(64.0));
    for tick in (0..=strip.last).step_by(plot::round_step(least) as usize) {
        let top = pos2(strip.x(Tick(tick)), strip.rect.top());
        painter.vline(top.x + 0.5, strip.rect.y_range(), Stroke::new(1.0, theme::line()));
        if top.x < strip.rect.right() - 40.0 {
            painter.text(top + vec2(5.0, 2.0), Align2::LEFT_TOP, grouped(tick as usize), theme::small(), theme::weak());
        }
    }
}

/// A diamond for each new hit, and a line along lasting contacts. Hits on ticks not yet run are dimmed.
fn marks(painter: &Painter, strip: &Strip, view: &View) {
    let stats = view.tab.playback.run().map_or(&[][..], |run| run.stats());
    let overview = &view.tab.overview.latest;
    let columns_with = |count: fn(&TickStats) -> u32| {
        let ticks = (0..).map(Tick).zip(stats).filter(|(_, stats)| count(stats) > 0);
        strip.columns(ticks.map(|(tick, _)| tick))
    };
    let dim = |color: Color32| theme::field().lerp_to_gamma(color, 0.5);
    let y = strip.rect.bottom() - 8.0;
    let half_tick = ((strip.x(Tick(1)) - strip.x(Tick(0))) / 2.0).ceil().max(1.0);

    for x in columns_with(|stats| stats.blocked) {
        painter.hline(x - half_tick..=x + half_tick, y, Stroke::new(2.0, dim(theme::miss())));
    }
    for x in columns_with(|stats| stats.hits) {
        painter.hline(x - half_tick..=x + half_tick, y, Stroke::new(2.0, dim(theme::contact())));
    }
    let hits_ahead = overview.hit_ticks.iter().copied().filter(|tick| tick.0 as usize >= stats.len());
    for x in strip.columns(hits_ahead) {
        diamond(painter, pos2(x, y), dim(theme::contact()));
    }
    for x in columns_with(|stats| stats.new_hits) {
        diamond(painter, pos2(x, y), theme::contact());
    }
    for x in strip.columns(overview.problems.iter().filter_map(|(problem, _)| problem.tick)) {
        Icon::Cross.paint(painter, pos2(x, y), theme::miss());
    }
}

/// The mark of a new hit.
pub fn diamond(painter: &Painter, at: egui::Pos2, color: Color32) {
    let corners = [vec2(0.0, -6.0), vec2(4.0, 0.0), vec2(0.0, 6.0), vec2(-4.0, 0.0)].map(|corner| at + corner);
    painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
}
