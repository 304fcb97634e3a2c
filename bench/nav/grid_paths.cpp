#include "core/random.hpp"
#include "level/bit_grid.hpp"
#include "measure.hpp"
#include "scene/files.hpp"
#include "scene/moving_ai.hpp"
#include "support/plain_a_star.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int routeRounds = 7;
constexpr std::size_t doorsOnAMap = 8;
constexpr std::size_t queriesPerDoorChange = 100;

/// A game map and its scenario, in a world and in the baseline.
class RouteCourse {
public:
    explicit RouteCourse(const std::string& path)
        : cells_(*scene::readMovingAiMap(path)), world_(*World::create({cells_})),
          rows_(*scene::readScenario(path + ".scen", static_cast<int>(cells_[0].size()),
                                     static_cast<int>(cells_.size()))),
          baseline_(cells_), best_(rows_.size()) {}

    /// Closes passages that the scenario's paths use, but cuts off no goal, since A* is slowest on such a goal.
    void addDoors() {
        Random random(1);
        for (int attempt = 0; attempt < 10'000 && doors_.size() < doorsOnAMap; ++attempt) {
            const scene::ScenarioRow& row = rows_[random.below(static_cast<std::uint32_t>(rows_.size()))];
            const std::vector<Vec3> points = findPath(row).points;
            const Vec3 corner = points[random.below(static_cast<std::uint32_t>(points.size()))];
            const level::Cell step = attempt % 2 == 0 ? level::Cell{1, 0} : level::Cell{0, 1};
            tryDoor({floorToInt(corner.x + 0.5F), floorToInt(corner.z + 0.5F)}, step);
        }
    }

    /// Runs every row in both. The time of each includes that of opening and closing the doors.
    void runRound() {
        const std::size_t firstChange = changes_;
        const double theirs = timeRows([&](const Door& door, bool open) { setInBaseline(door, open); },
                                       [&](std::size_t index, const scene::ScenarioRow& row) {
                                           best_[index] = baseline_.find(row.startX, row.startZ, row.goalX, row.goalZ);
                                       });
        changes_ = firstChange;
        const double ours = timeRows(
            [&](const Door& door, bool open) {
                world_.send(SetDoor{door.entity, open});
                world_.step({});
            },
            [&](std::size_t index, const scene::ScenarioRow& row) {
                optimal += std::abs(findPath(row).gridLength.value_or(-1) - best_[index]) < 1e-6 ? 1 : 0;
            });
        queries += rows_.size();
        search.add(ours / static_cast<double>(rows_.size()), theirs / static_cast<double>(rows_.size()));
    }

    [[nodiscard]] std::size_t doors() const { return doors_.size(); }

    /// The seconds that one query takes. Ours is the public `findPath`, with snapping and smoothing.
    Comparison search;
    std::size_t queries = 0;
    std::size_t optimal = 0;

private:
    struct Door {
        level::CellRect cells;
        Entity entity;
    };

    static Vec3 centreOf(level::Cell cell) { return {static_cast<float>(cell.x), 0, static_cast<float>(cell.z)}; }
    [[nodiscard]] Path findPath(const scene::ScenarioRow& row) const {
        return world_.findPath(centreOf({row.startX, row.startZ}), centreOf({row.goalX, row.goalZ}));
    }
    [[nodiscard]] bool isOpen(level::Cell cell) const {
        return cell.z >= 0 && cell.z < std::ssize(cells_) && cell.x >= 0 && cell.x < std::ssize(cells_[0]) &&
               cells_[cell.z][cell.x] == '.';
    }
    void setInBaseline(const Door& door, bool open) {
        for (int z = door.cells.low.z; z <= door.cells.high.z; ++z) {
            for (int x = door.cells.low.x; x <= door.cells.high.x; ++x) baseline_.setOpen(x, z, open);
        }
    }

