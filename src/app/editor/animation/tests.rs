use super::cells::Grid;
use super::{Cursor, EditedCharacter, frame_showing};
use crate::app::analysis::fight::Phase;
use crate::app::editor::pixels::Pixels;
use crate::character::{Cell, Character, Clip, End, Frame};
use crate::geometry::PixelRect;

fn play(name: &str) -> End {
    End::Play(name.into())
}

/// The clip "a" has frames of 1 to 4 ticks, of which these are selected. "b" has one of 5, and leads into "a".
fn edited(end: End, first: usize, last: usize) -> EditedCharacter {
    let a = Clip { end, ..Clip::new("a", (1..=4).map(Frame::new).collect()) };
    let b = Clip { end: play("a"), ..Clip::new("b", vec![Frame::new(5)]) };
    EditedCharacter {
        character: Character::new(vec![a, b]).into(),
        cursor: Cursor { clip: 0, frame: last, anchor: Some(first) },
    }
}

fn outline(edited: &EditedCharacter) -> Vec<(&str, Vec<u32>, End)> {
    edited.character.validate().unwrap();
    let ticks = |clip: &Clip| clip.frames.iter().map(|frame| frame.ticks).collect();
    edited.character.clips.iter().map(|clip| (&*clip.name, ticks(clip), clip.end.clone())).collect()
}

#[test]
fn both_parts_of_a_split_clip_get_an_end() {
    for (whole, first, second) in [
        (End::Hold, End::Hold, End::Hold),
        (End::Loop(1), End::Loop(1), End::Loop(0)),
        (End::Loop(2), play("a 2"), End::Loop(0)),
        (End::Loop(3), play("a 2"), End::Loop(1)),
        (play("b"), play("a 2"), play("b")),
        (play("a"), play("a 2"), play("a")),
    ] {
        let mut edited = edited(whole, 2, 3);
        edited.split_clip();
        assert_eq!(
            outline(&edited),
            [("a", vec![1, 2], first), ("a 2", vec![3, 4], second), ("b", vec![5], play("a"))]
        );
        assert_eq!(edited.clip().name, "a 2");
    }
}

#[test]
fn a_loop_keeps_its_frame_when_others_move_away_and_else_takes_the_next() {
    for (before, after) in [(0, 0), (1, 1), (2, 1), (3, 1)] {
        let mut edited = edited(End::Loop(before), 1, 2);
        edited.move_frames_to(1);
        assert_eq!(outline(&edited), [("a", vec![1, 4], End::Loop(after)), ("b", vec![5, 2, 3], play("a"))]);
        assert_eq!(edited.cursor, Cursor { clip: 1, frame: 1, anchor: Some(2) });
    }
}

#[test]
fn a_clip_that_is_joined_to_the_one_before_it_plays_as_the_two_did() {
    for (end, joined) in
        [(End::Hold, End::Hold), (End::Loop(2), End::Loop(3)), (play("a"), End::Loop(1)), (play("b"), play("b"))]
    {
        let mut edited = edited(end, 0, 3);
        edited.move_frames_to(1);
        assert_eq!(outline(&edited), [("b", vec![5, 1, 2, 3, 4], joined)]);
        assert_eq!(edited.cursor.frames(), 1..=4);
    }
}

#[test]
fn a_grid_is_found_again_from_its_cells_even_if_they_are_trimmed() {
    let pixels = Pixels(image::RgbaImage::new(150, 120));
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let mut grid = Grid::new(&pixels, (rng.u32(12..40), rng.u32(12..40)));
        grid.margin = rng.u32(..9);
        grid.spacing = rng.u32(..9);
        let trimmed = |index: usize| {
            let PixelRect { x, y, w, h } = grid.cell(index).rect;
            Cell { rect: PixelRect::new(x + 1, y + 2, w - 1, h - 5), offset: (1, 2) }
        };
        assert!((0..grid.count()).all(|index| grid.index_of(trimmed(index)) == Some(index)));
        let frames = (0..grid.count()).map(|index| frame_showing(trimmed(index), None)).collect();
        let character = Character { cell_size: Some(grid.size), ..Character::new(vec![Clip::new("a", frames)]) };
        assert_eq!(Grid::of(&character, &pixels), grid);
        assert!(!grid.is_packed(&character));
    }
}

#[test]
fn cells_at_the_ends_of_the_range_of_numbers_are_on_no_grid() {
    let pixels = Pixels(image::RgbaImage::new(8, 8));
    for (at, side) in [(i32::MIN, 1), (i32::MAX, u32::MAX), (0, u32::MAX)] {
        let cell = Cell { rect: PixelRect::new(at, at, side, side), offset: (at, !at) };
        let character = Character::new(vec![Clip::new("a", vec![frame_showing(cell, None)])]);
        assert_eq!(Grid::of(&character, &pixels).index_of(cell), None);
    }
}

/// A body in the first frame of "swing" alone, and a blade in its last.
fn fighter() -> EditedCharacter {
    let text = r#"Character(version: 1, layers: ["hurt"],
        boxes: [(name: "body", src: ["hurt"]), (name: "blade", dst: ["hurt"])],
        clips: [
            (name: "swing", frames: [
                (ticks: 6, boxes: [(name: "body", at: (0, 0), shape: Circle(4))]), (ticks: 6), (ticks: 12),
                (ticks: 2, boxes: [(name: "blade", at: (0, 0), shape: Circle(9))]),
            ]),
            (name: "idle", frames: [(ticks: 5), (ticks: 5)]),
            (name: "dodge", frames: [(ticks: 5, boxes: [(name: "body", at: (0, 0), shape: Circle(2))]), (ticks: 5)]),
        ])"#;
    EditedCharacter { character: Character::from_ron(text).unwrap().into(), cursor: Cursor::default() }
}

#[test]
fn a_phase_is_stretched_in_proportion() {
    for (by, ticks) in [(-16, [2, 2, 4]), (24, [12, 12, 24]), (-1, [6, 6, 11]), (1, [6, 7, 12]), (-99, [1, 1, 1])] {
        let mut edited = fighter();
        edited.stretch_phase(0, Phase::Startup, by);
        assert_eq!(outline(&edited)[0].1, [&ticks[..], &[2]].concat(), "{by}");
    }
}

#[test]
fn a_box_is_copied_to_the_clips_that_lack_it_and_a_guard_is_made_of_the_rest_clip() {
    let mut edited = fighter();
    edited.copy_boxes_to_clips(&[0]);
    edited.turn_on_reactions();
    let boxes = |clip: &Clip| Vec::from_iter(clip.frames.iter().map(|frame| frame.boxes.len()));
    let counts: Vec<_> = edited.character.clips.iter().map(boxes).collect();
    assert_eq!(counts, [vec![1, 1, 1, 2], vec![1, 1], vec![1, 0], vec![2]]);
    assert_eq!(edited.character.guard_clip(), Some("guard"));
    assert_eq!((&edited.character.clips[0].end, &edited.character.clips[2].end), (&play("idle"), &End::Hold));
}
