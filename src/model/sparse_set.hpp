#pragma once

#include "core/archive.hpp"
#include "core/growth.hpp"

#include <optional>
#include <vector>

namespace wits::inline model {

/// An entity's index in a world's arrays. Slots are reused, so a lasting reference to an entity must be its id.
using Slot = std::uint32_t;
inline constexpr Slot noSlot = UINT32_MAX;

/// What a `serialize` call covers: the whole world, or one entity.
struct SerializeScope {
    /// The number of slots in the world, for validating loaded slots.
    std::size_t slots = 0;
    /// The one entity to cover, or `noSlot` for the whole world.
    Slot only = noSlot;
    /// The free slots, in ascending order.
    std::span<const Slot> freeSlots{};

    [[nodiscard]] bool holds(Slot slot) const { return slot < slots && !std::ranges::binary_search(freeSlots, slot); }
    [[nodiscard]] bool whole() const { return only == noSlot; }
};

/// A sparse set: densely packed rows, at most one for each entity. `Row` must have a `slot` member. The order of the
/// rows is part of the simulation state. Dormant rows are stored after the live ones, so a loop over `live` never
/// touches them.
template <class Row>
class SparseSet {
public:
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] bool empty() const { return rows_.empty(); }
    auto begin() { return rows_.begin(); }
    auto end() { return rows_.end(); }
    [[nodiscard]] auto begin() const { return rows_.begin(); }
    [[nodiscard]] auto end() const { return rows_.end(); }
    Row& row(std::size_t index) { return rows_[index]; }
    [[nodiscard]] const Row& row(std::size_t index) const { return rows_[index]; }

    std::span<Row> live() { return {rows_.data(), live_}; }
    [[nodiscard]] std::span<const Row> live() const { return {rows_.data(), live_}; }
    [[nodiscard]] std::span<const Row> dormant() const { return std::span(rows_).subspan(live_); }
    [[nodiscard]] bool isDormant(Slot slot) const { return has(slot) && rowOf_[slot] >= live_; }
    /// Returns a counter for invalidating caches of the dormant rows. It increases whenever a row becomes dormant,
    /// stops being dormant or is marked as dormant again.
    [[nodiscard]] std::uint64_t dormantVersion() const { return dormantVersion_; }

    /// Does nothing for a slot that has no row.
    void setDormant(Slot slot, bool makeDormant) {
        if (!has(slot) || (!makeDormant && !isDormant(slot))) return;
        ++dormantVersion_;
        if (makeDormant != isDormant(slot)) swapRows(rowOf_[slot], makeDormant ? --live_ : live_++);
    }

    [[nodiscard]] bool has(Slot slot) const { return slot < rowOf_.size() && rowOf_[slot] != noRow; }
    Row* find(Slot slot) { return has(slot) ? &rows_[rowOf_[slot]] : nullptr; }
    [[nodiscard]] const Row* find(Slot slot) const { return has(slot) ? &rows_[rowOf_[slot]] : nullptr; }

    /// Returns the slot's row, and first adds a live one if there is none.
    Row& ensure(Slot slot) { return has(slot) ? rows_[rowOf_[slot]] : append(slot); }

    /// Reserves memory for the rows of `count` new entities. This may move the rows.
    void makeRoom(std::size_t count) {
        reserveMore(rows_, count);
        reserveMore(rowOf_, count);
    }

    /// Returns a default-initialized row for the slot, which replaces any existing one.
    Row& reset(Slot slot) {
        Row& fresh = ensure(slot) = Row{};
        fresh.slot = slot;
        return fresh;
    }

    /// Removes the slot's row, and returns whether there was one.
    bool remove(Slot slot) {
        if (!has(slot)) return false;
        if (isDormant(slot)) {
            ++dormantVersion_;
        } else {
            swapRows(rowOf_[slot], --live_);
        }
        swapRows(rowOf_[slot], rows_.size() - 1);
        rowOf_[slot] = noRow;
        rows_.pop_back();
        return true;
    }

    /// Saves, loads or hashes the rows in `scope`. `list(Columns<Row>&)` adds the row's columns. Nothing is written if
    /// the scope has no rows.
    template <class List>
    void archiveRows(Archive& archive, std::string_view tag, SerializeScope scope, List list) {
        if (!archive.loading() && (scope.whole() ? empty() : !has(scope.only))) return;
        const bool found = archive.section(tag, [&] {
            const std::span<Row> rows = scope.whole() ? allRows(archive, scope) : oneRow(archive, scope.only);
            Columns<Row> columns(archive, Cells(rows.data(), rows.size()));
            list(columns);
        });
        if (!found) remove(scope.only);
    }

    void archiveRows(Archive& archive, std::string_view tag, SerializeScope scope) {
        this->archiveRows(archive, tag, scope, [](Columns<Row>& columns) { serialize(columns); });
    }

private:
    static constexpr std::uint32_t noRow = UINT32_MAX;

    void index(Slot slot, std::size_t at) {
        while (slot >= rowOf_.size()) {
            reserveOneMore(rowOf_);
            rowOf_.push_back(noRow);
        }
        rowOf_[slot] = static_cast<std::uint32_t>(at);
    }

    void swapRows(std::size_t a, std::size_t b) {
        if (a == b) return;
        std::swap(rowOf_[rows_[a].slot], rowOf_[rows_[b].slot]);
        std::swap(rows_[a], rows_[b]);
    }

    std::span<Row> allRows(Archive& archive, SerializeScope scope) {
        std::vector<Slot> slots;
        slots.reserve(rows_.size());
        for (const Row& each : rows_) slots.push_back(each.slot);
        archive.value("slots", slots);
        auto dormantCount = static_cast<std::uint32_t>(rows_.size() - live_);
        archive.value("resting", dormantCount);
        if (!archive.loading()) return rows_;
        rows_.reserve(slots.size());
        for (const Slot slot : slots) {
            archive.require(scope.holds(slot) && !has(slot), "a row belongs to no entity");
            if (!archive.failed()) ensure(slot);
        }
        live_ -= std::min<std::size_t>(dormantCount, live_);
        return rows_;
    }

    /// It is kept out of line, so that `ensure` costs no more than `find` for a row that exists.
    [[gnu::noinline]] Row& append(Slot slot) {
        index(slot, rows_.size());
        reserveOneMore(rows_);
        rows_.emplace_back().slot = slot;
        swapRows(rows_.size() - 1, live_);
        return rows_[live_++];
    }

    std::span<Row> oneRow(Archive& archive, Slot slot) {
        bool present = has(slot) && !archive.loading();
        archive.value("present", present);
        if (archive.loading() && !present) remove(slot);
        if (!present) return {};
        return {archive.loading() ? &reset(slot) : find(slot), 1};
    }

    std::vector<Row> rows_;
    std::vector<std::uint32_t> rowOf_;
    std::size_t live_ = 0;
    std::uint64_t dormantVersion_ = 1;
};

} // namespace wits::inline model
