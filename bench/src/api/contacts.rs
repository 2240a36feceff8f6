//! Queries on a polygon's outline.

use super::polygon::Handle;
use super::{Polygon, Transform, checked, functions};
use parry2d::math::Vec2;

functions! {
    Contacts, "ph_polygon_",
    fn closest(Handle, &Transform, f32, f32, f32, &mut Hit) -> i32;
    fn raycast(Handle, &Transform, f32, f32, f32, f32, f32, &mut Hit) -> i32;
    fn overlaps(Handle, &Transform, Handle, &Transform) -> i32;
    fn covers(Handle, &Transform, Handle, &Transform) -> i32;
    fn contact(Handle, &Transform, Handle, &Transform, f32, &mut Hit) -> i32;
    fn sweep(Handle, &Transform, Handle, &Transform, f32, f32, &mut Hit) -> i32;
    fn contact_points(Handle, &Transform, Handle, &Transform, f32, *mut Hit, usize) -> i32;
    fn impact(Handle, &Transform, &Motion, Handle, &Transform, &Motion, &mut Hit) -> i32;
}

/// `ph_motion`.
type Motion = [f32; 3];

/// `ph_hit`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Hit {
    pub bodies: [u64; 2],
    point: Vec2,
    pub normal: Vec2,
    pub distance: f32,
    pub fraction: f32,
    sides: [u32; 2],
    edges: [u32; 2],
    flags: u32,
    reserved: u32,
}

impl Hit {
    pub(super) fn written_by(query: impl FnOnce(&mut Self) -> i32) -> Option<Self> {
        let mut hit = Self::default();
        (checked(query(&mut hit)) == 1).then_some(hit)
    }

    pub fn is_shortest(&self) -> bool {
        const PH_NOT_SHORTEST: u32 = 2;
        self.flags & PH_NOT_SHORTEST == 0
    }
}

type Placed<'a> = (&'a Polygon, &'a Transform);

impl Contacts {
    pub fn closest(&self, (a, at): Placed, point: Vec2) -> Option<Hit> {
        let Vec2 { x, y } = point;
        // SAFETY: the handle is live.
        Hit::written_by(|hit| unsafe { (self.closest)(a.handle, at, x, y, f32::INFINITY, hit) })
    }

    pub fn raycast(&self, a: Placed, from: Vec2, motion: Vec2) -> Option<Hit> {
        self.cast(a, from, motion, 0.0)
    }

    pub fn cast(&self, (a, at): Placed, from: Vec2, motion: Vec2, radius: f32) -> Option<Hit> {
        let [x, y, dx, dy] = [from.x, from.y, motion.x, motion.y];
        // SAFETY: the handle is live.
        Hit::written_by(|hit| unsafe { (self.raycast)(a.handle, at, x, y, dx, dy, radius, hit) })
    }

    pub fn overlaps(&self, (a, a_at): Placed, (b, b_at): Placed) -> bool {
        // SAFETY: the handles are live.
        unsafe { (self.overlaps)(a.handle, a_at, b.handle, b_at) != 0 }
    }

    pub fn covers(&self, (a, a_at): Placed, (b, b_at): Placed) -> bool {
        // SAFETY: the handles are live.
        unsafe { (self.covers)(a.handle, a_at, b.handle, b_at) != 0 }
    }

    pub fn contact(&self, (a, a_at): Placed, (b, b_at): Placed, reach: f32) -> Option<Hit> {
        // SAFETY: the handles are live.
        Hit::written_by(|hit| unsafe { (self.contact)(a.handle, a_at, b.handle, b_at, reach, hit) })
    }

    pub fn contact_points(
        &self,
        (a, a_at): Placed,
        (b, b_at): Placed,
        reach: f32,
        out: &mut [Hit],
    ) -> usize {
        let (capacity, out) = (out.len(), out.as_mut_ptr());
        // SAFETY: the handles are live, and there is room for `capacity` hits.
        checked(unsafe {
            (self.contact_points)(a.handle, a_at, b.handle, b_at, reach, out, capacity)
        })
    }

    pub fn impact(
        &self,
        (a, a_at): Placed,
        (b, b_at): Placed,
        [own, other]: &[Motion; 2],
    ) -> Option<Hit> {
        // SAFETY: the handles are live.
        Hit::written_by(|hit| unsafe {
            (self.impact)(a.handle, a_at, own, b.handle, b_at, other, hit)
        })
    }

    pub fn sweep(&self, (a, a_at): Placed, (b, b_at): Placed, motion: Vec2) -> Option<Hit> {
        let Vec2 { x, y } = motion;
        // SAFETY: the handles are live.
        Hit::written_by(|hit| unsafe { (self.sweep)(a.handle, a_at, b.handle, b_at, x, y, hit) })
    }
}
