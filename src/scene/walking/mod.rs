//! Walkers: characters that stand, follow the ground, take steps and ride platforms.
//!
//! This is a kinematic character controller, with the slope limit and steps of Rapier's:
//! <https://rapier.rs/javascript2d/classes/KinematicCharacterController.html>. In the air it
//! collides and slides. On the ground it follows the boundary, by a [method of our own](contour).
//!
//! | Job | Modules |
//! |---|---|
//! | What is kept on a walker | `gait`, `walkers` |
//! | What it can stand on | `controller`, `contour`, `stretch`, `reseat` |
//! | One walk | `stride`, `ground`, `air` |
//! | Moving other walkers | `drive`, `stack`, `transaction`, `crowd`, `carry`, `push` |

mod air;
mod carry;
mod contour;
mod controller;
mod crowd;
mod drive;
mod gait;
mod ground;
mod push;
mod reseat;
mod stack;
mod stretch;
mod stride;
mod transaction;
mod walkers;

pub use gait::{Footing, Gait};
pub(super) use transaction::Group;
pub(super) use walkers::{Former, Walker, Walkers};

use super::movement::{Destination, Scratch, SolidFilter, Surroundings, Trail, solid_sides};
use super::{Body, BodyHit, Scene};
use crate::budget::Budget;
use crate::error::{Result, ensure_finite};
use crate::flags::flags;
use crate::list::List;
use crate::math::Vec2;
use crate::side::Sides;
use controller::Controller;
use stride::Stride;

/// Room for this many is set aside for each walker, so that dropping through allocates nothing.
const USUAL_ONE_WAY_CONTACTS: usize = 4;

flags! {
    /// How [`Scene::walk`] walks. Join them with `|`.
    WalkFlags {
        /// A plain walk.
        NONE = 0,
        /// The one-way faces that the walker rests on let it through, until it is clear of them.
        DROP_THROUGH = 1,
        /// Also list each trigger that the path starts in or enters, as [`BodyHit::crossed`].
        TRIGGERS = 2,
        /// Measure the way across along the ground, so that slopes take longer.
        ALONG_GROUND = 4,
        /// Answer, and change nothing.
        DRY_RUN = 8,
        /// In the air, shift along up by at most [`Gait::corner_nudge`] if that gets past a wall.
        NUDGE_ACROSS = 16,
    }
}

/// What happened in a walk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walk {
    /// Where it left the walker.
    pub footing: Footing,
    /// As in a [`Movement`](super::Movement). If the walker ends standing, the last is its ground.
    pub hits: List<BodyHit>,
}

impl Scene {
    /// Makes a body a walker, or with `None` undoes that. A walker keeps its footing.
    pub fn set_gait(&mut self, body: Body, gait: Option<Gait>) -> Result<()> {
        self.bodies.get(body)?;
        if let Some(gait) = gait {
            gait.validate()?;
            if self.walkers.get(body).is_none() {
                self.reserve_walker()?;
            }
            self.walkers.set_gait(body, gait);
        } else {
            self.walkers.remove(body);
        }
        self.bodies.get_mut(body)?.is_walker = gait.is_some();
        Ok(())
    }

    pub(super) fn reserve_walker(&mut self) -> Result<()> {
        self.walkers.reserve()?;
        self.scratch.reserve()?;
        self.one_way_contacts
            .reserve(USUAL_ONE_WAY_CONTACTS * (self.walkers.count() + 1))
    }

    /// A body's gait, or `None` if it is no walker.
    pub fn gait(&self, body: Body) -> Result<Option<Gait>> {
        self.bodies.get(body)?;
        Ok(self.walkers.get(body).map(|walker| walker.gait))
    }

    /// How its last walk or drive left a body, or `None` if it is no walker. Moving its origin in
    /// any other way leaves it in the air.
    pub fn footing(&self, body: Body) -> Result<Option<Footing>> {
        let position = self.bodies.get(body)?.transform.origin;
        Ok(self.walkers.get(body).map(|walker| Footing {
            position,
            ..walker.footing
        }))
    }

    /// Takes a character one frame on. A body with no [`Gait`] gets the default one.
    ///
    /// The motion's part along up is the rise, and the rest goes across. One that stands and does not
    /// rise goes the whole way across, over slopes and steps, and never slides. In the air it goes
    /// straight: a ceiling stops a rise, and a wall only the way across. It is first freed as by
    /// [`Scene::move_body`], and carries the walkers that stand on it.
    pub fn walk(&mut self, body: Body, motion: [f32; 2], flags: WalkFlags) -> Result<Walk> {
        let mut hits = List::new();
        let footing = self.walk_into(body, motion, flags, &mut hits)?;
        Ok(Walk { footing, hits })
    }

    /// [`Scene::walk`], into an empty list that the caller keeps.
    pub(crate) fn walk_into(
        &mut self,
        body: Body,
        motion: [f32; 2],
        flags: WalkFlags,
        hits: &mut List<BodyHit>,
    ) -> Result<Footing> {
        debug_assert!(hits.is_empty());
        ensure_finite(&motion)?;
        let (is_new, is_kept) = (
            !self.bodies.get(body)?.is_walker,
            !flags.contains(WalkFlags::DRY_RUN),
        );
        if is_new && is_kept {
            self.reserve_walker()?;
        }
        let mut request = Request::new(body, (motion.into(), flags), hits);
        let mut destination = Destination::default();
        let is_planned = self.with_scratch(|scene, scratch| {
            request.plan(scene, scratch, &solid_sides, &mut destination)
        })?;
        if !is_planned {
            self.transaction(body, is_kept, |transaction| {
                transaction.walk(&mut request, &mut destination)
            })?;
        }
        if is_kept {
            self.end_walk(body, &destination, request.footing)?;
        }
        Ok(request.footing)
    }

