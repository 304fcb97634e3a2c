#include "motion/crowd_router.hpp"

#include "nav/flow_field.hpp"

namespace wits::motion {
namespace {

constexpr int fieldLifeSteps = 60;
/// How far an agent's goal may be from that of a field, in metres.
constexpr float maxGoalDrift = 16;

} // namespace

CrowdRouter::CrowdRouter(nav::NavProvider& nav) : nav_(nav) {}
CrowdRouter::~CrowdRouter() = default;

bool CrowdRouter::suits(const NavAgent& agent, const nav::AgentProfile& size, Vec3 goal) {
    return agent.queued && agent.followsPath() && agent.moveOwner != walkCommand && !agent.onLink &&
           agent.params.costs.empty() && agent.params.hasSizeOf(size) &&
           lengthSquared(agent.goal - goal) < squared(maxGoalDrift);
}

void CrowdRouter::start(const NavAgent& leader) {
    const nav::GridLayer* layer = nav_.isolatedGrid(leader.params);
    const auto goal = layer != nullptr ? layer->locate(leader.goal, leader.params.radius) : std::nullopt;
    const bool isSame =
        hasField() && !levelChanged_ && leader.params.hasSizeOf(size_) && groundDistance(leader.goal, goal_) < 1;
    if (!goal || isSame) return;
    const MemoryScope scope(Subsystem::navigation);
    if (!field_) field_ = std::make_unique<nav::FlowField>();
    field_->start(goal->node);
    size_.radius = leader.params.radius;
    size_.height = leader.params.height;
    size_.fly = leader.params.fly;
    goal_ = leader.goal;
    levelChanged_ = false;
    stepsLeft_ = fieldLifeSteps;
}

nav::SearchStatus CrowdRouter::findPath(const NavAgent& agent, Vec3 from, std::int64_t budget, nav::PathResult& path) {
    path.clear();
    const nav::GridLayer* layer = nav_.isolatedGrid(size_);
    if (layer == nullptr) return nav::SearchStatus::failed;
    if (!levelChanged_) stepsLeft_ = fieldLifeSteps;
    const MemoryScope scope(Subsystem::navigation);
    const nav::SearchStatus status = field_->findPath(*layer, {from, agent.goal, size_}, budget, path);
    for (Vec3& point : path.points) point = nav_.projectToGround(point, size_);
    return status;
}

void CrowdRouter::endStep(bool isBusy) {
    // A field that is still spreading gets longer, so that constant change cannot keep it from reaching anyone.
    constexpr int maxOverrun = 4 * fieldLifeSteps;
    if (hasField() && --stepsLeft_ < (isBusy ? -maxOverrun : 0)) field_.reset();
}

void CrowdRouter::serialize(Archive& archive) {
    // A save that is being adapted may be of another level.
    if (archive.adapting || (!archive.loading() && !hasField())) return;
    if (archive.loading()) field_.reset();
    archive.section("flowField", [&] {
        if (archive.loading()) field_ = std::make_unique<nav::FlowField>();
        archive.value("radius", size_.radius, ValidRange{0, 1'000});
        archive.value("height", size_.height, ValidRange{0, 1'000});
        archive.value("fly", size_.fly, ValidRange{0, 1'000});
        archive.value("goal", goal_);
        archive.value("levelChanged", levelChanged_);
        archive.value("stepsLeft", stepsLeft_, ValidRange{-1'000, 1'000});
        field_->serialize(archive);
    });
}

} // namespace wits::motion
