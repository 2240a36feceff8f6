//! Scenes and their bodies.

use super::contacts::ph_body;
use super::pointers::{Output, input_array, into_handle, required, size_t};
use super::polygon::ph_polygon;
use super::side::ph_side;
use super::status::{or_zero, ph_status, status};
use super::transform::{copy, ph_transform, read};
use crate::{Body, Error, Scene, Sides};

/// The most bodies that a scene holds at once: 2^22.
pub const PH_MAX_BODIES: u32 = 4194304;
const _: () = assert!(PH_MAX_BODIES as usize == crate::MAX_BODIES);

/// Bodies, each a polygon with a transform, and the queries that look at all of them.
///
/// A ph_body belongs to the scene that gave it out. One that has been removed, or 0, gives
/// PH_ERR_STALE_BODY for ever.
pub struct ph_scene(pub(super) Scene);

/// Makes an empty scene, or returns NULL when out of memory.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_new() -> Option<Box<ph_scene>> {
    or_zero(|| into_handle(ph_scene(Scene::new())))
}

/// Frees a scene and its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_free(scene: Option<Box<ph_scene>>) {
    drop(scene);
}

/// How many bodies there are.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_body_count(scene: Option<&ph_scene>) -> size_t {
    scene.map_or(0, |scene| scene.0.body_count())
}

/// Adds a body, and writes its id. The body keeps the polygon as it is now, so the caller may edit
/// or free the handle. Bodies made from one polygon share one copy of its storage and indexes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ph_scene_add(
    scene: Option<&mut ph_scene>,
    polygon: Option<&ph_polygon>,
    transform: *const ph_transform,
    out: *mut ph_body,
) -> ph_status {
    status(|| {
        let (scene, polygon) = (&mut required(scene)?.0, &required(polygon)?.0);
        // SAFETY: each pointer is NULL or valid.
        let (at, out) = unsafe { (copy(transform), Output::new(out)?) };
        out.write(scene.add(polygon, &at.unwrap_or_default())?.bits());
        Ok(())
    })
}

/// Removes a body.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_remove(scene: Option<&mut ph_scene>, body: ph_body) -> ph_status {
    status(|| Ok(required(scene)?.0.remove(Body::from_bits(body))?))
}

/// Gives a body another shape, kept as ph_scene_add() keeps it.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_set_polygon(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    polygon: Option<&ph_polygon>,
) -> ph_status {
    status(|| {
        Ok(required(scene)?
            .0
            .set_polygon(Body::from_bits(body), &required(polygon)?.0)?)
    })
}

/// Puts a body somewhere, whatever is in the way. ph_scene_move() respects obstacles.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_set_transform(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    transform: Option<&ph_transform>,
) -> ph_status {
    status(|| {
        Ok(required(scene)?
            .0
            .set_transform(Body::from_bits(body), &read(transform).unwrap_or_default())?)
    })
}

/// ph_scene_set_transform() for `count` bodies, each with its own transform: all of them, or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ph_scene_set_transforms(
    scene: Option<&mut ph_scene>,
    bodies: *const ph_body,
    transforms: *const ph_transform,
    count: size_t,
) -> ph_status {
    status(|| {
        let scene = &mut required(scene)?.0;
        // SAFETY: both of the caller's arrays have `count` items.
        let (bodies, transforms) =
            unsafe { (input_array(bodies, count)?, input_array(transforms, count)?) };
        let places = bodies.iter().zip(transforms);
        Ok(scene.place_all(
            places.map(|(&body, transform)| (Body::from_bits(body), transform.into())),
        )?)
    })
}

/// Writes where a body is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ph_scene_get_transform(
    scene: Option<&ph_scene>,
    body: ph_body,
    out: *mut ph_transform,
) -> ph_status {
    status(|| {
        // SAFETY: the pointer is NULL or valid.
        let out = unsafe { Output::new(out) }?;
        out.write(required(scene)?.0.transform(Body::from_bits(body))?.into());
        Ok(())
    })
}

/// A body with a higher order is nearer the top. Among equals, the latest added is. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_set_order(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    order: f32,
) -> ph_status {
    status(|| Ok(required(scene)?.0.set_order(Body::from_bits(body), order)?))
}

/// Sets the layers that a body is on (default 1) and the layers that it meets (default all).
///
/// A query sees a body when layers & the query's mask is not 0. Two bodies meet when that holds
/// for each one's layers and the other's mask.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_set_filter(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    layers: u64,
    mask: u64,
) -> ph_status {
    status(|| {
        Ok(required(scene)?
            .0
            .set_filter(Body::from_bits(body), layers, mask)?)
    })
}

/// Sets the sides of a body that block a mover; they turn with it. The default is PH_SIDE_ALL.
/// PH_SIDE_TOP makes a one-way platform, and PH_SIDE_NONE a trigger, which ph_scene_move() does not
/// report. Every other query sees every side.
///
/// A partly solid body ignores a mover that starts inside it, unless its own latest change of
/// transform carried a solid side into the mover. Then it pushes the mover out by that side, so a
/// rising platform lifts.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_set_solid_sides(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    sides: ph_side,
) -> ph_status {
    status(|| {
        let scene = &mut required(scene)?.0;
        Ok(scene.set_solid_sides(
            Body::from_bits(body),
            Sides::from_bits(sides).ok_or(Error::Argument)?,
        )?)
    })
}

/// Keeps a number of the caller's with a body, such as an entity id or a pointer. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn ph_scene_set_user_data(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    data: u64,
) -> ph_status {
    status(|| {
        Ok(required(scene)?
            .0
            .set_user_data(Body::from_bits(body), data)?)
    })
}

/// Writes the number given to ph_scene_set_user_data().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ph_scene_get_user_data(
    scene: Option<&ph_scene>,
    body: ph_body,
    out: *mut u64,
) -> ph_status {
    status(|| {
        // SAFETY: the pointer is NULL or valid.
        let out = unsafe { Output::new(out) }?;
        out.write(required(scene)?.0.user_data(Body::from_bits(body))?);
        Ok(())
    })
}
