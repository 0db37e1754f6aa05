//! The lists: boxes by layer, hits and misses, clips and tracks, and the layers that a new box takes.

use egui::{Color32, Key, Modifiers, Role, Shape};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::document::Edit;
use crate::app::ui::theme;
use crate::collision::Tick;
use crate::layer::layer_names;

/// A row of 120 tiles on `dirt` and `stone` in turn, then two coins, and a hero who can hit only the coins.
fn tiled_level() -> String {
    let mut boxes = String::new();
    for n in 0..120 {
        let layer = if n % 2 == 0 { "dirt" } else { "stone" };
        let x = 10 + n % 40 * 20;
        let y = 200 + n / 40 * 20;
        boxes += &format!("(name: \"tile {n}\", at: ({x}, {y}), shape: Rect(20, 20), src: [\"{layer}\"]),\n");
    }
    format!(
        r#"Level(version: 1, ticks: 5, field: (800, 400), layers: ["dirt", "stone", "coin"], boxes: [{boxes}
            (name: "far coin", at: (400, 50), shape: Rect(20, 20), src: ["coin"]),
            (name: "near coin", at: (130, 160), shape: Rect(20, 20), src: ["coin"]),
            (name: "hero", at: (100, 180), shape: Rect(20, 40), dst: ["coin"]),
        ])"#
    )
}

const BRAWL: &str = r#"Level(version: 1, ticks: 5, field: (400, 300), layers: ["body", "wall"], boxes: [
    (name: "a", at: (100, 100), shape: Rect(40, 40), src: ["body"], dst: ["body"]),
    (name: "b", at: (120, 100), shape: Rect(40, 40), src: ["body"], dst: ["body"]),
    (name: "far", at: (300, 100), shape: Rect(40, 40), src: ["body"], dst: ["body"]),
    (name: "wall", at: (300, 200), shape: Rect(40, 40), src: ["wall"]),
])"#;

const FIGHTER: &str = r#"Character(version: 1, layers: ["hurt", "guard"],
    boxes: [
        (name: "body", src: ["hurt"]),
        (name: "fist", dst: ["hurt"]),
        (name: "shield", src: ["guard"], note: "Left arm"),
        (name: "breaker", dst: ["guard"]),
    ],
    clips: [
        (name: "0", note: "Standing", frames: [(ticks: 4, boxes: [(name: "shield", at: (0, -20), shape: Rect(8, 20))])]),
        (name: "200", note: "Light Punch", frames: [(ticks: 4, boxes: [
            (name: "body", at: (0, -20), shape: Rect(20, 40)),
            (name: "fist", at: (20, -30), shape: Rect(10, 10)),
            (name: "breaker", at: (20, -10), shape: Rect(10, 10)),
        ])]),
    ],
)"#;

impl Window {
    fn has_row(&self, name: &str) -> bool {
        self.harness.query_by_role_and_label(Role::ListItem, name).is_some()
    }

    fn click_row(&mut self, name: &str, modifiers: Modifiers) {
        self.harness.get_by_role_and_label(Role::ListItem, name).click_modifiers(modifiers);
        self.settle();
    }

    fn top_of_row(&self, text: &str) -> f32 {
        self.harness.get_by_label_contains(text).rect().top()
    }

    fn select_named(&mut self, name: &str) {
        self.request(Request::SelectNamed(vec![name.into()]));
    }

    /// Draws a rectangle, and gives the names of its `src` and its `dst` layers.
    fn draw_for_layers(&mut self) -> [String; 2] {
        self.key(Key::R);
        self.request(Request::FinishShape);
        let def = self.selected_items().next().unwrap().def;
        let declared = self.editor().items().layers();
        [def.src, def.dst].map(|layers| layer_names(declared, layers).collect::<Vec<_>>().join(" "))
    }

    /// Whether an outline of an upright rectangle has this colour.
    fn has_outline(&self, color: Color32) -> bool {
        self.harness.output().shapes.iter().any(|clipped| match &clipped.shape {
            Shape::Mesh(mesh) => mesh.vertices.iter().any(|vertex| vertex.color == color),
            _ => false,
        })
    }
}

#[test]
fn a_large_level_is_listed_by_layer_and_a_small_one_is_flat() {
    let mut window = Window::on(&tiled_level());
    for heading in ["dirt, 60 boxes", "stone, 60 boxes", "coin, 2 boxes", "No layer, 1 box"] {
        assert!(window.has_row(heading), "{heading}");
    }
    assert!(!window.has_row("far coin"));
    window.click("coin, 2 boxes");
    assert!(window.has_row("far coin") && !window.has_row("tile 0"));
    window.click("coin, 2 boxes");
    assert!(!window.has_row("far coin"));

    let window = Window::on(BRAWL);
    assert!(window.has_row("a") && !window.has("body, 3 boxes"));
}

#[test]
fn a_layer_is_hidden_or_locked_in_one_undo_step() {
    let mut window = Window::on(&tiled_level());
    let hidden = |window: &Window| window.editor().items().iter().filter(|item| item.role.hidden).count();
    window.click("Hide 60 boxes on dirt");
    assert!(hidden(&window) == 60 && window.item("tile 0").role.hidden && window.has("Show 60 boxes on dirt"));
    window.ctrl(Key::Z);
    assert_eq!(hidden(&window), 0);

    window.click("coin, 2 boxes");
    window.click("Lock far coin");
    window.click("Lock 2 boxes on coin");
    assert!(window.item("far coin").role.locked && window.item("near coin").role.locked);
    window.click("Unlock 2 boxes on coin");
    assert!(!window.item("far coin").role.locked);
}

