use egui::{Key, Modifiers, PointerButton};

use super::{TWO_BOXES, Window};
use crate::app::editor::tab::scene::Presence;
use crate::collision::Tick;
use crate::geometry::Vec2;

/// `a` enters `b` on tick 20 and has left it on tick 41.
fn crossing() -> Window {
    Window::on(&TWO_BOXES.replace("at: (100, 100)", "script: [(0, Velocity(5, 0))], at: (100, 200)"))
}

#[test]
fn step_run_pause_and_reset_never_change_the_document() {
    let mut window = crossing();
    window.click("Step");
    window.key(Key::Period);
    assert_eq!((window.tick(), window.shown("a").placed.at.x), (Some(1), 105.0));
    window.click("Run the level");
    window.run_until(|window| window.tick() >= Some(25));
    window.click("Pause the level");
    let paused = window.tick();
    window.settle();
    assert_eq!((window.tick(), window.shown("b").presence), (paused, Presence::InContact));
    window.click("Reset");
    assert_eq!((window.tick(), window.shown("a").placed.at.x), (None, 100.0));
    assert!(!window.editor().document().has_unsaved_edits());
}

#[test]
fn a_run_keeps_the_level_s_rate_times_the_speed() {
    for (rate, faster, expected) in [(20, false, 10), (120, false, 60), (20, true, 20)] {
        let mut window = Window::on(&TWO_BOXES.replace("ticks: 100", &format!("ticks: 100, tick_rate: {rate}")));
        if faster {
            window.click("Speed");
            window.click("2×");
        }
        window.key(Key::P);
        let start = window.tick().unwrap();
        window.harness.run_steps(30);
        assert!((window.tick().unwrap() - start).abs_diff(expected) <= 2, "{:?} at {rate}", window.tick());
    }
}

#[test]
fn a_run_stops_at_the_end_unless_it_loops() {
    let mut window = Window::on(&TWO_BOXES.replace("ticks: 100", "ticks: 10"));
    window.key(Key::P);
    window.run_until(|window| !window.tab().playback.is_running());
    assert_eq!(window.tick(), Some(9));
    window.click("Loop");
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(9));
    window.run_until(|window| window.tick() == Some(2));
}

#[test]
fn a_drag_during_a_run_counts_from_the_next_tick_and_reset_keeps_it() {
    let mut window = Window::two_boxes();
    window.key(Key::P);
    window.press([100.0, 100.0]);
    let next = window.tick().unwrap() + 1;
    window.move_to([250.0, 200.0]);
    window.release([250.0, 200.0]);
    assert!(window.has(&format!("{next} a edited")) && window.has(&format!("{next} a b enter hit given body")));
    window.click("Reset");
    window.click("Step");
    assert!(window.has("0 a b enter hit given body"));
}

#[test]
fn a_drive_is_kept_as_a_script_that_replays_it() {
    let mut window = Window::sample("Two boxes");
    window.key(Key::P);
    for (key, frames) in [(Key::ArrowRight, 12), (Key::ArrowDown, 5)] {
        window.harness.key_down(key);
        window.harness.run_steps(frames);
        window.harness.key_up(key);
        window.settle();
    }
    window.key(Key::P);
    let (tick, driven) = (window.tick(), window.shown("mover").placed.at);
    assert_eq!(driven, Vec2::new(160.0, 175.0));
    assert!(!window.editor().document().has_unsaved_edits());

    window.click("Keep as script");
    window.key(Key::P);
    window.run_until(|window| window.tick() >= tick);
    assert_eq!((window.shown("mover").placed.at, window.item("mover").role.script.len()), (driven, 4));
}

#[test]
fn the_log_folds_filters_and_leads_to_its_tick_and_pair() {
    let mut window = crossing();
    let timeline = window.node("Timeline").rect();
    window.drag_on_screen(timeline.left_center(), timeline.right_center(), PointerButton::Primary);
    assert!(window.tick() == Some(99) && window.has("21–40 a b stay ×20 hit body"));
    window.click("20 a b enter hit body");
    assert_eq!((window.tick(), window.selected()), (Some(20), vec!["a", "b"]));

    window.click("All rows");
    window.click("Stay");
    window.key(Key::Escape);
    assert!(window.has("41 a b exit") && !window.has("stay ×20"));
    window.fill("Filter by box or layer", "bod zz");
    assert!(window.has("No row matches"));
    window.click("Plots");
    assert!(window.has("Hits per tick: 1") && window.has("Microseconds per pass"));
}

