//! The selection, its handles, and the gesture under way.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, vec2};

use super::Camera;
use super::sketch::Sketch;
use crate::editing::Editor;
use crate::editing::scene::Presence;
use crate::editing::tools::{Handle, Overlay, Tool, handles};
use crate::geometry::Vec2;
use crate::level::ItemKey;
use crate::ui::theme;

fn line() -> Stroke {
    Stroke::new(1.0, theme::selected())
}

pub fn paint(painter: &Painter, camera: &Camera, editor: &Editor, hovered: Option<ItemKey>) {
    let (selection, view) = (editor.document.selection(), camera.in_sight());
    let mut sketch = Sketch::new(painter, camera, selection.len());
    if let Some(item) = hovered.and_then(|key| editor.scene.get(key)) {
        sketch.shape(&item.placed, item.bounds, theme::wash(14), Stroke::NONE);
    }
    let handled = editor.tool_context().handled().filter(|_| editor.tools.tool() == Tool::Select).cloned();
    for item in selection
        .iter()
        .filter_map(|&key| editor.scene.get(key))
        .filter(|item| item.bounds.meets(view) && !item.hidden && item.presence != Presence::Unplaced)
    {
        if item.presence == Presence::Destroyed {
            sketch.dashed(&item.placed, Stroke::new(1.0, theme::line()));
        }
        // Marks around it leave the outline free to show its state.
        if handled.is_none() {
            sketch.brackets(camera.rect(item.bounds).expand(4.0), Stroke { width: 2.0, ..line() });
        }
    }
    overlay(painter, &mut sketch, camera, editor.tools.overlay());
    painter.extend(sketch.finish());

    let Some(item) = handled else { return };
    let is_tiny = camera.rect(item.bounds).size().max_elem() < 18.0;
    for (handle, at) in handles(&item.placed, camera.reach()) {
        let at = camera.screen_from_world(at);
        match handle {
            Handle::Turn => {
                let center = camera.screen_from_world(item.placed.at);
                let has_flat_top = !matches!(item.placed.shape, crate::geometry::Shape::Polygon(_));
                painter.line_segment(
                    [at, if has_flat_top { at + (center - at).normalized() * 20.0 } else { center }],
                    line(),
                );
                painter.circle(at, 4.0, theme::canvas(), Stroke { width: 1.5, ..line() })
            }
            Handle::NewCorner(_) => painter.circle(at, 2.5, theme::canvas(), line()),
            Handle::End(_) => painter.circle(at, 4.0, Color32::WHITE, line()),
            _ => painter.rect(
                Rect::from_center_size(at, vec2(1.0, 1.0) * if is_tiny { 3.0 } else { 6.0 }),
                1.0,
                Color32::WHITE,
                line(),
                StrokeKind::Outside,
            ),
        };
    }
}

fn overlay(
    painter: &Painter,
    sketch: &mut Sketch,
    camera: &Camera,
    Overlay { draft, corners, marquee, guides }: &Overlay,
) {
    let wash = theme::selected().gamma_multiply(0.1);
    draft.iter().for_each(|draft| sketch.shape(draft, draft.bounds(), wash, line()));
    marquee.iter().for_each(|&marquee| sketch.rect(camera.rect(marquee), wash, line()));
    let corners = camera.points(corners);
    corners.windows(2).for_each(|ends| sketch.line(ends[0], ends[1], line()));
    painter.extend(corners.into_iter().map(|corner| egui::Shape::circle_filled(corner, 3.0, theme::text())));

    let guide = Stroke::new(1.0, theme::selected().gamma_multiply(0.6));
    if let Some(x) = guides[0] {
        painter.vline(camera.screen_from_world(Vec2::new(x, 0.0)).x, camera.viewport.y_range(), guide);
    }
    if let Some(y) = guides[1] {
        painter.hline(camera.viewport.x_range(), camera.screen_from_world(Vec2::new(0.0, y)).y, guide);
    }
}
