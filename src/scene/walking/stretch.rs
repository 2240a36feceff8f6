//! Looking along the boundary for the next place to stand, which tells a step from a wall or a fall.

use super::contour::{Cursor, Onward, Section};
use super::controller::Controller;
use crate::error::Result;
use crate::list::List;
use crate::math::{Vec2, max, min};
use crate::minkowski::Translation;
use crate::scene::movement::{Edge, Surroundings, Track, tangent};
use crate::tolerance::{GRAZING_SLOPE, SEAM};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slope {
    /// Gentle enough to stand on.
    Ground,
    Up,
    Down,
}

/// A place that can be stood on: ground, the bottom of a V, or a peak. Its `level` is the height of
/// the contact point there.
pub(super) struct Foothold {
    pub cursor: Cursor,
    pub level: f64,
}

/// The boundary as far as the next foothold: walls, overhangs and drops that all lead up, or all down.
pub(super) struct Stretch {
    /// It is `Ground` if only a seam lies before the next ground.
    pub slope: Slope,
    /// The edge that it starts with, and the level of the contact there.
    pub first: Edge,
    pub level: f64,
    /// The foothold that ends the stretch. `None` at a jam, a slot or an overhang, or once the whole
    /// walker is out of a step's reach. The caller must still check that the rise is a step.
    pub end: Option<Foothold>,
}

/// Sections in a row that have one slope.
struct Run {
    slope: Slope,
    start: Foothold,
    edge: Edge,
    /// The level at the end of the section before.
    level_before: f64,
    sections_before: usize,
    length: f64,
}

impl Controller {
    /// Looks for the next foothold near `level`, and lists the `sections` on the way there. If that is
    /// not within a step, a stretch that leads up is a wall, and one that leads down is a fall.
    #[inline(never)]
    pub fn stretch(
        &self,
        around: &mut Surroundings,
        mut cursor: Cursor,
        level: f64,
        mut sections: Option<&mut List<Section>>,
    ) -> Result<Stretch> {
        let (origin, forward) = (cursor.at, tangent(self.up) * cursor.sense);
        let mut stretch = Stretch {
            slope: Slope::Ground,
            first: cursor.edge,
            level,
            end: None,
        };
        let (mut run, mut last_level, mut is_falling) = (None::<Run>, f64::INFINITY, false);
        let mut last_normal = Vec2::ZERO;
        loop {
            let (before, noise) = (cursor, SEAM * around.skin());
            let is_rising = run.as_ref().is_some_and(|run| run.slope == Slope::Up);
            let behind = max((origin - cursor.at).dot(forward), 0.0);
            let Some(section) =
                self.next_section(around, &mut cursor, &mut is_falling, is_rising, behind)?
            else {
                if stretch.slope == Slope::Ground {
                    (stretch.slope, stretch.first) = (Slope::Up, cursor.edge);
                }
                return Ok(stretch);
            };
            let (track, rise) = (&section.track, section.track.direction.dot(self.up));
            let overhangs = self.faces_up(-section.normal);
            let slope = match rise > 0.0 || overhangs {
                _ if self.is_ground(section.normal) => Slope::Ground,
                true => Slope::Up,
                false => Slope::Down,
            };
            let first_level = self.level(around, &section.edge, track.from)?;
            let mut now = run.take().filter(|run| run.slope == slope).unwrap_or(Run {
                slope,
                start: Foothold {
                    cursor: match slope {
                        Slope::Ground => before.on(&section),
                        _ => before,
                    },
                    level: first_level,
                },
                edge: section.edge,
                level_before: last_level,
                sections_before: sections.as_ref().map_or(0, |sections| sections.len()),
                length: 0.0,
            });
            now.length += track.length;
            // A shorter run is only a seam. After an overhang, the cursor must also be past its
            // start again.
            let is_real = now.length > noise;
            if is_real && stretch.slope == Slope::Ground && slope != Slope::Ground {
                (stretch.slope, stretch.first, stretch.level) = (slope, now.edge, now.start.level);
            } else if is_real
                && (slope != stretch.slope || slope == Slope::Ground)
                && (cursor.at - origin).dot(forward) >= -noise
            {
                match slope {
                    Slope::Ground => {}
                    // This turn from up to down is no peak, but the far side of a slot or a wedge.
                    Slope::Down
                        if last_normal.cross(section.normal) * cursor.sense <= GRAZING_SLOPE =>
                    {
                        return Ok(stretch);
                    }
                    _ => {
                        // In a slot of just the walker's width, the floor makes no section of the
                        // boundary.
                        let at = now.start.cursor.at;
                        let floor = self.seat(around, at, None)?;
                        let floor =
                            floor.map_or(Ok(f64::INFINITY), |it| self.level(around, &it, at))?;
                        now.start.level = min(min(now.start.level, now.level_before), floor);
                    }
                }
                sections
                    .iter_mut()
                    .for_each(|sections| sections.truncate(now.sections_before));
                stretch.end = Some(now.start);
                return Ok(stretch);
            }
            let is_over = overhangs
                && (rise < -GRAZING_SLOPE || first_level - level > self.step_height + noise);
            if is_real && (is_over || self.is_out_of_reach(around, cursor.at, level)) {
                return Ok(stretch);
            }
            if slope == stretch.slope {
                last_normal = section.normal;
            }
            last_level = match section.edge.is_within(cursor.at, noise) {
                true => self.level(around, &section.edge, cursor.at)?,
                false => f64::INFINITY,
            };
            // A section is large, so this keeps the whole budget from filling memory.
            around.budget.spend(16)?;
            sections
                .iter_mut()
                .try_for_each(|sections| sections.try_push(section))?;
            run = Some(now);
        }
    }

