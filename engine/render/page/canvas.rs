//! A board that is being painted: its picture, whatever rules it breaks, and where its cells and edges are.

use foldhash::HashMap;
use serde::Serialize;

use crate::formats::board::{Brush, Sketch, Tool};
use crate::formats::rules::Rules;
use crate::model::{Cell, Geometry, Kind, Setup, Topology, Word};
use crate::render::costume::{BETWEEN_EDGES, Costume};
use crate::render::grid::{self, lattice::Lattice};
use crate::render::places::Map;
use crate::render::scene::{CELL, Mark, Pen, Point, Scene, SceneItem, Sprite, point};
use crate::render::stage::Stage;
use crate::render::svg::{Element, rounded};

const MARGIN: f32 = 16.0;

/// Its number in a stroke, x, y, and what to call it.
type EaselSpot = (usize, f32, f32, String);

#[derive(Serialize)]
pub(crate) struct Easel {
    pub picture: String,
    cells: Vec<EaselSpot>,
    edges: Vec<EaselSpot>,
    things: Vec<EaselSpot>,
    /// Among places, their number and 1.
    size: [u32; 2],
    layout: &'static str,
    resizes: bool,
}

fn spot(number: usize, at: Point, name: String) -> EaselSpot {
    (number, rounded(at.x), rounded(at.y), name)
}

fn framed(mut scene: Scene, size: Point) -> String {
    (scene.corner, scene.size) = (point(-MARGIN, -MARGIN), size + point(MARGIN, MARGIN) * 2.0);
    Element { scene: &scene, size: None }.to_string()
}

impl Stage<'_> {
    /// The start as one SVG element. Of a grid, that shows only the board, in the frame that its sketch has.
    pub fn start_picture(mut self) -> String {
        let cast = self.cast(&self.level.start());
        self.scene.items.extend(cast.into_iter().map(|(_, item)| item));
        let size = self.map.as_ref().map_or_else(|| grid::size(self.level.topology()), |map| map.size);
        // The goal picture and the tray lie below it. Their backgrounds are drawn from the origin.
        let sprites = &self.scene.sprites;
        let is_below = |mark: &Mark| match mark {
            Mark::Path { path, .. } => path.bounds().top() > size.y,
            Mark::Text(label) => label.at.y > size.y,
        };
        self.scene.items.retain(|item| item.at.y <= size.y && !sprites[item.sprite].0.iter().any(is_below));
        framed(self.scene, size)
    }
}

/// Draws things with no level to say what they are.
struct Sketcher<'a> {
    rules: &'a Rules,
    scene: Scene,
    sprites: HashMap<Costume, usize>,
}

impl<'a> Sketcher<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self { rules, scene: Scene::default(), sprites: HashMap::default() }
    }

    fn put(&mut self, costume: Costume, topology: &Topology, at: Point) {
        let is_small = topology.geometry == Geometry::Edged && costume.cells.len() == 1;
        let new = |costume: &Costume| self.scene.add(costume.sprite(Lattice::of(topology)));
        let sprite = *self.sprites.entry(costume).or_insert_with_key(new);
        self.scene.items.push(SceneItem {
            scale: if is_small { BETWEEN_EDGES } else { 1.0 },
            ..SceneItem::new(sprite, at)
        });
    }

    fn things(&mut self, Setup { topology, start, targets, .. }: &Setup, centre: &dyn Fn(Cell) -> Point) {
        let rules = self.rules;
        let costume = |variant: (Kind, u32), name: Option<&Word>, label: &Option<Word>| {
            let (look, markings) = rules.looks.of_variant((&rules.mechanics.catalog, start), variant, name);
            Costume { label: label.clone(), markings, ..Costume::ground(look) }
        };
        for terrain in &start.terrain {
            self.put(
                costume((terrain.kind, terrain.variant), None, &terrain.label),
                topology,
                centre(terrain.cell),
            );
        }
        for (name, cell) in targets {
            let Some(kind) = rules.format.kind_named(name) else { continue };
            self.put(Costume::target(rules.looks.of_piece(kind, Some(name))), topology, centre(*cell));
        }
        for piece in &start.pieces {
            let mut costume = Costume {
                is_piece: true,
                ..costume((piece.kind, piece.variant), piece.name.as_ref(), &piece.label)
            };
            if piece.cells.len() > 1 {
                costume.cells = topology.shape_of(&piece.cells);
            }
            self.put(costume, topology, centre(piece.cells[0]));
        }
    }

    fn grid(&mut self, setup: &Setup) {
        grid::draw_ground(&mut self.scene, &setup.topology, &self.rules.looks);
        self.things(setup, &|cell| grid::centre(&setup.topology, cell));
        grid::draw_edges(&mut self.scene, &setup.topology, &self.rules.looks);
    }
}

