//! Walking and driving the bodies of a scene.

use super::polygon::Handle;
use super::{Hit, Scene, Transform, checked, functions};
use parry2d::math::Vec2;
use std::ptr::null_mut;

functions! {
    Walkers, "ph_scene_",
    fn set_gait(Handle, u64, &Gait) -> i32;
    fn walk(Handle, u64, f32, f32, u32, &mut Footing, *mut Hit, usize) -> i32;
    fn get_footing(Handle, u64, &mut Footing) -> i32;
    fn drive(Handle, u64, &Transform, *mut Hit, usize) -> i32;
}

/// `ph_gait`.
#[derive(Default)]
#[repr(C)]
struct Gait {
    up: Vec2,
    max_slope: f32,
    step_height: f32,
    corner_nudge: f32,
    reserved: [u32; 3],
}

/// `ph_footing`.
#[derive(Default)]
#[repr(C)]
pub struct Footing {
    pub ground: u64,
    position: Vec2,
    normal: Vec2,
    sides: u32,
    flags: u32,
}

impl Walkers {
    pub fn set_step_height(&self, scene: &mut Scene, body: u64, step_height: f32) {
        let gait = Gait {
            step_height,
            ..Gait::default()
        };
        // SAFETY: the handle is live and not shared.
        checked(unsafe { (self.set_gait)(scene.handle, body, &gait) });
    }

    pub fn walk(&self, scene: &mut Scene, body: u64, motion: Vec2) -> Footing {
        let (Vec2 { x, y }, mut footing) = (motion, Footing::default());
        // SAFETY: the handle is live and not shared, and an array with no room may be NULL.
        checked(unsafe { (self.walk)(scene.handle, body, x, y, 0, &mut footing, null_mut(), 0) });
        footing
    }

    pub fn is_crushed(&self, scene: &Scene, body: u64) -> bool {
        const PH_CRUSHED: u32 = 32;
        let mut footing = Footing::default();
        // SAFETY: the handle is live.
        checked(unsafe { (self.get_footing)(scene.handle, body, &mut footing) });
        footing.flags & PH_CRUSHED != 0
    }

    /// Returns how many walkers it moved, or `None` if it failed, as the last release can.
    pub fn drive(&self, scene: &mut Scene, body: u64, to: &Transform) -> Option<usize> {
        // SAFETY: the handle is live and not shared, and an array with no room may be NULL.
        usize::try_from(unsafe { (self.drive)(scene.handle, body, to, null_mut(), 0) }).ok()
    }
}
