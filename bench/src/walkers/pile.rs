//! A lift under piles of balls, with nothing in their way.

use super::polyhit::{Api, at};
use crate::api::Scene;
use crate::bench::Bench;
use crate::random::Random;
use crate::release::VERSION;
use crate::report::Table;
use crate::report::Unit::{Ratio, Share, Time};
use crate::shapes::Shape;
use crate::timing::Entrant;
use anyhow::Result;
use parry2d::math::Vec2;

const PILES: u64 = 3;
const RADIUS: f32 = 8.0;
/// Up, across, down and back.
const STOPS: [[f32; 2]; 4] = [[0.0, 2.0], [2.0, 2.0], [2.0, 0.0], [0.0, 0.0]];
const DRIVES: usize = PILES as usize * STOPS.len();

pub fn run(bench: &mut Bench, api: Api) -> Result<()> {
    let columns = [
        (VERSION, Time),
        ("polyhit", Time),
        ("gain", Ratio),
        ("polyhit, a ball", Time),
        ("its slowest", Time),
        ("polyhit's slowest", Time),
        ("its wrong drives", Share),
    ];
    let caption = format!("Time to drive a lift under a pile, beside {VERSION}:");
    let mut table = Table::new("pile", &caption, &columns);
    for count in [7, 28, 112] {
        let name = format!("{count} balls");
        if !bench.wants(&table, &name) || count > 28 && !bench.wants_large() {
            continue;
        }
        let release = bench.release()?.map(Api::bind).transpose()?;
        let (mut wrong_before, mut wrong) = (f64::NAN, 0.0);
        let [before, now] = bench.pace.laps([
            release.map_or_else(Entrant::default, |api| {
                entrant(api, count, &mut wrong_before)
            }),
            entrant(api, count, &mut wrong),
        ]);
        if wrong > 0.0 {
            let share = Share.show(wrong);
            let complaint = format!("{share} of the drives under {name} went wrong");
            bench.report.fail(complaint);
        }
        let figures = [
            before.mean,
            now.mean,
            before.mean / now.mean,
            now.mean / count as f64,
            before.slowest,
            now.slowest,
            wrong_before,
        ];
        table.row(&name, &figures);
    }
    bench.report.add(table);
    Ok(())
}

/// Each pass leaves in `wrong` the share of its drives that failed or did not move a pile as one.
fn entrant(api: Api, count: usize, wrong: &mut f64) -> Entrant<'_> {
    let piles = Vec::from_iter((0..PILES).map(|seed| Pile::new(api, count, seed)));
    let mut scene = Scene::new(api.scenes);
    Entrant::new(DRIVES, move |laps| {
        *wrong = 0.0;
        for pile in &piles {
            scene.copy(&pile.scene);
            for stop in STOPS.map(Vec2::from) {
                let seats = pile.seats(&scene);
                let moved = laps.time(|| api.walkers.drive(&mut scene, pile.lift, &at(stop)));
                let mut slips = seats.iter().zip(pile.seats(&scene));
                let is_right = moved == Some(count)
                    && slips.all(|(seat, now)| seat.distance(now) < 0.05)
                    && !(pile.balls.iter()).any(|&ball| api.walkers.is_crushed(&scene, ball));
                *wrong += f64::from(!is_right) / DRIVES as f64;
            }
        }
    })
}

struct Pile {
    scene: Scene,
    lift: u64,
    balls: Vec<u64>,
}

impl Pile {
    /// Drops the balls one by one, over a stretch that is too short for them all.
    fn new(api: Api, count: usize, seed: u64) -> Self {
        let (mut scene, mut random) = (Scene::new(api.scenes), Random::new(seed));
        let slab = api.polygons.build(&Shape::rectangle(2000.0, 10.0));
        let lift = scene.add(&slab, &at(Vec2::ZERO));
        let shape = api.polygons.capsule(0.0, RADIUS);
        let balls = random.many(count, |random| {
            let start = Vec2::new(random.index(3 * count) as f32, 2000.0);
            let ball = scene.add(&shape, &at(start));
            for _ in 0..3 {
                api.walkers.walk(&mut scene, ball, Vec2::NEG_Y * 2100.0);
            }
            ball
        });
        Self { scene, lift, balls }
    }

    /// Where each ball is on the lift, in a copy of the scene.
    fn seats(&self, scene: &Scene) -> Vec<Vec2> {
        let seat = |&ball: &u64| scene.position(ball) - scene.position(self.lift);
        self.balls.iter().map(seat).collect()
    }
}
