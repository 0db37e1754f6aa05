//! The window's flows, driven through egui_kittest with no display.

#![expect(clippy::disallowed_methods, reason = "the tests change files behind the editor's back")]

mod aim;
mod arranging;
mod art;
mod backdrops;
mod canvas;
mod characters;
mod clip_data;
mod conditions;
mod expectations;
mod files;
mod imports;
mod lists;
mod live;
mod map_imports;
mod monkey;
mod motion;
mod numbered_clips;
mod outside;
mod panels;
mod platforms;
mod playing;
mod projects;
mod running;
mod sources;
mod why;
mod workspace;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};

use super::app::App;
use crate::app::editor::items::Item;
use crate::app::editor::samples::SAMPLES;
use crate::app::editor::tab::Tab;
use crate::app::editor::tab::scene::SceneBox;
use crate::app::editor::{Editor, Preferences, Request};
use crate::app::host::SystemHost;
use crate::collision::BoxDef;
use crate::geometry::Vec2;

const TWO_BOXES: &str = r#"Level(
    version: 1,
    ticks: 100,
    field: (400, 300),
    layers: ["body"],
    boxes: [
        (name: "a", at: (100, 100), shape: Rect(40, 40), dst: ["body"]), // the attacker
        (name: "b", at: (250, 200), shape: Rect(60, 60), src: ["body"]),
    ],
)
"#;

struct Window {
    harness: Harness<'static, App>,
    folder: Rc<tempfile::TempDir>,
}

impl Window {
    fn on(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.ron");
        std::fs::write(&path, text).unwrap();
        let window = Self::opening(Request::Open(path), folder.into());
        assert_eq!(window.editor().dialog, None);
        window
    }

    /// With every section of the inspector open.
    fn opening(first: Request, folder: Rc<tempfile::TempDir>) -> Self {
        Self::with_sections(&["Data", "Hit rules", "On a hit", "Note"], first, folder)
    }

    fn with_sections(used: &[&str], first: Request, folder: Rc<tempfile::TempDir>) -> Self {
        let mut editor = Editor::new(Arc::new(SystemHost::new(|| {})), Preferences::default(), folder.path().into());
        editor.keep_backups_in(folder.path().join("recovery"));
        editor.handle(first);
        // Tall enough for the whole inspector.
        let builder = Harness::builder().with_size([1400.0, 1300.0]).with_step_dt(1.0 / 60.0);
        let harness = builder.build_eframe(|creation| {
            for title in used {
                creation.egui_ctx.data_mut(|data| data.insert_persisted(super::inspector::was_used_id(title), true));
            }
            App::new(&creation.egui_ctx, editor)
        });
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    fn two_boxes() -> Self {
        Self::on(TWO_BOXES)
    }

    fn sample(title: &str) -> Self {
        Self::on(SAMPLES.iter().find(|sample| sample.title == title).unwrap().text)
    }

    /// As the menu opens it: with its characters, and with no file of its own.
    fn sample_with_art(title: &str) -> Self {
        let index = SAMPLES.iter().position(|sample| sample.title == title).unwrap();
        Self::opening(Request::OpenSample(index), tempfile::tempdir().unwrap().into())
    }

    fn editor(&self) -> &Editor {
        &self.harness.state().editor
    }

    fn tab(&self) -> &Tab {
        self.editor().tab()
    }

    fn selected_items(&self) -> impl Iterator<Item = Item<'_>> {
        self.tab().selected(self.editor().document())
    }

    fn camera(&self) -> &super::canvas::Camera {
        &self.harness.state().workspaces[&self.tab().document].canvas.camera
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn item(&self, name: &str) -> Item<'_> {
        self.editor().items().iter().find(|item| item.def.name == name).expect(name)
    }

    fn def(&self, name: &str) -> &BoxDef {
        self.item(name).def
    }

    fn shown(&self, name: &str) -> &SceneBox {
        self.tab().scene.get(self.item(name).key).unwrap()
    }

    /// Left, top, right and bottom in the document.
    fn edges(&self, name: &str) -> [f32; 4] {
        let edges = self.def(name).placed().bounds();
        [edges.min.x, edges.min.y, edges.max.x, edges.max.y]
    }

    fn names(&self) -> Vec<&str> {
        self.editor().items().iter().map(|item| item.def.name.as_str()).collect()
    }

    fn selected(&self) -> Vec<&str> {
        self.selected_items().map(|item| item.def.name.as_str()).collect()
    }

    fn tick(&self) -> Option<u32> {
        self.tab().playback.tick().map(|tick| tick.0)
    }

    /// Lets the views catch up, and the background work end unless the level is running.
    fn settle(&mut self) {
        self.harness.state_mut().editor.project.look_again();
        self.harness.run_steps(2);
        while self.editor().is_working() && !self.tab().playback.is_running() {
            self.harness.step();
        }
        // A dialog takes a frame to find its size.
        self.harness.run_steps(if self.editor().dialog.is_some() { 2 } else { 1 });
    }

    fn request(&mut self, request: Request) {
        self.harness.state_mut().editor.handle(request);
        self.settle();
    }

    fn activate(&mut self, index: usize) {
        self.request(Request::Activate(self.editor().tabs()[index].document));
    }

    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let reached = (0..1000).any(|_| {
            self.harness.step();
            done(self)
        });
        assert!(reached, "still not there on tick {:?}", self.tick());
    }

    fn has(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Of several with this name the last, which is the field after its label or the dialog over the panels.
    fn node<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness.get_all_by_label(name).last().expect(name)
    }

    fn click(&mut self, name: &str) {
        self.node(name).click();
        self.settle();
    }

    /// For an entry of a list that may have to be scrolled to.
    fn scroll_and_click(&mut self, name: &str) {
        self.node(name).scroll_to_me();
        self.harness.run_steps(30);
        self.click(name);
    }

    fn select(&mut self, names: &[&str]) {
        self.key(Key::Escape);
        for name in names {
            self.harness.get_by_role_and_label(Role::ListItem, name).click_modifiers(Modifiers::COMMAND);
            self.settle();
        }
    }

    fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.ctrl(Key::A);
        self.type_text(text);
        self.key(Key::Enter);
    }

    fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    fn ctrl(&mut self, key: Key) {
        self.keys(Modifiers::COMMAND, key);
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn hold(&mut self, modifiers: Modifiers) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.step();
    }

    fn on_screen(&self, world: impl Into<Vec2>) -> Pos2 {
        self.camera().screen_from_world(world.into())
    }

    fn point_at(&mut self, pos: Pos2) {
        self.harness.hover_at(pos);
        self.harness.step();
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.point_at(pos);
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.harness.step();
    }

    fn drag_on_screen(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        self.button(from, button, true);
        self.point_at(from.lerp(to, 0.5));
        self.button(to, button, false);
        self.settle();
    }

    fn press(&mut self, world: [f32; 2]) {
        self.button(self.on_screen(world), PointerButton::Primary, true);
    }

    fn move_to(&mut self, world: [f32; 2]) {
        self.point_at(self.on_screen(world));
    }

    fn release(&mut self, world: [f32; 2]) {
        self.button(self.on_screen(world), PointerButton::Primary, false);
        self.settle();
    }

    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.drag_on_screen(self.on_screen(from), self.on_screen(to), PointerButton::Primary);
    }

    fn click_at(&mut self, world: [f32; 2]) {
        self.drag(world, world);
    }
}
