//! Writes a run into the pages that hold its figures, leaving their prose alone.

use super::{Report, Table, chart, summary};
use crate::options::Options;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::ops::Range;

const SUMMARY: &str = "docs/benchmarks.md";

/// Each file's path from the project's root, and its new text.
pub struct Pages(Vec<(&'static str, String)>);

impl Pages {
    /// The summaries are worked out from the page of results, so a run may renew only some tables.
    pub fn fill(run: &Report, options: &Options) -> Result<Self> {
        let is_whole = |table: &&Table| options.filter.iter().all(|word| table.id.contains(word));
        let tables = Vec::from_iter(run.tables.iter().filter(is_whole));
        ensure!(!tables.is_empty(), "no table was run whole");
        let setup = setup(run, options)?;
        let caveat = caveat(run, &setup);
        let tables = (tables.iter()).map(|table| (&*table.id, format!("{table}{caveat}")));
        let results = filled("bench/results.md", tables)?;

        let report = &Report {
            setup,
            tables: read_tables(results.1.clone().leak())?,
            failures: Vec::new(),
        };
        let summary = [
            ("setup", report.setup.clone()),
            ("times", summary::times(report)?),
            ("wins", summary::wins(report)?),
            ("losses", summary::losses(report)?),
            ("slowest", summary::slowest(report)?),
            ("pushes", summary::pushes(report)?),
        ];
        let chart = chart::draw(report.table(chart::TABLE)?);
        Ok(Self(vec![
            results,
            filled(SUMMARY, summary)?,
            filled("README.md", [("speed", summary::headlines(report)?)])?,
            ("docs/images/benchmark.svg", chart),
        ]))
    }

    pub fn write(&self) -> Result<()> {
        for (path, text) in &self.0 {
            fs::write(crate::project_root().join(path), text).context(*path)?;
            println!("Wrote {path}.");
        }
        Ok(())
    }
}

/// A part of a run keeps the published setup.
fn setup(run: &Report, options: &Options) -> Result<String> {
    if options.every_table {
        return Ok(run.setup.clone());
    }
    let page = read(SUMMARY)?;
    Ok(page[part(&page, "setup")?].trim().to_owned())
}

/// What to add to a table, if its times cannot be set beside those of the rest.
fn caveat(run: &Report, published_setup: &str) -> String {
    let [own, published] = [&run.setup, published_setup].map(|setup| setup.lines().next());
    match own.and_then(|line| line.split_once(": ")) {
        Some((_, machine)) if own != published => {
            format!("\n\nTimed on another machine: {machine}.")
        }
        _ => String::new(),
    }
}

fn read_tables(page: &'static str) -> Result<Vec<Table>> {
    let closing = |line: &'static str| line.strip_prefix("<!-- /")?.strip_suffix(" -->");
    let table = |id| Table::read(id, &page[part(page, id)?]).context(id);
    page.lines().filter_map(closing).map(table).collect()
}

fn read(path: &'static str) -> Result<String> {
    fs::read_to_string(crate::project_root().join(path)).context(path)
}

/// What lies between `<!-- id -->` and `<!-- /id -->`.
fn part(page: &str, id: &str) -> Result<Range<usize>> {
    let (open, close) = (format!("<!-- {id} -->"), format!("<!-- /{id} -->"));
    let missing = || format!("there is no {open} and then {close}");
    let start = page.find(&open).with_context(missing)? + open.len();
    Ok(start..start + page[start..].find(&close).with_context(missing)?)
}

/// A page with new text for some of its parts.
fn filled<'a>(
    path: &'static str,
    parts: impl IntoIterator<Item = (&'a str, String)>,
) -> Result<(&'static str, String)> {
    let mut page = read(path)?;
    for (id, text) in parts {
        page.replace_range(part(&page, id).context(path)?, &format!("\n{text}\n\n"));
    }
    Ok((path, page))
}
