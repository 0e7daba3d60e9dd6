//! The levels to play, as their files stood when they were last read.

use std::sync::Arc;

use crate::board::{Board, Entry};
use crate::diagnostic::Error;
use crate::grid::Level;
use crate::rules::Rules;

pub(crate) struct Playlist {
    pub rules: Arc<Rules>,
    /// It outranks a board's header.
    pub metric: Option<String>,
    /// Never empty.
    pub items: Vec<Item>,
}

pub(crate) struct Item {
    pub file: String,
    pub entry: Entry,
}

impl Item {
    /// Whether both are the same level of the same file, though one may have been edited.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.file == other.file && self.entry.number() == other.entry.number()
    }
}

impl Playlist {
    pub(super) fn open(&self, index: usize) -> Result<(Board, Level), Error> {
        let board = self.items[index].entry.board()?;
        let level = match &self.metric {
            Some(metric) => self.rules.level_with_metric(&board, metric)?,
            None => self.rules.level(&board)?,
        };
        Ok((board, level))
    }
}
