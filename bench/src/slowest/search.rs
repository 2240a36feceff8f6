//! Looks for the input on which a call is slowest: first at random, then near the worst so far.

use super::families::MEMBERS;
use crate::api;
use crate::random::Random;
use crate::timing::thread_time;
use parry2d::math::Vec2;
use std::hint::black_box;

/// Each half of a search stops early once it has taken this many nanoseconds.
const PATIENCE: f64 = 1.5e8;

/// Even the shortest search tries these members on their own copies, at these offsets.
const COPIES: [(usize, Vec2); 3] = [(0, Vec2::new(3.0, 2.0)), (0, Vec2::ZERO), (1, Vec2::ZERO)];

/// One input for a call. Each call takes from it what it needs.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// The family and the member of each shape.
    pub shapes: [(usize, usize); 2],
    /// The first shape's place, or a point, from the second shape's centre.
    pub offset: Vec2,
    pub angle: f32,
    pub motion: Vec2,
    pub turn: f32,
    /// A reach, a radius or a width.
    pub length: f32,
}

impl Case {
    /// Copies, one spot, whole pixels and no turn are all likely, since ties are what is slow.
    fn random(random: &mut Random, family: usize, size: f32) -> Self {
        let own = (family, random.index(MEMBERS));
        let other = match random.index(3) {
            0 => own,
            1 => (family, random.index(MEMBERS)),
            _ => (random.index(family + 1), random.index(MEMBERS)),
        };
        let reach = size * [0.0, 0.03, 0.3, 1.0, 1.5][random.index(5)];
        let offset = random.direction() * random.between(0.5, 1.0) * reach;
        let aside = random.direction() * size * random.between(0.0, 0.3);
        Self {
            shapes: [own, other],
            offset: [offset, offset.round()][random.index(2)],
            angle: [0.0, 0.0, small(random), random.angle()][random.index(4)],
            motion: aside - offset * random.between(0.0, 1.5),
            turn: random.between(-3.0, 3.0),
            length: size * small(random) / 2.0,
        }
    }

    fn on_copy(self, (member, offset): (usize, Vec2)) -> Self {
        Self {
            shapes: [(self.shapes[0].0, member); 2],
            offset,
            angle: 0.0,
            ..self
        }
    }

    fn nudged(mut self, random: &mut Random, size: f32) -> Self {
        let step = random.direction() * small(random);
        match random.index(6) {
            0 => self.offset += step * size / 4.0,
            1 => self.offset = (self.offset + random.direction()).round(),
            2 => self.angle += step.x,
            3 => self.motion = (self.motion + step * size).clamp_length_max(3.0 * size),
            4 => self.turn = (self.turn + step.x).clamp(-3.0, 3.0),
            _ => self.length = (self.length * step.x.exp()).min(size / 2.0),
        }
        self
    }
}

/// From a thousandth to one, with each tenfold step as likely.
fn small(random: &mut Random) -> f32 {
    10_f32.powf(random.between(-3.0, 0.0))
}

pub struct Worst {
    pub case: Case,
    pub nanoseconds: f64,
    /// Whether any case met one of the library's limits.
    pub was_refused: bool,
}

/// `time` gives a call's nanoseconds.
pub fn worst(family: usize, size: f32, tries: usize, time: impl Fn(&Case) -> f64) -> Worst {
    let random = &mut Random::new(14);
    let (mut worst, mut most) = (Case::random(random, family, size), 0.0);
    let was_refused = api::meets_a_limit(|| {
        for is_near in [false, true] {
            let (started, least_tries) = (thread_time(), if is_near { 0 } else { 6 });
            for tried in 0..tries {
                if tried >= least_tries && thread_time() - started > PATIENCE {
                    break;
                }
                let case = match (is_near, COPIES.get(tried)) {
                    (true, _) => worst.nudged(random, size),
                    (false, Some(&copy)) => Case::random(random, family, size).on_copy(copy),
                    (false, None) => Case::random(random, family, size),
                };
                let mut least = time(&case);
                // A record must be the call's own doing, and not an interruption's.
                for _ in 0..if least < PATIENCE / 8.0 { 2 } else { 0 } {
                    if least > most {
                        least = least.min(time(&case));
                    }
                }
                if least > most {
                    (worst, most) = (case, least);
                }
            }
        }
    });
    Worst {
        case: worst,
        nanoseconds: most,
        was_refused,
    }
}

/// The nanoseconds for which this thread runs in `call`. Its result is dropped off the clock.
pub fn clock<R>(call: impl FnOnce() -> R) -> f64 {
    let started = thread_time();
    let _result = black_box(call());
    thread_time() - started
}
