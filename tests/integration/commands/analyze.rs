use serde_json::json;

use super::*;

const BOXES: &str = "#######\n#.$@$.#\n#     #\n#######\n";

#[test]
fn each_level_gets_its_figures_and_an_unsolvable_one_is_no_failure() {
    let ran = sandbox().run("analyze jumpin pack.txt --json").exits(0);
    assert_eq!(ran.column("status"), json!(["analyzed", "analyzed", "analyzed"]));
    assert_eq!(ran.column("states"), json!([3, 11213, 1]));
    assert_eq!(ran.column("dead_ends"), json!([0, 0, 1]));
    assert_eq!(ran.column("hardest_cost"), json!([2, 24, null]));
    assert_eq!(ran.column("optimal_solutions"), json!(["1", "15", "0"]));
}

#[test]
fn the_hardest_board_solves_at_its_cost() {
    let sandbox = sandbox();
    let board = sandbox.run("analyze jumpin pack.txt --level 2 --json").column("hardest_board");
    let ran = sandbox.run_with_input("solve jumpin - --json", board[0].as_str().unwrap());
    assert_eq!(ran.column("cost"), json!([24]));
}

#[test]
fn a_position_that_the_legend_lacks_is_given_as_moves() {
    let rules = r#"Rules(format: 1, name: "Mud", board: Grid(), pieces: { "a": () },
        legend: { ".": Empty, "a": Piece("a"), "_": Terrain("home"), "~": Terrain("mud") },
        moves: [Walk(piece: "a")], goal: On("a", "home"))"#;
    let sandbox = Sandbox::with(&[("mud.ron", rules), ("mud.txt", "_a.~\n")]);
    let ran = sandbox.run("analyze mud.ron mud.txt --json");
    assert_eq!((ran.column("hardest_cost"), ran.column("hardest_board")), (json!([3]), json!([null])));
    sandbox.run("analyze mud.ron mud.txt").prints("is reached by:");
}

#[test]
fn a_limit_is_reported_as_in_solve() {
    let sandbox = sandbox();
    for (option, limit) in
        [("--max-states 5k", "states"), ("--timeout 50ms", "time"), ("--max-memory 24M", "memory")]
    {
        let ran = sandbox.run(&format!("analyze tiles endless.txt --json {option}")).exits(3);
        assert_eq!((ran.column("status"), ran.column("limit")), (json!(["limit"]), json!([limit])));
    }
    sandbox.run("analyze jumpin starter.txt --max-states 3").exits(0);
    let ran = sandbox.run("analyze jumpin starter.txt --max-states 3 --spare-pieces --json").exits(3);
    assert_eq!((ran.column("states"), ran.column("lower_bound")), (json!([3]), json!([2])));
}

#[test]
fn a_graph_replaces_only_a_graph() {
    let sandbox = sandbox();
    for _ in 0..2 {
        sandbox.run("analyze jumpin starter.txt --dot graph.dot").exits(0).prints("positions");
    }
    assert_eq!(sandbox.read("graph.dot"), sandbox.run("analyze jumpin starter.txt --dot -").out);
    sandbox.run("analyze jumpin starter.txt --dot stuck.txt").exits(2).warns("not a graph");
    assert_eq!(sandbox.read("stuck.txt"), STUCK);
    sandbox.run("analyze jumpin pack.txt --dot other.dot").exits(2).warns("--level");
    sandbox.run("analyze tiles endless.txt --dot other.dot").exits(2).warns("more than 2,000 positions");
    assert!(!sandbox.path("other.dot").exists());
}

#[test]
fn all_solutions_are_distinct_and_valid() {
    let sandbox = sandbox();
    let record = &sandbox.run("solve jumpin pack.txt --level 2 --all --json").exits(0).records()[0];
    assert_eq!((&record["optimal_solutions"], &record["complete"]), (&json!("15"), &json!(true)));
    let texts = record["solutions"].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    let texts: std::collections::BTreeSet<_> = texts.collect();
    assert_eq!(texts.len(), 15);
    for text in texts {
        sandbox.run(&format!("check jumpin pack.txt --level 2 '{text}'")).exits(0).prints("cost 8");
    }
}

#[test]
fn the_list_stops_at_its_cap_and_says_so() {
    let sandbox = sandbox();
    let ran = sandbox.run("solve jumpin pack.txt --all --max-solutions 4").exits(1);
    assert_eq!(ran.prints("4 of 15 optimal").prints("no solution").out.matches("solution:").count(), 5);
    sandbox.write("boxes.xsb", BOXES);
    sandbox.run("solve sokoban boxes.xsb --metric pushes --all").exits(0).prints("100 of infinitely many");
    let endless = "solve sokoban boxes.xsb --metric pushes --all --max-solutions 1G --timeout 200ms --json";
    assert_eq!(sandbox.run(endless).exits(3).column("limit"), json!(["time"]));
    sandbox.run("solve jumpin starter.txt --max-solutions 4").exits(2);
}
