//! A grid as its symbols: read from a level's rows, and written back in their place.

use itertools::Itertools;
use smallvec::smallvec;

use super::extent::Splice;
use crate::formats::board::drawing::{Drawing, Shows};
use crate::formats::board::format::BoardFormat;
use crate::formats::board::header::LevelNotes;
use crate::formats::board::legend::{Meaning, Naming};
use crate::formats::board::reader::{BoardReader, Body};
use crate::formats::board::spell::SpeltCell;
use crate::formats::board::symbols::Symbol;
use crate::model::{
    Arrangement, Cell, Edge, Floor, Geometry, PlacedPiece, PlacedTerrain, Setup, Topology, Word,
};

#[derive(Clone)]
pub(super) struct SymbolSheet<'a> {
    pub format: &'a BoardFormat,
    pub width: usize,
    /// Row by row. `None` is no part of the board.
    pub cells: Vec<Option<Word>>,
    /// As [`Topology::edges`].
    pub edges: Vec<[Edge; 2]>,
}

impl<'a> SymbolSheet<'a> {
    /// `None` if the rows make no rectangle of the legend's symbols. `size` is the rows and columns that were meant.
    pub fn read(reader: &'a BoardReader, body: &Body, size: Option<(usize, usize)>) -> Option<Self> {
        let (format, mut sheet) = (&*reader.format, reader.sheet(body).ok()?);
        let size = size.filter(|size| size.0 * size.1 == sheet.marks.len());
        reader.reshape(&mut sheet, size, body.first_line(), &mut LevelNotes::default());
        let cells = sheet.marks.iter().map(|mark| match mark.symbol {
            Some(symbol) => Some(format.cells.symbols.text(symbol)),
            None => format.bare(mark.floor),
        });
        Some(Self { format, width: sheet.width, cells: cells.collect(), edges: sheet.edges })
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height())
    }

    pub fn symbol(&self, cell: usize) -> Option<Symbol> {
        Some(self.format.cells.symbols.find(self.cells[cell].as_deref()?)?.symbol)
    }

    pub fn meaning(&self, cell: usize) -> Option<&'a Meaning> {
        self.symbol(cell).map(|symbol| &self.format.cells[symbol])
    }

    pub fn floor(&self, cell: usize) -> Floor {
        self.meaning(cell).map_or(Floor::Outside, |meaning| meaning.floor)
    }

    /// The symbol that names the piece in a cell.
    pub fn head(&self, cell: usize) -> Option<Symbol> {
        self.meaning(cell)?.piece?.1.head(self.symbol(cell)?)
    }

    /// The cells that can be painted. In a hexagonal grid that is every other one.
    pub fn spots(&self) -> impl Iterator<Item = usize> + '_ {
        let colour = |cell: usize| (cell % self.width + cell / self.width) % 2;
        let first = self.cells.iter().position(Option::is_some).map_or(0, colour);
        let is_hex = self.format.layout.geometry() == Geometry::Hex;
        (0..self.cells.len()).filter(move |&cell| !is_hex || colour(cell) == first)
    }

    pub fn topology(&self) -> Topology {
        let floors = (0..self.cells.len()).map(|cell| self.floor(cell)).collect();
        let plain =
            Topology::grid(self.format.layout.geometry(), self.width as u32, self.height() as u32, floors);
        Topology { edges: self.edges.clone(), wrap: self.format.layout.wrap(), ..plain }
    }

    /// What the symbols say, which may break every rule.
    pub fn setup(&self) -> Setup {
        let (format, topology) = (self.format, self.topology());
        let (mut start, mut targets) = (Arrangement::default(), Vec::new());
        let ground = |(cell, kind)| PlacedTerrain { kind, label: None, variant: 0, cell };
        start.terrain.extend(format.fixed_terrain(&topology).into_iter().map(ground));
        for (at, cell) in (0..self.cells.len()).zip((0..).map(Cell)) {
            let Some(meaning) = self.meaning(at) else { continue };
            let variant = |kind| self.symbol(at).map_or(0, |symbol| format.variant_of(symbol, kind));
            let drawn = |&kind| PlacedTerrain { variant: variant(kind), ..ground((cell, kind)) };
            start.terrain.extend(meaning.terrain.iter().map(drawn));
            targets.extend(meaning.targets.iter().map(|&name| (format.cells.symbols.text(name), cell)));
            let Some((kind, _)) = meaning.piece else { continue };
            let name = self.head(at).map(|head| format.cells.symbols.text(head));
            match name.as_ref().and_then(|_| start.pieces.iter_mut().rfind(|piece| piece.name == name)) {
                Some(piece) => piece.cells.push(cell),
                None => start.pieces.push(PlacedPiece {
                    kind,
                    name,
                    label: None,
                    variant: variant(kind),
                    cells: smallvec![cell],
                }),
            }
        }
        Setup { topology, start, picture: None, targets }
    }

    /// Puts it where `body` is. While the rows are as many as before, what stands after and between them stays.
    pub fn splices(&self, body: &Body) -> Vec<Splice> {
        let (lines, rows) = (self.lines(), body.rows());
        let whole = rows[0].bytes().start..rows[rows.len() - 1].bytes().end;
        match body {
            Body::OneLine(_) if self.width == self.height() && !self.format.layout.has_words() => {
                vec![(whole, lines.concat())]
            }
            _ if rows.len() == lines.len() => rows.iter().map(|row| row.bytes()).zip(lines).collect(),
            _ => vec![(whole, lines.join("\n"))],
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let (symbols, space) = (&self.format.cells.symbols, self.format.space());
        let spelt = |text: Option<Word>| SpeltCell {
            symbol: text.map_or(space, |text| symbols.find(&text)).map(|found| found.symbol),
            shows: Shows::Nothing,
            is_exact: true,
        };
        let (cells, mut drawing) =
            (Vec::from_iter(self.with_visible_outline().into_iter().map(spelt)), Drawing::default());
        self.format.write_grid(&cells, &self.topology(), &mut drawing);
        drawing.text().lines().map(Into::into).collect()
    }

    /// As a board by itself, without the last line break.
    pub fn text(&self) -> String {
        self.format.size_line(self.width, self.height()).into_iter().chain(self.lines()).join("\n")
    }

    /// A reader drops the spaces round a board. Where those are cells, they get another symbol that means the same.
    fn with_visible_outline(&self) -> Vec<Option<Word>> {
        let (format, mut cells) = (self.format, self.cells.clone());
        let Some(space) = format.space().map(|it| it.symbol).filter(|_| format.layout.size().is_none())
        else {
            return cells;
        };
        let Some(visible) = format.cells.with(|it| *it == format.cells[space]).find(|&it| it != space) else {
            return cells;
        };
        let is_blank = |cell: &Option<Word>| cell.as_deref().is_none_or(|text| text == " ");
        let has_margin = cells.chunks(self.width).all(|row| is_blank(&row[0]));
        for row in cells.chunks_mut(self.width) {
            let end = row.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1);
            for (_, cell) in row
                .iter_mut()
                .enumerate()
                .filter(|(x, it)| it.is_some() && (*x >= end || has_margin && *x == 0))
            {
                *cell = Some(format.cells.symbols.text(visible));
            }
        }
        cells
    }
}

impl BoardFormat {
    /// The symbol for a cell with nothing in it, if the legend has one.
    pub(super) fn bare(&self, floor: Floor) -> Option<Word> {
        self.symbol_for(&Meaning::bare(floor)).map(|symbol| self.cells.symbols.text(symbol))
    }

    /// What a new cell is filled with: nothing or, where every cell must have something, the first symbol that may be repeated.
    pub(super) fn filling(&self) -> Option<Word> {
        let first = || {
            self.cells
                .with(|it| it.floor == Floor::Open && it.piece.is_none_or(|it| it.1 == Naming::Nameless))
                .next()
                .map(|it| self.cells.symbols.text(it))
        };
        self.bare(Floor::Open).or_else(first)
    }
}
