//! Platforms that carry, push and crush walkers, and walkers that carry each other.

use crate::level::{Level, NEAR, feet, flat_feet, line, worlds};
use crate::support::{polygon, rectangle};
use Fate::{Carried, Crushed, Pushed};
use polyhit::{Body, Error, Polygon, Sides, Transform, YAxis};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Pushed,
    Carried,
    Crushed,
}

impl Level {
    /// Drives a body, which must get there and list just these walkers.
    #[track_caller]
    fn drive_to(&mut self, body: Body, to: Transform, expected: &[(Body, Fate)]) {
        let hits = self.scene.drive(body, &to).unwrap();
        assert_eq!(self.scene.transform(body), Ok(to));
        let mut fates = Vec::new();
        for hit in &hits {
            let walker = hit.other_body.unwrap();
            let footing = self.scene.footing(walker).unwrap().unwrap();
            assert_eq!((hit.body, hit.crushed), (body, footing.crushed));
            assert_eq!(
                footing.position,
                self.scene.transform(walker).unwrap().origin
            );
            fates.push(match (hit.crushed, hit.carried) {
                (true, _) => (walker, Crushed),
                (_, true) => (walker, Carried),
                _ => (walker, Pushed),
            });
        }
        assert_eq!(fates, expected, "to {:?}: {self:?}", self.position(body));
    }

    #[track_caller]
    fn drive(&mut self, body: Body, to: [f32; 2], expected: &[(Body, Fate)]) {
        self.drive_to(body, self.at(to), expected);
    }

    /// Thin and tall, placed by the foot of its right face.
    fn add_door(&mut self, x: f32) -> Body {
        self.add(&rectangle(-0.5, 0.0, 0.0, 40.0), [x, 0.0])
    }
}

#[test]
fn a_rider_is_carried_any_way_at_any_speed() {
    for solid in [Sides::ALL, Sides::TOP] {
        for mut level in feet() {
            let (lift, hero) = (
                level.add_plank([0.0; 2], solid),
                level.stand([9.0, 0.0], 0.0),
            );
            for [x, y] in [
                [0.0, 0.5],
                [0.0, 300.0],
                [0.0, -300.0],
                [250.0, -300.0],
                [-7.0, 3.0],
            ] {
                level.drive(lift, [x, y], &[(hero, Carried)]);
                level.assert_at(hero, [x + 9.0, y]);
                assert_eq!(level.ground(hero), Some(lift), "{level:?}");
            }
        }
    }
}

#[test]
fn a_rider_goes_round_with_a_seesaw_and_stays_upright() {
    for solid in [Sides::ALL, Sides::TOP] {
        for mut level in feet() {
            let (plank, hero) = (
                level.add_plank([0.0; 2], solid),
                level.stand([25.0, 0.0], 0.0),
            );
            for turn in [0.02_f32, 0.2, 0.6, 0.1, -0.5, -0.45, 0.0] {
                level.drive_to(
                    plank,
                    level.posed([0.0; 2], turn, [1.0; 2]),
                    &[(hero, Carried)],
                );
                let [x, y] = level.position(hero);
                let above = y - x * turn.tan() - level.foot.lift(turn.tan());
                assert!(
                    above.abs() < 2.0 * NEAR && (x - 25.0 * turn.cos()).abs() < 3.0,
                    "{x}, {y} at {turn}: {level:?}"
                );
                assert_eq!(level.ground(hero), Some(plank));
                assert_eq!(
                    level.scene.transform(hero).unwrap().x_axis,
                    level.at([0.0; 2]).x_axis
                );
            }
        }
    }
}

#[test]
fn it_goes_in_a_straight_line_and_nothing_stops_it() {
    for mut level in worlds() {
        let (block, rock) = (
            level.add_box([0.0, 0.0, 4.0, 4.0]),
            level.add_box([20.0, 20.0, 30.0, 30.0]),
        );
        level.add_walker([70.0, 0.0], 0.0);
        level.add_walker([0.0, 60.0], 0.0);
        level.drive(block, [70.0, 70.0], &[]);
        level.assert_at(rock, [20.0, 20.0]);
    }
}

