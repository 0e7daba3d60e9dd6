//! Draws one piece, terrain or edge as a sprite, from its look, its shape and its label.

use smallvec::SmallVec;

use super::figures::{dark, edge, light};
use super::font;
use super::grid::lattice::Lattice;
use super::scene::{Label, Pen, Point, Sprite, point};
use crate::formats::looks::{Colour, Figure, Look, Markings};
use crate::model::{Direction, Word};

const MIDDLE: Point = point(0.0, 0.0);
/// The scale of a thing of one cell where there are edges, which leaves room for what stands on those.
pub(super) const BETWEEN_EDGES: f32 = 0.82;

/// All that decides how a piece or terrain is drawn. Its sprite is centred on its first cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Costume {
    pub look: Look,
    pub markings: Markings,
    pub label: Option<Word>,
    /// For a glyph that the built-in font lacks.
    pub stand_in: Option<String>,
    pub cells: SmallVec<[Direction; 4]>,
    pub is_piece: bool,
    /// Whether a long figure's head is at its first cell rather than its last.
    pub faces_back: bool,
}

impl Costume {
    pub fn ground(look: Look) -> Self {
        let cells = [Direction { x: 0, y: 0 }].into_iter().collect();
        Self {
            look,
            markings: Markings::default(),
            label: None,
            stand_in: None,
            cells,
            is_piece: false,
            faces_back: false,
        }
    }

    /// Marks the cell that the piece with this look must reach.
    pub fn target(piece: Look) -> Self {
        Self::ground(Look { shape: Figure::Frame, shows_glyph: true, ..piece })
    }

    pub fn sprite(&self, lattice: Lattice) -> Sprite {
        let Look { colour, shape, .. } = self.look;
        let mut sprite = Sprite::default();
        if shape == Figure::Hidden {
            return sprite;
        }
        let centres: Vec<Point> = self.cells.iter().map(|&cell| lattice.offset(cell)).collect();
        let (first, last) = (centres[0], centres[centres.len() - 1]);
        let (tail, head) = if self.faces_back { (last, first) } else { (first, last) };
        let middle = self.middle(&centres);
        if centres.len() == 1 && sprite.measured(&self.markings, lattice, colour, shape) {
            self.inscribe(
                &mut sprite,
                middle,
                36.0,
                if self.markings.gauge.is_some() { Colour::INK } else { colour.contrast() },
            );
        } else if centres.len() > 1 && self.is_straight() && sprite.long_figure(shape, colour, tail, head) {
            self.inscribe(&mut sprite, middle - (head - tail).unit() * 8.0, 30.0, colour.contrast());
        } else if centres.len() > 1 || shape == Figure::Block {
            let is_plain = matches!(shape, Figure::Block | Figure::Disc | Figure::Fill);
            self.slab(&mut sprite, lattice, if is_plain { colour } else { light(light(colour)) });
            sprite.bridges(&self.markings, lattice, colour);
            if is_plain {
                self.inscribe(&mut sprite, middle, 42.0, colour.contrast());
            } else {
                sprite.figure(shape, colour, middle, 0.8);
                self.badge(&mut sprite, middle + point(22.0, 24.0));
            }
        } else {
            sprite.bridges(&self.markings, lattice, colour);
            self.single(&mut sprite, lattice);
        }
        // Most terrain is a pattern on a pale ground, rather than a patch of its colour.
        let is_solid =
            self.is_piece || matches!(shape, Figure::Block | Figure::Disc | Figure::Fill | Figure::Plate);
        let ink = if is_solid { colour.contrast() } else { Colour::INK };
        sprite.annotate(&self.markings, lattice, (colour, ink), self.text().is_some());
        sprite
    }

    /// The figure of a thing that covers one cell.
    fn single(&self, sprite: &mut Sprite, lattice: Lattice) {
        let Look { colour, shape, .. } = self.look;
        let scale = if lattice == Lattice::Hex && !self.is_piece { 0.85 } else { 1.0 };
        sprite.figure(shape, colour, MIDDLE, scale);
        match shape {
            Figure::Disc | Figure::Peg | Figure::Fill | Figure::Plate => {
                self.inscribe(sprite, MIDDLE, 38.0, colour.contrast());
            }
            Figure::Ring | Figure::Frame => {
                self.inscribe(sprite, MIDDLE, 38.0, colour.mixed(edge(colour), 0.6))
            }
            // A piece's badge and that of the terrain under it take different corners.
            _ if self.is_piece || self.label.is_some() => self.badge(sprite, point(29.0, 30.0) * scale),
            _ => self.badge(sprite, point(-29.0, -29.0) * scale),
        }
    }

