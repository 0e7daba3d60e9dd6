//! A [`Turn`] and the plugins that it runs.
//!
//! These definitions need each other: a move rule is handed a turn, and the turn calls the modifiers
//! whenever a piece lands, handing itself to them in turn. The turn's methods are in the other files of
//! this folder.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Assumptions, Change, Draft, Refusal, Script, Step};
use crate::model::{
    Actor, AtStart, Cell, Direction, Fault, Footprint, Join, Kind, Lists, Logic, Playfield, Position,
    Pricing, Repetition, Requirement, Scan, Scenery, Survey, Thing, Uses,
};

/// Proposes moves. Listed under `reactions`, the same rule happens by itself.
pub trait MoveRule: Send + Sync + 'static {
    /// Declares what the rule moves, makes and removes, once, as the rule file loads.
    ///
    /// # Errors
    /// Why these parameters have no meaning, in words for the file's author.
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String>;

    /// The pieces that make this move. With none, it is tried at every cell.
    fn movers(&self) -> &[Kind];

    /// Whether two tries with the same result are different moves if they are made from different
    /// cells, or by different pieces that stay where they are. It decides how solutions are counted.
    fn tells_actors_apart(&self) -> bool {
        true
    }

    /// Whether the move is about the whole board, so that it is tried only for the first of its movers, or
    /// without any, at the first cell.
    fn is_tried_once(&self) -> bool {
        false
    }

    /// Plays the move. It is run once for each way through [`Turn::choose`].
    ///
    /// # Errors
    /// A [`Refusal`] if the move is illegal. Whatever it changed is then undone.
    fn play(&self, turn: &mut Turn) -> Result<(), Refusal>;

    /// Looks a board over before it is played.
    ///
    /// # Errors
    /// Why the board doesn't suit this rule.
    fn inspect(&self, _board: &Survey) -> Result<(), String> {
        Ok(())
    }
}

/// Forbids, prices or adds to the steps of pieces, whichever rule moves them.
///
/// For each step, every modifier's `permit` runs, then every `enter`, then the piece lands if its
/// cells are free, then every `after` runs.
pub trait Modifier: Send + Sync + 'static {
    /// As [`MoveRule::prepare`].
    ///
    /// # Errors
    /// Why these parameters have no meaning.
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String>;

    /// Sees each piece where the board puts it, before the first move.
    ///
    /// # Errors
    /// A [`Refusal`] leaves the level without a solution.
    fn start(&self, _turn: &mut Turn, _piece: Thing) -> Result<(), Refusal> {
        Ok(())
    }

    /// Forbids or prices a step, before anything has been changed for it.
    ///
    /// # Errors
    /// A [`Refusal`] if the step is illegal.
    fn permit(&self, _turn: &mut Turn, _step: &Step) -> Result<(), Refusal> {
        Ok(())
    }

    /// Changes the cells that the piece is about to land on.
    ///
    /// # Errors
    /// A [`Refusal`] if the step is illegal.
    fn enter(&self, _turn: &mut Turn, _step: &Step) -> Result<(), Refusal> {
        Ok(())
    }

    /// Acts once the piece has landed, and says where it is afterwards.
    ///
    /// # Errors
    /// A [`Refusal`] if the step is illegal.
    fn after(&self, _turn: &mut Turn, step: &Step) -> Result<Thing, Refusal> {
        Ok(step.to())
    }

    /// As [`MoveRule::inspect`].
    ///
    /// # Errors
    /// Why the board doesn't suit this rule.
    fn inspect(&self, _board: &Survey) -> Result<(), String> {
        Ok(())
    }
}

/// A move or a reaction.
#[derive(Clone)]
pub(crate) struct MoveEntry {
    /// Its `name`, or else its plugin's.
    pub name: String,
    pub plugin: Arc<dyn MoveRule>,
    pub cost: u32,
    /// Tested on the position before the move.
    pub when: Option<Requirement>,
    pub footprint: Footprint,
}

#[derive(Clone)]
pub(crate) struct ModifierEntry {
    /// Its `name`, or else its plugin's.
    pub name: String,
    pub plugin: Arc<dyn Modifier>,
    /// The pieces whose steps it sees.
    pub pieces: Vec<Kind>,
    /// Tested on the position before the move.
    pub when: Option<Requirement>,
    pub footprint: Footprint,
}

/// A move rule that is played by itself after every move.
#[derive(Clone)]
pub(crate) struct Reaction {
    pub rule: MoveEntry,
    pub run: Repetition,
    pub scan: Scan,
    pub at_start: AtStart,
}

pub(in crate::model) type MoverGuards = foldhash::HashMap<Thing, Logic>;

/// The part of a level's rules that a turn needs. Rules are numbered with the moves first, and then
/// the reactions.
#[derive(Clone, Copy, Default)]
pub(in crate::model) struct Rulebook<'a> {
    pub moves: &'a [MoveEntry],
    pub reactions: &'a [Reaction],
    pub modifiers: &'a [ModifierEntry],
    /// The `when` of each rule and of each modifier, as a test on this board.
    pub rule_guards: &'a [Logic],
    pub modifier_guards: &'a [Logic],
    /// For each rule whose `when` names the mover, that test for each piece. Empty if no rule's does.
    pub mover_guards: &'a [Option<MoverGuards>],
    /// What the level's metric makes of each move.
    pub move_pricing: &'a [Pricing],
}