#[test]
fn it_turns_the_shorter_way() {
    for mut level in feet() {
        let arm = level.add(&rectangle(0.0, -0.5, 60.0, 0.5), [0.0; 2]);
        level.pose(arm, [0.0; 2], 2.6, [1.0; 2]);
        let [spared, swept] = [30.0, -30.0].map(|x| level.add_walker([x, -4.0], 0.0));
        level.drive_to(
            arm,
            level.posed([0.0; 2], -2.6, [1.0; 2]),
            &[(swept, Pushed)],
        );
        level.assert_at(spared, [30.0, -4.0]);
        let [x, y] = level.position(swept);
        assert!(
            y + level.foot.height() < x * (-2.6_f32).tan(),
            "{x}, {y}: {level:?}"
        );
    }
}

#[test]
fn a_change_of_scale_or_flip_comes_first_and_carries_nothing() {
    for scale in [[2.0, 1.0], [-1.0, 1.0]] {
        for mut level in feet() {
            let (lift, hero) = (
                level.add_plank([0.0; 2], Sides::ALL),
                level.stand([9.0, 0.0], 0.0),
            );
            level.drive_to(
                lift,
                level.posed([5.0, 3.0], 0.0, scale),
                &[(hero, Carried)],
            );
            level.assert_at(hero, [14.0, 3.0]);
        }
    }
}

#[test]
fn a_bad_destination_changes_nothing() {
    let mut level = Level::new([0.0; 2], 0.0);
    let (lift, hero) = (
        level.add_plank([0.0; 2], Sides::ALL),
        level.stand([0.0; 2], 0.0),
    );
    let hits = level.scene.drive(lift, &Transform::at([5.0, f32::NAN]));
    assert_eq!(hits, Err(Error::NotFinite));
    assert_eq!([lift, hero].map(|body| level.position(body)), [[0.0; 2]; 2]);
}

#[test]
fn a_thin_door_pushes_at_any_speed() {
    for mut level in feet() {
        level.add_floor();
        let (door, hero) = (level.add_door(-20.0), level.stand([0.0; 2], 0.0));
        level.drive(door, [-5.0, 0.0], &[]);
        for x in [-3.5, -3.25, 9.0, 180.0] {
            level.drive(door, [x, 0.0], &[(hero, Pushed)]);
            level.assert_at(hero, [x + 4.0, 0.0]);
        }
        level.drive(door, [0.0; 2], &[]);
    }
}

#[test]
fn only_a_solid_face_pushes() {
    for mut level in feet() {
        let (lift, hero) = (
            level.add_plank([0.0, 50.0], Sides::TOP),
            level.add_walker([0.0; 2], 0.0),
        );
        level.drive(lift, [0.0, -50.0], &[]);
        level.drive(lift, [0.0, 200.0], &[(hero, Pushed)]);
        level.assert_at(hero, [0.0, 200.0]);
    }
}

#[test]
fn a_pushed_walker_pushes_others_and_the_earliest_added_is_listed_first() {
    for mut level in feet() {
        level.add_floor();
        let row = [20.0, 0.0, 35.0].map(|x| level.stand([x, 0.0], 0.0));
        let (door, bystander) = (level.add_door(-20.0), level.stand([90.0, 0.0], 0.0));
        level.drive(door, [50.0, 0.0], &row.map(|walker| (walker, Pushed)));
        for (walker, x) in row.into_iter().zip([62.0, 54.0, 70.0]) {
            level.assert_at(walker, [x, 0.0]);
        }
        level.assert_at(bystander, [90.0, 0.0]);
    }
}

#[test]
fn a_rider_pushes_a_walker_in_its_way() {
    for mut level in flat_feet() {
        let (lift, rider) = (
            level.add_plank([0.0; 2], Sides::ALL),
            level.stand([0.0; 2], 0.0),
        );
        let jumper = level.add_walker([12.0, 3.0], 0.0);
        level.drive(lift, [20.0, 0.0], &[(rider, Carried), (jumper, Pushed)]);
        level.assert_at(rider, [20.0, 0.0]);
        level.assert_at(jumper, [28.0, 3.0]);
    }
}

