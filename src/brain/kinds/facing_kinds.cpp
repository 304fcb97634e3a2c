// Turning on the spot.
#include "brain/kinds/node_types.hpp"
#include "brain/kinds/params.hpp"

namespace wits::brain {
namespace {

struct FaceKind : Displacing {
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

void describe(Fields& f, FaceKind& kind) {
    f.need("target", kind.target, "The target to face");
    f.add("hold", kind.hold, "Whether to keep facing the target, and never succeed");
}

struct TurnKind : Displacing {
    std::optional<float> yaw;

    Status peek(Tick& tick) const {
        return tick.mind->faces(yaw.value_or(tick.mind->homeYaw())) ? Status::success : Status::running;
    }
    Status tick(Tick& tick) const {
        tick.mind->face(yaw.value_or(tick.mind->homeYaw()));
        return peek(tick);
    }
};
void describe(Fields& f, TurnKind& kind) {
    f.add("yaw", kind.yaw, "The direction to face; by default the NPC's initial facing", between(-1e6, 1e6, "radians"));
}

struct LookAroundKind {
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
        const float share = toSeconds(tick.now() - state.began) / toSeconds(seconds);
        tick.mind->face(state.yaw + radians(angle / 2) * sine(2 * pi * share));
        return Status::running;
    }
};

void describe(Fields& f, LookAroundKind& kind) {
    f.add("seconds", kind.seconds, "The duration of one sweep to both sides", above(0, "s"));
    f.add("angle", kind.angle, "The full angle of the sweep", angleBounds);
    f.add("fromHome", kind.fromHome, "Whether to centre the sweep on the NPC's initial facing");
}

} // namespace

void addFacingKinds(Registry& registry) {
    registry.addKind<FaceKind>("ai.face");
    registry.addKind<TurnKind>("ai.turn");
    registry.addKind<LookAroundKind>("ai.look-around");
}

} // namespace wits::brain
