//! A list of places as its words: read, changed by strokes, and written back.

use std::ops::Range;

use itertools::Itertools;
use smallvec::smallvec;

use super::extent::{Splice, whole_lines};
use super::palette::{Stroke, Tool};
use crate::diagnostic::quoted;
use crate::formats::board::entry::Entry;
use crate::formats::board::format::BoardFormat;
use crate::formats::board::legend::Naming;
use crate::formats::board::places::PRINTED_AS_HEADERS;
use crate::formats::board::syntax::{BoardToken, Rule, tokens};
use crate::model::{Arrangement, Cell, Place, PlacedPiece, PlacedTerrain, Setup, Topology, Word};

#[derive(Clone, Default, PartialEq)]
struct PlaceLine {
    name: String,
    /// Each word, with its label.
    things: Vec<(String, Option<String>)>,
    exits: Vec<String>,
    /// The comment at its end.
    remark: String,
}

#[derive(Clone)]
pub(super) struct PlaceSheet<'a> {
    format: &'a BoardFormat,
    lines: Vec<PlaceLine>,
}

impl PlaceLine {
    fn read(text: &str, bytes: Range<usize>) -> Option<Self> {
        let (mut line, mut is_whole) = (Self::default(), false);
        let of = |token: &BoardToken| text[token.bytes()].to_owned();
        for part in tokens(Rule::place, text, bytes).next()?.parts() {
            match part.rule() {
                Rule::thing => {
                    let words: Vec<String> = part.parts().map(|it| of(&it)).collect();
                    let (word, labels) = words.split_first()?;
                    let labels = labels.iter().cloned().map(Some).chain(labels.is_empty().then_some(None));
                    line.things.extend(labels.map(|label| (word.clone(), label)));
                }
                Rule::exit => line.exits.push(of(&part)),
                Rule::place_end => (line.remark, is_whole) = (of(&part), true),
                _ => line.name = of(&part),
            }
        }
        is_whole.then_some(line)
    }

    fn is_header((word, label): &(String, Option<String>)) -> bool {
        label.is_none() && PRINTED_AS_HEADERS.contains(&word.as_str())
    }

    /// As the line with this index. A first one that had only its name could read as a title.
    fn text(&self, index: usize) -> String {
        let things: Vec<_> = self.things.iter().filter(|it| !Self::is_header(it)).collect();
        let groups = things.chunk_by(|a, b| a.0 == b.0 && a.1.is_some() && b.1.is_some());
        let words = groups.map(|same| match same.iter().flat_map(|it| &it.1).join(",") {
            labels if labels.is_empty() => same[0].0.clone(),
            labels => format!("{}={labels}", same[0].0),
        });
        let arrow = (!self.exits.is_empty() || index == 0 && things.is_empty()).then(|| "->".to_owned());
        let remark = Some(self.remark.clone()).filter(|it| !it.is_empty());
        [self.name.clone()]
            .into_iter()
            .chain(words)
            .chain(arrow)
            .chain(self.exits.clone())
            .chain(remark)
            .join(" ")
    }
}

impl<'a> PlaceSheet<'a> {
    /// `None` if a line can't be read, or a word or a header's place is unknown.
    pub fn read(entry: &'a Entry) -> Option<Self> {
        let (text, format) = (entry.reader.source.text(), &*entry.reader.format);
        let lines = entry.body.rows().iter().map(|row| PlaceLine::read(text, row.bytes()));
        let mut sheet = Self { format, lines: lines.collect::<Option<_>>()? };
        for (symbol, names) in &entry.notes.things {
            for name in text[names.clone()].split(';').next()?.split([' ', ',']).filter(|it| !it.is_empty()) {
                let place = sheet.find(name)?;
                sheet.lines[place].things.push((format.cells.symbols.text(*symbol).to_string(), None));
            }
        }
        let mut words = sheet.lines.iter().flat_map(|line| &line.things);
        words.all(|(word, _)| format.cells.meaning(word).is_some()).then_some(sheet)
    }

