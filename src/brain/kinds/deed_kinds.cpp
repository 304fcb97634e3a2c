// The rest of what a mind does, most of it at once.
#include "brain/kinds/node_types.hpp"
#include "brain/kinds/params.hpp"

namespace wits::brain {
namespace {

struct StopKind {
    static bool test(Tick& tick) {
        tick.mind->stop();
        return true;
    }
};

struct ShoutKind {
    static bool test(Tick& tick) {
        tick.mind->shout();
        return true;
    }
};

struct SayKind {
    std::string text;

    bool test(Tick& tick) const {
        tick.mind->say(text);
        return true;
    }
};

void describe(Fields& f, SayKind& kind) {
    f.need("text", kind.text, "The text to say");
}

struct ExplodeKind {
    float radius = 3;
    float damage = 40;

    bool test(Tick& tick) const {
        tick.mind->explode(radius, damage);
        return true;
    }
};

void describe(Fields& f, ExplodeKind& kind) {
    f.add("radius", kind.radius, "The blast radius", distanceBounds);
    f.add("damage", kind.damage, "The damage to each entity in the radius", amountBounds);
}

struct ExtinguishKind {
    static bool test(Tick& tick) {
        for (const Spot& spot : tick.mind->spots()) {
            const std::optional<float> radius = tick.mind->hazardRadius(spot);
            if (!radius || !tick.mind->inReach(spot, *radius)) continue;
            tick.mind->extinguish(spot);
            return true;
        }
        return false;
    }
};

struct ResistKind {
    Symbol damageType;
    float multiplier = 1;

    bool test(Tick& tick) const {
        tick.mind->resist(damageType, multiplier);
        return true;
    }
};

void describe(Fields& f, ResistKind& kind) {
    f.need("damageType", kind.damageType, "The damage type");
    f.need("multiplier", kind.multiplier, "The multiplier for incoming damage of that type from now on",
           between(0, 1e6));
}

struct PhaseKind {
    int phase = 0;

    bool test(Tick& tick) const {
        tick.mind->showPhase(phase);
        return true;
    }
};

void describe(Fields& f, PhaseKind& kind) {
    f.need("phase", kind.phase, "The phase to report, for animation and display");
}

struct PerformKind : Displacing {
    Symbol action;
    Symbol pose;

    Status tick(Tick& tick) const {
        if (pose) tick.mind->showPose(pose);
        const Spot* target = tick.mind->target();
        return tick.mind->perform(action, target != nullptr ? target->who : Entity{});
    }
};

void describe(Fields& f, PerformKind& kind) {
    f.need("action", kind.action, "The name of an action that the game defines");
    f.add("pose", kind.pose, "The pose to report while the action runs");
}

} // namespace

void addDeedKinds(Registry& registry) {
    registry.addKind<StopKind>("ai.stop");
    registry.addKind<ShoutKind>("ai.shout");
    registry.addKind<SayKind>("ai.say");
    registry.addKind<ExplodeKind>("ai.explode");
    registry.addKind<ExtinguishKind>("ai.extinguish");
    registry.addKind<ResistKind>("ai.resist");
    registry.addKind<PhaseKind>("ai.phase");
    registry.addKind<PerformKind>("ai.perform");
}

} // namespace wits::brain
