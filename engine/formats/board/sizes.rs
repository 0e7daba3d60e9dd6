//! Boards whose shape is not as drawn, or not the usual one: a line that gives the size, a square on
//! one line, spaces between the cells.

use std::ops::Range;

use super::header::LevelNotes;
use super::reader::{BoardReader, Body, Row};
use super::sheet::{Sheet, SheetMark, commonest};
use super::syntax::{Bytes, trim};
use crate::diagnostic::counted;
use crate::model::Geometry;

impl BoardReader {
    /// The `3x4` of a line such as `3x4 # size`.
    pub fn without_remark(&self, line: Bytes) -> Bytes {
        let end = self.text(line.clone()).find(['#', '/']).map_or(line.end, |at| line.start + at);
        trim(self.source.text(), line.start..end)
    }

    /// The numbers on a line such as `3`, `3 4` or `3x4 # size`.
    fn numbers(&self, line: Bytes) -> Option<Vec<usize>> {
        let text = self.text(self.without_remark(line));
        let words =
            text.split(|it: char| it.is_whitespace() || ",;xX×".contains(it)).filter(|it| !it.is_empty());
        words.take(3).map(|word| word.parse().ok()).collect()
    }

    /// The rows and columns that a line such as `3 4` gives, if they suit the number of cells in `rows`. A
    /// single number is a square's side, its cells, or its cells less one, as for the 15-puzzle.
    pub fn size_in(&self, line: Bytes, rows: &[Row]) -> Option<(usize, usize)> {
        let numbers = self.numbers(line).filter(|_| self.format.layout.has_words())?;
        let cells: usize = rows.iter().map(|row| self.symbols(row.bytes()).count()).sum();
        let size = match numbers[..] {
            [number] if number == cells || number == cells.checked_sub(1)? => (cells.isqrt(), cells.isqrt()),
            [side] => (side, side),
            [rows, columns] => (rows, columns),
            _ => return None,
        };
        let suits = [1, cells, size.0, size.1].contains(&rows.len());
        (size.0.checked_mul(size.1) == Some(cells) && cells > 1 && suits).then_some(size)
    }

    /// As [`size_in`](Self::size_in), for a line that isn't among the rows. A single number there is a title.
    pub fn size_above(&self, line: Bytes, rows: &[Row]) -> Option<(usize, usize)> {
        let is_pair = !self.format.also.square_lines.is_empty() && self.numbers(line.clone())?.len() == 2;
        is_pair.then(|| self.size_in(line, rows))?
    }

    /// Whether a goal picture is written on one line, and stands for one of the board's shape.
    pub fn takes_size_of_board(&self, picture: &Body) -> bool {
        picture.rows().len() == 1 && self.format.layout.has_words() && !self.format.has_loose_picture
    }

    /// The levels in these rows. Usually they are one, but under `square_lines` a list such as
    /// `1 2 3 4 5 6 7 8 0` above `8 7 6 5 4 3 2 1 0` has one on each line: the first two share their symbols.
    pub fn levels_among(&self, lines: &[Row], rows: Range<usize>) -> Vec<Range<usize>> {
        let square = |row: &Row| {
            let cells: Vec<&str> = self.symbols(row.bytes()).map(|at| self.text(at)).collect();
            self.format.also.square_lines.contains(&cells.len()).then(|| foldhash::HashSet::from_iter(cells))
        };
        let is_list = !self.format.also.square_lines.is_empty()
            && matches!(&lines[rows.clone()], [one, other, ..] if square(one).zip(square(other)).is_some_and(|(one, other)| {
                one.len().min(other.len()) > 2 && (one.is_subset(&other) || other.is_subset(&one))
            }));
        if is_list { rows.map(|row| row..row + 1).collect() } else { vec![rows] }
    }

