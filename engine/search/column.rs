//! A list of numbers that is only as wide as its largest one.

use super::{Budget, Limit};

/// One number for each state. Most puzzles' costs fit in a byte, yet any `u64` is allowed.
pub(super) enum Column {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
    Longs(Vec<u64>),
}

macro_rules! any_width {
    ($column:expr, $list:ident => $body:expr) => {
        match $column {
            Column::Bytes($list) => $body,
            Column::Shorts($list) => $body,
            Column::Words($list) => $body,
            Column::Longs($list) => $body,
        }
    };
}

#[expect(clippy::useless_conversion, reason = "one body serves every width, `u64` too")]
impl Column {
    pub(super) fn new() -> Self {
        Self::Bytes(Vec::new())
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> u64 {
        any_width!(self, list => list[at].into())
    }

    /// Overwrites a number with one that is no larger.
    #[inline(always)]
    pub(super) fn lower(&mut self, at: usize, value: u64) {
        any_width!(self, list => list[at] = value.try_into().unwrap_or(list[at]));
    }

    /// Appends a number. If the column must widen for it, the copy is first cleared with `budget`.
    #[inline(always)]
    pub(super) fn push(&mut self, value: u64, budget: &Budget) -> Result<(), Limit> {
        let fits = any_width!(self, list => value.try_into().map(|value| list.push(value)).is_ok());
        if fits { Ok(()) } else { self.widen_and_push(value, budget) }
    }

    /// Like `push` for each of `values`, but the width is looked up once while they fit.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        mut values: impl Iterator<Item = u32>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        while let Some(wide) = any_width!(self, list => values.find(|&value| u64::from(value).try_into().map(|value| list.push(value)).is_err()))
        {
            self.widen_and_push(wide.into(), budget)?;
        }
        Ok(())
    }

    #[cold]
    fn widen_and_push(&mut self, value: u64, budget: &Budget) -> Result<(), Limit> {
        fn widened<A: Copy, B: From<A>>(list: &[A]) -> Vec<B> {
            list.iter().map(|&value| value.into()).collect()
        }
        let copy = budget.reserve(2 * self.bytes())?;
        match self {
            Self::Bytes(list) => *self = Self::Shorts(widened(list)),
            Self::Shorts(list) => *self = Self::Words(widened(list)),
            Self::Words(list) => *self = Self::Longs(widened(list)),
            Self::Longs(_) => unreachable!("every number fits"),
        }
        drop(copy);
        self.push(value, budget)
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        any_width!(self, list => size_of_val(list.as_slice()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Solver;

    #[test]
    fn it_widens_only_when_it_must_and_keeps_its_numbers() {
        let budget = Budget::start(&Solver::new());
        let mut column = Column::new();
        let sizes = [255, 256, 7, u64::MAX].map(|value| {
            column.push(value, &budget).unwrap();
            column.bytes()
        });
        assert_eq!(sizes, [1, 4, 6, 32]);
        column.lower(1, 9);
        assert_eq!([0, 1, 2, 3].map(|at| column.get(at)), [255, 9, 7, u64::MAX]);
    }
}
