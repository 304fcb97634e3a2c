// What the page asks to see, and the functions that serialize it. `protocol.js` in tools/viewer/page gives the types of
// their results.
#pragma once

#include "viewer/game.hpp"
#include "wits/debug_view.hpp"

namespace wits::viewer {

/// The part of the level that is on screen.
struct Viewport {
    Vec3 centre;
    /// Half the size along X and Z, in metres.
    Vec3 half{20, 0, 20};
    /// The floor height of the storey that is shown. Without it, all storeys are shown.
    std::optional<float> storey;

    [[nodiscard]] bool onStorey(float height) const {
        return !storey || (height > *storey - 1.2F && height < *storey + 2);
    }
    [[nodiscard]] bool contains(Vec3 point, float margin) const {
        return std::abs(point.x - centre.x) <= half.x + margin && std::abs(point.z - centre.z) <= half.z + margin &&
               onStorey(point.y);
    }
};

inline constexpr Viewport wholeLevel{.half = {INFINITY, 0, INFINITY}};

/// The page's display state, which it sends with each request for a frame.
struct View {
    enum class Panel : std::uint8_t { inspect, why, tune, story, profile, edit };

    Viewport viewport;
    /// Empty while the debug view is off.
    std::optional<DebugView::Style> style;
    Entity selected;
    /// The entity for which the "Ask why" panel explains whether `selected` sees it.
    Entity target;
    Panel panel = Panel::inspect;
};

// None of these functions changes the game.

Json frameOf(const Game& game, const View& view);

// What is in the viewport: entities.cpp
/// Returns the entities that have a body, and those without one that perceive, run a behavior or can be perceived.
std::vector<Body> charactersIn(const World& world, const Viewport& viewport);
/// Adds the characters to a frame, in full or as `dots` if there are very many, and adds their `debug` view.
void addCharacters(const Game& game, const View& view, Json& frame);
Json characterOf(const World& world, const Body& body);
/// Adds the lamps, hazards and projectiles to a frame.
void addProps(const World& world, const Viewport& viewport, Json& frame);

// The level: level_geometry.cpp
Json groundOf(const World& world, std::optional<float> storey);
Json fixturesOf(const World& world);
Json lightMapOf(const World& world, const Viewport& viewport);
/// Return cache keys that change whenever `fixturesOf` and `lightMapOf` would. The light key is empty if the whole
/// level is fully lit.
std::string groundKey(const World& world);
std::string fixturesKey(const World& world);
std::string lightKey(const World& world);

// Events: log_json.cpp
Json effectsOf(const Game& game, const Viewport& viewport);
/// Returns log lines, newest first. With a null `entity`, they are about every entity.
Json logLinesOf(const Game& game, Entity entity, std::optional<EventType> only, std::size_t maxCount);
/// Returns the event markers of the timeline.
Json timelineMarkersOf(const Game& game, Entity entity);

// The inspector panel: inspector.cpp and brain_graph.cpp
Json selectionOf(const Game& game, const View& view);
Json characterListOf(const World& world, std::string_view search, Vec3 centre);
Json graphOf(const World& world, Entity entity);

} // namespace wits::viewer
