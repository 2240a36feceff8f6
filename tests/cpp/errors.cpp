#include "support.hpp"

using namespace polyhit;

static_assert(!std::is_constructible_v<bool, Result<Location>>);
static_assert(!std::is_convertible_v<Maybe<Bounds>, bool>);

// Every result holds an Error, so it stays small and free to copy.
static_assert(sizeof(Error) == 24 + sizeof(std::size_t) && std::is_trivially_copyable_v<Error>);

TEST(a_failure_can_be_handled) {
    Polygon polygon;
    const Result<> added = polygon.add_vertex({NAN, 0});
    CHECK(!added.ok() && added.error().code() == ErrorCode::not_finite);
    CHECK(added.error().message() == "a number is NaN or infinite");
    CHECK(polygon.vertex(0).error().code() == ErrorCode::index);
    CHECK(polygon.vertex(0).value_or({7, 8}).x == 7);
    CHECK(polygon.add_vertex({1, 2}).error().code() == ErrorCode::none);
    CHECK(polygon.vertex(0).value_or({7, 8}).x == 1);
}

TEST(a_failure_has_no_value) {
    Polygon polygon;
    const std::string message = "polyhit: an index is out of range";
    CHECK(raised_by([&] { polygon.set_vertex(0, {1, 1}).value(); }) == message);
    CHECK(raised_by([&] { (void)polygon.vertex(0).value(); }) == message);
    CHECK(raised_by([&] { (void)*polygon.vertex(0); }) == message);
    CHECK(raised_by([&] { (void)polygon.ring(0)->count; }) == message);
    CHECK(raised_by([&] { polygon.clear().value(); }).empty());
}

TEST(a_failure_does_not_pass_for_a_miss) {
    const Polygon square = box(0, 0, 1, 1);
    const auto failed = square.at({0, 0}, NAN).bounds();
    CHECK(!failed.ok());
    CHECK(raised_by([&] { (void)!failed; }) == "polyhit: a number is NaN or infinite");
    CHECK(!raised_by([&] { (void)failed.value_or({}); }).empty());

    const auto missed = Polygon().bounds();
    CHECK(missed.ok() && !missed && missed.value_or({{1, 2}, {3, 4}}).max.y == 4);
    CHECK(raised_by([&] { (void)missed->min; }) == std::bad_optional_access().what());
}

TEST(a_transform_passes_on_any_bad_number) {
    const Polygon square = box(0, 0, 1, 1);
    for (const Transform &bad : {Transform::at({NAN, 0}, 0), Transform::at({0, 0}, INFINITY),
                                 Transform::at({0, 0}, 0, {1, NAN})}) {
        CHECK(square.at(bad).locate({0, 0}).error().code() == ErrorCode::not_finite);
    }
}

#ifdef __cpp_exceptions
TEST(an_exception_holds_the_error) {
    ErrorCode caught = ErrorCode::none;
    try {
        (void)Polygon().vertex(3).value();
    } catch (const Exception &exception) {
        caught = exception.error().code();
    }
    CHECK(caught == ErrorCode::index);
}
#endif
