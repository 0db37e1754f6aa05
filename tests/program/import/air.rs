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
        "[begin action 1]\n[begin action 2]\n0,0,0,0,5\n0,1,0,0,-1\n0,2,0,0,5\n[begin action 1]\n0,0,0,0,9\n\
         [begin action 3]\nclsn1: 2000000000\nclsn1[0]=0,0,1,1\n\nclsn1[1]=0,0,2,2\n0,0,0,0,1\n[other]\n0,0,0,0,1\n[begin action 4]",
    );
    let ticks = |index: usize| man.clips[index].frames.iter().map(|frame| frame.ticks).collect::<Vec<_>>();
    assert_eq!((man.clips.len(), ticks(0), ticks(1), ticks(2)), (3, vec![5, 1], vec![5, 1], vec![1]));
    assert_eq!((&man.clips[0].end, man.clips[2].frames[0].boxes.len()), (&End::Hold, 1));
    says(&report, &["1 repeated action (1)", "1 box list (line 9)", "1 line (12)", "1 action (4)", "lasts for ever"]);
}
