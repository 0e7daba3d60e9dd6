use serde_json::json;

use super::*;

#[test]
fn it_prints_the_board_and_the_solution() {
    let sandbox = sandbox();
    let solved = sandbox.run("solve jumpin starter.txt").exits(0);
    assert_eq!((solved.out, solved.err), (format!("{STARTER}\nsolution:\nW↑←\n"), String::new()));
    assert_eq!(sandbox.run("solve jumpin stuck.txt").exits(1).out, format!("{STUCK}\nno solution\n"));
    sandbox
        .run_with_input("solve biathlon -", MAZE)
        .prints(&format!("{MAZE}\nsolution:\n"))
        .prints("S\ncost: 7\n");
}

#[test]
fn what_it_prints_is_a_board_file_that_passes_test() {
    let sandbox = sandbox();
    for steps in ["", "--steps"] {
        sandbox.write("solved.txt", sandbox.run(&format!("solve jumpin pack.txt {steps}")).out);
        let again = sandbox.run("solve jumpin solved.txt --json").exits(1);
        assert_eq!(
            (again.column("title"), again.column("cost")),
            (json!(["One", "Two", "Three"]), json!([2, 8, null]))
        );
        sandbox.run("test solved.txt --rules jumpin").exits(0).prints("3 passed");
    }
    sandbox.run("solve jumpin starter.txt --steps").prints("step 2: W←\nWMM H\n   M \n");
}

#[test]
fn json_has_a_line_for_each_level_and_a_bad_one_stops_no_other() {
    let sandbox = sandbox();
    sandbox.write("bad.txt", STARTER.replace('W', "?"));
    let ran = sandbox.run("solve jumpin starter.txt bad.txt none.txt stuck.txt --json").exits(2);
    assert_eq!(ran.column("status"), json!(["solved", "error", "error", "unsolvable"]));
    let records = ran.records();
    for (field, value) in
        [("file", json!("starter.txt")), ("level", json!(1)), ("moves", json!(["W↑", "W←"]))]
    {
        assert_eq!(records[0][field], value);
    }
    assert!(records[0]["seconds"].is_f64() && records[0]["stored"].is_u64() && records[0]["title"].is_null());
    let error = &records[1]["error"];
    assert_eq!([&error["file"], &error["line"], &error["column"]], [&json!("bad.txt"), &json!(3), &json!(4)]);
    assert_eq!(sandbox.run("solve nothing starter.txt --json").exits(2).column("status"), json!(["error"]));
}

#[test]
fn levels_and_metrics_are_chosen_by_name() {
    let sandbox = sandbox();
    assert_eq!(
        sandbox.run("solve jumpin pack.txt --level 2,1 --json").exits(0).column("level"),
        json!([1, 2])
    );
    sandbox.run("solve jumpin pack.txt --level 3-5").exits(2).warns("no level 4: this file has 3 levels");
    sandbox.write("junior.txt", format!("metric: slides\n{JUNIOR}"));
    assert_eq!(sandbox.run("solve jumpin junior.txt --json").column("cost"), json!([6]));
    assert_eq!(sandbox.run("solve jumpin junior.txt --metric steps --json").column("cost"), json!([8]));
    sandbox.run("solve jumpin junior.txt --metric slide").exits(2).warns("did you mean \"slides\"?");
    sandbox.run("solve biathlon maze.txt --algorithm bfs").exits(2).warns("costs differ");
    sandbox.run("solve biathlon maze.txt --algorithm dijkstra --stats").exits(0).warns("level 1: dijkstra, ");
}

#[test]
fn the_output_is_the_same_with_any_number_of_threads() {
    let sandbox = sandbox();
    sandbox.write("many.txt", format!("{JUNIOR}\n{STARTER}\n{STUCK}\n").repeat(20));
    let alone = sandbox.run("solve jumpin many.txt --threads 1");
    assert_eq!(alone.out.matches("solution:").count(), 40);
    assert_eq!(sandbox.run("solve jumpin many.txt --threads 5"), alone);
}

#[test]
fn mistaken_arguments_are_named() {
    let sandbox = sandbox();
    sandbox.write("mine.ron", r#"Rules(extends: "jumpin")"#);
    sandbox.write("boards/a.txt", STARTER);
    sandbox.run("solve starter.txt jumpin").exits(2).warns("swapped").warns("write jumpin starter.txt");
    sandbox.run("solve starter.txt mine.ron").exits(2).warns("swapped");
    sandbox.run("solve jumpin mine.ron").exits(2).warns("a rule file, not a board");
    sandbox.run("solve jumpin boards").exits(2).warns("a folder");
    sandbox.run("solve jumpin").exits(2).warns("<BOARD>");
    sandbox.run("solve jumpin starter.txt --timeout soon").exits(2).warns("10s");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = sandbox();
    sandbox.write("nasty.txt", format!("title: a\u{1B}[2J\u{9B}\n{STARTER}\n{STARTER}"));
    for arguments in
        ["nasty.txt --stats", "nasty.txt --json", "'no\u{1B}[2J.txt'", "--level '\u{1B}[2J\u{9B}'"]
    {
        let ran = sandbox.run(&format!("solve jumpin {arguments}"));
        let shown = ran.out + &ran.err;
        assert!(shown.contains("[2J") && !shown.contains(['\u{1B}', '\u{9B}']), "{shown:?}");
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let sandbox = sandbox();
    let coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        sandbox.run_as("solve jumpin none.txt", |command| command.envs(variables)).err.contains('\x1b')
    };
    assert!(!coloured(&[]) && coloured(&["CLICOLOR_FORCE"]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn colour_changes_no_text_of_a_board_and_no_json() {
    let sandbox = sandbox();
    let forced =
        |arguments: &str| sandbox.run_as(arguments, |command| command.env("CLICOLOR_FORCE", "1")).out;
    for arguments in ["solve jumpin pack.txt --steps", "moves jumpin pack.txt"] {
        let coloured = forced(arguments);
        let mut parts = coloured.split('\x1b');
        let text: String =
            parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect();
        assert_ne!(coloured, text);
        assert_eq!(text, sandbox.run(arguments).out);
        assert!(!forced(&format!("{arguments} --json")).contains('\x1b'));
    }
}

#[test]
fn the_cost_is_printed_where_moves_differ_in_cost() {
    let sandbox = sandbox();
    let modifiers = r#"[TerrainCost(piece: "hero", costs: { "mud": 3 })]"#;
    sandbox.write(
        "wet.ron",
        format!(r#"Rules(extends: "dungeon", legend: {{ "~": Terrain("mud") }}, modifiers: {modifiers})"#),
    );
    assert!(sandbox.run_with_input("solve wet.ron -", "~@E").out.ends_with("solution:\n→\ncost: 1\n"));
    assert!(sandbox.run_with_input("solve wet.ron -", ".@E").out.ends_with("solution:\n→\n"));
}
