//! Changes to a board file. Each gives the file's new text, in which all else is as it was.
//!
//! Board files are read leniently, so what a change comes to depends on its surroundings. The new text is therefore
//! split again, and the change is refused unless it has the levels that it should.

use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Desk, entries, refusal};
use crate::diagnostic::{Error, Source, printable};
use crate::formats::board::{Entry, HeaderName, Splice, Stroke, extents, rules_headers, spliced};
use crate::session::open::Session;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum LevelEdit {
    /// With whether it is the goal picture that is painted.
    Paint(Stroke, bool),
    Resize(usize, usize, bool),
    AddGoal,
    /// An empty level after this one, with this title.
    Add(String),
    /// The text of a level, for the end of the file.
    Append(String),
    Copy,
    Delete,
    MoveTo(usize),
    Rename(String),
    /// The optimum, and a solution in place of one that the file keeps.
    Record(Option<u64>, Option<String>),
    /// Makes every `rules` header say this.
    Adopt(String),
}

/// A board file that is being changed.
struct PackText<'a> {
    session: &'a Session,
    text: &'a str,
    entries: Vec<Entry>,
    extents: Vec<Range<usize>>,
}

impl Desk<'_> {
    /// The new text, and the level to show.
    pub fn edit(&self, edit: LevelEdit) -> Result<Value, Error> {
        let (session, mut text) = (self.session()?, self.texts.pack.source().text().to_owned());
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let source = Source::new(&*self.texts.pack.path, &*text);
        let found = entries(&session, &source).unwrap_or_default();
        let pack = PackText { session: &session, text: &text, extents: extents(&found), entries: found };
        let is_painting = matches!(edit, LevelEdit::Paint(..) | LevelEdit::Resize(..));
        let (splices, level, count) = pack.change(edit, self.texts.level, &source)?;
        let mut new = spliced(&text, splices);
        let split = |text: &str| {
            let after =
                entries(&session, &Source::new("levels", text)).ok().filter(|after| after.len() == count);
            after.ok_or_else(|| {
                refusal("the file's levels would not be read as they should, so edit its text instead")
            })
        };
        let after = split(&new)?;
        let is_lost =
            |of_goal| after[level].sketch(of_goal).is_none() && pack.entries[level].sketch(of_goal).is_some();
        if is_painting && [false, true].into_iter().any(is_lost) {
            return Err(refusal("the legend has no way to write that board"));
        }
        // The levels that follow relied on the `rules` header of the one that was first.
        if let Some(rules) = pack.entries.first().and_then(|first| first.header(HeaderName::Rules))
            && after[0].header(HeaderName::Rules).is_none()
        {
            new.insert_str(extents(&after)[0].start, &format!("rules: {}\n\n", rules.value()));
            split(&new)?;
        }
        Ok(json!({ "text": new, "level": level }))
    }
}

