//! A scene described upright, and built anywhere, at any angle and scale, with y up or down.

use crate::foot::Foot;
use crate::support::{between, is_near, polygon, rectangle};
use fastrand::Rng;
use polyhit::{
    Body, BodyHit, FillRule, Gait, MoveFlags, Movement, OnHit, Polygon, Scene, Sides, Transform,
    Walk, WalkFlags, YAxis,
};
use std::{f32::consts::FRAC_PI_2, fmt};

/// A little more than the rounding of a mover that is 20,000 units out.
pub const NEAR: f32 = 0.02;
pub const FAR_OUT: [f32; 2] = [20_000.0, 20_000.0];

pub struct Level {
    pub scene: Scene,
    pub foot: Foot,
    frame: Transform,
    turn: f32,
    scale: f32,
    y_axis: YAxis,
}

/// Three places at four angles.
pub fn levels() -> impl Iterator<Item = Level> {
    let places = [[0.0, 0.0], FAR_OUT, [-333.3, 77.7]].into_iter();
    places.flat_map(|origin| [0.0, 0.5, FRAC_PI_2, 4.0].map(|turn| Level::new(origin, turn)))
}

/// A mix of places, angles, scales and y axes, the plainest first.
pub fn worlds() -> impl Iterator<Item = Level> {
    let worlds = [
        ([0.0, 0.0], 0.0, 1.0, YAxis::Up),
        ([0.0, 0.0], 0.0, 1.0, YAxis::Down),
        ([0.0, 0.0], FRAC_PI_2, 1024.0, YAxis::Up),
        ([0.0, 0.0], 0.5, 1.0 / 1024.0, YAxis::Up),
        ([-333.3, 77.7], 4.0, 1.0, YAxis::Down),
        (FAR_OUT, 0.0, 1.0, YAxis::Up),
        (FAR_OUT, 2.2, 1.0, YAxis::Up),
    ];
    worlds.into_iter().map(|(origin, turn, scale, y_axis)| {
        let level = Level::new(origin, turn).scaled(scale);
        Level { y_axis, ..level }
    })
}

/// Every world with every foot.
pub fn feet() -> impl Iterator<Item = Level> {
    let with = |foot| worlds().map(move |level| Level { foot, ..level });
    Foot::ALL.into_iter().flat_map(with)
}

pub fn flat_feet() -> impl Iterator<Item = Level> {
    feet().filter(|level| !level.foot.is_round())
}

pub fn line(vertices: &[[f32; 2]]) -> Polygon {
    let mut line = Polygon::new(FillRule::NonZero, YAxis::Up).unwrap();
    line.begin_line();
    line.add_vertices(vertices).unwrap();
    line
}

pub fn bodies(hits: &[BodyHit]) -> Vec<Body> {
    hits.iter().map(|hit| hit.body).collect()
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (foot, origin, y_axis) = (self.foot, self.frame.origin, self.y_axis);
        let (turn, scale) = (self.turn, self.scale);
        write!(
            f,
            "{foot:?}, level at {origin:?}, turn {turn}, scale {scale}, y {y_axis:?}"
        )
    }
}

/// From the level's terms to the world's, and back.
impl Level {
    pub fn new(origin: [f32; 2], turn: f32) -> Self {
        Self {
            scene: Scene::new(),
            foot: Foot::Box,
            frame: Transform::new(origin, turn, [1.0; 2]).unwrap(),
            turn,
            scale: 1.0,
            y_axis: YAxis::Up,
        }
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        self.frame.origin = self.frame.origin.map(|part| part * factor);
        self.scale *= factor;
        self
    }

    /// A little further out, with no round numbers in its place or scale.
    pub fn displaced(mut self, rng: &mut Rng) -> Self {
        for part in &mut self.frame.origin {
            *part += (between(rng, 300.0, 500.0) * self.scale).copysign(*part);
        }
        self.scaled(between(rng, 0.1, 3.0))
    }

    pub fn is_far_out(&self) -> bool {
        self.frame.origin[0] / self.scale > 1e4
    }

    fn y_sign(&self) -> f32 {
        if self.y_axis == YAxis::Up { 1.0 } else { -1.0 }
    }