    /// Adds a closed door from wall to wall through a cell, if it is narrow and leaves every row a path.
    void tryDoor(level::Cell through, level::Cell step) {
        constexpr float maxWidth = 16;
        Door door{{through, through}, {}};
        auto& [low, high] = door.cells;
        while (isOpen({low.x - step.x, low.z - step.z})) low = {low.x - step.x, low.z - step.z};
        while (isOpen({high.x + step.x, high.z + step.z})) high = {high.x + step.x, high.z + step.z};
        const Vec3 size = centreOf(high) - centreOf(low);
        const auto coversAnEnd = [&](const scene::ScenarioRow& row) {
            return door.cells.contains({row.startX, row.startZ}) || door.cells.contains({row.goalX, row.goalZ});
        };
        const auto isNear = [&](const Door& other) { return length(centreOf(other.cells.low) - centreOf(low)) < 4; };
        if (length(size) >= maxWidth || std::ranges::any_of(rows_, coversAnEnd) || std::ranges::any_of(doors_, isNear))
            return;
        const component::Door closed{.halfExtents = size / 2 + Vec3{0.4F, 1, 0.4F}};
        door.entity = world_.send(Spawn{{"", {raised(centreOf(low) + size / 2, 1)}, {closed}}}).entity;
        world_.step({});
        if (std::ranges::all_of(rows_,
                                [&](const scene::ScenarioRow& row) { return findPath(row).gridLength.has_value(); })) {
            setInBaseline(doors_.emplace_back(door), false);
        } else {
            world_.send(Despawn{door.entity});
            world_.step({});
        }
    }

    /// The doors open one after another, and then close one after another.
    template <class SetOpen, class Query>
    double timeRows(SetOpen setOpen, Query query) {
        return cpuSeconds([&] {
            for (std::size_t index = 0; index < rows_.size(); ++index) {
                if (!doors_.empty() && index % queriesPerDoorChange == 0) {
                    setOpen(doors_[changes_ % doors_.size()], changes_ / doors_.size() % 2 == 0);
                    ++changes_;
                }
                query(index, rows_[index]);
            }
        });
    }

    std::vector<std::string> cells_;
    World world_;
    std::vector<scene::ScenarioRow> rows_;
    PlainAStar baseline_;
    std::vector<double> best_;
    std::vector<Door> doors_;
    std::size_t changes_ = 0;
};

void raceOnGameMaps(const std::string& data, bool withDoors) {
    const std::array maps{"arena", "den312d", "den520d", "lak303d", "brc202d"};
    std::array<double, 3> logs{};
    std::size_t queries = 0;
    std::size_t optimal = 0;
    for (const char* map : maps) {
        RouteCourse course(fmt::format("{}/movingai/{}.map", data, map));
        if (withDoors) course.addDoors();
        for (int round = 0; round < routeRounds; ++round) course.runRound();
        const Comparison& search = course.search;
        printFigure(fmt::format("{}, {} doors", map, course.doors()),
                    fmt::format("{:6.2f} us against {:7.1f} us: {:5.1f}x", 1e6 * search.ours.median(),
                                1e6 * search.baseline.median(), 1 / search.ratio.median()));
        for (std::size_t half = 0; half < logs.size(); ++half)
            logs[half] -= std::log(search.ratio.quantile(static_cast<double>(half) / 2));
        queries += course.queries;
        optimal += course.optimal;
    }
    Samples speedUp;
    for (const double sum : logs) speedUp.add(std::exp(sum / maps.size()));
    printTarget("speed-up, geometric mean", speedUp.spread(1), "40x", speedUp.median() >= 40);
    printTarget("optimal", fmt::format("{} of {}", optimal, queries), "all", optimal == queries);
}

void timeGettingReady(const std::string& path) {
    Samples millis;
    for (int round = 0; round < routeRounds; ++round) {
        millis.add(1e3 * cpuSeconds([&] { static_cast<void>(loadLevel(path)->findPath({1, 0, 1}, {2, 0, 2})); }));
    }
    printTarget("512 x 512, file to first route", fmt::format("{:.1f} ms", millis.median()), "50 ms",
                millis.median() <= 50);
}

void benchGridPaths(const std::string& data) {
    printHeading("findPath: every row of five game maps, against binary-heap A*");
    if (!scene::isFolder(data + "/movingai")) {
        printFigure("skipped", "there is no " + data + "/movingai");
        return;
    }
    raceOnGameMaps(data, false);
    raceOnGameMaps(data, true);
    timeGettingReady(data + "/movingai/16room_000.map");
}

const BenchRow gridPathsRow("routes", benchGridPaths);

} // namespace
} // namespace wits::bench
