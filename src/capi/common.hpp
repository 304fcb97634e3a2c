// What all functions of the C API share: world handles, statuses, exception guards, and structs whose size the caller
// chooses.
#pragma once

#include "core/catch_all.hpp"
#include "core/function_ref.hpp"
#include "core/out_of_memory.hpp"
#include "wits/debug_view.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"
#include "wits/wits.h"

#include <atomic>
#include <cstring>
#include <set>

namespace wits::capi {

/// The storage behind the pointers that the API returns.
struct Output {
    /// The strings are deduplicated, since a paused game keeps asking for them and never steps.
    std::set<std::string, std::less<>> texts;
    std::vector<Vec3> points;
    /// The time against which ages are measured.
    Duration now;

    const char* intern(std::string_view text) {
        if (text.empty()) return "";
        const auto found = texts.find(text);
        return (found != texts.end() ? found : texts.emplace(text).first)->c_str();
    }
};

/// A transport and the room that uses it. multiplayer.cpp defines it.
struct NetworkSession;
/// A debugger and its address. debugger.cpp defines it.
struct DebugSession;

/// A world, and what the API keeps with it.
struct WorldEntry {
    WorldEntry(std::unique_ptr<World> created, Registry code) : owned(std::move(created)), registry(std::move(code)) {}

    std::unique_ptr<World> owned;
    World& world = *owned;
    Registry registry;
    /// What the world was created from, which a recording needs. An opened recording does not have it.
    std::optional<Navigation> level;
    std::optional<Watcher> watcher;
    std::optional<Recorder> recorder;
    std::shared_ptr<NetworkSession> session;
    /// The scene file that the world was created from, if any, to which the viewer saves its edits.
    std::string scenePath;
    std::shared_ptr<DebugSession> debugSession;

    std::atomic<bool> busy = false;
    /// What has been returned since the last step.
    Output out;
    DebugView view;
    std::vector<std::byte> snapshot;
    std::vector<std::byte> character;
    std::vector<std::byte> recording;
};

/// Ends a call with that status and message. `guard` catches it.
struct Refusal {
    WitsStatus status;
    std::string message;
};
[[noreturn]] void refuse(WitsStatus status, std::string message);

/// Sets this thread's message, which `wits_message` returns, and returns `status`.
WitsStatus report(WitsStatus status, std::string message);
/// An overload for a string literal, which does not allocate.
WitsStatus report(WitsStatus status, const char* literal = "") noexcept;
/// Sets the diagnostics as the message. Returns `WITS_BAD_INPUT` if they include an error, and otherwise `WITS_OK`.
WitsStatus report(const Diagnostics& diagnostics);
/// Reports the result of a load, and distinguishes running out of memory from bad input.
WitsStatus reportLoad(bool failed, const Diagnostics& diagnostics);
WitsStatus reportOutOfMemory() noexcept;
WitsStatus reportDamaged() noexcept;
WitsStatus reportNull(const char* what);
WitsStatus reportBadSize(const char* what);

WitsWorld registerWorld(std::shared_ptr<WorldEntry> entry);
/// Returns null if the handle is stale.
std::shared_ptr<WorldEntry> findWorld(WitsWorld handle);
void unregisterWorld(WitsWorld handle);
bool hasWorlds();

/// Returns the entity if it exists, and otherwise refuses the call.
Entity existingEntity(const World& world, WitsEntity entity);
/// Returns the lines of a text that are not empty. The text may be null.
std::vector<std::string> linesOf(const char* text);

/// Registers the node types in `options`, or refuses the call. The custom data types must be registered first.
void addNodeTypes(Registry& registry, const WitsOptions& options);
/// Installs the C callbacks in `options` as the world's host and file system.
void installHost(WorldOptions& to, const WitsOptions& options);

inline Vec3 fromC(WitsVec3 v) {
    return {v.x, v.y, v.z};
}
inline WitsVec3 toC(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline const char* toC(Symbol symbol) {
    return symbol ? symbol.text().data() : ""; // NOLINT(*-stringview-data-usage): it is a whole string.
}

/// Returns `work()`, or the status of its `Refusal`, or `WITS_FAILED` if it throws anything else.
WitsStatus guard(FunctionRef<WitsStatus()> work);
/// Returns `work(entry)` if the handle is valid and no other call is using its world.
WitsStatus withWorldEvenIfDamaged(WitsWorld handle, FunctionRef<WitsStatus(WorldEntry&)> work);
/// Like `withWorldEvenIfDamaged`, but fails if the world is damaged before or after `work`.
WitsStatus withWorld(WitsWorld handle, FunctionRef<WitsStatus(WorldEntry&)> work);

/// Returns whether `size` could be `sizeof(Item)` in some release. Any other size would split a field.
template <class Item>
bool isValidStructSize(std::size_t size) {
    return size > 0 && size % alignof(Item) == 0;
}

/// Reads one struct from the caller's array. Fields that the caller's older version lacks are zero.
template <class Item>
Item readItem(const Item* items, std::size_t index, std::size_t stride) {
    Item item{};
    std::memcpy(&item, reinterpret_cast<const std::byte*>(items) + index * stride, std::min(stride, sizeof item));
    return item;
}

/// Like `readItem`, and refuses the call if the array is null or the stride is impossible.
template <class Item>
Item readInput(const void* items, std::size_t index, std::size_t stride) {
    if (items == nullptr) refuse(WITS_BAD_ARGUMENT, "a struct is null");
    if (!isValidStructSize<Item>(stride)) refuse(WITS_BAD_ARGUMENT, "a size or stride is not the sizeof of its struct");
    return readItem(static_cast<const Item*>(items), index, stride);
}

/// Reads a struct that has a `size` member, or refuses the call.
template <class Item>
Item readSized(const Item* item) {
    return readInput<Item>(item, 0, item != nullptr ? item->size : 0);
}

template <class Item>
void writeItem(Item* items, std::size_t index, std::size_t stride, const Item& item) {
    std::memcpy(reinterpret_cast<std::byte*>(items) + index * stride, static_cast<const void*>(&item),
                std::min(stride, sizeof item));
}

/// Fills in a struct that has a `size` member, or refuses the call.
template <class Item>
WitsStatus writeSized(Item* place, Item item) {
    item.size = readSized(place).size;
    writeItem(place, 0, item.size, item);
    return report(WITS_OK);
}

/// Writes `make(index)` for each index below `total` that fits in the caller's array, and sets `*count` to `total`.
template <class Item, class Make>
WitsStatus fillArray(Item* items, std::size_t capacity, std::size_t stride, std::size_t* count, std::size_t total,
                     Make make) {
    if (count == nullptr || (capacity > 0 && items == nullptr)) return reportNull("the array or the count");
    if (capacity > 0 && !isValidStructSize<Item>(stride)) return reportBadSize("the stride");
    for (std::size_t index = 0; index < std::min(total, capacity); ++index)
        writeItem<Item>(items, index, stride, make(index));
    *count = total;
    return report(WITS_OK);
}

/// Keeps `saved` in `store`, and points the caller's arguments at it. Saves are empty only if memory has run out.
WitsStatus returnBytes(std::vector<std::byte> saved, std::vector<std::byte>& store, const void** bytes,
                       std::size_t* size);

} // namespace wits::capi
