//! Generated levels, judged by a known path or by another way of asking the same thing.

mod caves;
mod jumps;
mod paths;
mod piles;
mod terrain;

use crate::level::{Level, feet};

/// Each seed takes the next world and foot.
fn level_for(seed: u64) -> Level {
    feet().nth(seed as usize % feet().count()).unwrap()
}

impl Level {
    /// How far off a walker may be after many roundings.
    fn rounding(&self) -> f32 {
        if self.is_far_out() { 0.04 } else { 0.002 }
    }
}
