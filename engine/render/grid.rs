//! The floor, walls and edges of a grid.

pub(super) mod lattice;

use foldhash::HashMap;
use itertools::Itertools;

use super::costume::Costume;
use super::figures::{dark, edge};
use super::scene::{CELL, Pen, Point, Scene, SceneItem, Sprite, point};
use crate::formats::looks::{Colour, Figure, Look, Looks};
use crate::model::{Cell, Direction, Edge, Floor, Topology};
use lattice::Lattice;

/// In a grid of more cells, they are too small for each to have its own tile and pattern.
const MOST_TILES: usize = 5_000;

pub(super) fn centre(topology: &Topology, cell: Cell) -> Point {
    let ((x, y), lattice) = (topology.xy(cell), Lattice::of(topology));
    lattice.inset() + lattice.offset(Direction { x, y })
}

pub(super) fn size(topology: &Topology) -> Point {
    centre(topology, Cell(topology.len().saturating_sub(1) as u32)) + Lattice::of(topology).inset()
}

fn cells(topology: &Topology, wanted: impl Fn(Floor) -> bool) -> impl Iterator<Item = Cell> {
    (0..).map(Cell).zip(&topology.floors).filter(move |(_, floor)| wanted(**floor)).map(|(cell, _)| cell)
}

/// One path over some cells. On a square grid, each run of them in a row is one rectangle.
fn area(topology: &Topology, wanted: impl Fn(Floor) -> bool) -> Pen {
    let lattice = Lattice::of(topology);
    if lattice == Lattice::Hex {
        return cells(topology, wanted)
            .fold(Pen::default(), |pen, cell| lattice.tile(pen, centre(topology, cell), 1.0));
    }
    let mut pen = Pen::default();
    for (y, row) in topology.floors.chunks(topology.width as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|&one, &next| wanted(one) == wanted(next)) {
            if wanted(run[0]) {
                pen = pen.rectangle(point(x as f32, y as f32) * CELL, point(run.len() as f32, 1.0) * CELL);
            }
            x += run.len();
        }
    }
    pen
}

/// Draws the floor and the cells that are walls.
pub(super) fn draw_ground(scene: &mut Scene, topology: &Topology, looks: &Looks) {
    let (lattice, is_tiled, floor) =
        (Lattice::of(topology), topology.len() <= MOST_TILES, looks.floor.colour);
    let (board, mut base) = (area(topology, |floor| floor != Floor::Outside), Sprite::default());
    let seams = if is_tiled { floor.mixed(dark(floor), 0.55) } else { floor };
    base.stroke(board.clone(), dark(dark(floor)), 22.0);
    base.outlined(board, seams, seams, 8.0);
    base.fill(area(topology, |floor| floor == Floor::Wall), looks.wall.colour);
    scene.draw(base);
    if !is_tiled {
        return;
    }
    draw_wrapping(scene, topology, floor);
    let mut tile = Sprite::default();
    tile.fill(lattice.tile(Pen::default(), Point::default(), 0.96), floor);
    for (look, under, which) in
        [(&looks.floor, tile, Floor::Open), (&looks.wall, Sprite::default(), Floor::Wall)]
    {
        let sprite = patterned(under, look, lattice);
        if !sprite.0.is_empty() {
            let sprite = scene.add(sprite);
            let items = cells(topology, |floor| floor == which)
                .map(|cell| SceneItem::new(sprite, centre(topology, cell)));
            scene.items.extend(items);
        }
    }
}

/// Opens the frame, with an arrow, wherever a step leads out of it and in at the other side.
fn draw_wrapping(scene: &mut Scene, topology: &Topology, floor: Colour) {
    if !topology.wraps() {
        return;
    }
    let (mut gaps, mut arrows) = (Pen::default(), Pen::default());
    for (cell, &side) in topology.open_cells().cartesian_product(topology.geometry.sides()) {
        let (x, y) = topology.xy(cell);
        if topology.at(x + side.x, y + side.y).is_none() && topology.neighbour(cell, side).is_some() {
            let outwards = point(side.x as f32, side.y as f32);
            let (rim, half) = (centre(topology, cell) + outwards * (CELL / 2.0), outwards.turned() * 32.0);
            let beyond = rim + outwards * 11.5;
            gaps = gaps.polygon(&[rim - half, rim + half, beyond + half, beyond - half]);
            arrows = arrows.arrowhead(beyond, outwards, 12.0);
        }
    }
    let mut sprite = Sprite::default();
    sprite.fill(gaps, floor);
    sprite.fill(arrows, dark(dark(floor)));
    scene.draw(sprite);
}

fn patterned(mut sprite: Sprite, look: &Look, lattice: Lattice) -> Sprite {
    if look.shape != Figure::Fill || look.has_own_glyph {
        sprite.0.extend(Costume::ground(look.clone()).sprite(lattice).0);
    }
    sprite
}

/// Draws what stands between cells.
pub(super) fn draw_edges(scene: &mut Scene, topology: &Topology, looks: &Looks) {
    let (mut walls, mut barriers, mut items) = (Pen::default(), HashMap::default(), Vec::new());
    for (cell, sides) in (0..).map(Cell).zip(&topology.edges) {
        for (side, outwards) in sides.iter().zip([point(CELL / 2.0, 0.0), point(0.0, CELL / 2.0)]) {
            let (middle, upright) = (centre(topology, cell) + outwards, outwards.x > 0.0);
            match *side {
                Edge::Open => {}
                Edge::Wall => walls = walls.line(&[middle - outwards.turned(), middle + outwards.turned()]),
                Edge::Kind(kind) => {
                    let new = || scene.add(Costume::ground(looks.of(kind).clone()).barrier(upright));
                    items.push(SceneItem::new(*barriers.entry((kind, upright)).or_insert_with(new), middle));
                }
            }
        }
    }
    if !walls.0.is_empty() {
        let (mut sprite, colour) = (Sprite::default(), looks.wall.colour);
        let colour = if colour.contrast() == Colour::INK { edge(colour) } else { colour };
        sprite.stroke(walls.rectangle(point(-4.0, -4.0), size(topology) + point(8.0, 8.0)), colour, 14.0);
        scene.draw(sprite);
    }
    scene.items.extend(items);
}
