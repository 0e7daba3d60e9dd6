//! The compiled machine plays exactly as the plugins do.

use std::collections::{HashSet, VecDeque};

use super::cases::{Case, Dice, Family};
use crate::compile::{KeyBuffer, Machine, Program, Scope, Workspace};
use crate::model::plugins::kit::TestGame;
use crate::model::{GridState, Level};
use crate::search::{Budget, Cost, Puzzle, Solver};

const MOST_STATES: usize = 120;

fn sorted(mut successors: Vec<(KeyBuffer, Cost)>) -> Vec<(KeyBuffer, Cost)> {
    successors.sort();
    successors
}

/// The least cost of getting to each other position.
fn cheapest(successors: Vec<(KeyBuffer, Cost)>, from: &KeyBuffer) -> Vec<(KeyBuffer, Cost)> {
    let mut successors = sorted(successors);
    successors.retain(|(key, _)| key != from);
    successors.dedup_by(|dearer, cheaper| dearer.0 == cheaper.0);
    successors
}

/// Compares the two on the positions nearest the start, and says how many those were.
fn compare(case: &Case, machine: &Machine) -> usize {
    let start = case.game.level.start();
    assert_eq!(machine.start(), machine.key_of(start.position()), "{case}");
    let mut space = Workspace::default();
    let (mut seen, mut keys) = (HashSet::from([start.clone()]), HashSet::new());
    let mut open: VecDeque<GridState> = VecDeque::from([start]);
    while keys.len() < MOST_STATES {
        // Every other one is the newest, so that deep positions are reached too.
        let Some(state) = (if keys.len().is_multiple_of(2) { open.pop_front() } else { open.pop_back() })
        else {
            break;
        };
        let key = machine.key_of(state.position());
        let place = || format!("{case}\nat\n{}", case.game.board.draw(&state));
        assert!(keys.insert(key.clone()), "two positions share a key: {}", place());
        assert_eq!(machine.is_goal(&key), state.is_goal(), "{}", place());
        let mut packed = Vec::new();
        let expanded =
            machine.expand_distinct(&mut space, &key, &mut |next, cost| packed.push((next.into(), cost)));
        let plain = state.distinct_moves(&Budget::unlimited());
        assert_eq!(expanded.is_ok(), plain.is_ok(), "{expanded:?} {:?} {}", plain.as_ref().err(), place());
        let Ok(plain) = plain else { continue };
        let direct = plain.iter().map(|(played, next)| (machine.key_of(next.position()), played.cost));
        assert!(
            packed.iter().all(|it: &(_, _)| machine.program.uniform_cost.is_none_or(|cost| cost == it.1)),
            "{}",
            place()
        );
        let mut searched = Vec::new();
        machine.expand(&mut space, &key, |next, cost| searched.push((next.into(), cost))).unwrap();
        assert_eq!(cheapest(searched, &key), cheapest(packed.clone(), &key), "{}", place());
        assert_eq!(sorted(packed), sorted(direct.collect()), "{}", place());
        open.extend(plain.into_iter().map(|(_, next)| next).filter(|next| seen.insert(next.clone())));
    }
    keys.len()
}

/// How many cases took each path through the machine.
#[derive(Debug, Default)]
struct Coverage {
    states: usize,
    uncompiled: usize,
    sieved: usize,
    tabled: usize,
    compound: usize,
    masked: usize,
    masked_runs: usize,
    by_cell: usize,
    sorted_rosters: usize,
    two_words: usize,
    wide: usize,
}

fn compare_all(cases: impl Iterator<Item = Case>) -> Coverage {
    let mut coverage = Coverage::default();
    for case in cases.filter(|case| case.game.level.start_refusal().is_none()) {
        let scope = if case.seed % 5 == 4 { Scope::AnyPlacement } else { Scope::Reachable };
        let Ok(mut machine) = Machine::compile(&case.game.level, scope, &Budget::start(&Solver::new()))
        else {
            coverage.uncompiled += 1;
            continue;
        };
        let is_masked = (case.seed % 2 == 0 || machine.program.has_runs) && machine.prefer_occupancy();
        coverage.masked += usize::from(is_masked);
        coverage.masked_runs += usize::from(is_masked && machine.program.has_runs);
        coverage.by_cell += usize::from(machine.layout.rosters.iter().any(|roster| roster.is_cell));
        coverage.states += compare(&case, &machine);
        let Machine { program, layout, .. } = &machine;
        coverage.sieved += usize::from(machine.is_sieved());
        coverage.tabled += usize::from(!machine.is_sieved() && program.is_flat);
        coverage.compound += usize::from(!program.is_flat);
        coverage.sorted_rosters += usize::from(layout.rosters.iter().any(|roster| roster.fields.len() > 1));
        coverage.two_words += usize::from(layout.words == 2);
        coverage.wide += usize::from(layout.words > 2);
    }
    println!("{coverage:?}");
    coverage
}

