#include "game.hpp"

#include <algorithm>

using wits::Vec3;

namespace {

constexpr double stepRate = 30;
constexpr float bodyRadius = 0.35F;

bool fits(Vec3 centre) {
    return std::ranges::none_of(std::array{Vec3{1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{-1, 0, -1}},
                                [&](Vec3 corner) { return Game::tileAt(centre + corner * bodyRadius) == '#'; });
}

/// Where a real game would call its physics engine.
bool isBlocked(const wits::Ray& ray) {
    const int samples = 1 + static_cast<int>(length(ray.to - ray.from) * 5);
    for (int sample = 1; sample <= samples; ++sample) {
        const char tile =
            Game::tileAt(ray.from + (ray.to - ray.from) * (static_cast<float>(sample) / static_cast<float>(samples)));
        if (tile == '#' || (tile == 'b' && ray.passage == wits::Passage::sight)) return true;
    }
    return false;
}

/// Wits is told where bodies can walk, and nothing of bushes or torches.
wits::Navigation walkable() {
    wits::Navigation level{Game::map()};
    for (std::string& row : level.rows) std::ranges::replace_if(row, [](char tile) { return tile != '#'; }, '.');
    return level;
}

wits::World makeWorld() {
    wits::Host host;
    host.rays = [](std::span<wits::Ray> rays) {
        for (wits::Ray& ray : rays) ray.blocked = isBlocked(ray);
    };
    host.light = [](std::span<wits::LightProbe> probes) {
        for (wits::LightProbe& probe : probes) probe.level = Game::lightAt(probe.point);
    };
    return *wits::World::create(walkable(), {.host = std::make_shared<const wits::Host>(host)});
}

} // namespace

const std::vector<std::string>& Game::map() {
    static const std::vector<std::string> rows{
        "################################", "#......#.................#.....#", "#......#....*.......*....#..$..#",
        "#......#.................#.....#", "#..bb..#....###...###....#..*..#", "#..bb.......#.......#..........#",
        "#...........#.......#..........#", "#......#....###...###....#.....#", "###..###.................###..##",
        "#.........bb.......bb..........#", "#.........bb...*...bb..........#", "#..............................#",
        "#....####.............####..bb.#", "#....####....bbbb.....####..bb.#", "#............bbbb..............#",
        "#.......................*......#", "#..............................#", "################################"};
    return rows;
}

char Game::tileAt(Vec3 point) {
    const auto row = static_cast<std::size_t>(std::lround(point.z));
    const auto column = static_cast<std::size_t>(std::lround(point.x));
    return row < map().size() && column < map()[row].size() ? map()[row][column] : '#';
}

float Game::lightAt(Vec3 point) {
    float level = 0.15F;
    for (std::size_t row = 0; row < map().size(); ++row) {
        for (std::size_t column = map()[row].find('*'); column != std::string::npos;
             column = map()[row].find('*', column + 1))
            level = std::max(level,
                             1 - groundDistance(point, {static_cast<float>(column), 0, static_cast<float>(row)}) / 7);
    }
    return level;
}

Game::Game() : world(makeWorld()), recorder(world, walkable(), {.name = "Host game"}) {
    spawn("Player", {2, 0, 2}, wits::component::Player{});
    spawn("Guard", {9, 0, 11},
          wits::component::Brain{.preset = "guard", .route = {{{9, 0, 11}, {27, 0, 11}, {27, 0, 16}, {9, 0, 16}}}});
    spawn("Watch", {23, 0, 2}, wits::component::Brain{.preset = "nightwatch", .route = {{{23, 0, 2}, {9, 0, 2}}}});
    world.step({});
}

void Game::spawn(const std::string& name, Vec3 position, wits::Component kind) {
    const wits::component::Body body{.radius = 0.45F, .movedBy = wits::Agency::host};
    const wits::Node node{name, {position}, {std::move(kind), body, wits::Health{.keptBy = wits::Agency::host}}};
    actors.push_back({world.send(wits::Spawn{node, actors.size()}).entity, position});
}

/// One axis at a time, so that it slides along a wall.
void Game::move(Actor& actor, Vec3 velocity) {
    for (const Vec3 part : {Vec3{velocity.x, 0, 0}, Vec3{0, 0, velocity.z}}) {
        if (const Vec3 next = actor.position + part / static_cast<float>(stepRate); fits(next)) actor.position = next;
    }
    world.send(wits::SetPose{actor.entity, actor.position, actor.yaw});
}

void Game::step(const Input& input) {
    Actor& player = actors.front();
    if (input.velocity != Vec3{}) player.yaw = yawOf(input.velocity);
    move(player, player.hearts > 0 ? input.velocity : Vec3{});
    if (input.throws) world.send(wits::Throw{player.entity, player.position + wits::forward(player.yaw) * 8});
    won = won || tileAt(player.position) == '$';

    world.step(wits::Duration::hz(stepRate));

    for (const wits::Event& event : world.events()) {
        if (event.type != wits::EventType::hit || event.entity != player.entity) continue;
        // Wits learns of the game's health only when it matters.
        if (--player.hearts == 0) world.send(wits::Damage{player.entity, 1e6F, event.by()});
    }
    for (const wits::Body& body : world.bodies()) {
        if (body.entity == player.entity) continue;
        actors[body.userData].yaw = body.wantedYaw;
        move(actors[body.userData], body.wantedVelocity);
    }
}
