//! One thread's share of the expansions in a round of parallel breadth-first search.

use std::ops::Range;

use super::batch::Batch;
use super::budget::Pace;
use super::index::part_of;
use super::{Budget, Reservation, Space, States, Store};

/// A run of parents, and their candidates: the successors that the store seems to lack.
///
/// The alignment keeps threads off each other's cache lines.
#[repr(align(128))]
pub(super) struct Part<L> {
    pub(super) parents: Range<usize>,
    pub(super) candidates: L,
    /// The number of the first candidate within the round.
    pub(super) first: usize,
    /// Where each parent's candidates end.
    pub(super) ends: Vec<u32>,
    /// For each shard of the index, the places of the candidates that hash to it.
    pub(super) by_shard: Vec<Places>,
    pub(super) generated: usize,
    batch: Batch<L>,
    memory: Reservation,
}

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Places(pub(super) Vec<u32>);

impl<L: States> Part<L> {
    pub(super) fn new(space: &impl Space<States = L>, like: &L, budget: &Budget) -> Self {
        Self {
            parents: 0..0,
            candidates: like.empty_like(),
            first: 0,
            ends: Vec::new(),
            by_shard: Vec::new(),
            generated: 0,
            batch: Batch::new(space, like),
            memory: budget.empty_reservation(),
        }
    }

    /// Finds the candidates, or gives `None` at a goal, an error or a limit.
    pub(super) fn gather(
        &mut self,
        space: &impl Space<States = L>,
        store: &Store<L>,
        shards: usize,
        budget: &Budget,
    ) -> Option<()> {
        let (mut scratch, pace) = (space.scratch(), Pace::new(Pace::LONGEST_STRIDE));
        self.clear(shards);
        while self.ends.len() < self.parents.len() {
            let expand = |id, out: &mut _| {
                budget.tick_at(&pace).map_err(drop)?;
                space.expand(&mut scratch, store.get(id), out).map_err(drop)
            };
            self.batch.fill(self.parents.start + self.ends.len()..self.parents.end, expand).ok()?;
            self.batch.sift(store);
            self.take_batch()?;
            self.memory.cover(self.bytes()).ok()?;
        }
        (0..self.candidates.len()).all(|at| !space.is_goal(self.candidates.get(at))).then_some(())
    }

    fn clear(&mut self, shards: usize) {
        self.candidates.clear();
        self.ends.clear();
        self.by_shard.resize_with(shards, Places::default);
        self.by_shard.iter_mut().for_each(|places| places.0.clear());
        self.generated = 0;
    }

    fn take_batch(&mut self) -> Option<()> {
        let first = self.candidates.len() as u32;
        let end = u32::try_from(self.candidates.len() + self.batch.kept().len()).ok()?;
        self.generated += self.batch.generated();
        self.ends.extend(self.batch.kept_ends().map(|end| first + end as u32));
        let (kept, successors) = self.batch.kept_mut();
        let shards = self.by_shard.len();
        for (&(at, hash), place) in kept.iter().zip(first..end) {
            self.by_shard[part_of(hash, shards)].0.push(place);
            self.candidates.take_from(successors, at);
        }
        Some(())
    }

    /// What it holds, and what the shards' owners will hold for it.
    fn bytes(&self) -> usize {
        let notes =
            self.candidates.len() * size_of::<(usize, [u32; 3])>() + size_of_val(self.ends.as_slice());
        self.batch.bytes() + self.candidates.bytes() + notes
    }
}
