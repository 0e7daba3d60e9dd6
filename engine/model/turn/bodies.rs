//! Bodies: pieces of one cell that are tied together and move as one, such as a snake or a fused jelly.
//!
//! The ties are attributes of the pieces themselves, so a position is still a set of sorts at cells. A tie holds
//! across a wall on an edge.
//!
//! ```text
//! > > v
//!     R      each segment is tied to the piece that it faces
//! ```

use super::{Few, Refusal, Turn};
use crate::model::{CompassPoint, Direction, Kind, Thing, Ties};

impl Turn<'_> {
    #[inline]
    pub(crate) fn has_body(&self, piece: Thing) -> bool {
        self.scenery.info(piece).ties != Ties::None
    }

    /// Calls `visit` with each piece that this one is tied to.
    #[inline]
    pub(crate) fn each_tied(&mut self, piece: Thing, mut visit: impl FnMut(Thing)) {
        let (info, geometry) = (self.scenery.info(piece), self.scenery.geometry());
        if info.ties == Ties::None {
            return;
        }
        for &side in geometry.sides() {
            let point = CompassPoint::of_side(side);
            let ties_it = info.links >> point.0 & 1 == 1;
            if info.ties == Ties::Fused && !ties_it {
                continue;
            }
            let Some(other) = self.offset(piece.cell, side.offset()).and_then(|cell| self.piece_at(cell))
            else {
                continue;
            };
            let theirs = self.scenery.info(other);
            let is_tied_back = theirs.links >> point.opposite().0 & 1 == 1;
            let is_tied = match (info.ties, theirs.ties) {
                (Ties::Fused, Ties::Fused) => is_tied_back,
                (Ties::Head | Ties::Segment, Ties::Head | Ties::Segment) => ties_it || is_tied_back,
                _ => false,
            };
            if is_tied {
                visit(other);
            }
        }
    }

    /// As [`each_tied`](Self::each_tied), but only for the ties that this piece holds. Each tie has such a holder.
    #[inline(always)]
    pub(crate) fn each_tie_of(&mut self, piece: Thing, mut visit: impl FnMut(Thing)) {
        let (info, geometry) = (self.scenery.info(piece), self.scenery.geometry());
        for point in crate::model::playfield::ones(info.links.into()) {
            let point = CompassPoint(point as u8);
            let Some(cell) = self.offset(piece.cell, point.direction(geometry).offset()) else { continue };
            let Some(other) = self.piece_at(cell) else { continue };
            let theirs = self.scenery.info(other);
            let is_tied = match info.ties {
                Ties::Fused => theirs.ties == Ties::Fused && theirs.links >> point.opposite().0 & 1 == 1,
                _ => matches!(theirs.ties, Ties::Head | Ties::Segment),
            };
            if is_tied {
                visit(other);
            }
        }
    }

    /// Adds a piece and all the rest of its body, unless it is listed already.
    pub(crate) fn add_body(&mut self, piece: Thing, pieces: &mut Few) {
        if pieces.contains(&piece) {
            return;
        }
        let (first, mut next) = (pieces.len(), pieces.len());
        pieces.push(piece);
        while let Some(&piece) = pieces.get(next) {
            self.each_tied(piece, |other| {
                if !pieces[first..].iter().rev().any(|&known| known == other) {
                    pieces.push(other);
                }
            });
            next += 1;
        }
    }

    /// Whether a piece stands for its body: it is the first there that is of these kinds.
    #[inline]
    pub(crate) fn leads(&mut self, piece: Thing, kinds: &[Kind]) -> bool {
        if !self.has_body(piece) {
            return true;
        }
        // Most pieces are tied to an earlier one, which spares the flood fill.
        let mut tied = Few::new();
        self.each_tied(piece, |other| tied.push(other));
        !tied.iter().any(|&other| other < piece && self.is_among(other, kinds))
            && self.first_in_body(piece, kinds) == piece
    }

    /// The first of these kinds in a piece's body, unless that piece comes earlier still.
    fn first_in_body(&mut self, piece: Thing, kinds: &[Kind]) -> Thing {
        let mut body = Few::new();
        self.add_body(piece, &mut body);
        body.into_iter().filter(|&other| self.is_among(other, kinds)).fold(piece, Thing::min)
    }

    /// The piece that stands for the body of the turn's piece. A move that takes the whole body along is played from
    /// that one, so that it comes to the same whichever of its cells is named.
    #[inline]
    pub(crate) fn leader(&mut self, kinds: &[Kind]) -> Result<Thing, Refusal> {
        let piece = self.piece()?;
        if self.leads(piece, kinds) {
            return Ok(piece);
        }
        self.note_duplicate()?;
        Ok(self.first_in_body(piece, kinds))
    }

    /// Adds to `train` the pushable bodies that are in its way, and those in theirs. The first `still` of its
    /// pieces stay where they are, and push nothing.
    pub(crate) fn extend_train(
        &mut self,
        train: &mut Few,
        still: usize,
        direction: Direction,
        pushes: &[Kind],
    ) {
        let mut next = still;
        while let Some(&piece) = train.get(next) {
            for cell in self.front(piece, direction) {
                if let Some(found) = self.find(pushes, cell) {
                    self.add_body(found, train);
                }
            }
            next += 1;
        }
    }

    /// Takes a piece that is there off the board, with all of its body.
    pub(crate) fn remove_body(&mut self, piece: Thing) {
        let mut body = Few::new();
        self.add_body(piece, &mut body);
        body.into_iter().for_each(|piece| self.remove(piece));
    }
}
