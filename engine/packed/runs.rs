//! The runs of steps that one expansion has found so far.

use std::hash::BuildHasher;

use super::Fact;
use crate::search::Cost;

/// Where a run has got to.
#[derive(Clone, Copy)]
pub(super) struct RunEnd {
    pub piece: Fact,
    pub streak: u32,
    pub cost: Cost,
}

/// Each end of a run once, at its least cost. It keeps its memory between expansions.
#[derive(Default)]
pub(super) struct Runs {
    ends: Vec<RunEnd>,
    keys: Vec<u64>,
    index: hashbrown::HashTable<usize>,
    /// The ends to go on from.
    open: std::collections::VecDeque<usize>,
}

fn hash(key: &[u64]) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

impl Runs {
    pub fn clear(&mut self) {
        self.ends.clear();
        self.keys.clear();
        self.index.clear();
        self.open.clear();
    }

    pub fn offer(&mut self, key: &[u64], end: RunEnd) {
        let key_of = |at: usize| &self.keys[at * key.len()..][..key.len()];
        let same = |&at: &usize| {
            (self.ends[at].piece, self.ends[at].streak) == (end.piece, end.streak) && key_of(at) == key
        };
        match self.index.find(hash(key), same).copied() {
            Some(known) if self.ends[known].cost <= end.cost => {}
            Some(known) => {
                self.ends[known] = end;
                self.open.push_back(known);
            }
            None => {
                self.index.insert_unique(hash(key), self.ends.len(), |&at| hash(key_of(at)));
                self.open.push_back(self.ends.len());
                self.ends.push(end);
                self.keys.extend_from_slice(key);
            }
        }
    }

    /// The next end to go on from. Its position is copied to `key`.
    pub fn next_open(&mut self, key: &mut [u64]) -> Option<RunEnd> {
        let at = self.open.pop_front()?;
        key.copy_from_slice(&self.keys[at * key.len()..][..key.len()]);
        Some(self.ends[at])
    }

    pub fn iter(&self, words: usize) -> impl Iterator<Item = (&[u64], Cost)> {
        self.keys.chunks(words).zip(self.ends.iter().map(|end| end.cost))
    }
}
