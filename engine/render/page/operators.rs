//! A level's compiled operators, which the browser's `operators.js` runs. They take a few kilobytes however
//! many positions there are.

use std::sync::Arc;

use serde::Serialize;

use super::items::Numbering;
use super::view::{PlacedSprite, placed};
use crate::compile::{Fact, Machine, Operator, Program, Runner, Scope, Term};
use crate::model::{Direction, Geometry, Join, Level, Logic, Role, Thing};
use crate::render::film::Storyboard;
use crate::render::stage::Stage;
use crate::search::{Budget, Cost, Puzzle};

/// Facts and runs must each fit into one UTF-16 unit.
const MOST_NUMBERS: usize = 50_000;
const MOST_CELLS: usize = 2_500;
/// The facts named in all the formulas, which is about a megabyte of them.
const MOST_MENTIONS: usize = 250_000;
/// Row by row, as on a keypad.
const ARROWS: [&str; 9] = ["↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"];

#[derive(Serialize)]
pub(super) struct PageProgram {
    /// How each is drawn, and its layer.
    facts: Vec<(PlacedSprite, u8)>,
    /// Each with its own sprite and name.
    start: Vec<(Fact, usize, Option<String>)>,
    operators: Vec<PageOperator>,
    goal: PageFormula,
    forbidden: PageFormula,
    shown: Vec<Vec<Fact>>,
}

