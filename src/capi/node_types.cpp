// Custom node types that are written in C, and the `wits_mind_*` functions that their callbacks use.
#include "capi/common.hpp"
#include "wits/mind.hpp"

#include <new>

namespace wits::capi {
namespace {

constexpr std::size_t maxStateBytes = 65'536;

/// The node callback that this thread is running.
struct CallbackScope {
    WitsMind handle = 0;
    Mind* mind = nullptr;
    /// Whether a call on the mind ran out of memory. The exception is rethrown after the game's C code has returned.
    bool outOfMemory = false;
};

thread_local CallbackScope currentCallback;
std::atomic<WitsMind> lastMindHandle = 0;

/// An action node that forwards to the callbacks of a `WitsKind`.
class CNodeType final : public detail::Leaf {
public:
    CNodeType(const WitsKind& type, Json params)
        : Leaf({Role::action, type.state_size, 8, true}), type_(type), params_(std::move(params)),
          paramsText_(params_.dump()) {}

    [[nodiscard]] std::shared_ptr<const Leaf> configured(Fields& fields) const override {
        Json params = Json::object();
        fields.object();
        for (const Json::Member& declared : params_.members())
            fields.add(declared.key, params.set(declared.key, declared.value),
                       "A parameter of the game's custom node type");
        return std::make_shared<const CNodeType>(type_, std::move(params));
    }

    void makeState(void* state) const override { std::memset(state, 0, type_.state_size); }
    Status peek(Tick& /*tick*/, void* /*state*/) const override { return Status::running; }
    void start(Tick& /*tick*/, void* /*state*/) const override {}
    Symbol update(Tick& /*tick*/, void* /*state*/) const override { return {}; }

    Status tick(Tick& tick, void* state) const override {
        std::int32_t status = WITS_TICK_FAILURE;
        call(tick, state, [&](const WitsTick* arguments) { status = type_.tick(arguments); });
        return status == WITS_TICK_SUCCESS || status == WITS_TICK_RUNNING ? static_cast<Status>(status)
                                                                          : Status::failure;
    }

    void stop(Tick& tick, void* state, Status outcome) const override {
        if (outcome == Status::running && type_.abort != nullptr) call(tick, state, type_.abort);
    }

private:
    template <class Callback>
    void call(const Tick& tick, void* state, Callback callback) const {
        const Mind& mind = *tick.mind;
        const Spot* target = mind.target();
        const CallbackScope outer = std::exchange(currentCallback, {++lastMindHandle, tick.mind});
        const WitsTick arguments{sizeof arguments,
                                 type_.user,
                                 state,
                                 paramsText_.c_str(),
                                 currentCallback.handle,
                                 mind.self().id,
                                 mind.now().inSeconds(),
                                 tick.dt.inSeconds(),
                                 toC(mind.position()),
                                 mind.yaw(),
                                 target != nullptr ? target->who.id : 0,
                                 toC(target != nullptr ? target->position : Vec3{}),
                                 mind.enemy() != nullptr ? 1 : 0};
        callback(&arguments);
        if (std::exchange(currentCallback, outer).outOfMemory) throw std::bad_alloc();
    }

    WitsKind type_;
    Json params_;
    std::string paramsText_;
};

template <class Work>
WitsStatus withMind(WitsMind handle, Work work) {
    if (handle == 0 || handle != currentCallback.handle)
        return report(WITS_STALE, "a mind lasts only for the callback that it was given to");
    return guard([&] {
        try {
            return work(*currentCallback.mind);
        } catch (const std::bad_alloc&) {
            currentCallback.outOfMemory = true;
            throw;
        }
    });
}

} // namespace

std::optional<std::string> addNodeTypes(Registry& registry, const WitsOptions& options) {
    if (options.kind_count > 0 && (options.kinds == nullptr || !isValidStructSize<WitsKind>(options.kind_stride)))
        return "the kinds are null, or their stride is not the sizeof of a kind";
    for (std::size_t index = 0; index < options.kind_count; ++index) {
        const WitsKind type = readItem(options.kinds, index, options.kind_stride);
        const std::string which = "kind " + std::to_string(index);
        const Result<Json> params = Json::parse(type.params != nullptr ? type.params : "{}");
        if (type.name == nullptr || type.tick == nullptr) return which + " has no name or no tick";
        if (type.state_size > maxStateBytes) return which + " has more than 64 KiB of state";
        if (!params || !params->is(Json::Type::object)) return which + " has params that are not a JSON object";
        registry.kinds[type.name] = std::make_shared<const CNodeType>(type, *params);
    }
    return std::nullopt;
}

} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_mind_move_to(WitsMind mind, WitsVec3 goal, float speed, int32_t* status) {
    if (status == nullptr) return reportNull("the place for the status");
    return withMind(mind, [&](Mind& self) {
        const Progress progress = self.moveTo(fromC(goal), {.speed = speed});
        *status = progress == Progress::walking
                      ? WITS_TICK_RUNNING
                      : (progress == Progress::arrived ? WITS_TICK_SUCCESS : WITS_TICK_FAILURE);
        return report(WITS_OK);
    });
}

WitsStatus wits_mind_face(WitsMind mind, WitsVec3 point) {
    return withMind(mind, [&](Mind& self) {
        self.face(fromC(point));
        return report(WITS_OK);
    });
}

WitsStatus wits_mind_send(WitsMind mind, const char* json) {
    if (json == nullptr) return reportNull("the command");
    return withMind(mind, [&](Mind& self) {
        Result<TimedCommand> command = parseCommand(json);
        if (command && command->at != Duration{})
            return report(WITS_BAD_INPUT, R"(a mind's command applies in this step, so it cannot have "at")");
        if (command) self.send(std::move(command->command));
        return report(command.diagnostics());
    });
}