    /// The boundary's next section, or a fall straight down where the boundary ends or turns under.
    /// Ground is followed only far enough to show that it is no seam, plus the distance that an
    /// overhang has put the cursor `behind` its start.
    fn next_section(
        &self,
        around: &mut Surroundings,
        cursor: &mut Cursor,
        is_falling: &mut bool,
        is_rising: bool,
        behind: f64,
    ) -> Result<Option<Section>> {
        let (before, least) = (*cursor, around.tolerance.clearance());
        let reach = self.step_height + around.size() / 16.0 + least;
        if !*is_falling {
            let limit = |track: &mut Track, normal| {
                let most = if self.is_ground(normal) {
                    least + behind
                } else {
                    reach
                };
                track.length = min(track.length, most);
            };
            match cursor.next(around, self, |normal| self.is_ground(normal), limit)? {
                Onward::Section(section)
                    if !self.faces_up(-section.normal) || is_rising || section.is_met =>
                {
                    return Ok(Some(section));
                }
                Onward::Jam => return Ok(None),
                _ => *cursor = before,
            }
        }
        let fall = Translation {
            direction: -self.up,
            length: reach,
        };
        let mut track = Track::straight(cursor.at, fall);
        let stop = around.sweep(&mut track)?;
        if stop.is_some_and(|stop| stop.source == before.edge.source) {
            // The very end of the edge that the cursor is leaving is still under it.
            let past = Translation {
                direction: tangent(self.up) * cursor.sense,
                length: around.tolerance.resting(),
            };
            if around.cast(cursor.at, past)?.is_some() {
                return Ok(None);
            }
            track = Track::straight(cursor.at + past.direction * past.length, fall.up_to(0.0));
        }
        let stop = stop.filter(|stop| stop.source != before.edge.source);
        (cursor.at, cursor.was_stopped, *is_falling) = (track.end(), true, stop.is_none());
        cursor.edge = stop.unwrap_or(cursor.edge);
        Ok(Some(Section {
            track,
            edge: before.edge,
            normal: tangent(self.up) * cursor.sense,
            is_met: false,
        }))
    }

    /// Whether all of the walker is more than a step above or below a level.
    fn is_out_of_reach(&self, around: &Surroundings, at: Vec2, level: f64) -> bool {
        let bounds = &around.mover.bounds;
        let middle = (bounds.centre() - around.mover.origin() + at).dot(self.up);
        let gap = (middle - level).abs() - bounds.size().dot(self.up.abs()) / 2.0;
        gap > self.step_height + around.tolerance.clearance()
    }
}