    /// The width and height of the board that starts with these touching rows, if the rules give a size.
    /// Under `other_sizes` it is that of the rows themselves, unless two of them have the usual width.
    pub fn size_for(&self, rows: &[Row]) -> Option<(usize, usize)> {
        let usual = self.format.layout.drawn_size()?;
        let widths = || rows.iter().map(|row| self.likeness(row.bytes()).width);
        if !self.format.also.other_sizes || widths().filter(|&width| width == usual.0).take(2).count() == 2 {
            return Some(usual);
        }
        let width = commonest(widths());
        let (first, last) = (widths().position(|it| it == width)?, widths().rposition(|it| it == width)?);
        let has_title = last - first == width && self.may_be_title(rows[first], width);
        Some(if first == last { usual } else { (width, last - first + usize::from(!has_title)) })
    }

    /// Gives a sheet the shape that was meant, and warns where that is a guess. `size` is from a line above it.
    pub fn reshape(
        &self,
        sheet: &mut Sheet,
        size: Option<(usize, usize)>,
        at: Bytes,
        notes: &mut LevelNotes,
    ) {
        let (also, drawn, cells) = (&self.format.also, (sheet.width, sheet.height), sheet.marks.len());
        let is_strip = drawn.0 == 1 || drawn.1 == 1;
        let (message, help) = match (size, self.format.layout.size().map(|(x, y)| (x as usize, y as usize))) {
            (Some((rows, columns)), _) if is_strip && rows > 1 && columns > 1 => {
                (sheet.width, sheet.height) = (columns, rows);
                if rows == columns {
                    return;
                }
                let message = format!("this board is read as {} of {columns} cells", counted(rows, "row"));
                (message, "to be sure of its shape, write each row on its own line".into())
            }
            (Some(_), _) => return,
            _ if drawn.1 == 1 && also.square_lines.contains(&cells) => {
                (sheet.width, sheet.height) = (cells.isqrt(), cells.isqrt());
                let message = format!("this line of {cells} cells is read as a {0}×{0} square", sheet.width);
                (message, format!("for a strip of one row, write `{cells}x1` on the line above it"))
            }
            _ if is_strip && cells > 3 && !also.square_lines.is_empty() => (
                format!("this board is read as a {}×{} strip", drawn.0, drawn.1),
                "for another shape, write each row on its own line, or the size, such as `2x3`, above it"
                    .into(),
            ),
            (_, Some(usual)) if (drawn.0 == usual.0) != (drawn.1 == usual.1) => (
                format!(
                    "this board is {}×{}, and the usual size is {}×{}",
                    drawn.0, drawn.1, usual.0, usual.1
                ),
                "see that no row or column is missing or extra".into(),
            ),
            (_, None) => match self.drop_spacing(sheet) {
                Some(message) => {
                    (message.into(), "write the cells of a row with nothing between them".into())
                }
                None => return,
            },
            _ => return,
        };
        notes.warn(self.fault(at, message).with_help(help));
    }

    /// Handles a board in which no two symbols touch, such as `o o .`. Under `spaced_cells` the spaces are
    /// taken out; the step is the greatest common divisor of the symbols' columns. Gives a warning's text.
    fn drop_spacing(&self, sheet: &mut Sheet) -> Option<&'static str> {
        let format = &self.format;
        let space = format.space().map(|found| found.symbol);
        let is_drawn = |mark: &SheetMark| mark.symbol.is_some() && mark.symbol != space;
        let rows = || sheet.marks.chunks(sheet.width);
        if !format.spaces_count()
            || format.layout.geometry() != Geometry::Square
            || rows().any(|row| row.windows(2).any(|pair| pair.iter().all(is_drawn)))
            || rows().all(|row| row.iter().filter(|mark| is_drawn(mark)).count() < 2)
        {
            return None;
        }
        let columns = rows().flat_map(|row| (0..row.len()).filter(|&x| is_drawn(&row[x])));
        let step = columns.fold(0, gcd);
        if !format.also.spaced_cells || step < 2 {
            return (format.also.spaced_cells || sheet.height > 2).then_some(
                "there are spaces between all the symbols of this board, and each takes up a cell",
            );
        }
        sheet.marks = rows().flat_map(|row| row.iter().step_by(step).copied()).collect();
        sheet.width = sheet.width.div_ceil(step);
        Some("the spaces between the cells of this board are skipped")
    }
}

/// The greatest common divisor, by Euclid's algorithm.
fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}
