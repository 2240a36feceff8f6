//! The source for one shape that is sunk in several others at once. Its obstacle is the union of
//! the Minkowski differences with each.

use super::mtv::{
    Blocker, Disc, EdgeWalk, Effort, Expandable, Mtv, Obstacle, Outcome, Region, Search, Side,
    Verdict,
};
use super::pair::Feature;
use super::{Pair, PlacedShape, TieBreak, Translation};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Segment, Transform, Vec2, min};
use crate::polygon::Polygon;
use crate::side::Sides;

pub(crate) struct Union<'a> {
    /// The pair of the first member and `b`. That member's top settles ties.
    pub first: Pair<'a>,
    /// Each shape that `b` must leave, with the sides that it may leave by.
    /// They are placed anew for each use, since a list of placed shapes takes much of the stack.
    pub members: &'a [(&'a Polygon, &'a Transform, Sides)],
    /// Gives the first thing that a motion of `b` must not pass through.
    pub barrier: &'a dyn Fn(Translation) -> Result<Option<Barrier>>,
}

/// What stops a motion, in the space of translations.
pub(crate) enum Barrier {
    /// An edge, and the same with `b` shrunk.
    Wall([Segment; 2]),
    /// An arc's centre and radius.
    Disc(Vec2, f64),
}

impl Union<'_> {
    /// The shortest push that frees `b` from every member, if there is one within `reach`. A search
    /// that gives up fails with `Error::Limit`.
    pub fn mtv(&self, reach: f64) -> Result<Option<Mtv>> {
        debug_assert!(!self.members.is_empty());
        let search = |effort| Search {
            effort,
            ..self.first.search(reach)
        };
        match search(Effort::Usual).run_or_expand(self)? {
            // No push at all is in hand, and a slow answer is better than none.
            Outcome::GaveUp => search(Effort::Whole).expand(self, None)?.certain(),
            outcome => outcome.certain(),
        }
    }
}

impl Obstacle for Union<'_> {
    fn tie_break(&self) -> TieBreak {
        self.first.a.tie_break()
    }

    fn walks_within(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
    ) -> Result<()> {
        let centre = Vec2::ZERO;
        self.walks_through(Disc { centre, radius }, visit)
    }

    fn blocker(
        &self,
        shift: Vec2,
        direction: Vec2,
        budget: &Budget,
        region: &mut Region,
    ) -> Result<Option<Blocker>> {
        for member in self.placed_members() {
            let (a, _) = &member?;
            budget.spend(2)?;
            let pair = Pair { a, ..self.first };
            let blocker = match pair.inflated() {
                Some(inflated) => inflated.blocker(shift, direction, budget, region)?,
                None => pair.blocker(shift, direction, budget, region)?,
            };
            if blocker.is_some() {
                return Ok(blocker);
            }
        }
        self.barred(shift, region)
    }
}

impl Expandable for Union<'_> {
    fn walks_through(
        &self,
        spot: Disc,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
    ) -> Result<()> {
        self.placed_members().try_for_each(|member| {
            let (a, exits) = &member?;
            Pair { a, ..self.first }.surfaces_through(spot, &mut |walk, feature| match a
                .is_among(*exits, walk.bearings()[0])
            {
                true => visit(walk, feature),
                false => Ok(()),
            })
        })
    }

    /// Never gives [`Verdict::Free`], since only an edge walk checks the side that `b` would leave
    /// by.
    #[inline(never)]
    fn classify(
        &self,
        shift: Vec2,
        side: Option<Side>,
        margin: f64,
        region: &mut Region,
    ) -> Result<Verdict> {
        // A `Side` does not say which member's pieces it names.
        let side = side.filter(|_| self.members.len() == 1);
        for member in self.placed_members() {
            let (a, _) = &member?;
            self.first.budget.spend(2)?;
            let pair = Pair { a, ..self.first };
            let verdict = match pair.inflated() {
                Some(inflated) => inflated.classify(shift, side, margin, region)?,
                None => pair.classify(shift, side, margin, region)?,
            };
            if matches!(verdict, Verdict::Blocked) {
                return Ok(verdict);
            }
        }
        if matches!(self.barred(shift, region)?, Some(Blocker::Region)) {
            // A shadow is unbounded, and the polytope needs a far side.
            region.clip(shift, 4.0 * shift.taxicab());
            if region.depth(shift) > margin {
                return Ok(Verdict::Blocked);
            }
        }
        Ok(Verdict::Unsure)
    }

    fn grain(&self) -> f64 {
        (self.first.inflated()).map_or(self.first.grain(), |inflated| inflated.grain())
    }
}

impl Union<'_> {
    fn placed_members(&self) -> impl Iterator<Item = Result<(PlacedShape<'_>, Sides)>> {
        self.members
            .iter()
            .filter_map(|&(polygon, transform, exits)| {
                let shape = PlacedShape::new(polygon, transform).transpose()?;
                Some(shape.map(|shape| (shape, exits)))
            })
    }

    /// What blocks the straight path to a shift, if a barrier does.
    fn barred(&self, shift: Vec2, region: &mut Region) -> Result<Option<Blocker>> {
        let Some(motion) = Translation::new(shift) else {
            return Ok(None);
        };
        Ok((self.barrier)(motion)?.map(|barrier| shadow(&barrier, shift, region)))
    }
}

/// A set of shifts around `shift` whose straight paths are all stopped by the same barrier.
fn shadow(barrier: &Barrier, shift: Vec2, region: &mut Region) -> Blocker {
    let (centre, radius) = match *barrier {
        Barrier::Wall([edge, shrunk]) => {
            return Blocker::writing(region, || Region::shadow(&edge, &shrunk));
        }
        Barrier::Disc(centre, radius) => (centre, radius),
    };
    if (shift - centre).length() < radius {
        return Blocker::Disc(Disc { centre, radius });
    }
    // The chord between the two points where a path would graze the arc's circle.
    let (distance, toward) = (centre.length(), centre.unit());
    let sine = min(radius / distance, 1.0);
    let (middle, aside) = (
        centre - toward * (radius * sine),
        toward.right() * (radius * (1.0 - sine * sine).sqrt()),
    );
    let chord = Segment::between(middle - aside, middle + aside);
    match sine < 1.0 {
        true => Blocker::writing(region, || Region::shadow(&chord, &chord)),
        false => Blocker::Ahead(0.0),
    }
}
