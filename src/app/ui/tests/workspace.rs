//! The layout of a small window, and the inspector's order, memory and number fields.

use std::path::Path;

use egui::{Memory, vec2};

use super::*;
use crate::app::editor::command::Command;
use crate::app::editor::tab::effect::Effect;

const LAPTOP: egui::Vec2 = vec2(1366.0, 768.0);

/// A window the size of a small laptop's screen, on a file or folder. `memory` is what egui saved in an earlier run.
fn laptop_with(path: &Path, folder: Rc<tempfile::TempDir>, memory: Option<Memory>) -> Window {
    let mut editor = Editor::new(Arc::new(SystemHost::new(|| {})), Preferences::default(), folder.path().into());
    editor.handle(Request::Open(path.into()));
    let builder = Harness::builder().with_size(LAPTOP).with_step_dt(1.0 / 60.0);
    let harness = builder.build_eframe(|creation| {
        if let Some(saved) = memory {
            creation.egui_ctx.memory_mut(|memory| memory.data = saved.data);
        }
        App::new(&creation.egui_ctx, editor)
    });
    let mut window = Window { harness, folder };
    window.settle();
    window
}

/// On a path within a copy of the samples' folder.
fn laptop(name: &str) -> Window {
    let folder = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new("levels") {
        let path = entry.unwrap().into_path();
        if path.is_dir() {
            std::fs::create_dir_all(folder.path().join(path)).unwrap();
        } else {
            std::fs::copy(&path, folder.path().join(&path)).unwrap();
        }
    }
    laptop_with(&folder.path().join(name), folder.into(), None)
}

impl Window {
    fn canvas_share(&self) -> f32 {
        self.camera().viewport.area() / (LAPTOP.x * LAPTOP.y)
    }

    fn top_of(&self, name: &str) -> f32 {
        self.node(name).rect().top()
    }

    fn finish_animations(&mut self) {
        self.harness.run_steps(40);
    }

    fn toggle_section(&mut self, title: &str) {
        self.click(title);
        self.finish_animations();
    }

    fn scroll_inspector(&mut self, points: f32) {
        self.point_at(egui::pos2(LAPTOP.x - 240.0, 45.0));
        self.harness.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -points),
            source: egui::MouseWheelSource::Wheel,
            phase: egui::TouchPhase::Move,
            modifiers: Modifiers::NONE,
        });
        self.finish_animations();
    }

    /// A new window that has only what egui would have written to disk.
    fn restarted_on(&self, name: &str) -> Self {
        let saved = self.harness.ctx.memory(ron::to_string).unwrap();
        laptop_with(&self.path(name), self.folder.clone(), Some(ron::from_str(&saved).unwrap()))
    }
}

#[test]
fn the_canvas_has_over_half_of_a_small_window() {
    let mut project = laptop("levels");
    for name in ["levels/sword-and-enemies.ron", "levels/characters/knight.ron"] {
        let alone = laptop(name).canvas_share();
        project.request(Request::Open(project.path(name)));
        let in_project = project.canvas_share();
        assert!(alone > 0.5 && in_project > 0.5, "{name}: {alone} alone, {in_project} in a project");
    }
}

#[test]
fn the_file_tree_shows_ten_files_at_once() {
    let window = laptop("levels");
    let files = window.harness.query_all_by_label_contains(".ron").map(|file| file.rect());
    assert!(files.filter(|file| file.left() < 100.0 && file.bottom() < window.top_of("Why")).count() >= 10);
}

#[test]
fn tabs_that_outgrow_the_menu_bar_get_a_row_of_their_own() {
    let mut window = laptop("levels");
    assert!(window.top_of("Tab arena.ron") < window.node("File").rect().bottom());
    for name in ["duel", "once-per-swing", "sliding", "tunnelling", "two-boxes"] {
        window.request(Request::Open(window.path(&format!("levels/{name}.ron"))));
    }
    assert!(window.top_of("Tab arena.ron") > window.node("File").rect().bottom());
}

#[test]
fn the_folded_dock_tells_of_hits_and_opens_to_ten_rows_of_the_log() {
    let mut window = laptop("levels/sword-and-enemies.ron");
    assert!(window.has("Press Run, and hits show here") && window.has("Select a box to see its nearest misses"));
    window.click("Next hit");
    assert!(window.has("1 hit so far · "));
    window.key(Key::End);
    window.harness.get_by_label_contains("hits so far").click();
    window.settle();
    let dock_top = window.top_of("Hit log");
    let canvas = window.camera().viewport;
    let items = window.harness.get_all_by_role(Role::ListItem).map(|item| item.rect());
    let rows = items.filter(|row| row.top() > dock_top && canvas.x_range().contains(row.center().x)).count();
    assert!(rows >= 10, "{rows} rows");
}

