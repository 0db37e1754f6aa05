//! What the editor costs: `cargo bench --bench editor [window|files|playback]`.
//!
//! The editor's inside is private, so this compiles it in.

#![allow(dead_code, unused_imports, clippy::unwrap_used)]

#[path = "../../src/character/mod.rs"]
mod character;
#[path = "../../src/cli/mod.rs"]
mod cli;
#[path = "../../src/collision/mod.rs"]
mod collision;
#[path = "../../src/declared.rs"]
mod declared;
#[path = "../../src/editing/mod.rs"]
mod editing;
#[path = "../../src/format/mod.rs"]
mod format;
#[path = "../../src/fresh_names.rs"]
mod fresh_names;
#[path = "../../src/geometry/mod.rs"]
mod geometry;
#[path = "../../src/import/mod.rs"]
mod import;
#[path = "../../src/job.rs"]
mod job;
#[path = "../../src/level/mod.rs"]
mod level;
#[path = "../../src/limits.rs"]
mod limits;
#[path = "../../src/lint/mod.rs"]
mod lint;
#[path = "../../src/palette.rs"]
mod palette;
#[path = "../../src/paths.rs"]
mod paths;
#[path = "../../src/replay/mod.rs"]
mod replay;
#[path = "../../src/report/mod.rs"]
mod report;
#[path = "../../src/shell.rs"]
mod shell;
#[path = "../../src/text.rs"]
mod text;
#[path = "../../src/ui/mod.rs"]
mod ui;

mod files;
mod levels;
mod playback;
mod timing;
mod window;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(_, fn()); 3] =
        [("playback", playback::measure), ("window", window::measure), ("files", files::measure)];
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
}
