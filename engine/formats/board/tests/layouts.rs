//! What boards mean, and how positions and made-up boards print.

use super::*;
use crate::formats::board::Shows;
use crate::model::Setup;

/// The names of the cells that a region has on a board.
fn region(layout: &str, region: &str, text: &str) -> String {
    let layout = layout.replace('$', &format!(r#"fixed: {{ "here": {region} }}"#));
    let rules =
        walking(&format!(r##"board: {layout}, legend: {{ ".": Empty, "#": Wall, "@": Piece("hero") }}"##));
    let read = board(&rules.unwrap(), text);
    let Setup { topology, start, .. } = &**read.setup();
    start.terrain.iter().map(|terrain| topology.name(terrain.cell)).collect::<Vec<_>>().join(" ")
}

#[test]
fn regions_follow_the_outline_of_the_board() {
    let square = |name| region("Grid($)", name, "  ...#  \n  ....\n  ....\n");
    assert_eq!(square("Centre"), "b2 c2");
    assert_eq!(square("Corners"), "a1 a3 d3");
    assert_eq!(square("Side(Right)"), "d2 d3");
    assert_eq!(square("[Side(Up), (1, 2)]"), "a1 b1 c1 b3");
    let cross = |name| region("Grid(ragged: true, $)", name, "     .   \n    ...\n     .\n");
    assert_eq!((cross("Border"), cross("Centre")), ("b1 a2 c2 b3".into(), "b2".into()));
    let hexagon = |name| region("HexGrid($)", name, " . .\n. . .\n . .\n");
    assert_eq!((hexagon("Centre"), hexagon("Side(Left)")), ("b2".into(), "a1 a2 a3".into()));
    assert_eq!(region("HexGrid($)", "Corners", "  .\n . .\n. . .\n"), "b1 a3 c3");
}

/// The position after the first legal step that prints with this in it.
fn after_a_step(name: &str, text: &str, wanted: &str) -> (String, bool) {
    let rules = bundled(name);
    let read = board(&rules, text);
    let level = rules.level(&read).unwrap();
    let steps = level.start().steps().unwrap();
    let drawing =
        steps.iter().map(|(_, state)| read.draw(state)).find(|it| it.text().contains(wanted)).unwrap();
    (drawing.to_string(), drawing.is_exact())
}

#[test]
fn a_position_prints_with_the_symbols_that_its_pieces_had() {
    let slid = "H  GH\n X M \n FH B\n   SV\nHWM H\n";
    assert_eq!(after_a_step("jumpin", SAMPLES[1].1, " FH"), (slid.into(), true));
    assert_eq!(after_a_step("sokoban", "#@$.#\n", "*"), ("# @*#\n".into(), true));
    assert_eq!(after_a_step("sokoban", "#.$-@\n", "$@"), ("#.$@-\n".into(), true));
    assert_eq!(after_a_step("biathlon", "@MT\n", ".@"), (".@T\n".into(), false));
    let crossed = "goal: west\neast wolf cabbage -> west\nwest farmer goat -> east\n";
    assert_eq!(after_a_step("river", SAMPLES[5].1, "west farmer goat"), (crossed.into(), true));
}

#[test]
fn the_start_position_prints_as_the_board() {
    for (name, text) in SAMPLES {
        let rules = bundled(name);
        let read = board(&rules, text);
        assert_eq!(read.draw(&rules.level(&read).unwrap().start()).text(), text);
    }
}

#[test]
#[should_panic(expected = "belongs to another board")]
fn a_board_draws_only_its_own_positions() {
    let rules = bundled("jumpin");
    let level = rules.level(&board(&rules, SAMPLES[1].1)).unwrap();
    board(&rules, SAMPLES[0].1).draw(&level.start());
}

#[test]
fn a_drawing_says_what_each_symbol_shows() {
    let rules = bundled("sokoban");
    let drawing = board(&rules, "##@$ .\n").drawing();
    let kind = |name| rules.mechanics.catalog.find(name).unwrap();
    let expected = [
        ("##", Shows::Wall),
        ("@", Shows::Piece(kind("player"), Some(0))),
        ("$", Shows::Piece(kind("box"), Some(1))),
        (" ", Shows::Nothing),
        (".", Shows::Ground(kind("goal"))),
        ("\n", Shows::Nothing),
    ];
    assert_eq!(drawing.stretches().collect::<Vec<_>>(), expected);
}

#[test]
fn a_board_made_by_a_program_is_named_checked_and_printed() {
    let rules = bundled("jumpin");
    let fox = rules.mechanics.catalog.find("fox").unwrap();
    assert_eq!(rules.format.names_for(fox).collect::<Vec<_>>(), ["F".into(), "V".into()]);
    let mut setup = Setup::clone(board(&rules, SAMPLES[1].1).setup());
    setup.start.pieces.iter_mut().for_each(|piece| piece.name = None);
    assert!(rules.format.check(&setup).is_ok());
    assert_eq!(rules.format.draw(&setup).text(), "HF WH\n X M \n  H B\n   VS\nHGM H\n");
    setup.start.pieces.retain(|piece| piece.kind == fox);
    assert!(rules.format.check(&setup).unwrap_err().message.contains("rabbit"));
}

#[test]
fn a_first_place_that_nothing_names_is_printed_so_that_it_is_no_title() {
    let text = "goal: far\nisland ->\nnear boat M -> far\nfar -> near\n";
    assert_eq!(board(&Rules::load("missionaries").unwrap(), text).to_string(), text);
}

#[test]
fn a_list_of_places_may_have_a_goal_picture() {
    let rules = Rules::parse(
        r#"Rules(format: 1, name: "Swap", board: Places(), pieces: { "cat": () }, legend: { "cat": Piece("cat") },
           moves: [Walk(piece: "cat")], goal: Picture())"#,
    );
    let read = board(&rules.unwrap(), "a cat -> b\nb\ngoal:\nb cat\n");
    assert_eq!(read.to_string(), "a cat -> b\nb\ngoal:\na -> b\nb cat\n");
}
