//! Modules depend one way. In src/lib.rs and in each `mod.rs` of `ORDERED`, a module uses only those declared above it.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders whose modules are declared in their order.
const ORDERED: &[&str] = &[
    "src",
    "src/support",
    "src/geometry",
    "src/collision",
    "src/collision/broad_phase",
    "src/collision/movement",
    "src/collision/pairs",
    "src/character",
    "src/app",
    "src/level",
    "src/format",
    "src/replay",
    "src/live",
    "src/app/live",
    "src/app/analysis",
    "src/app/analysis/lint",
    "src/app/report",
    "src/app/import",
    "src/app/import/map",
    "src/app/import/art",
    "src/app/import/map/reimport",
    "src/app/import/ldtk",
    "src/app/import/aseprite",
    "src/app/import/character",
    "src/app/import/character/reimport",
    "src/app/import/tiled",
    "src/app/cli",
    "src/app/editor",
    "src/app/editor/document",
    "src/app/editor/document/level",
    "src/app/editor/project",
    "src/app/editor/tab",
    "src/app/editor/tab/playback",
    "src/app/editor/commands",
    "src/app/ui",
];

fn files_of(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_of(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The code of a file, without comments and tests.
fn code_in(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap_or_default();
    let lines = text.lines().take_while(|line| !matches!(*line, "mod tests {" | "#[test]"));
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Each file of a module that is no test, with its code.
fn code_of(module: &Path) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    let is_test = |file: &PathBuf| file.iter().any(|part| part == "tests" || part == "tests.rs");
    files_of(module).into_iter().filter(move |file| !is_test(file)).map(|file| (file.clone(), code_in(&file)))
}

fn root_of(folder: &Path) -> String {
    code_in(&folder.join(if folder == "src" { "lib.rs" } else { "mod.rs" }))
}

fn modules_of(folder: &Path) -> Vec<String> {
    let declared = |line: &str| Some(line.strip_suffix(';')?.rsplit_once("mod ")?.1.to_owned());
    root_of(folder).lines().filter_map(declared).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Reads `a::{b, c::d}` from the start of `code` as `a::b` and `a::c::d`, and leaves `code` at what follows it.
fn read_paths<'a>(code: &mut &'a str) -> Vec<Vec<&'a str>> {
    *code = code.trim_start();
    if code.starts_with('{') {
        let mut paths = Vec::new();
        while code.starts_with(['{', ',']) {
            *code = &code[1..];
            paths.extend(read_paths(code));
            *code = code.trim_start_matches(|c| c != ',' && c != '}');
        }
        *code = code.strip_prefix('}').unwrap_or(code);
        return paths;
    }
    let length = if code.starts_with('*') { 1 } else { code.find(|c| !is_in_name(c)).unwrap_or(code.len()) };
    let (name, rest) = code.split_at(length);
    *code = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { read_paths(code) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name], tail].concat()).collect()
}

/// Every path in the code that starts with one of these names.
fn paths_from<'a>(code: &'a str, first_names: &[&str]) -> Vec<Vec<&'a str>> {
    let mut paths = Vec::new();
    for name in first_names {
        for (at, _) in code.match_indices(&format!("{name}::")) {
            if !code[..at].ends_with(is_in_name) && !code[..at].ends_with("::") {
                paths.extend(read_paths(&mut &code[at..]));
            }
        }
    }
    paths
}

/// The modules that a path, written in the module `from`, leads into. A name that a `mod.rs` re-exports is followed.
fn resolve(from: &Path, path: &[&str]) -> Vec<PathBuf> {
    let Some((&name, rest)) = path.split_first() else { return vec![from.into()] };
    match name {
        "crate" => return resolve("src".as_ref(), rest),
        "super" => return resolve(from.parent().unwrap(), rest),
        "self" => return resolve(from, rest),
        _ => {}
    }
    let modules = modules_of(from);
    if name == "*" {
        return modules.iter().map(|module| from.join(module)).chain([from.into()]).collect();
    }
    if modules.iter().any(|module| module == name) {
        return resolve(&from.join(name), rest);
    }
    let first_names: Vec<_> = modules.iter().map(String::as_str).chain(["self"]).collect();
    match paths_from(&root_of(from), &first_names).iter().find(|import| import.last() == Some(&name)) {
        Some(import) => resolve(from, import),
        None => vec![from.into()],
    }
}

/// The paths in a module's code that lead into a module that is declared after it.
fn uses_of_later_modules(module: &Path, code: &str) -> Vec<String> {
    let mut later = Vec::new();
    for own in module.ancestors() {
        if let Some(folder) = own.parent().filter(|folder| ORDERED.iter().any(|ordered| folder == ordered)) {
            let siblings = modules_of(folder).into_iter().map(|name| folder.join(name));
            later.extend(siblings.skip_while(|sibling| sibling != own).skip(1));
        }
    }
    let is_later = |used: &PathBuf| later.iter().any(|later| used.starts_with(later));
    let mut paths = paths_from(code, &["crate", "super"]);
    paths.retain(|path| resolve(module, path).iter().any(is_later));
    paths.iter().map(|path| path.join("::")).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    for folder in ORDERED {
        assert!(modules_of(folder.as_ref()).len() > 1, "{folder}");
    }
    let mut faults = Vec::new();
    for (file, code) in code_of("src".as_ref()) {
        let module = if file.ends_with("mod.rs") { file.parent().unwrap().into() } else { file.with_extension("") };
        for path in uses_of_later_modules(&module, &code) {
            faults.push(format!("{} uses {path}", file.display()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_later_module_is_noticed_however_it_is_named() {
    let faults = |code| uses_of_later_modules("src/collision/store".as_ref(), code).len();
    for code in [
        "use super::world::World;",
        "use super::{body::{Body, SharedProps}, world::World};",
        "use super::{BoxId as Id, CollisionManager};",
        "use super::*;",
        "use super::super::collision::world;",
        "use crate::{geometry::{Vec2}, collision::{self, Slide}};",
        "fn f(manager: &crate::CollisionManager) {}",
        "let level = crate::level::Level::default();",
    ] {
        assert_eq!(faults(code), 1, "{code}");
    }
    assert_eq!(faults("use super::{BoxId, body::Body}; use crate::{Layers, geometry::*};"), 0);
}

#[test]
fn only_the_window_knows_egui() {
    let may_know = |file: &Path| ["src/app/ui", "src/app/benchmark"].iter().any(|folder| file.starts_with(folder));
    for (file, code) in code_of("src".as_ref()).filter(|(file, _)| !may_know(file)) {
        assert!(!code.contains("egui") && !code.contains("eframe"), "{}", file.display());
    }
}
