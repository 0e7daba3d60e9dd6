//! What patterns match, and what they make of it.

use crate::model::plugins::kit::{RuleFile, TestGame, assert_says, edged, grid};

fn pattern(before: &str, after: &str, rest: &str) -> RuleFile {
    grid(&format!("moves: Pattern(before: {before}, after: {after}, {rest})").replace('\'', "\""))
}

#[test]
fn it_is_turned_and_mirrored_only_on_request() {
    let swap = |rest| pattern("['player', 'box']", "['box', 'player']", rest).on("$@$/.$.").outcomes();
    assert_eq!(swap(""), ["$$@/.$."]);
    assert_eq!(swap("mirror: true"), ["$$@/.$.", "@$$/.$."]);
    assert_eq!(swap("directions: Sides"), ["$$$/.@.", "$$@/.$.", "@$$/.$."]);
}

#[test]
fn what_one_side_alone_names_goes_or_comes() {
    let fill = pattern("['player', 'box', 'mud']", "['empty', 'player', 'ice']", "");
    assert_eq!(fill.on("@$~").outcomes(), [".@_"]);
    assert_eq!(fill.on("@$.").refusal("R"), "the pattern doesn't fit at a1");
    assert_eq!(pattern("['player', 'empty']", "['player', 'gem']", "").on("@.").outcomes(), ["@*"]);
}

#[test]
fn wildcards_match_and_keep_what_is_there() {
    let push =
        pattern("['player', 'box|gem', 'empty+!mud']", "['empty', 'player', 'box|gem']", "mirror: true");
    assert_eq!(push.on("~$@*.").outcomes(), ["~$.@*"]);
    let climb =
        pattern("[['any', 'empty'], ['player', 'wall']]", "[['any', 'player'], ['empty', 'wall']]", "");
    assert_eq!(climb.on("$./@#").outcomes(), ["$@/.#"]);
    assert!(climb.on("$./@.").outcomes().is_empty());
}

