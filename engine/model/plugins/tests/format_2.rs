//! The terms of format 2, played on small boards, and the messages for their mistakes.

use crate::Rules;
use crate::model::plugins::kit::{RuleFile, assert_says};

/// Rules with a player, numbered tiles and these fields.
fn numbered(fields: &str) -> RuleFile {
    let goal = if fields.contains("goal:") { "" } else { r#"goal: On("player", "exit"),"# };
    RuleFile(format!(
        r##"Rules(format: 2, pieces: {{ "player": (), "tile": (has: {{ "size": (1, 4) }}) }},
        legend: {{ ".": Empty, "#": Wall, "@": Piece("player"), "E": Terrain("exit"), "{{size}}": Piece("tile") }},
        notation: (move: "{{from}}{{arrow}}", separator: " "), {goal} {fields})"##
    ))
}

fn bundled(name: &str) -> RuleFile {
    RuleFile(format!("Rules(extends: {name:?})"))
}

#[test]
fn a_number_stays_in_its_range() {
    let rules = numbered(r#"moves: Walk("tile"), modifiers: OnStep(set: "size = size + 1")"#);
    assert_eq!(rules.on("3..").after("a1→"), ".4.");
    assert_says(rules.on("3..").refusal("a1→ b1→"), "size");
    let slide =
        numbered(r#"moves: Slide(piece: "tile", until: Blocked), modifiers: OnStep(set: "size = size + 1")"#);
    assert_eq!(slide.on("2....").outcomes(), ["..4.."]);
}

#[test]
fn a_variable_holds_one_value() {
    let merge =
        r#"moves: Pattern(before: ["tile[size=$n]", "tile[size=$n]"], after: ["empty", "tile[size=$n+1]"])"#;
    assert_eq!(numbered(merge).on("1122").outcomes(), [".222", "11.3"]);
}

#[test]
fn a_gap_has_any_length() {
    let capture =
        r#"moves: Pattern(before: ["player", "empty...", "tile"], after: ["empty", "empty...", "player"])"#;
    assert_eq!(
        numbered(capture).on("@...12/@1..../@.#.1.").outcomes(),
        ["....@2/@1..../@.#.1.", "@...12/.@..../@.#.1."]
    );
}

#[test]
fn a_when_knows_the_mover() {
    let rules =
        numbered(r#"moves: Walk(piece: "tile", directions: Down, when: Matches(["player", "mover"]))"#);
    assert_eq!(rules.on("@12/...").outcomes(), ["@.2/.1."]);
}

#[test]
fn a_group_is_listed_once_by_a_piece_that_its_when_allows() {
    let game = numbered(r#"moves: Group(piece: "tile", then: Vanish, when: Adjacent("mover", "player"))"#)
        .on("111/.@1");
    let choices = game.rules.notation().choices(&game.level.start()).unwrap();
    assert_eq!(choices.iter().map(|choice| choice.action.from.index()).collect::<Vec<_>>(), [1]);
}

#[test]
fn the_mover_is_one_piece_and_has_no_attributes_of_its_own() {
    let error = |moves: &str| numbered(&format!("moves: {moves}")).error();
    assert_says(error(r#"Tilt(piece: "tile", when: On("mover", "exit"))"#), "no one piece makes this move");
    for when in [r#"Count("mover[size>1]", 1)"#, r#"Count(of: "mover", sum: "size", is: 2)"#] {
        assert_says(error(&format!(r#"Walk(piece: "tile", when: {when})"#)), "a piece's own name");
    }
}

#[test]
fn a_board_may_wrap() {
    let rules = numbered(r#"board: Grid(wrap: Sides), moves: Walk("player")"#);
    assert_eq!(rules.on("@#E").rules.instructions.notes, ["The board wraps round: its opposite sides meet."]);
    assert_eq!(rules.on("@#E").optimum(), Some(1));
}

#[test]
fn a_stack_takes_only_smaller_pieces() {
    let game = bundled("hanoi").on("1 . ./2 . ./3 . .");
    assert_eq!(game.optimum(), Some(7));
    assert_says(game.refusal("1-2 1-2"), "size");
}

#[test]
fn a_row_goes_round() {
    let rules = numbered(r#"moves: Shift(piece: "tile", directions: Right)"#);
    assert_eq!(rules.on("12.3").after("a1→"), "312.");
}

#[test]
fn each_tile_merges_once_in_a_swipe() {
    let board = bundled("merge").on("2 2 4 4").after("L");
    assert_eq!(board.split_whitespace().collect::<Vec<_>>(), ["4", "8", ".", "."]);
}

#[test]
fn groups_go_and_the_rest_closes_up() {
    assert_eq!(bundled("samegame").on("ABB/ACB").after("a1"), "BB./CB.");
}

#[test]
fn a_snake_grows_as_it_eats() {
    assert_eq!(bundled("snakebird").on(">>Ro.E/######").after("R→"), ">>>R.E/######");
}

#[test]
fn odd_starts_are_told_why() {
    assert_says(bundled("snakebird").error_on(">R.<.E/######"), "segment");
    assert_says(bundled("jelly").error_on("A.A/.../###"), "mid-air");
}

#[test]
fn a_mistake_in_a_string_is_shown_at_its_place() {
    let RuleFile(text) = numbered(r#"moves: Pattern(before: ["tile[size=$n]"], after: ["tile[size=$m]"])"#);
    let shown = Rules::parse(&text).unwrap_err().render(false);
    assert_says(shown.clone(), "$m");
    assert!(shown.contains(" ^^") && !shown.contains("^^^"), "{shown}");
}

#[test]
fn a_range_must_fit_a_key() {
    let rules =
        RuleFile(r#"Rules(format: 2, extends: "sokoban", has: { "score": (0, 99999999999) })"#.into());
    assert_says(rules.error(), "too large for a key");
}

#[test]
fn new_terms_need_format_2() {
    for fields in [
        r#"moves: Wait()"#,
        r#"has: { "fuel": (0, 9) }"#,
        r#"moves: Pattern(["player", "$a"], ["$a", "player"])"#,
    ] {
        let rules = |format| RuleFile(format!(r#"Rules(format: {format}, extends: "sokoban", {fields})"#));
        assert_says(rules(1).error().replace(':', ""), "format 2");
        assert!(Rules::parse(&rules(2).0).is_ok(), "{fields}");
    }
}

#[test]
fn in_format_1_a_name_is_only_a_name() {
    let rules = RuleFile(
        r#"Rules(format: 1, pieces: { "$a[x]...": () }, legend: { ".": Empty, "a": Piece("$a[x]...") },
        moves: Pattern(["$a[x]...", "empty"], ["empty", "$a[x]..."]), goal: NoneLeft("$a[x]..."))"#
            .into(),
    );
    assert_eq!(rules.on("a..").outcomes(), [".a."]);
}

#[test]
fn format_1_extends_format_2() {
    let rules = RuleFile(
        r#"Rules(format: 1, extends: "die-maze", moves: Walk(name: "Tip", piece: "die", cost: 3))"#.into(),
    );
    assert_eq!(rules.on("@.E").optimum(), Some(6));
}

#[test]
fn a_sequence_within_a_sequence_is_played_for_each_of_its_pieces() {
    let rules = numbered(
        r#"moves: Sequence(directions: Right, steps: Sequence(piece: "tile", play: First, steps: [
            Walk("tile"), Pattern(["tile[size=$n]", "tile[size=$n]"], ["empty", "tile[size=$n+1]"])]))"#,
    );
    assert_eq!(rules.on("1111").outcomes(), [".112"]);
}

#[test]
fn a_cell_has_one_terrain_of_a_kind() {
    let rules = numbered(r#"moves: Walk("player"), terrain: { "mud": (has: { "depth": (1, 2) }) }"#);
    let twice = rules.0.replace(
        r#"Terrain("exit")"#,
        r#"[Terrain("exit"), Terrain("mud[depth=1]"), Terrain("mud[depth=2]")]"#,
    );
    assert_says(RuleFile(twice).error(), "at most one");
}

#[test]
fn a_piece_with_only_one_value_to_take_is_still_in_the_way() {
    let rules = numbered(r#"moves: [Walk("player"), Group(piece: "tile", then: Change("size"))]"#);
    assert_eq!(rules.on("@1E").optimum(), None);
}

fn blocks(fields: &str) -> RuleFile {
    let kinds = r#"has: { "debt": (-3, 3) }, pieces: { "block": (has: { "colour": "a-c", "lever": ["up", "down"] }) },
        legend: { ".": Empty, "{colour}": Piece("block") }, notation: (move: "{from}{LETTER}")"#;
    RuleFile(format!("Rules(format: 2, {kinds}, {fields})"))
}

#[test]
fn reactions_at_the_start_take_turns_and_may_refuse_it() {
    let rules = |edge| {
        blocks(&format!(
            r#"moves: Walk("block"), goal: NoneLeft("block"), reactions: [
                Fall(piece: "block", run: UntilStill, at_start: Run{edge}),
                Group(piece: "block", size: AtLeast(2), then: Vanish, run: UntilStill, at_start: Run)]"#
        ))
    };
    assert_eq!(rules("").on("b./aa").after(""), "debt: -3/../b.");
    assert!(rules(r#", past_edge: { "block": Fail }"#).error_on("a.").contains("would fall off the board"));
}

#[test]
fn at_most_takes_in_numbers_below_zero() {
    let holds = |amount| {
        blocks(&format!(r#"moves: Walk("block"), goal: Count("debt", {amount})"#))
            .on("debt: -2/a.")
            .is_solved()
    };
    assert_eq!(["AtMost(1)", "..2", "(0, 1)", "AtLeast(0)"].map(holds), [true, true, false, false]);
}

#[test]
fn only_the_attribute_of_that_name_is_a_facing() {
    let error = blocks(r#"moves: Walk("block", Forward), goal: NoneLeft("block")"#).error();
    assert!(error.contains("nothing has a facing"), "{error}");
}

#[test]
fn format_1_refuses_a_later_parameter_by_its_place_too() {
    let error = crate::model::plugins::kit::grid(r#"moves: Walk("player", Sides, "box")"#).error();
    assert!(error.contains("`pushes` needs format 2"), "{error}");
}

#[test]
fn a_level_number_cannot_have_the_name_of_a_header() {
    let rules = blocks(r#"moves: Walk("block"), goal: NoneLeft("block")"#).0.replace("debt", "Expect");
    assert!(RuleFile(rules).error().contains("has a meaning already"));
}

#[test]
fn a_sensible_start_knows_names_with_tests() {
    let rules = blocks(
        r#"moves: Walk("block"), goal: Adjacent("block", "block[colour=c]"),
        sensible_start: { "pairs": AsMany("block[colour=a]", "block[colour=b]"), "a row": InRow("block[colour=a]", 0) }"#,
    );
    let warnings = |board| {
        let game = rules.on(board);
        game.rules.level_warnings(&game.board, &game.level).len()
    };
    assert_eq!(["ab./..c", "aa./..c", ".b./a.c"].map(warnings), [0, 1, 1]);
}

#[test]
fn a_new_value_is_written_without_a_template() {
    let rules = blocks(
        r#"moves: Group(name: "Dye", piece: "block", then: Change("colour")), goal: NoneLeft("block[colour!=c]")"#,
    );
    let rules = RuleFile(
        rules
            .0
            .replace(r#"notation: (move: "{from}{LETTER}"),"#, "")
            .replace(r#", "lever": ["up", "down"]"#, ""),
    );
    let game = rules.on("ac/.b");
    let solution = game.level.solve(&crate::Solver::new()).unwrap().outcome.solution().unwrap();
    assert_eq!(
        game.rules.notation().write(&game.level, &solution.moves).unwrap().text(),
        "a1 Dye c, b2 Dye c"
    );
}

#[test]
fn sequences_nest_only_so_deep() {
    let nested = |depth: usize| {
        let (open, close) = ("Sequence(directions: Sides, steps: ".repeat(depth), ")".repeat(depth));
        numbered(&format!(r#"moves: [{open}Walk("player"){close}, {open}Walk("tile"){close}]"#))
    };
    assert!(nested(3).on("E@").optimum().is_some());
    assert_says(nested(4).error(), "nested too deeply");
}
