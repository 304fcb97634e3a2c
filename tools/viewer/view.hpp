// What a page asks to be shown, and the answers. `page/protocol.js` gives their shapes.
#pragma once

#include "viewer/game.hpp"
#include "wits/debug_view.hpp"

namespace wits::viewer {

/// The part of the level that is on screen.
struct Window {
    Vec3 centre;
    /// Along X and Z.
    Vec3 half{20, 0, 20};
    /// The height of the floor that is shown; all, if absent.
    std::optional<float> storey;

    [[nodiscard]] bool onStorey(float height) const {
        return !storey || (height > *storey - 1.2F && height < *storey + 2);
    }
    [[nodiscard]] bool shows(Vec3 point, float margin) const {
        return std::abs(point.x - centre.x) <= half.x + margin && std::abs(point.z - centre.z) <= half.z + margin &&
               onStorey(point.y);
    }
};

inline constexpr Window everywhere{.half = {INFINITY, 0, INFINITY}};

struct View {
    enum class Panel : std::uint8_t { inspect, why, tune, story, profile };

    Window window;
    /// Absent while the debug view is off.
    std::optional<DebugView::Style> style;
    Entity selected;
    /// Of the question why `selected` sees it or not.
    Entity target;
    Panel panel = Panel::inspect;
};

// All of these only read.

Json frameOf(const Game& game, const View& view);

// What is in the window: figures.cpp
/// Those with bodies, and also those that only sense, think or are sensed.
std::vector<Body> charactersIn(const World& world, const Window& window);
/// As `figures`, or as `dots` if there are very many; and their `debug` view.
void addFigures(const Game& game, const View& view, Json& frame);
Json figureOf(const World& world, const Body& body);
/// Lamps, hazards and shots.
void addProps(const World& world, const Window& window, Json& frame);

// The level: scenery.cpp
Json groundOf(const World& world, std::optional<float> storey);
Json fixturesOf(const World& world);
Json lightOf(const World& world, const Window& window);
/// These differ whenever the answers of the last two would. The second is empty where all is fully lit.
std::string fixturesKey(const World& world);
std::string lightKey(const World& world);

// What has happened: telling.cpp
Json effectsOf(const Game& game, const Window& window);
/// The latest entries first, of one entity or of all.
Json storyOf(const Game& game, Entity entity, std::optional<EventType> only, std::size_t most);
/// For the timeline.
Json marksOf(const Game& game, Entity entity);

// One character: inspector.cpp and brain_graph.cpp
Json subjectOf(const Game& game, const View& view);
Json rosterOf(const World& world, std::string_view search, Vec3 centre);
Json graphOf(const World& world, Entity entity);

} // namespace wits::viewer
