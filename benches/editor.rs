//! `cargo bench --profile dist --features benchmark --bench editor [window|files|playback]`

fn main() {
    hitscope::app::benchmark::main();
}
