#include "support.hpp"

#include <array>
#include <cmath>
#include <vector>

using namespace polyhit;

static Body add_hero(Scene &scene, Vec2 position) {
    return *scene.add(box(0, 0, 1, 1).at(position));
}

static bool is_at(const Scene &scene, Body body, Vec2 position) {
    const Vec2 origin = scene.transform(body)->origin;
    return std::hypot(origin.x - position.x, origin.y - position.y) < 1e-3F;
}

// Triggers between x = 2 and x = 10.
static std::vector<Body> add_coins(Scene &scene) {
    std::vector<Body> coins;
    for (int i = 0; i < 80; ++i) {
        coins.push_back(*scene.add(box(0, 0, 0.05F, 0.5F).at({2 + i * 0.1, 0.25})));
        scene.set_solid_sides(coins.back(), Side::none).value();
    }
    return coins;
}

TEST(a_gait_is_kept_until_cleared_and_a_bad_one_is_refused) {
    Scene scene;
    const Body hero = add_hero(scene, {0, 0});
    CHECK(!scene.gait(hero) && !scene.footing(hero));

    scene.set_gait(hero, {{-1, 0}, 0.5F, 2, 3}).value();
    CHECK(scene.set_gait(hero, {{}, 2}).error().code() == ErrorCode::argument);
    CHECK(scene.set_gait(hero, {{NAN, 1}}).error().code() == ErrorCode::not_finite);
    const Gait kept = *scene.gait(hero);
    CHECK(close_to(kept.up, {-1, 0}) && kept.max_slope == 0.5F);
    CHECK(kept.step_height == 2 && kept.corner_nudge == 3);
    ph_gait in_c{};
    CHECK(ph_scene_get_gait(scene.handle(), static_cast<ph_body>(hero), &in_c) == PH_HIT);
    CHECK(in_c.up_x == -1 && in_c.step_height == 2 && in_c.corner_nudge == 3);

    scene.clear_gait(hero).value();
    CHECK(!scene.gait(hero) && !scene.footing(hero));
    scene.set_gait(hero, {}).value();
    CHECK(scene.gait(hero)->step_height == 0 && !scene.footing(hero)->stands());
}

TEST(a_walker_climbs_a_stair_and_stops_at_a_wall) {
    Scene scene;
    CHECK(scene.add(box(-9, -1, 9, 0)).ok());
    const Body stair = *scene.add(box(2, 0, 9, 0.25F));
    CHECK(scene.add(box(6, 0, 7, 9)).ok());
    const Body hero = add_hero(scene, {0, 0});
    CHECK(close_to(scene.walk(hero, {8, -1})->footing.position, {1, 0}));

    scene.set_gait(hero, {{}, 0, 0.3F}).value();
    std::vector<Hit> hits;
    const Walk walked = *scene.walk(hero, {8, -1}, WalkFlags::none, hits);
    CHECK(walked.hits.size() == hits.size() && hits.back().body == stair);
    for (const Footing &footing : {walked.footing, *scene.footing(hero)}) {
        CHECK(footing.stands() && footing.ground == stair && !footing.crushed);
        CHECK(close_to(footing.position, {5, 0.25}) && close_to(footing.normal, {0, 1}));
        CHECK(footing.sides == (Side::bottom | Side::right));
    }

    const Footing jumped = scene.walk(hero, {0, 1})->footing;
    CHECK(!jumped.stands() && jumped.sides == Side::none && close_to(jumped.normal, {0, 0}));
}

TEST(a_dry_run_tells_both_ways_to_measure_a_slope) {
    Scene scene;
    CHECK(scene.add(*Polygon::from_vertices({{0, 0}, {16, 0}, {16, 12}})).ok());
    const Body hero = add_hero(scene, {3, 3});
    WalkFlags flags = WalkFlags::dry_run;
    const Footing across = scene.walk(hero, {5, -1}, flags)->footing;
    CHECK(close_to(across.position, {8, 6.75}) && close_to(across.normal, {-0.6, 0.8}));
    flags |= WalkFlags::along_ground;
    CHECK(close_to(scene.walk(hero, {5, -1}, flags)->footing.position, {7, 6}));
    CHECK(is_at(scene, hero, {3, 3}));
}

TEST(movers_and_walkers_drop_through_when_asked) {
    Scene scene;
    scene.set_solid_sides(*scene.add(box(-9, -1, 9, 0)), Side::top).value();
    const Body mover = add_hero(scene, {0, 1});
    const Body walker = add_hero(scene, {5, 1});
    MoveFlags flags = MoveFlags::no_slide;
    CHECK(scene.move_with(mover, {2, -2}, flags)->sides == Side::bottom);
    CHECK(is_at(scene, mover, {1, 0}) && scene.walk(walker, {0, -2})->footing.stands());

    flags |= MoveFlags::drop_through;
    CHECK(scene.move_with(mover, {0, -3}, flags)->sides == Side::none);
    CHECK(!scene.walk(walker, {0, -3}, WalkFlags::drop_through)->footing.stands());
    CHECK(is_at(scene, mover, {1, -3}) && is_at(scene, walker, {5, -3}));
}

