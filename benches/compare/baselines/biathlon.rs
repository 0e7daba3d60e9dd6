//! The maze biathlon, by Dijkstra's algorithm with no bound.

use super::{Answer, DIRECTIONS, Rows, cells};
use crate::Result;

pub const SYMBOLS: &str = "X.MT@";

const MUD_COST: usize = 3;
const SHOT_COST: usize = 2;
/// A state is a number of this many bits at most, since each has a bit of memory.
const STATE_BITS: u32 = 32;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The cost of entering it, or zero for a wall.
    cost: usize,
    /// The bit of the target on it, and the bits of those in its sight.
    target: u32,
    in_sight: u32,
}

/// The cells, inside a border of wall, and the width with that border.
fn maze(rows: Rows) -> (Vec<Cell>, usize) {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) + 2;
    let mut maze = vec![Cell::default(); width * (rows.len() + 2)];
    let place = |x: usize, y: usize| (y + 1) * width + x + 1;
    for (x, y, symbol) in cells(rows).filter(|cell| cell.2 != b'X') {
        maze[place(x, y)].cost = if symbol == b'M' { MUD_COST } else { 1 };
    }
    for ((x, y, _), number) in cells(rows).filter(|cell| cell.2 == b'T').zip(0..STATE_BITS) {
        maze[place(x, y)].target = 1 << number;
        for (dx, dy) in DIRECTIONS {
            let mut cell = place(x, y);
            while maze[cell].cost != 0 {
                maze[cell].in_sight |= 1 << number;
                cell = cell.wrapping_add_signed(dy * width as isize + dx);
            }
        }
    }
    (maze, width)
}

/// A state is the standing targets above the player's cell.
pub fn dijkstra(rows: Rows) -> Result<Answer> {
    let (maze, width) = maze(rows);
    let targets = cells(rows).filter(|cell| cell.2 == b'T').count() as u32;
    let cell_bits = maze.len().next_power_of_two().ilog2();
    if targets + cell_bits > STATE_BITS {
        return Err("there are too many targets for a maze of this size".into());
    }
    let (x, y, _) = cells(rows).find(|cell| cell.2 == b'@').ok_or("there is no player")?;
    let mut closed = vec![0u64; (1usize << (targets + cell_bits)).div_ceil(64)];
    let is_closed = |closed: &[u64], state: u32| closed[state as usize / 64] >> (state % 64) & 1 == 1;
    let mut buckets: [Vec<u32>; MUD_COST + 1] = Default::default();
    buckets[0].push(((1 << targets) - 1) << cell_bits | ((y + 1) * width + x + 1) as u32);
    let (mut cost, mut expanded) = (0, 0);
    while buckets.iter().any(|bucket| !bucket.is_empty()) {
        while let Some(state) = buckets[0].pop() {
            if is_closed(&closed, state) {
                continue;
            }
            closed[state as usize / 64] |= 1 << (state % 64);
            let (standing, cell) = (state >> cell_bits, (state & ((1 << cell_bits) - 1)) as usize);
            if standing == 0 {
                return Ok(Answer { cost: Some(cost), expanded, stored: expanded + 1 });
            }
            expanded += 1;
            for to in [cell - width, cell + width, cell - 1, cell + 1] {
                let next = standing << cell_bits | to as u32;
                if maze[to].cost != 0 && maze[to].target & standing == 0 && !is_closed(&closed, next) {
                    buckets[maze[to].cost].push(next);
                }
            }
            if maze[cell].in_sight & standing != 0 {
                buckets[SHOT_COST].push((standing & !maze[cell].in_sight) << cell_bits | cell as u32);
            }
        }
        buckets.rotate_left(1);
        cost += 1;
    }
    Ok(Answer { cost: None, expanded, stored: expanded })
}
