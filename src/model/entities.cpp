#include "model/entities.hpp"

#include "core/file_header.hpp"
#include "core/limits.hpp"
#include "core/random.hpp"

#include <algorithm>

namespace wits::inline model {

namespace {
constexpr std::size_t maxTombstones = 1024;

/// Fibonacci hashing spreads consecutive ids so evenly that they seldom collide.
std::uint32_t indexHash(Entity entity) {
    return static_cast<std::uint32_t>((entity.id * 0x9E37'79B9'7F4A'7C15U) >> 32U);
}

std::uint32_t indexHash(const std::string& name) {
    return static_cast<std::uint32_t>(hashBytes(std::as_bytes(std::span(name))));
}
} // namespace

Slot Entities::add(Entity entity, const std::string& name) {
    if (free_.empty()) {
        free_.push_back(slots());
        reserveOneMore(identities_);
        reserveOneMore(poses_);
        identities_.emplace_back();
        poses_.emplace_back();
    }
    const Slot slot = free_.back();
    free_.pop_back();
    identities_[slot] = {.entity = entity, .name = name};
    if (inOwnRange(entity)) lastId_ = std::max(lastId_, entity.id);
    if (const auto found = std::ranges::find(absent_, entity, &Tombstone::entity); found != absent_.end())
        found->name.clear();
    addToIndexes(slot);
    return slot;
}

void Entities::prefetchForAdd(Entity entity, const std::string& name) const {
    slotById_.prefetchEntry(indexHash(entity));
    slotByName_.prefetchEntry(indexHash(name));
}

void Entities::makeRoom(std::size_t count) {
    const std::size_t newSlots = count - std::min(count, free_.size());
    reserveMore(identities_, newSlots);
    reserveMore(poses_, newSlots);
}

bool Entities::addToIndexes(Slot slot) {
    const Identity& record = identities_[slot];
    if (find(record.entity) != noSlot || findByName(record.name) != noSlot) return false;
    slotById_.add(indexHash(record.entity), slot);
    if (!record.name.empty()) slotByName_.add(indexHash(record.name), slot);
    return true;
}

void Entities::remove(Slot slot) {
    Identity& record = identities_[slot];
    if (find(record.entity) == slot) slotById_.remove(indexHash(record.entity), slot);
    if (findByName(record.name) == slot) slotByName_.remove(indexHash(record.name), slot);
    if (!record.name.empty()) tombstones_.push_back({record.entity, record.name});
    if (tombstones_.size() > maxTombstones) tombstones_.pop_front();
    record = {};
    poses_[slot] = {};
    free_.push_back(slot);
}

Slot Entities::find(Entity entity) const {
    return slotById_.find(indexHash(entity), [&](Slot slot) { return id(slot) == entity; });
}

Slot Entities::findByName(const std::string& name) const {
    return slotByName_.find(indexHash(name), [&](Slot slot) { return identities_[slot].name == name; });
}

bool Entities::wasRemoved(const std::string& name) const {
    return std::ranges::find(tombstones_, name, &Tombstone::name) != tombstones_.end();
}

Entity Entities::reserveFor(const std::string& name) {
    if (name.empty()) return reserve();
    if (const auto found = std::ranges::find(absent_, name, &Tombstone::name); found != absent_.end())
        return found->entity;
    if (absent_.size() >= maxTombstones) absent_.pop_front();
    absent_.push_back({reserve(), name});
    return absent_.back().entity;
}

std::string_view Entities::nameOf(Entity entity) const {
    if (const Slot slot = find(entity); slot != noSlot) return identities_[slot].name;
    for (const std::deque<Tombstone>* list : {&tombstones_, &absent_}) {
        if (const auto found = std::ranges::find(*list, entity, &Tombstone::entity); found != list->end())
            return found->name;
    }
    return {};
}

void Entities::serialize(Archive& archive, SerializeScope scope) {
    archive.section("entities", [&] {
        if (scope.whole()) {
            serializeAll(archive);
        } else {
            archive.value("identity", identities_[scope.only]);
            archive.value("pose", poses_[scope.only]);
        }
    });
}

void Entities::serializeAll(Archive& archive) {
    archive.value("lastId", lastId_, ValidRange{0, 0x1p62});
    archive.value("identities", identities_);
    archive.value("poses", poses_);
    archive.value("free", free_);
    archive.value("departed", tombstones_);
    if (archive.loading() || !absent_.empty()) archive.value("absent", absent_);
    if (archive.loading()) indexAndValidate(archive);
}

void Entities::indexAndValidate(Archive& archive) {
    archive.require(poses_.size() == identities_.size(), "its entities and their poses do not pair up");
    for (Slot slot = 0; slot < slots(); ++slot) {
        if (!id(slot)) identities_[slot] = {};
        archive.require(!id(slot) || (isSpent(id(slot)) && addToIndexes(slot)), "two entities share an id or a name");
    }
    for (const Tombstone& each : absent_) {
        archive.require(each.name.empty() || (each.entity && isSpent(each.entity) && find(each.entity) == noSlot),
                        "an id is both reserved and taken");
    }
    std::vector<bool> listed(slots());
    for (const Slot slot : free_) {
        archive.require(slot < slots() && !id(slot) && !listed[slot], "a slot is both free and taken");
        if (!archive.failed()) listed[slot] = true;
    }
    archive.require(count() + free_.size() == slots(), "a slot is neither free nor taken");
    for (Slot slot = 0; slot < slots() && !archive.failed(); ++slot)
        archive.require(nestsWithinLimit(slot), "an entity is among its own children, or lies too deep");
}

bool Entities::nestsWithinLimit(Slot slot) const {
    for (std::size_t depth = 0; depth <= limits::nesting; ++depth) {
        const Entity parent = identities_[slot].parent;
        slot = parent ? find(parent) : noSlot;
        if (slot == noSlot) return true;
    }
    return false;
}

void serialize(Columns<Pose>& columns) {
    columns.add("position", &Pose::position, valid::position);
    columns.add("yaw", &Pose::yaw);
    columns.add("velocity", &Pose::velocity, valid::velocity);
}

void serialize(Columns<Identity>& columns) {
    columns.add("id", &Identity::entity);
    columns.add("parent", &Identity::parent);
    columns.add("team", &Identity::team);
    columns.add("userData", &Identity::userData);
    columns.add("hasChildren", &Identity::hasChildren);
    columns.add("name", &Identity::name);
    columns.add("original", &Identity::fromScene);
}

void serialize(Columns<EntityRef>& columns) {
    columns.add("id", &EntityRef::entity);
    columns.add("name", &EntityRef::name);
}

} // namespace wits::inline model
