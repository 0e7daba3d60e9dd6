//! The `puzzle-engine` command.

use puzzle_engine::{Registry, cli};

fn main() -> std::process::ExitCode {
    cli::run(&Registry::default())
}
