#pragma once

#include "motion/motion_system.hpp"
#include "senses/perception_system.hpp"
#include "squad/encircle.hpp"
#include "wits/logic.hpp"
#include "wits/tactics.hpp"

namespace wits {

/// The systems that `Fight::canStand` queries.
struct FightImpl {
    const SimContext& sim;
    const motion::MotionSystem& motion;
    const level::Level& level;

    [[nodiscard]] Fight fight(const Spot& spot, std::span<Fighter> fighters, const component::Squad& settings) const;
};

} // namespace wits

namespace wits::squad {

/// Squad membership, and the plans that give each member a target and a place. A plan uses only what the members have
/// perceived.
class SquadSystem final : public System {
public:
    /// What a squad needs to know about a member's brain. Distances are in metres.
    struct MemberInfo {
        Symbol role;
        Symbol state;
        float reach = 0;
        float range = 0;
        float keepAway = 0;
        /// How long the member pursues a target that it no longer senses.
        Duration giveUp;
        /// Whether the member is alive, can walk and has a brain that runs on this peer.
        bool canFight = false;
    };

    /// An entity's membership. Only entities that have had a squad or a role have a row.
    struct Member {
        Slot slot = noSlot;
        /// The entity that holds the squad's settings, as of the last plan phase.
        Slot node = noSlot;
        Symbol squad;
        Symbol assignedRole;
        /// The target that the last plan assigned, and the place to stand, as an offset from that target.
        Entity target;
        Vec3 place;
        bool placed = false;
        bool mayAttack = true;
        /// Until this time the member is neither planned for nor recruited. It could not reach its place, or it left a
        /// squad.
        Duration excludedUntil = distantPast;
    };

    /// A squad. It is derived from the members and the settings.
    struct Squad {
        Symbol name;
        std::uint64_t seed = 0;
        component::Squad settings;
        /// Null for the tactic `none`.
        const Tactic* tactic = nullptr;
        /// Sorted by entity id.
        std::vector<Slot> members;
    };

    SquadSystem(SimContext& sim, const level::Level& level, senses::PerceptionSystem& senses,
                const motion::MotionSystem& motion, const Registry& registry)
        : System(sim, Subsystem::decisions), sim_(sim), senses_(senses), registry_(registry),
          fightImpl_{sim, motion, level} {}

    /// Sets an entity's squad and role. An empty `squad` leaves it in none.
    void join(Slot slot, Symbol squad, Symbol role);
    /// Returns the role that was given to `join`, which may be empty.
    [[nodiscard]] Symbol assignedRole(Slot slot) const {
        return members.has(slot) ? members.find(slot)->assignedRole : Symbol();
    }
    /// Returns the assigned role, or else the brain's default role.
    [[nodiscard]] Symbol role(Slot slot) const {
        return assignedRole(slot) ? assignedRole(slot) : memberInfoOf(slot).role;
    }
    /// Returns the member's target, position and attack token, or nothing if it has no valid assignment.
    [[nodiscard]] std::optional<Advice> assignmentOf(Slot slot) const;
    /// Returns the entity that holds the settings of a member's squad, or `noSlot`. The members read its blackboard.
    [[nodiscard]] Slot settingsEntityOf(Slot slot) const {
        return !settings_.empty() && members.has(slot) ? members.find(slot)->node : noSlot;
    }

    /// Returns the settings of a member's squad, or null if it has none.
    [[nodiscard]] const component::Squad* settingsOf(Slot slot) const {
        const SquadSettings* row = settings_.find(settingsEntityOf(slot));
        return row != nullptr ? &row->settings : nullptr;
    }
    /// Returns the squads as of this system's plan phase. They are valid for the rest of that phase.
    [[nodiscard]] std::span<const Squad> squads() const { return squads_; }

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void beforeRowsRemoved(Slot slot) override;
    void serialize(Archive& archive, SerializeScope scope) override;
    void inspect(Slot slot, Bearing& bearing) const override;

    ComponentPool<Member> members{*this, {"members"}, listMemberColumns};
    std::function<MemberInfo(Slot)> memberInfoOf;

private:
    struct SquadSettings {
        Slot slot = noSlot;
        component::Squad settings;
    };

    /// A target of a squad, with the most recent record that any member has of it.
    struct SquadTarget {
        Spot spot;
        float nearest = INFINITY;
        std::size_t fighters = 0;
    };

    /// A possible assignment of a member to a target.
    struct Pairing {
        float cost;
        Member* member;
        SquadTarget* target;
    };

    // Membership: squad_system.cpp
    static void listMemberColumns(Columns<Member>& columns);
    void listSettingsColumns(Columns<SquadSettings>& columns) const;
    /// These two return whether any member was moved.
    bool leave(Slot slot);
    bool merge(Symbol squad, Symbol into);
    void rebuildSquads();
    [[nodiscard]] const Tactic* tacticNamed(Symbol name) const;
    void recruitAndMergeNearby(const Squad& squad);
    void recruitOrMerge(const Squad& squad, Slot slot, float distance);

    // Plans: planning.cpp
    void plan(const Squad& squad);
    void findTargets(const Squad& squad);
    bool collectTargets(const Member& member, Duration giveUp);
    void assignTargets();
    bool acceptsTarget(Member& member, const SquadTarget& target);
    void planFight(const Squad& squad, const SquadTarget& target);

    SimContext& sim_;
    senses::PerceptionSystem& senses_;
    const Registry& registry_;
    FightImpl fightImpl_;
    Encircle encircle_;
    Symbol toldSource_ = "told";
    Symbol soldierRole_ = "soldier";
    /// The settings of each squad, on the entity that the squad is named after.
    ComponentPool<SquadSettings> settings_{
        *this, {"squads"}, [this](Columns<SquadSettings>& columns) { listSettingsColumns(columns); }};
    /// Sorted by name.
    std::vector<Squad> squads_;
    bool squadsValid_ = false;

    // Scratch space, kept between plans so that planning does not allocate.
    std::vector<Member*> engaged_;
    std::vector<SquadTarget> targets_;
    std::vector<Pairing> pairings_;
    std::vector<std::pair<Member*, const SquadTarget*>> assignments_;
    std::vector<Fighter> fighters_;
};

} // namespace wits::squad
