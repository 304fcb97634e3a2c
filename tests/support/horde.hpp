// The horde scene: guards on seeded patrol routes in a generated town, and players who run around in it.
#pragma once

#include "core/random.hpp"
#include "wits/world.hpp"

#include <utility>

namespace wits {

class Horde {
public:
    /// The side of a block of the town, in metres.
    static constexpr int townBlock = 15;

    /// Ten thousand guards get 300 x 300 m and twenty players; other counts get the same density. NPCs of
    /// another preset get no routes.
    explicit Horde(int guards, WorldOptions options = {}, const component::Brain& brain = {})
        : side_(townBlock * static_cast<int>(std::lround(20 * std::sqrt(guards / 10'000.0)))), rows_(buildTown()),
          world(*World::create({rows_}, std::move(options))) {
        world.send(Spawn{{.name = "Guard",
                          .components = {component::Spawner{
                              .count = guards, .components = {brain}, .routeStops = brain.preset ? 0 : 4}}}});
        for (int count = 0; count < std::max(2, guards / 500); ++count) {
            players_.push_back(
                world
                    .send(Spawn{{.transform = {openPlace()},
                                 .components = {component::Player{}, Health{.death = Health::Death::respawn,
                                                                            .respawnAfter = Duration::seconds(1)}}}})
                    .entity);
        }
        dead_.resize(players_.size());
        world.step({});
    }

    /// Does the game's part of a step. A player picks a new goal when it stands still, and teleports when it respawns
    /// and every twenty seconds.
    void steerPlayers() {
        for (std::size_t index = 0; index < players_.size(); ++index) {
            const Body body = world.body(players_[index]).value_or(Body{});
            const Bearing bearing = world.bearing(body.entity);
            const bool respawned = std::exchange(dead_[index], bearing.dead ? 1 : 0) != 0 && !bearing.dead;
            if (bearing.dead) continue;
            if (respawned || (world.steps() + index * 30) % 600 == 599) {
                world.send(Teleport{body.entity, openPlace()});
            } else if (body.velocity == Vec3{}) {
                world.send(Walk{body.entity, openPlace(), 5});
            }
        }
    }

    void step(int count = 1) {
        for (; count > 0; --count) {
            steerPlayers();
            world.step(Duration::hz(30));
        }
    }

    /// The nearest corner of a block, where streets cross.
    static Vec3 crossingNear(Vec3 point) {
        return {std::round(point.x / townBlock) * townBlock, 0, std::round(point.z / townBlock) * townBlock};
    }

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] const std::vector<std::string>& rows() const { return rows_; }
    [[nodiscard]] double wallShare() const {
        std::ptrdiff_t walls = 0;
        for (const std::string& row : rows_) walls += std::ranges::count(row, '#');
        return static_cast<double>(walls) / (side_ * side_);
    }

private:
    /// One house to a block, 37.5 square metres on average.
    std::vector<std::string> buildTown() {
        std::vector<std::string> rows(side_, std::string(side_, '.'));
        for (int blockZ = 0; blockZ < side_; blockZ += townBlock) {
            for (int blockX = 0; blockX < side_; blockX += townBlock) {
                const std::uint32_t width = 3 + random_.below(5);
                const std::uint32_t depth = 5 + random_.below(6);
                const std::uint32_t x = blockX + 1 + random_.below(townBlock - 1 - width);
                const std::uint32_t z = blockZ + 1 + random_.below(townBlock - 1 - depth);
                for (std::uint32_t row = z; row < z + depth; ++row) rows[row].replace(x, width, width, '#');
            }
        }
        return rows;
    }

    Vec3 openPlace() {
        while (true) {
            const std::uint32_t x = random_.below(side_);
            const std::uint32_t z = random_.below(side_);
            if (rows_[z][x] == '.') return {static_cast<float>(x), 0, static_cast<float>(z)};
        }
    }

    Random random_{7};
    int side_;
    std::vector<std::string> rows_;
    std::vector<Entity> players_;
    std::vector<char> dead_;

public:
    World world;
};

} // namespace wits
