//! Rows, columns and rings that go round.

use crate::model::{
    Cell, Direction, Directions, Kind, MoveRule, Pieces, Refusal, Scenery, Survey, Terrains, Turn, Uses,
};

plugin! {
    /// All that is in a row, a column or a ring moves along by one cell. What leaves one end comes in at the other.
    #[example = r#"Shift(piece: "tile", directions: Horizontal)"#]
    #[words = "you shift [{!rings}a row or a column][the {rings}] round by one cell, with {every piece:and} in it"]
    struct Shift {
        /// the pieces that may be there
        piece: Pieces,
        /// the ways that a line, from wall to wall, may go (default: Sides)
        #[serde(default)]
        directions: Directions,
        /// terrains whose cells each form a closed loop, to shift those instead of lines
        #[serde(default)]
        rings: Terrains,
    }
}

/// The cells of a terrain in order round its loop. Each leads to one that touches it by a side, or failing that by
/// a corner.
fn ring(scenery: &Scenery, terrain: Kind) -> Vec<Cell> {
    let mut left: Vec<Cell> =
        scenery.sorts.of_kind(terrain).iter().flat_map(|&sort| scenery.drawn_cells(sort)).copied().collect();
    left.sort_unstable();
    let (every, mut ring) = (Directions::all(), Vec::new());
    let mut next = (!left.is_empty()).then_some(0);
    while let Some(at) = next {
        let cell = left.remove(at);
        ring.push(cell);
        let mut around = every.on(scenery.geometry()).iter().filter_map(|&way| scenery.neighbour(cell, way));
        next = around.find_map(|cell| left.binary_search(&cell).ok());
    }
    let is_closed = ring.len() > 2 && way(scenery, ring[ring.len() - 1], ring[0]).is_some();
    if left.is_empty() && is_closed { ring } else { Vec::new() }
}

fn way(scenery: &Scenery, from: Cell, to: Cell) -> Option<Direction> {
    Directions::all()
        .on(scenery.geometry())
        .iter()
        .copied()
        .find(|&way| scenery.neighbour(from, way) == Some(to))
}

impl Shift {
    /// The cells of the line through the turn's cell, in the order in which their pieces go.
    fn choose_line(&self, turn: &mut Turn) -> Result<(Vec<Cell>, Option<Direction>), Refusal> {
        let (here, direction) = (turn.cell(), turn.choose_direction(&self.directions)?);
        let scenery = turn.scenery();
        let from_here = |way| {
            std::iter::successors(Some(here), move |&cell| {
                scenery.neighbour(cell, way).filter(|&it| it != here)
            })
        };
        let ahead: Vec<Cell> = from_here(direction).collect();
        let mut line: Vec<Cell> =
            from_here(direction.reversed()).filter(|cell| !ahead.contains(cell)).collect();
        line.reverse();
        line.extend(ahead);
        if scenery.neighbour(line[line.len() - 1], direction) == Some(line[0]) {
            // It goes all round the board. Its pieces step in one order, whichever of its cells is named.
            let first = (0..line.len()).min_by_key(|&at| line[at]).unwrap_or(0);
            line.rotate_left(first);
        }
        Ok((line, Some(direction)))
    }

    fn choose_ring(&self, turn: &mut Turn) -> Result<(Vec<Cell>, Option<Direction>), Refusal> {
        let (here, terrain) = (turn.cell(), self.rings[turn.choose(self.rings.len())?]);
        let mut cells = if turn.has(&[terrain], here) { ring(turn.scenery(), terrain) } else { Vec::new() };
        if turn.choose(cells.len().min(2))? == 1 {
            cells.reverse();
        }
        let next = cells.iter().cycle().skip_while(|&&cell| cell != here).nth(1).copied().unwrap_or(here);
        way(turn.scenery(), here, next).into_iter().for_each(|direction| turn.face(direction));
        Ok((cells, None))
    }
}

impl MoveRule for Shift {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("piece", &self.piece)?;
        uses.needs_single_cells(&self.piece)?;
        uses.moves(&self.piece);
        uses.runs_natively();
        uses.footprint.permutes = uses.pieces().iter().all(|kind| self.piece.contains(kind));
        uses.needs_lines(&self.directions)
    }

    fn movers(&self) -> &[Kind] {
        &[]
    }

    fn tells_actors_apart(&self) -> bool {
        false
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let (cells, direction) =
            if self.rings.is_empty() { self.choose_line(turn)? } else { self.choose_ring(turn)? };
        if cells.iter().any(|&cell| cell < turn.cell()) {
            turn.note_duplicate()?;
        }
        if cells.len() < 2 {
            return Err(turn.refuse(|turn| format!("{} is a line by itself", turn.cell_name(turn.cell()))));
        }
        let mut others =
            turn.scenery().sorts.iter().filter(|(_, info)| info.solid && !info.is_among(&self.piece));
        if others.next().is_some() {
            let mut is_stuck = |&&cell: &&Cell| turn.occupied(cell) && !turn.has(&self.piece, cell);
            if let Some(&cell) = cells.iter().find(&mut is_stuck) {
                return Err(turn.refuse_for(cell));
            }
        }
        let pairs: Vec<_> = cells.iter().copied().zip(cells.iter().copied().cycle().skip(1)).collect();
        turn.permute(&pairs, direction.filter(|_| turn.scenery().topology().edges.is_empty()))
    }

    fn inspect(&self, board: &Survey) -> Result<(), String> {
        for &terrain in self.rings.iter().filter(|&&terrain| !board.placements(&[terrain]).is_empty()) {
            if board.scenery().catalog[terrain].fate.changes() {
                return Err(format!(
                    "the ring \"{}\" must stay as it is drawn, but a rule changes it",
                    board.name(terrain)
                ));
            }
            if ring(board.scenery(), terrain).is_empty() {
                return Err(format!(
                    "the cells of \"{}\" must form one closed loop, one cell wide",
                    board.name(terrain)
                ));
            }
        }
        Ok(())
    }
}
