//! From numbered attempts, each of which stands alone, to a pack of different levels.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::climb::{Aim, Candidate, Climber, FailedClimb};
use super::design::Design;
use super::likeness::{gist, likeness};
use super::parallel::{attempts_at_once, map_all};
use super::{GenerateError, Generator};
use crate::design::analysis::Rating;
use crate::diagnostic::Error;
use crate::model::{Level, Move};
use crate::search::{Algorithm, Budget, Cost, Limit, Solution, Solver};
use crate::solve::state_graph::Exploration;

/// A pack is given up after this many attempts in a row that find nothing.
pub(super) const MOST_MISSES: usize = 2;
/// Likewise for attempts that find a level again. A larger pack waits one more for each of its levels.
const MOST_REPEATS: usize = 24;
/// A level with more positions is graded without its traps.
const GRADED_STATES: u64 = 200_000;

/// A finished level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Generated {
    pub board: String,
    pub cost: Cost,
    pub solution: String,
    pub(super) likeness: String,
    #[serde(default, skip_serializing_if = "Grading::is_blank")]
    pub(super) grading: Grading,
}

/// What a graded pack chooses its levels by. In any other it is blank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Grading {
    /// In tenths.
    pub difficulty: u64,
    /// How many of its pieces are idle.
    pub idle: usize,
    pub gist: String,
}

impl Grading {
    fn is_blank(&self) -> bool {
        self.gist.is_empty()
    }
}

/// How the search for one level ended. Without a limit, that depends on the request and its number alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub result: Result<Generated, FailedClimb>,
    #[serde(skip)]
    pub limit: Option<Limit>,
    /// The other levels that it met. A shard doesn't store them, as the attempt can be made again.
    #[serde(skip)]
    pub(super) runners_up: Option<Vec<Candidate>>,
}

/// Why a pack has no more levels.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PackEnding {
    Complete,
    Missed(FailedClimb),
    /// The levels that turn up are all in the pack.
    Repeating,
    Stopped(Limit, Option<FailedClimb>),
}

impl Generator<'_> {
    /// Makes these attempts side by side. Each has the solver's limits to itself.
    pub fn attempts(&self, numbers: &[usize], solver: &Solver) -> Vec<Attempt> {
        self.aimed_attempts(&numbers.iter().map(|&number| (number, None)).collect::<Vec<_>>(), solver)
    }

    pub(super) fn aimed_attempts(&self, jobs: &[(usize, Option<Aim>)], solver: &Solver) -> Vec<Attempt> {
        let mut attempts = map_all(jobs, solver.threads, |&(number, aim)| self.attempt(number, aim, solver));
        for (attempt, &(number, aim)) in attempts.iter_mut().zip(jobs).filter(|_| jobs.len() > 1) {
            // The others may have had the memory that it needed.
            if attempt.limit == Some(Limit::Memory) {
                *attempt = self.attempt(number, aim, solver);
                if attempt.limit.is_some() {
                    break;
                }
            }
        }
        attempts
    }

    fn attempt(&self, number: usize, aim: Option<Aim>, solver: &Solver) -> Attempt {
        let budget = Budget::start(solver);
        let mut climber = Climber::new(self, number as u64, aim, &budget);
        let (limit, shortfall) = (climber.run().err(), climber.shortfall());
        let best = climber.best.take().filter(Candidate::will_do);
        let finish = |best: &Candidate| match aim {
            Some(_) => self.grade(best, solver),
            None => self.finish(&best.design, &Budget::start(solver)),
        };
        let (result, limit) = match best.map(|it| (it.cost, finish(&it))) {
            Some((cost, Ok(level))) if level.cost == cost => (Ok(level), limit),
            Some((_, Err(GenerateError::Limit(limit)))) => (Err(shortfall), Some(limit)),
            Some((_, Err(GenerateError::Unplayable(why)))) => {
                (Err(FailedClimb { closest: None, refusal: Some(why), ..shortfall }), limit)
            }
            _ => (Err(shortfall), limit),
        };
        Attempt { result, limit, runners_up: Some(climber.into_runners_up()) }
    }

    /// Adds the hardest of some runners-up that are new to a pack, until it has `wanted` levels. Many
    /// differ only in a piece that plays no part, so those with a new solution go first.
    fn make_up(
        &self,
        runners_up: Vec<Candidate>,
        wanted: usize,
        pack: &mut Collection,
        solver: &Solver,
    ) -> Result<(), Limit> {
        let (budget, mut near_copies) = (Budget::start(solver), Vec::new());
        for mut candidate in runners_up {
            if pack.len() == wanted {
                break;
            }
            match candidate.tidy(self, None, &budget).and_then(|()| self.finish(&candidate.design, &budget)) {
                Ok(level) if level.cost != candidate.cost => {}
                Ok(level) if pack.solutions.contains(&level.solution) => near_copies.push(level),
                Ok(level) => _ = pack.add(level),
                Err(GenerateError::Limit(limit)) => return Err(limit),
                Err(GenerateError::Unplayable(_)) => {}
            }
        }
        near_copies.into_iter().for_each(|level| _ = pack.len() < wanted && pack.add(level));
        Ok(())
    }

    fn grade(&self, candidate: &Candidate, solver: &Solver) -> Result<Generated, GenerateError> {
        let (finished, level, solution) = self.print(&candidate.design, &Budget::start(solver))?;
        let most = solver.max_states.map_or(GRADED_STATES, |most| most.min(GRADED_STATES));
        let difficulty = match Rating::of(&level, Exploration::Whole, most, solver) {
            Rating { difficulty: None, halted: Some(halt), .. } => return Err(halt.into()),
            rating => rating.difficulty.map_or(0, |it| (it.figure * 10.0).round() as u64),
        };
        let grading = Grading { difficulty, idle: candidate.idle, gist: gist(&level, &solution) };
        Ok(Generated { grading, ..finished })
    }

    /// Prints a design, reads it back and solves that, so that the result is true of the very text.
    pub(super) fn finish(&self, design: &Design, budget: &Budget) -> Result<Generated, GenerateError> {
        self.print(design, budget).map(|(finished, ..)| finished)
    }

    fn print(
        &self,
        design: &Design,
        budget: &Budget,
    ) -> Result<(Generated, Level, Vec<Move>), GenerateError> {
        let unplayable = |error: Error| GenerateError::Unplayable(error.first().message().into());
        let board = self.text(design);
        let read = self.rules.board(&board).map_err(unplayable)?;
        let level = self.rules.level_with_metric(&read, self.metric_name()).map_err(unplayable)?;
        let Some(Solution { cost, moves, .. }) =
            level.solve_within(Algorithm::Auto, budget)?.outcome.decided()?
        else {
            return Err(GenerateError::Unplayable("as printed, the board has no solution".into()));
        };
        let written = self.rules.notation().write(&level, &moves).map_err(unplayable)?;
        let finished = Generated {
            board,
            cost,
            solution: written.text().into(),
            likeness: likeness(&level, &self.rules.looks),
            grading: Grading::default(),
        };
        Ok((finished, level, moves))
    }
}

