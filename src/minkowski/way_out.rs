//! The shortest shift that ends an overlap.
//!
//! It lies on some edge. An edge is walked outward from its nearest point, jumping over the
//! stretches that are blocked, until a free shift is found or the best so far is nearer.
//!
//! The edges come from one of two places. At first they are the sides of the convex regions that
//! have been found to block, nearest first: whatever lies inside that rim is blocked, so the first
//! free shift on it is the answer. That takes a few rounds, but needs memory. If there is no more,
//! or no such region, the search takes every edge of the source in a growing circle instead.

use super::cover::{Cover, Side};
use super::region::Region;
use super::rim::Rim;
use super::walk::Walk;
use super::{Difference, Upright, measure};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Bounds, Segment, Vec2, max, min};
use crate::tolerance::Tolerance;
use arrayvec::ArrayVec;
use std::cmp::Ordering;

/// The steps that a search may take before it settles for any way out.
const USUAL_STEPS: u32 = 1 << 19;

/// Enough for any two small shapes, short of scribbles that cross themselves thousands of times.
const EXHAUSTIVE_STEPS: u32 = 1 << 26;

/// The edges in a circle are sorted in groups of this many, so that they need no heap memory.
const GROUP: usize = 16;

/// A source that can tell a free shift from a blocked one. Its edges are relative to `b`.
pub(super) trait Solid: Difference {
    /// Visits at least the edges that come within `radius` of no shift.
    fn edges_within(
        &self,
        radius: f64,
        visit: &mut impl FnMut(Segment, Self::Feature) -> Result<()>,
    ) -> Result<()>;

    /// Why `shift` is not free, for a walk along `direction`.
    fn blocker(&self, shift: Vec2, direction: Vec2, budget: &Budget) -> Result<Option<Blocker>>;

    /// What touches when `shift` is on a side of the region of two pieces, unless it is only a
    /// diagonal.
    fn feature_on(
        &self,
        _pieces: [u32; 2],
        _side: usize,
        _shift: Vec2,
    ) -> Result<Option<Self::Feature>> {
        Ok(None)
    }
}

#[expect(clippy::large_enum_variant, reason = "a query may not allocate")]
pub(super) enum Blocker {
    /// Every shift in the region is blocked.
    Region(Region),
    /// The walk is blocked for this far.
    Ahead(f64),
}

#[derive(Clone, Copy)]
pub(crate) struct Push<F = super::pair::Feature> {
    pub shift: Vec2,
    pub length: f64,
    /// The direction of the shift, or the edge's normal if there is no shift.
    pub normal: Vec2,
    /// What touches afterwards. `None` if the search was cut short, and the push may be too long.
    pub feature: Option<F>,
}

impl<F> Push<F> {
    pub fn is_shortest(&self) -> bool {
        self.feature.is_some()
    }

    /// The push that parts two boxes, which is sure to work and needs no search.
    pub(super) fn parting(fixed: &Bounds, moving: &Bounds) -> Self {
        let (ahead, back) = (fixed.max - moving.min, moving.max - fixed.min);
        let ways = [
            (ahead.x, 1.0, 0.0),
            (back.y, 0.0, -1.0),
            (back.x, -1.0, 0.0),
        ];
        let shorter =
            |best: (f64, f64, f64), way: (f64, f64, f64)| if way.0 < best.0 { way } else { best };
        let (length, x, y) = ways.into_iter().fold((ahead.y, 0.0, 1.0), shorter);
        Self::along(Vec2::new(x, y), max(length, 0.0))
    }

    fn along(normal: Vec2, length: f64) -> Self {
        Self {
            shift: normal * length,
            length,
            normal,
            feature: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub first_radius: f64,
    /// No longer shift is wanted.
    pub reach: f64,
    /// Take far longer before cutting the search short.
    pub is_exhaustive: bool,
    pub tolerance: Tolerance,
    pub budget: &'a Budget,
}

impl Search<'_> {
    /// `None` if nothing within reach is free. `start` is a region that is known to hold no shift.
    #[inline(never)]
    pub fn run<S: Solid>(
        &self,
        solid: &S,
        start: Option<&Region>,
    ) -> Result<Option<Push<S::Feature>>> {
        let mut cover = Cover::default();
        let mut seeker = Seeker {
            search: *self,
            solid,
            upright: solid.upright(),
            cover: &mut cover,
            has_holes: false,
            best: None,
        };
        let mut steps = USUAL_STEPS;
        if self.is_exhaustive {
            steps = EXHAUSTIVE_STEPS;
            self.budget.grant(steps);
        }
        if self.budget.within(steps, || seeker.seek(start))?.is_some() {
            return Ok(seeker.best);
        }
        self.budget
            .within(4 * USUAL_STEPS, || seeker.probe_around())?;
        Ok(seeker.best.map(|best| Push {
            feature: None,
            ..best
        }))
    }
}

struct Seeker<'a, S: Solid> {
    search: Search<'a>,
    solid: &'a S,
    upright: Upright,
    cover: &'a mut Cover,
    /// Something that was found to be blocked is in no region of two pieces, so the rim is not whole.
    has_holes: bool,
    best: Option<Push<S::Feature>>,
}

