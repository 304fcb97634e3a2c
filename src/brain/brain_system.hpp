#pragma once

#include "brain/definitions.hpp"
#include "brain/simple_behaviors.hpp"

namespace wits::brain {

/// Runs the decision making of entities: a preset's brain, a behaviour tree or a state machine. An entity may have one
/// of each, and they share its `Character`.
class BrainSystem final : public System {
public:
    BrainSystem(BrainServices& services, Definitions& definitions, SimpleBehaviors& simpleBehaviors);

    /// Returns the entity's character, with its blackboard set to the current time. If the entity has none, this
    /// creates one whose home is the entity's position.
    Character& character(Slot slot);
    /// Makes the entity's position its home, if it has a character.
    void setHome(Slot slot);
    void setLeader(Brain& brain, Entity leader);
    /// Tells each follower within its `memory.share` distance of its leader who has hurt that leader.
    void alertFollowers(std::span<const combat::CombatSystem::Outcome> outcomes);

    /// These return whether the entity had anything that the call applies to.
    bool setActive(Slot slot, bool active);
    bool setRoute(Slot slot, const Route& route);
    bool force(Slot slot, Symbol state, Symbol reason);

    /// Aborts what the entity is doing, and has it tick no earlier than `until`.
    void suspend(Slot slot, Duration until);
    /// Aborts the entity's behaviours and starts them again, with a new blackboard and no perceptions.
    void reset(Slot slot);
    /// Shows a state for a brain that is not ticking.
    void changeState(Brain& brain, Symbol state);
    /// Changes a brain's preset and restarts its behaviour. The entity keeps its home, patrol route and perceptions.
    void setPreset(Slot slot, std::shared_ptr<const ResolvedPreset> resolved);
    /// Changes a brain's script in the same way, but also makes the entity's position its home.
    void setScript(Slot slot, Symbol script);
    /// Records the result of a host action. Returns whether an action with that ticket was pending.
    bool finishAction(std::uint64_t ticket, bool succeeded);

    // A side tree belongs to `Controller::object` or `Controller::schedule`, whose system ticks it.

    /// Starts a side tree, and returns whether a tree of that name exists.
    bool startSideTree(Slot slot, Controller controller, const std::string& name);
    /// Returns the tree's status, which is failure if the entity runs no such tree.
    Status tickSideTree(Slot slot, Controller controller);
    void stopSideTree(Slot slot, Controller controller) { remove(slot, controller); }
    [[nodiscard]] const SparseSet<BehaviorSlot>& scheduleTrees() const { return scheduleTrees_; }

    /// Returns the context for one tick. Call `publishState` after that tick.
    MindImpl contextOf(const BehaviorSlot& instance, Controller controller);
    /// Makes the squad's blackboard the parent of the character's. Rows move in memory, so undo this with
    /// `setParent(nullptr)` after the tick.
    void attachSquadBlackboard(Character& to);
    /// Updates `Brain::state` from the behaviour, and reports a change. `inMachine` says that the change happened
    /// inside a state machine that the brain's tree runs.
    void publishState(Brain& brain, bool inMachine = false);
    /// Makes a brain run the behaviour that its preset names, if it runs another.
    void followPreset(Brain& brain);

    /// Returns the entity's brain, or else its state machine, or else its tree, or null.
    [[nodiscard]] const BehaviorSlot* primaryBehavior(Slot slot) const;
    /// Appends the scores of the entity's utility nodes, and its plans.
    void explainDecisions(Slot slot, std::vector<DebugValue>& values) const;

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void describeEntity(EntitySpec& spec) const override;
    void onDefinitionsChanged() override;
    void onHurt(Slot slot, Entity by) override { learnOfAttack(slot, by, "touch"); }
    /// Aborts everything that the entity runs, and shows it as dead.
    void onDeath(Slot slot) override;
    /// Restarts the entity's senses and behaviours, with a new blackboard.
    void onRespawn(Slot slot) override;
    void onActivity(Slot slot, Activity activity) override;
    void onDespawn(Slot slot) override;
    void serialize(Archive& archive, SerializeScope scope) override;
    void inspect(Slot slot, Bearing& bearing) const override;

