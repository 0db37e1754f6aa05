//! What an object has from its class, its template and its tile, and what it loses when one of their files is missing.

use hitscope::{Data, Value};
use serde_json::{Value as Json, json};

use super::tiled::{TILES, imported, layer, map, objects, tileset};
use super::{Folder, areas_on, data, says};

fn int(name: &str, value: i64) -> Json {
    json!({"name": name, "type": "int", "value": value})
}

fn class(name: &str, uses: &[&str], members: &[Json]) -> Json {
    json!({"name": name, "type": "class", "useAs": uses, "members": members})
}

fn project(types: &[Json]) -> String {
    json!({"folders": ["."], "propertyTypes": types}).to_string()
}

/// Whole numbers, as the XML of an owner's properties.
fn ints(entries: &[(&str, i64)]) -> String {
    let property = |(name, value): &(&str, i64)| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    format!("<properties>{}</properties>", entries.iter().map(property).collect::<String>())
}

fn numbers<const N: usize>(entries: [(&str, i64); N]) -> Data {
    data(entries.map(|(key, number)| (key, Value::Int(number))))
}

/// The data of each box, without the names of classes, and the report.
fn data_in(folder: &Folder, source: &str) -> (Vec<Data>, String) {
    let report = folder.import(source, &["--force"]);
    let mut found: Vec<_> = folder.level("map").boxes.into_iter().map(|item| item.def.data).collect();
    for data in &mut found {
        data.retain(|key, _| !key.ends_with("class"));
    }
    (found, report)
}

