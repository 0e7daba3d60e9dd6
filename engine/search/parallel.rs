//! Breadth-first search on several threads, with the same ids, counts and path as on one.
//!
//! A large layer is taken in rounds. Each round gives every thread a run of parents, and has three
//! phases:
//!
//! 1. Expand, and keep as candidates the successors that the store lacks. This changes nothing.
//! 2. Give the candidates provisional ids in order, and let them claim slots of the index. Of
//!    equal ones the lowest id wins, which is the one that a single thread would have met first.
//! 3. Number the winners, and append them to the store.
//!
//! If the first phase meets anything that could end the search, the round is done again by the
//! sequential code, which so decides every ending.

use std::ops::Range;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};

use super::bfs::{self, BATCH_BYTES, Bfs};
use super::budget::Pace;
use super::column::Column;
use super::index::{Claim, Index, LOOKAHEAD};
use super::meter::{Halt, Meter};
use super::run::Found;
use super::store::Hashes;
use super::{Budget, Id, Limit, Reservation, Space, States, Store, Successors};

/// Fewer parents than this aren't worth waking threads for.
const LEAST_PARENTS: usize = if cfg!(test) { 16 } else { 2048 };
/// A thread's parents take this many bytes, so that the slots they touch stay in its cache.
const PART_BYTES: usize = if cfg!(test) { 512 } else { 32 << 10 };
/// In place of a slot, this marks a candidate that lost to an equal one.
const LOST: usize = usize::MAX;

pub(super) fn search<S: Space<States: Send + Sync> + Sync>(space: &S, meter: &mut Meter) -> Found<S> {
    let mut team = Team { parts: Vec::new(), claims: Vec::new() };
    bfs::search(space, meter, |bfs, end, meter| {
        while end - bfs.next >= LEAST_PARENTS && meter.budget.threads() > 1 {
            let round_end = team.share_out(bfs, end, meter.budget);
            let (store, children) = (&mut bfs.store, &mut bfs.children);
            // Inside the pool, the phases follow each other without putting a thread to sleep.
            if rayon::scope(|_| team.round(space, store, children, meter))? {
                bfs.next = round_end;
            } else if bfs.expand_up_to(round_end, meter)? {
                return Ok(true);
            }
        }
        bfs.expand_up_to(end, meter)
    })
}

struct Team<L> {
    parts: Vec<Part<L>>,
    claims: Vec<Claims>,
}

/// One thread's parents and their candidates. The alignment keeps threads off each other's lines.
#[repr(align(128))]
struct Part<L> {
    parents: Range<usize>,
    batch: Successors<L>,
    /// Where in the batch each expansion's successors end, and how many end at each place.
    ends: Vec<usize>,
    ending_at: Vec<u32>,
    candidates: L,
    notes: Vec<Note>,
    generated: usize,
    /// The provisional id of the first candidate.
    first_id: usize,
    memory: Reservation,
}

/// What is known of a candidate.
struct Note {
    hash: u64,
    /// The empty slot where its probe ended.
    slot: usize,
    /// Counted from the part's first.
    parent: u32,
}

/// What became of one part's candidates.
#[derive(Default)]
#[repr(align(128))]
struct Claims {
    /// Each candidate's slot, or `LOST`.
    slots: Vec<usize>,
    /// The provisional ids of other parts' candidates that lost their slots to these.
    displaced: Vec<Id>,
    /// For each parent, how many of its candidates won.
    children: Vec<u32>,
    winners: usize,
    /// The final id of the first winner.
    first_id: usize,
}

impl<L: States + Send + Sync> Team<L> {
    /// Gives each part its parents for the next round, and returns the id after the last.
    fn share_out<S: Space<States = L>>(&mut self, bfs: &Bfs<S>, end: usize, budget: &Budget) -> usize {
        let (threads, states) = (budget.threads().min(rayon::current_num_threads()), bfs.store.states());
        self.parts.resize_with(threads, || Part::new(bfs.space, states, budget));
        self.claims.resize_with(threads, Claims::default);
        let rounds = (end - bfs.next).div_ceil(threads * (PART_BYTES / states.state_bytes().max(1)).max(1));
        let share = (end - bfs.next).div_ceil(threads * rounds);
        self.parts.iter_mut().fold(bfs.next, |first, part| {
            part.parents = first..end.min(first + share);
            part.parents.end
        })
    }

    /// Expands the parts' parents, or changes nothing and returns `false`.
    fn round<S: Space<States = L> + Sync>(
        &mut self,
        space: &S,
        store: &mut Store<L>,
        children: &mut Column,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        meter.check()?;
        let budget = meter.budget;
        let expanded =
            meter.counts.expanded + self.parts.iter().map(|part| part.parents.len() as u64).sum::<u64>();
        if expanded > meter.allowance
            || !self.parts.par_iter_mut().all(|part| part.gather(space, store, budget).is_some())
        {
            return Ok(false);
        }
        let end_id = self.parts.iter_mut().fold(store.len(), |first_id, part| {
            part.first_id = first_id;
            first_id + part.candidates.len()
        });
        let candidates = end_id - store.len();
        if end_id as u64 > meter.max_states {
            return Ok(false);
        }
        if !store.index_has_room(candidates) {
            store.grow_in_parallel(candidates, budget)?;
            return self.round(space, store, children, meter);
        }
        store.make_room(candidates, budget)?;
        self.claim(store);
        self.commit(store, children, budget)?;
        meter.counts.expanded = expanded;
        meter.counts.generated += self.parts.iter().map(|part| part.generated as u64).sum::<u64>();
        meter.counts.stored = store.len() as u64;
        meter.memory.cover(children.bytes())?;
        Ok(true)
    }