    fn vertex(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.scale, y * self.scale * self.y_sign()]
    }

    pub fn vector(&self, local: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.vertex(local);
        [0, 1].map(|k| self.frame.x_axis[k] * x + self.frame.y_axis[k] * y)
    }

    /// A world direction in the level's terms, at the same length.
    pub fn direction(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let axes = [self.frame.x_axis, self.frame.y_axis];
        let [x, y] = axes.map(|axis| axis[0] * x + axis[1] * y);
        [x, y * self.y_sign()]
    }

    pub fn at(&self, local: [f32; 2]) -> Transform {
        Transform {
            origin: [0, 1].map(|k| self.frame.origin[k] + self.vector(local)[k]),
            ..self.frame
        }
    }

    pub fn posed(&self, local: [f32; 2], turn: f32, scale: [f32; 2]) -> Transform {
        let turn = self.turn + turn * self.y_sign();
        Transform::new(self.at(local).origin, turn, scale).unwrap()
    }

    pub fn position(&self, body: Body) -> [f32; 2] {
        let origin = self.scene.transform(body).unwrap().origin;
        self.direction([0, 1].map(|k| (origin[k] - self.frame.origin[k]) / self.scale))
    }

    pub fn shape(&self, upright: &Polygon) -> Polygon {
        let mut shape = Polygon::new(upright.fill_rule(), self.y_axis).unwrap();
        for ring in upright.rings() {
            match (ring.is_hole, ring.is_line) {
                (true, _) => shape.begin_hole(),
                (_, true) => shape.begin_line(),
                _ => shape.begin_ring(),
            }
            for index in ring.first..ring.first + ring.count {
                let [x, y, _] = upright.vertex(index).unwrap();
                shape.add_vertices([self.vertex([x, y])]).unwrap();
            }
        }
        shape.set_radius(upright.radius() * self.scale).unwrap();
        shape
    }
}

/// Building.
impl Level {
    pub fn add(&mut self, shape: &Polygon, at: [f32; 2]) -> Body {
        self.scene.add(&self.shape(shape), &self.at(at)).unwrap()
    }

    pub fn add_box(&mut self, [x, y, width, height]: [f32; 4]) -> Body {
        self.add(&rectangle(0.0, 0.0, width, height), [x, y])
    }

    pub fn add_ring(&mut self, vertices: &[[f32; 2]]) -> Body {
        self.add(&polygon(vertices), [0.0; 2])
    }

    /// With its top at y = 0.
    pub fn add_floor(&mut self) -> Body {
        self.add_box([-200.0, -8.0, 400.0, 8.0])
    }

    /// Ground through the origin, by its rise over run.
    pub fn add_slope(&mut self, slope: f32) -> Body {
        let (end, bottom) = (80.0 * slope, -80.0 * slope.abs() - 8.0);
        self.add_ring(&[[-80.0, -end], [-80.0, bottom], [80.0, bottom], [80.0, end]])
    }

    /// 80 by 2, placed by the middle of its top.
    pub fn add_plank(&mut self, at: [f32; 2], sides: Sides) -> Body {
        let plank = self.add(&rectangle(-40.0, -2.0, 40.0, 0.0), at);
        self.set_sides(plank, sides)
    }

    pub fn add_foot(&mut self, at: [f32; 2]) -> Body {
        self.add(&self.foot.shape(), at)
    }

    pub fn set_sides(&mut self, body: Body, sides: Sides) -> Body {
        self.scene.set_solid_sides(body, sides).unwrap();
        body
    }

    pub fn put(&mut self, body: Body, at: [f32; 2]) {
        self.scene.set_transform(body, &self.at(at)).unwrap();
    }

    pub fn pose(&mut self, body: Body, at: [f32; 2], turn: f32, scale: [f32; 2]) {
        let pose = self.posed(at, turn, scale);
        self.scene.set_transform(body, &pose).unwrap();
    }

    #[track_caller]
    pub fn assert_at(&self, body: Body, end: [f32; 2]) {
        let at = self.position(body);
        assert!(is_near(at, end, NEAR), "at {at:?}, not {end:?}: {self:?}");
    }
}

/// Moving.
impl Level {
    pub fn go(&mut self, body: Body, motion: [f32; 2]) -> Movement {
        let motion = self.vector(motion);
        self.scene.move_body(body, motion, OnHit::Slide).unwrap()
    }

    pub fn go_with(&mut self, body: Body, motion: [f32; 2], flags: MoveFlags) -> Movement {
        let motion = self.vector(motion);
        self.scene.move_with(body, motion, flags).unwrap()
    }

