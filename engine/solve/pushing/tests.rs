//! Each bound and pruning against the true distances, on random rooms.

use std::collections::{HashMap, VecDeque};

use super::agenda::{Agenda, Errand};
use super::astar::PushProof;
use super::corrals::urgent_boxes;
use super::features::{FeatureStyle, Surveyor};
use super::fess::{FeatureSearch, PushEnd};
use super::judge::Judge;
use super::perimeter::Perimeter;
use super::yard::{Yard, YardState};
use super::{PushLevel, PushSolver};
use crate::compile::{Machine, Scope};
use crate::model::plugins::kit::TestGame;
use crate::search::satisficing::SearchEnd;
use crate::search::{Algorithm, Budget, Cost, Limit, MemoryBudget, Solver};
use crate::solve::GoalFacts;
use crate::solve::reasons::Reason;
use crate::solve::tests::cases::{Dice, Sketch, Tiling, seeds};

const FIELDS: &str = "pieces: { 'player': (), 'box': () }, metrics: { 'pushes': (costs: { 'Walk': 0 }) },
    legend: {
        '.': Empty, '#': Wall, '@': Piece('player'), '$': Piece('box'), 'x': Terrain('goal'), '~': Terrain('mud'),
        '*': [Piece('box'), Terrain('goal')], '+': [Piece('player'), Terrain('goal')],
    },";
const USUAL: &str =
    "moves: [Walk('player'), Push(piece: 'player', pushes: 'box')], goal: AllOn('box', 'goal')";

fn game(tiling: Tiling, fields: &str, board: &str) -> TestGame {
    TestGame::new(
        &format!("Rules(format: 1, {}, {FIELDS} {fields})", tiling.fields()).replace('\'', "\""),
        board,
    )
}

fn with_level<T>(game: &TestGame, work: impl FnOnce(&PushLevel) -> T) -> Option<T> {
    let machine = Machine::compile(&game.level, Scope::Reachable, &Budget::unlimited()).ok()?;
    PushLevel::of(&machine, &GoalFacts::alternatives(&machine.program)).map(|level| work(&level))
}

/// Rooms of several shapes, some with mirror images and some with pushes in only a few directions.
fn each_room(count: u64, mut check: impl FnMut(&TestGame, &PushLevel, &str)) {
    for seed in seeds(count) {
        let dice = &mut Dice::new(seed);
        let tiling = dice.pick(&[Tiling::Square, Tiling::Square, Tiling::Square, Tiling::Edged, Tiling::Hex]);
        let (width, height) = (dice.between(5, 6), dice.between(4, 5));
        let mut sketch = Sketch::new(tiling, width, height);
        let is_mirrored = dice.one_in(4);
        for _ in 0..if is_mirrored { 2 } else { dice.between(2, 4) } {
            let (row, column) = (dice.between(1, height - 2) * width, dice.between(1, width - 2));
            sketch.cells[row + column] = dice.pick(&['$', '$', '*']);
        }
        let goals = "x".repeat(sketch.cells.iter().filter(|&&cell| cell == '$').count());
        sketch.scatter(&dice.fill(&format!("{goals}<#¦##¦###¦#####>")), dice);
        for row in sketch.cells.chunks_mut(width).filter(|_| is_mirrored) {
            (0..width / 2).for_each(|column| row[width - 1 - column] = row[column]);
        }
        sketch.scatter("@", dice);
        sketch.fence("|||", dice);
        let fields = dice.fill(
            "moves: [Walk('player'), Push(piece: 'player', pushes: 'box'<, directions: [Horizontal]¦¦¦¦¦¦¦>)],
            goal: <AllOn('box', 'goal')¦Covered('goal', 'box')>",
        );
        let (board, game) = (sketch.text(), game(tiling, &fields, &sketch.text()));
        with_level(&game, |level| check(&game, level, &format!("{fields}\n{board}")));
    }
}

