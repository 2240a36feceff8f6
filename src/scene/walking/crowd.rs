//! One straight step of the driver, and all that it does to the walkers around it.
//!
//! Riders are carried first, each pile as one. Then each body that has moved, from the back to the
//! front, pushes those in its way, and those see no other walkers. That takes one visit to each.
//!
//! Walkers that slide off each other may end in a knot, so then all go back and are pushed straight
//! on. If that jams too there is no room, and they come again from the front with every other in sight.

use super::drive::MAX_TURN;
use super::push::Pusher;
use super::stage::{Stage, Step, View, Yielding};
use crate::error::Result;
use crate::math::{Affine, Bounds, Transform, Vec2};
use crate::memory::TryPush;
use crate::side::Sides;

/// A walker that is moved again after it has pushed others does so again, at most this often.
const MOST_TURNS: u8 = 8;

/// In a jam, each walker tries this often, in case those in its way have moved since.
const MOST_TRIES: usize = 3;

impl Stage<'_> {
    /// Takes the driver to a transform that is turned by `radians`, passing over `swept`.
    pub fn step(&mut self, to: &Transform, radians: f64, swept: &Bounds) -> Result<()> {
        let record = self.scene.bodies.get(self.driver)?;
        let (driver, from) = (self.driver, Affine::from(&record.transform));
        let pusher = Pusher {
            body: driver,
            sides: record.solid_sides,
        };
        self.heading = Vec2::from(to.origin) - from.origin;
        for role in 0..self.cast.roles.len() {
            self.cast.roles[role].step = Step {
                start: self.record(role)?.origin(),
                ground: self.cast.roles[role].ground,
                ..Step::default()
            };
        }
        let is_near = |_: &_, _: &_| pusher.sides != Sides::NONE;
        self.each_near(driver, swept, is_near, |stage, role| {
            let grip = (radians != 0.0)
                .then(|| stage.grip(role, pusher))
                .transpose()?;
            let turned = grip.map(|grip| Affine::from(to).apply(from.inverse().apply(grip)) - grip);
            stage.cast.roles[role].step.anchor = Some(turned.unwrap_or(stage.heading));
            Ok(())
        })?;
        self.scene.place(driver, *to)?;

        let near = 0..self.cast.roles.len();
        self.make_way(pusher, radians, false)?;
        if self.is_jammed && self.yielding == Yielding::All {
            self.make_way(pusher, radians, true)?;
            if self.is_jammed || self.cast.roles.iter().any(|role| role.step.is_stuck) {
                self.make_way(pusher, radians, false)?;
                self.come_again()?;
            }
        }
        self.is_straight = false;
        for role in near {
            if self.cast.roles[role].step.is_stuck
                && pusher.sides.contains(Sides::ALL)
                && let Some(anchor) = self.anchor(role)?
                && let Some((need, _)) = self.need(role, pusher, anchor, 2.0)?
            {
                let role = &mut self.cast.roles[role];
                (role.is_crushed, role.is_touched, role.need) = (true, true, need);
            }
        }
        Ok(())
    }

    /// Carries and pushes the walkers, from where they were when the step began.
    fn make_way(&mut self, pusher: Pusher, radians: f64, is_straight: bool) -> Result<()> {
        (self.is_straight, self.is_jammed) = (is_straight, false);
        let (driver, near) = (self.driver, 0..self.cast.roles.len());
        for role in near.clone() {
            self.put_back(role)?;
            let Step {
                start,
                ground,
                anchor,
                ..
            } = self.cast.roles[role].step;
            self.cast.roles[role].step = Step {
                start,
                ground,
                anchor,
                ..Step::default()
            };
        }
        let ghost = (self.yielding != Yielding::None).then_some(driver);
        for role in near.clone() {
            let Some(anchor) = self.cast.roles[role].step.anchor else {
                continue;
            };
            let rides = self.cast.roles[role].ground == Some(driver);
            self.cast.roles[role].is_touched |= rides || self.cast.roles[role].footing.crushed;
            let ride = rides.then(|| self.carry(role, driver, anchor, radians, ghost));
            self.cast.roles[role].step.anchor = Some(match ride.transpose()?.flatten() {
                Some((seat, _)) => self.carry_stack(role, ghost).and(Ok(seat))?,
                None if radians != 0.0 => self.clear_of(role, pusher, anchor)?,
                None => anchor,
            });
        }
        for role in near.clone() {
            if let Some(anchor) = self.anchor(role)?
                && !self.cast.roles[role].is_crushed
                && self.yields(role)
            {
                self.cast.roles[role].step.is_stuck = !self.push(role, pusher, anchor)?;
            }
        }
        while let Some(role) = self.cast.queue.pop() {
            self.pass_on(role)?;
        }
        Ok(())
    }

    fn put_back(&mut self, role: usize) -> Result<()> {
        self.cast.roles[role].ground = self.cast.roles[role].step.ground;
        match self.gone(role)? == Vec2::ZERO {
            true => Ok(()),
            false => self.put(role, self.cast.roles[role].step.start),
        }
    }

    /// From where a walker is now, if it is near the driver and has not simply gone with it.
    fn anchor(&self, role: usize) -> Result<Option<Vec2>> {
        let (anchor, gone) = (self.cast.roles[role].step.anchor, self.gone(role)?);
        Ok(anchor
            .map(|anchor| anchor - gone)
            .filter(|&anchor| anchor != Vec2::ZERO))
    }

    fn yields(&self, role: usize) -> bool {
        match self.yielding {
            Yielding::All => true,
            Yielding::Stack => self.cast.roles[role].is_in_stack,
            Yielding::None => false,
        }
    }

    /// The point of a turning body that a walker goes with.
    fn grip(&mut self, role: usize, Pusher { body, sides }: Pusher) -> Result<Vec2> {
        let seat = self.look(role, View::Only(body, sides), |around, legs| {
            let seat = legs.seat(around, Vec2::ZERO, Some(body))?;
            seat.map(|edge| around.contact_point(&edge, Vec2::ZERO))
                .transpose()
        })?;
        let walker = self.record(role)?;
        Ok(match seat {
            Some(seat) => walker.origin() + seat,
            None => (self
                .scene
                .bodies
                .get(body)?
                .contact(walker, f32::INFINITY)?)
            .map_or(walker.origin(), |nearest| nearest.hit.point.into()),
        })
    }

    /// A walker does not turn with its anchor, which may so be a little way inside the pusher.
    fn clear_of(&mut self, role: usize, pusher: Pusher, anchor: Vec2) -> Result<Vec2> {
        let at = anchor - self.gone(role)?;
        let shift = self.look(role, View::Only(pusher.body, pusher.sides), |around, _| {
            let most = around.size() * MAX_TURN * 2.0;
            around.with(around.scene.bodies.get(pusher.body)?, at, |pair| {
                let push = pair.is_sunk()?.then(|| pair.push(None)).transpose()?;
                let push = push.filter(|push| {
                    push.length <= most && pair.a.is_among(pusher.sides, push.normal)
                });
                Ok(push.map(|push| push.shift))
            })
        })?;
        Ok(anchor + shift.unwrap_or_default())
    }

    /// How far along the way of the step a walker started.
    fn lead(&self, role: usize) -> f64 {
        let Step { start, anchor, .. } = self.cast.roles[role].step;
        start.dot(if self.heading == Vec2::ZERO {
            anchor.unwrap_or_default()
        } else {
            self.heading
        })
    }

    /// Lines a walker up to push those in its way. Gives `false` if it has had all of its turns.
    pub fn enqueue(&mut self, role: usize) -> Result<bool> {
        let step = &mut self.cast.roles[role].step;
        if step.turns >= MOST_TURNS {
            self.is_jammed = true;
            return Ok(false);
        } else if !std::mem::replace(&mut step.is_queued, true) {
            let lead = self.lead(role);
            let place = self
                .cast
                .queue
                .partition_point(|&other| self.lead(other) > lead);
            self.budget.spend((self.cast.queue.len() - place) / 256)?;
            self.cast.queue.try_reserve(1)?;
            self.cast.queue.insert(place, role);
        }
        Ok(true)
    }

    /// Moves the walkers that a walker carries or is in the way of.
    fn pass_on(&mut self, role: usize) -> Result<()> {
        let step = &mut self.cast.roles[role].step;
        (step.is_queued, step.turns) = (false, step.turns + 1);
        if step.on_foot.is_some() {
            self.carry_stack(role, None)?;
        }
        let (record, gone) = (self.record(role)?, self.gone(role)?);
        let (body, own, swept) = (record.id, record.solid_sides, record.bounds()?.swept(-gone));
        self.each_near(
            body,
            &swept,
            |_, _| true,
            |stage, other| {
                let anchor = gone - stage.gone(other)?;
                // Whatever its own sides, it cannot go into a solid, other than one that it carries.
                let is_rider = stage.cast.roles[other].ground == Some(body);
                let sides = if stage.record(other)?.is_solid() && !is_rider {
                    Sides::ALL
                } else {
                    own
                };
                if anchor == Vec2::ZERO || sides == Sides::NONE || !stage.yields(other) {
                    return Ok(());
                }
                let pusher = Pusher { body, sides };
                let is_clear = match stage.cast.roles[other].step.turns {
                    // The one that has gone further does the pushing.
                    _ if stage.is_straight && anchor.dot(gone) > 0.0 => {
                        stage.push(other, pusher, anchor)?
                    }
                    _ if stage.is_straight && stage.cast.roles[other].step.is_queued => true,
                    0 if !stage.is_straight => stage.push(other, pusher, anchor)?,
                    _ => stage.need(other, pusher, anchor, 1.0)?.is_none(),
                };
                stage.is_jammed |= !is_clear && sides.contains(Sides::ALL);
                Ok(())
            },
        )
    }

    /// Puts every walker back, and takes each as far as the others allow toward where it was.
    fn come_again(&mut self) -> Result<()> {
        let (mut order, view) = (
            std::mem::take(&mut self.cast.queue),
            View::Without(self.driver),
        );
        for role in 0..self.cast.roles.len() {
            self.cast.roles[role].step.wanted = self.gone(role)?;
            if self.cast.roles[role].step.wanted != Vec2::ZERO {
                self.put_back(role)?;
                order.try_push(role)?;
            }
        }
        order.sort_unstable_by(|&a, &b| self.lead(b).total_cmp(&self.lead(a)).then(a.cmp(&b)));
        for _ in 0..MOST_TRIES {
            let mut has_moved = false;
            for &role in &order {
                let (step, gone) = (self.cast.roles[role].step, self.gone(role)?);
                match step.on_foot {
                    _ if gone == step.wanted => {}
                    Some(true) if !self.cast.roles[role].is_carried => {
                        _ = self.walk_across(role, step.wanted - gone, view)?
                    }
                    _ => _ = self.take(role, step.wanted - gone, view)?,
                }
                has_moved |= self.gone(role)? != gone;
                self.cast.roles[role].step.is_stuck =
                    step.is_stuck || self.gone(role)? != step.wanted;
            }
            if !has_moved {
                break;
            }
        }
        // A rider has gone as far as its carrier wanted to, so it comes back by the rest.
        for role in 0..self.cast.roles.len() {
            if let Some(carrier) = self.cast.roles[role].step.carrier {
                let short = self.cast.roles[carrier].step.wanted - self.gone(carrier)?;
                let back = self.cast.roles[role].step.wanted - short - self.gone(role)?;
                if back.dot(self.gone(role)?) < 0.0 {
                    self.take(role, back, view)?;
                }
            }
        }
        order.clear();
        self.cast.queue = order;
        Ok(())
    }
}
