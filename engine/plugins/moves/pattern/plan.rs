//! What a pattern's two pictures amount to: the things that move, go and come.

use super::cells::Contents;
use crate::grid::{Kind, Uses};

/// The changes, by the index of their cell in reading order.
#[derive(Default)]
pub(super) struct Plan {
    /// A piece goes from the first cell to the second.
    pub moves: Vec<(usize, usize)>,
    pub clears: Vec<(usize, Vec<Kind>)>,
    pub puts: Vec<(usize, Kind)>,
}

impl Plan {
    pub fn new(before: &[Contents], after: &[Contents], uses: &Uses) -> Result<Self, String> {
        let mut plan = Self::default();
        let changing = || (0..before.len()).filter(|&cell| !after[cell].anything);
        let mut leaving: Vec<usize> = changing().filter(|&cell| !before[cell].piece.is_empty()).collect();
        let mut arriving: Vec<usize> = changing().filter(|&cell| !after[cell].piece.is_empty()).collect();
        while let Some(&first) = leaving.first() {
            let kinds = &before[first].piece;
            let mut from: Vec<usize> = leaving.extract_if(.., |cell| before[*cell].piece == *kinds).collect();
            let mut to: Vec<usize> = arriving.extract_if(.., |cell| after[*cell].piece == *kinds).collect();
            // As many as before keep their order, like a pushed row. Otherwise those in place stay.
            if from.len() != to.len() {
                from.retain(|cell| after[*cell].piece != *kinds);
                to.retain(|cell| before[*cell].piece != *kinds);
            }
            plan.moves.extend(from.iter().copied().zip(to.iter().copied()).filter(|(from, to)| from != to));
            plan.clears.extend(from.iter().skip(to.len()).map(|&cell| (cell, kinds.clone())));
            arriving.extend(to.iter().skip(from.len()));
        }
        for cell in arriving {
            plan.put(cell, &after[cell].piece)?;
        }
        changing().try_for_each(|cell| plan.redecorate(cell, &before[cell], &after[cell], uses))?;
        Ok(plan)
    }

    fn put(&mut self, cell: usize, kinds: &[Kind]) -> Result<(), String> {
        let &[kind] = kinds else {
            return Err("in `after`, names joined by `|` must be the same as in `before`".into());
        };
        self.puts.push((cell, kind));
        Ok(())
    }

    /// Plans all that happens in one cell but the named pieces' coming and going.
    fn redecorate(
        &mut self,
        cell: usize,
        before: &Contents,
        after: &Contents,
        uses: &Uses,
    ) -> Result<(), String> {
        if before.wall != after.wall {
            return Err(
                "a pattern can't make or remove a wall; use a piece or a terrain for one that changes".into(),
            );
        }
        if after.empty == Some(false) && before.empty != Some(false) {
            return Err("in `after`, \"!empty\" doesn't say which piece to put there".into());
        }
        let mut gone: Vec<Kind> =
            before.terrain.iter().filter(|kinds| !after.terrain.contains(kinds)).flatten().copied().collect();
        gone.extend(after.without.iter().filter(|kind| !before.without.contains(kind)));
        if after.empty == Some(true) && before.empty != Some(true) && before.piece.is_empty() {
            gone.extend(uses.pieces().into_iter().filter(|kind| !before.without.contains(kind)));
        }
        if !gone.is_empty() {
            self.clears.push((cell, gone));
        }
        after
            .terrain
            .iter()
            .filter(|kinds| !before.terrain.contains(kinds))
            .try_for_each(|kinds| self.put(cell, kinds))
    }

    pub fn declare(&self, before: &[Contents], uses: &mut Uses) -> Result<(), String> {
        for &(from, _) in &self.moves {
            uses.needs_single_cells(&before[from].piece)?;
            uses.moves(&before[from].piece);
        }
        self.clears.iter().for_each(|(_, kinds)| uses.removes(kinds));
        self.puts.iter().try_for_each(|&(_, kind)| uses.makes(&[kind]))
    }
}
