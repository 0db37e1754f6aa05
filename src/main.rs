//! The `hitscope` program.

fn main() -> std::process::ExitCode {
    hitscope::run_program()
}
