//! The benchmark's own boards. Each is the same in every run.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::baselines::jumpin::HOLES;

pub const SOKOBAN: &str = "\
##########
#.  #   .#
#     $  #
# #$  ## #
#   @    #
# $ # $  #
#.    # .#
##########
";

/// The traditional diamond.
pub const PEGS: &str = "  .o.
  ooo
.ooooo.
ooo.ooo
.ooooo.
  ooo
  .o.
";

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    /// The place of one of the cells that hold `symbol`.
    fn cell_with(&mut self, symbol: u8, cells: &[u8]) -> usize {
        loop {
            let cell = self.below(cells.len());
            if cells[cell] == symbol {
                return cell;
            }
        }
    }
}

fn drawn(cells: &[u8], width: usize) -> String {
    cells.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

/// Up to twelve vehicles at random, which may or may not let `A` out.
pub fn rush_hour(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut cells = [b'.'; 36];
    cells[12..14].fill(b'A');
    let mut letters = b'B'..=b'L';
    for _ in 0..100 {
        let length = 2 + usize::from(dice.below(4) == 0);
        let (line, first) = (dice.below(6), dice.below(7 - length));
        let across = dice.below(2) == 0 && line != 2;
        let body = (first..first + length).map(|at| if across { line * 6 + at } else { at * 6 + line });
        if body.clone().all(|cell| cells[cell] == b'.')
            && let Some(letter) = letters.next()
        {
            body.for_each(|cell| cells[cell] = letter);
        }
    }
    drawn(&cells, 6)
}

/// All the pieces at random, which may or may not be solvable.
pub fn jumpin(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut cells: [u8; 25] = std::array::from_fn(|cell| if HOLES >> cell & 1 == 1 { b'H' } else { b' ' });
    for fox in [b"FX", b"VS"] {
        let body = loop {
            let (line, first, across) = (1 + 2 * dice.below(2), dice.below(4), dice.below(2) == 0);
            let body = [first, first + 1].map(|at| if across { line * 5 + at } else { at * 5 + line });
            if body.iter().all(|&cell| cells[cell] == b' ') {
                break body;
            }
        };
        (cells[body[0]], cells[body[1]]) = (fox[0], fox[1]);
    }
    for piece in *b"WBGMMM" {
        cells[dice.cell_with(b' ', &cells)] = piece;
    }
    drawn(&cells, 5)
}

/// A 15-puzzle, scrambled by a long walk of the gap.
pub fn tiles(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut cells: [usize; 16] = std::array::from_fn(|cell| (cell + 1) % 16);
    let mut gap = 15;
    for _ in 0..20_000 {
        let to = dice.below(16);
        if (to % 4).abs_diff(gap % 4) + (to / 4).abs_diff(gap / 4) == 1 {
            cells.swap(gap, to);
            gap = to;
        }
    }
    cells.chunks(4).map(|row| format!("{} {} {} {}\n", row[0], row[1], row[2], row[3])).collect()
}

/// A square biathlon maze, about a seventh each of wall and mud. Its targets can all be reached.
pub fn maze(size: usize, targets: usize) -> String {
    let mut dice = Dice::new((size * 100 + targets) as u64);
    let on_border = |cell: usize| [cell % size, cell / size].iter().any(|&at| at == 0 || at == size - 1);
    // Walls stand only in every other row and leave gaps, so they cut nothing off.
    let may_be_wall = |cell: usize| (cell / size).is_multiple_of(2) && !(cell % size).is_multiple_of(4);
    let symbol = |cell| match dice.below(7) {
        _ if on_border(cell) => b'X',
        0..3 if may_be_wall(cell) && cell / size < size - 2 => b'X',
        3 => b'M',
        _ => b'.',
    };
    let mut cells: Vec<u8> = (0..size * size).map(symbol).collect();
    for piece in std::iter::repeat_n(b'T', targets).chain([b'@']) {
        let cell = dice.cell_with(b'.', &cells);
        cells[cell] = piece;
    }
    drawn(&cells, size)
}

/// A maze that one shot solves, so that nearly all its time goes to reading and compiling.
pub fn trivial_maze(number: usize) -> String {
    format!("title: Level {number}\nXXXXXX\nX@..TX\nX.M..X\nX..X.X\nXXXXXX\n")
}