impl<'a> Rulebook<'a> {
    #[inline]
    pub fn rule(&self, rule: usize) -> &'a MoveEntry {
        self.moves.get(rule).unwrap_or_else(|| &self.reactions[rule - self.moves.len()].rule)
    }

    #[inline]
    pub fn mover_guards(&self, rule: usize) -> Option<&'a MoverGuards> {
        self.mover_guards.get(rule)?.as_ref()
    }

    /// Whether it is a move whose result is all that matters, and not which piece it is tried for.
    #[inline]
    pub fn ignores_actor(&self, rule: usize) -> bool {
        self.move_pricing.get(rule).is_some_and(|it| it.join == Join::Never)
            && self.mover_guards(rule).is_none()
    }

    #[inline]
    pub fn pricing(&self, rule: usize) -> Pricing {
        self.move_pricing.get(rule).copied().unwrap_or_default()
    }
}

/// Where a turn's answers come from.
#[derive(Clone, Copy)]
pub(in crate::model) enum Basis<'a> {
    Known(&'a Position),
    /// Any position at all, while a level compiles. Holds, for each cell, every thing that could cover it.
    Unknown(&'a Lists<Thing>),
    /// The turn's own playfield.
    Live,
}

/// A move in the making. A plugin asks it about the position, makes choices, and changes things.
///
/// Questions take `&mut self`, because while a level compiles, each one splits the run in two. Ask
/// only what the move depends on.
pub struct Turn<'a> {
    pub(super) rules: Rulebook<'a>,
    pub(super) scenery: &'a Scenery,
    pub(super) basis: Basis<'a>,
    /// On a `Live` basis, the position itself, which the turn changes in place.
    pub(super) field: Option<&'a mut Playfield>,
    /// The moment in the playfield that each branch starts from.
    pub(super) outset: usize,
    /// Whether `draft` lists the changes. On a playfield that is needed only to follow a run's piece.
    pub(super) drafts: bool,
    pub(super) script: Script,
    pub(super) assumptions: Assumptions,
    pub(super) draft: Draft,
    /// The draft's changes as they were when each attempt that is under way began.
    pub(super) saved: Vec<Change>,
    /// While compiling: what this branch takes the `when` of some modifiers to be, by their indices.
    pub(super) conditions: SmallVec<[(u32, bool); 2]>,
    pub(super) actor: Actor,
    pub(super) rule: usize,
    /// The indices of the modifiers whose `when` holds.
    pub(super) modifiers: SmallVec<[u32; 8]>,
    pub(super) direction: Option<Direction>,
    /// While a straight run goes on, the only direction on offer.
    pub(super) onward: Option<Direction>,
    pub(super) load: SmallVec<[Thing; 2]>,
    /// Whether all of those modifiers leave alone a step into a cell with no terrain.
    pub(super) modifiers_need_ground: bool,
    /// Within a sequence: its direction and, for a step that makes no choices of the player's, their answers.
    pub(super) input: Option<Direction>,
    pub(super) inner: Option<Box<Script>>,
    /// The whole move is illegal, whatever is tried next.
    pub(super) is_vetoed: bool,
    /// The same move is also offered for an earlier piece or cell.
    pub(super) is_duplicate: bool,
    /// It is playing a step of a sequence for the move's own piece.
    pub(super) is_own_step: bool,
    /// How often it has gone a cell ahead, on a board that wraps round.
    pub(super) strides: usize,
    /// While compiling: the cells that it has permuted.
    pub(super) permutation: Vec<(Cell, Cell)>,
    /// The product of the options in this branch's choices.
    pub(super) ways: usize,
    /// The last cell that the mover tried to enter.
    pub(super) aim: Option<Cell>,
    /// The cell given to `act_on`.
    pub(super) target: Option<Cell>,
    /// Whether a refusal's `reason` is put into words.
    pub(super) explain: bool,
    pub(super) reason: Option<String>,
    pub(super) fault: Option<Fault>,
    /// A rough count of the effort spent, by which compiling knows when to give up.
    pub(super) work: u64,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(in crate::model) fn new(
        scenery: &'a Scenery,
        rules: Rulebook<'a>,
        basis: Basis<'a>,
        explain: bool,
    ) -> Self {
        Self {
            scenery,
            rules,
            basis,
            field: None,
            outset: 0,
            drafts: true,
            script: Script::default(),
            assumptions: Assumptions::default(),
            draft: Draft::default(),
            saved: Vec::new(),
            conditions: SmallVec::new(),
            actor: Actor::Cell(Cell(0)),
            rule: 0,
            modifiers: SmallVec::new(),
            direction: None,
            onward: None,
            load: SmallVec::new(),
            modifiers_need_ground: true,
            input: None,
            inner: None,
            is_vetoed: false,
            is_duplicate: false,
            is_own_step: false,
            strides: 0,
            permutation: Vec::new(),
            ways: 1,
            aim: None,
            target: None,
            explain,
            reason: None,
            fault: None,
            work: 0,
        }
    }

    /// Records that the rules themselves are at fault. Only the first fault is kept.
    pub(super) fn blame(&mut self, problem: String) {
        self.fault.get_or_insert(Fault(problem));
    }
}

impl std::fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Turn").finish_non_exhaustive()
    }
}
