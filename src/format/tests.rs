//! Saving changes what was edited and nothing else.

use fastrand::Rng;

use super::encoding::Encoding;
use super::*;
use crate::collision::{BoxDef, Color};
use crate::level::LevelBox;

const TYPED: &str = r##"// The first room
level( // by the door
    version: 1,
    Ticks: 20, // short
    layers: ["body", /* rare */ "wall"],
    boxes: [
        // The good side
        (name: "hero", at: (1.0, 2.0), shape: rect(10, 10), src: ["Body"], enabled: true), // player one

        (
            name: r#"a "wall" // ,]"#, // tall
            at: (30, 0), shape: Rect(2, 50), src: ["wall"],
        ),
        (name: "coin", at: (5, 5), shape: Circle(2)) // last
    ],
)
// The end"##;

fn edited(text: &str, edit: impl FnOnce(&mut Level)) -> String {
    let source = Source::parse(text, Path::new("")).unwrap();
    let mut level = Level::from_ron(text).unwrap();
    edit(&mut level);
    let written = source.level_text(&level);
    assert_eq!(Level::from_ron(&written), Ok(level), "in:\n{written}");
    written
}

fn new_box(name: &str) -> LevelBox {
    LevelBox::new(BoxDef::rect(4.0, 4.5).named(name))
}

#[test]
fn no_edit_changes_no_byte_in_any_encoding() {
    let utf16 = [(true, true), (true, false), (false, true), (false, false)];
    let utf16 = utf16.map(|(big_endian, marked)| Encoding::Utf16 { big_endian, marked });
    for encoding in [Encoding::Utf8, Encoding::MarkedUtf8].into_iter().chain(utf16) {
        let bytes = encoding.encode(TYPED.replace('\n', "\r\n").replace("coin", "硬貨"));
        let source = Source::decode(bytes.clone(), &mut |_| unreachable!()).unwrap();
        let Content::Level(level) = source.content() else { panic!("it is a level") };
        assert_eq!(source.encoding.encode(source.level_text(level)), bytes);
    }
}

#[test]
fn a_moved_box_changes_its_position_and_no_other_word() {
    assert_eq!(edited(TYPED, |level| level.boxes[0].def.at.x = 7.5), TYPED.replace("(1.0, 2.0)", "(7.5, 2)"));
    assert_eq!(edited(TYPED, |level| level.boxes[1].def.at.y = 4.0), TYPED.replace("(30, 0)", "(30, 4)"));
}

#[test]
fn fields_come_and_go_within_a_box_and_its_comments_stay() {
    let typed = "Level(version: 1, boxes: [(
    name: \"a\", // the one
    at: (0, /* was 3 */ 0),
    shape: Circle(1),
    swept: true, // fast
    script: [
        (0, Velocity(1.0, 0)), // off
        (5, Disable), // rest
        (9, Enable), // back
    ],
)])";
    let written = edited(typed, |level| {
        let LevelBox { def, role, .. } = &mut level.boxes[0];
        def.at.x = 2.0;
        def.angle = 45.0;
        def.swept = false;
        role.script[1].0 = crate::Tick(6);
    });
    let expected = typed
        .replace("at: (0, /* was 3 */ 0)", "/* was 3 */\n    at: (2, 0)")
        .replace("swept: true, // fast", "angle: 45,\n    // fast")
        .replace("(5, ", "(6, ");
    assert_eq!(written, expected);
    let shortened = edited(typed, |level| _ = level.boxes[0].role.script.remove(1));
    assert_eq!(shortened, typed.replace("        (5, Disable), // rest\n", ""));
    let both = edited(typed, |level| {
        level.boxes[0].role.script.remove(0);
        level.boxes[0].role.script[1].1 = crate::Action::Rearm;
    });
    assert_eq!(both, typed.replace("        (0, Velocity(1.0, 0)), // off\n", "").replace("Enable", "Rearm"));
    let one_line = "Level(version: 1, boxes: [\r\n  (name: \"a\", at: (/* x */ 0, 0), shape: Circle(1)),\r\n])";
    assert!(!edited(one_line, |level| level.boxes[0].def.at.x = 1.0).replace("\r\n", "").contains('\n'));
}

#[test]
fn a_new_box_follows_the_last_with_the_file_s_line_ends() {
    let added = "Circle(2)), // last\n        (name: \"new\", at: (0, 0), shape: Rect(4, 4.5))";
    let expected = TYPED.replace("Circle(2)) // last", added).replace('\n', "\r\n");
    assert_eq!(edited(&TYPED.replace('\n', "\r\n"), |level| level.boxes.push(new_box("new"))), expected);
}

#[test]
fn a_deleted_box_takes_its_line_and_leaves_the_heading() {
    let without = TYPED.lines().filter(|line| !line.contains("hero")).collect::<Vec<_>>().join("\n");
    assert_eq!(edited(TYPED, |level| drop(level.boxes.remove(0))), without);
}

