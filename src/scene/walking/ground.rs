//! Going across on the ground.
//!
//! The walker follows the boundary, so it never hops over a crest or a pit, at any speed. It enters
//! a stretch that is too steep for ground only if the whole stretch is within its step height.

use super::contour::{Cursor, Onward, Section};
use super::controller::Stance;
use super::stretch::Slope;
use super::stride::Stride;
use crate::error::Result;
use crate::list::List;
use crate::math::{max, min};
use crate::scene::movement::{Edge, Track, Trail, tangent};
use crate::tolerance::{GRAZING_SLOPE, OTHER_SURFACE, PARALLEL};

impl Stride {
    /// Walks along the ground. Gives the edge that the walker then stands on, or `None` if it
    /// walked off.
    #[inline]
    pub(super) fn follow(&mut self, trail: &mut Trail, stance: &Stance) -> Result<Option<Edge>> {
        let (controller, mut ground) = (self.controller, stance.edge);
        if self.across == 0.0 {
            trail.at = ground.nearest(trail.at);
            return Ok(Some(ground));
        }
        let sense = tangent(controller.up).dot(self.forward).signum();
        let mut cursor = Cursor::new(ground, trail.at, sense);
        let mut level = stance.levels.map(|levels| levels[usize::from(sense > 0.0)]);
        while trail.left > PARALLEL {
            let (before, way) = (cursor, trail.left * self.across);
            let (goal, probe) = (trail.at.dot(self.forward) + way, trail.around.skin());
            let limit = |track: &mut Track, normal| match controller.is_ground(normal) {
                true if self.is_along_ground => track.stop_after(way),
                true => track.stop_along(self.forward, goal),
                false => track.length = min(track.length, probe),
            };
            let onward = cursor.next(
                trail.around,
                &controller,
                |it| controller.is_ground(it),
                limit,
            )?;
            if let Onward::Section(section) = &onward
                && controller.is_ground(section.normal)
            {
                if section.is_met && section.normal.dot(ground.normal(trail.at)) < OTHER_SURFACE {
                    trail.report_new(&section.edge)?;
                }
                self.go(trail, &section.track, self.is_along_ground)?;
                (ground, level) = (section.edge, None);
                if way <= trail.around.tolerance.noise {
                    break;
                }
                continue;
            }
            // A walk that ends just at a wall or a brink has not met it.
            if way <= min(trail.around.skin(), self.across) / 2.0 {
                break;
            }
            if matches!(onward, Onward::Jam) {
                self.block_across();
                return trail.report_new(&cursor.edge).and(Ok(Some(ground)));
            }
            let from =
                level.map_or_else(|| controller.level(trail.around, &ground, trail.at), Ok)?;
            match self.step(trail, before, from, &mut ground)? {
                Step::Taken(next, top) => (cursor, level) = (next, Some(top)),
                Step::Stopped => return Ok(Some(ground)),
                Step::Off => {
                    self.brink = Some(trail.at);
                    return Ok(None);
                }
            }
        }
        trail.left = 0.0;
        Ok(Some(ground))
    }

    #[inline]
    fn go(&self, trail: &mut Trail, track: &Track, is_along: bool) -> Result<()> {
        let way = match is_along {
            true => track.distance(track.length),
            false => (track.end() - trail.at).dot(self.forward),
        };
        trail.advance(track, way / self.across)
    }

    /// Crosses the stretch ahead, if the foothold at its end is within a step of `level`.
    #[inline(never)]
    fn step(
        &mut self,
        trail: &mut Trail,
        from: Cursor,
        level: f64,
        ground: &mut Edge,
    ) -> Result<Step> {
        let (controller, mut sections) = (self.controller, List::<Section>::new());
        let stretch = controller.stretch(trail.around, from, level, Some(&mut sections))?;
        let end = stretch.end.filter(|end| {
            stretch.slope == Slope::Ground || controller.is_step(trail.around, end.level - level)
        });
        if stretch.slope == Slope::Up {
            trail.report_new(&stretch.first)?;
        }
        let Some(end) = end else {
            if stretch.slope == Slope::Down {
                return Ok(Step::Off);
            }
            self.block_across();
            return Ok(Step::Stopped);
        };
        let goal = trail.at.dot(self.forward) + trail.left * self.across;
        for section in sections.iter_mut() {
            let [first, last] = self.standing_room(&section.edge, trail.around.skin());
            let ends_here = controller.faces_up(section.normal)
                && goal <= min(section.track.end().dot(self.forward), last);
            if ends_here {
                section.track.stop_along(self.forward, max(goal, first));
            }
            self.go(trail, &section.track, false)?;
            *ground = section.edge;
            if ends_here {
                trail.left = 0.0;
                return Ok(Step::Stopped);
            }
        }
        *ground = end.cursor.edge;
        Ok(Step::Taken(end.cursor, end.level))
    }

    /// The range of positions along `forward` over which an edge plainly faces up. This leaves out
    /// the very sides of an arc.
    fn standing_room(&self, edge: &Edge, skin: f64) -> [f64; 2] {
        let half = match edge.is_arc() {
            true => edge.radius * (1.0 - 8.0 * GRAZING_SLOPE * GRAZING_SLOPE) - skin / 2.0,
            false => f64::INFINITY,
        };
        [-half, half].map(|offset| edge.centre().dot(self.forward) + offset)
    }
}

#[expect(
    clippy::large_enum_variant,
    reason = "a box would allocate in a steady frame"
)]
enum Step {
    /// The foothold that the walker has reached, and its level.
    Taken(Cursor, f64),
    /// The walker was stopped by a wall, or by the end of the motion.
    Stopped,
    /// The drop is too long.
    Off,
}
