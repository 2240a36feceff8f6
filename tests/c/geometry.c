/* New shapes from old, and their measures, as C sees them. geometry_errors.c has the refusals. */
#include "check.h"

#include <string.h>

enum { MOST_VERTICES = 512 };

typedef struct {
    size_t count;
    int32_t is_hole;
    float xy[MOST_VERTICES][2];
} ring;

static ring ring_of(const ph_polygon *polygon, size_t index) {
    ring read;
    size_t first;
    CHECK(ph_polygon_get_ring(polygon, index, &first, &read.count, &read.is_hole) == PH_OK);
    CHECK(read.count <= MOST_VERTICES && !ph_polygon_ring_is_line(polygon, index));
    CHECK(ph_polygon_get_vertices(polygon, first, read.count, read.xy[0], 2, 0) == PH_OK);
    return read;
}

/* Twice the signed area of a triangle. */
static double turn(const float *a, const float *b, const float *c) {
    return ((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)c[0] - a[0]);
}

/* Signed. A hole must be both marked and wound as one. */
static float ring_area(const ph_polygon *polygon, size_t index) {
    const ring read = ring_of(polygon, index);
    double twice = 0;
    for (size_t i = 2; i < read.count; i++)
        twice += turn(read.xy[0], read.xy[i - 1], read.xy[i]);
    CHECK(read.is_hole ? twice < 0 : twice > 0);
    return (float)(twice / 2);
}

static float area(const ph_polygon *polygon) {
    float sum = 0;
    for (size_t i = 0; i < ph_polygon_ring_count(polygon); i++)
        sum += ring_area(polygon, i);
    return sum;
}

static int has_vertex(const ph_polygon *polygon, float x, float y, float z) {
    for (size_t i = 0; i < ph_polygon_vertex_count(polygon); i++) {
        float xyz[3];
        CHECK(ph_polygon_get_vertex(polygon, i, xyz) == PH_OK);
        if (xyz[0] == x && xyz[1] == y && xyz[2] == z)
            return 1;
    }
    return 0;
}

static int has_counts(const ph_polygon *polygon, size_t rings, size_t vertices) {
    return ph_polygon_ring_count(polygon) == rings && ph_polygon_vertex_count(polygon) == vertices;
}

static ph_polygon *path(const char *text, uint32_t flags) {
    ph_polygon *polygon = ph_polygon_new(flags);
    CHECK(ph_polygon_add_svg_path(polygon, text, strlen(text), 0, NULL) == PH_OK);
    return polygon;
}

/* Its corners have a z of `z`, and one more each, anticlockwise from the least. */
static ph_polygon *square_with_z(float low, float high, float z) {
    const float xyz[] = {low, low, z, high, low, z + 1, high, high, z + 2, low, high, z + 3};
    ph_polygon *polygon = ph_polygon_new(0);
    CHECK(ph_polygon_add_vertices(polygon, xyz, 4, 3, 0) == PH_OK);
    return polygon;
}

static void an_outline_repairs_a_bow_tie_in_place(void) {
    const float xyz[] = {0, 0, 1, 4, 2, 2, 4, 0, 3, 0, 2, 4};
    ph_polygon *tie = ph_polygon_new(0);
    CHECK(ph_polygon_add_vertices(tie, xyz, 4, 3, 0) == PH_OK);
    CHECK(ph_polygon_begin_line(tie) == PH_OK);
    add_rectangle(tie, 7, 7, 9, 9);
    ph_polygon *copy = ph_polygon_clone(tie);

    CHECK(ph_polygon_outline(tie, NULL, 0, 0, tie) == PH_OK);
    CHECK(has_counts(tie, 2, 6) && ring_area(tie, 0) == 2 && ring_area(tie, 1) == 2);
    for (int i = 0; i < 4; i++)
        CHECK(has_vertex(tie, xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]));
    CHECK(has_vertex(tie, 2, 1, 0));
    CHECK(has_counts(copy, 2, 8));
    ph_polygon_free(tie);
    ph_polygon_free(copy);
}

