#include "model/reservations.hpp"

#include "core/random.hpp"

namespace wits::inline model {

std::span<const Slot> Reservations::queueOf(Resource resource) const {
    const auto found = queues_.find(resource);
    return found != queues_.end() ? found->second : std::span<const Slot>();
}

std::uint64_t Reservations::orderOf(Slot slot, Resource resource) const {
    return std::ranges::find(claimants_.find(slot)->claims, resource, &Claim::resource)->order;
}

void Reservations::join(Slot slot, Resource resource) {
    const std::span<const Slot> queue = queueOf(resource);
    if (std::ranges::count(queue, slot) > 0) return;
    const std::uint64_t order = queue.empty() ? 0 : orderOf(queue.back(), resource) + 1;
    claimants_.ensure(slot).claims.push_back({resource.entity, resource.place, order});
    enqueue(slot, resource);
}

void Reservations::enqueue(Slot slot, Resource resource) {
    std::vector<Slot>& queue = queues_[resource];
    // Two peers may give out the same order at once. The ids then decide alike on both.
    const auto rankOf = [&](Slot each) { return std::pair(orderOf(each, resource), entities_.id(each)); };
    if (std::ranges::count(queue, slot) == 0)
        queue.insert(std::ranges::upper_bound(queue, rankOf(slot), {}, rankOf), slot);
}

void Reservations::release(Slot slot, Resource resource) {
    Claimant* claimant = claimants_.find(slot);
    if (claimant == nullptr) return;
    std::erase_if(claimant->claims, [&](const Claim& claim) { return claim.resource() == resource; });
    if (claimant->claims.empty()) claimants_.remove(slot);
    const auto queue = queues_.find(resource);
    if (queue == queues_.end()) return;
    std::erase(queue->second, slot);
    if (queue->second.empty()) queues_.erase(queue);
}

void Reservations::releaseAll(Slot slot) {
    while (claimants_.has(slot) && !claimants_.find(slot)->claims.empty())
        release(slot, claimants_.find(slot)->claims.back().resource());
}

void Reservations::serialize(Archive& archive, SerializeScope scope) {
    if (!archive.loading()) return;
    for (const Claimant& claimant : claimants_) {
        if (!scope.whole() && claimant.slot != scope.only) continue;
        for (const Claim& claim : claimant.claims) enqueue(claimant.slot, claim.resource());
    }
}

std::uint64_t Reservations::replicationKey(Slot slot) const {
    std::uint64_t key = 0;
    if (const Claimant* claimant = claimants_.find(slot)) {
        for (const Claim& claim : claimant->claims) key = hashCombine(hashCombine(key, claim.entity.id), claim.place);
    }
    return key;
}

} // namespace wits::inline model
