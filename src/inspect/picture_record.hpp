#pragma once

#include "wits/inspect.hpp"

namespace wits {

struct Picture::Record {
    struct Point {
        Vec3 position;
        /// From here to the next point. For a player, its gait.
        Symbol state;
        /// It came here by a teleport.
        bool jumped = false;
    };
    struct Trail {
        bool player = false;
        std::vector<Point> points;
    };
    /// An event that has a place on the map.
    struct Mark {
        EventType type = EventType::spotted;
        Duration time;
        Body subject;
        Vec3 position;
        Symbol state;
        float coneRange = 0;
        float coneAngle = 0;
        std::string caption;
    };

    std::string title;
    std::map<Entity, Trail> trails;
    std::size_t points = 0;
    /// The least distance between two points of a trail. It grows as a long run is thinned out.
    float spacing = 0.15F;
    std::vector<Mark> marks;
    std::size_t marksLeftOut = 0;
    Storyteller storyteller;
    Symbol sneaking = "sneaking";
    Symbol walking = "walking";
    Symbol running = "running";
};

} // namespace wits
