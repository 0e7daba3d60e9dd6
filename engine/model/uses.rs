//! What plugins declare as a rule file loads: which kinds they move, make and remove.

use super::syntax::{Glossary, Slip};
use super::{
    Attribute, Catalog, Direction, Directions, Domain, Expression, Footprint, Geometry, Kind, KindInfo,
    Operand, Role, Shape, Ties, ValueSource,
};
use crate::diagnostic::{did_you_mean, quoted};

/// Takes a plugin's word for what it changes, and answers its questions about the rule file.
///
/// Whatever no plugin moves, makes or removes is compiled away. Changing it anyway is an error.
pub struct Uses<'a> {
    pub(crate) catalog: &'a mut Catalog,
    pub(crate) geometry: Geometry,
    pub(crate) reads: Reads,
    /// How far the carried load must be counted, if any rule asks for it.
    load_limit: Option<u32>,
    /// The modifiers, which are prepared before the moves.
    pub(crate) watchers: Vec<Watcher>,
    /// Whether the plugin being prepared removes pieces.
    pub(crate) takes_pieces: bool,
    /// All that it has declared so far.
    pub(crate) footprint: Footprint,
    /// Its warnings, each with a way to mend it.
    pub(crate) warnings: Vec<(String, String)>,
    /// Where in one of its strings its error is.
    pub(crate) slip: Option<Slip>,
    /// What the rule file says around it.
    pub(crate) context: RuleContext,
    pub(crate) wraps: bool,
}

/// What a plugin's own parameters don't tell it.
#[derive(Default)]
pub(crate) struct RuleContext {
    /// Its file is in format 2, so that its strings may have the new syntax.
    pub is_format_2: bool,
    pub is_reaction: bool,
    /// A modifier's `piece`.
    pub pieces: Vec<Kind>,
    /// For one of a sequence's steps, the directions that the sequence may have.
    pub input: Option<Directions>,
    /// How many sequences it is a step of.
    pub depth: usize,
}

/// The optional parts of a board that some condition looks at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reads {
    pub picture: bool,
    /// The picture has a size of its own.
    pub loose_picture: bool,
    pub targets: bool,
}

/// What a move rule may know of a modifier, in order to warn of surprises between the two.
pub(crate) struct Watcher {
    pub name: String,
    /// The pieces whose steps it sees. Empty for all.
    pub pieces: Vec<Kind>,
    /// The kinds that its parameters name.
    pub names: Vec<Kind>,
    pub takes_pieces: bool,
}

impl<'a> Uses<'a> {
    pub(crate) fn new(catalog: &'a mut Catalog, geometry: Geometry) -> Self {
        Self {
            catalog,
            geometry,
            reads: Reads::default(),
            load_limit: None,
            watchers: Vec::new(),
            takes_pieces: false,
            footprint: Footprint::default(),
            warnings: Vec::new(),
            slip: None,
            context: RuleContext::default(),
            wraps: false,
        }
    }

    /// Whether a plugin prepared so far asks how much is carried. That has no meaning unless
    /// something is collected.
    pub(crate) fn load_is_weighed(&self) -> bool {
        self.load_limit.is_some()
    }

    /// Works out what depends on several plugins. Call it after the last `prepare`.
    pub(crate) fn finish(self) -> Reads {
        // What happens to one piece of a body happens to all.
        let tied: Vec<_> =
            self.catalog.iter().filter(|(_, info)| info.ties != Ties::None).map(|it| it.0).collect();
        for &kind in &tied {
            let fate = self.catalog[kind].fate;
            for partner in self.with_bodies(&[kind]) {
                let own = &mut self.catalog[partner].fate;
                (own.moves, own.removed) = (own.moves | fate.moves, own.removed | fate.removed);
            }
        }
        for kind in (0..self.catalog.len() as u32).map(Kind) {
            let fate = &mut self.catalog[kind].fate;
            if fate.collected {
                fate.carried_up_to = fate.carried_up_to.max(self.load_limit.unwrap_or(0));
            }
        }
        self.reads
    }

    /// The plugin moves these pieces.
    pub fn moves(&mut self, kinds: &[Kind]) {
        kinds.iter().for_each(|&kind| self.change(kind).fate.moves = true);
    }

    fn change(&mut self, kind: Kind) -> &mut KindInfo {
        self.footprint.changes.push(self.catalog.base(kind));
        &mut self.catalog[kind]
    }

