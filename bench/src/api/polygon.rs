//! Building polygons, and point-inside.

use super::{checked, functions};
use crate::shapes::Shape;
use parry2d::math::{Pose, Vec2};
use std::ffi::c_void;

pub type Handle = *mut c_void;

functions! {
    Polygons, "ph_",
    fn version() -> u32;
    fn polygon_new(u32) -> Handle;
    fn polygon_new_capsule(f32, f32, f32, f32, f32, u32) -> Handle;
    fn polygon_free(Handle);
    fn polygon_add_vertices(Handle, *const Vec2, usize, u32, usize) -> i32;
    fn polygon_begin_ring(Handle) -> i32;
    fn polygon_begin_hole(Handle) -> i32;
    fn polygon_begin_line(Handle) -> i32;
    fn polygon_set_radius(Handle, f32) -> i32;
    fn polygon_set_vertex(Handle, usize, f32, f32, f32) -> i32;
    fn polygon_vertex_count(Handle) -> usize;
    fn polygon_ring_count(Handle) -> usize;
    fn polygon_prepare(Handle) -> i32;
    fn polygon_contains(Handle, Option<&Transform>, f32, f32) -> i32;
    fn polygon_contains_many(Handle, Option<&Transform>, *const Vec2, usize, usize, *mut u8) -> i32;
}

/// `ph_transform`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Transform {
    x_axis: Vec2,
    y_axis: Vec2,
    pub(super) origin: Vec2,
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        let x_axis = Vec2::new(pose.rotation.cos(), pose.rotation.sin());
        Self {
            x_axis,
            y_axis: x_axis.perp(),
            origin: pose.translation,
        }
    }
}

impl Polygons {
    pub fn version(&self) -> u32 {
        // SAFETY: it takes no arguments.
        unsafe { (self.version)() }
    }

    pub fn empty(&'static self) -> Polygon {
        // SAFETY: it takes no pointers.
        let handle = unsafe { (self.polygon_new)(0) };
        assert!(!handle.is_null(), "ph_polygon_new failed");
        Polygon { api: self, handle }
    }

    /// Upright, with its centres `half` above and below the origin.
    pub fn capsule(&'static self, half: f32, radius: f32) -> Polygon {
        // SAFETY: it takes no pointers.
        let handle = unsafe { (self.polygon_new_capsule)(0.0, -half, 0.0, half, radius, 0) };
        assert!(!handle.is_null(), "ph_polygon_new_capsule failed");
        Polygon { api: self, handle }
    }

    /// A polygon with no index yet.
    pub fn build(&'static self, shape: &Shape) -> Polygon {
        let polygon = self.empty();
        for ring in &shape.rings {
            let begin = match ring.is_hole {
                true => self.polygon_begin_hole,
                false => self.polygon_begin_ring,
            };
            self.add_ring(&polygon, begin, &ring.vertices);
        }
        polygon
    }

    pub fn line(&'static self, vertices: &[Vec2], radius: f32) -> Polygon {
        let polygon = self.empty();
        self.add_ring(&polygon, self.polygon_begin_line, vertices);
        // SAFETY: the handle is live.
        checked(unsafe { (self.polygon_set_radius)(polygon.handle, radius) });
        polygon
    }

    fn add_ring(&self, to: &Polygon, begin: unsafe extern "C" fn(Handle) -> i32, ring: &[Vec2]) {
        let add = self.polygon_add_vertices;
        // SAFETY: the handle is live, and a `Vec2` is two packed floats.
        unsafe {
            checked(begin(to.handle));
            checked(add(to.handle, ring.as_ptr(), ring.len(), 2, 0));
        }
    }
}

/// Owns a live `ph_polygon`.
pub struct Polygon {
    api: &'static Polygons,
    pub(super) handle: Handle,
}

// SAFETY: the `&self` methods make only calls that take a const handle, which threads may share.
unsafe impl Sync for Polygon {}

impl Polygon {
    pub fn set_vertex(&mut self, index: usize, to: Vec2) {
        // SAFETY: the handle is live and not shared.
        checked(unsafe { (self.api.polygon_set_vertex)(self.handle, index, to.x, to.y, 0.0) });
    }

    pub fn vertex_count(&self) -> usize {
        // SAFETY: the handle is live.
        unsafe { (self.api.polygon_vertex_count)(self.handle) }
    }

    pub fn ring_count(&self) -> usize {
        // SAFETY: the handle is live.
        unsafe { (self.api.polygon_ring_count)(self.handle) }
    }

    pub fn prepared(self) -> Self {
        // SAFETY: the handle is live.
        checked(unsafe { (self.api.polygon_prepare)(self.handle) });
        self
    }

    /// Builds the point index alone, if there are enough points for the library to want it.
    pub fn indexed_by(self, points: &[Vec2]) -> Self {
        self.contains_many(None, points, &mut vec![0; points.len()]);
        self
    }

    pub fn contains(&self, transform: Option<&Transform>, point: Vec2) -> bool {
        // SAFETY: the handle is live.
        unsafe { (self.api.polygon_contains)(self.handle, transform, point.x, point.y) != 0 }
    }

    pub fn contains_many(&self, transform: Option<&Transform>, points: &[Vec2], out: &mut [u8]) {
        let (count, out) = (points.len(), out[..points.len()].as_mut_ptr());
        let call = self.api.polygon_contains_many;
        // SAFETY: the handle is live, and both arrays hold `count` elements.
        checked(unsafe { call(self.handle, transform, points.as_ptr(), count, 0, out) });
    }
}

impl Drop for Polygon {
    fn drop(&mut self) {
        // SAFETY: the handle is live and never used again.
        unsafe { (self.api.polygon_free)(self.handle) }
    }
}
