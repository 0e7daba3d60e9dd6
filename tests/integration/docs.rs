//! Runs the examples in the README and the manual.
//!
//! Each page gets a folder with copies of `rules/` and `puzzles/`, and its blocks run in order:
//! - a block whose fence says `file=NAME` is written there;
//! - a `ron` block must load as a whole rule file;
//! - in a `console` block, each `$ ` line must print the lines that follow it, on standard output
//!   and standard error together. `...` matches anything, and `> FILE` is the only redirection.

use std::fs::{self, File};
use std::path::Path;

use crate::sandbox::{Sandbox, root};

struct Block {
    line: usize,
    language: String,
    file: Option<String>,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((line, opening)) = lines.next() {
        let Some(info) = opening.trim_start().strip_prefix("```") else { continue };
        let indent = &opening[..opening.len() - opening.trim_start().len()];
        let inside = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
        let text = inside.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line))).collect();
        let file = info.split(',').find_map(|word| word.trim().strip_prefix("file=")).map(Into::into);
        blocks.push(Block { line, language: info.split(',').next().unwrap().trim().into(), file, text });
    }
    blocks
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().into_iter().flatten().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn output_of(sandbox: &Sandbox, line: &str) -> Result<String, String> {
    if let Some(name) = line.strip_prefix("cat ") {
        return fs::read_to_string(sandbox.path(name)).map_err(|error| format!("{line}: {error}"));
    }
    let arguments =
        line.strip_prefix("puzzle-engine").ok_or(format!("can't run `{line}`; use a ```sh block"))?;
    let is_file_name = |(_, name): &(&str, &str)| name.contains('.') && !name.contains([' ', '\'', '"']);
    let redirected = arguments.rsplit_once(" > ").filter(is_file_name);
    let screen = File::create(sandbox.path(".screen")).unwrap();
    let out = redirected.map_or_else(|| screen.try_clone(), |(_, name)| File::create(sandbox.path(name)));
    let arguments = redirected.map_or(arguments, |(arguments, _)| arguments);
    sandbox.command(arguments).stdout(out.unwrap()).stderr(screen).status().unwrap();
    Ok(sandbox.read(".screen"))
}

/// Editors trim the ends of lines, so those don't count.
fn matches(expected: &str, actual: &str) -> bool {
    let trimmed =
        |text: &str| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_end().to_owned();
    let (expected, actual) = (trimmed(expected), trimmed(actual));
    let mut parts = expected.split("...").collect::<Vec<_>>().into_iter();
    let Some(mut rest) = parts.next().and_then(|first| actual.strip_prefix(first)) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

fn run_block(sandbox: &Sandbox, block: &Block) -> Result<(), String> {
    if let Some(name) = &block.file {
        sandbox.write(name, &block.text);
    }
    if block.language == "ron" {
        let name = block.file.as_deref().unwrap_or(".example.ron");
        sandbox.write(name, &block.text);
        return puzzle_engine::Rules::load(sandbox.path(name)).map(drop).map_err(|error| error.render(false));
    }
    if block.language == "console" {
        let session = block.text.strip_prefix("$ ").ok_or("a console block starts with `$ `")?;
        for exchange in session.split("\n$ ") {
            let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let actual = output_of(sandbox, line)?;
            if !matches(expected, &actual) {
                return Err(format!("$ {line}\n--- the page says\n{expected}\n--- it prints\n{actual}"));
            }
        }
    }
    Ok(())
}

#[test]
fn every_example_in_the_manual_holds() {
    let manual = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.chain([root().join("README.md")]);
    let (mut failures, mut examples) = (Vec::new(), 0);
    for page in pages.filter(|path| path.is_file() && path.extension().is_some_and(|own| own == "md")) {
        let sandbox = Sandbox::with(&[]);
        ["rules", "puzzles"].iter().for_each(|name| copy_folder(&root().join(name), &sandbox.path(name)));
        for block in blocks(&fs::read_to_string(&page).unwrap()) {
            examples += usize::from(block.language == "console");
            let failure = run_block(&sandbox, &block).err();
            failures.extend(failure.map(|why| format!("{}:{}: {why}", page.display(), block.line)));
        }
    }
    assert!(examples > 0 && failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn only_dots_match_other_text() {
    assert!(matches("a ... c\n...\nz", "a b c\nx\ny\nz  \n"));
    assert!(!matches("a", "a\nb") && !matches("a...c", "a c d") && !matches("ab...ba", "aba"));
}
