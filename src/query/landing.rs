//! Rounding a cast's answer so that the next cast can start from it.
//!
//! A caller moves by `motion * fraction`, or by the unit motion times `distance`, in floats. That is
//! off by a share of the length travelled. Near the origin it can be more than the next query
//! forgives, since that knows only the small coordinates where it starts.

use super::Hit;
use crate::error::Result;
use crate::math::{Vec2, max};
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
        [radius, least]: [f64; 2],
        is_clear: impl Fn([f32; 2]) -> Result<bool>,
    ) -> Result<Hit> {
        let end = Vec2::from(self.start) + Vec2::from(self.motion) * hit.fraction.into();
        let size = max(end.abs().largest() + radius, least);
        // Three roundings of the travel and one of the position fit in twice the skin.
        if travel > 1.5 * size {
            (hit.fraction, hit.distance) =
                self.safe_shares(hit.fraction, travel, size, &is_clear)?;
        }
        Ok(hit)
    }

    #[inline(never)]
    fn safe_shares(
        self,
        fraction: f32,
        travel: f64,
        size: f64,
        is_clear: &dyn Fn([f32; 2]) -> Result<bool>,
    ) -> Result<(f32, f32)> {
        let (direction, forgiven) = (Vec2::from(self.motion).unit(), 2.0 * SKIN * size);
        let end = Vec2::from(self.start) + direction * travel;
        let is_near = |at: [f32; 2]| (Vec2::from(at) - end).length_squared() <= forgiven * forgiven;
        let safe = |step: [f32; 2], share: f32| {
            let [plain, fused] = self.landings(step, share);
            match is_near(plain) & is_near(fused) {
                true => Ok(share),
                false => self.shortened(step, share, is_clear),
            }
        };
        Ok((
            safe(self.motion, fraction)?,
            safe(direction.to_f32(), travel as f32)?,
        ))
    }

    #[cold]
    fn shortened(
        &self,
        step: [f32; 2],
        share: f32,
        is_clear: &dyn Fn([f32; 2]) -> Result<bool>,
    ) -> Result<f32> {
        let mut shorter = share;
        for cut in 0..MOST_CUTS {
            let [plain, fused] = self.landings(step, shorter);
            if is_clear(plain)? && (fused == plain || is_clear(fused)?) {
                return Ok(shorter);
            }
            shorter = (share - (share - share.next_down()) * (1 << cut) as f32).max(0.0);
        }
        Ok(share)
    }

    /// Where the caller ends up, if its compiler rounds the product and if it does not.
    #[inline(always)]
    fn landings(&self, step: [f32; 2], share: f32) -> [[f32; 2]; 2] {
        let [x, y] = self.start;
        let exact = Vec2::from(self.start) + Vec2::from(step) * share.into();
        [[x + step[0] * share, y + step[1] * share], exact.to_f32()]
    }
}
