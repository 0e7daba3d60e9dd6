//! `moves`: the position after some moves, and every legal move from it.

use std::path::PathBuf;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::input::{self, Boards, Loaded};
use super::options::{BOARD_HELP, LevelOptions, OutputOptions, RULES_HELP};
use super::{Context, Page, check};
use crate::diagnostic::Error;
use crate::notation::{Choice, Replay, Verdict};
use crate::search::{Cost, Puzzle};

const EXAMPLES: &str = "\
Examples:
  puzzle-engine moves jumpin board.txt
  puzzle-engine moves jumpin board.txt W↑";

/// Show the position after some moves, and each legal move with its cost and rule
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[arg(help = BOARD_HELP)]
    board: PathBuf,
    /// The moves to play first, or - for standard input
    #[arg(allow_hyphen_values = true)]
    moves: Option<String>,
    /// Read the moves from this file
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
    #[command(flatten)]
    levels: LevelOptions,
}

#[derive(Serialize)]
struct Legal<'a> {
    #[serde(rename = "move")]
    text: &'a str,
    cost: Cost,
    rule: &'a str,
    solves: bool,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<(), Error> {
        let (metric, boards) = (self.levels.metric.as_deref(), std::slice::from_ref(&self.board));
        let rules = input::rules(&context.registry, &self.rules, boards, metric)?;
        let moves = self.moves.as_deref().unwrap_or_default();
        let moves = input::moves(moves, self.moves_file.as_deref(), &self.board)?;
        for job in Boards::new(boards).jobs(&rules, self.levels.level.as_ref()) {
            context.printer.print(job.page(self.output.json, metric, |page, loaded| {
                page.stands_apart = true;
                let replay = rules.notation().check(&loaded.level, &moves)?;
                if matches!(replay.verdict(), Verdict::Illegal { .. }) {
                    check::report(page, loaded, &replay, job.is_only);
                    return Ok(());
                }
                if !job.is_only {
                    page.line(format_args!("; {}", loaded.subject));
                }
                list(page, loaded, &replay)
            }));
        }
        Ok(())
    }
}

fn list(page: &mut Page, loaded: &Loaded, replay: &Replay) -> Result<(), Error> {
    let choices = loaded.rules.notation().choices(replay.state())?;
    let legal: Vec<_> = choices.iter().map(|choice| legal(loaded, replay, choice)).collect();
    let (board, solved) = (loaded.board.draw(replay.state()).to_string(), replay.state().is_goal());
    page.record(|| {
        let record = loaded.subject.record("listed").with("board", &board).with("cost", replay.cost());
        record.with("solved", solved).with("moves", &legal)
    });
    page.lines(format_args!("{board}\n"));
    page.line(format_args!("cost so far: {}{}", replay.cost(), if solved { " (solved)" } else { "" }));
    if legal.is_empty() {
        let why = loaded.level.start_refusal().map(|reason| format!(": {reason}")).unwrap_or_default();
        page.line(format_args!("no legal moves{why}"));
    }
    let width = legal.iter().map(|legal| legal.text.width()).max().unwrap_or(0);
    for Legal { text, cost, rule, solves } in legal {
        let padding = " ".repeat(width - text.width());
        page.line(format_args!(
            "{text}{padding}  cost {cost}  {rule}{}",
            if solves { "  (solves it)" } else { "" }
        ));
    }
    Ok(())
}

fn legal<'a>(loaded: &'a Loaded, replay: &Replay, choice: &'a Choice) -> Legal<'a> {
    let rule = &loaded.level.rule(choice.action.rule).name;
    Legal { text: &choice.text, cost: replay.cost_of(&choice.action), rule, solves: choice.state.is_goal() }
}
