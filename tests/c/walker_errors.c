/* Bad input to each of the calls in walkers.c, which must change nothing. */
#include "check.h"

#include <string.h>

static const ph_gait usual = {0, 1, 0.5f, 0.25f, 0.125f, {0}};

/* Every output of the failing calls. */
static struct {
    ph_gait gait;
    ph_footing footing;
    ph_hit hit;
} out, untouched;

static void a_stale_body_is_refused(ph_scene *scene, ph_body stale) {
    CHECK(ph_scene_set_gait(scene, stale, &usual) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_gait(scene, stale, NULL) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_get_gait(scene, stale, &out.gait) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_get_footing(scene, stale, &out.footing) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_walk(scene, stale, 1, 0, 0, &out.footing, &out.hit, 1) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_drive(scene, stale, NULL, &out.hit, 1) == PH_ERR_STALE_BODY);
}

static void nulls_are_refused(ph_scene *scene, ph_body lift, ph_body hero) {
    const ph_transform to = at(1, 1);
    CHECK(ph_scene_set_gait(NULL, hero, &usual) == PH_ERR_NULL);
    CHECK(ph_scene_get_gait(NULL, hero, &out.gait) == PH_ERR_NULL);
    CHECK(ph_scene_get_gait(scene, hero, NULL) == PH_ERR_NULL);
    CHECK(ph_scene_get_footing(NULL, hero, &out.footing) == PH_ERR_NULL);
    CHECK(ph_scene_get_footing(scene, hero, NULL) == PH_ERR_NULL);
    CHECK(ph_scene_walk(NULL, hero, 1, 0, 0, &out.footing, &out.hit, 1) == PH_ERR_NULL);
    CHECK(ph_scene_walk(scene, hero, 1, 0, 0, &out.footing, NULL, 1) == PH_ERR_NULL);
    CHECK(ph_scene_drive(NULL, lift, &to, &out.hit, 1) == PH_ERR_NULL);
    CHECK(ph_scene_drive(scene, lift, &to, NULL, 1) == PH_ERR_NULL);
}

static void bad_gaits_are_refused(ph_scene *scene, ph_body body) {
    ph_gait gait;
    float *const figures[] = {&gait.up_x, &gait.up_y, &gait.max_slope, &gait.step_height,
                              &gait.corner_nudge};
    for (size_t i = 0; i < 5; i++) {
        gait = usual;
        *figures[i] = NAN;
        CHECK(ph_scene_set_gait(scene, body, &gait) == PH_ERR_NOT_FINITE);
        *figures[i] = INFINITY;
        CHECK(ph_scene_set_gait(scene, body, &gait) == PH_ERR_NOT_FINITE);
        *figures[i] = -0.5f;
        CHECK(i < 2 || ph_scene_set_gait(scene, body, &gait) == PH_ERR_ARGUMENT);
    }
    for (size_t i = 0; i < 3; i++) {
        gait = usual;
        gait.reserved[i] = 1;
        CHECK(ph_scene_set_gait(scene, body, &gait) == PH_ERR_ARGUMENT);
    }
    gait = usual;
    gait.max_slope = PI / 2;
    CHECK(ph_scene_set_gait(scene, body, &gait) == PH_ERR_ARGUMENT);
}

static void unlisted_bits_are_refused(ph_scene *scene, ph_body body) {
    const uint32_t of_both = PH_DROP_THROUGH | PH_TRIGGERS;
    for (uint32_t bit = 1; bit != 0; bit <<= 1) {
        CHECK(bit & (of_both | PH_ALONG_GROUND | PH_DRY_RUN | PH_NUDGE_ACROSS) ||
              ph_scene_walk(scene, body, 1, 0, bit, &out.footing, &out.hit, 1) == PH_ERR_ARGUMENT);
        CHECK(bit & (of_both | PH_NO_SLIDE) ||
              ph_scene_move(scene, body, 1, 0, bit, NULL, &out.hit, 1) == PH_ERR_ARGUMENT);
        CHECK(bit & (PH_SIDE_ALL | PH_SIDE_UPWARD) ||
              ph_scene_set_solid_sides(scene, body, bit) == PH_ERR_ARGUMENT);
    }
}

static void bad_numbers_are_refused(ph_scene *scene, ph_body body) {
    const ph_transform nowhere = at(0, NAN), vast = {INFINITY, 0, 0, 1, 0, 0};
    CHECK(ph_scene_walk(scene, body, NAN, 0, 0, &out.footing, &out.hit, 1) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_walk(scene, body, 0, INFINITY, 0, NULL, &out.hit, 1) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_drive(scene, body, &nowhere, &out.hit, 1) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_drive(scene, body, &vast, &out.hit, 1) == PH_ERR_NOT_FINITE);
}

static void a_walk_past_the_largest_float_makes_no_walker(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body body = add_block(scene, 0, 0, 1, 2);
    ph_transform far = at(3e38f, 0);
    CHECK(ph_scene_set_transform(scene, body, &far) == PH_OK);
    CHECK(ph_scene_walk(scene, body, 3e38f, 0, 0, &out.footing, &out.hit, 1) == PH_ERR_LIMIT);
    CHECK(ph_scene_get_transform(scene, body, &far) == PH_OK && far.x == 3e38f);
    CHECK(ph_scene_get_gait(scene, body, &out.gait) == PH_MISS);
    ph_scene_free(scene);
}

int main(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body removed = add_block(scene, 0, 0, 1, 2);
    CHECK(ph_scene_set_gait(scene, removed, &usual) == PH_OK);
    CHECK(ph_scene_remove(scene, removed) == PH_OK);
    const ph_body lift = add_block(scene, -9, -1, 9, 0), hero = add_block(scene, 0, 0, 1, 2);
    const ph_body bodies[] = {lift, hero};
    ph_footing before, after;
    ph_gait gait;
    CHECK(ph_scene_set_gait(scene, hero, &usual) == PH_OK);
    CHECK(ph_scene_walk(scene, hero, 0, 0, 0, &before, NULL, 0) == 1 && before.ground == lift);
    memset(&out, 7, sizeof out);
    untouched = out;

    a_stale_body_is_refused(scene, removed);
    a_stale_body_is_refused(scene, 0);
    a_stale_body_is_refused(scene, UINT64_MAX);
    nulls_are_refused(scene, lift, hero);
    a_walk_past_the_largest_float_makes_no_walker();
    for (size_t i = 0; i < 2; i++) {
        ph_transform place;
        bad_gaits_are_refused(scene, bodies[i]);
        unlisted_bits_are_refused(scene, bodies[i]);
        bad_numbers_are_refused(scene, bodies[i]);
        CHECK(ph_scene_get_transform(scene, bodies[i], &place) == PH_OK && !place.x && !place.y);
    }

    CHECK(ph_scene_get_gait(scene, lift, &out.gait) == PH_MISS);
    CHECK(ph_scene_get_footing(scene, lift, &out.footing) == PH_MISS);
    CHECK(memcmp(&out, &untouched, sizeof out) == 0);
    CHECK(ph_scene_get_gait(scene, hero, &gait) == PH_HIT && !memcmp(&gait, &usual, sizeof gait));
    CHECK(ph_scene_get_footing(scene, hero, &after) == PH_HIT);
    CHECK(memcmp(&before, &after, sizeof after) == 0);
    ph_scene_free(scene);
    return 0;
}
