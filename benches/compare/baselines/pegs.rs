//! Peg solitaire on a board of 7×7, with no symmetry and no pruning.

use super::{Answer, DIRECTIONS, Rows, beside, bitboard, bits, cells, flat, simple};
use crate::Result;

pub const SYMBOLS: &str = "o. ";

const SIZE: usize = 7;
const CENTRE: usize = SIZE / 2;
/// The spare bit in each row keeps jumps from wrapping round.
const STRIDE: usize = SIZE + 1;

fn check_size(rows: Rows) -> Result<()> {
    let fits = rows.len() == SIZE && rows.iter().all(|row| row.len() <= SIZE);
    if fits { Ok(()) } else { Err("the board is not 7×7".into()) }
}

pub fn fast(rows: Rows) -> Result<Answer> {
    check_size(rows)?;
    let holes = bitboard(rows, b"o.", STRIDE);
    let expand = |pegs: u64, out: &mut flat::Batch| {
        let free = holes & !pegs;
        for step in [1, STRIDE] {
            // A jump either way flips three cells in a line: a peg in the middle, and one at one end.
            let lowest = pegs >> step & (pegs & free >> (2 * step) | free & pegs >> (2 * step));
            let three: u64 = 1 | 1 << step | 1 << (2 * step);
            bits(lowest).for_each(|cell| out.push(pegs ^ three << cell));
        }
    };
    Ok(flat::bfs(bitboard(rows, b"o", STRIDE), expand, |pegs| pegs == 1 << (CENTRE * STRIDE + CENTRE)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Outside,
    Hole,
    Peg,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board([[Cell; SIZE]; SIZE]);

impl Board {
    fn jump(&self, from: (usize, usize), way: (isize, isize)) -> Option<Self> {
        let over = beside(from, way, SIZE).filter(|&(x, y)| self.0[y][x] == Cell::Peg)?;
        let to = beside(over, way, SIZE).filter(|&(x, y)| self.0[y][x] == Cell::Hole)?;
        let mut board = self.clone();
        for ((x, y), cell) in [(from, Cell::Hole), (over, Cell::Hole), (to, Cell::Peg)] {
            board.0[y][x] = cell;
        }
        Some(board)
    }

    fn pegs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y))).filter(|&(x, y)| self.0[y][x] == Cell::Peg)
    }

    fn successors(&self) -> Vec<Self> {
        let mut successors = Vec::new();
        self.pegs()
            .for_each(|peg| successors.extend(DIRECTIONS.into_iter().filter_map(|way| self.jump(peg, way))));
        successors
    }
}

pub fn simple(rows: Rows) -> Result<Answer> {
    check_size(rows)?;
    let mut board = Board([[Cell::Outside; SIZE]; SIZE]);
    for (x, y, symbol) in cells(rows).filter(|cell| cell.2 != b' ') {
        board.0[y][x] = if symbol == b'o' { Cell::Peg } else { Cell::Hole };
    }
    Ok(simple::bfs(&board, Board::successors, |board| board.pegs().eq([(CENTRE, CENTRE)])))
}
