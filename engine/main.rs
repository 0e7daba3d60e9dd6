//! The `puzzle-engine` command.

fn main() {}
