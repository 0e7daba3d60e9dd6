//! What can be proved of one state: that it is lost, or how many pushes it needs at least.
//!
//! The bound is the cheapest assignment of boxes to targets, with the boxes that are frozen on targets as walls,
//! or the sum with conflicts where that is higher. The prices in that assignment's dual also bound each successor, at next to no cost.

use std::rc::Rc;

use super::conflicts::Conflicts;
use super::corrals::{CorralDeadlocks, frozen};
use super::distances::{PushDistances, TOO_FAR};
use super::sites::{Site, SiteSet};
use super::yard::{Yard, YardState};
use crate::search::{Budget, Cost, Limit};
use crate::solve::heuristics::Assignment;

/// More than any sum of real distances.
const IMPOSSIBLE: i64 = 1 << 32;
/// The tables of distances are forgotten when they take so much.
const MOST_TABLE_BYTES: usize = 32 << 20;
/// Conflicts are looked for once the search has done so much work for each set of boxes, and if the memory limit
/// has so much for each.
const WORK_PER_SET: u64 = 10;
const BYTES_PER_SET: u64 = 2048;

pub(super) struct Judge<'a> {
    yard: &'a Yard,
    /// For each set of frozen boxes.
    tables: foldhash::HashMap<SiteSet, Rc<PushDistances>>,
    table_bytes: usize,
    corrals: CorralDeadlocks,
    conflicts: Option<Conflicts>,
    /// These four are about the state that was judged last.
    distances: Rc<PushDistances>,
    assignment: Assignment,
    walker: Site,
    /// How far the assignment, and the sum with conflicts, fall short of the bound.
    lags: [i64; 2],
    work: u64,
    most_table_bytes: usize,
    budget: &'a Budget,
}

impl<'a> Judge<'a> {
    pub fn new(yard: &'a Yard, budget: &'a Budget) -> Result<Self, Limit> {
        Ok(Self {
            yard,
            tables: Default::default(),
            table_bytes: 0,
            corrals: CorralDeadlocks::new(budget),
            distances: Rc::new(PushDistances::new(yard, SiteSet::default(), budget)?),
            assignment: Assignment::default(),
            walker: 0,
            lags: [0; 2],
            conflicts: None,
            work: 0,
            most_table_bytes: MOST_TABLE_BYTES.min(budget.memory_limit() / 16),
            budget,
        })
    }

    /// The work so far, in units of about one flood of the floor.
    pub fn work(&self) -> u64 {
        self.work + 2 * self.corrals.work
    }

    /// The fewest pushes that a solution could take. `None` if there is none.
    pub fn bound(&mut self, state: &YardState, reach: SiteSet) -> Result<Option<Cost>, Limit> {
        let walls = frozen(self.yard, state.boxes, reach);
        self.work += 2;
        if !walls.is_within(&self.yard.targets) {
            return Ok(None);
        }
        if !self.tables.contains_key(&walls) {
            if self.table_bytes > self.most_table_bytes {
                (self.tables, self.table_bytes) = Default::default();
            }
            let table = PushDistances::new(self.yard, walls, self.budget)?;
            self.work += 2 * table.targets.len() as u64;
            self.table_bytes += table.bytes();
            self.tables.insert(walls, Rc::new(table));
        }
        (self.distances, self.walker) = (Rc::clone(&self.tables[&walls]), state.walker);
        let rows: Vec<&[u16]> =
            (state.boxes - walls).iter().map(|site| self.distances.of(site, state.walker)).collect();
        self.work += rows.len() as u64;
        let total = self.assignment.solve(rows.len(), rows.len(), |row, column| wide(rows[row][column]));
        let Some(summed) = self.conflicts.as_mut().map_or(Some(0), |it| it.bound(state)) else {
            return Ok(None);
        };
        self.work += self.conflict_size() as u64 * 2 - 2;
        let bound = total.max(summed);
        self.lags = [bound - total, bound - summed];
        Ok((total < IMPOSSIBLE).then_some(bound as Cost))
    }

    /// Looks for conflicts among more boxes, if that takes less than so much work.
    pub fn deepen(&mut self, work: u64) -> Result<(), Limit> {
        let (budget, start) = (self.budget, self.yard.start);
        let conflicts = match &mut self.conflicts {
            Some(conflicts) => conflicts,
            None => {
                let distances = PushDistances::new(self.yard, SiteSet::default(), budget)?;
                let rows: Vec<&[u16]> =
                    start.boxes.iter().map(|site| distances.of(site, start.walker)).collect();
                self.assignment.solve(rows.len(), rows.len(), |row, column| wide(rows[row][column]));
                let prices = (0..rows.len()).map(|column| self.assignment.price(column)).collect();
                self.conflicts.insert(Conflicts::new(distances, prices, budget))
            }
        };
        match conflicts.next_sets(self.yard) {
            Some(sets)
                if sets * WORK_PER_SET <= work && sets <= budget.memory_limit() as u64 / BYTES_PER_SET =>
            {
                conflicts.grow(self.yard, budget)
            }
            _ => Ok(()),
        }
    }

    /// The most boxes in a conflict that it knows of.
    pub fn conflict_size(&self) -> usize {
        self.conflicts.as_ref().map_or(1, |conflicts| conflicts.size)
    }

    /// The slower test, for a state that is about to be expanded.
    pub fn is_shut_in(&mut self, state: &YardState, reach: SiteSet) -> Result<bool, Limit> {
        self.corrals.is_deadlocked(self.yard, state, reach)
    }

    /// The last state's bound rises by at least this when one box is moved. `None` if that box is then lost.
    pub fn rise(&self, from: Site, to: Site, walker: Site) -> Option<i64> {
        let price = |site, walker| {
            let row = self.distances.of(site, walker).iter().enumerate().filter(|(_, way)| **way != TOO_FAR);
            row.map(|(column, &way)| i64::from(way) - self.assignment.price(column)).min()
        };
        let rise = price(to, walker)? - price(from, self.walker)? - self.lags[0];
        let Some(conflicts) = &self.conflicts else { return Some(rise) };
        let change = conflicts.potential(to, walker)? - conflicts.potential(from, self.walker)?;
        Some(rise.max(change - conflicts.share(from) - self.lags[1]))
    }
}

#[inline(always)]
fn wide(distance: u16) -> i64 {
    if distance == TOO_FAR { IMPOSSIBLE } else { distance.into() }
}
