//! Past a limit comes a clear refusal, and nothing that was there is lost.

use std::fmt::Write as _;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::hitscope;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hitscope");

fn put(folder: &Path, name: &str, text: &str) -> PathBuf {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}

/// Boxes that all hit each other, in heaps of so many.
fn heaps(boxes: usize, heap: usize) -> String {
    let mut text = "Level(version: 1, ticks: 2, layers: [\"a\"], expect_no_others: true, boxes: [\n".to_owned();
    for number in 0..boxes {
        let x = number / heap * 10;
        writeln!(text, r#"(name: "b{number}", at: ({x}, 0), shape: Rect(4, 4), src: ["a"], dst: ["a"]),"#).unwrap();
    }
    text + "])"
}

#[track_caller]
fn refuses(command: &str, path: &Path, words: &str) {
    let out = ["--out".as_ref(), path.parent().unwrap()].into_iter().filter(|_| command == "import");
    let done = hitscope([command.as_ref(), path].into_iter().chain(out));
    assert!(done.status == Some(2) && done.errors.contains(words), "{:?}: {}", done.status, done.errors);
}

/// Runs it under a limit of the shell's, and gives its status and its errors.
#[cfg(unix)]
fn limited(limit: &str, arguments: &[&str], path: &Path) -> (Option<i32>, String) {
    let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$@\"");
    let done = Command::new("sh").args(["-c", &script, "sh", PROGRAM]).args(arguments).arg(path).output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn billions_of_contacts_are_refused_within_a_gigabyte() {
    let folder = tempfile::tempdir().unwrap();
    let path = put(folder.path(), "heap.ron", &heaps(50_000, 50_000));
    let (status, errors) = limited("-v 1000000", &["run"], &path);
    assert!(status == Some(2) && errors.contains("tick 0 has more than 5,000,000 contacts"), "{errors}");
}

#[test]
fn each_limit_of_a_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let list = |count: usize, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<String>();
    let character = |boxes: usize, clips: usize| {
        let boxes = list(boxes, &|n| format!("(name: \"b{n}\"),"));
        let clips = list(clips, &|n| format!("(name: \"c{n}\", frames: [(ticks: 1)]),"));
        format!("Character(version: 1, boxes: [{boxes}], clips: [{clips}])")
    };
    put(folder.path(), "many.ron", &character(1000, 1));
    let actors = list(2001, &|n| format!("(name: \"a{n}\", character: \"many.ron\", at: (0, 0)),"));
    let cases = [
        ("Level(version: 1, ticks: 10000001)".into(), "there are 10,000,001 ticks, and 10,000,000 is the limit"),
        (format!("Level(version: 1, boxes: {}", "[".repeat(100_000)), "nested past the limit of 32"),
        (format!("Level(version: 1, boxes: [{}])", "0,".repeat(2_000_001)), "longer than the limit of 2,000,000"),
        (format!("Level(version: 1, actors: [{actors}])"), "there are 2,001,000 boxes, and 2,000,000 is the limit"),
        (character(1001, 1), "1,001 boxes, and 1,000 is the limit"),
        (character(1, 10_001), "10,001 clips, and 10,000 is the limit"),
        ("Level(version: 1, actors: [(name: \"a\", character: \".\", at: (0, 0))])".into(), "it is not a file"),
    ];
    for (text, words) in cases {
        refuses("check", &put(folder.path(), "case.ron", &text), words);
    }
    let huge = folder.path().join("huge.ron");
    fs::File::create(&huge).unwrap().set_len(257 << 20).unwrap();
    refuses("run", &huge, "larger than the limit of 256 MiB");
}

#[test]
fn merge_conflict_markers_are_called_that() {
    let folder = tempfile::tempdir().unwrap();
    let conflict = "<<<<<<< HEAD\r\n  ticks: 1,\r\n=======\r\n  ticks: 2,\r\n>>>>>>> theirs\r\n";
    let starts = [
        ("run", "level.ron", "Level(version: 1,"),
        ("check", "knight.ron", "// a knight"),
        ("import", "map.tmx", "<map>"),
        ("import", "map.tmj", "{"),
        ("import", "kick.air", "[Begin Action 0]"),
    ];
    for (command, name, start) in starts {
        let path = put(folder.path(), name, &format!("{start}\n{conflict}"));
        refuses(command, &path, &format!("{name}:2:1: this is a merge conflict marker"));
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_old_file_and_no_other() {
    let (folder, text) = (tempfile::tempdir().unwrap(), heaps(200, 2));
    let path = put(folder.path(), "level.ron", &text);
    let (status, errors) = limited("-f 4", &["test", "--bless"], &path);
    assert!(status == Some(2) && errors.contains("level.ron: cannot save it"), "{errors}");
    assert_eq!((fs::read_to_string(path).unwrap(), folder.path().read_dir().unwrap().count()), (text, 1));
}

#[test]
fn a_process_killed_in_mid_save_leaves_a_whole_file() {
    let (folder, old) = (tempfile::tempdir().unwrap(), heaps(2000, 2));
    let path = put(folder.path(), "level.ron", &old);
    assert_eq!(hitscope(["test".as_ref(), "--bless".as_ref(), path.as_path()]).status, Some(0));
    let new = fs::read_to_string(&path).unwrap();
    for _ in 0..4 {
        let folder = tempfile::tempdir().unwrap();
        let path = put(folder.path(), "level.ron", &old);
        let mut saver =
            Command::new(PROGRAM).args(["test", "--bless"]).arg(&path).stdout(Stdio::null()).spawn().unwrap();
        let is_untouched =
            || folder.path().read_dir().unwrap().count() == 1 && path.metadata().unwrap().len() == old.len() as u64;
        while is_untouched() && saver.try_wait().unwrap().is_none() {}
        saver.kill().and_then(|()| saver.wait()).unwrap();
        assert!([&old, &new].contains(&&fs::read_to_string(&path).unwrap()));
    }
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let path = put(folder.path(), "level.ron", &heaps(3000, 2));
    for arguments in [&["run", "--ticks", "4000000000"][..], &["export"], &["render", "--out", "-"]] {
        let mut command = Command::new(PROGRAM);
        let mut child =
            command.args(arguments).arg(&path).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), &*String::from_utf8_lossy(&done.stderr)), (Some(0), ""), "{arguments:?}");
    }
}
