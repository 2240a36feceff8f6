/* The few helpers that the C tests share. Unlike assert(), CHECK survives NDEBUG. */
#ifndef POLYHIT_TEST_CHECK_H
#define POLYHIT_TEST_CHECK_H

#include "polyhit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define PI 3.14159265358979f

static inline void check(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        exit(1);
    }
}

static inline int close_to(float got, float want) { return fabsf(got - want) < 1e-4f; }

static inline int hit_at(const ph_hit *hit, float x, float y, float normal_x, float normal_y) {
    return close_to(hit->x, x) && close_to(hit->y, y) && close_to(hit->normal_x, normal_x) &&
           close_to(hit->normal_y, normal_y);
}

static inline ph_transform at(float x, float y) {
    ph_transform moved = {1, 0, 0, 1, 0, 0};
    moved.x = x;
    moved.y = y;
    return moved;
}

static inline void add_rectangle(ph_polygon *polygon, float x0, float y0, float x1, float y1) {
    const float corners[] = {x0, y0, x1, y0, x1, y1, x0, y1};
    CHECK(ph_polygon_add_vertices(polygon, corners, 4, 2, 0) == PH_OK);
}

static inline ph_polygon *rectangle(float x0, float y0, float x1, float y1) {
    ph_polygon *polygon = ph_polygon_new(0);
    add_rectangle(polygon, x0, y0, x1, y1);
    return polygon;
}

/* A body that is a box between two world corners. */
static inline ph_body add_block(ph_scene *scene, float x0, float y0, float x1, float y1) {
    ph_polygon *polygon = rectangle(x0, y0, x1, y1);
    ph_body body = 0;
    CHECK(ph_scene_add(scene, polygon, NULL, &body) == PH_OK);
    ph_polygon_free(polygon);
    return body;
}

static inline int is_at(const ph_scene *scene, ph_body body, float x, float y) {
    ph_transform place;
    CHECK(ph_scene_get_transform(scene, body, &place) == PH_OK);
    return close_to(place.x, x) && close_to(place.y, y);
}

#endif
