use egui::Key;

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::command::Command;

const MAP: &str = r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1"/>
    <layer name="walls"><data encoding="csv">1,1,1</data></layer>
    <objectgroup name="coins"><object width="4" height="4"/></objectgroup></map>"#;

fn export(milliseconds: u32) -> String {
    let slice = r#"{"name": "zone", "keys": [{"frame": 0, "bounds": {"w": 4, "h": 4}}]}"#;
    format!(
        r#"{{"frames": [{{"frame": {{"w": 8, "h": 8}}, "duration": {milliseconds}}}], "meta": {{"slices": [{slice}]}}}}"#
    )
}

impl Window {
    /// Clicks, and waits for the import to catch up.
    pub(super) fn choose(&mut self, name: &str) {
        self.finish_work();
        self.click(name);
        self.finish_work();
    }

    fn finish_work(&mut self) {
        self.run_until(|window| !window.editor().is_working());
        self.settle();
    }
}

#[test]
fn a_dropped_map_is_previewed_with_its_choices_and_then_probed() {
    let mut window = Window::two_boxes();
    window.drop_file("cave.tmx", MAP);
    window.choose("Solid walls");
    assert!(window.has("4 boxes on 2 layers") && !window.path("cave.ron").exists());
    window.choose("Merge walls");
    window.choose("Take coins");
    assert!(window.has("1 box on 1 layer") && window.has("Skipped 1 layer"));
    window.choose("Import");
    assert_eq!(window.edges("walls block"), [0.0, 0.0, 24.0, 8.0]);
    window.harness.state_mut().editor.handle(Request::Command(Command::AddProbe));
    assert_eq!((window.selected(), window.def("probe").dst), (vec!["probe"], window.def("walls block").src));
}

#[test]
fn cancelling_writes_nothing_and_a_bad_source_says_why() {
    let mut window = Window::two_boxes();
    window.drop_file("cave.tmx", MAP);
    window.choose("Browse…");
    window.choose("Cancel");
    assert!(window.has("Import cave.tmx"));
    window.key(Key::Escape);
    assert!(window.editor().importing.is_none() && !window.path("cave.ron").exists());
    window.drop_file("cut.tmx", &MAP[..40]);
    window.finish_work();
    assert!(window.has("cut short") && window.names() == ["a", "b"]);
}

#[test]
fn a_file_that_appears_after_the_preview_is_not_replaced_unasked() {
    let mut window = Window::two_boxes();
    window.drop_file("cave.tmx", MAP);
    window.finish_work();
    std::fs::write(window.path("cave.ron"), "mine").unwrap();
    window.choose("Import");
    assert!(window.has("cave.ron exists already") && window.file("cave.ron") == "mine");
    window.choose("Import again");
    assert!(window.file("cave.ron").contains("coins") && window.file("cave.ron.old") == "mine");
}

#[test]
fn importing_again_saves_the_open_character_first_and_then_shows_the_result() {
    let mut window = Window::two_boxes();
    window.drop_file("bat.json", export(100));
    window.choose("Import");
    window.ctrl(Key::A);
    window.key(Key::ArrowRight);
    let tuned = window.edges("zone");
    assert!(window.editor().document().has_unsaved_edits());

    window.drop_file("bat.json", export(200));
    window.choose("Save it");
    window.choose("Import again");
    let ticks = window.tab().preview.as_ref().unwrap().edited.clip().ticks();
    assert_eq!((ticks, window.edges("zone"), window.editor().document().has_unsaved_edits()), (12, tuned, false));
}
