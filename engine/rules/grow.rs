//! Growing the tree from tokens that `ron` has accepted.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::faults::Faults;
use super::tokens::{Class, Token, straightened};
use super::tree::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, ErrorKind, Source, Span, quoted};

/// The tree of one value. A repeated key is left out, and reported in `faults`.
pub(super) fn tree(source: &Source, tokens: &[Token], faults: &mut Faults) -> Result<Node, Diagnostic> {
    Grower { source, tokens, next: 0, faults }.node()
}

struct Grower<'a> {
    source: &'a Source,
    tokens: &'a [Token],
    next: usize,
    faults: &'a mut Faults,
}

impl Grower<'_> {
    fn class(&self, ahead: usize) -> Option<Class> {
        self.tokens.get(self.next + ahead).map(|token| token.class)
    }

    fn skip(&mut self, class: Class) -> bool {
        let found = self.class(0) == Some(class);
        self.next += usize::from(found);
        found
    }

    fn take(&mut self) -> Span {
        let token = self.tokens.get(self.next);
        self.next += 1;
        self.source.span(token.map_or(usize::MAX..usize::MAX, |token| token.range.clone()))
    }

    fn node(&mut self) -> Result<Node, Diagnostic> {
        let class = self.class(0);
        let first = self.take();
        let value = match class {
            Some(Class::Open('[')) => Value::List(self.items(']', Self::node)?),
            Some(Class::Open('{')) => Value::Map(self.entries('}', Self::key)?),
            Some(Class::Open(_)) => self.group(None)?,
            Some(Class::Word) if is_name(first.text()) => {
                let name = Some(first.text().to_owned());
                if self.skip(Class::Open('(')) { self.group(name)? } else { Value::Tuple(name, Vec::new()) }
            }
            _ => literal(&first)?,
        };
        let span = self.source.span(first.range().start..self.tokens[self.next - 1].range.end);
        Ok(match value {
            Value::Tuple(Some(name), mut items) if name == "Some" && items.len() == 1 => items.remove(0),
            value => Node { span, value },
        })
    }

    /// What follows a `(`.
    fn group(&mut self, name: Option<String>) -> Result<Value, Diagnostic> {
        Ok(if self.class(0) == Some(Class::Word) && self.class(1) == Some(Class::Colon) {
            Value::Struct(name, self.entries(')', Self::field)?)
        } else {
            Value::Tuple(name, self.items(')', Self::node)?)
        })
    }

    fn items<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        while !self.skip(Class::Close(close)) {
            items.push(item(self)?);
            self.skip(Class::Comma);
        }
        Ok(items)
    }

    fn entries(
        &mut self,
        close: char,
        key: fn(&mut Self) -> Result<Node, Diagnostic>,
    ) -> Result<Vec<Entry>, Diagnostic> {
        let mut entries = self.items(close, |this| {
            let key = key(this)?;
            this.skip(Class::Colon);
            Ok(Entry { key, value: this.node()? })
        })?;
        let mut seen: HashMap<String, Span> = HashMap::default();
        entries.retain(|Entry { key, .. }| {
            let Some(earlier) = seen.insert(key.to_string(), key.span.clone()) else { return true };
            let shown = if close == ')' { format!("`{}`", key.span.text()) } else { key.describe() };
            let fault = Diagnostic::at(ErrorKind::Repeated, &key.span, format!("{shown} is given twice"));
            self.faults
                .add(fault.with_help(format!("it is also on line {}; keep one", earlier.position().line)));
            false
        });
        Ok(entries)
    }

    fn field(&mut self) -> Result<Node, Diagnostic> {
        let span = self.take();
        Ok(Node { value: Value::Text(span.text().to_owned()), span })
    }

    /// A key is text or a plain word or number, so comparing keys never walks a tree.
    fn key(&mut self) -> Result<Node, Diagnostic> {
        if self.class(1) == Some(Class::Colon) {
            return self.node();
        }
        let fault = Diagnostic::at(ErrorKind::Syntax, &self.take(), "a key is one name or symbol");
        Err(fault.with_help(r#"give each its own entry: `{ "a": 1, "b": 1 }`"#))
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_') && !matches!(word, "true" | "false")
}

fn literal(span: &Span) -> Result<Value, Diagnostic> {
    Ok(match ron::from_str(&straightened(span.text())) {
        Ok(ron::Value::String(text)) => {
            Value::Text(if text.is_ascii() { text } else { text.nfc().collect() })
        }
        Ok(ron::Value::Char(character)) => Value::Text(character.nfc().collect()),
        Ok(ron::Value::Bool(truth)) => Value::Bool(truth),
        Ok(ron::Value::Number(number)) => {
            ron::from_str(span.text()).map_or(Value::Float(number.into_f64()), Value::Integer)
        }
        _ => {
            let message = format!("{} is neither a number nor a name", quoted(span.text()));
            let help = "text goes in double quotes, and a range is written (1, 3)";
            return Err(Diagnostic::at(ErrorKind::Syntax, span, message).with_help(help));
        }
    })
}
