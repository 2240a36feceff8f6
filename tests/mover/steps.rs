//! Walkers on ledges and stairs.

use crate::foot::Foot;
use crate::level::{NEAR, feet, flat_feet, line};
use crate::support::is_near;
use polyhit::Sides;

fn stopped() -> Sides {
    Sides::BOTTOM | Sides::RIGHT
}

#[test]
fn it_takes_stairs_up_and_down_at_any_speed() {
    // One riser is lower than a round foot's middle, and one is higher.
    for (riser, is_line) in [(3.0, false), (5.0, false), (5.0, true)] {
        for mut level in feet() {
            level.add_floor();
            for step in [0.0, 1.0, 2.0, 3.0] {
                let at = [step * 10.0, step * riser];
                if is_line {
                    let tread = if step == 3.0 { 40.0 } else { 10.0 };
                    level.add(&line(&[[0.0, 0.0], [0.0, riser], [tread, riser]]), at);
                } else {
                    level.add_box([at[0], at[1], 70.0 - at[0], riser]);
                }
            }
            let hero = level.stand([-9.0, 0.0], riser);
            for speed in [0.7, 4.0, 13.0, 54.0] {
                level.stride_to(hero, [45.0, 4.0 * riser], speed);
                level.stride_to(hero, [-9.0, 0.0], speed);
            }
        }
    }
}

#[test]
fn it_steps_up_however_slowly_it_walks() {
    for mut level in feet() {
        level.add_floor();
        level.add_box([0.0, 0.0, 30.0, 5.0]);
        let hero = level.stand([-4.0, 0.0], 5.0);
        let speed = if level.is_far_out() { 0.05 } else { 0.002 };
        (0..100).for_each(|_| _ = level.stride(hero, [speed, -0.25]));
        let [x, y] = level.position(hero);
        assert!(x > 90.0 * speed - 4.0 && y > 1.0, "{x}, {y}: {level:?}");
    }
}

#[test]
fn a_ledge_above_the_step_height_is_a_wall() {
    for mut level in feet() {
        level.add_floor();
        level.add_box([0.0, 0.0, 30.0, 5.125]);
        let hero = level.stand([-9.0, 0.0], 5.0);
        for speed in [20.0, 0.1, 3.0] {
            level.reach(hero, [speed, -0.25], [-4.0, 0.0], stopped());
        }
    }
}

#[test]
fn a_ledge_needs_room_above_it() {
    for (room, end, sides) in [
        (15.75, [-4.0, 0.0], stopped()),
        (16.0, [11.0, 3.0], Sides::BOTTOM),
    ] {
        for mut level in flat_feet() {
            level.add_floor();
            level.add_box([0.0, 0.0, 30.0, 3.0]);
            level.add_box([-30.0, 3.0 + room, 60.0, 9.0]);
            let hero = level.stand([-9.0, 0.0], 5.0);
            level.reach(hero, [20.0, -0.25], end, sides);
        }
    }
}

/// The way up the far wall passes each place on the way down the near one, which is no loop.
#[test]
fn it_steps_through_a_slot_of_just_its_width() {
    for mut level in feet().filter(|level| level.foot == Foot::Box) {
        level.add_ring(&[[0.0, 3.0], [0.0, -1.0], [8.0, -1.0]]);
        level.add_box([8.0, -1.0, 20.0, 5.0]);
        for top in [4.5, 5.0, 6.0, 7.0] {
            let wall = level.add_box([-20.0, -1.0, 20.0, top + 1.0]);
            let hero = level.stand([14.0, 4.0], 6.0);
            level.reach(hero, [-24.0, 0.0], [-10.0, top], Sides::BOTTOM);
            for body in [wall, hero] {
                level.scene.remove(body).unwrap();
            }
        }
    }
}

#[test]
fn a_ledge_needs_ground_on_top() {
    for mut level in flat_feet() {
        level.add_floor();
        level.add_ring(&[[0.0, 0.0], [0.0, 2.0], [20.0, 42.0], [20.0, 0.0]]);
        let hero = level.stand([-9.0, 0.0], 5.0);
        for speed in [20.0, 0.1, 1.0] {
            level.reach(hero, [speed, -0.25], [-4.0, 0.0], stopped());
        }
    }
}

#[test]
fn it_never_steps_in_the_air() {
    for mut level in flat_feet() {
        level.add_floor();
        level.add_box([0.0, 0.0, 30.0, 4.0]);
        let hero = level.add_walker([-9.0, 2.0], 5.0);
        level.reach(hero, [10.0, -0.5], [-4.0, 1.5], Sides::RIGHT);
        level.reach(hero, [10.0, 0.5], [-4.0, 2.0], Sides::RIGHT);
    }
}

