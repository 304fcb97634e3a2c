#include "logic/planning/plan_execution.hpp"

#include "core/random.hpp"
#include "logic/interpreter.hpp"

namespace wits::logic {
namespace {

/// The time between two searches for a goal that had no plan, unless the facts change.
constexpr Duration recheckInterval = Duration::seconds(1);

const CompiledPlan& planOf(const Program& program, NodeIndex node) {
    return *program.plans[static_cast<std::size_t>(program.nodes[node].operand)];
}

} // namespace

PlanExecution::PlanExecution(const Program& program, NodeIndex node, std::byte* memory, Tick& tick)
    : params(planOf(program, node).params), state(*reinterpret_cast<PlanState*>(memory + program.nodes[node].state)),
      barredUntil(reinterpret_cast<Duration*>(memory + program.nodes[node].state + sizeof state),
                  params.actions.size()),
      domain_(planOf(program, node).domain), world_(tick.mind != nullptr ? program.world : nullptr), tick_(tick) {}

bool PlanExecution::hasPlan() const {
    const auto exists = [&](std::uint8_t step) { return step < params.actions.size() + limits::offeredActions; };
    return state.length > 0 && state.length <= state.steps.size() && state.next <= state.length &&
           state.goal < params.goals.size() &&
           std::all_of(state.steps.data(), state.steps.data() + state.length, exists);
}

PlanExecution::Step PlanExecution::stepAt(std::size_t position) const {
    const std::size_t own = params.actions.size();
    const std::size_t step = state.steps[position];
    return step < own ? Step{step} : Step{own, {state.offerObjects[step - own], state.offerIndices[step - own]}};
}

const PlanAction* PlanExecution::actionOf(Step step) const {
    if (step.action < params.actions.size()) return &params.actions[step.action];
    return world_ != nullptr ? world_->actionOf(tick_, step.offer) : nullptr;
}

bool PlanExecution::isOpen(const PlanParams::Goal& goal) const {
    return allHold(tick_.blackboard, goal.preconditions) && !allHold(tick_.blackboard, goal.wants);
}

std::uint64_t PlanExecution::fingerprint() const {
    std::uint64_t hash = domain_.holdingIn(tick_.blackboard).hash();
    for (std::size_t position = state.next; position < state.length; ++position) {
        if (state.steps[position] < params.actions.size()) continue;
        const PlanAction* offered = actionOf(stepAt(position));
        if (offered == nullptr) continue;
        for (const auto& [key, value] : offered->preconditions)
            hash = hashCombine(hash, factHolds(tick_.blackboard, key, value) ? 1 : 0);
        hash = hashCombine(hash, position);
    }
    return hash;
}

FixedVector<Offer, limits::offeredActions> PlanExecution::findOffers(Duration since) const {
    struct Candidate {
        float distance = 0;
        Offer offer;
        Symbol name;
    };
    const auto isNearer = [](const Candidate& a, const Candidate& b) {
        return std::tie(a.distance, a.offer.object, a.offer.index) <
               std::tie(b.distance, b.offer.object, b.offer.index);
    };
    FixedVector<Candidate, limits::offeredActions> nearest;
    const auto consider = [&](Offer offer, float distance) {
        const Candidate candidate{distance, offer, world_->actionOf(tick_, offer)->name};
        const auto barsIt = [&](const auto& each) { return each.object == offer.object && each.until > since; };
        const Candidate* namesake = std::ranges::find(nearest, candidate.name, &Candidate::name);
        if (std::ranges::any_of(state.barredObjects, barsIt) ||
            (namesake != nearest.end() && isNearer(*namesake, candidate)))
            return;
        nearest.eraseIf([&](const Candidate& each) { return each.name == candidate.name; });
        nearest.insertSorted(candidate, isNearer);
    };
    if (world_ != nullptr && params.within > 0) world_->forEachOffer(tick_, params.within, consider);
    FixedVector<Offer, limits::offeredActions> offers;
    for (const Candidate& each : nearest) offers.push(each.offer);
    return offers;
}

void PlanExecution::withOptions(Duration since, FunctionRef<void(const Options&)> visit) const {
    Problem problem{.operators = domain_.operators(), .holding = {}, .wanted = {}, .budget = params.budget};
    for (std::size_t action = 0; action < barredUntil.size(); ++action)
        problem.barred[action] = barredUntil[action] > since;
    if (const auto offers = findOffers(since); !offers.empty()) {
        withOffers(offers, problem, visit);
        return;
    }
    problem.holding = domain_.holdingIn(tick_.blackboard);
    visit({domain_, {}, problem});
}

void PlanExecution::withOffers(std::span<const Offer> offers, Problem problem,
                               FunctionRef<void(const Options&)> visit) const {
    Domain extended = domain_;
    extended.clearActions();
    for (const Offer offer : offers) extended.addConditions(world_->actionOf(tick_, offer)->preconditions);
    for (const PlanAction& action : params.actions) extended.addAction(action);
    for (const Offer offer : offers) extended.addAction(*world_->actionOf(tick_, offer));
    problem.operators = extended.operators();
    problem.holding = extended.holdingIn(tick_.blackboard);
    visit({extended, offers, problem});
}

Plan PlanExecution::Options::planFor(const PlanParams::Goal& goal) const {
    Problem withGoal = problem;
    withGoal.wanted = domain.impliedBy(goal.wants);
    return findPlan(withGoal);
}

bool PlanExecution::adoptPlanFor(std::size_t goal, Duration since) {
    bool found = false;
    withOptions(since, [&](const Options& options) {
        const Plan plan = options.planFor(params.goals[goal]);
        found = !plan.steps.empty();
        if (!found) return;
        std::ranges::copy(plan.steps, state.steps.begin());
        for (std::size_t offer = 0; offer < options.offers.size(); ++offer) {
            state.offerObjects[offer] = options.offers[offer].object;
            state.offerIndices[offer] = options.offers[offer].index;
        }
        state.since = since;
        state.goal = static_cast<std::uint16_t>(goal);
        state.length = static_cast<std::uint16_t>(plan.steps.size());
        state.next = state.stale = 0;
    });
    return found;
}

bool PlanExecution::adoptPlan(std::size_t end) {
    state.recheckAt = tick_.now() + recheckInterval;
    for (std::size_t goal = 0; goal < end; ++goal) {
        if (!isOpen(params.goals[goal])) continue;
        // What has failed on the way to this goal is tried again only as a last resort. Otherwise the NPC could walk
        // back and forth between a way that has failed and a longer one.
        const bool continues = state.length > 0 && goal == state.goal;
        if ((continues && adoptPlanFor(goal, std::min(state.since, tick_.now()))) || adoptPlanFor(goal, tick_.now()))
            return true;
    }
    return false;
}

Status PlanExecution::update() {
    const bool changed = state.fingerprint != fingerprint();
    const bool isDue = tick_.now() >= state.recheckAt;
    if (state.length > 0 && state.next < state.length && state.stale == 0 && !changed) {
        if (isDue && state.goal > 0) adoptPlan(state.goal);
        return Status::running;
    }
    const auto isMet = [&](const PlanParams::Goal& goal) { return allHold(tick_.blackboard, goal.wants); };
    if (state.length > 0 ? isMet(params.goals[state.goal]) : std::ranges::all_of(params.goals, isMet)) {
        state.drop();
        return Status::success;
    }
    if (state.length == 0 && !changed && !isDue) return Status::failure;
    if (adoptPlan(params.goals.size())) return Status::running;
    state.length = 0;
    noteFacts();
    return Status::failure;
}

void PlanExecution::finishStep(bool succeeded) {
    const Step step = stepAt(state.next);
    const PlanAction* action = actionOf(step);
    const Duration until = tick_.now() + params.retryAfter;
    if (succeeded && action != nullptr) {
        for (const auto& [key, value] : action->effects) tick_.blackboard.set(key, value);
        const PlanAction* following = ++state.next < state.length ? actionOf(stepAt(state.next)) : nullptr;
        state.stale = following != nullptr && allHold(tick_.blackboard, following->preconditions) ? 0 : 1;
        noteFacts();
        return;
    }
    state.stale = 1;
    if (step.action < barredUntil.size()) {
        barredUntil[step.action] = until;
    } else {
        *std::ranges::min_element(state.barredObjects, {}, &PlanState::BarredObject::until) = {step.offer.object,
                                                                                               until};
    }
}

Status Interpreter::runPlan(NodeIndex index) {
    constexpr std::int64_t budgetPerStep = 100;
    PlanExecution plan(program_, index, memory_, tick_);
    if (!isRunning(index) || !plan.hasPlan()) plan.state.length = 0;
    std::optional<PlanExecution::Step> running;
    if (plan.state.next < plan.state.length) running = plan.stepAt(plan.state.next);
    // Steps that finish at once follow each other in this tick.
    do {
        const Status result = plan.update();
        if (isRunning(index) && (result != Status::running || running != plan.stepAt(plan.state.next)))
            abortPlanStep(index);
        if (result != Status::running) return result;
        const Status status = runPlanStep(index, plan);
        if (status == Status::running) {
            plan.noteFacts();
            break;
        }
        plan.finishStep(status == Status::success);
        running.reset();
        loopBudget_ -= budgetPerStep;
    } while (loopBudget_ >= 0);
    return Status::running;
}

Status Interpreter::runPlanStep(NodeIndex index, const PlanExecution& plan) {
    const PlanExecution::Step step = plan.stepAt(plan.state.next);
    if (step.action < plan.params.actions.size()) return run(childAt(index, step.action));
    if (plan.actionOf(step) == nullptr) return Status::failure;
    abortPreempted();
    tick_.node = index;
    return program_.world->use(tick_, step.offer.object);
}

void Interpreter::abortPlanStep(NodeIndex index) {
    abortChildren(index);
    if (tick_.observer != nullptr) tick_.observer->left(index);
}

} // namespace wits::logic
