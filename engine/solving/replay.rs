//! From a path of keys back to moves of named pieces.
//!
//! The moves come from running the plugins directly, so this also checks each solution against
//! the rules as they were before compiling.

use std::cell::LazyCell;

use crate::grid::{Actor, Cell, Fault, GridState, Move};
use crate::packed::Machine;
use crate::search::{Cost, Puzzle, Solution};

/// The solution that passes these keys after the start, each reached by one move of the given cost.
pub(crate) fn moves<'level, 'k>(
    machine: &Machine<'level>,
    path: impl Iterator<Item = (&'k [u64], Cost)>,
) -> Result<Solution<GridState<'level>>, Fault> {
    let mut state = machine.level.start();
    let mut moves = Vec::with_capacity(path.size_hint().0);
    for (key, cost) in path {
        let (played, next) = step(machine, &state, key, cost)?;
        moves.push(played);
        state = next;
    }
    if !state.is_goal() {
        return Err(unsteady());
    }
    Ok(Solution { cost: moves.iter().map(Move::cost).sum(), moves, goal: state })
}

/// The move of this cost from a position to a key.
pub(crate) fn step<'level>(
    machine: &Machine<'level>,
    state: &GridState<'level>,
    key: &[u64],
    cost: Cost,
) -> Result<(Move, GridState<'level>), Fault> {
    let changed = LazyCell::new(|| changed_cells(machine, state, key));
    let has_left = |actor| match actor {
        Actor::Piece(piece) => {
            machine.program.facts.find(piece).is_some_and(|fact| !machine.layout.contains(key, fact))
        }
        Actor::Cell(cell) => changed.contains(&cell),
    };
    let arrives = |(played, next): &(Move, GridState)| {
        played.cost == cost && machine.key_of(next.position())[..] == *key
    };
    // The mover has nearly always left or changed its cell, so such actors are tried first.
    for left in [true, false] {
        if let Some(found) = state.find_move(|actor| has_left(actor) == left, arrives)? {
            return Ok(found);
        }
    }
    Err(unsteady())
}

fn changed_cells(machine: &Machine, state: &GridState, key: &[u64]) -> foldhash::HashSet<Cell> {
    let before = machine.key_of(state.position());
    let mut cells = foldhash::HashSet::default();
    for (one, other) in [(&before[..], key), (key, &before[..])] {
        machine.layout.decode(one, |fact| {
            cells.extend(
                (!machine.layout.contains(other, fact)).then(|| machine.program.facts.thing(fact).cell),
            );
        });
    }
    cells
}

fn unsteady() -> Fault {
    Fault(
        "a plugin gave different moves for the same position, so it depends on something besides its Turn"
            .into(),
    )
}
