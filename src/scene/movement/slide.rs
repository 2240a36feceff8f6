//! Collide and slide: go until something is hit, turn the rest of the motion along it, and repeat.
//! Avian's `MoveAndSlide` describes the usual form:
//! <https://docs.rs/crate/avian2d/latest/source/src/character_controller/move_and_slide.rs>.
//!
//! Movers, walkers in the air and pushes all share this loop, and differ only in their
//! [`Steering`]. The *wish* is the motion that the steering wants.

use super::edge::Edge;
use super::track::{Track, tangent};
use super::trail::Trail;
use crate::error::Result;
use crate::list::List;
use crate::math::{Vec2, max};
use crate::minkowski::Translation;
use crate::tolerance::{GRAZING_SLOPE, NO_PART, SAME_SURFACE, SEAM};

/// What to do on meeting a surface.
pub(in crate::scene) enum Reaction {
    /// Go straight on along its tangent, without the part of the wish along its normal.
    Deflect,
    /// Follow the surface to its end. The mover gives way along this unit vector, and keeps the
    /// part of the wish that is square to it.
    Follow(Vec2),
    /// There is no way along the surface.
    Barred,
    /// The wish or the position has changed.
    Retry,
    Stop,
}

pub(in crate::scene) trait Steering {
    /// The whole motion, if nothing were in the way from now on.
    fn wish(&self) -> Vec2;

    fn react(&mut self, trail: &mut Trail, edge: &Edge, normal: Vec2) -> Result<Reaction>;

    /// The reaction may change where the normal of an arc is square to one of these.
    fn cuts(&self) -> [Vec2; 4] {
        [Vec2::ZERO; 4]
    }

    /// Called when the mover has gone some way along a surface.
    fn slid(&mut self, _normal: Vec2) {}

    /// Called for each surface that holds the mover once it is cornered.
    fn held(&mut self, _normal: Vec2) {}
}

/// A surface that the mover is against.
#[derive(Clone, Copy)]
struct Contact {
    edge: Edge,
    /// The wish only runs along the surface, so it is no hit.
    is_passed: bool,
}

/// One track, and what it uses of the motion.
struct Leg {
    track: Track,
    /// Progress along this unit vector uses the motion, at this `speed`.
    axis: Vec2,
    speed: f64,
    /// The whole of the track uses all that is left.
    is_last: bool,
}

/// Uses up the motion, unless the steering says to stop. Gives whether the mover was cornered
/// first.
///
/// The mover tries to slide along each surface that stops it. It is cornered when it has made no
/// progress, and is stopped by a surface that it has tried already.
pub(in crate::scene) fn slide(trail: &mut Trail, steering: &mut dyn Steering) -> Result<bool> {
    let (mut against, mut tried) = (None::<Contact>, List::<Contact>::new());
    // The edge that last stopped the mover, and where the mover was when it last made progress.
    let (mut blocker, mut place) = (None::<Edge>, trail.at);
    // An edge that the mover has tried to go past, because it seemed to be only a seam.
    let mut hidden = None::<Edge>;
    while (trail.left > 0.0 || against.is_some())
        && let Some(wish) = Translation::new(steering.wish())
    {
        let (mut normal, mut hider) = (Vec2::ZERO, None);
        let leg = match &against {
            None => Some(Leg::straight(trail.at, wish, trail.left)),
            Some(Contact { edge, is_passed }) => {
                normal = edge.normal(trail.at);
                let reaction = match is_passed {
                    true => Reaction::Deflect,
                    false => steering.react(trail, edge, normal)?,
                };
                match reaction {
                    Reaction::Deflect => Leg::deflected(trail, edge, wish),
                    Reaction::Follow(give) => Leg::following(trail, edge, give, steering),
                    Reaction::Barred => None,
                    Reaction::Retry => {
                        (against, hidden, place) = (None, None, trail.at);
                        tried.clear();
                        continue;
                    }
                    Reaction::Stop => return trail.report_new(edge).and(Ok(false)),
                }
            }
        };
        if let Some(mut leg) = leg {
            let whole = leg.track.length;
            blocker = trail.around.sweep(&mut leg.track)?;
            let (end, stall) = (leg.track.end(), SEAM * trail.around.skin());
            // With no motion left, only rounding shifts the mover, perhaps round and round.
            let has_progressed = trail.left > 0.0 && (end - place).length_squared() > stall * stall;
            if blocker.is_none() || has_progressed {
                if let Some(Contact { edge, .. }) = against.take().filter(|it| !it.is_passed) {
                    trail.report_new(&edge)?;
                    steering.slid(normal);
                }
                tried.clear();
                (hidden, place) = (None, end);
            }
            let share = match leg.is_last && leg.track.length == whole {
                true => trail.left,
                false => max((end - trail.at).dot(leg.axis) / leg.speed, 0.0),
            };
            trail.advance(&leg.track, share)?;
            let Some(stop) = &blocker else {
                continue;
            };
            hider = (trail.around).surface_under(stop, end, leg.track.heading(end))?;
        }
        against.iter().try_for_each(|&it| tried.try_push(it))?;
        trail.around.budget.spend(1 + tried.len() / 4)?;
        let wish = steering.wish();
        let contact = |edge: Edge, least_slope: f64| Contact {
            edge,
            is_passed: -wish.dot(edge.normal(trail.at)) <= least_slope * wish.length(),
        };
        let is_new = |edge: &Edge| tried.iter().all(|old| old.edge.source != edge.source);
        against = hider
            .filter(is_new)
            .map(|edge| contact(edge, GRAZING_SLOPE));
        if let Some(hider) = &against {
            // If the real surface bars the way, the mover cannot slide along the edge under it
            // either.
            hidden = blocker.take().filter(|_| hider.is_passed).or(hidden);
        }
        let stop = || blocker.filter(is_new).or_else(|| hidden.filter(is_new));
        against = against.or_else(|| stop().map(|edge| contact(edge, NO_PART)));
        if against.is_none() {
            return corner(trail, steering, &tried).and(Ok(true));
        }
    }
    Ok(false)
}