fn successors(yard: &Yard, mut state: YardState) -> Vec<(u16, u16, YardState)> {
    let reach = yard.settle(&mut state);
    let after = |(from, push): (u16, super::yard::Shove)| {
        let mut next = state.after(from, push.to, from);
        yard.settle(&mut next);
        (from, push.to, next)
    };
    yard.open_pushes(state.boxes, state.boxes, reach).map(after).collect()
}

/// Every state that can be reached, in a fixed order, and the pushes that each needs if it can be solved.
fn distances(yard: &Yard) -> (Vec<YardState>, HashMap<YardState, Cost>) {
    let mut states = vec![yard.start];
    yard.settle(&mut states[0]);
    let (mut earlier, mut at) = (HashMap::from([(states[0], Vec::new())]), 0);
    while let Some(&state) = states.get(at) {
        for (.., next) in successors(yard, state) {
            states.extend((!earlier.contains_key(&next)).then_some(next));
            earlier.entry(next).or_default().push(state);
        }
        at += 1;
    }
    let mut open: VecDeque<_> =
        states.iter().filter(|it| it.boxes == yard.targets).map(|&it| (it, 0)).collect();
    let mut distances = HashMap::new();
    while let Some((state, distance)) = open.pop_front() {
        if *distances.entry(state).or_insert(distance) == distance {
            open.extend(earlier.remove(&state).into_iter().flatten().map(|before| (before, distance + 1)));
        }
    }
    (states, distances)
}

#[test]
fn no_bound_is_too_high_and_no_pruning_loses_the_optimum() {
    let (mut shut, mut urgent, mut raised, budget) = (0, 0, 0, Budget::unlimited());
    each_room(150, |_, PushLevel { yard, mirrors, .. }, case| {
        let (states, distances) = distances(yard);
        let (mut plain, mut judge) = (Judge::new(yard, &budget).unwrap(), Judge::new(yard, &budget).unwrap());
        (0..3).for_each(|_| judge.deepen(u64::MAX).unwrap());
        let mut perimeter = Perimeter::new(yard, mirrors, &budget).unwrap();
        perimeter.widen(100).unwrap();
        for mut state in states {
            let (reach, distance) = (yard.settle(&mut state), distances.get(&state).copied());
            let bound = judge.bound(&state, reach).unwrap();
            let is_shut = bound.is_some() && judge.is_shut_in(&state, reach).unwrap();
            shut += usize::from(is_shut);
            let Some(distance) = distance else { continue };
            assert!(!is_shut && bound.is_some_and(|bound| bound <= distance), "{case}");
            let far = perimeter.bound(yard.key(&mirrors.least(&state, reach), &mut Vec::new()));
            assert!(far.is_some_and(|far| far <= distance), "{case}");
            raised += usize::from(bound > plain.bound(&state, reach).unwrap());
            let (movers, mut is_kept) = (urgent_boxes(yard, state.boxes, reach), distance == 0);
            for (from, to, next) in successors(yard, state) {
                let Some(&rest) = distances.get(&next) else { continue };
                let estimate = judge.rise(from, to, from).map(|rise| bound.unwrap() as i64 + rise);
                assert!(estimate.is_some_and(|estimate| estimate <= rest as i64), "{case}");
                is_kept |= movers.has(from) && rest + 1 == distance;
                urgent += usize::from(!movers.has(from));
            }
            assert!(is_kept, "{case}");
        }
    });
    assert!(
        shut > 10 && urgent > 10 && raised > 10,
        "{shut} corrals, {urgent} pushes put off, {raised} conflicts"
    );
}