impl PackText<'_> {
    /// Also gives the level to show afterwards, and how many there should then be.
    fn change(
        &self,
        edit: LevelEdit,
        at: usize,
        source: &Source,
    ) -> Result<(Vec<Splice>, usize, usize), Error> {
        let (count, end) = (self.entries.len(), self.text.len());
        let entry = || self.entries.get(at).ok_or_else(|| refusal("there is no such level"));
        let sketch = |of_goal| {
            entry()?.sketch(of_goal).ok_or_else(|| refusal("this board can only be edited as text"))
        };
        let splices = match edit {
            LevelEdit::Paint(stroke, of_goal) => sketch(of_goal)?.paint(&stroke).map_err(refusal)?,
            LevelEdit::Resize(width, height, of_goal) => {
                sketch(of_goal)?.resize(width, height).map_err(refusal)?
            }
            LevelEdit::AddGoal => sketch(false)?.add_goal_picture(),
            LevelEdit::Rename(title) => self.retitle(entry()?, &title).into(),
            LevelEdit::Record(cost, solution) => self.record(entry()?, cost, solution),
            LevelEdit::Adopt(rules) => self.adopt(source, &printable(&rules))?,
            LevelEdit::Append(level) => return Ok((vec![self.insertion(end, &level)], count, count + 1)),
            LevelEdit::Add(title) => {
                let board = self.session.rules.format.empty_board(sketch(false).ok().as_ref());
                let place = self.extents.get(at).map_or(end, |extent| extent.end);
                let level = self.insertion(place, &format!("title: {}\n{board}\n", printable(&title)));
                return Ok((vec![level], (at + 1).min(count), count + 1));
            }
            LevelEdit::Copy => {
                let title =
                    format!("{} copy", entry()?.title().map_or(format!("Level {}", at + 1), Into::into));
                let (extent, mut changes) = (&self.extents[at], Vec::from(self.retitle(entry()?, &title)));
                changes.extend([(0..extent.start, String::new()), (extent.end..end, String::new())]);
                return Ok((
                    vec![self.insertion(extent.end, &spliced(self.text, changes))],
                    at + 1,
                    count + 1,
                ));
            }
            LevelEdit::Delete if count > 1 && at < count => {
                return Ok((vec![self.removal(at)], at.min(count - 2), count - 1));
            }
            LevelEdit::Delete => return Err(refusal("a file keeps at least one level")),
            LevelEdit::MoveTo(to) if at.max(to) < count => {
                let mut texts: Vec<&str> =
                    self.extents.iter().map(|extent| &self.text[extent.clone()]).collect();
                let moved = texts.remove(at);
                texts.insert(to, moved);
                return Ok((
                    self.extents.iter().cloned().zip(texts.into_iter().map(Into::into)).collect(),
                    to,
                    count,
                ));
            }
            LevelEdit::MoveTo(_) => return Err(refusal("there is no such level")),
        };
        Ok((splices, at, count))
    }

    /// With a blank line on either side.
    fn insertion(&self, at: usize, level: &str) -> Splice {
        let gap = |is_there: bool| if is_there { "" } else { "\n" };
        let before = gap(at == 0 || self.text[..at].ends_with("\n\n"));
        let after = gap(at == self.text.len() || self.text[at..].starts_with('\n'));
        (at..at, [before, level, after].concat())
    }

    /// A level goes with one of the blank lines beside it.
    fn removal(&self, level: usize) -> Splice {
        let Range { start, end } = self.extents[level];
        let below = usize::from(self.text[end..].starts_with('\n'));
        let above = usize::from(below == 0 && end == self.text.len() && self.text[..start].ends_with("\n\n"));
        (start - above..end + below, String::new())
    }

    /// Replaces a header's value. A line that only implies the header becomes one, and a new one goes on top.
    fn set(&self, entry: &Entry, (name, word): (HeaderName, &str), value: &str) -> Splice {
        let top = self.extents[entry.number() - 1].start;
        let Some((header, lines)) = entry.header(name).zip(entry.header_lines(name)) else {
            let below_title =
                entry.header_lines(HeaderName::Title).filter(|it| it.end <= entry.span().range().start);
            let at = below_title.map_or(top, |lines| lines.end);
            return (at..at, format!("{word}: {value}\n"));
        };
        let range = header.span().range();
        if self.text[lines.start..range.start].contains(':') {
            (range, value.into())
        } else {
            (lines, format!("{word}: {value}\n"))
        }
    }

    fn retitle(&self, entry: &Entry, title: &str) -> [Splice; 1] {
        let title = Some(printable(title.trim())).filter(|title| !title.is_empty());
        let title = title.map_or(format!("Level {}", entry.number()), Into::into);
        [self.set(entry, (HeaderName::Title, "title"), &title)]
    }

    fn record(&self, entry: &Entry, cost: Option<u64>, solution: Option<String>) -> Vec<Splice> {
        let cost = cost.map_or("none".into(), |cost| cost.to_string());
        let kept =
            entry.header_lines(HeaderName::Solution).map(|lines| match solution.as_deref().map(str::trim) {
                Some(moves) if moves.contains('\n') => {
                    let end = self.extents[entry.number() - 1].end;
                    vec![(lines, String::new()), (end..end, format!("\nsolution:\n{moves}\n"))]
                }
                Some(moves) if !moves.is_empty() => vec![(lines, format!("solution: {moves}\n"))],
                _ => vec![(lines, String::new())],
            });
        [self.set(entry, (HeaderName::Expect, "expect"), &cost)]
            .into_iter()
            .chain(kept.into_iter().flatten())
            .collect()
    }

    fn adopt(&self, source: &Source, rules: &str) -> Result<Vec<Splice>, Error> {
        let mut headers = rules_headers(source)?;
        headers.extend(self.entries.iter().filter_map(|entry| entry.header(HeaderName::Rules).cloned()));
        let mut ranges: Vec<Range<usize>> = headers.iter().map(|header| header.span().range()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup();
        let is_xml = self.text.trim_start().starts_with('<');
        let has_banner = self.session.rules.format.has_banner(self.text);
        let top = self.extents.first().filter(|_| has_banner).map_or(0, |first| first.start);
        let first = (ranges.is_empty() && !is_xml).then(|| (top..top, format!("rules: {rules}\n\n")));
        Ok(first.into_iter().chain(ranges.into_iter().map(|range| (range, rules.into()))).collect())
    }
}
