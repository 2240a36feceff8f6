//! Characters that run under gravity over a level of separate tiles and ramps.

use crate::api::{Scene, Scenes, Transform};
use crate::bench::Bench;
use crate::contacts::referee::TOLERANCE;
use crate::random::Random;
use crate::report::Table;
use crate::report::Unit::{Count, Share, Time};
use crate::shapes::Shape;
use crate::timing::Entrant;
use anyhow::Result;
use parry2d::math::{Pose, Vec2};

const TILE: f32 = 32.0;
const COLUMNS: usize = 1024;
const TILES_A_COLUMN: usize = 10;
const RUNNERS: usize = 128;
const FRAMES: usize = 120;
const PH_SIDE_BOTTOM: u32 = 8;

pub fn run(bench: &mut Bench, scenes: &'static Scenes) -> Result<()> {
    let columns = [
        ("a move", Time),
        ("moves a second", Count),
        ("on the ground", Share),
    ];
    let tiles = Count.show((COLUMNS * TILES_A_COLUMN) as f64);
    let caption = format!("{RUNNERS} characters running and jumping on a level of {tiles} tiles:");
    let mut table = Table::new("mover", &caption, &columns);
    let robot = Shape::read("robot")?.fitted(1.5 * TILE);
    for shape in [Shape::rectangle(0.75 * TILE, 1.5 * TILE), robot] {
        if bench.wants(&table, &shape.name) {
            let mut level = Level::new(bench, scenes, &shape);
            let mut grounded = 0;
            let [time] = bench.pace.race([Entrant::new(RUNNERS * FRAMES, |laps| {
                level.restart();
                grounded = (0..FRAMES)
                    .map(|frame| laps.time(|| level.step(frame)))
                    .sum();
            })]);
            let complaint = format!("{}: a character sank into the ground", shape.name);
            bench
                .report
                .expect_none(&complaint, level.buried_vertices(&shape));
            if grounded == 0 {
                bench
                    .report
                    .fail(format!("{}: no character ever landed", shape.name));
            }
            table.row(
                &shape.name,
                &[
                    time,
                    1e9 / time,
                    grounded as f64 / (RUNNERS * FRAMES) as f64,
                ],
            );
        }
    }
    bench.report.add(table);
    Ok(())
}

struct Level {
    scene: Scene,
    /// The ground's height at the left and right of each column.
    ground: Vec<[f32; 2]>,
    runners: Vec<u64>,
    starts: Vec<Transform>,
    velocities: Vec<Vec2>,
}

impl Level {
    fn new(bench: &Bench, scenes: &'static Scenes, runner: &Shape) -> Self {
        let mut scene = Scene::new(scenes);
        let ground = random_ground();
        let block = bench.polygons.build(&Shape::rectangle(TILE, TILE));
        let ramp = |peak: f32| {
            let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(peak, 1.0)];
            bench.polygons.build(&Shape::from_ring(
                "ramp",
                corners.map(|corner| corner * TILE / 2.0),
            ))
        };
        let (rising, falling) = (ramp(1.0), ramp(-1.0));
        for (column, &[left, right]) in ground.iter().enumerate() {
            for row in 0..TILES_A_COLUMN {
                let tile = match row {
                    0 if left < right => &rising,
                    0 if left > right => &falling,
                    _ => &block,
                };
                scene.add(tile, &above(&ground, column, -(row as f32 + 0.5) * TILE));
            }
        }

        let runner = bench.polygons.build(runner);
        let columns = (0..RUNNERS).map(|index| 32 + index * (COLUMNS - 64) / RUNNERS);
        let starts: Vec<_> = columns
            .map(|column| above(&ground, column, 2.5 * TILE))
            .collect();
        let runners: Vec<_> = starts
            .iter()
            .map(|start| scene.add(&runner, start))
            .collect();
        // They meet the tiles, which are on layer 1, and pass through each other.
        runners
            .iter()
            .for_each(|&body| scene.set_filter(body, 2, 1));
        Self {
            scene,
            ground,
            runners,
            starts,
            velocities: Vec::new(),
        }
    }

    fn restart(&mut self) {
        self.scene.set_transforms(&self.runners, &self.starts);
        self.velocities =
            Random::new(15).many(RUNNERS, |random| Vec2::X * random.between(-6.0, 6.0));
    }

    /// Returns how many characters are on the ground.
    fn step(&mut self, frame: usize) -> usize {
        let mut grounded = 0;
        for (index, (&body, velocity)) in self.runners.iter().zip(&mut self.velocities).enumerate()
        {
            velocity.y -= 1.0;
            if self.scene.move_body(body, *velocity) & PH_SIDE_BOTTOM != 0 {
                let jumps = (frame + index).is_multiple_of(60);
                velocity.y = if jumps { 10.0 } else { -2.0 };
                grounded += 1;
            }
        }
        grounded
    }

    fn buried_vertices(&self, runner: &Shape) -> Vec<Vec2> {
        let height = |x: f32| {
            let [left, right] = self.ground[(x / TILE) as usize];
            left + (right - left) * (x / TILE).fract()
        };
        let is_buried = |vertex: &Vec2| {
            let sideways = [-TOLERANCE, TOLERANCE].map(|step| height(vertex.x + step));
            vertex.y < sideways[0].min(sideways[1]) - TOLERANCE
        };
        let positions = self.runners.iter().map(|&body| self.scene.position(body));
        let vertices = positions.flat_map(|at| runner.edges().map(move |(_, vertex)| at + vertex));
        vertices.filter(is_buried).collect()
    }
}

/// Mostly flat, with ramps and steps of one tile.
fn random_ground() -> Vec<[f32; 2]> {
    let mut height = 0.0;
    Random::new(14).many(COLUMNS, |random| {
        let (left, rise) = (height, [-TILE, TILE][random.index(2)]);
        match random.index(12) {
            0..2 => height += rise,
            2 => {
                height += rise;
                return [height; 2];
            }
            _ => {}
        }
        [left, height]
    })
}

/// The middle of a column, this far above its highest ground.
fn above(ground: &[[f32; 2]], column: usize, height: f32) -> Transform {
    let [left, right] = ground[column];
    Pose::translation((column as f32 + 0.5) * TILE, left.max(right) + height).into()
}
