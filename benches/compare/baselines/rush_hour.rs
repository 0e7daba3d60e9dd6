//! Rush Hour, counting whole slides.

use super::{Answer, Rows, bits, cells, flat, simple};
use crate::Result;

pub const SYMBOLS: &str = ".oxABCDEFGHIJKLMNOPQRSTUVWXYZ";

const SIZE: usize = 6;

/// The 36 cells in a line of Michael Fogleman's database.
pub fn database_cells(line: &str) -> Option<&[u8]> {
    let is_board = |word: &&str| {
        word.len() == SIZE * SIZE && word.contains("AA") && word.chars().all(|cell| SYMBOLS.contains(cell))
    };
    line.split(' ').find(is_board).map(str::as_bytes)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Vehicle {
    across: bool,
    /// Its row if it lies across, or else its column.
    line: u8,
    /// Where along that line it begins.
    first: u8,
    length: u8,
}

impl Vehicle {
    fn cell(self, along: u8) -> (usize, usize) {
        if self.across { (along.into(), self.line.into()) } else { (self.line.into(), along.into()) }
    }

    fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (self.first..self.first + self.length).map(move |along| self.cell(along))
    }

    fn is_out(self) -> bool {
        usize::from(self.first + self.length) == SIZE
    }
}

/// `A` comes first.
fn vehicles(rows: Rows) -> Result<Vec<Vehicle>> {
    let vehicle = |letter| {
        let mut body = cells(rows).filter(|cell| cell.2 == letter);
        let ((x, y, _), second) = (body.next()?, body.next()?);
        let (across, length) = (second.1 == y, 2 + body.count() as u8);
        let (line, first) = if across { (y, x) } else { (x, y) };
        Some(Vehicle { across, line: line as u8, first: first as u8, length })
    };
    vehicle(b'A').ok_or("there is no vehicle A")?;
    Ok((b'A'..=b'Z').filter_map(vehicle).collect())
}

fn walls(rows: Rows) -> impl Iterator<Item = (usize, usize)> {
    cells(rows).filter(|cell| cell.2 == b'x').map(|(x, y, _)| (x, y))
}

/// A cell on a board of twelve bytes: six rows, and from the ninth byte on, six columns.
fn both_ways((x, y): (usize, usize)) -> u128 {
    1 << (8 * y + x) | 1 << (64 + 8 * x + y)
}

/// For a length, a first cell and the line's occupied cells: the first cells within reach.
static REACH: [[[u8; 64]; 8]; SIZE + 1] = {
    let mut table = [[[0; 64]; 8]; SIZE + 1];
    let mut entry = 0;
    while entry < (SIZE + 1) * SIZE * 64 {
        let (length, first, occupied) = (entry / 64 / SIZE, entry / 64 % SIZE, entry % 64);
        let (mut back, mut forth) = (first, first);
        while back > 0 && occupied >> (back - 1) & 1 == 0 {
            back -= 1;
        }
        while forth + length < SIZE && occupied >> (forth + length) & 1 == 0 {
            forth += 1;
        }
        table[length][first][occupied] = ((2 << forth) - (1 << back)) ^ 1 << first;
        entry += 1;
    }
    table
};

struct Lane {
    /// The cells covered, for each first cell.
    masks: [u128; 8],
    byte: usize,
    reach: &'static [[u8; 64]; 8],
}

/// A key is three bits for each vehicle's first cell, and a top bit that keeps it from being zero.
pub fn fast(rows: Rows) -> Result<Answer> {
    let vehicles = vehicles(rows)?;
    let walls: u128 = walls(rows).map(both_ways).sum();
    let lane = |&vehicle: &Vehicle| {
        let mask = |first: usize| Vehicle { first: first as u8, ..vehicle }.cells().map(both_ways).sum();
        Lane {
            masks: std::array::from_fn(|first| {
                if first + usize::from(vehicle.length) <= SIZE { mask(first) } else { 0 }
            }),
            byte: usize::from(vehicle.line) + if vehicle.across { 0 } else { 8 },
            reach: &REACH[usize::from(vehicle.length)],
        }
    };
    let lanes: Vec<Lane> = vehicles.iter().map(lane).collect();
    let first_of = |key: u64, vehicle: usize| (key >> (3 * vehicle) & 7) as usize;
    let expand = |key: u64, out: &mut flat::Batch| {
        let occupied =
            lanes.iter().enumerate().fold(walls, |cells, (at, lane)| cells | lane.masks[first_of(key, at)]);
        let lines = occupied.to_le_bytes();
        for (at, lane) in lanes.iter().enumerate() {
            let reach = lane.reach[first_of(key, at)][usize::from(lines[lane.byte & 15] & 63)];
            bits(reach.into())
                .for_each(|first| out.push(key & !(7 << (3 * at)) | (first as u64) << (3 * at)));
        }
    };
    let start = vehicles.iter().rev().fold(0, |key, vehicle| key << 3 | u64::from(vehicle.first)) | 1 << 63;
    let exit = SIZE - usize::from(vehicles[0].length);
    Ok(flat::bfs(start, expand, |key| first_of(key, 0) == exit))
}

pub fn simple(rows: Rows) -> Result<Answer> {
    let walls: Vec<_> = walls(rows).collect();
    let successors = |vehicles: &Vec<Vehicle>| {
        let mut occupied = [[false; SIZE]; SIZE];
        for (x, y) in vehicles.iter().flat_map(|vehicle| vehicle.cells()).chain(walls.iter().copied()) {
            occupied[y][x] = true;
        }
        let mut successors = Vec::new();
        for (at, &vehicle) in vehicles.iter().enumerate() {
            let is_free = |along: &u8| {
                let (x, y) = vehicle.cell(*along);
                !occupied[y][x]
            };
            let back = (0..vehicle.first).rev().take_while(is_free);
            let forth = (vehicle.first + vehicle.length..SIZE as u8).take_while(is_free);
            for first in back.chain(forth.map(|front| front + 1 - vehicle.length)) {
                let mut moved = vehicles.clone();
                moved[at].first = first;
                successors.push(moved);
            }
        }
        successors
    };
    Ok(simple::bfs(&vehicles(rows)?, successors, |vehicles| vehicles[0].is_out()))
}
