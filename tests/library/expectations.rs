//! Holding levels to their expectations from Rust.

use hitscope::{Level, test_level};

/// `a` hits `b` on ticks 3 to 7, and passes 1 px from `c` on tick 9.
fn level(expect: &str) -> Result<Level, String> {
    let text = format!(
        r#"Level(version: 1, ticks: 10, layers: ["body"], boxes: [
            (name: "a", at: (2, 2), shape: Rect(4, 4), dst: ["body"], owner: "red", script: [(0, Velocity(2, 0))]),
            (name: "b", at: (12, 2), shape: Rect(4, 4), src: ["body"], owner: "blue"),
            (name: "c", at: (25, 2), shape: Rect(4, 4), src: ["body"], owner: "blue"),
        ], {expect})"#
    );
    Level::from_ron(&text).map_err(|error| error.to_string())
}

fn outcome(from: &str, to: &str, hits: &str) -> Result<(), String> {
    level(&format!("expect: [(from: {from:?}, to: {to:?}, hits: {hits})]"))?.test().map_err(|error| error.to_string())
}

#[test]
fn every_sample_level_meets_its_expectations() {
    let files = std::fs::read_dir("levels").unwrap().map(|entry| entry.unwrap().path());
    let levels: Vec<_> = files.filter(|path| path.is_file()).collect();
    assert!(levels.len() >= 9);
    levels.iter().for_each(|path| test_level(path).unwrap());
}

#[test]
fn what_holds_passes_however_it_is_written() {
    for hits in ["Times(5)", "atleast(0)", "AtLeast(5)", "At([7, 3, 4, 5, 6, 6])", "During([(5, 7), (3, 5)])"] {
        assert_eq!(outcome("a", "b", hits), Ok(()));
        assert_eq!(outcome("RED", "blue", hits), Ok(()));
    }
    ["Never", "Times(0)", "At([])"].into_iter().for_each(|hits| assert_eq!(outcome("a", "c", hits), Ok(())));
}

#[test]
fn a_failure_points_at_the_tick_that_tells_most() {
    for (to, hits, why) in [
        ("c", "AtLeast(1)", "1 px short on tick 9"),
        ("blue", "Times(6)", "1 px short on tick 9"),
        ("b", "Times(2)", "hit on tick 5, 4 px deep"),
        ("b", "Never", "hit on tick 3"),
        ("b", "During([(2, 6)])", "2 px short on tick 2"),
        ("b", "During([(3, 6), (9, 9)])", "hit on tick 7"),
        ("c", "At([4294967295])", "the level has only 10 ticks"),
    ] {
        let report = outcome("a", to, hits).unwrap_err();
        assert!(report.contains(&format!("why: {why}\n")), "{hits}: {report}");
    }
}

#[test]
fn a_level_fails_that_expects_nothing_or_has_other_hits() {
    assert_eq!(level("").unwrap().test().unwrap_err().to_string(), "the level has no expectations");
    assert!(level("expect_no_others: true").unwrap().test().unwrap_err().to_string().contains("a -> b"));
}

#[test]
fn bad_references_and_actions_are_refused_by_name() {
    assert!(outcome("a", "bleu", "Never").unwrap_err().contains(r#""bleu". Did you mean "blue"?"#));
    assert!(outcome("a", "b", "During([(5, 4)])").unwrap_err().contains("(5, 4) ends before it starts"));
    assert!(level(r#"start: (contacts: [("a", "red")])"#).unwrap_err().contains(r#"there is no box "red""#));
    for (action, cause) in [
        (r#"Src(["air"])"#, r#""air" is not declared"#),
        ("Shape(Circle(-1))", "Shape: "),
        ("MaxTargets(0)", "at least 1"),
    ] {
        let text =
            format!(r#"Level(version: 1, boxes: [(name: "a", at: (0, 0), shape: Circle(1), on_hit: [{action}])])"#);
        let error = Level::from_ron(&text).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(r#"box "a""#), "{error}");
    }
}
