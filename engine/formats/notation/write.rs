//! Writes a solution so that it reads back as the same moves.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::Notation;
use super::dialect::Dialect;
use super::list::MoveList;
use super::resolve::{MoveContext, Mover};
use super::say::StepText;
use super::scan::Scanner;
use super::template::TemplatePart;
use super::vocabulary::Vocabulary;
use crate::diagnostic::Error;
use crate::model::{Action, Actor, GridState, Level, Move, SeenSteps, Thing};
use crate::search::{Budget, Halt};

/// A solution in its puzzle's notation. It displays as the text that [`Notation::check`] reads.
#[derive(Clone, Debug)]
pub struct Written {
    text: String,
    moves: Vec<String>,
    summary: Option<String>,
}

impl Written {
    /// All the moves as one text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each move on its own.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// The line that follows the moves, if the notation has one.
    pub fn summary(&self) -> Option<&str> {
        self.summary.as_deref()
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A legal step from a position.
pub(crate) struct Choice<'l> {
    pub text: String,
    pub action: Action,
    pub state: GridState<'l>,
}

impl Notation {
    /// Writes moves that are played from the start of `level`.
    ///
    /// # Errors
    /// If the moves are not legal there, or the rules go wrong on the way.
    pub fn write(&self, level: &Level, moves: &[Move]) -> Result<Written, Error> {
        Ok(self.write_within(level, moves, &Budget::unlimited())?)
    }

    /// As [`write`](Self::write), which takes long where both the solution and the board are large.
    pub(crate) fn write_within(
        &self,
        level: &Level,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<Written, Halt> {
        self.write_along(level, (moves, SeenSteps::new()), budget)
    }

    /// As [`write_within`](Self::write_within), for moves that have just been played.
    pub(crate) fn write_along(
        &self,
        level: &Level,
        (moves, mut seen): (&[Move], SeenSteps),
        budget: &Budget,
    ) -> Result<Written, Halt> {
        let vocabulary = Vocabulary::new(self, level);
        let writer = Writer { vocabulary: &vocabulary, from: level.start(), moves, budget };
        // Moves that would run together are set further apart. Their numbers can always be read.
        for spacing in [Spacing::Usual, Spacing::Spaced, Spacing::Lines] {
            if let (written, true) = writer.write(spacing, std::mem::take(&mut seen))? {
                return Ok(written);
            }
        }
        Ok(writer.write(Spacing::Numbers, seen)?.0)
    }

    /// Writes one move from a position other than the start.
    pub(crate) fn write_move(
        &self,
        from: &GridState,
        played: &Move,
        budget: &Budget,
    ) -> Result<String, Halt> {
        let vocabulary = Vocabulary::new(self, from.level());
        let moves = std::slice::from_ref(played);
        let writer = Writer { vocabulary: &vocabulary, from: from.clone(), moves, budget };
        Ok(writer.write(Spacing::Usual, SeenSteps::new())?.0.moves.concat())
    }

    /// Every legal step from a position, with its text.
    pub(crate) fn choices<'l>(&self, state: &GridState<'l>) -> Result<Vec<Choice<'l>>, Error> {
        let mut choices = self.choices_by(state, |_| true)?;
        if choices.iter().any(|choice| choice.action.is_duplicate) {
            // A `when` may rule out the piece that the step would otherwise be listed for.
            let mut listed = foldhash::HashSet::default();
            choices.retain(|Choice { action, state, .. }| {
                listed.insert((action.rule, action.direction, state.position().clone()))
                    || !action.is_duplicate
            });
        }
        Ok(choices)
    }

    /// The legal steps of some actors, each with its text.
    pub(crate) fn choices_by<'l>(
        &self,
        state: &GridState<'l>,
        wanted: impl Fn(Actor) -> bool,
    ) -> Result<Vec<Choice<'l>>, Error> {
        let vocabulary = Vocabulary::new(self, state.level());
        let context = MoveContext { vocabulary: &vocabulary, state, last: None, repeats: false };
        let choice = |(action, state)| {
            let text = context.say(&vocabulary, &action, None)?.0.text(&vocabulary);
            Ok(Choice { text, action, state })
        };
        state.steps_by(wanted)?.into_iter().map(choice).collect()
    }
}

