//! Directions, and the words for them in rule files.

use serde::{Deserialize, Deserializer};
use smallvec::SmallVec;

/// How a board's cells lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    Square,
    /// Square, with walls and other edges between cells.
    Edged,
    /// Hexagons in doubled coordinates, as they are drawn: the cells of a row are two columns apart,
    /// and each row is shifted by one.
    ///
    /// ```text
    /// a b c
    ///  d e f      From e, the offset to f is (2, 0), and to c it is (1, -1).
    /// ```
    Hex,
    /// Named places with one-way exits. Pieces share a place.
    Places,
}

/// The offset from a cell to another. Among places, `x` is the place that an exit leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

const fn offset(x: i32, y: i32) -> Direction {
    Direction { x, y }
}

const SQUARE_SIDES: [Direction; 4] = [Direction::UP, Direction::DOWN, Direction::LEFT, Direction::RIGHT];
const DIAGONALS: [Direction; 4] = [offset(-1, -1), offset(1, -1), offset(-1, 1), offset(1, 1)];
const HEX_SIDES: [Direction; 6] =
    [offset(-2, 0), offset(2, 0), offset(-1, -1), offset(1, -1), offset(-1, 1), offset(1, 1)];

impl Direction {
    pub(crate) const UP: Self = offset(0, -1);
    pub(crate) const DOWN: Self = offset(0, 1);
    pub(crate) const LEFT: Self = offset(-1, 0);
    pub(crate) const RIGHT: Self = offset(1, 0);

    /// How many columns right and rows down it goes, on a grid.
    pub fn offset(self) -> (i32, i32) {
        (self.x, self.y)
    }

    /// Whether a step this way leads to a later cell, on a grid that doesn't wrap.
    #[inline]
    pub(crate) fn follows_reading_order(self) -> bool {
        (self.y, self.x) > (0, 0)
    }

    /// The opposite direction, on a grid.
    pub fn reversed(self) -> Self {
        offset(-self.x, -self.y)
    }
}

impl Geometry {
    /// The directions to the cells that share a side with a cell.
    pub fn sides(self) -> &'static [Direction] {
        match self {
            Self::Square | Self::Edged => &SQUARE_SIDES,
            Self::Hex => &HEX_SIDES,
            Self::Places => &[],
        }
    }

    /// The direction turned clockwise to the next side.
    pub fn turned(self, Direction { x, y }: Direction) -> Direction {
        if self == Self::Hex { offset((x - 3 * y) / 2, (x + y) / 2) } else { offset(-y, x) }
    }

    /// The direction of an offset on a grid: a step to a touching cell if it lies in such a line, and
    /// otherwise the leap itself.
    pub fn toward(self, (x, y): (i32, i32)) -> Direction {
        let across = if y == 0 && self == Self::Hex { 2 } else { 1 };
        let straight = y == 0 || x.abs() == y.abs() || x == 0 && self != Self::Hex;
        if straight { offset(across * x.signum(), y.signum()) } else { offset(x, y) }
    }

    /// The compass point of a step to a touching cell, with each part -1, 0 or 1. Leaps have none.
    pub fn compass(self, direction: Direction) -> Option<(i32, i32)> {
        let touching =
            self.sides().contains(&direction) || self != Self::Places && DIAGONALS.contains(&direction);
        touching.then(|| (direction.x.signum(), direction.y.signum()))
    }

    /// The word for a direction, such as "up" or "down-left".
    pub fn word(self, direction: Direction) -> Option<&'static str> {
        const WORDS: [[&str; 3]; 3] =
            [["up-left", "up", "up-right"], ["left", "", "right"], ["down-left", "down", "down-right"]];
        self.compass(direction).map(|(x, y)| WORDS[(y + 1) as usize][(x + 1) as usize])
    }
}

/// A word for one direction or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Heading {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
    Horizontal,
    Vertical,
    /// Across each side of the cell; among places, through each exit.
    Sides,
    Diagonal,
    /// Sides and diagonals.
    All,
    /// Exactly this far right and down.
    Offset(i16, i16),
    /// The offset, turned and mirrored in every way.
    Leap(i16, i16),
    /// These four start from the way that the piece faces or, if it has none, from a sequence's direction.
    Forward,
    Back,
    TurnLeft,
    TurnRight,
}

impl Heading {
    /// The direction that a relative word means for a piece that faces this way.
    fn seen_from(self, facing: Direction, geometry: Geometry) -> Option<Direction> {
        match self {
            Self::Forward => Some(facing),
            Self::Back => Some(facing.reversed()),
            Self::TurnRight => Some(geometry.turned(facing)),
            Self::TurnLeft => Some((1..geometry.sides().len()).fold(facing, |it, _| geometry.turned(it))),
            _ => None,
        }
    }

