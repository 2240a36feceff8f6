//! The minimum translation vector (MTV): the shortest shift of `b` that ends an overlap.
//!
//! The answer lies on an edge or an arc of the [`Obstacle`], which is the set of shifts at which the
//! shapes overlap. There are two ways to search for it:
//!
//! | Module | Method | Suits |
//! |---|---|---|
//! | [`circles`] | Walk each edge outward from its nearest point, jumping the blocked stretches. | Few edges, or a shallow overlap |
//! | [`epa`] | Grow a polytope of blocked shifts until its nearest point is free. | Two outlines, nearly all of whose edges are buried |
//!
//! A polytope that runs out of room, or that rounding stops, leaves the rest to circles. A search that
//! runs out of steps probes a few directions for any free shift, which is then not called the shortest.
//!
//! Both are our own. Their nearest relative is the expanding polytope algorithm, which [`epa`]
//! cites.

mod cache;
mod circles;
mod epa;
mod polytope;
mod region;
mod walk;

pub(super) use epa::{Expandable, Verdict};
pub(super) use region::{Disc, Region, Side};
pub(super) use walk::EdgeWalk;

use super::{Feature, TieBreak, Touch, beyond, measure};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::{Bounds, Vec2, max, min};
use crate::tolerance::{NEAR_ENOUGH, SAME_DIRECTION, Tolerance};
use cache::RegionCache;
use std::cmp::Ordering;

/// A search by circles that takes more steps than this is seldom nearly done.
const QUICK_STEPS: u32 = 1 << 12;

/// The steps that a search may take before it settles for any free shift.
const USUAL_STEPS: u32 = 1 << 19;

/// The steps allowed where the manual promises the shortest push. Only scribbles that cross
/// themselves thousands of times need more.
const EXHAUSTIVE_STEPS: u32 = 1 << 26;

/// A configuration-space obstacle: a source that can tell a free shift from a blocked one. Its
/// edges are relative to `b`'s present position.
pub(super) trait Obstacle {
    fn tie_break(&self) -> TieBreak;

    /// A push into an inner corner ends on two surfaces. This says whether its `feature` is the one
    /// whose normal is nearer to the push's direction.
    fn names_squarest(&self) -> bool {
        false
    }

    /// Visits at least the edges and arcs that come within `radius` of the zero shift.
    fn walks_within(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
    ) -> Result<()>;

    /// What blocks `shift`, for a walk along `direction`, or `None` if the shift is free. It may
    /// write to `region` in any case.
    fn blocker(
        &self,
        shift: Vec2,
        direction: Vec2,
        budget: &Budget,
        region: &mut Region,
    ) -> Result<Option<Blocker>>;

    fn is_free(&self, shift: Vec2, direction: Vec2, budget: &Budget) -> Result<bool> {
        let blocker = self.blocker(shift, direction, budget, &mut { Region::UNBOUNDED })?;
        Ok(blocker.is_none())
    }
}

/// A set of blocked shifts around one that was tested.
pub(crate) enum Blocker {
    /// Every shift in the region that was written is blocked. A [`Region`] is too large to be
    /// returned through each frame of a small stack.
    Region,
    Disc(Disc),
    /// A straight walk is blocked for this far.
    Ahead(f64),
}

impl Blocker {
    #[inline(never)]
    pub(super) fn writing(region: &mut Region, make: impl FnOnce() -> Region) -> Self {
        *region = make();
        Self::Region
    }

    /// How far a walk is blocked.
    pub(super) fn stretch_of(&self, walk: &EdgeWalk, region: &Region) -> f64 {
        match self {
            Self::Region => walk.room_in_region(region.lines()),
            Self::Disc(disc) => walk.room_in(*disc),
            Self::Ahead(distance) => walk.keeping_straight(*distance),
        }
    }
}

