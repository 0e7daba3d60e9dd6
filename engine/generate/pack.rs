//! From numbered attempts, each of which stands alone, to a pack of different levels.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::climb::{Candidate, Climber};
use super::design::Design;
use super::likeness::likeness;
use super::{Plan, Setback, map_all};
use crate::diagnostic::Error;
use crate::search::{Algorithm, Budget, Cost, Limit, Outcome, Solver};

/// A pack is given up after this many attempts in a row that find nothing.
pub(super) const MOST_MISSES: usize = 2;
/// Likewise for attempts that find a level again. A larger pack waits one more for each of its levels.
const MOST_REPEATS: usize = 24;

/// A finished level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Generated {
    pub board: String,
    pub cost: Cost,
    pub solution: String,
    pub(super) likeness: String,
}

/// What an attempt that found nothing came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shortfall {
    pub boards: u64,
    /// The cost of the best level, if any had a solution.
    pub closest: Option<Cost>,
    /// The demands that this level didn't meet.
    pub flaws: Vec<String>,
    /// Why some board was no level at all.
    pub refusal: Option<String>,
}

/// How the search for one level ended. Without a limit, that depends on the request and its number alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub result: Result<Generated, Shortfall>,
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// Why a pack has no more levels.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Complete,
    Missed(Shortfall),
    /// The levels that turn up are all in the pack.
    Repeating,
    Stopped(Limit, Option<Shortfall>),
}

impl Plan<'_> {
    /// Makes these attempts side by side. Each has the solver's limits to itself.
    pub fn attempts(&self, numbers: &[usize], solver: &Solver) -> Vec<Attempt> {
        let mut attempts = map_all(numbers, solver.threads, |&number| self.attempt(number, solver));
        for (attempt, &number) in attempts.iter_mut().zip(numbers).filter(|_| numbers.len() > 1) {
            // The others may have had the memory that it needed.
            if attempt.limit == Some(Limit::Memory) {
                *attempt = self.attempt(number, solver);
                if attempt.limit.is_some() {
                    break;
                }
            }
        }
        attempts
    }

    fn attempt(&self, number: usize, solver: &Solver) -> Attempt {
        let budget = Budget::start(solver);
        let mut climber = Climber::new(self, number as u64, &budget);
        let (limit, shortfall) = (climber.run().err(), climber.shortfall());
        let best = climber.best.filter(Candidate::will_do);
        match best.map(|best| (best.cost, self.finish(&best.design, &Budget::start(solver)))) {
            Some((cost, Ok(level))) if level.cost == cost => Attempt { result: Ok(level), limit },
            Some((_, Err(Setback::Limit(limit)))) => Attempt { result: Err(shortfall), limit: Some(limit) },
            Some((_, Err(Setback::Unplayable(why)))) => {
                Attempt { result: Err(Shortfall { closest: None, refusal: Some(why), ..shortfall }), limit }
            }
            _ => Attempt { result: Err(shortfall), limit },
        }
    }

    /// Prints a design, reads it back and solves that, so that the result is true of the very text.
    pub(super) fn finish(&self, design: &Design, budget: &Budget) -> Result<Generated, Setback> {
        let unplayable = |error: Error| Setback::Unplayable(error.first().message().into());
        let board = self.text(design);
        let read = self.rules.board(&board).map_err(unplayable)?;
        let level = self.rules.level_with_metric(&read, self.metric_name()).map_err(unplayable)?;
        let solution = match level.solve_within(Algorithm::Auto, budget)?.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable => {
                return Err(Setback::Unplayable("as printed, the board has no solution".into()));
            }
            Outcome::Stopped { limit, .. } => return Err(limit.into()),
        };
        let written = self.rules.notation().write(&level, &solution.moves).map_err(unplayable)?;
        Ok(Generated {
            board,
            cost: solution.cost,
            solution: written.text().into(),
            likeness: likeness(&level, &self.rules.looks),
        })
    }
}

/// Calls `emit` with the first `count` different levels that attempts 0, 1, 2 and so on find.
///
/// `attempts` is given the next number and how many levels are lacking. It makes that attempt and
/// any number of those after it, so how the work is shared out has no effect on the pack.
pub(crate) fn collect<E>(
    count: usize,
    mut attempts: impl FnMut(usize, usize) -> Result<Vec<Attempt>, E>,
    mut emit: impl FnMut(Generated),
) -> Result<Ending, E> {
    let (mut seen, mut next, mut misses, mut repeats) = (BTreeSet::new(), 0, 0, 0);
    loop {
        for Attempt { result, limit } in attempts(next, count - seen.len())? {
            next += 1;
            let shortfall = result.as_ref().err().cloned();
            match result {
                Ok(level) if seen.insert((level.cost, level.likeness.clone())) => {
                    (misses, repeats) = (0, 0);
                    emit(level);
                }
                Ok(_) => (misses, repeats) = (0, repeats + 1),
                Err(_) => misses += 1,
            }
            match (limit, shortfall) {
                (Some(limit), shortfall) => return Ok(Ending::Stopped(limit, shortfall)),
                (_, Some(shortfall)) if misses == MOST_MISSES => return Ok(Ending::Missed(shortfall)),
                _ if seen.len() == count => return Ok(Ending::Complete),
                _ if repeats > MOST_REPEATS + seen.len() => return Ok(Ending::Repeating),
                _ => {}
            }
        }
    }
}
