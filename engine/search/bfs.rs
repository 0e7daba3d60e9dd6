//! Breadth-first search.
//!
//! States are numbered in the order found, so the store is also the queue, and a layer is a range
//! of ids. No state records its parent: the number of new children of each is enough to find it.

use std::mem::replace;

use super::batch::Batch;
use super::column::Column;
use super::meter::{EarlyEnd, Meter};
use super::run::Found;
use super::{Cost, Id, Limit, Path, SearchError, Space, States, Store};

pub(super) struct Bfs<'a, S: Space> {
    pub(super) space: &'a S,
    pub(super) store: Store<S::States>,
    /// For each expanded state, how many states it was the first to reach.
    pub(super) children: Column,
    /// The next state to expand.
    pub(super) next: usize,
    /// The cost of every move so far.
    step: Option<Cost>,
    scratch: S::Scratch,
    batch: Batch<S::States>,
    /// How many states were stored before each one that the prefilter kept, and after the last.
    stored_before: Vec<Id>,
}

/// Searches layer by layer. `expand_layer` does the work of [`Bfs::expand_up_to`].
pub(super) fn search<'a, S: Space>(
    space: &'a S,
    meter: &mut Meter,
    mut expand_layer: impl FnMut(&mut Bfs<'a, S>, usize, &mut Meter) -> Result<bool, EarlyEnd>,
) -> Found<S> {
    if !S::OPAQUE && space.uniform_cost().is_none() {
        return Err(SearchError::CostsDiffer.into());
    }
    let mut bfs = Bfs::new(space, meter)?;
    if space.is_goal(bfs.store.get(0)) {
        return Ok(Some(bfs.into_path()));
    }
    let mut depth: Cost = 0;
    while bfs.next < bfs.store.len() {
        // The moves out of this layer count towards the bound only if their cost is known.
        meter.lower_bound = bfs.step.unwrap_or(0).saturating_mul(depth + Cost::from(!S::OPAQUE));
        depth += 1;
        let layer_end = bfs.store.len();
        if expand_layer(&mut bfs, layer_end, meter)? {
            bfs.check_remaining_costs(layer_end, meter)?;
            if bfs.step.unwrap_or(0).saturating_mul(depth) == Cost::MAX {
                return Err(SearchError::CostOverflow.into());
            }
            return Ok(Some(bfs.into_path()));
        }
    }
    Ok(None)
}

impl<'a, S: Space> Bfs<'a, S> {
    fn new(space: &'a S, meter: &mut Meter) -> Result<Self, EarlyEnd> {
        meter.new_state()?;
        let store = Store::new(space.start(), meter.budget)?;
        Ok(Self {
            space,
            children: Column::new(),
            next: 0,
            step: space.uniform_cost(),
            scratch: space.scratch(),
            batch: Batch::new(space, store.states()),
            stored_before: Vec::new(),
            store,
        })
    }

    /// Expands the states below the id `end`, or until it stores a goal, which it then tells.
    ///
    /// Whatever ends the search is met, and counted, as if states were expanded one at a time.
    pub(super) fn expand_up_to(&mut self, end: usize, meter: &mut Meter) -> Result<bool, EarlyEnd> {
        while self.next < end {
            let filled = self.fill_batch(end, meter);
            if self.store_batch(meter)? {
                return Ok(true);
            }
            filled?;
        }
        Ok(false)
    }

    fn fill_batch(&mut self, end: usize, meter: &mut Meter) -> Result<(), EarlyEnd> {
        let (space, store, scratch, step) = (self.space, &self.store, &mut self.scratch, &mut self.step);
        self.batch.fill(self.next..end, |id, out| {
            meter.expansion()?;
            let first = out.len();
            space.expand(scratch, store.get(id), out)?;
            if S::OPAQUE && (first..out.len()).any(|at| *step.get_or_insert(out.cost(at)) != out.cost(at)) {
                return Err(SearchError::CostsDiffer.into());
            }
            Ok(())
        })
    }

    /// Stores the batch's new states, up to the first goal if there is one.
    fn store_batch(&mut self, meter: &mut Meter) -> Result<bool, EarlyEnd> {
        meter.memory.cover(self.children.bytes() + self.batch.bytes())?;
        self.batch.sift(&self.store);
        self.store.make_room(self.batch.kept().len(), meter.budget)?;
        let last = self.store_kept(meter.max_states);
        if let Some((at, _)) = last {
            self.batch.end_at(at);
            meter.counts.expanded = (self.next + self.batch.parents()) as u64;
        }
        let mut before = self.stored_before[0];
        let counts = self
            .batch
            .kept_ends()
            .map(|end| self.stored_before[end] - replace(&mut before, self.stored_before[end]));
        self.children.extend(counts, meter.budget)?;
        self.next += self.batch.parents();
        meter.counts.generated += self.batch.generated() as u64;
        meter.counts.stored = self.store.len() as u64;
        match last {
            None => Ok(false),
            Some((_, Last::Goal)) => Ok(true),
            Some((_, Last::OverLimit)) => Err(Limit::States.into()),
        }
    }

    /// Stores what the prefilter kept. If it ends early, it gives the place of the last successor.
    fn store_kept(&mut self, max_states: u64) -> Option<(usize, Last)> {
        let (mut index, states) = self.store.split();
        let (kept, successors) = self.batch.kept_mut();
        self.stored_before.resize(self.stored_before.len().max(kept.len() + 1), 0);
        self.stored_before[0] = states.len() as Id;
        for (&(at, hash), stored) in kept.iter().zip(&mut self.stored_before[1..]) {
            let state = successors.get(at);
            *stored = states.len() as Id;
            let Err(slot) = index.find(hash, |id| states.get(id as usize) == state) else { continue };
            if u64::from(*stored) >= max_states {
                return Some((at, Last::OverLimit));
            }
            let is_goal = self.space.is_goal(state);
            index.set(slot, hash, *stored);
            states.take_from(successors, at);
            *stored += 1;
            if is_goal {
                return Some((at, Last::Goal));
            }
        }
        None
    }

    /// Where costs are only learnt by expanding, the rest of the last layer could still hide a
    /// cheaper move.
    fn check_remaining_costs(&mut self, layer_end: usize, meter: &mut Meter) -> Result<(), EarlyEnd> {
        let stored_up_to = self.next;
        while S::OPAQUE && self.next < layer_end {
            self.fill_batch(layer_end, meter)?;
            self.next += self.batch.parents();
        }
        self.next = stored_up_to;
        Ok(())
    }

    /// The path to the state that was stored last.
    fn into_path(self) -> Path<S::States> {
        let mut id = self.store.len() - 1;
        let mut ids = vec![id];
        let mut first_child = self.store.len();
        for parent in (0..self.next).rev() {
            first_child -= self.children.get(parent) as usize;
            if first_child <= id {
                id = parent;
                ids.push(id);
            }
        }
        let costs = vec![self.step.unwrap_or(0); ids.len() - 1];
        Path { states: self.store.into_path(ids.into_iter().rev()), costs }
    }
}

/// Why a successor ended the search.
#[derive(Clone, Copy)]
enum Last {
    Goal,
    OverLimit,
}
