//! Writing a grid's symbols as rows of text, with its edges and its frame.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Shows};
use super::format::BoardFormat;
use super::spell::SpeltCell;
use crate::model::{Edge, Floor, Geometry, Topology};

/// What is printed for a thing that has no symbol.
pub(super) const UNKNOWN: &str = "?";

impl BoardFormat {
    pub(super) fn write_grid(&self, cells: &[SpeltCell], topology: &Topology, drawing: &mut Drawing) {
        let mut pen = TextPen { format: self, topology, drawing, column: self.column_width(cells) };
        match topology.geometry {
            Geometry::Edged => pen.edge_grid(cells),
            _ => pen.grid(cells),
        }
    }

    /// The line that keeps a board of one row from being read as a square, if it needs one.
    pub(super) fn size_line(&self, width: usize, height: usize) -> Option<String> {
        (height == 1 && self.also.square_lines.contains(&width)).then(|| format!("{width}x1"))
    }

    /// How many columns of a terminal each symbol takes, padding included.
    fn column_width(&self, cells: &[SpeltCell]) -> usize {
        if !self.wide && !self.layout.has_words() {
            return 1;
        }
        let widths =
            cells.iter().flat_map(|cell| cell.symbol).map(|it| self.cells.symbols.spelling(it).width());
        widths.max().unwrap_or(1).max(1 + usize::from(self.edges.symbols.has_wide()))
    }
}

/// Writes the symbols of a grid in even columns.
struct TextPen<'a> {
    format: &'a BoardFormat,
    topology: &'a Topology,
    drawing: &'a mut Drawing,
    /// The width of a column on a terminal.
    column: usize,
}

impl TextPen<'_> {
    /// Writes a symbol, padded to the column's width.
    fn put(&mut self, text: &str, shows: Shows) {
        let room = if self.column > 1 { self.column.saturating_sub(text.width()) } else { 0 };
        if room == 0 {
            self.drawing.push(text, shows);
        } else if self.format.layout.has_words() {
            self.drawing.write(&" ".repeat(room));
            self.drawing.push(text, shows);
        } else if text == " " {
            // One wide space, because two narrow ones would read as two cells.
            self.drawing.push("\u{3000}", shows);
        } else {
            self.drawing.push(text, shows);
            self.drawing.write(self.format.padding().encode_utf8(&mut [0; 4]));
        }
    }

    fn cell(&mut self, cell: &SpeltCell) {
        let format = self.format;
        let space_is_outside =
            || format.layout.is_ragged() && format.spaces_count() && format.space().is_none();
        match cell.symbol {
            Some(symbol) => self.put(&format.cells.symbols.spelling(symbol), cell.shows),
            None if cell.is_exact && space_is_outside() => self.put(" ", Shows::Nothing),
            None => {
                self.drawing.lose_something();
                self.put(UNKNOWN, cell.shows);
            }
        }
    }

    fn grid(&mut self, cells: &[SpeltCell]) {
        let (width, layout) = (self.topology.width as usize, &self.format.layout);
        let is_hex = layout.geometry() == Geometry::Hex;
        let space = self.format.space().map(|it| it.symbol);
        for (row, floors) in cells.chunks(width).zip(self.topology.floors.chunks(width)) {
            let is_visible = |x: usize| !is_hex && row[x].symbol.is_some() && row[x].symbol != space;
            let is_written = |&x: &usize| floors[x] != Floor::Outside || !layout.is_ragged() || is_visible(x);
            let length = (0..width).rfind(is_written).map_or(0, |last| last + 1);
            for (x, cell) in row[..length].iter().enumerate() {
                if x > 0 && layout.has_words() {
                    self.drawing.write(" ");
                }
                if is_hex && floors[x] == Floor::Outside {
                    self.put(" ", Shows::Nothing)
                } else {
                    self.cell(cell)
                }
            }
            self.drawing.write("\n");
        }
    }

    fn edge_grid(&mut self, cells: &[SpeltCell]) {
        let (width, height) = (self.topology.width as usize, self.topology.height as usize);
        let inset = usize::from(!self.format.layout.has_frame());
        // Counted as if there were a frame, cells are at odd coordinates.
        for y in inset..=2 * height - inset {
            for x in inset..=2 * width - inset {
                let is_frame = x == 0 || y == 0 || x == 2 * width || y == 2 * height;
                let owner = y.saturating_sub(1) / 2 * width + x.saturating_sub(1) / 2;
                match (x % 2 == 1, y % 2 == 1) {
                    (true, true) => self.cell(&cells[owner]),
                    (false, false) => self.put("+", Shows::Nothing),
                    (_, is_upright) if is_frame => self.frame(is_upright),
                    (_, is_upright) => {
                        self.edge(self.topology.edges[owner][usize::from(!is_upright)], is_upright)
                    }
                }
            }
            self.drawing.write("\n");
        }
    }

    fn frame(&mut self, is_upright: bool) {
        let edges = &self.format.edges.meanings;
        self.edge(if edges.contains(&Edge::Wall) { Edge::Wall } else { edges[0] }, is_upright);
    }

    /// Writes an edge, with a symbol that lies the right way, `|` or `-`, if the legend has both.
    fn edge(&mut self, edge: Edge, is_upright: bool) {
        let legend = &self.format.edges;
        let texts =
            legend.with(|meaning| *meaning == edge).take(8).map(|symbol| legend.symbols.spelling(symbol));
        let wrong_way = if is_upright { "-_=─━═" } else { "|!:│┃║" };
        let shows = match edge {
            Edge::Open => Shows::Nothing,
            Edge::Wall => Shows::Wall,
            Edge::Kind(kind) => Shows::Ground(kind),
        };
        let text = texts.min_by_key(|text| wrong_way.contains(&**text));
        if text.is_none() {
            self.drawing.lose_something();
        }
        self.put(text.as_deref().unwrap_or(UNKNOWN), shows);
    }
}