impl<S: Solid> Seeker<'_, S> {
    fn seek(&mut self, start: Option<&Region>) -> Result<()> {
        if let Some(region) = start {
            if self.follow_rim(region)? && self.best.is_some_and(|best| best.is_shortest()) {
                return Ok(());
            }
            self.best = self.best.filter(|best| best.is_shortest());
        }
        self.widen_circle()
    }

    /// The longest shift that could still win or tie.
    fn bound(&self) -> f64 {
        self.best.map_or(self.search.reach, |best| best.length) + self.search.tolerance.tie()
    }

    /// Gives whether it walked all of the rim that is within the bound.
    #[inline(never)]
    fn follow_rim(&mut self, start: &Region) -> Result<bool> {
        let (mut rim, mut queued) = (Rim::default(), 0);
        self.cover.add(start);
        while !(rim.is_full() || self.has_holes) {
            // The way out leaves a region by a side that has no shift behind it.
            for region in std::mem::replace(&mut queued, self.cover.len())..queued {
                self.cover
                    .far_sides(region)
                    .for_each(|(side, offset)| rim.push_side(side, offset));
            }
            let Some((side, walk)) = rim.pop_within(self.bound()) else {
                return Ok(true);
            };
            let Some(mut walk) = walk.or_else(|| self.walk_on(side)) else {
                continue;
            };
            let is_alive = self.skip_known(&mut walk)?
                && (rim.has_nearer(walk.shift().length()) || self.step_on(side, &mut walk)?);
            if let Some(mut back) = walk.turn_back()
                && self.skip_known(&mut back)?
            {
                rim.push_walk(side, &back);
            }
            if is_alive {
                rim.push_walk(side, &walk);
            }
        }
        Ok(false)
    }

    /// The walk along a side, unless rounding has left that no length.
    fn walk_on(&self, side: Side) -> Option<Walk> {
        let (region, outward, offset) = self.cover.line(side);
        let (foot, along) = (outward * offset, -outward.right());
        let [ahead, behind] = self
            .cover
            .chord(region, foot, along, self.search.tolerance.noise);
        let start = min(max(0.0, -behind), ahead);
        (ahead + behind >= 0.0).then(|| {
            Walk::new(
                foot + along * start,
                outward,
                [ahead - start, behind + start],
            )
        })
    }

    fn step_on(&mut self, side: Side, walk: &mut Walk) -> Result<bool> {
        let (solid, origin) = (self.solid, self.cover.origin(side));
        // If the rim is given up, all that is nearer is still known to be blocked.
        self.search.first_radius = max(self.search.first_radius, walk.shift().length());
        self.step(walk, |shift| {
            origin.map_or(Ok(None), |(pieces, side)| {
                solid.feature_on(pieces, side, shift)
            })
        })
    }

    fn widen_circle(&mut self) -> Result<()> {
        let Search {
            tolerance, budget, ..
        } = self.search;
        let (mut searched, mut radius) = (-1.0, max(self.search.first_radius, tolerance.skin));
        let mut group = ArrayVec::<_, GROUP>::new();
        while searched < self.bound() {
            radius = min(radius, self.bound());
            self.solid.edges_within(radius, &mut |edge, feature| {
                budget.spend(1)?;
                let distance = edge.nearest(Vec2::ZERO).length();
                // The answer is on an edge that must be crossed to get out, not one that lies ahead.
                let is_behind =
                    edge.height(Vec2::ZERO) <= 4.0 * tolerance.noise * edge.direction.taxicab();
                if is_behind && distance > searched && distance <= min(radius, self.bound()) {
                    let place = group.partition_point(|other: &(f64, _, _)| other.0 <= distance);
                    group.insert(place, (distance, edge, feature));
                }
                if group.is_full() {
                    self.walk_all(&mut group)?;
                }
                Ok(())
            })?;
            self.walk_all(&mut group)?;
            (searched, radius) = (radius, radius * 2.0);
        }
        Ok(())
    }

    fn walk_all(&mut self, group: &mut ArrayVec<(f64, Segment, S::Feature), GROUP>) -> Result<()> {
        for (_, edge, feature) in group.drain(..) {
            let mut next = Some(Walk::along(&edge));
            while let Some(mut walk) = next {
                while self.skip_known(&mut walk)? && self.step(&mut walk, |_| Ok(Some(feature)))? {}
                next = walk.turn_back();
            }
        }
        Ok(())
    }

    /// Takes a walk past all that is known to be blocked. Gives whether it could still win.
    #[inline]
    fn skip_known(&self, walk: &mut Walk) -> Result<bool> {
        let (
            Search {
                tolerance, budget, ..
            },
            bound,
        ) = (self.search, self.bound());
        while walk.shift().length_squared() <= bound * bound {
            budget.spend(1 + self.cover.len() / 32)?;
            let Some(region) = self.cover.holder(walk.shift(), tolerance.resting()) else {
                return Ok(true);
            };
            if !walk.advance(
                self.cover.chord(region, walk.shift(), walk.direction, 0.0)[0],
                tolerance,
            ) {
                break;
            }
        }
        Ok(false)
    }

    /// Tries the shift where a walk stands. Gives whether that is blocked, and the walk goes on.
    fn step(
        &mut self,
        walk: &mut Walk,
        feature: impl FnOnce(Vec2) -> Result<Option<S::Feature>>,
    ) -> Result<bool> {
        let (tolerance, shift) = (self.search.tolerance, walk.shift());
        let (length, normal) = measure(shift, walk.outward, tolerance.tie());
        let tied = self
            .best
            .filter(|best| length >= best.length - tolerance.tie());
        let order = tied.map_or(Ordering::Greater, |best| {
            self.upright.cmp(normal, best.normal)
        });
        if order.is_lt() {
            return Ok(false);
        }
        // The same shift as the best is known to be free.
        if order.is_gt()
            && let Some(distance) = self.blocked_for(walk)?
        {
            return Ok(walk.advance(distance, tolerance));
        }
        let (feature, rival) = (feature(shift)?, tied.and_then(|best| best.feature));
        if order.is_gt() || feature.is_some_and(|own| rival.is_none_or(|rival| own < rival)) {
            self.best = Some(Push {
                shift,
                length,
                normal,
                feature,
            });
        }
        Ok(false)
    }

    fn blocked_for(&mut self, walk: &Walk) -> Result<Option<f64>> {
        let region = match &self
            .solid
            .blocker(walk.shift(), walk.direction, self.search.budget)?
        {
            None => return Ok(None),
            Some(Blocker::Ahead(distance)) => {
                self.has_holes = true;
                return Ok(Some(*distance));
            }
            Some(Blocker::Region(region)) => self.cover.find(region.pieces).unwrap_or_else(|| {
                self.has_holes |= region.pieces.is_none();
                if self.cover.is_full() {
                    self.has_holes = true;
                    self.cover.clear();
                }
                self.cover.add(region)
            }),
        };
        Ok(Some(
            self.cover.chord(region, walk.shift(), walk.direction, 0.0)[0],
        ))
    }

    /// Looks for any free shift, by doubling and then halving along a few directions.
    fn probe_around(&mut self) -> Result<()> {
        let mut normal = self.upright.up.unit();
        for _ in 0..16 {
            let (mut blocked, mut length) = (0.0, min(self.search.first_radius, self.bound()));
            for _ in 0..64 {
                match self
                    .solid
                    .blocker(normal * length, normal, self.search.budget)?
                {
                    None => self.best = Some(Push::along(normal, length)),
                    Some(_) => blocked = length,
                }
                if blocked > 0.99 * self.bound() {
                    break;
                }
                length = match self.best {
                    Some(best) if best.normal == normal => blocked.midpoint(best.length),
                    _ => min(2.0 * length, self.bound()),
                };
            }
            // Seven sixteenths of a turn, so that the first few directions are already spread out.
            normal = (normal * -0.923_879_532_511_286_7 + normal.right() * 0.382_683_432_365_089_8)
                .unit();
        }
        Ok(())
    }
}
