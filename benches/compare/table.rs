//! The table of results, in Markdown.

use crate::measure::Measured;

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// One figure, and what it came from.
pub struct Line {
    pub figure: &'static str,
    pub engine: String,
    pub baseline: String,
    pub value: f64,
    pub target: Target,
}

pub fn print_header() {
    println!(
        "| Row | Figure | Engine | Baseline | Value | Target | Met |\n| --- | --- | --- | --- | --- | --- | --- |"
    );
}

impl Line {
    pub fn print(&self, row: &str) {
        let Self { figure, engine, baseline, value, .. } = self;
        let (target, met) = match self.target {
            Target::AtMost(most) => (format!("≤ {most}"), *value <= most),
            Target::AtLeast(least) => (format!("≥ {least}"), *value >= least),
        };
        let met = if met { "yes" } else { "NO" };
        println!("| {row} | {figure} | {engine} | {baseline} | {value:.2} | {target} | {met} |");
    }
}

/// A time, beside the peak memory of the process.
pub fn timed(seconds: f64, run: &Measured) -> String {
    let time = if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") };
    format!("{time}, {:.0} MB", run.peak_bytes as f64 / 1e6)
}

pub fn counted(count: u64, noun: &str, seconds: f64, run: &Measured) -> String {
    format!("{count} {noun}, {}", timed(seconds, run))
}
