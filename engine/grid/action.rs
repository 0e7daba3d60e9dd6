//! Single steps, and the moves that a metric joins them into.

use smallvec::SmallVec;

use super::{Cell, Direction, Join, Level, Thing};
use crate::search::Cost;

/// Where a rule is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Actor {
    Piece(Thing),
    Cell(Cell),
}

/// One use of a move rule: one step in the notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    pub rule: usize,
    /// The mover before the step; `None` for a move made at a cell.
    pub piece: Option<Thing>,
    pub from: Cell,
    /// Where the mover ends; for an illegal attempt, the last cell that it tried to enter.
    pub to: Option<Cell>,
    pub direction: Option<Direction>,
    pub load: SmallVec<[Thing; 2]>,
    /// Its cost alone, in the level's metric.
    pub cost: Cost,
    /// What it adds to a run that it continues.
    pub joined_cost: Cost,
    /// The mover afterwards, if it is still on the board.
    pub lands: Option<Thing>,
    /// The answers to the rule's `choose` calls, which replay it.
    pub choices: SmallVec<[u32; 4]>,
}

impl Action {
    pub fn actor(&self) -> Actor {
        self.piece.map_or(Actor::Cell(self.from), Actor::Piece)
    }
}

/// One move as the level's metric counts it: a single step, or a whole run of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) actions: Vec<Action>,
    pub(crate) cost: Cost,
}

impl Move {
    /// Its cost in the level's metric.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

/// Which steps may continue a run. Two steps of one piece join if their streaks are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Streak {
    AnyPath,
    Straight { rule: u32, direction: Option<Direction> },
}

impl Level {
    pub(crate) fn streak(&self, rule: usize, direction: Option<Direction>) -> Option<Streak> {
        match self.pricing(rule).join {
            Join::Never => None,
            Join::Straight => Some(Streak::Straight { rule: rule as u32, direction }),
            Join::AnyPath => Some(Streak::AnyPath),
        }
    }

    /// Whether the metric counts `next` with the step before it.
    pub(crate) fn continues(&self, last: &Action, next: &Action) -> bool {
        let streak = self.streak(last.rule, last.direction);
        let same_piece = last.lands.is_some() && last.lands == next.piece;
        same_piece && streak.is_some() && streak == self.streak(next.rule, next.direction)
    }

    /// The steps as moves.
    pub(crate) fn join(&self, actions: Vec<Action>) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        for action in actions {
            match moves.last_mut() {
                Some(run) if run.actions.last().is_some_and(|last| self.continues(last, &action)) => {
                    run.cost = run.cost.saturating_add(action.joined_cost);
                    run.actions.push(action);
                }
                _ => moves.push(Move { cost: action.cost, actions: vec![action] }),
            }
        }
        moves
    }

    /// The cost of these steps in the level's metric.
    pub(crate) fn price(&self, actions: &[Action]) -> Cost {
        let later = actions
            .windows(2)
            .map(|pair| if self.continues(&pair[0], &pair[1]) { pair[1].joined_cost } else { pair[1].cost });
        later.fold(actions.first().map_or(0, |first| first.cost), Cost::saturating_add)
    }
}
