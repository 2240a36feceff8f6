//! What a search for a way out knows to be blocked, and the parts of its rim still to be walked.

use super::region::{Region, SIDES};
use super::walk::Walk;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::simd::with_simd;
use crate::math::{max, min};
use crate::tolerance::Tolerance;
use arrayvec::ArrayVec;
use fearless_simd::Simd;

/// A query may not allocate, and job threads have small stacks. These come to about 70 KiB.
const MOST_REGIONS: usize = 128;
const MOST_FRONTS: usize = 192;

/// Once the rim is given up, regions are only a cache, and a short one is the quicker.
const CACHED_REGIONS: usize = 32;

/// A side of a region, and the walk along it once that has begun.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub region: usize,
    pub side: usize,
    walk: Option<Walk>,
}

#[derive(Default)]
pub(super) struct Cover {
    regions: ArrayVec<Region, MOST_REGIONS>,
    fronts: ArrayVec<Front, MOST_FRONTS>,
    /// For each front, a distance within which all of it is blocked.
    distances: ArrayVec<f64, MOST_FRONTS>,
    /// Some blocked shift is in no region, or some rim has been forgotten.
    has_holes: bool,
}

impl Cover {
    /// Whether every shift that is nearer than all of the fronts is blocked.
    pub fn is_whole(&self) -> bool {
        !self.has_holes
    }

    pub fn give_up_rim(&mut self) {
        self.has_holes = true;
        self.fronts.clear();
        self.distances.clear();
    }

    pub fn pieces(&self, region: usize) -> Option<[u32; 2]> {
        self.regions[region].pieces
    }

    /// Takes in a region, and gives how far a walk that stands in it is blocked.
    pub fn add(&mut self, region: &Region, walk: &Walk) -> f64 {
        let is_new = region.pieces.is_none()
            || self
                .regions
                .iter()
                .all(|known| known.pieces != region.pieces);
        if is_new {
            if region.pieces.is_none() || self.regions.is_full() {
                self.give_up_rim();
            }
            if self.has_holes && self.regions.len() >= CACHED_REGIONS {
                self.regions
                    .drain(..self.regions.len() - CACHED_REGIONS / 2);
            }
            self.regions.push(*region);
        }
        with_simd!(|simd| {
            if is_new {
                // The way out leaves a region by a side that has no shift behind it.
                self.queue_side_after(simd, self.regions.len() - 1, (0.0, SIDES));
            }
            region.chord(simd, walk.shift(), walk.direction, 0.0)[0]
        })
    }

    /// Goes on with a front's walk when its turn comes.
    #[inline(always)]
    pub fn resume(&mut self, front: &Front, walk: Walk) {
        let front = Front {
            walk: Some(walk),
            ..*front
        };
        self.queue(front, walk.shift().length());
    }

    /// Takes a walk past all that is known to be blocked, which is far cheaper than finding it
    /// again. Gives whether it is then still on its edge and within `bound`.
    pub fn skip(
        &self,
        walk: &mut Walk,
        bound: f64,
        tolerance: Tolerance,
        budget: &Budget,
    ) -> Result<bool> {
        with_simd!(|simd| self.skip_with(simd, walk, bound, tolerance, budget))
    }

    #[inline(always)]
    fn skip_with<S: Simd>(
        &self,
        simd: S,
        walk: &mut Walk,
        bound: f64,
        tolerance: Tolerance,
        budget: &Budget,
    ) -> Result<bool> {
        'jumps: loop {
            budget.spend(1 + self.regions.len() / 16)?;
            let shift = walk.shift();
            if shift.length_squared() > bound * bound {
                return Ok(false);
            }
            for region in self.regions.iter().rev() {
                if region.holds(simd, shift, tolerance.resting()) {
                    if walk.advance(region.chord(simd, shift, walk.direction, 0.0)[0], tolerance) {
                        continue 'jumps;
                    }
                    return Ok(false);
                }
            }
            return Ok(true);
        }
    }

    /// The walk that stands on the nearest shift that no region holds, if that is within `bound`.
    pub fn next_walk(
        &mut self,
        bound: f64,
        tolerance: Tolerance,
        budget: &Budget,
    ) -> Result<Option<(Front, Walk)>> {
        with_simd!(|simd| {
            while let Some((front, distance)) = self.take_nearest(bound) {
                let Some(mut walk) = front.walk.or_else(
                    #[inline(always)]
                    || self.open(simd, &front, distance, tolerance),
                ) else {
                    continue;
                };
                let foot = walk;
                let is_alive = self.skip_with(simd, &mut walk, bound, tolerance, budget)?;
                if let Some(mut back) = walk.turn_back()
                    && self.skip_with(simd, &mut back, bound, tolerance, budget)?
                {
                    self.resume(&front, back);
                }
                let is_nearest = front.walk.is_some()
                    || walk.shift().length_squared() <= distance * distance * 1.001;
                if is_alive && is_nearest && walk.shift() == foot.shift() {
                    return Ok(Some((front, walk)));
                } else if is_alive {
                    self.resume(&front, walk);
                }
            }
            Ok(None)
        })
    }

    #[inline(always)]
    fn take_nearest(&mut self, bound: f64) -> Option<(Front, f64)> {
        let (mut nearest, mut least) = (0, *self.distances.first()?);
        for (index, &distance) in self.distances.iter().enumerate().skip(1) {
            nearest = std::hint::select_unpredictable(distance < least, index, nearest);
            least = min(distance, least);
        }
        (least <= bound).then(|| {
            (
                self.fronts.swap_remove(nearest),
                self.distances.swap_remove(nearest),
            )
        })
    }

    /// Starts the walk along a side, unless rounding has left it no length, and queues the next.
    #[inline(always)]
    fn open<S: Simd>(
        &mut self,
        simd: S,
        front: &Front,
        offset: f64,
        tolerance: Tolerance,
    ) -> Option<Walk> {
        self.queue_side_after(simd, front.region, (offset, front.side));
        let region = &self.regions[front.region];
        let outward = region.normal(front.side);
        let (foot, along) = (outward * offset, -outward.right());
        let [ahead, behind] = region.chord(simd, foot, along, tolerance.noise);
        let start = min(max(0.0, -behind), ahead);
        (ahead + behind >= 0.0).then(|| {
            Walk::new(
                foot + along * start,
                outward,
                [ahead - start, behind + start],
            )
        })
    }

    #[inline(always)]
    fn queue_side_after<S: Simd>(&mut self, simd: S, region: usize, after: (f64, usize)) {
        let (offset, side) = self.regions[region].next_side(simd, after);
        self.queue(
            Front {
                region,
                side,
                walk: None,
            },
            offset,
        );
    }

    #[inline(always)]
    fn queue(&mut self, front: Front, distance: f64) {
        if self.fronts.is_full() {
            self.give_up_rim();
        }
        if self.is_whole() && distance < f64::INFINITY {
            self.fronts.push(front);
            self.distances.push(distance);
        }
    }
}
