// Node kinds that are written in C.
#include "capi/calls.hpp"
#include "wits/mind.hpp"

#include <new>

namespace wits::capi {
namespace {

constexpr std::size_t mostStateBytes = 65'536;

/// The callback that this thread is in.
struct Lent {
    WitsMind handle = 0;
    Mind* mind = nullptr;
    /// A call on the mind ran out of memory. That is thrown again once the game's C code has returned.
    bool outOfMemory = false;
};

thread_local Lent lent;
std::atomic<WitsMind> lastMind = 0;

class KindInC final : public detail::Leaf {
public:
    KindInC(const WitsKind& kind, Json params)
        : Leaf({Role::action, kind.state_size, 8, true}), kind_(kind), params_(std::move(params)),
          spelling_(params_.dump()) {}

    [[nodiscard]] std::shared_ptr<const Leaf> configured(Fields& fields) const override {
        Json params = Json::object();
        fields.object();
        for (const Json::Member& declared : params_.members())
            fields.add(declared.key, params.set(declared.key, declared.value),
                       "A parameter of the game's custom node type");
        return std::make_shared<const KindInC>(kind_, std::move(params));
    }

    void makeState(void* state) const override { std::memset(state, 0, kind_.state_size); }
    Status peek(Tick& /*tick*/, void* /*state*/) const override { return Status::running; }
    void start(Tick& /*tick*/, void* /*state*/) const override {}
    Symbol update(Tick& /*tick*/, void* /*state*/) const override { return {}; }

    Status tick(Tick& tick, void* state) const override {
        std::int32_t status = WITS_TICK_FAILURE;
        call(tick, state, [&](const WitsTick* given) { status = kind_.tick(given); });
        return status == WITS_TICK_SUCCESS || status == WITS_TICK_RUNNING ? static_cast<Status>(status)
                                                                          : Status::failure;
    }

    void stop(Tick& tick, void* state, Status outcome) const override {
        if (outcome == Status::running && kind_.abort != nullptr) call(tick, state, kind_.abort);
    }

private:
    template <class Callback>
    void call(const Tick& tick, void* state, Callback callback) const {
        const Mind& mind = *tick.mind;
        const Spot* target = mind.target();
        const Lent outer = std::exchange(lent, {++lastMind, tick.mind});
        const WitsTick given{sizeof given,
                             kind_.user,
                             state,
                             spelling_.c_str(),
                             lent.handle,
                             mind.self().id,
                             mind.now().inSeconds(),
                             tick.dt.inSeconds(),
                             toC(mind.position()),
                             mind.yaw(),
                             target != nullptr ? target->who.id : 0,
                             toC(target != nullptr ? target->position : Vec3{}),
                             mind.enemy() != nullptr ? 1 : 0};
        callback(&given);
        if (std::exchange(lent, outer).outOfMemory) throw std::bad_alloc();
    }

    WitsKind kind_;
    Json params_;
    std::string spelling_;
};

template <class Work>
WitsStatus withMind(WitsMind handle, Work work) {
    if (handle == 0 || handle != lent.handle)
        return answer(WITS_STALE, "a mind lasts only for the callback that it was given to");
    return guard([&] {
        try {
            return work(*lent.mind);
        } catch (const std::bad_alloc&) {
            lent.outOfMemory = true;
            throw;
        }
    });
}

} // namespace

std::optional<std::string> addKinds(Registry& registry, const WitsOptions& options) {
    if (options.kind_count > 0 && (options.kinds == nullptr || !canBeSizeOf<WitsKind>(options.kind_stride)))
        return "the kinds are null, or their stride is not the sizeof of a kind";
    for (std::size_t index = 0; index < options.kind_count; ++index) {
        const WitsKind kind = readItem(options.kinds, index, options.kind_stride);
        const std::string which = "kind " + std::to_string(index);
        const Result<Json> params = Json::parse(kind.params != nullptr ? kind.params : "{}");
        if (kind.name == nullptr || kind.tick == nullptr) return which + " has no name or no tick";
        if (kind.state_size > mostStateBytes) return which + " has more than 64 KiB of state";
        if (!params || !params->is(Json::Type::object)) return which + " has params that are not a JSON object";
        registry.kinds[kind.name] = std::make_shared<const KindInC>(kind, *params);
    }
    return std::nullopt;
}

} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_mind_move_to(WitsMind mind, WitsVec3 goal, float speed, int32_t* status) {
    if (status == nullptr) return missing("the place for the status");
    return withMind(mind, [&](Mind& own) {
        const Progress progress = own.moveTo(fromC(goal), {.speed = speed});
        *status = progress == Progress::walking
                      ? WITS_TICK_RUNNING
                      : (progress == Progress::arrived ? WITS_TICK_SUCCESS : WITS_TICK_FAILURE);
        return answer(WITS_OK);
    });
}

WitsStatus wits_mind_face(WitsMind mind, WitsVec3 point) {
    return withMind(mind, [&](Mind& own) {
        own.face(fromC(point));
        return answer(WITS_OK);
    });
}

WitsStatus wits_mind_send(WitsMind mind, const char* json) {
    if (json == nullptr) return missing("the command");
    return withMind(mind, [&](Mind& own) {
        Result<TimedCommand> command = commandOf(json);
        if (command && command->at != Duration{})
            return answer(WITS_BAD_INPUT, R"(a mind's command applies in this step, so it cannot have "at")");
        if (command) own.send(std::move(command->command));
        return answer(command.diagnostics());
    });
}
