//! Touching pieces that are alike, taken as one thing.

use serde::Deserialize;
use smallvec::{SmallVec, smallvec};

use crate::model::{
    Amount, AtStart, Attribute, CompassPoint, Directions, Few, Kind, MoveRule, NativeEffect, Pieces, Refusal,
    Terrains, Thing, Ties, Turn, Uses, ValueSource,
};

#[derive(Deserialize)]
enum GroupChange {
    Vanish,
    Fuse,
    Change(String),
}

plugin! {
    /// A touching group of alike pieces is removed, recoloured or fused. A reaction takes all such groups at once.
    #[example = r#"Group(piece: "tile", then: Vanish, size: AtLeast(2))"#]
    #[words = "a touching group in which {every piece:and} is alike[ vanishes{then=Vanish}][ becomes one body{then=Fuse}]"]
    struct Group {
        /// the pieces; a snake's group is its body
        piece: Pieces,
        /// Vanish; Change("colour"), to another value that the board has; or Fuse, into one rigid body
        then: GroupChange,
        /// how many pieces it must have: 3, (2, 4), AtLeast(2) (default: any number)
        size: Option<Amount>,
        /// only a group with a piece on one of these terrains
        #[serde(default)]
        on: Terrains,
        /// which cells touch (default: Sides)
        #[serde(default)]
        directions: Directions,
    }
    prepared {
        attribute: Option<Attribute>,
        is_reaction: bool,
    }
}

/// A bit for each cell that a flood fill has reached.
type Reached = SmallVec<[u64; 4]>;

