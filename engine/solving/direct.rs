//! Searching a level that can't be compiled, by running its plugins on each position.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use super::Answer;
use crate::grid::{Fault, GridState, Level, Move};
use crate::search::{Algorithm, Budget, Cost, Puzzle, Report, Solution, search_puzzle};

/// What each thing in a position takes on the heap, its entry among the collected included.
const BYTES_PER_THING: usize = 24;
const BYTES_PER_STATE: usize = 96;

/// A position that keeps any fault for the caller. From then on all count as goals, to end the search.
struct Watched<'a, 'level> {
    state: GridState<'level>,
    fault: &'a RefCell<Option<Fault>>,
}

impl Puzzle for Watched<'_, '_> {
    type Move = Move;

    fn is_goal(&self) -> bool {
        self.fault.borrow().is_some() || self.state.is_goal()
    }

    fn next(&self) -> Vec<(Move, Self)> {
        let moves = self
            .state
            .moves_by(|_| true)
            .map_err(|fault| self.fault.replace(Some(fault)))
            .unwrap_or_default();
        moves.into_iter().map(|(played, state)| (played, Self { state, fault: self.fault })).collect()
    }

    fn cost(&self, played: &Move) -> Cost {
        played.cost
    }
}

impl PartialEq for Watched<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for Watched<'_, '_> {}

impl Hash for Watched<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

pub(super) fn solve<'level>(level: &'level Level, algorithm: Algorithm, budget: &Budget) -> Answer<'level> {
    let fault = RefCell::new(None);
    let heap = BYTES_PER_STATE + BYTES_PER_THING * level.opening.position.things().len();
    let algorithm = if algorithm == Algorithm::Auto { Algorithm::Dijkstra } else { algorithm };
    let report = search_puzzle(Watched { state: level.start(), fault: &fault }, algorithm, heap, budget);
    fault.take().map_or(Ok(()), Err)?;
    let Report { outcome, stats } = report?;
    let outcome = outcome.map(|Solution { moves, cost, goal }| Solution { moves, cost, goal: goal.state });
    Ok(Report { outcome, stats })
}