    /// The plugin puts these pieces or terrains on the board.
    ///
    /// # Errors
    /// If one of them covers several cells.
    pub fn makes(&mut self, kinds: &[Kind]) -> Result<(), String> {
        self.needs_single_cells(kinds)?;
        for &kind in kinds {
            let info = self.change(kind);
            (info.fate.made, info.made_from) = (true, None);
            for (attribute, value) in self.catalog.settings(kind)? {
                self.sets_from(
                    &[kind],
                    attribute,
                    ValueSource::Computed(Expression::Constant(value), Vec::new()),
                );
            }
        }
        Ok(())
    }

    /// As [`makes`](Self::makes), but only one for each of these others that it removes.
    pub(crate) fn makes_from(&mut self, kind: Kind, others: &[Kind]) -> Result<(), String> {
        let KindInfo { fate, made_from, .. } = &self.catalog[kind];
        let sources = if fate.made { made_from.clone() } else { Some(Vec::new()) };
        self.makes(&[kind])?;
        self.catalog[kind].made_from = sources.map(|sources| [&sources, others].concat());
        Ok(())
    }

    /// The attribute with this name.
    ///
    /// # Errors
    /// If none of these kinds has it. With no kinds, it must be one of the level's own numbers.
    pub fn attribute(&self, kinds: &[Kind], name: &str) -> Result<Attribute, String> {
        if kinds == [Kind::MOVER] {
            return Err(super::syntax::MOVER_HAS_NO_ATTRIBUTES.into());
        }
        let owners: Vec<Kind> =
            if kinds.is_empty() { self.catalog.counters().collect() } else { kinds.to_vec() };
        let all =
            || owners.iter().flat_map(|&kind| &self.catalog[kind].attributes).filter(|it| !it.is_hidden());
        let names = || all().map(|info| self.catalog.attribute_name(info.attribute));
        all().zip(names()).find(|it| it.1 == name).map(|it| it.0.attribute).ok_or_else(|| {
            let owner = kinds.first().map_or("the level".into(), |&kind| quoted(self.name(kind)));
            let hint = did_you_mean(name, names()).unwrap_or_else(|| "declare it under `has`".into());
            format!("{owner} has no attribute {}; {hint}", quoted(name))
        })
    }

    /// The plugin calls [`Turn::set`](super::Turn::set) for this attribute of these kinds or, with no kinds,
    /// of the level.
    pub fn sets(&mut self, kinds: &[Kind], attribute: Attribute) {
        self.sets_from(kinds, attribute, ValueSource::Anything);
    }

    pub(crate) fn sets_from(&mut self, kinds: &[Kind], attribute: Attribute, source: ValueSource) {
        let counter = self.catalog.counter(attribute).filter(|_| kinds.is_empty());
        for kind in kinds.iter().copied().chain(counter) {
            let Some(at) = self.catalog[kind].attributes.iter().position(|it| it.attribute == attribute)
            else {
                continue;
            };
            let info = self.change(kind);
            info.fate.varies = true;
            info.attributes[at].sources.push(source.clone());
        }
    }

    /// The plugin sets an attribute to an expression's value. `bound` has the attribute, if any, that each of
    /// its variables was read from.
    pub(crate) fn computes(
        &mut self,
        kinds: &[Kind],
        attribute: Attribute,
        value: &Expression,
        bound: &[Option<Attribute>],
    ) {
        let input = |operand| match operand {
            Operand::Own(it) | Operand::Other(it) | Operand::Counter(it) | Operand::AtStart(it) => {
                Some((operand, it))
            }
            Operand::Variable(variable) => Some((operand, bound[variable]?)),
            Operand::Direction | Operand::Length => None,
        };
        let inputs: Option<Vec<_>> = value.operands().into_iter().map(input).collect();
        self.sets_from(
            kinds,
            attribute,
            inputs.map_or(ValueSource::Anything, |it| ValueSource::Computed(value.clone(), it)),
        );
    }

    /// The plugin looks at so much of the board that it should always be run as it is, and never traced.
    pub fn runs_natively(&mut self) {
        self.footprint.is_native = true;
    }

    /// Pieces of this kind hold together in bodies.
    pub(crate) fn ties(&mut self, kind: Kind, ties: Ties) -> Result<(), String> {
        self.needs_single_cells(&[kind])?;
        let (sides, info) = (self.geometry.sides().len(), &mut self.catalog[kind]);
        match std::mem::replace(&mut info.ties, ties) {
            Ties::None
                if ties == Ties::Fused
                    && !info.add_attribute(Attribute::LINKS, Domain::Range(0, (1 << sides) - 1), None) =>
            {
                Err(format!("the ranges of \"{}\" are too large for a key", info.name))
            }
            earlier if earlier == Ties::None || earlier == ties => Ok(()),
            _ => Err(format!("\"{}\" is already part of another sort of body", info.name)),
        }
    }

