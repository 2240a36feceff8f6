//! The regions that a search for a way out has found to be blocked.
//!
//! Checking those is far cheaper than finding them again. They are kept in groups of four, with a
//! row for each side, so that one pass tests a shift against a whole group.

use super::region::Region;
use crate::math::simd::with_simd;
use crate::math::{Vec2, min};
use arrayvec::ArrayVec;
use fearless_simd::{f64x4, prelude::*};
use std::ops::Range;

const GROUP: usize = 4;

/// A query may not allocate, and job threads have small stacks. These come to about 50 KiB.
const MOST_ROWS: usize = 448;
const MOST_REGIONS: usize = 288;

/// One side of each region in a group.
#[derive(Clone, Copy)]
struct Row {
    normal_x: [f64; GROUP],
    normal_y: [f64; GROUP],
    offset: [f64; GROUP],
}

#[derive(Clone, Copy)]
struct Entry {
    pieces: Option<[u32; 2]>,
    /// A bit for each of the region's sides that is in use, and so has a row.
    sides: u16,
    first_row: u16,
}

#[derive(Default)]
pub(super) struct Cover {
    rows: ArrayVec<Row, MOST_ROWS>,
    regions: ArrayVec<Entry, MOST_REGIONS>,
}

/// A side of a region in a cover.
#[derive(Clone, Copy)]
pub(super) struct Side {
    region: u16,
    row: u16,
}

impl Cover {
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    pub fn is_full(&self) -> bool {
        self.regions.is_full() || self.rows.remaining_capacity() < Region::SIDES
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.regions.clear();
    }

    /// The region of two pieces, if it is known.
    pub fn find(&self, pieces: Option<[u32; 2]>) -> Option<usize> {
        self.regions
            .iter()
            .position(|known| pieces.is_some() && known.pieces == pieces)
    }

    /// It must not be full.
    pub fn add(&mut self, region: &Region) -> usize {
        let (index, lane) = (self.regions.len(), self.regions.len() % GROUP);
        let first_row = if lane == 0 {
            self.rows.len()
        } else {
            self.regions[index - 1].first_row.into()
        };
        let entry = Entry {
            pieces: region.pieces,
            sides: region.sides(),
            first_row: first_row as u16,
        };
        while self.rows.len() < entry.rows().end {
            self.rows.push(Row {
                normal_x: [0.0; GROUP],
                normal_y: [0.0; GROUP],
                offset: [f64::INFINITY; GROUP],
            });
        }
        let mut sides = entry.sides;
        for row in &mut self.rows[entry.rows()] {
            let side = sides.trailing_zeros() as usize;
            Vec2 {
                x: row.normal_x[lane],
                y: row.normal_y[lane],
            } = region.normal(side);
            (row.offset[lane], sides) = (region.offset(side), sides & (sides - 1));
        }
        self.regions.push(entry);
        index
    }

    /// A region that a shift is deeper than `margin` in: one of the latest, if there are several.
    pub fn holder(&self, shift: Vec2, margin: f64) -> Option<usize> {
        with_simd!(|simd| {
            let mut end = self.rows.len();
            for (group, regions) in self.regions.chunks(GROUP).enumerate().rev() {
                let start = regions[0].first_row.into();
                let mut depths = f64x4::splat(simd, f64::INFINITY);
                for row in &self.rows[start..end] {
                    let heights = f64x4::load_array(simd, row.normal_x) * shift.x
                        + f64x4::load_array(simd, row.normal_y) * shift.y;
                    depths = depths.min(f64x4::load_array(simd, row.offset) - heights);
                }
                let holders = depths.simd_gt(margin).to_bitmask() & ((1 << regions.len()) - 1);
                if holders != 0 {
                    return Some(group * GROUP + holders.ilog2() as usize);
                }
                end = start;
            }
            None
        })
    }

    /// Each side's normal and offset.
    #[inline(always)]
    fn sides(&self, region: usize) -> impl Iterator<Item = (Vec2, f64)> {
        let (rows, lane) = (&self.rows[self.regions[region].rows()], region % GROUP);
        rows.iter().map(move |row| {
            (
                Vec2::new(row.normal_x[lane], row.normal_y[lane]),
                row.offset[lane],
            )
        })
    }

    /// How far a shift may go along `direction`, forward and then backward, and still be within
    /// `margin` of a region. Either is negative if it must go the other way to get there.
    #[inline(always)]
    pub fn chord(&self, region: usize, shift: Vec2, direction: Vec2, margin: f64) -> [f64; 2] {
        let mut limits = [f64::INFINITY; 2];
        for (normal, offset) in self.sides(region) {
            let speed = normal.dot(direction);
            let distance = (offset + margin - normal.dot(shift)) / speed;
            let unless = |is_limit: bool| f64::from_bits(u64::from(is_limit).wrapping_sub(1));
            // All ones is NaN, which `min` passes over with no branch.
            let masked = |value: f64, is_limit: bool| {
                f64::from_bits(value.to_bits() | unless(is_limit).to_bits())
            };
            limits = [
                min(masked(distance, speed > 0.0), limits[0]),
                min(masked(-distance, speed < 0.0), limits[1]),
            ];
        }
        limits
    }

    /// The sides of a region that have no shift behind them, each with its offset.
    pub fn far_sides(&self, region: usize) -> impl Iterator<Item = (Side, f64)> {
        let rows = self.sides(region).zip(self.regions[region].first_row..);
        let region = region as u16;
        rows.filter(|((_, offset), _)| *offset > 0.0)
            .map(move |((_, offset), row)| (Side { region, row }, offset))
    }

    /// A side's region, normal and offset.
    pub fn line(&self, side: Side) -> (usize, Vec2, f64) {
        let (row, lane) = (
            &self.rows[usize::from(side.row)],
            usize::from(side.region) % GROUP,
        );
        (
            side.region.into(),
            Vec2::new(row.normal_x[lane], row.normal_y[lane]),
            row.offset[lane],
        )
    }

    /// The pieces that a side comes from, and its number in their [`Region`].
    pub fn origin(&self, side: Side) -> Option<([u32; 2], usize)> {
        let entry = self.regions[usize::from(side.region)];
        let later = (entry.first_row..side.row).fold(entry.sides, |sides, _| sides & (sides - 1));
        Some((entry.pieces?, later.trailing_zeros() as usize))
    }
}

impl Entry {
    #[inline(always)]
    fn rows(&self) -> Range<usize> {
        usize::from(self.first_row)..usize::from(self.first_row) + self.sides.count_ones() as usize
    }
}
