#include "capi/calls.hpp"

#include "wits/scene.hpp"

#include <mutex>

namespace wits::capi {
namespace {

/// A literal, or the characters of `composedMessage`.
thread_local const char* lastMessage = "";
thread_local std::string composedMessage;

struct Handles {
    std::mutex mutex;
    std::map<WitsWorld, std::shared_ptr<Held>> worlds;
    WitsWorld last = 0;
};

Handles& handles() {
    static auto* const all = new Handles; // Never destroyed, since a managed runtime may call as the process ends.
    return *all;
}

} // namespace

WitsStatus answer(WitsStatus status, std::string message) {
    composedMessage = std::move(message);
    lastMessage = composedMessage.c_str();
    return status;
}

WitsStatus answer(WitsStatus status, const char* literal) noexcept {
    lastMessage = literal;
    return status;
}

WitsStatus noMemory() noexcept {
    return answer(WITS_FAILED, "there is not enough memory");
}

WitsStatus damaged() noexcept {
    return answer(WITS_FAILED, "the world ran out of memory and is damaged; restore a snapshot or destroy it");
}

WitsStatus answer(const Diagnostics& diagnostics) {
    return answer(diagnostics.errors() > 0 ? WITS_BAD_INPUT : WITS_OK, diagnostics.text());
}

WitsStatus answerLoad(bool failed, const Diagnostics& diagnostics) {
    const bool lacksMemory = failed && (diagnostics.errors() == 0 ||
                                        diagnostics.text().find(outOfMemory({}).begin()->message) != std::string::npos);
    return lacksMemory ? noMemory() : answer(diagnostics);
}

WitsStatus missing(const char* what) {
    return guard([&] { return answer(WITS_BAD_ARGUMENT, std::string(what) + " is null"); });
}

WitsStatus misSized(const char* what) {
    return guard([&] { return answer(WITS_BAD_ARGUMENT, std::string(what) + " is not the sizeof of its struct"); });
}

WitsStatus gone(WitsEntity entity) {
    return answer(WITS_STALE, "there is no entity " + std::to_string(entity));
}

WitsWorld hold(World world) {
    auto made = std::make_shared<Held>(std::move(world));
    const std::scoped_lock lock(handles().mutex);
    handles().worlds[++handles().last] = std::move(made);
    return handles().last;
}

std::shared_ptr<Held> held(WitsWorld handle) {
    const std::scoped_lock lock(handles().mutex);
    const auto found = handles().worlds.find(handle);
    return found != handles().worlds.end() ? found->second : nullptr;
}

void release(WitsWorld handle) {
    const std::scoped_lock lock(handles().mutex);
    handles().worlds.erase(handle);
}

Result<TimedCommand> commandOf(const char* json) {
    const Result<Json> parsed = Json::parse(json);
    return parsed ? readCommand(*parsed) : parsed.diagnostics();
}

} // namespace wits::capi

const char* wits_message() {
    return wits::capi::lastMessage;
}

const char* wits_version() {
    static const std::string text(wits::version());
    return text.c_str();
}