    /// These kinds, and all that may be in one body with them.
    pub(crate) fn with_bodies(&self, kinds: &[Kind]) -> Vec<Kind> {
        let is_snake = |kind: Kind| matches!(self.catalog[kind].ties, Ties::Head | Ties::Segment);
        let partners = self.catalog.iter().map(|it| it.0).filter(|&it| is_snake(it) && !kinds.contains(&it));
        kinds.iter().copied().chain(partners.filter(|_| kinds.iter().any(|&kind| is_snake(kind)))).collect()
    }

    /// What the names in a formula about these kinds may stand for.
    pub(crate) fn glossary<'g>(&'g self, own: &'g [Kind]) -> Glossary<'g> {
        Glossary::new(self.catalog, self.geometry, own)
    }

    /// Places the plugin's error inside one of its strings.
    pub(crate) fn blame(&mut self, slip: Slip) -> String {
        self.slip.insert(slip).message.clone()
    }

    /// The plugin takes these pieces or terrains off the board.
    pub fn removes(&mut self, kinds: &[Kind]) {
        kinds.iter().for_each(|&kind| self.change(kind).fate.removed = true);
        self.takes_pieces |= kinds.iter().any(|&kind| self.is_piece(kind));
    }

    /// The plugin calls [`Turn::collect`](super::Turn::collect) on these.
    pub fn collects(&mut self, kinds: &[Kind]) {
        self.removes(kinds);
        kinds.iter().for_each(|&kind| self.catalog[kind].fate.collected = true);
    }

    /// The plugin asks how many of these are carried, and needs to count this far.
    pub fn counts_carried(&mut self, kinds: &[Kind], up_to: u32) {
        for &kind in kinds {
            let fate = &mut self.catalog[kind].fate;
            fate.carried_up_to = fate.carried_up_to.max(up_to);
        }
    }

    /// The plugin calls [`Turn::load`](super::Turn::load), and needs to count this far.
    pub fn weighs_load(&mut self, up_to: u32) {
        self.load_limit = self.load_limit.max(Some(up_to));
    }

    /// Pieces of these kinds with different names are not interchangeable to this plugin.
    pub fn tells_apart(&mut self, kinds: &[Kind]) {
        kinds.iter().for_each(|&kind| self.catalog[kind].fate.told_apart = true);
    }

    /// A new kind of hidden terrain, for the plugin's own notes on cells.
    pub fn new_mark(&mut self) -> Kind {
        let mut info = KindInfo::new("mark", Role::Mark);
        (info.fate.made, info.fate.removed) = (true, true);
        let mark = self.catalog.add(info);
        self.footprint.changes.push(mark);
        mark
    }

    /// The plugin calls [`Turn::price`](super::Turn::price).
    pub(crate) fn prices(&mut self) {
        self.footprint.prices = true;
    }

    /// The plugin looks at the board's goal picture.
    pub fn reads_picture(&mut self) {
        self.reads.picture = true;
    }

    /// The plugin looks at the board's targets.
    pub fn reads_targets(&mut self) {
        self.reads.targets = true;
    }

    /// The parameters have a meaning, but perhaps not the one that their author had in mind.
    pub(crate) fn warn(&mut self, message: String, help: &str) {
        self.warnings.push((message, help.into()));
    }

    fn watchers_of(&self, kinds: &[Kind]) -> impl Iterator<Item = &Watcher> {
        let sees = |watcher: &&Watcher| {
            watcher.pieces.is_empty() || kinds.iter().any(|kind| watcher.pieces.contains(kind))
        };
        self.watchers.iter().filter(sees)
    }

    /// The name of a modifier that could act when one of these pieces steps into a cell. One that names
    /// only kinds in `without` can't, as the cell is known to lack those.
    pub(crate) fn modifier_that_sees(&self, kinds: &[Kind], without: &[Kind]) -> Option<String> {
        let is_met = |watcher: &&Watcher| {
            watcher.names.is_empty() || !watcher.names.iter().all(|kind| without.contains(kind))
        };
        self.watchers_of(kinds).find(is_met).map(|watcher| watcher.name.clone())
    }

    /// The name of a modifier by which one of these pieces takes another off the board.
    pub(crate) fn modifier_that_takes_pieces(&self, kinds: &[Kind]) -> Option<String> {
        self.watchers_of(kinds).find(|watcher| watcher.takes_pieces).map(|watcher| watcher.name.clone())
    }

    /// The terrains, one of which a piece must be on. Empty if any cell will do.
    pub(crate) fn only_on(&self, piece: Kind) -> &[Kind] {
        &self.catalog[piece].only_on
    }

