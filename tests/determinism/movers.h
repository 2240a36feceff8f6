/* The cases of hash.c that play frames on a level. */
#ifndef POLYHIT_TEST_MOVERS_H
#define POLYHIT_TEST_MOVERS_H

#include "hash.h"

enum { COLUMNS = 24, LIFTS = 3, HEROES = 6, MOST_HITS = 24 };

typedef struct {
    ph_scene *scene;
    /* The whole level is turned and moved by this. */
    ph_transform frame;
    ph_body lifts[LIFTS], heroes[HEROES];
} level;

/* A point of the level, in the world. The library multiplies, so no compiler can fuse it. */
static ph_transform place_in(const level *in, float x, float y) {
    ph_polygon *dot = ph_polygon_new_circle(x, y, 0, 0);
    ph_transform place = in->frame;
    float bounds[4] = {0};
    mix_status(ph_polygon_bounds(dot, &in->frame, bounds));
    ph_polygon_free(dot);
    place.x = bounds[0];
    place.y = bounds[1];
    return place;
}

/* Frees the polygon. */
static ph_body add_to(level *in, ph_polygon *polygon, float x, float y, ph_side sides) {
    const ph_transform place = place_in(in, x, y);
    ph_body body = 0;
    mix_status(ph_scene_add(in->scene, polygon, &place, &body));
    mix_status(ph_scene_set_solid_sides(in->scene, body, sides));
    ph_polygon_free(polygon);
    return body;
}

/* Its bottom is flat, and its top goes from height `left` to `right`. */
static ph_polygon *make_slab(float width, float left, float right) {
    const float corners[] = {0, 0, width, 0, width, right, 0, left};
    ph_polygon *slab = ph_polygon_new(0);
    mix_status(ph_polygon_add_vertices(slab, corners, 4, 2, 0));
    return slab;
}

static ph_polygon *make_hero(uint32_t i) {
    static const float legs[] = {0, 0, 0.5f, 0.5f, 1, 0, 1, 1.5f, 0, 1.5f};
    if (i % 4 == 0) {
        return make_slab(1, 1.5f, 1.5f);
    }
    if (i % 4 < 3) {
        return ph_polygon_new_capsule(0.5f, 0.5f, 0.5f, (float)(i % 4) / 2, 0.5f, 0);
    }
    ph_polygon *hero = ph_polygon_new(0);
    mix_status(ph_polygon_add_vertices(hero, legs, 5, 2, 0));
    return hero;
}

/* Slopes and steps under planks, coins and roofs. Odd rounds are turned, and some are far out. */
static void make_level(level *made, uint32_t round) {
    static const ph_side kinds[] = {PH_SIDE_TOP, PH_SIDE_UPWARD, PH_SIDE_NONE, PH_SIDE_NONE,
                                    PH_SIDE_ALL};
    const float out = round % 3 == 2 ? 20000 : 0;
    float height = 8;
    made->scene = ph_scene_new();
    mix_status(ph_transform_make(out, out, round % 2 ? (float)round / 8 : 0, 1, 1, &made->frame));
    for (uint32_t i = 0; i < COLUMNS; i++) {
        const float x = (float)(2 * i), left = height + (float)((int32_t)below(3) - 1) / 4;
        height = below(2) ? left : (float)(14 + below(5)) / 2;
        add_to(made, make_slab(2, left, height), x, 0, PH_SIDE_ALL);
        ph_polygon *above = make_slab(2, 0.25f, (float)(1 + below(3)) / 4);
        add_to(made, above, x, i % 5 == 4 ? 12 : height + 1, kinds[i % 5]);
    }
    for (uint32_t i = 0; i < LIFTS; i++) {
        const ph_side sides = i == 1 ? PH_SIDE_TOP : PH_SIDE_ALL;
        made->lifts[i] = add_to(made, make_slab(4, 0.5f, 0.5f), (float)(11 + 10 * i), 10, sides);
    }
    for (uint32_t i = 0; i < HEROES; i++) {
        made->heroes[i] = add_to(made, make_hero(i + round), (float)(12 + 5 * i), 11, PH_SIDE_ALL);
    }
}

