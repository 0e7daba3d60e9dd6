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
