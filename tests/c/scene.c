/* Scenes: bodies, queries, the mover, and each error. */
#include "check.h"

#define ALL UINT64_MAX

static ph_body add(ph_scene *scene, float x, float y, float width, float height) {
    ph_polygon *polygon = rectangle(0, 0, width, height);
    const ph_transform place = at(x, y);
    ph_body body = 0;
    CHECK(ph_scene_add(scene, polygon, &place, &body) == PH_OK && body != 0);
    /* The body must survive both. */
    CHECK(ph_polygon_set_vertex(polygon, 0, 99, 99, 0) == PH_OK);
    ph_polygon_free(polygon);
    return body;
}

static void queries_list_the_topmost_first(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body a = add(scene, 0, 0, 4, 4), b = add(scene, 3, 0, 4, 4),
                  c = add(scene, 3, 3, 4, 4);
    ph_polygon *lasso = rectangle(5, 1, 6, 6);
    ph_body found[3] = {0};
    ph_hit hits[3];
    CHECK(ph_scene_body_count(scene) == 3);
    CHECK(ph_scene_pick(scene, 3.5f, 3.5f, 0, ALL, NULL, 0) == 3);
    CHECK(ph_scene_pick(scene, 3.5f, 3.5f, 0, ALL, found, 2) == 3);
    CHECK(found[0] == c && found[1] == b && found[2] == 0);
    CHECK(ph_scene_pick(scene, -1, 1, 0.5f, ALL, found, 3) == 0);
    CHECK(ph_scene_pick(scene, -1, 1, 1, ALL, found, 3) == 1 && found[0] == a);
    CHECK(ph_scene_set_order(scene, b, 1) == PH_OK);
    CHECK(ph_scene_overlaps(scene, lasso, NULL, ALL, found, 3) == 2);
    CHECK(found[0] == b && found[1] == c);

    CHECK(ph_scene_raycast(scene, 3.5f, -2, 0, 8, 0, ALL, 0, hits) == PH_HIT);
    CHECK(hits->body == b && !hits->other_body && hits->side == PH_SIDE_BOTTOM);
    CHECK(ph_scene_raycast(scene, 3.5f, -2, 0, 8, 0, ALL, b, hits) == PH_HIT && hits->body == a);
    CHECK(ph_scene_raycast(scene, 3.5f, -2, 0, 8, 0, 2, 0, hits) == PH_MISS);

    CHECK(ph_scene_contacts(scene, NULL, 0) == 3 && ph_scene_contacts(scene, hits, 3) == 3);
    CHECK(hits[0].body == a && hits[0].other_body == b && hits[0].distance == -1);
    CHECK(hits[0].side == PH_SIDE_RIGHT && hits[0].other_side == PH_SIDE_LEFT);
    CHECK(hits[1].body == a && hits[1].other_body == c && hits[2].body == b);
    CHECK(ph_scene_set_filter(scene, c, 2, 2) == PH_OK && ph_scene_contacts(scene, hits, 3) == 1);
    CHECK(ph_scene_set_polygon(scene, c, lasso) == PH_OK);
    CHECK(ph_scene_pick(scene, 8.5f, 8.5f, 0, 2, found, 3) == 1 && found[0] == c);
    ph_polygon_free(lasso);
    ph_scene_free(scene);
}

static void a_move_reports_each_hit(void) {
    ph_scene *scene = ph_scene_new();
    const ph_body floor = add(scene, -50, -1, 100, 1), wall = add(scene, 7, 0, 1, 9);
    const ph_body trigger = add(scene, 3, 0, 1, 9), hero = add(scene, 0, 4, 1, 2);
    ph_side sides;
    ph_hit hits[2];
    CHECK(ph_scene_set_solid_sides(scene, trigger, PH_SIDE_NONE) == PH_OK);
    CHECK(ph_scene_move(scene, hero, 12, -16, 0, &sides, hits, 2) == 2 && is_at(scene, hero, 6, 0));
    CHECK(sides == (PH_SIDE_BOTTOM | PH_SIDE_RIGHT));
    CHECK(hits[0].body == floor && hits[0].other_body == hero && hits[0].side == PH_SIDE_TOP);
    CHECK(close_to(hits[0].distance, 5) && close_to(hits[0].fraction, 0.25f));
    CHECK(hits[1].body == wall && close_to(hits[1].distance, 8) &&
          close_to(hits[1].fraction, 0.5f));
    CHECK(ph_scene_move(scene, hero, -3, -1, PH_NO_SLIDE, NULL, NULL, 0) == 1);
    CHECK(is_at(scene, hero, 6, 0));
    ph_scene_free(scene);
}

