//! Where the boxes are, and their shapes.

use egui::Ui;

use super::form::{Boxes, Fold, REMOVE_WIDTH, add_button, foldable, row, share};
use crate::app::ui::fields::{self, Number};
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::collision::BoxDef;
use crate::geometry::{Bounds, MAX_POINTS, Placed, Shape, Turn, Vec2};

const KINDS: [&str; 4] = ["Rectangle", "Circle", "Capsule", "Polygon"];

/// A number of a box that has a field.
#[derive(Clone, Copy)]
struct Measure {
    name: &'static str,
    prefix: &'static str,
    is_size: bool,
    read: fn(&BoxDef) -> f32,
    write: fn(&mut BoxDef, f32),
}

const fn place(
    name: &'static str,
    prefix: &'static str,
    read: fn(&BoxDef) -> f32,
    write: fn(&mut BoxDef, f32),
) -> Measure {
    Measure { name, prefix, is_size: false, read, write }
}

const fn size(
    name: &'static str,
    prefix: &'static str,
    read: fn(&BoxDef) -> f32,
    write: fn(&mut BoxDef, f32),
) -> Measure {
    Measure { name, prefix, is_size: true, read, write }
}

const CENTRE: [Measure; 2] = [
    place("Centre x", "X ", |def| def.at.x, |def, x| def.at.x = x),
    place("Centre y", "Y ", |def| def.at.y, |def, y| def.at.y = y),
];
const SIZE: [Measure; 2] = [
    size(
        "Width",
        "W ",
        |def| def.shape.size().x,
        |def, x| def.shape = def.shape.resized(Vec2::new(x, def.shape.size().y)),
    ),
    size(
        "Height",
        "H ",
        |def| def.shape.size().y,
        |def, y| def.shape = def.shape.resized(Vec2::new(def.shape.size().x, y)),
    ),
];
const RADIUS: Measure = size(
    "Radius",
    "Radius ",
    |def| def.shape.size().y / 2.0,
    |def, new| {
        if let Shape::Circle(radius) | Shape::Capsule(_, radius) = &mut def.shape {
            *radius = new;
        }
    },
);
const LENGTH: Measure = size(
    "Length",
    "Length ",
    |def| if let Shape::Capsule(length, _) = def.shape { length } else { 0.0 },
    |def, new| {
        if let Shape::Capsule(length, _) = &mut def.shape {
            *length = new;
        }
    },
);
const NEAR_EDGES: [Measure; 2] = [
    place("Left", "Left ", |def| def.placed().bounds().min.x, |def, x| set_edge(def, |edges| edges.min.x = x)),
    place("Top", "Top ", |def| def.placed().bounds().min.y, |def, y| set_edge(def, |edges| edges.min.y = y)),
];
const FAR_EDGES: [Measure; 2] = [
    place("Right", "Right ", |def| def.placed().bounds().max.x, |def, x| set_edge(def, |edges| edges.max.x = x)),
    place("Bottom", "Bottom ", |def| def.placed().bounds().max.y, |def, y| set_edge(def, |edges| edges.max.y = y)),
];
const ANGLE: Measure = place("Angle", "", |def| def.angle, |def, angle| def.angle = angle);

pub fn show(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    let kind = boxes.show(|item| kind_of(&item.def.shape));
    row(ui, "Kind", "Changing it keeps about the same size.", |ui, width| {
        if let Some(kind) = fields::choice(ui, "Kind of shape", width, &KINDS, kind) {
            view.edit_selected("Change shape", move |item| item.def.shape = converted(&item.def.shape, kind));
        }
    });
    measures(ui, view, boxes, "Centre", "Where it starts, in pixels. x runs right and y down.", &CENTRE);
    match boxes.show(|item| &item.def.shape).value {
        Shape::Circle(_) if !kind.mixed => measures(ui, view, boxes, "Size", "In pixels.", &[RADIUS]),
        Shape::Capsule(..) if !kind.mixed => {
            let tip = "The length between the centres of its round ends, and their radius.";
            measures(ui, view, boxes, "Size", tip, &[LENGTH, RADIUS]);
        }
        _ => measures(ui, view, boxes, "Size", "Width and height before it is turned. The centre stays.", &SIZE),
    }
    let tip = "Setting an edge resizes an upright rectangle, with the opposite edge held. It moves any other shape.";
    measures(ui, view, boxes, "Edges", tip, &NEAR_EDGES);
    measures(ui, view, boxes, "", tip, &FAR_EDGES);
    measures(ui, view, boxes, "Angle", "Degrees clockwise, about the centre.", &[ANGLE]);
    if let fields::Shown { value: Shape::Polygon(points), mixed: false } = boxes.show(|item| &item.def.shape) {
        foldable(ui, "Corners", Fold::FoldedAtFirst, Some(boxes), |ui| corners(ui, view, points));
    }
}

