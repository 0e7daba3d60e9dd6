//! Turns a level into a scene.
//!
//! All that never changes is drawn once, as the *backdrop*. Each position then adds a *cast*: an item
//! for each thing that can change. Items carry an [`Identity`], so that an animation can follow a piece
//! from one cast to the next.

use foldhash::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::costume::{BETWEEN_EDGES, Costume};
use super::grid::{self, lattice::Lattice};
use super::places::Map;
use super::scene::{CELL, FAINT, Label, Pen, Point, Scene, SceneItem, Sprite, point};
use crate::diagnostic::{Diagnostic, Error, ErrorKind};
use crate::formats::board::Board;
use crate::formats::looks::{Colour, Figure, Look, Looks};
use crate::formats::rules::Rules;
use crate::model::{Arrangement, Cell, Direction, Geometry, GridState, Kind, Level, Role, Thing, Ties, Word};

const MOST_CELLS: usize = 1_000_000;
const MOST_PLACES: usize = 10_000;
const MARGIN: f32 = 26.0;
/// Leaves room for a title over a narrow board.
const NARROWEST: f32 = 340.0;

/// What stays the same about a thing as it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    /// One of the pieces that the board starts with.
    Piece(usize),
    Other(Thing),
    /// Something shown only in the tray of carried things: a copy of a thing that stays on the board,
    /// or a count.
    Extra(usize),
}

impl Identity {
    pub fn of(thing: Thing, origin: Option<usize>) -> Self {
        origin.map_or(Self::Other(thing), Self::Piece)
    }
}

/// What a position adds to the backdrop, from back to front.
pub(super) type Cast = Vec<(Identity, SceneItem)>;

/// Where what is carried is shown.
#[derive(Clone, Copy)]
struct Tray {
    left: Point,
    width: f32,
    slot: f32,
}

/// Draws the positions of one level.
pub(crate) struct Stage<'a> {
    pub(super) rules: &'a Rules,
    pub(super) level: &'a Level,
    board: &'a Board,
    /// The backdrop, and every sprite that a cast has used.
    pub(super) scene: Scene,
    pub(super) map: Option<Map>,
    tray: Option<Tray>,
    /// Where the level's own numbers are written, and the sprite for each text there.
    numbers: Option<(Point, HashMap<String, usize>)>,
    /// The sprite that was drawn for each costume.
    costumes: HashMap<Costume, usize>,
    /// The sprite for each sort of thing and origin, which saves working out its costume.
    worn: HashMap<(crate::model::Sort, Option<usize>), usize>,
    /// The sprite for each number in the tray.
    counts: HashMap<usize, usize>,
    /// Among places: each thing's slot, and how many slots each place has given out.
    slots: HashMap<Identity, usize>,
    filled: Vec<usize>,
}

impl<'a> Stage<'a> {
    /// # Errors
    /// If the level is too large to draw.
    pub fn new(rules: &'a Rules, board: &'a Board, level: &'a Level) -> Result<Self, Error> {
        let mut stage = Self::without_tray(rules, board, level)?;
        stage.draw_tray();
        Ok(stage)
    }

    /// For a picture in which nothing is carried.
    pub fn without_tray(rules: &'a Rules, board: &'a Board, level: &'a Level) -> Result<Self, Error> {
        let topology = level.topology();
        let is_map = topology.geometry == Geometry::Places;
        let (most, what) = if is_map { (MOST_PLACES, "places") } else { (MOST_CELLS, "cells") };
        if topology.len() > most {
            let message =
                format!("this level has {} {what}, and a picture shows {most} at most", topology.len());
            return Err(Diagnostic::new(ErrorKind::Limit, message).into());
        }
        let (costumes, worn, counts, slots) = Default::default();
        let (scene, filled) = Default::default();
        let mut stage = Self {
            rules,
            level,
            board,
            scene,
            map: None,
            tray: None,
            numbers: None,
            costumes,
            worn,
            counts,
            slots,
            filled,
        };
        stage.map = is_map.then(|| stage.lay_out_places());
        let size = stage.map.as_ref().map_or_else(|| grid::size(topology), |map| map.size);
        let margin = MARGIN.max(size.x / 60.0);
        stage.scene.size = point((size.x + 2.0 * margin).max(NARROWEST), size.y + 2.0 * margin);
        stage.scene.corner = (size - stage.scene.size) * 0.5;
        stage.scene.title = stage.title();
        stage.draw_backdrop();
        stage.make_room_for_numbers();
        stage.draw_goal_picture(size);
        Ok(stage)
    }

    pub(super) fn title(&self) -> String {
        self.board.title().map_or_else(|| format!("Level {}", self.board.number()), Into::into)
    }

