//! A platform that carries one walker, in scenes of growing size.

use super::level::HALF;
use super::polyhit::{Api, at};
use crate::api::Scene;
use crate::bench::Bench;
use crate::report::Table;
use crate::report::Unit::{Count, Time};
use crate::shapes::Shape;
use crate::timing::Entrant;
use parry2d::math::Vec2;
use std::f32::consts::TAU;

const FRAMES: usize = 256;
/// How far the gap in the tiles reaches from the origin.
const GAP: i32 = 4;

pub fn run(bench: &mut Bench, api: Api) {
    let Api {
        scenes, walkers, ..
    } = api;
    let caption = "A platform with one rider, among this many bodies:";
    let mut table = Table::new("drive", caption, &[("a drive", Time)]).with_growth();
    let [tile, slab, hero] = [(1.0, 1.0), (3.0, 0.5), (2.0 * HALF.x, 2.0 * HALF.y)]
        .map(|(width, height)| bench.polygons.build(&Shape::rectangle(width, height)));
    let seat = Vec2::Y * (0.25 + HALF.y);
    let orbit = |frame: usize| 1.5 * Vec2::from_angle(TAU * frame as f32 / FRAMES as f32);
    let places: Vec<_> = (1..=FRAMES).map(|frame| at(orbit(frame))).collect();

    for count in [100, 10_000, 100_000] {
        let name = Count.show(count as f64);
        if !bench.wants(&table, &name) || count > 10_000 && !bench.wants_large() {
            continue;
        }
        let mut scene = Scene::new(scenes);
        for origin in field().take(count - 2) {
            scene.add(&tile, &at(origin));
        }
        let platform = scene.add(&slab, &at(orbit(0)));
        let rider = scene.add(&hero, &at(orbit(0) + seat));
        walkers.walk(&mut scene, rider, Vec2::NEG_Y);

        let mut dropped = 0;
        let [time] = bench.pace.race([Entrant::each(&places, |to| {
            dropped += usize::from(walkers.drive(&mut scene, platform, to) != Some(1));
        })]);
        let slip = scene.position(rider) - scene.position(platform) - seat;
        if dropped > 0 || slip.length() > 0.01 {
            let complaint = format!("left its rider {dropped} times, and it slipped by {slip}");
            bench
                .report
                .fail(format!("a platform among {name} bodies {complaint}"));
        }
        table.row(&name, &[time]);
    }
    bench.report.add(table);
}

/// The centres of tiles, in ever larger squares about the gap.
fn field() -> impl Iterator<Item = Vec2> {
    (GAP..).flat_map(|ring| {
        let side = (-ring..ring).map(move |along| Vec2::new(along as f32, ring as f32));
        side.flat_map(|tile| [tile, tile.perp(), -tile, -tile.perp()])
    })
}