static void an_outline_bakes_a_flip_and_replaces_all_of_out(void) {
    const ph_transform flipped = {-2, 0, 0, 3, 10, 20};
    ph_polygon *square = square_with_z(0, 1, 5), *out = ph_polygon_new_circle(0, 0, 1, PH_Y_DOWN);
    CHECK(ph_polygon_outline(square, &flipped, 0, 0, out) == PH_OK);
    CHECK(has_counts(out, 1, 4) && area(out) == 6 && ph_polygon_radius(out) == 0);
    CHECK(has_vertex(out, 10, 20, 5) && has_vertex(out, 8, 20, 6) && has_vertex(out, 8, 23, 7));
    CHECK(ph_polygon_hit_side(out, NULL, 9, 24) == PH_SIDE_TOP);
    ph_polygon_free(square);
    ph_polygon_free(out);
}

static void an_outline_grows_and_shrinks(void) {
    ph_polygon *plate = rectangle(-5, -3, 5, 3), *out = ph_polygon_new(0);
    CHECK(ph_polygon_outline(plate, NULL, 2, 0.01f, out) == PH_OK);
    CHECK(ph_polygon_ring_count(out) == 1);
    const ring grown = ring_of(out, 0);
    for (size_t i = 0; i < grown.count; i++) {
        const float *a = grown.xy[i], *b = grown.xy[(i + 1) % grown.count];
        for (float along = 0; along < 1; along += 0.25f) {
            const float x = a[0] + along * (b[0] - a[0]), y = a[1] + along * (b[1] - a[1]);
            CHECK(fabsf(hypotf(fmaxf(fabsf(x) - 5, 0), fmaxf(fabsf(y) - 3, 0)) - 2) <= 0.01f);
        }
    }
    /* The plate, a strip along each side and a disc, give or take a rim 45 long. */
    CHECK(fabsf(area(out) - (60 + 2 * 32 + 4 * PI)) < 45 * 0.01f);

    /* Shrinking a convex shape makes no arc, so it needs no tolerance. */
    CHECK(ph_polygon_outline(plate, NULL, -1, 0, out) == PH_OK);
    CHECK(has_counts(out, 1, 4) && close_to(area(out), 8 * 4));
    CHECK(ph_polygon_outline(plate, NULL, -3.5f, 0.01f, out) == PH_OK && has_counts(out, 0, 0));
    ph_polygon_free(plate);
    ph_polygon_free(out);
}

static void an_outline_strokes_a_line(void) {
    ph_polygon *line = ph_polygon_new_capsule(0, 0, 10, 0, 0, 0), *out = rectangle(0, 0, 1, 1);
    CHECK(ph_polygon_outline(line, NULL, 0, 0.01f, out) == PH_OK && has_counts(out, 0, 0));
    CHECK(ph_polygon_outline(line, NULL, 1, 0.01f, out) == PH_OK);
    CHECK(fabsf(area(out) - (20 + PI)) < 27 * 0.01f);
    ph_polygon_free(line);
    ph_polygon_free(out);
}

static void simplifying_drops_a_dent_and_keeps_a_speck(void) {
    ph_polygon *shape = path("M0 0L5 .125 10 0V10H0Z M20 0h.125v.125h-.125Z", 0);
    size_t islands = 0;
    CHECK(ph_polygon_outline(shape, NULL, 0, 0, shape) == PH_OK && has_counts(shape, 2, 9));
    CHECK(ph_polygon_outline(shape, NULL, 0, 0.5f, shape) == PH_OK);
    CHECK(ph_polygon_count_islands(shape, &islands) == PH_OK && islands == 2);
    CHECK(ph_polygon_get_island(shape, 0, shape) == PH_OK);
    CHECK(has_counts(shape, 1, 4) && area(shape) == 100);
    ph_polygon_free(shape);
}

