#include "motion/routing.hpp"

namespace wits {
namespace {

bool isSamePlace(Vec3 a, Vec3 b) {
    return lengthSquared(a - b) < squared(2.5F);
}

} // namespace

Routing::Routing(Stage& stage, Ways* ways, Table<Walker>& walkers) : stage_(stage), ways_(ways), walkers_(walkers) {
    found_.points.reserve(256);
}

void Routing::request(Walker& walker) {
    if (walker.mover == commanded) {
        // A player's walk stays out of the budget: where an unseen player goes must not delay anyone's route.
        withdraw(walker.slot);
        search(walker);
    } else if (!std::exchange(walker.queued, true)) {
        queue_.reserve(walkers_.size());
        queue_.push_back(walker.slot);
    }
}

void Routing::withdraw(Slot slot) {
    Walker* walker = walkers_.find(slot);
    if (walker != nullptr && std::exchange(walker->queued, false)) std::erase(queue_, slot);
}

std::size_t Routing::serve() {
    // The budget is for each ten thousand bodies, so that a larger crowd waits no longer.
    const auto shares = static_cast<std::int64_t>(std::max<std::size_t>(1, walkers_.size() / 10'000));
    std::int64_t left = stage_.settings.routeBudget * shares - debt_;
    std::size_t served = 0;
    std::size_t searches = 0;
    for (; served < queue_.size() && left > 0; ++served) {
        Walker& walker = *walkers_.find(queue_[served]);
        walker.queued = false;
        if (walker.progress != Progress::walking) continue;
        search(walker);
        left -= found_.work;
        ++searches;
    }
    queue_.erase(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(served));
    debt_ = std::max<std::int64_t>(0, -left);
    return searches;
}

void Routing::search(Walker& walker) {
    if (ways_ != nullptr)
        ways_->find({stage_.entities.position(walker.slot), walker.goal, walker.build.radius}, found_);
    if (found_.status == RouteStatus::unreachable) {
        giveUp(walker);
    } else {
        adopt(walker);
    }
}

void Routing::adopt(Walker& walker) {
    std::span<const Vec3> ahead = found_.points;
    // The first point is where the body stands, unless it must first step onto walkable ground.
    if (groundDistance(ahead.front(), stage_.entities.position(walker.slot)) < 1e-3F) ahead = ahead.subspan(1);
    walker.corners.resize(ahead.size());
    std::ranges::reverse_copy(ahead.first(walker.corners.size()), walker.corners.begin());
    walker.routeWhole = walker.corners.size() == ahead.size() && found_.status == RouteStatus::found;
    walker.routedGoal = walker.goal;
    walker.routedAt = stage_.now();
    walker.refused.eraseIf([&](Vec3 goal) { return isSamePlace(goal, walker.goal); });
}

void Routing::giveUp(Walker& walker) {
    walker.progress = Progress::unreachable;
    walker.corners.clear();
    walker.routedGoal = walker.goal;
    walker.routedAt = stage_.now();
    reportUnreachable(walker, walker.goal);
}

void Routing::reportUnreachable(Walker& walker, Vec3 goal) {
    // The record follows a goal that moves, so one chase is one report.
    Vec3* known = std::ranges::find_if(walker.refused, [&](Vec3 each) { return isSamePlace(each, goal); });
    if (known != walker.refused.end()) {
        *known = goal;
        return;
    }
    walker.refused.insertSorted(goal, [](Vec3, Vec3) { return true; });
    stage_.report(EventType::unreachable, walker.slot, {.position = goal});
}

bool Routing::isCut(const Walker& walker) const {
    Vec3 from = stage_.entities.position(walker.slot);
    for (std::size_t corner = walker.corners.size(); corner-- > 0;) {
        if (!ways_->straight(std::exchange(from, walker.corners[corner]), walker.corners[corner], walker.build.radius))
            return true;
    }
    return false;
}

void Routing::reconsider(Walker& walker, const Extent& changed) {
    const Vec3 position = stage_.entities.position(walker.slot);
    float remaining = 0;
    Vec3 from = position;
    for (std::size_t corner = walker.corners.size(); corner-- > 0;) {
        remaining += groundDistance(std::exchange(from, walker.corners[corner]), walker.corners[corner]);
    }
    // A change matters only if a way through it could be as short as the rest of this route.
    const float margin = length(flat(changed.size())) + 2 * (walker.build.radius + snapDistance);
    const float through = groundDistance(position, changed.centre()) + groundDistance(changed.centre(), walker.goal);
    if (walker.routeWhole && through - margin > remaining) return;

    if (isCut(walker)) walker.corners.clear();
    if (!walker.onLastLeg()) request(walker);
}

void Routing::visit(Archive& archive, Scope scope) {
    if (!scope.whole()) {
        Walker* walker = walkers_.find(scope.only);
        if (archive.loading() && walker != nullptr && walker->queued) queue_.push_back(scope.only);
        return;
    }
    archive.value("routeQueue", queue_);
    archive.value("routeDebt", debt_);
    if (!archive.loading()) return;
    std::vector<bool> listed(scope.slots);
    for (const Slot slot : queue_) {
        archive.require(walkers_.has(slot) && walkers_.find(slot)->queued && !listed[slot],
                        "its route queue is out of step");
        if (!archive.failed()) listed[slot] = true;
    }
    archive.require(debt_ >= 0, "its route budget is impossible");
}

} // namespace wits
