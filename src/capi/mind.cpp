// The `wits_mind_*` functions that are not generated.
#include "capi/calls.hpp"
#include "inspect/bound_calls.hpp"

namespace wits::capi {
namespace {

thread_local NodeCall* currentCall = nullptr;
std::atomic<WitsMind> lastMindHandle = 0;

} // namespace

NodeCall::NodeCall(Tick& running, const Json& nodeParams, const Registry& customTypes)
    : tick(running), params(nodeParams), types(customTypes), handle(++lastMindHandle),
      outer_(std::exchange(currentCall, this)) {}

NodeCall::~NodeCall() {
    currentCall = outer_;
}

NodeCall& NodeCall::of(WitsMind handle) {
    if (currentCall == nullptr || currentCall->handle != handle)
        refuse(WITS_STALE, "a mind lasts only for the callback that it was given to");
    return *currentCall;
}

WitsStatus withNodeCall(WitsMind handle, FunctionRef<WitsStatus(NodeCall&)> work) {
    return guard([&] {
        NodeCall& call = NodeCall::of(handle);
        try {
            return work(call);
        } catch (const std::bad_alloc&) {
            call.outOfMemory = true;
            throw;
        }
    });
}

} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_mind_param(WitsMind mind, const char* name, WitsValue* result) {
    return callMind(mind, OneResult<WitsValue>{result}, [&](Mind& /*self*/) {
        const Json* param = NodeCall::of(mind).params.find(convert<std::string>(name));
        if (param == nullptr) refuse(WITS_BAD_ARGUMENT, "the node type declares no parameter " + inQuotes(name));
        return inspect::valueOf(*param);
    });
}

WitsStatus wits_mind_move_to(WitsMind mind, WitsVec3 goal, float speed, int32_t* status) {
    if (status == nullptr) return reportNull("the place for the status");
    return callMind(mind, OneResult<std::int32_t>{status}, [&](Mind& self) {
        const Progress progress = self.moveTo(fromC(goal), {.speed = speed});
        if (progress == Progress::walking) return Status::running;
        return progress == Progress::arrived ? Status::success : Status::failure;
    });
}

WitsStatus wits_mind_emit(WitsMind mind, const char* name, const char* payload) {
    return withNodeCall(mind, [&](const NodeCall& call) {
        call.tick.observer->emitted(convert<std::string>(name), std::make_shared<const Json>(convert<Json>(payload)));
        return report(WITS_OK);
    });
}

WitsStatus wits_mind_send(WitsMind mind, const char* command) {
    if (command == nullptr) return reportNull("the command");
    return withNodeCall(mind, [&](const NodeCall& call) {
        Result<TimedCommand> read = parseCommand(command, call.types);
        if (read && read->at != Duration{})
            return report(WITS_BAD_INPUT, R"(a mind's command applies in this step, so it cannot have "at")");
        if (read) call.tick.mind->send(std::move(read->command));
        return report(read.diagnostics());
    });
}

WitsStatus wits_mind_send_commands(WitsMind mind, int32_t type, const void* commands, size_t count, size_t stride) {
    return callMind(mind, NoResult{}, [&](Mind& self) {
        for (Command& each : commandsFromC(type, commands, count, stride)) self.send(std::move(each));
    });
}
