#include "world/systems.hpp"

#include "nav/host_nav.hpp"

namespace wits::world {

Systems::Systems(std::shared_ptr<const level::LevelGeometry> ground, WorldOptions given, bool hostGround)
    : options(std::move(given)), onHostGround(hostGround || (options.host && options.host->routes)),
      level(sim, std::move(ground)),
      nav(onHostGround ? std::make_unique<nav::HostNav>(level, sim.hostBridge) : nav::makeNavProvider(level)) {
    services.user = options.user;
}

} // namespace wits::world
