use hitscope::{Character, End, Vec2};
use image::RgbaImage;
use serde_json::json;

use super::aseprite_file::{
    BLUE, Chunk, RED, block, cel, chunk, drawing, file, layer, longs, slice, slice_with_pivot, tags, user_text, words,
};
use super::{Folder, boxes_of, says, zlib};

/// Blank frames of these durations.
pub fn sprite(durations: &[u16], chunks: Vec<Chunk>) -> Folder {
    let mut frames: Vec<_> = durations.iter().map(|&duration| (duration, Vec::new())).collect();
    frames[0].1 = chunks;
    Folder::new().with("hero.aseprite", file(32, &frames))
}

pub fn imported(folder: &Folder, flags: &[&str]) -> (Character, String) {
    let report = folder.import("hero.aseprite", &[flags, &["--force", "--fresh"]].concat());
    (folder.character("hero"), report)
}

fn ticks(character: &Character, clip: usize) -> Vec<u32> {
    character.clips[clip].frames.iter().map(|frame| frame.ticks).collect()
}

/// The pixel at a place of the canvas, on a frame of the first clip.
pub fn pixel(folder: &Folder, frame: usize, x: i32, y: i32) -> [u8; 4] {
    let character = folder.character("hero");
    let sheet = image::open(folder.path("out").join(character.sheet.unwrap())).unwrap().into_rgba8();
    let cell = character.clips[0].frames[frame].cell.unwrap();
    sheet[((cell.rect.x + x - cell.offset.0) as u32, (cell.rect.y + y - cell.offset.1) as u32)].0
}

#[test]
fn tags_play_in_every_direction() {
    let all = tags(&[
        ("a", 0, 2, 0, 0),
        ("a", 0, 2, 1, 0),
        ("", 0, 2, 2, 0),
        ("d", 0, 2, 3, 0),
        ("e", 3, 4, 0, 2),
        ("f", 0, 2, 2, 3),
        ("g", 7, 8, 0, 0),
    ]);
    let (hero, report) =
        imported(&sprite(&[50, 100, 150, 50, 100, 200], vec![all, user_text("first"), user_text("second")]), &[]);
    let want: [&[u32]; 6] =
        [&[3, 6, 9], &[9, 6, 3], &[3, 6, 9, 6], &[9, 6, 3, 6], &[3, 6, 3, 6], &[3, 6, 9, 6, 3, 6, 9]];
    assert_eq!((0..hero.clips.len()).map(|clip| ticks(&hero, clip)).collect::<Vec<_>>(), want);
    assert_eq!(hero.clips.iter().map(|clip| &*clip.name).collect::<Vec<_>>(), ["a", "a 2", "clip", "d", "e", "f"]);
    assert_eq!((&hero.clips[0].end, &hero.clips[4].end, &*hero.clips[1].note), (&End::Loop(0), &End::Hold, "second"));
    says(&report, &["Skipped 1 frame (5): no tag", "Skipped 1 tag (\"g\")"]);
}

#[test]
fn milliseconds_become_ticks_without_drift() {
    let (hero, _) = imported(&sprite(&[40; 10], Vec::new()), &[]);
    assert_eq!((&*hero.clips[0].name, hero.pivot), ("default", Vec2::new(8.0, 16.0)));
    assert_eq!(ticks(&hero, 0), [2, 3, 2, 3, 2, 2, 3, 2, 3, 2]);
    assert_eq!(ticks(&imported(&sprite(&[1, 1, 1, 100, 95], Vec::new()), &[]).0, 0), [1, 1, 1, 6, 5]);
}

#[test]
fn a_key_holds_or_counts_only_on_its_frame() {
    let sword = slice("sword", &[[1, -2, 3, 4, 5], [3, 0, 0, 0, 0], [4, 1, 1, 1, 1]]);
    let folder = sprite(&[100; 5], vec![sword, slice_with_pivot("feet", [0, 4, 10, 8, 6], [3, 5])]);
    let (hero, _) = imported(&folder, &[]);
    assert_eq!(hero.pivot, Vec2::new(7.0, 15.0));
    assert_eq!(
        boxes_of(&hero, &hero.clips[0].frames[2]),
        [("sword", [-2.0, 3.0, 4.0, 5.0]), ("feet", [4.0, 10.0, 8.0, 6.0])]
    );
    let placed = |hero: Character| hero.clips[0].frames.iter().map(|frame| frame.boxes.len()).collect::<Vec<_>>();
    assert_eq!(placed(hero), [1, 2, 2, 1, 2]);
    assert_eq!(placed(imported(&folder, &["--keys", "keyed-only"]).0), [1, 1, 0, 0, 1]);
}

