//! Modules depend one way: each uses only those declared above it in src/lib.rs.

use std::fs;
use std::path::{Path, PathBuf};

fn files_of(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_of(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn modules() -> Vec<&'static str> {
    let declared = |line: &'static str| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';');
    include_str!("../../src/lib.rs").lines().filter_map(declared).collect()
}

/// The code of each file of a module, without comments and tests.
fn code_of(module: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let is_test = |file: &PathBuf| file.iter().any(|part| part == "tests" || part == "tests.rs");
    files_of(&Path::new("src").join(module)).into_iter().filter(move |file| !is_test(file)).map(|file| {
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| !matches!(*line, "mod tests {" | "#[test]"));
        (file, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    })
}

#[test]
fn each_module_uses_only_those_above_it() {
    let modules = modules();
    assert!(modules.len() > 10);
    for (place, module) in modules.iter().enumerate() {
        for (file, code) in code_of(module) {
            // Going through the crate's root, by a re-export or a group, would hide which module is meant.
            for used in code.split("crate::").skip(1).map(|path| path.split([':', ';', ')']).next().unwrap()) {
                assert!(modules[..=place].contains(&used), "{} uses crate::{used}", file.display());
            }
        }
    }
}

#[test]
fn only_the_window_knows_egui() {
    for (file, code) in modules().into_iter().filter(|&module| module != "ui").flat_map(code_of) {
        assert!(!code.contains("egui") && !code.contains("eframe"), "{}", file.display());
    }
}

#[test]
fn the_architecture_page_lists_the_modules_in_their_order() {
    let rows = include_str!("../../docs/architecture.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
    assert_eq!(
        rows.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches('`')).collect::<Vec<_>>(),
        modules()
    );
}
