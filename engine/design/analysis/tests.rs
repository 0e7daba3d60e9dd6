//! Counts, dead ends and difficulty, on small levels.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::*;
use crate::model::{GridState, Level, Move};
use crate::search::graph::SolutionCount;
use crate::search::{Budget, Cost, Halt, Limit, MemoryBudget, Puzzle, Solver};
use crate::solve::state_graph::{Exploration, PlainGraph};
use crate::{Rules, check};

const TRIANGLE: &str = "   o\n  . o\n o o o\no o o o";
const BOXES: &str = "#######\n#.$@$.#\n#     #\n#######";

/// Rules, a board and a metric. They have equal and different costs, and joined runs.
const LEVELS: [(&str, &str, Option<&str>); 10] = [
    ("jumpin", "HMM H\n   M \n  HW \n     \nH   H", None),
    ("jumpin", "H   H\n     \n  HW \n     \nH   H", None),
    ("triangle-solitaire", TRIANGLE, Some("jumps")),
    ("triangle-solitaire", TRIANGLE, Some("moves")),
    ("biathlon", "XXXXXX\nXT.MTX\nX.MT.X\nX....X\nX@X..X\nXXXXXX", None),
    ("sokoban", BOXES, Some("moves")),
    ("lights-out", "O.O\n...\nO.O", None),
    ("lights-out", "OO", None),
    ("tiles", "0 1 2\n4 5 3", None),
    ("rush-hour", "......\n...B..\nAA.B..\n......\n..CC..\n......", None),
];

fn level(rules: &str, board: &str, metric: Option<&str>) -> Level {
    level_under(&Rules::load(rules).unwrap(), board, metric)
}

fn level_under(rules: &Rules, board: &str, metric: Option<&str>) -> Level {
    let board = rules.board(board).unwrap();
    metric.map_or_else(|| rules.level(&board), |metric| rules.level_with_metric(&board, metric)).unwrap()
}

fn budget() -> Budget {
    Budget::start(&Solver::new())
}

fn analysis(level: &Level, symmetry: bool) -> StateSpace<'_> {
    analyze(level, if symmetry { Exploration::Symmetric } else { Exploration::Whole }, &budget()).unwrap()
}

/// Every position with its least cost to a goal, by relaxing all moves until nothing changes.
fn costs_to_goal(level: &Level) -> HashMap<GridState<'_>, Option<Cost>> {
    let (mut costs, mut open, mut moves) = (HashMap::new(), vec![level.start()], Vec::new());
    while let Some(state) = open.pop() {
        if costs.insert(state.clone(), state.is_goal().then_some(0)).is_none() {
            for (played, next) in state.next() {
                open.push(next.clone());
                moves.push((state.clone(), played.cost(), next));
            }
        }
    }
    loop {
        let before = costs.clone();
        for (from, cost, to) in &moves {
            let best = costs[to].map(|rest| rest + cost).into_iter().chain(costs[from]).min();
            costs.insert(from.clone(), best);
        }
        if costs == before {
            return costs;
        }
    }
}

fn solutions<'l>(state: &GridState<'l>, costs: &HashMap<GridState<'l>, Option<Cost>>) -> Vec<Vec<Move>> {
    if state.is_goal() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for (played, next) in state.next() {
        if costs[&next].is_some_and(|rest| Some(rest + played.cost()) == costs[state]) {
            all.extend(solutions(&next, costs).into_iter().map(|rest| [vec![played.clone()], rest].concat()));
        }
    }
    all
}

fn listed(level: &Level, cost: Cost, most: usize) -> (Vec<Vec<Move>>, SolutionCount) {
    let mut all = Vec::new();
    let count = list_solutions(level, (cost, 0), &budget(), |moves| {
        all.push(moves.to_vec());
        Ok(all.len() < most)
    });
    (all, count.unwrap())
}

fn end_of<'l>(level: &'l Level, moves: &[Move]) -> GridState<'l> {
    let actions = moves.iter().flat_map(|played| &played.actions);
    actions.fold(level.start(), |state, action| state.apply(action).unwrap())
}

#[test]
fn packed_and_plain_figures_match_a_naive_exploration() {
    for (rules, board, metric) in LEVELS {
        let (level, budget) = (level(rules, board, metric), budget());
        let costs = costs_to_goal(&level);
        let plain = StateSpace::of(&level, &mut PlainGraph::new(&level, &budget).unwrap(), &budget).unwrap();
        let packed = analysis(&level, false);
        assert_eq!((&plain.layers, plain.branching), (&packed.layers, packed.branching), "{rules}");
        for found in [plain, packed] {
            assert_eq!(found.states, costs.len() as u64, "{rules}");
            assert_eq!(found.layers.iter().map(|layer| layer.1).sum::<u64>(), found.states);
            assert_eq!(found.goal_states, costs.keys().filter(|state| state.is_goal()).count() as u64);
            assert_eq!(found.dead_ends, costs.values().filter(|cost| cost.is_none()).count() as u64);
            assert_eq!(found.cost, costs[&level.start()]);
            assert_eq!(found.optimal_solutions, (solutions(&level.start(), &costs).len() as u64).into());
            assert_eq!(found.hardest.as_ref().map(|it| it.cost), costs.values().copied().max().unwrap());
        }
    }
}

