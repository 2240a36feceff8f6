//! Rounding a cast's answer so that the next cast can start from it.
//!
//! A caller moves by `motion * fraction`, or by the unit motion times `distance`, in floats. That is
//! off by a share of the length travelled. Near the origin it can be more than the next query
//! forgives, since that knows only the small coordinates where it starts.

use super::Hit;
use crate::error::Result;
use crate::math::Vec2;
use crate::minkowski::Motion;
use crate::tolerance::{SKIN, Tolerance};

/// An answer is cut by one float's step, then two, and so on, at most this many times.
const MOST_CUTS: u32 = 12;

/// A cast or sweep as its caller gave it.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub start: [f32; 2],
    pub motion: [f32; 2],
}

impl Flight {
    /// Shortens `hit`, which is `travel` along `motion`, if moving by it could end in a place that is
    /// not clear. `size` is a coordinate that the next query is sure to allow for.
    #[inline(always)]
    pub fn land(
        &self,
        hit: &mut Hit,
        (motion, travel): (Motion, f64),
        size: f64,
        is_clear: impl Fn([f32; 2]) -> Result<bool>,
    ) -> Result<()> {
        // Three roundings of the travel and one of the position fit in twice the skin.
        if travel <= 1.5 * size {
            return Ok(());
        }
        let end = Vec2::from(self.start) + motion.direction * travel;
        let forgiven = 2.0 * SKIN * size;
        let is_near = |at: [f32; 2]| (Vec2::from(at) - end).length_squared() <= forgiven * forgiven;
        for (step, share) in [
            (self.motion, &mut hit.fraction),
            (motion.direction.to_f32(), &mut hit.distance),
        ] {
            let [plain, fused] = self.landings(step, *share);
            if !(is_near(plain) & is_near(fused)) {
                *share = self.shortened(step, *share, &is_clear)?;
            }
        }
        Ok(())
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

/// The share of a motion that covers `travel`, rounded so as not to go far past it.
#[inline(always)]
pub(super) fn fraction(motion: Motion, travel: f64, tolerance: Tolerance) -> f32 {
    let fraction = (travel / motion.length) as f32 + 0.0;
    let is_past = f64::from(fraction) * motion.length > travel + tolerance.overrun();
    f32::from_bits(fraction.to_bits() - u32::from(is_past))
}
