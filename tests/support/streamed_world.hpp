// A world of baked chunks that is streamed in around a player who walks east. Tests and benchmarks share it.
#pragma once

#include "core/random.hpp"
#include "nav/surface.hpp"
#include "wits/wits.hpp"

#include <deque>

namespace wits {

/// Adds an upright box that is open underneath.
inline void addBlock(std::vector<Triangle>& triangles, Vec3 low, Vec3 high) {
    triangles.push_back({Vec3{low.x, high.y, low.z}, {low.x, high.y, high.z}, high});
    triangles.push_back({Vec3{low.x, high.y, low.z}, high, {high.x, high.y, low.z}});
    const std::array corners{low, Vec3{low.x, low.y, high.z}, Vec3{high.x, low.y, high.z}, Vec3{high.x, low.y, low.z}};
    for (std::size_t side = 0; side < 4; ++side) {
        const Vec3 from = corners[side];
        const Vec3 to = corners[(side + 1) % 4];
        triangles.push_back({from, to, {to.x, high.y, to.z}});
        triangles.push_back({from, {to.x, high.y, to.z}, {from.x, high.y, from.z}});
    }
}

/// Returns a flat square of 4 m quads from the origin, with a house in each 16 m block. A street runs between them.
inline Navigation blockTown(int side, std::uint64_t seed) {
    Navigation town;
    Random random(seed);
    const auto at = [](int x, int z) { return Vec3{static_cast<float>(x), 0, static_cast<float>(z)}; };
    for (int z = 0; z < side; z += 4) {
        for (int x = 0; x < side; x += 4) {
            town.triangles.push_back({at(x, z), at(x, z + 4), at(x + 4, z + 4)});
            town.triangles.push_back({at(x, z), at(x + 4, z + 4), at(x + 4, z)});
            if (x % 16 != 0 || z % 16 != 0) continue;
            const Vec3 low = at(x, z) + Vec3{random.between(3, 6), 0, random.between(3, 6)};
            addBlock(town.triangles, low, low + Vec3{random.between(3, 7), 4, random.between(3, 7)});
        }
    }
    return town;
}

class StreamedWorld {
public:
    struct Options {
        int chunkSide = 64;
        /// How many chunks are kept on each side of the player's.
        int reach = 2;
        int guardsPerChunk = 40;
    };

    /// Starts with the chunks around the player in place.
    explicit StreamedWorld(Options options) : world(*World::create()), options_(options) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            Navigation town = blockTown(options.chunkSide, seed);
            nav::bakeInPlace(town);
            designs_.push_back(std::move(town));
        }
        for (int column = -options.reach; column <= options.reach; ++column) queueColumn(column);
        while (!toLoad_.empty()) loadNext();
        world.send(Spawn{{"Player", {{1, 0, 1.5F}}, {component::Player{.team = "enemies"}}}});
        world.step({});
    }

    /// Sends the commands of the next step. Like a game's loader, it adds or removes at most one chunk.
    void stream() {
        const Vec3 player = playerPosition();
        if (player.x >= static_cast<float>(column_ + 1) * side()) {
            queueColumn(++column_ + options_.reach);
            for (int row = -options_.reach; row <= options_.reach; ++row)
                toUnload_.emplace_back(column_ - options_.reach - 1, row);
        }
        if (world.steps() % 60 == 0) world.send(Walk{"Player", Vec3{player.x + side() * 0.75F, 0, 1.5F}, 6.F});
        if (world.steps() % 10 != 5) return;
        if (toUnload_.size() >= toLoad_.size() && !toUnload_.empty()) {
            world.send(Despawn{nameOf(toUnload_.front())});
            toUnload_.pop_front();
        } else if (!toLoad_.empty()) {
            loadNext();
        }
    }

    [[nodiscard]] Vec3 playerPosition() const { return world.body(world.find("Player"))->position; }

    World world;

private:
    using Place = std::pair<int, int>;

    [[nodiscard]] float side() const { return static_cast<float>(options_.chunkSide); }
    static std::string nameOf(Place place) {
        return "Chunk " + std::to_string(place.first) + "," + std::to_string(place.second);
    }

    void queueColumn(int column) {
        for (int row = -options_.reach; row <= options_.reach; ++row) toLoad_.emplace_back(column, row);
    }

    /// Spawns a chunk with its guards, which patrol along the streets, and into the next chunks.
    void loadNext() {
        const Place place = toLoad_.front();
        toLoad_.pop_front();
        Random random(hashCombine(static_cast<std::uint64_t>(place.first), static_cast<std::uint64_t>(place.second)));
        // Each chunk is a copy of its own, as if `readChunk` had read it from a file on a loading thread.
        const component::LevelChunk chunk(designs_[random.below(4)]);
        nav::geometryOf(chunk);
        const Vec3 origin = Vec3{static_cast<float>(place.first), 0, static_cast<float>(place.second)} * side();
        Node node{nameOf(place), {origin}, {chunk}};
        const auto crossroads = [&] {
            const auto line = [&] {
                return 16 * static_cast<float>(random.below(static_cast<std::uint32_t>(options_.chunkSide / 16)));
            };
            return Vec3{line() + random.between(0.8F, 2.2F), 0, line() + random.between(0.8F, 2.2F)};
        };
        for (int guard = 0; guard < options_.guardsPerChunk; ++guard) {
            const Vec3 post = crossroads() + Vec3{random.between(0, 12), 0, 0};
            component::Brain brain{.preset = "guard"};
            brain.route.stops = {origin + post, origin + crossroads(), origin + post + Vec3{0, 0, -16}};
            node.children.push_back({{}, {post}, {brain}});
        }
        world.send(Spawn{std::move(node)});
    }

    Options options_;
    std::vector<Navigation> designs_;
    int column_ = 0;
    std::deque<Place> toLoad_;
    std::deque<Place> toUnload_;
};

} // namespace wits