/// Lists each surface that the mover presses on, once.
fn corner(trail: &mut Trail, steering: &mut dyn Steering, tried: &[Contact]) -> Result<()> {
    let at = trail.at;
    for (index, Contact { edge, is_passed }) in tried.iter().enumerate() {
        let normal = edge.normal(at);
        let is_same =
            |old: &Contact| !old.is_passed && old.edge.normal(at).dot(normal) > SAME_SURFACE;
        if !is_passed && !tried[..index].iter().any(is_same) {
            trail.report_new(edge)?;
            steering.held(normal);
        }
    }
    Ok(())
}

impl Leg {
    fn straight(from: Vec2, wish: Translation, left: f64) -> Self {
        Self {
            track: Track::straight(from, wish.up_to(wish.length * left)),
            axis: wish.direction,
            speed: wish.length,
            is_last: true,
        }
    }

    /// The leg starts on the edge itself, so that the rounding of many moves does not add up.
    fn deflected(trail: &Trail, edge: &Edge, wish: Translation) -> Option<Self> {
        let (from, normal) = (edge.nearest(trail.at), edge.normal(trail.at));
        if wish.direction.dot(normal) > 0.0 {
            return Some(Self::straight(from, wish, trail.left));
        }
        let part = wish.direction.dot(tangent(normal));
        let wish = Translation {
            direction: tangent(normal) * part.signum(),
            length: wish.length * part.abs(),
        };
        (part.abs() > NO_PART).then(|| Self::straight(from, wish, trail.left))
    }

    fn following(trail: &Trail, edge: &Edge, give: Vec2, steering: &dyn Steering) -> Option<Self> {
        debug_assert!(give.is_unit());
        let (wish, skin) = (steering.wish(), trail.around.skin());
        let axis = give.right() * give.right().dot(wish).signum();
        let (speed, lean) = (wish.dot(axis), tangent(edge.normal(trail.at)).dot(axis));
        if speed <= NO_PART * wish.taxicab() || lean == 0.0 {
            return None;
        }
        let [a, b, c, d] = steering.cuts();
        // The mover leaves an arc where the wish no longer presses on it.
        let mut track = edge.track(trail.at, lean.signum(), &[a, b, c, d, wish, give]);
        // Go a little past the end, since just at the end it is unclear which edge the mover is on.
        track.length += SEAM * skin;
        let goal = trail.at.dot(axis) + speed * trail.left;
        let is_last = track.end().dot(axis) >= goal;
        track.stop_along(axis, goal);
        Some(Self {
            track,
            axis,
            speed,
            is_last,
        })
    }
}
