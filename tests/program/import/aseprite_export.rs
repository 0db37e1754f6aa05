//! Exports that leave frames out, list them twice or in another order, or pad them.

use hitscope::{Character, PixelRect};
use serde_json::{Value as Json, json};

use super::{Folder, says};

/// Of a sprite of 12 frames, each of which is told by its duration. The slice `hit` is on frame 3 alone.
struct Export {
    /// Each frame's name, and its number in the sprite.
    frames: Vec<(String, u32)>,
    meta: Json,
}

impl Export {
    /// `idle` is on frames 0 and 1, `attack2` on 2 to 4, `hurt` on 5 and `run` on 6 to 11.
    fn of(numbers: impl IntoIterator<Item = u32>, name: impl Fn(u32, &str, u32) -> String) -> Self {
        const TAGS: [(&str, u32, u32); 4] = [("idle", 0, 1), ("attack2", 2, 4), ("hurt", 5, 5), ("run", 6, 11)];
        let frame = |number| {
            let (tag, from, _) = TAGS.into_iter().find(|&(.., to)| number <= to).unwrap();
            (name(number, tag, number - from), number)
        };
        let tags = TAGS.map(|(name, from, to)| json!({"name": name, "from": from, "to": to}));
        let keys = json!([{"frame": 3, "bounds": {"w": 2, "h": 2}}, {"frame": 4, "bounds": {}}]);
        let meta = json!({"frameTags": tags, "slices": [{"name": "hit", "keys": keys}]});
        Self { frames: numbers.into_iter().map(frame).collect(), meta }
    }