#[test]
fn layers_motion_and_data_come_first_in_the_inspector() {
    let mut window = laptop("levels/sword-and-enemies.ron");
    window.select(&["sword"]);
    let tops = ["Layers", "Motion and script", "Data", "Shape", "Hit rules"].map(|title| window.top_of(title));
    assert!(tops.is_sorted(), "{tops:?}");
    assert!(window.node("Value of damage").rect().bottom() < LAPTOP.y);
}

#[test]
fn hit_rules_stay_folded_until_a_box_has_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.ron");
    let boxes =
        r#"(name: "plain", at: (0, 0), shape: Circle(1)), (name: "fast", at: (9, 0), shape: Circle(1), swept: true)"#;
    std::fs::write(&path, format!("Level(version: 1, boxes: [{boxes}])")).unwrap();
    let mut window = Window::with_sections(&[], Request::Open(path), folder.into());
    for (name, is_open) in [("plain", false), ("fast", true), ("plain", true)] {
        window.select(&[name]);
        window.finish_animations();
        assert_eq!((window.has("Max targets"), window.has("Add value")), (is_open, false), "{name}");
    }
}

#[test]
fn the_inspector_keeps_its_scroll_position_and_folds() {
    const LEVEL: &str = "levels/sword-and-enemies.ron";
    let mut window = laptop(LEVEL);
    window.select(&["sword"]);
    window.toggle_section("Motion and script");
    let unscrolled = window.top_of("Layers");
    window.scroll_inspector(2000.0);
    let scrolled = window.top_of("Layers");
    assert!(scrolled < unscrolled - 100.0);
    let is_as_left = |window: &Window| window.top_of("Layers") == scrolled && !window.has("Add action: Script");

    for name in ["player", "slime", "sword"] {
        window.select(&[name]);
        window.finish_animations();
        assert!(is_as_left(&window), "after selecting {name}");
    }

    window.request(Request::Open(window.path("levels/characters/knight.ron")));
    window.activate(0);
    assert!(is_as_left(&window), "after a visit to another tab");

    let mut window = window.restarted_on(LEVEL);
    window.select(&["sword"]);
    assert!(is_as_left(&window), "after a restart");
}

#[test]
fn a_new_layer_unfolds_the_layers_to_be_named() {
    let mut window = Window::two_boxes();
    window.toggle_section("Layers");
    window.request(Request::Command(Command::AddLayer));
    window.type_text("enemy");
    window.key(Key::Enter);
    assert_eq!(window.editor().items().level().settings.layers[1].name, "enemy");
}

#[test]
fn number_fields_take_arithmetic() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.fill("Width", "3*2");
    window.fill("Centre x", "(1,5 + 2) * -4");
    window.fill("Priority", "12/4 - 1");
    let def = window.def("a");
    assert_eq!((def.shape.size().x, def.at.x, def.priority), (6.0, -14.0, 2));
}

#[test]
fn bad_arithmetic_changes_nothing() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    for text in ["3*", "1/0", "(2", "two", "1-2", "1e30*1e30", &"(".repeat(1000)] {
        window.fill("Width", text);
        assert!(!window.editor().document().has_unsaved_edits(), "{text}");
    }
}

#[test]
fn a_half_typed_number_is_not_entered_when_typing_is_dropped() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.click("Width");
    window.type_text("3");
    window.harness.state_mut().editor.tab_mut().effects.push(Effect::DropTyping);
    window.settle();
    assert_eq!(window.def("a").shape.size().x, 40.0);
    window.fill("Width", "3");
    assert_eq!(window.def("a").shape.size().x, 3.0);
}

#[test]
fn a_polygon_s_corners_are_folded_until_they_are_asked_for() {
    let mut window = Window::two_boxes();
    window.key(Key::G);
    window.key(Key::Enter);
    assert!(!window.has("Corner 1 x"));
    window.toggle_section("Corners");
    assert!(window.has("Corner 1 x"));
    window.ctrl(Key::D);
    assert!(window.has("Corner 1 x"), "they stay open for the next polygon");
    window.toggle_section("Corners");
    assert!(!window.has("Corner 1 x"));
}
