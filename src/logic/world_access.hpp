#pragma once

#include "core/function_ref.hpp"
#include "wits/kinds.hpp"
#include "wits/plans.hpp"

namespace wits::logic {

struct Consideration;

/// One of the actions that a smart object offers.
struct Offer {
    Entity object;
    std::uint8_t index = 0;

    friend bool operator==(Offer, Offer) = default;
};

/// What the utility and plan nodes need from a world. Every function requires `Tick::mind`.
class WorldAccess {
public:
    /// Returns the value of an input that is not in the blackboard or the node.
    virtual float measure(Tick& tick, const Consideration& consideration) const = 0;
    /// Visits the actions of the smart objects within `radius` metres that the NPC could use now, with their distances.
    virtual void forEachOffer(Tick& tick, float radius, FunctionRef<void(Offer, float)> visit) const = 0;
    /// Returns an offered action, which is valid for this tick, or null if it no longer exists.
    virtual const PlanAction* actionOf(Tick& tick, Offer offer) const = 0;
    /// Continues a use of the object, as the node `Tick::node`.
    virtual Status use(Tick& tick, Entity object) const = 0;

protected:
    WorldAccess() = default;
    WorldAccess(const WorldAccess&) = default;
    WorldAccess& operator=(const WorldAccess&) = default;
    ~WorldAccess() = default;
};

} // namespace wits::logic
