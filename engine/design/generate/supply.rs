//! What may be added to a board, in what shapes, and how many.

use itertools::Itertools;

use super::forms::{Form, form_of, forms};
use super::{GenerateOptions, Interval, Stock, refusal};
use crate::diagnostic::{Error, did_you_mean, listed, quoted};
use crate::formats::rules::Rules;
use crate::model::{Edge, Geometry, Kind, Role, Setup, Shape};

/// Of a range of colours or numbers, only the first few are placed, unless the template has others.
const FIRST_VALUES: usize = 4;

/// In the order of placing: each may depend on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stuff {
    Wall,
    EdgeWall,
    Edge(Kind),
    Terrain(Kind),
    Target,
    Piece(Kind),
}

#[derive(Clone, Debug)]
pub(super) struct Supply {
    pub stuff: Stuff,
    /// How many are added to what the template has.
    pub least: usize,
    pub most: usize,
    /// The smallest first.
    pub forms: Vec<Form>,
    /// The values that one may be placed with. Never empty.
    pub variants: Vec<u32>,
    /// It must be placed on the ground, or on another piece.
    pub is_heavy: bool,
    /// Whether the goal names it.
    pub in_goal: bool,
}

impl Stuff {
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Edge(kind) | Self::Terrain(kind) | Self::Piece(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn edge(self) -> Option<Edge> {
        match self {
            Self::EdgeWall => Some(Edge::Wall),
            Self::Edge(kind) => Some(Edge::Kind(kind)),
            _ => None,
        }
    }
}

pub(super) fn goal_names(rules: &Rules, kind: Kind) -> bool {
    rules.mechanics.goal.text.contains(&format!("\"{}\"", rules.mechanics.catalog[kind].name))
}

/// Works out the supplies from the request, the rules' counts and what the board has already.
pub(super) struct Stocktaker<'a> {
    pub rules: &'a Rules,
    pub request: &'a GenerateOptions,
    pub base: &'a Setup,
}

