//! What needs no terminal. `tests/terminal/play.sh` does the rest.

use super::sandbox;

#[test]
fn play_says_what_is_wrong_before_it_takes_the_screen() {
    let sandbox = sandbox();
    let ran = sandbox.run("play jumpin starter.txt").exits(2).warns("`play` needs a terminal");
    assert_eq!(ran.out, "");
    sandbox.run_with_input("play jumpin -", super::STARTER).exits(2).warns("`play` needs a terminal");
    sandbox.run("play jumpin starter.txt missing.txt").exits(2).warns("missing.txt");
    sandbox.run("play jumpin pack.txt --level 4").exits(2).warns("there is no level 4");
    sandbox.run("play jumpin maze.txt").exits(2).warns("maze.txt:");
}

#[test]
fn colour_changes_no_text_of_solve_and_none_of_its_json() {
    let sandbox = sandbox();
    let forced = |arguments| {
        let output = sandbox.command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let coloured = forced("solve jumpin pack.txt --steps");
    let mut parts = coloured.split('\x1b');
    let text: String =
        parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect();
    assert_ne!(coloured, text);
    assert_eq!(text, sandbox.run("solve jumpin pack.txt --steps").out);
    assert!(!forced("solve jumpin pack.txt --steps --json").contains('\x1b'));
}
