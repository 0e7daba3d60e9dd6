//! Moves as text: writing a solution in a rule file's notation, and reading what people type.

mod template;

use serde::Deserialize;

pub(crate) use template::Template;
use template::{Part, Separator, StartTemplate, SummaryTemplate};

use crate::grid::Geometry;

/// The `notation` field of a rule file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Style {
    /// For the moves that have no template of their own.
    #[serde(rename = "move")]
    step: Option<Template>,
    start: Option<StartTemplate>,
    separator: Option<Separator>,
    repeat_piece: Option<bool>,
    summary: Option<SummaryTemplate>,
}

impl Style {
    /// This style, with the fields that it leaves out taken from the file that it extends.
    pub fn over(self, base: Self) -> Self {
        Self {
            step: self.step.or(base.step),
            start: self.start.or(base.start),
            separator: self.separator.or(base.separator),
            repeat_piece: self.repeat_piece.or(base.repeat_piece),
            summary: self.summary.or(base.summary),
        }
    }
}

/// How a puzzle's moves are written and read.
#[derive(Clone, Debug)]
pub struct Notation {
    style: Style,
    /// For each move rule, its own template or else the style's.
    templates: Vec<Option<Template>>,
}

impl Notation {
    /// `own` has an entry for each move rule. The error says why a template has no meaning.
    pub(crate) fn new(geometry: Geometry, style: Style, own: Vec<Option<Template>>) -> Result<Self, String> {
        let templates: Vec<_> = own.into_iter().map(|own| own.or_else(|| style.step.clone())).collect();
        let mut parts = templates.iter().flatten().flat_map(|template| &template.0);
        if geometry == Geometry::Places && parts.any(|part| matches!(part, Part::Direction(_))) {
            return Err("places have exits, not directions: write a move with {to}".into());
        }
        Ok(Self { style, templates })
    }
}
