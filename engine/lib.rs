//! Optimal solutions to puzzles whose rules are written in a file.

mod analysis;
mod board;
#[cfg(feature = "cli")]
pub mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod generate;
mod grid;
mod looks;
mod notation;
mod packed;
#[cfg(feature = "cli")]
mod play;
mod plugins;
#[cfg(feature = "cli")]
mod render;
mod rules;
mod search;
mod shortcuts;
mod solving;

pub use board::{Board, Drawing, Entry, Expectation, Header, HeaderName, Pack, rules_headers};
pub use diagnostic::{Diagnostic, Error, ErrorKind, Severity, Source, printable};
pub use grid::{GridState, Level, Move};
pub use notation::{Notation, Replay, Verdict, Written};
pub use rules::{Registry, Rules};
pub use search::{
    Algorithm, Cost, Limit, MemoryBudget, Outcome, Progress, Puzzle, Report, SearchError, Solution, Solver,
    Stats, check, solve,
};

/// What a new move, modifier or condition is written with. A [`Registry`] offers it to rule files.
pub mod plugin {
    pub use crate::grid::{
        Amount, ByGround, ByName, ByThing, Cell, Condition, Direction, Directions, Grounds, Kind, Kinds,
        Lifted, Modifier, MoveRule, Names, Pieces, Plugin, Refusal, Sort, Step, Survey, Terrains, Test,
        Thing, Things, Turn, Until, Uses,
    };
}

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;
