//! The lines of a board file, sorted by their form.

use std::collections::VecDeque;

use super::syntax::{Bytes, Rule, Token, tokens, trim};
use crate::diagnostic::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Blank,
    Comment,
    /// A code fence, or all the lines from `Comment:` to `Comment-End:`.
    Divider,
    /// The brackets around a program's list.
    Code,
    Quoted,
    Header {
        name: Bytes,
        value: Bytes,
    },
    NoSolution,
    Step,
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    /// Without its line break.
    pub bytes: Bytes,
    pub form: Form,
}

pub(super) struct Lines {
    source: Source,
    /// Where the first line that isn't yet parsed starts.
    parsed: usize,
    ready: VecDeque<Line>,
}

impl Lines {
    pub fn new(source: Source) -> Self {
        Self { source, parsed: 0, ready: VecDeque::with_capacity(16) }
    }

    pub fn peek(&mut self) -> Option<&Line> {
        if self.ready.is_empty() {
            self.parse_more();
        }
        self.ready.front()
    }

    fn parse_more(&mut self) {
        let text = self.source.text();
        if self.parsed >= text.len() {
            return;
        }
        for token in tokens(Rule::lines, text, self.parsed..text.len()) {
            let mut bytes = self.parsed..token.bytes().end;
            if bytes.start > bytes.end {
                // It is inside a comment block.
                continue;
            }
            let mut form = form_of(token, text);
            if matches!(&form, Form::Header { name, .. } if text[name.clone()].eq_ignore_ascii_case("comment"))
                && let Some(block) = tokens(Rule::comment_block, text, bytes.end..text.len()).next()
            {
                (bytes.end, form) = (block.bytes().end, Form::Divider);
            }
            self.parsed = bytes.end + 1;
            self.ready.push_back(Line { bytes, form });
        }
    }
}

fn form_of(token: Token, text: &str) -> Form {
    match token.rule() {
        Rule::blank => Form::Blank,
        Rule::comment => Form::Comment,
        Rule::fence => Form::Divider,
        Rule::code => Form::Code,
        Rule::quoted => Form::Quoted,
        Rule::no_solution => Form::NoSolution,
        Rule::step => Form::Step,
        Rule::header => {
            let mut parts = token.parts().map(|part| trim(text, part.bytes()));
            Form::Header { name: parts.next().unwrap_or_default(), value: parts.next().unwrap_or_default() }
        }
        _ => Form::Text,
    }
}

impl Iterator for Lines {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.peek()?;
        self.ready.pop_front()
    }
}
