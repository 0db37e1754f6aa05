//! What was tested on the tick shown, beyond where the boxes ended: trails, swept paths, and the selected pair's gap.

use egui::{Color32, Painter, Pos2, Stroke};

use super::Camera;
use super::sketch::Sketch;
use crate::app::editor::tab::focus::Focus;
use crate::app::editor::tab::playback::TRAIL_TICKS;
use crate::app::editor::tab::scene::SceneBox;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::geometry::{Placed, convex_hull};
use crate::support::text::Px;

/// A text to place near a point.
pub struct Measure {
    pub at: Pos2,
    pub text: String,
    pub color: Color32,
}

pub fn paint_moves(painter: &Painter, camera: &Camera, view: &View) {
    if let Some(run) = view.tab.playback.run()
        && view.editor.preferences.shows_trails
        && view.preview().is_none()
    {
        let trail = &run.shown().trail;
        let mut sketch = Sketch::new(painter, camera, trail.iter().map(Vec::len).sum());
        for (age, moves) in trail.iter().rev().enumerate() {
            let color = theme::enabled().gamma_multiply(0.4 * (1.0 - age as f32 / TRAIL_TICKS as f32));
            for [from, to] in moves.iter().map(|ends| ends.map(|end| camera.screen_from_world(end))) {
                sketch.line(from, to, Stroke::new(1.0, color));
                // Dots show where the passes saw the box, and so what lay between them.
                if from.distance(to) > 8.0 {
                    painter.circle_filled(from, 2.0, color);
                }
            }
        }
        painter.extend(sketch.finish());
    }

    let area = camera.in_sight();
    let scene = &view.tab.scene;
    let mut swept = Vec::new();
    for (entry, item) in scene.cull_entries.iter().zip(&scene.boxes) {
        if entry.has_path && entry.is_drawn && item.bounds.along(item.start - item.placed.at).meets(area) {
            swept.push(item);
        }
    }
    let mut sketch = Sketch::new(painter, camera, swept.len());
    for item in swept {
        let path = convex_hull([item.placed.outline(), at_moment(item, 0.0).outline()].concat());
        sketch.polygon(
            camera.points(&path),
            theme::enabled().gamma_multiply(0.12),
            Stroke::new(1.0, theme::enabled().gamma_multiply(0.35)),
        );
    }
    painter.extend(sketch.finish());
}

/// The selected pair's gap or depth, or the moment at which the two crossed.
pub fn paint_measure(painter: &Painter, camera: &Camera, view: &View) -> Option<Measure> {
    let Focus::Pair(from, to) = view.tab.focus else { return None };
    let why = view.tab.explanation()?;
    let distance = why.distance()?;
    let crossing = why.crossing();
    let near = view.tab.playback.shown().manager().proximity(why.from(), why.to(), crossing.unwrap_or(1.0))?;
    let [start, end] = near.ends.map(|end| camera.screen_from_world(end.narrow()));
    let color = if why.is_hit() { theme::contact() } else { theme::miss() };
    let mut sketch = Sketch::new(painter, camera, 0);
    let stroke = Stroke::new(1.0, color);

    let text = if let Some(fraction) = crossing {
        for item in
            [from, to].into_iter().filter_map(|key| view.tab.scene.get(key)).filter(|item| item.start != item.placed.at)
        {
            sketch.dashed(&at_moment(item, 0.0), Stroke::new(1.0, theme::enabled().gamma_multiply(0.6)));
            sketch.dashed(&at_moment(item, fraction), Stroke { width: 1.5, ..stroke });
            sketch.line(camera.screen_from_world(item.start), camera.screen_from_world(item.placed.at), stroke);
        }
        format!("{} at {:.0}%", if why.is_contact() { "met" } else { "passed through" }, fraction * 100.0)
    } else {
        let stroke = Stroke::new(1.5, if distance > 0.0 { color } else { theme::text() });
        let across = egui::vec2(near.normal.x as f32, near.normal.y as f32).rot90() * 5.0;
        sketch.line(start, end, stroke);
        sketch.line(start - across, start + across, stroke);
        sketch.line(end - across, end + across, stroke);
        match distance {
            0.0 => "touching".into(),
            gap if gap > 0.0 => format!("{} apart", Px(gap)),
            depth => format!("{} deep", Px(-depth)),
        }
    };
    painter.extend(sketch.finish());
    Some(Measure { at: start.lerp(end, 0.5), text, color })
}

fn at_moment(item: &SceneBox, fraction: f32) -> Placed {
    Placed { at: item.start + (item.placed.at - item.start) * fraction, ..item.placed.clone() }
}
