//! Optimal solutions to puzzles whose rules are written in a file.

mod board;
mod diagnostic;
mod grid;
mod notation;
mod packed;
mod plugins;

pub use board::{Board, Drawing, Entry, Expectation, Header, HeaderName, Pack, rules_headers};
pub use diagnostic::{Diagnostic, Error, ErrorKind, Severity, Source, printable};
mod search;
mod solving;

pub use search::{
    Algorithm, Cost, Limit, MemoryBudget, Outcome, Progress, Puzzle, Report, SearchError, Solution, Solver,
    Stats, check, solve,
};
