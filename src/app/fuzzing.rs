//! What the fuzzers in tests/fuzz hold any input to: whatever loads also runs, saves and loads again.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};

use crate::app::analysis::lint;
use crate::app::backdrop::{self, PlacedMosaic, Raster};
use crate::app::import::{Choices, Options, ParsedSource};
use crate::app::live::Session;
use crate::app::paths::folder_of;
use crate::app::progress::Progress;
use crate::character::{ActorDef, Character};
use crate::collision::{CollisionManager, Tick};
use crate::format::{Content, FileError, Source};
use crate::level::{Action, Backdrop, Hits, Level, LevelActor};
use crate::live::LiveLink;
use crate::replay::verdicts;

const TICKS_RUN: u32 = 12;
/// A few bytes of a map can make a million boxes, which a fuzzer would take for a hang.
const MAX_BOXES_RUN: usize = 20_000;

static KNIGHT: LazyLock<Arc<Character>> =
    LazyLock::new(|| Character::from_ron(include_str!("../../levels/characters/knight.ron")).expect("a sample").into());

/// A MUGEN character. A source of one of these names takes that file's place, and is imported by way of the first.
const FIGHTER: [(&str, &str); 4] = [
    ("source.def", "[Files]\nanim = man.air\nsprite = source.sff\nst = source.cns"),
    (
        "man.air",
        "[Begin Action 200]\n0,0,0,0,2\n0,1,0,0,0\nClsn1Default: 1\nClsn1[0] = 0,0,9,9\n0,1,3,3,2,H\n0,2,0,0,2,V\n\
         0,3,0,0,-1\n[Begin Action 201]\nCopy Action 200\n[Begin Action 0]\n0,4,0,0,1",
    ),
    ("source.cns", ""),
    // Version 1, without a sprite.
    ("source.sff", "ElecbyteSpr\0\0\x01\0\x01\0\0\0\0\0\0\0\0\0\0\0\0"),
];

