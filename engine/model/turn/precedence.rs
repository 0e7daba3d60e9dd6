//! Who goes first when several pieces go the same way.
//!
//! For pieces of one cell on a plain grid that is reading order, forwards or backwards. It isn't for large pieces and
//! bodies, nor on a board that wraps, where the result must not depend on where the rims happen to meet.

use super::{Few, Refusal, Turn, Until};
use crate::model::{Actor, Cell, Direction, Thing};

impl Turn<'_> {
    /// Sorts actors that are in reading order.
    pub(super) fn put_foremost_first(&mut self, actors: &mut [Actor], way: Direction) {
        if way.follows_reading_order() {
            actors.reverse();
        }
        let topology = self.scenery.topology();
        let pieces: Few = actors.iter().filter_map(|actor| actor.piece()).collect();
        let is_large = |&piece: &Thing| self.has_body(piece) || self.cells_of(piece).nth(1).is_some();
        if topology.wrap[0] && way.x != 0 || topology.wrap[1] && way.y != 0 {
            actors.sort_by_cached_key(|&actor| {
                self.body_cells(actor).map(|cell| self.room_ahead(cell, way, &pieces)).min()
            });
        } else if pieces.iter().any(is_large) {
            let behind = |(x, y): (i32, i32)| -(x * way.x + y * way.y);
            actors.sort_by_cached_key(|&actor| {
                self.body_cells(actor).map(|cell| behind(topology.xy(cell))).min()
            });
        }
    }

    fn body_cells(&mut self, actor: Actor) -> impl Iterator<Item = Cell> + use<> {
        let mut body = Few::new();
        actor.piece().into_iter().for_each(|piece| self.add_body(piece, &mut body));
        let cells: Vec<Cell> = body.into_iter().flat_map(|piece| self.cells_of(piece)).collect();
        cells.into_iter().chain([actor.cell()])
    }

    /// How far it is to a wall. In a ring with none, it is to a piece that isn't `going`, or else to a free cell.
    fn room_ahead(&mut self, from: Cell, way: Direction, going: &[Thing]) -> usize {
        let topology = self.scenery.topology();
        let line = std::iter::successors(Some(from), |&cell| topology.neighbour(cell, way));
        let ahead: Vec<Cell> = line.skip(1).take_while(|&cell| cell != from).collect();
        if topology.neighbour(ahead.last().copied().unwrap_or(from), way).is_none() {
            return ahead.len();
        }
        let pieces: Vec<Option<Thing>> = ahead.into_iter().map(|cell| self.piece_at(cell)).collect();
        let firm = pieces.iter().position(|piece| piece.is_some_and(|piece| !going.contains(&piece)));
        firm.or_else(|| pieces.iter().position(Option::is_none)).unwrap_or(0)
    }

    /// Slides each of some pieces or bodies, after those that would stop it. Says whether any moved.
    pub(crate) fn slide_each(&mut self, mut waiting: Few, way: Direction, until: &Until) -> bool {
        let mut has_moved = false;
        while !waiting.is_empty() {
            let (before, mut at) = (waiting.len(), 0);
            while let Some(&piece) = waiting.get(at) {
                match self.slide_unless_behind(piece, way, until, &waiting) {
                    Some(moved) => (has_moved, _) = (has_moved | moved, waiting.remove(at)),
                    None => at += 1,
                }
            }
            if waiting.len() == before {
                // Bodies may be hooked into each other. Other pieces chase each other round a ring, and would never stop.
                let Some(at) = waiting.iter().position(|&piece| self.has_body(piece)) else { break };
                has_moved |= self.try_slide(waiting.remove(at), way, until);
            }
        }
        has_moved
    }

    /// Whether the piece moved. `None`, with nothing changed, if one that is `waiting` would stop it.
    fn slide_unless_behind(
        &mut self,
        piece: Thing,
        way: Direction,
        until: &Until,
        waiting: &[Thing],
    ) -> Option<bool> {
        if !self.is_there(piece) {
            return Some(false);
        }
        let mut is_early = false;
        let slid = self.attempt(|turn| {
            let end = turn.step(piece, way).and_then(|it| turn.glide(it, way, until))?;
            is_early = turn.is_there(end) && turn.glides_on(end, until) && turn.is_behind(end, way, waiting);
            if is_early { Err(Refusal(())) } else { Ok(()) }
        });
        (slid.is_ok() || !is_early && !self.is_behind(piece, way, waiting)).then_some(slid.is_ok())
    }

    /// Whether the body of one of the `others` is right in front of this piece's.
    fn is_behind(&mut self, piece: Thing, way: Direction, others: &[Thing]) -> bool {
        let mut bodies = Few::new();
        self.add_body(piece, &mut bodies);
        let own = bodies.len();
        for at in 0..own {
            for cell in self.front(bodies[at], way) {
                self.piece_at(cell).into_iter().for_each(|other| self.add_body(other, &mut bodies));
            }
        }
        bodies[own..].iter().any(|piece| others.contains(piece))
    }
}
