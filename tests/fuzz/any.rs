//! Fuzzes the reader of the kind of file that `FUZZ_ENDING` names.

#![no_main]

use std::sync::LazyLock;

static ENDING: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_ENDING").unwrap_or_else(|_| "ron".into()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match ENDING.as_str() {
    "ron" => hitscope::app::fuzzing::document(bytes),
    "live" => _ = hitscope::app::fuzzing::live(bytes),
    "tiles" => _ = hitscope::app::fuzzing::picture(bytes),
    "imported" => _ = hitscope::app::fuzzing::map_record(bytes),
    ending => _ = hitscope::app::fuzzing::source(bytes, &format!("source.{ending}")),
});
