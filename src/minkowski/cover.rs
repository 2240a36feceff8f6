//! What a search for a way out knows to be blocked, and the parts of its rim still to be walked.

use super::region::{Region, SIDES};
use crate::math::simd::with_simd;
use crate::math::{Segment, Vec2, max, min};
use crate::tolerance::Tolerance;
use arrayvec::ArrayVec;

/// A query may not allocate, and job threads have small stacks. These come to about 70 KiB.
const MOST_REGIONS: usize = 128;
const MOST_WALKS: usize = 224;

/// A walk along an edge, away from its nearest point.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    foot: Vec2,
    pub direction: Vec2,
    /// The edge's normal.
    pub outward: Vec2,
    walked: f64,
    room: f64,
    /// The same the other way, until that has become a walk of its own.
    room_behind: f64,
    least_step: f64,
}

impl Walk {
    fn new(foot: Vec2, outward: Vec2, [room, room_behind]: [f64; 2]) -> Self {
        Self {
            foot,
            direction: -outward.right(),
            outward,
            walked: 0.0,
            room,
            room_behind,
            least_step: 0.0,
        }
    }

    pub fn along(edge: &Segment) -> Self {
        let (foot, along) = (edge.nearest(Vec2::ZERO), edge.direction.unit());
        let room = [(edge.end - foot).dot(along), (foot - edge.start).dot(along)];
        Self::new(foot, along.right(), room)
    }

    #[inline(always)]
    pub fn shift(&self) -> Vec2 {
        self.foot + self.direction * self.walked
    }

    /// Splits off the walk the other way, once the foot has turned out to be blocked.
    pub fn turn_back(&mut self) -> Option<Self> {
        let room = std::mem::take(&mut self.room_behind);
        (room > 0.0).then_some(Self {
            direction: -self.direction,
            room,
            ..*self
        })
    }

    /// Jumps a blocked stretch, and gives whether that is still on the edge.
    pub fn advance(&mut self, distance: f64, tolerance: Tolerance) -> bool {
        let least_step = max(self.least_step, tolerance.hair());
        self.walked += max(distance, least_step);
        // Where rounding hides how far an overlap goes, gallop rather than creep.
        let is_creeping = distance < 4.0 * tolerance.resting();
        self.least_step = if is_creeping { 2.0 * least_step } else { 0.0 };
        self.walked <= self.room + tolerance.hair()
    }
}

/// A side of a region, and the walk along it once that has begun.
#[derive(Clone, Copy)]
pub(super) struct Front {
    /// All of it that is nearer than this is blocked.
    distance: f64,
    pub region: usize,
    pub side: usize,
    walk: Option<Walk>,
}

#[derive(Default)]
pub(super) struct Cover {
    regions: ArrayVec<Region, MOST_REGIONS>,
    /// The nearest last.
    fronts: ArrayVec<Front, MOST_WALKS>,
    /// Some blocked shift is in no region, or some rim has been forgotten.
    has_holes: bool,
}

impl Cover {
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// Whether every shift that is nearer than all of the fronts is blocked.
    pub fn is_whole(&self) -> bool {
        !self.has_holes
    }

    pub fn give_up_rim(&mut self) {
        self.has_holes = true;
        self.fronts.clear();
    }

    pub fn pieces(&self, region: usize) -> Option<[u32; 2]> {
        self.regions[region].pieces
    }

    /// How far a shift is known to be blocked along `direction`, if it is deeper than `margin` in
    /// some region. Checking one is far cheaper than finding it again.
    pub fn blocked_for(&self, shift: Vec2, direction: Vec2, margin: f64) -> Option<f64> {
        with_simd!(|simd| {
            for region in self.regions.iter().rev() {
                if region.holds(simd, shift, margin) {
                    return Some(region.chord(simd, shift, direction, 0.0)[0]);
                }
            }
            None
        })
    }

    /// Takes in a region that holds `shift`, and gives how far it goes on along `direction`.
    pub fn add(&mut self, region: &Region, shift: Vec2, direction: Vec2) -> f64 {
        let is_known = region.pieces.is_some()
            && self
                .regions
                .iter()
                .any(|known| known.pieces == region.pieces);
        if !is_known {
            if region.pieces.is_none() || self.regions.is_full() {
                self.give_up_rim();
            }
            if self.regions.len() >= if self.has_holes { KEPT } else { MOST_REGIONS } {
                self.regions.drain(..self.regions.len() - KEPT / 2);
            }
            self.regions.push(*region);
            // The way out leaves a region by a side that has no shift behind it.
            self.queue_side_after(self.regions.len() - 1, (0.0, SIDES));
        }
        with_simd!(|simd| region.chord(simd, shift, direction, 0.0)[0])
    }

    fn queue_side_after(&mut self, region: usize, after: (f64, usize)) {
        if self.is_whole() {
            let (distance, side) = with_simd!(|simd| self.regions[region].next_side(simd, after));
            self.queue(Front {
                distance,
                region,
                side,
                walk: None,
            });
        }
    }

    /// Goes on with a front's walk, or one split from it, when its turn comes.
    pub fn resume(&mut self, front: &Front, walk: Walk) {
        self.queue(Front {
            distance: walk.shift().length(),
            walk: Some(walk),
            ..*front
        });
    }

    fn queue(&mut self, front: Front) {
        if self.fronts.is_full() {
            self.give_up_rim();
        }
        if self.is_whole() && front.distance < f64::INFINITY {
            let place = self
                .fronts
                .partition_point(|other| other.distance >= front.distance);
            self.fronts.insert(place, front);
        }
    }

    /// The nearest walk, if it is within `bound`.
    pub fn next_walk(&mut self, bound: f64, tolerance: Tolerance) -> Option<(Front, Walk)> {
        loop {
            let front = self.fronts.pop().filter(|front| front.distance <= bound)?;
            if let Some(walk) = front.walk {
                return Some((front, walk));
            }
            self.queue_side_after(front.region, (front.distance, front.side));
            let region = &self.regions[front.region];
            let (outward, offset) = region.side(front.side);
            let (foot, along) = (outward * offset, -outward.right());
            let [ahead, behind] =
                with_simd!(|simd| region.chord(simd, foot, along, tolerance.noise));
            let start = min(max(0.0, -behind), ahead);
            let walk = Walk::new(
                foot + along * start,
                outward,
                [ahead - start, behind + start],
            );
            match () {
                () if ahead + behind < 0.0 => {}
                () if start == 0.0 && self.is_whole() => return Some((front, walk)),
                () => self.resume(&front, walk),
            }
        }
    }
}

/// Once the rim is given up, regions are only a cache, and a short one is the quicker.
const KEPT: usize = 32;
