//! An open-addressing table from hashes to ids, which holds no keys.
//!
//! A slot is zero when empty. Otherwise its low bits are an id plus one, and the bits that ids
//! don't need come from the hash, so that most other keys are ruled out without being read:
//!
//! ```text
//! 31        23                         0
//! [ hash tag ][         id + 1          ]
//! ```

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Id;
use super::slots::prefetch;

/// How many probes ahead a slot is prefetched.
pub(super) const LOOKAHEAD: usize = 24;

/// A view of the slots, small enough to live in registers. At least one slot is always empty.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    slots: &'a [AtomicU32],
    tag_mask: u32,
}

/// What became of a [`claim`](Index::claim).
pub(super) enum Claim {
    /// The state now has this slot, which was empty.
    Won(usize),
    /// It has this slot, taken from an equal state with a higher id.
    Displaced(usize, Id),
    /// An equal state with a lower id was there.
    Lost,
}

impl<'a> Index<'a> {
    /// A view for ids below `capacity`.
    #[inline(always)]
    pub(super) fn new(slots: &'a [AtomicU32], capacity: u32) -> Self {
        Self { slots, tag_mask: !(u32::MAX >> (capacity | 1).leading_zeros()) }
    }

    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn after(self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    #[inline(always)]
    fn entry(self, hash: u64, id: Id) -> u32 {
        hash as u32 & self.tag_mask | (id + 1)
    }

    /// The id in an entry that isn't empty, if its tag fits `hash`.
    #[inline(always)]
    fn candidate(self, entry: u32, hash: u64) -> Option<Id> {
        ((entry ^ hash as u32) & self.tag_mask == 0).then(|| (entry & !self.tag_mask) - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(self, hash: u64) {
        if let Some(slot) = self.slots.get(self.home(hash)) {
            prefetch(slot);
        }
    }

    /// The id that `is_wanted`, or else the empty slot where it belongs.
    #[inline(always)]
    pub(super) fn find(self, hash: u64, is_wanted: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.slots[slot].load(Relaxed);
            if entry == 0 {
                return Err(slot);
            }
            if let Some(id) = self.candidate(entry, hash)
                && is_wanted(id)
            {
                return Ok(id);
            }
            slot = self.after(slot);
        }
    }

    #[inline(always)]
    pub(super) fn set(self, slot: usize, hash: u64, id: Id) {
        self.slots[slot].store(self.entry(hash, id), Relaxed);
    }

    /// Enters `id` at or after `slot`, while other threads do the same. Of equal states the lowest
    /// id stays, in whatever order they come.
    #[inline(always)]
    pub(super) fn claim(self, mut slot: usize, hash: u64, id: Id, is_equal: impl Fn(Id) -> bool) -> Claim {
        let mine = self.entry(hash, id);
        loop {
            let mut entry = self.slots[slot].load(Relaxed);
            if entry == 0 {
                match self.slots[slot].compare_exchange(0, mine, Relaxed, Relaxed) {
                    Ok(_) => return Claim::Won(slot),
                    Err(other) => entry = other,
                }
            }
            if self.candidate(entry, hash).is_some_and(&is_equal) {
                // Equal states have equal tags, so their entries compare as their ids do.
                let rival = if entry < mine { entry } else { self.slots[slot].fetch_min(mine, Relaxed) };
                return if rival < mine {
                    Claim::Lost
                } else {
                    Claim::Displaced(slot, (rival & !self.tag_mask) - 1)
                };
            }
            slot = self.after(slot);
        }
    }

    /// Enters ids whose states are all distinct and absent. `SHARED` allows for other threads
    /// doing the same.
    pub(super) fn enter_all<const SHARED: bool>(self, ids: Range<usize>, hash_of: impl Fn(usize) -> u64) {
        const WINDOW: usize = 32;
        let mut waiting = [0; WINDOW];
        for ahead in ids.start..ids.end + WINDOW {
            let hash = waiting[ahead % WINDOW];
            if ahead < ids.end {
                waiting[ahead % WINDOW] = hash_of(ahead);
                self.prefetch(waiting[ahead % WINDOW]);
            }
            if ahead < ids.start + WINDOW {
                continue;
            }
            let id = (ahead - WINDOW) as Id;
            if SHARED {
                self.claim(self.home(hash), hash, id, |_| false);
            } else if let Err(slot) = self.find(hash, |_| false) {
                self.set(slot, hash, id);
            }
        }
    }
}
