#include "capi/common.hpp"

#include "core/immortal.hpp"
#include "core/text.hpp"

#include <mutex>

namespace wits::capi {
namespace {

/// Points to a string literal or into `composedMessage`.
thread_local const char* lastMessage = "";
thread_local std::string composedMessage;

struct HandleTable {
    std::mutex mutex;
    std::map<WitsWorld, std::shared_ptr<WorldEntry>> worlds;
    WitsWorld lastHandle = 0;
};

/// A managed runtime may call the API during process exit.
HandleTable& handleTable() {
    return immortal<HandleTable>();
}

} // namespace

WitsStatus report(WitsStatus status, std::string message) {
    composedMessage.swap(message);
    lastMessage = composedMessage.c_str();
    return status;
}

WitsStatus report(WitsStatus status, const char* literal) noexcept {
    if (std::exchange(lastMessage, literal) == composedMessage.c_str()) std::string().swap(composedMessage);
    return status;
}

WitsStatus reportOutOfMemory() noexcept {
    return report(WITS_FAILED, "there is not enough memory");
}

WitsStatus reportDamaged() noexcept {
    return report(WITS_FAILED, "the world ran out of memory and is damaged; restore a snapshot or destroy it");
}

WitsStatus report(const Diagnostics& diagnostics) {
    return report(diagnostics.errors() > 0 ? WITS_BAD_INPUT : WITS_OK, diagnostics.text());
}

WitsStatus reportLoad(bool failed, const Diagnostics& diagnostics) {
    const bool ranOutOfMemory =
        failed &&
        (diagnostics.errors() == 0 || diagnostics.text().find(outOfMemory({}).begin()->message) != std::string::npos);
    return ranOutOfMemory ? reportOutOfMemory() : report(diagnostics);
}

WitsStatus reportNull(const char* what) {
    return guard([&] { return report(WITS_BAD_ARGUMENT, std::string(what) + " is null"); });
}

WitsStatus reportBadSize(const char* what) {
    return guard([&] { return report(WITS_BAD_ARGUMENT, std::string(what) + " is not the sizeof of its struct"); });
}

void refuse(WitsStatus status, std::string message) {
    throw Refusal{status, std::move(message)};
}

WitsWorld registerWorld(std::shared_ptr<WorldEntry> entry) {
    const std::scoped_lock lock(handleTable().mutex);
    handleTable().worlds[++handleTable().lastHandle] = std::move(entry);
    return handleTable().lastHandle;
}

std::shared_ptr<WorldEntry> findWorld(WitsWorld handle) {
    const std::scoped_lock lock(handleTable().mutex);
    const auto found = handleTable().worlds.find(handle);
    return found != handleTable().worlds.end() ? found->second : nullptr;
}

void unregisterWorld(WitsWorld handle) {
    const std::scoped_lock lock(handleTable().mutex);
    handleTable().worlds.erase(handle);
}

WitsStatus guard(FunctionRef<WitsStatus()> work) {
    const auto run = [&] {
        WitsStatus status = WITS_FAILED;
        const std::optional<std::string> thrown = catchAllButOutOfMemory([&] {
            try {
                status = work();
            } catch (const Refusal& refusal) {
                status = report(refusal.status, refusal.message);
            }
        });
        return thrown ? report(WITS_FAILED, *thrown) : status;
    };
    return orElse(run, reportOutOfMemory);
}

WitsStatus withWorldEvenIfDamaged(WitsWorld handle, FunctionRef<WitsStatus(WorldEntry&)> work) {
    const std::shared_ptr<WorldEntry> found = findWorld(handle);
    if (!found) return report(WITS_STALE, "there is no such world");
    if (found->busy.exchange(true)) return report(WITS_BUSY, "the world is in the middle of another call");
    const WitsStatus status = guard([&] { return work(*found); });
    found->busy = false;
    return status;
}

WitsStatus withWorld(WitsWorld handle, FunctionRef<WitsStatus(WorldEntry&)> work) {
    return withWorldEvenIfDamaged(handle, [&](WorldEntry& found) {
        if (found.world.damaged()) return reportDamaged();
        const WitsStatus status = work(found);
        return found.world.damaged() ? reportDamaged() : status;
    });
}

bool hasWorlds() {
    const std::scoped_lock lock(handleTable().mutex);
    return !handleTable().worlds.empty();
}

Entity existingEntity(const World& world, WitsEntity entity) {
    if (!world.body({entity})) refuse(WITS_STALE, "there is no entity " + std::to_string(entity));
    return {entity};
}

std::vector<std::string> linesOf(const char* text) {
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(text != nullptr ? text : "")) {
        if (!line.empty()) lines.emplace_back(line);
    }
    return lines;
}

WitsStatus returnBytes(std::vector<std::byte> saved, std::vector<std::byte>& store, const void** bytes,
                       std::size_t* size) {
    if (bytes == nullptr || size == nullptr) return reportNull("the place for the bytes or for their size");
    if (saved.empty()) return reportOutOfMemory();
    store = std::move(saved);
    *bytes = store.data();
    *size = store.size();
    return report(WITS_OK);
}

} // namespace wits::capi

const char* wits_message() {
    return wits::capi::lastMessage;
}

const char* wits_version() {
    return wits::version().data(); // NOLINT(*-stringview-data-usage): it is a string literal.
}
