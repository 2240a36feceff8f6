//! A star-shaped outline around the zero shift, inside which every shift is known to be blocked.
//!
//! It grows as the polytope of EPA does, but need not be convex: where its nearest point turns out
//! to be in a region, that stretch moves out to the region's far side.

use super::region::{Corners, Region, Side};
use crate::math::simd::with_simd;
use crate::math::{Vec2, max, min};
use crate::tolerance::Tolerance;
use fearless_simd::Simd;
use smallvec::SmallVec;

const LEAST_ON_HEAP: usize = 256;
const MOST_FRONTS: usize = 1 << 12;

/// A stretch of the rim. It lies along a side of a region, and may be as short as a point.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub outward: Vec2,
    offset: f64,
    /// Where it starts and stops, anticlockwise from the foot of the perpendicular.
    ends: [f64; 2],
    /// The pieces that the region comes from, and which of its sides this is, if it is theirs.
    pieces: [u32; 2],
    side: Option<u8>,
    /// The fronts at its two ends. Each goes on at the same angle, though perhaps nearer or farther.
    neighbours: [u16; 2],
}

impl Front {
    #[inline(always)]
    pub fn side(&self) -> Option<Side> {
        self.side.map(|number| Side {
            pieces: self.pieces,
            number: number.into(),
            normal: self.outward,
        })
    }

    #[inline(always)]
    pub fn nearest(&self) -> Vec2 {
        self.at(min(max(0.0, self.ends[0]), self.ends[1]))
    }

    #[inline(always)]
    fn along(&self) -> Vec2 {
        -self.outward.right()
    }

    #[inline(always)]
    fn at(&self, position: f64) -> Vec2 {
        self.outward * self.offset + self.along() * position
    }

    #[inline(always)]
    fn end(&self, end: usize) -> Vec2 {
        self.at(self.ends[end])
    }
}

/// Its first `ROOM` fronts need no heap memory.
pub(super) struct Rim<const ROOM: usize> {
    fronts: SmallVec<[Front; ROOM]>,
    /// The distance of each front that is still to be tried, with its own place in the lowest bits.
    /// The order need only be rough, since every front within reach gets its turn.
    keys: SmallVec<[u32; ROOM]>,
    unused: SmallVec<[u16; ROOM]>,
    /// The front that the next one to be added follows.
    last: usize,
    tolerance: Tolerance,
}

impl<const ROOM: usize> Rim<ROOM> {
    #[inline(always)]
    pub fn new(tolerance: Tolerance) -> Self {
        Self {
            fronts: SmallVec::new(),
            keys: SmallVec::new(),
            unused: SmallVec::new(),
            last: 0,
            tolerance,
        }
    }

    pub fn len(&self) -> usize {
        self.fronts.len()
    }

    /// Starts as the outline of a region that holds the zero shift. `None` if rounding gets in the way.
    pub fn surround(&mut self, region: &Region) -> Option<()> {
        // Each is less than half a turn from the next, and in line with nothing that is drawn.
        let rays = [(0.97, 0.23), (-0.69, 0.73), (-0.29, -0.96)].map(|(x, y)| Vec2::new(x, y));
        with_simd!(|simd| {
            let corners = &region.corners(simd);
            for ray in 0..3 {
                self.add_far_side(simd, region, corners, [rays[ray], rays[(ray + 1) % 3]])?;
            }
            Some(())
        })?;
        self.link(0);
        Some(())
    }

    /// The nearest front that has not been tried and its place, unless it is beyond `bound`.
    #[inline]
    pub fn take_within(&mut self, bound: f64) -> Option<(usize, Front)> {
        let least = with_simd!(|_simd| self.keys.iter().fold(TRIED, |least, &key| least.min(key)));
        let place = (least & PLACE) as usize;
        (least != TRIED && least <= key(bound * bound) | PLACE).then(|| {
            self.keys[place] = TRIED;
            (place, self.fronts[place])
        })
    }

    /// Moves out the stretch that is in a region, which holds the nearest point of the front at
    /// `place`. `None` if there is no more room, or rounding gets in the way.
    pub fn expand(&mut self, place: usize, region: &Region) -> Option<()> {
        with_simd!(|simd| self.replace(simd, place, region))
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) -> Option<()> {
        let room = (4 * self.fronts.capacity()).clamp(LEAST_ON_HEAP, MOST_FRONTS);
        (room > self.fronts.capacity()).then_some(())?;
        self.keys.try_grow(room).ok()?;
        self.unused.try_grow(room).ok()?;
        self.fronts.try_grow(room).ok()
    }

