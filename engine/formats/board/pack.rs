//! Splitting a file into its levels, and giving each the headers that belong to it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::entry::{Entry, GoalPicture};
use super::format::BoardFormat;
use super::header::{Header, HeaderName, LevelNotes};
use super::items::{FileItem, FileItems, Prose};
use super::reader::{BoardReader, Body};
use super::slc;
use super::syntax::{Bytes, Rule, tokens};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Source, listed, quoted};

/// How many items ahead a header looks for the board that it belongs to.
const LOOKAHEAD: usize = 64;

/// The levels of a board file, of which there is at least one. [`Rules::pack`](crate::Rules::pack) makes it.
///
/// It only finds where each level is. [`Entry::board`] reads one, so a level that is skipped costs
/// little, and a bad one neither stops nor renumbers the others.
pub struct Pack {
    items: FileItems,
    /// Levels that have been found but not yet handed out.
    ready: VecDeque<Entry>,
    /// Whether `ready` has all that are left, as it does for XML.
    is_done: bool,
    levels: usize,
    /// The headers that hold for later levels.
    rules: Option<Header>,
    metric: Option<Header>,
    /// Whether the last level had its solution below it, so that its steps may follow.
    answered: bool,
    /// The first line that was taken for a title or a note.
    prose: Option<Bytes>,
    /// Whether the file starts with `::`, and so holds to the `.sok` specification's titles.
    has_banner: bool,
    /// For each [`TitleForm`], whether such titles stand below their boards, once that is known.
    titles_below: [Option<bool>; 2],
}

impl BoardFormat {
    /// Whether a file opens as a `.sok` file does. That counts only at its very top.
    pub fn has_banner(&self, text: &str) -> bool {
        self.also.sok && text.trim_start().starts_with("::")
    }
}

/// How a title is written: as `title: Name`, or as a bare line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TitleForm {
    Header,
    Line,
}

/// A level while its parts are collected.
#[derive(Default)]
struct EntryDraft {
    /// What stands above it, with a blank line between.
    loose: LevelNotes,
    /// What touches it, or follows it and belongs to it. This outranks `loose`.
    touching: LevelNotes,
    picture: Option<GoalPicture>,
    /// The last line of prose above it.
    above: Option<Bytes>,
    /// It is a position from the output of `solve --steps`, and no level.
    is_step: bool,
}

impl EntryDraft {
    fn states(&self, name: HeaderName) -> bool {
        self.touching.states(name) || self.loose.states(name)
    }

    fn has_title(&self) -> bool {
        self.touching.get(HeaderName::Title).or(self.loose.get(HeaderName::Title)).is_some()
    }
}

impl Pack {
    /// The size limit of a board file.
    pub(crate) const MAX_BYTES: usize = Source::MAX_BYTES;

    pub(crate) fn new(format: Arc<BoardFormat>, takes_picture: bool, source: Source) -> Result<Self, Error> {
        source.check_size(Self::MAX_BYTES)?;
        refuse_rule_file(&source)?;
        let mut pack = Self::unread(BoardReader { format, takes_picture, source });
        if slc::is_collection(pack.items.reader.source.text()) {
            (pack.ready, pack.is_done) = (slc::entries(&pack.items.reader)?, true);
        } else {
            pack.ready = [pack.next().ok_or_else(|| pack.no_board())?].into();
        }
        Ok(pack)
    }

    fn unread(reader: BoardReader) -> Self {
        Self {
            has_banner: reader.format.has_banner(reader.source.text()),
            items: FileItems::new(reader),
            ready: VecDeque::new(),
            is_done: false,
            levels: 0,
            rules: None,
            metric: None,
            answered: false,
            prose: None,
            titles_below: [None; 2],
        }
    }

    fn no_board(&self) -> Diagnostic {
        let reader = &self.items.reader;
        let Some(prose) = self.prose.clone() else {
            let problem =
                if reader.source.text().trim().is_empty() { "is empty" } else { "has no board in it" };
            return reader.error(ErrorKind::Missing, 0..0, format!("this file {problem}"));
        };
        let symbols = listed(reader.format.cells.symbols.keys().map(|key| quoted(&key)), "and");
        let message = "this file has no board for these rules: its lines read as titles or notes";
        let help = format!(
            "if it is for another puzzle, name that puzzle's rules; these have the symbols {symbols}"
        );
        reader.error(ErrorKind::Missing, prose, message).with_help(help)
    }

