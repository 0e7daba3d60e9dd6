//! The open list of a *feature space search*, after Shoham and Schaeffer's FESS.
//!
//! Each state falls into a class by a few of its features, and the classes take turns. A state that makes progress
//! opens a new class, and so gets a full share of the work at once, while no class can starve the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sites::Site;
use crate::search::{Budget, Id, Limit, Reservation, ReservedVec};

/// A haul that is yet to be tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Errand {
    /// 0 if it is advised. A state weighs as much as all the hauls that led to it.
    pub weight: u16,
    /// Among equal weights the lowest goes first.
    pub rank: u64,
    pub from: Site,
    pub to: Site,
    pub walker: Site,
    pub shoves: u16,
}

/// The untried errands of one state, the best of which is at `next`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    weight: u32,
    rank: u64,
    state: Id,
    next: usize,
    end: usize,
}

pub(super) struct Agenda {
    numbers: foldhash::HashMap<u64, usize>,
    classes: Vec<BinaryHeap<Reverse<Pending>>>,
    turn: usize,
    errands: ReservedVec<Errand>,
    /// For the queues of the classes.
    memory: Reservation,
}

impl Agenda {
    pub fn new(budget: &Budget) -> Self {
        let (errands, memory) = (ReservedVec::new(budget), budget.empty_reservation());
        Self { numbers: Default::default(), classes: Vec::new(), turn: 0, errands, memory }
    }

    pub fn add(&mut self, class: u64, state: Id, weight: u32, errands: &mut [Errand]) -> Result<(), Limit> {
        errands.sort_unstable();
        let (Some(first), next) = (errands.first(), self.errands.len()) else { return Ok(()) };
        self.errands.extend(errands)?;
        let number = *self.numbers.entry(class).or_insert(self.classes.len());
        self.classes.resize_with(self.numbers.len(), BinaryHeap::new);
        let queue = &mut self.classes[number];
        if queue.len() == queue.capacity() {
            let more = queue.len().max(4);
            self.memory.resize(self.memory.size() + more * size_of::<Pending>())?;
            queue.reserve_exact(more);
        }
        let (weight, end) = (weight + u32::from(first.weight), self.errands.len());
        queue.push(Reverse(Pending { weight, rank: first.rank, state, next, end }));
        Ok(())
    }

    /// The lightest errand of the next class that has any, with its state and the weight that it leads to.
    pub fn take(&mut self) -> Option<(Id, u32, Errand)> {
        let count = self.classes.len();
        self.turn =
            (1..=count).map(|ahead| (self.turn + ahead) % count).find(|&it| !self.classes[it].is_empty())?;
        let Reverse(pending) = self.classes[self.turn].pop()?;
        let (errand, next) = (self.errands[pending.next], pending.next + 1);
        if let Some(later) = self.errands[next..pending.end].first() {
            let weight = pending.weight - u32::from(errand.weight) + u32::from(later.weight);
            self.classes[self.turn].push(Reverse(Pending { weight, rank: later.rank, next, ..pending }));
        }
        Some((pending.state, pending.weight, errand))
    }
}
