//! Breadth-first search on several threads, with the same ids, counts and path as on one.
//!
//! A large layer is taken in rounds. Each round gives every thread a run of parents, and has three
//! phases:
//!
//! 1. Expand, and keep as candidates the successors that the store seems to lack. This changes nothing.
//! 2. Give the candidates provisional ids in order. Each thread owns a shard of the index, and
//!    enters the candidates that hash to it in that order. So of equal ones the first wins, as it
//!    would on a single thread.
//! 3. Give the winners their final ids, and append them to the store.
//!
//! If the first phase meets anything that could end the search, the round is done again by the
//! sequential code, which so decides every ending.

use std::ops::Range;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};

use super::bfs;
use super::column::Column;
use super::index::IndexMut;
use super::meter::{EarlyEnd, Meter};
use super::part::Part;
use super::prefilter::for_each_where;
use super::run::Found;
use super::{Budget, Id, Limit, Space, States, Store};

/// A thread is worth waking for this many parents.
const LEAST_PARENTS: usize = if cfg!(test) { 8 } else { 1024 };
/// A thread's parents take this many bytes, so that the slots they touch stay in its cache.
const PART_BYTES: usize = if cfg!(test) { 512 } else { 64 << 10 };

pub(super) fn search<S: Space<States: Send + Sync> + Sync>(space: &S, meter: &mut Meter) -> Found<S> {
    let mut team = Team { space, parts: Vec::new(), owners: Vec::new(), winners: Winners::default() };
    bfs::search(space, meter, |bfs, end, meter| {
        while end - bfs.next >= 2 * LEAST_PARENTS && meter.budget.threads() > 1 {
            let (store, children, parents) = (&mut bfs.store, &mut bfs.children, bfs.next..end);
            // Inside the pool, phases and rounds follow each other without a thread falling asleep.
            let declined = rayon::scope(|_| team.rounds(parents, store, children, meter))?;
            bfs.next = declined.start;
            if bfs.expand_up_to(declined.end, meter)? {
                return Ok(true);
            }
        }
        bfs.expand_up_to(end, meter)
    })
}

struct Team<'a, S: Space> {
    space: &'a S,
    parts: Vec<Part<S::States>>,
    owners: Vec<Owner>,
    winners: Winners,
}

/// What one thread did with its shard. The alignment keeps threads off each other's cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Owner {
    /// The candidates that it entered, as a list and as a bit for each.
    entries: Vec<Entry>,
    won: Vec<u64>,
    /// The hashes and numbers of candidates whose probes left the shard.
    strays: Vec<(u64, usize)>,
}

/// A candidate that was given a slot.
struct Entry {
    slot: usize,
    /// The part of the hash that a slot can hold.
    tag: u32,
    number: u32,
}

impl Entry {
    #[inline(always)]
    fn enter(index: &mut IndexMut, slot: usize, hash: u64, number: usize, id: Id) -> Self {
        index.set(slot, hash, id);
        Self { slot, tag: hash as u32, number: number as u32 }
    }
}

/// The candidates that turned out to be new. Candidates are numbered from zero in each round.
#[derive(Default)]
struct Winners {
    bits: Vec<u64>,
    /// How many bits are set before each word.
    before: Vec<Id>,
}

