//! Aseprite's export: a sheet, and JSON that describes it.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value as Json;

use super::sheet::Sheet;
use super::sprite::{self, Art, Sprite};
use crate::character::Cell;
use crate::geometry::PixelRect;
use crate::import::budget::{Outcome, refuse};
use crate::import::reader::{Reader, json};
use crate::import::remarks::{Remarks, quoted};

#[derive(Deserialize)]
struct Export {
    /// A list, or an object in playing order.
    frames: Json,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    sprite_source_size: Rect,
    source_size: Option<Rect>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rect {
    x: i32,
    y: i32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// A number in a string.
    #[serde(default)]
    repeat: Json,
    #[serde(default)]
    data: String,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    #[serde(default)]
    data: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: usize,
    bounds: Rect,
    pivot: Option<Rect>,
}

/// What Aseprite gives a new frame.
const USUAL_MILLISECONDS: u32 = 100;

pub fn read(text: &str, name: &str, reader: &mut Reader) -> Outcome<Sprite> {
    let Export { frames, meta } = json(text)?;
    let (frames, mut remarks) = (frame_list(frames)?, Remarks::default());
    let sizes = frames.iter().map(|frame| frame.source_size.unwrap_or(frame.frame));
    let canvas = sizes.fold((1, 1), |(width, height), size| (size.w.max(width), size.h.max(height)));
    if seems_several(&frames, &meta.frame_tags) {
        let why = "it seems to hold several sprites or layers, each of which counts its frames from 0, so that tags and slices may be on the wrong frames. Export each on its own";
        remarks.approximated("sheet", why, quoted(name));
    }
    let mut cells = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        if frame.rotated {
            remarks.skipped(
                "the pictures of frame",
                "they lie turned in the sheet. Export it without rotation",
                index.to_string(),
            );
        }
        if frame.duration.is_none() {
            remarks.approximated("frame", "it has no duration, so it lasts 100 ms", index.to_string());
        }
        let offset = (frame.sprite_source_size.x, frame.sprite_source_size.y);
        cells.push((!frame.rotated).then_some(Cell { rect: frame.frame.into(), offset }));
    }
    let sheet = sheet(meta.image.as_deref(), name, reader, &mut remarks)?;
    for (index, Frame { frame: Rect { x, y, w, h }, .. }) in frames.iter().enumerate() {
        let fits = |start: i32, length: u32, side: u32| {
            u32::try_from(start).is_ok_and(|start| start.saturating_add(length) <= side)
        };
        if sheet
            .as_ref()
            .is_some_and(|sheet| !fits(*x, *w, sheet.pixels.width()) || !fits(*y, *h, sheet.pixels.height()))
        {
            remarks.skipped(
                "the pictures of frame",
                "they lie outside the sheet. Export both files again",
                index.to_string(),
            );
        }
    }
    Ok(Sprite {
        name: name.into(),
        canvas,
        durations: frames.iter().map(|frame| frame.duration.unwrap_or(USUAL_MILLISECONDS)).collect(),
        tags: meta.frame_tags.into_iter().map(Into::into).collect(),
        slices: meta.slices.into_iter().map(Into::into).collect(),
        art: Art::Exported { cells, sheet },
        remarks,
    })
}

fn frame_list(frames: Json) -> Outcome<Vec<Frame>> {
    let named: Vec<_> = match frames {
        Json::Array(list) => list.into_iter().map(|frame| (None, frame)).collect(),
        Json::Object(by_name) => by_name.into_iter().map(|(name, frame)| (Some(name), frame)).collect(),
        _ => Vec::new(),
    };
    if named.is_empty() {
        return refuse("it lists no frames. Export the sprite sheet again from Aseprite.");
    }
    let frame = |(index, (name, frame)): (usize, (Option<String>, Json))| match serde_json::from_value::<Frame>(frame) {
        Ok(frame) => Ok(Frame { filename: name.unwrap_or(frame.filename), ..frame }),
        Err(error) => refuse(format!("frame {index}: {error}. Export the sprite sheet again from Aseprite.")),
    };
    named.into_iter().enumerate().map(frame).collect()
}

/// Nothing says so, but the frames differ in size, or in name while the tags stop short of the end.
fn seems_several(frames: &[Frame], tags: &[Tag]) -> bool {
    let sizes: BTreeSet<_> = frames.iter().filter_map(|frame| frame.source_size).map(|size| (size.w, size.h)).collect();
    let names: BTreeSet<_> = frames.iter().map(|frame| frame.filename.replace(char::is_numeric, "")).collect();
    let last_tagged = tags.iter().map(|tag| tag.to).max();
    sizes.len() > 1 || names.len() > 1 && last_tagged.is_some_and(|last| last < frames.len() - 1)
}

/// Old exports name it with the folders of the artist's machine, so it is also sought beside the JSON.
fn sheet(image: Option<&str>, name: &str, reader: &mut Reader, remarks: &mut Remarks) -> Outcome<Option<Sheet>> {
    let namesake = format!("{name}.png");
    let image = image.unwrap_or(&namesake);
    let file_name = image.rsplit(['/', '\\']).next().unwrap_or(image);
    for path in [image, file_name, &namesake].map(|path| reader.locate(path)) {
        let Ok(png) = reader.bytes(&path)? else { continue };
        let sheet = Sheet::decode(png, &mut reader.budget).map_err(|error| error.in_file(&path))?;
        if sheet.is_none() {
            remarks.skipped(
                "the pictures of sheet",
                "it is not a PNG. Export it as one, and import again",
                quoted(file_name),
            );
        }
        return Ok(sheet);
    }
    remarks.skipped(
        "the pictures of sheet",
        "it was not found. Put it beside the JSON, and import again",
        quoted(file_name),
    );
    Ok(None)
}

impl From<Rect> for PixelRect {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { x, y, w, h }
    }
}

impl From<Tag> for sprite::Tag {
    fn from(Tag { name, from, to, direction, repeat, data }: Tag) -> Self {
        let repeat = repeat.as_u64().or_else(|| repeat.as_str()?.parse().ok()).unwrap_or(0) as usize;
        let (reverse, ping_pong) = (direction.ends_with("reverse"), direction.starts_with("pingpong"));
        Self { name, note: data, from, to, reverse, ping_pong, repeat }
    }
}

impl From<Slice> for sprite::Slice {
    fn from(Slice { name, data, keys }: Slice) -> Self {
        let key = |key: Key| sprite::Key {
            frame: key.frame,
            rect: key.bounds.into(),
            pivot: key.pivot.map(|at| (at.x, at.y)),
        };
        Self { name, note: data, keys: keys.into_iter().map(key).collect() }
    }
}
