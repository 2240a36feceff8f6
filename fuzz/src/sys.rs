//! `polyhit.h`, with references where a pointer names one thing, so that most calls are safe.

#![allow(non_camel_case_types)]

use std::ffi::c_char;

pub const OK: i32 = 0;
pub const HIT: i32 = 1;
pub const ERR_LIMIT: i32 = -5;
pub const ERR_STALE_BODY: i32 = -7;
pub const ERR_SYNTAX: i32 = -8;
pub const ERR_INTERNAL: i32 = -9;
pub const OUTSIDE: i32 = 0;
pub const INSIDE: i32 = 1;
pub const BOUNDARY: i32 = 2;
pub const Y_DOWN: u32 = 1;
pub const EVEN_ODD: u32 = 2;
pub const NORMAL_INWARD: u32 = 4;
pub const NO_SLIDE: u32 = 8;
pub const SOLID_ONLY: u32 = 16;
pub const DROP_THROUGH: u32 = 32;
pub const DRY_RUN: u32 = 64;
pub const TRIGGERS: u32 = 128;
pub const ALONG_GROUND: u32 = 256;
pub const NUDGE_ACROSS: u32 = 1024;
pub const FIRST_ONLY: u32 = 512;
pub const STARTED_INSIDE: u32 = 1;
pub const NOT_SHORTEST: u32 = 2;
pub const CROSSED: u32 = 16;
pub const CRUSHED: u32 = 32;
pub const CARRIED: u32 = 64;
pub const SIDE_BOTTOM: u32 = 8;
pub const SIDE_ALL: u32 = 15;
pub const SIDE_UPWARD: u32 = 32;
pub const MAX_VERTICES: u32 = 1 << 24;

#[repr(C)]
pub struct ph_polygon([u8; 0]);

#[repr(C)]
pub struct ph_scene([u8; 0]);

pub type Transform = [f32; 6];