impl Sketch<'_> {
    /// A `stage` is of the level that a grid makes, if it makes one. It knows more of how things look.
    pub fn easel(&self, rules: &Rules, stage: Option<Stage>) -> Easel {
        let (setup, mut sketcher) = (self.setup(), Sketcher::new(rules));
        let (topology, things) = (&setup.topology, self.things());
        let map = (topology.geometry == Geometry::Places).then(|| {
            let fullest = things.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0);
            Map::new(topology, &rules.looks, fullest.max(2), Cell(0))
        });
        let centre = |cell| map.as_ref().map_or_else(|| grid::centre(topology, cell), |map| map.centre(cell));
        let mut thing_spots = Vec::new();
        let picture = match (&map, stage) {
            (Some(map), _) => {
                map.draw(&mut sketcher.scene, topology, &rules.looks);
                let slots = things.chunk_by(|a, b| a.0 == b.0).flat_map(|same| same.iter().enumerate());
                for (slot, (place, word, alone)) in slots {
                    sketcher.things(alone, &|_| map.slot(*place, slot));
                    thing_spots.push(spot(thing_spots.len(), map.slot(*place, slot), word.clone()));
                }
                framed(sketcher.scene, map.size)
            }
            (None, Some(stage)) => stage.start_picture(),
            (None, None) => {
                sketcher.grid(&setup);
                framed(sketcher.scene, grid::size(topology))
            }
        };
        let cells = self.cells().into_iter().map(|(cell, symbol)| {
            spot(cell.index(), centre(cell), format!("{} {symbol}", topology.name(cell)).trim_end().into())
        });
        let edges = (0..2 * topology.edges.len()).filter_map(|side| {
            let cell = Cell(side as u32 / 2);
            let (x, y) = topology.xy(cell);
            let next = if side % 2 == 0 { topology.at(x + 1, y) } else { topology.at(x, y + 1) }?;
            Some(spot(
                side,
                (centre(cell) + centre(next)) * 0.5,
                format!("{}|{}", topology.name(cell), topology.name(next)),
            ))
        });
        let layout = match topology.geometry {
            Geometry::Places => "places",
            Geometry::Hex => "hex",
            Geometry::Square | Geometry::Edged => "square",
        };
        let (size, resizes) = ([topology.width, topology.height], self.can_resize());
        Easel {
            picture,
            cells: cells.collect(),
            edges: edges.collect(),
            things: thing_spots,
            size,
            layout,
            resizes,
        }
    }
}

impl Brush {
    /// What it paints, as a square SVG element.
    pub fn picture(&self, rules: &Rules) -> Option<String> {
        let (setup, mut sketcher) = (rules.format.sample(self)?, Sketcher::new(rules));
        let mut middle = point(0.0, 0.0);
        if setup.topology.geometry == Geometry::Places {
            let mut floor = Sprite::default();
            floor.fill(
                Pen::default().rectangle(point(-50.0, -50.0), point(CELL, CELL)),
                rules.looks.floor.colour,
            );
            sketcher.scene.draw(floor);
            sketcher.things(&setup, &|_| middle);
        } else {
            sketcher.grid(&setup);
            middle = grid::size(&setup.topology) * 0.5;
        }
        let side = if self.tool == Tool::Edge { 0.84 * CELL } else { CELL };
        let scene =
            Scene { corner: middle - point(side, side) * 0.5, size: point(side, side), ..sketcher.scene };
        Some(Element { scene: &scene, size: None }.to_string())
    }
}
