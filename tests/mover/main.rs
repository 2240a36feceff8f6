//! The mover and walkers, in the situations that platform games meet.

mod air;
mod driving;
mod foot;
mod footing;
mod generated;
mod ground;
mod joints;
mod level;
mod one_way;
mod seams;
mod sliding;
mod soak;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod triggers;
mod wedging;