/* The squares from 0 to 4 and from 3 to 5 share a unit square. */
static void each_operation_keeps_its_part_and_the_z(void) {
    const struct {
        uint32_t operation;
        float area;
        size_t vertices;
        float of_a[3], of_b[3];
    } cases[] = {{PH_UNION, 19, 8, {4, 0, 11}, {5, 5, 22}},
                 {PH_SUBTRACT, 15, 6, {0, 4, 13}, {3, 3, 20}},
                 {PH_INTERSECT, 1, 4, {4, 4, 12}, {3, 3, 20}}};
    const ph_transform b_in_a = at(3, 3);
    for (int i = 0; i < 3; i++) {
        ph_polygon *a = square_with_z(0, 4, 10), *b = square_with_z(0, 2, 20);
        CHECK(ph_polygon_combine(a, b, &b_in_a, cases[i].operation, 0) == PH_OK);
        CHECK(has_counts(a, 1, cases[i].vertices) && area(a) == cases[i].area);
        CHECK(has_vertex(a, cases[i].of_a[0], cases[i].of_a[1], cases[i].of_a[2]));
        CHECK(has_vertex(a, cases[i].of_b[0], cases[i].of_b[1], cases[i].of_b[2]));
        CHECK(has_vertex(a, 4, 3, 0) && has_vertex(a, 3, 4, 0));
        CHECK(has_counts(b, 1, 4) && has_vertex(b, 2, 2, 22));
        ph_polygon_free(a);
        ph_polygon_free(b);
    }
}

static void a_polygon_combines_with_itself(void) {
    const ph_transform along = at(3, 0);
    ph_polygon *shape = rectangle(0, 0, 4, 2);
    CHECK(ph_polygon_combine(shape, shape, NULL, PH_INTERSECT, 0) == PH_OK && area(shape) == 8);
    CHECK(ph_polygon_combine(shape, shape, &along, PH_UNION, 0) == PH_OK && area(shape) == 14);
    CHECK(ph_polygon_combine(shape, shape, &along, PH_SUBTRACT, 0) == PH_OK && area(shape) == 6);
    CHECK(ph_polygon_combine(shape, shape, NULL, PH_SUBTRACT, 0) == PH_OK);
    CHECK(has_counts(shape, 0, 0));
    ph_polygon_free(shape);
}

static void a_blast_moves_no_corner_and_no_body(void) {
    ph_polygon *ground = square_with_z(0.1f, 9.7f, 1);
    ph_polygon *blast = ph_polygon_new_circle(5, 5, 2, PH_Y_DOWN);
    ph_scene *scene = ph_scene_new();
    ph_body body = 0;
    ph_hit hit;
    CHECK(ph_scene_add(scene, ground, NULL, &body) == PH_OK);

    CHECK(ph_polygon_combine(ground, blast, NULL, PH_SUBTRACT, 0.01f) == PH_OK);
    CHECK(ph_polygon_ring_count(ground) == 2 && close_to(ring_area(ground, 0), 9.6f * 9.6f));
    CHECK(fabsf(ring_area(ground, 1) + 4 * PI) < 4 * PI * 0.01f);
    CHECK(has_vertex(ground, 0.1f, 0.1f, 1) && has_vertex(ground, 9.7f, 9.7f, 3));
    CHECK(ph_polygon_hit_side(ground, NULL, 5, 11) == PH_SIDE_TOP);

    CHECK(ph_scene_closest(scene, 5, 5, 0, 1, 0, &hit) == PH_HIT);
    CHECK(ph_scene_set_polygon(scene, body, ground) == PH_OK);
    CHECK(ph_scene_closest(scene, 5, 5, 0, 1, 0, &hit) == PH_MISS);
    ph_scene_free(scene);
    ph_polygon_free(ground);
    ph_polygon_free(blast);
}

static void a_cut_drops_its_own_specks_if_asked(void) {
    const uint32_t flags[] = {0, PH_DROP_SPECKS};
    for (int i = 0; i < 2; i++) {
        ph_polygon *ground = rectangle(0, 0, 10, 10), *cutter = rectangle(5, -1, 9.75f, 11);
        CHECK(ph_polygon_add_box(ground, 20, 0, 20.25f, 0.25f) == PH_OK);
        CHECK(ph_polygon_combine(ground, cutter, NULL, PH_SUBTRACT | flags[i], 0.5f) == PH_OK);
        CHECK(ph_polygon_contains(ground, NULL, 9.9f, 5) == !flags[i]);
        CHECK(ph_polygon_contains(ground, NULL, 20.1f, 0.1f));
        ph_polygon_free(ground);
        ph_polygon_free(cutter);
    }
}

