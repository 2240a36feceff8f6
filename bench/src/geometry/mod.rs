//! Booleans beside i_overlay, triangles beside earcut and convex pieces beside parry2d.

mod combine;
mod craters;
mod offsets;
mod overlay;
mod pieces;
mod rings;
mod tenfold;
mod triangles;
mod uncached;

use crate::api::{Contacts, Geometry};
use crate::bench::Bench;
use anyhow::Result;

pub fn run(bench: &mut Bench) -> Result<()> {
    let geometry = Geometry::bind(bench.library)?;
    combine::run(bench, geometry)?;
    craters::run(bench, geometry, Contacts::bind(bench.library)?);
    craters::beside_release(bench)?;
    offsets::run(bench)?;
    triangles::run(bench, geometry)?;
    pieces::run(bench, geometry)?;
    tenfold::run(bench, geometry);
    Ok(())
}
