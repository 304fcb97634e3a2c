// A behaviour tree and a state machine on one blackboard, with no world: a kettle, and the cook who minds it.
#include "wits/logic.hpp"

#include <iostream>

namespace {

/// A kind of our own, with a parameter that JSON can set.
struct Heat {
    double perSecond = 10;

    wits::Status tick(wits::Tick& tick) const {
        const double degrees = tick.blackboard.get("degrees").number() + perSecond * tick.dt.inSeconds();
        tick.blackboard.set("degrees", degrees);
        return degrees >= 100 ? wits::Status::success : wits::Status::running;
    }
};

void describe(wits::Fields& fields, Heat& heat) {
    fields.add("perSecond", heat.perSecond, "How fast the water warms", wits::above(0, "degrees a second"));
}

constexpr std::string_view kettleJson = R"({
    "initial": "heating",
    "blackboard": { "degrees": 20 },
    "states": [
        { "name": "heating", "tree": { "kind": "kettle.heat", "params": { "perSecond": 40 } } },
        { "name": "boiled", "enter": [{ "kind": "ai.set", "params": { "key": "whistle", "value": true, "lifetime": 1 } }] }
    ],
    "transitions": [{ "from": "heating", "to": "boiled", "onTree": "success" }]
})";

wits::Tree cookTree() {
    using namespace wits::build;
    const auto hearsWhistle = [](wits::Tick& tick) { return tick.blackboard.has("whistle"); };
    const auto keepAtIt = [](wits::Tick&) { return wits::Status::running; };
    return {reactiveSelector({reactiveSequence({condition("whistle", hearsWhistle), action("pouring", keepAtIt)}),
                              action("reading", keepAtIt)})};
}

} // namespace

int main() {
    wits::Registry registry;
    registry.addKind<Heat>("kettle.heat");
    const wits::Result<wits::Behavior> kettleBehavior = wits::compile(kettleJson, registry);
    const wits::Result<wits::Behavior> cookBehavior = wits::compile(cookTree());
    if (!kettleBehavior || !cookBehavior) {
        std::cerr << kettleBehavior.diagnostics().text() << cookBehavior.diagnostics().text();
        return 1;
    }

    wits::Blackboard kitchen;
    wits::Runner kettle(*kettleBehavior, kitchen);
    wits::Runner cook(*cookBehavior, kitchen);
    wits::Tick tick{kitchen};
    for (int step = 0; step < 8; ++step) {
        tick.advance(wits::Duration::hz(2));
        kettle.tick(tick);
        cook.tick(tick);
        std::cout << tick.now().inSeconds() << " s: kettle " << kettle.label() << ", cook " << cook.label() << '\n';
    }
}
