#pragma once

#include "core/fixed_vector.hpp"
#include "core/small_vector.hpp"
#include "model/sim_context.hpp"
#include "wits/spot.hpp"

namespace wits::senses {

/// The built-in values of `Spot::source`.
struct SourceNames {
    Symbol sight = "sight";
    Symbol glimpse = "glimpse";
    Symbol sound = "sound";
    Symbol told = "told";
    Symbol touch = "touch";
};

/// Where a character takes an interest. Derived from its brain.
struct Territory {
    /// Null for everywhere.
    const Leash* leash = nullptr;
    Vec3 centre;

    [[nodiscard]] bool contains(Vec3 point) const { return leash == nullptr || nearest(point) == point; }
    /// The point itself, or the nearest to it on the edge.
    [[nodiscard]] Vec3 nearest(Vec3 point) const;
};

/// One character's eyes, ears and memory.
struct Sensor {
    /// About how much of it, from its start, is read of one that has a single spot.
    static constexpr std::size_t hotBytes = 208;

    Slot slot = noSlot;
    bool active = true;
    Duration nextLook;
    std::shared_ptr<const SenseProfile> profile;
    Symbol group;
    Duration lastLook;
    /// Where the next look takes up the round of those that it has no time to examine all at once.
    std::uint64_t turn = 0;
    Duration noiseTime = distantPast;
    Vec3 noisePosition;
    Duration nextTelling;
    Territory territory;
    SmallVector<Spot, 3, 8> spots;

    Spot* spotOf(Entity who) {
        Spot* found = std::ranges::find(spots, who, &Spot::who);
        return who && found != spots.end() ? found : nullptr;
    }

    /// The nearest that it means to attack and that is present. One that has hurt it seems nearer by the share
    /// `grudge`.
    [[nodiscard]] const Spot* nearestEnemy(Vec3 position, float grudge = 0) const;
};

/// Something that can be sensed. Apart from its footsteps, all of it is derived from its components.
struct StimulusSource {
    Slot slot = noSlot;
    bool visible = true;
    bool player = false;
    bool dead = false;
    bool hazard = false;
    float visibility = 1;
    float height = 1;
    /// Its `perceivable`'s, which outlives this.
    std::span<const Vec3> samplePoints;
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
    /// It came from another peer, or every peer makes it for itself, so it is not passed on.
    bool relayed = false;
    /// A player's own footstep, as opposed to a noise of that kind.
    bool isFootstep = false;
};

/// With the radius of its kind, if that is a named noise.
Sound namedSound(Symbol kind, Vec3 position, Relations::Key by = {});

/// Returns how sure an NPC is that something is wrong, from 0 to 1.
float alertness(const Sensor& sensor, Duration now);

} // namespace wits::senses

namespace wits {

void serialize(Columns<Spot>& columns);

} // namespace wits

namespace wits::senses {
void serialize(Columns<Sensor>& columns);
void serialize(Columns<StimulusSource>& columns);
void serialize(Columns<Sound>& columns);

} // namespace wits::senses
