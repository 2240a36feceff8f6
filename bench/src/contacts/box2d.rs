//! Box2D 3's queries on convex polygons, which all work in the first shape's frame.

use super::collider::{Collider, Meeting, Place, Probe, Touch};
use crate::shapes::{SPRITE_SIZE, Shape};
use boxdd_sys::ffi::*;
use parry2d::math::{Pose, Vec2};

pub struct Box2d {
    pub polygon: b2Polygon,
    pub proxy: b2ShapeProxy,
    point: b2ShapeProxy,
}

impl Box2d {
    pub fn new(shape: &Shape) -> Self {
        let vertices: Vec<_> = shape.edges().map(|(_, vertex)| to_box2d(vertex)).collect();
        let count = vertices.len() as i32;
        // SAFETY: each reads no more points than it is given.
        unsafe {
            let polygon = b2MakePolygon(&b2ComputeHull(vertices.as_ptr(), count), 0.0);
            assert_eq!(polygon.count, count, "Box2D needs a small convex shape");
            Self {
                polygon,
                proxy: b2MakeProxy(polygon.vertices.as_ptr(), count, 0.0),
                point: b2MakeProxy(&to_box2d(Vec2::ZERO), 1, 0.0),
            }
        }
    }

    /// Each point of the manifold, in the world.
    pub fn manifold(&self, b: &Self, meeting: &Meeting) -> [Option<(Vec2, Touch)>; 2] {
        let manifold = self.collide(b, meeting);
        [0, 1].map(|index| {
            let b2LocalManifoldPoint {
                point, separation, ..
            } = manifold.points[index];
            let in_world = || {
                (
                    meeting.a.pose * Vec2::new(point.x, point.y),
                    touch(&meeting.a, separation, manifold.normal),
                )
            };
            (index < manifold.pointCount as usize).then(in_world)
        })
    }

    fn collide(&self, b: &Self, meeting: &Meeting) -> b2LocalManifold {
        let transform = relative(&meeting.a, &meeting.b.pose);
        // SAFETY: both pointers come from references.
        unsafe { b2CollidePolygons(&self.polygon, &b.polygon, transform) }
    }

    fn distance(&self, to: &b2ShapeProxy, transform: b2Transform) -> b2DistanceOutput {
        let input = b2DistanceInput {
            proxyA: self.proxy,
            proxyB: *to,
            transform,
            useRadii: false,
        };
        let mut cache = b2SimplexCache {
            count: 0,
            indexA: [0; 3],
            indexB: [0; 3],
        };
        // SAFETY: the array of simplexes is optional.
        unsafe { b2ShapeDistance(&input, &mut cache, std::ptr::null_mut(), 0) }
    }
}

impl Collider for Box2d {
    fn closest(&self, probe: &Probe) -> Option<Touch> {
        let transform = relative(&probe.shape, &Pose::from_translation(probe.from));
        let output = self.distance(&self.point, transform);
        Some(touch(&probe.shape, output.distance, output.normal))
    }

    fn raycast(&self, probe: &Probe) -> Option<Touch> {
        let pose = &probe.shape.pose;
        let input = b2RayCastInput {
            origin: to_box2d(pose.inverse_transform_point(probe.from)),
            translation: to_box2d(pose.inverse_transform_vector(probe.motion)),
            maxFraction: 1.0,
        };
        // SAFETY: both pointers come from references.
        let output = unsafe { b2RayCastPolygon(&self.polygon, &input) };
        cast_touch(&probe.shape, probe.motion, output)
    }

    fn overlaps(&self, b: &Self, meeting: &Meeting) -> bool {
        self.distance(&b.proxy, relative(&meeting.a, &meeting.b.pose))
            .distance
            == 0.0
    }

    fn contact(&self, b: &Self, meeting: &Meeting) -> Option<Touch> {
        deepest(&meeting.a, &self.collide(b, meeting))
    }

    fn sweep(&self, b: &Self, meeting: &Meeting) -> Option<Touch> {
        let input = b2ShapeCastPairInput {
            proxyA: self.proxy,
            proxyB: b.proxy,
            transform: relative(&meeting.a, &meeting.b.pose),
            translationB: to_box2d(meeting.a.pose.inverse_transform_vector(meeting.motion)),
            maxFraction: 1.0,
            canEncroach: false,
        };
        // SAFETY: the pointer comes from a reference.
        cast_touch(&meeting.a, meeting.motion, unsafe { b2ShapeCast(&input) })
    }
}

/// Runs `timing` with a sprite as Box2D's metre, which is the size that it is tuned for. Otherwise a
/// unit is its metre, which makes its answers precise enough to compare, and some of them slower.
pub fn at_game_scale<T>(timing: impl FnOnce() -> T) -> T {
    // SAFETY: there is one thread, and no world that has cached the scale.
    let set = |units| unsafe { b2SetLengthUnitsPerMeter(units) };
    set(SPRITE_SIZE);
    let result = timing();
    set(1.0);
    result
}

pub fn to_box2d(Vec2 { x, y }: Vec2) -> b2Vec2 {
    b2Vec2 { x, y }
}

pub fn deepest(frame: &Place, manifold: &b2LocalManifold) -> Option<Touch> {
    let points = &manifold.points[..manifold.pointCount as usize];
    let separation = points
        .iter()
        .map(|point| point.separation)
        .reduce(f32::min)?;
    Some(touch(frame, separation, manifold.normal))
}

pub fn relative(frame: &Place, pose: &Pose) -> b2Transform {
    let local = frame.pose.inv_mul(pose);
    let (c, s) = (local.rotation.cos(), local.rotation.sin());
    b2Transform {
        p: to_box2d(local.translation),
        q: b2Rot { c, s },
    }
}

fn touch(frame: &Place, distance: f32, normal: b2Vec2) -> Touch {
    let normal = frame.pose.transform_vector(Vec2::new(normal.x, normal.y));
    Touch { distance, normal }
}

fn cast_touch(frame: &Place, motion: Vec2, output: b2CastOutput) -> Option<Touch> {
    output
        .hit
        .then(|| touch(frame, output.fraction * motion.length(), output.normal))
}
