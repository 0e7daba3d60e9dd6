//! Optimal solutions to puzzles whose rules are written in a file.

mod grid;