static void a_cut_parts_a_rope(void) {
    const float rope[] = {0, 5, 10, 5};
    ph_polygon *ground = rectangle(0, 0, 10, 1), *cutter = rectangle(4, 4, 6, 6);
    CHECK(ph_polygon_begin_line(ground) == PH_OK);
    CHECK(ph_polygon_add_vertices(ground, rope, 2, 2, 0) == PH_OK);
    CHECK(ph_polygon_combine(ground, cutter, NULL, PH_SUBTRACT, 0) == PH_OK);
    CHECK(has_counts(ground, 3, 8) && !ph_polygon_ring_is_line(ground, 0));
    CHECK(ph_polygon_contains(ground, NULL, 4, 5) && !ph_polygon_contains(ground, NULL, 5, 5));
    ph_polygon_free(ground);
    ph_polygon_free(cutter);
}

/* A step 6 by 2, with a block 2 by 2 on its end. */
static void convex_pieces_tile_a_step(void) {
    const float xyz[] = {0, 0, 1, 6, 0, 2, 6, 4, 3, 4, 4, 4, 4, 2, 5, 0, 2, 6};
    const uint32_t limits[] = {3, 8, 0};
    for (int i = 0; i < 3; i++) {
        ph_polygon *step = ph_polygon_new(0);
        CHECK(ph_polygon_add_vertices(step, xyz, 6, 3, 0) == PH_OK);
        CHECK(ph_polygon_set_radius(step, 1) == PH_OK);
        CHECK(ph_polygon_convex_pieces(step, limits[i], step) == PH_OK);
        CHECK(limits[i] == 3 ? has_counts(step, 4, 12) : has_counts(step, 2, 8));
        CHECK(area(step) == 16 && ph_polygon_radius(step) == 0);
        CHECK(ph_polygon_contains(step, NULL, 5, 3) && !ph_polygon_contains(step, NULL, 3.5f, 3));
        for (int corner = 0; corner < 6; corner++)
            CHECK(has_vertex(step, xyz[3 * corner], xyz[3 * corner + 1], xyz[3 * corner + 2]));
        for (size_t index = 0; index < ph_polygon_ring_count(step); index++) {
            const ring piece = ring_of(step, index);
            for (size_t j = 0, n = piece.count; j < n; j++)
                CHECK(turn(piece.xy[j], piece.xy[(j + 1) % n], piece.xy[(j + 2) % n]) >= 0);
        }
        ph_polygon_free(step);
    }
}

static void only_the_limit_splits_a_convex_shape(void) {
    ph_polygon *disc = ph_polygon_new(0), *out = ph_polygon_new(0);
    CHECK(ph_polygon_add_ellipse(disc, 0, 0, 1, 1, 12) == PH_OK);
    CHECK(ph_polygon_convex_pieces(disc, 0, out) == PH_OK && has_counts(out, 1, 12));
    /* Twelve triangles, each with two unit sides at 30 degrees. */
    CHECK(ph_polygon_convex_pieces(disc, 8, out) == PH_OK && close_to(area(out), 3));
    for (size_t i = 0; i < ph_polygon_ring_count(out); i++)
        CHECK(ring_of(out, i).count <= 8);
    ph_polygon_free(disc);
    ph_polygon_free(out);
}

