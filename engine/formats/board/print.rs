//! Printing boards and positions, so that they read back the same.

use itertools::Itertools;

use super::drawing::{Drawing, Shows};
use super::format::BoardFormat;
use super::legend::{Meaning, Naming, Tails};
use super::pen::UNKNOWN;
use super::places::PRINTED_AS_HEADERS;
use super::spell::{CellScene, SpeltCell};
use super::symbols::Symbol;
use crate::diagnostic::printable;
use crate::model::{Arrangement, Cell, Floor, Geometry, Setup, Topology, Word};

impl BoardFormat {
    /// Prints a board that a program made. Nameless pieces that need a name get a free one.
    pub fn draw(&self, setup: &Setup) -> Drawing {
        self.draw_position(setup, &setup.start, None, &Default::default())
    }

    /// Prints `things` in place of the board's start. `origins` gives each piece's index at the start.
    pub(super) fn draw_position(
        &self,
        setup: &Setup,
        things: &Arrangement,
        origins: Option<&[Option<usize>]>,
        tails: &[Tails; 2],
    ) -> Drawing {
        let mut drawing = Drawing::default();
        let topology = &setup.topology;
        if let Some(line) = self.size_line(topology.width as usize, topology.height as usize) {
            drawing.write(&(line + "\n"));
        }
        for &(kind, variant) in &things.counters {
            let info = &self.catalog[kind];
            drawing.write(&format!(
                "{}: {}\n",
                info.name,
                self.catalog.value_text(info.attributes[0].value_in(variant))
            ));
        }
        let start = CellScene { topology, things, targets: &setup.targets, origins, tails: &tails[0] };
        self.draw_scene(&start, true, &mut drawing);
        if let Some(things) = &setup.picture {
            drawing.write("goal:\n");
            let topology = things.frame.as_ref().unwrap_or(topology);
            let goal = CellScene { topology, things, targets: &[], origins: None, tails: &tails[1] };
            self.draw_scene(&goal, false, &mut drawing);
        }
        drawing
    }

    fn draw_scene(&self, scene: &CellScene, is_start: bool, drawing: &mut Drawing) {
        if scene.topology.geometry == Geometry::Places {
            return self.draw_places(scene, is_start, drawing);
        }
        let mut cells = self.spell_cells(scene);
        if !self.keep_outline(&mut cells, scene.topology)
            || !cells.iter().all(|cell| cell.is_exact)
            || !self.has_fixed_terrain(scene)
        {
            drawing.lose_something();
        }
        self.write_grid(&cells, scene.topology, drawing);
    }

    /// Whether the fixed terrain is where reading the board would put it.
    fn has_fixed_terrain(&self, scene: &CellScene) -> bool {
        let present = scene.things.terrain.iter().filter(|terrain| self.fixes(terrain.kind));
        present.map(|terrain| (terrain.cell, terrain.kind)).sorted().eq(self.fixed_terrain(scene.topology))
    }

    /// A reader trims the spaces round a board. Where that would lose cells, this writes them with a visible
    /// symbol of the same meaning. Gives whether the board will read back with its outline.
    fn keep_outline(&self, cells: &mut [SpeltCell], topology: &Topology) -> bool {
        if !self.needs_its_spaces(cells, topology) {
            return true;
        }
        let Some(space) = self.space().map(|found| found.symbol) else { return false };
        let Some(visible) = self.cells.with(|meaning| *meaning == self.cells[space]).find(|&it| it != space)
        else {
            return false;
        };
        for cell in cells.iter_mut().filter(|cell| cell.symbol == Some(space)) {
            cell.symbol = Some(visible);
        }
        !self.needs_its_spaces(cells, topology)
    }

    /// Whether spaces round the board stand for cells that a reader wouldn't put back.
    fn needs_its_spaces(&self, cells: &[SpeltCell], topology: &Topology) -> bool {
        if !self.spaces_count() || topology.geometry == Geometry::Edged {
            return false;
        }
        let (space, width) = (self.space().map(|found| found.symbol), topology.width as usize);
        let is_blank = |cell: &SpeltCell| cell.symbol.map_or(cell.is_exact, |symbol| Some(symbol) == space);
        let has_blank_column = |x: usize| cells.chunks(width).all(|row| is_blank(&row[x]));
        let has_blank_row = cells.chunks(width).any(|row| row.iter().all(is_blank));
        let ends_in_space = cells.chunks(width).zip(topology.floors.chunks(width)).any(|(row, floors)| {
            row.iter().zip(floors).rfind(|it| *it.1 != Floor::Outside).is_some_and(|it| is_blank(it.0))
        });
        self.layout.is_ragged() && ends_in_space
            || self.layout.size().is_none()
                && (has_blank_row || has_blank_column(0) || has_blank_column(width - 1))
    }

