// What a character is like. A default that no preset overrides is the guard's value.
#pragma once

#include "wits/types.hpp"

#include <optional>
#include <vector>

namespace wits {

enum class Relation : std::uint8_t { hostile = 0, neutral = 1, friendly = 2 };

/// Who does something: the library, or the game that embeds it.
enum class Agency : std::uint8_t { wits = 0, host = 1 };

/// What a character means to do about someone.
enum class Stance : std::uint8_t { attack = 0, flee = 1, ignore = 2, approach = 3 };

struct Sight {
    float range = 18;
    float angle = 110; ///< The cone's full width, in degrees.
    float peripheralRange = 5;
    float peripheralAngle = 200;
    float eyeHeight = 1.6F;
    bool lineOfSight = true;
    float noticeTime = 1.5F; ///< Seconds to be sure of a target at full range.
    bool needsLight = false;
    float lightThreshold = 0.3F;
    float darkRange = 2;
};

struct Hearing {
    float sensitivity = 1;
    float wallDamp = 0.5F;
    bool aroundCorners = true;
};

struct Touch {
    float range = 1;
};

/// An absent sense is one that the character lacks.
struct SenseSettings {
    std::optional<Sight> sight = Sight{};
    std::optional<Hearing> hearing = Hearing{};
    std::optional<Touch> touch = Touch{};
};

struct MemorySettings {
    Duration forget = Duration::seconds(20);
    Duration forgetSound = Duration::seconds(8);
    float share = 15;
};

/// How much a character minds crossing the areas that have a tag.
struct AreaCost {
    Symbol tag;
    /// Of the distance walked there. Infinity is for never.
    float multiplier = 1;
};

/// Territory: a radius about a centre, or a polygon; or neither, for none.
struct Leash {
    float radius = 0;
    std::vector<Vec3> polygon;
};

struct Resistance {
    Symbol damageType;
    float multiplier = 1;
};

struct Health {
    enum class Death : std::uint8_t { stay = 0, remove = 1, respawn = 2 };

    float most = 100; ///< `max` in JSON.
    std::vector<Resistance> resistances;
    float regen = 0; ///< A second.
    Death death = Death::stay;
    Duration respawnAfter = Duration::seconds(5);
    /// With `host`, a hit or heal only fires `hit`, and the game answers with a `Damage` or `Heal` if it likes.
    Agency keptBy = Agency::wits;
};

/// The values of `normal`.
struct Traits {
    Duration reactionTime = Duration::seconds(0.35);
    float aimAccuracy = 0.7F;
    float aimSkill = 0.5F;
    float viewTurnRate = 360; ///< Degrees a second.
    float aggression = 0.5F;
    float selfPreservation = 0.5F;
    float vengefulness = 0.5F;
    float camping = 0.2F;
};

struct Engagement {
    enum class Answer : std::uint8_t { fight = 0, flee = 1, ignore = 2 };

    /// What is absent matches anyone.
    struct When {
        Symbol tag;
        Symbol team;
        std::optional<Relation> relation;
        std::optional<bool> moving;
    };
    struct Rule {
        When when;
        Stance stance = Stance::attack; ///< `do` in JSON.
    };

    /// The first that matches wins. With none, it attacks what is hostile.
    std::vector<Rule> rules;
    Answer whenAttacked = Answer::fight;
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
        Health health;
        float damage = 10;
        Symbol damageType = "physical";
        float reach = 1.5F;
        Duration interval = Duration::seconds(1);
        Duration windUp;
        float range = 18;
        float keepAway = 8;
        float shotSpeed = 0; ///< Metres a second; 0 is instant.
        float heal = 15;
    };

    Symbol base;
    std::string label;
    std::string description;
    Family family = Family::behaviour;
    std::vector<std::string> tags;
    std::vector<Symbol> bodyTags;
    Look look;
    Symbol team = "enemies";
    std::string brain = "guard";
    SenseSettings senses;
    MemorySettings memory;
    Move move;
    Patrol patrol;
    Chase chase;
    Search search;
    Leash leash;
    Combat combat;
    Traits character;
    Engagement engagement;
};

} // namespace wits
