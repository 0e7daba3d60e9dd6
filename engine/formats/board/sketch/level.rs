//! [`Sketch`]: one level's board or its goal picture, to be looked at and changed.

use super::extent::{Splice, whole_lines};
use super::palette::{Brush, Stroke, Tool};
use super::places::PlaceSheet;
use super::sheet::SymbolSheet;
use crate::formats::board::entry::Entry;
use crate::formats::board::format::BoardFormat;
use crate::formats::board::reader::Body;
use crate::model::{Cell, Edge, Floor, Geometry, Setup};

/// A board that is larger can only be edited as text.
const MOST_CELLS: usize = 10_000;
const MOST_PLACES: usize = 200;

pub(crate) struct Sketch<'a> {
    entry: &'a Entry,
    form: SketchForm<'a>,
    of_goal: bool,
}

enum SketchForm<'a> {
    /// The one that is being painted, and then the other of the start and the goal picture.
    Grids(Vec<(SymbolSheet<'a>, Body)>),
    Places(PlaceSheet<'a>),
}

impl Entry {
    /// `None` if it is too large, or its text is too far from being a board.
    pub(crate) fn sketch(&self, of_goal: bool) -> Option<Sketch<'_>> {
        if self.reader.format.layout.geometry() == Geometry::Places {
            let sheet = (self.body.rows().len() <= MOST_PLACES).then(|| PlaceSheet::read(self))??;
            return Some(Sketch { entry: self, form: SketchForm::Places(sheet), of_goal });
        }
        let read = |body: Body, size| {
            Some((
                SymbolSheet::read(&self.reader, &body, size).filter(|it| it.cells.len() <= MOST_CELLS)?,
                body,
            ))
        };
        let (size_line, size) = self.size_line().unzip();
        let is_first_row = size_line == Some(self.body.first_line());
        let rows = if is_first_row { Body::Rows(self.body.rows()[1..].to_vec()) } else { self.body.clone() };
        let start = read(rows, size);
        let size = start.as_ref().map(|(sheet, _)| (sheet.height(), sheet.width));
        let picture =
            |body: &Body| read(body.clone(), size.filter(|_| self.reader.takes_size_of_board(body)));
        let mut grids: Vec<_> = std::iter::once(start).chain(self.goal_body().map(picture)).collect();
        let of_goal = of_goal && grids.len() > 1;
        grids.rotate_right(usize::from(of_goal));
        grids[0].as_ref()?;
        let form = SketchForm::Grids(grids.into_iter().flatten().collect());
        Some(Sketch { entry: self, form, of_goal })
    }

    /// Brings a line that gives the size up to date, or writes one if the rows can't show the size by themselves.
    fn new_size_line(&self, width: usize, height: usize) -> Option<Splice> {
        let needed = self.reader.format.size_line(width, height);
        let Some((line, _)) = self.size_line() else {
            let top = whole_lines(self.reader.source.text(), self.body.first_line()).start;
            return Some((top..top, needed? + "\n"));
        };
        Some((self.reader.without_remark(line), needed.unwrap_or_else(|| format!("{height}x{width}"))))
    }

    fn goal_body(&self) -> Option<&Body> {
        self.picture.as_ref()?.body.as_ref()
    }

    /// Whether it has a goal picture. `None` if none could be painted, or the rules would not look at one.
    pub(crate) fn has_goal_picture(&self) -> Option<bool> {
        let is_grid = self.reader.format.layout.geometry() != Geometry::Places;
        (self.reader.takes_picture && is_grid).then(|| self.goal_body().is_some())
    }
}

impl BoardFormat {
    /// The rows of an empty board, of the size of another if there is one.
    pub fn empty_board(&self, like: Option<&Sketch>) -> String {
        match like.map(|sketch| &sketch.form) {
            _ if self.layout.geometry() == Geometry::Places => PlaceSheet::first(self).text(),
            Some(SketchForm::Grids(grids)) => grids[0].0.clone().emptied().text(),
            _ if self.layout.size().is_some_and(|(x, y)| x as usize * y as usize > MOST_CELLS) => {
                String::new()
            }
            _ => SymbolSheet::first(self).text(),
        }
    }

    /// What a brush paints, alone on a board of one cell, or of two for an edge.
    pub fn sample(&self, Brush { tool, symbol, .. }: &Brush) -> Option<Setup> {
        let sheet = |cells: Vec<_>, edges| SymbolSheet { format: self, width: cells.len(), cells, edges };
        let mut setup = match tool {
            Tool::Move | Tool::Remove | Tool::Exit => return None,
            _ if self.layout.geometry() == Geometry::Places => PlaceSheet::sample(self, symbol),
            Tool::Edge => sheet(
                vec![self.filling(); 2],
                vec![[*self.edges.meaning(symbol)?, Edge::Open], [Edge::Open; 2]],
            )
            .setup(),
            Tool::Symbol | Tool::Series => sheet(vec![Some(symbol.as_str().into())], Vec::new()).setup(),
        };
        let own = self.cells.meaning(symbol).filter(|_| *tool != Tool::Edge);
        setup.start.terrain.retain(|it| own.is_some_and(|own| own.terrain.contains(&it.kind)));
        Some(setup)
    }
}

impl Sketch<'_> {
    /// What it shows, which may break every rule. The things in places are left to [`things`](Self::things).
    pub fn setup(&self) -> Setup {
        match &self.form {
            SketchForm::Grids(grids) => grids[0].0.setup(),
            SketchForm::Places(sheet) => Setup {
                topology: sheet.topology(),
                start: Default::default(),
                picture: None,
                targets: Vec::new(),
            },
        }
    }

    /// Each cell that can be painted, with its symbol.
    pub fn cells(&self) -> Vec<(Cell, &str)> {
        match &self.form {
            SketchForm::Grids(grids) => {
                let sheet = &grids[0].0;
                sheet
                    .spots()
                    .map(|at| (Cell(at as u32), sheet.cells[at].as_deref().unwrap_or_default()))
                    .collect()
            }
            SketchForm::Places(sheet) => (0..sheet.len() as u32).map(|at| (Cell(at), "")).collect(),
        }
    }

    /// Each thing in a list of places: where it is, its word, and that word alone on a board.
    pub fn things(&self) -> Vec<(Cell, String, Setup)> {
        let SketchForm::Places(sheet) = &self.form else { return Vec::new() };
        let format = &self.entry.reader.format;
        sheet
            .things()
            .into_iter()
            .map(|(cell, word)| (cell, word.clone(), PlaceSheet::sample(format, &word)))
            .collect()
    }

    pub fn can_resize(&self) -> bool {
        let format = &self.entry.reader.format;
        format.layout.size().is_none() || format.has_other_sizes()
    }

    /// Walls and edges go into both the start and the goal picture, which must agree on them.
    ///
    /// # Errors
    /// Advice for the user.
    pub fn paint(&mut self, stroke: &Stroke) -> Result<Vec<Splice>, String> {
        match &mut self.form {
            SketchForm::Places(sheet) => sheet.paint(stroke)?,
            SketchForm::Grids(grids) => {
                grids[0].0.paint(stroke)?;
                if let [(own, _), (other, _)] = &mut grids[..]
                    && own.size() == other.size()
                {
                    other.edges.clone_from(&own.edges);
                    for cell in 0..own.cells.len() {
                        match own.floor(cell) {
                            floor if floor == other.floor(cell) => {}
                            Floor::Open => other.cells[cell] = own.format.filling(),
                            _ => other.cells[cell].clone_from(&own.cells[cell]),
                        }
                    }
                }
            }
        }
        Ok(self.splices())
    }

    /// Among places, `width` is their number.
    ///
    /// # Errors
    /// Advice for the user.
    pub fn resize(&mut self, width: usize, height: usize) -> Result<Vec<Splice>, String> {
        let cells = width.saturating_mul(height);
        let mut size_line = None;
        match &mut self.form {
            SketchForm::Places(sheet) if (2..=MOST_PLACES).contains(&width) => sheet.resize(width),
            SketchForm::Places(_) => {
                return Err(format!("a list that is painted has 2 to {MOST_PLACES} places"));
            }
            SketchForm::Grids(grids) if (1..=MOST_CELLS).contains(&cells) => {
                let old = grids[0].0.size();
                if grids.get(usize::from(self.of_goal)).is_some_and(|start| start.0.size() == old) {
                    size_line = self.entry.new_size_line(width, height);
                }
                grids
                    .iter_mut()
                    .filter(|it| it.0.size() == old)
                    .for_each(|it| it.0 = it.0.resized(width, height));
            }
            SketchForm::Grids(_) => {
                return Err(format!("a board that is painted has 1 to {MOST_CELLS} cells"));
            }
        }
        Ok(size_line.into_iter().chain(self.splices()).collect())
    }

    /// Gives a grid a goal picture that is a copy of it.
    pub fn add_goal_picture(&self) -> Vec<Splice> {
        let (SketchForm::Grids(grids), Some(false)) = (&self.form, self.entry.has_goal_picture()) else {
            return Vec::new();
        };
        let end = self.entry.reader.whole_line(grids[0].1.rows()[grids[0].1.rows().len() - 1]).end;
        vec![(end..end, format!("\ngoal:\n{}", grids[0].0.lines().join("\n")))]
    }

    fn splices(&self) -> Vec<Splice> {
        match &self.form {
            SketchForm::Grids(grids) => grids.iter().flat_map(|(sheet, body)| sheet.splices(body)).collect(),
            SketchForm::Places(sheet) => sheet.splices(self.entry),
        }
    }
}
