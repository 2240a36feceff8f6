//! The mover and bodies that are solid on only some sides.

use crate::level::{Level, NEAR, feet, levels, line, worlds};
use crate::support::{corners, polygon, rectangle, rings};
use polyhit::{MoveFlags, Sides, Transform};

#[test]
fn a_one_way_platform_holds_only_from_above() {
    for mut level in levels() {
        let platform = level.add_box([-20.0, 10.0, 40.0, 2.0]);
        level.scene.set_solid_sides(platform, Sides::TOP).unwrap();
        let hero = level.add_box([0.0, 0.0, 4.0, 6.0]);
        level.expect(hero, [0.0, 11.0], [0.0, 11.0], Sides::NONE);
        level.expect(hero, [0.0, -3.0], [0.0, 8.0], Sides::NONE);
        level.expect(hero, [0.0, 9.0], [0.0, 17.0], Sides::NONE);
        level.expect(hero, [1.0, -9.0], [1.0, 12.0], Sides::BOTTOM);
        (2..15_u8)
            .for_each(|x| _ = level.expect(hero, [1.0, -1.0], [x.into(), 12.0], Sides::BOTTOM));
        level.put(hero, [-30.0, 9.0]);
        level.expect(hero, [60.0, 0.0], [30.0, 9.0], Sides::NONE);
    }
}

#[test]
fn a_rising_one_way_platform_lifts_only_what_was_above_it() {
    for mut level in levels() {
        let platform = level.add_box([-20.0, -2.0, 40.0, 2.0]);
        level.scene.set_solid_sides(platform, Sides::TOP).unwrap();
        let (rider, diver) = (
            level.add_box([0.0, 0.5, 4.0, 6.0]),
            level.add_box([9.0, -1.0, 4.0, 6.0]),
        );
        // The last step is so long that the shortest way out would be downward.
        for top in [1.0, 1.7, 2.0, 7.0] {
            level.put(platform, [-20.0, top - 2.0]);
            level.expect(rider, [0.0, 0.0], [0.0, top], Sides::BOTTOM);
            level.expect(diver, [0.0, 0.0], [9.0, -1.0], Sides::NONE);
        }
        // The platform has stopped, so jumping partway into it is no reason to lift.
        level.expect(diver, [0.0, 6.0], [9.0, 5.0], Sides::NONE);
        level.expect(diver, [0.0, 0.0], [9.0, 5.0], Sides::NONE);
        level.put(platform, [-60.0, 9.0]);
        level.go(rider, [0.0, 0.0]);
        level.put(platform, [-38.0, 9.0]);
        level.expect(rider, [0.0, 0.0], [0.0, 7.0], Sides::NONE);
    }
}

#[test]
fn a_turning_one_way_platform_lifts_too() {
    let mut level = Level::new([0.0; 2], 0.0);
    let seesaw = level.add(&rectangle(-20.0, -2.0, 20.0, 0.0), [0.0, 0.0]);
    level.scene.set_solid_sides(seesaw, Sides::TOP).unwrap();
    let rider = level.add(&rectangle(-2.0, 0.0, 2.0, 6.0), [0.0, 0.0]);
    level
        .scene
        .set_transform(seesaw, &Transform::new([0.0; 2], 0.1, [1.0; 2]).unwrap())
        .unwrap();
    level.expect(rider, [0.0, 0.0], [-0.02, 0.199], Sides::BOTTOM);
}

#[test]
fn the_seam_of_two_ramps_does_not_catch_it_falling_back() {
    let ramp = polygon(&[[0.0, -1.0], [4.0, 3.0], [4.0, 4.0], [0.0, 0.0]]);
    for mut level in worlds() {
        for at in [[0.0, 0.0], [4.0, 4.0]] {
            let tile = level.add(&ramp, at);
            level.set_sides(tile, Sides::TOP);
        }
        let hero = level.add_box([3.0, 4.5, 2.0, 2.0]);
        level.expect(hero, [0.0, -3.0], [3.0, 1.5], Sides::NONE);
    }
}

#[test]
fn a_face_that_continues_one_that_it_is_across_does_not_catch_it() {
    for (slope, build) in [0.5, -0.75]
        .into_iter()
        .flat_map(|s| [(s, 0), (s, 1), (s, 2)])
    {
        for mut level in feet() {
            let top: Vec<_> = (-8..=8_i8)
                .map(|i| f32::from(i) * 3.0)
                .map(|x| [x, x * slope])
                .collect();
            let under = |[x, y]: [f32; 2]| [x, y - 1.0];
            let tile =
                |ends: &[[f32; 2]]| polygon(&[ends[0], ends[1], under(ends[1]), under(ends[0])]);
            let shapes = match build {
                0 => top.windows(2).map(tile).collect(),
                1 => top.windows(2).map(line).collect(),
                _ => vec![polygon(
                    &[&top[..], &[under(top[16]), under(top[0])]].concat(),
                )],
            };
            for shape in shapes {
                let body = level.add(&shape, [0.0; 2]);
                level.set_sides(body, Sides::TOP);
            }
            let hero = level.add_foot([0.0; 2]);
            for x in [-1.0, 0.0, 0.7, 1.5] {
                let y = x * slope + level.foot.lift(slope) - 0.5;
                level.put(hero, [x, y]);
                level.expect(hero, [0.0, -9.0], [x, y - 9.0], Sides::NONE);
            }
        }
    }
}

