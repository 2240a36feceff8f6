//! Walkers: characters that stand, follow the ground, take steps and ride platforms.

mod air;
mod drive;
mod gait;
mod ground;
mod ledge;
mod legs;
mod shove;
mod stack;
mod stage;
mod step;
mod stride;
mod walkers;

pub use gait::{Footing, Gait};
pub(super) use walkers::Walkers;

use super::movement::{Perch, View};
use super::{Body, BodyHit, Scene};
use crate::error::{Result, ensure_finite};
use crate::flags::flags;
use crate::list::List;
use stride::{PlannedWalk, Request};
use walkers::Walker;

/// Room for this many is set aside for each walker, so that landing allocates nothing.
const USUAL_PERCHES: usize = 4;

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
            let footing = self.walkers.get(body).map(|walker| walker.footing);
            if footing.is_none() {
                self.reserve_walker()?;
            }
            self.walkers.set(Walker {
                footing: footing.unwrap_or_default(),
                ..Walker::new(body, gait)
            });
        } else {
            self.walkers.remove(body);
        }
        self.bodies.get_mut(body)?.is_walker = gait.is_some();
        Ok(())
    }

    fn reserve_walker(&mut self) -> Result<()> {
        self.walkers.reserve()?;
        self.perches
            .reserve(USUAL_PERCHES * (self.walkers.count() + 1))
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
        ensure_finite(&motion)?;
        let record = self.bodies.get(body)?;
        let known = self.walkers.get(body).copied();
        let walker = known.unwrap_or_else(|| Walker::new(body, Gait::default()));
        let (request, mut planned) = (Request::new(&walker, motion, flags), PlannedWalk::default());
        request.walk(View::of(self), record, &mut planned)?;
        if planned.is_near_walker && self.walk_under_riders(&request, &mut planned)? {
            return Ok(Walk {
                footing: planned.footing,
                hits: planned.hits,
            });
        }
        if !flags.contains(WalkFlags::DRY_RUN) {
            if known.is_none() {
                self.reserve_walker()?;
            }
            self.perches.reserve(planned.perches.len())?;
            self.seat(
                Walker {
                    footing: planned.footing,
                    ..walker
                },
                &planned.perches,
            )?;
        }
        Ok(Walk {
            footing: planned.footing,
            hits: planned.hits,
        })
    }

    /// Puts a walker where its footing says. There must be room for it and its perches.
    fn seat(&mut self, walker: Walker, perches: &[Perch]) -> Result<()> {
        let mut transform = self.transform(walker.body)?;
        transform.origin = walker.footing.position;
        self.set_transform(walker.body, &transform)?;
        self.bodies.get_mut(walker.body)?.is_walker = true;
        self.walkers.set(walker);
        self.end_move(walker.body, perches)
    }
}
