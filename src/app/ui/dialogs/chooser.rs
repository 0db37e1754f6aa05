//! Choosing a file: with the system's dialog, or with one of our own where it has none.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Modifiers, Ui, vec2};

use super::{answer, buttons};
use crate::app::editor::{Editor, Export, FilePurpose, Request};
use crate::app::host::Host;
use crate::app::import::{EXTENSIONS, PICTURE_EXTENSIONS};
use crate::app::paths::folder_of;
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows};
use crate::support::text::{count, has_extension, printable, printable_path};

const FILTER_NAME: &str = "Files that Hitscope reads";

pub struct Chooser {
    host: Arc<dyn Host>,
    purpose: FilePurpose,
    folder: PathBuf,
    /// The folders and the files of use in it, or why they cannot be listed.
    entries: Result<Vec<Entry>, String>,
    /// A name in the folder, or any path.
    name: String,
    /// The names of the files that are marked besides that one, to be imported with it.
    also: BTreeSet<String>,
    /// An existing file that the user has been warned of.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

struct Entry {
    is_folder: bool,
    name: String,
    path: PathBuf,
}

impl Chooser {
    pub fn new(editor: &Editor, purpose: FilePurpose) -> Self {
        let host = editor.host.clone();
        let path = editor.document().path();
        let sheet = editor.document().as_character().and_then(|character| character.sheet.as_deref()).map(Path::new);
        let project = editor.project.catalog().map(|catalog| catalog.root());
        let recent = editor.preferences.recent_files.first().and_then(|file| file.parent());
        let near = path.or(sheet).and_then(Path::parent).or(project).or(recent);
        let near = if let FilePurpose::ImportFolder(out) = &purpose { Some(&**out) } else { near };
        let folder = near
            .filter(|folder| host.is_folder(folder))
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), Into::into);
        let name = match (&purpose, path) {
            (FilePurpose::Save(_), Some(_)) => editor.document().title(),
            (FilePurpose::Save(_), None) => file_name_for(&editor.document().title()),
            (FilePurpose::Export(export), _) => export_name(editor, *export),
            _ => String::new(),
        };
        let entries = list(&*host, &folder, &endings(&purpose));
        Self { host, entries, purpose, folder, name, also: BTreeSet::new(), replacing: None, wants_focus: true }
    }

    fn takes_several(&self) -> bool {
        matches!(self.purpose, FilePurpose::Import | FilePurpose::MorePictures)
    }

    fn import(&self, paths: Vec<PathBuf>) -> Request {
        if self.purpose == FilePurpose::Import { Request::ImportFiles(paths) } else { Request::AddPictures(paths) }
    }

    pub fn ask_the_system(&self, frame: &eframe::Frame) -> Option<Request> {
        let dialog = rfd::FileDialog::new().set_parent(frame).set_title(self.title()).set_directory(&self.folder);
        if self.takes_several() {
            return dialog
                .add_filter(FILTER_NAME, &endings(&self.purpose))
                .pick_files()
                .map(|paths| self.import(paths));
        }
        self.pick_one(dialog).map(|path| Request::FileChosen(self.purpose.clone(), path))
    }

    fn pick_one(&self, dialog: rfd::FileDialog) -> Option<PathBuf> {
        if self.wants_a_folder() {
            return dialog.pick_folder();
        }
        let dialog = dialog.add_filter(FILTER_NAME, &endings(&self.purpose));
        if !self.saves() {
            return dialog.pick_file();
        }
        // The system has asked about replacing the name as typed, and not about that name with an ending.
        dialog
            .set_file_name(&self.name)
            .save_file()
            .map(|typed| Some(with_ending(&typed, &self.purpose)).filter(|path| !self.exists(path)).unwrap_or(typed))
    }

    fn title(&self) -> &'static str {
        match self.purpose {
            FilePurpose::Open => "Open a level, a character or a sprite sheet",
            FilePurpose::OpenFolder => "Open a folder as a project",
            FilePurpose::Save(_) => "Save as",
            FilePurpose::Actor | FilePurpose::Replacement(_) => "Choose the actor's character",
            FilePurpose::Comparison => "Choose the file to compare with",
            FilePurpose::Export(_) => "Export as",
            FilePurpose::Dummy => "Choose the dummy's character",
            FilePurpose::Sheet => "Choose a sprite sheet",
            FilePurpose::Backdrop => "Choose a picture to go behind the level",
            FilePurpose::Import => "Import pictures, or from Aseprite, Tiled, LDtk or MUGEN",
            FilePurpose::MorePictures => "Add pictures to this character",
            FilePurpose::Art => "Import a folder of pictures",
            FilePurpose::ImportFolder(_) => "Choose the folder to import into",
        }
    }

    fn wants_a_folder(&self) -> bool {
        matches!(self.purpose, FilePurpose::ImportFolder(_) | FilePurpose::OpenFolder | FilePurpose::Art)
    }

    fn saves(&self) -> bool {
        matches!(self.purpose, FilePurpose::Save(_) | FilePurpose::Export(_))
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.heading(self.title());
        ui.add(egui::Label::new(egui::RichText::new(printable_path(&self.folder)).weak()).truncate());
        let height = (ui.ctx().content_rect().height() * 0.4).min(300.0);
        let list = egui::Frame::new().fill(theme::field()).corner_radius(3).inner_margin(4);
        let mut confirmed =
            list.show(ui, |ui| ui.allocate_ui(vec2(ui.available_width(), height), |ui| self.entries(ui)).inner).inner;

        let field = widgets::search_field(ui, "File name or path", &mut self.name, f32::INFINITY);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            crate::app::ui::fields::focus_and_select(ui, field.id, &self.name);
        }
        if field.changed() {
            self.replacing = None;
            self.also.clear();
        }
        if self.takes_several() {
            ui.weak(match self.also.len() {
                0 => "Click with Ctrl or Shift to choose several pictures.".into(),
                others => format!("With {}.", count(others, "other file")),
            });
        }
        if let Some(path) = &self.replacing {
            ui.colored_label(theme::miss(), printable(&format!("{} exists already.", path.display())));
        }
        let verb = if self.wants_a_folder() {
            "Choose"
        } else if !self.saves() {
            "Open"
        } else if self.replacing.is_some() {
            "Replace"
        } else {
            "Save"
        };
        let offers = [verb, "Cancel", "Import this folder"];
        match buttons(ui, if self.takes_several() { &offers } else { &offers[..2] }) {
            Some(0) => confirmed = true,
            Some(2) => answer(view, Some(self.import(vec![self.folder.clone()]))),
            Some(_) => answer(view, None),
            None => {}
        }
        if confirmed && !self.also.is_empty() {
            let paths = self.also.iter().chain([&self.name]).map(|name| self.folder.join(name));
            answer(view, Some(self.import(paths.collect())));
        } else if confirmed && let Some(path) = self.confirm() {
            answer(view, Some(Request::FileChosen(self.purpose.clone(), path)));
        }
    }

    /// Tells whether a file was double-clicked.
    fn entries(&mut self, ui: &mut Ui) -> bool {
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(cause) => {
                ui.colored_label(theme::miss(), cause);
                return false;
            }
        };
        let mut entered = None;
        let mut clicked = None;
        let mut confirmed = false;
        Rows { salt: "files", count: entries.len(), reveal: None }.show(ui, |ui, index, rect| {
            let Entry { is_folder, name, path } = &entries[index];
            let is_marked = !is_folder && (*name == self.name || self.also.contains(name));
            let response = widgets::row(ui, rect, path, name, is_marked);
            if *is_folder {
                Icon::Folder.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0), theme::weak());
                // The second click of a double click lands on a row of the folder that the first opened.
                entered = entered.take().or((response.clicked() && !response.double_clicked()).then(|| path.clone()));
            } else if response.clicked() {
                confirmed = response.double_clicked() && *name == self.name;
                clicked = Some(name.clone());
            }
            widgets::cell(ui, rect, [rect.left() + 26.0, rect.right()], name, theme::text());
        });
        if let Some(name) = clicked {
            let takes_several = self.takes_several();
            self.mark(name, if takes_several { ui.input(|input| input.modifiers) } else { Modifiers::NONE });
        }
        if let Some(folder) = entered {
            self.enter(folder);
        }
        confirmed
    }

    /// With Ctrl the file joins or leaves those that are marked, and with Shift all from the last one to it do.
    fn mark(&mut self, name: String, modifiers: Modifiers) {
        let files = self.entries.iter().flatten().filter(|entry| !entry.is_folder);
        let names: Vec<_> = files.map(|entry| &entry.name).collect();
        let place = |wanted: &String| names.iter().position(|&name| name == wanted);
        self.replacing = None;
        match place(&self.name).zip(place(&name)) {
            Some((last, new)) if modifiers.shift => {
                self.also.extend(names[last.min(new)..=last.max(new)].iter().map(|&name| name.clone()));
            }
            Some((last, new)) if modifiers.command && last == new => {
                self.name = self.also.pop_last().unwrap_or_default();
                return;
            }
            Some(_) if modifiers.command && self.also.remove(&name) => return,
            Some(_) if modifiers.command => _ = self.also.insert(self.name.clone()),
            _ => self.also.clear(),
        }
        self.also.remove(&name);
        self.name = name;
    }

    fn enter(&mut self, folder: PathBuf) {
        self.also.clear();
        self.entries = list(&*self.host, &folder, &endings(&self.purpose));
        self.folder = folder;
        self.replacing = None;
    }

    fn exists(&self, path: &Path) -> bool {
        self.host.metadata(path).is_some()
    }

    /// The file that was chosen, unless the name is a folder to go to or a file to warn of first.
    fn confirm(&mut self) -> Option<PathBuf> {
        self.wants_focus = true;
        let name = Some(self.name.trim()).filter(|name| !name.is_empty() || self.wants_a_folder())?;
        let at_home = name.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let typed = at_home.unwrap_or_else(|| self.folder.join(name));
        if self.wants_a_folder() {
            // A picture that is marked stands for its folder.
            let is_a_file = self.purpose == FilePurpose::Art && self.exists(&typed) && !self.host.is_folder(&typed);
            return Some(if is_a_file { folder_of(&typed).into() } else { typed });
        }
        if self.host.is_folder(&typed) {
            self.enter(self.host.absolute(&typed));
            self.name.clear();
            return None;
        }
        let path = if self.takes_several() || !self.saves() && self.exists(&typed) {
            typed
        } else {
            with_ending(&typed, &self.purpose)
        };
        let needs_warning = self.saves() && self.exists(&path) && self.replacing.as_ref() != Some(&path);
        self.replacing = needs_warning.then(|| path.clone());
        (!needs_warning).then_some(path)
    }
}

