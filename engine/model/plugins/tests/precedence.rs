//! The order in which several pieces go the same way.

use itertools::Itertools;

use crate::model::plugins::kit::grid;

#[test]
fn nothing_depends_on_where_a_ring_is_cut() {
    let merge = r#"Pattern(["box", "box"], ["empty", "gem"])"#;
    for (moves, cells) in [
        (r#"Tilt("box", Horizontal)"#.to_owned(), ".$#"),
        (r#"Tilt("box", Horizontal, Blocked), modifiers: Barrier("mud")"#.into(), ".$~"),
        (r#"Tilt("box", Horizontal, Off("ice"))"#.into(), ".$_"),
        (r#"Sequence(directions: Horizontal, steps: Walk("box"))"#.into(), ".$#"),
        (r#"Sequence(directions: Horizontal, steps: Slide(piece: "box", until: Blocked))"#.into(), ".$*"),
        (format!("Sequence(directions: Horizontal, steps: {merge})"), ".$#"),
        (r#"Fall("box", Horizontal)"#.into(), ".$#"),
    ] {
        let rules = grid(&format!("moves: {moves}")).wrapping();
        for board in std::iter::repeat_n(cells.chars(), 4).multi_cartesian_product().map(String::from_iter) {
            // With a piece to stop them, or a wall or a gap, as a full ring has no foremost piece.
            let board = board + if moves.contains("Slide") { "*" } else { "." };
            let turned = |board: &str| format!("{}{}", &board[2..], &board[..2]);
            if board.matches('*').count() < 2 {
                let expected = rules.on(&board).outcomes().iter().map(|it| turned(it)).sorted().collect_vec();
                assert_eq!(rules.on(&turned(&board)).outcomes(), expected, "{moves} on {board}");
            }
        }
    }
}

#[test]
fn on_a_ring_the_foremost_piece_is_the_one_nearest_to_what_stops_it() {
    assert_eq!(
        grid(r#"moves: Sequence(directions: Right, steps: Walk("box"))"#).wrapping().on("$.#..$").outcomes(),
        ["$$#..."]
    );
    let tilt = grid(r#"moves: Tilt("box", Right, Blocked), modifiers: Barrier("mud")"#).wrapping();
    assert_eq!(tilt.on(".$.~.$").outcomes(), [".$$~.."]);
    assert!(tilt.on("$.$...").outcomes().is_empty(), "nothing would stop them");
}

#[test]
fn a_piece_follows_a_larger_one_that_starts_in_an_earlier_row() {
    let march = grid(r#"moves: Sequence(directions: Right, steps: Walk(["log", "box"]))"#).in_format_2();
    assert_eq!(march.on(".A./$A.").outcomes(), ["..A/.$A"]);
    let tilt =
        grid(r#"moves: Tilt(["gem", "box"], Right, Blocked), reactions: Group("gem", Fuse)"#).in_format_2();
    assert_eq!(tilt.on("..*../$.*..").outcomes(), ["....*/...$*"]);
}
