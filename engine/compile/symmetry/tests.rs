//! Symmetries that a level has, and those that it only seems to have.

use super::*;
use crate::Rules;
use crate::compile::{KeyBuffer, Scope, Workspace};
use crate::search::{Cost, Solver};

/// How many positions of each level are compared with their images.
const POSITIONS: usize = 400;

fn image(machine: &Machine, map: &[Fact], key: &[u64]) -> KeyBuffer {
    let mut facts = Vec::new();
    machine.layout.decode(key, |fact| facts.push(map[fact as usize]));
    facts.sort_unstable();
    machine.layout.encode(facts)
}

fn successors(machine: &Machine, key: &[u64]) -> Vec<(KeyBuffer, Cost)> {
    let mut found = Vec::new();
    machine.expand(&mut Workspace::default(), key, |next, cost| found.push((next.into(), cost))).unwrap();
    found.sort();
    found
}

/// The number of symmetries, after checking each against plain exploration.
fn order_in(rules: &Rules, board: &str, metric: Option<&str>) -> usize {
    let board = rules.board(board).unwrap();
    let level =
        metric.map_or_else(|| rules.level(&board), |metric| rules.level_with_metric(&board, metric)).unwrap();
    let budget = Budget::start(&Solver::new());
    let machine = Machine::compile(&level, Scope::Reachable, &budget).unwrap();
    let symmetries = Symmetries::find(&machine, &budget).unwrap();
    let (mut open, mut seen) = (vec![machine.start()], foldhash::HashSet::default());
    while let Some(key) = open.pop().filter(|_| seen.len() < POSITIONS) {
        if !seen.insert(key.clone()) {
            continue;
        }
        let moves = successors(&machine, &key);
        let mut orbit = vec![key.clone()];
        for map in &symmetries.maps {
            let twin = image(&machine, map, &key);
            let mut turned: Vec<_> =
                moves.iter().map(|(next, cost)| (image(&machine, map, next), *cost)).collect();
            turned.sort();
            assert_eq!(successors(&machine, &twin), turned);
            assert_eq!(machine.is_goal(&twin), machine.is_goal(&key));
            orbit.push(twin);
        }
        for mut member in orbit.clone() {
            symmetries.canonical(&mut member);
            assert_eq!(Some(&member), orbit.iter().min());
        }
        open.extend(moves.into_iter().map(|(next, _)| next));
    }
    symmetries.order()
}

fn order(rules: &str, board: &str) -> usize {
    order_in(&Rules::load(rules).unwrap(), board, None)
}

fn walking(fields: &str) -> Rules {
    let head = r#"format: 1, name: "Test", board: Grid(), pieces: { "a": (), "b": () },
        legend: { ".": Empty, "x": Wall, "a": Piece("a"), "b": Piece("b"), "_": Terrain("home") }"#;
    Rules::parse(&format!(r#"Rules({head}, goal: On("a", "home"), {fields})"#)).unwrap()
}

#[test]
fn a_square_board_has_eight() {
    assert_eq!(order("peg-solitaire", "  ooo\n  ooo\nooooooo\nooo.ooo\nooooooo\n  ooo\n  ooo"), 8);
    assert_eq!(order("lights-out", "O..\n...\n..."), 8);
}

#[test]
fn only_places_that_can_be_reached_count() {
    // R can never come to the other three corners.
    assert_eq!(order("lunar-lockout", "A...B\n.....\n.C...\n.....\nD...R"), 2);
}

#[test]
fn keys_of_every_width_have_a_least_image() {
    for side in [7, 9, 13] {
        assert_eq!(order("lights-out", &format!("{}\n", "O".repeat(side)).repeat(side)), 8);
    }
    let rules = walking(r#"moves: [Walk(piece: ["a", "b"])]"#);
    let mut rows = vec![".".repeat(15); 15];
    (rows[0], rows[7]) = ("aab.b.a........".into(), "......._.......".into());
    assert_eq!(order_in(&rules, &rows.join("\n"), None), 8);
}

#[test]
fn a_triangle_has_six_and_a_hexagon_twelve() {
    let rules = Rules::load("triangle-solitaire").unwrap();
    for metric in ["jumps", "moves"] {
        assert_eq!(order_in(&rules, "    .\n   o o\n  o o o\n o o o o\no o o o o", Some(metric)), 6);
    }
    assert_eq!(order_in(&rules, "  . o o\n o o o o\no o o o o\n o o o o\n  o o o", None), 12);
}

#[test]
fn large_pieces_turn_into_other_sorts() {
    assert_eq!(order("klotski", "HAAI\nHAAI\nJBBK\nJNOK\nP..Q"), 2);
    let rules = Rules::parse(
        r#"Rules(format: 1, name: "Bars", board: Grid(fixed: { "home": Centre }),
        pieces: { "dot": (), "bar": (shape: Any) },
        legend: { ".": Empty, "o": Piece("dot"), "A-Z": One("bar") },
        moves: [Slide(piece: ["dot", "bar"])], goal: On("dot", "home"))"#,
    )
    .unwrap();
    assert_eq!(order_in(&rules, "oAA..\n.....\n....B\n....B\n.....", None), 8);
    assert_eq!(order_in(&rules, "oAA..\n.....\n.....\n.....\n.....", None), 4);
    assert_eq!(order_in(&rules, "oAA..\n.....\n...CB\n...CB\n.....", None), 4);
}

#[test]
fn walls_round_the_board_do_not_matter() {
    assert_eq!(order("sokoban", "########\n########\n#@   ###\n# $..$ #\n#    ###\n########"), 2);
    assert_eq!(order_in(&walking(r#"moves: [Walk(piece: "a")]"#), "xa..xx\nx._.xx\nx...x.", None), 8);
}

#[test]
fn the_goal_the_costs_and_the_metric_can_tell() {
    let board = "a..\n._.\n..b";
    let order = |fields: &str, board| order_in(&walking(fields), board, None);
    assert_eq!(order(r#"moves: [Walk(piece: "a")]"#, "a_.\n...\n..."), 2);
    let ways = |cost: u32| {
        format!(
            r#"moves: [Walk(name: "across", piece: ["a", "b"], directions: Horizontal),
            Walk(name: "along", piece: ["a", "b"], directions: Vertical, cost: {cost})]"#
        )
    };
    assert_eq!([1, 2].map(|cost| order(&ways(cost), board)), [8, 4]);
    let joined = format!(r#"{}, metrics: {{ "runs": (join: "across") }}"#, ways(1));
    assert_eq!(order(&joined, board), 4);
    assert_eq!(order(r#"moves: [Walk(piece: ["a", "b"])], forbid: [On("b", "home")]"#, board), 8);
}

#[test]
fn reactions_leave_none() {
    let rules = walking(r#"moves: [Walk(piece: "a")], reactions: [Walk(piece: "b")]"#);
    assert_eq!(order_in(&rules, "a..\n._.\n..b", None), 1);
}
