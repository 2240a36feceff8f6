// What moves and walks take and give. Include polyhit.hpp rather than this file.
#ifndef POLYHIT_MOVEMENT_HPP
#define POLYHIT_MOVEMENT_HPP

#include "geometry.hpp"
#include "hit.hpp"
#include "list.hpp"

#include <cstdint>

namespace polyhit {

/// What a mover does when it hits something.
enum class OnHit : std::uint32_t { slide = 0, stop = PH_NO_SLIDE };

/// What happened in a move.
struct Movement {
    /// The mover's own sides that were blocked or pushed.
    Side sides = Side::none;
    /// In the order met, pushes first. `body` is the obstacle and `other_body` the mover.
    List<Hit> hits;
};

/// The choices of Scene::move_with(). Join them with `|`.
enum class MoveFlags : std::uint32_t {
    none = 0,
    /// As OnHit::stop.
    no_slide = PH_NO_SLIDE,
    /// Leave through the one-way faces that the body is resting on.
    drop_through = PH_DROP_THROUGH,
    /// Also list the triggers along the way, as hits that have Hit::crossed().
    triggers = PH_TRIGGERS,
};

constexpr MoveFlags operator|(MoveFlags a, MoveFlags b) noexcept {
    return MoveFlags{detail::raw(a) | detail::raw(b)};
}
constexpr MoveFlags &operator|=(MoveFlags &a, MoveFlags b) noexcept { return a = a | b; }

/// The choices of Scene::walk(). Join them with `|`.
enum class WalkFlags : std::uint32_t {
    none = 0,
    /// These two are as in MoveFlags.
    drop_through = PH_DROP_THROUGH,
    triggers = PH_TRIGGERS,
    /// Keep the speed along a slope, rather than the speed across the level.
    along_ground = PH_ALONG_GROUND,
    /// Tell what would happen, and leave the scene as it is.
    dry_run = PH_DRY_RUN,
    /// In the air, let Gait::corner_nudge shift it up or down past the corner of a wall too.
    nudge_across = PH_NUDGE_ACROSS,
};

constexpr WalkFlags operator|(WalkFlags a, WalkFlags b) noexcept {
    return WalkFlags{detail::raw(a) | detail::raw(b)};
}
constexpr WalkFlags &operator|=(WalkFlags &a, WalkFlags b) noexcept { return a = a | b; }

/// What a walker can stand on, climb and slip past.
struct Gait {
    /// A world direction of any length. Zero is up the screen, by the polygon's YAxis.
    Vec2 up;
    /// The steepest ground, in radians and less than a quarter turn. 0 stands for 45 degrees.
    float max_slope = 0;
    /// The tallest stair that it takes, going up or down.
    float step_height = 0;
    /// How far a jump may be shifted sideways to clear the corner of a ceiling.
    float corner_nudge = 0;
};

/// How a walk or a drive left a walker.
struct Footing {
    /// The body under it, or Body::none in the air.
    Body ground = Body::none;
    /// Its origin, in the world.
    Vec2 position;
    /// The ground's unit normal, or zero in the air.
    Vec2 normal;
    /// Side::bottom if it stands, and each other side on which it was stopped. These go by the
    /// gait's up, so they do not turn or flip with the body.
    Side sides = Side::none;
    /// It is caught between solids, with no way out.
    bool crushed = false;

    [[nodiscard]] constexpr bool stands() const noexcept { return ground != Body::none; }
};

/// What happened in a walk.
struct Walk {
    Footing footing;
    /// As for a move. If the walker stands, the last one found is its ground.
    List<Hit> hits;
};

namespace detail {

constexpr ph_gait to_c(const Gait &gait) noexcept {
    return {gait.up.x, gait.up.y, gait.max_slope, gait.step_height, gait.corner_nudge, {}};
}

constexpr Gait from_c(const ph_gait &c) noexcept {
    return {{c.up_x, c.up_y}, c.max_slope, c.step_height, c.corner_nudge};
}

constexpr Footing from_c(const ph_footing &c) noexcept {
    const bool crushed = (c.flags & PH_CRUSHED) != 0;
    return {Body{c.ground}, {c.x, c.y}, {c.normal_x, c.normal_y}, Side{c.sides}, crushed};
}

} // namespace detail
} // namespace polyhit

#endif
