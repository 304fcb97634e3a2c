// Registers the lich's brain, and plays a knight who runs at it and shoots.
#include "lich.hpp"

#include <iostream>

int main(int count, char** arguments) {
    wits::WorldOptions options;
    options.registry.addBrain<Lich>("lich");
    wits::Result<wits::World> world = wits::loadScene(count > 1 ? arguments[1] : "lich.scene.json", options);
    if (!world) {
        std::cerr << world.diagnostics().text() << '\n';
        return 1;
    }

    const wits::Entity knight = world->find("Knight");
    const wits::Entity lich = world->find("Lich");
    while (!world->bearing(lich).dead && world->now() < wits::Duration::seconds(60)) {
        if (const std::optional<wits::Body> foe = world->body(lich); foe && world->steps() % 30 == 0) {
            world->send(wits::Walk{knight, foe->position, 3});
            world->send(wits::Shoot{knight, foe->position + wits::Vec3{0, 1, 0}});
        }
        world->step(wits::Duration::hz(30));
        for (const wits::Event& event : world->events()) {
            if (event.type == wits::EventType::said) std::cout << "The lich: " << event.text() << '\n';
            if (event.type == wits::EventType::died) std::cout << world->name(event.entity) << " falls\n";
        }
    }
}
