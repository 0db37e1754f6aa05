use egui::Key;

use super::Window;
use crate::app::editor::command::Command;
use crate::collision::{Color, Layers, Repeat, Tick, Value};
use crate::geometry::{Shape, Vec2};
use crate::level::Action;

#[test]
fn the_outliner_searches_renames_hides_and_locks() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.key(Key::F2);
    window.type_text("sword");
    window.key(Key::Enter);
    window.key(Key::F2);
    window.type_text("b");
    window.key(Key::Enter);
    assert_eq!(window.names(), ["sword", "b"], "a name that is taken is refused");

    window.click("Hide sword");
    window.click("Lock b");
    window.drag([10.0, 10.0], [390.0, 290.0]);
    assert!(window.selected().is_empty() && window.item("sword").role.hidden && window.item("b").role.locked);

    window.fill("Search by name or layer", "SWO");
    assert!(window.has("Show sword") && !window.has("Unlock b"));
}

#[test]
fn the_inspector_sets_centre_size_and_edges() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.fill("Centre x", "50,5");
    window.fill("Height", "10");
    assert_eq!(window.edges("a"), [30.5, 95.0, 70.5, 105.0]);
    for (edge, value) in [("Left", "0"), ("Top", "1"), ("Right", "20"), ("Bottom", "31")] {
        window.fill(edge, value);
    }
    assert_eq!(window.edges("a"), [0.0, 1.0, 20.0, 31.0]);
    window.click("Kind of shape");
    window.click("Circle");
    assert_eq!(window.def("a").shape, Shape::Circle(10.0));
}

#[test]
fn many_boxes_are_edited_at_once_in_one_undo_step() {
    let mut window = Window::two_boxes();
    window.select(&["a", "b"]);
    window.fill("Width", "40");
    window.click("Enabled");
    window.click("hits body");
    let states = |window: &Window| {
        ["a", "b"].map(|name| window.def(name)).map(|def| (def.shape.size().x, def.enabled, def.dst.bits()))
    };
    assert_eq!(states(&window), [(40.0, false, 1); 2]);
    (0..3).for_each(|_| window.ctrl(Key::Z));
    assert_eq!(states(&window), [(40.0, true, 1), (60.0, true, 0)]);
}

#[test]
fn typed_text_goes_to_the_box_that_it_was_typed_for() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.click("Note");
    window.type_text("keep me");
    window.click_at([250.0, 200.0]);
    assert_eq!(
        (window.selected(), &*window.item("a").role.note, &*window.item("b").role.note),
        (vec!["b"], "keep me", "")
    );

    window.click("Owner");
    window.type_text("dropped");
    window.key(Key::Escape);
    assert_eq!((window.selected(), &window.def("b").owner), (vec!["b"], &None));
}

#[test]
fn layers_are_added_renamed_ticked_coloured_and_removed() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    assert!(window.has("is on (src)") && window.has("hits (dst)"));
    window.click("Add layer");
    window.type_text("player");
    window.key(Key::Enter);
    window.click("is on player");
    assert_eq!(window.def("a").src, Layers::only(1));

    window.click("Colour of player");
    window.fill("Red", "10");
    window.key(Key::Escape);
    assert_eq!(window.editor().items().level().settings.layers[1].color, Some(Color::rgb(10, 112, 112)));

    window.select(&[]);
    window.click("Remove the layer body");
    assert_eq!((window.def("a").src, window.def("a").dst), (Layers::only(0), Layers::NONE));
}

#[test]
fn rules_data_scripts_and_reactions_are_edited() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.click("Swept");
    window.click("Repeat");
    window.click("Every…");
    window.fill("Ticks between hits", "4");
    window.click("Limit the targets");
    window.fill("Priority", "-2");
    window.fill("Attack", "slash");
    window.click("Add value");
    window.fill("Value of damage", "2.5");
    window.fill("Key damage", "knockback");
    window.click("Add action: Script");
    window.fill("Script 1 tick", "7");
    window.fill("Script 1 y", "-3");
    window.click("Add action: When hitting");
    window.click("When hitting 1 action");
    window.click("Freeze");

    let item = window.item("a");
    let expected = item.def.clone().swept(true).repeat(Repeat::Every(4)).max_targets(1).priority(-2).attack("slash");
    assert_eq!((item.def, &item.def.data), (&expected, &[("knockback".into(), Value::Float(2.5))].into()));
    assert_eq!(
        (&item.role.script[..], &item.role.on_hit[..]),
        (&[(Tick(7), Action::Velocity(Vec2::new(2.0, -3.0)))][..], &[Action::Freeze(4)][..])
    );
}