#[test]
fn a_wall_scrapes_a_rider_off() {
    for mut level in feet() {
        level.add_box([20.0, 1.0, 1.0, 40.0]);
        let (lift, hero) = (
            level.add_plank([0.0; 2], Sides::ALL),
            level.stand([0.0; 2], 0.0),
        );
        level.drive(lift, [30.0, 0.0], &[(hero, Carried)]);
        level.assert_at(hero, [16.0, 0.0]);
        level.scene.drive(lift, &level.at([90.0, 0.0])).unwrap();
        assert_eq!(level.ground(hero), None, "{level:?}");
        level.reach(hero, [0.0, -1.0], [16.0, -1.0], Sides::NONE);
    }
}

#[test]
fn a_floor_takes_a_rider_from_a_sinking_lift() {
    for mut level in feet() {
        level.add_floor();
        let (lift, hero) = (
            level.add_plank([0.0, 9.0], Sides::ALL),
            level.stand([0.0, 9.0], 0.0),
        );
        level.drive(lift, [0.0, -30.0], &[(hero, Carried)]);
        level.assert_at(hero, [0.0; 2]);
    }
}

#[test]
fn a_walker_with_nowhere_to_go_is_crushed_where_it_stopped() {
    for mut level in feet() {
        level.add_floor();
        level.add(&line(&[[30.0, 0.0], [30.0, 60.0]]), [0.0; 2]);
        let (ram, hero) = (
            level.add(&rectangle(-50.0, 0.0, 0.0, 40.0), [-9.0, 0.0]),
            level.stand([0.0; 2], 0.0),
        );
        level.drive(ram, [22.0, 0.0], &[(hero, Pushed)]);
        for x in [23.0, 29.0] {
            level.drive(ram, [x, 0.0], &[(hero, Crushed)]);
            assert!(level.walk(hero, [-1.0, -1.0]).footing.crushed, "{level:?}");
            level.assert_at(hero, [26.0, 0.0]);
        }
        level.scene.drive(ram, &level.at([0.0; 2])).unwrap();
        level.reach(hero, [-1.0, -1.0], [25.0, 0.0], Sides::BOTTOM);
    }
}

#[test]
fn a_crusher_from_above_throws_no_one_aside() {
    for mut level in feet() {
        level.add_floor();
        let (crusher, hero) = (
            level.add_box([-9.0, 50.0, 30.0, 30.0]),
            level.stand([0.0; 2], 4.0),
        );
        level.drive(crusher, [-9.0, 2.0], &[(hero, Crushed)]);
        level.assert_at(hero, [0.0; 2]);
    }
}

#[test]
fn under_a_roof_a_solid_lift_crushes_and_a_one_way_lift_passes() {
    for (solid, fate) in [(Sides::ALL, Crushed), (Sides::TOP, Carried)] {
        for mut level in feet() {
            level.add_box([-50.0, level.foot.height() + 5.0, 99.0, 1.0]);
            let (lift, hero) = (level.add_plank([0.0; 2], solid), level.stand([0.0; 2], 0.0));
            level.drive(lift, [0.0, 8.0], &[(hero, fate)]);
            level.assert_at(hero, [0.0, 5.0]);
            if fate == Carried {
                level.reach(hero, [0.0, -1.0], [0.0, 4.0], Sides::NONE);
            }
        }
    }
}

#[test]
fn a_stack_rides_a_lift_together() {
    for mut level in feet() {
        let (lift, height) = (level.add_plank([0.0; 2], Sides::TOP), level.foot.height());
        let floors = [2.0, 0.0, 1.0];
        let stack = floors.map(|floor| level.add_walker([0.0, floor * height], 0.0));
        stack
            .iter()
            .for_each(|&walker| _ = level.stride(walker, [0.0, -1.0]));
        for [x, y] in [[0.0, 70.0], [30.0, -90.0], [-60.0, -90.0]] {
            level.drive(lift, [x, y], &stack.map(|walker| (walker, Carried)));
            for (walker, floor) in stack.into_iter().zip(floors) {
                level.assert_at(walker, [x, y + floor * height]);
            }
        }
    }
}

