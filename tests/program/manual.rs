//! The manual's examples are true. Those in Rust run as doc tests.
//!
//! A page is run from top to bottom in a folder with copies of `levels` and of what is in docs/examples. A RON block
//! that begins with `// NAME.ron` is saved under that name, and each `$ hitscope` line prints what stands below it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hitscope::{Character, Level};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).chain(["README.md".into()]);
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

fn try_ron(text: &str, folder: &Path) {
    if let Some(name) = text.lines().next().and_then(|line| line.strip_prefix("// ")) {
        fs::write(folder.join(name), text).unwrap();
    } else if text.starts_with("Character") {
        Character::from_ron(text).unwrap();
    } else if text.starts_with("Level") {
        Level::from_ron(text).unwrap();
    } else {
        // Some fields of a level, which has a box for every name in them.
        let names: std::collections::BTreeSet<_> = text.split('"').skip(1).step_by(2).collect();
        let boxes: Vec<_> =
            names.iter().map(|name| format!("(name: {name:?}, at: (0, 0), shape: Circle(1))")).collect();
        Level::from_ron(&format!("Level(version: 1, boxes: [{}], {text})", boxes.join(","))).unwrap();
    }
}

fn try_commands(text: &str, folder: &Path) {
    for run in text.split("$ hitscope ").skip(1) {
        let (arguments, shown) = run.split_once('\n').unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitscope"));
        let done = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
        let printed = String::from_utf8([done.stdout, done.stderr].concat()).unwrap().replace('\\', "/");
        // A last line of dots stands for more.
        assert!(
            shown.strip_suffix("...\n").map_or(printed == shown, |start| printed.starts_with(start)),
            "hitscope {arguments}\n{printed}"
        );
    }
}

#[test]
fn every_example_runs() {
    let mut tried = 0;
    for (_, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        copy("levels".as_ref(), &folder.path().join("levels"));
        copy("docs/examples".as_ref(), folder.path());
        for (language, text) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            match language {
                "ron" => try_ron(text, folder.path()),
                "console" => try_commands(text, folder.path()),
                _ => continue,
            }
            tried += 1;
        }
    }
    assert!(tried >= 8);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| heading.to_lowercase().replace(' ', "-").replace(['`', ',', ':'], "");
    for (path, page) in pages() {
        for link in
            page.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .filter(|line| line.starts_with('#'))
                    .any(|line| anchor(line.trim_start_matches(['#', ' '])) == section)
            };
            assert!(target.exists() && (section.is_empty() || has_section()), "{link} in {}", path.display());
        }
    }
}
