//! Making new shapes from old ones, measuring them and reading them back.

use super::polygon::Handle;
use super::{Polygon, Transform, checked, functions};
use parry2d::math::Vec2;

functions! {
    Geometry, "ph_polygon_",
    fn outline(Handle, Option<&Transform>, f32, f32, Handle) -> i32;
    fn combine(Handle, Handle, Option<&Transform>, Operation, f32) -> i32;
    fn convex_pieces(Handle, u32, Handle) -> i32;
    fn count_islands(Handle, &mut usize) -> i32;
    fn get_island(Handle, usize, Handle) -> i32;
    fn measure(Handle, Option<&Transform>, &mut Measures) -> i32;
    fn deepest_point(Handle, f32, &mut [f32; 3]) -> i32;
    fn get_ring(Handle, usize, &mut usize, &mut usize, &mut i32) -> i32;
    fn get_vertices(Handle, usize, usize, *mut [f32; 2], u32, usize) -> i32;
}

/// `ph_measures`, which starts with the area.
type Measures = [f32; 5];

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Operation {
    Union = 0,
    Subtract = 1,
    Intersect = 2,
}

impl Geometry {
    pub fn outline(&self, polygon: &Polygon, offset: f32, tolerance: f32, out: &mut Polygon) {
        // SAFETY: the handles are live, and `out` is not shared.
        checked(unsafe { (self.outline)(polygon.handle, None, offset, tolerance, out.handle) });
    }

    pub fn combine(
        &self,
        a: &mut Polygon,
        b: &Polygon,
        b_in_a: Option<&Transform>,
        operation: Operation,
    ) {
        self.combine_within(a, b, b_in_a, operation, 0.0);
    }

    pub fn combine_within(
        &self,
        a: &mut Polygon,
        b: &Polygon,
        b_in_a: Option<&Transform>,
        operation: Operation,
        tolerance: f32,
    ) {
        // SAFETY: the handles are live, and `a` is not shared.
        checked(unsafe { (self.combine)(a.handle, b.handle, b_in_a, operation, tolerance) });
    }

    pub fn convex_pieces(&self, polygon: &Polygon, max_vertices: u32, out: &mut Polygon) {
        // SAFETY: the handles are live, and `out` is not shared.
        checked(unsafe { (self.convex_pieces)(polygon.handle, max_vertices, out.handle) });
    }

    pub fn count_islands(&self, polygon: &Polygon) -> usize {
        let mut count = 0;
        // SAFETY: the handle is live.
        checked(unsafe { (self.count_islands)(polygon.handle, &mut count) });
        count
    }

    pub fn get_island(&self, polygon: &Polygon, index: usize, out: &mut Polygon) {
        // SAFETY: the handles are live, and `out` is not shared.
        checked(unsafe { (self.get_island)(polygon.handle, index, out.handle) });
    }

    pub fn measured_area(&self, polygon: &Polygon) -> f32 {
        let mut measures = Measures::default();
        // SAFETY: the handle is live.
        checked(unsafe { (self.measure)(polygon.handle, None, &mut measures) });
        measures[0]
    }

    pub fn deepest_point(&self, polygon: &Polygon, tolerance: f32) -> Vec2 {
        let mut out = [0.0; 3];
        // SAFETY: the handle is live.
        checked(unsafe { (self.deepest_point)(polygon.handle, tolerance, &mut out) });
        Vec2::from_slice(&out)
    }

    pub fn rings(&self, polygon: &Polygon) -> Vec<Vec<[f32; 2]>> {
        let ring = |index| {
            let (handle, mut first, mut count) = (polygon.handle, 0, 0);
            // SAFETY: the handle is live.
            checked(unsafe { (self.get_ring)(handle, index, &mut first, &mut count, &mut 0) });
            let mut ring = vec![[0.0; 2]; count];
            // SAFETY: the handle is live, and there is room for `count` vertices.
            checked(unsafe { (self.get_vertices)(handle, first, count, ring.as_mut_ptr(), 2, 0) });
            ring
        };
        (0..polygon.ring_count()).map(ring).collect()
    }
}