#[test]
fn any_plugins_together_compile_faithfully() {
    let seen = compare_all(Family::Mixed.cases(400));
    assert!(seen.states > 8_000 && seen.uncompiled * 500 < seen.states, "{seen:?}");
    assert!(seen.sieved >= 50 && seen.compound >= 50 && seen.two_words >= 5, "{seen:?}");
}

#[test]
fn any_rules_run_natively_as_the_plugins_do() {
    let mut states = 0;
    for case in Family::Mixed.cases(200).chain(Family::Places.cases(40)).chain(Family::Wide.cases(6)) {
        let (level, budget) = (&case.game.level, Budget::start(&Solver::new()));
        // All of them, or those whose bit is set.
        let natives = (0..level.rule_guards.len())
            .filter(|&rule| case.seed % 2 == 0 || case.seed >> (rule + 1) & 1 == 1);
        if let (Ok(machine), None) = (Machine::with_natives(level, natives, &budget), level.start_refusal()) {
            states += compare(&case, &machine);
        }
    }
    assert!(states > 5_000, "{states}");
}

#[test]
fn places_compile_faithfully() {
    let seen = compare_all(Family::Places.cases(120));
    assert!(seen.states > 3_000 && seen.sieved >= 30 && seen.compound >= 10, "{seen:?}");
}

#[test]
fn near_classics_compile_faithfully() {
    let families = Family::ALL.into_iter().filter(|family| {
        ![Family::Mixed, Family::Places, Family::Wide, Family::Wider, Family::Crowded].contains(family)
    });
    let seen = compare_all(families.flat_map(|family| family.cases(12)));
    assert!(seen.states > 4_000 && seen.uncompiled == 0, "{seen:?}");
}

#[test]
fn long_keys_compile_faithfully() {
    let seen = compare_all(Family::Wide.cases(20));
    assert!(seen.sorted_rosters >= 5 && seen.wide >= 3 && seen.tabled >= 5, "{seen:?}");
}

#[test]
fn the_terms_of_format_2_compile_faithfully() {
    let seen = compare_all(Family::Wider.cases(200).chain(Family::Bodies.cases(100)));
    assert!(seen.states > 5_000 && seen.uncompiled == 0, "{seen:?}");
}

#[test]
fn occupancy_masks_play_as_the_plugins_do() {
    let seen = compare_all(Family::Tiles.cases(60).chain(Family::Robots.cases(40)));
    assert!(seen.masked >= 20 && seen.masked_runs >= 4, "{seen:?}");
}

#[test]
fn keys_with_a_field_for_each_cell_compile_faithfully() {
    let seen = compare_all(Family::Crowded.cases(16));
    assert!(seen.by_cell >= 8 && seen.uncompiled == 0, "{seen:?}");
}

#[test]
fn reused_traces_give_the_operators_that_tracing_does() {
    let operators = |level: &Level| {
        let program = Machine::compile(level, Scope::Reachable, &Budget::unlimited()).ok()?.program;
        let Program { operators, terms, clauses, links, streaks, is_branchy, .. } = program;
        Some(format!("{operators:?} {terms:?} {clauses:?} {links:?} {streaks:?} {is_branchy:?}"))
    };
    let mut compared = 0;
    let families = [Family::Mixed, Family::Wider, Family::Boxes, Family::Tiles, Family::Pegs, Family::Robots];
    for case in families.into_iter().flat_map(|family| family.cases(10)) {
        // Later positions of one game are levels on the same board, some with fewer pieces.
        let (mut state, dice) = (case.game.level.start(), &mut Dice::new(case.seed));
        for _ in 0..5 {
            let text = case.game.board.draw(&state).text().to_owned();
            if let Ok(alone) = TestGame::load(&case.rules, &text) {
                let in_pack = case.game.rules.level(&case.game.rules.board(&text).unwrap()).unwrap();
                assert!(operators(&in_pack) == operators(&alone.level), "{case}\nat\n{text}");
                compared += 1;
            }
            let mut steps = state.steps().unwrap_or_default();
            if !steps.is_empty() {
                state = steps.swap_remove(dice.below(steps.len())).1;
            }
        }
    }
    assert!(compared > 120, "{compared}");
}
