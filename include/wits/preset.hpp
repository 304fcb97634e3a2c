// What a character is like. A default that no preset overrides is the guard's value.
#pragma once

#include "wits/types.hpp"

#include <optional>
#include <vector>

namespace wits {

struct Sight {
    float range = 18;
    float angle = 110; ///< The cone's full width, in degrees.
    float peripheralRange = 5;
    float peripheralAngle = 200;
    float eyeHeight = 1.6F;
    bool lineOfSight = true;
    float noticeTime = 1.5F; ///< Seconds to be sure of a target at full range.
};

struct Hearing {
    float sensitivity = 1;
    float wallDamp = 0.5F;
};

/// An absent sense is one that the character lacks.
struct SenseSettings {
    std::optional<Sight> sight = Sight{};
    std::optional<Hearing> hearing = Hearing{};
};

struct MemorySettings {
    Duration forget = Duration::seconds(20);
    Duration forgetSound = Duration::seconds(8);
};

/// How much a character minds crossing the areas that have a tag.
struct AreaCost {
    Symbol tag;
    /// Of the distance walked there. Infinity is for never.
    float multiplier = 1;
};

struct Preset {
    enum class Family : std::uint8_t { behaviour = 0, perception = 1, training = 2 };

    struct Look {
        std::string color = "#8a8f98";
        std::string shape = "capsule";
        float height = 1.8F;
    };
    struct Move {
        float walk = 1.8F;
        float run = 4.5F;
        float radius = 0.4F;
        float turnRate = 360; ///< Degrees a second.
        std::vector<AreaCost> costs;
    };
    struct Patrol {
        Duration wait = Duration::seconds(1);
    };
    struct Chase {
        Duration giveUp = Duration::seconds(3);
    };
    struct Search {
        Duration time = Duration::seconds(10);
        int spots = 4;
        float radius = 6;
    };
    struct Combat {
        float reach = 1.5F;
    };

    Symbol base;
    std::string label;
    std::string description;
    Family family = Family::behaviour;
    std::vector<std::string> tags;
    std::vector<Symbol> bodyTags;
    Look look;
    Symbol team = "enemies";
    std::string brain;
    SenseSettings senses;
    MemorySettings memory;
    Move move;
    Patrol patrol;
    Chase chase;
    Search search;
    Combat combat;
};

} // namespace wits
