//! Every JumpIN' board with three rabbits, three mushrooms and one or two foxes.
//!
//! Moves can be taken back, so one breadth-first search from the solved boards finds every optimum.
//! A board's number in the table is its foxes' places and the rank of its rabbits. Like the usual
//! one-off programs, it makes no use of mirror images.

use super::{DIRECTIONS, beside, bits};

const HOLES: u32 = 1 | 1 << 4 | 1 << 12 | 1 << 20 | 1 << 24;
/// A fox lies in one of four lanes, in one of four places.
const FOX_PLACES: usize = 16;
const NO_FOX: usize = FOX_PLACES;
/// The ways to choose three cells.
const TRIPLES: usize = 2300;

#[derive(Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub struct Census {
    pub boards: u64,
    pub solvable: u64,
}

#[derive(Clone, Copy)]
struct Board {
    rabbits: u32,
    /// In ascending order.
    foxes: [u8; 2],
}

struct Tables {
    triples: Vec<u32>,
    /// The cells of each fox.
    foxes: [u32; FOX_PLACES + 1],
    /// The cells in a line from each cell, each way.
    rays: [[u32; 4]; 25],
}

impl Tables {
    fn new() -> Self {
        let triples =
            (0..25).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| 1 << a | 1 << b | 1 << c)));
        let fox = |place: usize| {
            let (lane, along) = (1 + place / 4 % 2 * 2, place % 4);
            match place / 8 {
                0 => 0b11 << (5 * lane + along),
                1 => 0b10_0001 << (5 * along + lane),
                _ => 0,
            }
        };
        let ray = |cell: usize, way| {
            let cells = std::iter::successors(beside((cell % 5, cell / 5), way, 5), |&at| beside(at, way, 5));
            cells.map(|(x, y)| 1 << (5 * y + x)).sum()
        };
        let rays = std::array::from_fn(|cell| DIRECTIONS.map(|way| ray(cell, way)));
        Self { triples: triples.collect(), foxes: std::array::from_fn(fox), rays }
    }

    fn cells(&self, foxes: [u8; 2]) -> u32 {
        self.foxes[usize::from(foxes[0])] | self.foxes[usize::from(foxes[1])]
    }

    #[inline(always)]
    fn moves(&self, board: Board, mushrooms: u32, mut visit: impl FnMut(Board)) {
        let taken = board.rabbits | mushrooms | self.cells(board.foxes);
        for cell in bits(board.rabbits.into()) {
            for (way, &ray) in self.rays[cell].iter().enumerate().filter(|(_, ray)| **ray & !taken != 0) {
                let free = ray & !taken;
                let to = if way % 2 == 1 { free.trailing_zeros() } else { free.ilog2() };
                if cell.abs_diff(to as usize) != [5, 1][way / 2] {
                    visit(Board { rabbits: board.rabbits ^ 1 << cell ^ 1 << to, ..board });
                }
            }
        }
        for [fox, other] in [board.foxes, [board.foxes[1], board.foxes[0]]] {
            let places = [(fox % 4 > 0).then(|| fox - 1), (fox % 4 < 3).then_some(fox + 1)];
            for to in places.into_iter().flatten().filter(|_| usize::from(fox) != NO_FOX) {
                if self.foxes[usize::from(to)] & !self.foxes[usize::from(fox)] & taken == 0 {
                    visit(Board { foxes: [to.min(other), to.max(other)], ..board });
                }
            }
        }
    }
}

#[inline(always)]
fn number(board: Board) -> usize {
    let low = board.rabbits.trailing_zeros() as usize;
    let middle = (board.rabbits & (board.rabbits - 1)).trailing_zeros() as usize;
    let high = board.rabbits.ilog2() as usize;
    let rank = low + middle * (middle - 1) / 2 + high * (high - 1) * (high - 2) / 6;
    (usize::from(board.foxes[1]) * FOX_PLACES + usize::from(board.foxes[0])) * TRIPLES + rank
}

/// The counts, and the greatest optimum.
pub fn take(two_foxes: bool) -> (Census, u64) {
    let tables = Tables::new();
    let seconds =
        |first: u8| if two_foxes { first + 1..NO_FOX as u8 } else { NO_FOX as u8..NO_FOX as u8 + 1 };
    let pairs = (0..FOX_PLACES as u8).flat_map(|first| seconds(first).map(move |second| [first, second]));
    let pairs: Vec<[u8; 2]> =
        pairs.filter(|&[a, b]| tables.foxes[usize::from(a)] & tables.foxes[usize::from(b)] == 0).collect();
    let solved: Vec<u32> = tables.triples.iter().copied().filter(|rabbits| rabbits & !HOLES == 0).collect();
    let (mut census, mut hardest) = (Census::default(), 0);
    // A board is seen if it is stamped with the current mushrooms' number.
    let mut stamps = vec![0_u16; (FOX_PLACES + 1) * FOX_PLACES * TRIPLES];
    let (mut layer, mut next) = (Vec::new(), Vec::new());
    for (stamp, &mushrooms) in (1..).zip(&tables.triples) {
        for &foxes in pairs.iter().filter(|&&foxes| tables.cells(foxes) & mushrooms == 0) {
            let taken = tables.cells(foxes) | mushrooms;
            let free = u64::from(25 - taken.count_ones());
            census.boards += free * (free - 1) * (free - 2) / 6;
            layer.extend(
                solved
                    .iter()
                    .filter(|&rabbits| rabbits & taken == 0)
                    .map(|&rabbits| Board { rabbits, foxes }),
            );
        }
        layer.iter().for_each(|&board| stamps[number(board)] = stamp);
        let mut cost = 0;
        while !layer.is_empty() {
            census.solvable += layer.len() as u64;
            (hardest, cost) = (hardest.max(cost), cost + 1);
            for board in layer.drain(..) {
                tables.moves(board, mushrooms, |after| {
                    if std::mem::replace(&mut stamps[number(after)], stamp) != stamp {
                        next.push(after);
                    }
                });
            }
            std::mem::swap(&mut layer, &mut next);
        }
    }
    (census, hardest)
}
