//! The words that describe one cell of a pattern.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::grid::{Kind, Uses};

/// A pattern's text: one row of cells, or a list of rows.
#[derive(Default)]
pub(super) struct Rows(pub Vec<Vec<String>>);

enum Item {
    Cell(String),
    Row(Vec<String>),
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CellOrRow;
        impl<'de> Visitor<'de> for CellOrRow {
            type Value = Item;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a cell such as \"box\", or a row of cells in [ ]")
            }

            fn visit_str<E>(self, text: &str) -> Result<Item, E> {
                Ok(Item::Cell(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Item, A::Error> {
                std::iter::from_fn(|| cells.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Item::Row)
            }
        }
        deserializer.deserialize_any(CellOrRow)
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut cells, mut rows) = (Vec::new(), Vec::new());
        for item in Vec::deserialize(deserializer)? {
            match item {
                Item::Cell(cell) => cells.push(cell),
                Item::Row(row) => rows.push(row),
            }
        }
        match (cells.is_empty(), rows.is_empty()) {
            (false, true) => Ok(Self(vec![cells])),
            (true, false) if rows.iter().all(|row| !row.is_empty()) => Ok(Self(rows)),
            _ => Err(D::Error::custom(
                r#"write one row, like ["box", "empty"], or rows, like [["box"], ["empty"]]"#,
            )),
        }
    }
}

/// What a cell holds, or should.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Contents {
    /// `"any"`: before, even a wall will do; after, the cell stays as it is.
    pub anything: bool,
    /// `"wall"`, which the outside of the board is too.
    pub wall: bool,
    /// `"empty"` or `"!empty"`.
    pub empty: Option<bool>,
    /// One of these pieces.
    pub piece: Vec<Kind>,
    /// One terrain from each list.
    pub terrain: Vec<Vec<Kind>>,
    pub without: Vec<Kind>,
}

impl Contents {
    /// Reads terms joined by `+`, each a word, `a|b` or `!a`.
    pub fn parse(text: &str, uses: &Uses) -> Result<Self, String> {
        let mut contents = Self::default();
        let terms: Vec<&str> =
            if uses.kind(text).is_ok() { vec![text] } else { text.split('+').map(str::trim).collect() };
        for term in &terms {
            let (negated, names) =
                term.strip_prefix('!').map_or((false, *term), |names| (true, names.trim()));
            let kinds = names.split('|').map(|name| uses.kind(name.trim())).collect::<Result<Vec<_>, _>>();
            let kinds = kinds.map(|mut kinds| {
                kinds.sort_unstable();
                kinds
            });
            match (kinds, names) {
                (Err(_), "any" | "wall") if negated || terms.len() > 1 => {
                    return Err(format!("\"{names}\" must stand alone in its cell, unlike in \"{text}\""));
                }
                (Err(_), "any") => contents.anything = true,
                (Err(_), "wall") => contents.wall = true,
                (Err(_), "empty") => contents.empty = Some(!negated),
                (Err(why), _) => {
                    return Err(format!("{why} (a cell may also be \"empty\", \"any\" or \"wall\")"));
                }
                (Ok(kinds), _) if negated => contents.without.extend(kinds),
                (Ok(kinds), _) if kinds.iter().all(|&kind| !uses.is_piece(kind)) => {
                    contents.terrain.push(kinds)
                }
                (Ok(kinds), _)
                    if kinds.iter().all(|&kind| uses.is_piece(kind)) && contents.piece.is_empty() =>
                {
                    contents.piece = kinds;
                }
                _ => {
                    return Err(format!(
                        "\"{text}\" has no meaning: a cell holds one piece, and `|` joins only pieces or only terrains"
                    ));
                }
            }
        }
        if contents.empty == Some(true) && !contents.piece.is_empty() {
            return Err(format!("\"{text}\" has no meaning: an empty cell holds no piece"));
        }
        Ok(contents)
    }
}