/// A *push*: a shift of `b` that is meant to end an overlap. A search gives the shortest one.
#[derive(Clone, Copy)]
pub(crate) struct Mtv {
    pub shift: Vec2,
    pub length: f64,
    /// The direction of the shift, or the edge's normal if there is no shift.
    pub normal: Vec2,
    /// The normal of the surface that the push ends on. In an inner corner it differs from
    /// `normal`.
    pub outward: Vec2,
    /// What touches afterwards. `None` if the search was cut short, and the push may be too long.
    pub feature: Option<Feature>,
}

impl Mtv {
    /// The push for shapes whose cores are apart and whose rims overlap, from their nearest
    /// `touch`.
    pub fn closing(touch: Touch) -> Self {
        Self {
            feature: Some(touch.feature),
            ..Self::along(touch.normal, max(-touch.distance, 0.0))
        }
    }

    pub fn is_shortest(&self) -> bool {
        self.feature.is_some()
    }

    /// The push that parts two boxes, which is sure to work and needs no search.
    pub fn parting(fixed: &Bounds, moving: &Bounds) -> Self {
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

    pub fn along(normal: Vec2, length: f64) -> Self {
        debug_assert!(normal.is_unit() && length >= 0.0);
        Self {
            shift: normal * length,
            length,
            normal,
            outward: normal,
            feature: None,
        }
    }
}

/// How a search ended.
pub(super) enum Outcome {
    Found(Mtv),
    /// Nothing within reach is free.
    Enclosed,
    /// It ran out of steps with no free shift in hand, though there may be one.
    GaveUp,
}

impl Outcome {
    /// The push, if any, for a caller that has a longer one to fall back on.
    pub fn found(self) -> Option<Mtv> {
        self.certain().ok().flatten()
    }

    /// `None` only if no shift within reach is free. A search that gave up is an error.
    pub fn certain(self) -> Result<Option<Mtv>> {
        match self {
            Self::Found(push) => Ok(Some(push)),
            Self::Enclosed => Ok(None),
            Self::GaveUp => Err(Error::Limit),
        }
    }
}

/// How long a search goes on before it is cut short.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Usual,
    /// For all that is left of the query's budget.
    Whole,
    /// For longer still, on steps of its own.
    Exhaustive,
}

impl Effort {
    pub fn exhaustive_if(must_be_shortest: bool) -> Self {
        match must_be_shortest {
            true => Self::Exhaustive,
            false => Self::Usual,
        }
    }
}

/// The settings of one search.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub first_radius: f64,
    /// No longer shift is wanted.
    pub reach: f64,
    pub effort: Effort,
    pub tolerance: Tolerance,
    pub budget: &'a Budget,
}

impl Search<'_> {
    /// Searches by growing circles.
    pub fn run(&self, obstacle: &dyn Obstacle) -> Result<Outcome> {
        self.within_budget(obstacle, &|searcher| searcher.widen_circle())
    }

    /// Searches by growing a polytope. `start` is a region that holds the zero shift.
    pub fn expand(&self, obstacle: &dyn Expandable, start: Option<&Region>) -> Result<Outcome> {
        debug_assert!(start.is_none_or(|start| start.depth(Vec2::ZERO) > 0.0));
        self.within_budget(obstacle, &|searcher| searcher.expand(obstacle, start))
    }

    /// Searches by circles while that is quick, as for a shallow overlap, and then grows a
    /// polytope.
    pub fn run_or_expand(&self, obstacle: &dyn Expandable) -> Result<Outcome> {
        self.within_budget(obstacle, &|searcher| {
            let circled = self
                .budget
                .within(QUICK_STEPS, || searcher.widen_circle())?;
            circled.map_or_else(|| searcher.expand(obstacle, None), Ok)
        })
    }

    #[inline(never)]
    fn within_budget(
        &self,
        obstacle: &dyn Obstacle,
        seek: &dyn Fn(&mut Searcher) -> Result<()>,
    ) -> Result<Outcome> {
        let mut cache = RegionCache::default();
        let mut searcher = Searcher {
            search: *self,
            obstacle,
            tie_break: obstacle.tie_break(),
            cache: &mut cache,
            best: None,
        };
        let steps = match self.effort {
            Effort::Usual => USUAL_STEPS,
            Effort::Whole => u32::MAX,
            Effort::Exhaustive => {
                self.budget.grant(EXHAUSTIVE_STEPS);
                EXHAUSTIVE_STEPS
            }
        };
        if self.budget.within(steps, || seek(&mut searcher))?.is_some() {
            return Ok(searcher.best.map_or(Outcome::Enclosed, Outcome::Found));
        }
        self.budget
            .within(4 * USUAL_STEPS, || searcher.probe_around())?;
        Ok(searcher.best.map_or(Outcome::GaveUp, |best| {
            Outcome::Found(Mtv {
                feature: None,
                ..best
            })
        }))
    }
}