pub const IDENTITY: Transform = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    pub body: u64,
    pub other_body: u64,
    pub point: [f32; 2],
    pub normal: [f32; 2],
    pub distance: f32,
    pub fraction: f32,
    pub side: u32,
    pub other_side: u32,
    pub edge: u32,
    pub other_edge: u32,
    pub flags: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gait {
    pub up: [f32; 2],
    pub max_slope: f32,
    pub step_height: f32,
    pub corner_nudge: f32,
    pub reserved: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footing {
    pub ground: u64,
    pub position: [f32; 2],
    pub normal: [f32; 2],
    pub sides: u32,
    pub flags: u32,
}

/// dx, dy and radians.
pub type Motion = [f32; 3];

type Shape<'a> = Option<&'a ph_polygon>;
type ShapeMut<'a> = Option<&'a mut ph_polygon>;
type Scene<'a> = Option<&'a ph_scene>;
type SceneMut<'a> = Option<&'a mut ph_scene>;
type Place<'a> = Option<&'a Transform>;

#[rustfmt::skip]
unsafe extern "C" {
    pub safe fn ph_version() -> u32;
    pub safe fn ph_status_message(status: i32) -> *const c_char;
    pub safe fn ph_transform_make(x: f32, y: f32, radians: f32, scale_x: f32, scale_y: f32, out: &mut Transform) -> i32;
    pub safe fn ph_hit_side(x: f32, y: f32, radians: f32, flags: u32) -> u32;
    pub safe fn ph_transform_hit_side(at: Place, x: f32, y: f32, flags: u32) -> u32;

    pub safe fn ph_polygon_new(flags: u32) -> ShapeMut<'static>;
    pub safe fn ph_polygon_new_circle(x: f32, y: f32, radius: f32, flags: u32) -> ShapeMut<'static>;
    pub safe fn ph_polygon_new_capsule(x0: f32, y0: f32, x1: f32, y1: f32, radius: f32, flags: u32) -> ShapeMut<'static>;
    pub safe fn ph_polygon_clone(p: Shape) -> ShapeMut<'static>;
    pub safe fn ph_polygon_free(p: ShapeMut<'static>);
    pub safe fn ph_polygon_add_vertex(p: ShapeMut, x: f32, y: f32, z: f32) -> i32;
    pub fn ph_polygon_add_vertices(p: ShapeMut, coords: *const f32, count: usize, components: u32, stride: usize) -> i32;
    pub safe fn ph_polygon_begin_ring(p: ShapeMut) -> i32;
    pub safe fn ph_polygon_begin_hole(p: ShapeMut) -> i32;
    pub safe fn ph_polygon_begin_line(p: ShapeMut) -> i32;
    pub safe fn ph_polygon_set_radius(p: ShapeMut, radius: f32) -> i32;
    pub safe fn ph_polygon_radius(p: Shape) -> f32;
    pub safe fn ph_polygon_ring_is_line(p: Shape, index: usize) -> i32;
    pub safe fn ph_polygon_set_vertex(p: ShapeMut, index: usize, x: f32, y: f32, z: f32) -> i32;
    pub safe fn ph_polygon_clear(p: ShapeMut) -> i32;
    pub safe fn ph_polygon_vertex_count(p: Shape) -> usize;
    pub safe fn ph_polygon_ring_count(p: Shape) -> usize;
    pub safe fn ph_polygon_get_vertex(p: Shape, index: usize, out: &mut [f32; 3]) -> i32;
    pub fn ph_polygon_get_vertices(p: Shape, first: usize, count: usize, out: *mut f32, components: u32, stride: usize) -> i32;
    pub safe fn ph_polygon_get_ring(p: Shape, index: usize, first: &mut usize, count: &mut usize, is_hole: &mut i32) -> i32;
    pub safe fn ph_polygon_bounds(p: Shape, at: Place, out: &mut [f32; 4]) -> i32;
    pub safe fn ph_polygon_prepare(p: Shape) -> i32;
    pub safe fn ph_polygon_add_box(p: ShapeMut, min_x: f32, min_y: f32, max_x: f32, max_y: f32) -> i32;
    pub safe fn ph_polygon_add_ellipse(p: ShapeMut, x: f32, y: f32, radius_x: f32, radius_y: f32, segments: u32) -> i32;
    pub fn ph_polygon_add_sprite(p: ShapeMut, alpha: *const u8, width: u32, height: u32, pixel_stride: usize, row_stride: usize, threshold: u32, tolerance: f32) -> i32;
    pub fn ph_polygon_add_svg_path(p: ShapeMut, data: *const c_char, length: usize, tolerance: f32, error_offset: Option<&mut usize>) -> i32;
    pub fn ph_syntax_message(data: *const c_char, length: usize, error_offset: usize, out: *mut c_char, capacity: usize) -> i32;

    pub safe fn ph_polygon_outline(p: Shape, at: Place, offset: f32, tolerance: f32, out: ShapeMut) -> i32;
    pub safe fn ph_polygon_combine(a: ShapeMut, b: Shape, b_in_a: Place, operation: u32, tolerance: f32) -> i32;
    pub safe fn ph_polygon_convex_pieces(p: Shape, max_vertices: u32, out: ShapeMut) -> i32;
    pub safe fn ph_polygon_count_islands(p: Shape, out: &mut usize) -> i32;
    pub safe fn ph_polygon_get_island(p: Shape, index: usize, out: ShapeMut) -> i32;
    pub safe fn ph_polygon_measure(p: Shape, at: Place, out: &mut [f32; 5]) -> i32;
    pub safe fn ph_polygon_deepest_point(p: Shape, tolerance: f32, out: &mut [f32; 3]) -> i32;

    pub safe fn ph_polygon_contains(p: Shape, at: Place, x: f32, y: f32) -> i32;
    pub safe fn ph_polygon_locate(p: Shape, at: Place, x: f32, y: f32) -> i32;
    pub fn ph_polygon_contains_many(p: Shape, at: Place, points: *const f32, count: usize, stride: usize, out: *mut u8) -> i32;
    pub safe fn ph_polygon_closest(p: Shape, at: Place, x: f32, y: f32, max_distance: f32, out: &mut Hit) -> i32;
    pub safe fn ph_polygon_raycast(p: Shape, at: Place, x: f32, y: f32, dx: f32, dy: f32, radius: f32, out: &mut Hit) -> i32;
    pub safe fn ph_polygon_contact(a: Shape, a_at: Place, b: Shape, b_at: Place, max_distance: f32, out: &mut Hit) -> i32;
    pub safe fn ph_polygon_sweep(a: Shape, a_at: Place, b: Shape, b_at: Place, dx: f32, dy: f32, out: &mut Hit) -> i32;
    pub safe fn ph_polygon_overlaps(a: Shape, a_at: Place, b: Shape, b_at: Place) -> i32;
    pub safe fn ph_polygon_covers(a: Shape, a_at: Place, b: Shape, b_at: Place) -> i32;
    pub fn ph_polygon_contact_points(a: Shape, a_at: Place, b: Shape, b_at: Place, max_distance: f32, out: *mut Hit, capacity: usize) -> i32;
    pub safe fn ph_polygon_impact(a: Shape, a_at: Place, a_motion: Option<&Motion>, b: Shape, b_at: Place, b_motion: Option<&Motion>, out: &mut Hit) -> i32;
    pub safe fn ph_polygon_hit_side(p: Shape, at: Place, x: f32, y: f32) -> u32;

    pub safe fn ph_scene_new() -> SceneMut<'static>;
    pub safe fn ph_scene_free(s: SceneMut<'static>);
    pub safe fn ph_scene_body_count(s: Scene) -> usize;
    pub safe fn ph_scene_add(s: SceneMut, p: Shape, at: Place, out: &mut u64) -> i32;
    pub safe fn ph_scene_remove(s: SceneMut, body: u64) -> i32;
    pub safe fn ph_scene_set_polygon(s: SceneMut, body: u64, p: Shape) -> i32;
    pub safe fn ph_scene_set_transform(s: SceneMut, body: u64, at: Place) -> i32;
    pub fn ph_scene_set_transforms(s: SceneMut, bodies: *const u64, places: *const Transform, count: usize) -> i32;
    pub safe fn ph_scene_get_transform(s: Scene, body: u64, out: &mut Transform) -> i32;
    pub safe fn ph_scene_set_order(s: SceneMut, body: u64, order: f32) -> i32;
    pub safe fn ph_scene_set_filter(s: SceneMut, body: u64, layers: u64, mask: u64) -> i32;
    pub safe fn ph_scene_set_solid_sides(s: SceneMut, body: u64, sides: u32) -> i32;
    pub safe fn ph_scene_set_user_data(s: SceneMut, body: u64, data: u64) -> i32;
    pub safe fn ph_scene_get_user_data(s: Scene, body: u64, out: &mut u64) -> i32;
    pub safe fn ph_scene_get_polygon(s: Scene, body: u64, out: ShapeMut) -> i32;
    pub safe fn ph_scene_get_order(s: Scene, body: u64, out: &mut f32) -> i32;
    pub safe fn ph_scene_get_filter(s: Scene, body: u64, layers: &mut u64, mask: &mut u64) -> i32;
    pub safe fn ph_scene_get_solid_sides(s: Scene, body: u64, out: &mut u32) -> i32;
    pub fn ph_scene_bodies(s: Scene, out: *mut u64, capacity: usize) -> i32;
    pub safe fn ph_scene_raycast(s: Scene, x: f32, y: f32, dx: f32, dy: f32, radius: f32, mask: u64, ignore: u64, out: &mut Hit) -> i32;
    pub fn ph_scene_pick(s: Scene, x: f32, y: f32, radius: f32, mask: u64, out: *mut u64, capacity: usize) -> i32;
    pub fn ph_scene_pick_many(s: Scene, points: *const f32, count: usize, stride: usize, mask: u64, out: *mut u64) -> i32;
    pub fn ph_scene_overlaps(s: Scene, p: Shape, at: Place, mask: u64, out: *mut u64, capacity: usize) -> i32;
    pub fn ph_scene_contacts(s: Scene, out: *mut Hit, capacity: usize) -> i32;
    pub fn ph_scene_body_contacts(s: Scene, body: u64, max_distance: f32, out: *mut Hit, capacity: usize) -> i32;
    pub safe fn ph_scene_find_failing_pair(s: Scene, max_distance: f32, body: &mut u64, other_body: &mut u64) -> i32;
    pub fn ph_scene_raycast_all(s: Scene, x: f32, y: f32, dx: f32, dy: f32, radius: f32, mask: u64, ignore: u64, flags: u32, out: *mut Hit, capacity: usize) -> i32;
    pub fn ph_scene_sweep(s: Scene, p: Shape, at: Place, dx: f32, dy: f32, mask: u64, ignore: u64, flags: u32, out: *mut Hit, capacity: usize) -> i32;
    pub safe fn ph_scene_closest(s: Scene, x: f32, y: f32, max_distance: f32, mask: u64, ignore: u64, out: &mut Hit) -> i32;
    pub safe fn ph_scene_update_events(s: SceneMut, max_distance: f32) -> i32;
    pub fn ph_scene_events(s: Scene, out: *mut Hit, capacity: usize) -> i32;
    pub safe fn ph_scene_clone(s: Scene) -> SceneMut<'static>;
    pub safe fn ph_scene_copy(to: SceneMut, from: Scene) -> i32;
    pub fn ph_scene_move(s: SceneMut, body: u64, dx: f32, dy: f32, flags: u32, sides: Option<&mut u32>, out: *mut Hit, capacity: usize) -> i32;
    pub safe fn ph_scene_set_gait(s: SceneMut, body: u64, gait: Option<&Gait>) -> i32;
    pub safe fn ph_scene_get_gait(s: Scene, body: u64, out: &mut Gait) -> i32;
    pub safe fn ph_scene_get_footing(s: Scene, body: u64, out: &mut Footing) -> i32;
    pub fn ph_scene_walk(s: SceneMut, body: u64, dx: f32, dy: f32, flags: u32, footing: Option<&mut Footing>, out: *mut Hit, capacity: usize) -> i32;
    pub fn ph_scene_remaining_hits(s: Scene, out: *mut Hit, capacity: usize) -> i32;
    pub fn ph_scene_drive(s: SceneMut, body: u64, to: Place, out: *mut Hit, capacity: usize) -> i32;
}

/// Checks that a call is refused exactly when its arguments are bad, unless it is past a limit.
/// Gives whether it went through.
#[track_caller]
pub fn went_through(status: i32, is_valid: bool) -> bool {
    assert_ne!(status, ERR_INTERNAL);
    let is_fair = status == ERR_LIMIT || (status >= 0) == is_valid;
    assert!(is_fair, "status {status} for arguments valid: {is_valid}");
    status >= 0
}

pub fn all_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}
