//! One level of a board file: an [`Entry`] once it has been found, and a [`Board`] once it has been read.

use std::fmt;
use std::sync::Arc;

use super::drawing::Drawing;
use super::format::BoardFormat;
use super::header::{Expectation, Header, HeaderName, LevelNotes, StoredMoves};
use super::legend::Tails;
use super::reader::{BoardReader, Body, Remark, Row};
use super::syntax::Bytes;
use crate::diagnostic::{Diagnostic, Error, Span, quoted};
use crate::model::{Geometry, Kind, Setup};

/// A `goal:` header and what stands under it.
#[derive(Clone, Debug)]
pub(super) struct GoalPicture {
    pub header: Bytes,
    pub body: Option<Body>,
}

/// A level that has been found in a file, and not yet read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) reader: BoardReader,
    pub(super) number: usize,
    pub(super) notes: LevelNotes,
    pub(super) body: Body,
    pub(super) picture: Option<GoalPicture>,
    /// The last line of prose above it, which may give its size.
    pub(super) above: Option<Bytes>,
}

impl Entry {
    /// Its place in the file, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its `title` header, or else the bare line above it.
    pub fn title(&self) -> Option<&str> {
        self.header(HeaderName::Title).map(Header::value)
    }

    /// One of its headers.
    pub(crate) fn header(&self, name: HeaderName) -> Option<&Header> {
        self.notes.get(name)
    }

    /// The solutions that the file keeps for it, and the moves that may be one.
    pub(crate) fn stored(&self) -> &[StoredMoves] {
        &self.notes.stored
    }

    /// What its `expect` header says, if it has one.
    ///
    /// # Errors
    /// If that is neither a cost nor `none`.
    pub(crate) fn expectation(&self) -> Result<Option<Expectation>, Error> {
        Ok(self.header(HeaderName::Expect).map(Header::expectation).transpose()?)
    }

    /// Its first row.
    pub(crate) fn span(&self) -> Span {
        self.reader.source.span(self.body.first_line())
    }

    /// Reads it.
    ///
    /// # Errors
    /// If it is mistyped, too large, or doesn't obey the rules' counts and placements.
    pub fn board(&self) -> Result<Board, Error> {
        if let Some(fault) = &self.notes.fault {
            return Err(fault.clone().into());
        }
        let (reader, mut notes) = (&self.reader, self.notes.clone());
        let picture = self.picture.as_ref().and_then(|it| it.body.as_ref()).filter(|_| reader.takes_picture);
        let (mut setup, tails) = match reader.format.layout.geometry() {
            Geometry::Places => (reader.read_places(&self.body, picture, &mut notes)?, Default::default()),
            _ => self.read_grid(picture, &mut notes)?,
        };
        self.check_picture()?;
        setup.start.counters = self.read_numbers()?;
        if let Some(Err(problem)) = self.header(HeaderName::Expect).map(Header::expectation) {
            notes.warn(problem);
        }
        let (format, setup) = (reader.format.clone(), Arc::new(setup));
        Ok(Board { format, number: self.number, notes, span: self.span(), setup, tails })
    }

    /// Reads the rows as a grid. If that fails, it tries again without what may be no row: a first line
    /// that gives the size, or outer lines that start like rows and go on in words.
    fn read_grid(
        &self,
        picture: Option<&Body>,
        notes: &mut LevelNotes,
    ) -> Result<(Setup, [Tails; 2]), Diagnostic> {
        let (reader, rows, known) = (&self.reader, self.body.rows(), notes.warnings.len());
        let size = self.above.clone().and_then(|line| reader.size_above(line, rows));
        let fault = match reader.read_grid(&self.body, picture, size, notes) {
            Err(fault) if rows.len() > 1 => fault,
            result => return result,
        };
        notes.warnings.truncate(known);
        if let Some(size) = reader.size_in(rows[0].bytes(), &rows[1..]) {
            return reader.read_grid(&Body::Rows(rows[1..].to_vec()), picture, Some(size), notes);
        }
        let is_sure = |row: &Row| row.remark != Some(Remark::Words);
        let sure = rows.iter().position(is_sure).zip(rows.iter().rposition(is_sure));
        let Some((first, last)) = sure.filter(|&sure| sure != (0, rows.len() - 1)) else { return Err(fault) };
        let note = reader.whole_line(rows[if first > 0 { 0 } else { last + 1 }]);
        let doubt = reader.fault(note, "this line starts like a row, but is skipped as a note");
        notes.warn(doubt.with_help("if it is a note, put `;` before it"));
        reader.read_grid(&Body::Rows(rows[first..=last].to_vec()), picture, size, notes).map_err(|_| fault)
    }

