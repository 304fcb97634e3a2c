#pragma once

#include "senses/perception_system.hpp"

namespace wits::senses {

/// Gives NPCs leads to the clues that they see: corpses, and the doors, lights and objects that are `noticed`. Allies
/// investigate each clue once between them. Clues also raise an NPC's wariness.
class ClueSystem final : public System {
public:
    ClueSystem(SimContext& sim, const level::Level& level, const level::LightSystem& lights, PerceptionSystem& senses)
        : System(sim, Subsystem::perception), sim_(sim), level_(level), lights_(lights), senses_(senses) {}

    /// Records that an NPC has finished with a clue. The NPC's own job may call it.
    void markInvestigated(Slot slot, Entity clue);
    /// Returns the command with which an NPC puts a door or a light back as it was, if it can from where it stands.
    [[nodiscard]] std::optional<Command> commandToRestore(Slot slot, Entity clue) const;

    void run(Phase phase) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void onSwitched(Slot slot, Entity by) override;
    void onDeath(Slot slot) override;
    void beforeRowsRemoved(Slot slot) override;
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;
    void inspect(Slot slot, Bearing& bearing) const override;

private:
    enum class Kind : std::uint8_t { door = 0, light = 1, object = 2 };

    /// An entity that is `noticed`.
    struct Noticed {
        Slot slot = noSlot;
        Kind kind = Kind::door;
        /// Whether the door is normally open, or the light on.
        bool normal = false;
        /// Counts the changes, each of which is a new clue.
        std::uint32_t version = 1;
        Entity changedBy;
        Duration changedAt = distantPast;
        /// Where an object lay at its last change.
        Vec3 position;
    };

    /// A clue that an NPC has seen or been told of. The version of a corpse is 0.
    struct KnownClue {
        Entity entity;
        std::uint32_t version = 0;
        /// When the NPC last got a lead to it.
        Duration leadAt = distantPast;
        bool investigated = false;
        /// Whether the NPC needs no lead to it, because it saw who caused it or knows that an ally has been there.
        bool explained = false;

        friend void serialize(Columns<KnownClue>& columns) {
            columns.add("entity", &KnownClue::entity);
            columns.add("version", &KnownClue::version);
            columns.addTimestamp("leadAt", &KnownClue::leadAt);
            columns.add("investigated", &KnownClue::investigated);
            columns.add("explained", &KnownClue::explained);
        }
    };

    /// An NPC that knows of a clue, or is still wary.
    struct Finder {
        Slot slot = noSlot;
        Duration waryUntil = distantPast;
        std::vector<KnownClue> clues;
    };

    static void listNoticedColumns(Columns<Noticed>& columns);
    static void listFinderColumns(Columns<Finder>& columns);

    /// Forgets the clues that have gone, and derives `Sensor::wariness`.
    void updateFinders();
    [[nodiscard]] float warinessOf(Slot slot) const;
    void raiseWariness(const Sensor& sensor, float amount);
    [[nodiscard]] bool exists(const KnownClue& clue) const;
    [[nodiscard]] bool isOutOfPlace(const Noticed& thing) const;

    /// Tests the NPCs around a thing that is out of place.
    void show(const Noticed& thing);
    [[nodiscard]] bool sees(const Sensor& sensor, const Noticed& thing) const;
    [[nodiscard]] bool sawFriendDoIt(const Sensor& sensor, const Noticed& thing) const;
    void notice(Sensor& sensor, const Noticed& thing);
    void findBody(Sensor& sensor, Entity body);
    void tellOfBody(const Sensor& finder, const Spot& body);

    [[nodiscard]] const KnownClue* findKnown(Slot slot, Entity clue) const;
    KnownClue& remember(Slot slot, Entity clue, std::uint32_t version);
    /// Returns whether `test(ally, clue)` holds for any ally that knows of the clue.
    [[nodiscard]] bool anyAlly(Slot slot, Entity clue, FunctionRef<bool(Slot, const KnownClue&)> test) const;

    SimContext& sim_;
    const level::Level& level_;
    const level::LightSystem& lights_;
    PerceptionSystem& senses_;
    ComponentPool<Noticed> noticed_{*this, {"noticed"}, listNoticedColumns};
    ComponentPool<Finder> finders_{*this, {"finders"}, listFinderColumns};
    /// Each known clue with the NPCs that know of it, sorted. It is derived in each step, and may have stale entries.
    std::vector<std::pair<Entity, Slot>> knownBy_;
    SourceNames names_;
};

} // namespace wits::senses