    #[inline(always)]
    fn replace<S: Simd>(&mut self, simd: S, place: usize, region: &Region) -> Option<()> {
        let corners = &region.corners(simd);
        let (first, start, before) = self.swallow(simd, place, 0, region);
        let (last, stop, after) = self.swallow(simd, place, 1, region);
        let outer = [
            self.fronts[first].neighbours[0],
            self.fronts[last].neighbours[1],
        ];
        self.remove(place);
        self.last = outer[0].into();
        if let Some(rest) = before {
            self.add(rest)?;
        }
        self.add_far_side(simd, region, corners, [start, stop])?;
        if let Some(rest) = after {
            self.add(rest)?;
        }
        self.link(outer[1].into());
        Some(())
    }

    /// Removes the fronts that follow on from one end of a front and are in the region, for less
    /// than a quarter turn. Gives the last one's place, the point reached, and what is left of it.
    #[inline(always)]
    fn swallow<S: Simd>(
        &mut self,
        simd: S,
        mut place: usize,
        end: usize,
        region: &Region,
    ) -> (usize, Vec2, Option<Front>) {
        let (middle, hair) = (self.fronts[place].nearest(), self.tolerance.hair());
        loop {
            let mut front = self.fronts[place];
            // An end that is only on the region's boundary may be free, as in a slot that just fits.
            if !region.holds(simd, front.end(end), hair) {
                let sign = [-1.0, 1.0][end];
                let exit = region
                    .exit(simd, front.at(0.0), front.along() * sign, f64::MIN)
                    .0
                    * sign;
                front.ends[1 - end] = min(max(exit, front.ends[0]), front.ends[1]);
                return (place, front.end(1 - end), Some(front));
            }
            let next = &self.fronts[usize::from(front.neighbours[end])];
            if next.end(end).dot(middle) <= 0.0 || !region.holds(simd, next.end(1 - end), hair) {
                return (place, front.end(end), None);
            }
            place = front.neighbours[end].into();
            self.remove(place);
        }
    }

    /// Adds the sides by which rays leave a region, for those from `start` round to `stop`.
    #[inline(always)]
    fn add_far_side<S: Simd>(
        &mut self,
        simd: S,
        region: &Region,
        corners: &Corners,
        [start, stop]: [Vec2; 2],
    ) -> Option<()> {
        let noise = self.tolerance.noise;
        let (scale, mut side) = region.exit(simd, Vec2::ZERO, start, noise);
        let mut corner = start * scale;
        for _ in 0..Region::SIDES {
            let (outward, offset) = region.side(side);
            let along = -outward.right();
            let from = corner.dot(along);
            let (to, next) = (corners.stops[side], corners.nexts[side] as usize);
            if !(from + to).is_finite() {
                return None;
            }
            let mut front = Front {
                outward,
                offset,
                ends: [from, max(from, to)],
                pieces: region.pieces.unwrap_or_default(),
                side: region.pieces.map(|_| side as u8),
                neighbours: [0; 2],
            };
            let (short, over) = (corner.cross(stop), stop.cross(front.end(1)));
            if over >= 0.0 || region.side(next).1 <= noise {
                let share = min(max(short / (short + over), 0.0), 1.0);
                if over >= 0.0 {
                    front.ends[1] = from + (front.ends[1] - from) * share;
                }
                return self.add(front);
            }
            if to > from {
                self.add(front)?;
            }
            (corner, side) = (front.end(1), next);
        }
        None
    }

    #[inline(always)]
    fn add(&mut self, front: Front) -> Option<()> {
        let place = self.unused.pop().map_or(self.fronts.len(), usize::from);
        let key = key(front.nearest().length_squared()) | place as u32;
        if place == self.fronts.len() {
            if place == self.fronts.capacity() {
                self.make_room()?;
            }
            self.fronts.push(front);
            self.keys.push(key);
        } else {
            (self.fronts[place], self.keys[place]) = (front, key);
        }
        self.link(place);
        Some(())
    }

    #[inline(always)]
    fn link(&mut self, next: usize) {
        self.fronts[self.last].neighbours[1] = next as u16;
        self.fronts[next].neighbours[0] = self.last as u16;
        self.last = next;
    }

    #[inline(always)]
    fn remove(&mut self, place: usize) {
        self.keys[place] = TRIED;
        self.unused.push(place as u16);
    }
}

const PLACE: u32 = MOST_FRONTS as u32 - 1;
const TRIED: u32 = u32::MAX;

/// The leading bits of a squared distance, which keep its order.
#[inline(always)]
fn key(distance_squared: f64) -> u32 {
    (distance_squared.to_bits() >> 31) as u32 & !PLACE
}