    /// Collects what stands above the next board, and gives the board.
    fn up_to_body(&mut self, draft: &mut EntryDraft) -> Option<Body> {
        let (mut gap, mut is_first) = (None, true);
        loop {
            let before = gap.take();
            let starts_block = std::mem::take(&mut is_first) || before.is_some();
            match self.items.next()? {
                FileItem::Gap(blank) => {
                    self.metric = draft.touching.get(HeaderName::Metric).cloned().or(self.metric.take());
                    draft.loose.overlay(std::mem::take(&mut draft.touching));
                    gap = Some(blank);
                }
                FileItem::Body(body) if self.is_size_line(&body) => draft.above = Some(body.first_line()),
                FileItem::Body(body) => {
                    let (title, body) = self.items.fit_to_height(body, before.as_ref());
                    title.into_iter().for_each(|title| self.add_title(Prose::of(title), draft));
                    if body.is_some() {
                        return body;
                    }
                }
                FileItem::Step(_) if self.answered => draft.is_step = true,
                FileItem::Step(line) => self.add_title(Prose::of(line), draft),
                FileItem::Prose(prose) if !self.has_banner => self.add_title(prose, draft),
                FileItem::Prose(prose) if prose.is_one_line() && starts_block => {
                    // All that is above a title line is about the file, or the level before.
                    draft.loose.forget(HeaderName::Title);
                    self.add_title(prose, draft);
                }
                FileItem::Prose(prose) => _ = self.prose.get_or_insert(prose.title),
                // Moves that the board above didn't claim are too far from it to be trusted.
                FileItem::Moves(_) => {}
                item => self.add(item, draft),
            }
        }
    }

    /// Whether what looks like a board of one row, such as `3 4`, is the size of the next board.
    fn is_size_line(&mut self, body: &Body) -> bool {
        let ([row], false) = (body.rows(), self.items.reader.format.also.square_lines.is_empty()) else {
            return false;
        };
        let (Some((_, _, next)), reader) = (self.items.next_rows(0), self.items.reader.clone()) else {
            return false;
        };
        matches!(self.items.peek(next - 1), Some(FileItem::Body(body))
            if reader.size_above(row.bytes(), body.rows()).is_some_and(|size| size.0 * size.1 > 2))
    }

    fn add_title(&mut self, Prose { title, last }: Prose, draft: &mut EntryDraft) {
        self.prose.get_or_insert(title.clone());
        draft.above = Some(last);
        draft.touching.imply(Header::new(HeaderName::Title, &self.items.reader.source, title));
    }

    fn add(&mut self, item: FileItem, draft: &mut EntryDraft) {
        match item {
            FileItem::Header(header) => draft.touching.add(header),
            FileItem::Thing(symbol, places) => draft.touching.things.push((symbol, places)),
            FileItem::Number(kind, value) => draft.touching.numbers.push((kind, value)),
            FileItem::Moves(stored) => draft.touching.stored.extend(stored),
            FileItem::Skipped(Some(warning)) => draft.touching.warn(warning),
            FileItem::Answer(header) => {
                draft.touching.imply(header);
                self.answered = true;
            }
            FileItem::Goal(header) => {
                let body = self.picture_body();
                if draft.picture.replace(GoalPicture { header: header.clone(), body }).is_some() {
                    draft.touching.fault =
                        Some(self.items.reader.fault(header, "this level already has a goal picture"));
                }
            }
            FileItem::Gap(_)
            | FileItem::Body(_)
            | FileItem::Prose(_)
            | FileItem::Step(_)
            | FileItem::Skipped(None) => {}
        }
    }

    /// Takes the picture under a `goal:` header, if there is one.
    fn picture_body(&mut self) -> Option<Body> {
        let mut before = None;
        let is_apart = matches!(self.items.peek(0), Some(FileItem::Gap(_)));
        if !matches!(self.items.peek(usize::from(is_apart)), Some(FileItem::Body(_)))
            || is_apart && !self.items.reader.takes_picture
        {
            return None;
        }
        loop {
            match self.items.next()? {
                FileItem::Gap(gap) => before = Some(gap),
                FileItem::Body(body) => return self.items.fit_to_height(body, before.as_ref()).1,
                _ => return None,
            }
        }
    }

    /// Collects what stands below a board and belongs to it.
    fn after_body(&mut self, draft: &mut EntryDraft) {
        if self.levels == 0 && draft.has_title() {
            self.titles_below = [Some(false); 2];
        }
        loop {
            if let Some(line) = self.title_line_at(0, draft) {
                draft.touching.imply(Header::new(HeaderName::Title, &self.items.reader.source, line));
                self.items.next();
            }
            let Some(item) = self.items.peek(0) else { return };
            let is_ours = match item {
                FileItem::Body(_) | FileItem::Step(_) => false,
                FileItem::Gap(_) => self.loose_block_is_ours(draft),
                FileItem::Prose(_) => !self.touches_board(0),
                FileItem::Header(header) => !draft.touching.states(header.name()) || !self.touches_board(0),
                FileItem::Thing(..) | FileItem::Number(..) => !self.touches_board(0),
                FileItem::Skipped(_) | FileItem::Goal(_) | FileItem::Answer(_) | FileItem::Moves(_) => true,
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
                Some(FileItem::Body(_)) => return true,
                None
                | Some(FileItem::Gap(_) | FileItem::Goal(_) | FileItem::Answer(_) | FileItem::Moves(_)) => {
                    break;
                }
                Some(_) => {}
            }
        }
        false
    }

