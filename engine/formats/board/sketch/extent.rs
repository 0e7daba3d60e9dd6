//! Where a level and its headers stand in their file.

use std::ops::Range;

use crate::formats::board::entry::Entry;
use crate::formats::board::header::HeaderName;

/// Bytes of a text, and what takes their place.
pub(crate) type Splice = (Range<usize>, String);

/// The splices must not overlap. Those at one place keep their order.
pub(crate) fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::new(), 0);
    for (range, new) in splices {
        result.extend([&text[done..range.start.max(done)], &new]);
        done = range.end.max(done);
    }
    result + &text[done..]
}

/// The lines that some bytes are on, with the last one's line break.
pub(super) fn whole_lines(text: &str, bytes: Range<usize>) -> Range<usize> {
    let start = text[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[bytes.end..].find('\n').map_or(text.len(), |at| bytes.end + at + 1)
}

/// The lines of each of a file's levels, in order: its board, its own headers, and all that touches them.
pub(crate) fn extents(entries: &[Entry]) -> Vec<Range<usize>> {
    let cores: Vec<Range<usize>> = entries.iter().map(Entry::core).collect();
    let mut floor = 0;
    let widened = entries.iter().zip(&cores).enumerate().map(|(index, (entry, core))| {
        let text = entry.reader.source.text();
        let (start, end) = (core.start.max(floor), core.end.max(floor));
        let ceiling = cores.get(index + 1).map_or(text.len(), |next| next.start.max(end));
        let is_written = |line: &&str| !line.trim().is_empty();
        let above: usize =
            text[floor..start].split_inclusive('\n').rev().take_while(is_written).map(str::len).sum();
        let below: usize =
            text[end..ceiling].split_inclusive('\n').take_while(is_written).map(str::len).sum();
        // Lines that touch both this level and the next introduce the next.
        floor = if end + below == ceiling && ceiling < text.len() { end } else { end + below };
        start - above..floor
    });
    widened.collect()
}

impl Entry {
    fn core(&self) -> Range<usize> {
        let own = [HeaderName::Title, HeaderName::Author, HeaderName::Expect, HeaderName::Solution];
        let bodies = std::iter::once(&self.body).chain(self.picture.iter().flat_map(|it| &it.body));
        let parts = (bodies.flat_map(|body| body.rows()).map(|row| row.bytes()))
            .chain(self.picture.iter().map(|picture| picture.header.clone()))
            .chain(self.size_line().map(|line| line.0))
            .chain(own.iter().filter_map(|&name| Some(self.header(name)?.span().range())))
            .chain(self.notes.things.iter().map(|(_, value)| value.clone()))
            .chain(self.notes.numbers.iter().map(|(_, value)| value.clone()))
            .chain(self.stored().iter().map(|stored| stored.moves.range()));
        let all = parts.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        whole_lines(self.reader.source.text(), all)
    }

    /// The lines of one of its headers, with the name above a value that stands by itself. A line that
    /// gives the size also serves as a title, but can't be replaced by one, so it is left out.
    pub(crate) fn header_lines(&self, name: HeaderName) -> Option<Range<usize>> {
        let text = self.reader.source.text();
        let lines = whole_lines(text, self.header(name)?.span().range());
        if self.size_line().is_some_and(|(line, _)| lines.contains(&line.start)) {
            return None;
        }
        let above = whole_lines(text, lines.start.saturating_sub(1)..lines.start.saturating_sub(1));
        let is_its_name =
            text[above.clone()].trim().strip_suffix(':').and_then(HeaderName::find) == Some(name);
        Some(if is_its_name { above.start } else { lines.start }..lines.end)
    }
}
