//! Moving one shape until it meets another.

use super::Hit;
use super::landing::{Flight, fraction};
use super::placing::{Reach, place_pair};
use crate::error::{Result, ensure_finite};
use crate::math::simd::with_simd;
use crate::math::{Transform, Vec2, min};
use crate::minkowski::{ConvexPair, Motion, Pair};
use crate::polygon::Polygon;
use crate::tolerance::{SKIN, Tolerance};

impl Polygon {
    /// Moves `other` by `motion`, and gives its first hit on this polygon.
    ///
    /// If it starts touching, it hits at once only if it moves inward. If it starts deeper, it hits
    /// with [`Hit::started_inside`]. If it only grazes, it misses.
    #[inline]
    pub fn sweep(
        &self,
        transform: Option<&Transform>,
        other: &Self,
        other_transform: Option<&Transform>,
        motion: [f32; 2],
    ) -> Result<Option<Hit>> {
        with_simd!(|simd| {
            ensure_finite(&motion)?;
            let reach = Reach {
                motion: motion.into(),
                distance: 0.0,
            };
            let Some((a, b, budget)) =
                place_pair((self, transform), (other, other_transform), reach)?
            else {
                return Ok(None);
            };
            let pair = Pair::new(&a, &b, &budget);
            let flight = Flight {
                start: b.origin().to_f32(),
                motion,
            };
            let is_clear =
                pair.are_small_and_convex() && ConvexPair::new(simd, pair).is_further_than(0.0);
            if !is_clear && pair.is_sunk()? {
                return pair.sweep_from_inside(flight);
            }
            pair.sweep(flight)
        })
    }
}

impl Pair<'_> {
    #[cold]
    fn sweep_from_inside(&self, flight: Flight) -> Result<Option<Hit>> {
        let hulls = self.undented()?;
        let pair = hulls
            .as_ref()
            .map_or(*self, |[a, b]| Pair { a, b, ..*self });
        let push = pair.push(None)?;
        if push.length <= self.tolerance.resting() {
            let b = &self.b.moved(push.shift);
            return Pair { b, ..*self }.sweep(flight);
        }
        Ok(Some(Hit {
            started_inside: true,
            ..pair.push_hit(&push)?
        }))
    }

    #[inline(always)]
    fn sweep(&self, flight: Flight) -> Result<Option<Hit>> {
        let Some(motion) = Motion::new(flight.motion.into()) else {
            return Ok(None);
        };
        let impact = self.first_impact(motion, |impact| impact.stops(motion, self.tolerance))?;
        let Some(impact) = impact else {
            return Ok(None);
        };
        let travel = min(impact.travel, motion.length);
        let touch = impact.touch(motion.direction * travel, travel);
        let mut hit = Hit {
            fraction: fraction(motion, travel, self.tolerance),
            ..self.hit(&touch)?
        };
        let next = Tolerance::for_pair(self.a.footprint(), self.b.moved(touch.shift).footprint());
        flight.land(&mut hit, (motion, travel), next.skin / SKIN, |at| {
            let b = self.b.moved(Vec2::from(at) - self.b.origin());
            Ok(!Pair::new(self.a, &b, self.budget).is_sunk()?)
        })?;
        Ok(Some(hit))
    }
}
