//! Bounds, prunings and invariants, each proved from a level's compiled operators.
//!
//! Nothing here asks a plugin anything. A variant that adds a move adds operators, and a shortcut
//! that they break no longer finds its conditions met. All need a [flat](crate::packed::Program::is_flat)
//! program.

mod aims;
mod assignment;
mod bound;
mod culling;
mod folding;
mod frozen;
mod indexer;
mod linear;
mod matching;
mod parity;
mod patterns;
mod projection;
mod regression;
mod shelf;
mod variables;

pub(crate) use aims::Aims;
pub(crate) use bound::{Bound, BoundScratch, Groundwork, Plan};
pub(crate) use folding::{Fold, FoldScratch};
pub(crate) use linear::{Linear, breaks_count_parity};
pub(crate) use parity::breaks_permutation_parity;

use crate::grid::Cell;
use crate::packed::{Fact, Group, Machine, Term};

/// The possible facts that can't be there together with this one, as their pieces would overlap.
fn overlapping<'a>(machine: &'a Machine, fact: Fact) -> impl Iterator<Item = Fact> + 'a {
    let (scenery, program) = (&machine.level.scenery, &machine.program);
    let thing = program.facts.thing(fact);
    let cells = scenery.cells_of(thing).filter(move |_| scenery.info(thing).solid);
    let others = cells.flat_map(move |cell| program.covering[cell.index()].iter().copied());
    let solid = others.filter(move |&other| other != thing && scenery.info(other).solid);
    solid.filter_map(|other| program.facts.find(other)).filter(|&other| program.possible[other as usize])
}

/// The cells of a sliding-tile puzzle, sorted: all that moves is a lone one-cell piece, those fill all
/// their cells but one, and no operator moves two. So each move swaps a piece with the gap.
fn tile_cells(machine: &Machine) -> Option<Vec<Cell>> {
    let Machine { program, groups, level, .. } = machine;
    let is_lone_tile = |(group, facts): (&Group, &[Fact])| {
        let info = level.scenery.info(program.facts.thing(facts[0]));
        group.pieces == 1 && group.is_conserved() && info.solid && info.traits.shape.len() == 1
    };
    groups.groups.iter().zip(groups.facts.iter()).all(is_lone_tile).then_some(())?;
    let mut cells: Vec<Cell> =
        groups.facts.iter().flatten().map(|&fact| program.facts.thing(fact).cell).collect();
    cells.sort_unstable();
    cells.dedup();
    let moves_one = |terms: &[Term]| terms.iter().filter(|term| matches!(term, Term::Move(..))).count() < 2;
    (cells.len() == groups.groups.len() + 1 && program.terms.iter().all(moves_one)).then_some(cells)
}
