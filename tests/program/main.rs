//! The executable, run as a user would.

#![allow(clippy::unwrap_used)]

mod cases;
mod commands;
mod diff;
mod every_field;
mod fights;
mod format_1;
mod import;
mod limits;
mod manual;
mod shipping;

use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

struct Finished {
    status: Option<i32>,
    out: String,
    errors: String,
}

impl Finished {
    fn json(&self) -> Vec<Value> {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs it with no display.
fn hitscope(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Finished {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitscope"));
    let done = command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [out, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: done.status.code(), out, errors }
}