#[test]
fn a_box_picked_on_the_canvas_is_revealed_under_its_heading_and_can_be_renamed() {
    let mut window = Window::on(&tiled_level());
    window.click_at([790.0, 240.0]);
    assert!(window.has_row("tile 119") && window.has_row("stone, 60 boxes"));
    window.click("stone, 60 boxes");
    assert!(!window.has_row("tile 119"));
    window.key(Key::F2);
    window.type_text("corner");
    window.key(Key::Enter);
    assert!(window.has_row("corner"));
}

#[test]
fn a_search_unfolds_its_matches_and_a_range_follows_the_rows() {
    let mut window = Window::on(&tiled_level());
    window.fill("Search by name or layer", "TILE 11");
    assert!(window.has_row("dirt, 5 boxes") && !window.has("coin, 2 boxes"));
    window.click_row("tile 116", Modifiers::NONE);
    window.click_row("tile 11", Modifiers::SHIFT);
    assert_eq!(window.selected(), ["tile 11", "tile 116", "tile 118"]);
}

#[test]
fn a_folded_group_shows_that_it_has_a_broken_reference() {
    let window = Window::on(&tiled_level().replace(r#"dst: ["coin"]"#, r#"dst: ["gem"]"#));
    assert!(window.has_row("No layer, 1 box, with a broken reference") && window.has_row("coin, 2 boxes"));
}

#[test]
fn a_drag_does_not_regroup_and_a_change_of_layer_does() {
    let mut window = Window::on(&tiled_level());
    let revision = window.tab().listing_revision;
    window.drag([400.0, 50.0], [500.0, 80.0]);
    assert_eq!(window.def("far coin").at.x, 500.0);
    assert_eq!(window.tab().listing_revision, revision);

    let dirt = window.def("tile 0").src;
    let edit = Edit::boxes([window.item("far coin").key], move |item| item.def.src = dirt);
    window.request(Request::Edit("Layers", edit));
    assert!(window.has_row("dirt, 61 boxes") && window.has_row("far coin"));
}

#[test]
fn an_outline_has_its_layer_s_colour_until_the_box_is_disabled() {
    let mut window = Window::on(BRAWL);
    let color = crate::app::ui::canvas::outline_color(window.editor().items().layers(), Some(1));
    assert!(window.has_outline(color) && !window.has_outline(theme::enabled()));
    window.request(Request::Edit("Disable", Edit::boxes([window.item("wall").key], |item| item.def.enabled = false)));
    assert!(!window.has_outline(color));
}

#[test]
fn near_misses_come_before_the_boxes_with_no_layer_in_common() {
    let mut window = Window::on(&tiled_level());
    window.select_named("hero");
    assert!(window.top_of_row("hero → near coin") < window.top_of_row("hero → far coin"));
    assert!(window.top_of_row("hero → far coin") < window.top_of_row("No layer in common (120)"));
    assert!(!window.has("hero → tile"));
    window.click("No layer in common (120)");
    assert!(window.has("hero → tile 4: they meet on tick 0"));

    window.select_named("tile 0");
    assert!(window.has("No near misses") && !window.has("Nearest misses"));
}

#[test]
fn hits_given_and_hits_taken_are_told_apart() {
    let mut window = Window::on(BRAWL);
    window.select_named("a");
    let tops = ["Hits given", "a → b", "Hits taken", "b → a", "Nearest misses"].map(|text| window.top_of_row(text));
    assert!(tops.is_sorted(), "{tops:?}");
    assert!(window.has("a → far") && !window.has("far → a"), "a miss is listed one way round");

    window.request(Request::Seek(Tick(0)));
    assert!(window.has("a b enter hit given") && window.has("b a enter hit taken"));
    window.key(Key::Escape);
    assert!(window.has("a b enter hit body"));
}

#[test]
fn a_new_box_takes_the_layers_of_the_last_one_drawn_or_selected() {
    let mut window = Window::on(BRAWL);
    assert_eq!(window.draw_for_layers(), ["body", "body"]);
    window.select_named("wall");
    window.key(Key::Escape);
    assert_eq!(window.draw_for_layers(), ["wall", ""]);

    window.key(Key::Delete);
    window.request(Request::Edit("Rename", Edit::settings(|settings| settings.layers[1].name = "rock".into())));
    assert_eq!(window.draw_for_layers(), ["rock", ""]);
    window.click_row("a", Modifiers::COMMAND);
    assert_eq!(window.draw_for_layers(), ["body", "body"], "the box that was added to the selection");
}

#[test]
fn hurt_boxes_and_attack_boxes_each_follow_their_own_kind() {
    let mut window = Window::on(FIGHTER);
    window.click("Box shield");
    window.click("Box breaker");
    window.key(Key::Escape);
    assert_eq!(window.draw_for_layers(), ["guard", ""]);
    window.click("attack box");
    assert_eq!(window.draw_for_layers(), ["", "guard"]);
    window.click("hurt box");
    assert_eq!(window.draw_for_layers(), ["guard", ""]);
}

#[test]
fn clips_and_tracks_are_searched_by_name_or_note() {
    let mut window = Window::on(FIGHTER);
    window.fill("Search by name or note", "punch");
    assert!(window.has_row("Clip 200") && !window.has_row("Clip 0"));
    window.click("Clip 200");
    window.fill("Find a track", "ARM");
    assert!(window.has_row("Box shield") && !window.has_row("Box body"));
    window.fill("Find a track", "fis");
    assert!(window.has_row("Box fist") && !window.has_row("Box shield"));
}

#[test]
fn the_tracks_that_a_clip_uses_come_first() {
    let mut window = Window::on(FIGHTER);
    assert!(window.top_of_row("Box shield") < window.top_of_row("Box body"));
    window.click("Clip 200");
    assert!(window.top_of_row("Box breaker") < window.top_of_row("Box shield"));
}
