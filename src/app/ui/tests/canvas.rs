use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::Window;
use crate::app::editor::tab::scene::{Presence, Scene};
use crate::app::editor::tab::tools::{Handle, handles};
use crate::geometry::{Shape, Vec2};

impl Window {
    fn drag_handle(&mut self, name: &str, wanted: Handle, to: [f32; 2]) {
        let all = handles(&self.shown(name).placed, self.camera().reach());
        self.drag(all.into_iter().find(|&(handle, _)| handle == wanted).unwrap().1.into(), to);
    }
}

#[test]
fn a_level_opens_framed_and_zooms_at_the_cursor() {
    let mut window = Window::two_boxes();
    let canvas = window.node("Canvas").rect();
    let field = egui::Rect::from_two_pos(window.on_screen([0.0, 0.0]), window.on_screen([400.0, 300.0]));
    assert!(canvas.contains_rect(field) && field.width() > 0.8 * canvas.width());

    let fixed = window.on_screen([100.0, 100.0]);
    window.point_at(fixed);
    window.harness.event(Event::Zoom(2.0));
    window.settle();
    assert!(window.on_screen([100.0, 100.0]).distance(fixed) < 0.01);
    assert!((window.on_screen([300.0, 100.0]).x - fixed.x - field.width()).abs() < 0.1);

    window.select(&["b"]);
    window.key(Key::F);
    assert!(window.on_screen([250.0, 200.0]).distance(canvas.center()) < 1.0);
    window.key(Key::A);
    assert_eq!(window.on_screen([0.0, 0.0]), field.min);
}

#[test]
fn the_middle_button_and_space_pan_without_moving_a_box() {
    let mut window = Window::two_boxes();
    let start = window.on_screen([100.0, 100.0]);
    window.drag_on_screen(start, start + vec2(30.0, 0.0), PointerButton::Middle);
    window.harness.key_down(Key::Space);
    window.drag_on_screen(start, start + vec2(0.0, 20.0), PointerButton::Primary);
    assert!(window.on_screen([100.0, 100.0]).distance(start + vec2(30.0, 20.0)) < 0.01);
    assert!(!window.editor().document().has_unsaved_edits());
}

#[test]
fn a_box_is_drawn_in_any_direction() {
    let mut window = Window::two_boxes();
    for (from, to, name) in [
        ([300.2, 20.3], [350.4, 49.8], "box"),
        ([350.0, 50.0], [300.0, 20.0], "box 2"),
        ([300.0, 50.0], [350.0, 20.0], "box 3"),
    ] {
        window.key(Key::R);
        window.drag(from, to);
        assert_eq!((window.edges(name), window.selected()), ([300.0, 20.0, 350.0, 50.0], vec![name]));
    }
}

#[test]
fn a_drag_is_exact_and_one_undo_step_however_it_dawdles() {
    let mut window = Window::two_boxes();
    window.press([100.0, 100.0]);
    (1..=20_u8).for_each(|step| window.move_to([100.0 + f32::from(step), 100.0]));
    window.harness.run_steps(70);
    window.release([125.0, 90.0]);
    assert_eq!(window.def("a").at, Vec2::new(125.0, 90.0));
    window.ctrl(Key::Z);
    assert!(window.def("a").at == Vec2::new(100.0, 100.0) && !window.editor().document().has_unsaved_edits());
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.def("a").at, Vec2::new(125.0, 90.0));
}

#[test]
fn each_of_eight_handles_holds_the_opposite_edge() {
    let mut window = Window::two_boxes();
    window.click_at([100.0, 100.0]);
    for [x, y] in [[-1., -1.], [0., -1.], [1., -1.], [1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.0_f32]] {
        window.drag([100.0 + 20.0 * x, 100.0 + 20.0 * y], [100.0 + 31.0 * x, 100.0 + 31.0 * y]);
        assert_eq!(
            window.edges("a"),
            [80.0 + 11.0 * x.min(0.0), 80.0 + 11.0 * y.min(0.0), 120.0 + 11.0 * x.max(0.0), 120.0 + 11.0 * y.max(0.0)]
        );
        window.ctrl(Key::Z);
    }
    window.drag([120.0, 100.0], [50.0, 140.0]);
    assert_eq!(window.edges("a"), [50.0, 80.0, 80.0, 120.0], "past the opposite edge it flips");
}

#[test]
fn edges_snap_to_boxes_and_to_the_grid_unless_ctrl_is_held() {
    let mut window = Window::two_boxes();
    window.drag([100.0, 100.0], [198.2, 200.3]);
    assert_eq!(window.edges("a"), [180.0, 180.0, 220.0, 220.0]);
    window.click("Snap");
    window.click("Snap to the grid");
    window.click("Snap");
    window.drag([200.0, 200.0], [53.0, 51.0]);
    assert_eq!(window.edges("a"), [32.0, 32.0, 72.0, 72.0]);
    window.hold(Modifiers::COMMAND);
    window.drag([52.0, 52.0], [57.25, 52.0]);
    assert_eq!(window.def("a").at, Vec2::new(57.25, 52.0));
}

#[test]
fn contact_shows_during_the_drag_and_escape_takes_it_back() {
    let mut window = Window::two_boxes();
    window.press([100.0, 100.0]);
    window.move_to([230.0, 190.0]);
    assert_eq!([window.shown("a").presence, window.shown("b").presence], [Presence::InContact; 2]);
    window.key(Key::Escape);
    window.release([240.0, 190.0]);
    assert_eq!((window.shown("a").placed.at, window.shown("b").presence), (Vec2::new(100.0, 100.0), Presence::Enabled));
    assert_eq!(window.editor().undo_label(), None);
}