#[test]
fn a_face_blocks_it_while_it_overlaps_another_part_of_that_body() {
    let shelves = [
        corners(-30.0, -2.0, 30.0, 0.0),
        corners(-30.0, 6.0, 30.0, 8.0),
        corners(-32.0, -2.0, -30.0, 8.0),
    ];
    for mut level in feet() {
        let rack = level.add(&rings(&shelves, &[]), [0.0; 2]);
        level.set_sides(rack, Sides::TOP);
        let hero = level.add_foot([0.0, 3.0]);
        level.expect(hero, [0.0, -20.0], [0.0, 0.0], Sides::BOTTOM);
        level.expect(hero, [5.0, -1.0], [5.0, 0.0], Sides::BOTTOM);
    }
}

#[test]
fn a_face_is_solid_by_the_side_that_its_normal_names() {
    let ways = [
        (Sides::LEFT, [1.0, 0.0], Sides::RIGHT),
        (Sides::RIGHT, [-1.0, 0.0], Sides::LEFT),
        (Sides::BOTTOM, [0.0, 1.0], Sides::TOP),
        (Sides::TOP, [0.0, -1.0], Sides::BOTTOM),
    ];
    for mut level in worlds() {
        let block = level.add(&rectangle(-9.0, -9.0, 9.0, 9.0), [0.0; 2]);
        let hero = level.add(&rectangle(-1.0, -1.0, 1.0, 1.0), [0.0; 2]);
        for (solid, ..) in ways {
            level.set_sides(block, solid);
            for (met, way, own) in ways {
                let along = |length: f32| way.map(|part| part * length);
                let (end, sides) = if met == solid {
                    (-10.0, own)
                } else {
                    (20.0, Sides::NONE)
                };
                level.put(hero, along(-20.0));
                level.expect(hero, along(40.0), along(end), sides);
            }
        }
    }
}

#[test]
fn upward_makes_a_steep_face_solid_where_top_does_not() {
    for mut level in feet() {
        let (ramp, rest) = (level.add_slope(3.0), level.foot.lift(3.0));
        let hero = level.add_foot([0.0, 30.0]);
        level.set_sides(ramp, Sides::TOP);
        level.expect(hero, [0.0, -60.0], [0.0, -30.0], Sides::NONE);

        level.set_sides(ramp, Sides::UPWARD);
        assert_eq!(level.scene.solid_sides(ramp), Ok(Sides::UPWARD));
        level.expect(hero, [0.0, 60.0], [0.0, 30.0], Sides::NONE);
        let movement = level.go_with(hero, [0.0, -60.0], MoveFlags::NO_SLIDE);
        let [x, y] = level.position(hero);
        assert!(
            x.abs() < NEAR && (y - rest).abs() < 3.0 * NEAR,
            "{y}: {level:?}"
        );
        assert_eq!(
            (movement.sides, movement.hits[0].hit.side),
            (Sides::RIGHT, Sides::LEFT)
        );
    }
}

#[test]
fn upward_leaves_upright_faces_open() {
    for mut level in feet() {
        let block = level.add_box([10.0, -20.0, 10.0, 60.0]);
        level.set_sides(block, Sides::UPWARD);
        let hero = level.add_foot([0.0; 2]);
        level.expect(hero, [30.0, 0.0], [30.0, 0.0], Sides::NONE);
        level.expect(hero, [-30.0, 0.0], [0.0, 0.0], Sides::NONE);
    }
}

#[test]
fn it_stays_on_a_lift_that_is_raised_many_times_between_moves() {
    for mut level in feet() {
        let (lift, hero) = (
            level.add_plank([0.0; 2], Sides::TOP),
            level.add_foot([0.0, 1.0]),
        );
        level.expect(hero, [0.0, -2.0], [0.0, 0.0], Sides::BOTTOM);
        let mut top = 0.0;
        for changes in [2, 1, 7, 30] {
            for _ in 0..changes {
                top += 1.0;
                level.put(lift, [0.0, top]);
            }
            level.expect(hero, [0.0, -1.0], [0.0, top], Sides::BOTTOM);
        }
        // The latest change alone would not lift it.
        level.put(lift, [0.0, top + 3.0]);
        level.put(lift, [5.0, top + 2.0]);
        level.expect(hero, [0.0, -1.0], [0.0, top + 2.0], Sides::BOTTOM);
    }
}

#[test]
fn a_lift_that_has_passed_it_takes_it_through_no_roof() {
    for mut level in feet() {
        let (lift, hero) = (
            level.add_plank([0.0; 2], Sides::TOP),
            level.add_foot([0.0, 1.0]),
        );
        level.add_box([-20.0, 30.0, 40.0, 1.0]);
        level.expect(hero, [0.0, -2.0], [0.0, 0.0], Sides::BOTTOM);
        level.put(lift, [0.0, 50.0]);
        level.expect(hero, [0.0, -1.0], [0.0, -1.0], Sides::NONE);
    }
}

