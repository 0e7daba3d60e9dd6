//! Every position of a small level and every step between them, so that a page can be played without
//! knowing the rules.

use serde::Serialize;

use super::items::{Numbering, PageItems};
use crate::diagnostic::Error;
use crate::model::{GridState, Position, Streak, Thing};
use crate::render::stage::{Cast, Stage};
use crate::search::graph::{FAR, Graph, Reversed, Transition, is_optimal};
use crate::search::{Budget, Cost, Halt, Id, Puzzle, Reservation, ReservedVec, SearchError};

/// On average over the positions that are allowed, the things in each and the steps from each.
const THINGS_A_POSITION: usize = 60;
const STEPS_A_POSITION: usize = 12;

/// About what is held for a position and for each thing in it, and what is added when they are written out.
const BYTES_A_POSITION: usize = 300;
const BYTES_A_THING: usize = 24;
const WRITTEN_BYTES_A_THING: usize = 100;
const WRITTEN_BYTES_A_STEP: usize = 350;

#[derive(Serialize)]
pub(super) struct PageNode {
    cast: Vec<usize>,
    solved: bool,
    steps: Vec<PageStep>,
}

/// It is written as a list, in the order of its fields.
struct PageStep {
    to: usize,
    text: String,
    cost: Cost,
    /// The run that it continues and the one that it leaves open, where the metric joins steps. It
    /// costs `joined_cost` after a step that left that run open.
    runs: [Option<usize>; 2],
    joined_cost: Cost,
    /// The least cost of solving the level after it.
    rest: Option<Cost>,
    /// The fewest steps at that cost.
    hops: usize,
    /// The item that moves.
    mover: Option<usize>,
    /// The point to touch for it.
    spot: [f32; 2],
    way: Option<(i32, i32)>,
    glides: Vec<[usize; 2]>,
}

impl Serialize for PageStep {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { to, text, cost, runs: [joins, leaves], joined_cost, rest, hops, mover, spot, way, glides } =
            self;
        (to, text, cost, joins, leaves, joined_cost, rest, hops, mover, spot, way, glides)
            .serialize(serializer)
    }
}

/// Positions that the rules treat alike count apart here if they look different. Its edges are single steps.
struct PageGraph<'s, 'l> {
    stage: &'s mut Stage<'l>,
    items: PageItems,
    states: Vec<GridState<'l>>,
    numbers: Numbering<(Position, Vec<usize>)>,
    runs: Numbering<(Thing, Streak)>,
    /// The things in all the states. Past the most that are allowed, no more states are made.
    things: usize,
    most_things: usize,
    memory: Reservation,
}

/// The start is first. A level of more than `most` positions gives `None`, and leaves `items` alone.
pub(super) fn explore(
    stage: &mut Stage,
    items: &mut PageItems,
    most: usize,
    budget: &Budget,
) -> Result<Option<Vec<PageNode>>, Halt> {
    let (start, memory) = (stage.level.start(), budget.empty_reservation());
    let (states, numbers, runs) = Default::default();
    let most_things = (most + 1) * THINGS_A_POSITION - 1;
    let mut graph = PageGraph {
        stage,
        items: PageItems::default(),
        states,
        numbers,
        runs,
        things: 0,
        most_things,
        memory,
    };
    graph.visit(start);
    let mut steps = 0;
    let layers = (&mut graph as &mut dyn Graph).breadth_first(budget, &mut |states, edges| {
        steps += edges.len();
        Ok(states <= most && steps / STEPS_A_POSITION <= most)
    });
    if layers?.last().is_none_or(|rim| !rim.is_empty()) || graph.things > most_things {
        return Ok(None);
    }
    let _memory = budget.reserve(graph.things * WRITTEN_BYTES_A_THING + steps * WRITTEN_BYTES_A_STEP)?;
    let mut nodes = Vec::new();
    for index in 0..graph.states.len() {
        budget.tick()?;
        nodes.push(
            graph.node(index, items).map_err(|error| SearchError::Rules(error.first().message().into()))?,
        );
    }
    add_distances(&mut nodes, budget)?;
    Ok(Some(nodes))
}

