//! The mover.

use super::contacts::{ph_body, ph_hit};
use super::pointers::{Output, OutputArray, required, size_t};
use super::scene::ph_scene;
use super::side::ph_side;
use super::status::{PH_DROP_THROUGH, PH_NO_SLIDE, PH_TRIGGERS, answer, join_flags};
use crate::{Body, BodyHit, List, MoveFlags};

/// The hits that the latest move, walk or drive had no room for. It changed the scene, so it
/// cannot be asked again as a query can.
#[derive(Default)]
pub(super) struct RemainingHits {
    hits: List<BodyHit>,
    /// How many of them the caller has had.
    written: usize,
}

impl RemainingHits {
    /// Writes as many hits as fit, keeps the rest, and gives how many there are.
    #[inline]
    pub fn deliver(&mut self, hits: List<BodyHit>, out: OutputArray<ph_hit>) -> i32 {
        let written = out.room();
        let count = out.write_first(&hits, ph_hit::from);
        match hits.len() > written {
            true => *self = Self { hits, written },
            false => self.clear(),
        }
        count
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.hits.is_empty() {
            *self = Self::default();
        }
    }
}

/// Frees a body if it starts in something solid, then moves it by (dx, dy) as far as the bodies
/// that it meets allow. At each hit it drops the rest of the motion's part along the normal and
/// goes on. It never tunnels, and never catches on the seam between two bodies. It stops rather than
/// slide against (dx, dy). Read where it ends with ph_scene_get_transform().
/// `flags` may hold PH_NO_SLIDE, PH_DROP_THROUGH and PH_TRIGGERS. For a character, see ph_scene_walk().
///
/// A way out is a translation, no longer than the diagonal of the mover's bounds, that passes through
/// no solid. Between faces that squeeze the mover, it is at most four times the squeeze. With none it
/// is wedged: it stays put, and its hits carry PH_STARTED_INSIDE. No other hit of a move does.
///
/// `sides`, which may be NULL, gets the mover's own sides that were blocked or pushed: an upright
/// mover that presses on the ground gets PH_SIDE_BOTTOM. They turn and flip with it. For sides on
/// the screen, give a hit's normal to ph_hit_side() with angle 0 and PH_NORMAL_INWARD.
///
/// Returns how many hits there were, or an error, and writes the first `capacity`; the move happens
/// whatever that is, and ph_scene_remaining_hits() lists the rest. Hits come in the order met, pushes
/// first. `body` is the obstacle, `other_body` the mover, `distance` the path so far and `fraction`
/// the share of the motion used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ph_scene_move(
    scene: Option<&mut ph_scene>,
    body: ph_body,
    dx: f32,
    dy: f32,
    flags: u32,
    sides: *mut ph_side,
    out: *mut ph_hit,
    capacity: size_t,
) -> i32 {
    answer(|| {
        let ph_scene(scene, remaining) = required(scene)?;
        // SAFETY: the caller gives room for `capacity` hits, and `sides` is NULL or valid.
        let (sides, out) = unsafe { (Output::new(sides).ok(), OutputArray::new(out, capacity)?) };
        let meanings = [
            (PH_NO_SLIDE, MoveFlags::NO_SLIDE),
            (PH_DROP_THROUGH, MoveFlags::DROP_THROUGH),
            (PH_TRIGGERS, MoveFlags::TRIGGERS),
        ];
        let movement = scene.move_with(
            Body::from_bits(body),
            [dx, dy],
            join_flags(flags, meanings)?,
        )?;
        if let Some(sides) = sides {
            sides.write(movement.sides.bits());
        }
        Ok(remaining.deliver(movement.hits, out))
    })
}

/// Lists the hits that did not fit in the `capacity` of the scene's latest move, walk or drive, in
/// their order. Returns how many there are, or an error, and writes the first `capacity`.
///
/// They stay until another of those three succeeds, a dry run included. They are no part of the scene's
/// state: a clone has none, and nor has the target of ph_scene_copy().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ph_scene_remaining_hits(
    scene: Option<&ph_scene>,
    out: *mut ph_hit,
    capacity: size_t,
) -> i32 {
    answer(|| {
        let RemainingHits { hits, written } = &required(scene)?.1;
        // SAFETY: the caller gives room for `capacity` hits.
        let out = unsafe { OutputArray::new(out, capacity) }?;
        Ok(out.write_first(&hits[*written..], ph_hit::from))
    })
}