    ComponentPool<Character> characters{*this, {"characters"}, listCharacterColumns};
    ComponentPool<Brain> brains{*this,
                                {.tag = "brains", .dormant = Dormant::whileAsleepOrRemote, .simulated = true},
                                [this](Columns<Brain>& columns) { listBrainColumns(columns); }};
    ComponentPool<BehaviorSlot> trees{
        *this,
        {.tag = "trees", .dormant = Dormant::whileAsleepOrRemote, .simulated = true},
        [this](Columns<BehaviorSlot>& columns) { listBehaviorColumns(columns, Controller::tree); }};
    ComponentPool<BehaviorSlot> machines{
        *this,
        {.tag = "machines", .dormant = Dormant::whileAsleepOrRemote, .simulated = true},
        [this](Columns<BehaviorSlot>& columns) { listBehaviorColumns(columns, Controller::machine); }};

private:
    static constexpr std::array controllers{Controller::brain, Controller::machine, Controller::tree,
                                            Controller::object, Controller::schedule};

    BehaviorSlot* findBehavior(Slot slot, Controller controller);
    /// Returns the pool of any controller but the brain.
    ComponentPool<BehaviorSlot>& poolOf(Controller controller);
    [[nodiscard]] squad::SquadSystem::MemberInfo memberInfoOf(Slot slot) const;
    /// These two abort whatever they replace.
    void add(Slot slot, const component::Brain& settings, std::shared_ptr<const ResolvedPreset> resolved);
    void add(Slot slot, Controller controller, const component::Logic& settings, Behavior behavior);
    /// Removes the controller's brain, tree or state machine, and returns whether the entity had one.
    bool remove(Slot slot, Controller controller);
    Rejection applyCustom(Slot slot, const CustomValue& command);
    /// `source` becomes the `Spot::source` of what the entity learns.
    void learnOfAttack(Slot slot, Entity by, Symbol source);

    static void listCharacterColumns(Columns<Character>& columns);
    void listBrainColumns(Columns<Brain>& columns);
    void listBehaviorColumns(Columns<BehaviorSlot>& columns, Controller controller);

    /// Ticks the live brains from `first` to `end` that are due and can run in a job. Returns how many ran a behaviour.
    std::size_t tickDueBrains(std::size_t first, std::size_t end);
    /// Ticks `serialBrains_`, and returns how many ran a behaviour.
    std::size_t tickSerialBrains();
    /// Returns whether the brain has a tree or a state machine.
    bool tickBrain(Brain& brain, Duration interval);
    /// These prefetch what a tick will read: the entity's rows in other pools, and then the heap data that the rows and
    /// the brain point to.
    void prefetchRows(Slot slot) const;
    void prefetchHeapData(const Brain& brain) const;
    Status tick(BehaviorSlot& instance, MindImpl impl);

    void crossLinks(Brain& brain);
    [[nodiscard]] bool isDead(Slot slot) const { return services_.combat.isDead(slot); }
    void restart(Brain& brain);
    void applyInitialValues(Slot slot);
    void swapBehavior(BehaviorSlot& instance, Controller controller, const Behavior& behavior);
    /// Returns the time between a brain's ticks, before AI LOD lengthens it.
    [[nodiscard]] Duration tickInterval() const { return Duration::hz(services_.sim.settings.thinkRate); }
    void scheduleTick(Brain& brain, Duration interval) const;
    template <class Row>
    void listRunnerColumns(Columns<Row>& columns, Controller controller);
    /// Releases a controller's move, facing, host actions and pose. It is for cases where no node is aborted to do so.
    Character& releaseRequests(Slot slot, Controller controller);

    ComponentPool<InitialValues> initialValues_{*this, {"initialValues"}};
    ComponentPool<BehaviorSlot> objectTrees_{*this, {"objectTrees"}, [this](Columns<BehaviorSlot>& columns) {
                                                 listBehaviorColumns(columns, Controller::object);
                                             }};
    ComponentPool<BehaviorSlot> scheduleTrees_{*this, {"scheduleTrees"}, [this](Columns<BehaviorSlot>& columns) {
                                                   listBehaviorColumns(columns, Controller::schedule);
                                               }};
    BrainServices& services_;
    Definitions& definitions_;
    SimpleBehaviors& simpleBehaviors_;
    /// False only if no brain has a leader, which saves a scan of all brains.
    bool mayHaveFollowers_ = false;
    /// The brains that are due and may touch shared state. They tick after the others, on the stepping thread.
    std::vector<Brain*> serialBrains_;
    JobOutput<Brain*> serialOutput_{services_.sim.jobs, serialBrains_};
    /// Replaced presets. Other modules point into a preset until the entity is rebuilt, so it is kept alive until then.
    std::vector<std::shared_ptr<const ResolvedPreset>> retired_;
};

/// Writes a `perceiver` component's perceptions to the blackboard keys that its settings name.
void writePerceptionKeys(const senses::Sensor& sensor, Vec3 position, Duration now, Blackboard& blackboard);

} // namespace wits::brain