    /// Works a walk out, and changes nothing. Gives `None` if the walker has riders.
    pub(super) fn plan_walk(
        &self,
        scratch: &mut Scratch,
        body: Body,
        order: (Vec2, WalkFlags),
        hits: &mut List<BodyHit>,
        destination: &mut Destination,
    ) -> Result<Option<Footing>> {
        let mut request = Request::new(body, order, hits);
        let is_planned = request.plan(self, scratch, &solid_sides, destination)?;
        Ok(is_planned.then_some(request.footing))
    }

    /// Puts a body where its walk ends. If it is no walker yet, there must be room for one.
    #[inline]
    pub(super) fn end_walk(
        &mut self,
        body: Body,
        destination: &Destination,
        footing: Footing,
    ) -> Result<()> {
        self.arrive(body, destination)?;
        if !std::mem::replace(&mut self.bodies.get_mut(body)?.is_walker, true) {
            self.walkers.set_gait(body, Gait::default());
        }
        self.walkers.seat(body, footing);
        Ok(())
    }
}

/// A walk that has been asked for, and its answer.
struct Request<'h> {
    body: Body,
    motion: Vec2,
    flags: WalkFlags,
    /// How far the walker's riders can rise. `None` until that has been worked out.
    headroom: Option<f64>,
    hits: &'h mut List<BodyHit>,
    footing: Footing,
}

impl<'h> Request<'h> {
    fn new(body: Body, (motion, flags): (Vec2, WalkFlags), hits: &'h mut List<BodyHit>) -> Self {
        Self {
            body,
            motion,
            flags,
            headroom: None,
            hits,
            footing: Footing::default(),
        }
    }

    /// Works the walk out, and changes nothing. Gives `false` at once if the walker has riders,
    /// whose headroom must be found first.
    fn plan(
        &mut self,
        scene: &Scene,
        scratch: &mut Scratch,
        solid_filter: SolidFilter,
        destination: &mut Destination,
    ) -> Result<bool> {
        let record = scene.bodies.get(self.body)?;
        let Some(mover) = record.placed()? else {
            destination.origin = record.origin() + self.motion;
            self.footing.position = record.placed_at(destination.origin)?.origin;
            return Ok(true);
        };
        let newcomer;
        let walker = match scene.walkers.get_after(self.body, &mut scratch.last_walker) {
            Some(walker) => walker,
            None => {
                newcomer = Walker::new(self.body, Gait::default());
                &newcomer
            }
        };
        let (budget, controller) = (
            Budget::for_query(mover.outline.faces.len()),
            Controller::new(walker, record),
        );
        let (shift, was_on) = match walker.former {
            Some(_) => scene
                .reseat(scratch, (walker, record), solid_filter, &budget)?
                .unzip(),
            None => (None, walker.footing.ground),
        };
        let mover = mover.moved(shift.unwrap_or_default());
        let mut around = Surroundings::new(scene, scratch, (record, mover), solid_filter, &budget)?;
        let mut stride = self.stride(controller);
        around.watches_triggers = self.flags.contains(WalkFlags::TRIGGERS);
        around.expect(stride.likely_way(&walker.footing))?;
        if around.has_rider && self.headroom.is_none() {
            return Ok(false);
        } else if self.flags.contains(WalkFlags::DROP_THROUGH) {
            around.drop_through()?;
        }
        let crush =
            (walker.footing.crushed).then(|| controller.crush(&around, walker.crushed_toward));
        let is_free = around.escape(crush.transpose()?, Some(self.hits))?;
        let mut trail = Trail::new(&mut around, Some(self.hits));
        trail.start_in_triggers()?;
        let ground = is_free
            .then(|| stride.run(&mut trail, was_on))
            .transpose()?
            .flatten();
        if let Some(edge) = &ground
            && trail
                .last_hit_on(edge)
                .is_none_or(|last| last.distance != trail.length as f32)
        {
            trail.report(edge)?;
        }
        let at = trail.at;
        around.end_at(at, destination)?;
        let footing = controller.footing(&mut around, ground.as_ref(), at)?;
        self.footing = Footing {
            position: record.placed_at(destination.origin)?.origin,
            sides: footing.sides | stride.sides,
            crushed: !is_free,
            ..footing
        };
        Ok(true)
    }

    #[inline]
    fn stride(&self, controller: Controller) -> Stride {
        let mut stride = Stride::new(controller, self.motion);
        stride.is_along_ground = self.flags.contains(WalkFlags::ALONG_GROUND);
        stride.nudges_across = self.flags.contains(WalkFlags::NUDGE_ACROSS);
        if let Some(room) = self.headroom.filter(|&room| room < stride.rise) {
            (stride.rise, stride.sides) = (room, Sides::TOP);
        }
        stride
    }
}
