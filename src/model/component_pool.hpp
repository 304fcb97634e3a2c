#pragma once

#include "model/system.hpp"

namespace wits::inline model {

/// When a pool's row is dormant, and so is left out of `SparseSet::live`.
enum class Dormant : std::uint8_t { none, whileAsleep, whileAsleepOrRemote };

struct PoolOptions {
    /// The pool's tag in an archive. It must never change. If it is empty, the world does not save the pool.
    std::string_view tag;
    Dormant dormant = Dormant::none;
    /// Whether rows change without a command. In multiplayer, such an entity is observed and checkpointed regularly.
    bool simulated = false;
};

/// The operations that the world applies to every pool, whatever its row type.
class AnyComponentPool {
public:
    /// Registers the pool with the system that owns it.
    AnyComponentPool(System& owner, PoolOptions given) : options(given) { owner.pools_.push_back(this); }
    AnyComponentPool(const AnyComponentPool&) = delete;
    AnyComponentPool& operator=(const AnyComponentPool&) = delete;
    virtual ~AnyComponentPool() = default;

    const PoolOptions options;

private:
    friend class SystemList;

    [[nodiscard]] virtual bool hasRow(Slot slot) const = 0;
    virtual void removeRow(Slot slot) = 0;
    virtual void setRowDormant(Slot slot, bool dormant) = 0;
    virtual void reserveRows(std::size_t count) = 0;
    virtual void serializeRows(Archive& archive, SerializeScope scope) = 0;
};

/// A system's per-entity state. The pool registers itself, so saving, hashing, handover, dormancy and despawning all
/// cover it.
template <class Row>
class ComponentPool final : public SparseSet<Row>, public AnyComponentPool {
public:
    /// Adds the columns of a row to an archive.
    using ListColumns = std::function<void(Columns<Row>&)>;

    /// Takes the columns from `void serialize(Columns<Row>&)`.
    ComponentPool(System& owner, PoolOptions given)
        : ComponentPool(owner, given, [](Columns<Row>& columns) { serialize(columns); }) {}
    /// For rows that need other state to be loaded. `listColumns` may be empty if the pool has no tag.
    ComponentPool(System& owner, PoolOptions given, ListColumns listColumns)
        : AnyComponentPool(owner, given), listColumns_(std::move(listColumns)) {}

private:
    [[nodiscard]] bool hasRow(Slot slot) const override { return this->has(slot); }
    void removeRow(Slot slot) override { this->remove(slot); }
    void setRowDormant(Slot slot, bool dormant) override { this->setDormant(slot, dormant); }
    void reserveRows(std::size_t count) override { this->makeRoom(count); }
    void serializeRows(Archive& archive, SerializeScope scope) override {
        this->archiveRows(archive, options.tag, scope, std::cref(listColumns_));
    }

    ListColumns listColumns_;
};

} // namespace wits::inline model