static void a_stale_body_is_refused(ph_scene *scene, ph_body stale, const ph_polygon *polygon) {
    ph_transform place = at(0, 0);
    uint64_t data;
    ph_hit hit;
    CHECK(ph_scene_remove(scene, stale) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_polygon(scene, stale, polygon) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_transform(scene, stale, NULL) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_transforms(scene, &stale, &place, 1) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_get_transform(scene, stale, &place) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_order(scene, stale, 0) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_filter(scene, stale, 1, 1) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_solid_sides(scene, stale, 0) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_set_user_data(scene, stale, 0) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_get_user_data(scene, stale, &data) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_move(scene, stale, 0, 0, 0, NULL, NULL, 0) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_raycast(scene, 0.5f, 5, 0, -9, 0, ALL, stale, &hit) == PH_HIT);
}

static void bad_input_changes_nothing(void) {
    ph_scene *scene = ph_scene_new();
    ph_polygon *polygon = rectangle(0, 0, 1, 1);
    const ph_body removed = add(scene, 0, 0, 1, 1);
    CHECK(ph_scene_remove(scene, removed) == PH_OK);
    const ph_body both[] = {add(scene, 0, 0, 1, 1), add(scene, 3e38f, 0, 1, 1)}, body = both[0];
    ph_transform places[] = {at(5, 5), at(NAN, 0)};
    ph_body out = 7;
    ph_side sides = 7;
    ph_hit hit;
    uint64_t data;
    a_stale_body_is_refused(scene, removed, polygon);
    a_stale_body_is_refused(scene, 0, polygon);
    a_stale_body_is_refused(scene, UINT64_MAX, polygon);

    CHECK(ph_scene_add(scene, polygon, &places[1], &out) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_add(scene, polygon, NULL, NULL) == PH_ERR_NULL);
    CHECK(ph_scene_add(scene, NULL, NULL, &out) == PH_ERR_NULL);
    CHECK(ph_scene_set_polygon(scene, body, NULL) == PH_ERR_NULL);
    CHECK(ph_scene_set_transform(scene, body, &places[1]) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_set_transforms(scene, both, places, 2) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_set_transforms(scene, both, NULL, 2) == PH_ERR_NULL);
    CHECK(ph_scene_set_transforms(scene, NULL, NULL, 0) == PH_OK);
    CHECK(ph_scene_get_transform(scene, body, NULL) == PH_ERR_NULL);
    CHECK(ph_scene_set_order(scene, body, NAN) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_set_solid_sides(scene, body, 16) == PH_ERR_ARGUMENT);
    CHECK(ph_scene_pick(scene, 0, 0, -1, ALL, &out, 1) == PH_ERR_ARGUMENT);
    CHECK(ph_scene_pick(scene, NAN, 0, 0, ALL, &out, 1) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_pick(scene, 0, 0, 0, ALL, NULL, 1) == PH_ERR_NULL);
    CHECK(ph_scene_overlaps(scene, polygon, &places[1], ALL, &out, 1) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_contacts(scene, NULL, 1) == PH_ERR_NULL);
    CHECK(ph_scene_raycast(scene, 0, 0, 1, 1, -1, ALL, 0, &hit) == PH_ERR_ARGUMENT);
    CHECK(ph_scene_move(scene, body, 1, 1, PH_Y_DOWN, &sides, NULL, 0) == PH_ERR_ARGUMENT);
    CHECK(ph_scene_move(scene, body, 1, NAN, 0, &sides, NULL, 0) == PH_ERR_NOT_FINITE);
    CHECK(ph_scene_move(scene, body, 1, 1, 0, &sides, NULL, 1) == PH_ERR_NULL);
    CHECK(ph_scene_move(scene, both[1], 3e38f, 0, 0, &sides, NULL, 0) == PH_ERR_LIMIT);
    CHECK(out == 7 && sides == 7 && ph_scene_body_count(scene) == 2 && is_at(scene, body, 0, 0));

    CHECK(ph_scene_set_transforms(scene, both, places, 1) == PH_OK && is_at(scene, body, 5, 5));
    CHECK(ph_scene_get_user_data(scene, body, &data) == PH_OK && data == 0);
    CHECK(ph_scene_set_user_data(scene, body, ALL) == PH_OK);
    CHECK(ph_scene_get_user_data(scene, body, &data) == PH_OK && data == ALL);

    ph_scene_free(NULL);
    CHECK(ph_scene_body_count(NULL) == 0 && ph_scene_remove(NULL, body) == PH_ERR_NULL);
    CHECK(ph_scene_add(NULL, polygon, NULL, &out) == PH_ERR_NULL);
    CHECK(ph_scene_pick(NULL, 0, 0, 0, ALL, &out, 1) == PH_ERR_NULL);
    CHECK(ph_scene_move(NULL, body, 0, 0, 0, NULL, NULL, 0) == PH_ERR_NULL);
    ph_polygon_free(polygon);
    ph_scene_free(scene);
}

int main(void) {
    queries_list_the_topmost_first();
    a_move_reports_each_hit();
    bad_input_changes_nothing();
    return 0;
}
