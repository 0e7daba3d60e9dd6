use serde_json::json;

use super::*;

#[test]
fn a_limit_gives_a_lower_bound_and_what_to_try() {
    let sandbox = sandbox();
    for (option, value, limit) in
        [("--max-states", "5k", "states"), ("--timeout", "50ms", "time"), ("--max-memory", "24M", "memory")]
    {
        let arguments = format!("solve tiles endless.txt easy.txt --algorithm bfs {option} {value}");
        let ran = sandbox.run(&format!("{arguments} --json")).exits(3).warns(&format!("raise {option}"));
        assert_eq!(
            (&ran.records()[0]["status"], &ran.records()[0]["limit"]),
            (&json!("limit"), &json!(limit))
        );
        assert!(ran.records()[0]["lower_bound"].is_u64() && !ran.err.contains("no solution"));
    }
    sandbox.run("solve tiles endless.txt none.txt --algorithm bfs --max-states 9").exits(2);
    sandbox.run("solve jumpin pack.txt --max-states 6 --algorithm bfs").exits(3).prints("no solution");
}

#[test]
fn ida_star_counts_its_searches_together_and_alike_for_each_level() {
    let command =
        "solve tiles endless.txt endless.txt --algorithm idastar --max-states 100k --threads 1 --json";
    let ran = sandbox().run(command).exits(3);
    assert_eq!(ran.column("expanded"), json!([100_000, 100_000]));
    assert_eq!(ran.column("stored")[0], ran.column("stored")[1]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_finished_levels() {
    use std::io::{BufRead, BufReader};

    let sandbox = sandbox();
    let mut child =
        sandbox.command("solve tiles easy.txt endless.txt --algorithm bfs --json").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("\"solved\""));
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(lines.all(|line| line.contains("\"interrupted\"")));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_the_work_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = sandbox().run_as("solve tiles easy.txt endless.txt --algorithm bfs", |it| it.stdout(writer));
    assert_eq!(ran.exits(0).err, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let sandbox = sandbox();
    for arguments in ["solve jumpin starter.txt", "list", "--help", "completions bash"] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        sandbox.run_as(arguments, |command| command.stdout(full)).exits(2).warns("can't be written");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_file_counts_towards_the_memory() {
    let sandbox = sandbox();
    let comments = format!("; {}\n", "words ".repeat(200_000)).repeat(25);
    sandbox.write("large.txt", [sandbox.read("endless.txt"), comments].join("\n"));
    let ran = sandbox.run("solve tiles large.txt --algorithm bfs --max-memory 60M --stats --json").exits(3);
    let tables = ran.records()[0]["bytes"].as_u64().unwrap();
    assert!(tables < 35 << 20, "{tables} bytes beside a file of 30 MB");
}

#[test]
fn an_expansion_that_would_not_fit_is_not_begun() {
    let sandbox = sandbox();
    // Its 28,900 successors have keys of 3.6 KB.
    sandbox.write("panel.txt", format!("{}\n", "O".repeat(170)).repeat(170));
    let ran = sandbox.run("solve lights-out panel.txt --algorithm bfs --max-memory 80M --json").exits(3);
    assert_eq!((ran.column("limit"), ran.column("expanded")), (json!(["memory"]), json!([0])));
}