#[test]
fn a_wall_on_an_edge_parts_its_cells() {
    let rules =
        edged(r#"moves: Pattern(before: ["player", "gem"], after: ["player", "empty"], mirror: true)"#);
    assert_eq!(rules.on("*|@ *").outcomes(), ["*|@ ."]);
}

#[test]
fn patterns_without_a_meaning_are_refused() {
    for (before, after, words) in [
        ("['box']", "['box', 'empty']", "the same number of rows"),
        ("['bux']", "['box']", "no piece or terrain is called \"bux\""),
        ("['box+gem']", "['box']", "a cell holds one piece"),
        ("['box', 'wall']", "['box', 'empty']", "can't make or remove a wall"),
        ("['empty']", "['box|gem']", "must be the same as in `before`"),
        ("['any']", "['any']", "needs a cell"),
        ("['log', 'empty']", "['empty', 'log']", "pieces of one cell"),
    ] {
        assert_says(pattern(before, after, "").error(), words);
    }
}

/// The pattern as the only move, with more fields after it.
fn rules(pattern: &str, fields: &str) -> RuleFile {
    grid(&format!("moves: [{pattern}], {fields}").replace('\'', "\""))
}

/// The warnings that are about a pattern.
fn warnings(file: &RuleFile) -> Vec<String> {
    let rules = crate::Rules::parse(&file.0).unwrap();
    let messages = rules.warnings().iter().map(|warning| warning.message().to_owned());
    messages.filter(|message| message.contains("pattern")).collect()
}

#[test]
fn a_piece_takes_the_place_of_whichever_is_there() {
    let capture = pattern("['player', '!empty+!gem']", "['empty', 'player']", "mirror: true");
    assert_eq!(capture.on("$@*").outcomes(), ["@.*"]);
    assert_eq!(capture.on(".@AA").outcomes(), ["..@."]);
    assert_eq!(pattern("['player', '!empty']", "['player', 'gem']", "").on("@$").outcomes(), ["@*"]);
    assert!(warnings(&capture).is_empty());
}

#[test]
fn a_modifier_that_picks_pieces_up_still_decides_what_is_taken() {
    let file =
        rules("Pattern(['player', '!empty'], ['empty', 'player'], Horizontal)", "modifiers: Collect('gem')");
    assert_eq!(file.on("$@*").outcomes(), ["$.@"]);
    assert_says(warnings(&file).concat(), "only where `Collect` takes that piece");
}

#[test]
fn a_choice_may_be_among_unlike_things() {
    let step = pattern("['player', 'empty|gem']", "['empty', 'player']", "directions: Sides");
    assert_eq!(step.on("#$#/.@*").outcomes(), ["#$#/..@", "#$#/@.*"]);
    let push =
        pattern("['player', 'empty|box', 'empty']", "['empty', 'player', 'empty|box']", "mirror: true");
    assert_eq!(push.on("..@$.").outcomes(), ["...@$", ".@.$."]);
    let brace = pattern("['wall|box', 'player', 'empty']", "['any', 'empty', 'player']", "mirror: true");
    assert_eq!(["@.", "$@.", "*@.", ".@."].map(|board| brace.on(board).outcomes().len()), [1, 1, 0, 0]);
    let clean = pattern("['player', 'gem|mud']", "['player', '!ice']", "mirror: true");
    assert_eq!(clean.on("*@~").outcomes(), ["*@.", ".@~"]);
}

#[test]
fn a_piece_can_lay_the_terrain_that_it_needs() {
    let file = |after| {
        format!(
            r#"Rules(format: 1, pieces: {{ "man": (only_on: "plank"), "dog": (only_on: "plank") }},
            legend: {{ ".": Empty, "=": Terrain("plank"), "@": [Piece("man"), Terrain("plank")], "d": Piece("dog") }},
            moves: Pattern(["man", "empty"], {after}), goal: Count("plank", 2))"#
        )
    };
    for after in [r#"["empty", "man+plank"]"#, r#"["man", "dog+plank"]"#] {
        assert_eq!(TestGame::new(&file(after), "@.").optimum(), Some(1));
    }
    let muddy = rules("Pattern(['player', 'empty'], ['empty', 'player+mud'])", "modifiers: Barrier('mud')");
    assert_eq!(muddy.on("@.").outcomes().len(), 1);
}

#[test]
fn a_made_piece_meets_the_modifiers_only_if_it_enters() {
    let file = |cell, enter| {
        let pattern =
            format!("Walk('gem'), Pattern(before: ['box', '{cell}'], after: ['empty', 'gem'], {enter})");
        rules(&pattern, "modifiers: Barrier('door')")
    };
    let outcomes = |file: &RuleFile| (file.on("$D").outcomes().len(), warnings(file).len());
    assert_eq!(outcomes(&file("empty", "")), (1, 1));
    assert_eq!(outcomes(&file("empty", "enter: false")), (1, 0));
    assert_eq!(outcomes(&file("empty", "enter: true")), (0, 0));
    assert_eq!(outcomes(&file("empty+!door", "")), (0, 0));
    assert_eq!(file("empty", "enter: true").on("$.").outcomes(), [".*"]);
}

#[test]
fn taking_a_piece_of_the_same_kind_names_its_cell() {
    let game =
        pattern("['box', 'box']", "['empty', 'box']", "mirror: true, notation: '{from}x{to}'").on("$$");
    let choices = game.rules.notation().choices(&game.level.start()).unwrap();
    assert_eq!(choices.into_iter().map(|choice| choice.text).collect::<Vec<_>>(), ["a1xb1", "b1xa1"]);
    // It was once written with its own cell twice.
    assert_eq!(["a1xb1", "a1xa1", "b1xb1"].map(|moves| game.after(moves)), [".$", ".$", "$."]);
    assert_says(
        warnings(&pattern("['box|gem', 'box|gem']", "['empty', 'box|gem']", "")).concat(),
        "written alike",
    );
}