#[test]
fn hits_are_jumped_to_and_paused_on_by_the_log_s_filter() {
    let mut window = Window::sample("Once per swing");
    let ticks = ["Next hit", "Next hit", "Next hit", "Previous hit", "Step back"].map(|button| {
        window.click(button);
        window.tick().unwrap()
    });
    assert_eq!(ticks, [5, 30, 30, 5, 4]);
    assert!(window.has("5 blade other dummy enter outranked enemy"));

    window.fill("Filter by box or layer", "blade");
    window.click("Pause on hit");
    for stop in [49, 5] {
        window.key(Key::P);
        window.run_until(|window| !window.tab().playback.is_running());
        assert_eq!(window.tick(), Some(stop));
        window.fill("Filter by box or layer", "tip");
    }
}

#[test]
fn a_range_of_the_timeline_loops() {
    let mut window = crossing();
    let timeline = window.node("Timeline").rect();
    window.hold(Modifiers::SHIFT);
    window.drag_on_screen(timeline.lerp_inside([0.3, 0.5]), timeline.lerp_inside([0.4, 0.5]), PointerButton::Primary);
    window.hold(Modifiers::NONE);
    let range = window.tab().playback.options.range.clone().unwrap();
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(range.end().0));
    window.harness.run_steps(3);
    assert!(range.start().0.abs_diff(30) <= 1 && range.contains(&Tick(window.tick().unwrap())));
}

#[test]
fn an_edit_while_paused_replays_to_the_same_tick() {
    let mut window = crossing();
    window.click("Next hit");
    window.drag([250.0, 200.0], [220.0, 200.0]);
    assert!(window.tick() == Some(20) && window.has("14 a b enter hit taken body"));
    window.drag([183.0, 207.0], [183.0, 107.0]);
    assert_eq!((window.def("a").at, window.shown("a").placed.at), (Vec2::new(100.0, 100.0), Vec2::new(200.0, 100.0)));
}

#[test]
fn an_arrow_held_as_the_run_ends_does_not_nudge() {
    let mut window = Window::on(&TWO_BOXES.replace("ticks: 100", "ticks: 10"));
    window.select(&["a"]);
    window.key(Key::P);
    for _ in 0..20 {
        window.harness.key_down(Key::ArrowRight);
        window.harness.step();
    }
    assert!(window.tick() == Some(9) && window.shown("a").placed.at.x > 100.0);
    assert_eq!(window.def("a").at.x, 100.0);
}

#[test]
fn the_log_keeps_up_with_the_tick_shown() {
    let pile: String = (0..8)
        .map(|n| format!(r#"(name: "b{n}", at: (0, 0), shape: Circle(1), src: ["x"], dst: ["x"], repeat: Every(2)),"#))
        .collect();
    let mut window = Window::on(&format!(r#"Level(version: 1, ticks: 20, layers: ["x"], boxes: [{pile}])"#));
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(19));
    window.harness.run_steps(30);
    assert!(window.has("19 b7 b6 stay cooldown x"));
}

#[test]
fn a_run_pauses_on_a_tick_with_too_many_contacts() {
    let gathers = |n| {
        format!(
            r#"(name: "{n}", at: ({n}0, 0), shape: Rect(2, 2), src: ["a"], dst: ["a"], script: [(2, Teleport(0, 0))]),"#
        )
    };
    let boxes: String = (1..2250).map(gathers).collect();
    let mut window = Window::on(&format!(r#"Level(version: 1, layers: ["a"], boxes: [{boxes}])"#));
    window.key(Key::P);
    window.run_until(|window| !window.tab().playback.is_running());
    assert_eq!((window.tick(), window.tab().playback.shown().check_load().is_err()), (Some(2), true));
}