#[test]
fn settings_change_in_place_and_new_ones_go_in_order() {
    let written = edited(TYPED, |level| {
        level.settings.ticks = 25;
        level.settings.name = "Room".into();
        level.layer("new").unwrap();
    });
    let expected = TYPED
        .replace("    Ticks: 20,", "    name: \"Room\",\n    ticks: 25,")
        .replace("\"wall\"],\n    b", "\"wall\", \"new\"],\n    b");
    assert_eq!(written, expected);
}

#[test]
fn a_new_file_has_one_box_to_a_line() {
    let mut level = Level::default();
    level.layer("a").unwrap();
    level.settings.layers[0].color = Some(Color::rgb(1, 2, 255));
    level.boxes = vec![new_box("x"), new_box("y")];
    let expected = r##"Level(
    version: 1,
    layers: ["a"],
    layer_colors: {"a": "#0102ff"},
    boxes: [
        (name: "x", at: (0, 0), shape: Rect(4, 4.5)),
        (name: "y", at: (0, 0), shape: Rect(4, 4.5)),
    ],
)
"##;
    assert_eq!(level.to_ron().unwrap(), expected);
}

/// Whatever stands between the tokens, an edited file loads to the edited level and keeps its comments.
#[test]
fn any_layout_survives_any_edit() {
    let words = r#"Level ( version : 1 , layers : [ "a" , "b" ? ] , ticks : 9 , boxes : [
        ( name : "p" , at : ( 1 , 2 ) , shape : Rect ( 3 , 4 ) , src : [ "b" ] ) ,
        ( name : "q" , at : ( 1 , 2 ) , shape : Circle ( 3 ) ? ) , ( name : "r" , at : ( 0 , 0 ) , shape : Circle ( 1 ) ) ? ] ? )"#;
    let mut rng = Rng::with_seed(5);
    for _ in 0..500 {
        let mut text = String::new();
        let mut comments = Vec::new();
        for word in words.split_whitespace() {
            text += if word == "?" { [",", ""][rng.usize(0..2)] } else { word };
            let comment = format!("<{}>", text.len());
            match rng.u8(0..12) {
                0 => text += &format!(" // {comment} ),\n"),
                1 => text += &format!("/* {comment} /* ] */ */"),
                other => text += ["", " ", "\n\t", "\r\n"][usize::from(other) % 4],
            }
            comments.extend(text.contains(&comment).then_some(comment));
        }
        assert_eq!(edited(&text, |_| ()), text);
        let deletes = rng.bool();
        let written = edited(&text, |level| {
            level.boxes.retain(|_| !deletes || rng.bool());
            for item in &mut level.boxes {
                item.def.swept = rng.bool();
            }
            level.boxes.extend(rng.bool().then(|| new_box("new")));
            level.settings.layers[rng.usize(0..2)].name = "renamed".into();
            level.settings.ticks = rng.u32(8..11);
            level.settings.note = ["", "a\n\\'b\""][rng.usize(0..2)].into();
            level.layer(["renamed", "c"][rng.usize(0..2)]).unwrap();
        });
        assert!(deletes || comments.iter().all(|comment| written.contains(comment)), "{text}\nbecame\n{written}");
    }
}

#[test]
fn a_file_cut_or_spoilt_anywhere_is_read_without_a_panic() {
    let text = TYPED.replace("coin", "硬貨");
    for (cut, _) in text.char_indices().take_while(|&(at, _)| at <= text.rfind(')').unwrap()) {
        assert!(Level::from_ron(&text[..cut]).is_err(), "{cut}");
        for junk in ["\"", "'", "é", "/*", "r#", "]", "\\", "#"] {
            let spoilt = format!("{}{junk}{}", &text[..cut], &text[cut..]);
            if Level::from_ron(&spoilt).is_ok() {
                edited(&spoilt, |level| {
                    for item in &mut level.boxes {
                        item.role.hidden = true;
                    }
                });
            }
        }
    }
}