/// The levels of a pack so far.
struct Collection<'a> {
    seen: BTreeSet<(Cost, String)>,
    solutions: BTreeSet<String>,
    emit: &'a mut dyn FnMut(Generated),
}

impl Collection<'_> {
    fn len(&self) -> usize {
        self.seen.len()
    }

    /// Whether it is new.
    fn add(&mut self, level: Generated) -> bool {
        let is_new = self.seen.insert((level.cost, level.likeness.clone()));
        if is_new {
            self.solutions.insert(level.solution.clone());
            (self.emit)(level);
        }
        is_new
    }
}

/// Calls `emit` with the first `count` different levels that attempts 0, 1, 2 and so on find. They are
/// taken in that order, so how the work is shared out has no effect on the pack.
///
/// `made` has the attempts that shards made. `plan` is only asked for if those aren't enough.
pub(crate) fn collect<'a>(
    count: usize,
    mut made: BTreeMap<usize, Attempt>,
    plan: impl Fn() -> Result<&'a Generator<'a>, Error>,
    solver: &Solver,
    mut emit: impl FnMut(Generated),
) -> Result<PackEnding, Error> {
    let mut pack = Collection { seen: BTreeSet::new(), solutions: BTreeSet::new(), emit: &mut emit };
    let (mut misses, mut repeats) = (0, 0);
    // Where climbs keep ending on the same few peaks, each repeat brings in more of its runners-up.
    let mut share = 1;
    for number in 0.. {
        if !made.contains_key(&number) {
            let at_once = (count - pack.len()).min(attempts_at_once(solver));
            let numbers: Vec<_> =
                (number..number + at_once).take_while(|it| !made.contains_key(it)).collect();
            made.extend((number..).zip(plan()?.attempts(&numbers, solver)));
        }
        let Some(Attempt { result, mut limit, runners_up }) = made.remove(&number) else { break };
        let (before, shortfall) = (pack.len(), result.as_ref().err().cloned());
        match result.map(|level| pack.add(level)) {
            Ok(true) => share = (share / 2).max(1),
            Ok(false) if limit.is_none() => {
                let plan = plan()?;
                share = count.min(4 * share);
                let runners_up = runners_up.or_else(|| {
                    let again = plan.attempt(number, None, solver);
                    limit = again.limit;
                    again.runners_up
                });
                let wanted = count.min(before + share);
                limit = limit.or_else(|| plan.make_up(runners_up?, wanted, &mut pack, solver).err());
            }
            Ok(false) | Err(_) => {}
        }
        misses = if shortfall.is_some() { misses + 1 } else { 0 };
        repeats = if pack.len() > before { 0 } else { repeats + usize::from(shortfall.is_none()) };
        match (limit, shortfall) {
            (Some(limit), shortfall) => return Ok(PackEnding::Stopped(limit, shortfall)),
            (_, Some(shortfall)) if misses == MOST_MISSES => return Ok(PackEnding::Missed(shortfall)),
            _ if pack.len() == count => return Ok(PackEnding::Complete),
            _ if repeats > MOST_REPEATS + pack.len() => break,
            _ => {}
        }
    }
    Ok(PackEnding::Repeating)
}