    /// Moves a body, which must end at `end` and be blocked on `sides`.
    #[track_caller]
    pub fn expect(
        &mut self,
        body: Body,
        motion: [f32; 2],
        end: [f32; 2],
        sides: Sides,
    ) -> Movement {
        let (start, movement) = (self.position(body), self.go(body, motion));
        let at = self.position(body);
        assert!(
            is_near(at, end, NEAR) && movement.sides == sides,
            "{start:?} by {motion:?} to {at:?}, not {end:?}: {self:?}: {movement:?}"
        );
        movement
    }
}

/// Walking.
impl Level {
    /// Up is left to its default in a level that is not turned.
    pub fn gait(&self, step_height: f32, corner_nudge: f32) -> Gait {
        let up = self.vector([0.0, if self.turn == 0.0 { 0.0 } else { 3.0 }]);
        Gait::default()
            .with_up(up)
            .with_step_height(step_height * self.scale)
            .with_corner_nudge(corner_nudge * self.scale)
    }

    pub fn add_walker_with(&mut self, at: [f32; 2], gait: Gait) -> Body {
        let walker = self.add_foot(at);
        self.scene.set_gait(walker, Some(gait)).unwrap();
        walker
    }

    pub fn add_walker(&mut self, at: [f32; 2], step_height: f32) -> Body {
        self.add_walker_with(at, self.gait(step_height, 0.0))
    }

    /// A walker that has found its footing at `at`.
    #[track_caller]
    pub fn stand(&mut self, at: [f32; 2], step_height: f32) -> Body {
        let walker = self.add_walker(at, step_height);
        self.reach(walker, [0.0, -1.0], at, Sides::BOTTOM);
        walker
    }

    pub fn ground(&self, walker: Body) -> Option<Body> {
        self.scene.footing(walker).unwrap().unwrap().ground
    }

    /// Also checks what holds for the answer of every walk.
    #[track_caller]
    pub fn walk_with(&mut self, body: Body, motion: [f32; 2], flags: WalkFlags) -> Walk {
        let walk = self.scene.walk(body, self.vector(motion), flags).unwrap();
        let (footing, last) = (&walk.footing, walk.hits.last().map(|hit| hit.body));
        let is_sound = self.scene.footing(body).unwrap().as_ref() == Some(footing)
            && footing.position == self.scene.transform(body).unwrap().origin
            && footing.ground.is_some() == (footing.normal != [0.0; 2])
            && (footing.crushed
                || footing.ground.is_some() == footing.sides.contains(Sides::BOTTOM))
            && (footing.crushed || footing.ground.is_none() || footing.ground == last);
        assert!(is_sound, "by {motion:?}: {self:?}: {walk:?}");
        walk
    }

    #[track_caller]
    pub fn walk(&mut self, body: Body, motion: [f32; 2]) -> Walk {
        self.walk_with(body, motion, WalkFlags::NONE)
    }

    /// Walks a body, which must end free at `end` with `sides`.
    #[track_caller]
    pub fn reach(&mut self, body: Body, motion: [f32; 2], end: [f32; 2], sides: Sides) -> Walk {
        let (start, walk) = (self.position(body), self.walk(body, motion));
        let at = self.position(body);
        assert!(
            is_near(at, end, NEAR) && walk.footing.sides == sides && !walk.footing.crushed,
            "{start:?} by {motion:?} to {at:?}, not {end:?} {sides:?}: {self:?}: {walk:?}"
        );
        walk
    }

    /// Walks a body, which must go the whole way across and end standing.
    #[track_caller]
    pub fn stride(&mut self, body: Body, motion: [f32; 2]) -> Walk {
        let (start, walk) = (self.position(body), self.walk(body, motion));
        let at = self.position(body);
        assert!(
            (at[0] - start[0] - motion[0]).abs() < NEAR && walk.footing.sides == Sides::BOTTOM,
            "{start:?} by {motion:?} to {at:?}: {self:?}: {walk:?}"
        );
        walk
    }

    /// Strides at `speed`, or less at the last, until the walker is at `end`.
    #[track_caller]
    pub fn stride_to(&mut self, body: Body, end: [f32; 2], speed: f32) {
        while (end[0] - self.position(body)[0]).abs() > NEAR / 2.0 {
            let left = end[0] - self.position(body)[0];
            self.stride(body, [left.clamp(-speed, speed), -0.25]);
        }
        self.assert_at(body, end);
    }
}
