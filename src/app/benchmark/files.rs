//! Loading and saving, against ron alone on structs with only the fields that the file uses.

use std::fs::File;
use std::io::Write;

use serde::{Deserialize, Serialize};

use super::levels;
use super::timing::{against, median, timed};
use crate::format::Source;
use crate::level::Level;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Level")]
struct PlainLevel {
    version: u32,
    layers: Vec<String>,
    boxes: Vec<PlainBox>,
}

#[derive(Serialize, Deserialize)]
struct PlainBox {
    name: String,
    at: (f32, f32),
    shape: PlainShape,
    src: Vec<String>,
    dst: Vec<String>,
}

#[derive(Serialize, Deserialize)]
enum PlainShape {
    Rect(f32, f32),
}

pub fn measure() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["level.ron", "copy.ron"].map(|name| folder.path().join(name));
    levels::still(100_000).save(&path).unwrap();
    let mut level = Level::load(&path).unwrap();
    level.boxes[50_000].def.at.x += 1.0;
    let load_plain = || ron::from_str::<PlainLevel>(&std::fs::read_to_string(&path).unwrap()).unwrap();
    let plain = load_plain();
    let source = Source::load(&path).unwrap();
    let save_plain = || {
        let text = ron::ser::to_string_pretty(&plain, ron::ser::PrettyConfig::new().depth_limit(2)).unwrap();
        let mut file = File::create(&copy).unwrap();
        file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).unwrap();
    };
    let round = |_| {
        [
            timed(|| drop(load_plain())),
            timed(|| drop(Level::load(&path).unwrap())),
            timed(save_plain),
            timed(|| level.save(&copy).unwrap()),
            timed(|| _ = source.save_level(&level, &copy).unwrap()),
        ]
    };
    let rounds: Vec<_> = (0..11).map(round).collect();
    let [ron_load, load, ron_save, save, resave] = std::array::from_fn(|n| median(rounds.iter().map(|times| times[n])));
    against("loading 100,000 boxes", load, "ron alone", ron_load);
    against("saving them as a new file", save, "ron alone", ron_save);
    against("saving them with one moved", resave, "ron alone", ron_save);
}
