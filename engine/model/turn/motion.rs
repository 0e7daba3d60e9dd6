//! Moving pieces. Every landing goes through the modifiers, which may forbid it, price it or add to it.

use smallvec::SmallVec;

use super::{Draft, Few, Lifted, Modifier, Refusal, Step, Turn, Until};
use crate::model::{Cell, Cells, Direction, Edge, Geometry, Kind, Thing};

impl<'a> Turn<'a> {
    pub(super) fn modifiers_of(&self, piece: Thing) -> SmallVec<[&'a dyn Modifier; 4]> {
        let entries = self.modifiers.iter().map(|&index| &self.rules.modifiers[index as usize]);
        entries.filter(|entry| self.is_among(piece, &entry.pieces)).map(|entry| &*entry.plugin).collect()
    }

    /// Takes up a piece that is there. Lift several before landing any, and they can swap cells.
    pub fn lift(&mut self, piece: Thing) -> Lifted {
        self.may(self.kind(piece), "moves", |fate| fate.moves);
        let piece = self.top(piece);
        let lifted =
            Lifted { piece, origin: self.draft.origin(piece), is_mover: self.draft.mover == Some(piece) };
        self.take_away(piece);
        lifted
    }

    /// Makes a piece in the air over a cell, so that it takes a step as it lands.
    ///
    /// # Errors
    /// If the plugin didn't declare that it makes and moves this kind.
    pub(crate) fn make_lifted(&mut self, kind: Kind, over: Cell) -> Result<Lifted, Refusal> {
        let sort = self.made_sort(kind).filter(|_| self.may(kind, "moves", |fate| fate.moves));
        Ok(Lifted {
            piece: Thing { cell: over, sort: sort.ok_or(Refusal(()))? },
            origin: None,
            is_mover: false,
        })
    }

    /// Puts a lifted piece down with its first cell here, and says where it ends up.
    ///
    /// # Errors
    /// If it doesn't fit, a wall is on an edge that it crosses, or a modifier forbids the step.
    pub fn land(
        &mut self,
        lifted: Lifted,
        cell: Cell,
        direction: Option<Direction>,
    ) -> Result<Thing, Refusal> {
        let piece = Thing { cell, ..lifted.piece };
        if !self.drafts && self.is_plain_at(lifted.piece, cell) && self.scenery.topology().edges.is_empty() {
            return self.land_plainly(piece, lifted.is_mover, direction);
        }
        let step = self.touch_down(lifted, cell, direction)?;
        self.after_landing(&step)
    }

    /// A landing, up to the modifiers' `after`.
    fn touch_down(
        &mut self,
        lifted: Lifted,
        cell: Cell,
        direction: Option<Direction>,
    ) -> Result<Step, Refusal> {
        let Lifted { piece, origin, is_mover } = lifted;
        let mut step = Step { from: piece, to: Thing { cell, sort: self.sort(piece) }, direction };
        if is_mover || origin.is_none() && self.aim.is_none() {
            self.aim = Some(cell);
        }
        if !self.scenery.is_on_board(step.to) || self.edges(&step).contains(&Edge::Wall) {
            return Err(self
                .refuse(|turn| format!("{} would run into a wall or off the board", turn.describe(piece))));
        }
        let modifiers = self.modifiers_of(piece);
        modifiers.iter().try_for_each(|modifier| modifier.permit(self, &step))?;
        modifiers.iter().try_for_each(|modifier| modifier.enter(self, &step))?;
        step.to = self.set_down(step.to, origin)?;
        if is_mover {
            self.draft.mover = Some(step.to);
            direction.into_iter().for_each(|direction| self.draft.course.follow(direction));
        }
        Ok(step)
    }

    fn after_landing(&mut self, step: &Step) -> Result<Thing, Refusal> {
        let (mut step, mut now) = (*step, step.to);
        for modifier in self.modifiers_of(step.from) {
            now = Some(modifier.after(self, &step)?).filter(|&after| after != step.to).unwrap_or(now);
            // The next modifier must see the piece with its new values.
            step.to = if now.cell == step.to.cell { now } else { step.to };
        }
        Ok(now)
    }

    /// Moves a piece one cell, with its whole body if it is part of one, and says where it ends up.
    ///
    /// # Errors
    /// If something is in the way, or a modifier forbids the step.
    #[inline]
    pub fn step(&mut self, piece: Thing, direction: Direction) -> Result<Thing, Refusal> {
        let cell = self.ahead(piece.cell, direction)?;
        if self.has_body(piece) {
            return self.step_body(piece, direction, &[]);
        }
        self.go(piece, cell, Some(direction))
    }