impl<S: Space<States: Send + Sync> + Sync> Team<'_, S> {
    /// Expands `parents` up to a round that must be left to the sequential code, and gives that
    /// round's parents. If there is no such round, they are the empty range at the end.
    fn rounds(
        &mut self,
        mut parents: Range<usize>,
        store: &mut Store<S::States>,
        children: &mut Column,
        meter: &mut Meter,
    ) -> Result<Range<usize>, EarlyEnd> {
        while !parents.is_empty() {
            let round = self.share_out(&parents, store.states(), meter.budget);
            meter.check()?;
            let Some(candidates) = self.gather(round.len(), store, meter) else { return Ok(round) };
            store.make_room_in_parallel(candidates, self.owners.len(), meter.budget)?;
            let strays = self.claim(store, candidates);
            self.commit(store, children, &strays, meter.budget)?;
            meter.counts.expanded += round.len() as u64;
            meter.counts.generated += self.parts.iter().map(|part| part.generated as u64).sum::<u64>();
            meter.counts.stored = store.len() as u64;
            meter.memory.cover(children.bytes())?;
            parents.start = round.end;
        }
        Ok(parents)
    }

    /// Gives each part its share of the next round, and returns the whole round's parents.
    fn share_out(&mut self, parents: &Range<usize>, like: &S::States, budget: &Budget) -> Range<usize> {
        let threads =
            budget.threads().min(rayon::current_num_threads()).min(parents.len().div_ceil(LEAST_PARENTS));
        self.parts.resize_with(threads, || Part::new(self.space, like, budget));
        self.owners.resize_with(threads, Owner::default);
        let rounds = parents.len().div_ceil(threads * (PART_BYTES / like.state_bytes().max(1)).max(1));
        let share = parents.len().div_ceil(threads * rounds);
        let end = self.parts.iter_mut().fold(parents.start, |first, part| {
            part.parents = first..parents.end.min(first + share);
            part.parents.end
        });
        parents.start..end
    }

    /// The first phase. It gives the number of candidates, unless the search could end here.
    fn gather(&mut self, parents: usize, store: &Store<S::States>, meter: &Meter) -> Option<usize> {
        if meter.counts.expanded + parents as u64 > meter.allowance {
            return None;
        }
        let shards = self.owners.len();
        self.parts
            .par_iter_mut()
            .try_for_each(|part| part.gather(self.space, store, shards, meter.budget))?;
        let candidates = self.parts.iter_mut().fold(0, |first, part| {
            part.first = first;
            first + part.candidates.len()
        });
        ((store.len() + candidates) as u64 <= meter.max_states).then_some(candidates)
    }

    /// The second phase. It gives the winners that no shard could take.
    fn claim(&mut self, store: &mut Store<S::States>, candidates: usize) -> Vec<Entry> {
        let (mut index, stored) = store.split();
        let round = Round { stored: &*stored, parts: &self.parts };
        let words = candidates / 64 + 1;
        let shards = index.shards(self.owners.len());
        self.owners
            .par_iter_mut()
            .zip(shards)
            .enumerate()
            .for_each(|(number, (owner, shard))| owner.claim(shard, number, words, &round));
        let bits = &mut self.winners.bits;
        bits.clear();
        bits.extend((0..words).map(|word| self.owners.iter().fold(0, |bits, owner| bits | owner.won[word])));
        // Equal states stray together, so they are still in order.
        let mut strays = Vec::new();
        for &(hash, number) in self.owners.iter().flat_map(|owner| &owner.strays) {
            if let Err(slot) = index.find(hash, |id| round.state(id) == round.state(round.id(number))) {
                bits[number / 64] |= 1 << (number % 64);
                strays.push(Entry::enter(&mut index, slot, hash, number, round.id(number)));
            }
        }
        self.winners.count();
        strays
    }

    /// The third phase. The shards split as in the second, so they tend to stay with their threads.
    fn commit(
        &mut self,
        store: &mut Store<S::States>,
        children: &mut Column,
        strays: &[Entry],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let (mut index, states) = store.split();
        let (winners, first_id) = (&self.winners, states.len() as Id);
        winners.renumber(&mut index, strays, first_id);
        let mut shards = index.shards(self.owners.len());
        let half = shards.len() / 2;
        let ((low_shards, high_shards), (low_owners, high_owners)) =
            (shards.split_at_mut(half), self.owners.split_at(half));
        let renumber = |shards: &mut [IndexMut], owners: &[Owner]| {
            shards
                .par_iter_mut()
                .zip(owners)
                .for_each(|(shard, owner)| winners.renumber(shard, &owner.entries, first_id));
        };
        let (lists, ends): (Vec<_>, Vec<_>) = self
            .parts
            .iter_mut()
            .map(|part| ((part.first, &mut part.candidates), (part.first, &part.ends)))
            .unzip();
        let append = || {
            renumber(low_shards, low_owners);
            lists.into_iter().for_each(|(first, candidates)| winners.take(first, candidates, states));
        };
        let count_children = || {
            renumber(high_shards, high_owners);
            ends.into_iter()
                .try_for_each(|(first, ends)| children.extend(winners.between(first, ends), budget))
        };
        rayon::join(append, count_children).1
    }
}

/// The states of a round, by their final or provisional ids.
struct Round<'a, L> {
    stored: &'a L,
    parts: &'a [Part<L>],
}

impl<L: States> Round<'_, L> {
    #[inline(always)]
    fn id(&self, candidate: usize) -> Id {
        (self.stored.len() + candidate) as Id
    }

    #[inline(always)]
    fn state(&self, id: Id) -> &L::State {
        let Some(number) = (id as usize).checked_sub(self.stored.len()) else {
            return self.stored.get(id as usize);
        };
        let part = &self.parts[self.parts.partition_point(|part| part.first <= number) - 1];
        part.candidates.get(number - part.first)
    }
}

impl Owner {
    fn claim<L: States>(&mut self, mut shard: IndexMut, shard_number: usize, words: usize, round: &Round<L>) {
        self.entries.clear();
        self.strays.clear();
        self.won.clear();
        self.won.resize(words, 0);
        for part in round.parts {
            let owned = &part.by_shard[shard_number].0;
            let state = |at: usize| part.candidates.get(owned[at] as usize);
            shard.for_each(
                0..owned.len(),
                |at| L::hash(state(at)),
                |shard, at, hash| {
                    let number = part.first + owned[at] as usize;
                    match shard.find_within(hash, |id| round.state(id) == state(at)) {
                        Some(Ok(_)) => {}
                        Some(Err(slot)) => {
                            self.entries.push(Entry::enter(shard, slot, hash, number, round.id(number)));
                            self.won[number / 64] |= 1 << (number % 64);
                        }
                        None => self.strays.push((hash, number)),
                    }
                },
            );
        }
    }
}

impl Winners {
    fn count(&mut self) {
        let mut total = 0;
        self.before.clear();
        self.before.extend(self.bits.iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        }));
    }

    /// How many candidates before this one won.
    #[inline(always)]
    fn before(&self, number: usize) -> Id {
        self.before[number / 64] + (self.bits[number / 64] & ((1 << (number % 64)) - 1)).count_ones()
    }

    fn renumber(&self, index: &mut IndexMut, entries: &[Entry], first_id: Id) {
        for entry in entries {
            index.set(entry.slot, entry.tag.into(), first_id + self.before(entry.number as usize));
        }
    }

    /// How many won in each run of candidates. The runs start at `first`, and `ends` count from it.
    fn between(&self, first: usize, ends: &[u32]) -> impl Iterator<Item = u32> {
        let mut so_far = self.before(first);
        ends.iter().map(move |&end| {
            let won = self.before(first + end as usize) - so_far;
            so_far += won;
            won
        })
    }

    /// Moves the winners among `candidates`, whose numbers start at `first`, to `states`.
    fn take<L: States>(&self, first: usize, candidates: &mut L, states: &mut L) {
        let won = |at: usize| self.bits[(first + at) / 64] >> ((first + at) % 64) & 1 == 1;
        for_each_where(0..candidates.len(), won, |at| states.take_from(candidates, at));
    }
}
