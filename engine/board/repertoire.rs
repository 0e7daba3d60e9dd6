//! What a legend can say, for programs that make boards.

use super::format::BoardFormat;
use super::legend::{Meaning, Naming};
use crate::grid::{Edge, Floor, Kind, Word};

impl BoardFormat {
    /// The same format for unfinished boards, which may lack pieces and terrain that the rules ask for.
    pub fn for_templates(&self) -> Self {
        Self { is_unfinished: true, ..self.clone() }
    }

    pub fn has_walls(&self) -> bool {
        self.symbol_for(&Meaning::bare(Floor::Wall)).is_some()
    }

    pub fn has_edge(&self, edge: Edge) -> bool {
        self.edges.meanings.contains(&edge)
    }

    /// Whether the rules say where this terrain is.
    pub fn fixes(&self, kind: Kind) -> bool {
        self.layout.fixed().iter().any(|it| it.0 == kind)
    }

    /// Whether the rules fix this terrain and no board shows it.
    pub fn hides(&self, kind: Kind) -> bool {
        self.fixes(kind) && !self.drawn.contains(&kind)
    }

    /// The pieces that some symbol is a target for, in the legend's order.
    pub fn target_names(&self) -> Vec<Word> {
        let mut names = Vec::new();
        for &symbol in self.cells.meanings.iter().flat_map(|meaning| &meaning.targets) {
            let name = self.cells.symbols.text(symbol);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The kind of the piece that a symbol names.
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        Some(self.cells[self.cells.symbols.exact(name)?].piece?.0)
    }

    /// Whether some symbol reads back as all of this in one cell of a grid.
    pub fn can_show(&self, piece: Option<(Kind, Option<&str>)>, terrain: &[Kind], targets: &[Word]) -> bool {
        let symbols = &self.cells.symbols;
        let head = piece.and_then(|(kind, name)| match name {
            Some(name) => symbols.exact(name),
            None if self.has_nameless(kind) => None,
            None => self.heads(kind).next(),
        });
        let mut wanted = Meaning {
            floor: Floor::Open,
            piece: piece.map(|(kind, _)| (kind, head.map_or(Naming::Nameless, Naming::After))),
            terrain: terrain.iter().copied().filter(|&kind| !self.hides(kind)).collect(),
            targets: targets.iter().filter_map(|name| symbols.exact(name)).collect(),
        };
        wanted.terrain.sort_unstable();
        self.exactly(&mut wanted, head).is_some()
    }
}
