// A vector gets the whole list from one search.
#include "support.hpp"

#include <vector>

#include <dlfcn.h>

using namespace polyhit;

namespace {

int searches = 0;
int failing_search = 0;

template <class... Arguments> std::int32_t counted(const char *name, Arguments... arguments) {
    const auto search = reinterpret_cast<std::int32_t (*)(Arguments...)>(dlsym(RTLD_NEXT, name));
    return ++searches == failing_search ? PH_ERR_LIMIT : search(arguments...);
}

int searches_in(const std::function<void()> &action) {
    searches = 0;
    action();
    return searches;
}

void add_pile(Scene &scene, std::size_t count) {
    const Polygon tile = box(0, 0, 1, 1);
    for (std::size_t i = 0; i < count; ++i) {
        CHECK(scene.add(tile).ok());
    }
}

} // namespace

// These stand in front of the library's own, for every test.
std::int32_t ph_scene_contacts(const ph_scene *scene, ph_hit *out, std::size_t capacity) {
    return counted("ph_scene_contacts", scene, out, capacity);
}

std::int32_t ph_scene_bodies(const ph_scene *scene, ph_body *out, std::size_t capacity) {
    return counted("ph_scene_bodies", scene, out, capacity);
}

std::int32_t ph_scene_body_contacts(const ph_scene *scene, ph_body body, float max_distance,
                                    ph_hit *out, std::size_t capacity) {
    return counted("ph_scene_body_contacts", scene, body, max_distance, out, capacity);
}

TEST(a_new_vector_gets_a_whole_level_from_one_search) {
    Scene scene;
    const Polygon tile = box(0, 0, 1, 1);
    for (int i = 0; i < 40 * 40; ++i) {
        CHECK(scene.add(tile.at({i % 40, i / 40})).ok());
    }
    std::vector<Hit> hits;
    std::vector<Body> bodies;
    CHECK(searches_in([&] { CHECK(scene.contacts(hits)->data() == hits.data()); }) == 1);
    CHECK(searches_in([&] { CHECK(scene.bodies(bodies)->size() == 1600); }) == 1);
    // Across, up, and along both diagonals.
    CHECK(hits.size() == 2 * 40 * 39 + 2 * 39 * 39);
    CHECK(hits.back().body == bodies[1598] && hits.back().other_body == bodies[1599]);

    scene.update_events().value();
    std::vector<Hit> events;
    CHECK(scene.events(events)->size() == hits.size() && events.back().began());
}

TEST(a_list_that_triples_each_frame_is_searched_for_once) {
    Scene scene;
    const Body first = *scene.add(box(0, 0, 1, 1));
    std::vector<Hit> hits;
    for (std::size_t count = 100; count < 3000; count *= 3) {
        add_pile(scene, count - hits.size());
        CHECK(searches_in([&] { CHECK(scene.body_contacts(first, hits).ok()); }) == 1);
        CHECK(hits.size() == count && hits.back().other_body == first);
    }
}

TEST(a_sudden_crowd_needs_a_second_search_unless_room_was_reserved) {
    Scene scene;
    const Body first = *scene.add(box(0, 0, 1, 1));
    add_pile(scene, 200);
    std::vector<Hit> hits;
    std::vector<Hit> reserved;
    reserved.reserve(200);
    CHECK(searches_in([&] { CHECK(scene.body_contacts(first, hits).ok()); }) == 2);
    CHECK(searches_in([&] { CHECK(scene.body_contacts(first, reserved).ok()); }) == 1);
    CHECK(hits.size() == 200 && reserved.size() == 200 && hits[199].body == reserved[199].body);
}

TEST(a_reserved_vector_is_refilled_in_place) {
    Scene scene;
    const Body first = *scene.add(box(0, 0, 1, 1));
    add_pile(scene, 200);
    std::vector<Hit> expected;
    CHECK(scene.body_contacts(first, expected).ok());

    std::vector<Hit> hits(3);
    hits.reserve(203);
    const Hit *storage = hits.data();
    CHECK(searches_in([&] { CHECK(scene.body_contacts(first, hits)->data() == storage); }) == 1);
    CHECK(hits.size() == 200);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        CHECK(hits[i].body == expected[i].body);
    }
}

TEST(a_search_that_fails_leaves_the_vector_alone) {
    Scene scene;
    add_pile(scene, 30);
    // The 435 pairs overflow both the stack and the larger capacity.
    for (const std::size_t capacity : {1U, 200U}) {
        for (const int failing : {1, 2}) {
            std::vector<Hit> hits(1);
            hits.reserve(capacity);
            hits[0].edge = 7;
            failing_search = failing;
            const auto search = [&] {
                CHECK(scene.contacts(hits).error().code() == ErrorCode::limit);
            };
            CHECK(searches_in(search) == failing);
            failing_search = 0;
            CHECK(hits.size() == 1 && hits[0].edge == 7);
        }
    }
}
