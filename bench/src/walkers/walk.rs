//! One course, run by polyhit's walks, its plain moves, the peers and the last release.

use super::box2d::Box2d;
use super::course::Course;
use super::level::{COLUMNS, Character, Level, RUNNERS, TILES_A_COLUMN};
use super::play::{self, Play};
use super::polyhit::{Api, Ground, Polyhit};
use super::rapier::Rapier;
use crate::bench::Bench;
use crate::release::VERSION;
use crate::report::Table;
use crate::report::Unit::{Count, Ratio, Share, Time};
use anyhow::Result;

/// The least travel for a walk, and for a controller that a stair may stop.
const WHOLE_WAY: f64 = 0.999;
const HALF_WAY: f64 = 0.5;

fn walking(api: Api, level: &Level, ground: Ground, character: Character) -> Course<'_, Polyhit> {
    let controller = Polyhit::new(api, level, ground, character).walking(api.walkers);
    Course::new(level, character, controller)
}

fn caption() -> String {
    let tiles = Count.show((COLUMNS * TILES_A_COLUMN) as f64);
    format!("Time for a frame of one of {RUNNERS} characters, on {tiles} tiles:")
}

pub fn beside_rapier(bench: &mut Bench, api: Api) {
    let columns = [
        ("rapier2d", Time),
        ("walk", Time),
        ("gain", Ratio),
        ("slowest walk", Time),
        ("move", Time),
        ("rapier2d's travel", Share),
        ("walk's travel", Share),
        ("move's travel", Share),
    ];
    let mut table = Table::new("walk-rapier", &caption(), &columns).with_means();
    let level = &Level::stairs_and_slopes();
    for (name, character) in [("box", Character::Box), ("capsule", Character::Capsule)] {
        if !bench.wants(&table, name) {
            continue;
        }
        let mut rapier = Course::new(level, character, Rapier::new(level, character));
        let mut walks = walking(api, level, Ground::Tiles, character);
        let mover = Polyhit::new(api, level, Ground::Tiles, character);
        let mut moves = Course::new(level, character, mover);
        let plays: [&mut dyn Play; 3] = [&mut rapier, &mut walks, &mut moves];
        let [peer, walk, plain] = play::time(bench.pace, plays.map(Some));
        let report = &mut bench.report;
        let figures = [
            peer.mean,
            walk.mean,
            peer.mean / walk.mean,
            walk.slowest,
            plain.mean,
            rapier.check(report, &format!("rapier2d's {name}"), HALF_WAY),
            walks.check(report, &format!("a walking {name}"), WHOLE_WAY),
            moves.check(report, &format!("a moving {name}"), HALF_WAY),
        ];
        table.row(name, &figures);
    }
    bench.report.add(table);
}

pub fn beside_box2d(bench: &mut Bench, api: Api) {
    let columns = [
        ("Box2D", Time),
        ("walk", Time),
        ("gain", Ratio),
        ("Box2D's slowest", Time),
        ("slowest walk", Time),
        ("Box2D's travel", Share),
        ("walk's travel", Share),
    ];
    let mut table = Table::new("walk-box2d", &caption(), &columns);
    if bench.wants(&table, "capsule") {
        let (level, character) = (&Level::stairs_and_slopes(), Character::Capsule);
        let mut box2d = Course::new(level, character, Box2d::new(level));
        let mut walks = walking(api, level, Ground::Tiles, character);
        let [peer, walk] = play::time(bench.pace, [Some(&mut box2d), Some(&mut walks)]);
        let figures = [
            peer.mean,
            walk.mean,
            peer.mean / walk.mean,
            peer.slowest,
            walk.slowest,
            box2d.check(&mut bench.report, "Box2D's capsule", HALF_WAY),
            walks.check(&mut bench.report, "a walking capsule", WHOLE_WAY),
        ];
        table.row("capsule", &figures);
    }
    bench.report.add(table);
}

pub fn beside_release(bench: &mut Bench, api: Api) -> Result<()> {
    let columns = [
        (VERSION, Time),
        ("polyhit", Time),
        ("gain", Ratio),
        ("its slowest", Time),
        ("polyhit's slowest", Time),
        ("its travel", Share),
        ("polyhit's travel", Share),
    ];
    let caption = format!("Time for a walk by one of {RUNNERS} characters, beside {VERSION}:");
    let mut table = Table::new("walk-release", &caption, &columns);
    let [stairs, hills, pixels] = &[Level::stairs_and_slopes(), Level::hills(), Level::pixels()];
    #[rustfmt::skip] // One row to a line.
    let rows = [
        ("box, tiles", Character::Box, stairs, Ground::Tiles),
        ("capsule, tiles", Character::Capsule, stairs, Ground::Tiles),
        ("box, stairs as one polygon", Character::Box, stairs, Ground::Polygon),
        ("capsule, stairs as one polygon", Character::Capsule, stairs, Ground::Polygon),
        ("capsule, hills as one polygon", Character::Capsule, hills, Ground::Polygon),
        ("traced sprite, pixel hills", Character::Sprite, pixels, Ground::Polygon),
    ];
    for (name, character, level, ground) in rows {
        if !bench.wants(&table, name) {
            continue;
        }
        let release = bench.release()?.map(Api::bind).transpose()?;
        let mut old = release.map(|api| walking(api, level, ground, character));
        let mut new = walking(api, level, ground, character);
        let plays = [old.as_mut(), Some(&mut new)].map(|play| play.map(|play| play as _));
        let [before, now] = play::time(bench.pace, plays);
        let figures = [
            before.mean,
            now.mean,
            before.mean / now.mean,
            before.slowest,
            now.slowest,
            old.map_or(f64::NAN, |old| old.travel()),
            new.check(&mut bench.report, name, WHOLE_WAY),
        ];
        table.row(name, &figures);
    }
    bench.report.add(table);
    Ok(())
}
