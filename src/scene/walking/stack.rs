//! Walking with other walkers on top.

use super::Request;
use super::stage::{Stage, View, Yielding};
use crate::error::Result;
use crate::math::Vec2;
use crate::minkowski::Translation;
use crate::scene::bodies::Record;
use crate::scene::movement::Arrival;
use crate::side::Sides;

impl Stage<'_> {
    /// Walks the driver, and carries its riders.
    pub fn walk(&mut self, request: &mut Request, arrival: &mut Arrival) -> Result<()> {
        // If the walker goes into a rider that is held up, the riders must block it instead.
        for yielding in [Yielding::Stack, Yielding::None] {
            self.end(false)?;
            self.yielding = yielding;
            self.find_stack()?;
            if yielding == Yielding::Stack {
                request.headroom = Some(self.headroom(request.motion)?);
            }
            let (scene, cast) = (&*self.scene, &self.cast);
            let sight = |other: &Record| match yielding == Yielding::Stack
                && cast.is_in_stack(scene, other)
            {
                true => Sides::NONE,
                false => other.solid_sides,
            };
            request.hits.clear();
            *arrival = Arrival::default();
            request.plan(scene, &mut self.scratch, &sight, arrival)?;
            arrival.clear_within = 0.0;
            let record = scene.bodies.get(self.driver)?;
            let to = record.placed_at(arrival.origin)?;
            self.step(
                &to,
                0.0,
                &record.bounds()?.swept(arrival.origin - record.origin()),
            )?;
            if !self.is_jammed && self.cast.roles.iter().all(|role| !role.is_crushed) {
                break;
            }
        }
        self.scene.perches.reserve(arrival.perches.len())?;
        self.settle()
    }

    /// How far the stack can rise before a rider meets a ceiling. A one-way head holds nobody back.
    fn headroom(&mut self, motion: Vec2) -> Result<f64> {
        let (mut room, ghost) = (f64::INFINITY, Some(self.driver));
        let roles = if self.scene.bodies.get(self.driver)?.is_solid() {
            self.cast.roles.len()
        } else {
            0
        };
        for role in 0..roles {
            let free = self.look(
                role,
                View::Fixed {
                    ghost,
                    ground: None,
                },
                |around, legs| {
                    let rise = Translation::new(legs.up * motion.dot(legs.up).max(0.0));
                    let stop = rise
                        .map(|rise| around.cast(Vec2::ZERO, rise))
                        .transpose()?
                        .flatten();
                    let ceiling = stop
                        .filter(|(edge, travel)| legs.is_ground(-edge.normal(legs.up * *travel)));
                    Ok(ceiling.map(|(_, travel)| travel))
                },
            )?;
            room = free.map_or(room, |free| room.min(free));
        }
        Ok(room)
    }
}