    pub(super) fn has_title(&self) -> bool {
        self.board.title().is_some()
    }

    fn looks(&self) -> &'a Looks {
        &self.rules.looks
    }

    /// A piece that moves has the same slot in every place, so that nothing shuffles when it arrives.
    fn lay_out_places(&mut self) -> Map {
        let (level, start) = (self.level, self.level.start());
        let roams = |thing: Thing| level.scenery.info(thing).fate.moves;
        let mut pieces: Vec<(usize, Thing)> = level.scenery.pieces.iter().copied().enumerate().collect();
        let floats = |this: &Self, thing| this.looks().wall.shape == Figure::Waves && this.is_boat(thing);
        pieces.sort_by_key(|&(_, thing)| floats(self, thing));
        let roamers: Vec<_> = pieces.iter().filter(|(_, thing)| roams(*thing)).collect();
        self.slots.extend(roamers.iter().map(|(origin, _)| Identity::Piece(*origin)).zip(0..));
        let afloat = roamers.iter().filter(|(_, thing)| floats(self, *thing) && level.topology().len() == 2);
        self.filled = vec![roamers.len() - afloat.count().min(1); level.topology().len()];
        let terrain = start.terrain().map(|thing| (thing, None));
        for (thing, origin) in terrain.chain(start.pieces()) {
            self.slot(Identity::of(thing, origin), thing.cell);
        }
        let spare =
            level.mechanics.catalog.iter().filter(|(_, info)| info.fate.made && info.role != Role::Mark);
        let slots = self.filled.iter().max().unwrap_or(&0) + spare.count();
        let first = roamers.first().map_or(Cell(0), |(_, thing)| thing.cell);
        Map::new(level.topology(), self.looks(), slots, first)
    }

    fn slot(&mut self, identity: Identity, place: Cell) -> usize {
        let filled = &mut self.filled[place.index()];
        *self.slots.entry(identity).or_insert_with(|| std::mem::replace(filled, *filled + 1))
    }

    fn is_boat(&self, thing: Thing) -> bool {
        matches!(self.looks().of(self.level.kind_of(thing)).shape, Figure::Boat | Figure::Rower)
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.map.as_ref().map_or_else(|| grid::centre(self.level.topology(), cell), |map| map.centre(cell))
    }

    fn draw_backdrop(&mut self) {
        let (level, looks, start) = (self.level, self.looks(), self.level.start());
        match &self.map {
            Some(map) => map.draw(&mut self.scene, level.topology(), looks),
            None => grid::draw_ground(&mut self.scene, level.topology(), looks),
        }
        let is_fixed = |&(thing, _): &(Thing, _)| !level.scenery.info(thing).fate.changes();
        // A number or an arrow must not be covered by another terrain of its cell.
        let mut terrain: Vec<_> = start.terrain().map(|thing| (thing, None)).filter(is_fixed).collect();
        terrain
            .sort_by_key(|&(thing, _)| !level.mechanics.catalog[level.kind_of(thing)].attributes.is_empty());
        for (thing, origin) in terrain {
            let item = self.item(thing, origin);
            self.scene.items.extend(Some(item).filter(|item| !self.scene.sprites[item.sprite].0.is_empty()));
        }
        for (name, cell) in &level.setup.targets {
            self.draw_target(name, *cell);
        }
        for (thing, origin) in start.pieces().filter(is_fixed) {
            let item = self.item(thing, origin);
            self.scene.items.push(item);
        }
        grid::draw_edges(&mut self.scene, level.topology(), looks);
    }

    fn draw_target(&mut self, name: &Word, cell: Cell) {
        let mut pieces = self.level.setup.start.pieces.iter();
        let Some(piece) = pieces.find(|piece| piece.name.as_ref() == Some(name)) else { return };
        let sprite = self.sprite(Costume::target(self.looks().of_piece(piece.kind, Some(name))));
        self.scene.items.push(match &self.map {
            Some(map) => SceneItem { scale: 0.4, ..SceneItem::new(sprite, map.top_corner(cell)) },
            None => SceneItem::new(sprite, self.centre(cell)),
        });
    }

    /// Draws the goal picture of a grid, small, under the board.
    fn draw_goal_picture(&mut self, board: Point) {
        let (level, scale) = (self.level, 0.42);
        let Some(Arrangement { pieces, terrain, frame, .. }) =
            level.setup.picture.as_ref().filter(|_| self.map.is_none())
        else {
            return;
        };
        let (em, topology) = (self.scene.em(), frame.as_ref().unwrap_or(level.topology()));
        let room = board.x;
        let board = grid::size(topology);
        let heading = self.scene.grow_down(em) - point(0.0, em * 0.3);
        self.scene.draw(Label::fitted("goal", heading, em * 0.8, room, FAINT).into());
        let corner = self.scene.grow_down(board.y * scale + MARGIN) - board * (scale / 2.0) - point(0.0, 6.0);
        let first = self.scene.items.len();
        grid::draw_ground(&mut self.scene, topology, &self.rules.looks);
        let grounds =
            terrain.iter().map(|it| ((it.kind, it.variant), None, &it.label, std::slice::from_ref(&it.cell)));
        let things = grounds.chain(
            pieces.iter().map(|it| ((it.kind, it.variant), it.name.as_ref(), &it.label, &it.cells[..])),
        );
        for (kind, name, label, cells) in things {
            let sprite = self.sprite(self.costume(kind, name, label.clone(), topology.shape_of(cells)));
            self.scene.items.push(SceneItem::new(sprite, grid::centre(topology, cells[0])));
        }
        grid::draw_edges(&mut self.scene, topology, &self.rules.looks);
        self.scene.items[first..].iter_mut().for_each(|item| *item = item.within(corner, scale));
    }

    fn make_room_for_numbers(&mut self) {
        if self.level.mechanics.catalog.counters().next().is_some() {
            let em = self.scene.em();
            self.numbers = Some((self.scene.grow_down(em * 1.4) - point(0.0, em * 0.3), HashMap::default()));
        }
    }

    fn add_numbers(&mut self, state: &GridState, cast: &mut Cast) {
        let Some((at, sprites)) = &mut self.numbers else { return };
        let sprite = *sprites.entry(state.numbers_in_words()).or_insert_with_key(|text| {
            let (size, room) = (self.scene.em() * 0.9, self.scene.size.x - 2.0 * MARGIN);
            self.scene.add(Label::fitted(text, Point::default(), size, room, Colour::INK).into())
        });
        cast.push((Identity::Extra(2 * sprite), SceneItem::new(sprite, *at)));
    }

    /// Adds a strip under the board for what is carried, if the rules carry anything.
    fn draw_tray(&mut self) {
        if !self.level.scenery.sorts.iter().any(|(_, info)| info.fate.collected || !info.carried.is_empty()) {
            return;
        }
        let em = self.scene.em();
        let size = point(self.scene.size.x - 2.0 * (MARGIN - 11.0), em * 2.7);
        let middle = self.scene.grow_down(size.y + em * 0.6) - point(0.0, em * 0.3);
        let (left, mut sprite) = (middle - point(size.x / 2.0, 0.0), Sprite::default());
        sprite.fill(Pen::default().rounded(middle - size * 0.5, size, em / 2.0), Colour::hex(0xe9ecf1));
        sprite.write(Label::fitted("carried", left + point(em * 2.0, 0.0), em * 0.7, em * 4.0, FAINT));
        self.scene.draw(sprite);
        self.tray =
            Some(Tray { left: left + point(em * 4.0, 0.0), width: size.x - em * 4.3, slot: em * 2.5 });
    }

    fn costume(
        &self,
        (kind, variant): (Kind, u32),
        name: Option<&Word>,
        label: Option<Word>,
        cells: smallvec::SmallVec<[Direction; 4]>,
    ) -> Costume {
        let info = &self.level.mechanics.catalog[kind];
        let initial = || info.name.graphemes(true).next().map(str::to_uppercase);
        let (look, markings) = self.looks().of_variant(
            (&self.level.mechanics.catalog, &self.level.setup.start),
            (kind, variant),
            name,
        );
        Costume {
            look,
            markings,
            label,
            stand_in: name.map_or_else(initial, |name| Some(name.to_string())),
            cells,
            is_piece: info.role == Role::Piece,
            faces_back: false,
        }
    }

    fn sprite(&mut self, costume: Costume) -> usize {
        let lattice = Lattice::of(self.level.topology());
        *self.costumes.entry(costume).or_insert_with_key(|costume| self.scene.add(costume.sprite(lattice)))
    }

    fn name_of(&self, thing: Thing, origin: Option<usize>) -> Option<&'a Word> {
        let piece = self.level.setup.start.pieces.get(origin?)?;
        piece.name.as_ref().filter(|_| piece.kind == self.level.kind_of(thing))
    }

    fn sprite_of(&mut self, thing: Thing, origin: Option<usize>) -> usize {
        if let Some(&sprite) = self.worn.get(&(thing.sort, origin)) {
            return sprite;
        }
        let (level, cells) = (self.level, self.level.cells_of(thing).collect::<Vec<_>>());
        let label = level.label_of(thing).map(Word::from);
        let (info, shape) = (level.scenery.info(thing), level.topology().shape_of(&cells));
        let mut costume =
            self.costume((info.traits.kind, info.traits.variant), self.name_of(thing, origin), label, shape);
        if let Some(head) =
            origin.filter(|_| info.ties == Ties::Segment).map(|it| &level.setup.start.pieces[it])
        {
            costume.look.colour = self.looks().of_piece(head.kind, head.name.as_ref()).colour;
        }
        costume.faces_back = origin.is_some_and(|origin| self.board.has_head_first(origin));
        if level.scenery.info(thing).role == Role::Mark {
            costume.look = Look { colour: FAINT, shape: Figure::Cross, shows_glyph: false, ..costume.look };
        }
        let sprite = self.sprite(costume);
        self.worn.insert((thing.sort, origin), sprite);
        sprite
    }

    /// A thing's sprite, placed where the thing is. `origin` is a piece's index in the setup.
    pub(super) fn item(&mut self, thing: Thing, origin: Option<usize>) -> SceneItem {
        let item = SceneItem::new(self.sprite_of(thing, origin), self.centre(thing.cell));
        if self.level.scenery.info(thing).role == Role::Mark {
            let at = self.map.as_ref().map_or(item.at, |map| map.top_corner(thing.cell));
            return SceneItem { at, scale: 0.25, ..item };
        }
        if self.level.topology().geometry == Geometry::Edged && self.level.cells_of(thing).count() == 1 {
            return SceneItem { scale: BETWEEN_EDGES, ..item };
        }
        let slot = self.map.is_some().then(|| self.slot(Identity::of(thing, origin), thing.cell));
        let Some((map, slot)) = self.map.as_ref().zip(slot) else { return item };
        let mooring = map.mooring(thing.cell).filter(|_| self.is_boat(thing));
        match mooring {
            Some(at) => SceneItem { at, scale: 1.15, ..item },
            None => SceneItem { at: map.slot(thing.cell, slot), ..item },
        }
    }

    /// All that can change, as it stands in a position.
    pub(super) fn cast(&mut self, state: &GridState) -> Cast {
        let (scenery, mut cast) = (&self.level.scenery, Cast::new());
        for role in [Role::Terrain, Role::Mark, Role::Piece] {
            let is_shown =
                |thing: &&Thing| scenery.info(**thing).role == role && !scenery.info(**thing).tally;
            let first = cast.len();
            for &thing in state.position().things().iter().filter(is_shown) {
                let origin = (role == Role::Piece).then(|| state.origin(thing)).flatten();
                match state.head_of(thing).filter(|&head| head != thing) {
                    // A segment has the colour of its head, and lies under it.
                    Some(head) => cast
                        .insert(first, (Identity::of(thing, origin), self.item(thing, state.origin(head)))),
                    None => cast.push((Identity::of(thing, origin), self.item(thing, origin))),
                }
            }
        }
        self.add_numbers(state, &mut cast);
        self.add_carried(state, &mut cast);
        cast
    }

    /// Things that look alike share a slot of the tray, with their number.
    fn add_carried(&mut self, state: &GridState, cast: &mut Cast) {
        let Some(tray) = self.tray else { return };
        let mut heaps: Vec<(usize, Identity, usize)> = Vec::new();
        for carried in state.carried() {
            let sprite = self.sprite_of(carried.thing, carried.origin);
            let stays = carried.origin.is_none() && state.position().contains(carried.thing);
            let identity =
                if stays { Identity::Extra(2 * sprite) } else { Identity::of(carried.thing, carried.origin) };
            match heaps.iter_mut().find(|heap| heap.0 == sprite) {
                Some(heap) => *heap = (sprite, identity, heap.2 + 1),
                None => heaps.push((sprite, identity, 1)),
            }
        }
        let slot = tray.slot.min(tray.width / heaps.len().max(1) as f32);
        for (index, (sprite, identity, count)) in heaps.into_iter().enumerate() {
            let at = tray.left + point(slot * (index as f32 + 0.5), 0.0);
            let item = SceneItem { scale: slot / CELL * 0.92, ..SceneItem::new(sprite, at) };
            cast.push((identity, item));
            if count > 1 {
                let new_tag = || self.scene.add(number_tag(count, Colour::INK));
                let sprite_of_tag = *self.counts.entry(count).or_insert_with(new_tag);
                let tag = SceneItem { sprite: sprite_of_tag, at: at + point(slot, slot) * 0.26, ..item };
                cast.push((Identity::Extra(2 * sprite + 1), tag));
            }
        }
    }
}

/// A number in a disc.
pub(super) fn number_tag(number: usize, colour: Colour) -> Sprite {
    let mut sprite = Sprite::default();
    sprite.outlined(Pen::default().circle(Point::default(), 20.0), colour, Colour::WHITE, 3.0);
    sprite.write(Label::fitted(&number.to_string(), Point::default(), 25.0, 33.0, colour.contrast()));
    sprite
}
