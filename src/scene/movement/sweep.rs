//! The three questions that all movement asks of its surroundings: what the mover touches, what
//! stops it on a track, and which of two surfaces that it touches is the real one.

use super::edge::{Crossing, Edge, FeatureKind, Kind};
use super::surroundings::Surroundings;
use super::track::Track;
use crate::error::Result;
use crate::math::{Bounds, Vec2, max, min};
use crate::minkowski::Translation;
use crate::tolerance::{GRAZING_SLOPE, NEARBY_NORMAL, SAME_DIRECTION};

impl Surroundings<'_> {
    /// The edges that the mover touches at a translation, to within rounding, each with its normal.
    #[inline]
    pub fn contacts(&mut self, at: Vec2) -> Result<impl Iterator<Item = (&Edge, Vec2)>> {
        self.cover(Bounds::point(at))?;
        self.spend_on_edges()?;
        let (this, reach) = (&*self, self.tolerance.resting());
        let edges = this.scratch.edges.iter();
        Ok(edges
            .filter(move |edge| edge.is_within(at, reach) && this.holds(edge, at))
            .map(move |edge| (edge, edge.normal(at))))
    }

    /// Every edge that a straight track goes in through, with the place on the track, as if no edge
    /// stopped it.
    pub fn crossings(&mut self, track: Track) -> Result<impl Iterator<Item = (&Edge, f64)>> {
        debug_assert!(track.is_straight());
        self.cover(track.bounds())?;
        self.spend_on_edges()?;
        let skin = self.skin();
        Ok(self.scratch.edges.iter().filter_map(move |edge| {
            let crossing = edge.crossing(&track, skin)?;
            let reach = min(min(edge.trim(0), edge.trim(1)), -0.25) * skin;
            (edge.kind != Kind::Trigger
                && crossing.touch <= track.length
                && crossing.margin >= reach)
                .then_some((edge, crossing.touch))
        }))
    }

    #[inline]
    fn spend_on_edges(&self) -> Result<()> {
        self.budget.spend(1 + self.scratch.edges.len() / 4)
    }

    /// Shortens a track to where an edge stops it, and gives that edge. It may also shorten a long
    /// track that nothing stops.
    #[inline]
    pub fn sweep(&mut self, track: &mut Track) -> Result<Option<Edge>> {
        self.cover_track(track)?;
        self.spend_on_edges()?;
        let (skin, noise) = (self.skin(), self.tolerance.noise);
        let (length, up) = (track.length + noise, self.mover.up());
        let up = up / up.taxicab();
        // At a corner, take the edge that most faces the track, and then the one nearer the top.
        let order = |it: &Crossing| it.sink - noise * (2.0 * it.slope + it.normal.dot(up));
        let mut first = None::<(&Edge, Crossing)>;
        // Of the edges that the track plainly enters: where it meets the first, and the place by
        // which it has sunk under them all.
        let (mut soonest, mut sunk_by) = (f64::INFINITY, 0.0);
        for edge in &self.scratch.edges {
            let Some(crossing) = edge.crossing(track, skin) else {
                continue;
            };
            let is_plain = crossing.touch <= length && crossing.slope > GRAZING_SLOPE;
            let sinks = crossing.sink < f64::INFINITY && crossing.margin >= -skin;
            if sinks && crossing.sink > max(length, track.horizon) {
                continue;
            }
            if (crossing.sink <= length || is_plain && sinks)
                && first.is_none_or(|(_, first)| order(&crossing) < order(&first))
                && self.holds(edge, track.point(crossing.touch))
            {
                first = Some((edge, crossing));
            }
            if is_plain && crossing.margin > noise && edge.kind != Kind::Trigger {
                soonest = min(soonest, crossing.touch);
                sunk_by = max(sunk_by, crossing.touch + 2.0 * skin / crossing.slope);
            }
        }
        let mut stop = first.map(|(edge, crossing)| (*edge, crossing));
        if sunk_by > 0.0
            && stop.is_none_or(|(_, it)| it.margin < -skin || it.touch > soonest + skin)
        {
            stop = self.way_in(track, sunk_by)?.or(stop);
        }
        Ok(stop.map(|(edge, crossing)| {
            self.clear_within.take_if(|_| crossing.sink == 0.0);
            track.length = min(track.length, crossing.place(skin));
            edge
        }))
    }

    /// A track may go in through one edge of a finely divided surface, and only sink under a later
    /// one. This looks as far as `reach` for the later edge, and gives the one that the track went
    /// in through.
    #[cold]
    fn way_in(&mut self, track: &Track, reach: f64) -> Result<Option<(Edge, Crossing)>> {
        let mut further = *track;
        further.length = max(track.length, reach);
        self.cover(further.bounds())?;
        self.spend_on_edges()?;
        let (skin, noise) = (self.skin(), self.tolerance.noise);
        let crossings = self.scratch.edges.iter().filter_map(|edge| {
            let crossing = edge.crossing(track, skin)?;
            (crossing.touch <= further.length && self.holds(edge, track.point(crossing.touch)))
                .then_some((*edge, crossing))
        });
        let deep = (crossings.clone()).min_by(|a, b| a.1.sink.total_cmp(&b.1.sink));
        let Some((_, deep)) = deep.filter(|(_, it)| it.sink <= track.horizon) else {
            return Ok(None);
        };
        let leads_there = |(_, it): &(Edge, Crossing)| {
            it.touch <= min(track.length + noise, deep.sink)
                && it.margin > noise
                && it.slope > GRAZING_SLOPE
                && (deep.sink - it.touch) * it.slope <= 2.0 * skin
                && it.normal.dot(deep.normal) > NEARBY_NORMAL
        };
        Ok((crossings.filter(leads_there)).min_by(|a, b| a.1.touch.total_cmp(&b.1.touch)))
    }

    /// The edge that stops a straight motion of any length, and how far the mover gets. An edge
    /// that it would only touch at the very end does not stop it.
    pub fn cast(&mut self, from: Vec2, motion: Translation) -> Result<Option<(Edge, f64)>> {
        let mut travel = 0.0;
        loop {
            let rest = motion.up_to(motion.length - travel);
            let mut track = Track::straight(from + motion.direction * travel, rest);
            track.horizon = rest.length;
            let stop = self.sweep(&mut track)?;
            travel += track.length;
            if stop.is_some() || track.length == rest.length {
                return Ok(stop.map(|edge| (edge, travel)));
            }
        }
    }

    /// The flat surface that the mover has really met, if the edge that stopped it on a `heading`
    /// only sticks out of that by rounding, as the corner of a tile does at a seam.
    #[inline]
    pub fn surface_under(&mut self, stop: &Edge, at: Vec2, heading: Vec2) -> Result<Option<Edge>> {
        let (own, reach) = (stop.normal(at), self.tolerance.resting());
        let is_face = |edge: &Edge| edge.source.feature == FeatureKind::OnFace;
        let hiders = self.contacts(at)?.filter(|&(flat, normal)| {
            let is_passed = heading.dot(normal) >= -GRAZING_SLOPE;
            let is_truer = (stop.is_arc() || !is_face(stop) && is_face(flat))
                && normal.dot(own) > GRAZING_SLOPE;
            (is_passed || is_truer)
                && !flat.is_arc()
                && (normal - own).taxicab() > SAME_DIRECTION
                && stop.height_over(flat) <= reach
        });
        let rank = |edge: &Edge| (is_face(edge), -edge.height(at));
        let best = hiders.reduce(|best, next| match rank(next.0) > rank(best.0) {
            true => next,
            false => best,
        });
        let best = best.map(|(edge, _)| *edge);
        // A diagonal that meets a wall of tiles at a seam may be stopped by a tile's buried top.
        match stop.margin(at) <= reach && heading.dot(own) < -GRAZING_SLOPE {
            true => Ok(self.surface_over(stop, at)?.or(best)),
            false => Ok(best),
        }
    }

    /// The surface that buries an edge from a translation on, if any does.
    pub fn surface_over(&mut self, edge: &Edge, at: Vec2) -> Result<Option<Edge>> {
        let reach = self.tolerance.resting();
        let mut touched = self.contacts(at)?.map(|(flat, _)| flat);
        Ok(touched.find(|flat| flat.buries(edge, at, reach)).copied())
    }
}
