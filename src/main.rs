//! The `ways` command.

fn main() -> std::process::ExitCode {
    ways::run_command(std::env::args_os().collect()).into()
}
