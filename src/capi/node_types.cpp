// Custom node types that are written in C.
#include "capi/calls.hpp"

#include <new>

namespace wits::capi {
namespace {

constexpr std::size_t maxStateBytes = 65'536;

Status statusFromC(std::int32_t status) {
    return status == WITS_TICK_SUCCESS || status == WITS_TICK_RUNNING ? static_cast<Status>(status) : Status::failure;
}

/// A node type that forwards to the callbacks of a `WitsKind`.
class CNodeType final : public detail::Leaf {
public:
    CNodeType(const WitsKind& type, Json params, std::shared_ptr<const Registry> customTypes)
        : Leaf({roleOf(type), type.state_size, 8, type.role != WITS_ROLE_CONDITION}), type_(type),
          params_(std::move(params)), paramsText_(params_.dump()), customTypes_(std::move(customTypes)) {}

    [[nodiscard]] std::shared_ptr<const Leaf> configured(Fields& fields) const override {
        Json params = Json::object();
        fields.object();
        for (const Json::Member& declared : params_.members())
            fields.add(declared.key, params.set(declared.key, declared.value),
                       "A parameter of the game's custom node type");
        return std::make_shared<const CNodeType>(type_, std::move(params), customTypes_);
    }

    void makeState(void* state) const override { std::memset(state, 0, type_.state_size); }

    [[nodiscard]] bool isSound(const void* state) const override {
        return type_.is_valid == nullptr || type_.is_valid(type_.user, state) != 0;
    }

    Status peek(Tick& tick, void* state) const override {
        Status status = Status::running;
        if (type_.peek != nullptr)
            call(tick, state, [&](const WitsTick* given) { status = statusFromC(type_.peek(given)); });
        return status;
    }

    void start(Tick& tick, void* state) const override {
        if (type_.start != nullptr) call(tick, state, type_.start);
    }

    Status tick(Tick& tick, void* state) const override {
        Status status = Status::failure;
        call(tick, state, [&](const WitsTick* given) { status = statusFromC(type_.tick(given)); });
        if (type_.role == WITS_ROLE_BRAIN) return Status::running;
        return type_.role == WITS_ROLE_CONDITION && status == Status::running ? Status::failure : status;
    }

    Symbol update(Tick& tick, void* state) const override {
        Symbol next;
        call(tick, state, [&](const WitsTick* given) { assign(next, type_.update(given)); });
        return next;
    }

    void stop(Tick& tick, void* state, Status outcome) const override {
        if (outcome == Status::running || type_.role == WITS_ROLE_STATE) {
            if (type_.abort != nullptr) call(tick, state, type_.abort);
        } else if (type_.finish != nullptr) {
            call(tick, state, [&](const WitsTick* given) { type_.finish(given, static_cast<std::int32_t>(outcome)); });
        }
    }

private:
    static Role roleOf(const WitsKind& type) {
        if (type.role == WITS_ROLE_STATE) return Role::state;
        return type.role == WITS_ROLE_CONDITION ? Role::condition : Role::action;
    }

    template <class Callback>
    void call(Tick& tick, void* state, Callback callback) const {
        const Mind& mind = *tick.mind;
        const Spot* target = mind.target();
        NodeCall running(tick, params_, *customTypes_);
        const WitsTick arguments{sizeof arguments,
                                 type_.user,
                                 state,
                                 paramsText_.c_str(),
                                 running.handle,
                                 mind.self().id,
                                 mind.now().inSeconds(),
                                 tick.dt.inSeconds(),
                                 toC(mind.position()),
                                 mind.yaw(),
                                 target != nullptr ? target->who.id : 0,
                                 toC(target != nullptr ? target->position : Vec3{}),
                                 mind.enemy() != nullptr ? 1 : 0,
                                 tick.seed};
        callback(&arguments);
        if (running.outOfMemory) throw std::bad_alloc();
    }

    WitsKind type_;
    Json params_;
    std::string paramsText_;
    std::shared_ptr<const Registry> customTypes_;
};

/// Returns what is wrong with a node type, or null.
const char* problemOf(const WitsKind& type, const Result<Json>& params) {
    if (type.role < WITS_ROLE_ACTION || type.role > WITS_ROLE_BRAIN) return "has an unknown role";
    if (type.role == WITS_ROLE_STATE && type.update == nullptr) return "is a state with no update";
    if (type.name == nullptr || (type.role != WITS_ROLE_STATE && type.tick == nullptr)) return "has no name or no tick";
    if (type.state_size > maxStateBytes) return "has more than 64 KiB of state";
    return params && params->is(Json::Type::object) ? nullptr : "has params that are not a JSON object";
}

} // namespace

void addNodeTypes(Registry& registry, const WitsOptions& options) {
    if (options.kind_count > 0 && (options.kinds == nullptr || !isValidStructSize<WitsKind>(options.kind_stride)))
        refuse(WITS_BAD_ARGUMENT, "the kinds are null, or their stride is not the sizeof of a kind");
    const auto customTypes = std::make_shared<const Registry>(Registry{.extensions = registry.extensions});
    for (std::size_t index = 0; index < options.kind_count; ++index) {
        const WitsKind type = readItem(options.kinds, index, options.kind_stride);
        const Result<Json> params = Json::parse(type.params != nullptr ? type.params : "{}");
        if (const char* problem = problemOf(type, params))
            refuse(WITS_BAD_ARGUMENT, "kind " + std::to_string(index) + " " + problem);
        const auto leaf = std::make_shared<const CNodeType>(type, *params, customTypes);
        if (type.role == WITS_ROLE_BRAIN) {
            registry.addLogic(type.name, Tree{{.kind = type.name, .code = leaf}});
        } else {
            registry.kinds[type.name] = leaf;
        }
        if (type.thread_safe != 0) registry.threadSafe.insert(type.name);
    }
}

} // namespace wits::capi
