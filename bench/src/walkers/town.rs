//! Balls that roam a town seen from above, whose walls are one polygon or separate tiles.

use super::play::{self, Play};
use super::polyhit::{Api, at};
use crate::api::{Scene, Transform};
use crate::bench::Bench;
use crate::random::Random;
use crate::release::VERSION;
use crate::report::Table;
use crate::report::Unit::{Count, Ratio, Time};
use crate::shapes::Shape;
use anyhow::Result;
use parry2d::math::Vec2;

/// In tiles.
const SIDE: usize = 128;
const RADIUS: f32 = 0.375;
const BALLS: usize = 128;
const FRAMES: usize = 120;
const FRAMES_A_HEADING: usize = 30;

pub fn run(bench: &mut Bench, api: Api) -> Result<()> {
    let columns = [
        ("vertices", Count),
        (VERSION, Time),
        ("polyhit", Time),
        ("gain", Ratio),
        ("among tiles", Time),
        ("polygon over tiles", Ratio),
        ("its slowest", Time),
        ("polyhit's slowest", Time),
    ];
    let caption = format!("Time to move one of {BALLS} balls in a town, beside {VERSION}:");
    let mut table = Table::new("town", &caption, &columns);
    for (name, street) in [("lanes", 1), ("streets", 3), ("squares", 12)] {
        if !bench.wants(&table, name) {
            continue;
        }
        let town = Town::new(street);
        let release = bench.release()?.map(Api::bind).transpose()?;
        let mut old = release.map(|api| Roaming::new(api, &town, town.polygon(api)));
        let mut new = Roaming::new(api, &town, town.polygon(api));
        let mut tiled = Roaming::new(api, &town, town.tiles(api));
        let plays = [old.as_mut(), Some(&mut new), Some(&mut tiled)];
        let [before, now, tiles] = play::time(bench.pace, plays.map(|play| Some(play? as _)));
        let sunk = (new.ends().chain(tiled.ends())).filter(|&end| town.buries(end));
        let complaint = format!("a ball sank into a wall of the {name}");
        bench.report.expect_none(&complaint, sunk);
        let figures = [
            api.trace(&town.walls).vertex_count() as f64,
            before.mean,
            now.mean,
            before.mean / now.mean,
            tiles.mean,
            now.mean / tiles.mean,
            before.slowest,
            now.slowest,
        ];
        table.row(name, &figures);
    }
    bench.report.add(table);
    Ok(())
}

struct Town {
    /// Row by row.
    walls: Vec<bool>,
}

impl Town {
    /// A wall all round, and a house with one door in each block.
    fn new(street: usize) -> Self {
        const BLOCK: usize = 8;
        let mut walls = vec![false; SIDE * SIDE];
        let mut build = |[x, y]: [usize; 2], [width, height]: [usize; 2], door: Option<usize>| {
            let cells = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
            for (column, row) in cells {
                let is_outer = column % (width - 1) == 0 || row % (height - 1) == 0;
                walls[(y + row) * SIDE + x + column] =
                    is_outer && (row > 0 || door != Some(column));
            }
        };
        build([0, 0], [SIDE; 2], None);
        let mut random = Random::new(18);
        let blocks = (1 + street..SIDE - BLOCK - 1).step_by(BLOCK + street);
        for y in blocks.clone() {
            for x in blocks.clone() {
                let size = [(); 2].map(|()| BLOCK - random.index(3));
                build([x, y], size, Some(1 + random.index(size[0] - 2)));
            }
        }
        Self { walls }
    }

    fn centres(&self, of_walls: bool) -> impl Iterator<Item = Vec2> {
        let cells = (0..SIDE * SIDE).filter(move |&cell| self.walls[cell] == of_walls);
        cells.map(|cell| Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5)
    }

    fn polygon(&self, api: Api) -> Scene {
        let mut scene = Scene::new(api.scenes);
        scene.add(&api.trace(&self.walls), &at(Vec2::ZERO));
        scene
    }

    fn tiles(&self, api: Api) -> Scene {
        let mut scene = Scene::new(api.scenes);
        let tile = api.polygons.build(&Shape::rectangle(1.0, 1.0));
        for centre in self.centres(true) {
            scene.add(&tile, &at(centre));
        }
        scene
    }

    fn buries(&self, ball: Vec2) -> bool {
        let gap = |wall: Vec2| ((ball - wall).abs() - 0.5).max(Vec2::ZERO).length();
        self.centres(true).any(|wall| gap(wall) < RADIUS - 0.01)
    }
}

struct Roaming {
    scene: Scene,
    balls: Vec<u64>,
    starts: Vec<Transform>,
    /// Each ball's first motion, then each one's second, and so on.
    motions: Vec<Vec2>,
}

impl Roaming {
    fn new(api: Api, town: &Town, mut scene: Scene) -> Self {
        let (mut random, free) = (Random::new(19), Vec::from_iter(town.centres(false)));
        let starts = random.many(BALLS, |random| at(free[random.index(free.len())]));
        let shape = api.polygons.capsule(0.0, RADIUS);
        let add = |start| scene.add_ghost(&shape, start);
        Self {
            balls: starts.iter().map(add).collect(),
            motions: random.many(BALLS * FRAMES / FRAMES_A_HEADING, |random| {
                random.direction() * random.between(0.05, 0.2)
            }),
            scene,
            starts,
        }
    }

    fn ends(&self) -> impl Iterator<Item = Vec2> {
        self.balls.iter().map(|&ball| self.scene.position(ball))
    }
}

impl Play for Roaming {
    fn calls(&self) -> usize {
        BALLS * FRAMES
    }

    fn restart(&mut self) {
        self.scene.set_transforms(&self.balls, &self.starts);
    }

    fn call(&mut self, index: usize) {
        let (frame, ball) = (index / BALLS, index % BALLS);
        let motion = self.motions[frame / FRAMES_A_HEADING * BALLS + ball];
        self.scene.move_body(self.balls[ball], motion);
    }
}