    /// The plugin moves in these directions.
    ///
    /// # Errors
    /// If one has no meaning on this kind of board.
    pub fn needs_directions(&self, directions: &Directions) -> Result<(), String> {
        let faces = |(kind, _): (Kind, &KindInfo)| self.catalog.facing_of(kind).is_some();
        if directions.is_relative() && self.context.input.is_none() && !self.catalog.iter().any(faces) {
            return Err(
                "nothing has a facing to start from; give a piece one, as in (has: { \"facing\": Sides })"
                    .into(),
            );
        }
        directions.check(self.geometry)
    }

    /// The plugin works along straight lines in these directions.
    ///
    /// # Errors
    /// If the board is a list of places, or as [`needs_directions`](Self::needs_directions).
    pub fn needs_lines(&self, directions: &Directions) -> Result<(), String> {
        if self.geometry == Geometry::Places {
            return Err("it works along straight lines, and a list of places has none".into());
        }
        self.needs_directions(directions)
    }

    /// The plugin needs pieces to share a cell.
    ///
    /// # Errors
    /// If the board is a grid.
    pub fn needs_shared_cells(&self) -> Result<(), String> {
        if self.geometry != Geometry::Places {
            return Err("it needs pieces to share a cell, which they do only in `board: Places()`".into());
        }
        Ok(())
    }

    /// The plugin works only on pieces of one cell.
    ///
    /// # Errors
    /// If one of these may be larger.
    pub fn needs_single_cells(&self, kinds: &[Kind]) -> Result<(), String> {
        match kinds.iter().find(|&&kind| self.is_large(kind)) {
            Some(&kind) => {
                Err(format!("it works on pieces of one cell, and \"{}\" may be larger", self.name(kind)))
            }
            None => Ok(()),
        }
    }

    /// Checks that a parameter names something.
    ///
    /// # Errors
    /// If the list is empty.
    pub fn needs_some<T>(&self, parameter: &str, list: &[T]) -> Result<(), String> {
        if list.is_empty() {
            Err(format!("`{parameter}` is empty, so the rule would do nothing"))
        } else {
            Ok(())
        }
    }

    /// Whether pieces of this kind may cover several cells.
    pub fn is_large(&self, kind: Kind) -> bool {
        self.catalog[kind].shape != Shape::Single
    }

    /// Each of these directions on a grid, with the one turned clockwise to the next side of a cell.
    pub fn frames(&self, directions: &Directions) -> Vec<(Direction, Direction)> {
        directions.on(self.geometry).iter().map(|&way| (way, self.geometry.turned(way))).collect()
    }

    /// The direction of an offset on a grid: a step to a touching cell if it lies in such a line,
    /// and otherwise the leap itself.
    pub fn toward(&self, (x, y): (i32, i32)) -> Direction {
        self.geometry.toward((x, y))
    }

    /// Every kind of piece.
    pub fn pieces(&self) -> Vec<Kind> {
        self.catalog.iter().map(|(kind, _)| kind).filter(|&kind| self.is_piece(kind)).collect()
    }

    /// Whether the board's cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        self.geometry == Geometry::Hex
    }

    /// Whether the board has edges between its cells.
    pub fn has_edges(&self) -> bool {
        self.geometry == Geometry::Edged
    }

    /// Whether this is a kind of piece.
    pub fn is_piece(&self, kind: Kind) -> bool {
        self.catalog[kind].role == Role::Piece
    }

    /// Whether this is a kind of edge.
    pub fn is_edge(&self, kind: Kind) -> bool {
        self.catalog[kind].role == Role::Edge
    }

    /// A kind's name in the rule file.
    pub fn name(&self, kind: Kind) -> &str {
        &self.catalog[kind].name
    }

    /// The piece or terrain with this name, for parameters that hold names inside other text.
    ///
    /// # Errors
    /// If there is none.
    pub fn kind(&self, name: &str) -> Result<Kind, String> {
        self.catalog
            .find(name)
            .filter(|&kind| {
                matches!(self.catalog[kind].role, Role::Piece | Role::Terrain) && kind != Kind::MOVER
            })
            .ok_or_else(|| {
                let things =
                    self.catalog.iter().filter(|(_, info)| matches!(info.role, Role::Piece | Role::Terrain));
                let hint = did_you_mean(name, things.map(|(_, info)| info.name.as_str()));
                format!(
                    "no piece or terrain is called \"{name}\"{}",
                    hint.map(|hint| format!("; {hint}")).unwrap_or_default()
                )
            })
    }
}

impl std::fmt::Debug for Uses<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Uses").finish_non_exhaustive()
    }
}
