use hitscope::{Character, End};

use super::{Folder, boxes_of, says};

pub const PUNCH: &str = "; Jab
[Begin Action 007]
Clsn2Default: 1
  Clsn1[5] = 10, 0, -10, -40 ; the header decides
0,0, 9,9, 3, H
LOOPSTART
Clsn1: 1
  Clsn1[0] = 5,-30, 25,-20
clsn2: 0
0,1, 0,0, 2ticks
0,2, 0,0, 0
-1,0, 0,0, 4
Loopstart
";

fn imported(bytes: impl AsRef<[u8]>) -> (Character, String) {
    let folder = Folder::new().with("man.air", bytes);
    let report = folder.import("man.air", &[]);
    (folder.character("man"), report)
}

#[test]
fn a_default_returns_after_the_frame_that_replaced_it() {
    let (man, report) = imported(PUNCH);
    let clip = &man.clips[0];
    assert_eq!((&*clip.name, &*clip.note, &clip.end), ("7", "Jab", &End::Loop(1)));
    let frames: Vec<_> = clip.frames.iter().map(|frame| (frame.ticks, boxes_of(&man, frame))).collect();
    let (body, fist) = (("hurt 1", [-10.0, -40.0, 20.0, 40.0]), ("attack 1", [5.0, -30.0, 20.0, 10.0]));
    assert_eq!(frames, [(3, vec![body]), (2, vec![fist]), (4, vec![body])]);
    let masks: Vec<_> = man.boxes.iter().map(|item| (item.def.src.bits(), item.def.dst.bits())).collect();
    assert_eq!(masks, [(0, 1), (1, 0)]);
    says(&report, &["Skipped 1 frame (element 3 of action 7)"]);
}

#[test]
fn any_encoding_and_line_ending_reads_alike() {
    let utf16: Vec<_> = format!("\u{FEFF}{PUNCH}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis = [b";\x83\x70\x83\x93\x83\x60\r\n\r\n", PUNCH.replace('\n', "\r\n").as_bytes()].concat();
    for bytes in [utf16, shift_jis, format!("\u{FEFF}{PUNCH}").into(), PUNCH.replace('\n', "\r").into()] {
        assert_eq!(imported(bytes).0, imported(PUNCH).0);
    }
}

#[test]
fn ikemens_quirks_are_followed_and_told() {
    let (man, report) = imported(
        "[begin action 1]\n[begin action 2]\n0,0,0,0,5\n0,1,0,0,-1\n[begin action 1]\n0,0,0,0,9\n\
         [begin action 3]\nclsn1: 2000000000\nclsn1[0]=0,0,1,1\nwhat\n0,0,0,0,1\n[other]\n0,0,0,0,1\n[begin action 4]",
    );
    assert_eq!(ticks(&man), [("1", vec![5, 1]), ("2", vec![5, 1]), ("3", vec![1])]);
    assert_eq!((&man.clips[0].end, man.clips[2].frames[0].boxes.len()), (&End::Hold, 1));
    says(&report, &["1 repeated action (1)", "1 box list (line 8)", "1 line (10)", "1 action (4)"]);
}

fn ticks(man: &Character) -> Vec<(&str, Vec<u32>)> {
    man.clips.iter().map(|clip| (&*clip.name, clip.frames.iter().map(|frame| frame.ticks).collect())).collect()
}

#[test]
fn blank_lines_and_comments_among_boxes_lose_none() {
    let (man, report) = imported(
        "[Begin Action 1]\nClsn2: 2\n\n Clsn2[0] = -10,-60,10,0\n ; head\n\n Clsn2[1] = -5,-75,5,-60\n1,0, 0,0, 4",
    );
    let want = [("hurt 1", [-10.0, -60.0, 20.0, 60.0]), ("hurt 2", [-5.0, -75.0, 10.0, 15.0])];
    assert_eq!(boxes_of(&man, &man.clips[0].frames[0]), want);
    assert!(!report.contains("box list"), "{report}");
}

#[test]
fn only_the_last_frame_can_last_for_ever() {
    let (man, report) = imported(
        "[Begin Action 1]\n1,0,0,0,3\n1,1,0,0,-1\nClsn1: 1\nClsn1[0] = 0,-9,9,0\n1,2,0,0,-1\n\
         [Begin Action 2]\n2,0,0,0,3\nLoopstart\n2,1,0,0,-1\n2,2,0,0,5",
    );
    assert_eq!(ticks(&man), [("1", vec![3, 1]), ("2", vec![3, 5])]);
    assert_eq!(man.clips[0].frames[1].boxes.len(), 1);
    assert_eq!([&man.clips[0].end, &man.clips[1].end], [&End::Hold, &End::Loop(1)]);
    says(&report, &["2 frames (element 2 of action 1, element 2 of action 2)", "not the last"]);
}

#[test]
fn an_action_copies_one_before_or_after_it_and_through_others() {
    let (man, report) = imported(
        "[Begin Action 1]\nCopy Action 3\n\
         [Begin Action 2]\n0,0,0,0,9\nLoopstart\nClsn1: 1\nClsn1[0] = 0,0,1,1\n0,0,0,0,2\n\
         [Begin Action 3]\n0,0,0,0,7\nCOPY ACTION 02 ; the jab\n0,0,0,0,8\n\
         ; Empty\n[Begin Action 4]\n\
         [Begin Action 5]\ncopy action 1\n\
         [Begin Action 6]\n\
         [Begin Action 2]\n0,0,0,0,6",
    );
    assert_eq!(ticks(&man), ["1", "2", "3", "4", "5", "6"].map(|name| (name, vec![9, 2])));
    assert!(man.clips.iter().all(|clip| clip.end == End::Loop(1) && clip.frames[1].boxes.len() == 1));
    assert_eq!(man.clips[3].note, "Empty");
    says(&report, &["the frames of 1 action (3)", "1 line (12): Copy Action ends"]);
}

#[test]
fn a_copy_of_nothing_is_left_out() {
    let (man, report) = imported(
        "[Begin Action 1]\nCopy Action 99\n[Begin Action 2]\nCopy Action 2\n[Begin Action 3]\nCopy Action 4\n\
         [Begin Action 4]\nCopy Action 3\n[Begin Action 5]\nCopy Action 5x\n[Begin Action 6]\n0,0,0,0,6",
    );
    assert_eq!(ticks(&man), [("5", vec![6]), ("6", vec![6])]);
    says(&report, &["4 actions (1, 2, 3, 4): the action that it copies is missing", "1 line (10)"]);
}

#[test]
fn too_many_actions_are_blamed_on_the_source() {
    let copies: String = (1..=10_000).map(|number| format!("[Begin Action {number}]\nCopy Action 0\n")).collect();
    let folder = Folder::new().with("man.air", copies + "[Begin Action 0]\n0,0,0,0,1");
    says(&folder.refusal("man.air", &[]), &["man.air", "10,001 clips", "Split it"]);
}
