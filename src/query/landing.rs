//! Rounding a cast's answer so that the next cast can start from it.
//!
//! A caller moves by `motion * fraction` in floats. That is
//! off by a share of the length travelled. Near the origin it can be more than the next query
//! forgives, since that knows only the small coordinates where it starts.

use super::Hit;
use crate::error::Result;
use crate::math::{Vec2, largest, max};
use crate::tolerance::SKIN;

/// An answer is cut by one float's step, then two, and so on, at most this many times.
const MOST_CUTS: u32 = 12;

/// A cast or sweep as its caller gave it.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub start: [f32; 2],
    pub motion: [f32; 2],
}

impl Flight {
    /// A hit that is `travel` away, shortened if moving by it could end in a place that is not clear.
    /// The next query is sure to allow for that place's coordinates plus `radius`, and for `least`.
    #[inline(always)]
    pub fn land(
        self,
        mut hit: Hit,
        travel: f64,
        [radius, least]: [f32; 2],
        is_clear: impl Fn([f32; 2]) -> Result<bool>,
    ) -> Result<Hit> {
        let [end, _] = self.landings(hit.fraction);
        if !self.lands_near(&hit, travel, largest([largest(end) + radius, least])) {
            hit.fraction = self.shortened(hit.fraction, &is_clear)?;
        }
        Ok(hit)
    }

    /// Whether moving by a hit's fraction ends within what a query forgives among coordinates of `size`.
    #[inline(always)]
    pub fn lands_near(self, hit: &Hit, travel: f64, size: f32) -> bool {
        // Two roundings of the travel and one of the position fit in twice the skin.
        if hit.distance <= 2.25 * size {
            return true;
        }
        let (motion, forgiven) = (Vec2::from(self.motion), 2.0 * SKIN * f64::from(size));
        let end = Vec2::from(self.start) + motion * (travel / motion.length());
        let [plain, fused] = self.landings(hit.fraction);
        let miss = |at: [f32; 2]| (Vec2::from(at) - end).length_squared();
        max(miss(plain), miss(fused)) <= forgiven * forgiven
    }

    #[cold]
    fn shortened(&self, fraction: f32, is_clear: &dyn Fn([f32; 2]) -> Result<bool>) -> Result<f32> {
        let mut shorter = fraction;
        for cut in 0..MOST_CUTS {
            let [plain, fused] = self.landings(shorter);
            if is_clear(plain)? && (fused == plain || is_clear(fused)?) {
                return Ok(shorter);
            }
            shorter = (fraction - (fraction - fraction.next_down()) * (1 << cut) as f32).max(0.0);
        }
        Ok(fraction)
    }

    /// Where the caller ends up, if its compiler rounds the product and if it does not.
    #[inline(always)]
    fn landings(&self, fraction: f32) -> [[f32; 2]; 2] {
        let [x, y] = self.start;
        let exact = Vec2::from(self.start) + Vec2::from(self.motion) * fraction.into();
        [
            [x + self.motion[0] * fraction, y + self.motion[1] * fraction],
            exact.to_f32(),
        ]
    }
}
