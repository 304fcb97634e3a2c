// A floor for staging a fight, in several variants that must all give the same outcome.
#pragma once

#include "support/levels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wits {

struct Variant {
    bool mesh = false;
    bool mirrored = false;
    std::uint64_t seed = 1;
};

inline std::ostream& operator<<(std::ostream& out, const Variant& variant) {
    return out << (variant.mesh ? "Mesh" : "Grid") << (variant.mirrored ? "Mirrored" : "") << variant.seed;
}

/// A floor of 60 x 60 m around the origin. Its functions take and return unmirrored positions.
class Arena : public Sim {
public:
    explicit Arena(Variant given = {}, Registry registry = {})
        : Sim(World::create(floorOf(given), {.seed = given.seed, .registry = std::move(registry)})), variant_(given) {}

    [[nodiscard]] Vec3 mirror(Vec3 point) const { return {variant_.mirrored ? -point.x : point.x, point.y, point.z}; }
    [[nodiscard]] Vec3 place(const std::string& name) const { return mirror(at(name)); }

    /// `keys` are more keys of the `brain` component, each with a comma in front. The NPC faces +Z by default.
    void npc(const std::string& name, const std::string& preset, Vec3 position, const std::string& keys = {},
             float yaw = 0) {
        add(name, mirror(position), fmt::format(R"({{"component": "brain", "preset": "{}"{}}})", preset, keys),
            variant_.mirrored ? -yaw : yaw);
    }
    void player(const std::string& name, Vec3 position, float health = 1e6F) {
        add(name, mirror(position),
            fmt::format(R"({{"component": "player"}}, {{"component": "health", "max": {}}})", health));
    }
    void box(Vec3 centre, Vec3 halfExtents) { addWall("", mirror(centre), halfExtents); }
    /// Surrounds a rectangle with walls.
    void room(Vec3 centre, float halfX, float halfZ) {
        for (const float side : {-1.F, 1.F}) {
            box(centre + Vec3{side * (halfX + 0.5F), 1.5F, 0}, {0.5F, 1.5F, halfZ + 1});
            box(centre + Vec3{0, 1.5F, side * (halfZ + 0.5F)}, {halfX + 1, 1.5F, 0.5F});
        }
    }
    void walk(const std::string& name, Vec3 to, float speed) { world.send(Walk{name, mirror(to), speed}); }
    [[nodiscard]] std::string route(std::initializer_list<Vec3> waypoints) const {
        Texts points;
        for (const Vec3 each : waypoints) points.push_back(fmt::format("[{}, 0, {}]", mirror(each).x, each.z));
        return fmt::format(R"(, "route": [{}])", fmt::join(points, ", "));
    }

    /// Runs for `seconds`, and calls `action` at the start of each.
    void eachSecond(int seconds, const std::function<void(int)>& action) {
        for (int second = 0; second < seconds; ++second) {
            action(second);
            run(1);
        }
    }

    [[nodiscard]] int actions(const std::string& name, Symbol action) const {
        return static_cast<int>(std::ranges::count(all(EventType::acted, name), action,
                                                   [](const Happening& each) { return each.event.action(); }));
    }
    [[nodiscard]] int hits(const std::string& by, const std::string& victim) const {
        return static_cast<int>(std::ranges::count(all(EventType::damaged, victim), world.find(by),
                                                   [](const Happening& each) { return each.event.by(); }));
    }
    [[nodiscard]] bool isDead(const std::string& name) const { return world.bearing(world.find(name)).dead; }

private:
    static Navigation floorOf(Variant given) {
        if (!given.mesh) return {.size = Vec3{60, 0, 60}};
        Navigation navigation{.cellSize = 0.2F};
        addFloor(navigation.triangles, {-30, 0, -30}, {30, 0, 30});
        return navigation;
    }

    Variant variant_;
};

inline std::string withHealth(float max) {
    return fmt::format(R"(, "settings": {{"combat": {{"health": {{"max": {}}}}}}})", max);
}

/// Counts how often a body reverses its direction from one step to the next.
class ReversalCounter {
public:
    /// Returns whether this step was a reversal.
    bool add(Vec3 position) {
        const Vec3 move = position - last_.value_or(position);
        const bool reverses = length(move) > 0.01F && length(lastMove_) > 0.01F &&
                              dot(move, lastMove_) < -0.5F * length(move) * length(lastMove_);
        last_ = position;
        lastMove_ = move;
        count += reverses ? 1 : 0;
        return reverses;
    }

    int count = 0;

private:
    std::optional<Vec3> last_;
    Vec3 lastMove_;
};

} // namespace wits
