//! What a search reports.

use std::time::Duration;

use super::{Algorithm, Cost, Limit, Puzzle};

/// How a search ended, and the work it took.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report<S> {
    /// How the search ended.
    pub outcome: Outcome<S>,
    /// The work it took.
    pub stats: Stats,
}

/// The three ways in which a search can end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome<S> {
    /// An optimal solution.
    Solved(S),
    /// Proved: no sequence of moves reaches a goal.
    Unsolvable,
    /// The search gave up, so the answer is unknown.
    #[non_exhaustive]
    Stopped {
        /// What stopped it.
        limit: Limit,
        /// No solution costs less than this.
        lower_bound: Cost,
    },
}

impl<S> Outcome<S> {
    /// The solution, if one was found.
    pub fn solution(self) -> Option<S> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable | Self::Stopped { .. } => None,
        }
    }

    /// As [`solution`](Self::solution), but a search that stopped is an error.
    pub(crate) fn decided(self) -> Result<Option<S>, Limit> {
        match self {
            Self::Stopped { limit, .. } => Err(limit),
            decided => Ok(decided.solution()),
        }
    }

    /// Converts the solution, and leaves the other outcomes as they are.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T> {
        match self {
            Self::Solved(solution) => Outcome::Solved(convert(solution)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped { limit, lower_bound } => Outcome::Stopped { limit, lower_bound },
        }
    }
}

/// A cheapest way from the start of a [`Puzzle`] to a goal.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solution<P: Puzzle> {
    /// The moves, in order.
    pub moves: Vec<P::Move>,
    /// The sum of their costs.
    pub cost: Cost,
    /// The state they lead to.
    pub goal: P,
}

/// The work that a search took.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// How many times a state's moves were generated.
    pub expanded: u64,
    /// How many states were kept.
    pub stored: u64,
    /// The most memory that its tables held at once.
    pub peak_bytes: usize,
    /// The time from start to end.
    pub elapsed: Duration,
    /// The bounds, prunings and invariants that were used, in words.
    pub shortcuts: Vec<String>,
    /// It is filled in only if the solver [`explains`](super::Solver::explains).
    pub(crate) obstacles: Obstacles,
    /// Whether the moves are known to differ in cost.
    pub(crate) costs_differ: bool,
}

/// What made a search slower than it might have been, in words for a rule file's author.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Obstacles {
    /// Each rule that runs natively, and why.
    pub native_rules: Vec<String>,
    /// Each shortcut that was given up, and what stood in its way.
    pub given_up: Vec<String>,
}

/// A running search, as [`Solver::on_progress`](super::Solver::on_progress) sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The depth reached: no solution costs less.
    pub lower_bound: Cost,
    /// The cost of the best solution so far, in a search that needn't end with an optimal one.
    pub best: Option<Cost>,
    /// How many times a state's moves were generated.
    pub expanded: u64,
    /// How many states were kept.
    pub stored: u64,
    /// The memory that its tables hold now.
    pub bytes: usize,
    /// The time since the start.
    pub elapsed: Duration,
}