#[derive(Default, Serialize)]
struct PageOperator {
    actor: Option<Fact>,
    needs: Option<PageFormula>,
    moves: Vec<(Fact, Fact)>,
    removes: Vec<Fact>,
    adds: Vec<Fact>,
    flips: Vec<Fact>,
    cost: Cost,
    /// The run that it continues, the one that it leaves open, and what it costs within a run.
    run: Option<(usize, Option<usize>, Cost)>,
    text: String,
    at: String,
    spot: [f32; 2],
    way: Option<(i32, i32)>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PageFormula {
    Facts(&'static str, Vec<Fact>),
    Parts(&'static str, Vec<Self>),
    Weighted(&'static str, Vec<(i64, Self)>, i64),
}

/// The piece that makes a run and, if the run must be straight, its rule and direction.
type PageRun = (Fact, Option<(u32, (i32, i32))>);

struct Exporter<'a> {
    stage: &'a Stage<'a>,
    program: &'a Program,
    runs: Numbering<PageRun>,
    mentions: usize,
}

impl Stage<'_> {
    /// `None` unless each step is one operator, and the board shows all there is to a position.
    pub(super) fn program(&mut self, script: Storyboard, budget: &Budget) -> Option<PageProgram> {
        let (level, start) = (self.level, self.level.start());
        let is_carried =
            level.scenery.sorts.iter().any(|(_, it)| it.tally || it.fate.collected || it.fate.varies);
        let is_grid = level.topology().geometry != Geometry::Places && level.topology().len() <= MOST_CELLS;
        if is_carried || !is_grid || !level.mechanics.reactions.is_empty() || level.start_refusal().is_some()
        {
            return None;
        }
        let stepwise = step_by_step(level)?;
        let machine = Machine::compile(&stepwise, Scope::Reachable, budget).ok()?;
        let program = &machine.program;
        if !program.natives.is_empty() || program.facts.len() > MOST_NUMBERS {
            return None;
        }
        let layer = |thing: Thing| u8::from(level.scenery.info(thing).role == Role::Piece);
        let facts = program.facts.things.iter().map(|&it| (placed(self.item(it, None)), layer(it))).collect();
        let worn = |&fact: &Fact| {
            let thing = program.facts.thing(fact);
            let origin = (layer(thing) == 1).then(|| start.origin(thing)).flatten();
            let name = origin.and_then(|origin| level.setup.start.pieces.get(origin)?.name.as_deref());
            (fact, self.item(thing, origin).sprite, name.map(Into::into))
        };
        let worn = program.start.iter().map(worn).collect();
        let (mut state, mut shown) = (start.clone(), Vec::new());
        for action in script.moves.iter().flat_map(|played| &played.actions) {
            state = state.apply(action).ok()?;
            shown.push(program.facts_of(state.position().things()).collect());
        }
        shown.retain(|_| state.is_goal());
        let mut exporter = Exporter { stage: self, program, runs: Numbering::default(), mentions: 0 };
        let operators = program.each().map(|(operator, terms)| exporter.operator(operator, terms));
        let operators = operators.collect::<Option<_>>()?;
        let (goal, forbidden) = (exporter.formula(&program.goal)?, exporter.formula(&program.forbidden)?);
        (exporter.runs.0.len() <= MOST_NUMBERS).then_some(PageProgram {
            facts,
            start: worn,
            operators,
            goal,
            forbidden,
            shown,
        })
    }
}

/// The level under a metric that joins steps round corners too. The compiler then leaves each step an operator of
/// its own, where it would fuse a straight run into one. Runs are kept straight by their [`PageRun`].
fn step_by_step(level: &Level) -> Option<Level> {
    let mut mechanics = (*level.mechanics).clone();
    for pricing in mechanics.metrics[level.metric].pricing.iter_mut().filter(|it| it.join == Join::Straight) {
        pricing.join = Join::AnyPath;
    }
    Level::new(Arc::new(mechanics), Arc::clone(&level.setup), level.metric).ok()
}

impl Exporter<'_> {
    fn mention(&mut self, facts: usize) -> Option<()> {
        self.mentions += facts + 1;
        (self.mentions <= MOST_MENTIONS).then_some(())
    }

    fn formula(&mut self, logic: &Logic) -> Option<PageFormula> {
        let mut facts = |name, things: &[Thing]| {
            self.mention(things.len())?;
            Some(PageFormula::Facts(name, self.program.facts_of(things).collect()))
        };
        match logic {
            Logic::Some(things) => facts("some", things),
            Logic::None(things) => facts("none", things),
            Logic::All(parts) | Logic::Any(parts) => {
                let name = if matches!(logic, Logic::All(_)) { "all" } else { "any" };
                Some(PageFormula::Parts(
                    name,
                    parts.iter().map(|it| self.formula(it)).collect::<Option<_>>()?,
                ))
            }
            Logic::AtLeast(terms, least) => {
                let terms = terms.iter().map(|(weight, term)| Some((*weight, self.formula(term)?)));
                Some(PageFormula::Weighted("least", terms.collect::<Option<_>>()?, *least))
            }
            Logic::Computed(..) => None,
        }
    }

    fn operator(&mut self, operator: &Operator, terms: &[Term]) -> Option<PageOperator> {
        let (program, level) = (self.program, self.stage.level);
        // The names of its fields take as much room as some thirty facts.
        self.mention(terms.len() + 30)?;
        let mut made =
            PageOperator { actor: program.actor_of(operator), cost: operator.cost, ..Default::default() };
        let (mut needs, mut absent) =
            (vec![self.formula(&program.conditions[operator.rule as usize])?], Vec::new());
        for &term in terms {
            match term {
                Term::Present(fact) => needs.push(PageFormula::Facts("some", vec![fact])),
                Term::Absent(fact) => absent.push(fact),
                Term::OneOf(clause) => {
                    self.mention(program.clauses[clause as usize].len())?;
                    needs.push(PageFormula::Facts("some", program.clauses[clause as usize].to_vec()));
                }
                Term::Holds(condition, is_true) => {
                    let condition = program.conditions[condition as usize].clone();
                    needs.push(self.formula(&if is_true { condition } else { condition.negated() })?);
                }
                Term::Move(from, to) => made.moves.push((from, to)),
                Term::Remove(fact) => made.removes.push(fact),
                Term::Add(fact) => made.adds.push(fact),
                Term::Flip(fact) => made.flips.push(fact),
            }
        }
        needs.push(PageFormula::Facts("none", absent));
        made.needs = Some(PageFormula::Parts("all", needs));

        let (topology, from) = (level.topology(), operator.actor.cell());
        let lands = made.moves.iter().find(|it| Some(it.0) == made.actor).map(|it| program.facts.thing(it.1));
        let offset = lands.map(|lands| {
            let ((x, y), (to_x, to_y)) = (topology.xy(from), topology.xy(lands.cell));
            (to_x - x, to_y - y)
        });
        let slant = if topology.geometry == Geometry::Hex { 2 } else { 1 };
        let unit = offset.filter(|&(x, y)| (x == 0) != (y == 0) || x != 0 && x.abs() == y.abs());
        made.way = unit
            .map(|(x, y)| Direction { x: x.signum() * if y == 0 { slant } else { 1 }, y: y.signum() })
            .and_then(|unit| topology.geometry.compass(unit));
        made.spot = self.stage.touch_point(operator.actor.piece(), lands, lands.map_or(from, |it| it.cell));
        made.at = topology.name(from);
        made.text = match (made.way, lands) {
            (Some((x, y)), _) => ARROWS[(4 + x.signum() + 3 * y.signum()) as usize].into(),
            (None, Some(lands)) => format!("–{}", topology.name(lands.cell)),
            (None, None) if made.actor.is_none() && level.mechanics.moves.len() == 1 => String::new(),
            (None, None) => format!(" {}", level.rule(operator.rule as usize).name),
        };
        if let Some(link) = operator.link.map(|link| program.links[link as usize]) {
            let is_straight = level.pricing(operator.rule as usize).join == Join::Straight;
            // A modifier might send the piece elsewhere, and then where it lands says nothing of its direction.
            let way = made.way.filter(|_| level.mechanics.modifiers.is_empty());
            let streak = if is_straight { Some((operator.rule, way?)) } else { None };
            let mut number = |piece| self.runs.of((piece, streak));
            let leaves = link.lands.and_then(|it| if let Runner::At(fact) = it { Some(fact) } else { None });
            made.run = Some((number(made.actor?), leaves.map(number), link.cost));
        } else if level.pricing(operator.rule as usize).join != Join::Never {
            return None;
        }
        Some(made)
    }
}
