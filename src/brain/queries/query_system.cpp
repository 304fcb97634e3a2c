#include "brain/queries/query_system.hpp"

#include "brain/queries/query_definition.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

/// An NPC's further queries wait until one of these has ended.
constexpr std::size_t maxJobsPerNpc = 8;
constexpr Duration answerMemory = Duration::seconds(10);

} // namespace

QuerySystem::QuerySystem(BrainServices& services, BrainSystem& brains, PointClaims& claims)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      claims_(claims) {
    services.queries = this;
}

QueryResult QuerySystem::ask(const MindImpl& tick, const PositionQuery& query, bool claim) {
    if (query.definition() == nullptr) return {};
    const std::uint64_t key = query.definition()->key();
    if (Asker* asker = askers_.find(tick.slot)) {
        const auto job = std::ranges::find_if(
            asker->jobs, [&](const Job& each) { return each.owner == tick.requestOwner() && each.key == key; });
        if (job != asker->jobs.end()) {
            const QueryResult result{job->status, job->point};
            job->until = tick.leaseEnd();
            if (result.status != Status::running) asker->jobs.erase(job);
            return result;
        }
    }
    std::optional<QueryPlan> plan = query.definition()->planFor(tick.mind);
    if (!plan) return {};
    requestOutput_.push({tick.mind.self(),
                         {.owner = tick.requestOwner(),
                          .key = key,
                          .askedAt = sim_.now(),
                          .until = tick.leaseEnd(),
                          .claims = claim,
                          .plan = *std::move(plan)}});
    return {Status::running};
}

void QuerySystem::cancelJobs(Asker& asker, motion::RequestOwner owner) {
    std::erase_if(asker.jobs, [&](const Job& job) { return job.owner == owner; });
}

void QuerySystem::forget(Slot slot) {
    askers_.remove(slot);
    answered_.remove(slot);
}

MindImpl QuerySystem::contextOf(Slot slot) {
    return {services_, *brains_.characters.find(slot), brains_.brains.find(slot), Controller::command,
            sim_.seedOf(slot)};
}

std::vector<QueryPoint> QuerySystem::runNow(Slot slot, const PositionQuery& query, bool all) {
    if (!brains_.characters.has(slot) || query.definition() == nullptr) return {};
    const MindImpl npc = contextOf(slot);
    const std::optional<QueryPlan> plan = query.definition()->planFor(npc.mind);
    if (!plan || all) return plan ? explainQuery(npc, *plan) : std::vector<QueryPoint>();
    PointJudge judge(npc, plan->source, plan->tests);
    PointSearch search;
    const std::optional<Vec3> best = search.run(judge);
    return best ? std::vector{QueryPoint{*best, true, search.bestScore()}} : std::vector<QueryPoint>();
}

std::vector<QueryPoint> QuerySystem::explainLast(Slot slot) {
    const Answered* last = answered_.find(slot);
    return last != nullptr && brains_.characters.has(slot) ? explainQuery(contextOf(slot), last->plan)
                                                           : std::vector<QueryPoint>();
}

void QuerySystem::admitRequests() {
    for (auto& [entity, job] : requests_) {
        const Slot slot = sim_.entities.find(entity);
        if (slot == noSlot || services_.combat.isDead(slot)) continue;
        std::vector<Job>& jobs = askers_.ensure(slot).jobs;
        const auto isSame = [&asked = job](const Job& each) {
            return each.owner == asked.owner && each.key == asked.key;
        };
        if (jobs.size() < maxJobsPerNpc && std::ranges::none_of(jobs, isSame)) jobs.push_back(std::move(job));
    }
    requests_.clear();
}

void QuerySystem::listWaitingJobs() {
    for (std::size_t row = answered_.size(); row-- > 0;) {
        if (answered_.row(row).time + answerMemory < sim_.now()) answered_.remove(answered_.row(row).slot);
    }
    queue_.clear();
    for (std::size_t row = askers_.size(); row-- > 0;) {
        Asker& asker = askers_.row(row);
        if (sim_.entities.identity(asker.slot).remote) continue;
        std::erase_if(asker.jobs, [&](const Job& job) { return job.until < sim_.now(); });
        for (std::size_t index = 0; index < asker.jobs.size(); ++index) {
            if (asker.jobs[index].status == Status::running && brains_.characters.has(asker.slot))
                queue_.push_back({asker.jobs[index].askedAt, sim_.entities.id(asker.slot), index});
        }
        if (asker.jobs.empty()) askers_.remove(asker.slot);
    }
    sortBy(queue_);
}

std::int64_t QuerySystem::work(Slot slot, Job& job, std::int64_t budget) {
    const MindImpl npc = contextOf(slot);
    PointJudge judge(npc, job.plan.source, job.plan.tests);
    const bool resumes = std::exchange(job.started, true) && searchingFor_ == npc.mind.self();
    if (!resumes) search_.begin(judge);
    const QueryResult result = search_.advance(judge, budget);
    const std::int64_t done = judge.work();
    searchingFor_ = result.status == Status::running ? npc.mind.self() : Entity{};
    if (result.status == Status::running) return done;
    job.status = result.status;
    job.point = result.position;
    const bool found = result.status == Status::success;
    if (found && job.claims) claims_.claim(slot, job.point, job.until);
    answered_.ensure(slot) = {slot, sim_.now(), std::exchange(job.plan, {}), found, job.point};
    return done;
}

void QuerySystem::run(Phase phase) {
    if (phase == Phase::think || phase == Phase::endOfStep) admitRequests();
    if (phase != Phase::think) return;
    listWaitingJobs();
    if (queue_.empty()) searchingFor_ = {};
    std::int64_t budget = sim_.settings.queryBudget;
    for (std::size_t next = 0; next < queue_.size() && budget > 0; ++next) {
        const Slot slot = sim_.entities.find(queue_[next].entity);
        budget -= work(slot, askers_.find(slot)->jobs[queue_[next].index], budget);
    }
}

void serialize(Columns<QuerySystem::Job>& columns) {
    using Job = QuerySystem::Job;
    columns.add("owner", &Job::owner);
    columns.add("key", &Job::key);
    columns.addTimestamp("askedAt", &Job::askedAt);
    columns.addTimestamp("until", &Job::until);
    columns.add("claims", &Job::claims);
    columns.add("status", &Job::status, valid::upTo(Status::running));
    columns.add("point", &Job::point, valid::position);
    columns.add("started", &Job::started);
    columns.add("plan", &Job::plan);
}

void QuerySystem::listAnsweredColumns(Columns<Answered>& columns) {
    if (columns.archive().onWire()) return;
    columns.addTimestamp("time", &Answered::time);
    columns.add("plan", &Answered::plan);
    columns.add("found", &Answered::found);
    columns.add("point", &Answered::point, valid::position);
}

void QuerySystem::serialize(Archive& archive, SerializeScope scope) {
    // An NPC that is loaded on its own starts its search again.
    if (!scope.whole() && archive.loading() && searchingFor_ == sim_.entities.id(scope.only)) searchingFor_ = {};
    if (!scope.whole() || (!archive.loading() && !searchingFor_)) return;
    archive.section("querySearch", [&] {
        archive.value("npc", searchingFor_);
        search_.serialize(archive);
    });
}

} // namespace wits::brain