#[test]
fn a_layer_typed_in_another_case_is_spelt_out_once_that_case_names_another() {
    assert!(edited(TYPED, |level| drop(level.layer("Body"))).contains(r#"src: ["body"]"#));
}

const KNIGHT: &str = r#"Character(
    version: 1,
    layers: ["hurt"],
    boxes: [(name: "body", src: ["hurt"])],
    clips: [
        // Standing
        (name: "idle", end: loop(0), frames: [
            (ticks: 1, boxes: [(name: "Body", at: (0.0, 0.0), shape: Rect(2, 2))]), // in
            (ticks: 2), // out
            (ticks: 3)
        ]),
    ],
)
"#;

fn edited_character(edit: impl FnOnce(&mut Character)) -> String {
    let mut character = Character::from_ron(KNIGHT).unwrap();
    edit(&mut character);
    let written = Source::parse(KNIGHT, Path::new("")).unwrap().character_text(&character);
    assert_eq!(Character::from_ron(&written), Ok(character), "in:\n{written}");
    written
}

#[test]
fn a_character_changes_by_the_frame_and_its_comments_stay_with_theirs() {
    assert_eq!(edited_character(|_| ()), KNIGHT);
    assert_eq!(edited_character(|knight| knight.clips[0].frames[1].ticks = 9), KNIGHT.replace("ticks: 2", "ticks: 9"));
    let reversed = edited_character(|knight| knight.clips[0].frames.reverse());
    assert!(
        reversed
            .contains("(ticks: 3),\n            (ticks: 2), // out\n            (ticks: 1, boxes: [(name: \"Body\""),
        "{reversed}"
    );
}

#[test]
fn a_new_clip_has_a_line_for_each_frame() {
    let written = edited_character(|knight| {
        knight.clips[0].end = crate::character::End::Play("new".into());
        knight.clips.push(crate::character::Clip::new("new", knight.clips[0].frames[1..].into()));
    });
    let added = "        ]),\n        (name: \"new\", frames: [\n            (ticks: 2),\n            (ticks: 3),\n        ]),\n";
    assert_eq!(written, KNIGHT.replace("loop(0)", "Play(\"new\")").replace("        ]),\n", added));
}

#[test]
fn names_typed_in_another_case_are_respelt_when_a_twin_would_make_them_ambiguous() {
    let text = r#"Character(version: 1, boxes: [(name: "body")], clips: [
        (name: "idle", end: Play("IDLE"), frames: [(ticks: 1, boxes: [(name: "BODY", at: (0, 0), shape: Circle(1))])]),
    ])"#;
    let source = Source::parse(text, Path::new(".")).unwrap();
    let mut edited = Character::from_ron(text).unwrap();
    edited.clips.push(crate::Clip::new("Idle", vec![crate::Frame::new(1)]));
    edited.boxes.push(crate::CharacterBox::new(crate::BoxDef::circle(1.0).named("Body")));
    assert_eq!(Character::from_ron(&source.character_text(&edited)), Ok(edited));
}

#[test]
fn a_level_that_renames_to_an_undeclared_layer_is_not_saved() {
    let mut level = Level::load("levels/duel.ron").unwrap();
    level.actors[0].def.rename_layers.insert("hurt".into(), "hurts".into());
    assert!(level.to_ron().unwrap_err().to_string().contains(r#""hurts" is not declared"#));
}

#[test]
fn the_entries_of_a_map_keep_their_order_and_their_spelling() {
    use crate::collision::Value;
    let typed = r##"Level(version: 1, layers: ["y", "x"], layer_colors: {"y": "#000001", "x": "#000002"}, boxes: [
    (name: "a", at: (0, 0), shape: Circle(1), src: ["x"], data: {
        "z": 1.50, // zest
        "m": 2,
        "a": 3,
    }, script: [(1, Data({"y": 1, "b": 2}))]),
])"##;
    let with_data = |edit: fn(&mut crate::collision::Data)| edited(typed, |level| edit(&mut level.boxes[0].def.data));
    assert_eq!(with_data(|data| _ = data.insert("m".into(), Value::Int(7))), typed.replace("\"m\": 2", "\"m\": 7"));
    assert_eq!(with_data(|data| _ = data.remove("m")), typed.replace("\n        \"m\": 2,", ""));
    assert_eq!(
        with_data(|data| _ = data.insert("b".into(), Value::Int(4))),
        typed.replace("\"a\": 3,", "\"a\": 3,\n        \"b\": 4,")
    );
    let rename = |data: &mut crate::collision::Data| {
        let value = data.remove("m").unwrap();
        data.insert("0".into(), value);
    };
    assert_eq!(with_data(rename), typed.replace("\"m\"", "\"0\""));

    let in_script = edited(typed, |level| {
        let crate::Action::Data(data) = &mut level.boxes[0].role.script[0].1 else { panic!("it sets data") };
        data.insert("b".into(), Value::Int(5));
    });
    assert_eq!(in_script, typed.replace("\"b\": 2", "\"b\": 5"));
    assert_eq!(edited(typed, |level| level.settings.layers[1].name = "w".into()), typed.replace("\"x\"", "\"w\""));
}

#[test]
fn a_file_with_lone_carriage_returns_keeps_them() {
    let add = |level: &mut Level| level.boxes.push(new_box("new"));
    let typed = TYPED.replace('\n', "\r");
    assert_eq!(edited(&typed, |_| {}), typed);
    assert_eq!(edited(&typed, add), edited(TYPED, add).replace('\n', "\r"));
}