/* A frame, a tile in its hole, and a block that touches its corner and is larger than its rim. */
static void islands_come_largest_first(void) {
    ph_polygon *map = path("M2 2H3V3H2Z M0 0H6V6H0Z M1 1H5V5H1Z M6 6H11V11H6Z", PH_EVEN_ODD);
    ph_polygon *out = ph_polygon_new(0);
    size_t count = 9;
    CHECK(ph_polygon_count_islands(out, &count) == PH_OK && count == 0);
    CHECK(ph_polygon_set_vertex(map, 0, 2, 2, 7) == PH_OK);
    CHECK(ph_polygon_set_radius(map, 3) == PH_OK);
    CHECK(ph_polygon_count_islands(map, &count) == PH_OK && count == 3);
    CHECK(ph_polygon_get_island(map, 0, out) == PH_OK && has_counts(out, 1, 4) && area(out) == 25);
    CHECK(ph_polygon_get_island(map, 1, out) == PH_OK && has_counts(out, 2, 8));
    CHECK(ring_area(out, 0) == 36 && ring_area(out, 1) == -16 && ph_polygon_radius(out) == 0);
    CHECK(ph_polygon_get_island(map, 2, out) == PH_OK && area(out) == 1);
    CHECK(has_vertex(out, 2, 2, 7));

    CHECK(ph_polygon_add_box(map, 20, 0, 30, 10) == PH_OK);
    CHECK(ph_polygon_count_islands(map, &count) == PH_OK && count == 4);
    CHECK(ph_polygon_get_island(map, 0, map) == PH_OK && area(map) == 100);
    CHECK(ph_polygon_count_islands(map, &count) == PH_OK && count == 1);
    ph_polygon_free(map);
    ph_polygon_free(out);
}

static void vertices_are_written_at_any_stride(void) {
    const float packed[] = {2, 1, 6, 2, 2, 7}, spaced[] = {2, 2, -1, -1, 1, 2};
    ph_polygon *square = square_with_z(1, 2, 5);
    /* On the heap, so that valgrind sees any write past the last component. */
    float *out = malloc(sizeof packed);
    CHECK(ph_polygon_get_vertices(square, 1, 2, out, 3, 0) == PH_OK);
    CHECK(memcmp(out, packed, sizeof packed) == 0);
    for (int i = 0; i < 6; i++)
        out[i] = -1;
    CHECK(ph_polygon_get_vertices(square, 2, 2, out, 2, 4 * sizeof(float)) == PH_OK);
    CHECK(memcmp(out, spaced, sizeof spaced) == 0);
    CHECK(ph_polygon_get_vertices(square, 4, 0, NULL, 2, 0) == PH_OK);

    /* The numbering runs on into the next ring. */
    CHECK(ph_polygon_begin_line(square) == PH_OK);
    CHECK(ph_polygon_add_vertex(square, 8, 9, 0) == PH_OK);
    CHECK(ph_polygon_get_vertices(square, 3, 2, out, 2, 0) == PH_OK);
    CHECK(out[0] == 1 && out[1] == 2 && out[2] == 8 && out[3] == 9);
    free(out);
    ph_polygon_free(square);
}

static int within_a_thousandth(float got, float want) { return fabsf(got - want) <= want / 1000; }

/* A box w by h has a moment of wh(w^2 + h^2) / 12. */
static void measures_match_the_textbook(void) {
    const ph_transform flipped = {-2, 0, 0, 3, 10, 20};
    ph_polygon *plate = rectangle(0, 0, 6, 2), *disc = ph_polygon_new_circle(3, 4, 2, 0);
    ph_measures got;
    CHECK(ph_polygon_measure(plate, NULL, &got) == PH_HIT);
    CHECK(got.area == 12 && got.perimeter == 16 && got.x == 3 && got.y == 1 && got.moment == 40);
    CHECK(ph_polygon_add_box(plate, 1, 0, 4, 1) == PH_OK); /* An overlap counts once. */
    CHECK(ph_polygon_measure(plate, &flipped, &got) == PH_HIT);
    CHECK(got.area == 72 && got.perimeter == 36 && got.x == 4 && got.y == 23 && got.moment == 1080);

    /* The hole is 2 left of the plate's centre, so the centroid goes 2 / 11 right of it. */
    CHECK(ph_polygon_clear(plate) == PH_OK && ph_polygon_add_box(plate, 0, 0, 6, 2) == PH_OK);
    CHECK(ph_polygon_begin_hole(plate) == PH_OK);
    CHECK(ph_polygon_add_box(plate, 0.5f, 0.5f, 1.5f, 1.5f) == PH_OK);
    CHECK(ph_polygon_measure(plate, NULL, &got) == PH_HIT && got.area == 11 && got.perimeter == 20);
    CHECK(close_to(got.x, 3 + 2 / 11.0f) && close_to(got.y, 1));
    CHECK(close_to(got.moment, 40 - (1 / 6.0f + 4) - 4 / 11.0f));

    CHECK(ph_polygon_measure(disc, NULL, &got) == PH_HIT);
    CHECK(within_a_thousandth(got.area, 4 * PI) && within_a_thousandth(got.perimeter, 4 * PI));
    CHECK(within_a_thousandth(got.x, 3) && within_a_thousandth(got.y, 4));
    CHECK(within_a_thousandth(got.moment, 8 * PI));
    ph_polygon_free(plate);
    ph_polygon_free(disc);
}

