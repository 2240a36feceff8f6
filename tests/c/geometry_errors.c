/* What the calls that make or measure geometry refuse, and that a refusal changes nothing. */
#include "check.h"

#include <string.h>

/* Any call that went through would redraw a bow tie, or take away a radius. */
static const float BOW_TIE[] = {0, 0, 1, 4, 2, 2, 4, 0, 3, 0, 2, 4};
static const ph_transform NOT_FINITE = {1, 0, 0, 1, NAN, 0};
static const ph_transform TOO_LARGE = {3e38f, 0, 0, 3e38f, 0, 0};

static ph_polygon *tie, *round_tie;
static struct {
    size_t count;
    ph_measures measures;
    float floats[12];
} out, blank;

static ph_polygon *bow_tie(float radius) {
    ph_polygon *polygon = ph_polygon_new(0);
    CHECK(ph_polygon_add_vertices(polygon, BOW_TIE, 4, 3, 0) == PH_OK);
    CHECK(ph_polygon_set_radius(polygon, radius) == PH_OK);
    return polygon;
}

static int is_bow_tie(const ph_polygon *polygon, float radius) {
    float xyz[12];
    return ph_polygon_ring_count(polygon) == 1 && ph_polygon_vertex_count(polygon) == 4 &&
           ph_polygon_get_vertices(polygon, 0, 4, xyz, 3, 0) == PH_OK &&
           memcmp(xyz, BOW_TIE, sizeof xyz) == 0 && ph_polygon_radius(polygon) == radius;
}

static int nothing_changed(void) {
    return is_bow_tie(tie, 0) && is_bow_tie(round_tie, 1) && memcmp(&out, &blank, sizeof out) == 0;
}

#define REFUSED(error, call) (CHECK((call) == (error)), CHECK(nothing_changed()))

static void outline(void) {
    REFUSED(PH_ERR_NULL, ph_polygon_outline(NULL, NULL, 0, 1, tie));
    REFUSED(PH_ERR_NULL, ph_polygon_outline(tie, NULL, 0, 1, NULL));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_outline(tie, &NOT_FINITE, 0, 1, round_tie));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_outline(tie, NULL, NAN, 1, round_tie));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_outline(tie, NULL, -INFINITY, 1, tie));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_outline(tie, NULL, 0, NAN, tie));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_outline(tie, NULL, 0, INFINITY, tie));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_outline(tie, NULL, 0, -1, round_tie));
    REFUSED(PH_ERR_LIMIT, ph_polygon_outline(tie, NULL, 1, 0, tie));
    REFUSED(PH_ERR_LIMIT, ph_polygon_outline(round_tie, NULL, 0, 0, tie));
    REFUSED(PH_ERR_LIMIT, ph_polygon_outline(tie, &TOO_LARGE, 0, 0, tie));
}

static void combine(void) {
    REFUSED(PH_ERR_NULL, ph_polygon_combine(NULL, tie, NULL, PH_UNION, 1));
    REFUSED(PH_ERR_NULL, ph_polygon_combine(tie, NULL, NULL, PH_UNION, 1));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_combine(tie, tie, &NOT_FINITE, PH_UNION, 1));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_combine(tie, tie, NULL, PH_UNION, NAN));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_combine(tie, tie, NULL, PH_UNION, INFINITY));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_combine(tie, tie, NULL, PH_UNION, -1));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_combine(tie, tie, NULL, PH_INTERSECT + 1, 1));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_combine(tie, tie, NULL, 3 | PH_DROP_SPECKS, 1));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_combine(tie, tie, NULL, UINT32_MAX, 1));
    REFUSED(PH_ERR_LIMIT, ph_polygon_combine(tie, round_tie, NULL, PH_SUBTRACT, 0));
    REFUSED(PH_ERR_LIMIT, ph_polygon_combine(round_tie, tie, NULL, PH_SUBTRACT, 0));
    REFUSED(PH_ERR_LIMIT, ph_polygon_combine(tie, tie, &TOO_LARGE, PH_UNION, 0));
}