/// Marks a piece's cell, and says whether it wasn't yet.
fn reach(reached: &mut Reached, piece: Thing) -> bool {
    let (word, bit) = (&mut reached[piece.cell().index() / 64], 1 << (piece.cell().index() % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

impl Group {
    /// Replaces `group` with that of a piece, by flood fill. It is empty if the piece was reached before.
    fn fill(&self, turn: &mut Turn, piece: Thing, reached: &mut Reached, group: &mut Few) {
        group.clear();
        if matches!(turn.scenery().info(piece).ties, Ties::Head | Ties::Segment) {
            turn.add_body(piece, group);
            return group.retain(|piece| reach(reached, *piece));
        }
        if reach(reached, piece) {
            group.push(piece);
        }
        let (sides, mut next) = (self.directions.on(turn.scenery().geometry()), 0);
        while let Some(&member) = group.get(next) {
            for &side in sides {
                let other = turn.neighbour(member.cell(), side).and_then(|cell| turn.piece_at(cell));
                if let Some(other) =
                    other.filter(|&other| turn.are_alike(piece, other) && reach(reached, other))
                {
                    group.push(other);
                }
            }
            next += 1;
        }
    }

    #[inline]
    fn is_alone(&self, turn: &mut Turn, piece: Thing) -> bool {
        for &side in self.directions.on(turn.scenery().geometry()) {
            let Some(cell) = turn.neighbour(piece.cell(), side) else { continue };
            if turn.piece_at(cell).is_some_and(|other| turn.are_alike(piece, other)) {
                return false;
            }
        }
        !turn.has_body(piece) && self.directions.is_default()
    }

    /// The pieces whose groups count, where that doesn't depend on the turn's piece.
    fn seeds(&self, turn: &mut Turn, seeds: &mut Few) {
        if self.on.is_empty() {
            return turn.each_located(&self.piece, |piece| seeds.push(piece));
        }
        let sorts = &turn.scenery().sorts;
        for &sort in self.on.iter().flat_map(|&kind| sorts.of_kind(kind)) {
            let roams = turn.scenery().sorts[sort].fate.roams();
            let anywhere =
                if roams { turn.scenery().placements(sort) } else { &[] }.iter().map(|it| it.cell());
            for cell in turn.drawn_cells(sort).iter().copied().chain(anywhere) {
                let piece = turn
                    .find(&self.piece, cell)
                    .filter(|piece| !seeds.contains(piece) && turn.has(&self.on, cell));
                seeds.extend(piece);
            }
        }
    }

    fn fuse(turn: &mut Turn, piece: Thing) -> Result<(), Refusal> {
        let mut links = 0;
        for (bit, &side) in (0..).zip(turn.scenery().geometry().sides()) {
            // A wall on an edge keeps pieces from fusing, but parts none that have.
            let was_tied = turn.scenery().info(piece).links >> CompassPoint::of_side(side).0 & 1 == 1;
            let next = if was_tied {
                turn.offset(piece.cell(), side.offset())
            } else {
                turn.neighbour(piece.cell(), side)
            };
            let other = next.and_then(|cell| turn.piece_at(cell));
            links |= i32::from(other.is_some_and(|other| turn.are_alike(piece, other))) << bit;
        }
        if turn.value(piece, Attribute::LINKS) == Some(links) {
            Ok(())
        } else {
            turn.set(piece, &[(Attribute::LINKS, links)]).map(drop)
        }
    }

    fn change(&self, turn: &mut Turn, group: &[Thing]) -> Result<(), Refusal> {
        match (&self.then, self.attribute) {
            (GroupChange::Fuse, _) => group.iter().try_for_each(|&piece| Self::fuse(turn, piece)),
            (_, Some(attribute)) => {
                let (scenery, own) = (turn.scenery(), turn.value(group[0], attribute));
                let values = scenery
                    .sorts
                    .relatives(group[0].sort)
                    .filter_map(|sort| scenery.sorts[sort].value(attribute));
                let mut others: SmallVec<[i32; 16]> = values.filter(|&value| Some(value) != own).collect();
                others.sort_unstable();
                others.dedup();
                let value = [(attribute, others[turn.choose(others.len())?])];
                let first = turn.set(group[0], &value)?;
                turn.note_passenger(first.sort);
                group[1..].iter().try_for_each(|&piece| turn.set(piece, &value).map(drop))
            }
            _ => {
                group.iter().for_each(|&piece| turn.remove(piece));
                Ok(())
            }
        }
    }
}

impl MoveRule for Group {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("piece", &self.piece)?;
        uses.needs_single_cells(&self.piece)?;
        uses.needs_lines(&self.directions)?;
        uses.runs_natively();
        self.is_reaction = uses.context.is_reaction;
        match &self.then {
            GroupChange::Vanish => {
                uses.removes(&self.piece);
                uses.footprint.at_start = AtStart::Refuse;
                let touching = || NativeEffect::ClearsTouching(self.directions.on(uses.geometry).to_vec());
                uses.footprint.effect = self.size.is_some_and(|size| size.least() > 1).then(touching);
            }
            GroupChange::Fuse if !self.directions.is_default() => {
                return Err("pieces fuse only by their sides".into());
            }
            GroupChange::Fuse => {
                self.piece.iter().try_for_each(|&kind| uses.ties(kind, Ties::Fused))?;
                uses.sets(&self.piece, Attribute::LINKS);
                uses.footprint.at_start = AtStart::Run;
            }
            GroupChange::Change(name) => {
                let attribute = self.attribute.insert(uses.attribute(&self.piece, name)?);
                uses.sets_from(&self.piece, *attribute, ValueSource::Drawn);
                uses.footprint.gives_value = true;
            }
        }
        Ok(())
    }

    fn movers(&self) -> &[Kind] {
        if self.is_tried_once() { &[] } else { &self.piece }
    }

    fn is_tried_once(&self) -> bool {
        self.is_reaction || !self.on.is_empty()
    }

    fn tells_actors_apart(&self) -> bool {
        false
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let (mut seeds, mut group) = (Few::new(), Few::new());
        let mut reached: Reached = smallvec![0; turn.scenery().topology().len().div_ceil(64)];
        let fits = |group: &Few| !group.is_empty() && self.size.is_none_or(|size| size.allows(group.len()));
        if self.is_reaction {
            self.seeds(turn, &mut seeds);
            if matches!(self.then, GroupChange::Fuse) && self.size.is_none() && self.on.is_empty() {
                return seeds.into_iter().try_for_each(|piece| Self::fuse(turn, piece));
            }
            // All are found before any is changed.
            let (mut groups, fits_alone) = (Vec::new(), self.size.is_none_or(|size| size.allows(1)));
            for &seed in &seeds {
                // Most pieces touch none like them, and are spared the flood fill.
                if !fits_alone && self.is_alone(turn, seed) {
                    continue;
                }
                self.fill(turn, seed, &mut reached, &mut group);
                groups.extend(fits(&group).then(|| group.clone()));
            }
            if groups.is_empty() {
                return Err(turn.refuse_silently());
            }
            return groups.iter().try_for_each(|group| self.change(turn, group));
        }
        let piece = if self.on.is_empty() {
            turn.piece()?
        } else {
            self.seeds(turn, &mut seeds);
            seeds[turn.choose(seeds.len())?]
        };
        self.fill(turn, piece, &mut reached, &mut group);
        if self.on.is_empty()
            && self.directions.is_default()
            && group.iter().any(|&it| it < piece && turn.is_among(it, &self.piece))
        {
            turn.note_duplicate()?;
        }
        match self.size.filter(|_| !fits(&group)) {
            Some(size) => Err(turn.refuse(|turn| {
                format!("the group at {} has {}, and needs {size}", turn.cell_name(piece.cell()), group.len())
            })),
            None => self.change(turn, &group),
        }
    }
}
