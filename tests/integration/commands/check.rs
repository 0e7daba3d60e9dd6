use serde_json::json;

use super::*;

#[test]
fn moves_are_valid_incomplete_illegal_or_unreadable() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("check jumpin starter.txt W↑←").exits(0).out, "valid: solved at cost 2\n");
    sandbox.run("check jumpin starter.txt ''").exits(1).prints("incomplete");
    sandbox.run("check jumpin starter.txt W↑→").exits(1).prints("illegal: move 2 (→): ");
    let illegal = sandbox.run("check jumpin starter.txt W↑→ --json").exits(1).records().remove(0);
    assert_eq!(
        [&illegal["status"], &illegal["at"], &illegal["cost"]],
        [&json!("illegal"), &json!(2), &json!(1)]
    );
    assert!(illegal["reason"].is_string());
    assert_eq!(
        sandbox.run("check jumpin starter.txt W↑? --json").exits(2).records()[0]["error"]["column"],
        3
    );
}

#[test]
fn moves_come_from_an_argument_a_file_or_standard_input() {
    let sandbox = sandbox();
    sandbox.write(
        "moves.txt",
        "\u{FEFF}W up\r\nW left".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    for moves in ["'- W↑ - W←'", "moves.txt", "--moves-file moves.txt"] {
        sandbox.run(&format!("check jumpin starter.txt {moves} --metric steps")).exits(0);
    }
    let solved = sandbox.run("solve biathlon maze.txt").out;
    sandbox.run_with_input("check biathlon maze.txt -", &solved).exits(0).prints("cost 7");
    sandbox.run_with_input("check biathlon - UUSUS", MAZE).exits(0);
    sandbox.run("check biathlon - -").exits(2).warns("both");
    sandbox.run("check biathlon maze.txt").exits(2).warns("<MOVES>");
    // A pipe, as the shell's `<(...)` gives.
    #[cfg(unix)]
    sandbox.run_with_input("check biathlon maze.txt /dev/stdin", &solved).exits(0);
}

#[test]
fn a_missing_file_of_moves_is_not_taken_for_moves() {
    let ran = sandbox().run("check jumpin starter.txt gone.txt").exits(2).warns("gone.txt");
    assert!(!ran.err.contains("not a move"), "{}", ran.err);
}

#[test]
fn a_list_is_priced_in_any_metric() {
    let sandbox = sandbox();
    let cost =
        |metric| sandbox.run(&format!("check jumpin pack.txt G↓F↓↓B←G↓W→F↓G← --level 2 --json {metric}"));
    assert_eq!([cost("").column("cost"), cost("--metric slides").column("cost")], [json!([8]), json!([7])]);
}

#[test]
fn moves_shows_the_position_and_what_can_follow() {
    let sandbox = sandbox();
    let after = sandbox.run("moves jumpin starter.txt W↑").exits(0);
    assert!(after.out.starts_with("HMMWH\n   M \n  H  \n"), "{}", after.out);
    after.prints("cost so far: 1\n").prints("W←  cost 1  Jump  (solves it)\n");
    let moves = &sandbox.run("moves biathlon maze.txt --json").exits(0).records()[0]["moves"];
    let legal = |text, cost, rule| json!({ "move": text, "cost": cost, "rule": rule, "solves": false });
    assert_eq!(*moves, json!([legal("U", 1, "Walk"), legal("S", 2, "Shoot")]));
    sandbox.run("moves jumpin stuck.txt").exits(0).prints("no legal moves");
    sandbox.run("moves jumpin starter.txt W↓").exits(1).prints("illegal: move 1");
}
