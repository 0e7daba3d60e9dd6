//! The 15-puzzle, by IDA* with Manhattan distance. The board must be solvable.

use super::{Answer, DIRECTIONS, Rows, beside};
use crate::Result;

pub const SYMBOLS: &str = "0123456789 ";

/// A whole pack takes many minutes, so its time is estimated from one level in this many.
pub const SAMPLE_EVERY: usize = 10;

const SIZE: usize = 4;
const CELLS: usize = SIZE * SIZE;

struct Search {
    tiles: [u8; CELLS],
    /// For each cell of the gap and the cell it came from: how many ways go on, and those cells.
    onward: [[(usize, [u8; 4]); CELLS]; CELLS],
    /// For each tile and cell, how far that is from the tile's home.
    distances: [[i32; CELLS]; CELLS],
    expanded: usize,
    /// The gap's cells, from the last to the first.
    path: Vec<usize>,
}

impl Search {
    /// `slack` is how many more steps may lead a tile away from its home.
    fn reaches_goal(&mut self, gap: usize, came_from: usize, distance: i32, slack: i32) -> bool {
        if distance == 0 {
            return true;
        }
        self.expanded += 1;
        let (count, cells) = self.onward[gap % CELLS][came_from % CELLS];
        for &cell in cells.iter().take(count) {
            let (cell, gap) = (usize::from(cell) % CELLS, gap % CELLS);
            let tile = self.tiles[cell];
            let distances = &self.distances[usize::from(tile) % CELLS];
            let change = distances[gap] - distances[cell];
            let slack = slack - i32::from(change > 0);
            if slack >= 0 {
                self.tiles[gap] = tile;
                if self.reaches_goal(cell, gap, distance + change, slack) {
                    self.path.push(cell);
                    return true;
                }
                self.tiles[cell] = tile;
            }
        }
        false
    }
}

/// The rows hold the start, and then the goal unless that is the usual one.
pub fn ida_star(rows: Rows) -> Result<Answer> {
    let text = String::from_utf8(rows.join(&b' '))?;
    let numbers = text.split_whitespace().map(str::parse).collect::<std::result::Result<Vec<u8>, _>>()?;
    let (tiles, goal) = match numbers.as_chunks::<CELLS>() {
        (&[tiles], []) => (tiles, std::array::from_fn(|cell| ((cell + 1) % CELLS) as u8)),
        (&[tiles, goal], []) => (tiles, goal),
        _ => return Err("the board is not 4×4".into()),
    };
    let mut distances = [[0; CELLS]; CELLS];
    for (home, &tile) in goal.iter().enumerate().filter(|&(_, &tile)| tile != 0) {
        let steps = |cell: usize| (cell % SIZE).abs_diff(home % SIZE) + (cell / SIZE).abs_diff(home / SIZE);
        distances[usize::from(tile)] = std::array::from_fn(|cell| steps(cell) as i32);
    }
    let distance = tiles.iter().enumerate().map(|(cell, &tile)| distances[usize::from(tile)][cell]).sum();
    let gap = tiles.iter().position(|&tile| tile == 0).ok_or("there is no gap")?;
    let onward = std::array::from_fn(|gap| std::array::from_fn(|came_from| onward(gap, came_from)));
    let mut search = Search { tiles, onward, distances, expanded: 0, path: Vec::new() };
    let mut slack = 0;
    while !search.reaches_goal(gap, gap, distance, slack) {
        slack += 1;
    }
    Ok(Answer { cost: Some(search.path.len()), expanded: search.expanded, stored: 0 })
}

fn onward(gap: usize, came_from: usize) -> (usize, [u8; 4]) {
    let neighbours = DIRECTIONS.into_iter().filter_map(|way| beside((gap % SIZE, gap / SIZE), way, SIZE));
    let mut cells: Vec<u8> = neighbours.map(|(x, y)| (y * SIZE + x) as u8).collect();
    cells.retain(|&cell| usize::from(cell) != came_from);
    cells.sort_unstable();
    (cells.len(), std::array::from_fn(|at| cells.get(at).copied().unwrap_or(0)))
}
