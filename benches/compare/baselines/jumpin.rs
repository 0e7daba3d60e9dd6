//! JumpIN', counting each cell that a fox slides.

use std::sync::LazyLock;

use super::{Answer, DIRECTIONS, Rows, beside, bitboard, bits, cells, flat, simple};
use crate::Result;

pub const SYMBOLS: &str = " HMWBGKFXVS";

const SIZE: usize = 5;
const BOARD: u64 = (1 << 25) - 1;
pub const HOLES: u64 = 1 | 1 << 4 | 1 << 12 | 1 << 20 | 1 << 24;

/// For each cell and direction: the cell beside it, and the cells beyond that one.
static RAYS: LazyLock<[[(u64, u64); 4]; 32]> = LazyLock::new(|| {
    std::array::from_fn(|cell| {
        DIRECTIONS.map(|way| {
            let ray =
                std::iter::successors(Some((cell % SIZE, cell / SIZE)), |&point| beside(point, way, SIZE));
            let mut ray = ray.skip(1).map(|(x, y)| 1 << (y * SIZE + x));
            (ray.next().unwrap_or(0), ray.sum())
        })
    })
});

/// A fox's way along its line. Foxes keep to lines without raised cells.
struct Track {
    /// Where in the key its first cell is.
    shift: usize,
    stride: usize,
    line: u64,
}

/// A key is a bit for each cell with a rabbit, then five bits for each fox's first cell.
pub fn fast(rows: Rows) -> Result<Answer> {
    let (rays, mushrooms) = (&*RAYS, bitboard(rows, b"M", SIZE));
    let mut start = bitboard(rows, b"WBGK", SIZE);
    let mut tracks = Vec::new();
    for body in [b"FX", b"VS"].map(|fox| bitboard(rows, fox, SIZE)).into_iter().filter(|&body| body != 0) {
        let (first, shift) = (body.trailing_zeros() as usize, 25 + 5 * tracks.len());
        start |= (first as u64) << shift;
        tracks.push(match body >> first {
            0b11 => Track { shift, stride: 1, line: 0b11111 << (first - first % SIZE) },
            _ => Track { shift, stride: SIZE, line: 0x10_8421 << (first % SIZE) },
        });
    }
    let expand = |key: u64, out: &mut flat::Batch| {
        let first_bit = |track: &Track| 1u64 << (key >> track.shift & 31);
        let foxes =
            tracks.iter().fold(0, |cells, track| cells | first_bit(track) | first_bit(track) << track.stride);
        let occupied = key & BOARD | mushrooms | foxes;
        for rabbit in bits(key & BOARD) {
            for (way, &(next, beyond)) in rays[rabbit & 31].iter().enumerate() {
                let free = beyond & !occupied;
                if (next & occupied != 0) & (free != 0) {
                    // Up and left run towards lower bits.
                    let landing = if way % 2 == 0 { 1 << free.ilog2() } else { free & free.wrapping_neg() };
                    out.push(key ^ 1 << rabbit | landing);
                }
            }
        }
        for track in &tracks {
            let (free, step) = (track.line & !occupied, (track.stride as u64) << track.shift);
            if first_bit(track) >> track.stride & free != 0 {
                out.push(key - step);
            }
            if first_bit(track) << (2 * track.stride) & free != 0 {
                out.push(key + step);
            }
        }
    };
    Ok(flat::bfs(start, expand, |key| key & BOARD & !HOLES == 0))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Free,
    Mushroom,
    /// Each piece is known by its letter.
    Rabbit(u8),
    Fox(u8),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board([[Cell; SIZE]; SIZE]);

type Point = (usize, usize);

impl Board {
    fn at(&self, (x, y): Point) -> Cell {
        self.0[y][x]
    }

    fn moved(&self, from: Point, to: Point) -> Self {
        let mut board = self.clone();
        board.0[to.1][to.0] = self.at(from);
        board.0[from.1][from.0] = Cell::Free;
        board
    }

    fn jump(&self, from: Point, way: (isize, isize)) -> Option<Self> {
        let mut to = beside(from, way, SIZE).filter(|&next| self.at(next) != Cell::Free)?;
        while self.at(to) != Cell::Free {
            to = beside(to, way, SIZE)?;
        }
        Some(self.moved(from, to))
    }

    /// A slide by one cell takes the fox's back end to the cell ahead of its front.
    fn slide(&self, back: Point, way: (isize, isize)) -> Option<Self> {
        let front = beside(back, way, SIZE).filter(|&front| self.at(front) == self.at(back))?;
        let ahead = beside(front, way, SIZE).filter(|&ahead| self.at(ahead) == Cell::Free)?;
        Some(self.moved(back, ahead))
    }

    fn successors(&self) -> Vec<Self> {
        let mut successors = Vec::new();
        for point in points() {
            match self.at(point) {
                Cell::Rabbit(_) => {
                    successors.extend(DIRECTIONS.into_iter().filter_map(|way| self.jump(point, way)))
                }
                Cell::Fox(_) => {
                    successors.extend(DIRECTIONS.into_iter().filter_map(|way| self.slide(point, way)))
                }
                Cell::Free | Cell::Mushroom => {}
            }
        }
        successors
    }

    fn is_solved(&self) -> bool {
        points().all(|(x, y)| !matches!(self.at((x, y)), Cell::Rabbit(_)) || HOLES >> (y * SIZE + x) & 1 == 1)
    }
}

fn points() -> impl Iterator<Item = Point> {
    (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y)))
}

/// The simple solver: a cloned 5×5 array, with named rabbits.
pub fn simple(rows: Rows) -> Result<Answer> {
    let mut board = Board([[Cell::Free; SIZE]; SIZE]);
    for (x, y, symbol) in cells(rows) {
        *board.0.get_mut(y).and_then(|row| row.get_mut(x)).ok_or("the board is larger than 5×5")? =
            match symbol {
                b' ' | b'H' => Cell::Free,
                b'M' => Cell::Mushroom,
                b'F' | b'X' => Cell::Fox(b'F'),
                b'V' | b'S' => Cell::Fox(b'V'),
                rabbit => Cell::Rabbit(rabbit),
            };
    }
    Ok(simple::bfs(&board, Board::successors, Board::is_solved))
}