#[test]
fn the_solution_its_traps_and_the_hardest_position_are_real() {
    let mut traps = 0;
    for ((rules, board, metric), symmetry) in LEVELS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let level = level(rules, board, metric);
        let (found, costs) = (analysis(&level, symmetry), costs_to_goal(&level));
        let Some(hardest) = &found.hardest else { continue };
        assert_eq!(costs[&end_of(&level, &hardest.moves)], costs.values().copied().max().unwrap());
        assert!(check(level.start(), &found.solution).is_some(), "{rules}");
        assert_eq!(Some(found.solution.iter().map(Move::cost).sum()), found.cost);
        for after in 0..found.solution.len() {
            let moves = end_of(&level, &found.solution[..after]).next().into_iter();
            let fatal: Vec<_> = moves.filter(|(_, next)| costs[next].is_none()).map(|it| it.0).collect();
            let trap = found.traps.iter().find(|trap| trap.after == after);
            assert_eq!(trap.map_or(&[][..], |trap| &trap.fatal), fatal);
        }
        traps += found.traps.len();
    }
    assert!(traps > 0);
}

#[test]
fn every_optimal_solution_is_listed_once_with_or_without_symmetry() {
    for (rules, board, metric) in LEVELS {
        let level = level(rules, board, metric);
        let costs = costs_to_goal(&level);
        let Some(cost) = costs[&level.start()] else { continue };
        let (mut expected, (all, count)) =
            (solutions(&level.start(), &costs), listed(&level, cost, usize::MAX));
        expected.sort_by_key(Vec::len);
        assert_eq!(all, expected, "{rules}");
        assert_eq!(count, (all.len() as u64).into());
        assert_eq!(count_solutions(&level, cost, &budget()).unwrap(), count);
        assert_eq!(analysis(&level, true).optimal_solutions, count);
    }
}

#[test]
fn symmetry_counts_orbits() {
    // Burnside's lemma: (512 + 2 * 8 + 32 + 4 * 64) / 8.
    let level = level("lights-out", "O..\n...\n...", None);
    assert_eq!([false, true].map(|symmetry| analysis(&level, symmetry).states), [512, 102]);
}

#[test]
fn mirror_images_meet_even_if_the_start_is_lopsided() {
    let level = level("peg-solitaire", "  ...\n  .o.\n..ooo..\n...o...\n...o...\n  ...\n  ...", None);
    let least_image = |state: &GridState| {
        let image = |motion: u32| {
            let moved = state.position().things().iter().map(|peg| {
                let (x, y) = level.topology().xy(peg.cell);
                let (x, y) =
                    (if motion & 1 == 0 { x } else { 6 - x }, if motion & 2 == 0 { y } else { 6 - y });
                if motion & 4 == 0 { (x, y) } else { (y, x) }
            });
            moved.collect::<BTreeSet<_>>()
        };
        (0..8).map(image).min()
    };
    let orbits: BTreeSet<_> = costs_to_goal(&level).keys().map(least_image).collect();
    let found = analysis(&level, true);
    assert_eq!((found.states, found.symmetries), (orbits.len() as u64, 8));
}

#[test]
fn counts_outgrow_any_word() {
    let mut rows = vec![".".repeat(71); 71];
    (rows[0], rows[70]) = (format!("a{}", ".".repeat(70)), format!("{}_", ".".repeat(70)));
    let level = level_under(&walking("moves: [Walk(piece: \"a\")]"), &rows.join("\n"), None);
    // 140 choose 70.
    assert_eq!(
        analysis(&level, true).optimal_solutions.to_string(),
        "93820969697840041204785894580506297666600"
    );
}