#[test]
fn roles_are_guessed_from_names_told_and_overridden() {
    let names = ["swordHitbox", "ATK_2", "HURTBOX", "white", "hittable", "white"];
    let folder = sprite(&[100], names.map(|name| slice(name, &[[0, 0, 0, 1, 1]])).into());
    let attacks = |hero: Character| {
        assert!(hero.boxes.iter().all(|item| item.def.src.is_empty() != item.def.dst.is_empty()));
        hero.boxes.into_iter().filter(|item| item.def.src.is_empty()).map(|item| item.def.name).collect::<Vec<_>>()
    };
    let (hero, report) = imported(&folder, &[]);
    assert_eq!(attacks(hero), ["swordHitbox", "ATK_2"]);
    says(
        &report,
        &[r#"Guessed 2 attack boxes ("swordHitbox", "ATK_2")"#, r#"2 hurt boxes ("white"): nothing in"#, "--attack"],
    );
    assert_eq!(
        attacks(imported(&folder, &["--attack", "white", "--hurt", "atk_2", "--skip", "swordHitbox"]).0),
        ["white", "white 2"]
    );
    says(&folder.refusal("hero.aseprite", &["--hurt", "whit"]), &["Did you mean \"white\"?"]);
}

#[test]
fn layers_flatten_as_they_show() {
    let layers = [
        layer("back", true, 0, 0),
        layer("front", true, 0, 0),
        layer("notes", false, 1, 0),
        layer("inner", true, 0, 1),
    ];
    let half_blue = cel(1, [15, 0], 128, 0, &[words([2, 1]), BLUE.repeat(2)]);
    let first = [&layers[..], &[half_blue, block(0, [0, 0, 16, 1], &RED), block(3, [0, 0, 4, 4], &BLUE)]].concat();
    let linked = cel(0, [0, 0], 255, 1, &[words([0])]);
    let folder = Folder::new().with("hero.aseprite", file(32, &[(100, first), (100, vec![linked])]));
    imported(&folder, &[]);
    let seen =
        [(0, 0, 0), (0, 15, 0), (0, 0, 1), (1, 0, 0), (1, 15, 0)].map(|(frame, x, y)| pixel(&folder, frame, x, y));
    assert_eq!(seen, [RED, [127, 0, 128, 255], [0; 4], RED, RED]);
}

#[test]
fn indexed_grey_and_tiled_pixels_decode() {
    let drawn = |bits, kind, chunks: &[Chunk]| {
        let folder =
            Folder::new().with("hero.aseprite", file(bits, &[(100, [&[layer("a", true, kind, 0)], chunks].concat())]));
        imported(&folder, &[]);
        [0, 1].map(|x| pixel(&folder, 0, x, 0))
    };
    let palette = chunk(0x2019, &[longs([2, 0, 1, 0, 0]), words([0]), RED.into(), words([0]), BLUE.into()]);
    assert_eq!(drawn(8, 0, &[palette, cel(0, [0, 0], 255, 0, &[words([2, 1]), vec![0, 1]])]), [[0; 4], BLUE]);
    assert_eq!(drawn(16, 0, &[block(0, [0, 0, 1, 1], &[9, 255])]), [[9, 9, 9, 255], [0; 4]]);

    let tiles = zlib(&[[0; 4], [0; 4], RED, BLUE].concat());
    let tileset = chunk(0x2023, &[longs([0, 2, 2]), words([2, 1]), vec![0; 18], longs([tiles.len() as i32]), tiles]);
    let flipped = cel(
        0,
        [0, 0],
        255,
        3,
        &[words([1, 1, 32]), longs([0xFF, 0x100, 0x200, 0x400]), vec![0; 10], zlib(&longs([0x101]))],
    );
    assert_eq!(drawn(32, 2, &[tileset, flipped]), [BLUE, RED]);
}

#[test]
fn painted_rectangles_become_boxes_and_leave_the_picture() {
    let layers = vec![layer("art", true, 0, 0), layer("hitboxes", true, 1, 0), layer("fist", true, 0, 1)];
    let frames = [
        [layers, vec![drawing(2, &["rrrr.rrbb", "rbbr.rrbb", "rrrr....."])]].concat(),
        vec![drawing(2, &["rrrr", "rrrr", "rr..", "rr.."])],
        vec![drawing(2, &["r....", "rr...", "rrr..", "rrrr.", "rrrrr"])],
        Vec::new(),
        vec![drawing(2, &["rrrrr..", "r...r..", "r.bbbbb", "r.b.r.b", "rrbrr.b", "..bbbbb"])],
        vec![drawing(2, &["rrrrr", "rbrrr", "rrrrr", "rrrrr"])],
    ];
    let folder = Folder::new().with("hero.aseprite", file(32, &frames.map(|chunks| (100, chunks))));
    says(&imported(&folder, &[]).1, &["(\"hitboxes\"): its name suggests", "--boxes-from"]);
    let (hero, report) = imported(&folder, &["--boxes-from", "hitboxes"]);
    let areas = |frame: usize| {
        boxes_of(&hero, &hero.clips[0].frames[frame]).iter().map(|(_, area)| area.map(|v| v as i32)).collect::<Vec<_>>()
    };
    assert_eq!(areas(0), [[0, 0, 4, 3], [5, 0, 2, 2], [7, 0, 2, 2]]);
    assert_eq!([areas(1), areas(2), areas(3)], [vec![[0, 0, 4, 2], [0, 2, 2, 2]], vec![[0, 0, 5, 5]], vec![]]);
    assert_eq!([areas(4), areas(5)], [[[0, 0, 5, 5], [2, 2, 5, 4]], [[0, 0, 5, 4], [1, 1, 1, 1]]]);
    assert!(hero.boxes.iter().all(|item| item.def.attack.as_deref() == Some("fist")));
    assert_eq!(pixel(&folder, 0, 0, 0), [0; 4]);
    says(&report, &["Guessed 1 attack box (\"fist\")", "\"fist\" on frame 2"]);
}

#[test]
fn an_export_reads_alike_as_a_hash_and_an_array() {
    let frame = |index: u32| {
        let (cell, trim) = (json!({"x": index, "y": 0, "w": 1, "h": 1}), json!({"x": 5, "y": 6, "w": 1, "h": 1}));
        json!({"frame": cell, "spriteSourceSize": trim, "sourceSize": {"w": 20, "h": 10}, "duration": 50 * (index + 1)})
    };
    let meta = json!({
        "image": "C:\\art\\packed.png",
        "frameTags": [{"name": "spin", "from": 9, "to": 10, "direction": "reverse", "repeat": "2"}],
        "slices": [{"name": "body", "data": "soft", "keys": [{"frame": 0, "bounds": {"x": 4, "y": 5, "w": 3, "h": 3}}]}],
    });
    let hash: serde_json::Map<_, _> = (0..11).map(|index| (format!("hero {index}.aseprite"), frame(index))).collect();
    let folder = Folder::new().with("hero.json", json!({"frames": hash, "meta": meta}).to_string());
    says(&folder.import("hero.json", &[]), &["(\"packed.png\"): it was not found"]);
    says(&folder.refusal("hero.json", &["--boxes-from", "a"]), &["Import the .aseprite file"]);

    RgbaImage::from_fn(11, 1, |x, _| [x as u8, 0, 0, 255].into()).save(folder.path("packed.png")).unwrap();
    folder.import("hero.json", &["--force"]);
    let hero = folder.character("hero");
    assert_eq!((ticks(&hero, 0), hero.cell_size, &*hero.boxes[0].note), (vec![33, 30, 33, 30], Some((20, 10)), "soft"));
    assert_eq!(boxes_of(&hero, &hero.clips[0].frames[0]), [("body", [4.0, 5.0, 3.0, 3.0])]);
    assert_eq!(pixel(&folder, 0, 5, 6), [10, 0, 0, 255]);

    folder.put("hero.json", json!({"frames": (0..11).map(frame).collect::<Vec<_>>(), "meta": meta}).to_string());
    folder.import("hero.json", &["--force", "--fresh"]);
    assert_eq!(folder.character("hero"), hero);
}

#[test]
fn a_sheet_of_several_sprites_is_warned_of() {
    let frame = json!({"frame": {"w": 1, "h": 1}, "duration": 100});
    let tags = json!([{"name": "a", "from": 0, "to": 0}, {"name": "b", "from": 0, "to": 0}]);
    let export = json!({"frames": {"bat 0": frame, "rat 0": frame}, "meta": {"frameTags": tags}});
    says(&Folder::new().with("all.json", export.to_string()).import("all.json", &[]), &["several sprites"]);
}
