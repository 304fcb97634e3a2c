// The moment at which an ability takes effect. The stock attacks and a preset's own abilities all go through it.
#pragma once

#include "brain/mind_impl.hpp"

namespace wits::brain {

/// What an ability is used on.
struct Aiming {
    /// Its entity is null if the ability is aimed at a place.
    Spot target;
    /// How far a blow or a projectile gets, in metres.
    float reach = 0;
    combat::Shape area{};
};

/// Fires `acted`, and queues the ability's hits, projectile or lob. A job may call it.
void release(MindImpl& user, const Ability& ability, const Aiming& aiming);

/// Returns the random numbers of the NPC's next shot.
inline Random randomForShot(const MindImpl& user) {
    return Random(hashCombine(user.tick.seed, user.character.shots));
}

} // namespace wits::brain
