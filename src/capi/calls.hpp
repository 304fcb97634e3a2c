// Runs a call on a world or on a mind, and delivers its result.
#pragma once

#include "capi/inputs.hpp"
#include "capi/outputs.hpp"

namespace wits::capi {

/// One callback of a node that is written in C. While it exists, its handle is valid on this thread.
class NodeCall {
public:
    NodeCall(Tick& running, const Json& nodeParams, const Registry& customTypes);
    NodeCall(const NodeCall&) = delete;
    NodeCall& operator=(const NodeCall&) = delete;
    ~NodeCall();

    /// Returns the call that has this handle, or refuses.
    static NodeCall& of(WitsMind handle);

    Tick& tick;
    const Json& params;
    /// The components and preset blocks that a JSON command may use.
    const Registry& types;
    const WitsMind handle;
    Output out;
    /// Whether a call on the mind ran out of memory. The exception is rethrown after the game's C code has returned.
    bool outOfMemory = false;

private:
    NodeCall* outer_;
};

WitsStatus withNodeCall(WitsMind handle, FunctionRef<WitsStatus(NodeCall&)> work);

template <class Sink, class Subject, class Function>
WitsStatus deliver(const Sink& sink, Output& out, Subject& subject, Function function) {
    sink.check();
    out.now = subject.now();
    if constexpr (std::is_same_v<Sink, NoResult>) {
        function(subject);
        return report(WITS_OK);
    } else {
        return sink.write(out, function(subject));
    }
}

template <class Sink, class Function>
WitsStatus callMind(WitsMind handle, const Sink& sink, Function function) {
    return withNodeCall(handle, [&](NodeCall& call) { return deliver(sink, call.out, *call.tick.mind, function); });
}

template <class Sink, class Function>
WitsStatus queryWorld(WitsWorld handle, const Sink& sink, Function function) {
    return withWorld(handle, [&](WorldEntry& entry) { return deliver(sink, entry.out, entry.world, function); });
}

} // namespace wits::capi
