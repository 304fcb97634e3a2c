#include "measure.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int squadCount = 500;
constexpr int squadSize = 6;

/// Melee squads 25 m apart. Each chases its own player, who walks back and forth and cannot be killed.
class SquadScene {
public:
    explicit SquadScene(bool inSquads) : world(*World::create({.size = Vec3{650, 0, 650}})) {
        for (int band = 0; band < squadCount; ++band) {
            const Vec3 centre = centreOf(band);
            const Spawn player{{.transform = {centre}, .components = {component::Player{}, Health{.most = 1e6F}}}};
            players_.push_back(world.send(player).entity);
            const component::Brain brain{.preset = "melee", .squad = inSquads ? fmt::format("Band {}", band) : ""};
            for (int member = 0; member < squadSize; ++member) {
                const Vec3 place = centre + Vec3{static_cast<float>(member) - 2.5F, 0, -6};
                world.send(Spawn{{.transform = {place}, .components = {brain}}});
            }
        }
    }

    /// Runs `count` steps, and returns the mean CPU time of a step.
    double step(int count) {
        const double seconds = cpuSeconds([&] {
            for (int step = 0; step < count; ++step) {
                stroll();
                world.step(Duration::hz(30));
                hits += std::ranges::count(world.events(), EventType::damaged, &Event::type);
            }
        });
        return seconds / count;
    }

    [[nodiscard]] int placed() const {
        const auto hasPlace = [&](const Body& body) { return world.bearing(body.entity).squadPosition.has_value(); };
        return static_cast<int>(std::ranges::count_if(world.bodies(), hasPlace));
    }

    World world;
    std::ptrdiff_t hits = 0;

private:
    static Vec3 centreOf(int band) {
        const int row = band / 23;
        return Vec3{static_cast<float>(band % 23 - 11), 0, static_cast<float>(row - 11)} * 25;
    }

    /// Every six seconds, each player walks 3 m and then stands still.
    void stroll() {
        constexpr int period = 180;
        const auto now = static_cast<int>(world.steps());
        for (int band = now % period; band < squadCount; band += period)
            world.send(Walk{players_[band], centreOf(band) + Vec3{now / period % 2 == 0 ? 3.F : 0.F, 0, 0}, 1});
    }

    std::vector<Entity> players_;
};

void benchSquads(const std::string& /*data*/) {
    printHeading("Squads: 500 squads of six, all fighting, against the same characters with no squads");
    SquadScene squads(true);
    SquadScene loners(false);
    squads.step(180);
    loners.step(180);
    Comparison comparison;
    for (int round = 0; round < 12; ++round) {
        const double ours = squads.step(45);
        comparison.add(ours, loners.step(45));
    }
    printFigure("a step", fmt::format("{:.2f} ms against {:.2f} ms", 1e3 * comparison.ours.median(),
                                      1e3 * comparison.baseline.median()));
    printFigure("with a place on a ring", fmt::format("{} of {}", squads.placed(), squadCount * squadSize));
    printFigure("blows landed", fmt::format("{} against {}", squads.hits, loners.hits));
    printTarget("ratio", comparison.ratio.spread(2), "1.25x", comparison.ratio.median() <= 1.25);
}

const BenchRow squadsRow("squads", benchSquads);

} // namespace
} // namespace wits::bench
