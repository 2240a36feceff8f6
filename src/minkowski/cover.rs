//! The regions that a search for a way out has found to be blocked.
//!
//! Checking those is far cheaper than finding them again. They are kept in groups of four, with a
//! row for each side, so that one pass tests a shift against a whole group.

use super::region::Region;
use super::rim::Blocked;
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
    first_row: u16,
    sides: u16,
}

#[derive(Default)]
pub(super) struct Cover {
    rows: ArrayVec<Row, MOST_ROWS>,
    regions: ArrayVec<Entry, MOST_REGIONS>,
}

impl Cover {
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// Gives the region's number. When there is no more room, all the others are forgotten.
    pub fn add(&mut self, region: &Region) -> usize {
        let is_same = |known: &Entry| region.pieces.is_some() && known.pieces == region.pieces;
        if let Some(known) = self.regions.iter().position(is_same) {
            return known;
        }
        if self.regions.is_full() || self.rows.remaining_capacity() < Region::SIDES {
            self.rows.clear();
            self.regions.clear();
        }
        let (index, lane) = (self.regions.len(), self.regions.len() % GROUP);
        let first_row = if lane == 0 {
            self.rows.len()
        } else {
            self.regions[index - 1].first_row.into()
        };
        let mut sides = region.sides();
        let entry = Entry {
            pieces: region.pieces,
            sides: sides.count_ones() as u16,
            first_row: first_row as u16,
        };
        while self.rows.len() < entry.rows().end {
            self.rows.push(Row {
                normal_x: [0.0; GROUP],
                normal_y: [0.0; GROUP],
                offset: [f64::INFINITY; GROUP],
            });
        }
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

    /// How far a shift in a region may go along `direction` and stay in it.
    #[inline(always)]
    pub fn room(&self, region: usize, shift: Vec2, direction: Vec2) -> f64 {
        self.sides(region)
            .fold(f64::INFINITY, |room, (normal, offset)| {
                let speed = normal.dot(direction);
                let distance = (offset - normal.dot(shift)) / speed;
                if speed > 0.0 {
                    min(distance, room)
                } else {
                    room
                }
            })
    }

    /// A copy of a region, if it is that of two pieces.
    #[inline(always)]
    pub fn blocked(&self, region: usize) -> Option<Blocked> {
        Some(Blocked {
            pieces: self.regions[region].pieces?,
            sides: self.sides(region).collect(),
        })
    }
}

impl Entry {
    #[inline(always)]
    fn rows(&self) -> Range<usize> {
        usize::from(self.first_row)..usize::from(self.first_row) + usize::from(self.sides)
    }
}
