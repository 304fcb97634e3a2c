// Nodes that turn an NPC in place.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

struct FaceNode : InterruptingTask {
    Target target;
    bool hold = false;

    Status peek(Tick& tick) const {
        const std::optional<Vec3> point = target.locate(*tick.mind);
        if (!point) return Status::failure;
        const Vec3 toward = flat(*point - tick.mind->position());
        return !hold && (toward == Vec3{} || tick.mind->faces(yawOf(toward))) ? Status::success : Status::running;
    }
    Status tick(Tick& tick) const {
        const Status status = peek(tick);
        if (status == Status::running) tick.mind->face(target.locate(*tick.mind).value_or(Vec3{}));
        return status;
    }
};

void describe(Fields& f, FaceNode& node) {
    f.need("target", node.target, "The target to face");
    f.add("hold", node.hold, "Whether to keep facing the target, and never succeed");
}

struct TurnNode : InterruptingTask {
    std::optional<float> yaw;

    Status peek(Tick& tick) const {
        return tick.mind->faces(yaw.value_or(tick.mind->homeYaw())) ? Status::success : Status::running;
    }
    Status tick(Tick& tick) const {
        tick.mind->face(yaw.value_or(tick.mind->homeYaw()));
        return peek(tick);
    }
};
void describe(Fields& f, TurnNode& node) {
    f.add("yaw", node.yaw, "The direction to face; by default the NPC's initial facing", between(-1e6, 1e6, "radians"));
}

struct LookAroundNode {
    struct State {
        Duration began;
        float yaw = 0;
        float unused = 0;

        [[nodiscard]] bool sound() const { return valid::timestamp.contains(began); }
    };
    Duration seconds = Duration::seconds(2);
    float angle = 160;
    bool fromHome = false;

    void start(Tick& tick, State& state) const {
        state = {tick.now() - tick.dt, fromHome ? tick.mind->homeYaw() : tick.mind->yaw()};
    }
    Status tick(Tick& tick, State& state) const {
        if (tick.now() >= state.began + seconds) return Status::success;
        const float fraction = toSeconds(tick.now() - state.began) / toSeconds(seconds);
        tick.mind->face(state.yaw + radians(angle / 2) * sine(2 * pi * fraction));
        return Status::running;
    }
};

void describe(Fields& f, LookAroundNode& node) {
    f.add("seconds", node.seconds, "The duration of one sweep to both sides", above(0, "s"));
    f.add("angle", node.angle, "The full angle of the sweep", angleBounds);
    f.add("fromHome", node.fromHome, "Whether to centre the sweep on the NPC's initial facing");
}

} // namespace

void addFacingNodes(Registry& registry) {
    registry.addKind<FaceNode>("ai.face");
    registry.addKind<TurnNode>("ai.turn");
    registry.addKind<LookAroundNode>("ai.look-around");
}

} // namespace wits::brain
