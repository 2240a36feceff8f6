//! Pixel art that is sunk in pixel art, beside the last release.

use super::collider::Place;
use super::referee::agree;
use crate::api::{Art, Contacts, Hit, Polygon, Polygons, Scene, Scenes, Transform};
use crate::bench::Bench;
use crate::random::Random;
use crate::release::VERSION;
use crate::report::Table;
use crate::report::Unit::{Count, Ratio, Time};
use crate::timing::Entrant;
use anyhow::Result;
use libloading::Library;
use parry2d::math::Vec2;

const POSE_COUNT: usize = 8;
const PILE_COUNT: usize = 20;

/// A sprite's radius at each angle, as a share of half its side.
type Reach = fn(f32) -> f32;

const DISC: Reach = |_| 1.0;
const BLOB: Reach = |angle| 0.8 + 0.1 * (3.0 * angle).sin() + 0.07 * (7.0 * angle + 1.0).sin();

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Upright,
    Turned,
    Pile,
}

const ROWS: [(&str, Reach, usize, Layout); 9] = [
    ("disc, 32 px", DISC, 32, Layout::Upright),
    ("disc, 64 px", DISC, 64, Layout::Upright),
    ("disc, 128 px", DISC, 128, Layout::Upright),
    ("blob, 128 px", BLOB, 128, Layout::Upright),
    ("turned disc, 32 px", DISC, 32, Layout::Turned),
    ("turned disc, 64 px", DISC, 64, Layout::Turned),
    ("turned disc, 128 px", DISC, 128, Layout::Turned),
    ("turned blob, 128 px", BLOB, 128, Layout::Turned),
    ("events of a pile of discs, 32 px", DISC, 32, Layout::Pile),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    let columns = [
        ("vertices", Count),
        (VERSION, Time),
        ("polyhit", Time),
        ("gain", Ratio),
        ("slowest", Time),
    ];
    let caption = "Time for a deep contact of a traced sprite and its copy:";
    let mut table = Table::new("traced-deep", caption, &columns);
    for (name, reach, side, layout) in ROWS {
        if !bench.wants(&table, name) {
            continue;
        }
        let trace = |library| Sprite::trace(library, reach, side);
        let (old, new) = (
            bench.release()?.map(trace).transpose()?,
            trace(bench.library)?,
        );
        let poses = poses(side as f32, layout);
        let [before, now] = bench.pace.laps([
            (old.as_ref()).map_or_else(Entrant::default, |old| old.entrant(&poses, layout)),
            new.entrant(&poses, layout),
        ]);
        let wrong = poses.iter().filter(|pose| {
            let depth = new.shortest_push(pose);
            let before = old.as_ref().and_then(|old| old.shortest_push(pose));
            depth.is_none() || before.is_some() && !agree(before, depth)
        });
        let complaint = format!("{name}: the push is not the shortest");
        bench.report.expect_none(&complaint, wrong);
        let (vertices, gain) = (new.polygon.vertex_count() as f64, before.mean / now.mean);
        table.row(name, &[vertices, before.mean, now.mean, gain, now.slowest]);
    }
    bench.report.add(table);
    Ok(())
}

/// Whole pixels apart, which makes exact ties. The first is right on the other sprite.
fn poses(side: f32, layout: Layout) -> Vec<Transform> {
    let (count, spread) = match layout {
        Layout::Pile => (PILE_COUNT, 3.0),
        _ => (POSE_COUNT, side / 3.0),
    };
    let (mut random, middle) = (Random::new(14), Vec2::splat(side / 2.0));
    let pose = |index| {
        let offset = (random.direction() * spread * index as f32 / count as f32).round();
        let angle = random.angle() * f32::from(layout == Layout::Turned);
        let origin = middle + offset - Vec2::from_angle(angle).rotate(middle);
        Place::new(origin, angle).transform
    };
    (0..count).map(pose).collect()
}

/// With every stair, in one build of the library.
struct Sprite {
    contacts: &'static Contacts,
    scenes: &'static Scenes,
    polygon: Polygon,
    home: Transform,
}

impl Sprite {
    fn trace(library: &'static Library, reach: Reach, side: usize) -> Result<Self> {
        let half = side as f32 / 2.0;
        let pixel = |index: usize| {
            let at = Vec2::new((index % side) as f32, (index / side) as f32) + (0.5 - half);
            [u8::from(at.length() < half * reach(at.to_angle())) * u8::MAX; 4]
        };
        let pixels = Vec::from_iter((0..side * side).map(pixel));
        let mut polygon = Polygons::bind(library)?.empty();
        Art::bind(library)?.trace(&mut polygon, &pixels, 128, 0.0);
        Ok(Self {
            contacts: Contacts::bind(library)?,
            scenes: Scenes::bind(library)?,
            polygon: polygon.prepared(),
            home: Place::new(Vec2::ZERO, 0.0).transform,
        })
    }

    fn contact(&self, pose: &Transform) -> Option<Hit> {
        (self.contacts).contact((&self.polygon, &self.home), (&self.polygon, pose), 0.0)
    }

    fn shortest_push(&self, pose: &Transform) -> Option<f32> {
        Some(self.contact(pose).filter(Hit::is_shortest)?.distance)
    }

    fn entrant<'a>(&'a self, poses: &'a [Transform], layout: Layout) -> Entrant<'a> {
        if layout != Layout::Pile {
            return Entrant::each(poses, |pose| self.contact(pose));
        }
        let mut hits = vec![Hit::default(); poses.len().pow(2)];
        Entrant::new(1, move |laps| {
            let mut scene = Scene::new(self.scenes);
            for pose in poses {
                scene.add(&self.polygon, pose);
            }
            laps.time(|| scene.updated_events(&mut hits).len());
        })
    }
}
