/* Walks, drives, and the flags of a move: each field and flag crosses the boundary. */
#include "check.h"

#include <string.h>

static ph_body add_partly_solid(ph_scene *scene, ph_side sides, float x0, float y0, float x1,
                                float y1) {
    const ph_body body = add_block(scene, x0, y0, x1, y1);
    CHECK(ph_scene_set_solid_sides(scene, body, sides) == PH_OK);
    return body;
}

/* A floor whose top is at 0, and a ramp that rises from it by `rise` between x = 1 and 9. */
static ph_body add_ramp(ph_scene *scene, float rise) {
    const float corners[] = {1, 0, 9, 0, 9, rise};
    ph_polygon *polygon = ph_polygon_new(0);
    ph_body ramp = 0;
    add_block(scene, -9, -1, 9, 0);
    CHECK(ph_polygon_add_vertices(polygon, corners, 3, 2, 0) == PH_OK);
    CHECK(ph_scene_add(scene, polygon, NULL, &ramp) == PH_OK);
    ph_polygon_free(polygon);
    return ramp;
}

static ph_footing walk(ph_scene *scene, ph_body body, float dx, float dy, uint32_t flags) {
    ph_footing footing;
    CHECK(ph_scene_walk(scene, body, dx, dy, flags, &footing, NULL, 0) >= 0);
    return footing;
}

static int ends_at(ph_footing footing, ph_body ground, float x, float y, ph_side sides) {
    return footing.ground == ground && close_to(footing.x, x) && close_to(footing.y, y) &&
           footing.sides == sides;
}

static void layouts_and_values_are_fixed(void) {
    CHECK(sizeof(ph_gait) == 32 && offsetof(ph_gait, up_y) == 4);
    CHECK(offsetof(ph_gait, max_slope) == 8 && offsetof(ph_gait, step_height) == 12);
    CHECK(offsetof(ph_gait, corner_nudge) == 16 && offsetof(ph_gait, reserved) == 20);
    CHECK(sizeof(ph_footing) == 32 && offsetof(ph_footing, x) == 8);
    CHECK(offsetof(ph_footing, normal_x) == 16 && offsetof(ph_footing, sides) == 24);
    CHECK(offsetof(ph_footing, flags) == 28);
    CHECK(PH_DROP_THROUGH == 32 && PH_DRY_RUN == 64 && PH_TRIGGERS == 128);
    CHECK(PH_ALONG_GROUND == 256 && PH_SIDE_UPWARD == 32 && PH_NUDGE_ACROSS == 1024);
    CHECK(PH_CROSSED == 16 && PH_CRUSHED == 32 && PH_CARRIED == 64);
}

static void a_gait_is_set_read_and_taken_away(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body hero = add_block(scene, 0, 0, 1, 2);
    const ph_gait gait = {0, 1, 0.5f, 0.25f, 0.125f, {0}};
    ph_gait got;
    ph_footing footing;
    CHECK(ph_scene_get_gait(scene, hero, &got) == PH_MISS);
    CHECK(ph_scene_get_footing(scene, hero, &footing) == PH_MISS);
    memset(&got, 7, sizeof got);
    CHECK(ph_scene_set_gait(scene, hero, &gait) == PH_OK);
    CHECK(ph_scene_get_gait(scene, hero, &got) == PH_HIT && !memcmp(&got, &gait, sizeof got));
    CHECK(ph_scene_get_footing(scene, hero, &footing) == PH_HIT && footing.ground == 0);
    CHECK(ph_scene_set_gait(scene, hero, NULL) == PH_OK);
    CHECK(ph_scene_get_gait(scene, hero, &got) == PH_MISS);
    CHECK(ph_scene_get_footing(scene, hero, &footing) == PH_MISS);
    CHECK(ph_scene_walk(scene, hero, 1, 0, 0, NULL, NULL, 0) == 0 && is_at(scene, hero, 1, 0));
    CHECK(ph_scene_get_gait(scene, hero, &got) == PH_HIT && got.step_height == 0);
    ph_scene_free(scene);
}

static void a_walk_lists_its_ground_last(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body floor = add_block(scene, -9, -1, 9, 0), wall = add_block(scene, 4, 0, 5, 9);
    const ph_body hero = add_block(scene, 0, 0, 1, 2);
    ph_footing footing, kept;
    ph_hit hits[4];
    const int32_t count = ph_scene_walk(scene, hero, 5, -1, PH_DRY_RUN, &footing, hits, 4);
    CHECK(count >= 2 && count <= 4 && hits[count - 2].body == wall);
    CHECK(hits[count - 1].body == floor && hits[count - 1].other_body == hero);
    CHECK(ends_at(footing, floor, 3, 0, PH_SIDE_BOTTOM | PH_SIDE_RIGHT));
    CHECK(footing.normal_x == 0 && footing.normal_y == 1 && footing.flags == 0);
    CHECK(is_at(scene, hero, 0, 0) && ph_scene_get_footing(scene, hero, &kept) == PH_MISS);

    hits[1].body = 0;
    CHECK(ph_scene_walk(scene, hero, 5, -1, 0, NULL, hits, 1) == count && hits[1].body == 0);
    CHECK(ph_scene_get_footing(scene, hero, &kept) == PH_HIT && is_at(scene, hero, 3, 0));
    CHECK(memcmp(&kept, &footing, sizeof kept) == 0);
    footing = walk(scene, hero, -1, 1, 0);
    CHECK(ends_at(footing, 0, 2, 1, PH_SIDE_NONE) && !footing.normal_x && !footing.normal_y);
    ph_scene_free(scene);
}

