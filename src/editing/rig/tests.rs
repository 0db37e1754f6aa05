use fastrand::Rng;

use super::*;
use crate::character::{End, FrameData};
use crate::editing::command::Command;
use crate::editing::tools::{Button, Pointer};
use crate::editing::{Departure, Desk, Moment, Preferences, Request};
use crate::geometry::{Placed, Shape};
use crate::replay::Replay;

fn knight(clip: &str) -> Rig {
    let mut rig = Rig::new(Character::load("levels/characters/knight.ron").unwrap().into());
    rig.draft.cursor.clip = rig.draft.character.clip_index(clip).unwrap();
    rig
}

#[test]
fn frame_data_counts_the_gaps_and_the_lunge() {
    let data = |clip| FrameData::of(&knight(clip).draft.character, knight(clip).draft.clip());
    assert_eq!(data("idle"), None);
    assert_eq!(data("slash"), Some(FrameData { startup: 7, stretches: vec![5], recovery: 10, reach: 31.0 }));
    assert_eq!(
        data("combo"),
        Some(FrameData { startup: 7, stretches: vec![5, 4, 3, 13, 8], recovery: 12, reach: 53.0 })
    );
}

#[test]
fn a_dummy_is_in_contact_on_a_tick_exactly_when_it_stands_within_a_range() {
    let mut rig = knight("combo");
    let run = |rig: &Rig, observe: &mut dyn FnMut(&Replay, &Level)| {
        let level = rig.level();
        let mut replay = Replay::of_valid(&level);
        for _ in 0..level.settings.ticks {
            replay.step();
            observe(&replay, &level);
        }
    };
    let (mut ranges, mut contacts) = (Vec::new(), 0);
    run(&rig, &mut |replay, level| ranges.extend(hit_ranges(replay, level)));
    for distance in (-5..70_i8).map(f32::from) {
        rig.dummy.offset.x = distance;
        run(&rig, &mut |replay, _| {
            let now = ranges
                .iter()
                .filter(|range| Some(range.tick) == replay.manager().tick() && range.distances.contains(&distance));
            let met = replay
                .manager()
                .events()
                .iter()
                .filter(|event| event.is_contact())
                .map(|event| replay.key(event.from()));
            contacts += now.clone().count();
            assert!(now.map(|range| range.attacker).eq(met), "at {distance} on {:?}", replay.manager().tick());
        });
    }
    assert!(contacts > 300);
}

#[test]
fn boxes_and_the_loop_stay_with_their_frames() {
    let mut draft = knight("slash").draft;
    draft.clip_mut().end = End::Loop(2);
    let before = draft.clip().frames.clone();
    draft.duplicate_frames();
    assert_eq!((&draft.clip().end, draft.cursor.frame), (&End::Loop(3), 1));
    draft.delete_frames();
    draft.go_to(Cursor { frame: 2, anchor: Some(3), ..draft.cursor });
    draft.move_frames(0);
    assert_eq!((&draft.clip().frames[..2], &draft.clip().frames[2..4]), (&before[2..4], &before[..2]));
    assert_eq!((&draft.clip().end, draft.cursor.frames()), (&End::Loop(0), 0..=1));
}

#[test]
fn any_commands_and_drags_leave_documents_that_save_and_load() {
    let commands: Vec<_> =
        Command::all().filter(|command| !command.is_in("File") || *command == Command::NextTab).collect();
    for seed in 0..6 {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(seed));
        let duel = crate::editing::samples::SAMPLES.iter().position(|sample| sample.title == "Duel").unwrap();
        let mut desk = Desk::opening(Departure::Sample(duel), Preferences::default(), folder.path().into());
        desk.handle(Request::Depart(Departure::Open(folder.path().join("characters/knight.ron"))));
        for _ in 0..500 {
            let pointer = Pointer {
                at: Vec2::new(rng.f32() * 70.0, rng.f32() * 90.0 - 40.0),
                reach: 1.0,
                shift: rng.u8(..5) == 0,
                suspends_snapping: false,
            };
            desk.handle(match rng.u8(..8) {
                0..4 => {
                    Request::Pointer(pointer, [Button::Pressed, Button::Unchanged, Button::Released][rng.usize(..3)])
                }
                4 => Request::GoTo(Cursor {
                    clip: rng.usize(..6),
                    frame: rng.usize(..9),
                    anchor: rng.bool().then(|| rng.usize(..9)),
                }),
                _ => Request::Command(commands[rng.usize(..commands.len())]),
            });
            desk.handle(Request::CloseDialog);
            desk.update(Moment { seconds: 0.02, ..Moment::default() });
        }
        desk.handle(Request::Activate(1));
        desk.handle(Request::Command(Command::Save));
        let (saved, open) = (
            Character::load(desk.editor().document.path().unwrap()).unwrap(),
            &desk.editor().document.rig().unwrap().draft.character,
        );
        assert_eq!((&saved.clips, &saved.boxes), (&open.clips, &open.boxes), "seed {seed}");
    }
}

#[test]
fn a_move_over_a_range_keeps_each_frame_s_shape() {
    let mut draft = knight("idle").draft;
    draft.clip_mut().frames[1].boxes[0].placed.shape = Shape::Circle(5.0);
    draft.go_to(Cursor { frame: 0, anchor: Some(1), ..draft.cursor });
    let (before, mut after) = (draft.stand_in(0), draft.stand_in(0));
    after.def.at.x += 2.0;
    draft.absorb(0, &before, &after);
    assert_eq!(draft.clip().frames[1].boxes[0].placed, Placed::new(Shape::Circle(5.0), (2.0, -13.0)));
}
