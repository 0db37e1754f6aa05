//! Hexagonal and staggered maps.

use hitscope::{Level, Vec2};

use super::tiled::{layer, map, objects, square_tiles};
use super::{Folder, areas_on, shapes_on};

const HEXAGONAL: &str = r#""hexagonal" hexsidelength="8""#;
const STAGGERED: &str = r#""staggered" hexsidelength="8""#;

fn imported(orientation: &str, axis: &str, index: &str, body: &str, flags: &[&str]) -> Level {
    let attributes = format!(r#"{orientation} staggeraxis="{axis}" staggerindex="{index}""#);
    let text = map(&(square_tiles() + body)).replace("\"orthogonal\"", &attributes);
    let folder = Folder::new().with("map.tmx", text);
    folder.import("map.tmx", flags);
    folder.level("map")
}

#[test]
fn objects_are_in_plain_pixels() {
    let things = objects(r#"<object x="3" y="20" width="8" height="8"/><object gid="3" x="3" y="20"/>"#);
    for orientation in [HEXAGONAL, STAGGERED] {
        let level = imported(orientation, "y", "odd", &things, &[]);
        assert_eq!(areas_on(&level, "things"), [[3.0, 20.0, 8.0, 8.0], [3.0, 4.0, 16.0, 16.0]]);
    }
}

#[test]
fn every_other_row_or_column_is_shifted() {
    for (orientation, axis, index, corners, field) in [
        (HEXAGONAL, "y", "odd", [[0, 0], [16, 0], [8, 12], [24, 12]], (72.0, 52.0)),
        (HEXAGONAL, "y", "even", [[8, 0], [24, 0], [0, 12], [16, 12]], (72.0, 52.0)),
        (HEXAGONAL, "x", "odd", [[0, 0], [12, 8], [0, 16], [12, 24]], (52.0, 72.0)),
        (STAGGERED, "y", "odd", [[0, 0], [16, 0], [8, 8], [24, 8]], (72.0, 40.0)),
        (STAGGERED, "x", "even", [[0, 8], [8, 0], [0, 24], [8, 16]], (40.0, 72.0)),
    ] {
        let level = imported(orientation, axis, index, &layer("a", 2, &[2; 4]), &[]);
        assert_eq!(areas_on(&level, "a"), corners.map(|[x, y]| [x as f32, y as f32, 16.0, 16.0]));
        assert_eq!(level.settings.field, Some(Vec2::from(field)));
    }
    let chunk =
        r#"<layer name="a"><data encoding="csv"><chunk x="-1" y="-1" width="1" height="1">2</chunk></data></layer>"#;
    assert_eq!(areas_on(&imported(HEXAGONAL, "y", "odd", chunk, &[]), "a"), [[-8.0, -12.0, 16.0, 16.0]]);
}

#[test]
fn a_solid_cell_is_a_hexagon_or_a_diamond() {
    let outline = |orientation, axis| {
        let level = imported(orientation, axis, "odd", &layer("a", 1, &[3]), &["--solid", "a", "--merge", "a"]);
        let mut corners: Vec<_> =
            shapes_on(&level, "a")[0].outline().iter().map(|at| [at.x, at.y].map(|v| v.round() as i32)).collect();
        corners.sort_unstable();
        corners
    };
    assert_eq!(outline(HEXAGONAL, "y"), [[0, 4], [0, 12], [8, 0], [8, 16], [16, 4], [16, 12]]);
    assert_eq!(outline(HEXAGONAL, "x"), [[0, 8], [4, 0], [4, 16], [12, 0], [12, 16], [16, 8]]);
    assert_eq!(outline(STAGGERED, "y"), [[0, 8], [8, 0], [8, 16], [16, 8]]);
}

#[test]
fn a_hexagonal_tile_turns_in_steps_of_sixty_degrees() {
    let shape = |flags: u32| {
        shapes_on(&imported(HEXAGONAL, "y", "odd", &layer("a", 1, &[flags << 28 | 1]), &[]), "a").remove(0)
    };
    assert_eq!([2, 1].map(|flags| shape(flags).angle.round()), [60.0, 120.0]);
    assert_eq!(super::area(shape(3).bounds()), [12.0, 10.0, 3.0, 4.0]);
}
