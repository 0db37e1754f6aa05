//! What `hitscope test` and `hitscope check` would say of one file of a project.

use std::path::{Path, PathBuf};

use super::loader::Loader;
use crate::app::analysis::lint::{self, Problem};
use crate::app::editor::document::{Missing, broken_references};
use crate::app::editor::items::KeyedLevel;
use crate::app::editor::place::Place;
use crate::character::Character;
use crate::format::{Content, FileError, FileKind};
use crate::level::Level;
use crate::live::protocol::name_of;
use crate::replay::{ProgressFn, RunError, Verdict, verdicts};

/// Something to tell of a file, with where to look.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub message: String,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct FileReport {
    pub kind: FileKind,
    /// It can be opened, if perhaps with broken references.
    pub loads: bool,
    /// The files that it must be checked again for: a level's characters and backdrops, or a character's sheet.
    pub uses: Vec<PathBuf>,
    pub layers: Vec<String>,
    /// For a character, what a live game knows it by.
    pub character_name: Option<String>,
    /// How many expectations it holds to.
    pub expectations: usize,
    /// Why it does not load, or which expectations fail.
    pub failures: Vec<Finding>,
    pub problems: Vec<Finding>,
}

impl FileReport {
    fn new(kind: FileKind) -> Self {
        Self {
            kind,
            loads: true,
            uses: Vec::new(),
            layers: Vec::new(),
            character_name: None,
            expectations: 0,
            failures: Vec::new(),
            problems: Vec::new(),
        }
    }

    pub fn of_error(kind: FileKind, error: &FileError) -> Self {
        Self {
            loads: false,
            failures: vec![Finding { message: error.without_file(), place: Place::default() }],
            ..Self::new(kind)
        }
    }

    /// `None` if `goes_on` called the run off.
    pub fn of(file: &Path, loader: &mut Loader, goes_on: ProgressFn) -> Option<Self> {
        let bytes = match loader.read(file) {
            Ok(bytes) => bytes,
            Err(error) => return Some(Self::of_error(FileKind::Level, &error)),
        };
        let kind = FileKind::of(&bytes);
        if kind == FileKind::Foreign {
            return Some(Self::new(kind));
        }
        match loader.decode_file(bytes, file).map(|loaded| loaded.content) {
            Ok(Content::Level(level)) => Self::of_level(level, loader, goes_on),
            Ok(Content::Character(character)) => Some(Self::of_character(&character, loader)),
            Err(error) => Some(Self::of_error(kind, &error)),
        }
    }

    fn of_level(level: Level, loader: &Loader, goes_on: ProgressFn) -> Option<Self> {
        let level = KeyedLevel::new(level, 0);
        let mut report = Self::new(FileKind::Level);
        let pictures = level.settings.backdrops.iter().map(|backdrop| &backdrop.picture);
        report.uses = level.actors.iter().map(|actor| &actor.path).chain(pictures).map(Into::into).collect();
        report.uses.sort();
        report.uses.dedup();
        report.layers = level.settings.layers.iter().map(|layer| layer.name.clone()).collect();
        report.expectations = level.expect.len() + usize::from(level.settings.expect_no_others);
        for broken in broken_references(&level, |path| loader.characters.get(path)?.fault.as_ref()) {
            let actor = broken.items.first().and_then(|&key| level.keyed_actors().get(key));
            let place = actor.map(|actor| Place::of_item(&actor.def.name)).unwrap_or_default();
            let is_of_character = matches!(broken.missing, Missing::Character(_));
            let message =
                if is_of_character { format!("A character does not load: {}", broken.message) } else { broken.message };
            report.failures.push(Finding { message, place });
        }
        if !report.failures.is_empty() {
            return Some(report);
        }
        let backdrops = lint::check_backdrops(&level, |picture| loader.host.read(picture.as_ref()));
        report.problems.extend(backdrops.into_iter().map(|problem| finding(problem, &[])));
        match report.run(&level, goes_on) {
            Ok(()) => {}
            Err(RunError::Cancelled) => return None,
            Err(error) => report.failures.push(Finding { message: error.to_string(), place: Place::default() }),
        }
        Some(report)
    }

    fn run(&mut self, level: &Level, goes_on: ProgressFn) -> Result<(), RunError> {
        if level.expects_something() {
            let verdicts = verdicts(level, goes_on)?;
            let failed = verdicts.iter().filter(|verdict| !verdict.passed());
            self.failures.extend(failed.map(|verdict| failure(verdict, level.settings.ticks)));
        }
        let problems = lint::check(level, goes_on)?;
        let flat = level.flattened();
        let names: Vec<_> = flat.boxes.iter().map(|item| item.def.name.as_str()).collect();
        self.problems.extend(problems.into_iter().map(|problem| finding(problem, &names)));
        Ok(())
    }

    fn of_character(character: &Character, loader: &Loader) -> Self {
        let names: Vec<_> = character.box_names().collect();
        let sheet = lint::check_sheet(character, |sheet| loader.host.read(sheet.as_ref()));
        Self {
            character_name: Some(name_of(character).into()),
            uses: character.sheet.iter().map(Into::into).collect(),
            layers: character.layers.iter().map(|layer| layer.name.clone()).collect(),
            problems: lint::check_character(character)
                .into_iter()
                .chain(sheet)
                .map(|problem| finding(problem, &names))
                .collect(),
            ..Self::new(FileKind::Character)
        }
    }
}

fn failure(verdict: &Verdict, ticks: u32) -> Finding {
    let Verdict { expected, evidence, .. } = verdict;
    let message =
        format!("{} → {}: expected {}, but {}", expected.from, expected.to, expected.hits, verdict.cause(ticks));
    let place = match evidence {
        Some(evidence) => Place { names: evidence.names.to_vec(), tick: Some(evidence.tick.0), ..Place::default() },
        None => Place { names: vec![expected.from.clone(), expected.to.clone()], ..Place::default() },
    };
    Finding { message, place }
}

fn finding(problem: Problem, names: &[&str]) -> Finding {
    const MAX_SELECTED: usize = 100;
    let names = problem.boxes.iter().take(MAX_SELECTED).map(|&index| names[index].to_owned()).collect();
    Finding {
        message: problem.message,
        place: Place { names, tick: problem.tick.map(|tick| tick.0), ..Place::default() },
    }
}
