#include "support.hpp"

#include <array>
#include <cstdint>
#include <vector>

using namespace polyhit;

TEST(measures_are_in_the_world) {
    const Polygon plate = box(0, 0, 6, 2);
    const Measures drawn = *plate.measure();
    CHECK(drawn.area == 12 && drawn.perimeter == 16 && drawn.moment == 40);
    CHECK(close_to(drawn.centroid, {3, 1}));
    const Measures placed = *plate.at({10, 20}, 0, {-2, 3}).measure();
    CHECK(placed.area == 72 && close_to(placed.centroid, {4, 23}));
    CHECK(!Polygon().measure());
    CHECK(plate.at({NAN, 0}).measure().error().code() == ErrorCode::not_finite);
}

TEST(a_cut_drops_its_specks_only_when_asked) {
    Polygon kept = box(0, 0, 10, 10);
    Polygon dropped = box(0, 0, 10, 10);
    const Polygon cutter = box(5, -1, 9.75F, 11);
    kept.combine(cutter, Operation::subtract, 0.5F).value();
    dropped.combine_dropping_specks(cutter, Operation::subtract, 0.5F).value();
    CHECK(kept.measure()->area == 52.5F && dropped.measure()->area == 50);
}

TEST(an_outline_is_a_new_polygon_with_the_same_flags) {
    Polygon plate(YAxis::down);
    plate.add_box({0, 0}, {6, 4}).value();
    const Polygon shrunk = *plate.at({10, 0}).outline(-1, 0);
    CHECK(close_to(shrunk.bounds()->min, {11, 1}) && close_to(shrunk.bounds()->max, {15, 3}));
    CHECK(shrunk.hit_side({13, 0}) == Side::top);

    const Polygon grown = *plate.outline(1, 0.01F);
    CHECK(grown.contains({-0.69, -0.69}) && !grown.contains({-0.72, -0.72}));
    CHECK(plate.measure()->area == 24);
    CHECK(plate.outline(1, 0).error().code() == ErrorCode::limit);
    CHECK(plate.outline(0, -1).error().code() == ErrorCode::argument);
}

TEST(combining_edits_one_polygon) {
    const Polygon square = box(0, 0, 4, 4);
    const Polygon tool = box(0, 0, 2, 2);
    const auto area_after = [&](Operation operation) {
        Polygon copy = square;
        copy.combine(tool.at({3, 3}), operation, 0).value();
        return copy.measure()->area;
    };
    CHECK(area_after(Operation::unite) == 19);
    CHECK(area_after(Operation::subtract) == 15);
    CHECK(area_after(Operation::intersect) == 1);

    Polygon shape = square;
    shape.combine(shape.at({1, 0}), Operation::unite, 0).value();
    const Polygon disc = *Polygon::circle({0, 0}, 1);
    CHECK(shape.combine(disc, Operation::subtract, 0).error().code() == ErrorCode::limit);
    CHECK(shape.measure()->area == 20);
}

TEST(a_step_is_four_triangles_or_two_pieces) {
    const Polygon step = *Polygon::from_vertices({{0, 0}, {6, 0}, {6, 4}, {4, 4}, {4, 2}, {0, 2}});
    CHECK(step.convex_pieces(3)->ring_count() == 4 && step.convex_pieces(0)->ring_count() == 2);
    CHECK(step.convex_pieces(3)->measure()->area == 16);
    CHECK(step.convex_pieces(2).error().code() == ErrorCode::argument);
}

TEST(a_cut_leaves_two_islands) {
    Polygon bridge = box(0, 0, 10, 1);
    bridge.combine(box(2, -1, 3, 2), Operation::subtract, 0).value();
    CHECK(*bridge.island_count() == 2);
    CHECK(bridge.island(0)->measure()->area == 7 && bridge.island(1)->measure()->area == 2);
    CHECK(bridge.island(2).error().code() == ErrorCode::index);
}

TEST(a_square_is_deepest_at_its_centre) {
    const Polygon square = box(10, 20, 14, 24);
    const DeepestPoint label = *square.deepest_point(1e-5F);
    CHECK(close_to(label.point, {12, 22}) && close_to(label.depth, 2));
    CHECK(!Polygon().deepest_point(1));
    CHECK(square.deepest_point(0).error().code() == ErrorCode::argument);
}

// Long enough to be read in several batches. Vertex i is (i, 2i, 3i).
static Polygon numbered_run() {
    Polygon run;
    for (int i = 0; i < 150; ++i) {
        run.add_vertex({i, 2 * i, 3 * i}).value();
    }
    return run;
}

TEST(vertices_come_back_as_any_type) {
    struct Backwards {
        double y, x;
    };
    const Polygon run = numbered_run();
    float i = 0;
    for (const Vec3 &vertex : *run.vertices()) {
        CHECK(vertex.x == i && vertex.y == 2 * i && vertex.z == 3 * i);
        i += 1;
    }
    CHECK(i == 150);
    const std::vector<Backwards> some = *run.vertices<Backwards>(20, 130);
    CHECK(some.size() == 130 && some.front().x == 20 && some.back().y == 298);
    CHECK(run.vertices(150, 0)->empty() && Polygon().vertices()->empty());
    CHECK(run.vertices(151, 0).error().code() == ErrorCode::index);
    CHECK(run.vertices(1, SIZE_MAX).error().code() == ErrorCode::index);
}

TEST(copying_vertices_sets_only_their_coordinates) {
    struct Position {
        float x, y, z, w;
    };
    struct Vertex {
        int colour = 7;
        Position position{-1, -1, -1, -1};
    };
    const Polygon run = numbered_run();
    std::array<Vertex, 3> mesh;
    Position *out = &mesh[0].position;
    CHECK(run.copy_vertices(60, 91, out).error().code() == ErrorCode::index);
    CHECK(run.copy_vertices(0, 2, out, 12).error().code() == ErrorCode::argument);
    CHECK(run.copy_vertices(0, 2, out, 17).error().code() == ErrorCode::argument);
    CHECK(run.copy_vertices<Vec2>(0, 1, nullptr).error().code() == ErrorCode::null);
    CHECK(out->x == -1);

    run.copy_vertices(4, 2, out, sizeof(Vertex)).value();
    CHECK(out->x == 4 && mesh[1].position.y == 10 && mesh[1].position.z == 15);
    CHECK(out->w == -1 && mesh[1].colour == 7 && mesh[2].position.x == -1);

    std::array<Vec2, 2> packed;
    run.copy_vertices(4, 2, packed.data(), 0).value();
    CHECK(close_to(packed[0], {4, 8}) && close_to(packed[1], {5, 10}));
}

TEST(a_polygon_with_no_handle_makes_nothing) {
    Polygon gone = Polygon::adopt(nullptr);
    for (const Error &error :
         {gone.outline(0, 0).error(), gone.convex_pieces(3).error(), gone.island(0).error(),
          gone.island_count().error(), gone.measure().error(), gone.deepest_point(1).error(),
          gone.vertices().error(), gone.combine(Polygon(), Operation::unite, 0).error()}) {
        CHECK(error.code() == ErrorCode::null);
    }
}
