// What every call of the C API shares: handles, statuses, and structs whose size the caller chooses.
#pragma once

#include "core/catch_all.hpp"
#include "core/out_of_memory.hpp"
#include "wits/debug_view.hpp"
#include "wits/wits.h"
#include "wits/world.hpp"

#include <atomic>
#include <cstring>
#include <set>

namespace wits::capi {

/// A world, and the memory behind what has been handed out of it.
struct Held {
    explicit Held(World made) : world(std::move(made)) {}

    World world;
    std::atomic<bool> busy = false;
    /// Each once, since a game that is paused goes on asking for them and never steps.
    std::set<std::string, std::less<>> texts;
    DebugView view;
    std::vector<std::byte> snapshot;

    const char* keep(std::string_view text) {
        const auto kept = texts.find(text);
        return (kept != texts.end() ? kept : texts.emplace(text).first)->c_str();
    }
};

/// Sets this thread's message, and answers with `status`.
WitsStatus answer(WitsStatus status, std::string message);
/// The same for a string literal. It allocates nothing.
WitsStatus answer(WitsStatus status, const char* literal = "") noexcept;
/// OK with any warnings, or else bad input.
WitsStatus answer(const Diagnostics& diagnostics);
/// The same for a load that `failed`, which may have run out of memory.
WitsStatus answerLoad(bool failed, const Diagnostics& diagnostics);
WitsStatus noMemory() noexcept;
WitsStatus damaged() noexcept;
WitsStatus missing(const char* what);
WitsStatus misSized(const char* what);
WitsStatus gone(WitsEntity entity);

WitsWorld hold(World world);
/// Null for a stale handle.
std::shared_ptr<Held> held(WitsWorld handle);
void release(WitsWorld handle);

Result<TimedCommand> commandOf(const char* json);
/// Answers with what is wrong.
std::optional<std::string> addKinds(Registry& registry, const WitsOptions& options);
void lendHost(WorldOptions& to, const WitsOptions& options);

inline Vec3 fromC(WitsVec3 v) {
    return {v.x, v.y, v.z};
}
inline WitsVec3 toC(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline const char* toC(Symbol symbol) {
    return symbol ? symbol.text().data() : ""; // NOLINT(*-stringview-data-usage): it is a whole string.
}

template <class Work>
WitsStatus guard(Work work) {
    const auto run = [&] {
        WitsStatus status = WITS_FAILED;
        const std::optional<std::string> thrown = catchAllButOutOfMemory([&] { status = work(); });
        return thrown ? answer(WITS_FAILED, *thrown) : status;
    };
    return orElse(run, noMemory);
}

/// Answers with `work(held)`, if the handle is good and nothing else is using its world.
template <class Work>
WitsStatus withEvenIfDamaged(WitsWorld handle, Work work) {
    const std::shared_ptr<Held> found = held(handle);
    if (!found) return answer(WITS_STALE, "there is no such world");
    if (found->busy.exchange(true)) return answer(WITS_BUSY, "the world is in the middle of another call");
    const WitsStatus status = guard([&] { return work(*found); });
    found->busy = false;
    return status;
}

/// The same, but it fails if the world is damaged before or by the work.
template <class Work>
WitsStatus with(WitsWorld handle, Work work) {
    return withEvenIfDamaged(handle, [&](Held& found) {
        if (found.world.damaged()) return damaged();
        const WitsStatus status = work(found);
        return found.world.damaged() ? damaged() : status;
    });
}

/// Whether some release's struct could be that large. One that could not would have a field cut in two.
template <class Item>
bool canBeSizeOf(std::size_t size) {
    return size > 0 && size % alignof(Item) == 0;
}

/// One of the caller's structs. The fields that it is too old to have are zero.
template <class Item>
Item readItem(const Item* items, std::size_t index, std::size_t stride) {
    Item item{};
    std::memcpy(&item, reinterpret_cast<const std::byte*>(items) + index * stride, std::min(stride, sizeof item));
    return item;
}

template <class Item>
void writeItem(Item* items, std::size_t index, std::size_t stride, const Item& item) {
    std::memcpy(reinterpret_cast<std::byte*>(items) + index * stride, &item, std::min(stride, sizeof item));
}

/// Fills the caller's array as far as it goes, with `make(index)` for each index below `total`.
template <class Item, class Make>
WitsStatus fillArray(Item* items, std::size_t capacity, std::size_t stride, std::size_t* count, std::size_t total,
                     Make make) {
    if (count == nullptr || (capacity > 0 && items == nullptr)) return missing("the array or the count");
    if (capacity > 0 && !canBeSizeOf<Item>(stride)) return misSized("the stride");
    for (std::size_t index = 0; index < std::min(total, capacity); ++index)
        writeItem<Item>(items, index, stride, make(index));
    *count = total;
    return answer(WITS_OK);
}

} // namespace wits::capi
