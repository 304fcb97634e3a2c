#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

World worldOrThrow(Result<World> made) {
    if (!made) throw std::runtime_error(made.diagnostics().text());
    return *std::move(made);
}

Scene sceneOrThrow(const std::string& nodes, const Registry& registry = {}) {
    const Result<Scene> scene = parseScene(R"({"nodes": [)" + nodes + "]}", "test.scene.json", registry);
    if (!scene || !scene.diagnostics().empty()) throw std::runtime_error(scene.diagnostics().text());
    return *scene;
}

std::string eventsAndHash(const World& world) {
    std::string text;
    for (const Event& event : world.events()) text += traceEvent(world, event);
    return text + std::to_string(world.hash());
}

} // namespace

Sim::Sim(Result<World> made) : world(worldOrThrow(std::move(made))) {}

Sim::Sim() : Sim(World::create({.size = Vec3{80, 0, 80}})) {}

Sim Sim::of(const std::string& nodes, WorldOptions options) {
    const Scene scene = sceneOrThrow(nodes, options.registry);
    return Sim(makeWorld(scene, std::move(options)));
}

Sim Sim::onRows(const Texts& rows) {
    return Sim(World::create({rows}));
}

Entity Sim::add(const std::string& name, Vec3 position, const std::string& components, float yaw) {
    const Result<TimedCommand> spawn =
        readCommand(json(fmt::format(R"({{"do": "spawn", "node": {{"components": [{}]}}}})", components)));
    if (!spawn || !spawn.diagnostics().empty()) throw std::runtime_error(spawn.diagnostics().text());
    Node node = std::get<Spawn>(spawn->command).node;
    node.name = name;
    node.transform = {position, {0, yaw, 0}};
    apply(Spawn{std::move(node)});
    if (!world.find(name)) throw std::runtime_error(rejections().back());
    return world.find(name);
}

Entity Sim::addWall(const std::string& name, Vec3 centre, Vec3 halfExtents) {
    apply(Spawn{{name, {centre}, {component::PhysicsBody{{.halfExtents = halfExtents}}}}});
    return world.find(name);
}

Entity Sim::addWithTree(const std::string& name, Vec3 position, const std::string& node, const std::string& others) {
    apply(Define{name + ".tree", Json::object({{"root", json(node)}})});
    return add(name, position,
               fmt::format(R"({{"component": "behavior_tree", "asset": "{}.tree"}}, {})", name, others));
}

void Sim::apply(Command command) {
    world.send(std::move(command));
    stepBy({});
}

void Sim::stepBy(Duration dt) {
    EXPECT_TRUE(world.step(dt));
    for (const Event& event : world.events()) log.push_back({now(), event});
}

void Sim::step(int count) {
    for (; count > 0; --count) stepBy(Duration::hz(hz));
}

void Sim::run(double seconds, const std::function<void()>& afterEachStep) {
    runUntil(seconds, [&] {
        if (afterEachStep) afterEachStep();
        return false;
    });
}

bool Sim::runUntil(double seconds, const std::function<bool()>& done) {
    for (auto left = std::lround(seconds * hz); left > 0; --left) {
        step();
        if (done()) return true;
    }
    return false;
}

Body Sim::body(const std::string& name) const {
    return world.body(world.find(name)).value();
}

std::string Sim::state(const std::string& name) const {
    return std::string(world.bearing(world.find(name)).state.text());
}

std::vector<Sim::Happening> Sim::all(EventType type, const std::string& name) const {
    std::vector<Happening> found;
    for (const Happening& each : log) {
        if (each.event.type == type && (name.empty() || world.name(each.event.entity) == name)) found.push_back(each);
    }
    return found;
}

double Sim::firstTime(EventType type, const std::string& name) const {
    const std::vector<Happening> found = all(type, name);
    return found.empty() ? HUGE_VAL : found.front().time;
}

Texts Sim::statesEntered(const std::string& name) const {
    Texts states;
    for (const Happening& each : all(EventType::stateChanged, name)) states.emplace_back(each.event.to().text());
    return states;
}

Texts Sim::emitted() const {
    Texts names;
    for (const Happening& each : all(EventType::emitted)) names.emplace_back(each.event.event().text());
    return names;
}

Texts Sim::rejections() const {
    Texts messages;
    for (const Happening& each : all(EventType::rejected)) messages.emplace_back(each.event.message());
    return messages;
}

float clearanceOn(const Texts& rows, Vec3 point) {
    float least = 2;
    for (auto z = std::lround(point.z) - 2; z <= std::lround(point.z) + 2; ++z) {
        for (auto x = std::lround(point.x) - 2; x <= std::lround(point.x) + 2; ++x) {
            if (z >= 0 && z < std::ssize(rows) && x >= 0 && x < std::ssize(rows[z]) && rows[z][x] == '.') continue;
            const auto gap = [](float at, long cell) {
                return std::max(0.F, std::abs(at - static_cast<float>(cell)) - 0.5F);
            };
            least = std::min(least, std::hypot(gap(point.x, x), gap(point.z, z)));
        }
    }
    return least;
}

void expectResumesExactly(const std::function<Sim()>& make, int steps, int ahead) {
    Sim unbroken = make();
    std::vector<std::vector<std::byte>> saves;
    Texts expected;
    for (int step = 0; step < steps + ahead; ++step) {
        if (step < steps) saves.push_back(unbroken.world.save());
        unbroken.step();
        expected.push_back(eventsAndHash(unbroken.world));
    }
    Sim resumed = make();
    for (int from = 0; from < steps; ++from) {
        const Result<> restored = resumed.world.restore(saves[from]);
        ASSERT_TRUE(restored) << restored.diagnostics().text();
        for (int step = from; step < from + ahead; ++step) {
            resumed.step();
            ASSERT_EQ(eventsAndHash(resumed.world), expected[step]) << "saved after " << from << " steps";
        }
    }
}

std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << fmt::format("({}, {}, {})", v.x, v.y, v.z);
}

} // namespace wits