fn with_ending(path: &Path, purpose: &FilePurpose) -> PathBuf {
    let ending = if let FilePurpose::Export(export) = purpose { export.ending() } else { "ron" };
    if has_extension(path, ending) { path.into() } else { path.with_added_extension(ending) }
}

/// After the character, and for a picture after the clip too, which keeps it apart from the sheet.
fn export_name(editor: &Editor, export: Export) -> String {
    let title = editor.document().title();
    let clip = editor.tab().edited_character().filter(|_| matches!(export, Export::Gif | Export::Png));
    let clip = clip.map(|edited| format!(" {}", edited.clip().name)).unwrap_or_default();
    let name = file_name_for(&format!("{}{clip}", title.trim_end_matches(".ron")));
    Path::new(&name).with_extension(export.ending()).to_string_lossy().into_owned()
}

fn endings(purpose: &FilePurpose) -> Vec<&'static str> {
    match purpose {
        FilePurpose::Open => vec!["ron", "png"],
        FilePurpose::Sheet => vec!["png"],
        FilePurpose::Backdrop => crate::app::backdrop::EXTENSIONS.into(),
        FilePurpose::Import | FilePurpose::MorePictures => [&EXTENSIONS[..], &PICTURE_EXTENSIONS].concat(),
        FilePurpose::Art => PICTURE_EXTENSIONS.into(),
        FilePurpose::Export(export) => vec![export.ending()],
        _ => vec!["ron"],
    }
}

/// A document's name as a file's: only its letters and digits, so that it cannot lead to another folder.
fn file_name_for(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    format!("{}.ron", if words.is_empty() { "level".into() } else { words.join("-").to_lowercase() })
}

fn list(host: &dyn Host, folder: &Path, endings: &[&str]) -> Result<Vec<Entry>, String> {
    let found = host
        .list(folder)
        .map_err(|error| format!("This folder cannot be listed: {error}. Type another path below."))?;
    let entry = |path: PathBuf| Entry {
        is_folder: host.is_folder(&path),
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        path,
    };
    let mut entries: Vec<_> = found.into_iter().map(entry).collect();
    entries.retain(|entry| {
        !entry.name.starts_with('.')
            && (entry.is_folder || endings.iter().any(|ending| has_extension(&entry.path, ending)))
    });
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    let up = folder.parent().map(|parent| Entry { is_folder: true, name: "..".into(), path: parent.into() });
    Ok(up.into_iter().chain(entries).collect())
}
