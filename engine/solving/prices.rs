//! Whether a solution's cost says more than its length does.

use crate::grid::Level;
use crate::packed::{Machine, Scope};
use crate::search::{Budget, Solver};

impl Level {
    /// Whether the rules give their moves different costs, or this board makes some step dearer.
    pub(crate) fn costs_differ(&self, solver: &Solver) -> bool {
        let mechanics = &self.mechanics;
        let cost = |rule: usize| self.pricing(rule).flat.unwrap_or(mechanics.moves[rule].cost);
        if (1..mechanics.moves.len()).any(|rule| cost(rule) != cost(0)) {
            return true;
        }
        if mechanics.modifiers.is_empty() && mechanics.reactions.is_empty() {
            return false;
        }
        let machine = Machine::compile(self, Scope::Reachable, &Budget::start(solver));
        machine.is_ok_and(|machine| machine.program.uniform_cost().is_none())
    }
}
