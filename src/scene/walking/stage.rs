//! Moving several bodies in one call, which must all go back if it fails or is a dry run.

use super::Footing;
use super::legs::Legs;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::{Bounds, Transform, Vec2};
use crate::memory::TryPush;
use crate::scene::bodies::Record;
use crate::scene::movement::{Scratch, Surroundings, solid_sides};
use crate::scene::{Body, Scene};
use crate::side::Sides;

/// Each walker that takes part adds this many steps to the budget, so a row may be of any length.
const STEPS_A_ROLE: u32 = 1 << 12;

/// The walkers that take part. The scene keeps its memory between calls.
#[derive(Default)]
pub(in crate::scene) struct Cast {
    pub(super) roles: Vec<Role>,
    /// The roles that have moved and must yet push those in their way, the rearmost last.
    pub(super) queue: Vec<usize>,
    /// A stack of lists of roles.
    pub(super) lists: Vec<usize>,
}

/// One walker's part.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub body: Body,
    /// Where it was before the call.
    pub home: Transform,
    /// It needs a new footing.
    pub is_touched: bool,
    pub is_carried: bool,
    pub is_crushed: bool,
    /// It stands on the driver, or on one that does.
    pub is_in_stack: bool,
    /// What it stands on now.
    pub ground: Option<Body>,
    /// The shift that would have taken it out of the driver's way, if it was crushed.
    pub need: Vec2,
    /// The one that it ends with.
    pub footing: Footing,
    pub step: Step,
}

/// What is known of a walker within one straight step of the driver.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// Where it was, and what it stood on.
    pub start: Vec2,
    pub ground: Option<Body>,
    /// If it is near the driver, how far it would go if it were stuck to that.
    pub anchor: Option<Vec2>,
    /// The role that has carried it.
    pub carrier: Option<usize>,
    /// How far it would have gone if every other walker had made way.
    pub wanted: Vec2,
    /// It was pushed, and whether only along the ground.
    pub on_foot: Option<bool>,
    pub is_stuck: bool,
    pub is_queued: bool,
    /// How often it has pushed those in its way.
    pub turns: u8,
}

/// The walkers that make way for those that are carried or pushed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Yielding {
    All,
    Stack,
    None,
}

/// What a walker sees.
#[derive(Clone, Copy)]
pub(super) enum View {
    All,
    Only(Body, Sides),
    Without(Body),
    /// What does not make way. It also sees its `ground`, and does not see the `ghost`.
    Fixed {
        ghost: Option<Body>,
        ground: Option<Body>,
    },
}

pub(super) struct Stage<'s> {
    pub scene: &'s mut Scene,
    pub scratch: Scratch,
    pub cast: Cast,
    pub budget: Budget,
    /// The most that any look has forgiven. With less, the next could find a walker inside another.
    skin: f64,
    /// The body that moves the others, and where it was.
    pub driver: Body,
    home: Transform,
    pub yielding: Yielding,
    /// The way that the driver's origin goes in this step.
    pub heading: Vec2,
    /// Walkers are pushed straight on, and do not slide off what pushes them.
    pub is_straight: bool,
    /// Some walker has not made way for another.
    pub is_jammed: bool,
}

impl Scene {
    /// Runs a `script` that moves bodies. They stay moved if it succeeds and `is_kept`.
    pub(super) fn stage<T>(
        &mut self,
        driver: Body,
        is_kept: bool,
        script: impl FnOnce(&mut Stage) -> Result<T>,
    ) -> Result<T> {
        let mut stage = Stage {
            home: self.transform(driver)?,
            scratch: std::mem::take(&mut self.scratch),
            cast: std::mem::take(&mut self.cast),
            scene: self,
            budget: Budget::for_query(0),
            skin: 0.0,
            driver,
            yielding: Yielding::All,
            heading: Vec2::ZERO,
            is_straight: false,
            is_jammed: false,
        };
        let result = script(&mut stage);
        let ended = stage.end(is_kept && result.is_ok());
        (self.scratch, self.cast) = (stage.scratch, stage.cast);
        ended.and(result)
    }
}

