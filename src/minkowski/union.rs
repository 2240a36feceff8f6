//! The source for one shape that is in several others at once.

use super::pair::Feature;
use super::region::Region;
use super::way_out::{Blocker, Push, Search, Solid};
use super::{Difference, Impact, Motion, Pair, Placed, Upright};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Segment, Vec2};
use crate::side::Sides;

pub(crate) struct Union<'a, Barrier> {
    /// `b`, with the first of the members, whose top settles ties.
    pub first: Pair<'a>,
    /// Each shape that `b` must leave, with the sides that it may leave by.
    pub members: &'a [(Placed<'a>, Sides)],
    /// Gives the first thing that a motion of `b` must not pass through.
    pub barrier: Barrier,
}

impl<Barrier: Fn(Motion) -> Result<Option<Impact>>> Union<'_, Barrier> {
    /// The shortest way out of them all, if there is one within `reach`.
    pub fn way_out(&self, reach: f64) -> Result<Option<Push>> {
        let search = Search {
            is_exhaustive: false,
            ..self.first.search(reach)
        };
        search.run(self, None)
    }
}

impl<Barrier> Difference for Union<'_, Barrier> {
    type Feature = Feature;

    fn position(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn upright(&self) -> Upright {
        self.first.upright()
    }
}

impl<Barrier: Fn(Motion) -> Result<Option<Impact>>> Solid for Union<'_, Barrier> {
    fn edges_within(
        &self,
        radius: f64,
        visit: &mut impl FnMut(Segment, Feature) -> Result<()>,
    ) -> Result<()> {
        self.members.iter().try_for_each(|(a, exits)| {
            Pair { a, ..self.first }.edges_in(radius, &mut |edge, feature| match *exits
                == Sides::ALL
                || exits.contains(a.side(edge.normal()))
            {
                true => visit(edge, feature),
                false => Ok(()),
            })
        })
    }

    fn blocker(&self, shift: Vec2, direction: Vec2, budget: &Budget) -> Result<Option<Blocker>> {
        for (a, _) in self.members {
            budget.spend(2)?;
            let mut blocker = Pair { a, ..self.first }.blocker(shift, direction, budget)?;
            if let Some(Blocker::Region(region)) = &mut blocker {
                // Two members' pieces may have the same numbers.
                region.pieces = None;
            }
            if blocker.is_some() {
                return Ok(blocker);
            }
        }
        let Some(motion) = Motion::new(shift) else {
            return Ok(None);
        };
        let impact = (self.barrier)(motion)?.filter(|impact| impact.shrunk_travel < motion.length);
        Ok(impact.map(|impact| Blocker::Region(Region::shadow(&impact.edge, &impact.shrunk_edge))))
    }
}
