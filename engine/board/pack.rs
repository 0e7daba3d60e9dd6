//! Splitting a file into its levels, and giving each the headers that belong to it.

use std::sync::Arc;

use super::entry::{Entry, Picture};
use super::format::BoardFormat;
use super::header::{Header, HeaderName, Notes};
use super::items::{Body, Gap, Item, Items};
use super::reader::Reader;
use super::syntax::{Bytes, Rule, tokens};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Source, listed, quoted};

/// How many items ahead a header looks for the board that it belongs to.
const LOOKAHEAD: usize = 64;

/// The levels of a board file, of which there is at least one. [`Rules::pack`](crate::Rules::pack) makes it.
///
/// It only finds where each level is. [`Entry::board`] reads one, so a level that is skipped costs
/// little, and a bad one neither stops nor renumbers the others.
pub struct Pack {
    items: Items,
    first: Option<Entry>,
    levels: usize,
    /// The headers that hold for later levels.
    rules: Option<Header>,
    metric: Option<Header>,
    /// Whether the last level had its solution below it, so that its steps may follow.
    answered: bool,
    /// The first line that was taken for a title or a note.
    prose: Option<Bytes>,
}

/// A level while its parts are collected.
#[derive(Default)]
struct Draft {
    /// What stands above it and apart from it.
    loose: Notes,
    touching: Notes,
    picture: Option<Picture>,
    is_step: bool,
}

impl Pack {
    /// The size limit of a board file.
    pub(crate) const MAX_BYTES: usize = Source::MAX_BYTES;

    pub(crate) fn new(format: Arc<BoardFormat>, takes_picture: bool, source: Source) -> Result<Self, Error> {
        source.check_size(Self::MAX_BYTES)?;
        refuse_rule_file(&source)?;
        let items = Items::new(Reader { format, takes_picture, source });
        let mut pack =
            Self { items, first: None, levels: 0, rules: None, metric: None, answered: false, prose: None };
        pack.first = Some(pack.next().ok_or_else(|| pack.no_board())?);
        Ok(pack)
    }

    fn no_board(&self) -> Diagnostic {
        let reader = &self.items.reader;
        let Some(prose) = self.prose.clone() else {
            let problem =
                if reader.source.text().trim().is_empty() { "is empty" } else { "has no board in it" };
            return Diagnostic::at(
                ErrorKind::Missing,
                &reader.source.span(0..0),
                format!("this file {problem}"),
            );
        };
        let symbols = listed(reader.format.cells.symbols.keys().map(|key| quoted(&key)), "and");
        let message = "this file has no board for these rules: its lines read as titles or notes";
        Diagnostic::at(ErrorKind::Missing, &reader.source.span(prose), message).with_help(format!(
            "if it is for another puzzle, name that puzzle's rules; these have the symbols {symbols}"
        ))
    }

    /// Collects what stands above the next board, and gives the board.
    fn up_to_body(&mut self, draft: &mut Draft) -> Option<Body> {
        let mut gap = None;
        loop {
            let before = gap.take();
            match self.items.next()? {
                Item::Gap(blank) => {
                    self.metric = draft.touching.get(HeaderName::Metric).cloned().or(self.metric.take());
                    draft.loose.overlay(std::mem::take(&mut draft.touching));
                    gap = Some(blank);
                }
                Item::Body(body) => {
                    let (title, body) = self.complete(body, before.as_ref());
                    title.into_iter().for_each(|title| self.add_title(title, draft));
                    if body.is_some() {
                        return body;
                    }
                }
                Item::Step(_) if self.answered => draft.is_step = true,
                Item::Prose(line) | Item::Step(line) => self.add_title(line, draft),
                item => self.add(item, draft),
            }
        }
    }

    fn complete(&mut self, body: Body, before: Option<&Gap>) -> (Option<Bytes>, Option<Body>) {
        let Body::Rows(rows) = body else { return (None, Some(body)) };
        let gathered = self.items.gather(rows, before);
        (gathered.title, (!gathered.rows.is_empty()).then_some(Body::Rows(gathered.rows)))
    }

    fn add_title(&mut self, line: Bytes, draft: &mut Draft) {
        self.prose.get_or_insert(line.clone());
        draft.touching.imply(Header::new(HeaderName::Title, &self.items.reader.source, line));
    }

    fn add(&mut self, item: Item, draft: &mut Draft) {
        match item {
            Item::Header(header) => draft.touching.add(header),
            Item::Thing(symbol, places) => draft.touching.things.push((symbol, places)),
            Item::Skipped(Some(warning)) => draft.touching.warn(warning),
            Item::Answer(header) => {
                draft.touching.imply(header);
                self.answered = true;
            }
            Item::Goal(header) => {
                let body = self.picture_body();
                if draft.picture.replace(Picture { header: header.clone(), body }).is_some() {
                    draft.touching.fault =
                        Some(self.items.reader.fault(header, "this level already has a goal picture"));
                }
            }
            Item::Gap(_) | Item::Body(_) | Item::Prose(_) | Item::Step(_) | Item::Skipped(None) => {}
        }
    }