    fn claim(&mut self, store: &Store<L>) {
        let parts = &self.parts;
        self.claims
            .par_iter_mut()
            .zip(parts)
            .for_each(|(claims, part)| claims.make(part, parts, store.index()));
        for winner in 0..parts.len() {
            while let Some(id) = self.claims[winner].displaced.pop() {
                let (owner, at) = locate(parts, id).expect("only candidates are displaced");
                let claims = &mut self.claims[owner];
                claims.slots[at] = LOST;
                claims.children[parts[owner].notes[at].parent as usize] -= 1;
                claims.winners -= 1;
            }
        }
        self.claims.iter_mut().fold(store.len(), |first_id, claims| {
            claims.first_id = first_id;
            first_id + claims.winners
        });
    }

    fn commit(&mut self, store: &mut Store<L>, children: &mut Column, budget: &Budget) -> Result<(), Limit> {
        let (index, states) = store.split();
        self.parts
            .par_iter_mut()
            .zip(&self.claims)
            .for_each(|(part, claims)| part.keep_winners(claims, index));
        for (part, claims) in self.parts.iter_mut().zip(&self.claims) {
            (0..claims.winners).for_each(|at| states.take_from(&mut part.batch.states, at));
            claims.children.iter().try_for_each(|&count| children.push(count.into(), budget))?;
        }
        Ok(())
    }
}

impl<L: States> Part<L> {
    fn new<S: Space<States = L>>(space: &S, like: &L, budget: &Budget) -> Self {
        Self {
            parents: 0..0,
            batch: Successors::with_uniform_cost(like, space.uniform_cost()),
            ends: Vec::new(),
            ending_at: Vec::new(),
            candidates: like.empty_like(),
            notes: Vec::new(),
            generated: 0,
            first_id: 0,
            memory: budget.empty_reservation(),
        }
    }

    /// Finds the candidates, or gives `None` at a goal, an error or a limit.
    fn gather<S: Space<States = L>>(&mut self, space: &S, store: &Store<L>, budget: &Budget) -> Option<()> {
        let (mut scratch, pace) = (space.scratch(), Pace::new(Pace::LONGEST_STRIDE));
        self.candidates.clear();
        self.notes.clear();
        self.generated = 0;
        let mut next = self.parents.start;
        while next < self.parents.end {
            self.batch.clear();
            self.ends.clear();
            let first_parent = next - self.parents.start;
            while next < self.parents.end && self.batch.states.bytes() < BATCH_BYTES {
                budget.tick_at(&pace).ok()?;
                space.expand(&mut scratch, store.get(next as Id), &mut self.batch).ok()?;
                self.ends.push(self.batch.len());
                next += 1;
            }
            self.sift_batch(store, first_parent);
            let notes = self.notes.len() * (size_of::<Note>() + size_of::<usize>());
            self.memory.cover(self.batch.bytes() + 2 * self.candidates.bytes() + notes).ok()?;
        }
        (0..self.candidates.len()).all(|at| !space.is_goal(self.candidates.get(at))).then_some(())
    }

    fn sift_batch(&mut self, store: &Store<L>, first_parent: usize) {
        let (index, batch) = (store.index(), &mut self.batch.states);
        self.generated += batch.len();
        // Counting the ends at each place, instead of looping over parents, spares a branch.
        self.ending_at.clear();
        self.ending_at.resize(batch.len() + 1, 0);
        self.ends.iter().for_each(|&end| self.ending_at[end] += 1);
        let mut parent = first_parent as u32;
        let mut hashes = Hashes::new(index, batch);
        for at in 0..batch.len() {
            parent += self.ending_at[at];
            let hash = hashes.take(index, batch, at);
            let state = batch.get(at);
            if let Err(slot) = index.find(hash, |id| store.get(id) == state) {
                self.notes.push(Note { hash, slot, parent });
                self.candidates.take_from(batch, at);
            }
        }
    }

    /// Gives the winners their final ids, and moves them to the batch.
    fn keep_winners(&mut self, claims: &Claims, index: Index) {
        self.batch.clear();
        for (at, (&slot, note)) in claims.slots.iter().zip(&self.notes).enumerate() {
            if slot != LOST {
                index.set(slot, note.hash, (claims.first_id + self.batch.len()) as Id);
                self.batch.states.take_from(&mut self.candidates, at);
            }
        }
    }
}

impl Claims {
    fn make<L: States>(&mut self, part: &Part<L>, parts: &[Part<L>], index: Index) {
        self.slots.clear();
        self.children.clear();
        self.children.resize(part.parents.len(), 0);
        self.winners = 0;
        for (at, note) in part.notes.iter().enumerate() {
            if let Some(ahead) = part.notes.get(at + LOOKAHEAD) {
                index.prefetch(ahead.hash);
            }
            // A state that was stored before this round can't be equal: it would have been found.
            let is_equal = |id| {
                locate(parts, id).is_some_and(|(owner, other)| {
                    parts[owner].candidates.get(other) == part.candidates.get(at)
                })
            };
            let slot = match index.claim(note.slot, note.hash, (part.first_id + at) as Id, is_equal) {
                Claim::Won(slot) => slot,
                Claim::Displaced(slot, loser) => {
                    self.displaced.push(loser);
                    slot
                }
                Claim::Lost => LOST,
            };
            self.slots.push(slot);
            self.children[note.parent as usize] += u32::from(slot != LOST);
            self.winners += usize::from(slot != LOST);
        }
    }
}

/// The part that a provisional id belongs to, and its place there.
#[inline]
fn locate<L>(parts: &[Part<L>], id: Id) -> Option<(usize, usize)> {
    let owner = parts.partition_point(|part| part.first_id <= id as usize).checked_sub(1)?;
    Some((owner, id as usize - parts[owner].first_id))
}
