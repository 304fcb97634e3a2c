// A guard on its round, and a player who walks into its view.
#include <wits/wits.hpp>

#include <iostream>

int main() {
    wits::Result<wits::World> world = wits::World::create({.size = wits::Vec3{40, 0, 40}});
    if (!world) return 1;

    wits::component::Brain guard{.preset = "guard"};
    guard.route.stops = {{0, 0, 0}, {0, 0, 6}};
    world->send(wits::Spawn{{.name = "Guard", .components = {guard}}});
    const wits::Entity player =
        world->send(wits::Spawn{{.name = "Player", .components = {wits::component::Player{}}}}).entity;

    wits::Storyteller story;
    for (int step = 0; step < 300; ++step) {
        world->send(wits::SetPose{player, wits::Vec3{18 - static_cast<float>(step) / 20, 0, 12}});
        world->step(wits::Duration::hz(30));
        for (const wits::Event& event : world->events()) {
            if (const std::string line = story.tell(*world, event); !line.empty()) std::cout << line << '\n';
        }
    }
}
