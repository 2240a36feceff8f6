//! The parts of a cover's rim that are still to be walked, nearest first.

use super::cover::Side;
use super::walk::Walk;
use crate::math::simd::with_simd;
use arrayvec::ArrayVec;

/// A query may not allocate, and job threads have small stacks. These come to about 35 KiB.
const MOST_FRONTS: usize = 1024;
const MOST_WALKS: usize = 320;

const NO_WALK: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct Rim {
    /// Each side, and its place in `walks` once it has been started on.
    fronts: ArrayVec<(Side, u16), MOST_FRONTS>,
    /// For each front, a distance within which all of it is blocked, with its own place in the
    /// lowest bits. The order need only be rough, since every front within reach gets its turn.
    keys: ArrayVec<u32, MOST_FRONTS>,
    walks: ArrayVec<Walk, MOST_WALKS>,
    free_walks: ArrayVec<u16, MOST_WALKS>,
}

impl Rim {
    /// Whether there may be no room for one more region's sides and walks.
    pub fn is_full(&self) -> bool {
        self.fronts.remaining_capacity() < 32
            || self.walks.remaining_capacity() + self.free_walks.len() < 2
    }

    /// Adds a side that is at least `distance` away.
    #[inline]
    pub fn push_side(&mut self, side: Side, distance: f64) {
        self.push((side, NO_WALK), distance);
    }

    #[inline]
    pub fn push_walk(&mut self, side: Side, walk: &Walk) {
        let place = self.free_walks.pop().unwrap_or(self.walks.len() as u16);
        match self.walks.get_mut(usize::from(place)) {
            Some(free) => *free = *walk,
            None => self.walks.push(*walk),
        }
        self.push((side, place), walk.shift().length());
    }

    #[inline(always)]
    fn push(&mut self, front: (Side, u16), distance: f64) {
        self.keys.push(key(distance) | self.fronts.len() as u32);
        self.fronts.push(front);
    }

    /// Whether a front is plainly nearer than `distance`.
    #[inline]
    pub fn has_nearer(&self, distance: f64) -> bool {
        self.least() < key(distance)
    }

    /// Takes out the nearest front, unless it is beyond `bound`.
    #[inline]
    pub fn pop_within(&mut self, bound: f64) -> Option<(Side, Option<Walk>)> {
        let least = self.least();
        if least > key(bound) | PLACE {
            return None;
        }
        let index = (least & PLACE) as usize;
        self.keys.swap_remove(index);
        if let Some(moved) = self.keys.get_mut(index) {
            *moved = *moved & !PLACE | index as u32;
        }
        let (side, place) = self.fronts.swap_remove(index);
        let walk = self.walks.get(usize::from(place)).copied();
        self.free_walks.extend(walk.map(|_| place));
        Some((side, walk))
    }

    #[inline(always)]
    fn least(&self) -> u32 {
        with_simd!(|_simd| self
            .keys
            .iter()
            .fold(u32::MAX, |least, &key| least.min(key)))
    }
}

const PLACE: u32 = MOST_FRONTS as u32 - 1;

/// The leading bits of a distance, which keep its order.
#[inline(always)]
fn key(distance: f64) -> u32 {
    (distance.to_bits() >> 31) as u32 & !PLACE
}
