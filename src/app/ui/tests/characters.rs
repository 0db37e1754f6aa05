use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::command::Command;
use crate::app::editor::tab::preview::{Dummy, subject_box};
use crate::app::editor::{FilePurpose, Request};
use crate::character::{Character, End, Facing};
use crate::geometry::{PixelRect, Shape, Vec2};
use crate::level::{Action, Level};

/// Three cells of 32 by 32 in a row. Each has a body from x 12 to 20, and the second an arm out to x 30.
fn sheet(arm_color: u8) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match (x / 32, x % 32, y) {
        (_, 12..20, 8..32) => [200, 200, 200, 255],
        (1, 20..30, 14..18) => [arm_color, 0, 0, 255],
        _ => [0; 4],
    };
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(96, 32, |x, y| pixel(x, y).into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

impl Window {
    /// A character with a body in all three frames, and an attack box on the arm of the second, which is selected.
    pub(super) fn boxer() -> Self {
        let mut window = Self::two_boxes();
        window.drop_file("boxer.png", sheet(255));
        window.fill("Cell width", "32");
        window.click("New character");
        // Just out of the arm's reach.
        let dummy = window.tab().preview.as_ref().unwrap().dummy.clone();
        window.request(Request::SetDummy(Dummy { offset: Vec2::new(20.0, 0.0), ..dummy }));
        window.key(Key::R);
        window.drag([10.0, 4.0], [22.0, 33.0]);
        window.click("Fit to pixels");
        window.click("Copy to all");
        window.click("Frame 1");
        window.click("attack box");
        window.key(Key::R);
        window.drag([21.0, 11.0], [32.0, 22.0]);
        window.click("Fit to pixels");
        window
    }

    /// The Duel sample, with the knight open in a second tab.
    fn duel() -> Self {
        let mut window = Self::two_boxes();
        window.click("Samples");
        window.click("Duel");
        window.select(&["hero"]);
        window.click("Edit knight.ron");
        window
    }

    pub(super) fn edited(&self) -> &EditedCharacter {
        &self.tab().preview.as_ref().unwrap().edited
    }

    /// The frames of the clip that place a box.
    fn placing(&self, index: usize) -> Vec<usize> {
        let frames = &self.edited().clip().frames;
        (0..frames.len()).filter(|&frame| frames[frame].placing(index).is_some()).collect()
    }

    fn drag_widget(&mut self, name: &str, to: egui::Pos2) {
        self.drag_on_screen(self.node(name).rect().center(), to, PointerButton::Primary);
    }

    fn save_as(&mut self, name: &str) {
        self.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.fill("File name or path", name);
    }
}

#[test]
fn a_bare_png_becomes_a_saved_attack_that_hits_the_dummy_once() {
    let mut window = Window::boxer();
    assert_eq!((window.edges("body"), window.edges("attack")), ([-4.0, -24.0, 4.0, 0.0], [5.0, -18.0, 14.0, -14.0]));
    assert!(
        window.has("0 hits") && window.has("is 1 px from dummy/body") && window.has("row 1 | 6 | 6 | 6 | 18 | 14 px")
    );
    window.drag([36.0, 26.0], [34.0, 26.0]);
    assert!(window.has("1 hit") && window.has("attack → dummy/body: hit on tick 6"));
    window.click("Reach");
    assert!(window.has("from 0 px to 19 px ahead"));

    window.save_as("boxer");
    let saved = Character::load(window.path("boxer.ron")).unwrap();
    assert_eq!(
        (saved.sheet.as_deref(), saved.pivot, &saved.clips),
        (Some("boxer.png"), Vec2::new(16.0, 32.0), &window.edited().character.clips)
    );
    std::fs::create_dir(window.path("cast")).unwrap();
    window.save_as("cast/boxer");
    assert!(window.file("cast/boxer.ron").contains(r#"sheet: "../boxer.png""#));
}

#[test]
fn the_timeline_drags_lengths_bars_and_frames_each_in_one_undo_step() {
    let mut window = Window::boxer();
    let first = window.edited().character.clone();
    let tick = window.node("Frame 0").rect().width() / 6.0;
    window.drag_widget("End of frame 0", window.node("End of frame 0").rect().center() - vec2(2.0 * tick, 0.0));
    assert_eq!((window.edited().clip().frames[0].ticks, window.edited().cursor.frame), (4, 1));
    window.drag_widget("End of attack", window.node("Frame 2").rect().right_center());
    assert_eq!(window.placing(1), [1, 2]);
    window.drag_widget("Start of attack", window.node("Frame 2").rect().left_center());
    assert_eq!(window.placing(1), [2]);
    window.drag_widget("Frame 2", window.node("Frame 0").rect().left_center());
    assert_eq!((window.placing(1), window.edited().clip().frames[0].cell.unwrap().rect.x), (vec![0], 64));
    (0..4).for_each(|_| window.ctrl(Key::Z));
    assert_eq!(window.edited().character, first);
}

#[test]
fn frames_and_clips_are_added_copied_and_deleted() {
    let mut window = Window::boxer();
    window.click("Copy to next");
    assert_eq!((window.placing(1), window.edited().cursor.frame), (vec![1, 2], 2));
    window.click("Duplicate the frames");
    window.click("Frame 0");
    window.click("Insert a frame");
    assert_eq!(
        (window.placing(0).len(), window.placing(1), window.edited().frame().cell.unwrap().rect.x),
        (5, vec![2, 3, 4], 32)
    );
    window.click("Delete the frames");

    window.click("Add a clip");
    window.type_text("idle");
    window.key(Key::Enter);
    window.click("Clip row 1");
    window.key(Key::Escape);
    window.click("End of the clip");
    window.click("Play");
    window.click("Duplicate the clip");
    assert_eq!((window.edited().character.clips.len(), &window.edited().clip().end), (3, &End::Play("idle".into())));
    window.click("Clip idle");
    window.click("Delete the clip");
    assert!(window.edited().character.clips.iter().all(|clip| clip.end == End::Hold && clip.frames.len() == 4));
}

#[test]
fn a_drag_edits_one_frame_or_the_selected_range() {
    let mut window = Window::boxer();
    let places = |window: &Window| {
        window.edited().clip().frames.iter().map(|frame| frame.boxes[0].placed.at.x).collect::<Vec<_>>()
    };
    window.drag([16.0, 26.0], [13.0, 26.0]);
    assert_eq!(places(&window), [0.0, -3.0, 0.0]);
    window.node("Frame 2").click_modifiers(Modifiers::SHIFT);
    window.settle();
    window.key(Key::ArrowLeft);
    assert_eq!(places(&window), [0.0, -4.0, -1.0]);
    window.key(Key::Delete);
    assert_eq!(window.placing(0), [0]);
}

#[test]
fn a_box_is_dragged_while_the_attack_loops_at_the_dummy() {
    let mut window = Window::boxer();
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(14));
    window.drag([30.0, 16.0], [34.0, 16.0]);
    assert!(window.tab().playback.is_running() && window.placing(1) == [1]);
    assert_eq!(window.def("attack").shape, Shape::Rect(13.0, 4.0));
    window.click("Hit log");
    window.run_until(|window| window.has("6 boxer/attack dummy/body enter hit"));
}

#[test]
fn the_pivot_and_trimming_move_nothing_on_the_picture() {
    let mut window = Window::boxer();
    let seen =
        |window: &Window| (window.tab().scene.get(subject_box(1)).unwrap().bounds, window.shown("dummy/body").bounds);
    let (fist, dummy) = seen(&window);
    window.key(Key::Escape);
    window.drag([16.0, 32.0], [5.0, 29.0]);
    assert_eq!((window.edited().character.pivot, seen(&window).0), (Vec2::new(5.0, 29.0), fist));
    assert_eq!(seen(&window).1.min, dummy.min - Vec2::new(0.0, 3.0), "the dummy stands on the pivot's ground");
    window.click("Trim");
    let cell = window.edited().frame().cell.unwrap();
    assert_eq!((cell.rect, cell.offset), (PixelRect::new(44, 8, 18, 24), (12, 8)));
    assert_eq!(window.tab().scene.sprites[0].1.corners, [Vec2::new(12.0, 8.0), Vec2::new(30.0, 32.0)]);
    window.click("Onion skin");
    window.click("Dummy");
    window.click("Itself");
    window.click("Dummy faces right");
    assert_eq!(window.editor().items().level().actors[1].def.facing, Facing::Right);
}

#[test]
fn the_sheet_is_read_again_when_it_changes_and_a_missing_one_is_a_warning() {
    let mut window = Window::boxer();
    let mut painted = sheet(9);
    // Some file systems tell the time only to the second.
    painted.push(0);
    std::fs::write(window.path("boxer.png"), painted).unwrap();
    window.settle();
    assert_eq!(window.editor().pixels().unwrap().0[(55, 15)][0], 9);

    std::fs::rename(window.path("boxer.png"), window.path("boxers.png")).unwrap();
    window.key(Key::ArrowRight);
    window.key(Key::Escape);
    assert!(window.has(r#"Did you mean "boxers.png"?"#) && window.has("1 hit"));
}

#[test]
fn a_level_follows_its_character_before_that_is_saved_and_back_when_it_is_not() {
    let mut window = Window::duel();
    window.click("Clip combo");
    window.fill("Clip name", "flurry");
    window.fill("Frame length", "13");
    window.click("Tab Duel");
    let script = |window: &Window| window.item("hero").role.script[0].1.clone();
    assert_eq!((script(&window), window.tab().overview.latest.hit_ticks[0].0), (Action::Play("flurry".into()), 53));

    window.click("Close knight.ron");
    window.click("Don't save");
    assert_eq!((script(&window), window.tab().overview.latest.hit_ticks[0].0), (Action::Play("combo".into()), 43));
}

#[test]
fn a_deleted_clip_is_a_broken_reference_in_the_level_that_uses_it() {
    let mut window = Window::duel();
    window.click("Clip combo");
    window.click("Delete the clip");
    window.click("Tab Duel");
    assert!(window.has(r#"hero uses the clip "combo", which its character does not have."#));
}

#[test]
fn actors_are_placed_dragged_scripted_and_saved() {
    let mut window = Window::duel();
    window.click("Tab Duel");
    window.drag([68.0, -14.0], [90.0, -10.0]);
    assert_eq!(window.def("rival").at, Vec2::new(90.0, 4.0));
    window.click("Add an actor");
    window.click("slime.ron");
    window.click("Face left");
    window.click("Add action: Script");
    window.click("Script 1 action");
    window.click("Play");
    window.click("Script 1 clip");
    window.harness.get_by_label("hop").click();
    window.settle();

    std::fs::create_dir(window.path("out")).unwrap();
    window.save_as(window.path("out/duel").to_str().unwrap());
    let added = Level::load(window.path("out/duel.ron")).unwrap().actors.pop().unwrap();
    assert_eq!(
        (&*added.def.name, &*added.path, added.def.facing),
        ("slime 2", "../characters/slime.ron", Facing::Left)
    );
    assert_eq!(added.role.script[0].1, Action::Play("hop".into()));
}

#[test]
fn quitting_asks_about_each_tab_with_edits() {
    let mut window = Window::duel();
    window.fill("Frame length", "11");
    window.click("Tab Duel");
    window.fill("Name", "champion");
    window.ctrl(Key::Q);
    window.click("Don't save");
    assert!(window.has("Save the changes to knight.ron?") && !window.editor().has_quit());
    window.click("Save");
    assert!(window.editor().has_quit() && window.file("characters/knight.ron").contains("(ticks: 11,"));
}

#[test]
fn a_rename_is_no_undo_step_of_the_level_and_holds_through_its_own() {
    let mut window = Window::duel();
    window.click("Tab Duel");
    window.drag([0.0, -14.0], [-9.0, -14.0]);
    window.click("Tab knight.ron");
    window.click("Clip combo");
    window.fill("Clip name", "flurry");
    window.click("Duplicate the clip");
    window.click("Tab Duel");
    window.ctrl(Key::Z);
    let hero = window.item("hero");
    assert_eq!((hero.def.at, &hero.role.script[0].1), (Vec2::ZERO, &Action::Play("flurry".into())));
    assert!(window.editor().document().has_unsaved_edits());

    window.click("Close knight.ron");
    window.click("Don't save");
    assert!(!window.editor().document().has_unsaved_edits());
}

#[test]
fn a_level_is_saved_with_the_edits_of_a_character_that_it_needs_and_the_sample_stays_whole() {
    let mut window = Window::duel();
    window.click("Clip combo");
    window.fill("Clip name", "flurry");
    window.click("Tab Duel");
    window.save_as(window.path("duel").to_str().unwrap());
    assert_eq!(Level::load(window.path("duel.ron")).unwrap().actors[0].role.script[0].1, Action::Play("flurry".into()));

    window.click("Samples");
    window.click("Duel");
    assert_eq!(window.item("hero").role.script[0].1, Action::Play("combo".into()));
    assert!(window.file("characters/knight.ron").contains("flurry") && window.has("Problems"));
}

#[test]
fn a_level_follows_a_character_edited_before_it_opened_and_lets_go_when_that_is_saved_elsewhere() {
    let mut window = Window::duel();
    window.click("Clip combo");
    window.fill("Clip name", "flurry");
    window.click("Samples");
    window.click("Duel");
    assert_eq!(window.item("hero").role.script[0].1, Action::Play("flurry".into()));

    window.click("Tab knight.ron");
    window.save_as("other");
    window.click("Tab Duel");
    assert_eq!(window.item("hero").role.script[0].1, Action::Play("combo".into()));
}

#[test]
fn actors_stay_on_a_layer_that_the_level_renames() {
    let mut window = Window::duel();
    window.click("Tab Duel");
    window.key(Key::Escape);
    window.fill("Name of layer 1", "flesh");
    assert_eq!(window.editor().items().layers().len(), 1);
    window.fill("Name of layer 1", "hurt");
    assert!(window.editor().items().level().actors.iter().all(|actor| actor.def.rename_layers.is_empty()));
}

#[test]
fn a_box_taken_while_the_clip_loops_is_edited_in_the_frame_that_showed_it() {
    let mut window = Window::boxer();
    window.click("Frame 0");
    window.key(Key::Escape);
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(7));
    window.drag([26.0, 16.0], [26.0, 10.0]);
    assert_eq!(window.edited().clip().frames[1].boxes[1].placed.at.y, -22.0);
}

#[test]
fn a_clip_s_reach_is_kept_as_a_test_whose_failure_leads_back_to_the_box() {
    let mut window = Window::boxer();
    let (path, blade) = (window.path("boxer.ron"), window.selected()[0].to_owned());
    let dummy = window.tab().preview.as_ref().unwrap().dummy.clone();
    // The arm ends 14 pixels ahead of the pivot, and the post is 10 wide.
    window.request(Request::SetDummy(Dummy { offset: Vec2::new(19.0, 0.0), ..dummy }));
    window.request(Request::Command(Command::TestClip));
    window.request(Request::CloseDialog);
    window.request(Request::FileChosen(FilePurpose::Save(Some(crate::app::editor::AfterSave::MakeTestLevel)), path));
    let told = |item: &crate::Expectation| format!("{}: {}", item.to, item.hits);
    let expected: Vec<_> = window.editor().items().level().expect.iter().map(told).collect();
    let hits = ["dummy right 19: a hit on tick 6", "dummy left 19: a hit on tick 6"];
    assert_eq!(expected, [["dummy right 20: no hit", "dummy left 20: no hit"], hits].concat());
    window.request(Request::FileChosen(FilePurpose::Save(None), window.path("reach.ron")));
    crate::test_level(window.path("reach.ron")).unwrap();

    let mut shorter = Character::load(window.path("boxer.ron")).unwrap();
    shorter.clips[0].frames[1].boxes[1].placed.at.x -= 1.0;
    shorter.save(window.path("boxer.ron")).unwrap();
    let report = crate::test_level(window.path("reach.ron")).unwrap_err().to_string();
    assert!(report.contains("1 px short on tick 6") && report.contains("on frame 1 of the clip"), "{report}");

    window.request(Request::SelectNamed(vec![format!("boxer left 19/{blade}"), "dummy left 19".into()]));
    window.request(Request::Seek(crate::Tick(13)));
    window.request(Request::Command(Command::EditCharacter));
    assert_eq!((window.edited().cursor.frame, window.selected()), (2, vec![&*blade]));
}

#[test]
fn frames_are_reordered_from_the_keyboard() {
    let mut window = Window::boxer();
    let cells = |window: &Window| {
        window.edited().clip().frames.iter().map(|frame| frame.cell.unwrap().rect.x).collect::<Vec<_>>()
    };
    (0..2).for_each(|_| window.ctrl(Key::Period));
    assert_eq!(cells(&window), [0, 64, 32]);
    (0..3).for_each(|_| window.ctrl(Key::Comma));
    assert_eq!(cells(&window), [32, 0, 64]);
}

fn rename_layer(window: &mut Window, name: &str) {
    window.key(Key::Escape);
    window.fill("Name of layer 1", name);
}

#[test]
fn a_level_keeps_its_hits_when_a_character_renames_a_layer() {
    for declared in [r#"layers: ["hurt"],"#, "", r#"layers: ["flesh"],"#] {
        let mut window = Window::two_boxes();
        std::fs::create_dir(window.path("characters")).unwrap();
        for name in ["characters/knight.ron", "characters/slime.ron"] {
            std::fs::copy(format!("levels/{name}"), window.path(name)).unwrap();
        }
        let duel = include_str!("../../../../levels/duel.ron").replace(r#"layers: ["hurt"],"#, declared);
        std::fs::write(window.path("duel.ron"), &duel).unwrap();
        for name in ["duel.ron", "characters/knight.ron"] {
            window.request(Request::Open(window.path(name)));
        }
        rename_layer(&mut window, "flesh");
        window.ctrl(Key::S);
        assert!(window.file("characters/knight.ron").contains("flesh"));
        crate::test_level(window.path("duel.ron")).unwrap();

        window.ctrl(Key::Z);
        window.ctrl(Key::S);
        crate::test_level(window.path("duel.ron")).unwrap();
        assert!(!window.file("duel.ron").contains("rename_layers"));
    }
}

#[test]
fn a_pasted_box_brings_the_data_of_its_frame() {
    use crate::collision::{Data, Value};
    let mut window = Window::on(
        r#"Character(version: 1, layers: ["hurt"], boxes: [(name: "fist", dst: ["hurt"], data: {"damage": 1, "push": 2})], clips: [
            (name: "jab", frames: [(ticks: 1, boxes: [(name: "fist", at: (9, -9), shape: Circle(3), data: {"damage": 5, "stun": 3})])]),
            (name: "hook", frames: [(ticks: 1)]),
        ])"#,
    );
    let original = window.edited().character.clone();
    let of_frame = Data::from([("damage".into(), Value::Int(5)), ("stun".into(), Value::Int(3))]);
    window.click("Box fist");
    let copied = window.tab().excerpt(window.editor().document()).to_ron().unwrap();
    window.click("Clip hook");
    // The first paste places the box itself, and the second a copy of it.
    for index in 0..2 {
        window.request(Request::Paste(copied.clone()));
        assert_eq!(window.edited().frame().placing(index).unwrap().data, of_frame);
        assert_eq!(window.edited().character.boxes[index].def.data, original.boxes[0].def.data);
    }
}

#[test]
fn the_post_is_as_tall_as_the_character_whatever_its_cells() {
    let post = |window: &Window| window.shown("dummy/body").bounds;
    let body = r#"[(name: "idle", frames: [(ticks: 1, boxes: [(name: "body", at: (0, -60), shape: Rect(40, 120))])])]"#;
    for cells in ["", "cell_size: (512, 512),"] {
        let window = Window::on(&format!(r#"Character(version: 1, {cells} boxes: [(name: "body")], clips: {body})"#));
        assert_eq!((post(&window).min.y, post(&window).max.y), (-120.0, 0.0));
    }
    // Without boxes it goes by the pixels, of which the sprite has 24 rows.
    let mut window = Window::two_boxes();
    std::fs::write(window.path("a.png"), sheet(0)).unwrap();
    let clips = r#"[(name: "idle", frames: [(ticks: 1, cell: (0, 0, 32, 32)), (ticks: 1, cell: (80, 0, 32, 32))])]"#;
    std::fs::write(window.path("a.ron"), format!(r#"Character(version: 1, sheet: "a.png", clips: {clips})"#)).unwrap();
    window.request(Request::Open(window.path("a.ron")));
    assert_eq!(post(&window).size().y, 24.0);
    assert!(window.has("Problems (1)") && window.has("Frame 1 of \"idle\" has the cell (80, 0, 32, 32)"));
}

#[test]
fn choosing_a_sheet_or_a_dummy_warns_of_nothing() {
    let mut window = Window::boxer();
    for command in [Command::ChooseSheet, Command::ChooseDummy] {
        let editor = &mut window.harness.state_mut().editor;
        editor.handle(Request::Command(command));
        assert!(editor.dialog.is_some() && editor.tab().effects.is_empty());
        window.request(Request::CloseDialog);
    }
}