/// How far apart moves are set, from the most natural to the one that can't be misread.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Usual,
    Spaced,
    Lines,
    /// Each step as its number among the legal ones, such as `(#3)`.
    Numbers,
}

/// One step of the solution, ready to write.
struct PlayedText<'a> {
    text: StepText<'a>,
    /// The piece also made the step before.
    moves_on: bool,
}

/// Where a move was written, and in how many ways it should read.
type TextMark = (std::ops::Range<usize>, usize);

struct Writer<'a> {
    vocabulary: &'a Vocabulary<'a>,
    from: GridState<'a>,
    moves: &'a [Move],
    budget: &'a Budget,
}

impl<'a> Writer<'a> {
    /// The solution with this spacing, and whether it reads back as the same moves.
    fn write(&self, spacing: Spacing, seen: SeenSteps<'a>) -> Result<(Written, bool), Halt> {
        let (steps, end) = self.replay(spacing, seen)?;
        let separator = match spacing {
            Spacing::Usual => self.usual_separator(&steps),
            Spacing::Spaced | Spacing::Numbers => " ",
            Spacing::Lines => "\n",
        };
        let mut text = if spacing == Spacing::Numbers { String::new() } else { self.start(&steps) };
        let mut marks = Vec::with_capacity(steps.len());
        self.join(&mut text, &steps, separator, spacing, |mark| marks.push(mark));
        let reads_back = self.reads_back(&text, &marks);

        let mut rest = &steps[..];
        let on_one_line = if separator.contains('\n') { ", " } else { separator };
        let moves = self.moves.iter().map(|run| {
            let (own, mut text);
            ((own, rest), text) = (rest.split_at(run.actions.len()), String::new());
            self.join(&mut text, own, on_one_line, spacing, drop);
            text
        });
        Ok((Written { text, moves: moves.collect(), summary: self.summary(&end) }, reads_back))
    }

    /// Words each step in its own position, and plays those that were not seen. Also gives the last position.
    fn replay(
        &self,
        spacing: Spacing,
        seen: SeenSteps<'a>,
    ) -> Result<(Vec<PlayedText<'a>>, GridState<'a>), Halt> {
        let (vocabulary, mut seen) = (self.vocabulary, seen.into_iter());
        let (mut state, mut last) = (self.from.clone(), None::<Mover>);
        let mut steps = Vec::with_capacity(self.moves.len());
        for action in self.moves.iter().flat_map(|run| &run.actions) {
            self.budget.tick()?;
            let context = MoveContext { vocabulary, state: &state, last, repeats: false };
            let (step_text, next) = match spacing {
                Spacing::Numbers => context.by_number(action)?,
                _ => context.say(vocabulary, action, seen.next())?,
            };
            let moves_on = last.zip(action.piece).is_some_and(|(last, piece)| last.is(&state, piece));
            steps.push(PlayedText { text: step_text, moves_on });
            last = Mover::of(&state, action).or(last);
            state = next;
        }
        Ok((steps, state))
    }

