#pragma once

#include "core/random.hpp"
#include "model/component_pool.hpp"
#include "model/sim_context.hpp"

#include <unordered_map>

namespace wits::inline model {

/// Something that one entity uses at a time: an entity, such as a ladder, or one of its numbered places.
struct Resource {
    Entity entity;
    std::uint32_t place = 0;

    friend constexpr auto operator<=>(Resource, Resource) = default;
};

/// Gives each resource to one entity, and queues the others in order of arrival. An entity loses its claims when it
/// dies, falls asleep or is despawned. Claims are part of the claimant's state, so they are saved and replicated with
/// it. Only the stepping thread may change them.
class Reservations final : public System {
public:
    explicit Reservations(SimContext& sim) : System(sim), entities_(sim.entities) {}

    /// Puts an entity at the back of a resource's queue, unless it is in that queue already.
    void join(Slot slot, Resource resource);
    void release(Slot slot, Resource resource);

    /// Returns a resource's holder, followed by those that wait for it. It is valid until the next change.
    [[nodiscard]] std::span<const Slot> queueOf(Resource resource) const;

    void onDeath(Slot slot) override { releaseAll(slot); }
    void onSleepChanged(Slot slot) override { releaseAll(slot); }
    void beforeRowsRemoved(Slot slot) override { releaseAll(slot); }
    void serialize(Archive& archive, SerializeScope scope) override;
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;

private:
    struct Claim {
        Entity entity;
        std::uint32_t place = 0;
        /// It is higher for a later arrival in the same queue.
        std::uint64_t order = 0;

        [[nodiscard]] Resource resource() const { return {entity, place}; }
        friend void serialize(Columns<Claim>& columns) {
            columns.add("entity", &Claim::entity);
            columns.add("place", &Claim::place);
            columns.add("order", &Claim::order);
        }
    };
    struct Claimant {
        Slot slot = noSlot;
        std::vector<Claim> claims;
    };
    struct Hash {
        std::size_t operator()(Resource resource) const noexcept {
            return static_cast<std::size_t>(hashCombine(resource.entity.id, resource.place));
        }
    };

    void releaseAll(Slot slot);
    /// Adds a claim that is in `claimants_` to its queue.
    void enqueue(Slot slot, Resource resource);
    [[nodiscard]] std::uint64_t orderOf(Slot slot, Resource resource) const;

    const Entities& entities_;
    ComponentPool<Claimant> claimants_{
        *this, {"claims"}, [](Columns<Claimant>& columns) { columns.add("claims", &Claimant::claims); }};
    /// Derived from `claimants_`. Nothing may depend on its order.
    std::unordered_map<Resource, std::vector<Slot>, Hash> queues_;
};

} // namespace wits::inline model