#[test]
fn menus_show_their_shortcuts_and_the_palette_finds_every_command() {
    let mut window = Window::two_boxes();
    window.click("Edit");
    window.click("Select all");
    assert_eq!(window.selected(), ["a", "b"]);
    assert_eq!(crate::app::ui::keys::text(&window.harness.ctx, Command::SaveAs), "Ctrl+Shift+S");

    window.ctrl(Key::K);
    for command in Command::all() {
        window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        window.harness.event(egui::Event::Text(command.label().into()));
        window.harness.step();
        assert!(window.has(&format!(": {}", command.label())), "{command:?}");
    }
    window.fill("Type a command", "dupl");
    assert_eq!((window.names().len(), &window.editor().dialog), (4, &None));
    window.key(Key::F1);
    assert!(window.has("Shortcuts and pointer"));
}

#[test]
fn the_layer_matrix_counts_boxes_and_selects_them() {
    let mut window = Window::sample("Sword, enemies and a trap");
    window.click("Layer matrix");
    window.click("3 boxes on enemy hitting player");
    assert_eq!(window.selected(), ["slime", "bat", "ogre"]);
    window.click("2 boxes on no layer hitting enemy");
    assert_eq!(window.selected(), ["sword", "trap"]);
}

#[test]
fn a_number_out_of_range_is_refused_and_one_only_looked_at_keeps_its_digits() {
    let mut window = Window::on(&super::TWO_BOXES.replace("(100, 100)", "(100.123, 100)"));
    window.select(&["a"]);
    window.fill("Width", "-5");
    window.click("Centre x");
    window.key(Key::Enter);
    assert!(!window.editor().document().has_unsaved_edits());
}

#[test]
fn a_locked_box_is_not_deleted() {
    let mut window = Window::two_boxes();
    window.click("Lock b");
    window.select(&["a", "b"]);
    window.key(Key::Delete);
    assert_eq!(window.names(), ["b"]);
}

#[test]
fn a_box_is_drawn_picked_and_moved_with_the_keyboard_alone() {
    let mut window = Window::two_boxes();
    [Key::C, Key::Enter].into_iter().for_each(|key| window.key(key));
    assert_eq!(window.selected(), ["circle"]);
    [Key::J, Key::J, Key::ArrowRight].into_iter().for_each(|key| window.key(key));
    assert_eq!(window.def("b").at.x, 251.0);
    window.keys(egui::Modifiers::SHIFT, Key::J);
    window.key(Key::End);
    assert_eq!((window.selected(), window.tick()), (vec!["a"], Some(99)));
}

#[test]
fn the_theme_is_chosen_in_the_view_menu() {
    let mut window = Window::two_boxes();
    for (choice, theme) in [("Light theme", egui::Theme::Light), ("Dark theme", egui::Theme::Dark)] {
        window.click("View");
        window.click(choice);
        assert_eq!(window.harness.ctx.theme(), theme);
    }
}

#[test]
fn the_panels_give_way_to_the_canvas() {
    let mut window = Window::two_boxes();
    let usual = window.camera().viewport;
    window.click("Hit log");
    let folded = window.camera().viewport;
    assert!(folded.height() > usual.height() + 100.0 && folded.width() == usual.width());
    window.key(Key::M);
    assert_eq!(window.camera().viewport.width(), window.harness.ctx.content_rect().width());
}

#[test]
fn a_corner_is_added_in_the_inspector() {
    let mut window = Window::two_boxes();
    [Key::G, Key::Enter].into_iter().for_each(|key| window.key(key));
    window.click("Corners");
    window.harness.run_steps(20);
    window.click("Add corner");
    window.fill("Corner 4 x", "-9");
    let corners = [(0.0, -8.0), (8.0, 8.0), (-8.0, 8.0), (-9.0, 0.0)];
    assert_eq!(window.def("polygon").shape, crate::Shape::polygon(corners));
}

#[test]
fn a_hit_tells_the_attacker_s_data() {
    let mut window = Window::on(&super::TWO_BOXES.replace("(100, 100)", "(240, 190), data: {\"damage\": 8}"));
    window.select(&["a", "b"]);
    assert!(window.has("With damage 8"));
}
