#pragma once

#include "wits/inspect.hpp"

namespace wits {

/// What a `Picture` has recorded of a run: a trail for each body, and a marker for each notable event.
struct Picture::Record {
    struct Point {
        Vec3 position;
        /// The state from this point to the next. For a player, it is the gait.
        Symbol state;
        /// Whether the body reached this point by teleporting.
        bool teleported = false;
    };
    struct Trail {
        bool player = false;
        std::vector<Point> points;
    };
    /// An event, with its position on the map.
    struct Marker {
        EventType type = EventType::spotted;
        Duration time;
        Body subject;
        Vec3 position;
        Symbol state;
        /// The observer's view cone: its range in metres and its full angle in radians.
        float coneRange = 0;
        float coneAngle = 0;
        std::string caption;
    };

    std::string title;
    std::map<Entity, Trail> trails;
    std::size_t points = 0;
    /// The minimum distance between two points of a trail, in metres. It doubles each time the trails are decimated.
    float spacing = 0.15F;
    std::vector<Marker> markers;
    std::size_t omittedMarkers = 0;
    Storyteller storyteller;
    Symbol sneaking = "sneaking";
    Symbol walking = "walking";
    Symbol running = "running";
};

} // namespace wits
