//! The lower bound of a level, put together from its parts.
//!
//! Parts may be added because each operator's cost is counted in only one of them.

use std::sync::Arc;

use super::Aims;
use super::culling::Culling;
use super::indexer::{Indexer, LANES};
use super::matching::{Matching, MatchingScratch};
use super::patterns::{Pattern, Planner};
use super::projection::Projection;
use super::regression::{Distances, Table};
use super::shelf::Shelf;
use super::variables::Variables;
use crate::packed::Machine;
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
    distances: Arc<Distances>,
    ends_sum: bool,
}

pub(crate) struct Bound<'a> {
    groundwork: &'a Groundwork<'a>,
    /// The tables of each sum in turn, and an indexer for every `LANES` of them.
    lookups: Vec<Lookup>,
    indexers: Vec<Indexer>,
    /// The highest total that the tables can give.
    longest: Cost,
    entries: usize,
}

pub(crate) struct BoundScratch<'a> {
    /// Each lookup's table, and whether it ends a sum. The shorter a lookup, the more cache misses overlap.
    tables: Vec<(Table<'a>, bool)>,
    matchings: Vec<MatchingScratch>,
}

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
        mut table: impl FnMut(Projection) -> Result<T, Limit>,
    ) -> Result<Vec<T>, Limit> {
        let mut tables = Vec::new();
        for sum in &plan.sums {
            let mut paid = self.paid.clone();
            for pattern in sum {
                let (projection, _memory) =
                    Projection::new((self.machine, &self.variables), pattern, &mut paid, budget)?;
                tables.push(table(projection)?);
            }
        }
        Ok(tables)
    }

    /// Whether another level has left all of a plan's tables behind.
    pub fn is_shelved(&self, plan: &Plan, budget: &Budget) -> Result<bool, Limit> {
        let shelf = Shelf::of(&self.machine.level.mechanics);
        Ok(!self.project(plan, budget, |projection| Ok(shelf.has(&projection)))?.contains(&false))
    }

    /// Builds a plan's tables. With `share`, other levels can use them too.
    pub fn build(&'a self, plan: &Plan, share: bool, budget: &Budget) -> Result<Bound<'a>, Limit> {
        let mut tables = if share {
            Shelf::of(&self.machine.level.mechanics).fetch(self.project(plan, budget, Ok)?, budget)?
        } else {
            self.project(plan, budget, |projection| Distances::new(&projection, budget).map(Arc::new))?
        }
        .into_iter();
        let (mut lookups, mut longest) = (Vec::new(), 0);
        for sum in &plan.sums {
            let own: Vec<_> = tables.by_ref().take(sum.len()).collect();
            longest = own.iter().map(|table| table.longest).sum::<Cost>().max(longest);
            lookups.extend(
                (1..).zip(own).map(|(count, distances)| Lookup { distances, ends_sum: count == sum.len() }),
            );
        }
        let weights: Vec<_> =
            plan.sums.iter().flatten().map(|pattern| self.variables.weights(pattern)).collect();
        let indexers = weights.chunks(LANES).map(Indexer::new).collect();
        Ok(Bound { groundwork: self, lookups, indexers, longest, entries: plan.entries })
    }
}

impl Bound<'_> {
    pub fn scratch(&self) -> BoundScratch<'_> {
        BoundScratch {
            tables: self.lookups.iter().map(|lookup| (lookup.distances.table(), lookup.ends_sum)).collect(),
            matchings: self.groundwork.matchings.iter().map(|_| MatchingScratch::default()).collect(),
        }
    }

    /// No solution from here costs less. `None` if there is none.
    #[inline(always)]
    pub fn of(&self, key: &[u64], scratch: &mut BoundScratch) -> Option<Cost> {
        let Groundwork { machine, matchings, cullings, .. } = self.groundwork;
        let (mut total, mut sum): (Cost, Cost) = (0, 0);
        for (indexer, tables) in self.indexers.iter().zip(scratch.tables.chunks(LANES)) {
            for (&(table, ends_sum), &place) in tables.iter().zip(&indexer.places(key)) {
                sum += table.get(place as usize)?;
                if ends_sum {
                    total = total.max(std::mem::take(&mut sum));
                }
            }
        }
        for (matching, scratch) in matchings.iter().zip(&mut scratch.matchings) {
            total += matching.bound(machine, key, scratch)?;
        }
        Some(cullings.iter().fold(total, |total, culling| total.saturating_add(culling.bound(key))))
    }

    /// Whether it can ever tell of more than a move or two, which is what repays its cost.
    pub fn is_telling(&self, move_cost: Cost) -> bool {
        let Groundwork { matchings, cullings, .. } = self.groundwork;
        !matchings.is_empty() || !cullings.is_empty() || self.longest > move_cost.saturating_mul(2)
    }

    /// Its parts, in words.
    pub fn names(&self) -> Vec<String> {
        let Groundwork { matchings, cullings, .. } = self.groundwork;
        let tables = self.lookups.len();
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
