//! The running and jumping that every controller is put through.

use super::level::{Character, Controller, Level, RUNNERS};
use super::play::Play;
use crate::random::Random;
use crate::report::Report;
use crate::report::Unit::Share;
use parry2d::math::Vec2;

const FRAMES: usize = 120;
const GRAVITY: f32 = 1.0 / 32.0;
const JUMP: f32 = 10.0 * GRAVITY;

pub struct Course<'a, C> {
    level: &'a Level,
    character: Character,
    controller: C,
    starts: Vec<Vec2>,
    /// In tiles a frame.
    velocities: Vec<Vec2>,
}

impl<'a, C: Controller> Course<'a, C> {
    pub fn new(level: &'a Level, character: Character, controller: C) -> Self {
        let speed = |random: &mut Random| random.between(0.05, 0.2) * [-1.0, 1.0][random.index(2)];
        Self {
            level,
            character,
            controller,
            starts: level.starts(),
            velocities: Random::new(17).many(RUNNERS, |random| Vec2::X * speed(random)),
        }
    }

    fn ends(&self) -> impl Iterator<Item = Vec2> {
        (0..RUNNERS).map(|runner| self.controller.position(runner))
    }

    /// The share of the way across that the last pass covered.
    pub fn travel(&self) -> f64 {
        let (mut covered, mut asked) = (0.0, 0.0);
        for ((end, start), velocity) in self.ends().zip(&self.starts).zip(&self.velocities) {
            covered += (end.x - start.x) * velocity.x.signum();
            asked += velocity.x.abs() * FRAMES as f32;
        }
        f64::from(covered / asked)
    }

    /// Checks where the last pass ended, and gives its travel.
    pub fn check(&self, report: &mut Report, who: &str, least: f64) -> f64 {
        let feet = self.ends().map(|end| end + self.character.feet());
        let buried = feet.filter(|&feet| self.level.buries(feet));
        report.expect_none(&format!("{who} sank into the ground"), buried);
        let travel = self.travel();
        if travel < least {
            report.fail(format!("{who} went only {} of the way", Share.show(travel)));
        }
        travel
    }
}

impl<C: Controller> Play for Course<'_, C> {
    fn calls(&self) -> usize {
        RUNNERS * FRAMES
    }

    fn restart(&mut self) {
        self.controller.restart(&self.starts);
        for velocity in &mut self.velocities {
            velocity.y = 0.0;
        }
    }

    fn call(&mut self, index: usize) {
        let (frame, runner) = (index / RUNNERS, index % RUNNERS);
        let velocity = &mut self.velocities[runner];
        velocity.y -= GRAVITY;
        // The peers can still call a character grounded as its jump begins.
        if self.controller.advance(runner, *velocity) && velocity.y < 0.0 {
            let jumps = (frame + runner).is_multiple_of(FRAMES);
            velocity.y = if jumps { JUMP } else { 0.0 };
        }
    }
}