/* Mostly a run under gravity, and now and then a jump. */
static ph_transform draw_motion(const level *in, uint32_t hero) {
    level turned = *in;
    float across;
    draw(&across, 1, 2);
    turned.frame.x = turned.frame.y = 0;
    return place_in(&turned, (across + (hero % 2 ? 1.0f : -1.0f)) / 4, below(8) ? -0.5f : 2);
}

static void mix_place(const level *in, ph_body body) {
    ph_transform place;
    mix_status(ph_scene_get_transform(in->scene, body, &place));
    mix(&place, sizeof place);
}

static void mover_flags(void) {
    for (uint32_t round = 0; round < 6; round++) {
        level played;
        make_level(&played, round);
        for (uint32_t frame = 0; frame < 30; frame++) {
            const float lifted = 10 + (float)(frame % 8) / 4;
            const ph_transform raised = place_in(&played, 21, lifted);
            mix_status(ph_scene_set_transform(played.scene, played.lifts[1], &raised));
            for (uint32_t i = 0; i < HEROES; i++) {
                const ph_transform by = draw_motion(&played, i);
                const uint32_t flags = below(256) & (PH_NO_SLIDE | PH_DROP_THROUGH | PH_TRIGGERS);
                ph_side sides = 0;
                ph_hit hits[MOST_HITS];
                const int32_t count = ph_scene_move(played.scene, played.heroes[i], by.x, by.y,
                                                    flags, &sides, hits, MOST_HITS);
                mix_list(count, hits, sizeof *hits, MOST_HITS);
                mix(&sides, sizeof sides);
                mix_place(&played, played.heroes[i]);
            }
        }
        ph_scene_free(played.scene);
    }
}

/* One goes up and down into the ground, one sideways too, and one also rocks. */
static void drive_lifts(level *in, uint32_t round, uint32_t frame) {
    const float swing = (float)(frame % 16 < 8 ? frame % 16 : 16 - frame % 16) / 4;
    for (uint32_t i = 0; i < LIFTS; i++) {
        ph_transform to = place_in(in, (float)(11 + 10 * i) + (i ? swing : 0), 10 - swing);
        ph_hit hits[HEROES];
        if (i == 2) {
            const float radians = ((round % 2 ? (float)round : 0) + swing) / 8;
            mix_status(ph_transform_make(to.x, to.y, radians, 1, 1, &to));
        }
        int32_t count = ph_scene_drive(in->scene, in->lifts[i], &to, NULL, 0);
        if (count > 0)
            count = ph_scene_remaining_hits(in->scene, hits, HEROES);
        mix_list(count, hits, sizeof *hits, HEROES);
    }
}

static void walk_hero(level *in, uint32_t i) {
    const ph_transform by = draw_motion(in, i);
    const uint32_t rare = below(4) ? 0 : PH_DROP_THROUGH | PH_DRY_RUN;
    const uint32_t flags = below(2048) & (PH_TRIGGERS | PH_ALONG_GROUND | PH_NUDGE_ACROSS | rare);
    ph_footing footing;
    ph_hit hits[MOST_HITS];
    mix_status(ph_scene_get_footing(in->scene, in->heroes[i], &footing));
    mix(&footing, sizeof footing);
    const int32_t count =
        ph_scene_walk(in->scene, in->heroes[i], by.x, by.y, flags, &footing, hits, MOST_HITS);
    mix_list(count, hits, sizeof *hits, MOST_HITS);
    mix(&footing, sizeof footing);
    mix_place(in, in->heroes[i]);
}

static void walkers(void) {
    for (uint32_t round = 0; round < 6; round++) {
        level played;
        make_level(&played, round);
        for (uint32_t i = 0; i < HEROES; i++) {
            ph_gait gait = {0};
            gait.up_x = played.frame.yx;
            gait.up_y = played.frame.yy;
            gait.max_slope = (float)below(4) * 0.375f;
            gait.step_height = (float)below(3) / 4;
            gait.corner_nudge = (float)below(2) / 4;
            mix_status(ph_scene_set_gait(played.scene, played.heroes[i], &gait));
            mix_status(ph_scene_get_gait(played.scene, played.heroes[i], &gait));
            mix(&gait, sizeof gait);
        }
        for (uint32_t frame = 0; frame < 40; frame++) {
            drive_lifts(&played, round, frame);
            for (uint32_t i = 0; i < HEROES; i++) {
                walk_hero(&played, i);
            }
        }
        ph_scene_free(played.scene);
    }
}

#endif
