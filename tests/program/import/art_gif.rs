//! GIFs.

use gif::{DisposalMethod, Repeat};
use hitscope::End;

use super::{Folder, says};

/// A patch of 4 by 4 pixels of one red, on a screen of 16 by 8.
pub fn patch(id: u8, left: u16, delay: u16, dispose: DisposalMethod) -> gif::Frame<'static> {
    gif::Frame { left, top: 2, width: 4, height: 4, delay, dispose, buffer: vec![id; 16].into(), ..Default::default() }
}

pub fn gif(repeat: Option<Repeat>, frames: &[gif::Frame]) -> Vec<u8> {
    let palette: Vec<_> = (0..32).flat_map(|red| [red, 0, 0]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), 16, 8, &palette).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for frame in frames {
        encoder.write_frame(frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn timed(repeat: Option<Repeat>, delays: &[u16]) -> Vec<u8> {
    let frames: Vec<_> =
        (1..).zip(delays).map(|(id, &delay)| patch(id, 6, delay, DisposalMethod::Background)).collect();
    gif(repeat, &frames)
}

#[test]
fn each_gif_of_a_folder_is_a_clip_with_its_timing_and_looping() {
    let folder = Folder::new()
        .with("hero/attack1.gif", timed(Some(Repeat::Infinite), &[5, 20, 0]))
        .with("hero/attack2.GIF", timed(Some(Repeat::Finite(2)), &[4, 4, 4, 4, 4]))
        .with("hero/idle.gif", timed(None, &[10, 10]));
    says(&folder.import("hero", &[]), &["without a delay", "repeats a few times"]);
    let hero = folder.imported("hero");
    assert_eq!(hero.shown(), "idle 1 2, attack1 1 2 3, attack2 1 2 3 4 5");
    assert_eq!((hero.ticks("attack1"), hero.clip("attack2").ticks()), (vec![3, 12, 6], 12));
    let ends: Vec<_> = hero.character.clips.iter().map(|clip| clip.end.clone()).collect();
    assert_eq!(ends, [End::Hold, End::Loop(0), End::Hold]);
    folder.import("hero/attack1.gif", &["--fps", "30"]);
    assert_eq!(folder.imported("attack1").ticks("attack1"), [2; 3]);
}

#[test]
fn a_frame_shows_what_those_before_it_have_left() {
    use DisposalMethod::{Background, Keep, Previous};
    let frames = [patch(1, 0, 9, Keep), patch(2, 8, 9, Previous), patch(3, 4, 9, Background), patch(4, 12, 9, Keep)];
    let folder = Folder::new().with("hero.gif", gif(None, &frames));
    folder.import("hero.gif", &[]);
    let hero = folder.imported("hero");
    let reds = |frame| hero.pixels("hero", frame).rows().next().unwrap().step_by(4).map(|pixel| pixel[0]).collect();
    assert_eq!((0..4).map(reds).collect::<Vec<Vec<_>>>(), [&[1][..], &[1, 0, 2], &[1, 3], &[1, 0, 0, 4]]);
}

#[test]
fn a_damaged_or_oversized_gif_is_refused() {
    let good = timed(None, &[5; 12]);
    let with_screen = |side: u16| [&good[..6], &side.to_le_bytes(), &side.to_le_bytes(), &good[10..]].concat();
    let cases = [
        (good[..good.len() - 9].to_vec(), "cut short"),
        (gif(None, &[]), "hero.gif"),
        (with_screen(0), "no size"),
        (with_screen(60_000), "60000 × 60000"),
        (with_screen(8000), "limit of 256 MiB"),
        (gif(None, &vec![patch(1, 0, 1, DisposalMethod::Keep); 10_001]), "limit of 10,000"),
    ];
    for (bytes, cause) in cases {
        says(&Folder::new().with("hero.gif", bytes).refusal("hero.gif", &[]), &["hero.gif", cause]);
    }
}
