//! Times calls that change a world, and so must be made in order.

use crate::timing::{Entrant, Pace, Times};

/// The same calls on every pass.
pub trait Play {
    fn calls(&self) -> usize;
    fn restart(&mut self);
    fn call(&mut self, index: usize);
}

/// The mean comes from a race of its own, since reading the clock for each call would add to it.
pub fn time<const N: usize>(pace: Pace, mut plays: [Option<&mut dyn Play>; N]) -> [Times; N] {
    let means = pace.race(plays.each_mut().map(|play| entrant(play, 128)));
    let singly = pace.laps(plays.each_mut().map(|play| entrant(play, 1)));
    std::array::from_fn(|index| Times {
        mean: means[index],
        slowest: singly[index].slowest,
    })
}

fn entrant<'a>(play: &'a mut Option<&mut dyn Play>, calls_a_lap: usize) -> Entrant<'a> {
    let Some(play) = play else {
        return Entrant::default();
    };
    let calls = play.calls();
    Entrant::new(calls, move |laps| {
        play.restart();
        for first in (0..calls).step_by(calls_a_lap) {
            let lap = first..calls.min(first + calls_a_lap);
            laps.time(|| lap.for_each(|index| play.call(index)));
        }
    })
}