#[test]
fn a_fast_solid_lift_does_not_block_the_top_of_its_own_stack() {
    #[rustfmt::skip]
    let tub = [
        [-40.0, -2.0], [40.0, -2.0], [40.0, 99.0], [38.0, 99.0],
        [38.0, 0.0], [-38.0, 0.0], [-38.0, 99.0], [-40.0, 99.0],
    ];
    for mut level in feet() {
        let (lift, height) = (level.add_ring(&tub), level.foot.height());
        let stack = [0.0, 1.0, 2.0].map(|floor| (level.stand([0.0, floor * height], 0.0), floor));
        for [x, y] in [[-10.0, 125.0], [190.0, 130.0], [-60.0, -90.0]] {
            level.drive(lift, [x, y], &stack.map(|(walker, _)| (walker, Carried)));
            for (walker, floor) in stack {
                level.assert_at(walker, [x, y + floor * height]);
            }
        }
    }
}

#[test]
fn a_high_jump_lifts_a_whole_stack() {
    for mut level in feet() {
        let height = level.foot.height();
        level.add_floor();
        let stack = [0.0, 1.0, 2.0].map(|floor| (level.stand([0.0, floor * height], 0.0), floor));
        level.reach(stack[0].0, [0.0, 125.0], [0.0, 125.0], Sides::NONE);
        for (walker, floor) in stack {
            level.assert_at(walker, [0.0, 125.0 + floor * height]);
        }
    }
}

#[test]
fn a_walker_carries_its_rider_and_a_ceiling_over_that_stops_the_jump() {
    for mut level in feet() {
        let height = level.foot.height();
        level.add_floor();
        level.add_box([10.0, 0.0, 40.0, 3.0]);
        level.add_box([-50.0, 2.0 * height + 9.0, 99.0, 1.0]);
        let (hero, hat) = (level.stand([0.0; 2], 4.0), level.stand([0.0, height], 0.0));
        let path = [
            ([20.0, -1.0], 3.0, Sides::BOTTOM),
            ([0.0, 2.0], 5.0, Sides::NONE),
            ([0.0, 20.0], 9.0, Sides::TOP),
            ([0.0, -20.0], 3.0, Sides::BOTTOM),
        ];
        for (motion, y, sides) in path {
            level.reach(hero, motion, [20.0, y], sides);
            level.assert_at(hat, [20.0, y + height]);
            assert_eq!(level.ground(hat), Some(hero), "{level:?}");
        }
    }
}

#[test]
fn a_crusher_with_teeth_eases_a_walker_out_or_crushes_it() {
    let teeth = (0..=8_u8).map(|i| [9.0 * f32::from(i), 10.0 * f32::from(1 - i % 2)]);
    let jaw = polygon(&Vec::from_iter(teeth.chain([[72.0, 58.0], [0.0, 58.0]])));
    for (mut level, x) in (-10..=36_i8).flat_map(|x| worlds().map(move |level| (level, x))) {
        level.add_floor();
        let crusher = level.add(&jaw, [0.0, 40.0]);
        let shape = Polygon::capsule([0.0, 11.0], [0.0, 23.0], 11.0, YAxis::Up).unwrap();
        let hero = level.add(&shape, [x.into(), 0.0]);
        level
            .scene
            .set_gait(hero, Some(level.gait(13.0, 0.0)))
            .unwrap();
        for y in [36.0, 31.0, 25.0, 18.0, 10.0, 2.0, 0.0] {
            let (from, fall) = (level.position(hero)[0], level.position(crusher)[1] - y);
            level.scene.drive(crusher, &level.at([0.0, y])).unwrap();
            let is_crushed = level.walk(hero, [0.0, -1.0]).footing.crushed;
            let to = level.position(hero)[0];
            assert!(
                (to - from).abs() <= fall.max(5.5) + NEAR,
                "{x}: from {from} to {to} at {y}: {level:?}"
            );
            assert!(y > 0.0 || is_crushed || to < 0.0, "{x}: at {to}: {level:?}");
        }
    }
}

#[test]
fn a_long_row_is_pushed_up_a_slope_of_45_degrees() {
    for mut level in flat_feet() {
        level.add_ring(&[[-20.0, -20.0], [400.0, -20.0], [400.0, 400.0]]);
        let door = level.add_door(-4.0);
        let row = Vec::from_iter(
            (0..40_u8)
                .map(|i| 8.0 * f32::from(i))
                .map(|x| (level.stand([x, x + 4.0], 0.0), Pushed)),
        );
        level.drive(door, [6.0, 0.0], &row);
        level.assert_at(row[39].0, [322.0, 326.0]);
    }
}