static void convex_pieces(void) {
    REFUSED(PH_ERR_NULL, ph_polygon_convex_pieces(NULL, 3, tie));
    REFUSED(PH_ERR_NULL, ph_polygon_convex_pieces(tie, 3, NULL));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_convex_pieces(tie, 1, round_tie));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_convex_pieces(tie, 2, tie));
}

static void islands(void) {
    REFUSED(PH_ERR_NULL, ph_polygon_count_islands(NULL, &out.count));
    REFUSED(PH_ERR_NULL, ph_polygon_count_islands(tie, NULL));
    REFUSED(PH_ERR_NULL, ph_polygon_get_island(NULL, 0, tie));
    REFUSED(PH_ERR_NULL, ph_polygon_get_island(tie, 0, NULL));
    REFUSED(PH_ERR_INDEX, ph_polygon_get_island(tie, 2, round_tie));
    REFUSED(PH_ERR_INDEX, ph_polygon_get_island(tie, SIZE_MAX, tie));
}

static void vertices(void) {
    REFUSED(PH_ERR_NULL, ph_polygon_get_vertices(NULL, 0, 1, out.floats, 2, 0));
    REFUSED(PH_ERR_NULL, ph_polygon_get_vertices(tie, 0, 1, NULL, 2, 0));
    REFUSED(PH_ERR_INDEX, ph_polygon_get_vertices(tie, 1, 4, out.floats, 2, 0));
    REFUSED(PH_ERR_INDEX, ph_polygon_get_vertices(tie, 5, 0, out.floats, 2, 0));
    REFUSED(PH_ERR_INDEX, ph_polygon_get_vertices(tie, SIZE_MAX, 2, out.floats, 2, 0));
    REFUSED(PH_ERR_INDEX, ph_polygon_get_vertices(tie, 2, SIZE_MAX, out.floats, 2, 0));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_get_vertices(tie, 0, 2, out.floats, 1, 0));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_get_vertices(tie, 0, 2, out.floats, 4, 0));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_get_vertices(tie, 0, 2, out.floats, 2, 7));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_get_vertices(tie, 0, 2, out.floats, 3, 8));
    REFUSED(PH_ERR_LIMIT, ph_polygon_get_vertices(tie, 0, 2, out.floats, 2, SIZE_MAX));
}

static void measure(void) {
    /* The area of 4e24 fits in a float, but the moment does not. */
    const ph_transform vast = {1e12f, 0, 0, 1e12f, 0, 0};
    REFUSED(PH_ERR_NULL, ph_polygon_measure(NULL, NULL, &out.measures));
    REFUSED(PH_ERR_NULL, ph_polygon_measure(tie, NULL, NULL));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_measure(tie, &NOT_FINITE, &out.measures));
    REFUSED(PH_ERR_LIMIT, ph_polygon_measure(tie, &vast, &out.measures));
}

static void deepest_point(void) {
    REFUSED(PH_ERR_NULL, ph_polygon_deepest_point(NULL, 1, out.floats));
    REFUSED(PH_ERR_NULL, ph_polygon_deepest_point(tie, 1, NULL));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_deepest_point(tie, NAN, out.floats));
    REFUSED(PH_ERR_NOT_FINITE, ph_polygon_deepest_point(tie, INFINITY, out.floats));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_deepest_point(tie, 0, out.floats));
    REFUSED(PH_ERR_ARGUMENT, ph_polygon_deepest_point(tie, -1, out.floats));
}

int main(void) {
    tie = bow_tie(0);
    round_tie = bow_tie(1);
    memset(&out, 0x55, sizeof out);
    memset(&blank, 0x55, sizeof blank);
    outline();
    combine();
    convex_pieces();
    islands();
    vertices();
    measure();
    deepest_point();
    ph_polygon_free(tie);
    ph_polygon_free(round_tie);
    return 0;
}
