//! The short tables of the README and docs/benchmarks.md, worked out from the long ones.

use super::Report;
use super::Unit::{Ratio, Share, Time};
use super::jobs::{Gain, JOBS, Job, TIMES};
use super::table::geometric_mean;
use anyhow::{Context, Result};

/// How a job went.
struct Outcome<'a> {
    job: &'static Job,
    mean: f64,
    worst: (&'a str, f64),
    rows: usize,
    rows_lost: usize,
}

impl<'a> Outcome<'a> {
    fn new(report: &'a Report, job: &'static Job) -> Result<Self> {
        let table = report.table(job.table)?;
        let gains: Vec<f64> = match job.gain {
            Gain::Column(heading) => table.column(heading).collect(),
            Gain::Quotient(peers, ours) => (table.column(ours).enumerate())
                .map(|(row, ours)| {
                    let theirs = peers.iter().filter_map(|peer| table.column(peer).nth(row));
                    theirs.fold(f64::NAN, f64::min) / ours
                })
                .collect(),
        };
        let rows: Vec<_> = (table.names().zip(gains))
            .filter(|(name, _)| name.contains(job.rows))
            .collect();
        let worst = rows.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        Ok(Self {
            job,
            mean: geometric_mean(rows.iter().map(|row| row.1)),
            worst: *worst.with_context(|| format!("{} has no row {}", job.table, job.rows))?,
            rows: rows.len(),
            // A gain that shows as 1.00x is a tie.
            rows_lost: rows.iter().filter(|row| row.1 < 0.995).count(),
        })
    }

    fn cells(&self) -> String {
        let (Job { name, peer, .. }, (row, worst)) = (self.job, self.worst);
        let (mean, worst) = (Ratio.show(self.mean), Ratio.show(worst));
        format!("| {name} | {peer} | {mean} | {worst} ({row}) |")
    }
}

fn outcomes(report: &Report) -> Result<Vec<Outcome<'_>>> {
    JOBS.iter().map(|job| Outcome::new(report, job)).collect()
}

fn lines(head: &str, rows: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<_> = [head.to_owned()].into_iter().chain(rows).collect();
    lines.join("\n")
}

/// The README's table: one job and one figure a row, with the jobs that a peer wins last.
pub fn headlines(report: &Report) -> Result<String> {
    let mut outcomes = outcomes(report)?;
    outcomes.retain(|outcome| outcome.job.is_headline);
    outcomes.sort_by_key(|outcome| outcome.mean < 1.0);
    let rows = outcomes.iter().map(|Outcome { job, mean, .. }| {
        let word = if *mean < 1.0 { "slower" } else { "faster" };
        let factor = mean.max(mean.recip());
        let places = usize::from(factor < 9.95);
        format!(
            "| {} | {} | {factor:.places$}× {word} |",
            job.name, job.peer
        )
    });
    Ok(lines("| Job | Beside | polyhit is |\n|---|---|--:|", rows))
}

/// The jobs in which polyhit loses no row.
pub fn wins(report: &Report) -> Result<String> {
    let outcomes = outcomes(report)?;
    let won = outcomes.iter().filter(|outcome| outcome.rows_lost == 0);
    let head = "| Job | Beside | Gain | Worst row |\n|---|---|--:|---|";
    Ok(lines(head, won.map(Outcome::cells)))
}

/// The jobs in which a peer wins any row.
pub fn losses(report: &Report) -> Result<String> {
    let outcomes = outcomes(report)?;
    let lost = outcomes.iter().filter(|outcome| outcome.rows_lost > 0);
    let rows = lost.map(|lost| format!("{} {} of {} |", lost.cells(), lost.rows_lost, lost.rows));
    let head = "| Job | Beside | Gain | Worst row | Rows lost |\n|---|---|--:|---|--:|";
    Ok(lines(head, rows))
}

pub fn times(report: &Report) -> Result<String> {
    let mut rows = Vec::new();
    for &[name, id, row, column] in TIMES {
        let table = report.table(id)?;
        let found = (table.names().zip(table.column(column))).find(|(name, _)| *name == row);
        let (_, time) = found.with_context(|| format!("{id} has no row {row}"))?;
        rows.push(format!("| {name} | {} |", Time.show(time)));
    }
    Ok(lines("| Job | Time |\n|---|--:|", rows))
}

/// How often each library's push is wrong, in its worst row.
pub fn pushes(report: &Report) -> Result<String> {
    let table = report.table("pushes")?;
    let rows = ["parry2d", "polyhit"].map(|library| {
        let [overlapping, wrong_side] = ["still overlapping", "wrong side"].map(|fault| {
            let heading = format!("{library}: {fault}");
            Share.show(table.column(&heading).fold(0.0, f64::max))
        });
        format!("| {library} | {overlapping} | {wrong_side} |")
    });
    let head = "| | Leaves them overlapping | Leaves by the wrong side |\n|---|--:|--:|";
    Ok(lines(head, rows))
}

/// Each query on two shapes: its slowest time, and where it takes a tenth of a 60 Hz frame.
pub fn slowest(report: &Report) -> Result<String> {
    let table = report.table("slowest-pairs")?;
    let rows = table.names().enumerate().map(|(row, name)| {
        let cells = (table.headings()).filter_map(|on| Some((on, table.column(on).nth(row)?)));
        let (cells, goal) = (Vec::from_iter(cells), 1e9 / 600.0);
        let most = Time.show(cells.iter().map(|cell| cell.1).fold(0.0, f64::max));
        let over = Vec::from_iter(cells.iter().filter(|it| it.1 >= goal).map(|it| it.0));
        let over = match over.len() {
            0 => "none".to_owned(),
            count if count == cells.len() => "all".to_owned(),
            _ => over.join(", "),
        };
        format!("| {name} | {most} | {over} |")
    });
    let head = "| Call | Slowest | Families that take a tenth of a frame |\n|---|--:|---|";
    Ok(lines(head, rows))
}
