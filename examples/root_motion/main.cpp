// Root motion: the animation moves the character, and Wits only asks for a velocity. The limits on acceleration and
// turning keep that request within what the animation can do.
#include <wits/wits.hpp>

#include <cmath>
#include <iostream>
#include <numbers>

namespace {

/// Stands in for an engine's animation player, with a walk cycle whose root moves unevenly.
struct WalkCycle {
    static constexpr float strideMetres = 1.6F;

    /// Plays the cycle at the rate that averages `speed`, and returns how far the root has moved forward.
    float advance(float speed, float seconds) {
        const float before = rootAt(phase);
        phase += speed * seconds / strideMetres;
        return rootAt(phase) - before;
    }

    static float rootAt(float cycles) {
        return strideMetres * (cycles + 0.03F * std::sin(4 * std::numbers::pi_v<float> * cycles));
    }

    float phase = 0;
};

} // namespace

int main() {
    wits::Result<wits::World> world = wits::World::create({.size = wits::Vec3{40, 0, 40}});
    if (!world) return 1;

    wits::component::Brain horse{.preset = "guard"};
    horse.settings = *wits::Json::parse(R"({"move": {"walk": 3, "acceleration": 4, "turnRadius": 2}})");
    horse.route.stops = {{8, 0, 0}, {8, 0, 8}, {-8, 0, 4}};
    const wits::component::Body body{.movedBy = wits::Agency::host};
    const wits::Entity entity = world->send(wits::Spawn{{.name = "Horse", .components = {horse, body}}}).entity;

    constexpr float frameSeconds = 1.F / 60;
    WalkCycle cycle;

    for (int frame = 0; frame < 25 * 60; ++frame) {
        world->step(wits::Duration::hz(60));
        for (const wits::Event& event : world->events()) {
            if (event.type == wits::EventType::arrived)
                std::cout << "Horse arrives after " << world->now().inSeconds() << " s\n";
        }

        // The wanted velocity sets the cycle's rate and heading. The animation then decides how far the horse goes.
        const wits::Body now = world->body(entity).value_or(wits::Body{});
        const float speed = length(now.wantedVelocity);
        const float yaw = speed > 0.01F ? wits::yawOf(now.wantedVelocity) : now.yaw;
        world->send(wits::SetPose{entity, now.position + wits::forward(yaw) * cycle.advance(speed, frameSeconds), yaw});
    }
}
