#pragma once

#include "core/small_list.hpp"
#include "model/stage.hpp"
#include "wits/spot.hpp"

namespace wits {

/// How a character senses, whether a preset or a `perceiver` said so. Shared by all who sense alike.
struct SenseProfile {
    explicit SenseProfile(const Preset& preset);
    explicit SenseProfile(const component::Perceiver::Settings& settings);

    SenseSettings senses;
    MemorySettings memory;
    /// The world's `senseRate`, if absent.
    std::optional<Duration> interval;
    /// Only a `perceiver` has keys, and only it looks at those who are not hostile.
    std::optional<component::Perceiver::Keys> keys;
    /// Of half of each cone.
    float focusCosine = 1;
    float peripheralCosine = 1;
};

/// The built-in values of `Spot::source`.
struct Sources {
    Symbol sight = "sight";
    Symbol glimpse = "glimpse";
    Symbol sound = "sound";
};

/// One character's eyes, ears and memory.
struct Sensor {
    Slot slot = noSlot;
    bool active = true;
    Duration nextLook;
    std::shared_ptr<const SenseProfile> profile;
    Duration lastLook;
    /// Where the next look takes up the round of those that it has no time to examine all at once.
    std::uint64_t turn = 0;
    Duration noiseTime = longAgo;
    Vec3 noisePosition;
    SmallList<Spot, 8> spots;

    Spot* spotOf(Entity who) {
        Spot* found = std::ranges::find(spots, who, &Spot::who);
        return who && found != spots.end() ? found : nullptr;
    }

    /// The nearest hostile in plain sight from `position`.
    [[nodiscard]] const Spot* nearestEnemy(Vec3 position) const;
};

/// Something that can be sensed. Apart from its footsteps, all of it is derived from its components.
struct Subject {
    Slot slot = noSlot;
    bool visible = true;
    bool player = false;
    float visibility = 1;
    float height = 1;
    std::vector<Vec3> samplePoints;
    std::vector<Symbol> tags;
    Duration nextFootstep;
};

/// A noise, while it stays in view.
struct Sound {
    Vec3 position;
    float radius = 0;
    Symbol kind;
    Entity by;
    Symbol team;
    bool alarming = false;
    /// When it was first audible; never, until the next step.
    Duration time = never;
};

void visit(Columns<Spot>& columns);
void visit(Columns<Sensor>& columns);
void visit(Columns<Subject>& columns);
void visit(Columns<Sound>& columns);

} // namespace wits