/// A level, whose actors all play the knight, or a character.
pub fn document(bytes: &[u8]) {
    match decode(bytes.into()) {
        Ok(source) => hold(&source, bytes, decode),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// What a game sends to the editor, as messages that each follow their length in two bytes. The game's end is fed them too.
/// Tells whether the editor has taken them all.
pub fn live(mut bytes: &[u8]) -> bool {
    let session = Session::new([], || {});
    let (_link, mut endpoint) = LiveLink::with_endpoint(&mut CollisionManager::new());
    let mut is_connected = true;
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (message, rest) = rest.split_at(rest.len().min(u16::from_le_bytes(*length).into()));
        bytes = rest;
        let _ = endpoint.receive(message);
        is_connected = is_connected && session.receive(message).is_ok();
    }
    let (capture, _) = session.capture_since(None).expect("no revision is known");
    if let Ok((level, _)) = capture.recording(Tick(0)..=Tick(u32::MAX), &|_| true)
        && let Ok(text) = level.to_ron()
    {
        let _ = Level::from_ron(&text).expect("what is written loads").test();
    }
    is_connected
}

fn hold(source: &Source, bytes: &[u8], decode: impl Fn(Vec<u8>) -> Result<Source, FileError>) {
    assert_eq!(saved(source, source.content()), bytes, "saving with no edit changed the file");
    run_and_write_anew(source.content(), &decode);
    if let Some(edited) = edited(source.content()) {
        assert_eq!(decode(saved(source, &edited)).expect("the edited file loads").content(), &edited);
    }
}

/// A file for any importer. Its name counts only for MUGEN's, and where it ends in `.pictures`. Tells whether it was imported.
pub fn source(bytes: &[u8], name: &str) -> bool {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let progress = &Progress::default();
    let is_of_fighter = FIGHTER.iter().any(|&(part, _)| part == name);
    for (part, text) in FIGHTER.iter().filter(|_| is_of_fighter) {
        std::fs::write(folder.path().join(part), text).expect("a temporary file");
    }
    if name.ends_with(".pictures") {
        write_pictures(bytes, &folder.path().join(name));
    } else {
        std::fs::write(folder.path().join(name), bytes).expect("a temporary file");
    }
    let path = folder.path().join(if is_of_fighter { FIGHTER[0].0 } else { name });
    // The maps among the seeds take their tiles from the first, and any atlas its frames from the second.
    let tiles = RgbaImage::from_fn(40, 40, |x, y| [x as u8, y as u8, 0, (x * y) as u8].into());
    for name in ["set.png", "source.png"].into_iter().filter(|&picture| picture != name) {
        tiles.save(folder.path().join(name)).expect("a temporary file");
    }
    let Ok(original) = ParsedSource::read(&[path], progress) else { return false };
    let mut options = Options::default();
    match original.choices() {
        _ if bytes.len().is_multiple_of(2) => {}
        Choices::Map(choices) => {
            options.map.merge = choices.layers.into_iter().map(|layer| layer.name).collect();
            for choice in choices.properties {
                options.map.list_mut(choice.rule).push(choice.name);
            }
        }
        Choices::Sprite { layers, .. } => options.sprite.box_layers = layers,
        Choices::Art(_) => options.sprite.art.cell_size = Some((bytes.len() as u32 % 23, 8)),
        Choices::None => {}
    }
    let Ok(import) = original.convert(&options, Path::new("no such folder"), progress) else { return false };
    for file in import.files.iter().filter_map(|file| file.tiles()) {
        draw(backdrop::decode(&file.bytes).expect("what was written loads"));
    }
    let is_small = |content: &&Content| !matches!(content, Content::Level(level) if level.boxes.len() > MAX_BOXES_RUN);
    for content in import.files.iter().filter_map(|file| file.content()).filter(is_small) {
        run_and_write_anew(content, decode);
    }
    true
}

/// A backdrop's file, and the same bytes as the unpacked content of a `.tiles` file. Tells whether either was drawn.
pub fn picture(bytes: &[u8]) -> bool {
    let packed = backdrop::pack(&[bytes]).expect("it is packed in memory");
    [bytes, &packed].map(|bytes| backdrop::decode(bytes).map(draw).is_ok()).contains(&true)
}

/// All of it, and its corner enlarged.
fn draw(mosaic: backdrop::Mosaic) {
    let placed = [PlacedMosaic::new(&Backdrop::new("", ""), mosaic.into())];
    let Some(area) = PlacedMosaic::area_of(&placed) else { return };
    for zoom in [32.0 / area.size().x.max(area.size().y), 2.0] {
        backdrop::compose(&placed, Raster { corner: area.min, zoom, width: 32, height: 32 }).to_straight();
    }
}

/// The record of an imported map, beside a tuned level into which a later version of the map is imported. Tells whether
/// the record was of use.
pub fn map_record(bytes: &[u8]) -> bool {
    const MAP: &str = include_str!("../../tests/stored/imported-map/map.tmx");
    const LEVEL: &str = include_str!("../../tests/stored/imported-map/map.ron");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let out = folder.path();
    for (name, content) in [("map.tmx", MAP.as_bytes()), ("map.ron", LEVEL.as_bytes()), ("map.imported", bytes)] {
        std::fs::write(out.join(name), content).expect("a temporary file");
    }
    let progress = &Progress::default();
    let source = ParsedSource::read(&[out.join("map.tmx")], progress).expect("a sample");
    let options = Options { map: source.last_map_choices(out).unwrap_or_default(), ..Options::default() };
    let Ok(import) = source.convert(&options, out, progress) else { return false };
    import.write(out, progress).expect("a temporary folder");
    let level = Level::load(out.join("map.ron")).expect("what was written loads");
    assert_eq!(level.expect.len(), 1, "an expectation was lost");
    source.convert(&options, out, progress).is_ok() && !out.join("map.imported.old").exists()
}

/// Makes a folder of pictures, each of three lines: its name, a byte for its width, and a byte for each pixel.
fn write_pictures(bytes: &[u8], folder: &Path) {
    let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
    for [name, width, pixels] in lines.as_chunks().0 {
        let name = String::from_utf8_lossy(name).replace(['.', '\\', ':'], "_");
        let path = folder.join(format!("{}.png", name.trim_start_matches('/')));
        let width = u32::from(width.first().map_or(1, |&width| width.max(1)));
        let pixel = |x: u32, y: u32| pixels[(y * width + x) as usize];
        let colour = |x, y| Rgba([pixel(x, y), 0, 0, 255 * u8::from(pixel(x, y) != b' ')]);
        let picture = RgbaImage::from_fn(width, pixels.len() as u32 / width, colour);
        // A name that the file system refuses leaves its picture out.
        let _ = std::fs::create_dir_all(folder_of(&path)).map(|()| picture.save(&path));
    }
}

fn decode(bytes: Vec<u8>) -> Result<Source, FileError> {
    Source::decode(bytes, &mut |_| Ok(KNIGHT.clone()))
}

fn saved(source: &Source, content: &Content) -> Vec<u8> {
    match content {
        Content::Level(level) => source.level_bytes(level),
        Content::Character(character) => source.character_bytes(character),
    }
}

fn run_and_write_anew(content: &Content, decode: impl Fn(Vec<u8>) -> Result<Source, FileError>) {
    let text = match content {
        Content::Level(level) => {
            run(level.clone());
            level.to_ron()
        }
        Content::Character(character) => {
            lint::check_character(character);
            let actor = |name: &str| ActorDef::named(name).clip(name);
            let actors = character.clip_names().take(4).map(|name| LevelActor::new(actor(name), "", character.clone()));
            let level = Level { actors: actors.collect(), ..Level::default() };
            if level.validate().is_ok() {
                run(level);
            }
            character.to_ron()
        }
    };
    assert_eq!(decode(text.expect("it is valid").into()).expect("what was written loads").content(), content);
}

fn run(mut level: Level) {
    level.settings.ticks = level.settings.ticks.min(TICKS_RUN);
    let _ = (lint::check(&level, &|_| true), verdicts(&level, &|_| true));
}

/// With a change in every kind of item, unless that is not valid.
fn edited(content: &Content) -> Option<Content> {
    match content.clone() {
        Content::Level(mut level) => {
            level.settings.ticks /= 2;
            for item in &mut level.boxes {
                item.def.at.x = 3.5;
                item.def.enabled = !item.def.enabled;
                item.def.swept = !item.def.swept;
                item.role.script.pop();
                item.role.on_hit.insert(0, Action::Rearm);
            }
            for backdrop in &mut level.settings.backdrops {
                backdrop.opacity = 0.5;
                backdrop.hidden ^= true;
            }
            for actor in &mut level.actors {
                actor.def.at.y = 1.0;
            }
            for item in &mut level.expect {
                item.hits = Hits::Times(2);
            }
            level.validate().is_ok().then_some(Content::Level(level))
        }
        Content::Character(character) => {
            let mut character = Arc::unwrap_or_clone(character);
            for item in &mut character.boxes {
                item.def.priority = 1;
            }
            for frame in character.clips.iter_mut().flat_map(|clip| &mut clip.frames) {
                for item in &mut frame.boxes {
                    item.placed.at.x = 2.0;
                }
                frame.boxes.truncate(2);
                frame.rearm ^= true;
            }
            character.validate().is_ok().then(|| Content::Character(character.into()))
        }
    }
}

#[test]
fn the_samples_hold() {
    use crate::format::characters_from;
    let files = ["levels", "tests/cases"].into_iter().flat_map(walkdir::WalkDir::new).flatten();
    let files: Vec<_> = files.filter(|entry| crate::support::text::has_extension(entry.path(), "ron")).collect();
    assert!(files.len() > 20);
    for entry in files {
        let path = entry.path();
        let source = Source::load(path);
        assert_eq!(source.is_err(), path.starts_with("tests/cases/refused"), "{}", path.display());
        let bytes = std::fs::read(path).unwrap();
        document(&bytes);
        // There, every actor plays the knight, so a level of other characters is refused.
        if let Ok(source) = source {
            hold(&source, &bytes, |bytes| Source::decode(bytes, &mut characters_from(folder_of(path))));
        }
    }
    assert!(picture(include_bytes!("../../levels/characters/knight.png")));
    assert!(source(b"[Begin Action 0]\nClsn2: 1\nClsn2[0] = -4, -8, 4, 0\n0, 0, 0, 0, -1\n", "one.air"));
    assert!(FIGHTER.iter().all(|(name, text)| source(text.as_bytes(), name)));
    assert!(!source(b"ElecbyteSpr", "source.sff"));
    assert!(map_record(include_bytes!("../../tests/stored/imported-map/map.imported")) && !map_record(b"{}"));
}

#[test]
fn the_seeds_of_plain_art_hold() {
    let atlas = br#"{"frames": {"a1": {"frame": {"x": 2, "w": 6, "h": 9}, "rotated": true, "pivot": {"x": 0.5}}}}"#;
    assert!(source(atlas, "source.atlas"));
    assert!(source(&std::fs::read("tests/fuzz/folder.pictures").unwrap(), "source.pictures"));
}
