//! `merge`: the result that `generate` would have given, from the files of its shards.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::options::{LimitOptions, OutputOptions};
use super::pack::{PackDestination, PackPrinter};
use super::workers::Workers;
use super::{Context, input};
use crate::diagnostic::{Error, Source};
use crate::session::generate::ShardFile;

const EXAMPLES: &str = "\
Examples:
  puzzle-engine merge 1-of-2.shard 2-of-2.shard > pack.txt
  puzzle-engine merge shards/ --json";

/// Join the files that `generate --shard` wrote
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MergeArgs {
    /// A shard's file, or a folder whose .shard files are all taken
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    destination: PackDestination,
    #[command(flatten)]
    pub output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl MergeArgs {
    pub fn run(&self, context: &Context) -> Result<(), Error> {
        let (order, done) = ShardFile::merge(self.files()?)?;
        let workers = Workers::start(&context.printer, self.limits.solver());
        self.destination.check()?;
        // The shards are enough without their rules, and rules that came through a pipe are gone.
        let rules = Path::new(&order.rules);
        let session = LazyCell::new(|| input::session(&context.registry, rules, &[], None));
        let warnings = (!input::is_pipe(rules))
            .then(|| session.as_ref().ok())
            .flatten()
            .filter(|it| order.was_made_with(&it.rules));
        let warnings = warnings.map(|session| session.rules.warnings().to_vec()).unwrap_or_default();
        let pack = PackPrinter { order: &order, workers: &workers, warnings, json: self.output.json };
        pack.print(&|| session.clone(), Some(done), &self.destination)
    }

    /// Every file is read, so that each faulty one is named.
    fn files(&self) -> Result<Vec<(String, ShardFile)>, Error> {
        let (mut files, mut faults) = (Vec::new(), Vec::new());
        for path in self.shards.iter().flat_map(|path| shards_in(path)) {
            let source = Source::from_path_within(&path, ShardFile::MAX_BYTES);
            match source.and_then(|source| ShardFile::read(&source)) {
                Ok(file) => files.push((path.display().to_string(), file)),
                Err(error) => faults.extend_from_slice(error.diagnostics()),
            }
        }
        Error::check(faults).map(|_| files)
    }
}

fn shards_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.into()] };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
    paths.sort();
    paths
}
