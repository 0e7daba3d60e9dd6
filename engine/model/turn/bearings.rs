//! Finding the way on the board: directions, neighbours, lines and distances.

use super::{Refusal, Turn};
use crate::model::{Cell, Direction, Directions, Floor, Geometry, Kind, Thing};

impl<'a> Turn<'a> {
    /// The square of the distance between two cells of a grid, where a step across a side is 4.
    pub fn distance_squared(&self, from: Cell, to: Cell) -> i64 {
        self.distances_to(to)(from)
    }

    /// As [`distance_squared`](Self::distance_squared), from any cell to this one.
    #[inline]
    pub(crate) fn distances_to(&self, to: Cell) -> impl Fn(Cell) -> i64 + use<'a> {
        let topology = self.scenery.topology();
        let to = topology.xy(to);
        move |from| {
            let (x, y) = topology.shortest_offset(topology.xy(from), to);
            let (across, down) = (i64::from(x).pow(2), i64::from(y).pow(2));
            if topology.geometry == Geometry::Hex { across + 3 * down } else { 4 * (across + down) }
        }
    }

    /// The directions that a parameter stands for at a cell.
    #[inline]
    pub fn directions(&self, cell: Cell, directions: &Directions) -> impl Iterator<Item = Direction> + use<> {
        self.ways_at(cell, directions).into_iter()
    }

    /// The cell one step away, unless that is off the board or a wall is there or between.
    #[inline(always)]
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.scenery.neighbour(cell, direction)
    }

    /// The cell in play at an offset on a grid, whatever lies between.
    #[inline]
    pub fn offset(&self, cell: Cell, (x, y): (i32, i32)) -> Option<Cell> {
        let topology = self.scenery.topology();
        if x.abs() | y.abs() <= 1 && topology.edges.is_empty() && topology.places.is_empty() {
            return self.neighbour(cell, Direction { x, y });
        }
        topology.shifted(cell, Direction { x, y }).filter(|&cell| topology.is_open(cell))
    }

    /// The cell one step away.
    ///
    /// # Errors
    /// If that is off the board, or a wall is there or between.
    #[inline]
    pub fn ahead(&mut self, cell: Cell, direction: Direction) -> Result<Cell, Refusal> {
        match self.neighbour(cell, direction) {
            Some(next) if !self.goes_round() => Ok(next),
            next => Err(self.refuse_way(cell, direction, next.is_some())),
        }
    }

    /// Counts a step along a line, and says whether a plugin that follows it to its end would never be done.
    #[inline]
    fn goes_round(&mut self) -> bool {
        let topology = self.scenery.topology();
        topology.wraps() && {
            self.strides += 1;
            self.strides > topology.len() * (topology.width + topology.height) as usize + 1000
        }
    }

    #[inline(never)]
    fn refuse_way(&mut self, cell: Cell, direction: Direction, is_endless: bool) -> Refusal {
        if self.field.is_none() {
            self.aim = self.scenery.topology().shifted(cell, direction);
        }
        self.refuse(|turn| {
            if is_endless { "it would go round for ever".into() } else { turn.no_way(cell, direction) }
        })
    }

    /// Whether a step from this cell would leave the board, rather than meet a wall.
    pub(crate) fn leaves_board(&self, cell: Cell, direction: Direction) -> bool {
        let topology = self.scenery.topology();
        topology.shifted(cell, direction).is_none_or(|next| topology.floors[next.index()] == Floor::Outside)
    }

    /// The next cell along a line that could hold one of these kinds, unless a wall comes first.
    #[inline]
    pub fn next_in_sight(&mut self, cell: Cell, direction: Direction, kinds: &[Kind]) -> Option<Cell> {
        let mut next = self.scenery.next_in_sight(cell, direction, kinds).filter(|_| !self.goes_round())?;
        // A playfield knows which cells are bare.
        if let Some(field) = self.field.as_ref().filter(|_| !self.scenery.topology().wraps()) {
            while field.solid_at(next).is_none() && field.others_at(next).is_empty() {
                next = self.scenery.neighbour(next, direction)?;
            }
        }
        Some(next)
    }

    /// Whether the piece is longer in this direction than across it, or as long.
    pub fn lies_along(&self, piece: Thing, direction: Direction) -> bool {
        let shape = &self.scenery.info(piece).traits.shape;
        let extent = |way: Direction| {
            let (mut least, mut most) = (0, 0);
            for cell in shape {
                let across = i64::from(cell.x) * i64::from(way.y) - i64::from(cell.y) * i64::from(way.x);
                (least, most) = (across.min(least), across.max(most));
            }
            most - least
        };
        let (geometry, width) = (self.scenery.geometry(), extent(direction));
        let turned = geometry.turned(direction);
        width == 0 || width <= extent(turned) && width <= extent(geometry.turned(turned))
    }
}