    fn picture_body(&mut self) -> Option<Body> {
        let mut before = None;
        let is_apart = matches!(self.items.peek(0), Some(Item::Gap(_)));
        if !matches!(self.items.peek(usize::from(is_apart)), Some(Item::Body(_)))
            || is_apart && !self.items.reader.takes_picture
        {
            return None;
        }
        loop {
            match self.items.next()? {
                Item::Gap(gap) => before = Some(gap),
                Item::Body(body) => return self.complete(body, before.as_ref()).1,
                _ => return None,
            }
        }
    }

    /// Collects what stands below a board and belongs to it.
    fn after_body(&mut self, draft: &mut Draft) {
        while let Some(item) = self.items.peek(0) {
            let is_ours = match item {
                Item::Body(_) | Item::Step(_) => false,
                Item::Gap(_) => self.loose_block_is_ours(draft),
                Item::Prose(_) => !self.touches_board(0),
                Item::Header(header) => !draft.touching.states(header.name()) || !self.touches_board(0),
                Item::Thing(..) => !self.touches_board(0),
                Item::Skipped(_) | Item::Goal(_) | Item::Answer(_) => true,
            };
            match is_ours.then(|| self.items.next()).flatten() {
                Some(item) => self.add(item, draft),
                None => return,
            }
        }
    }

    /// Whether a board follows this item with no blank line between.
    fn touches_board(&mut self, from: usize) -> bool {
        for ahead in from..from + LOOKAHEAD {
            match self.items.peek(ahead) {
                Some(Item::Body(_)) => return true,
                None | Some(Item::Gap(_) | Item::Goal(_) | Item::Answer(_)) => break,
                Some(_) => {}
            }
        }
        false
    }

    /// Whether the block after the next gap belongs to the board above it.
    fn loose_block_is_ours(&mut self, draft: &Draft) -> bool {
        match self.items.peek(1) {
            Some(Item::Answer(_)) => return true,
            Some(Item::Goal(_)) => return draft.picture.is_none(),
            _ => {}
        }
        let lacks = |name| !draft.touching.states(name) && !draft.loose.states(name);
        let has_things = !draft.touching.things.is_empty() || !draft.loose.things.is_empty();
        let (mut is_about_us, mut has_ended) = (true, false);
        for ahead in 1..LOOKAHEAD {
            match self.items.peek(ahead) {
                // No board follows, so there is no other for it to belong to.
                None => return ahead > 1,
                Some(Item::Body(_) | Item::Step(_)) => break,
                Some(Item::Gap(_) | Item::Answer(_)) => has_ended = true,
                Some(_) if has_ended => {}
                Some(Item::Header(it)) => {
                    is_about_us &=
                        matches!(it.name(), HeaderName::Expect | HeaderName::Solution) && lacks(it.name())
                }
                Some(Item::Thing(..)) => is_about_us &= !has_things,
                Some(Item::Skipped(_)) => {}
                Some(_) => is_about_us = false,
            }
        }
        is_about_us && has_ended
    }

    fn finish(&mut self, draft: Draft, body: Body) -> Entry {
        let mut notes = Notes::default();
        [&self.rules, &self.metric].into_iter().flatten().for_each(|header| notes.add(header.clone()));
        notes.overlay(draft.loose);
        notes.overlay(draft.touching);
        self.rules = notes.get(HeaderName::Rules).cloned();
        self.levels += 1;
        Entry { reader: self.items.reader.clone(), number: self.levels, notes, body, picture: draft.picture }
    }
}

impl Iterator for Pack {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if let Some(first) = self.first.take() {
            return Some(first);
        }
        loop {
            let mut draft = Draft::default();
            let body = self.up_to_body(&mut draft)?;
            self.answered &= draft.is_step;
            self.after_body(&mut draft);
            if !draft.is_step {
                return Some(self.finish(draft, body));
            }
        }
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Pack").field(&self.items.reader.source).finish()
    }
}

fn refuse_rule_file(source: &Source) -> Result<(), Diagnostic> {
    let text = source.text();
    // A failed parse is slow, so most files don't get that far.
    let may_be_one = text.trim_start().starts_with(['/', 'R', '(', '`']) || text.starts_with("#![");
    match may_be_one.then(|| tokens(Rule::rule_file, text, 0..text.len()).next()).flatten() {
        Some(start) => {
            let end = start.bytes().end;
            let line = text[..end].rfind('\n').map_or(0, |at| at + 1);
            Err(Diagnostic::at(
                ErrorKind::Syntax,
                &source.span(line..end),
                "this is a rule file, not a board",
            )
            .with_help("the rules come first and the board second: `puzzle-engine solve RULES BOARD`"))
        }
        None => Ok(()),
    }
}
