//! The summaries of a pack as a table: sorted, with repeats marked, and as CSV.

use std::collections::HashMap;

use serde::Serialize;

use super::summary::Summary;
use crate::diagnostic::{Diagnostic, printable};
use crate::session::answer::Answer;
use crate::session::open::Subject;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum SortColumn {
    Level,
    Title,
    // The headings of the table, and as aliases their names in JSON.
    #[cfg_attr(feature = "cli", value(alias = "cost"))]
    Optimum,
    #[cfg_attr(feature = "cli", value(alias = "optimal_solutions"))]
    Solutions,
    #[cfg_attr(feature = "cli", value(alias = "states"))]
    Positions,
    #[cfg_attr(feature = "cli", value(alias = "dead_ends"))]
    DeadEnds,
    Difficulty,
}

#[derive(Serialize)]
pub(crate) struct LevelRow {
    /// Its place among all the levels of the command.
    #[serde(skip)]
    pub index: usize,
    #[serde(skip)]
    pub subject: Subject,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
    #[serde(flatten)]
    pub answer: Answer<Summary>,
    /// The first level that is the same up to symmetry.
    pub same_as: Option<Subject>,
}

impl LevelRow {
    fn dead_share(&self) -> Option<f64> {
        let Summary { states, dead_ends, .. } = self.answer.value;
        Some(dead_ends? as f64 / states? as f64)
    }

    /// `None` where the column has no figure.
    fn figure(&self, column: SortColumn) -> Option<f64> {
        let summary = &self.answer.value;
        match column {
            SortColumn::Level => Some(self.index as f64),
            SortColumn::Title => self.subject.title.as_ref().map(|_| 0.0),
            SortColumn::Optimum => summary.cost.map(|cost| cost as f64),
            SortColumn::Solutions => {
                summary.optimal_solutions.as_ref().map(|digits| digits.parse().unwrap_or(f64::INFINITY))
            }
            SortColumn::Positions => summary.states.map(|states| states as f64),
            SortColumn::DeadEnds => self.dead_share(),
            SortColumn::Difficulty => summary.difficulty,
        }
    }
}

/// A title in the order of a catalogue, where "level 9" comes before "Level 10".
fn title_key(title: Option<&str>) -> Vec<(usize, String)> {
    let letters: Vec<char> = title.unwrap_or_default().to_lowercase().chars().collect();
    let part = |letters: &[char]| {
        let text = String::from_iter(letters);
        let digits = text.trim_start_matches('0');
        if letters[0].is_ascii_digit() { (digits.len(), digits.into()) } else { (usize::MAX, text) }
    };
    letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(part).collect()
}

pub(crate) struct SummaryTable {
    pub rows: Vec<LevelRow>,
    pub has_many_files: bool,
}

impl SummaryTable {
    pub const CSV_HEADING: &str = "file,level,title,optimum,solutions,positions,dead_ends,difficulty,same_as";

    /// Rows without a figure in the column come last, whichever way it is sorted.
    pub fn new(mut rows: Vec<LevelRow>, column: SortColumn, is_reversed: bool) -> Self {
        rows.sort_by_key(|row| row.index);
        let mut firsts = HashMap::<String, Vec<usize>>::new();
        for at in 0..rows.len() {
            let summary = &rows[at].answer.value;
            let firsts = firsts.entry(summary.likeness().into()).or_default();
            match firsts.iter().find(|&&first| rows[first].answer.value.is_like(summary)) {
                Some(&first) => rows[at].same_as = Some(rows[first].subject.clone()),
                None => firsts.push(at),
            }
        }
        rows.sort_by(|one, other| {
            let (Some(left), Some(right)) = (one.figure(column), other.figure(column)) else {
                return one.figure(column).is_none().cmp(&other.figure(column).is_none());
            };
            let title = |row: &LevelRow| title_key(row.subject.title.as_deref());
            let order = if column == SortColumn::Title {
                title(one).cmp(&title(other))
            } else {
                left.total_cmp(&right)
            };
            if is_reversed { order.reverse() } else { order }
        });
        Self { has_many_files: rows.iter().any(|row| row.subject.file != rows[0].subject.file), rows }
    }

    /// A level's number, after its file if there are several.
    pub fn name(&self, Subject { file, level, .. }: &Subject) -> String {
        let file = file.as_ref().filter(|_| self.has_many_files).map(|file| format!("{file}:"));
        format!("{}{}", file.unwrap_or_default(), level.unwrap_or(0))
    }

    /// As RFC 4180 has it. A figure that is unknown is an empty field.
    pub fn csv(&self) -> String {
        fn field(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let mut csv = format!("{}\r\n", Self::CSV_HEADING);
        for LevelRow { subject, answer, same_as, .. } in &self.rows {
            let Summary { cost, ref optimal_solutions, states, dead_ends, difficulty, .. } = answer.value;
            let same_as = same_as.as_ref().map(|first| self.name(first));
            let fields = [
                field(subject.file.as_deref().map(csv_text)),
                field(subject.level),
                field(subject.title.as_deref().map(csv_text)),
                field(cost),
                field(optimal_solutions.as_ref()),
                field(states),
                field(dead_ends),
                field(difficulty),
                field(same_as.map(|name| if self.has_many_files { csv_text(&name) } else { name })),
            ];
            csv += &(fields.join(",") + "\r\n");
        }
        csv
    }
}

/// Quotes alone don't keep a spreadsheet from reading `=A1` as a formula, or `1-2` as a date. An apostrophe
/// does, so one goes before whatever doesn't start with a letter.
fn csv_text(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && !["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    format!("\"{}{}\"", if is_plain { "" } else { "'" }, printable(text).replace('"', "\"\""))
}