#[test]
fn every_search_agrees_with_plain_search() {
    let (mut solved, mut mirrored, budget) = (0, 0, Budget::unlimited());
    each_room(150, |game, level, case| {
        let plain = game.level.solve(&Solver::new().algorithm(Algorithm::Dijkstra)).unwrap();
        let optimum = plain.outcome.solution().map(|solution| solution.cost);
        assert_eq!(game.optimum(), optimum, "{case}");
        let reason = game.level.reason(&budget);
        assert!(
            optimum.is_none() || matches!(reason, Reason::Exhausted | Reason::NoMove),
            "{reason:?}\n{case}"
        );
        let (yard, judge) = (&level.yard, &mut Judge::new(&level.yard, &budget).unwrap());
        let cost = |end| match end {
            PushEnd::Found(stops) => Some(level.path(&stops, &budget).unwrap().cost()),
            PushEnd::Exhausted | PushEnd::AllowanceUsed => None,
        };
        let mut proof = PushProof::new(yard, &level.mirrors, &budget).unwrap();
        // In short turns, so that the perimeter grows in between.
        let mut turns = std::iter::repeat_with(|| proof.advance(judge, 8).unwrap());
        assert_eq!(
            turns.find(|end| !matches!(end, PushEnd::AllowanceUsed)).and_then(cost),
            optimum,
            "{case}"
        );
        let found = PushSolver::new(level, &budget).unwrap().find(u64::MAX >> 8).unwrap();
        assert_eq!(matches!(found, SearchEnd::Found(_)), optimum.is_some(), "{case}");
        let Some(optimum) = optimum.filter(|&optimum| optimum > 0) else { return };
        let surveyor = Surveyor::new(yard, &budget).unwrap();
        for (most, expected) in [(optimum, Some(optimum)), (optimum - 1, None)] {
            let mut search = FeatureSearch::new(yard, FeatureStyle::ALL[0], most, &budget).unwrap();
            assert_eq!(cost(search.advance(judge, &surveyor, u64::MAX).unwrap()), expected, "{case}");
        }
        solved += 1;
        mirrored += usize::from(level.mirrors.order() > 1);
    });
    assert!(solved > 15 && mirrored > 0, "{solved} solved, {mirrored} mirrored");
}

#[test]
fn a_variant_that_breaks_a_condition_is_no_pushing_level() {
    let cost = |fields: &str| {
        with_level(&game(Tiling::Square, fields, "......\n.$$.x.\n.@~.x.\n......\n"), |level| level.push_cost)
    };
    assert_eq!(cost(USUAL), Some(Some(1)));
    assert_eq!(
        cost(&format!("{USUAL}, modifiers: [TerrainCost(costs: {{ 'mud': 3 }})]")).map(|_| ()),
        Some(())
    );
    for (usual, changed) in [
        ("'box')]", "'box'), Pull(piece: 'player', pulls: 'box')]"),
        ("pushes: 'box'", "pushes: 'box', most: 2"),
        ("pushes: 'box'", "pushes: 'box', until: Blocked"),
        ("pushes: 'box'", "pushes: 'box', directions: All"),
        ("pushes: 'box'", "pushes: 'box', when: Not(Adjacent('box', 'box'))"),
        ("goal: AllOn('box', 'goal')", "goal: All(AllOn('box', 'goal'), On('player', 'mud'))"),
        ("goal: AllOn('box', 'goal')", "goal: On('box', 'goal')"),
        ("goal:", "modifiers: [OneWay(ways: { 'mud': Right })], goal:"),
        ("goal:", "forbid: [On('box', 'mud')], goal:"),
        ("goal:", "reactions: [Pattern(before: ['box+mud'], after: ['empty'])], goal:"),
    ] {
        assert_eq!(cost(&USUAL.replacen(usual, changed, 1)), None, "{changed}");
    }
}

#[test]
fn distances_and_the_agenda_count_against_the_memory_limit() {
    let within = |bytes| Budget::start(&Solver::new().memory(MemoryBudget::new(bytes)));
    let refusal = |level: &PushLevel| Judge::new(&level.yard, &within(200)).err();
    assert_eq!(
        with_level(&game(Tiling::Square, USUAL, "......\n.$$.x.\n.@..x.\n......\n"), refusal),
        Some(Some(Limit::Memory))
    );
    let (budget, errand) =
        (within(1 << 20), Errand { weight: 0, rank: 0, from: 0, to: 1, walker: 0, shoves: 1 });
    let mut agenda = Agenda::new(&budget);
    let added = (0..1 << 20).take_while(|&state| agenda.add(0, state, 0, &mut [errand]).is_ok()).count();
    // Each has an errand of 24 bytes, and a place of 32 in its class's queue.
    assert!((1000..(1 << 20) / 56).contains(&added), "{added}");
}
