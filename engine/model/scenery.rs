//! What never changes on a board: its cells, its sorts, and the things that stay put.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{
    Catalog, Cell, Direction, Geometry, Kind, Lists, Position, Role, Setup, Sort, SortInfo, Sorts, Thing,
    Topology,
};

/// The most cells of a board whose neighbours are kept in a table.
const MOST_TABULATED: usize = 1 << 14;

/// The cells of one piece.
pub(crate) type Cells = SmallVec<[Cell; 4]>;

/// A board under some rules, before any condition has been applied to it.
pub(crate) struct Scenery {
    pub catalog: Catalog,
    pub setup: Arc<Setup>,
    pub sorts: Sorts,
    /// Each of the setup's pieces where it starts.
    pub pieces: Vec<Thing>,
    /// The changing things as the board draws them.
    pub drawn: Position,
    /// For each cell, the things on it that no rule moves or makes. Some may still be removed.
    pub residents: Lists<Thing>,
    /// How far, in reading order, a cell of a movable piece can be from its first cell. It bounds the
    /// search for what covers a cell.
    pub longest_offset: u32,
    /// The first cell in play.
    pub first_cell: Option<Cell>,
    /// For each cell of a small grid, its neighbour at each compass point. Working one out takes a division.
    neighbours: Vec<[Option<NonZeroU32>; 9]>,
    /// For each sort, the cells where the board draws it.
    drawn_cells: OnceLock<Lists<Cell>>,
    is_start_read: AtomicBool,
    placements: Vec<OnceLock<Vec<Thing>>>,
    column_feet: OnceLock<Vec<Cell>>,
    /// For each compass point and cell, the next cell that way with a resident piece. Built on first use.
    sights: [OnceLock<Vec<Option<Cell>>>; 9],
}

impl Scenery {
    /// The error says that the board would need too many sorts.
    pub fn new(catalog: Catalog, setup: Arc<Setup>) -> Result<Self, String> {
        let sorts = Sorts::new(&catalog, &setup)?;
        let pieces: Vec<Thing> =
            sorts.place(&setup.start.pieces, &catalog, &setup.topology).into_iter().flatten().collect();
        let roaming = sorts.iter().filter(|(_, info)| info.fate.roams());
        let mut scenery = Self {
            placements: vec![OnceLock::new(); sorts.len()],
            column_feet: OnceLock::new(),
            first_cell: setup.topology.open_cells().next(),
            neighbours: neighbour_table(&setup.topology),
            longest_offset: roaming.flat_map(|(_, info)| info.offsets.iter().copied()).max().unwrap_or(0),
            catalog,
            setup: Arc::clone(&setup),
            sorts,
            pieces,
            drawn: Position::default(),
            residents: Lists::default(),
            drawn_cells: OnceLock::new(),
            is_start_read: AtomicBool::new(false),
            sights: Default::default(),
        };
        let (mut changing, mut residents) = (Vec::new(), Vec::new());
        for (thing, origin) in scenery.drawn_things() {
            let fate = scenery.info(thing).fate;
            if fate.changes() {
                changing.push((thing, origin));
            }
            if !fate.roams() && !scenery.info(thing).tally {
                for thing in scenery.forms_of(thing) {
                    residents.extend(scenery.cells_of(thing).map(|cell| (cell.0, thing)));
                }
            }
        }
        residents.sort_unstable();
        residents.dedup();
        scenery.residents = Lists::grouped(scenery.topology().len(), &residents);
        scenery.drawn = Position::new(changing);
        Ok(scenery)
    }

