//! Turns a grid's symbols into its pieces, terrain and targets, and checks them.

use smallvec::smallvec;

use super::check::{Violation, shape_fault};
use super::header::LevelNotes;
use super::legend::{Meaning, Naming, Tails};
use super::reader::{BoardReader, Body, Remark, Row};
use super::sheet::Sheet;
use super::symbols::Symbol;
use super::syntax::trim;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Arrangement, Cell, Kind, PlacedPiece, PlacedTerrain, Setup, Topology, Word};

/// A board or a goal picture, read but not yet checked against the rules.
struct GridReading<'r> {
    reader: &'r BoardReader,
    sheet: Sheet,
    topology: Topology,
    things: Arrangement,
    targets: Vec<(Word, Cell)>,
    tails: Tails,
}

impl BoardReader {
    /// Reads and checks a board and its goal picture. `size` is the rows and columns that a line above
    /// the board gives.
    pub fn read_grid(
        &self,
        body: &Body,
        picture: Option<&Body>,
        size: Option<(usize, usize)>,
        notes: &mut LevelNotes,
    ) -> Result<(Setup, [Tails; 2]), Diagnostic> {
        let start = GridReading::read(self, body, size, notes)?;
        let checked = self.format.check_start(&start.topology, &start.things, &start.targets);
        checked.map_err(|violation| start.locate(violation, body))?;
        let picture = picture.map(|body| start.read_picture(body, notes)).transpose()?;
        let (picture, picture_tails) = picture.map(|it| (it.things, it.tails)).unzip();
        let setup = Setup { topology: start.topology, start: start.things, picture, targets: start.targets };
        Ok((setup, [start.tails, picture_tails.unwrap_or_default()]))
    }

    /// Whether these rows read as a board with no error.
    pub fn is_board(&self, rows: Vec<Row>) -> bool {
        self.read_grid(&Body::Rows(rows), None, None, &mut LevelNotes::default()).is_ok()
    }
}

impl<'r> GridReading<'r> {
    fn read(
        reader: &'r BoardReader,
        body: &Body,
        size: Option<(usize, usize)>,
        notes: &mut LevelNotes,
    ) -> Result<Self, Diagnostic> {
        let mut sheet = reader.sheet(body).map_err(|fault| reader.explain(fault, body))?;
        let size = size.filter(|size| size.0 * size.1 == sheet.marks.len());
        reader.reshape(&mut sheet, size, body.first_line(), notes);
        if let Some(row) = body.rows().iter().find(|row| row.remark == Some(Remark::Words)) {
            let remark = trim(reader.source.text(), row.bytes().end..reader.whole_line(*row).end);
            let doubt =
                reader.fault(remark, "this line is read as a row, and these words after it are skipped");
            notes.warn(doubt.with_help("put `;` before them or, if the line is a note, before the line"));
        }
        let topology = Topology {
            geometry: reader.format.layout.geometry(),
            width: sheet.width as u32,
            height: sheet.height as u32,
            floors: sheet.marks.iter().map(|mark| mark.floor).collect(),
            edges: std::mem::take(&mut sheet.edges),
            places: Vec::new(),
            wrap: reader.format.layout.wrap(),
        };
        let (things, targets, tails) = Default::default();
        let mut grid = Self { reader, sheet, topology, things, targets, tails };
        grid.check_letter_case(notes)?;
        grid.place_things()?;
        grid.place_fixed_terrain(body)?;
        Ok(grid)
    }

    fn read_picture(&self, body: &Body, notes: &mut LevelNotes) -> Result<Self, Diagnostic> {
        let size = self.reader.takes_size_of_board(body).then_some((self.sheet.height, self.sheet.width));
        let mut picture = Self::read(self.reader, body, size, notes)?;
        if self.reader.format.has_loose_picture {
            self.reader
                .format
                .check_shapes(&picture.topology, &picture.things)
                .map_err(|it| picture.locate(it, body))?;
            picture.things.frame = Some(picture.topology.clone());
            return Ok(picture);
        }
        let (ours, theirs) = (&self.topology, &picture.topology);
        if (ours.width, ours.height) != (theirs.width, theirs.height) {
            let size = |it: &Topology| format!("{}×{}", it.width, it.height);
            let message = format!("the goal picture is {}, but the board is {}", size(theirs), size(ours));
            return Err(self.reader.fault(body.first_line(), message));
        }
        let differs =
            |&at: &usize| ours.floors[at] != theirs.floors[at] || ours.edges.get(at) != theirs.edges.get(at);
        if let Some(index) = (0..ours.len()).find(differs) {
            let message = "the goal picture's walls or outline differ from the board's here";
            return Err(picture.fault(Cell(index as u32), message));
        }
        let checked = self.reader.format.check_shapes(ours, &picture.things);
        checked.map_err(|violation| picture.locate(violation, body))?;
        Ok(picture)
    }

