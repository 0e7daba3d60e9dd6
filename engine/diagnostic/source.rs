//! [`Source`], a text with a name, and [`Span`], a stretch of one that can tell its line and column.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::decode::{SavedStyle, normalise};
use super::printable;

/// A source indexes the line and column of every this many bytes, so a look-up scans no more than that.
const STRIDE: usize = 1024;

/// The text of a rule file, board file or move list, with the name that messages call it by.
///
/// Its lines end in `\n` and it has no byte-order mark, however it was saved. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<SourceText>);

struct SourceText {
    name: String,
    /// The file that it was read from.
    path: Option<PathBuf>,
    text: String,
    style: SavedStyle,
    /// The position of every [`STRIDE`]th byte.
    index: OnceLock<Vec<LineColumn>>,
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineColumn {
    pub line: usize,
    pub column: usize,
}

impl LineColumn {
    const START: Self = Self { line: 1, column: 1 };

    /// Where one is after reading these bytes from here.
    fn after(self, bytes: &[u8]) -> Self {
        bytes.iter().fold(self, |at, byte| match byte {
            b'\n' => Self { line: at.line + 1, column: 1 },
            // UTF-8 continuation bytes start no new character.
            0x80..=0xBF => at,
            _ => Self { column: at.column + 1, ..at },
        })
    }
}

impl Source {
    /// A text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::of(name.into(), None, text.into())
    }

    pub(super) fn of(name: String, path: Option<PathBuf>, text: String) -> Self {
        let style = SavedStyle::of(&text);
        Self(Arc::new(SourceText { name, path, text: normalise(text), style, index: OnceLock::new() }))
    }

    /// What messages call it: usually its path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file that it was read from.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line ends and the byte-order mark that it had.
    pub(crate) fn style(&self) -> SavedStyle {
        self.0.style
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// These bytes of the text. Any range will do: it is fitted to whole characters.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let start = self.text().floor_char_boundary(range.start);
        Span { source: self.clone(), range: start..self.text().ceil_char_boundary(range.end.max(start)) }
    }

    fn position(&self, offset: usize) -> LineColumn {
        let bytes = self.text().as_bytes();
        let index = self.0.index.get_or_init(|| {
            let mut index = vec![LineColumn::START];
            for (number, chunk) in bytes.chunks(STRIDE).enumerate() {
                index.push(index[number].after(chunk));
            }
            index
        });
        index[offset / STRIDE].after(&bytes[offset - offset % STRIDE..offset])
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    source: Source,
    range: Range<usize>,
}

impl Span {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    pub fn text(&self) -> &str {
        &self.source.text()[self.range()]
    }

    /// Where it starts.
    pub fn position(&self) -> LineColumn {
        self.source.position(self.range.start)
    }
}

/// `file:line:column`
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let LineColumn { line, column } = self.position();
        write!(f, "{}:{line}:{column}", printable(self.source.name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_across_the_index() {
        let source = Source::new("test", format!("{}\n", "aä兔🐇".repeat(150)).repeat(4));
        let mut expected = LineColumn::START;
        for (offset, character) in source.text().char_indices() {
            assert_eq!(source.span(offset..offset).position(), expected);
            expected.column += 1;
            if character == '\n' {
                expected = LineColumn { line: expected.line + 1, column: 1 };
            }
        }
        assert_eq!(source.span(usize::MAX..usize::MAX).position(), LineColumn { line: 5, column: 1 });
    }
}
