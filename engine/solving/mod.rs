//! Solving a level: compile it, search it, and turn the path back into moves.

mod direct;
mod plain;
mod prices;
mod replay;

use crate::grid::{Fault, GridState, Level};
use crate::packed::{KeyList, Machine, Scope, Uncompiled, with_key_list};
use crate::search::{
    Algorithm, Budget, End, Outcome, Report, SearchError, Solution, Solver, search_in_parallel,
};
use plain::PlainSpace;

type Answer<'level> = Result<Report<Solution<GridState<'level>>>, SearchError>;

impl From<Fault> for SearchError {
    fn from(fault: Fault) -> Self {
        Self::Rules(fault.0)
    }
}

impl Level {
    /// Finds an optimal solution in the level's metric, or proves that there is none.
    ///
    /// # Errors
    /// If the solver's algorithm would not be optimal here, or a reaction never settles.
    pub fn solve(&self, solver: &Solver) -> Result<Report<Solution<GridState<'_>>>, SearchError> {
        self.solve_within(solver.algorithm, &Budget::start(solver))
    }

    pub(crate) fn solve_within(&self, algorithm: Algorithm, budget: &Budget) -> Answer<'_> {
        let without_search = |outcome| Ok(Report { outcome, stats: budget.stats(algorithm) });
        if self.start_refusal().is_some() {
            return without_search(Outcome::Unsolvable);
        }
        match Machine::compile(self, Scope::Reachable, budget) {
            Ok(machine) => with_key_list!(machine.layout.words, solve_packed(&machine, algorithm, budget)),
            Err(Uncompiled::Unsuitable) => direct::solve(self, algorithm, budget),
            Err(Uncompiled::Limit(limit)) => without_search(Outcome::Stopped { limit, lower_bound: 0 }),
        }
    }

    /// The move rules that can change nothing on this board, as far as compiling shows.
    pub(crate) fn idle_rules(&self) -> Vec<usize> {
        let machine = Machine::compile(self, Scope::Reachable, &Budget::start(&Solver::new()));
        machine.map(|machine| machine.program.idle_rules(self)).unwrap_or_default()
    }
}

fn solve_packed<'level, L: KeyList>(
    machine: &Machine<'level>,
    algorithm: Algorithm,
    budget: &Budget,
) -> Answer<'level> {
    let space = PlainSpace::<L>::new(machine);
    let algorithm = match (algorithm, machine.program.uniform_cost()) {
        (Algorithm::Auto, Some(_)) => Algorithm::Bfs,
        (Algorithm::Auto, None) => Algorithm::Dijkstra,
        (asked, _) => asked,
    };
    let run = search_in_parallel(&space, algorithm, budget, None)?;
    let outcome = match run.end {
        End::Solved(path) => {
            let keys = (1..path.states.len()).map(|at| L::words(path.states.get(at)));
            Outcome::Solved(replay::moves(machine, keys.zip(path.costs.iter().copied()))?)
        }
        End::Unsolvable => Outcome::Unsolvable,
        End::Stopped { limit, lower_bound } => Outcome::Stopped { limit, lower_bound },
        End::AllowanceUsed { .. } => unreachable!("the search was given no allowance"),
    };
    Ok(Report { outcome, stats: budget.stats(run.algorithm) })
}
