#include "world/systems.hpp"

namespace wits::world {

Systems::Systems(const std::shared_ptr<const level::LevelGeometry>& ground, WorldOptions given, bool hostGround)
    : options(std::move(given)), onHostGround(hostGround || (options.host && options.host->routes)),
      level(sim, ground) {
    services.user = options.user;
}

} // namespace wits::world