#[test]
fn past_a_longer_drop_it_falls_only_as_asked() {
    for mut level in flat_feet() {
        level.add_floor();
        level.add_box([-30.0, 0.0, 30.0, 5.125]);
        let hero = level.stand([-5.0, 5.125], 5.0);
        let footing = level.walk(hero, [15.0, -0.5]).footing;
        let [x, y] = level.position(hero);
        let is_right = (x - 10.0).abs() < NEAR && (4.625 - NEAR..5.125 + NEAR).contains(&y);
        assert!(is_right && footing.ground.is_none(), "{x}, {y}: {level:?}");
        level.reach(hero, [1.0, -0.5], [x + 1.0, y - 0.5], Sides::NONE);
    }
}

#[test]
fn speed_does_not_pull_it_down_a_cliff() {
    for mut level in feet() {
        level.add_floor();
        level.add_box([-30.0, 0.0, 30.0, 12.0]);
        let hero = level.stand([-5.0, 12.0], 5.0);
        let footing = level.walk(hero, [90.0, 0.0]).footing;
        // A round foot first rolls down the corner, by its radius at the most.
        let [x, y] = level.position(hero);
        let is_right = (x - 85.0).abs() < NEAR && y > 8.0 - NEAR;
        assert!(is_right && footing.ground.is_none(), "{x}, {y}: {level:?}");
    }
}

#[test]
fn a_step_is_measured_from_where_it_touches_the_ground() {
    for mut level in feet() {
        level.add_slope(0.25);
        level.add_box([0.0, -9.0, 30.0, 13.0]);
        let hero = level.stand([-40.0, level.foot.lift(0.25) - 10.0], 5.0);
        level.reach(hero, [50.0, -0.25], [10.0, 4.0], Sides::BOTTOM);
    }
    // Going downhill it touches with its heel, which is 4 above the foot of this ledge.
    for mut level in flat_feet() {
        level.add_slope(-0.5);
        level.add_box([0.0, -9.0, 30.0, 17.0]);
        let hero = level.stand([-20.0, 12.0], 5.0);
        level.reach(hero, [30.0, -0.25], [10.0, 8.0], Sides::BOTTOM);
    }
}

#[test]
fn a_short_steep_face_between_two_grounds_is_ground() {
    for mut level in feet() {
        level.add_floor();
        level.add_ring(&[[0.0, 0.0], [2.0, 5.0], [40.0, 5.0], [40.0, 0.0]]);
        let hero = level.stand([-9.0, 0.0], 5.0);
        for speed in [0.3, 6.0] {
            level.stride_to(hero, [12.0, 5.0], speed);
            level.stride_to(hero, [-9.0, 0.0], speed);
        }
    }
}

#[test]
fn a_tall_steep_face_is_not_climbed_in_steps() {
    for mut level in feet() {
        level.add_floor();
        level.add_ring(&[[0.0, 0.0], [4.0, 8.0], [40.0, 8.0], [40.0, 0.0]]);
        let (hero, end) = (level.stand([-9.0, 0.0], 5.0), -level.foot.lift(2.0) / 2.0);
        for speed in [30.0, 0.1, 1.0, 1.0, 3.0] {
            level.reach(hero, [speed, -0.25], [end, 0.0], stopped());
        }
    }
}

#[test]
fn a_round_foot_rolls_over_a_corner_with_the_ledges_normal() {
    for mut level in feet().filter(|level| level.foot.is_round()) {
        level.add_floor();
        let ledge = level.add_box([0.0, 0.0, 30.0, 3.0]);
        let hero = level.stand([-4.0, 0.0], 3.0);
        for step in [&[0.25; 15][..], &[-0.25; 14]].concat() {
            let footing = level.stride(hero, [step, -0.25]).footing;
            let [x, y] = level.position(hero);
            let gap = x.hypot(y + 4.0 - 3.0) - 4.0;
            let is_level = is_near(level.direction(footing.normal), [0.0, 1.0], 1e-4);
            assert!(
                gap.abs() < NEAR && is_level && footing.ground == Some(ledge),
                "{x}, {y}: {level:?}: {footing:?}"
            );
        }
    }
}

#[test]
fn a_round_walker_stops_under_a_shelf_that_is_too_high_to_step_on() {
    for mut level in feet().filter(|level| level.foot.is_round()) {
        level.add_floor();
        // Its corner meets the rim 2.4 above the centre, and so 3.2 ahead of it.
        level.add_box([10.0, level.foot.height() - 1.6, 40.0, 0.5]);
        let hero = level.stand([0.0; 2], 5.0);
        for _ in 0..2 {
            level.reach(hero, [9.0, -1.0], [6.8, 0.0], Sides::BOTTOM | Sides::RIGHT);
        }
    }
}
