//! The source for one shape that is in several others at once.

use super::pair::Feature;
use super::way_out::{
    Blocker, Disc, EdgeWalk, Floodable, Footing, Push, Region, Search, Side, Solid,
};
use super::{Difference, Pair, PlacedShape, Translation, Upright};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Segment, Vec2, min};
use crate::side::Sides;

pub(crate) struct Union<'a, Cast> {
    /// `b`, with the first of the members, whose top settles ties.
    pub first: Pair<'a>,
    /// Each shape that `b` must leave, with the sides that it may leave by.
    pub members: &'a [(PlacedShape<'a>, Sides)],
    /// Gives the first thing that a motion of `b` must not pass through.
    pub barrier: Cast,
}

/// What stops a motion, in the space of translations.
pub(crate) enum Barrier {
    /// An edge, and the same with `b` shrunk.
    Wall([Segment; 2]),
    /// With its centre and radius.
    Disc(Vec2, f64),
}

impl<Cast: Fn(Translation) -> Result<Option<Barrier>>> Union<'_, Cast> {
    /// The shortest way out of them all, if there is one within `reach`. A search that gives up
    /// fails with `Error::Limit`.
    pub fn way_out(&self, reach: f64) -> Result<Option<Push>> {
        let search = Search {
            is_exhaustive: false,
            ..self.first.search(reach)
        };
        search.run_or_flood(self)?.certain()
    }
}

impl<Cast> Difference for Union<'_, Cast> {
    type Feature = Feature;

    fn position(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn upright(&self) -> Upright {
        self.first.upright()
    }
}

impl<Cast: Fn(Translation) -> Result<Option<Barrier>>> Solid for Union<'_, Cast> {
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
        for (a, _) in self.members {
            budget.spend(2)?;
            let pair = Pair { a, ..self.first };
            let blocker = match pair.grown() {
                Some(grown) => grown.blocker(shift, direction, budget, region)?,
                None => pair.blocker(shift, direction, budget, region)?,
            };
            if blocker.is_some() {
                return Ok(blocker);
            }
        }
        self.barred(shift, region)
    }
}

impl<Cast: Fn(Translation) -> Result<Option<Barrier>>> Floodable for Union<'_, Cast> {
    fn walks_through(
        &self,
        spot: Disc,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
    ) -> Result<()> {
        self.members.iter().try_for_each(|(a, exits)| {
            Pair { a, ..self.first }.surfaces_through(spot, &mut |walk, feature| match a
                .is_among(*exits, walk.bearings()[0])
            {
                true => visit(walk, feature),
                false => Ok(()),
            })
        })
    }

    /// Only a walk knows which side it leaves by, so no shift is ever said to be free.
    #[inline(never)]
    fn footing(
        &self,
        shift: Vec2,
        side: Option<Side>,
        margin: f64,
        region: &mut Region,
    ) -> Result<Footing<Feature>> {
        // A side does not say which member's pieces it names.
        let side = side.filter(|_| self.members.len() == 1);
        for (a, _) in self.members {
            self.first.budget.spend(2)?;
            let pair = Pair { a, ..self.first };
            let footing = match pair.grown() {
                Some(grown) => grown.footing(shift, side, margin, region)?,
                None => pair.footing(shift, side, margin, region)?,
            };
            if matches!(footing, Footing::Blocked) {
                return Ok(footing);
            }
        }
        if matches!(self.barred(shift, region)?, Some(Blocker::Region)) {
            // A shadow has no far side.
            region.clip(shift, 4.0 * shift.taxicab());
            if region.depth(shift) > margin {
                return Ok(Footing::Blocked);
            }
        }
        Ok(Footing::Unsure)
    }

    fn grain(&self) -> f64 {
        (self.first.grown()).map_or(self.first.grain(), |grown| grown.grain())
    }
}

impl<Cast: Fn(Translation) -> Result<Option<Barrier>>> Union<'_, Cast> {
    /// Why the straight way to a shift is not open.
    fn barred(&self, shift: Vec2, region: &mut Region) -> Result<Option<Blocker>> {
        let Some(motion) = Translation::new(shift) else {
            return Ok(None);
        };
        Ok((self.barrier)(motion)?.map(|barrier| shadow(&barrier, shift, region)))
    }
}

/// Shifts like this one, whose straight way is stopped by a barrier.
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
    // The chord between the points where the way would graze the arc's circle.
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
