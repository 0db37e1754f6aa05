//! The `hitscope` program.

fn main() -> std::process::ExitCode {
    hitscope::app::main()
}
