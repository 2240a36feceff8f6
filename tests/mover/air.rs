//! Walkers that jump and fall.

use crate::foot::Foot;
use crate::level::{Level, NEAR, bodies, feet, flat_feet, line};
use crate::support::{disc, polygon};
use polyhit::{Sides, WalkFlags};

#[test]
fn it_flies_straight() {
    for mut level in feet() {
        // In the way of going across first, and of going up first.
        level.add_box([40.0, 0.0, 20.0, 9.0]);
        level.add_box([-9.0, 50.0, 20.0, 9.0]);
        let hero = level.add_walker([0.0; 2], 4.0);
        let walk = level.reach(hero, [60.0, 60.0], [60.0, 60.0], Sides::NONE);
        assert!(walk.hits.is_empty());
        level.reach(hero, [-60.0, -60.0], [0.0, 0.0], Sides::NONE);
    }
}

#[test]
fn it_walks_what_is_left_after_landing() {
    for mut level in feet() {
        level.add_floor();
        level.add_box([30.0, 0.0, 30.0, 3.0]);
        let hero = level.add_walker([0.0, 5.0], 4.0);
        level.reach(hero, [40.0, -20.0], [40.0, 3.0], Sides::BOTTOM);
    }
}

#[test]
fn rising_into_a_hill_it_goes_the_whole_way_across() {
    for mut level in feet() {
        level.add_slope(0.5);
        let lift = level.foot.lift(0.5);
        let hero = level.add_walker([0.0, lift + 1.0], 0.0);
        level.walk(hero, [20.0, 2.0]);
        level.assert_at(hero, [20.0, lift + 10.0]);
    }
}

#[test]
fn a_ceiling_stops_the_rise_and_not_the_way_across() {
    for mut level in feet() {
        let roof = level.add_box([-50.0, level.foot.height() + 5.0, 99.0, 1.0]);
        let hero = level.add_walker([0.0; 2], 0.0);
        let walk = level.reach(hero, [12.0, 20.0], [12.0, 5.0], Sides::TOP);
        assert_eq!(bodies(&walk.hits), [roof]);
        level.reach(hero, [3.0, 0.0], [15.0, 5.0], Sides::NONE);
    }
}

#[test]
fn a_sloping_ceiling_does_not_turn_a_jump_aside() {
    for mut level in feet() {
        level.add(&line(&[[-40.0, -20.0], [40.0, 20.0]]), [0.0, 30.0]);
        let hero = level.add_walker([0.0; 2], 0.0);
        let end = 30.0 - level.foot.height() - level.foot.lift(0.5);
        level.reach(hero, [0.0, 40.0], [0.0, end], Sides::TOP);
    }
}

#[test]
fn pressing_on_a_wall_of_tiles_it_keeps_its_whole_rise() {
    for (way, side) in [(1.0, Sides::RIGHT), (-1.0, Sides::LEFT)] {
        for mut level in feet() {
            for tile in -8..8_i8 {
                level.add_box([way * 9.0 - 4.0, f32::from(tile) * 8.0, 8.0, 8.0]);
            }
            let hero = level.add_walker([0.0; 2], 4.0);
            for rise in [8.0, 0.5, 23.5, -8.0, -0.25, -60.0, 0.0] {
                let y = level.position(hero)[1];
                level.reach(hero, [way * 9.0, rise], [way, y + rise], side);
            }
        }
    }
}

#[test]
fn it_slides_down_a_steep_slope_by_its_whole_fall() {
    for press in [0.0, 6.0] {
        for mut level in feet() {
            level.add_slope(2.0);
            let hero = level.add_walker([0.0, level.foot.lift(2.0)], 4.0);
            for _ in 0..8 {
                let ([x, y], walk) = (level.position(hero), level.walk(hero, [press, -3.0]));
                level.assert_at(hero, [x - 1.5, y - 3.0]);
                assert_eq!(walk.footing.ground, None, "{level:?}");
            }
        }
    }
}

#[test]
fn going_across_gains_no_height_on_a_steep_slope() {
    for mut level in feet() {
        level.add_slope(2.0);
        let lift = level.foot.lift(2.0);
        let hero = level.add_walker([-1.0, lift], 4.0);
        level.reach(hero, [30.0, 0.0], [0.0, lift], Sides::RIGHT);
        level.reach(hero, [30.0, 4.0], [2.0, lift + 4.0], Sides::RIGHT);
    }
}

