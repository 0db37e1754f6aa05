//! The level's ticks as a strip, with its hits marked.

use egui::{Align2, Color32, Painter, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::view::View;
use super::{plot, theme};
use crate::collision::Tick;
use crate::editing::Request;
use crate::editing::playback::Pace;
use crate::text::grouped;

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

    fn between(&self, from: Tick, to: Tick) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to), self.rect.y_range())
    }
}

pub fn show(ui: &mut Ui, view: &mut View) {
    let playback = &view.editor.playback;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let strip = Strip { rect, last: view.settings().ticks.saturating_sub(1) };

    if let Some(tick) = response.interact_pointer_pos().map(|at| strip.tick(at.x)) {
        let (shift, origin, moved) = ui.input(|i| {
            (i.modifiers.shift, i.pointer.press_origin(), i.pointer.any_pressed() || i.pointer.delta().x != 0.0)
        });
        if shift {
            if let Some(from) = origin.map(|at| strip.tick(at.x)) {
                let range = (from != tick).then(|| from.min(tick)..=from.max(tick));
                view.send(Request::SetPace(Pace { looping: range.is_some(), range, ..playback.pace.clone() }));
            }
        } else if moved {
            view.send(Request::Seek(tick));
        }
    }

    let painter = &ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, theme::field());
    if let Some(head) = playback.run().and_then(|run| run.head().tick()) {
        painter.rect_filled(strip.between(Tick(0), head), 0.0, theme::raised().gamma_multiply(0.6));
    }
    if let Some(range) = &playback.pace.range {
        let (area, strength) =
            (strip.between(*range.start(), *range.end()), if playback.pace.looping { 1.0 } else { 0.4 });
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
        response
            .on_hover_text_at_pointer(format!("Tick {}. Drag to scrub, Shift-drag to loop a range.\nA diamond is a new hit, a cross a pair that tunnels, and an amber line a blocked contact.", strip.tick(at.x)));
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

/// A diamond for each new hit and a line under those that go on. Ticks not run yet are marked from the overview, dimly.
fn marks(painter: &Painter, strip: &Strip, view: &View) {
    let stats = view.editor.playback.run().map_or(&[][..], |run| run.stats());
    let ticks = || (0..).map(Tick).zip(stats);
    let y = strip.rect.bottom() - 9.0;
    let spaced = |ticks: &mut dyn Iterator<Item = Tick>, draw: &dyn Fn(f32)| {
        let mut last = f32::NEG_INFINITY;
        ticks.map(|tick| strip.x(tick)).filter(|&x| x != std::mem::replace(&mut last, x)).for_each(draw);
    };
    let half = ((strip.x(Tick(1)) - strip.x(Tick(0))) / 2.0).ceil().max(1.0);
    let line = |color: Color32| move |x: f32| _ = painter.hline(x - half..=x + half, y, Stroke::new(2.0, color));
    let diamond = |color: Color32| move |x: f32| diamond(painter, pos2(x, y), color);
    let dim = |color: Color32| theme::field().lerp_to_gamma(color, 0.5);
    spaced(&mut ticks().filter(|(_, stats)| stats.blocked > 0).map(|(tick, _)| tick), &line(dim(theme::miss())));
    spaced(&mut ticks().filter(|(_, stats)| stats.hits > 0).map(|(tick, _)| tick), &line(dim(theme::contact())));
    let overview = &view.editor.overview.latest;
    spaced(
        &mut overview.hit_ticks.iter().copied().filter(|tick| tick.0 as usize >= stats.len()),
        &diamond(dim(theme::contact())),
    );
    spaced(&mut ticks().filter(|(_, stats)| stats.new_hits > 0).map(|(tick, _)| tick), &diamond(theme::contact()));
    let cross = |x| super::icons::Icon::Cross.paint(painter, pos2(x, y), theme::miss());
    spaced(&mut overview.problems.iter().filter_map(|(problem, _)| problem.tick), &cross);
}

/// The mark of a new hit.
pub fn diamond(painter: &Painter, at: egui::Pos2, color: Color32) {
    let corners = [vec2(0.0, -6.0), vec2(4.0, 0.0), vec2(0.0, 6.0), vec2(-4.0, 0.0)].map(|corner| at + corner);
    painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
}