fn measures(ui: &mut Ui, view: &mut View, boxes: Boxes, label: &'static str, tip: &str, measures: &[Measure]) {
    row(ui, label, tip, |ui, width| {
        let width = share(ui, width, measures.len() as u8);
        for &Measure { name, prefix, is_size, read, write } in measures {
            let field = Number::new(name, width).prefix(prefix).suffix(if name == ANGLE.name { "°" } else { "" });
            let field = if is_size { field.at_least(0.0) } else { field };
            if let Some(value) = field.float(ui, boxes.show(|item| read(item.def))) {
                view.edit_selected(name, move |item| write(&mut item.def, value));
            }
        }
    });
}

fn corners(ui: &mut Ui, view: &mut View, points: &[Vec2]) {
    let tip = "From the centre, before it is turned. On the canvas, drag the middle of an edge to add a corner.";
    for (index, point) in points.iter().enumerate() {
        let corner = format!("Corner {}", index + 1);
        row(ui, &corner, tip, |ui, width| {
            let width = share(ui, width - REMOVE_WIDTH, 2);
            let mut changed = points.to_vec();
            changed[index].x = Number::new(&format!("{corner} x"), width).float(ui, point.x).unwrap_or(point.x);
            changed[index].y = Number::new(&format!("{corner} y"), width).float(ui, point.y).unwrap_or(point.y);
            let name = format!("Remove corner {}", index + 1);
            let remove = ui.add_enabled_ui(points.len() > 3, |ui| Icon::Cross.clicked(ui, &name));
            if remove.inner {
                changed.remove(index);
            }
            if changed != points {
                view.edit_selected("Corner", move |item| item.def.shape = Shape::polygon(changed.clone()));
            }
        });
    }
    if let [first, .., last] = *points
        && points.len() < MAX_POINTS
        && add_button(ui, "Add corner", "Add corner").clicked()
    {
        let more = [points, &[(first + last) * 0.5]].concat();
        view.edit_selected("Add corner", move |item| item.def.shape = Shape::polygon(more.clone()));
    }
}

fn kind_of(shape: &Shape) -> usize {
    match shape {
        Shape::Rect(..) => 0,
        Shape::Circle(_) => 1,
        Shape::Capsule(..) => 2,
        Shape::Polygon(_) => 3,
    }
}

fn converted(shape: &Shape, kind: usize) -> Shape {
    let diamond = Shape::polygon([(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]);
    match kind {
        _ if kind == kind_of(shape) => shape.clone(),
        0 => Shape::Rect(0.0, 0.0).resized(shape.size()),
        1 => Shape::Circle(0.0).resized(shape.size()),
        2 => Shape::Capsule(0.0, 0.0).resized(shape.size()),
        _ => diamond.resized(shape.size().map(|side| side.max(1.0))),
    }
}

fn set_edge(def: &mut BoxDef, change: impl Fn(&mut Bounds)) {
    let before = def.placed().bounds();
    let mut after = before;
    change(&mut after);
    let size = after.size();
    // An edge that is set past the opposite one takes the box along.
    if def.placed().upright().is_none() || size.x < 0.0 || size.y < 0.0 {
        def.at += (after.min - before.min) + (after.max - before.max);
        return;
    }
    let is_sideways = Turn::quarters(def.angle).is_some_and(|quarters| quarters % 2 == 1);
    let shape = if is_sideways { Shape::Rect(size.y, size.x) } else { Shape::Rect(size.x, size.y) };
    def.place(Placed { shape, at: after.center(), angle: def.angle });
}