/* The circle inside a 3-4-5 triangle has a radius of 1. */
static void the_deepest_point_is_the_incentre(void) {
    ph_polygon *triangle = path("10,20 14,20 10,23", 0);
    float found[3];
    for (int radius = 0; radius < 2; radius++) {
        CHECK(ph_polygon_set_radius(triangle, radius) == PH_OK);
        CHECK(ph_polygon_deepest_point(triangle, 0.001f, found) == PH_HIT);
        const float x = found[0] - 10, y = found[1] - 20;
        const float depth = fminf(fminf(x, y), (12 - 3 * x - 4 * y) / 5);
        CHECK(depth >= 0.999f && close_to(found[2], depth + radius));
    }
    ph_polygon_free(triangle);
}

static void a_long_shape_is_deepest_along_its_middle(void) {
    ph_polygon *plank = rectangle(0, 0, 10, 1), *pill = ph_polygon_new_capsule(0, 0, 0, 10, 1, 0);
    float found[3];
    CHECK(ph_polygon_deepest_point(plank, 0.1f, found) == PH_HIT);
    CHECK(fabsf(found[0] - 5) <= 4.6f && fabsf(found[1] - 0.5f) <= 0.1f && found[2] >= 0.4f);
    CHECK(ph_polygon_deepest_point(pill, 0.1f, found) == PH_HIT);
    CHECK(fabsf(found[0]) <= 0.1f && fabsf(found[1] - 5) <= 5.1f && found[2] >= 0.9f);
    ph_polygon_free(plank);
    ph_polygon_free(pill);
}

static void no_area_is_a_miss(void) {
    ph_polygon *flat[] = {ph_polygon_new(0), ph_polygon_new_capsule(0, 0, 5, 5, 0, 0),
                          rectangle(0, 0, 5, 0)};
    for (int i = 0; i < 3; i++) {
        ph_measures measures = {7, 7, 7, 7, 7};
        float deepest[3] = {7, 7, 7};
        CHECK(ph_polygon_measure(flat[i], NULL, &measures) == PH_MISS && measures.area == 7);
        CHECK(ph_polygon_deepest_point(flat[i], 1, deepest) == PH_MISS && deepest[2] == 7);
        CHECK(ph_polygon_convex_pieces(flat[i], 3, flat[i]) == PH_OK && has_counts(flat[i], 0, 0));
        ph_polygon_free(flat[i]);
    }
}

int main(void) {
    an_outline_repairs_a_bow_tie_in_place();
    an_outline_bakes_a_flip_and_replaces_all_of_out();
    an_outline_grows_and_shrinks();
    an_outline_strokes_a_line();
    simplifying_drops_a_dent_and_keeps_a_speck();
    each_operation_keeps_its_part_and_the_z();
    a_polygon_combines_with_itself();
    a_blast_moves_no_corner_and_no_body();
    a_cut_drops_its_own_specks_if_asked();
    a_cut_parts_a_rope();
    convex_pieces_tile_a_step();
    only_the_limit_splits_a_convex_shape();
    islands_come_largest_first();
    vertices_are_written_at_any_stride();
    measures_match_the_textbook();
    the_deepest_point_is_the_incentre();
    a_long_shape_is_deepest_along_its_middle();
    no_area_is_a_miss();
    return 0;
}
