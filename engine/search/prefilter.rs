//! A first pass over a list of successors, without branches.

use std::ops::Range;

use super::zeroed::prefetch;
use super::{Id, States, Store};

/// Weeds out nearly all the states of a list that a store has already.
///
/// Whether a state is new can't be predicted, and a wrong guess by the processor costs more than
/// the probe. The prefilter doesn't branch on it, and what it keeps is predictably new.
#[derive(Default)]
pub(super) struct Prefilter {
    /// Places in the list, with their hashes. Only the first `len` count.
    kept: Vec<(usize, u64)>,
    len: usize,
    guesses: Vec<Id>,
}

impl Prefilter {
    /// Sifts the first `len` states of `list`. `note` gets each place, the state's id if it is
    /// weeded out, and the number kept so far.
    #[inline(always)]
    pub(super) fn sift<L: States>(
        &mut self,
        store: &Store<L>,
        list: &L,
        len: usize,
        mut note: impl FnMut(usize, Id, usize),
    ) {
        self.kept.resize(self.kept.len().max(len), (0, 0));
        self.guesses.resize(self.kept.len(), 0);
        let (kept, guesses, is_empty) = (&mut self.kept[..len], &mut self.guesses[..len], store.len() == 0);
        store.index().for_each(
            0..len,
            |at| L::hash(list.get(at)),
            |index, at, hash| {
                (kept[at].1, guesses[at]) = (hash, index.guess(hash));
                if !is_empty {
                    prefetch(store.get(guesses[at]));
                }
            },
        );
        let mut count = 0;
        for (at, &guess) in guesses.iter().enumerate() {
            kept[count] = (at, kept[at].1);
            count += usize::from(is_empty || store.get(guess) != list.get(at));
            note(at, guess, count);
        }
        self.len = count;
    }

    #[inline(always)]
    pub(super) fn kept(&self) -> &[(usize, u64)] {
        &self.kept[..self.len]
    }
}

/// Calls `visit` for the places that are `wanted`, at the price of one unpredictable branch for
/// every 64 places instead of one for each.
#[inline(always)]
pub(super) fn for_each_where(
    places: Range<usize>,
    wanted: impl Fn(usize) -> bool,
    mut visit: impl FnMut(usize),
) {
    for first in places.clone().step_by(64) {
        let mut bits = (first..places.end.min(first + 64))
            .fold(0, |bits, at| bits | u64::from(wanted(at)) << (at - first));
        while bits != 0 {
            visit(first + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