/// A search in progress.
struct Searcher<'a> {
    search: Search<'a>,
    obstacle: &'a dyn Obstacle,
    tie_break: TieBreak,
    cache: &'a mut RegionCache,
    best: Option<Mtv>,
}

impl Searcher<'_> {
    /// The longest shift that could still win or tie.
    fn bound(&self) -> f64 {
        self.best.map_or(self.search.reach, |best| best.length) + self.search.tolerance.tie()
    }

    /// The best push so far, if `push` ties with it. `push` must be within the bound.
    fn tied_with(&self, push: &Mtv) -> Option<&Mtv> {
        let tie = self.search.tolerance.tie();
        self.best
            .as_ref()
            .filter(|best| push.length >= best.length - tie)
    }

    /// The push to a shift within the bound, and how it would compare with the best if it were
    /// free. `Equal` means that it is the same shift as the best, and so is known to be free.
    #[inline]
    fn rank(&self, shift: Vec2, outward: Vec2) -> (Mtv, Ordering) {
        let (length, normal) = measure(shift, outward, self.search.tolerance.tie());
        let push = Mtv {
            shift,
            length,
            normal,
            outward,
            feature: None,
        };
        let order = self.tied_with(&push).map_or(Ordering::Greater, |best| {
            // Points close to the foot of a perpendicular tie with it in length, but must not beat
            // it.
            let is_same_line = (outward - best.outward).taxicab() <= SAME_DIRECTION;
            let is_foot = |normal, outward| is_same_line && normal == outward;
            (is_foot(normal, outward).cmp(&is_foot(best.normal, best.outward)))
                .then_with(|| self.tie_break.cmp(normal, best.normal))
        });
        (push, order)
    }

    /// Keeps a free push if it ranks above the best, or equals the best and has the feature to
    /// report.
    fn keep(&mut self, (push, order): (Mtv, Ordering), feature: Feature) {
        let is_named = |best: &Mtv| {
            let lead = match self.obstacle.names_squarest() {
                true => (push.outward - best.outward).dot(push.normal),
                false => 0.0,
            };
            let by_feature = best.feature.cmp(&Some(feature));
            beyond(lead, SAME_DIRECTION).then(by_feature).is_gt()
        };
        if order.is_gt() || self.tied_with(&push).is_some_and(is_named) {
            self.best = Some(Mtv {
                feature: Some(feature),
                ..push
            });
        }
    }

    /// Looks for any free shift, by doubling and then halving along a few directions.
    #[inline(never)]
    fn probe_around(&mut self) -> Result<()> {
        let mut normal = self.tie_break.up.unit();
        for _ in 0..16 {
            let (mut blocked, mut length) = (0.0, min(self.search.first_radius, self.bound()));
            for _ in 0..64 {
                match self
                    .obstacle
                    .is_free(normal * length, normal, self.search.budget)?
                {
                    true => self.best = Some(Mtv::along(normal, length)),
                    false => blocked = length,
                }
                if blocked > (1.0 - NEAR_ENOUGH) * self.bound() {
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