    /// Two places with a way there and back.
    pub fn first(format: &'a BoardFormat) -> Self {
        let mut sheet = Self { format, lines: Vec::new() };
        sheet.resize(2);
        sheet
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    fn find(&self, name: &str) -> Option<usize> {
        let exact = self.lines.iter().position(|line| line.name == name);
        exact.or_else(|| self.lines.iter().position(|line| line.name.eq_ignore_ascii_case(name)))
    }

    /// Takes away the exits from one place to another, in whichever case they name it. Says whether it had any.
    fn shut(&mut self, from: usize, to: usize) -> bool {
        let mut exits = std::mem::take(&mut self.lines[from].exits);
        let count = exits.extract_if(.., |exit| self.find(exit) == Some(to)).count();
        self.lines[from].exits = exits;
        count > 0
    }

    /// A new place is joined to the one before it.
    pub fn resize(&mut self, places: usize) {
        for gone in places..self.len() {
            (0..places).for_each(|from| _ = self.shut(from, gone));
        }
        self.lines.truncate(places);
        while self.len() < places {
            let mut names = (self.len() + 1..).map(|number| format!("place{number}"));
            let name = names.find(|name| self.find(name).is_none()).unwrap_or_default();
            let before = self.lines.last_mut().map(|before| {
                before.exits.push(name.clone());
                before.name.clone()
            });
            self.lines.push(PlaceLine { name, exits: before.into_iter().collect(), ..PlaceLine::default() });
        }
    }

    /// The error is advice for the user.
    pub fn paint(&mut self, Stroke { tool, symbol, spots }: &Stroke) -> Result<(), String> {
        let (Some(&first), Some(&last)) = (spots.first(), spots.last()) else { return Ok(()) };
        match tool {
            Tool::Remove => {
                let mut numbers = 0..;
                let mut stays = |_: &_| numbers.next().is_some_and(|number| !spots.contains(&number));
                self.lines.iter_mut().for_each(|line| line.things.retain(&mut stays));
            }
            _ if first.max(last) >= self.len() => {}
            Tool::Exit if first != last => {
                if !self.shut(first, last) {
                    let to = self.lines[last].name.clone();
                    self.lines[first].exits.push(to);
                }
            }
            Tool::Symbol | Tool::Series => return self.add(symbol, *tool == Tool::Series, last),
            Tool::Exit | Tool::Edge | Tool::Move => {}
        }
        Ok(())
    }

    fn add(&mut self, text: &str, is_series: bool, place: usize) -> Result<(), String> {
        let (legend, line) = (&self.format.cells, format!("place {text}"));
        let mut things = PlaceLine::read(&line, 0..line.len()).map(|line| line.things).unwrap_or_default();
        let found =
            things.first().and_then(|(word, _)| legend.symbols.find(word)).filter(|_| things.len() == 1);
        let symbol = found.ok_or_else(|| format!("{} is not in the legend", quoted(text)))?.symbol;
        if is_series {
            let is_used = |name: &str| self.lines.iter().flat_map(|line| &line.things).any(|it| it.0 == name);
            let free =
                legend.symbols.members(symbol.key).map(|it| legend.symbols.text(it)).find(|it| !is_used(it));
            things[0].0 = free.ok_or("every name that the legend has for such a piece is taken")?.to_string();
        }
        let meaning = &legend[symbol];
        let kind = meaning.piece.map(|it| it.0).or(meaning.terrain.first().copied());
        let is_named = matches!(meaning.piece, Some((_, Naming::Own)));
        if is_named || kind.is_some_and(|kind| self.format.catalog[kind].count.most() == Some(1)) {
            self.lines.iter_mut().for_each(|line| line.things.retain(|it| it.0 != things[0].0));
        }
        self.lines[place].things.append(&mut things);
        Ok(())
    }

    /// Each thing's place and its word as it is written, in the order that strokes number them.
    pub fn things(&self) -> Vec<(Cell, String)> {
        let written = |(word, label): &(String, Option<String>)| [word].into_iter().chain(label).join("=");
        let lines = (0..).map(Cell).zip(&self.lines);
        lines.flat_map(|(cell, line)| line.things.iter().map(move |it| (cell, written(it)))).collect()
    }

    pub fn topology(&self) -> Topology {
        let exits =
            |line: &PlaceLine| line.exits.iter().filter_map(|it| Some(Cell(self.find(it)? as u32))).collect();
        Topology::of_places(
            self.lines.iter().map(|it| Place { name: it.name.clone(), exits: exits(it) }).collect(),
        )
    }

    /// One word, which may have a label, alone in a place.
    pub fn sample(format: &BoardFormat, text: &str) -> Setup {
        let (word, label) =
            text.split_once('=').map_or((text, None), |(word, label)| (word, Some(Word::from(label))));
        let (mut start, mut targets, cell) = (Arrangement::default(), Vec::new(), Cell(0));
        if let Some(symbol) = format.cells.symbols.find(word).map(|found| found.symbol) {
            let (meaning, text) = (&format.cells[symbol], |it| format.cells.symbols.text(it));
            start.terrain.extend(meaning.terrain.iter().map(|&kind| PlacedTerrain {
                kind,
                label: label.clone(),
                variant: format.variant_of(symbol, kind),
                cell,
            }));
            targets.extend(meaning.targets.iter().map(|&name| (text(name), cell)));
            start.pieces.extend(meaning.piece.map(|(kind, naming)| PlacedPiece {
                kind,
                name: naming.head(symbol).map(text),
                label,
                variant: format.variant_of(symbol, kind),
                cells: smallvec![cell],
            }));
        }
        Setup { topology: Topology::of_places(Vec::new()), start, picture: None, targets }
    }

    fn headers(&self) -> String {
        let header = |word: &str| {
            let has_it = |line: &&PlaceLine| line.things.iter().any(|it| it.0 == word && it.1.is_none());
            let names = self.lines.iter().filter(has_it).map(|line| &line.name).join(" ");
            if names.is_empty() { names } else { format!("{word}: {names}\n") }
        };
        PRINTED_AS_HEADERS.map(header).concat()
    }

    pub fn text(&self) -> String {
        self.headers() + &self.lines.iter().enumerate().map(|(index, line)| line.text(index)).join("\n")
    }

    /// Puts it where the entry's list is. A line that says the same as before stays as it is written.
    pub fn splices(&self, entry: &Entry) -> Vec<Splice> {
        let (text, rows) = (entry.reader.source.text(), entry.body.rows());
        let old_headers = entry.notes.things.iter().map(|(_, value)| whole_lines(text, value.clone()));
        let mut splices: Vec<Splice> = old_headers.map(|lines| (lines, String::new())).collect();
        let (start, end) = (whole_lines(text, rows[0].bytes()).start, rows[rows.len() - 1].bytes().end);
        splices.push((start..start, self.headers()));
        for (index, row) in rows.iter().enumerate() {
            let old = PlaceLine::read(text, row.bytes());
            match self.lines.get(index) {
                Some(line) if old.as_ref() == Some(line) && !line.things.iter().any(PlaceLine::is_header) => {
                }
                Some(line) => splices.push((row.bytes(), line.text(index))),
                None => splices.push((whole_lines(text, row.bytes()), String::new())),
            }
        }
        splices.extend(
            self.lines
                .iter()
                .enumerate()
                .skip(rows.len())
                .map(|(at, line)| (end..end, format!("\n{}", line.text(at)))),
        );
        splices
    }
}