    fn fault(&self, cell: Cell, message: impl Into<String>) -> Diagnostic {
        self.reader.fault(self.reader.place_of(&self.sheet, cell), message)
    }

    fn locate(&self, Violation { cell, message, help }: Violation, body: &Body) -> Diagnostic {
        let at = cell.map_or(body.first_line(), |cell| self.reader.place_of(&self.sheet, cell));
        self.reader.fault(at, message).with_optional_help(help)
    }

    fn meaning(&self, cell: Cell) -> Option<&'r Meaning> {
        self.sheet.marks[cell.index()].symbol.map(|symbol| &self.reader.format.cells[symbol])
    }

    /// Each cell that has a symbol, in reading order.
    fn written(&self) -> impl Iterator<Item = (Cell, Symbol)> + '_ {
        (0..).map(Cell).zip(&self.sheet.marks).filter_map(|(cell, mark)| Some((cell, mark.symbol?)))
    }

    /// Cells that name the same piece become one piece. Each cell of a nameless piece is its own.
    fn place_things(&mut self) -> Result<(), Diagnostic> {
        let format = &*self.reader.format;
        let legend = &format.cells;
        let mut named: foldhash::HashMap<Symbol, usize> = Default::default();
        let (mut things, mut targets) = (Arrangement::default(), Vec::new());
        for (cell, symbol) in self.written() {
            let meaning = &legend[symbol];
            let free = meaning.terrain.iter().filter(|kind| !format.drawn.contains(kind));
            things.terrain.extend(free.map(|&kind| PlacedTerrain {
                kind,
                label: None,
                variant: format.variant_of(symbol, kind),
                cell,
            }));
            targets.extend(meaning.targets.iter().map(|&name| (legend.symbols.text(name), cell)));
            let Some((kind, naming)) = meaning.piece else { continue };
            let (head, next) = (naming.head(symbol), things.pieces.len());
            match head.map_or(next, |head| *named.entry(head).or_insert(next)) {
                index if index < next => {
                    things.pieces[index].cells.push(cell);
                    things.pieces[index].variant =
                        things.pieces[index].variant.max(format.variant_of(symbol, kind));
                }
                _ => {
                    let name = head.map(|head| legend.symbols.text(head));
                    let variant = format.variant_of(symbol, kind);
                    things.pieces.push(PlacedPiece {
                        kind,
                        name,
                        label: None,
                        variant,
                        cells: smallvec![cell],
                    });
                }
            }
        }
        (self.things, self.targets) = (things, targets);
        let mut named: Vec<_> = named.into_iter().collect();
        named.sort_unstable_by_key(|it| it.1);
        named.into_iter().try_for_each(|(head, index)| self.check_spelling(head, index))
    }

    /// Checks the symbols of the piece that `head` names. If it has `PartOf` symbols, `head` must be there
    /// exactly once, and where it stands is remembered for printing.
    fn check_spelling(&mut self, head: Symbol, index: usize) -> Result<(), Diagnostic> {
        let (format, cells) = (&self.reader.format, &self.things.pieces[index].cells);
        let mark = |cell: &Cell| self.sheet.marks[cell.index()];
        let text = |symbol| quoted(&format.cells.symbols.text(symbol));
        let mut heads = cells.iter().filter(|cell| mark(cell).symbol == Some(head));
        let first = heads.next().map(mark);
        if let Some(&other) =
            heads.clone().find(|cell| first.is_some_and(|it| it.folded != mark(cell).folded))
        {
            let message =
                format!("{} is here in both letter cases, which could be one piece or two", text(head));
            return Err(self.fault(other, message));
        }
        let Some(tail) = format.tail_of(head) else { return Ok(()) };
        if let Some(&second) = heads.next() {
            let help = format!("the other cells of that piece are written {}", text(tail));
            let message = format!("a board may have only one {}", text(head));
            return Err(self.fault(second, message).with_help(help));
        }
        let tails: Vec<_> =
            cells.iter().map(|cell| mark(cell).symbol.filter(|&it| format.cells[it].is_tail())).collect();
        if let Some(Some(tail)) = tails.first().filter(|_| tails.iter().all(Option::is_some)) {
            let message = format!("{} is part of {}, which is not on the board", text(*tail), text(head));
            return Err(self.fault(cells[0], message));
        }
        self.tails.insert(index, tails);
        Ok(())
    }

    /// Warns of a symbol in the wrong letter case. If the whole board seems to have been put into one case,
    /// and the legend has both `r` and `R`, it can't be known which was meant, and that is an error.
    fn check_letter_case(&self, notes: &mut LevelNotes) -> Result<(), Diagnostic> {
        let format = &self.reader.format;
        let symbols = &format.cells.symbols;
        let Some((cell, folded)) = self.written().find(|(cell, _)| self.sheet.marks[cell.index()].folded)
        else {
            return Ok(());
        };
        notes.warn(self.reader.other_case(self.reader.place_of(&self.sheet, cell), &symbols.text(folded)));
        let was_lowered = symbols.text(folded).contains(char::is_uppercase);
        let restore = |text: &str| if was_lowered { text.to_uppercase() } else { text.to_lowercase() };
        let mut cells_of: foldhash::HashMap<Symbol, Vec<Cell>> = Default::default();
        for (cell, symbol) in self.written().filter(|(cell, _)| !self.sheet.marks[cell.index()].folded) {
            cells_of.entry(symbol).or_default().push(cell);
        }
        let is_letter = |text: &str| text.to_lowercase() != text.to_uppercase();
        if cells_of.keys().map(|&it| symbols.text(it)).any(|text| is_letter(&text) && restore(&text) == *text)
        {
            return Ok(());
        }
        let doubts = cells_of.iter().filter_map(|(&symbol, cells)| {
            let other = symbols.exact(&restore(&symbols.text(symbol)))?;
            let is_possible = match format.cells[other].piece {
                Some((kind, Naming::Own)) => {
                    shape_fault(format.catalog[kind].shape, cells, &self.topology).is_none()
                }
                _ => true,
            };
            (is_possible && format.cells[other] != format.cells[symbol]).then_some((cells[0], symbol, other))
        });
        let Some((cell, symbol, other)) = doubts.min_by_key(|it| it.0) else { return Ok(()) };
        let [symbol, other] = [symbol, other].map(|it| quoted(&symbols.text(it)));
        let message =
            format!("this board is in the other letter case, so {symbol} could mean {symbol} or {other}");
        Err(self.fault(cell, message).with_help("write each symbol in the legend's own case"))
    }

    fn place_fixed_terrain(&mut self, body: &Body) -> Result<(), Diagnostic> {
        let format = &self.reader.format;
        for (kind, region) in format.layout.fixed() {
            let name = &format.catalog[*kind].name;
            let mut listed = Vec::new();
            for &(x, y) in &region.listed {
                listed.push(self.topology.at(x as i32, y as i32).ok_or_else(|| {
                    let message = format!("the rules fix \"{name}\" at ({x}, {y}), which is off this board");
                    self.reader.fault(body.first_line(), message)
                })?);
            }
            let cells = region.cells(&self.topology);
            if format.drawn.contains(kind) {
                self.check_drawn(*kind, &cells, &listed)?;
            }
            let placed = cells.into_iter().map(|cell| PlacedTerrain {
                kind: format.catalog.base(*kind),
                label: None,
                variant: 0,
                cell,
            });
            self.things.terrain.extend(placed);
        }
        if !format.layout.fixed().is_empty() {
            self.things.terrain.sort_unstable_by_key(|terrain| (terrain.cell, terrain.kind));
        }
        Ok(())
    }

    /// Checks that a fixed terrain is drawn on its `cells`, unless a piece hides it, and nowhere else.
    fn check_drawn(&self, kind: Kind, cells: &[Cell], listed: &[Cell]) -> Result<(), Diagnostic> {
        let format = &self.reader.format;
        let name = &format.catalog[kind].name;
        let shows = |cell| self.meaning(cell).is_some_and(|meaning| meaning.terrain.contains(&kind));
        if let Some((cell, _)) =
            self.written().find(|&(cell, _)| shows(cell) && cells.binary_search(&cell).is_err())
        {
            return Err(self.fault(cell, format!("the rules fix where each \"{name}\" is, and none is here")));
        }
        let is_hidden = |cell| self.meaning(cell).is_some_and(|meaning| meaning.piece.is_some());
        match cells.iter().chain(listed).filter(|&&cell| !shows(cell) && !is_hidden(cell)).min() {
            Some(&cell) => {
                let (x, y) = self.topology.xy(cell);
                let message =
                    format!("the rules fix \"{name}\" at ({x}, {y}), but the board doesn't show it");
                Err(self.fault(cell, message).with_optional_help(format.how_to_write(kind)))
            }
            None => Ok(()),
        }
    }
}
