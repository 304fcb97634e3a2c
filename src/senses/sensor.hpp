#pragma once

#include "core/fixed_vector.hpp"
#include "core/limits.hpp"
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
    /// The `Spot::tag` of a corpse.
    Symbol body = "body";
};

/// The region outside which an NPC ignores what it sees, hears and is told. An attacker is seen anywhere. It is
/// derived from the brain's leash.
struct Territory {
    /// Null if the territory is unlimited.
    const Leash* leash = nullptr;
    Vec3 centre;

    [[nodiscard]] bool contains(Vec3 point) const { return leash == nullptr || nearest(point) == point; }
    /// Returns `point` if it is inside, or else the nearest point on the boundary.
    [[nodiscard]] Vec3 nearest(Vec3 point) const;
};

/// The perception state of one NPC: its settings, its schedule and its memory.
struct Sensor {
    /// About how many bytes from the start are read if the sensor has one record. This is the amount to prefetch.
    static constexpr std::size_t hotBytes = 208;

    Slot slot = noSlot;
    bool active = true;
    /// It is derived, as the profile is.
    bool crouched = false;
    Duration nextSightUpdate;
    std::shared_ptr<const SenseProfile> profile;
    Symbol group;
    Duration lastSightUpdate;
    /// The entity id at which the next sight update resumes, when there are too many candidates to test at once.
    std::uint64_t roundRobinId = 0;
    /// When and where the last sound was heard.
    Duration noiseTime = distantPast;
    Vec3 noisePosition;
    /// From 0 to 1. `ClueSystem` derives it at the start of each step.
    float wariness = 0;
    /// The earliest time at which the NPC may next share a sighting with its allies.
    Duration nextShare;
    Territory territory;
    SmallVector<Spot, 3, 8, limits::spots> spots;

    /// Returns the record of `who`, or null.
    Spot* spotOf(Entity who) {
        Spot* found = std::ranges::find(spots, who, &Spot::who);
        return who && found != spots.end() ? found : nullptr;
    }

    /// Returns the nearest target with the stance `attack` that is seen or touched now, or null.
    [[nodiscard]] const Spot* nearestEnemy(Vec3 position) const;
    /// Returns the factor on the radius of each noise, which is 0 for a deaf NPC.
    [[nodiscard]] float hearingSensitivity() const {
        return profile->senses.hearing ? profile->senses.hearing->sensitivity * (1 + wariness / 2) : 0;
    }
    /// Returns the position of the eyes of an NPC that stands or crouches at `feet`.
    [[nodiscard]] Vec3 eyeAt(Vec3 feet, const Sight& sight) const {
        return {feet.x, feet.y + sight.eyeHeight * (crouched ? crouchRatio : 1), feet.z};
    }
    [[nodiscard]] std::size_t memorySize() const { return static_cast<std::size_t>(profile->memory.spots); }
};

/// An entity that can be perceived. Everything but `nextFootstep` is derived from its components.
struct StimulusSource {
    Slot slot = noSlot;
    bool visible = true;
    bool player = false;
    bool dead = false;
    bool hazard = false;
    float visibility = 1;
    float height = 1;
    /// The local-space points that sight rays aim at. The `perceivable` component owns them, and outlives this row.
    std::span<const Vec3> samplePoints;
    std::vector<Symbol> tags;
    Duration nextFootstep;
};

/// A sound event. It is kept for the world's `noiseLife`, so that it can be displayed.
struct Sound {
    Vec3 position;
    float radius = 0;
    Symbol kind;
    Entity by;
    Symbol team;
    bool alarming = false;
    /// When the sound was propagated. It is `never` until the next sense phase.
    Duration time = never;
    /// Whether the sound came from another peer or is made by every peer, and so must not be replicated.
    bool relayed = false;
    /// Whether this is a player's own footstep, as opposed to a noise of that type.
    bool isFootstep = false;
};

/// An injury or a death that the victim's allies may see in the next sense phase.
struct Harm {
    Entity victim;
    Symbol team;
    Entity by;
    /// The victim's feet, and its height in metres.
    Vec3 position;
    float height = 0;
};

/// What an NPC tells its allies about an enemy that it senses.
struct Report {
    Entity by;
    Entity who;
    Vec3 position;
    Vec3 velocity;
    Duration time;
};

/// Returns a sound with the radius and alarm flag of a built-in noise type. Any other type gets a radius of 0.
Sound namedSound(Symbol kind, Vec3 position, Relations::Key by = {});

/// Returns how sure an NPC is that something is wrong, from 0 to 1.
float alertness(const Sensor& sensor, Duration now);

void serialize(Columns<Sensor>& columns);
void serialize(Columns<StimulusSource>& columns);
void serialize(Columns<Sound>& columns);
void serialize(Columns<Harm>& columns);

} // namespace wits::senses

namespace wits {

void serialize(Columns<Spot>& columns);

} // namespace wits