#[test]
fn it_stays_on_a_plank_that_is_turned_many_times_between_moves() {
    for mut level in feet() {
        let (plank, hero) = (
            level.add_plank([0.0; 2], Sides::TOP),
            level.add_foot([20.0, 1.0]),
        );
        level.expect(hero, [0.0, -2.0], [20.0, 0.0], Sides::BOTTOM);
        for turn in [0.05, 0.1, 0.15] {
            level.pose(plank, [0.0; 2], turn, [1.0; 2]);
        }
        level.go(hero, [0.0, -1.0]);
        let ([x, y], slope) = (level.position(hero), 0.15_f32.tan());
        let above = y - x * slope - level.foot.lift(slope);
        assert!(
            above.abs() < NEAR && (x - 20.0).abs() < 1.0,
            "{x}, {y}: {level:?}"
        );
    }
}

#[test]
fn a_change_from_before_its_last_move_lifts_nothing() {
    for mut level in feet() {
        let (lift, hero) = (
            level.add_plank([0.0, 20.0], Sides::TOP),
            level.add_foot([0.0; 2]),
        );
        level.put(lift, [0.0, 30.0]);
        level.expect(hero, [0.0, 27.0], [0.0, 27.0], Sides::NONE);
        level.expect(hero, [0.0, -1.0], [0.0, 26.0], Sides::NONE);
    }
}

#[test]
fn dropping_through_outlasts_the_shortest_motion() {
    for fall in [0.0, 1e-6, 0.5] {
        for mut level in feet() {
            level.add_plank([-40.0, 0.0], Sides::TOP);
            level.add_plank([40.0, 0.0], Sides::TOP);
            let hero = level.add_foot([0.0; 2]);
            level.go_with(hero, [0.0, -fall], MoveFlags::DROP_THROUGH);
            level.expect(hero, [0.0, -3.0], [0.0, -3.0 - fall], Sides::NONE);
        }
    }
}

#[test]
fn dropping_through_ends_once_it_is_clear_of_the_face() {
    for mut level in feet() {
        level.add_plank([0.0; 2], Sides::TOP);
        let hero = level.add_foot([0.0; 2]);
        level.go_with(hero, [0.0, -0.5], MoveFlags::DROP_THROUGH);
        level.expect(hero, [0.0, 1.5], [0.0, 1.0], Sides::NONE);
        level.expect(hero, [0.0, -5.0], [0.0, 0.0], Sides::BOTTOM);
    }
}

#[test]
fn dropping_through_opens_only_the_one_way_faces_that_it_rests_on() {
    let shelves = [20.0, 40.0].map(|top| corners(-30.0, top - 2.0, 30.0, top));
    for mut level in feet() {
        let rack = level.add(&rings(&shelves, &[]), [0.0; 2]);
        level.set_sides(rack, Sides::TOP);
        level.add_plank([0.0, 60.0], Sides::TOP);
        level.add_floor();
        let hero = level.add_foot([0.0, 61.0]);
        for top in [60.0, 40.0, 20.0, 0.0, 0.0] {
            level.go_with(hero, [0.0, -99.0], MoveFlags::DROP_THROUGH);
            level.assert_at(hero, [0.0, top]);
        }
    }
}

#[test]
fn a_seam_is_no_way_under_the_foot_of_a_ramp() {
    for (slope, reach) in [(0.25, 3.0), (0.5, 7.0), (0.125, 12.0)] {
        for mut level in feet() {
            let flats = [-24.0, -16.0, -8.0].map(|x| level.add_box([x, -2.0, 8.0, 2.0]));
            let top = 32.0 * slope;
            let ramp = level.add_ring(&[[0.0, -2.0], [32.0, top - 2.0], [32.0, top], [0.0, 0.0]]);
            for tile in flats.into_iter().chain([ramp]) {
                level.set_sides(tile, Sides::TOP);
            }
            let hero = level.add_foot([-12.0, 0.0]);
            level.go(hero, [12.0 + reach, -0.5]);
            let [x, y] = level.position(hero);
            let above = y - x * slope - level.foot.lift(slope);
            assert!(x > 0.0 && above.abs() < NEAR, "{x}, {y}: {level:?}");
        }
    }
}

#[test]
fn a_body_with_two_shelves_keeps_it_on_the_one_that_it_rested_on() {
    for mut level in feet() {
        let shelves = [
            corners(-20.0, -1.0, 20.0, 0.0),
            corners(-20.0, 6.0, 20.0, 7.0),
        ];
        let rack = level.add(&rings(&shelves, &[]), [0.0; 2]);
        level.set_sides(rack, Sides::TOP);
        let hero = level.add_foot([0.0, 0.5]);
        level.expect(hero, [0.0, -1.0], [0.0; 2], Sides::BOTTOM);
        for y in [-0.05, 0.05, 3.0, 30.0] {
            level.put(rack, [0.0, y]);
            level.expect(hero, [0.0, -0.5], [0.0, y], Sides::BOTTOM);
        }
    }
}
