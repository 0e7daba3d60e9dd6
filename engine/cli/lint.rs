//! `lint`: every error and warning, without solving.

use std::path::PathBuf;

use super::input::{self, Boards, Job, Loaded};
use super::options::{BOARD_HELP, LevelOptions, OutputOptions, RULES_HELP};
use super::record::{Problem, Subject};
use super::values::counted;
use super::{Context, Page};
use crate::board::HeaderName;
use crate::diagnostic::{Diagnostic, Error, ErrorKind, quoted};
use crate::notation::Verdict;
use crate::rules::Rules;
use crate::search::Puzzle;

const EXAMPLES: &str = "\
Examples:
  puzzle-engine lint maze.ron
  puzzle-engine lint maze.ron easy.txt hard.txt";

/// Report every error and warning, without solving
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[arg(help = BOARD_HELP, value_name = "BOARD")]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
    #[command(flatten)]
    levels: LevelOptions,
}

#[derive(Default)]
struct Findings {
    levels: usize,
    errors: usize,
    warnings: usize,
    /// The moves that can't apply on any level so far.
    idle: Option<Vec<usize>>,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<(), Error> {
        let rules =
            input::rules(&context.registry, &self.rules, &self.boards, self.levels.metric.as_deref())?;
        let mut findings = Findings::default();
        for job in Boards::new(&self.boards).jobs(&rules, self.levels.level.as_ref()) {
            context.printer.print(self.lint(&job, &mut findings));
        }
        let idle = findings.idle.iter().flatten().map(|&rule| never_applies(&rules, rule));
        let warnings: Vec<_> = rules.warnings().iter().cloned().chain(idle).collect();
        let subject = Subject::file(Some(&self.rules.to_string_lossy()));
        context.printer.print(self.page(&subject, &warnings, &mut findings));
        let levels = if self.boards.is_empty() {
            String::new()
        } else {
            format!(" and {}", counted(findings.levels, "level"))
        };
        let (errors, warnings) = (counted(findings.errors, "error"), counted(findings.warnings, "warning"));
        let mut page = Page::new(self.output.json);
        page.line(format_args!("checked the rules{levels}: {errors}, {warnings}"));
        context.printer.print(page);
        Ok(())
    }

    fn lint(&self, job: &Job, findings: &mut Findings) -> Page {
        findings.levels += usize::from(job.entry.is_ok());
        let linted = job.load(self.levels.metric.as_deref()).and_then(|loaded| {
            if findings.idle.as_ref().is_none_or(|idle| !idle.is_empty()) {
                let here = loaded.level.idle_rules();
                findings.idle.get_or_insert_with(|| here.clone()).retain(|rule| here.contains(rule));
            }
            warnings(&loaded).map_err(|error| loaded.place(error))
        });
        match linted {
            Ok(warnings) => self.page(&job.subject, &warnings, findings),
            Err(error) => {
                findings.errors += error.diagnostics().len();
                Page::of_error(self.output.json, &job.subject, error)
            }
        }
    }

    fn page(&self, subject: &Subject, warnings: &[Diagnostic], findings: &mut Findings) -> Page {
        findings.warnings += warnings.len();
        let mut page = Page::new(self.output.json);
        page.record(|| {
            subject.record("ok").with("warnings", warnings.iter().map(Problem::from).collect::<Vec<_>>())
        });
        page.show(warnings);
        page
    }
}

fn warnings(loaded: &Loaded) -> Result<Vec<Diagnostic>, Error> {
    let Loaded { rules, board, level, .. } = loaded;
    let warning = |span, message: String| Diagnostic::at(ErrorKind::Board, span, message).into_warning();
    let mut warnings = board.warnings().to_vec();
    loaded.entry.expectation()?;
    // Playing the first moves finds a reaction that never settles.
    let is_stuck = level.start().steps()?.is_empty();
    if level.start().is_goal() {
        warnings.push(warning(
            board.span(),
            "the goal holds at the start, so this level is already solved".into(),
        ));
    } else if let Some(reason) = level.start_refusal() {
        warnings.push(warning(board.span(), format!("the start position is itself illegal: {reason}")));
    } else if level.goal_is_impossible() {
        warnings.push(warning(board.span(), super::solve::no_goal(level)));
    } else if is_stuck {
        warnings.push(warning(board.span(), "no move is legal at the start".into()));
    }
    if let Some(stored) = board.header(HeaderName::Solution) {
        match rules.notation().check_span(level, stored.span()) {
            Ok(replay) if *replay.verdict() == Verdict::Valid => {}
            Ok(replay) => {
                let message = format!("the stored solution is {}", super::check::describe(&replay));
                warnings.push(warning(stored.span(), message));
            }
            Err(error) => warnings.push(error.first().clone().or_at(stored.span()).into_warning()),
        }
    }
    Ok(warnings)
}

fn never_applies(rules: &Rules, rule: usize) -> Diagnostic {
    let name = quoted(&rules.mechanics.moves[rule].name);
    let message = format!("the move {name} can never apply on these boards");
    Diagnostic::at(ErrorKind::Unused, &rules.move_spans[rule], message)
        .with_help("see that the boards have its pieces, and room for it")
        .into_warning()
}