    /// A bar across the side of a cell, with the figure on it.
    pub fn barrier(&self, upright: bool) -> Sprite {
        let Look { colour, shape, .. } = self.look;
        let mut sprite = Sprite::default();
        if shape == Figure::Hidden {
            return sprite;
        }
        let size = if upright { point(13.0, 92.0) } else { point(92.0, 13.0) };
        sprite.outlined(Pen::default().rounded(size * -0.5, size, 5.0), colour, edge(colour), 2.0);
        if shape != Figure::Block {
            sprite.figure(shape, colour, MIDDLE, 0.42);
        }
        self.badge(&mut sprite, if shape == Figure::Block { MIDDLE } else { size * 0.3 });
        sprite
    }

    fn is_straight(&self) -> bool {
        let step = self.cells[1];
        (0..).zip(&self.cells).all(|(index, cell)| (cell.x, cell.y) == (step.x * index, step.y * index))
    }

    /// Where a piece's text goes: its centroid, or the nearest cell if the centroid falls outside it,
    /// as in an L.
    fn middle(&self, centres: &[Point]) -> Point {
        let mean = centres.iter().fold(MIDDLE, |sum, &centre| sum + centre) * (1.0 / centres.len() as f32);
        let distance = |centre: &Point| (*centre - mean).length();
        let nearest =
            centres.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(mean);
        let is_mirrored =
            |centre: &Point| distance(centre) < 75.0 && (*centre + nearest - mean * 2.0).length() < 1.0;
        let touches =
            |centre: &Point| centres.iter().any(|other| (1.0..101.0).contains(&(*other - *centre).length()));
        if centres.iter().any(is_mirrored) && touches(&nearest) { mean } else { nearest }
    }

    /// One rounded body over all the cells.
    fn slab(&self, sprite: &mut Sprite, lattice: Lattice, colour: Colour) {
        let cells: foldhash::HashSet<Direction> = self.cells.iter().copied().collect();
        let mut pen = Pen::default();
        for &cell in &self.cells {
            let has = |x, y| cells.contains(&Direction { x: cell.x + x, y: cell.y + y });
            let centre = lattice.offset(cell);
            if lattice == Lattice::Hex {
                pen = pen.circle(centre, 1.0);
                for (x, y) in [(2, 0), (1, 1), (-1, 1)].into_iter().filter(|&(x, y)| has(x, y)) {
                    pen = pen.line(&[centre, centre + lattice.offset(Direction { x, y })]);
                }
                continue;
            }
            let reach = |joined| if joined { 166.0 } else { 66.0 };
            let (corner, is_square) = (centre - point(33.0, 33.0), has(1, 0) && has(0, 1) && has(1, 1));
            pen = pen.rectangle(corner, point(reach(has(1, 0)), reach(is_square)));
            if has(0, 1) && !is_square {
                pen = pen.rectangle(corner, point(66.0, 166.0));
            }
        }
        let width = if lattice == Lattice::Hex { 76.0 } else { 24.0 };
        for (paint, width) in [(edge(colour), width), (dark(colour), width - 5.0), (colour, width - 12.0)] {
            sprite.outlined(pen.clone(), paint, paint, width);
        }
    }

    fn text(&self) -> Option<String> {
        let glyph = self.look.shows_glyph.then_some(&self.look.glyph);
        let words: Vec<&str> = glyph.into_iter().chain(&self.label).map(|word| &**word).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    fn lettering(&self, text: &str, at: Point, size: f32, room: f32, colour: Colour) -> Label {
        let stand_in = self.stand_in.clone().filter(|_| self.label.is_none());
        Label { stand_in, ..Label::fitted(text, at, size, room, colour) }
    }

    /// Writes the text straight on the figure.
    fn inscribe(&self, sprite: &mut Sprite, at: Point, size: f32, colour: Colour) {
        if let Some(text) = self.text() {
            sprite.write(self.lettering(&text, at, size, 66.0, colour));
        }
    }

    /// The text on a white tag, which slides towards the middle as it gets wider.
    fn badge(&self, sprite: &mut Sprite, at: Point) {
        let Some(text) = self.text() else { return };
        let label = self.lettering(&text, at, 19.0, 82.0, Colour::INK);
        let size = point((font::width(&label.text) * label.size + 10.0).max(28.0), 28.0);
        let at = point(at.x - at.x.clamp(-1.0, 1.0) * (size.x - 28.0).min(58.0) / 2.0, at.y);
        let tag = Pen::default().rounded(at - size * 0.5, size, 14.0);
        sprite.outlined(tag, Colour::WHITE, edge(self.look.colour), 2.0);
        sprite.write(Label { at, ..label });
    }
}
