#include "capi/calls.hpp"

#include "wits/scene.hpp"

#include <mutex>

namespace wits::capi {
namespace {

thread_local std::string lastMessage;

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
    lastMessage = std::move(message);
    return status;
}

WitsStatus answer(const Diagnostics& diagnostics) {
    return answer(diagnostics.errors() > 0 ? WITS_BAD_INPUT : WITS_OK, diagnostics.text());
}

WitsStatus missing(const char* what) {
    return answer(WITS_BAD_ARGUMENT, std::string(what) + " is null");
}

WitsStatus misSized(const char* what) {
    return answer(WITS_BAD_ARGUMENT, std::string(what) + " is not the sizeof of its struct");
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
    return wits::capi::lastMessage.c_str();
}

const char* wits_version() {
    static const std::string text(wits::version());
    return text.c_str();
}