static void each_field_of_a_gait_counts(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body floor = add_block(scene, -9, -1, 9, 0), step = add_block(scene, 2, 0, 9, 0.5f);
    const ph_body roof = add_block(scene, -9, 4, 0.125f, 5), hero = add_block(scene, 0, 0, 1, 2);
    const ph_gait stepping = {0, 0, 0, 0.5f, 0, {0}}, nudged = {0, 0, 0, 0, 0.25f, {0}};
    const ph_gait upside_down = {0, -3, 0, 0, 0, {0}};
    CHECK(
        ends_at(walk(scene, hero, 3, 0, PH_DRY_RUN), floor, 1, 0, PH_SIDE_BOTTOM | PH_SIDE_RIGHT));
    CHECK(ends_at(walk(scene, hero, 0, 3, PH_DRY_RUN), 0, 0, 2, PH_SIDE_TOP));
    CHECK(ph_scene_set_gait(scene, hero, &stepping) == PH_OK);
    CHECK(ends_at(walk(scene, hero, 3, 0, PH_DRY_RUN), step, 3, 0.5f, PH_SIDE_BOTTOM));
    CHECK(ph_scene_set_gait(scene, hero, &nudged) == PH_OK);
    CHECK(ends_at(walk(scene, hero, 0, 3, PH_DRY_RUN), 0, 0.125f, 3, PH_SIDE_NONE));
    CHECK(ph_scene_set_gait(scene, hero, &upside_down) == PH_OK);
    CHECK(ends_at(walk(scene, hero, 0, 3, PH_DRY_RUN), roof, 0, 2, PH_SIDE_BOTTOM));
    ph_scene_free(scene);
}

static void a_slope_is_measured_across_or_along(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body ramp = add_ramp(scene, 6), hero = add_block(scene, 0, 0, 1, 2);
    const ph_gait timid = {0, 0, 0.5f, 0, 0, {0}};
    const ph_footing footing = walk(scene, hero, 4, 0, PH_DRY_RUN);
    CHECK(ends_at(footing, ramp, 4, 3, PH_SIDE_BOTTOM));
    CHECK(close_to(footing.normal_x, -0.6f) && close_to(footing.normal_y, 0.8f));
    CHECK(
        ends_at(walk(scene, hero, 5, 0, PH_DRY_RUN | PH_ALONG_GROUND), ramp, 4, 3, PH_SIDE_BOTTOM));
    CHECK(ph_scene_set_gait(scene, hero, &timid) == PH_OK);
    CHECK(walk(scene, hero, 4, 0, 0).sides & PH_SIDE_RIGHT && is_at(scene, hero, 0, 0));
    ph_scene_free(scene);
}

static void a_nudge_across_catches_a_ledge(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body ledge = add_block(scene, 1, -9, 9, 0.25f), hero = add_block(scene, 0, 0, 1, 2);
    const ph_gait nimble = {0, 0, 0, 0, 0.5f, {0}};
    CHECK(ph_scene_set_gait(scene, hero, &nimble) == PH_OK);
    CHECK(ends_at(walk(scene, hero, 2, 0, PH_DRY_RUN), 0, 0, 0, PH_SIDE_RIGHT));
    CHECK(ends_at(walk(scene, hero, 2, 0, PH_NUDGE_ACROSS), ledge, 2, 0.25f, PH_SIDE_BOTTOM));
    ph_scene_free(scene);
}

static void upward_makes_a_steep_face_solid(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body ramp = add_ramp(scene, 16), hero = add_block(scene, 0, 1, 1, 2);
    ph_side sides = 0;
    CHECK(ph_scene_set_solid_sides(scene, ramp, PH_SIDE_TOP) == PH_OK);
    CHECK(ph_scene_move(scene, hero, 2, 0, PH_NO_SLIDE, NULL, NULL, 0) == 0);
    CHECK(ph_scene_set_transform(scene, hero, NULL) == PH_OK);
    CHECK(ph_scene_set_solid_sides(scene, ramp, PH_SIDE_UPWARD) == PH_OK);
    CHECK(ph_scene_get_solid_sides(scene, ramp, &sides) == PH_OK && sides == PH_SIDE_UPWARD);
    CHECK(ph_scene_move(scene, hero, 2, 0, PH_NO_SLIDE, &sides, NULL, 0) == 1);
    CHECK(is_at(scene, hero, 0.5f, 0) && sides == PH_SIDE_RIGHT);
    ph_scene_free(scene);
}

