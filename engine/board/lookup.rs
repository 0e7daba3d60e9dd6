//! The symbols that stand for kinds and pieces, for showing them other than as a board.

use foldhash::HashMap;

use super::entry::Board;
use super::format::BoardFormat;
use super::legend::Naming;
use crate::grid::{Edge, Kind, Word};

impl BoardFormat {
    /// The name of the piece that has this symbol, if one has.
    pub fn piece_name(&self, text: &str) -> Option<Word> {
        let symbol = self.cells.symbols.exact(text)?;
        matches!(self.cells[symbol].piece, Some((_, Naming::Own))).then(|| self.cells.symbols.text(symbol))
    }

    /// For each kind that a symbol shows by itself, the first such symbol, and whether the kind's
    /// pieces have several names.
    pub fn kind_symbols(&self) -> HashMap<Kind, (Word, bool)> {
        let mut symbols: HashMap<Kind, (Word, bool)> = HashMap::default();
        for (key, meaning) in (0..).zip(&self.cells.meanings) {
            let (kind, is_name) = match (meaning.piece, &meaning.terrain[..]) {
                (Some((kind, naming @ (Naming::Own | Naming::Nameless))), []) => {
                    (kind, naming == Naming::Own)
                }
                (None, &[kind]) => (kind, false),
                _ => continue,
            };
            for symbol in self.cells.symbols.members(key).take(2) {
                let first = || (self.cells.symbols.text(symbol), false);
                symbols.entry(kind).and_modify(|known| known.1 |= is_name).or_insert_with(first);
            }
        }
        for (key, edge) in (0..).zip(&self.edges.meanings) {
            if let (Edge::Kind(kind), Some(symbol)) = (edge, self.edges.symbols.members(key).next()) {
                symbols.entry(*kind).or_insert_with(|| (self.edges.symbols.text(symbol), false));
            }
        }
        symbols
    }
}

impl Board {
    /// Whether the piece with this index has `PartOf` symbols, and its own symbol in its first cell.
    pub(crate) fn has_head_first(&self, piece: usize) -> bool {
        self.tails[0].get(&piece).is_some_and(|parts| parts.first() == Some(&None))
    }
}