#[test]
fn an_overhanging_wall_moves_a_jump_across() {
    for mut level in feet() {
        level.add(&line(&[[20.0, -40.0], [-40.0, 80.0]]), [0.0, 0.0]);
        let hero = level.add_walker([-20.0, 0.0], 0.0);
        let x = -(level.foot.height() + level.foot.lift(2.0)) / 2.0;
        level.reach(hero, [30.0, 0.0], [x, 0.0], Sides::RIGHT);
        level.reach(hero, [3.0, 10.0], [x - 5.0, 10.0], Sides::RIGHT);
    }
}

#[test]
fn a_jump_slips_past_a_corner_that_it_clips_by_the_nudge() {
    for way in [1.0, -1.0] {
        for mut level in feet() {
            level.add_box([way * 22.5 - 20.0, 20.0, 40.0, 30.0]);
            let hero = level.add_walker_with([0.0; 2], level.gait(0.0, 1.75));
            level.reach(hero, [0.0, 25.0], [way * -1.5, 25.0], Sides::NONE);

            level.put(hero, [way * 0.5, 0.0]);
            let sides = level.walk(hero, [0.0, 25.0]).footing.sides;
            let x = level.position(hero)[0];
            assert!(
                sides == Sides::TOP && (x - way * 0.5).abs() < NEAR,
                "{x}: {level:?}"
            );
        }
    }
}

#[test]
fn a_nudge_needs_room_and_is_only_for_jumps() {
    for mut level in flat_feet() {
        level.add_box([2.5, 20.0, 40.0, 9.0]);
        let hero = level.add_walker_with([0.0, 40.0], level.gait(0.0, 2.0));
        level.reach(hero, [0.0, -25.0], [0.0, 29.0], Sides::BOTTOM);
        level.add_box([-14.0, -9.0, 9.0, 60.0]);
        level.put(hero, [0.0; 2]);
        level.reach(hero, [0.0, 25.0], [0.0, 4.0], Sides::TOP);
    }
}

#[test]
fn no_speed_takes_it_through_a_line() {
    for mut level in feet() {
        let cage = [
            [-30.0, 0.0],
            [30.0, 0.0],
            [30.0, 40.0],
            [-30.0, 40.0],
            [-30.0, 0.0],
        ];
        level.add(&line(&cage), [0.0; 2]);
        let (hero, top) = (level.stand([0.0; 2], 4.0), 40.0 - level.foot.height());
        for speed in [99.0, 1e4] {
            level.reach(hero, [speed, speed], [26.0, top], Sides::TOP | Sides::RIGHT);
            level.reach(
                hero,
                [-speed, -speed],
                [-26.0, 0.0],
                Sides::BOTTOM | Sides::LEFT,
            );
        }
    }
}

#[test]
fn a_nudge_across_catches_a_ledge_and_enters_a_passage_of_its_own_height() {
    for (height, flags, gets_in) in [
        (-1.5, WalkFlags::NUDGE_ACROSS, true),
        (1.5, WalkFlags::NUDGE_ACROSS, true),
        (-2.5, WalkFlags::NUDGE_ACROSS, false),
        (-1.5, WalkFlags::NONE, false),
    ] {
        for mut level in flat_feet() {
            level.add_box([0.0, -40.0, 40.0, 40.0]);
            level.add_box([0.0, 16.0, 40.0, 40.0]);
            let hero = level.add_walker_with([-5.0, height], level.gait(0.0, 2.0));
            level.walk_with(hero, [9.0, 0.0], flags);
            level.assert_at(hero, if gets_in { [4.0, 0.0] } else { [-4.0, height] });
        }
    }
}

#[test]
fn it_slides_off_a_finely_divided_boulder_in_one_walk() {
    let mut level = Level::new([0.0; 2], 0.0);
    level.add(&polygon(&disc(5000, 6.0)), [0.0; 2]);
    level.foot = Foot::Ball;
    let hero = level.add_walker([8.0, 9.0], 1.0);
    level.reach(hero, [0.0, -60.0], [10.0, -51.0], Sides::NONE);
}
