//! Offsets of a traced disc that are far wider than its stairs are long.

use super::rings::area;
use crate::api::{Art, Geometry, Polygon, Polygons};
use crate::bench::Bench;
use crate::release::VERSION;
use crate::report::Table;
use crate::report::Unit::{Ratio, Time};
use crate::timing::Entrant;
use anyhow::Result;
use libloading::Library;
use std::f64::consts::PI;

const RADIUS: usize = 256;
/// A pixel's corners are no further than this from its centre.
const STAIR: f64 = 0.71;

struct Disc {
    geometry: &'static Geometry,
    traced: Polygon,
    out: Polygon,
}

impl Disc {
    fn new(library: &'static Library) -> Result<Self> {
        let pixel = |index: usize| {
            let [x, y] = [index % (2 * RADIUS), index / (2 * RADIUS)];
            let [x, y] = [x, y].map(|place| place as f32 + 0.5 - RADIUS as f32);
            [if x.hypot(y) < RADIUS as f32 { 255 } else { 0 }; 4]
        };
        let pixels = Vec::from_iter((0..4 * RADIUS * RADIUS).map(pixel));
        let polygons = Polygons::bind(library)?;
        let mut traced = polygons.empty();
        Art::bind(library)?.trace(&mut traced, &pixels, 128, 0.0);
        Ok(Self {
            geometry: Geometry::bind(library)?,
            traced,
            out: polygons.empty(),
        })
    }

    fn entrant(&mut self, offset: f32, tolerance: f32) -> Entrant<'_> {
        Entrant::new(1, move |laps| {
            laps.time(|| (self.geometry).outline(&self.traced, offset, tolerance, &mut self.out));
        })
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let columns = [(VERSION, Time), ("polyhit", Time), ("gain", Ratio)];
    let caption = format!("Time to offset a traced disc of 512 pixels, beside {VERSION}:");
    let mut table = Table::new("offsets-release", &caption, &columns);
    for (offset, tolerance) in [
        (-2.0, 0.25),
        (-20.0, 0.25),
        (250.0, 0.25),
        (-250.0, 0.25),
        (-250.0, 0.1),
        (-250.0, 0.01),
    ] {
        let name = format!("by {offset}, within {tolerance}");
        if !bench.wants(&table, &name) || tolerance < 0.25 && !bench.wants_large() {
            continue;
        }
        let mut release = bench.release()?.map(Disc::new).transpose()?;
        let mut disc = Disc::new(bench.library)?;
        let [before, now] = bench.pace.race([
            (release.as_mut()).map_or_else(Entrant::default, |old| old.entrant(offset, tolerance)),
            disc.entrant(offset, tolerance),
        ]);
        let radius = (area(&disc.geometry.rings(&disc.out)) / PI).sqrt();
        let error = (radius - RADIUS as f64 - f64::from(offset)).abs();
        let wrong = (error.is_nan() || error > STAIR + f64::from(tolerance)).then_some(radius);
        let complaint = format!("the disc offset {name} has the wrong radius");
        bench.report.expect_none(&complaint, wrong);
        table.row(&name, &[before, now, before / now]);
    }
    bench.report.add(table);
    Ok(())
}
