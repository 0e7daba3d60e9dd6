use serde_json::json;

use super::*;
use crate::sandbox::root;

#[test]
fn new_writes_a_puzzle_that_works_and_overwrites_nothing() {
    let sandbox = sandbox();
    sandbox.run("new cave").exits(0).prints("puzzle-engine solve cave.ron cave.txt");
    sandbox.run("test cave.txt").exits(0).prints("1 passed");
    sandbox.run("lint cave.ron cave.txt").exits(0).prints("0 errors, 0 warnings");
    sandbox.run("new maze").exits(2).warns("exists already");
    assert_eq!((sandbox.read("maze.txt"), sandbox.path("maze.ron").exists()), (MAZE.into(), false));
    sandbox.run("new nowhere/cave").exits(2).warns("folder");
}

#[test]
fn lint_reports_everything_without_solving() {
    let sandbox = sandbox();
    sandbox.run("lint tiles endless.txt").exits(0).prints("1 level: 0 errors, 0 warnings");
    sandbox.run("lint jumpin starter.txt").exits(0).warns("\"Slide\" can never apply");
    assert!(!sandbox.run("lint jumpin pack.txt").err.contains("never apply"));
    sandbox.write("done.txt", "1 2\n3 0\n");
    sandbox.run("lint tiles done.txt").exits(0).warns("the goal holds at the start");
    sandbox.run("new own").exits(0);
    sandbox.write("closed.txt", "@..\n");
    sandbox.run("lint own.ron closed.txt").exits(0).warns("the goal can never hold");
    sandbox.run("solve own.ron closed.txt").exits(1).warns("the goal can never hold");
    sandbox.write("lava.ron", r#"Rules(extends: "biathlon", legend: { "~": Terrain("lava") })"#);
    sandbox.run("lint lava.ron").exits(0).warns("lava").prints("1 warning");
    let ran = sandbox.run("lint jumpin maze.txt pack.txt --json").exits(2);
    assert_eq!(ran.column("status"), json!(["error", "ok", "ok", "ok", "ok"]));
}

#[test]
fn test_fails_when_a_solution_breaks_or_the_optimum_changes() {
    let run = |headers: &str, board| {
        let text = format!("rules: ../mine.ron\n{headers}\n{board}");
        let files =
            [("mine.ron", r#"Rules(extends: "jumpin")"#), ("notes.txt", "hello"), ("boards/a.txt", &text)];
        Sandbox::with(&files).run("test .")
    };
    run("expect: 2\nsolution: W↑←", STARTER).exits(0).prints("1 passed, 0 failed");
    run("expect: none", STUCK).exits(0);
    run("expect: 3", STARTER).exits(1).prints("expected cost 3, but the optimum is 2");
    run("expect: none", STARTER).exits(1).prints("expected no solution");
    run("expect: 2", STUCK).exits(1).prints("there is no solution");
    run("solution: W↑→", STARTER).exits(1).prints("illegal: move 2");
    run("solution: W↑", STARTER).exits(1).prints("incomplete");
    run("expect: many", STARTER).exits(2);
    run("title: Untested", STARTER).exits(1).warns("nothing to test");
}

#[test]
fn test_finds_each_level_its_rules() {
    let sandbox = sandbox();
    sandbox.run("test .").exits(1).warns("nothing to test");
    sandbox.run("test starter.txt").exits(2).warns("no `rules:` header");
    sandbox.write(
        "mixed.txt",
        format!("rules: jumpin\nexpect: 2\n{STARTER}\nrules: biathlon\nexpect: 7\n{MAZE}"),
    );
    assert_eq!(sandbox.run("test mixed.txt --json").exits(0).column("cost"), json!([2, 7]));
    let ran = sandbox.run("test mixed.txt --level 2-3 --json").exits(2).warns("no level 3: this file has 2");
    assert_eq!(ran.column("status"), json!(["passed", "error"]));
    sandbox.run("test mine.ron mixed.txt").exits(2).warns("or after --rules").prints("2 passed");
    sandbox.write("lost.txt", format!("rules: jumpen\nexpect: 2\n{STARTER}"));
    sandbox.run("test lost.txt").exits(2).warns("lost.txt:1:8").warns("jumpin");
}

#[test]
fn every_board_in_the_project_has_an_expect_header_that_holds() {
    let ran = sandbox().run_as("test puzzles examples/puzzles --json", |command| command.current_dir(root()));
    for record in ran.exits(0).records() {
        assert!(record["status"] == "passed" && record["expanded"].is_u64(), "{record}");
    }
}

#[test]
fn compare_shows_what_changes() {
    let sandbox = Sandbox::with(&[("mud.txt", "XXXXX\nX@MXX\nXX.TX\nXXXXX\n\nXXXX\nXT@X\nXXXX\n")]);
    sandbox.write(
        "corners.ron",
        r#"Rules(extends: "biathlon", moves: [Walk(name: "Cut", piece: "player", directions: Diagonal)])"#,
    );
    let ran = sandbox.run("compare biathlon corners.ron mud.txt").exits(0);
    ran.prints("level 1: 6 -> 3\n")
        .prints("level 2: 2 -> 2 (the same)\n")
        .prints("1 level changed, 1 the same");
    assert_eq!(
        sandbox.run("compare biathlon corners.ron mud.txt --json").column("changed"),
        json!([true, false])
    );
    sandbox.run("compare biathlon jumpin mud.txt").exits(2).prints("6 -> error");
}

#[test]
fn list_shows_rules_and_plugins() {
    let sandbox = sandbox();
    sandbox.run("list").exits(0).prints("rush-hour").prints("TerrainCost").prints("Example: Walk(");
    sandbox.write("copy.ron", sandbox.run("list jumpin").out);
    sandbox.run("solve copy.ron starter.txt").exits(0);
    for variant in ["jumpin-xxl", "biathlon-drying-mud", "castle-revisit"] {
        sandbox.write("copy.ron", sandbox.run(&format!("list {variant}")).out);
        sandbox.run("lint copy.ron").exits(0);
    }
    assert!(sandbox.run("list slide --json").records()[0]["parameters"]["piece"].is_string());
    sandbox.run("list Slid").exits(2).warns("did you mean \"Slide\"?");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        sandbox().run(&format!("completions {shell}")).exits(0).prints("max-memory");
    }
}