impl Stage<'_> {
    /// Puts every body back, or makes its move for good. Each has been in both places, so this
    /// cannot fail.
    pub fn end(&mut self, is_kept: bool) -> Result<()> {
        let scene = &mut *self.scene;
        let mut end = |body: Body, home: Transform, role: Option<Role>| {
            (scene.walkers.get_mut(body).into_iter()).for_each(|walker| walker.role = None);
            if !is_kept {
                return scene.place(body, home).map(drop);
            }
            scene.note_placing(body, home)?;
            if let Some(role) = role.filter(|role| role.is_touched) {
                scene.walkers.seat(body, role.footing);
                if let Some(walker) = scene.walkers.get_mut(body).filter(|_| role.footing.crushed) {
                    walker.crushed_toward = role.need;
                }
            }
            Ok(())
        };
        end(self.driver, self.home, None)?;
        self.cast.queue.clear();
        self.cast.lists.clear();
        (self.cast.roles.drain(..)).try_for_each(|role| end(role.body, role.home, Some(role)))
    }

    pub fn record(&self, role: usize) -> Result<&Record> {
        self.scene.bodies.get(self.cast.roles[role].body)
    }

    /// How far a walker has gone in this step.
    pub fn gone(&self, role: usize) -> Result<Vec2> {
        Ok(self.record(role)?.origin() - self.cast.roles[role].step.start)
    }

    pub fn put(&mut self, role: usize, origin: Vec2) -> Result<()> {
        let transform = self.record(role)?.placed_at(origin)?;
        self.cast.roles[role].is_touched = true;
        self.scene
            .place(self.cast.roles[role].body, transform)
            .map(drop)
    }

    /// A walker's role, which is made if it has none.
    pub fn role(&mut self, body: Body) -> Result<usize> {
        let home = self.scene.transform(body)?;
        let walker = self.scene.walkers.get_mut(body).ok_or(Error::StaleBody)?;
        if let Some(role) = walker.role {
            return Ok(role as usize);
        }
        self.cast.roles.try_push(Role {
            body,
            home,
            is_touched: false,
            is_carried: false,
            is_crushed: false,
            is_in_stack: false,
            ground: walker.footing.ground,
            need: walker.crushed_toward,
            footing: walker.footing,
            step: Step {
                start: home.origin.into(),
                ground: walker.footing.ground,
                ..Step::default()
            },
        })?;
        self.budget.grant(STEPS_A_ROLE);
        Ok(*walker.role.insert(self.cast.roles.len() as u32 - 1) as usize)
    }

    /// Visits the roles of the `wanted` walkers that meet a body and whose boxes touch `bounds`, the
    /// earliest added first.
    pub fn each_near(
        &mut self,
        body: Body,
        bounds: &Bounds,
        wanted: impl Fn(&Scene, &Record) -> bool,
        mut visit: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let (scene, lists) = (&*self.scene, &mut self.cast.lists);
        let (filter, first) = (scene.bodies.get(body)?.filter, lists.len());
        scene.bodies_in(bounds.nearest_floats(), filter.mask, |other| {
            self.budget.spend(2)?;
            let is_other = other.id != body && other.id != self.driver;
            match other.is_walker && is_other && other.filter.meets(filter) && wanted(scene, other)
            {
                true => lists.try_push(other.id.slot() as usize),
                false => Ok(()),
            }
        })?;
        let id = |scene: &Scene, slot: usize| scene.bodies.in_slot(slot as u32).map(|it| it.id);
        lists[first..].sort_unstable_by_key(|&slot| id(scene, slot).ok());
        for index in first..lists.len() {
            let role = self.role(id(self.scene, self.cast.lists[index])?)?;
            visit(self, role)?;
        }
        self.cast.lists.truncate(first);
        Ok(())
    }

    /// Runs `query` on a walker where it is now.
    pub fn look<T: Default>(
        &mut self,
        role: usize,
        view: View,
        query: impl FnOnce(&mut Surroundings, Legs) -> Result<T>,
    ) -> Result<T> {
        let (scene, body) = (&*self.scene, self.cast.roles[role].body);
        let (record, walker) = (scene.bodies.get(body)?, scene.walkers.get(body));
        let Some((mover, walker)) = record.placed()?.zip(walker) else {
            return Ok(T::default());
        };
        let yields = |other: &Record| match self.yielding {
            Yielding::All => other.is_walker && other.id != self.driver,
            Yielding::Stack => self.cast.is_in_stack(scene, other),
            Yielding::None => false,
        };
        let sight = |other: &Record| match view {
            View::Only(body, sides) if other.id == body => sides,
            View::Only(..) => Sides::NONE,
            View::Without(ghost)
            | View::Fixed {
                ghost: Some(ghost), ..
            } if other.id == ghost => Sides::NONE,
            View::Fixed { ground, .. } if ground != Some(other.id) && yields(other) => Sides::NONE,
            _ => other.solid_sides,
        };
        self.budget.spend(16 + mover.outline.faces.len() / 4)?;
        let mut around = Surroundings::new(
            scene,
            &mut self.scratch,
            (record, mover),
            &sight,
            &self.budget,
        )?;
        around.tolerance.skin = around.skin().max(self.skin);
        let answer = query(&mut around, Legs::new(walker, record));
        self.skin = around.skin();
        answer
    }

    /// Puts a walker whose shape has changed back on its ground, before that moves.
    pub fn reseat(&mut self, role: usize) -> Result<()> {
        let (scene, body) = (&*self.scene, self.cast.roles[role].body);
        let Some(walker) = scene
            .walkers
            .get(body)
            .filter(|walker| walker.former.is_some())
        else {
            return Ok(());
        };
        let record = scene.bodies.get(body)?;
        let seat = scene.reseat(
            &mut self.scratch,
            (walker, record),
            &solid_sides,
            &self.budget,
        )?;
        self.put(
            role,
            record.origin() + seat.map_or(Vec2::ZERO, |(shift, _)| shift),
        )?;
        self.cast.roles[role].ground = seat.map(|(_, ground)| ground);
        Ok(())
    }

    /// Finds a new footing for each walker that needs one.
    pub fn settle(&mut self) -> Result<()> {
        for index in 0..self.cast.roles.len() {
            let role = self.cast.roles[index];
            if role.is_touched {
                self.cast.roles[index].footing = self.look(index, View::All, |around, legs| {
                    let stance = legs.stance(around, Vec2::ZERO, role.ground)?;
                    Ok(Footing {
                        crushed: role.is_crushed
                            || role.footing.crushed && around.is_sunk(Vec2::ZERO)?,
                        ..legs.footing(around, stance.map(|it| it.edge).as_ref(), Vec2::ZERO)?
                    })
                })?;
            }
        }
        Ok(())
    }
}

impl Cast {
    pub(super) fn is_in_stack(&self, scene: &Scene, body: &Record) -> bool {
        let role = body.is_walker.then(|| scene.walkers.get(body.id)?.role);
        role.flatten()
            .is_some_and(|role| self.roles[role as usize].is_in_stack)
    }
}
