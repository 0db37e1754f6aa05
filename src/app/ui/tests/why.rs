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

#[test]
fn a_swing_that_passes_through_is_found_and_fixed_from_the_why_panel() {
    let mut window = Window::sample("A swing that passes through");
    assert!(window.has("Problems (1)"));
    window.select(&["sword"]);
    let nearest = window.tab().pair_analysis.latest.approaches[0].to;
    assert_eq!(nearest, window.item("bat").key, "it comes before the sword's own hero");
    window.click("sword → bat: swung through on tick 3");
    assert!(window.has("sword swung through bat") && !window.has("Move or extend"));
    window.click("Turn on Swing for sword");
    assert!(
        window.has("Hit on tick 3") && window.has("into the swing") && window.tab().overview.latest.problems.is_empty()
    );
}

#[test]
fn a_spear_through_a_wall_is_found_and_fixed_from_the_why_panel() {
    let mut window = Window::sample("A spear through a wall");
    window.select(&["spear"]);
    window.click("spear → rat: hit on tick 3");
    assert!(window.has("It hits through wall.") && !window.has("Nothing is in the way"));
    window.click("Stop spear at wall");
    assert!(window.has("Something is in the way: fails") && window.has("Hit rules allow it: not reached"));
    window.click("Let spear hit through wall");
    assert!(window.has("Hit on tick 3") && window.def("spear").stopped_by.is_empty());
}

#[test]
fn a_shot_that_comes_through_a_wall_is_fixed_from_the_why_panel() {
    let mut window = Window::on(
        r#"Level(version: 1, ticks: 20, layers: ["wall", "hurt"], boxes: [
            (name: "gun", at: (0, 0), shape: Rect(2, 2), script: [(0, Spawn("shot"))]),
            (name: "shot", at: (0, 0), shape: Circle(2), dst: ["hurt"], template: true, script: [(0, Velocity(4, 0))]),
            (name: "wall", at: (20, 0), shape: Rect(8, 40), src: ["wall"]),
            (name: "hero", at: (50, 0), shape: Rect(8, 8), src: ["hurt"]),
        ], expect: [(from: "shot", to: "hero", hits: Never)])"#,
    );
    window.select(&["shot", "wall"]);
    window.key(Key::W);
    window.click("Let shot hit wall");
    assert!(window.has("so it flies on") && window.has("Expectations (1 failing)"));
    window.click("Destroy shot when it hits wall");
    assert!(!window.has("so it flies on") && window.has("Expectations (1 passing)"));
}

#[test]
fn a_lost_clash_and_two_blows_at_once_have_fixes() {
    let mut window = Window::sample("A clash of blades");
    window.select(&["dagger"]);
    window.click("dagger → dwarf: clashed on tick 8");
    window.click("Raise the clash of dagger to 3");
    assert!(window.has("Hit on tick 8") && window.has("No clash stops it: holds"));

    let mut window = Window::sample("A moment of invulnerability");
    window.select(&["hero"]);
    window.click("Remove the rule Invulnerable");
    window.click("second wolf → hero: hit on tick 10");
    assert!(window.has("It lands together with 1 other attack."));
    window.click("Make hero invulnerable for 10 ticks");
    assert!(window.has("It is invulnerable: fails") && window.has("may be hit again in 10 ticks"));
}

#[test]
fn a_fix_for_an_actor_s_box_edits_its_character_in_a_tab_of_its_own() {
    let mut window = Window::on(TWO_BOXES);
    let pikeman = std::fs::read_to_string("tests/cases/attacks/cast/pikeman.ron").unwrap();
    let pikeman = pikeman.replace(r#", stopped_by: ["wall"]"#, "").replace(r#", "wall"]"#, "]");
    std::fs::write(window.path("pikeman.ron"), &pikeman).unwrap();
    let level = std::fs::read_to_string("tests/cases/attacks/wall.ron").unwrap().replace("cast/", "");
    std::fs::write(window.path("wall.ron"), level).unwrap();
    window.request(super::Request::Open(window.path("wall.ron")));
    window.select(&["rat"]);
    window.click("hero/pike → rat: hit on tick 2");
    window.click("Stop hero/pike at wall");
    assert!(window.has("Something is in the way: fails"));
    window.activate(window.editor().tabs().len() - 1);
    assert_eq!(window.def("pike").stopped_by, crate::collision::Layers::only(1));
    window.ctrl(Key::Z);
    assert!(window.def("pike").stopped_by.is_empty() && !window.editor().document().has_unsaved_edits());
    assert_eq!(window.file("pikeman.ron"), pikeman);
}

#[test]
fn a_rule_has_a_row_only_while_it_is_in_use() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    assert!(!window.has("Remove the rule"));
    window.click("Add rule");
    window.click("Clash");
    window.fill("Clash", "4");
    assert_eq!(window.def("a").clash, Some(4));
    window.click("Remove the rule Clash");
    assert!(window.def("a").clash.is_none() && !window.has("Remove the rule"));
}

#[test]
fn a_refusal_follows_its_box_through_a_rename_and_goes_with_it() {
    let mut window =
        Window::on(&TWO_BOXES.replace(r#"dst: ["body"]"#, r#"dst: ["body"], script: [(0, Refuse("b", 2))]"#));
    window.select(&["b"]);
    window.fill("Name", "bat");
    assert_eq!(window.item("a").role.script[0].1, crate::level::Action::Refuse("bat".into(), 2));
    window.key(Key::Delete);
    assert!(window.item("a").role.script.is_empty());
}
