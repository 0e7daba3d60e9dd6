//! A move of a body or a row is the same from each of its cells, as a search tries only one.

use crate::model::plugins::kit::{edged, grid};

const FUSE: &str = r#"reactions: Group("box", Fuse)"#;

#[test]
fn a_body_moves_while_it_lies_across_the_rim() {
    let rules = grid(&format!(r#"moves: Walk("box"), {FUSE}, goal: On("box", "exit")"#)).wrapping();
    assert_eq!(rules.on("$E..$").optimum(), Some(1));
    assert_eq!(rules.on("$$/.E").optimum(), Some(1));
    let falling = r#"moves: Wait(), reactions: [Group("box", Fuse), Walk("box", Down)]"#;
    assert_eq!(grid(falling).wrapping().on("$..$/....").outcomes(), ["..../$..$"]);
}

#[test]
fn what_is_left_of_a_body_can_move() {
    let moves = r#"[Walk("box", Right), Pattern(["player", "box"], ["player", "empty"])]"#;
    let fuse = r#"reactions: Group(piece: "box", then: Fuse, size: AtLeast(2))"#;
    let rules = grid(&format!(r#"moves: {moves}, {fuse}, goal: All(On("box", "exit"), Count("box", 1))"#));
    assert_eq!(rules.in_format_2().on("@$$E").optimum(), Some(2));
}

#[test]
fn a_body_stays_whole_beside_a_wall_on_an_edge() {
    let rules =
        edged(&format!(r#"moves: Slide(piece: "box", directions: Horizontal, until: Blocked), {FUSE}"#));
    assert_eq!(rules.in_format_2().on("$ . ./ +-+ /$ . .").outcomes(), [". . $/ +-+ /. . $"; 2]);
    let walking =
        edged(&format!(r#"moves: Walk("box", Right), {FUSE}, goal: On("box", "exit")"#)).in_format_2();
    assert_eq!(walking.on("$ .|./ +-+ /$ . E").optimum(), None);
}

#[test]
fn what_modifiers_see_does_not_depend_on_the_cell_that_is_named() {
    let locks = r#"modifiers: Locks(opens: { "key": "door" })"#;
    let walking = grid(&format!(r#"moves: Walk("box", Right), {FUSE}, {locks}"#)).in_format_2();
    assert_eq!(walking.on("$k/$D").outcomes().len(), 2);
    assert_eq!(walking.on("$D/$k").outcomes().len(), 0);
    let shifting = grid(&format!(r#"moves: Shift("box", Right), {locks}"#)).wrapping();
    assert_eq!(shifting.on("$k$D").outcomes().len(), 4);
    assert_eq!(shifting.on("$D$k").outcomes().len(), 0);
}

#[test]
fn a_sequence_is_searched_from_each_cell_of_a_body() {
    let steps = r#"[Walk("box"), Pattern(["box", "gem"], ["box", "empty"]), Fall("guard")]"#;
    let fields = format!(
        r#"moves: Sequence(piece: "box", directions: Right, steps: {steps}), {FUSE}, goal: NoneLeft("gem")"#
    );
    assert_eq!(grid(&fields).in_format_2().on("$../$.*").optimum(), Some(1));
}