    /// A thing with each set of values that it can come to have.
    pub fn forms_of(&self, thing: Thing) -> impl Iterator<Item = Thing> + '_ {
        let varies = self.info(thing).fate.varies;
        let layer = thing.sort.0 - self.sorts.lowest(thing.sort).0;
        let others = self.sorts.relatives(thing.sort).take(if varies { usize::MAX } else { 0 });
        let others = others.map(move |sort| Thing { sort: Sort(sort.0 + layer), ..thing });
        others.chain((!varies).then_some(thing))
    }

    /// One of the level's own numbers, as the board gives it.
    pub fn counter_at_start(&self, kind: Kind) -> Option<Thing> {
        Some(Thing { cell: Cell(0), sort: self.sorts.plain(kind, self.setup.start.counter(kind))? })
    }

    /// Everywhere that a sort which roams could be, in reading order.
    pub fn placements(&self, sort: Sort) -> &[Thing] {
        self.placements[sort.0 as usize].get_or_init(|| {
            self.topology()
                .open_cells()
                .map(|cell| Thing { cell, sort })
                .filter(|&thing| self.fits(thing))
                .collect()
        })
    }

    /// The lowest cell of each column of open cells, from left to right.
    pub fn column_feet(&self) -> &[Cell] {
        self.column_feet.get_or_init(|| {
            let topology = self.topology();
            let mut feet: Vec<_> =
                topology.open_cells().filter(|&it| self.neighbour(it, Direction::DOWN).is_none()).collect();
            feet.sort_by_key(|&cell| topology.xy(cell));
            feet
        })
    }

    /// Everything that the board draws, with each piece's index in the setup.
    fn drawn_things(&self) -> impl Iterator<Item = (Thing, Option<u32>)> + '_ {
        let terrain = self.setup.start.terrain.iter().filter_map(|terrain| self.sorts.lay(terrain));
        let counters = self.catalog.counters().filter_map(|kind| self.counter_at_start(kind));
        self.pieces
            .iter()
            .copied()
            .zip((0..).map(Some))
            .chain(terrain.chain(counters).map(|thing| (thing, None)))
    }

    #[inline]
    pub fn topology(&self) -> &Topology {
        &self.setup.topology
    }

    pub fn geometry(&self) -> Geometry {
        self.topology().geometry
    }

    /// As [`Topology::neighbour`].
    #[inline(always)]
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (column, row) = ((direction.x + 1) as usize, (direction.y + 1) as usize);
        match self.neighbours.get(cell.index()) {
            Some(around) if column < 3 && row < 3 => around[3 * row + column].map(|it| Cell(it.get() - 1)),
            _ => self.topology().neighbour(cell, direction),
        }
    }

    #[inline]
    pub fn info(&self, thing: Thing) -> &SortInfo {
        &self.sorts[thing.sort]
    }

    #[inline]
    pub fn kind_of(&self, thing: Thing) -> Kind {
        self.info(thing).traits.kind
    }

    pub fn kind_name(&self, kind: Kind) -> &str {
        &self.catalog[kind].name
    }

    /// The cells of a thing that is on the board.
    #[inline]
    pub fn cells_of(&self, thing: Thing) -> impl Iterator<Item = Cell> + '_ {
        self.info(thing).offsets.iter().map(move |offset| Cell(thing.cell.0 + offset))
    }

    /// Whether a thing that is on the board covers the cell.
    #[inline]
    pub fn covers(&self, thing: Thing, cell: Cell) -> bool {
        let (info, apart) = (self.info(thing), cell.0.wrapping_sub(thing.cell.0));
        match info.offset_bits {
            Some(bits) => bits.unbounded_shr(apart) & 1 == 1,
            None => info.offsets.contains(&apart),
        }
    }

    /// Whether all of the thing lies on open cells.
    pub fn is_on_board(&self, thing: Thing) -> bool {
        let (topology, shape) = (self.topology(), &self.info(thing).traits.shape);
        let is_open =
            |&step: &Direction| topology.shifted(thing.cell, step).is_some_and(|cell| topology.is_open(cell));
        topology.is_open(thing.cell) && shape[1..].iter().all(is_open)
    }

    /// Whether the thing could ever be there: it lies on open cells, clear of fixed pieces and of fixed
    /// terrain that it may not be on.
    pub fn fits(&self, thing: Thing) -> bool {
        let info = self.info(thing);
        let never_on = &self.catalog[info.traits.kind].never_on;
        let keeps_off = |&resident: &Thing| {
            let other = self.info(resident);
            !other.fate.changes() && (info.solid && other.solid || other.is_among(never_on))
        };
        self.is_on_board(thing)
            && !self.cells_of(thing).any(|cell| self.residents[cell.index()].iter().any(keeps_off))
    }

    /// Each placement of a sort that would cover this cell, whether or not it fits.
    pub fn reaching(&self, sort: Sort, cell: Cell) -> impl Iterator<Item = Thing> + '_ {
        let topology = self.topology();
        let (x, y) = topology.xy(cell);
        let shape = &self.sorts[sort].traits.shape;
        let firsts = shape.iter().filter_map(move |offset| topology.at(x - offset.x, y - offset.y));
        firsts.map(move |cell| Thing { cell, sort })
    }

    /// The cells where the board draws a sort, in reading order.
    pub fn drawn_cells(&self, sort: Sort) -> &[Cell] {
        if self.sorts[sort].fate.roams() && !self.is_start_read() {
            self.is_start_read.store(true, Relaxed);
        }
        &self.drawn_cells.get_or_init(|| {
            let mut pairs: Vec<_> = self
                .drawn_things()
                .flat_map(|it| self.forms_of(it.0))
                .map(|it| (it.sort.0, it.cell))
                .collect();
            pairs.sort_unstable();
            pairs.dedup();
            Lists::grouped(self.sorts.len(), &pairs)
        })[sort.0 as usize]
    }

    /// Whether anyone has asked where a thing that roams is drawn. Until then, no rule has depended on the start.
    pub fn is_start_read(&self) -> bool {
        self.is_start_read.load(Relaxed)
    }

    /// The next cell along a line where one of these kinds could be, before any wall.
    ///
    /// Empty stretches are skipped where the kinds allow it, so that looking along every line of a
    /// large open board takes time in proportion to its cells.
    #[inline]
    pub fn next_in_sight(&self, cell: Cell, direction: Direction, kinds: &[Kind]) -> Option<Cell> {
        let stays_put = |&kind: &Kind| {
            let info = &self.catalog[kind];
            info.role == Role::Piece && !info.fate.roams() && !self.topology().wraps()
        };
        match self.geometry().compass(direction) {
            Some((x, y)) if kinds.iter().all(stays_put) => self.sights[(3 * y + x + 4) as usize]
                .get_or_init(|| self.sight_table(direction))[cell.index()],
            _ => self.neighbour(cell, direction),
        }
    }

    /// Filled from the far end of each line, so that a cell can reuse its neighbour's answer.
    #[inline(never)]
    fn sight_table(&self, direction: Direction) -> Vec<Option<Cell>> {
        let count = self.topology().len();
        let forwards = direction.follows_reading_order();
        let mut table = vec![None; count];
        for index in (0..count).map(|index| if forwards { count - 1 - index } else { index }) {
            table[index] = self.topology().neighbour(Cell(index as u32), direction).and_then(|next| {
                let has_piece = self.residents[next.index()].iter().any(|&thing| self.info(thing).solid);
                if has_piece { Some(next) } else { table[next.index()] }
            });
        }
        table
    }
}

/// Each neighbour's number plus one.
fn neighbour_table(topology: &Topology) -> Vec<[Option<NonZeroU32>; 9]> {
    let is_tabulated = topology.geometry != Geometry::Places && topology.len() <= MOST_TABULATED;
    let around = |cell: u32| {
        std::array::from_fn(|point| {
            let direction = Direction { x: point as i32 % 3 - 1, y: point as i32 / 3 - 1 };
            NonZeroU32::new(topology.neighbour(Cell(cell), direction)?.0 + 1)
        })
    };
    (0..if is_tabulated { topology.len() as u32 } else { 0 }).map(around).collect()
}