#[test]
fn an_object_wins_over_its_template_its_tile_and_its_class_in_that_order() {
    let spike = class("Spike", &["object", "tile"], &["a", "b", "c", "d"].map(|name| int(name, 1)));
    let saw = class("Saw", &["object"], &[int("teeth", 9)]);
    let tile = format!(r#"<tile id="0" type="Spike">{}</tile>"#, ints(&[("b", 2), ("c", 2), ("d", 2)]));
    let template = format!(
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="1">{}</object></template>"#,
        ints(&[("c", 3), ("d", 3)])
    );
    let things = format!(
        r#"<object template="t.tx">{}</object><object template="t.tx" class="Saw"/><object type="Spike"/>"#,
        ints(&[("d", 4)])
    );
    let folder = Folder::new()
        .with("game.tiled-project", project(&[spike, saw]))
        .with("maps/set.tsx", tileset(r#"tileheight="16""#, &tile))
        .with("maps/t.tx", template)
        .with("maps/map.tmx", map(&objects(&things)));
    let (found, report) = data_in(&folder, "maps/map.tmx");
    let want = [
        numbers([("a", 1), ("b", 2), ("c", 3), ("d", 4)]),
        numbers([("teeth", 9), ("b", 2), ("c", 3), ("d", 3)]),
        numbers([("a", 1), ("b", 1), ("c", 1), ("d", 1)]),
    ];
    assert_eq!(found, want);
    says(&report, &["1 project (\"game.tiled-project\")"]);
}

#[test]
fn everything_with_a_class_has_its_defaults_if_the_class_is_for_it() {
    let types = ["map", "layer", "tileset", "tile", "object"].map(|owner| class("Any", &[owner], &[int(owner, 1)]));
    let tile = r#"<tile id="0" type="Any"><objectgroup><object type="Any" width="4" height="4"/></objectgroup></tile>"#;
    let body = format!(r#"{}<group class="Any">{}</group>"#, tileset(r#"class="Any""#, tile), layer("a", 1, &[1]));
    let folder = Folder::new()
        .with("game.tiled-project", project(&types))
        .with("map.tmx", map(&body).replace("<map ", r#"<map class="Any" "#));
    assert_eq!(data_in(&folder, "map.tmx").0, [numbers([("layer", 1), ("tileset", 1), ("tile", 1), ("object", 1)])]);
    assert_eq!(folder.level("map").settings.note, "map = 1");
}

#[test]
fn classes_in_classes_read_alike_from_xml_and_json() {
    let float = |name| json!({"name": name, "type": "float", "value": 1});
    let members = [
        json!({"name": "push", "type": "class", "propertyType": "Vec", "value": {"x": 5}}),
        json!({"name": "pull", "type": "class", "propertyType": "Vec", "value": {"x": 6}}),
        json!({"name": "kind", "type": "string", "propertyType": "Kind", "value": "fire"}),
    ];
    let kind = json!({"name": "Kind", "type": "enum", "storageType": "string", "values": ["fire", "ice"]});
    let types = [class("Vec", &["property"], &[float("x"), float("y")]), class("Hit", &["property"], &members), kind];
    let xml = r#"<object><properties><property name="hit" type="class" propertytype="Hit"><properties>
        <property name="push" type="class" propertytype="Vec"><properties><property name="y" type="float" value="2"/>
        </properties></property><property name="odds" type="list"><item type="int" value="3"/></property>
        </properties></property></properties></object>"#;
    let value = json!({"push": {"y": 2}, "odds": [{"type": "int", "value": 3}]});
    let object = json!({"properties": [{"name": "hit", "type": "class", "propertytype": "Hit", "value": value}]});
    let folder = Folder::new()
        .with("game.tiled-project", project(&types))
        .with("map.tmx", map(&objects(xml)))
        .with("map.tmj", json!({"tilewidth": 8, "layers": [{"type": "objectgroup", "objects": [object]}]}).to_string());
    let want = [data([
        ("hit.push.x", Value::Float(1.0)),
        ("hit.push.y", Value::Float(2.0)),
        ("hit.pull.x", Value::Float(6.0)),
        ("hit.pull.y", Value::Float(1.0)),
        ("hit.kind", "fire".into()),
        ("hit.odds.0", Value::Int(3)),
    ])];
    assert_eq!(data_in(&folder, "map.tmx").0, want);
    assert_eq!(data_in(&folder, "map.tmj").0, want);

    folder.put("game.tiled-project", "{");
    let (found, report) = data_in(&folder, "map.tmx");
    assert_eq!(found, [data([("hit.push.y", Value::Float(2.0)), ("hit.odds.0", Value::Int(3))])]);
    says(&report, &["(\"game.tiled-project\"): it cannot be read", r#"the defaults of 2 custom types ("Hit", "Vec")"#]);
}

#[test]
fn the_project_that_lists_the_maps_folder_is_the_one() {
    let listing = |folder: &str, damage| {
        json!({"folders": [folder], "propertyTypes": [class("Spike", &["object"], &[int("damage", damage)])]})
            .to_string()
    };
    let folder = Folder::new()
        .with("a.tiled-project", listing("other", 1))
        .with("b.tiled-project", listing("maps", 2))
        .with("c.tiled-project", listing(".", 3))
        .with("maps/map.tmx", map(&objects(r#"<object type="Spike"/>"#)));
    let (found, report) = data_in(&folder, "maps/map.tmx");
    assert_eq!(found, [numbers([("damage", 2)])]);
    says(&report, &["(\"c.tiled-project\"): another beside it"]);
}

#[test]
fn a_list_or_a_class_is_replaced_whole_at_every_level() {
    let list = |items: &[i64]| {
        let items: String = items.iter().map(|item| format!(r#"<item type="int" value="{item}"/>"#)).collect();
        format!(r#"<properties><property name="loot" type="list">{items}</property></properties>"#)
    };
    let push = |member| {
        format!(r#"<properties><property name="push" type="class">{}</property></properties>"#, ints(&[(member, 1)]))
    };
    let inherited = list(&[1, 2, 3]) + &push("x") + &ints(&[("loot.odds", 5)]);
    let own = list(&[4]) + &push("y");
    let tile = format!(r#"<tile id="0">{inherited}<objectgroup><object>{own}</object></objectgroup></tile>"#);
    let bodies = [
        objects(&format!(r#"<object template="t.tx">{own}</object>"#)),
        objects(&format!("{inherited}<object>{own}</object>")),
        tileset("", &tile) + &layer("a", 1, &[1]),
    ];
    let folder = Folder::new().with("t.tx", format!("<template><object>{inherited}</object></template>"));
    for body in bodies {
        folder.put("map.tmx", map(&body));
        assert_eq!(data_in(&folder, "map.tmx").0, [numbers([("loot.0", 4), ("push.y", 1), ("loot.odds", 5)])]);
    }
    folder.put("map.tmx", map(&objects(&format!(r#"<object template="t.tx">{}</object>"#, list(&[])))));
    assert_eq!(data_in(&folder, "map.tmx").0, [numbers([("push.x", 1), ("loot.odds", 5)])]);
}

#[test]
fn only_a_whole_size_and_a_name_that_is_given_replace_the_templates() {
    let sizes = [r#"width="30""#, r#"width="30" height="0" name="""#, r#"width="30" height="2""#];
    let things = sizes.map(|size| format!(r#"<object template="t.tx" {size}/>"#)).concat();
    let folder = Folder::new()
        .with("t.tx", r#"<template><object name="wire" width="8" height="8"/></template>"#)
        .with("map.tmx", map(&objects(&things)));
    folder.import("map.tmx", &[]);
    let level = folder.level("map");
    assert_eq!(areas_on(&level, "things"), [[0.0, 0.0, 8.0, 8.0], [0.0, 0.0, 8.0, 8.0], [0.0, 0.0, 30.0, 2.0]]);
    assert_eq!(level.boxes[1].def.name, "wire 2");
}

#[test]
fn a_missing_tileset_costs_only_its_tiles() {
    let missing = format!(r#"<tileset firstgid="2" source="{}art.tsx"/>"#, "far/".repeat(30));
    let things = objects(r#"<object gid="2" y="8" width="8" height="8"/><object name="bare" gid="2"/>"#);
    let body = tileset(r#"tileheight="16""#, TILES) + &missing + &layer("walls", 2, &[1, 2]) + &things;
    let (level, report) = imported(&body, &[]);
    assert_eq!(areas_on(&level, "walls"), [[1.0, 2.0, 3.0, 4.0]]);
    assert_eq!(areas_on(&level, "things"), [[0.0, 0.0, 8.0, 8.0]]);
    says(&report, &["Skipped 1 tileset", "art.tsx\"): its file is missing", "Skipped 1 object (\"bare\")"]);
    assert_eq!(areas_on(&imported(&body, &["--solid", "walls"]).0, "walls").len(), 2);
}

#[test]
fn a_missing_template_costs_only_what_its_objects_leave_to_it() {
    let things = r#"<object id="1" template="t.tx"/><object id="2" template="t.tx" width="3" height="4"/>
        <object id="3" template="t.tx"><polygon points="0,0 5,0 0,5"/></object><object width="1" height="1"/>"#;
    let (level, report) = imported(&objects(things), &[]);
    assert_eq!(areas_on(&level, "things"), [[0.0, 0.0, 3.0, 4.0], [0.0, 0.0, 5.0, 5.0], [0.0, 0.0, 1.0, 1.0]]);
    says(
        &report,
        &["1 template (\"t.tx\")", "Skipped 1 object (\"things #1\")", "Approximated 1 object (\"things #2\")"],
    );
}
