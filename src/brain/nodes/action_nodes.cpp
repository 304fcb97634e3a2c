// Miscellaneous action nodes, most of which finish in one tick.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

struct StopNode {
    static bool test(Tick& tick) {
        tick.mind->stop();
        return true;
    }
};

struct ShoutNode {
    static bool test(Tick& tick) {
        tick.mind->shout();
        return true;
    }
};

struct SayNode {
    std::string text;

    bool test(Tick& tick) const {
        tick.mind->say(text);
        return true;
    }
};

void describe(Fields& f, SayNode& node) {
    f.need("text", node.text, "The text to say");
}

struct BarkNode {
    Symbol situation;

    bool test(Tick& tick) const {
        bark(*tick.mind, situation);
        return true;
    }
};

void describe(Fields& f, BarkNode& node) {
    f.need("situation", node.situation, "A key of the preset's barks");
}

struct ExplodeNode {
    float radius = 3;
    float damage = 40;

    bool test(Tick& tick) const {
        tick.mind->explode(radius, damage);
        return true;
    }
};

void describe(Fields& f, ExplodeNode& node) {
    f.add("radius", node.radius, "The blast radius", distanceBounds);
    f.add("damage", node.damage, "The damage to each entity in the radius", amountBounds);
}

struct ExtinguishNode : Targeting {
    static bool putOut(Mind& mind, const Spot& spot) {
        const std::optional<float> radius = mind.hazardRadius(spot);
        if (!radius || !mind.inReach(spot, *radius)) return false;
        mind.extinguish(spot);
        return true;
    }
    bool test(Tick& tick) const {
        Mind& mind = *tick.mind;
        if (!target) return std::ranges::any_of(mind.spots(), [&](const Spot& spot) { return putOut(mind, spot); });
        const std::optional<Spot> hazard = subject(mind);
        return hazard && putOut(mind, *hazard);
    }
};

void describe(Fields& f, ExtinguishNode& node) {
    addTarget(f, node, "The hazard to put out; by default any perceived hazard in reach");
}

struct ResistNode {
    Symbol damageType;
    float multiplier = 1;

    bool test(Tick& tick) const {
        tick.mind->resist(damageType, multiplier);
        return true;
    }
};

void describe(Fields& f, ResistNode& node) {
    f.need("damageType", node.damageType, "The damage type");
    f.need("multiplier", node.multiplier, "The multiplier for incoming damage of that type from now on",
           between(0, 1e6));
}

struct PhaseNode {
    int phase = 0;

    bool test(Tick& tick) const {
        tick.mind->showPhase(phase);
        return true;
    }
};

void describe(Fields& f, PhaseNode& node) {
    f.need("phase", node.phase, "The phase to report, for animation and display");
}

struct PerformNode : InterruptingTask {
    Symbol action;
    Symbol pose;
    Target target{{.known = Target::Known::target}};

    Status tick(Tick& tick) const {
        if (pose) tick.mind->showPose(pose);
        return tick.mind->perform(action, target.spot(*tick.mind).value_or(Spot{}).who);
    }
};

void describe(Fields& f, PerformNode& node) {
    f.need("action", node.action, "The name of an action that the game defines");
    f.add("pose", node.pose, "The pose to report while the action runs");
    f.add("target", node.target, "The entity that the action's events name; by default the NPC's own target");
}

} // namespace

void addActionNodes(Registry& registry) {
    registry.addKind<StopNode>("ai.stop");
    registry.addKind<ShoutNode>("ai.shout");
    registry.addKind<SayNode>("ai.say");
    registry.addKind<BarkNode>("ai.bark");
    registry.addKind<ExplodeNode>("ai.explode");
    registry.addKind<ExtinguishNode>("ai.extinguish");
    registry.addKind<ResistNode>("ai.resist");
    registry.addKind<PhaseNode>("ai.phase");
    registry.addKind<PerformNode>("ai.perform");
}

} // namespace wits::brain
