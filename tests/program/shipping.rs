//! `test`, `export`, `render` and `completions`.

use std::fs;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::hitscope;

const ODD_NAME: &str = "-<b a='1'>&\"\u{1b}[2J";

fn folder_with(expect: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my level.ron").to_str().unwrap().to_owned();
    let text = format!(
        r#"Level(version: 1, name: {ODD_NAME:?}, ticks: 10, layers: ["body"], boxes: [
    (name: "a", at: (2, 2), shape: Rect(4, 4), dst: ["body"], script: [(0, Velocity(2, 0))]), // stays
    (name: "b", at: (12, 2), shape: Rect(4, 4), src: ["body"], data: {{"n": 1, "x": 1.0}}),
    (name: {ODD_NAME:?}, at: (25, 2.1), shape: Circle(2), src: ["body"]),
], {expect})"#
    );
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_failure_tells_what_why_and_how_to_see_it() {
    let (_folder, path) = folder_with(&format!(r#"expect: [(from: "a", to: {ODD_NAME:?}, hits: At([9]))]"#));
    let done = hitscope(["test", &path]);
    assert_eq!(done.status, Some(1));
    for words in [
        "... FAILED",
        "expected: a hit on tick 9",
        "happened: no hit",
        "1 px short on tick 9",
        "see it: hitscope",
        "0 passed; 1 failed",
    ] {
        assert!(done.out.contains(words) && !done.out.contains('\u{1b}'), "{}", done.out);
    }
}

/// Has a shell run `hitscope why` on the file and the pair of a printed command.
fn why_through_shell(printed: &str) -> String {
    let arguments = printed.replace(" --from ", " -- ").replace(" --to ", " ").replace(" --tick 9", "");
    let program = env!("CARGO_BIN_EXE_hitscope");
    #[cfg(unix)]
    let done = Command::new("bash").args(["-c", &format!("\"$0\" why {arguments}"), program]).output();
    #[cfg(windows)]
    let done = std::os::windows::process::CommandExt::raw_arg(
        &mut Command::new("cmd"),
        format!("/s /c \"\"{}\" why {arguments}\"", program.replace('/', "\\")),
    )
    .output();
    let done = done.unwrap();
    String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
}

#[test]
fn a_shell_reads_the_printed_command_back_to_the_same_arguments() {
    let control = if cfg!(windows) { "no control" } else { ODD_NAME };
    for name in ["box 2", "Tom's & (co)", "-x", "$HOME `a` %PATH%!", "a \"b\" & c\\", control] {
        let (_folder, path) = folder_with(&format!(r#"expect: [(from: "a", to: {name:?}, hits: At([9]))]"#));
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(&format!("{ODD_NAME:?}"), &format!("{name:?}")))
            .unwrap();
        let report = hitscope(["test", &path]).out;
        let line = |start| report.lines().find_map(|line| line.strip_prefix(start));
        let printed = line("  in cmd: hitscope ").or(line("  see it: hitscope ")).unwrap();
        let expected = hitscope(["why", &path, "--", "a", name]);
        assert_eq!((expected.status, why_through_shell(printed)), (Some(0), expected.out), "{printed}");
    }
}

#[test]
#[cfg(unix)]
fn a_folder_is_searched_through_its_links_and_what_cannot_be_read_is_told() {
    use std::os::unix::fs::symlink;
    let (common, _) = folder_with(r#"expect: [(from: "a", to: "b", hits: Never)]"#);
    let (top, _) = folder_with(r#"expect: [(from: "a", to: "b", hits: AtLeast(1))]"#);
    let test = || hitscope(["test", top.path().to_str().unwrap()]);
    for (link, target) in [("common", common.path()), ("again", common.path()), ("round", top.path())] {
        symlink(target, top.path().join(link)).unwrap();
    }
    assert!(test().status == Some(1) && test().out.contains("1 passed; 1 failed"), "{}", test().out);
    symlink("nowhere", top.path().join("gone")).unwrap();
    assert!(Command::new("mkfifo").arg(top.path().join("pipe.ron")).status().unwrap().success());
    let errors = test().errors;
    assert!(errors.contains("gone: it is a link that leads nowhere") && errors.contains("pipe.ron: cannot read it"));
}

#[test]
fn check_reports_a_cell_outside_its_sheet() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("slime.ron");
    fs::copy("levels/characters/slime.png", folder.path().join("slime.png")).unwrap();
    let kinds = |cell: &str| {
        let clips = format!(r#"[(name: "idle", frames: [(ticks: 1, cell: {cell})])]"#);
        fs::write(&path, format!(r#"Character(version: 1, sheet: "slime.png", clips: {clips})"#)).unwrap();
        hitscope(["check", path.to_str().unwrap(), "--json"])
            .json()
            .iter()
            .map(|found| found["kind"].clone())
            .collect::<Vec<_>>()
    };
    assert!(kinds("(0, 0, 8, 8)").is_empty());
    for cell in ["(-1, 0, 8, 8)", "(0, 0, 9000, 8)", "(0, 9000, 8, 8)"] {
        assert_eq!(kinds(cell), ["cell_outside_sheet"]);
    }
}

#[test]
#[cfg(feature = "editor")]
fn the_editor_is_not_opened_on_an_unknown_pair_or_tick() {
    let (_folder, path) = folder_with("");
    assert!(hitscope([&path, "--from", "a", "--to", "bb"]).errors.contains(r#"Did you mean "b"?"#));
    assert!(hitscope([&path, "--tick", "10"]).errors.contains("there is no tick 10"));
}

#[test]
fn blessing_rewrites_only_what_failed() {
    let kept = r#"(from: "a",   to: "b", hits: AtLeast(1)), // mine"#;
    let (_folder, path) =
        folder_with(&format!("expect: [\n{kept}\n(from: \"a\", to: \"b\", hits: Times(2), note: \"n\"),\n]"));
    let before = fs::read_to_string(&path).unwrap();
    let done = hitscope(["test", "--bless", &path]);
    assert!(done.out.contains("  - a -> b: exactly 2 hits\n  + a -> b: exactly 5 hits\n"), "{}", done.out);
    assert_eq!(fs::read_to_string(&path).unwrap(), before.replace("Times(2)", "Times(5)"));
    assert_eq!([done.status, hitscope(["test", &path]).status], [Some(0); 2]);
}

#[test]
fn no_expectations_fail_until_blessed_and_a_bad_file_outranks_that() {
    let (folder, path) = folder_with("");
    let all = folder.path().to_str().unwrap();
    fs::copy("levels/characters/slime.ron", folder.path().join("slime.ron")).unwrap();
    assert_eq!([hitscope(["test", all]).status, hitscope(["test", all, "--bless"]).status], [Some(1); 2]);
    assert!(hitscope(["test", &path, "--bless"]).out.contains("+ a -> b: hits on ticks 3-7"));
    assert_eq!(hitscope(["test", all]).status, Some(0));
    fs::write(folder.path().join("bad.ron"), "Level(").unwrap();
    let done = hitscope(["test", all]);
    assert!(done.status == Some(2) && done.errors.contains("bad.ron") && done.out.contains("2 passed"));
}

#[test]
fn a_level_is_exported_with_its_names_numbers_and_bounds() {
    let (_folder, path) = folder_with(r#"expect: [(from: "a", to: "b", hits: During([(3, 7)]))]"#);
    let level = &hitscope(["export", &path]).json()[0];
    let boxes = &level["boxes"];
    assert_eq!(
        [&level["kind"], &boxes[2]["name"], &boxes[2]["at"]],
        [&json!("level"), &json!(ODD_NAME), &json!([25, 2.1])]
    );
    assert_eq!([&boxes[1]["bounds"], &boxes[1]["src"]], [&json!([10, 0, 4, 4]), &json!(["body"])]);
    assert_eq!(boxes[1]["data"].to_string(), r#"{"n":1,"x":1.0}"#);
    assert_eq!(boxes[0]["script"], json!([{ "tick": 0, "kind": "velocity", "value": [2, 0] }]));
    assert_eq!(level["expect"][0]["hits"], json!({ "kind": "during", "ranges": [[3, 7]] }));
}

#[test]
fn a_level_is_exported_with_its_characters() {
    let knight = &hitscope(["export", "levels/characters/knight.ron"]).json()[0];
    assert_eq!(
        [&knight["pivot"], &knight["clips"][0]["end"]],
        [&json!([24, 44]), &json!({ "kind": "loop", "frame": 0 })]
    );
    assert_eq!(knight["clips"][0]["frames"][0]["boxes"][0]["src"], json!(["hurt"]));
    assert_eq!(hitscope(["export", "levels/duel.ron"]).json()[0]["characters"]["characters/knight.ron"], *knight);
}

#[test]
fn pictures_are_well_formed_and_names_stay_text() {
    let (folder, path) = folder_with("");
    let picture = folder.path().join("out.svg");
    assert_eq!(hitscope(["render", &path, "--tick", "3", "--out", picture.to_str().unwrap()]).status, Some(0));
    let text = fs::read_to_string(picture).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some(r#"-<b a='1'>&"\u{1b}[2J"#)));
    assert!(!svg.descendants().any(|node| node.has_tag_name("b")) && text.contains("translate(8 2)"));

    let sprites = |more: &[&str]| {
        let done =
            hitscope(["render", "levels/characters/knight.ron", "--clip", "slash", "--out", "-"].iter().chain(more));
        roxmltree::Document::parse(&done.out).unwrap().descendants().filter(|node| node.has_tag_name("use")).count()
    };
    assert!(sprites(&[]) > 2 && sprites(&["--tick", "4"]) == 1);
}

#[test]
fn a_picture_is_never_written_over_a_level() {
    let (_folder, path) = folder_with("");
    assert_eq!(hitscope(["render", &path, "--out", &path]).status, Some(2));
    assert!(fs::read_to_string(path).unwrap().starts_with("Level("));
}

#[test]
fn completions_know_the_flags() {
    ["bash", "zsh", "fish"]
        .into_iter()
        .for_each(|shell| assert!(hitscope(["completions", shell]).out.contains("bless")));
}
