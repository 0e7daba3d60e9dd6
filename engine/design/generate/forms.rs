//! The cells that a large piece can cover.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use crate::model::{Cell, Direction, Shape, Topology};

/// There are 760 shapes of seven squares, and their number nearly quadruples with each one more.
const LARGEST_FREE_SHAPE: u32 = 6;

/// The offsets of a piece's cells from its first.
pub(super) type Form = SmallVec<[Direction; 4]>;

pub(super) fn form_of(cells: &[Cell], topology: &Topology) -> Form {
    let (left, top) = topology.xy(cells[0]);
    cells.iter().map(|&cell| topology.xy(cell)).map(|(x, y)| Direction { x: x - left, y: y - top }).collect()
}

/// Every way in which a piece of this shape can have this many cells.
pub(super) fn forms(shape: Shape, size: u32, topology: &Topology) -> Vec<Form> {
    let sides = topology.geometry.sides();
    let at = |x: u32, y: u32| Direction { x: x as i32, y: y as i32 };
    match shape {
        _ if size == 0 || size as usize > topology.len() => Vec::new(),
        Shape::Line(least, most) if !(least..=most).contains(&size) => Vec::new(),
        Shape::Rectangle(width, height) if width.saturating_mul(height) == size => {
            vec![(0..height).flat_map(|y| (0..width).map(move |x| at(x, y))).collect()]
        }
        Shape::Single | Shape::Line(..) | Shape::Any if size == 1 => vec![smallvec![at(0, 0)]],
        Shape::Line(..) => {
            let line = |way: &Direction| {
                (0..size as i32).map(|n| Direction { x: n * way.x, y: n * way.y }).collect()
            };
            sides.iter().filter(|way| way.follows_reading_order()).map(line).collect()
        }
        Shape::Any if size <= LARGEST_FREE_SHAPE => {
            let smaller = forms(shape, size - 1, topology);
            let grown = smaller.iter().flat_map(|form| {
                let beside = |cell: Direction| sides.iter().map(move |way| (cell.y + way.y, cell.x + way.x));
                form.iter().copied().flat_map(beside).filter_map(move |extra| with_cell(form, extra))
            });
            grown.collect::<BTreeSet<_>>().into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// `extra` is a row and a column. `None` if the form has it already.
fn with_cell(form: &Form, extra: (i32, i32)) -> Option<Form> {
    let mut cells: BTreeSet<_> = form.iter().map(|cell| (cell.y, cell.x)).collect();
    let is_new = cells.insert(extra);
    let &(top, left) = cells.first().filter(|_| is_new)?;
    Some(cells.iter().map(|(y, x)| Direction { x: x - left, y: y - top }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Floor, Geometry};

    #[test]
    fn free_shapes_are_the_fixed_polyominoes_and_polyhexes() {
        let counts = |geometry| {
            let topology = Topology::grid(geometry, 9, 9, vec![Floor::Open; 81]);
            [1, 2, 3, 4, 5].map(|size| forms(Shape::Any, size, &topology).len())
        };
        assert_eq!(counts(Geometry::Square), [1, 2, 6, 19, 63]);
        assert_eq!(counts(Geometry::Hex), [1, 3, 11, 44, 186]);
    }
}