impl Graph for PageGraph<'_, '_> {
    fn len(&self) -> usize {
        self.states.len()
    }

    fn is_goal(&self, id: Id) -> bool {
        self.states[id as usize].is_goal()
    }

    /// Play ends at a solved position, so nothing beyond one is looked at.
    fn expand(&mut self, ids: &[Id], edges: &mut Vec<Transition>, budget: &Budget) -> Result<usize, Halt> {
        budget.tick()?;
        let from = ids[0];
        if !self.is_goal(from) && self.things <= self.most_things {
            for (action, state) in self.states[from as usize].steps()? {
                edges.push(Transition { from, to: self.visit(state).0 as Id, cost: action.cost });
            }
        }
        self.memory.cover(self.states.len() * BYTES_A_POSITION + self.things * BYTES_A_THING)?;
        Ok(1)
    }
}

impl<'l> PageGraph<'_, 'l> {
    fn visit(&mut self, state: GridState<'l>) -> (usize, Cast) {
        let cast = self.stage.cast(&state);
        let number = self.numbers.of((state.position().clone(), self.items.numbers(&cast)));
        if number == self.states.len() {
            self.things += state.position().things().len();
            self.states.push(state);
        }
        (number, cast)
    }

    fn node(&mut self, index: usize, items: &mut PageItems) -> Result<PageNode, Error> {
        let (state, level) = (self.states[index].clone(), self.stage.level);
        let (cast, solved) = (self.stage.cast(&state), state.is_goal());
        let choices = if solved { Vec::new() } else { self.stage.rules.notation().choices(&state)? };
        let mut steps = Vec::new();
        for choice in choices {
            let (action, (to, next_cast)) = (choice.action, self.visit(choice.state));
            let mover = action.piece.map(|piece| self.stage.item(piece, state.origin(piece)));
            steps.push(PageStep {
                to,
                text: choice.text,
                cost: action.cost,
                runs: [action.run_before(), action.run_after()].map(|run| Some(self.runs.of(run?))),
                joined_cost: action.joined_cost,
                rest: None,
                hops: 0,
                mover: mover.map(|item| items.number(item)),
                spot: self.stage.spot_of(&action),
                way: action.direction.and_then(|way| level.topology().geometry.compass(way)),
                glides: items.glides(&cast, &next_cast),
            });
        }
        Ok(PageNode { cast: items.numbers(&cast), solved, steps })
    }
}

/// What a step costs can depend on the one before, so distances are those of a graph whose states are a
/// position and the run that is open in it.
fn add_distances(nodes: &mut [PageNode], budget: &Budget) -> Result<(), Halt> {
    let mut states = Numbering::default();
    let ends: Vec<Vec<Id>> = nodes
        .iter()
        .map(|node| node.steps.iter().map(|step| states.of((step.to, step.runs[1])) as Id).collect())
        .collect();
    let mut edges = ReservedVec::new(budget);
    for (&(position, open), &from) in &states.0 {
        budget.tick()?;
        for (step, &to) in nodes[position].steps.iter().zip(&ends[position]) {
            let cost = if open.is_some() && step.runs[0] == open { step.joined_cost } else { step.cost };
            edges.extend(&[Transition { from: from as Id, to, cost }])?;
        }
    }
    let distances = |edges: &[Transition]| {
        let mut goals =
            states.0.iter().filter(|(state, _)| nodes[state.0].solved).map(|(_, &id)| (id as Id, 0));
        Reversed::of(states.0.len(), edges, budget)?.distances_to(&mut goals, budget)
    };
    let rest = distances(&edges)?;
    let is_best =
        |edge: &&Transition| is_optimal(rest[edge.from as usize], edge.cost, rest[edge.to as usize]);
    let hops = distances(
        &edges.iter().filter(is_best).map(|&edge| Transition { cost: 1, ..edge }).collect::<Vec<_>>(),
    )?;
    for (step, &end) in nodes.iter_mut().flat_map(|node| &mut node.steps).zip(ends.iter().flatten()) {
        if rest[end as usize] != FAR {
            (step.rest, step.hops) = (Some(rest[end as usize]), hops[end as usize] as usize);
        }
    }
    Ok(())
}
