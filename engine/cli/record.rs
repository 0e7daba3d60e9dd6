//! One line of JSON.

use std::fmt::{self, Write};

use serde::Serialize;

use crate::diagnostic::{Diagnostic, printable};
use crate::search::Cost;

/// The level, or the whole file, that a result is about.
#[derive(Clone, Debug, Default)]
pub(super) struct Subject {
    pub file: Option<String>,
    pub level: Option<usize>,
    pub title: Option<String>,
}

impl Subject {
    pub fn file(name: Option<&str>) -> Self {
        Self { file: name.map(Into::into), ..Self::default() }
    }

    /// A record with the fields that every one starts with.
    pub fn record(&self, status: &str) -> Record {
        let record = Record::new().with("file", &self.file).with("level", self.level);
        record.with("title", &self.title).with("status", status)
    }
}

/// `pack.txt, level 3 (Title)`
impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.file.as_deref().unwrap_or_default())?;
        self.level.iter().try_for_each(|level| write!(f, ", level {level}"))?;
        self.title.iter().try_for_each(|title| write!(f, " ({title})"))
    }
}

/// A JSON object whose fields keep their order.
#[derive(Clone, Debug, Default)]
#[must_use]
pub(super) struct Record(Vec<u8>);

impl Record {
    pub fn new() -> Self {
        Self(Vec::with_capacity(256))
    }

    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.name(name);
        let start = self.0.len();
        if serde_json::to_writer(&mut self.0, &value).is_err() {
            self.0.truncate(start);
            self.0.extend(b"null");
        }
        self
    }

    /// Adds the fields of a record whose status is `limit`.
    pub fn with_limit(self, limit: &str, lower_bound: Cost) -> Self {
        self.with("limit", limit).with("lower_bound", lower_bound)
    }

    pub fn with_record(mut self, name: &str, record: &Self) -> Self {
        self.name(name);
        self.0.extend([b"{", &record.0[..], b"}"].concat());
        self
    }

    fn name(&mut self, name: &str) {
        let comma = if self.0.is_empty() { "" } else { "," };
        [comma, "\"", name, "\":"].iter().for_each(|part| self.0.extend(part.bytes()));
    }
}

/// JSON allows some characters raw that a terminal would obey, so they are escaped too.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.0);
        let is_safe = |text: &str| printable(text).len() == text.len();
        if is_safe(&text) {
            return write!(f, "{{{text}}}");
        }
        f.write_char('{')?;
        for character in text.chars() {
            if is_safe(character.encode_utf8(&mut [0; 4])) {
                f.write_char(character)?;
            } else {
                write!(f, "\\u{:04x}", u32::from(character))?;
            }
        }
        f.write_char('}')
    }
}

/// An error or a warning in a record.
#[derive(Serialize)]
pub(super) struct Problem<'a> {
    message: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<&'a str>,
}

impl<'a> From<&'a Diagnostic> for Problem<'a> {
    fn from(it: &'a Diagnostic) -> Self {
        Self { message: it.message(), file: it.file(), line: it.line(), column: it.column(), help: it.help() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_keep_their_order_and_nothing_is_obeyed() {
        let inner = Record::new().with("b", [1, 2]);
        let record = Record::new().with("z", "↑\u{1B}\u{9B}\u{202E}").with_record("a", &inner);
        assert_eq!(record.to_string(), r#"{"z":"↑\u001b\u009b\u202e","a":{"b":[1,2]}}"#);
    }
}