    /// As [`step`](Self::step), and pushes all such pieces that are in the way, and all in theirs.
    pub(crate) fn step_body(
        &mut self,
        piece: Thing,
        direction: Direction,
        pushes: &[Kind],
    ) -> Result<Thing, Refusal> {
        let mut train = Few::new();
        self.add_body(piece, &mut train);
        if !pushes.is_empty() {
            self.extend_train(&mut train, 0, direction, pushes);
        }
        self.step_together(&mut train, direction).map_err(|_| Refusal(())).map(|()| train[0])
    }

    /// Lifts one piece and lands it.
    #[inline]
    pub(crate) fn go(
        &mut self,
        piece: Thing,
        cell: Cell,
        direction: Option<Direction>,
    ) -> Result<Thing, Refusal> {
        if self.explain || !self.is_plain_at(piece, cell) {
            return self.lift_and_land(piece, cell, direction);
        }
        if self.occupied(cell) {
            self.aim = Some(cell).filter(|_| self.draft.mover == Some(piece)).or(self.aim);
            return Err(Refusal(()));
        }
        Ok(self.shift(piece, cell, direction))
    }

    fn lift_and_land(
        &mut self,
        piece: Thing,
        cell: Cell,
        direction: Option<Direction>,
    ) -> Result<Thing, Refusal> {
        let lifted = self.lift(piece);
        self.land(lifted, cell, direction)
    }

    /// Moves some pieces one cell each, all at once, and replaces each by where it ends up. The modifiers'
    /// `after` runs once all have landed. The error is the piece that can't go.
    pub(crate) fn step_together(&mut self, pieces: &mut [Thing], direction: Direction) -> Result<(), Thing> {
        let mut cells = SmallVec::<[Cell; 16]>::new();
        for &piece in pieces.iter() {
            cells.push(self.ahead(piece.cell, direction).map_err(|_| piece)?);
        }
        self.go_together(pieces, &cells, Some(direction))
    }

    fn go_together(
        &mut self,
        pieces: &mut [Thing],
        cells: &[Cell],
        direction: Option<Direction>,
    ) -> Result<(), Thing> {
        if !self.drafts && pieces.iter().zip(cells).all(|(&piece, &cell)| self.is_plain_at(piece, cell)) {
            return self.shift_together(pieces, cells, direction);
        }
        let lifted: SmallVec<[Lifted; 8]> = pieces.iter().map(|&piece| self.lift(piece)).collect();
        let mut steps = SmallVec::<[Step; 8]>::new();
        for (at, piece) in lifted.into_iter().enumerate() {
            steps.push(self.touch_down(piece, cells[at], direction).map_err(|_| pieces[at])?);
        }
        for (piece, step) in pieces.iter_mut().zip(&steps) {
            *piece =
                if self.is_there(step.to) { self.after_landing(step).map_err(|_| *piece)? } else { step.to };
        }
        Ok(())
    }

    /// Takes whatever piece is in the first cell of each pair to the second, all at once. The second cells must be
    /// the first ones in another order. If that is all that a rule does, it compiles to a single operator.
    pub(crate) fn permute(
        &mut self,
        pairs: &[(Cell, Cell)],
        direction: Option<Direction>,
    ) -> Result<(), Refusal> {
        if self.is_tracing() && self.rules.rule(self.rule).footprint.permutes {
            self.permutation = pairs.to_vec();
            return Ok(());
        }
        let (mut pieces, mut cells) = (Few::new(), SmallVec::<[Cell; 16]>::new());
        for &(from, to) in pairs.iter().filter(|(from, to)| from != to) {
            match self.piece_at(from) {
                Some(piece) if self.scenery.info(piece).offset_bits != Some(1) => {
                    return Err(self.refuse_for(from));
                }
                Some(piece) => (pieces.push(piece), cells.push(to)).0,
                None => {}
            }
        }
        self.go_together(&mut pieces, &cells, direction).map_err(|_| Refusal(()))
    }

    /// A [`step`](Self::step) and a [`glide`](Self::glide), if the piece can make them. Says whether it did.
    #[inline]
    pub(crate) fn try_slide(&mut self, piece: Thing, direction: Direction, until: &Until) -> bool {
        match self.plain_end(piece, direction, until) {
            Some(end) if end == piece.cell => false,
            Some(end) => self.shift(piece, end, Some(direction)) != piece,
            None => self
                .attempt(|turn| turn.step(piece, direction).and_then(|it| turn.glide(it, direction, until)))
                .is_ok(),
        }
    }

