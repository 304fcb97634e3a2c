#pragma once

#include "brain/definitions.hpp"
#include "brain/simple_behaviors.hpp"

namespace wits::brain {

/// The entities that decide by a preset's brain, a behaviour tree or a state machine.
class BrainSystem final : public System {
public:
    BrainSystem(BrainServices& services, Definitions& definitions, SimpleBehaviors& simpleBehaviors);

    /// Made, at home where it stands, if the entity has none. Its blackboard reads the present time.
    Character& character(Slot slot);
    /// Makes the entity's position its home, if it has one.
    void setHome(Slot slot);
    void setLeader(Brain& brain, Entity leader);
    /// Tells each follower within its `memory.share` distance of its leader who has hurt that leader.
    void alertFollowers(std::span<const combat::CombatSystem::Outcome> outcomes);

    /// These answer whether there was anything to act on.
    bool setActive(Slot slot, bool active);
    bool setRoute(Slot slot, const Route& route);
    bool force(Slot slot, Symbol state, Symbol reason);

    /// Changes a brain's preset. It starts its new brain afresh, and keeps its home, its route and its spots.
    void setProfile(Slot slot, std::shared_ptr<const ResolvedPreset> profile);
    /// The same for its script, but its home is then where it stands.
    void setScript(Slot slot, Symbol script);
    /// Answers whether that ticket was waiting.
    bool finishAction(std::uint64_t ticket, bool succeeded);

    /// For one think. Follow that with `showState`.
    MindImpl mindOf(const BehaviorSlot& thinker, Controller controller);
    /// Rows move, so take it back with `setParent(nullptr)` once that think is over.
    void attachSquadBlackboard(Character& to);
    void publishState(Brain& brain);

    /// The brain's, or else the machine's, or else the tree's.
    [[nodiscard]] const BehaviorSlot* primaryBehavior(Slot slot) const;

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void describeEntity(EntitySpec& spec) const override;
    void onDefinitionsChanged() override;
    void onHurt(Slot slot, Entity by) override { learnOfAttack(slot, by, "touch"); }
    /// Aborts everything that the entity runs, and shows it as dead.
    void onDeath(Slot slot) override;
    /// Restarts the entity's senses and behaviours, with an empty blackboard.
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
    static constexpr std::array channels{Controller::brain, Controller::machine, Controller::tree};

    BehaviorSlot* thinker(Slot slot, Controller controller);
    [[nodiscard]] squad::SquadSystem::MemberInfo memberInfoOf(Slot slot) const;
    /// These two abort whatever they replace.
    void add(Slot slot, const component::Brain& settings, std::shared_ptr<const ResolvedPreset> profile);
    void add(Slot slot, Controller controller, const component::Logic& settings, Behavior behavior);
    /// Returns whether the entity had a brain, a tree or a machine on that channel.
    bool remove(Slot slot, Controller controller);
    Rejection applyCustom(Slot slot, const CustomValue& command);
    /// `source` becomes the `Spot::source` of what the entity learns.
    void learnOfAttack(Slot slot, Entity by, Symbol source);

    static void listCharacterColumns(Columns<Character>& columns);
    void listBrainColumns(Columns<Brain>& columns);
    void listBehaviorColumns(Columns<BehaviorSlot>& columns, Controller controller);

    /// Of the live brains from `first` to `end`. Answers with how many thought.
    std::size_t thinkAmong(std::size_t first, std::size_t end);
    /// Answers whether it has a tree or machine to think with.
    bool think(Brain& brain);
    /// What a think will read: its rows in other tables, and what those and the brain hold on the heap.
    void prefetchRows(Slot slot) const;
    void prefetchHeld(const Brain& brain) const;
    void tick(BehaviorSlot& thinker, Controller controller);

    void changeState(Brain& brain, Symbol state);
    void crossLinks(Brain& brain);
    [[nodiscard]] bool isDead(Slot slot) const { return services_.combat.isDead(slot); }
    void restart(Brain& brain);
    void swapBehavior(BehaviorSlot& thinker, Controller controller, const Behavior& behavior);
    void scheduleThink(Brain& brain) const;
    template <class Row>
    void visitThinker(Columns<Row>& columns, Controller controller);
    /// Ends what a tree or machine had set going, where no node is aborted that would.
    Character& dropOrders(Slot slot, Controller controller);

    BrainServices& services_;
    Definitions& definitions_;
    SimpleBehaviors& simpleBehaviors_;
    /// False only if no brain has a leader, which saves looking through them all.
    bool mayHaveFollowers_ = false;
    /// Those that are due and may touch what others share. They think after the rest, on the stepping thread.
    std::vector<Brain*> heldBack_;
    JobOutput<Brain*> holdBack_{services_.sim.jobs, heldBack_};
    /// Other rooms point into a profile until they are outfitted again, so one that is replaced lives on till then.
    std::vector<std::shared_ptr<const ResolvedPreset>> retired_;
};

/// Writes what a `perceiver` knows under the keys that its settings name.
void writePerceptionKeys(const senses::Sensor& sensor, Vec3 position, Duration now, Blackboard& blackboard);

} // namespace wits::brain
