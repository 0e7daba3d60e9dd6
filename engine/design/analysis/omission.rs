//! What a piece or a rule is good for: the level is solved again without it.

use std::sync::Arc;

use serde::Serialize;

use crate::formats::board::BoardFormat;
use crate::model::{Formula, Level, Mechanics, Requirement, Setup};
use crate::search::{Algorithm, Budget, Cost, Halt, SearchError};

/// The optimum of a level that lacks something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optimum {
    Cost(Cost),
    Unsolvable,
    /// It is no level at all: the rule file doesn't allow the board, or a reaction never settles.
    Invalid,
}

impl Optimum {
    /// The word for it, and the cost if there is one.
    fn parts(self) -> (&'static str, Option<Cost>) {
        match self {
            Self::Cost(cost) => ("solved", Some(cost)),
            Self::Unsolvable => ("unsolvable", None),
            Self::Invalid => ("invalid", None),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct WithoutPiece {
    pub piece: String,
    pub name: Option<String>,
    pub at: String,
    pub without: &'static str,
    pub cost: Option<Cost>,
    /// The optimum is the same without it.
    pub spare: bool,
}

impl WithoutPiece {
    /// `whole` is the optimum with all the pieces.
    pub fn each(
        level: &Level,
        format: &BoardFormat,
        whole: Option<Cost>,
        budget: &Budget,
    ) -> Result<Vec<Self>, Halt> {
        let each = level.setup.start.pieces.iter().enumerate().map(|(index, placed)| {
            let (without, cost) = without_piece(level, format, index, budget)?.parts();
            let (piece, name) =
                (level.scenery.kind_name(placed.kind).into(), placed.name.as_deref().map(Into::into));
            let (at, spare) = (level.topology().name(placed.cells[0]), whole.is_some() && cost == whole);
            Ok(Self { piece, name, at, without, cost, spare })
        });
        each.collect()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct WithoutRule {
    pub rule: String,
    pub kind: &'static str,
    /// Its place in its list in the rule file, from 1.
    pub number: usize,
    pub without: &'static str,
    pub cost: Option<Cost>,
    /// There is a solution with it, and none without.
    pub needed: bool,
}

impl WithoutRule {
    /// `whole` is the optimum with all the rules.
    pub fn each(level: &Level, whole: Option<Cost>, budget: &Budget) -> Result<Vec<Self>, Halt> {
        let each = Rule::all(&level.mechanics).map(|rule| {
            let optimum = without_rules(level, &[rule], budget)?;
            let (kind, index) = match rule {
                Rule::Move(index) => ("move", index),
                Rule::Modifier(index) => ("modifier", index),
                Rule::Reaction(index) => ("reaction", index),
            };
            let ((without, cost), needed) =
                (optimum.parts(), whole.is_some() && optimum == Optimum::Unsolvable);
            Ok(Self {
                rule: rule.name(&level.mechanics).into(),
                kind,
                number: index + 1,
                without,
                cost,
                needed,
            })
        });
        each.collect()
    }
}

/// A rule, by its index in its list in the rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Move(usize),
    Modifier(usize),
    Reaction(usize),
}

impl Rule {
    pub fn all(mechanics: &Mechanics) -> impl Iterator<Item = Self> + use<> {
        let moves = (0..mechanics.moves.len()).map(Self::Move);
        let modifiers = (0..mechanics.modifiers.len()).map(Self::Modifier);
        moves.chain(modifiers).chain((0..mechanics.reactions.len()).map(Self::Reaction))
    }

    /// Several rules may have the same.
    pub fn name(self, mechanics: &Mechanics) -> &str {
        match self {
            Self::Move(index) => &mechanics.moves[index].name,
            Self::Modifier(index) => &mechanics.modifiers[index].name,
            Self::Reaction(index) => &mechanics.reactions[index].rule.name,
        }
    }
}

/// The optimum without one of the setup's pieces. A named piece takes its target and its place in
/// the goal picture with it.
pub(crate) fn without_piece(
    level: &Level,
    format: &BoardFormat,
    piece: usize,
    budget: &Budget,
) -> Result<Optimum, Halt> {
    budget.check()?;
    let mut setup = Setup::clone(&level.setup);
    if let Some(name) = setup.start.pieces.remove(piece).name {
        setup.targets.retain(|(target, _)| *target != name);
        if let Some(picture) = &mut setup.picture {
            picture.pieces.retain(|piece| piece.name.as_ref() != Some(&name));
        }
    }
    if format.check(&setup).is_err() {
        return Ok(Optimum::Invalid);
    }
    optimum(Level::new(Arc::clone(&level.mechanics), Arc::new(setup), level.metric), budget)
}

/// The optimum with some rules switched off.
///
/// Without a move, the solutions are those that never made it. Without a modifier or a reaction the
/// puzzle is another one, which may as well be easier.
pub(crate) fn without_rules(level: &Level, rules: &[Rule], budget: &Budget) -> Result<Optimum, Halt> {
    budget.check()?;
    optimum(switched_off(level, rules), budget)
}

/// The level without some rules. It has the same catalog, so the two share their positions.
pub(super) fn switched_off(level: &Level, rules: &[Rule]) -> Result<Level, String> {
    let mut mechanics = Mechanics::clone(&level.mechanics);
    // Moves and reactions keep their places, which metrics and the order of sweeps go by.
    let never =
        || Some(Requirement { formula: Formula::Any(Vec::new()), text: "never".into(), names_mover: false });
    for &rule in rules {
        match rule {
            Rule::Move(index) => mechanics.moves[index].when = never(),
            Rule::Reaction(index) => mechanics.reactions[index].rule.when = never(),
            Rule::Modifier(_) => {}
        }
    }
    let mut modifiers = (0..).map(Rule::Modifier);
    mechanics.modifiers.retain(|_| modifiers.next().is_some_and(|rule| !rules.contains(&rule)));
    Level::new(Arc::new(mechanics), Arc::clone(&level.setup), level.metric)
}

fn optimum(level: Result<Level, String>, budget: &Budget) -> Result<Optimum, Halt> {
    let Ok(level) = level else { return Ok(Optimum::Invalid) };
    match level.solve_within(Algorithm::Auto, budget) {
        Ok(report) => Ok(report.outcome.decided()?.map_or(Optimum::Unsolvable, |it| Optimum::Cost(it.cost))),
        Err(SearchError::Rules(_)) => Ok(Optimum::Invalid),
        Err(error) => Err(error.into()),
    }
}
