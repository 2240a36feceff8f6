//! Scenes of bodies.

use super::polygon::Handle;
use super::{Hit, Polygon, Transform, checked, functions};
use parry2d::math::Vec2;

const ALL_LAYERS: u64 = u64::MAX;

functions! {
    Scenes, "ph_scene_",
    fn new() -> Handle;
    fn free(Handle);
    fn add(Handle, Handle, &Transform, &mut u64) -> i32;
    fn set_polygon(Handle, u64, Handle) -> i32;
    fn set_filter(Handle, u64, u64, u64) -> i32;
    fn set_transforms(Handle, *const u64, *const Transform, usize) -> i32;
    fn get_transform(Handle, u64, &mut Transform) -> i32;
    fn pick(Handle, f32, f32, f32, u64, *mut u64, usize) -> i32;
    fn raycast(Handle, f32, f32, f32, f32, f32, u64, u64, &mut Hit) -> i32;
    fn contacts(Handle, *mut Hit, usize) -> i32;
    fn update_events(Handle, f32) -> i32;
    fn events(Handle, *mut Hit, usize) -> i32;
    fn copy(Handle, Handle) -> i32;
    fn r#move(Handle, u64, f32, f32, u32, &mut u32, *mut Hit, usize) -> i32;
}

/// Owns a live `ph_scene`.
pub struct Scene {
    api: &'static Scenes,
    pub(super) handle: Handle,
}

impl Scene {
    pub fn new(api: &'static Scenes) -> Self {
        // SAFETY: it takes no arguments.
        let handle = unsafe { (api.new)() };
        assert!(!handle.is_null(), "ph_scene_new failed");
        Self { api, handle }
    }

    pub fn add(&mut self, polygon: &Polygon, at: &Transform) -> u64 {
        let mut body = 0;
        // SAFETY: the handles are live, and the scene is not shared.
        checked(unsafe { (self.api.add)(self.handle, polygon.handle, at, &mut body) });
        body
    }

    /// Adds a body that meets the ordinary ones, and passes through other ghosts.
    pub fn add_ghost(&mut self, polygon: &Polygon, at: &Transform) -> u64 {
        let body = self.add(polygon, at);
        self.set_filter(body, 2, 1);
        body
    }

    pub fn set_polygon(&mut self, body: u64, polygon: &Polygon) {
        // SAFETY: the handles are live, and the scene is not shared.
        checked(unsafe { (self.api.set_polygon)(self.handle, body, polygon.handle) });
    }

    pub fn set_filter(&mut self, body: u64, layers: u64, mask: u64) {
        // SAFETY: the handle is live and not shared.
        checked(unsafe { (self.api.set_filter)(self.handle, body, layers, mask) });
    }

    pub fn set_transforms(&mut self, bodies: &[u64], transforms: &[Transform]) {
        let (count, transforms) = (bodies.len(), transforms[..bodies.len()].as_ptr());
        // SAFETY: the handle is live and not shared, and both arrays hold `count` elements.
        checked(unsafe {
            (self.api.set_transforms)(self.handle, bodies.as_ptr(), transforms, count)
        });
    }

    pub fn position(&self, body: u64) -> Vec2 {
        let mut transform = Transform::default();
        // SAFETY: the handle is live.
        checked(unsafe { (self.api.get_transform)(self.handle, body, &mut transform) });
        transform.origin
    }

    pub fn pick<'a>(&self, point: Vec2, out: &'a mut [u64]) -> &'a [u64] {
        let (Vec2 { x, y }, room) = (point, out.len());
        // SAFETY: the handle is live, and `out` has that much room.
        let count =
            unsafe { (self.api.pick)(self.handle, x, y, 0.0, ALL_LAYERS, out.as_mut_ptr(), room) };
        &out[..checked(count)]
    }

    pub fn raycast(&self, from: Vec2, motion: Vec2) -> Option<Hit> {
        let [x, y, dx, dy] = [from.x, from.y, motion.x, motion.y];
        let call = self.api.raycast;
        // SAFETY: the handle is live.
        Hit::written_by(|hit| unsafe { call(self.handle, x, y, dx, dy, 0.0, ALL_LAYERS, 0, hit) })
    }

    pub fn contacts<'a>(&self, out: &'a mut [Hit]) -> &'a [Hit] {
        // SAFETY: the handle is live, and `out` has that much room.
        let count = unsafe { (self.api.contacts)(self.handle, out.as_mut_ptr(), out.len()) };
        &out[..checked(count)]
    }

    pub fn updated_events<'a>(&mut self, out: &'a mut [Hit]) -> &'a [Hit] {
        // SAFETY: the handle is live and not shared, and `out` has that much room.
        let count = unsafe {
            checked((self.api.update_events)(self.handle, 0.0));
            (self.api.events)(self.handle, out.as_mut_ptr(), out.len())
        };
        &out[..checked(count)]
    }

    pub fn copy(&mut self, from: &Self) {
        // SAFETY: both handles are live, and this one is not shared.
        checked(unsafe { (self.api.copy)(self.handle, from.handle) });
    }

    /// Moves a body with sliding, and returns its sides that were blocked.
    pub fn move_body(&mut self, body: u64, motion: Vec2) -> u32 {
        let (Vec2 { x, y }, mut sides, no_hits) = (motion, 0, std::ptr::null_mut());
        // SAFETY: the handle is live and not shared, and an array with no room may be NULL.
        checked(unsafe { (self.api.r#move)(self.handle, body, x, y, 0, &mut sides, no_hits, 0) });
        sides
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        // SAFETY: the handle is live and never used again.
        unsafe { (self.api.free)(self.handle) }
    }
}