    /// Keeps a piece going that has just made a step, and says where it stops.
    ///
    /// # Errors
    /// If it never stops, or not as `until` demands.
    pub fn glide(&mut self, mut piece: Thing, direction: Direction, until: &Until) -> Result<Thing, Refusal> {
        if matches!(until, Until::NextCell) {
            return Ok(piece);
        }
        // A modifier may have taken it off the board.
        let may_be_gone =
            |turn: &Self, piece| !turn.modifiers.is_empty() && turn.scenery.info(piece).fate.removed;
        if may_be_gone(self, piece) && !self.is_there(piece) {
            return Ok(piece);
        }
        if let Some(end) = self.plain_end(piece, direction, until) {
            return Ok(if end == piece.cell { piece } else { self.shift(piece, end, Some(direction)) });
        }
        let (mut earlier, mut steps) = (None, 0_usize);
        loop {
            if matches!(until, Until::Hits(stoppers) if self.faces(piece, direction, stoppers)) {
                return Ok(piece);
            }
            match self.glides_on(piece, until).then(|| self.attempt(|turn| turn.step(piece, direction))) {
                Some(Ok(next)) if may_be_gone(self, next) && !self.is_there(next) => return Ok(next),
                Some(Ok(next)) => piece = next,
                _ => break,
            }
            // Teleporters can make a loop, which Brent's cycle detection finds: compare with a copy
            // taken at each power of two. Short slides aren't worth the copy.
            steps += 1;
            let is_as = |(then, draft, moment): &(Thing, Draft, usize)| {
                let is_same =
                    self.field.as_ref().map(|field| *then == piece && !field.has_changed_since(*moment));
                is_same.unwrap_or_else(|| *then == piece && self.draft.changes_as(draft))
            };
            if earlier.as_ref().is_some_and(is_as) {
                return Err(self.refuse(|turn| format!("{} would never stop", turn.describe(piece))));
            }
            if steps >= 32 && steps.is_power_of_two() {
                earlier =
                    Some((piece, self.draft.clone(), self.field.as_ref().map_or(0, |field| field.now())));
            }
        }
        match until {
            Until::Hits(stoppers) => Err(self.refuse(|turn| {
                format!("no {} would stop {}", turn.names(stoppers, "or"), turn.describe(piece))
            })),
            _ => Ok(piece),
        }
    }

    /// Whether a gliding piece tries another step from where it is.
    pub(super) fn glides_on(&mut self, piece: Thing, until: &Until) -> bool {
        match until {
            Until::NextCell => false,
            Until::Off(terrain) => self.cells_of(piece).all(|cell| self.has(terrain, cell)),
            Until::Blocked | Until::Hits(_) => true,
        }
    }

    /// Whether one of these kinds is right in front of the piece.
    fn faces(&mut self, piece: Thing, direction: Direction, kinds: &[Kind]) -> bool {
        let mut body = Few::new();
        self.add_body(piece, &mut body);
        body.into_iter().any(|piece| self.front(piece, direction).any(|cell| self.has(kinds, cell)))
    }

    /// The cells that a piece would enter with one step.
    pub fn front(&self, piece: Thing, direction: Direction) -> impl Iterator<Item = Cell> + use<'a> {
        let scenery = self.scenery;
        let next = self.cells_of(piece).filter_map(move |cell| scenery.neighbour(cell, direction));
        next.filter(move |&cell| !scenery.covers(piece, cell))
    }

    /// The cells that the piece covers after the step and didn't before.
    pub fn entered(&self, step: &Step) -> impl Iterator<Item = Cell> + use<> {
        self.beyond(step.to, step.from).into_iter()
    }

    /// The cells that the piece covered before the step and doesn't after.
    pub fn vacated(&self, step: &Step) -> impl Iterator<Item = Cell> + use<> {
        self.beyond(step.from, step.to).into_iter()
    }

    /// The cells that `piece` covers and `other` doesn't.
    fn beyond(&self, piece: Thing, other: Thing) -> Cells {
        // An exit that leads back to its own place leaves it and enters it again.
        let loops = piece.cell == other.cell;
        self.cells_of(piece).filter(|&cell| loops || !self.scenery.covers(other, cell)).collect()
    }

    /// The edges that a step crosses.
    fn edges(&self, step: &Step) -> SmallVec<[Edge; 4]> {
        let topology = self.scenery.topology();
        let mut edges = SmallVec::new();
        let (Geometry::Edged, Some(direction)) = (topology.geometry, step.direction) else { return edges };
        for (from, to) in self.cells_of(step.from).zip(self.cells_of(step.to)) {
            let line = std::iter::successors(Some(from), |&cell| topology.shifted(cell, direction));
            edges.extend(line.take_while(|&cell| cell != to).map(|cell| topology.edge(cell, direction)));
        }
        edges
    }

    /// Whether the step crosses an edge of this kind.
    pub fn crosses(&self, step: &Step, kind: Kind) -> bool {
        self.edges(step).contains(&Edge::Kind(kind))
    }

    /// Whether the step enters a terrain, or crosses an edge, of this kind.
    pub fn meets(&mut self, step: &Step, kind: Kind) -> bool {
        self.crosses(step, kind) || self.entered(step).any(|cell| self.has(&[kind], cell))
    }
}