fn walking(fields: &str) -> Rules {
    let head = r#"format: 1, name: "Test", board: Grid(), pieces: { "a": (count: 1), "b": () },
        legend: { ".": Empty, "a": Piece("a"), "b": Piece("b"), "_": Terrain("home") }"#;
    Rules::parse(&format!(r#"Rules({head}, goal: On("a", "home"), {fields})"#)).unwrap()
}

#[test]
fn only_a_free_cycle_on_the_way_makes_the_count_infinite() {
    let pushes = level("sokoban", BOXES, Some("pushes"));
    assert_eq!(analysis(&pushes, false).optimal_solutions, SolutionCount::Infinite);
    let (all, count) = listed(&pushes, 2, 50);
    assert_eq!((all.iter().collect::<HashSet<_>>().len(), count), (50, SolutionCount::Infinite));
    assert!(all.is_sorted_by_key(Vec::len) && all.iter().all(|moves| check(pushes.start(), moves).is_some()));

    let corridor = level("sokoban", "#####\n#@$.#\n#####", Some("pushes"));
    assert_eq!(analysis(&corridor, false).optimal_solutions, 1.into());
    let downhill = walking(r#"moves: [Walk(piece: "a", directions: [Right, Down], cost: 0)]"#);
    let downhill = level_under(&downhill, "a..\n...\n.._", None);
    let found = analysis(&downhill, false);
    assert_eq!((found.optimal_solutions, found.layers), (6.into(), vec![(0, 9)]));
}

#[test]
fn an_illegal_start_is_one_dead_end() {
    let rules = walking(r#"moves: [Walk(piece: "a")], forbid: [Count("b", 1)]"#);
    let level = level_under(&rules, "a_b", None);
    let found = analysis(&level, true);
    assert_eq!((found.states, found.dead_ends, found.cost), (1, 1, None));
}

#[test]
fn limits_stop_it_and_give_their_memory_back() {
    let level = level("tiles", "8 6 7\n2 5 4\n3 0 1", None);
    let memory = MemoryBudget::new(1 << 20);
    for (solver, expected) in [
        (Solver::new().max_states(5000), Limit::States),
        (Solver::new().memory(memory.clone()), Limit::Memory),
    ] {
        let halt = analyze(&level, Exploration::Whole, &Budget::start(&solver)).err();
        assert!(matches!(halt, Some(Halt::Stopped { limit, lower_bound: 1..=31 }) if limit == expected));
    }
    assert_eq!(memory.used(), 0);
}

#[test]
fn pieces_and_rules_are_left_out_one_at_a_time() {
    let rules = walking(
        r#"moves: [Walk(piece: "a"), Jump(piece: "a", over: "b")],
        modifiers: [TerrainCost(piece: "a", costs: { "home": 5 })]"#,
    );
    let level = level_under(&rules, "ab.._b", None);
    assert_eq!(analysis(&level, false).cost, Some(7));
    let pieces = [0, 1, 2].map(|piece| without_piece(&level, &rules.format, piece, &budget()).unwrap());
    assert_eq!(pieces, [Optimum::Invalid, Optimum::Cost(8), Optimum::Cost(7)]);
    let without = |rule| without_rules(&level, &[rule], &budget()).unwrap();
    let optima: Vec<_> = Rule::all(&level.mechanics).map(without).collect();
    assert_eq!(optima, [Optimum::Unsolvable, Optimum::Unsolvable, Optimum::Cost(3)]);
}

#[test]
fn a_reaction_can_be_needed() {
    let rules = walking(
        r#"moves: [Walk(piece: "a", directions: Right)],
        reactions: [Walk(piece: "a", directions: Down)]"#,
    );
    let level = level_under(&rules, "a.\n._", None);
    assert_eq!(analysis(&level, false).goal_states, 1);
    assert_eq!(without_rules(&level, &[Rule::Reaction(0)], &budget()), Ok(Optimum::Unsolvable));
}

/// The number of optimal solutions, on which `analyze` and the list of them must agree.
#[track_caller]
fn count(fields: &str, board: &str) -> u64 {
    let level = crate::model::plugins::kit::grid(fields).on(board).level;
    let (figures, mut listed) = (analysis(&level, false), 0);
    let counted = list_solutions(&level, (figures.cost.unwrap(), 0), &budget(), |_| {
        listed += 1;
        Ok(true)
    });
    assert_eq!((counted.unwrap(), figures.optimal_solutions), (listed.into(), listed.into()));
    listed
}

#[test]
fn one_move_counts_once_however_it_is_offered() {
    assert_eq!(count(r#"moves: [Walk("player"), Slide(piece: "player", until: Blocked)]"#, "@E"), 1);
    let pattern = |before, after, gone| {
        format!(r#"moves: Pattern({before}, {after}, Sides), goal: NoneLeft("{gone}")"#)
    };
    assert_eq!(count(&pattern(r#"["gem", "gem"]"#, r#"["empty", "empty"]"#, "gem"), "**"), 1);
    assert_eq!(count(&pattern(r#"["mud", "mud"]"#, r#"["!mud", "!mud"]"#, "mud"), "~~"), 1);
    assert_eq!(count(&pattern(r#"["box", "gem", "box"]"#, r#"["box", "empty", "box"]"#, "gem"), "$*$"), 1);
    let towing = r#"moves: [Push("player", "box"), Pull("box", "player")], goal: On("box", "exit")"#;
    assert_eq!(count(towing, "@$E"), 1);
}

#[test]
fn presses_and_shots_from_different_cells_stay_apart() {
    assert_eq!(count(r#"moves: [Toggle("mud"), Toggle("mud")], goal: NoneLeft("mud")"#, "~~"), 2);
    assert_eq!(count(r#"moves: Shoot("player", "gem"), goal: NoneLeft("gem")"#, "@*@"), 2);
}

#[test]
fn free_steps_count_once_however_they_are_cut_into_runs() {
    for join in ["join", "join_straight"] {
        let fields = format!(
            r#"moves: Walk(piece: "player", directions: Right, cost: 0), metrics: {{ "runs": ({join}: "Walk") }}"#
        );
        assert_eq!(count(&fields, "@..E"), 1);
    }
}