    /// The line that [`board`](Self::board) takes the size from, with the rows and columns that it gives.
    pub(super) fn size_line(&self) -> Option<(Bytes, (usize, usize))> {
        let (reader, rows) = (&self.reader, self.body.rows());
        let above = self.above.clone().and_then(|line| Some((line.clone(), reader.size_above(line, rows)?)));
        above.or_else(|| {
            let size = reader.size_in(rows[0].bytes(), &rows[1..])?;
            (!reader.is_board(rows.to_vec())).then(|| (rows[0].bytes(), size))
        })
    }

    /// The level's own numbers that its headers give.
    fn read_numbers(&self) -> Result<Vec<(Kind, u32)>, Diagnostic> {
        let (catalog, mut counters) = (&self.reader.format.catalog, Vec::<(Kind, u32)>::new());
        for (kind, at) in &self.notes.numbers {
            let (info, text) = (
                &catalog[*kind],
                self.reader.text(at.clone()).split([';', '#']).next().unwrap_or_default().trim(),
            );
            let value = catalog
                .value_of(text)
                .ok_or_else(|| format!("{} is no value for {}", quoted(text), info.name));
            let variant =
                value.and_then(|value| catalog.with_value(*kind, 0, info.attributes[0].attribute, value));
            let variant = variant.map_err(|why| self.reader.fault(at.clone(), why))?;
            match counters.iter().find(|earlier| earlier.0 == *kind) {
                None => counters.push((*kind, variant)),
                Some(earlier) if earlier.1 == variant => {}
                Some(_) => {
                    return Err(self.reader.fault(
                        at.clone(),
                        format!("this level already has another value for {}", info.name),
                    ));
                }
            }
        }
        Ok(counters)
    }

    fn check_picture(&self) -> Result<(), Diagnostic> {
        let Some(GoalPicture { header, body }) = &self.picture else { return Ok(()) };
        let fault = |message| self.reader.fault(header.clone(), message);
        match body {
            _ if !self.reader.takes_picture => Err(fault("these rules don't use a goal picture")
                .with_help("remove it, or give the rule file the goal `Picture()`")),
            None => Err(fault("there is no picture under this `goal:`")),
            Some(_) => Ok(()),
        }
    }
}

/// A level's board, which obeys its rule file's counts and placements.
///
/// It displays as it was read, with the legend's first symbol for each meaning, and with its
/// `start` and `goal`.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) format: Arc<BoardFormat>,
    number: usize,
    notes: LevelNotes,
    span: Span,
    setup: Arc<Setup>,
    /// For the start, and for the goal picture.
    pub(super) tails: [Tails; 2],
}

impl Board {
    /// Its place in the file, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its `title` header, or else the bare line above it.
    pub fn title(&self) -> Option<&str> {
        self.header(HeaderName::Title).map(Header::value)
    }

    /// One of its headers.
    pub(crate) fn header(&self, name: HeaderName) -> Option<&Header> {
        self.notes.get(name)
    }

    /// What may not say what was meant, such as a misspelt header.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.notes.warnings
    }

    /// Its first row.
    pub(crate) fn span(&self) -> &Span {
        &self.span
    }

    /// Whether it was read under this very format, so that its kinds mean the same.
    pub(crate) fn has_format(&self, format: &Arc<BoardFormat>) -> bool {
        Arc::ptr_eq(&self.format, format)
    }

    pub(crate) fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// Whether the piece with this index has `PartOf` symbols, and its own symbol in its first cell.
    pub(crate) fn has_head_first(&self, piece: usize) -> bool {
        self.tails[0].get(&piece).is_some_and(|parts| parts.first() == Some(&None))
    }

    /// The board as it displays.
    pub(crate) fn drawing(&self) -> Drawing {
        self.format.draw_position(&self.setup, &self.setup.start, None, &self.tails)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.drawing().fmt(f)
    }
}
