//! Sokoban, counting moves, with no pruning.

use super::{Answer, DIRECTIONS, Rows, cells, flat, simple};
use crate::Result;

pub const SYMBOLS: &str = "#@+$*. ";

/// A key is a bit for each floor cell that holds a box, and the player's cell above them.
const PLAYER_SHIFT: usize = 58;

type Point = (usize, usize);

fn points(rows: Rows, symbols: &[u8]) -> Vec<Point> {
    cells(rows).filter(|cell| symbols.contains(&cell.2)).map(|(x, y, _)| (x, y)).collect()
}

fn floor_beside(rows: Rows, (x, y): Point, (dx, dy): (isize, isize)) -> Option<Point> {
    let (x, y) = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
    (*rows.get(y)?.get(x)? != b'#').then_some((x, y))
}

/// One of the player's four moves from one cell.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The cell stepped on and the one beyond it, as bits. A wall is zero.
    onto: u64,
    beyond: u64,
    /// The player's part of the key afterwards.
    player: u64,
}

pub fn fast(rows: Rows) -> Result<Answer> {
    let player = *points(rows, b"@+").first().ok_or("there is no player")?;
    let neighbours =
        |&point: &Point| DIRECTIONS.into_iter().filter_map(move |way| floor_beside(rows, point, way));
    let floor: Vec<Point> = pathfinding::prelude::bfs_reach(player, neighbours).collect();
    if floor.len() > PLAYER_SHIFT {
        return Err(format!("a key has room for {PLAYER_SHIFT} floor cells").into());
    }
    let number = |point: Option<Point>| floor.iter().position(|&cell| Some(cell) == point);
    let bit = |point| number(point).map_or(0, |cell| 1 << cell);
    let mut steps = [[Step::default(); 4]; 64];
    for (steps, &from) in steps.iter_mut().zip(&floor) {
        *steps = DIRECTIONS.map(|way| {
            let onto = floor_beside(rows, from, way);
            let beyond = onto.and_then(|onto| floor_beside(rows, onto, way));
            Step {
                onto: bit(onto),
                beyond: bit(beyond),
                player: (number(onto).unwrap_or(0) as u64) << PLAYER_SHIFT,
            }
        });
    }
    let [boxes, goals] = [b"$*".as_slice(), b".*+"]
        .map(|symbols| points(rows, symbols).into_iter().map(Some).map(bit).sum::<u64>());
    let boxes_of = |key: u64| key & ((1 << PLAYER_SHIFT) - 1);
    let expand = |key: u64, out: &mut flat::Batch| {
        let boxes = boxes_of(key);
        for step in &steps[(key >> PLAYER_SHIFT) as usize] {
            if step.onto & !boxes != 0 {
                out.push(boxes | step.player);
            } else if step.beyond & !boxes != 0 {
                out.push(boxes ^ step.onto ^ step.beyond | step.player);
            }
        }
    };
    // The flood began at the player, whose cell is so number zero.
    Ok(flat::bfs(boxes, expand, |key| boxes_of(key) & !goals == 0))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    player: (u8, u8),
    /// Sorted, since boxes are alike.
    boxes: Vec<(u8, u8)>,
}

impl Position {
    fn after(&self, rows: Rows, way: (isize, isize)) -> Option<Self> {
        let step = |(x, y): (u8, u8)| floor_beside(rows, (x.into(), y.into()), way).map(narrow);
        let player = step(self.player)?;
        let mut boxes = self.boxes.clone();
        if let Some(pushed) = boxes.iter().position(|&cell| cell == player) {
            boxes[pushed] = step(player).filter(|beyond| !boxes.contains(beyond))?;
            boxes.sort_unstable();
        }
        Some(Self { player, boxes })
    }
}

fn narrow((x, y): Point) -> (u8, u8) {
    (x as u8, y as u8)
}

pub fn simple(rows: Rows) -> Result<Answer> {
    let [players, mut boxes, goals] = [b"@+".as_slice(), b"$*", b".*+"]
        .map(|symbols| points(rows, symbols).into_iter().map(narrow).collect::<Vec<_>>());
    boxes.sort_unstable();
    Ok(simple::bfs(
        &Position { player: *players.first().ok_or("there is no player")?, boxes },
        |position| DIRECTIONS.into_iter().filter_map(|way| position.after(rows, way)).collect(),
        |position| position.boxes.iter().all(|cell| goals.contains(cell)),
    ))
}
