//! Generated levels, judged by a known path or by another way of asking the same thing.

mod caves;
mod jumps;
mod paths;
mod piles;
mod terrain;
mod tiles;

use crate::level::{Level, feet};
use fastrand::Rng;

/// Each seed takes the next world and foot. Every other time round, the world is put somewhere new.
fn level_for(seed: u64) -> Level {
    let count = feet().count() as u64;
    let level = feet().nth((seed % count) as usize).unwrap();
    match seed / count % 2 {
        0 => level,
        _ => level.displaced(&mut Rng::with_seed(!seed)),
    }
}

impl Level {
    /// How far off a walker may be after many roundings.
    fn rounding(&self) -> f32 {
        if self.is_far_out() { 0.04 } else { 0.002 }
    }
}
