//! Repeats, and tags inside tags.

use hitscope::End;

use super::aseprite::{imported, sprite};
use super::aseprite_file::tags;
use super::says;

const FORWARD: u8 = 0;
const REVERSE: u8 = 1;
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u8 = 3;

/// Its first and last frame, its direction and its repeats.
type Span = (u16, u16, u8, u16);

/// The first tag's clip as a digit for each frame, its end, and the report.
fn played(spans: &[Span]) -> (String, End, String) {
    let named: Vec<_> =
        spans.iter().map(|&(from, to, direction, repeat)| ("tag", from, to, direction, repeat)).collect();
    let (hero, report) = imported(&sprite(&[50, 100, 150, 200, 250, 300], vec![tags(&named)]), &[]);
    let clip = &hero.clips[0];
    (clip.frames.iter().map(|frame| (frame.ticks / 3 - 1).to_string()).collect(), clip.end.clone(), report)
}

#[test]
fn each_direction_of_a_ping_pong_is_one_repeat() {
    for (span, want) in [
        ((0, 2, PING_PONG, 1), "012"),
        ((0, 2, PING_PONG, 2), "01210"),
        ((0, 2, PING_PONG, 3), "0121012"),
        ((0, 2, PING_PONG_REVERSE, 1), "210"),
        ((0, 2, PING_PONG_REVERSE, 2), "21012"),
        ((0, 1, PING_PONG, 4), "01010"),
        ((1, 1, PING_PONG, 3), "111"),
    ] {
        let (frames, end, _) = played(&[span]);
        assert_eq!((&*frames, end), (want, End::Hold));
    }
    assert_eq!(played(&[(1, 1, PING_PONG, 0)]).0, "1");
}

#[test]
fn an_inner_tag_makes_its_passes_in_the_outer_ones_direction() {
    let cases: [(&[Span], &str); 11] = [
        (&[(0, 3, FORWARD, 1), (1, 2, FORWARD, 3)], "01212123"),
        (&[(0, 3, FORWARD, 0), (1, 2, FORWARD, 0)], "0123"),
        (&[(0, 4, FORWARD, 0), (1, 3, PING_PONG, 0)], "0123214"),
        (&[(0, 3, FORWARD, 2), (0, 2, REVERSE, 2)], "21021032102103"),
        (&[(0, 3, REVERSE, 1), (1, 2, FORWARD, 2)], "321210"),
        (&[(0, 3, REVERSE, 1), (1, 2, REVERSE, 1)], "3120"),
        (&[(0, 4, PING_PONG, 2), (1, 3, REVERSE, 2)], "032132141231230"),
        (&[(0, 4, PING_PONG, 0), (1, 3, PING_PONG_REVERSE, 2)], "032123412321"),
        (&[(0, 5, FORWARD, 1), (2, 2, FORWARD, 3), (1, 3, FORWARD, 2)], "0122231222345"),
        (&[(0, 5, FORWARD, 1), (1, 3, FORWARD, 2), (2, 4, REVERSE, 1)], "01231234325"),
        // Neither a tag of the same frames nor one that reaches out is inside it.
        (&[(0, 2, FORWARD, 0), (0, 2, REVERSE, 2), (1, 4, FORWARD, 2)], "012"),
    ];
    for (spans, want) in cases {
        assert_eq!(played(spans).0, want, "{spans:?}");
    }
}

#[test]
fn repeats_that_multiply_too_far_are_cut_and_told() {
    let (frames, _, report) = played(&[(0, 5, FORWARD, 1), (1, 4, FORWARD, 60_000), (2, 3, FORWARD, 60_000)]);
    assert_eq!(frames, "012345");
    says(&report, &["the inner tags of", "repeat or nest too far"]);
    let (frames, end, report) = played(&[(0, 2, PING_PONG, 60_000)]);
    assert_eq!((&*frames, end), ("0121", End::Loop(0)));
    says(&report, &["so it loops"]);
}
