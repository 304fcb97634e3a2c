#pragma once

#include "support/files.hpp"
#include "wits/wits.hpp"

#include <functional>

namespace wits {

/// A world under test, with a record of all its events.
class Sim {
public:
    struct Happening {
        double time;
        Event event;
    };

    explicit Sim(Result<World> made);
    /// An open floor of 80 x 80 m.
    Sim();
    /// `nodes` is the inside of a scene's list of nodes.
    static Sim of(const std::string& nodes, WorldOptions options = {});
    static Sim onRows(const Texts& rows);

    /// Spawns at once. `components` is the inside of a JSON list.
    Entity add(const std::string& name, Vec3 position, const std::string& components, float yaw = 0);
    Entity addWall(const std::string& name, Vec3 centre, Vec3 halfExtents);
    /// Spawns a character with a behaviour tree whose root is `node`.
    Entity addWithTree(const std::string& name, Vec3 position, const std::string& node, const std::string& others = {});
    /// Applies at once.
    void apply(Command command);

    void step(int count = 1);
    void run(double seconds, const std::function<void()>& afterEachStep = {});
    /// Steps until `done` returns true or the time is up. Returns whether it became true.
    bool runUntil(double seconds, const std::function<bool()>& done);

    [[nodiscard]] double now() const { return world.now().inSeconds(); }
    [[nodiscard]] Body body(const std::string& name) const;
    [[nodiscard]] Vec3 at(const std::string& name) const { return body(name).position; }
    [[nodiscard]] std::string state(const std::string& name) const;
    [[nodiscard]] Value key(const std::string& name, Symbol key) const {
        return world.blackboard(world.find(name)).get(key);
    }
    [[nodiscard]] std::span<const Spot> spots(const std::string& name) const { return world.spots(world.find(name)); }

    /// Returns the events of that type for the named entity, or for all entities if `name` is empty.
    [[nodiscard]] std::vector<Happening> all(EventType type, const std::string& name = {}) const;
    [[nodiscard]] std::size_t count(EventType type, const std::string& name = {}) const {
        return all(type, name).size();
    }
    /// Returns the time of the first such event, or infinity if there is none.
    [[nodiscard]] double firstTime(EventType type, const std::string& name = {}) const;
    [[nodiscard]] Texts statesEntered(const std::string& name) const;
    [[nodiscard]] Texts emitted() const;
    [[nodiscard]] Texts rejections() const;

    World world;
    double hz = 30;
    std::vector<Happening> log;

private:
    void stepBy(Duration dt);
};

/// Returns the minimum distance from a point to a `#` cell of `rows`, or to the edge of the grid.
float clearanceOn(const Texts& rows, Vec3 point);

/// Saves at each of `steps` steps, restores into a fresh world, and expects the next `ahead` steps to be the same.
void expectResumesExactly(const std::function<Sim()>& make, int steps, int ahead);

/// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& out, Vec3 v);

} // namespace wits