#[test]
fn marquee_shift_and_clicking_again_select() {
    let mut window = Window::two_boxes();
    window.drag([300.0, 250.0], [110.0, 110.0]);
    assert_eq!(window.selected(), ["a", "b"]);
    window.hold(Modifiers::SHIFT);
    window.click_at([100.0, 100.0]);
    assert_eq!(window.selected(), ["b"]);
    window.click_at([100.0, 100.0]);
    assert_eq!(window.selected(), ["a", "b"]);
    window.hold(Modifiers::NONE);
    window.click_at([20.0, 20.0]);
    assert!(window.selected().is_empty());

    window.drag([100.0, 100.0], [250.0, 200.0]);
    for expected in ["b", "a"] {
        window.click_at([250.0, 200.0]);
        assert_eq!(window.selected(), [expected]);
    }
}

#[test]
fn nudge_duplicate_copy_paste_and_delete() {
    let mut window = Window::two_boxes();
    window.click_at([100.0, 100.0]);
    window.key(Key::ArrowRight);
    window.keys(Modifiers::SHIFT, Key::ArrowUp);
    window.ctrl(Key::D);
    assert_eq!([window.def("a").at, window.def("a 2").at], [Vec2::new(101.0, 90.0), Vec2::new(117.0, 106.0)]);

    window.harness.event(Event::Cut);
    window.harness.step();
    let [egui::OutputCommand::CopyText(text)] = &window.harness.output().platform_output.commands[..] else {
        panic!("nothing copied")
    };
    let mut other = Window::on(r#"Level(version: 1, layers: ["wall"])"#);
    for text in [text.clone(), "not boxes".into()] {
        other.harness.event(Event::Paste(text));
        other.settle();
    }
    let layers: Vec<_> = other.editor().items().level().settings.layer_names(other.def("a 2").dst).collect();
    assert_eq!((window.names(), other.names(), layers), (vec!["a", "b"], vec!["a 2"], vec!["body"]));
    other.key(Key::Delete);
    assert!(other.names().is_empty());
}

#[test]
fn circles_and_capsules_are_drawn_and_edited_by_handles() {
    let mut window = Window::two_boxes();
    window.key(Key::C);
    window.drag([330.0, 60.0], [345.0, 80.0]);
    assert_eq!(window.def("circle").shape, Shape::Circle(25.0));
    window.drag_handle("circle", Handle::Radius(Vec2::new(-1.0, 0.0)), [300.0, 70.0]);
    assert_eq!((&window.def("circle").shape, window.def("circle").at), (&Shape::Circle(30.0), Vec2::new(330.0, 60.0)));

    window.key(Key::U);
    window.drag([20.0, 200.0], [70.0, 200.0]);
    window.drag_handle("capsule", Handle::End(1.0), [20.0, 280.0]);
    window.drag_handle("capsule", Handle::Radius(Vec2::new(0.0, -1.0)), [35.0, 240.0]);
    let capsule = window.def("capsule");
    assert_eq!(
        (&capsule.shape, capsule.at, capsule.angle),
        (&Shape::Capsule(80.0, 15.0), Vec2::new(20.0, 240.0), 90.0)
    );
}

#[test]
fn a_polygon_gains_and_loses_corners_and_stays_convex() {
    let mut window = Window::on("Level(version: 1, field: (400, 300))");
    window.key(Key::G);
    [[100.0, 100.0], [200.0, 100.0], [150.0, 200.0], [100.0, 100.0]]
        .into_iter()
        .for_each(|corner| window.click_at(corner));
    let corners = |window: &Window| window.def("polygon").placed().outline().len();
    window.drag_handle("polygon", Handle::NewCorner(0), [150.0, 50.0]);
    assert_eq!((corners(&window), window.edges("polygon")), (4, [100.0, 50.0, 200.0, 200.0]));
    window.drag([150.0, 200.0], [150.0, 80.0]);
    assert_eq!((corners(&window), window.edges("polygon")), (3, [100.0, 50.0, 200.0, 100.0]));
}

#[test]
fn a_turned_rectangle_resizes_along_its_own_axes() {
    let mut window = Window::two_boxes();
    window.click_at([100.0, 100.0]);
    window.drag_handle("a", Handle::Turn, [152.0, 50.0]);
    assert_eq!(window.def("a").angle, 45.0);
    let held = window.def("a").placed().outline()[0];
    window.drag_handle("a", Handle::Side(Vec2::new(1.0, 0.0)), [128.3, 128.3]);
    assert_eq!(window.def("a").shape, Shape::Rect(60.0, 40.0));
    assert!((window.def("a").placed().outline()[0] - held).length() < 0.01);
}

#[test]
fn the_scene_during_a_drag_is_the_one_that_a_rebuild_gives() {
    for steps in [0, 3] {
        let mut window = Window::two_boxes();
        (0..steps).for_each(|_| window.click("Step"));
        window.press([100.0, 100.0]);
        for (to, presence) in [([240.0, 190.0], Presence::InContact), ([120.0, 60.0], Presence::Enabled)] {
            window.move_to(to);
            assert_eq!([window.shown("a").presence, window.shown("b").presence], [presence; 2]);
            let (editor, mut rebuilt) = (window.editor(), Scene::default());
            rebuilt.rebuild(editor.items(), editor.tab().playback.shown(), None, None);
            let told = |scene: &Scene| format!("{:?}", (&scene.boxes, &scene.cull_entries));
            assert_eq!(told(&editor.tab().scene), told(&rebuilt));
        }
    }
}

#[test]
fn an_idle_window_asks_for_no_frame() {
    let mut window = Window::two_boxes();
    window.drag([100.0, 100.0], [240.0, 190.0]);
    window.run_until(|window| !window.editor().is_working());
    window.harness.run_steps(120);
    assert!(!window.harness.ctx.has_requested_repaint());
}
