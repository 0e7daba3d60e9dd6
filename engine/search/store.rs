//! A set of states that numbers them in the order they came.

use std::ops::Range;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::index::{Index, LOOKAHEAD};
use super::slots::Slots;
use super::{Budget, Limit, Reservation, States};

/// The number of a state in a [`Store`], from zero.
pub(crate) type Id = u32;

const FIRST_SLOTS: usize = 1 << 12;
/// Below this many slots memory hardly matters, so an index grows fourfold when half full.
const SMALL_SLOTS: usize = 1 << 20;
/// How many states are entered into a new index between two looks at the clock.
const REBUILD_STEP: usize = 1 << 14;

/// Each state once, in an append-only list, with an index to find it by.
///
/// The index is rebuilt from the list when it grows, so the old one is freed first. Both count
/// against the memory budget.
pub(crate) struct Store<L> {
    states: L,
    slots: Slots,
    /// How many states the index can take.
    capacity: u32,
    lean: bool,
    slot_memory: Reservation,
    state_memory: Reservation,
}

impl<L: States> Store<L> {
    /// A store of the states in `first`, which are distinct. Its index takes at most 11.5 bytes a
    /// state, once it is large.
    pub(crate) fn new(first: L, budget: &Budget) -> Result<Self, Limit> {
        let mut store = Self {
            states: first,
            slots: Slots::none(),
            capacity: 0,
            lean: false,
            slot_memory: budget.empty_reservation(),
            state_memory: budget.empty_reservation(),
        };
        store.make_room(1, budget)?;
        Ok(store)
    }

    /// Trades some speed for an index of at most 7.5 bytes a state.
    pub(crate) fn lean(self) -> Self {
        Self { lean: true, ..self }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: Id) -> &L::State {
        self.states.get(id as usize)
    }

    pub(crate) fn states(&self) -> &L {
        &self.states
    }

    pub(crate) fn into_states(self) -> L {
        self.states
    }

    /// Keeps only the states with these distinct ids, in this order.
    pub(super) fn into_path(self, ids: impl Iterator<Item = usize>) -> L {
        let mut all = self.into_states();
        let mut path = all.empty_like();
        ids.for_each(|id| path.take_from(&mut all, id));
        path
    }

    #[inline]
    pub(crate) fn find(&self, state: &L::State) -> Option<Id> {
        self.probe(state, L::hash(state)).ok()
    }

    /// The id of a state of `list`, which is taken from there if it is new, and whether it was.
    pub(crate) fn intern(&mut self, list: &mut L, at: usize, budget: &Budget) -> Result<(Id, bool), Limit> {
        self.make_room(1, budget)?;
        let hash = L::hash(list.get(at));
        Ok(match self.probe(list.get(at), hash) {
            Ok(id) => (id, false),
            Err(slot) => (self.insert(slot, hash, list, at), true),
        })
    }

    /// Interns all of `list` in order, with prefetching, and replaces `ids` with their ids. New
    /// states are taken from the list, and get the ids from the old `len` on.
    pub(crate) fn intern_all(
        &mut self,
        list: &mut L,
        ids: &mut Vec<Id>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.make_room(list.len(), budget)?;
        ids.clear();
        ids.resize(list.len(), 0);
        let (index, states) = self.split();
        let mut hashes = Hashes::new(index, list);
        for (at, id) in ids.iter_mut().enumerate() {
            let hash = hashes.take(index, list, at);
            let state = list.get(at);
            *id = index.find(hash, |id| states.get(id as usize) == state).unwrap_or_else(|slot| {
                let id = states.len() as Id;
                index.set(slot, hash, id);
                states.take_from(list, at);
                id
            });
        }
        Ok(())
    }

    /// The id of `state`, or else the slot to [`insert`](Self::insert) it at.
    #[inline(always)]
    pub(super) fn probe(&self, state: &L::State, hash: u64) -> Result<Id, usize> {
        self.index().find(hash, |id| self.get(id) == state)
    }

    /// Needs room to have been made before the probe.
    #[inline(always)]
    pub(super) fn insert(&mut self, slot: usize, hash: u64, list: &mut L, at: usize) -> Id {
        let id = self.len() as Id;
        self.index().set(slot, hash, id);
        self.states.take_from(list, at);
        id
    }