impl Stocktaker<'_> {
    /// In the order of placing, with large pieces before small ones.
    pub fn supplies(&self) -> Result<Vec<Supply>, Error> {
        let known = self.known();
        let mut asked: Vec<(Stuff, &Stock)> = Vec::new();
        for stock in &self.request.pieces {
            let stuff = self.find(&stock.name, &known)?;
            let clashes =
                |other: &Stock| other.cells.zip(stock.cells).is_none_or(|(one, other)| one == other);
            if asked.iter().any(|&(earlier, other)| earlier == stuff && clashes(other)) {
                return Err(refusal(format!("--pieces gives {} twice", quoted(&stock.name)), None));
            }
            asked.push((stuff, stock));
        }
        let mut supplies = Vec::new();
        for &(name, stuff) in &known {
            let stocks: Vec<&Stock> = asked.iter().filter(|it| it.0 == stuff).map(|it| it.1).collect();
            let mut own =
                stocks.iter().map(|stock| self.asked(stuff, stock)).collect::<Result<Vec<_>, _>>()?;
            own.extend(stocks.is_empty().then(|| self.usual(name, stuff)));
            self.fit_to_rules(name, stuff, &mut own)?;
            supplies.extend(own.into_iter().filter(|supply| supply.most > 0 && !supply.forms.is_empty()));
        }
        supplies.sort_by_key(|supply| match supply.stuff {
            Stuff::Piece(kind) => (Stuff::Piece(Kind(0)), usize::MAX - supply.forms[0].len(), kind.0),
            other => (other, 0, 0),
        });
        self.check_room(&supplies).map(|()| supplies)
    }

    /// All that the legend can draw, by name.
    fn known(&self) -> Vec<(&str, Stuff)> {
        let (format, mechanics) = (&self.rules.format, &self.rules.mechanics);
        let kinds = mechanics.catalog.iter().filter_map(|(kind, info)| {
            let stuff = match info.role {
                Role::Piece => (self.name_count(kind) > 0).then_some(Stuff::Piece(kind)),
                Role::Terrain => (!format.fixes(kind) && format.can_show(None, &[kind], &[]))
                    .then_some(Stuff::Terrain(kind)),
                Role::Edge => format.has_edge(Edge::Kind(kind)).then_some(Stuff::Edge(kind)),
                Role::Mark | Role::Counter => None,
            };
            Some((info.name.as_str(), stuff?))
        });
        let others = [
            ("wall", Stuff::Wall, format.has_walls()),
            (
                if format.has_walls() { "edge wall" } else { "wall" },
                Stuff::EdgeWall,
                format.has_edge(Edge::Wall),
            ),
            ("target", Stuff::Target, mechanics.reads.targets),
        ];
        kinds.chain(others.into_iter().filter(|it| it.2).map(|it| (it.0, it.1))).collect()
    }

    /// A space in a name may be typed as `-` or `_`, and a name may be in the plural.
    fn find(&self, name: &str, known: &[(&str, Stuff)]) -> Result<Stuff, Error> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_'], " ");
        let is_like = |own: &str| ["", "s", "es"].iter().any(|ending| plain(own) + ending == plain(name));
        let found = known.iter().find(|it| it.0 == name).or_else(|| known.iter().find(|it| is_like(it.0)));
        found.map(|it| it.1).ok_or_else(|| {
            let names = || known.iter().map(|it| it.0);
            let help = did_you_mean(name, names())
                .unwrap_or_else(|| format!("--pieces takes {}", listed(names().map(quoted), "and")));
            refusal(format!("{} has no {} to place", self.rules.name(), quoted(name)), help)
        })
    }

    fn name_count(&self, kind: Kind) -> usize {
        let format = &self.rules.format;
        if format.has_nameless(kind) {
            usize::MAX
        } else {
            format.names_for(kind).take(self.room() + 1).count()
        }
    }

    fn room(&self) -> usize {
        self.base.topology.open_cells().count()
    }

    /// How many the template has. Its walls are its shape, and don't count.
    fn placed(&self, stuff: Stuff, cells: Option<u32>) -> usize {
        let Setup { topology, start, targets, .. } = self.base;
        let has_size = |size: usize| cells.is_none_or(|cells| cells as usize == size);
        match stuff {
            Stuff::Wall | Stuff::EdgeWall => 0,
            Stuff::Edge(kind) => {
                topology.edges.as_flattened().iter().filter(|it| **it == Edge::Kind(kind)).count()
            }
            Stuff::Terrain(kind) => start.terrain.iter().filter(|it| it.kind == kind).count(),
            Stuff::Target => targets.len(),
            Stuff::Piece(kind) => {
                start.pieces.iter().filter(|it| it.kind == kind && has_size(it.cells.len())).count()
            }
        }
    }

    fn supply(&self, stuff: Stuff, (least, most): (usize, usize), cells: Option<u32>) -> Supply {
        let in_goal = stuff.kind().is_some_and(|kind| goal_names(self.rules, kind));
        let mechanics = &self.rules.mechanics;
        let mut rules = mechanics.moves.iter().chain(mechanics.reactions.iter().map(|it| &it.rule));
        let is_heavy = rules.any(|it| {
            it.footprint.needs_support
                && stuff.kind().is_some_and(|kind| it.footprint.changes.contains(&kind))
        });
        Supply {
            stuff,
            least,
            most,
            forms: self.forms(stuff, cells),
            variants: self.variants(stuff),
            is_heavy,
            in_goal,
        }
    }

    fn variants(&self, stuff: Stuff) -> Vec<u32> {
        let has_values = |kind: &Kind| !self.rules.mechanics.catalog[*kind].attributes.is_empty();
        let Some(kind) = stuff.kind().filter(has_values) else { return vec![0] };
        let drawn = std::iter::once(&self.base.start).chain(&self.base.picture).flat_map(|things| {
            let pieces = things.pieces.iter().map(|it| (it.kind, it.variant));
            pieces.chain(things.terrain.iter().map(|it| (it.kind, it.variant)))
        });
        let drawn: Vec<u32> = drawn.filter(|it| it.0 == kind).map(|it| it.1).unique().collect();
        let choices = [drawn, self.rules.format.variants_of(kind, FIRST_VALUES)];
        let least = |at: usize| if at == 0 { 2 } else { 1 };
        choices.into_iter().enumerate().find(|(at, it)| it.len() >= least(*at)).map_or(vec![0], |it| it.1)
    }

    fn asked(&self, stuff: Stuff, stock: &Stock) -> Result<Supply, Error> {
        let (name, placed) = (quoted(&stock.name), self.placed(stuff, stock.cells));
        let small = |number: u64| number.min(u64::from(u32::MAX)) as usize;
        let Interval { least, most } = stock.amount;
        let most =
            most.map_or(Some(2 * self.room()), |most| small(most).checked_sub(placed)).ok_or_else(|| {
                let help = "--pieces counts the whole level, with what the template has".to_owned();
                refusal(format!("the template has {placed} {name} already"), help)
            })?;
        let least = small(least).saturating_sub(placed);
        let supply = self.supply(stuff, (least, most.min(2 * self.room()).max(least)), stock.cells);
        if supply.forms.is_empty() && supply.least > 0 {
            let size = stock.cells.map(|cells| format!(" of {cells} cells")).unwrap_or_default();
            return Err(refusal(format!("no {name}{size} can be drawn on this board"), None));
        }
        Ok(supply)
    }

    /// For what `--pieces` doesn't mention.
    fn usual(&self, name: &str, stuff: Stuff) -> Supply {
        let (request, room) = (self.request, self.room());
        let (placed, supply) = (self.placed(stuff, None), self.supply(stuff, (0, 0), None));
        let (is_free, is_blank) = (request.pieces.is_empty(), request.template.is_none());
        let exactly = |total: usize| (total.saturating_sub(placed), total.saturating_sub(placed));
        let fate = stuff.kind().map(|kind| self.rules.mechanics.catalog[kind].fate).unwrap_or_default();
        let (least, most) = match (stuff, &self.base.picture) {
            (Stuff::Piece(kind), Some(picture)) if !fate.made && !fate.removed => {
                exactly(picture.pieces.iter().filter(|it| it.kind == kind).count())
            }
            (Stuff::Target, _) => exactly(1),
            (Stuff::Piece(_), None) if fate.told_apart => exactly(room.saturating_sub(1)),
            _ if request.hardest || placed > 0 => (0, 0),
            _ if supply.in_goal => (1, room),
            (Stuff::Piece(_), _) if !is_free => (0, 0),
            (Stuff::Piece(_), _) => (usize::from(self.rules.mechanics.reads.picture && fate.moves), room),
            (Stuff::Wall, _) if self.rules.format.layout().size().is_some() || name != "wall" => (0, 0),
            (Stuff::Wall | Stuff::EdgeWall, _) if !is_blank => (0, 0),
            _ if is_blank || is_free => (0, room),
            _ => (0, 0),
        };
        Supply { least, most, ..supply }
    }

    /// Narrows the supplies of one stuff to what the rules and the legend allow.
    fn fit_to_rules(&self, name: &str, stuff: Stuff, own: &mut [Supply]) -> Result<(), Error> {
        let placed = self.placed(stuff, None);
        let count = stuff.kind().map(|kind| self.rules.mechanics.catalog[kind].count);
        let symbols = match stuff {
            Stuff::Piece(kind) => self.name_count(kind),
            Stuff::Target => self.rules.format.target_names().len().max(placed),
            _ => usize::MAX,
        };
        let allowed = count.and_then(|count| count.most()).map_or(usize::MAX, |most| most as usize);
        let needed = count.map_or(usize::from(stuff == Stuff::Target), |count| count.least() as usize);
        let is_asked = |stock: &Stock| self.find(&stock.name, &self.known()).is_ok_and(|it| it == stuff);
        if let ([only], false) = (&mut *own, self.request.pieces.iter().any(is_asked)) {
            let least = only.least.min(allowed.min(symbols).saturating_sub(placed));
            only.least = least.max(needed.saturating_sub(placed));
            only.most = only.most.max(only.least);
        }
        let fewest = placed + own.iter().map(|supply| supply.least).sum::<usize>();
        let most = placed + own.iter().map(|supply| supply.most).sum::<usize>();
        if fewest > allowed || most < needed {
            let rule = count.map_or_else(|| "at least 1".into(), |count| count.to_string());
            let found = if fewest > allowed { fewest } else { most };
            return Err(refusal(format!("a board has {rule} {}, not {found}", quoted(name)), None));
        }
        // Pieces' names are only counted as far as the board has room, which is checked later.
        if fewest > symbols && (stuff == Stuff::Target || fewest <= self.room()) {
            let message = format!("the legend has symbols for {symbols} {}, not {fewest}", quoted(name));
            return Err(refusal(message, None));
        }
        let spare = allowed.min(symbols).saturating_sub(fewest);
        own.iter_mut().for_each(|supply| supply.most = supply.most.min(supply.least.saturating_add(spare)));
        if let [only] = own {
            only.least = only.least.max(needed.saturating_sub(placed));
        }
        Ok(())
    }

    fn check_room(&self, supplies: &[Supply]) -> Result<(), Error> {
        let fills = |supply: &&Supply| matches!(supply.stuff, Stuff::Wall | Stuff::Piece(_));
        let area = |supply: &Supply| supply.least * supply.forms[0].len();
        let placed: usize = self.base.start.pieces.iter().map(|piece| piece.cells.len()).sum();
        let shared = self.base.topology.geometry == Geometry::Places;
        let solid = if shared { 0 } else { placed + supplies.iter().filter(fills).map(area).sum::<usize>() };
        let flat =
            supplies.iter().map(|it| it.least / if shared || it.stuff.edge().is_some() { 64 } else { 1 });
        let (needed, room) = (flat.fold(solid, usize::max), self.room());
        if needed > room {
            return Err(refusal(
                format!("the board has too few open cells: {room}, where these pieces need {needed}"),
                Some("walls, such as one all round the board, count towards its size".to_owned()).filter(
                    |_| room < self.base.topology.len() && self.base.topology.geometry == Geometry::Square,
                ),
            ));
        }
        Ok(())
    }

    /// Unless a size is given: the two smallest that the rules allow, or the smallest for a lone piece.
    fn forms(&self, stuff: Stuff, cells: Option<u32>) -> Vec<Form> {
        let topology = &self.base.topology;
        let Stuff::Piece(kind) = stuff else { return forms(Shape::Single, cells.unwrap_or(1), topology) };
        let info = &self.rules.mechanics.catalog[kind];
        let smallest = match info.shape {
            Shape::Line(least, _) => least.max(1),
            Shape::Rectangle(width, height) => width.saturating_mul(height),
            Shape::Single | Shape::Any | Shape::Scattered => 1,
        };
        let usual = smallest..=smallest.saturating_add((info.count.most() != Some(1)).into());
        let sizes = cells.map_or(usual, |cells| cells..=cells);
        let mut all: Vec<Form> = sizes.flat_map(|size| forms(info.shape, size, topology)).collect();
        let pictured = self.base.picture.iter().flat_map(|picture| &picture.pieces);
        for piece in pictured.filter(|piece| piece.kind == kind && cells.is_none()) {
            let form = form_of(&piece.cells, topology);
            all.extend((!all.contains(&form)).then_some(form));
        }
        all
    }
}
