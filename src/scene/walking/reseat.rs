//! Keeping a walker on its ground when its own shape changes, flips or turns.

use super::controller::Controller;
use super::walkers::Walker;
use crate::budget::Budget;
use crate::error::Result;
use crate::list::List;
use crate::math::Vec2;
use crate::minkowski::{PlacedShape, Translation};
use crate::scene::bodies::Record;
use crate::scene::movement::{Edge, Kind, Scratch, SolidFilter, Surroundings, Track};
use crate::scene::{Body, Scene};
use crate::sort;

/// An edge straight above or below the walker, and the rise that puts it there.
type Floor = (Edge, f64);

impl Scene {
    /// For a walker whose shape has changed, the shift along up at which the new shape stands, and
    /// the body that it stands on.
    #[inline(never)]
    pub(super) fn reseat(
        &self,
        scratch: &mut Scratch,
        (walker, record): (&Walker, &Record),
        solid_filter: SolidFilter,
        budget: &Budget,
    ) -> Result<Option<(Vec2, Body)>> {
        let Some(former) = &walker.former else {
            return Ok(None);
        };
        let old = PlacedShape::new(&former.polygon, &former.transform)?;
        let Some((old, new)) = old.zip(record.placed()?) else {
            return Ok(None);
        };
        let (mut controller, was_on) = (Controller::new(walker, record), walker.footing.ground);
        let span =
            (old.bounds.max.max(new.bounds.max) - old.bounds.min.min(new.bounds.min)).length();

        let mut around = Surroundings::new(self, scratch, (record, old), solid_filter, budget)?;
        // After a shift of the world, it may be off its ground by the rounding that it had before.
        around.tolerance.skin = around.skin().max(former.skin.into());
        if former.skin > 0.0 {
            controller.step_height += around.tolerance.clearance() / walker.steepest[0];
        }
        let mut floors = List::new();
        controller.list_floors(&mut around, span, &mut floors)?;
        let Some(seat) = controller.seat(&mut around, Vec2::ZERO, was_on)? else {
            return Ok(None);
        };
        let (foot, slope) = (
            around.contact_point(&seat, Vec2::ZERO)?,
            seat.normal(Vec2::ZERO),
        );
        // The one-way faces that the old shape was under or across.
        let mut passed = List::new();
        for (edge, rise) in &floors {
            if !edge.is_within(Vec2::ZERO, around.tolerance.resting()) && *rise > 0.0 {
                one_way_face(edge)
                    .iter()
                    .try_for_each(|&face| passed.try_push(face))?;
            }
        }

        let mut around = Surroundings::new(self, scratch, (record, new), solid_filter, budget)?;
        let (mut kept, mut lowest) = (0, f64::NEG_INFINITY);
        controller.list_floors(&mut around, span, &mut floors)?;
        for index in 0..floors.len() {
            let (edge, rise) = floors[index];
            // It is the same ground if it is within a step of the old contact, measured level or
            // along the slope at either point.
            let at = controller.up * rise;
            let offset = around.contact_point(&edge, at)? - foot;
            let is_its_ground = [controller.up, slope, edge.normal(at)]
                .into_iter()
                .any(|normal| {
                    let height = offset.dot(normal) / normal.dot(controller.up);
                    controller.is_ground(normal) && controller.is_step(&around, height.max(0.0))
                });
            let face = one_way_face(&edge);
            if (controller.is_step(&around, rise) || rise > 0.0 && is_its_ground)
                && face.is_none_or(|face| !passed.contains(&face))
            {
                (floors[kept], kept) = ((edge, rise), kept + 1);
                lowest = if face.is_some() {
                    lowest.max(rise)
                } else {
                    lowest
                };
            }
        }
        floors.truncate(kept);
        sort::by(&mut floors, |a, b| {
            (a.1.abs().total_cmp(&b.1.abs())).then(a.1.total_cmp(&b.1))
        });
        for &(edge, rise) in &floors {
            let at = controller.up * rise;
            if rise >= lowest - around.tolerance.slack()
                && !around.is_sunk(at)?
                && controller
                    .stance(&mut around, at, Some(edge.source.body))?
                    .is_some()
            {
                let shift = if rise.abs() < around.skin() {
                    Vec2::ZERO
                } else {
                    at
                };
                return Ok(Some((shift, edge.source.body)));
            }
        }
        Ok(None)
    }
}

impl Controller {
    /// Lists the floors from a step below the walker to a step and a `span` above it.
    #[inline(never)]
    fn list_floors(
        &self,
        around: &mut Surroundings,
        span: f64,
        floors: &mut List<Floor>,
    ) -> Result<()> {
        let depth = self.step_height + around.tolerance.clearance();
        let fall = Translation {
            direction: -self.up,
            length: span + 2.0 * depth,
        };
        floors.clear();
        for (&edge, drop) in around.crossings(Track::straight(self.up * (span + depth), fall))? {
            let rise = span + depth - drop;
            if self.faces_up(edge.normal(self.up * rise)) {
                floors.try_push((edge, rise))?;
            }
        }
        Ok(())
    }
}

fn one_way_face(edge: &Edge) -> Option<(Body, u32)> {
    match edge.kind {
        Kind::OneWay(face) => Some((edge.source.body, face)),
        _ => None,
    }
}