    /// The character and the report. A hash and an array must agree.
    #[track_caller]
    fn character(&self) -> (Character, String) {
        let frame = |(name, number): &(String, u32)| json!({"filename": name, "frame": {"x": number, "w": 1, "h": 1}, "duration": 50 * (number + 1)});
        let entries: Vec<_> = self.frames.iter().map(|entry| format!("{:?}: {}", entry.0, frame(entry))).collect();
        let hash = format!("{{{}}}", entries.join(","));
        let array = Json::from_iter(self.frames.iter().map(frame)).to_string();
        let [(from_hash, report), (from_array, _)] =
            [hash, array].map(|frames| imported(&format!(r#"{{"frames": {frames}, "meta": {}}}"#, self.meta)));
        assert_eq!(from_hash, from_array);
        (from_hash, report)
    }

    /// The clips, as in `idle 0 1; attack2 2 3* 4` with a star for a box, and the report.
    #[track_caller]
    fn import(&self) -> (String, String) {
        let (hero, report) = self.character();
        let mut clips = Vec::new();
        for clip in &hero.clips {
            let mut text = clip.name.clone();
            for frame in &clip.frames {
                let number = frame.ticks / 3 - 1;
                assert_eq!(frame.cell.unwrap().rect.x, number as i32);
                text += &format!(" {number}{}", "*".repeat(frame.boxes.len()));
            }
            clips.push(text);
        }
        (clips.join("; "), report)
    }
}

fn imported(text: &str) -> (Character, String) {
    let folder = Folder::new().with("hero.json", text);
    let report = folder.import("hero.json", &[]);
    (folder.character("hero"), report)
}

const WHOLE: &str = "idle 0 1; attack2 2 3* 4; hurt 5; run 6 7 8 9 10 11";

fn by_default(number: u32, _: &str, _: u32) -> String {
    format!("hero2 {number}.aseprite")
}

fn split_by_tags(_: u32, tag: &str, within: u32) -> String {
    if tag == "hurt" { "hero2 #hurt.aseprite".into() } else { format!("hero2 #{tag} {within}.aseprite") }
}

/// Of a frame's number in the sprite, its tag and its number in that.
type Format = fn(u32, &str, u32) -> String;

const NUMBERED: [Format; 10] = [
    by_default,
    split_by_tags,
    |number, _, _| number.to_string(),
    |number, _, _| format!("run_{:03}.png", number + 1),
    |number, _, _| format!("hero ({number})"),
    |number, _, _| format!("{number}_hero2"),
    |number, tag, _| format!("{tag} {number}"),
    |_, tag, within| format!("{tag}{within}"),
    |_, tag, within| format!("hero/{tag}/{:02}", within + 1),
    |_, tag, within| format!("idle #{tag} {within}.ase"),
];

#[test]
fn frames_are_found_by_their_names_in_any_order() {
    for format in NUMBERED {
        let mut export = Export::of(0..12, format);
        for _ in 0..2 {
            let (clips, report) = export.import();
            assert_eq!(clips, WHOLE, "{:?}", export.frames);
            assert!(!report.contains("Approximated"), "{:?}: {report}", export.frames);
            export.frames.sort();
        }
    }
}

#[test]
fn frames_without_numbers_count_as_they_are_listed() {
    let formats: [Format; 3] =
        [|_, _, _| "hero".into(), |_, tag, _| tag.into(), |number, _, _| format!("hero {}", 50 * (number + 1))];
    for format in formats {
        assert_eq!(Export::of(0..12, format).import().0, WHOLE);
    }
    assert_eq!(Export::of(2..5, formats[1]).import().0, "attack2 2 3* 4");
}

#[test]
fn empty_frames_that_were_left_out_shift_nothing() {
    for format in NUMBERED {
        let export = Export::of([0, 3, 4, 5, 6, 7, 9, 10, 11], format);
        let (clips, report) = export.import();
        assert_eq!(clips, "idle 0; attack2 3* 4; hurt 5; run 6 7 9 10 11", "{:?}", export.frames);
        says(&report, &[r#"the timing of 3 tags ("idle", "attack2", "run")"#]);
    }
    assert_eq!(Export::of(1..12, by_default).import().0, WHOLE.replace("idle 0", "idle"));
}

#[test]
fn a_title_is_not_taken_for_a_tag_or_a_number() {
    let mut named_after_a_tag = Export::of(1..6, |number, _, _| format!("slash {number}.aseprite"));
    named_after_a_tag.meta["frameTags"] =
        json!([{"name": "slash", "from": 0, "to": 4}, {"name": "rest", "from": 5, "to": 5}]);
    assert_eq!(named_after_a_tag.import().0, "slash 1 2 3* 4; rest 5");

    let mut one_frame = Export::of([0], |_, _, _| "enemy 2.aseprite".into());
    one_frame.meta = json!({"frameTags": [{"name": "idle", "from": 0, "to": 0}]});
    assert_eq!(one_frame.import().0, "idle 0");
}

#[test]
fn one_tag_is_one_clip() {
    let mut export = Export::of(2..5, split_by_tags);
    export.meta["frameTags"].as_array_mut().unwrap().push(json!({"name": "all", "from": 0, "to": 11}));
    let (clips, report) = export.import();
    assert_eq!(clips, "attack2 2 3* 4");
    says(&report, &[r#"3 tags ("idle", "hurt", "run")"#, r#"1 tag ("all")"#]);
    assert_eq!(Export::of([5], split_by_tags).import().0, "hurt 5");
    assert_eq!(Export::of([3], split_by_tags).import().0, "attack2 3*");
}

#[test]
fn a_frame_that_is_split_out_for_two_tags_is_in_both() {
    let mut export = Export::of(2..5, split_by_tags);
    export.frames.push(("hero2 #strike (air).aseprite".into(), 3));
    export.meta["frameTags"] =
        json!([{"name": "attack2", "from": 2, "to": 4}, {"name": "strike (air)", "from": 3, "to": 3, "repeat": "2"}]);
    assert_eq!(export.import().0, "attack2 2 3* 3* 4; strike (air) 3* 3*");
}

#[test]
fn layers_that_are_split_out_give_each_frame_once() {
    type WithLayer = fn(&str, u32, &str, u32) -> String;
    let formats: [WithLayer; 3] = [
        |layer, number, _, _| format!("hero ({layer}) {number}.aseprite"),
        |layer, _, tag, within| format!("hero ({layer}) #{tag} {within}.aseprite"),
        |layer, number, _, _| format!("{number}-{layer}"),
    ];
    for format in formats {
        let layer = |layer, numbers| Export::of(numbers, |number, tag, within| format(layer, number, tag, within));
        let mut export = layer("Layer 1", 0..9);
        export.frames.extend(layer("Layer 2", 2..12).frames);
        export.meta["layers"] = json!([{"name": "Layer 1"}, {"name": "Layer 2"}]);
        let (clips, report) = export.import();
        assert_eq!(clips, WHOLE);
        says(&report, &["split by layers"]);
    }
}

#[test]
fn numbers_that_the_names_do_not_settle_are_remarked_on() {
    let frame_range = Export::of(2..5, |number, _, _| format!("hero {}.aseprite", number - 2));
    says(&frame_range.character().1, &["frame range", "wrong frames"]);

    let mut no_tags = Export::of(6..12, split_by_tags);
    no_tags.meta["frameTags"] = json!([]);
    says(&no_tags.character().1, &["a tag that it does not list"]);

    let mut late_start = Export::of(1..12, by_default);
    late_start.meta["frameTags"].as_array_mut().unwrap().pop();
    says(&late_start.character().1, &["do not start at 0"]);

    let mut old = Export::of([0, 1, 2, 3, 4, 6], by_default);
    old.meta["frameTags"].as_array_mut().unwrap().pop();
    says(&old.character().1, &["Older versions"]);
}

#[test]
fn inner_padding_is_no_part_of_the_picture() {
    let cell = |trim: Json| {
        let frame = json!({"frame": {"x": 30, "y": 1, "w": 10, "h": 12}, "spriteSourceSize": trim, "duration": 100});
        let cell = imported(&json!({"frames": [frame]}).to_string()).0.clips[0].frames[0].cell.unwrap();
        (cell.rect, cell.offset)
    };
    assert_eq!(cell(json!({"x": 5, "y": 3, "w": 6, "h": 8})), (PixelRect::new(32, 3, 6, 8), (5, 3)));
    assert_eq!(cell(json!({"w": 10, "h": 12})), (PixelRect::new(30, 1, 10, 12), (0, 0)));
}

#[test]
fn a_note_may_have_the_line_breaks_that_json_forbids() {
    let slice = "{\"name\": \"hit\", \"data\": \"say \\\"ha\\\\\r\nstun\t2\n\", \"keys\": []}";
    let text = format!("{{\"frames\": [{{\"frame\": {{}}}}],\n\"meta\": {{\"slices\": [{slice}]}}}}");
    assert_eq!(imported(&text).0.boxes[0].note, "say \"ha\\\nstun\t2\n");
}
