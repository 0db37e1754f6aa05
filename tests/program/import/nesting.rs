//! Whatever nests is read or refused within the megabyte of stack that Windows gives a program.

use std::process::Command;

use serde_json::json;

use super::aseprite_file::{file, longs, slice, tags, words};
use super::aseprite_properties::{LIST, map, user_data};
use super::{Folder, says, tiled};

/// Whether it was imported, and all that it said.
#[track_caller]
fn import(folder: &Folder, source: &str) -> (bool, String) {
    let program = env!("CARGO_BIN_EXE_hitscope");
    let mut command = Command::new(if cfg!(unix) { "sh" } else { program });
    if cfg!(unix) {
        command.args(["-c", r#"ulimit -s 1024 && exec "$0" "$@""#, program]);
    }
    let done =
        command.args(["import", source, "--out", "out", "--force"]).current_dir(folder.path("")).output().unwrap();
    let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    assert!(matches!(done.status.code(), Some(0 | 2)), "{}: {said}", done.status);
    (done.status.success(), said)
}

/// The source that `make` gives is read at the depth `deepest`, and refused at a far greater one.
#[track_caller]
fn holds(source: &str, deepest: usize, refusal: &str, make: impl Fn(usize) -> Vec<u8>) {
    let (is_read, said) = import(&Folder::new().with(source, make(deepest)), source);
    assert!(is_read, "{said}");
    let (is_read, said) = import(&Folder::new().with(source, make(20_000)), source);
    assert!(!is_read);
    says(&said, &[source, refusal]);
}

fn nested(depth: usize, open: &str, core: &str, close: &str) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

fn xml_classes(depth: usize) -> String {
    nested(depth, r#"<properties><property name="a" type="class">"#, "", "</property></properties>")
}

#[test]
fn xml() {
    let too_deep = "nested more than 100";
    holds("map.tmx", 99, too_deep, |depth| tiled::map(&nested(depth, "<group>", "", "</group>")).into());
    holds("map.tmx", 99, too_deep, |depth| tiled::map(&nested(depth, "<other>", "", "</other>")).into());
    holds("map.tmx", 49, too_deep, |depth| tiled::map(&xml_classes(depth)).into());
}

#[test]
fn json() {
    let too_deep = "nested 128 deep";
    holds("map.tmj", 62, too_deep, |depth| {
        let groups = nested(depth, r#"{"type": "group", "layers": ["#, "", "]}");
        format!(r#"{{"tilewidth": 8, "layers": [{groups}]}}"#).into()
    });
    holds("map.tmj", 64, too_deep, |depth| {
        let value = nested(depth, r#"{"a": "#, "1", "}");
        format!(r#"{{"tilewidth": 8, "layers": [], "properties": [{{"name": "a", "value": {value}}}]}}"#).into()
    });
    holds("game.ldtk", 120, too_deep, |depth| {
        let value = nested(depth, r#"{"a": "#, "1", "}");
        format!(r#"{{"levels": [{{"layerInstances": [], "fieldInstances": [{{"__value": {value}}}]}}]}}"#).into()
    });
}

#[test]
fn aseprite_properties() {
    holds("hero.ase", 63, "nested more than 64", |depth| {
        let lists = [[longs([1]), words([LIST])].concat().repeat(depth), longs([0]), words([1])].concat();
        file(32, &[(100, vec![slice("hit", &[]), user_data(&[(0, map(&[("a", LIST, lists)]))])])])
    });
}

#[test]
fn aseprite_tags() {
    let mut inside_each_other = vec![("inner", 0, 0, 1, 1); 2_000];
    inside_each_other[0] = ("outer", 0, 1, 0, 0);
    let folder = Folder::new().with("hero.ase", file(32, &[(100, vec![tags(&inside_each_other)]), (100, Vec::new())]));
    says(&import(&folder, "hero.ase").1, &["(\"outer\"): they repeat or nest too far"]);
}

#[test]
fn templates_within_groups() {
    let object = |number: usize| format!(r#"<object template="{number}.tx"/>"#);
    let folder =
        Folder::new().with("map.tmx", tiled::map(&nested(97, "<group>", &tiled::objects(&object(0)), "</group>")));
    for number in 0..10 {
        let tile = format!("<tileset><tile><objectgroup>{}</objectgroup></tile></tileset>", object(number + 1));
        folder.put(&format!("{number}.tx"), format!("<template>{tile}<object/></template>"));
    }
    says(&import(&folder, "map.tmx").1, &["more than 8 references"]);
    folder.put("7.tx", format!("<template><object>{}</object></template>", xml_classes(49)));
    let (is_read, said) = import(&folder, "map.tmx");
    assert!(is_read, "{said}");
}

#[test]
fn classes_that_contain_themselves_or_multiply() {
    let refusal = |member_of: fn(usize) -> usize| {
        let class = |number: usize| {
            let member =
                |name| json!({"name": name, "type": "class", "propertyType": format!("C{}", member_of(number))});
            json!({"name": format!("C{number}"), "type": "class", "members": [member("a".repeat(9_000)), member("b".repeat(9_000))]})
        };
        let folder = Folder::new()
            .with("game.tiled-project", json!({"propertyTypes": (0..40).map(class).collect::<Vec<_>>()}).to_string())
            .with("map.tmx", tiled::map(&tiled::objects(r#"<object type="C0"/>"#)));
        import(&folder, "map.tmx").1
    };
    says(&refusal(|number| number), &["class \"C0\"", "contains itself"]);
    says(&refusal(|number| number + 1), &["class \"C0\"", "limit of 256 MiB"]);
}
