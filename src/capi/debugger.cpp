// The functions of the C API that attach the viewer to a world.
#include "capi/common.hpp"

#if defined(WITS_WITH_DEBUGGER) && !defined(__EMSCRIPTEN__)
#include "wits/debugger.hpp"

namespace wits::capi {

struct DebugSession {
    Debugger debugger;
    std::string address = debugger.address();

    static std::shared_ptr<DebugSession> start(WorldEntry& entry, int port) {
        Debugger debugger(entry.world, {entry.scenePath, port});
        if (!debugger.error().empty()) refuse(WITS_FAILED, debugger.error());
        return std::make_shared<DebugSession>(DebugSession{std::move(debugger)});
    }
    bool wantsPause() { return debugger.wantsPause(); }
};

} // namespace wits::capi

#elif defined(WITS_WITH_DEBUGGER)
#include "viewer/attachment.hpp"

namespace wits::capi {

/// WebAssembly has no sockets, so the npm package passes each request in.
struct DebugSession {
    std::vector<viewer::Request> requests;
    std::unique_ptr<viewer::Attachment> attachment;
    std::string address;
    std::string reply;

    static std::shared_ptr<DebugSession> start(WorldEntry& entry, int /*port*/) {
        auto session = std::make_shared<DebugSession>();
        auto attachment = viewer::Attachment::to(
            entry.world, entry.scenePath, [&requests = session->requests] { return std::exchange(requests, {}); });
        if (!attachment) refuse(WITS_FAILED, attachment.diagnostics().text());
        session->attachment = *std::move(attachment);
        return session;
    }
    bool wantsPause() const { return attachment->wantsPause(); }
};

} // namespace wits::capi

/// Answers one of the page's requests at once. The reply is valid until the next request.
extern "C" WITS_API WitsStatus wits_debugger_request(WitsWorld world, const char* name, const char* body,
                                                     const char** reply) {
    return wits::capi::withWorld(world, [&](wits::capi::WorldEntry& entry) {
        if (!entry.debugSession) return wits::capi::report(WITS_STALE, "the debugger has stopped");
        wits::capi::DebugSession& session = *entry.debugSession;
        session.reply = R"({"error": "there is not enough memory"})";
        // A request for a frame that seems to have waited long enough does not wait for the next step.
        const auto longAgo = std::chrono::steady_clock::now() - std::chrono::seconds(1);
        session.requests.push_back(
            {name, body, longAgo, [&session](std::string json) { session.reply = std::move(json); }});
        session.wantsPause();
        *reply = session.reply.c_str();
        return wits::capi::report(WITS_OK);
    });
}

#else
namespace wits::capi {

struct DebugSession {
    std::string address;

    static std::shared_ptr<DebugSession> start(WorldEntry& /*entry*/, int /*port*/) {
        refuse(WITS_FAILED, "this build has no debugger");
    }
    static bool wantsPause() { return false; }
};

} // namespace wits::capi
#endif

using namespace wits;
using namespace wits::capi;

WitsStatus wits_start_debugger(WitsWorld world, int32_t port, const char** address) {
    if (address == nullptr) return reportNull("the pointer to the address");
    return withWorld(world, [&](WorldEntry& entry) {
        if (!entry.debugSession) entry.debugSession = DebugSession::start(entry, port);
        *address = entry.debugSession->address.c_str();
        return report(WITS_OK);
    });
}

WitsStatus wits_debugger_wants_pause(WitsWorld world, int32_t* wantsPause) {
    if (wantsPause == nullptr) return reportNull("the pointer to the result");
    return withWorld(world, [&](WorldEntry& entry) {
        *wantsPause = entry.debugSession && entry.debugSession->wantsPause() ? 1 : 0;
        return report(WITS_OK);
    });
}

WitsStatus wits_stop_debugger(WitsWorld world) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        entry.debugSession.reset();
        return report(WITS_OK);
    });
}
