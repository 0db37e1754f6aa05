//! Aligning, distributing, flipping, scaling, turning and duplicating.

use egui::{Key, PointerButton};

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::command::Command::{self, *};
use crate::app::editor::tab::tools::GripKind;
use crate::geometry::{Shape, Vec2};
use crate::level::Action;

fn three() -> Window {
    let mut window = Window::on(
        r#"Level(version: 1, field: (400, 300), boxes: [
            (name: "a", at: (110, 110), shape: Rect(20, 20), script: [(0, Velocity(1, 0))]),
            (name: "b", at: (150, 140), shape: Rect(40, 20)),
            (name: "c", at: (290, 190), shape: Polygon([(-10, -10), (10, -10), (-10, 10)])),
        ])"#,
    );
    window.ctrl(Key::A);
    window
}

fn centres(window: &Window) -> Vec<(f32, f32)> {
    window.editor().items().iter().map(|item| item.def.at.into()).collect()
}

#[test]
fn each_command_is_one_undo_step() {
    let cases: [(Command, [(f32, f32); 3]); 7] = [
        (AlignLeft, [(110.0, 110.0), (120.0, 140.0), (110.0, 190.0)]),
        (AlignCentres, [(200.0, 110.0), (200.0, 140.0), (200.0, 190.0)]),
        (AlignBottom, [(110.0, 190.0), (150.0, 190.0), (290.0, 190.0)]),
        (DistributeAcross, [(110.0, 110.0), (200.0, 140.0), (290.0, 190.0)]),
        (DistributeDown, [(110.0, 110.0), (150.0, 150.0), (290.0, 190.0)]),
        (FlipAcross, [(290.0, 110.0), (250.0, 140.0), (110.0, 190.0)]),
        (FlipDown, [(110.0, 190.0), (150.0, 160.0), (290.0, 110.0)]),
    ];
    let mut window = three();
    for (command, expected) in cases {
        window.request(Request::Command(command));
        assert_eq!(centres(&window), expected, "{command:?}");
        window.ctrl(Key::Z);
        assert!(!window.editor().document().has_unsaved_edits(), "{command:?}");
    }
    window.request(Request::Command(FlipAcross));
    assert_eq!(window.def("c").shape, Shape::polygon([(10.0, -10.0), (-10.0, -10.0), (10.0, 10.0)]));
    assert_eq!(window.script("a"), [(0, Action::Velocity(Vec2::new(-1.0, 0.0)))]);
}

#[test]
fn one_set_of_handles_scales_and_turns_the_selection_about_its_middle() {
    let mut window = three();
    let corner = window.grip(GripKind::Scale);
    let inwards = window.on_screen([150.0, 125.0]) - window.on_screen([100.0, 100.0]);
    window.drag_on_screen(corner, corner + inwards, PointerButton::Primary);
    assert_eq!((window.def("a").at, window.def("b").shape.size()), (Vec2::new(155.0, 130.0), Vec2::new(20.0, 10.0)));
    window.ctrl(Key::Z);
    window.drag_on_screen(window.grip(GripKind::TurnAll), window.on_screen([350.0, 150.0]), PointerButton::Primary);
    assert_eq!((window.def("a").at, window.def("a").angle), (Vec2::new(240.0, 60.0), 90.0));
    window.ctrl(Key::Z);
    assert!(!window.editor().document().has_unsaved_edits());
}

#[test]
fn duplicates_go_in_a_grid_or_a_ring_with_their_children() {
    let mut window = three();
    window.request(Request::SetParent([window.item("b").key].into(), Some(window.item("a").key)));
    window.select(&["a"]);
    window.request(Request::Command(DuplicateInPattern));
    window.fill("Rows", "3");
    window.fill("Columns", "2");
    window.click("Duplicate");
    assert_eq!((window.names().len(), window.def("a 6").at), (13, Vec2::new(138.0, 166.0)));
    assert_eq!(
        (window.item("b 6").role.parent.as_deref(), window.shown("b 6").placed.at),
        (Some("a 6"), Vec2::new(178.0, 196.0))
    );
    window.ctrl(Key::Z);

    window.request(Request::Command(DuplicateInPattern));
    window.click("In a ring");
    window.fill("Count", "4");
    window.click("Duplicate");
    assert_eq!((window.def("a 2").at, window.def("a 2").angle), (Vec2::new(46.0, 174.0), 90.0));
    assert_eq!(window.script("a 2"), [(0, Action::Velocity(Vec2::new(0.0, 1.0)))]);
}