    /// The directions that the word means on a square or hexagonal grid, if it has a meaning there.
    fn on(self, geometry: Geometry) -> Option<Vec<Direction>> {
        let hex = geometry == Geometry::Hex;
        let across = if hex { 2 } else { 1 };
        Some(match self {
            Self::Up | Self::Down | Self::Vertical if hex => return None,
            Self::Offset(x, y) | Self::Leap(x, y) if (x, y) == (0, 0) || hex && (x ^ y) & 1 == 1 => {
                return None;
            }
            Self::Forward | Self::Back | Self::TurnLeft | Self::TurnRight => Vec::new(),
            Self::Up => vec![Direction::UP],
            Self::Down => vec![Direction::DOWN],
            Self::Left => vec![offset(-across, 0)],
            Self::Right => vec![offset(across, 0)],
            Self::UpLeft => vec![DIAGONALS[0]],
            Self::UpRight => vec![DIAGONALS[1]],
            Self::DownLeft => vec![DIAGONALS[2]],
            Self::DownRight => vec![DIAGONALS[3]],
            Self::Horizontal => vec![offset(-across, 0), offset(across, 0)],
            Self::Vertical => vec![Direction::UP, Direction::DOWN],
            Self::Sides => geometry.sides().to_vec(),
            Self::Diagonal => DIAGONALS.to_vec(),
            Self::All => [geometry.sides(), &DIAGONALS].concat(),
            Self::Offset(x, y) => vec![offset(x.into(), y.into())],
            Self::Leap(x, y) => {
                let turns =
                    |first| std::iter::successors(Some(first), |&last| Some(geometry.turned(last))).take(6);
                turns(offset(x.into(), y.into())).chain(turns(offset(x.into(), -i32::from(y)))).collect()
            }
        })
    }
}

/// A plugin parameter that lists directions: `Down`, `[Left, Right]`, `Diagonal`, `Leap(2, 1)`.
/// The default is every side of a cell, or every exit of a place.
#[derive(Clone, Debug)]
pub struct Directions {
    headings: Vec<Heading>,
    square: Vec<Direction>,
    hex: Vec<Direction>,
    is_relative: bool,
    /// The rule file left it out.
    is_default: bool,
}

impl Directions {
    /// Only `Right`: the direction in which a row is written.
    pub fn right() -> Self {
        Self { is_default: true, ..Self::new(vec![Heading::Right]) }
    }

    pub(crate) fn new(headings: Vec<Heading>) -> Self {
        let resolve = |geometry| {
            let mut seen = std::collections::BTreeSet::new();
            let all = headings.iter().filter_map(|heading| heading.on(geometry)).flatten();
            all.filter(|&direction| seen.insert(direction)).collect()
        };
        let is_relative = headings.iter().any(|it| it.seen_from(Direction::UP, Geometry::Square).is_some());
        Self {
            square: resolve(Geometry::Square),
            hex: resolve(Geometry::Hex),
            headings,
            is_relative,
            is_default: false,
        }
    }

    pub(crate) fn down() -> Self {
        Self::new(vec![Heading::Down])
    }

    /// Every step to a touching cell.
    pub(crate) fn all() -> Self {
        Self::new(vec![Heading::All])
    }

    /// Whether some depend on a facing.
    #[inline]
    pub(crate) fn is_relative(&self) -> bool {
        self.is_relative
    }

    #[inline]
    pub(crate) fn is_default(&self) -> bool {
        self.is_default
    }

    /// Adds those that depend on a facing, unless they are there already.
    pub(crate) fn add_relative(
        &self,
        facing: Option<Direction>,
        geometry: Geometry,
        ways: &mut SmallVec<[Direction; 8]>,
    ) {
        for way in self.headings.iter().filter_map(|heading| heading.seen_from(facing?, geometry)) {
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
    }

    /// The directions on a grid, less those that depend on a facing.
    #[inline]
    pub(crate) fn on(&self, geometry: Geometry) -> &[Direction] {
        if geometry == Geometry::Hex { &self.hex } else { &self.square }
    }

    /// Why these directions have no meaning on such a board, if they have none.
    pub(crate) fn check(&self, geometry: Geometry) -> Result<(), String> {
        if self.headings.is_empty() {
            return Err("the list of directions is empty".into());
        }
        for heading in &self.headings {
            let problem = match (geometry, heading.on(geometry)) {
                (Geometry::Places, _) if *heading != Heading::Sides => "places have exits, not directions",
                (_, None) if matches!(heading, Heading::Offset(0, 0) | Heading::Leap(0, 0)) => {
                    "it goes nowhere"
                }
                (_, None) => "no cell of a hexagonal grid lies that way",
                (Geometry::Edged, Some(ways)) if ways.iter().any(|way| !SQUARE_SIDES.contains(way)) => {
                    "on a grid with edges, a step must cross exactly one edge"
                }
                _ => continue,
            };
            return Err(format!("the direction {heading:?} has no meaning here: {problem}"));
        }
        Ok(())
    }
}

impl Default for Directions {
    fn default() -> Self {
        Self { is_default: true, ..Self::new(vec![Heading::Sides]) }
    }
}

impl<'de> Deserialize<'de> for Directions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_is_turned_and_mirrored() {
        let knight = Directions::new(vec![Heading::Leap(2, 1)]);
        assert_eq!(knight.on(Geometry::Square).len(), 8);
        assert!(knight.on(Geometry::Square).iter().all(|way| (way.x * way.y).abs() == 2));
    }

    #[test]
    fn six_turns_visit_every_side_of_a_hexagon() {
        let mut turned = Directions::new(vec![Heading::Leap(2, 0)]).on(Geometry::Hex).to_vec();
        let mut sides = HEX_SIDES.to_vec();
        turned.sort();
        sides.sort();
        assert_eq!(turned, sides);
    }

    #[test]
    fn directions_without_a_meaning_are_refused() {
        let check = |heading, geometry| Directions::new(vec![heading]).check(geometry);
        assert!(check(Heading::Up, Geometry::Hex).unwrap_err().contains("hexagonal"));
        assert!(check(Heading::Diagonal, Geometry::Edged).unwrap_err().contains("one edge"));
        assert!(check(Heading::Left, Geometry::Places).unwrap_err().contains("exits"));
        assert!(check(Heading::Offset(0, 0), Geometry::Square).unwrap_err().contains("nowhere"));
        assert_eq!(check(Heading::Sides, Geometry::Places), Ok(()));
    }
}
