//! Point-inside: a scan of every edge, until a grid has paid for itself.

mod batch;
mod cells;
mod crossings;
mod frame;
mod grid;
mod paint;
mod small_ring;
mod tally;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use batch::{BATCH, Batch};
pub use tally::Location;

use crate::error::Result;
use crate::lazy::Lazy;
use crate::math::ToLocal;
use crate::rings::Rings;
use fearless_simd::{Level, dispatch};
use grid::Grid;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Building the grid costs about as much as this many scans, whatever the shape's size.
const SCANS_PER_BUILD: usize = 400;

/// The grid comes last, to be at the end of the polygon's storage.
#[repr(C)]
pub(crate) struct Locator {
    /// Scans since the last edit. Racing readers may lose a count, which only delays the grid.
    scans: AtomicUsize,
    level: Level,
    grid: Lazy<Grid>,
}

impl Default for Locator {
    fn default() -> Self {
        Self {
            grid: Lazy::default(),
            scans: AtomicUsize::new(0),
            level: Level::new(),
        }
    }
}

impl Locator {
    /// Forgets the rings, after an edit.
    #[inline]
    pub fn reset(&mut self) {
        self.grid.clear();
        *self.scans.get_mut() = 0;
    }

    pub fn prepare(&self, rings: &Rings) -> Result<()> {
        self.grid.get_or_build(|| Grid::build(self.level, rings))?;
        Ok(())
    }

    /// The answer, if the grid is built and needs no edge for it. This cannot panic.
    #[inline(always)]
    pub fn settled(&self, point: [f32; 2]) -> Option<Location> {
        self.grid.get()?.settled(point)
    }

    /// For a point that is not [`Locator::settled`]. One that is not finite is outside.
    #[inline(always)]
    pub fn locate_by_edges(&self, rings: &Rings, x: f32, y: f32) -> Location {
        if let Some(grid) = self.grid.get() {
            return grid.locate_by_edges(self.level, rings, [x, y]);
        }
        self.count_scans(rings, 1);
        dispatch!(self.level, simd => crossings::scan(simd, rings, [x, y]))
    }

    pub fn batch<'a>(
        &'a self,
        rings: &'a Rings,
        to_local: Option<ToLocal>,
        count: usize,
    ) -> Batch<'a> {
        if self.grid.get().is_none() {
            self.count_scans(rings, count);
        }
        Batch::new(self.level, rings, self.grid.get(), to_local)
    }

    #[inline]
    fn count_scans(&self, rings: &Rings, count: usize) {
        let scans = self.scans.load(Relaxed).saturating_add(count);
        let due = scans > SCANS_PER_BUILD;
        // Starting again from zero lets other readers scan on while this one builds, and spaces
        // out the attempts when memory is short.
        self.scans.store(if due { 0 } else { scans }, Relaxed);
        if due {
            _ = self.prepare(rings);
        }
    }
}