TEST(upward_makes_a_steep_face_solid) {
    Scene scene;
    const Body ramp = *scene.add(*Polygon::from_vertices({{0, 0}, {4, 0}, {4, 12}}));
    const Body mover = add_hero(scene, {1, 9});
    scene.set_solid_sides(ramp, upward_faces).value();
    CHECK(*scene.solid_sides(ramp) == upward_faces && ~Side::none == Side::all);
    CHECK(scene.move(mover, {0, -5}, OnHit::stop).ok());
    CHECK(is_at(scene, mover, {1, 6}));
}

TEST(a_vector_gets_every_hit_of_a_move) {
    Scene scene;
    const std::vector<Body> coins = add_coins(scene);
    const Body mover = add_hero(scene, {0, 0});
    std::vector<Hit> hits;
    const List<Hit> all = scene.move_with(mover, {12, 0}, MoveFlags::triggers, hits)->hits;
    CHECK(all.total() == 80 && all.size() == 80 && is_at(scene, mover, {12, 0}));
    CHECK(hits.size() == 80 && hits[0].body == coins[0] && hits[79].body == coins[79]);
    CHECK(hits[0].crossed() && !hits[0].carried() && !hits[0].crushed());
    CHECK(scene.move(mover, {1, 0}, OnHit::slide, hits)->hits.total() == 0 && hits.empty());
}

TEST(a_walk_loses_no_hit_however_little_room_there_is) {
    Scene scene;
    const std::vector<Body> coins = add_coins(scene);
    const Body floor = *scene.add(box(-9, -1, 20, 0));
    const Body hero = add_hero(scene, {0, 0});
    std::vector<Hit> hits;
    CHECK(scene.walk(hero, {12, -1}, WalkFlags::triggers, hits)->hits.total() == 81);
    CHECK(hits.size() == 81 && hits[80].body == floor && is_at(scene, hero, {12, 0}));

    std::array<Hit, 1> one;
    CHECK(scene.walk(hero, {-12, -1}, WalkFlags::triggers, one)->hits.total() == 81);
    CHECK(one[0].body == coins[79] && one[0].crossed() && is_at(scene, hero, {0, 0}));
    CHECK(scene.remaining_hits(one)->total() == 80 && one[0].body == coins[78]);
    CHECK(scene.remaining_hits(hits)->size() == 80 && hits.back().body == floor);
}

TEST(a_nudge_across_enters_a_passage_that_it_only_just_missed) {
    for (const WalkFlags flags : {WalkFlags::none, WalkFlags::nudge_across}) {
        Scene scene;
        CHECK(scene.add(box(1, -9, 9, 0)).ok() && scene.add(box(1, 1, 9, 9)).ok());
        const Body hero = add_hero(scene, {0, -0.125});
        scene.set_gait(hero, {{}, 0, 0, 0.25F}).value();
        const Vec2 end = scene.walk(hero, {0.5, -0.01}, flags)->footing.position;
        CHECK(std::abs(end.x - (flags == WalkFlags::none ? 0 : 0.5F)) < 1e-3F);
    }
}

TEST(a_drive_happens_once_and_lists_every_rider) {
    Scene scene;
    const Body lift = *scene.add(box(0, -1, 140, 0));
    std::vector<Body> riders;
    for (int i = 0; i < 70; ++i) {
        riders.push_back(add_hero(scene, {2 * i, 0}));
        CHECK(scene.walk(riders.back(), {0, -1})->footing.ground == lift);
    }

    // A second drive to the same place would move nobody, and so list nobody.
    std::vector<Hit> hits;
    CHECK(scene.drive(lift, Transform::at({3, 5}), hits)->total() == 70 && hits.size() == 70);
    CHECK(hits[0].body == lift && hits[69].other_body == riders[69]);
    CHECK(hits[0].carried() && !hits[0].crushed() && !hits[0].crossed());
    CHECK(is_at(scene, riders[69], {141, 5}));
    CHECK(scene.drive(lift, {})->total() == 70 && is_at(scene, riders[69], {138, 0}));
}

TEST(a_crusher_flags_the_hit_and_the_footing) {
    Scene scene;
    CHECK(scene.add(box(-20, -1, 20, 0)).ok());
    const Body crusher = *scene.add(box(-20, 2, 20, 4));
    const Body hero = add_hero(scene, {0, 0});
    CHECK(scene.walk(hero, {0, -1}).ok());
    std::array<Hit, 2> hits;
    CHECK(scene.drive(crusher, Transform::at({0, -1.5}), hits)->size() == 1);
    CHECK(hits[0].crushed() && !hits[0].carried() && scene.footing(hero)->crushed);
}

TEST(a_failed_walk_or_drive_leaves_the_vector_alone) {
    Scene scene;
    const Body hero = add_hero(scene, {0, 0});
    std::vector<Hit> hits(2);
    CHECK(scene.walk(hero, {NAN, 0}, {}, hits).error().code() == ErrorCode::not_finite);
    CHECK(scene.walk(hero, {}, WalkFlags{PH_NO_SLIDE}).error().code() == ErrorCode::argument);
    scene.remove(hero).value();
    CHECK(scene.drive(hero, {}, hits).error().code() == ErrorCode::stale_body && hits.size() == 2);
    CHECK(scene.gait(hero).error().code() == ErrorCode::stale_body);
    CHECK(scene.footing(hero).error().code() == ErrorCode::stale_body);
    CHECK(scene.clear_gait(hero).error().code() == ErrorCode::stale_body);
}
