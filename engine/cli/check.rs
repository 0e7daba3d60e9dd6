//! `check`: whether some moves solve a level.

use std::path::PathBuf;

use super::input::{self, Boards, Loaded};
use super::options::{BOARD_HELP, LevelOptions, OutputOptions, RULES_HELP};
use super::record::Record;
use super::{Context, Exit, Page};
use crate::diagnostic::Error;
use crate::notation::{Replay, Verdict};

const EXAMPLES: &str = "\
Examples:
  puzzle-engine check jumpin board.txt W↑←
  puzzle-engine check jumpin board.txt 'W up left'
  puzzle-engine check sokoban pack.xsb --level 3 --moves-file solution.txt";

/// Replay moves, and say whether they solve the level or which is illegal and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[arg(help = BOARD_HELP)]
    board: PathBuf,
    /// The moves, or - for standard input
    #[arg(allow_hyphen_values = true, required_unless_present = "moves_file")]
    moves: Option<String>,
    /// Read the moves from this file
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
    #[command(flatten)]
    levels: LevelOptions,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<(), Error> {
        let (metric, boards) = (self.levels.metric.as_deref(), std::slice::from_ref(&self.board));
        let rules = input::rules(&context.registry, &self.rules, boards, metric)?;
        let moves = self.moves.as_deref().unwrap_or_default();
        let moves = input::moves(moves, self.moves_file.as_deref(), &self.board)?;
        for job in Boards::new(boards).jobs(&rules, self.levels.level.as_ref()) {
            context.printer.print(job.page(self.output.json, metric, |page, loaded| {
                report(page, loaded, &rules.notation().check(&loaded.level, &moves)?, job.is_only);
                Ok(())
            }));
        }
        Ok(())
    }
}

/// Says what a list of moves comes to. Anything but a solution is a definite no.
pub(super) fn report(page: &mut Page, loaded: &Loaded, replay: &Replay, is_only: bool) {
    page.record(|| record(loaded, replay));
    if is_only {
        page.line(describe(replay));
    } else {
        page.line(format_args!("{}: {}", loaded.subject, describe(replay)));
    }
    if *replay.verdict() != Verdict::Valid {
        page.fail(Exit::No);
    }
}

pub(super) fn record(loaded: &Loaded, replay: &Replay) -> Record {
    let record = |status| loaded.subject.record(status).with("cost", replay.cost());
    match replay.verdict() {
        Verdict::Valid => record("valid"),
        Verdict::Incomplete => record("incomplete"),
        Verdict::Illegal { at, text, reason } => {
            record("illegal").with("at", at).with("move", text).with("reason", reason)
        }
    }
}

pub(super) fn describe(replay: &Replay) -> String {
    match replay.verdict() {
        Verdict::Valid => format!("valid: solved at cost {}", replay.cost()),
        Verdict::Incomplete => format!("incomplete: legal at cost {}, but not solved", replay.cost()),
        Verdict::Illegal { at, text, reason } => format!("illegal: move {at} ({text}): {reason}"),
    }
}
