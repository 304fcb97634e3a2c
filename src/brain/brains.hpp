#pragma once

#include "brain/habits.hpp"
#include "brain/scripts.hpp"
#include "brain/sleep.hpp"

namespace wits {

/// Everyone who thinks: by a preset's brain, by a bare tree or machine, or by habit.
class Brains {
public:
    Brains(Surroundings& around, Registry registry)
        : library(std::move(registry)), habits(around), sleep(around), around_(around) {}

    /// Made, at home where it stands, if the entity has none. Its blackboard reads the present time.
    Character& character(Slot slot);

    /// These abort whatever they replace.
    void add(Slot slot, const component::Brain& settings, std::shared_ptr<const Profile> profile);
    void add(Slot slot, Channel channel, const component::Logic& settings, Behavior behavior);
    /// Answers whether the entity had a brain, a tree or a machine on that channel.
    bool remove(Slot slot, Channel channel);
    void removeAll(Slot slot);

    /// These answer whether there was anything to act on.
    bool setActive(Slot slot, bool active);
    bool setRoute(Slot slot, const Route& route);
    bool force(Slot slot, Symbol state, Symbol reason);

    /// Changes a brain's preset. It starts its new brain afresh, and keeps its home, its route and its spots.
    void setProfile(Slot slot, std::shared_ptr<const Profile> profile);
    /// The same for its script, but its home is then where it stands.
    void setScript(Slot slot, Symbol script);
    /// Stops or resumes all of an entity's thinking, at no cost meanwhile.
    void setResting(Slot slot, bool resting);
    /// Aborts all that it runs and shows it dead, or brings it back with an empty blackboard.
    void die(Slot slot);
    void revive(Slot slot);
    /// Answers whether that ticket was waiting.
    bool finishAction(std::uint64_t ticket, bool succeeded);

    /// Moves everyone over to the present version of their documents.
    void refresh();

    /// The think phase. Answers with how many thought.
    std::size_t think();
    /// For one think. Follow that with `showState`.
    MindParts mindOf(const Thinker& thinker, Channel channel);
    /// Rows move, so take it back with `setParent(nullptr)` once that think is over.
    void lendSquadBoard(Character& to);
    void showState(Brain& brain);

    /// The brain's, or else the machine's, or else the tree's.
    [[nodiscard]] const Thinker* chiefThinker(Slot slot) const;
    [[nodiscard]] Squads::Kit kitOf(Slot slot) const;

    void serialize(Archive& archive, Scope scope);

    Library library;
    Presets presets{library};
    Table<Character> characters;
    Table<Brain> brains;
    Table<Thinker> trees;
    Table<Thinker> machines;
    Habits habits;
    Sleep sleep;
    /// False only if no brain has a leader, which saves looking through them all.
    bool mayHaveFollowers = false;

private:
    static constexpr std::array channels{Channel::brain, Channel::machine, Channel::tree};

    Thinker* thinker(Slot slot, Channel channel);

    /// Of the live brains from `first` to `end`. Answers with how many thought.
    std::size_t thinkAmong(std::size_t first, std::size_t end);
    /// Answers whether it has a tree or machine to think with.
    bool think(Brain& brain);
    /// What a think will read: its rows in other tables, and what those and the brain hold on the heap.
    void prefetchRows(Slot slot) const;
    void prefetchHeld(const Brain& brain) const;
    void tick(Thinker& thinker, Channel channel);

    void changeState(Brain& brain, Symbol state);
    void crossLinks(Brain& brain);
    [[nodiscard]] bool isDead(Slot slot) const { return around_.combat.isDead(slot); }
    void restart(Brain& brain);
    void swapBehavior(Thinker& thinker, Channel channel, const Behavior& behavior);
    void scheduleThink(Brain& brain) const;
    template <class Row>
    void visitThinker(Columns<Row>& columns, Channel channel);
    /// Ends what a tree or machine had set going, where no node is aborted that would.
    Character& dropOrders(Slot slot, Channel channel);

    Surroundings& around_;
    /// Those that are due and may touch what others share. They think after the rest, on the stepping thread.
    std::vector<Brain*> heldBack_;
    Inlet<Brain*> holdBack_{around_.stage.jobs, heldBack_};
    /// Other rooms point into a profile until they are outfitted again, so one that is replaced lives on till then.
    std::vector<std::shared_ptr<const Profile>> retired_;
};

/// From 0 to 1: how sure a character is that something is wrong.
float alertness(const Sensor& sensor, Duration now);

/// Writes what a `perceiver` knows under the keys that its settings name.
void writePerceptionKeys(const Sensor& sensor, Vec3 position, Duration now, Blackboard& blackboard);

} // namespace wits
