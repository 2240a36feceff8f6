/* The hits that a move, walk or drive had no room for. */
#include "check.h"

#include <string.h>

enum { COINS = 40, HITS = COINS + 1 };

/* A floor, a row of triggers on it, and a body that stands before them. */
static ph_scene *coin_run(ph_body *hero) {
    ph_scene *scene = ph_scene_new();
    add_block(scene, -9, -1, 99, 0);
    for (int i = 1; i <= COINS; i++) {
        const ph_body coin = add_block(scene, (float)(2 * i), 0, (float)(2 * i + 1), 1);
        CHECK(ph_scene_set_solid_sides(scene, coin, PH_SIDE_NONE) == PH_OK);
    }
    *hero = add_block(scene, 0, 0, 1, 1);
    return scene;
}

static int32_t run(int walks, ph_scene *scene, ph_body hero, ph_hit *out, size_t capacity) {
    return walks ? ph_scene_walk(scene, hero, 90, -1, PH_TRIGGERS, NULL, out, capacity)
                 : ph_scene_move(scene, hero, 90, -1, PH_TRIGGERS, NULL, out, capacity);
}

static void the_two_parts_make_the_whole_list(int walks) {
    ph_body hero;
    ph_scene *start = coin_run(&hero), *scene = ph_scene_clone(start);
    ph_hit whole[HITS], parts[HITS];
    CHECK(ph_scene_remaining_hits(scene, NULL, 0) == 0);
    CHECK(run(walks, scene, hero, whole, HITS) == HITS);
    for (size_t room = 0; room <= HITS; room++) {
        memset(parts, 0, sizeof parts);
        CHECK(ph_scene_copy(scene, start) == PH_OK && run(walks, scene, hero, parts, room) == HITS);
        CHECK(ph_scene_remaining_hits(scene, NULL, 0) == (int32_t)(HITS - room));
        CHECK(ph_scene_remaining_hits(scene, parts + room, HITS - room) == (int32_t)(HITS - room));
        CHECK(memcmp(parts, whole, sizeof whole) == 0);
    }
    ph_scene_free(scene);
    ph_scene_free(start);
}

static void they_stay_until_the_next_success(void) {
    ph_body hero;
    ph_scene *scene = coin_run(&hero);
    ph_hit hits[HITS];
    CHECK(run(1, scene, hero, hits, 1) == HITS);
    CHECK(ph_scene_move(scene, 0, 1, 1, 0, NULL, NULL, 0) == PH_ERR_STALE_BODY);
    CHECK(ph_scene_remaining_hits(scene, hits, HITS) == COINS);

    const ph_body floor = hits[COINS - 1].body;
    const ph_transform raised = at(0, 3);
    CHECK(ph_scene_drive(scene, floor, &raised, NULL, 0) == 1);
    CHECK(ph_scene_remaining_hits(scene, hits, HITS) == 1 && hits[0].flags == PH_CARRIED);
    CHECK(ph_scene_walk(scene, hero, 0, -1, PH_DRY_RUN, NULL, hits, HITS) == 1);
    CHECK(ph_scene_remaining_hits(scene, hits, HITS) == 0);
    ph_scene_free(scene);
}

static void a_copy_has_none(void) {
    ph_body hero;
    ph_scene *scene = coin_run(&hero);
    CHECK(run(0, scene, hero, NULL, 0) == HITS);
    ph_scene *clone = ph_scene_clone(scene);
    CHECK(ph_scene_remaining_hits(clone, NULL, 0) == 0);
    CHECK(ph_scene_remaining_hits(scene, NULL, 0) == HITS);
    CHECK(ph_scene_copy(scene, clone) == PH_OK && ph_scene_remaining_hits(scene, NULL, 0) == 0);
    CHECK(ph_scene_remaining_hits(scene, NULL, 1) == PH_ERR_NULL);
    CHECK(ph_scene_remaining_hits(NULL, NULL, 0) == PH_ERR_NULL);
    ph_scene_free(clone);
    ph_scene_free(scene);
}

int main(void) {
    the_two_parts_make_the_whole_list(0);
    the_two_parts_make_the_whole_list(1);
    they_stay_until_the_next_success();
    a_copy_has_none();
    return 0;
}