    /// The rule file's separator, or else the least that keeps these steps readable.
    fn usual_separator(&self, steps: &[PlayedText]) -> &'a str {
        let has_space = |part: &TemplatePart| matches!(part, TemplatePart::Text(text) if text.contains(' '));
        match &self.vocabulary.notation.style.separator {
            Some(separator) => &separator.0,
            None if steps.iter().all(|step| step.text.is_compact(self.vocabulary)) => "",
            None if steps.iter().any(|step| step.text.parts.iter().any(has_space)) => ", ",
            None => " ",
        }
    }

    /// The notation's `start` text, filled in for the first piece to move.
    fn start(&self, steps: &[PlayedText]) -> String {
        let vocabulary = self.vocabulary;
        let Some(template) = &vocabulary.notation.style.start else { return String::new() };
        let state = vocabulary.level.start();
        let first = steps.first().and_then(|step| step.text.action.piece);
        let mover: Option<Thing> = first.or_else(|| vocabulary.movers(&state).first().copied());
        let part = |part: &TemplatePart| match (part, mover) {
            (TemplatePart::Text(text), _) => text.clone(),
            (TemplatePart::Piece, Some(piece)) => {
                vocabulary.mover_name(&state, mover, piece.cell).into_owned()
            }
            (_, Some(piece)) => vocabulary.level.topology().name(piece.cell),
            (_, None) => String::new(),
        };
        template.0.iter().map(part).collect()
    }

    /// Appends the steps to `text`, and tells `mark` where each was put.
    fn join(
        &self,
        text: &mut String,
        steps: &[PlayedText],
        separator: &str,
        spacing: Spacing,
        mut mark: impl FnMut(TextMark),
    ) {
        let repeat_piece =
            self.vocabulary.notation.style.repeat_piece.unwrap_or(true) || spacing != Spacing::Usual;
        let mut is_first = true;
        for run in steps.chunk_by(is_repeat) {
            let PlayedText { text: step_text, moves_on } = &run[0];
            if !text.is_empty() {
                text.push_str(if is_first && separator.is_empty() { " " } else { separator });
            }
            let says_more = step_text.parts.iter().any(|part| {
                matches!(part, TemplatePart::Direction(_) | TemplatePart::To | TemplatePart::Rule)
            });
            let leave_out = !repeat_piece && !is_first && *moves_on && says_more && step_text.hint.is_empty();
            let start = text.len();
            step_text.write(text, self.vocabulary, !leave_out, run.len());
            mark((start..text.len(), step_text.readings));
            is_first = false;
        }
    }

    /// Whether the scanner cuts the text just where the moves were written, and finds no other readings.
    fn reads_back(&self, text: &str, marks: &[TextMark]) -> bool {
        let list = MoveList::of(text);
        let tokens = Scanner::new(self.vocabulary, Dialect::WRITTEN, text, &list.stretches);
        let found = tokens.map(|token| token.ok().map(|token| (token.span, token.phrases.len())));
        let Some(found) = found.collect::<Option<Vec<TextMark>>>() else { return false };
        // The first move has fewer readings, as no piece has moved that it could leave out.
        let is_as_meant = |(index, (found, meant)): (usize, (&TextMark, &TextMark))| {
            found == meant || index == 0 && found.0 == meant.0 && found.1 < meant.1
        };
        found.len() == marks.len() && found.iter().zip(marks).enumerate().all(is_as_meant)
    }

    fn summary(&self, end: &GridState) -> Option<String> {
        let vocabulary = self.vocabulary;
        let template = vocabulary.notation.style.summary.as_ref()?;
        let name = |origin, thing| vocabulary.symbol_at(origin).unwrap_or_else(|| vocabulary.noun(thing));
        let names: Vec<_> = end.collected().iter().map(|taken| name(taken.origin, taken.thing)).collect();
        let are_symbols = names.iter().all(|name| name.graphemes(true).count() == 1);
        let collected = names.join(if are_symbols { "" } else { ", " });
        let part = |part: &'a TemplatePart| {
            if let TemplatePart::Text(text) = part { text } else { &collected }.as_str()
        };
        Some(template.0.iter().map(part).collect())
    }
}

/// Whether a step is written only as one more in the count of the step before.
fn is_repeat(before: &PlayedText, step: &PlayedText) -> bool {
    let (one, other) = (&before.text, &step.text);
    one.parts.contains(&TemplatePart::Count)
        && !one.parts.contains(&TemplatePart::To)
        && step.moves_on
        && one.hint.is_empty()
        && other.hint.is_empty()
        && one.action.load.is_empty()
        && other.action.load.is_empty()
        && (one.action.rule, one.action.direction) == (other.action.rule, other.action.direction)
}