static int32_t go(int walks, ph_scene *scene, ph_body body, float dy, uint32_t flags, ph_hit *out) {
    return walks ? ph_scene_walk(scene, body, 0, dy, flags, NULL, out, 4)
                 : ph_scene_move(scene, body, 0, dy, flags, NULL, out, 4);
}

static void one_drops_through_a_plank_and_past_a_trigger(int walks) {
    ph_scene *scene = ph_scene_new();
    const ph_body plank = add_partly_solid(scene, PH_SIDE_TOP, -9, -0.5f, 9, 0);
    const ph_body coin = add_partly_solid(scene, PH_SIDE_NONE, 0, -4, 1, -3);
    const ph_body floor = add_block(scene, -9, -9, 9, -8), hero = add_block(scene, 0, 0, 1, 2);
    ph_hit hits[4];
    CHECK(go(walks, scene, hero, -1, 0, hits) == 1 && hits[0].body == plank);
    CHECK(go(walks, scene, hero, -0.125f, PH_DROP_THROUGH, hits) == 0);
    CHECK(is_at(scene, hero, 0, -0.125f) && go(walks, scene, hero, -20, PH_TRIGGERS, hits) == 2);
    CHECK(hits[0].body == coin && hits[0].other_body == hero && hits[0].flags == PH_CROSSED);
    CHECK(hits[1].body == floor && hits[1].flags == 0 && is_at(scene, hero, 0, -8));
    ph_scene_free(scene);
}

static void a_drive_carries_pushes_and_crushes(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body lift = add_block(scene, -2, -1, 2, 0), rider = add_block(scene, 0, 0, 1, 2);
    const ph_body bystander = add_block(scene, 3, -2, 4, 0);
    const ph_transform aside = at(2, 0), raised = at(0, 4);
    const ph_gait usual = {0};
    ph_footing footing;
    ph_hit hits[2];
    add_block(scene, -9, 5, 9, 6);
    CHECK(walk(scene, rider, 0, 0, 0).ground == lift);
    CHECK(ph_scene_set_gait(scene, bystander, &usual) == PH_OK);
    CHECK(ph_scene_drive(scene, lift, &aside, hits, 2) == 2 && is_at(scene, lift, 2, 0));
    CHECK(hits[0].body == lift && hits[0].other_body == rider && hits[0].flags == PH_CARRIED);
    CHECK(hits[1].body == lift && hits[1].other_body == bystander && hits[1].flags == 0);
    CHECK(is_at(scene, rider, 2, 0) && is_at(scene, bystander, 1, 0));
    CHECK(ph_scene_drive(scene, lift, NULL, NULL, 0) == 1 && is_at(scene, lift, 0, 0));
    CHECK(ph_scene_get_footing(scene, rider, &footing) == PH_HIT);
    CHECK(ends_at(footing, lift, 0, 0, PH_SIDE_BOTTOM));

    CHECK(ph_scene_drive(scene, lift, &raised, hits, 2) == 1 && hits[0].flags & PH_CRUSHED);
    CHECK(is_at(scene, lift, 0, 4) && is_at(scene, rider, 0, 3));
    CHECK(ph_scene_get_footing(scene, rider, &footing) == PH_HIT && footing.flags == PH_CRUSHED);
    CHECK(ph_scene_drive(scene, lift, NULL, NULL, 0) >= 0 && !walk(scene, rider, 0, 0, 0).flags);
    ph_scene_free(scene);
}

static void outputs_may_overlap(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body lift = add_block(scene, -2, -1, 2, 0), rider = add_block(scene, 0, 0, 1, 2);
    union {
        ph_transform to;
        ph_footing footing;
        ph_hit hit;
    } shared;
    CHECK(ph_scene_walk(scene, rider, 0, -1, 0, &shared.footing, &shared.hit, 1) == 1);
    CHECK(shared.hit.body == lift);
    shared.to = at(3, 4);
    CHECK(ph_scene_drive(scene, lift, &shared.to, &shared.hit, 1) == 1);
    CHECK(shared.hit.other_body == rider && is_at(scene, lift, 3, 4) && is_at(scene, rider, 3, 4));
    ph_scene_free(scene);
}

int main(void) {
    layouts_and_values_are_fixed();
    a_gait_is_set_read_and_taken_away();
    a_walk_lists_its_ground_last();
    each_field_of_a_gait_counts();
    a_slope_is_measured_across_or_along();
    a_nudge_across_catches_a_ledge();
    upward_makes_a_steep_face_solid();
    one_drops_through_a_plank_and_past_a_trigger(0);
    one_drops_through_a_plank_and_past_a_trigger(1);
    a_drive_carries_pushes_and_crushes();
    outputs_may_overlap();
    return 0;
}
