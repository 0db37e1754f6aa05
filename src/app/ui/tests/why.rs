use egui::Key;

use super::{TWO_BOXES, Window};

#[test]
fn the_tunnelling_bullet_is_found_and_fixed_from_the_why_panel() {
    let mut window = Window::sample("Tunnelling and its cure");
    window.select(&["bullet"]);
    window.click("bullet → wall: passed through on tick 5");
    assert!(
        window.has("They do not meet: fails")
            && window.has("bullet passed through wall 35% into tick 5. Mark it swept.")
    );
    window.click("Mark bullet swept");
    assert!(window.has("Hit on tick 5") && window.tab().overview.latest.problems.is_empty());
    window.ctrl(Key::Z);
    assert!(window.has("No hit on tick 5") && !window.def("bullet").swept);
}

#[test]
fn layers_the_wrong_way_round_are_turned_in_one_click() {
    let mut window = Window::sample("Layers the wrong way round");
    window.select(&["arrow", "dummy"]);
    window.click("Swap attacker and receiver");
    window.key(Key::W);
    assert!(window.has("Layers do not match: fails") && window.has("They meet: holds"));
    window.click("Turn their layers round");
    assert!(window.has("Hit on tick") && window.def("arrow").src.is_empty() && window.def("dummy").dst.is_empty());
}

#[test]
fn the_checklist_lists_every_fault_and_follows_the_fixes() {
    let mut window = Window::on(&TWO_BOXES.replace(r#"dst: ["body"]"#, "enabled: false"));
    window.select(&["a", "b"]);
    assert!(
        ["Out of play: fails", "Layers do not match: fails", "a is 111.8 px from b"]
            .iter()
            .all(|text| window.has(text))
    );
    window.click("Let a hit body");
    window.click("Enable a");
    assert!(window.has("Both are in play: holds") && window.has("Layers match: holds") && window.has("Gap over time"));
}

#[test]
fn a_problem_leads_to_its_pair_and_tick() {
    let mut window = Window::sample("Tunnelling and its cure");
    window.click("Problems (1)");
    window.click("bullet passed through wall 35% into tick 5. Mark it swept.");
    assert_eq!((window.tick(), window.selected()), (Some(5), vec!["bullet", "wall"]));
}
