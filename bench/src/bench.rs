//! What every suite is handed: the libraries, the effort to spend and the report to fill.

use crate::api::{self, Polygons};
use crate::options::Options;
use crate::points::geos::GeosLibrary;
use crate::release;
use crate::report::{self, Report, Table};
use crate::timing::Pace;
use anyhow::{Result, bail};
use libloading::Library;
use std::path::Path;

pub struct Bench {
    pub library: &'static Library,
    pub polygons: &'static Polygons,
    pub geos: Option<&'static GeosLibrary>,
    pub pace: Pace,
    pub report: Report,
    release: Option<&'static Library>,
    quick: bool,
    filter: Vec<String>,
}

impl Bench {
    pub fn new(library: &Path, options: &Options) -> Result<Self> {
        let library = load(library)?;
        let polygons = Polygons::bind(library)?;
        let publishes_points =
            options.publish && options.suites.iter().any(|suite| suite.0 == "points");
        let (geos, geos_status) = match GeosLibrary::load(options.geos.as_deref()) {
            Ok(geos) => (Some(geos), format!("GEOS {}", geos.version)),
            Err(error) if options.geos.is_some() || publishes_points => {
                bail!("--geos must name GEOS 3.12 or later: {error:#}")
            }
            Err(error) => (None, format!("**GEOS is left out** ({error:#})")),
        };
        Ok(Self {
            library,
            polygons,
            geos,
            pace: if options.quick {
                Pace::QUICK
            } else {
                Pace::FULL
            },
            report: Report::new(report::describe_setup(polygons.version(), &geos_status)),
            release: options.release_library.as_deref().map(load).transpose()?,
            quick: options.quick,
            filter: options.filter.clone(),
        })
    }

    /// The last release, which is built on first need. A quick run has it only if it was named.
    pub fn release(&mut self) -> Result<Option<&'static Library>> {
        if self.release.is_none() && !self.quick {
            self.release = Some(load(&release::build()?)?);
        }
        Ok(self.release)
    }

    /// Whether the command line asks for this row.
    pub fn wants(&self, table: &Table, row: &str) -> bool {
        let holds = |word: &String| table.id.contains(word) || row.contains(word);
        self.filter.iter().all(holds)
    }

    /// Whether to run the rows that take seconds each.
    pub fn wants_large(&self) -> bool {
        !self.quick || !self.filter.is_empty()
    }

    /// The inputs for a slow peer or a slow check: all of them, unless the run is quick.
    pub fn sample<'a, T>(&self, inputs: &'a [T]) -> &'a [T] {
        let divisor = if self.quick { 8 } else { 1 };
        &inputs[..inputs.len().div_ceil(divisor)]
    }
}

/// A bare name would be looked for among the system's libraries.
fn load(path: &Path) -> Result<&'static Library> {
    api::load(&std::path::absolute(path)?)
}
