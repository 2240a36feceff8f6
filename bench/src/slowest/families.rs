//! The kinds of shape that games make and that are hard to query.

use super::Calls;
use crate::api::Polygon;
use crate::random::Random;
use crate::shapes::Shape;
use parry2d::math::{Pose, Vec2};

/// The members of a family, by their quarters of the most vertices. Smaller pairs can be slower,
/// because the search for a push may take more steps on them.
const QUARTERS: [usize; 4] = [4, 3, 4, 2];
pub const MEMBERS: usize = QUARTERS.len();

/// Makes the same shape each time, with no index.
type Maker = Box<dyn Fn() -> Polygon>;

/// Draws in the square from the origin to the sheet's size.
type Draw = fn(Sheet, &mut Random) -> Maker;

/// From the tamest to the wildest.
pub const FAMILIES: [(&str, Draw); 8] = [
    ("round", round),
    ("coin", coin),
    ("blob", blob),
    ("sponge", sponge),
    ("spikes", spikes),
    ("stroke", stroke),
    ("jitter", jitter),
    ("scribble", scribble),
];

#[derive(Clone, Copy)]
pub struct Sheet {
    pub calls: Calls,
    /// The most that a shape has.
    pub vertices: usize,
    pub size: f32,
}

impl Sheet {
    /// It has as many pixels as give a traced disc nearly all of the vertices.
    pub fn new(calls: Calls, vertices: usize) -> Self {
        let size = (vertices as f32 / 2.4).floor();
        Self {
            calls,
            vertices,
            size,
        }
    }

    pub fn centre(self) -> Vec2 {
        Vec2::splat((self.size / 2.0).floor())
    }
}

pub struct Member {
    pub fresh: Maker,
    pub prepared: Polygon,
}

/// The members of each family.
pub fn all(sheet: Sheet) -> Vec<Vec<Member>> {
    let family = |(_, draw): &(&str, Draw)| {
        let random = &mut Random::new(13);
        Vec::from(QUARTERS.map(|quarters| {
            let vertices = sheet.vertices * quarters / 4;
            let fresh = draw(Sheet { vertices, ..sheet }, random);
            let prepared = fresh().prepared();
            Member { fresh, prepared }
        }))
    };
    FAMILIES.iter().map(family).collect()
}

fn round(sheet: Sheet, random: &mut Random) -> Maker {
    let share = random.between(0.8, 1.0);
    radial(sheet, || share)
}

fn spikes(sheet: Sheet, random: &mut Random) -> Maker {
    let least = random.between(0.1, 0.9);
    radial(sheet, || random.between(least, 1.0))
}

fn radial(sheet: Sheet, mut share: impl FnMut() -> f32) -> Maker {
    let shape = Shape::radial("", sheet.vertices, |_| share() * sheet.size / 2.0);
    let shape = shape.moved(Pose::from_translation(sheet.centre()));
    Box::new(move || sheet.calls.polygons.build(&shape))
}

fn coin(sheet: Sheet, random: &mut Random) -> Maker {
    let radius = random.between(0.9, 1.0);
    traced(sheet, |point| point.length() < radius)
}

fn blob(sheet: Sheet, random: &mut Random) -> Maker {
    let waves = [3.0, 5.0, 11.0].map(|count| (count, random.angle(), random.between(0.03, 0.15)));
    traced(sheet, |point| {
        let angle = point.to_angle();
        let lumps = waves.map(|(count, phase, height)| height * (count * angle + phase).sin());
        point.length() < 0.7 + lumps.iter().sum::<f32>()
    })
}

/// A disc that blasts have eaten into.
fn sponge(sheet: Sheet, random: &mut Random) -> Maker {
    let craters = random.many(24, |random| {
        let centre = random.direction() * random.between(0.1, 1.0);
        (centre, random.between(0.05, 0.2))
    });
    traced(sheet, |point| {
        let is_eaten = |&(centre, radius): &(Vec2, f32)| point.distance(centre) < radius;
        point.length() < 1.0 && !craters.iter().any(is_eaten)
    })
}

/// A picture of the square from -1 to 1, with every stair, as large as its vertices allow.
fn traced(sheet: Sheet, is_solid: impl Fn(Vec2) -> bool) -> Maker {
    let (side, mut scale) = (sheet.size as usize, sheet.size / 2.0);
    loop {
        let pixels = Vec::from_iter((0..side * side).map(|index| {
            let pixel = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5;
            [255 * u8::from(is_solid((pixel - sheet.centre()) / scale)); 4]
        }));
        let trace = move || {
            let mut polygon = sheet.calls.polygons.empty();
            sheet.calls.art.trace(&mut polygon, &pixels, 128, 0.0);
            polygon
        };
        let room = sheet.vertices as f32 / trace().vertex_count() as f32;
        if room >= 1.0 {
            return Box::new(trace);
        }
        scale *= room.min(0.98);
    }
}

/// A smooth line with a radius.
fn stroke(sheet: Sheet, random: &mut Random) -> Maker {
    let radius = sheet.size * random.between(0.005, 0.05);
    let points = wander(sheet, random, 2.0, 0.3);
    Box::new(move || sheet.calls.polygons.line(&points, radius))
}

/// A line with no width, from a pen that is held nearly still.
fn jitter(sheet: Sheet, random: &mut Random) -> Maker {
    let points = wander(sheet, random, 2.0, 3.0);
    Box::new(move || sheet.calls.polygons.line(&points, 0.0))
}

/// A ring that crosses itself several times for each vertex.
fn scribble(sheet: Sheet, random: &mut Random) -> Maker {
    let shape = Shape::from_ring("", wander(sheet, random, sheet.size / 6.0, 1.0));
    Box::new(move || sheet.calls.polygons.build(&shape))
}

/// A pen's path from the centre, which turns by up to `swerve` radians a step, and back at the rim.
fn wander(sheet: Sheet, random: &mut Random, step: f32, swerve: f32) -> Vec<Vec2> {
    let (mut at, mut heading) = (Vec2::ZERO, random.angle());
    random.many(sheet.vertices, |random| {
        if at.length() + step > sheet.size / 2.0 {
            heading = (-at).to_angle();
        }
        heading += random.between(-swerve, swerve);
        at += Vec2::from_angle(heading) * step;
        sheet.centre() + at
    })
}