    #[inline(always)]
    pub(super) fn index(&self) -> Index<'_> {
        Index::new(&self.slots, self.capacity)
    }

    /// For a caller that makes room first, and keeps the two in step.
    #[inline(always)]
    pub(super) fn split(&mut self) -> (Index<'_>, &mut L) {
        (Index::new(&self.slots, self.capacity), &mut self.states)
    }

    /// Whether `additional` states fit without a new index.
    #[inline(always)]
    pub(super) fn index_has_room(&self, additional: usize) -> bool {
        self.len() + additional <= self.capacity as usize
    }

    /// Prepares for `additional` new states. After an error, states can still be read by id, but
    /// perhaps no longer found.
    #[inline]
    pub(super) fn make_room(&mut self, additional: usize, budget: &Budget) -> Result<(), Limit> {
        if !self.index_has_room(additional) {
            self.grow(additional, budget)?;
        }
        self.state_memory.cover((self.len() + additional).saturating_mul(self.states.state_bytes()))?;
        self.states.make_room(additional).map_err(|_| Limit::Memory)
    }

    #[cold]
    fn grow(&mut self, additional: usize, budget: &Budget) -> Result<(), Limit> {
        self.replace_index(additional)?;
        (0..self.len().div_ceil(REBUILD_STEP)).try_for_each(|step| {
            self.index().enter_all::<false>(self.rebuild_step(step), |id| L::hash(self.states.get(id)));
            if step == 0 { Ok(()) } else { budget.check() }
        })
    }

    /// Swaps the index for an empty one that has room for `additional` states more.
    fn replace_index(&mut self, additional: usize) -> Result<(), Limit> {
        let needed = u32::try_from(self.len() + additional).map_err(|_| Limit::States)?;
        let mut slots = self.next_size(self.slots.len());
        while self.capacity_of(slots) < needed {
            slots = self.next_size(slots);
        }
        self.slot_memory.resize(slots.saturating_mul(size_of::<u32>()))?;
        (self.slots, self.capacity) = (Slots::none(), 0);
        (self.slots, self.capacity) = (Slots::zeroed(slots)?, self.capacity_of(slots));
        Ok(())
    }

    fn next_size(&self, slots: usize) -> usize {
        match slots {
            0 => FIRST_SLOTS,
            1..SMALL_SLOTS => slots * 4,
            _ if self.lean => slots.saturating_add(slots / 2),
            _ => slots.saturating_mul(2),
        }
    }

    fn capacity_of(&self, slots: usize) -> u32 {
        let tenths = match slots {
            0..SMALL_SLOTS => 5,
            _ if self.lean => 8,
            _ => 7,
        };
        u32::try_from(slots / 10 * tenths).unwrap_or(u32::MAX)
    }

    fn rebuild_step(&self, step: usize) -> Range<usize> {
        step * REBUILD_STEP..self.len().min((step + 1) * REBUILD_STEP)
    }
}

impl<L: States + Sync> Store<L> {
    /// Grows the index on the threads of the current pool.
    pub(super) fn grow_in_parallel(&mut self, additional: usize, budget: &Budget) -> Result<(), Limit> {
        self.replace_index(additional)?;
        (0..self.len().div_ceil(REBUILD_STEP)).into_par_iter().try_for_each(|step| {
            self.index().enter_all::<true>(self.rebuild_step(step), |id| L::hash(self.states.get(id)));
            budget.check()
        })
    }
}

/// The hashes of a list's states, each worked out, and its slot prefetched, some probes early.
pub(super) struct Hashes([u64; Self::RING]);

impl Hashes {
    const RING: usize = LOOKAHEAD.next_power_of_two();

    #[inline(always)]
    pub(super) fn new<L: States>(index: Index, list: &L) -> Self {
        let mut hashes = Self([0; Self::RING]);
        for at in 0..list.len().min(LOOKAHEAD) {
            hashes.prepare(index, list, at);
        }
        hashes
    }

    /// The hash of the state at `at`, which must count up from zero.
    #[inline(always)]
    pub(super) fn take<L: States>(&mut self, index: Index, list: &L, at: usize) -> u64 {
        let hash = self.0[at % Self::RING];
        if at + LOOKAHEAD < list.len() {
            self.prepare(index, list, at + LOOKAHEAD);
        }
        hash
    }

    #[inline(always)]
    fn prepare<L: States>(&mut self, index: Index, list: &L, at: usize) {
        let hash = L::hash(list.get(at));
        index.prefetch(hash);
        self.0[at % Self::RING] = hash;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Keys, Solver, WideKeys};

    #[test]
    fn ids_are_dense_and_survive_growth() {
        const STATES: u64 = 1_000_000;
        let budget = Budget::start(&Solver::new());
        let mut store = Store::new(Vec::<u64>::new(), &budget).unwrap();
        let mut ids = Vec::new();
        for first in (0..STATES).step_by(500) {
            let numbers = first.saturating_sub(100)..first + 500;
            store.intern_all(&mut numbers.clone().map(|n| n << 20).collect(), &mut ids, &budget).unwrap();
            assert!(ids.iter().map(|&id| u64::from(id)).eq(numbers));
        }
        assert_eq!(store.len() as u64, STATES);
        assert!((0..STATES).step_by(97).all(|n| store.find(&(n << 20)) == Some(n as Id)));
        assert_eq!(store.find(&1), None);
    }

    #[test]
    fn wide_keys_differ_in_any_word() {
        let budget = Budget::start(&Solver::new());
        let mut list = WideKeys::with_width(3);
        let mut store = Store::new(list.empty_like(), &budget).unwrap();
        for key in [[1, 2, 3], [1, 2, 4], [1, 2, 3], [0, 2, 3]] {
            list.push_key(&key);
        }
        let found = [0, 1, 2, 3].map(|at| store.intern(&mut list, at, &budget).unwrap());
        assert_eq!(found, [(0, true), (1, true), (0, false), (2, true)]);
        assert_eq!(store.get(2), [0, 2, 3]);
    }

    #[test]
    fn growth_heeds_the_clock() {
        let budget = Budget::start(&Solver::new().timeout(std::time::Duration::ZERO));
        assert_eq!(Store::new((0..100_000).collect::<Vec<u64>>(), &budget).err(), Some(Limit::Time));
    }
}
