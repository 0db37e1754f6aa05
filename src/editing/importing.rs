//! An import in the window. Reading, converting and writing each run on a thread, and every choice converts again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::sheets::Pixels;
use crate::format::{Content, FileError};
use crate::import::{Choices, Import, Options, Original};
use crate::job::{Job, Progress};

pub struct Importing {
    pub source: PathBuf,
    pub out: PathBuf,
    pub options: Options,
    /// Once it has been read.
    original: Option<Arc<(Original, Choices)>>,
    /// What the latest choices make, or the ones before while those are being converted.
    pub preview: Option<Arc<Preview>>,
    /// Why they make nothing, or why that could not be written.
    pub fault: Option<FileError>,
    pub is_written: bool,
    job: Option<Job<Result<Done, FileError>>>,
    doing: &'static str,
}

/// A conversion, with whatever about it would take too long to work out while drawing.
pub struct Preview {
    pub import: Import,
    pub sheet: Option<Arc<Pixels>>,
    pub boxes_on_layer: BTreeMap<String, usize>,
    /// The files that writing it would replace.
    pub in_the_way: Vec<PathBuf>,
}

enum Done {
    Read(Arc<(Original, Choices)>),
    Converted(Arc<Preview>),
    Written(Arc<Preview>),
}

/// What the desk has to act on.
pub enum News {
    Unreadable(FileError),
    Replaced(Vec<PathBuf>),
}

impl Importing {
    pub fn start(source: PathBuf, out: PathBuf) -> Self {
        let (options, original, preview, fault, is_written, job, doing) = Default::default();
        let mut importing =
            Self { source: source.clone(), out, options, original, preview, fault, is_written, job, doing };
        importing.work("Reading", move |progress| {
            let original = Original::read(&source, progress)?;
            let choices = original.choices();
            Ok(Done::Read((original, choices).into()))
        });
        importing
    }

    pub fn choices(&self) -> Option<&Choices> {
        self.original.as_ref().map(|read| &read.1)
    }

    /// What is being done, and how far it is.
    pub fn progress(&self) -> Option<(&'static str, f32)> {
        self.job.as_ref().map(|job| (self.doing, job.progress()))
    }

    pub fn is_ready(&self) -> bool {
        self.job.is_none() && self.preview.is_some() && !self.is_written
    }

    pub fn is_open_to_choices(&self) -> bool {
        !self.is_written && self.progress().is_none_or(|(doing, _)| doing != WRITING)
    }

    pub fn choose(&mut self, options: Options) {
        self.options = options;
        self.convert();
    }

    /// An earlier import there brings its choices back.
    pub fn choose_folder(&mut self, out: PathBuf) {
        self.out = out;
        if let Some(last) = self.original.as_ref().and_then(|read| read.0.last_choices(&self.out)) {
            self.options.sprite = last;
        }
        self.convert();
    }

    pub fn convert(&mut self) {
        if let Some(convert) = self.conversion() {
            self.work("Converting", move |progress| convert(progress).map(Done::Converted));
        }
    }

    pub fn write(&mut self) {
        let Some((shown, convert)) = self.preview.clone().filter(|_| self.is_ready()).zip(self.conversion()) else {
            return;
        };
        let out = self.out.clone();
        self.work(WRITING, move |progress| {
            // The folder may have changed since the preview. No file goes that the user was not told of.
            let now = if shown.import.in_the_way(&out).is_empty() { shown.clone() } else { convert(progress)? };
            if now.in_the_way != shown.in_the_way {
                return Ok(Done::Converted(now));
            }
            now.import.write(&out, progress).map(|()| Done::Written(now))
        });
    }

    pub fn catch_up(&mut self) -> Option<News> {
        let finished = Job::finish(&mut self.job)?;
        match finished.unwrap_or_else(|error| Err(FileError::new(error.to_string()).in_file(&self.source))) {
            Ok(Done::Read(original)) => {
                self.original = Some(original);
                self.choose_folder(self.out.clone());
            }
            Ok(Done::Converted(preview)) => self.preview = Some(preview),
            Ok(Done::Written(preview)) => {
                self.is_written = true;
                return Some(News::Replaced(self.preview.insert(preview).in_the_way.clone()));
            }
            Err(error) if self.original.is_none() => return Some(News::Unreadable(error)),
            Err(error) => {
                self.preview.take_if(|_| self.doing != WRITING);
                self.fault = Some(error);
            }
        }
        None
    }

    fn conversion(&self) -> Option<impl Fn(&Progress) -> Result<Arc<Preview>, FileError> + use<>> {
        let (read, options, out) = (self.original.clone()?, self.options.clone(), self.out.clone());
        Some(move |progress: &Progress| {
            let import = read.0.convert(&options, &out, progress)?;
            let in_the_way = import.in_the_way(&out).into_iter().map(|name| out.join(name)).collect();
            let sheet = import.sheet().map(|pixels| Pixels(pixels.clone()).into());
            Ok(Preview { sheet, boxes_on_layer: boxes_on_layer(&import), in_the_way, import }.into())
        })
    }

    fn work(&mut self, doing: &'static str, work: impl FnOnce(&Progress) -> Result<Done, FileError> + Send + 'static) {
        (self.doing, self.fault, self.job) = (doing, None, Some(Job::start(|progress| Some(work(progress)))));
    }
}

const WRITING: &str = "Writing";

fn boxes_on_layer(import: &Import) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for content in import.files.iter().filter_map(|file| file.content()) {
        let Content::Level(level) = content else { continue };
        for name in level.boxes.iter().flat_map(|item| level.settings.layer_names(item.def.src)) {
            *counts.entry(name).or_default() += 1;
        }
    }
    counts.into_iter().map(|(name, count)| (name.into(), count)).collect()
}