    fn draw_places(&self, scene: &CellScene, is_start: bool, drawing: &mut Drawing) {
        let mut words = self.words(scene);
        if words.iter().any(|word| word.text.is_none()) {
            drawing.lose_something();
        }
        words.sort_by_key(|word| word.cell);
        let name = |cell: Cell| printable(&scene.topology.places[cell.index()].name);
        let is_header = |word: &PlaceWord| {
            is_start
                && word.label.is_none()
                && word.text.as_deref().is_some_and(|text| PRINTED_AS_HEADERS.contains(&text))
        };
        for header in PRINTED_AS_HEADERS {
            for word in words.iter().filter(|word| is_header(word) && word.text.as_deref() == Some(header)) {
                drawing.push(header, word.shows);
                drawing.write(&format!(": {}\n", name(word.cell)));
            }
        }
        words.retain(|word| !is_header(word));
        // With only its name, and no exit that names it, the first place would read as a title.
        let needs_arrow = words.first().is_none_or(|word| word.cell != Cell(0))
            && scene.topology.places.iter().all(|place| !place.exits.contains(&Cell(0)));
        let mut words = words.chunk_by(PlaceWord::shares_a_word).peekable();
        for (cell, place) in (0..).map(Cell).zip(&scene.topology.places) {
            drawing.write(&name(cell));
            while let Some(same) = words.next_if(|same| same[0].cell == cell) {
                drawing.write(" ");
                drawing.push(same[0].text.as_deref().unwrap_or(UNKNOWN), same[0].shows);
                for (index, word) in same.iter().enumerate() {
                    let Some(label) = word.label else { continue };
                    drawing.write(if index == 0 { "=" } else { "," });
                    drawing.push(&printable(label), word.shows);
                }
            }
            if !place.exits.is_empty() || is_start && needs_arrow && cell == Cell(0) {
                drawing.write(" ->");
            }
            for &exit in &place.exits {
                drawing.write(" ");
                drawing.write(&name(exit));
            }
            drawing.write("\n");
        }
    }

    /// A word for each thing in a list of places.
    fn words<'s>(&self, scene: &CellScene<'s>) -> Vec<PlaceWord<'s>> {
        let bare = || Meaning::bare(Floor::Open);
        let text = |symbol: Symbol| self.cells.symbols.text(symbol);
        let word = |meaning: Meaning| self.symbol_for(&meaning).map(text);
        let with_values = |meaning: Meaning, kind, variant| match self.has_attributes(&meaning) {
            true => self.spell_values(&meaning, None, &[(kind, variant)]).map(|found| text(found.0)),
            false => word(meaning),
        };
        let nameless = |kind, variant| {
            with_values(Meaning { piece: Some((kind, Naming::Nameless)), ..bare() }, kind, variant)
        };
        let (names, owners) = (self.piece_names(scene.things), scene.owners());
        let pieces = scene.things.pieces.iter().enumerate().map(|(index, piece)| PlaceWord {
            cell: piece.cells[0],
            text: names[index].map(text).or_else(|| nameless(piece.kind, piece.variant)),
            label: piece.label.as_deref(),
            shows: Shows::Piece(piece.kind, scene.origin(index)),
        });
        let terrain = scene.things.terrain.iter().map(|terrain| PlaceWord {
            cell: terrain.cell,
            text: with_values(
                Meaning { terrain: vec![terrain.kind], ..bare() },
                terrain.kind,
                terrain.variant,
            ),
            label: terrain.label.as_deref(),
            shows: Shows::Ground(terrain.kind),
        });
        let targets = scene.targets.iter().map(|(name, cell)| PlaceWord {
            cell: *cell,
            text: word(Meaning { targets: Vec::from_iter(self.cells.symbols.exact(name)), ..bare() }),
            label: None,
            shows: Shows::Target(owners.get(&**name).copied()),
        });
        pieces.chain(terrain).chain(targets).collect()
    }
}

/// One thing in a place. Its `text` is `None` if the legend has no word for it.
struct PlaceWord<'s> {
    cell: Cell,
    text: Option<Word>,
    label: Option<&'s str>,
    shows: Shows,
}

impl PlaceWord<'_> {
    /// Whether two things are written together, as in `key=iron,brass`.
    fn shares_a_word(&self, next: &Self) -> bool {
        (self.cell, &self.text) == (next.cell, &next.text) && self.label.is_some() && next.label.is_some()
    }
}
