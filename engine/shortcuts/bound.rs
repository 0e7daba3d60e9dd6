//! The lower bound of a level, put together from its parts.
//!
//! Parts may be added because each operator's cost is counted in only one of them.

use std::sync::Arc;

use super::Aims;
use super::culling::Culling;
use super::matching::{Matching, MatchingScratch};
use super::patterns::{Pattern, Planner};
use super::projection::Projection;
use super::regression::{Distances, strides};
use super::shelf::Shelf;
use super::variables::Variables;
use crate::packed::{Field, Machine};
use crate::search::{Budget, Cost, Limit, Reservation};

/// The parts of a bound that don't depend on how much is spent on tables.
pub(crate) struct Groundwork<'a> {
    machine: &'a Machine<'a>,
    variables: Variables,
    matchings: Vec<Matching>,
    cullings: Vec<Culling>,
    /// The operators whose cost those count.
    paid: Vec<bool>,
    _memory: Reservation,
}

/// Which tables a bound has: lists of patterns to add up, of which the highest total counts.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Plan {
    sums: Vec<Vec<Pattern>>,
    pub entries: usize,
}

struct Lookup {
    digits: Vec<(Field, usize)>,
    distances: Arc<Distances>,
}

pub(crate) struct Bound<'a> {
    groundwork: &'a Groundwork<'a>,
    sums: Vec<Vec<Lookup>>,
    entries: usize,
}

#[derive(Default)]
pub(crate) struct BoundScratch(Vec<MatchingScratch>);

impl<'a> Groundwork<'a> {
    pub fn new(machine: &'a Machine<'a>, aims: &Aims, budget: &Budget) -> Result<Self, Limit> {
        let program = &machine.program;
        let memory = budget.reserve(
            8 * program.operators.len() + 16 * program.facts.len() + 64 * machine.groups.loose.len(),
        )?;
        let mut paid = vec![false; program.operators.len()];
        let mut matchings = Vec::new();
        for group in (0..machine.groups.groups.len()).filter(|&group| machine.groups.groups[group].pieces > 1)
        {
            budget.tick()?;
            matchings.extend(Matching::new(machine, aims, group, &mut paid, budget)?);
        }
        let cullings = Culling::all(machine, aims, &mut paid);
        Ok(Self {
            machine,
            variables: Variables::new(machine, aims),
            matchings,
            cullings,
            paid,
            _memory: memory,
        })
    }

    /// The best tables of at most about so many entries each.
    pub fn plan(&self, entries: usize) -> Plan {
        let planner = Planner::new(self.machine, &self.variables);
        let sums = planner.plan(entries);
        Plan { entries: sums.iter().flatten().map(|pattern| planner.entries(pattern)).sum(), sums }
    }

    /// Calls `table` for each pattern in the plan.
    fn project<T>(
        &self,
        plan: &Plan,
        budget: &Budget,
        mut table: impl FnMut(&Pattern, Projection) -> Result<T, Limit>,
    ) -> Result<Vec<Vec<T>>, Limit> {
        let each = plan.sums.iter().map(|sum| {
            let mut paid = self.paid.clone();
            let each = sum.iter().map(|pattern| {
                let (projection, _memory) =
                    Projection::new((self.machine, &self.variables), pattern, &mut paid, budget)?;
                table(pattern, projection)
            });
            each.collect()
        });
        each.collect()
    }

    /// Whether another level has left all of a plan's tables behind.
    pub fn is_shelved(&self, plan: &Plan, budget: &Budget) -> Result<bool, Limit> {
        let shelf = Shelf::of(&self.machine.level.mechanics);
        Ok(self
            .project(plan, budget, |_, projection| Ok(shelf.has(&projection)))?
            .concat()
            .into_iter()
            .all(|has| has))
    }

    /// Builds a plan's tables. With `share`, other levels can use them too.
    pub fn build(&'a self, plan: &Plan, share: bool, budget: &Budget) -> Result<Bound<'a>, Limit> {
        let shelf = share.then(|| Shelf::of(&self.machine.level.mechanics));
        let sums = self.project(plan, budget, |pattern, projection| {
            let fields = pattern.iter().map(|&variable| self.variables.list[variable].field);
            let digits =
                fields.zip(strides(&projection.sizes).into_iter().map(|stride| stride as usize)).collect();
            let distances = match &shelf {
                Some(shelf) => shelf.fetch(&Arc::new(projection), budget)?,
                None => Arc::new(Distances::new(&projection, budget)?),
            };
            Ok(Lookup { digits, distances })
        })?;
        Ok(Bound { groundwork: self, sums, entries: plan.entries })
    }
}

impl Bound<'_> {
    pub fn scratch(&self) -> BoundScratch {
        BoundScratch(self.groundwork.matchings.iter().map(|_| MatchingScratch::default()).collect())
    }

    /// No solution from here costs less. `None` if there is none.
    #[inline(always)]
    pub fn of(&self, key: &[u64], scratch: &mut BoundScratch) -> Option<Cost> {
        let Groundwork { machine, matchings, cullings, .. } = self.groundwork;
        let mut total: Cost = 0;
        for sum in &self.sums {
            let mut own = 0;
            for Lookup { digits, distances } in sum {
                own += distances.get(digits.iter().map(|(field, stride)| field.read(key) * stride).sum())?;
            }
            total = total.max(own);
        }
        for (matching, scratch) in matchings.iter().zip(&mut scratch.0) {
            total += matching.bound(machine, key, scratch)?;
        }
        Some(cullings.iter().fold(total, |total, culling| total.saturating_add(culling.bound(key))))
    }

    /// Whether it can ever tell of more than a move or two, which is what repays its cost.
    pub fn is_telling(&self, move_cost: Cost) -> bool {
        let longest = |sum: &Vec<Lookup>| sum.iter().map(|lookup| lookup.distances.longest).sum::<Cost>();
        let Groundwork { matchings, cullings, .. } = self.groundwork;
        !matchings.is_empty()
            || !cullings.is_empty()
            || self.sums.iter().any(|sum| longest(sum) > move_cost.saturating_mul(2))
    }

    /// Its parts, in words.
    pub fn names(&self) -> Vec<String> {
        let Groundwork { matchings, cullings, .. } = self.groundwork;
        let tables = self.sums.iter().map(Vec::len).sum::<usize>();
        let mut names = Vec::new();
        names.extend(
            (tables > 0).then(|| format!("pattern databases ({tables}, with {} entries)", self.entries)),
        );
        if !matchings.is_empty() {
            names.extend(
                ["matching of pieces to goal cells", "dead cells", "frozen pieces"].map(String::from),
            );
        }
        names.extend((!cullings.is_empty()).then(|| "count of pieces to remove".into()));
        names
    }
}