    /// Whether the lines after the next gap belong to the board above rather than the next one. They do
    /// if they answer it, give what it lacks (a goal, a title, `expect`), or end the file.
    fn loose_block_is_ours(&mut self, draft: &EntryDraft) -> bool {
        match self.items.peek(1) {
            Some(FileItem::Answer(_)) => return true,
            Some(FileItem::Goal(_)) => return draft.picture.is_none(),
            _ => {}
        }
        if self.moves_follow() || self.has_title_below(draft) {
            return true;
        }
        let has_things = !draft.touching.things.is_empty() || !draft.loose.things.is_empty();
        let (mut is_about_us, mut has_ended) = (true, false);
        for ahead in 1..LOOKAHEAD {
            match self.items.peek(ahead) {
                // No board follows, so there is no other for it to belong to.
                None => return ahead > 1,
                Some(FileItem::Body(_) | FileItem::Step(_)) => break,
                Some(FileItem::Gap(_) | FileItem::Answer(_)) => has_ended = true,
                Some(_) if has_ended => {}
                Some(FileItem::Header(it)) => {
                    is_about_us &= matches!(it.name(), HeaderName::Expect | HeaderName::Solution)
                        && !draft.states(it.name())
                }
                Some(FileItem::Thing(..)) => is_about_us &= !has_things,
                Some(FileItem::Skipped(_)) => {}
                Some(_) => is_about_us = false,
            }
        }
        is_about_us && has_ended
    }

    /// Whether stored moves come before the next board. All up to them is about the board above.
    fn moves_follow(&mut self) -> bool {
        let most = if self.items.reader.format.also.sok { LOOKAHEAD } else { 0 };
        let ends = |item: &FileItem| matches!(item, FileItem::Moves(_) | FileItem::Body(_));
        let end = (1..most).find(|&ahead| self.items.peek(ahead).is_none_or(ends));
        end.is_some_and(|end| matches!(self.items.peek(end), Some(FileItem::Moves(_))))
    }

    /// Whether the block after the next gap has the title of the board above it.
    fn has_title_below(&mut self, draft: &EntryDraft) -> bool {
        let end = (1..LOOKAHEAD).find_map(|ahead| match self.items.peek(ahead) {
            Some(FileItem::Header(header)) if header.name() == HeaderName::Title => Some(true),
            None | Some(FileItem::Gap(_) | FileItem::Body(_)) => Some(false),
            Some(_) => None,
        });
        match end {
            _ if self.touches_board(1) || draft.states(HeaderName::Title) => false,
            Some(true) => self.has_banner && draft.has_title() || self.has_titles_below(TitleForm::Header),
            _ => self.title_line_at(1, draft).is_some(),
        }
    }

    /// The item this far ahead, if it is a bare title for the board above it.
    fn title_line_at(&mut self, ahead: usize, draft: &EntryDraft) -> Option<Bytes> {
        let FileItem::Prose(prose) = self.items.peek(ahead)? else { return None };
        let line = prose.is_one_line().then(|| prose.title.clone())?;
        let is_heading = matches!(self.items.peek(ahead + 1), Some(FileItem::Moves(_)));
        (!is_heading && !draft.has_title() && self.has_titles_below(TitleForm::Line)).then_some(line)
    }

    /// Whether this file puts titles of this form below their boards. It is found once, by splitting the
    /// whole file on that assumption: the last board must then get a title from below. A bare line there
    /// may as well be a note, so for those every board must, and there must be several.
    fn has_titles_below(&mut self, form: TitleForm) -> bool {
        *self.titles_below[form as usize].get_or_insert_with(|| {
            let titles_below = [TitleForm::Header, TitleForm::Line].map(|it| Some(it == form));
            let mut trial = Self { titles_below, ..Self::unread(self.items.reader.clone()) };
            let is_above_title = |entry: Entry| {
                let title = entry.header(HeaderName::Title);
                title.is_some_and(|it| it.span().range().start > entry.body.first_line().start)
            };
            match form {
                TitleForm::Header => trial.last().is_some_and(is_above_title),
                TitleForm::Line => trial.all(is_above_title) && trial.levels > 1,
            }
        })
    }

    fn finish(&mut self, draft: EntryDraft, body: Body) -> Entry {
        let mut notes = LevelNotes::default();
        [&self.rules, &self.metric].into_iter().flatten().for_each(|header| notes.add(header.clone()));
        notes.overlay(draft.loose);
        notes.overlay(draft.touching);
        self.rules = notes.get(HeaderName::Rules).cloned();
        self.levels += 1;
        let EntryDraft { picture, above, .. } = draft;
        Entry { reader: self.items.reader.clone(), number: self.levels, notes, body, picture, above }
    }
}

impl Iterator for Pack {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.is_done || !self.ready.is_empty() {
            return self.ready.pop_front();
        }
        loop {
            let mut draft = EntryDraft::default();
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
    let opening = may_be_one.then(|| tokens(Rule::rule_file, text, 0..text.len()).next()).flatten();
    let Some(end) = opening.map(|opening| opening.bytes().end) else { return Ok(()) };
    let line = text[..end].rfind('\n').map_or(0, |at| at + 1);
    Err(Diagnostic::at(ErrorKind::Syntax, &source.span(line..end), "this is a rule file, not a board")
        .with_help("the rules come first and the board second: `puzzle-engine solve RULES BOARD`"))
}
