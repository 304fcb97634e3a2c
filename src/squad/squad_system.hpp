#pragma once

#include "motion/motion_system.hpp"
#include "senses/perception_system.hpp"
#include "squad/encircle.hpp"
#include "wits/logic.hpp"
#include "wits/tactics.hpp"

namespace wits {

struct FightImpl {
    const SimContext& sim;
    const motion::MotionSystem& motion;
    const level::Level& level;

    [[nodiscard]] Fight fight(const Spot& quarry, std::span<Fighter> fighters, const component::Squad& settings) const;
};

} // namespace wits

namespace wits::squad {

/// Who is in which squad, and the plans that they may follow. A plan is made from the members' spots alone.
class SquadSystem final : public System {
public:
    /// What a character brings to a squad, by its brain.
    struct MemberInfo {
        Symbol role;
        Symbol state;
        float reach = 0;
        float range = 0;
        float keepAway = 0;
        /// How long it stays after a target that it no longer senses.
        Duration giveUp;
        /// It has a brain that thinks here, is alive and can walk.
        bool able = false;
    };

    /// Only those who have had a squad or a role have one.
    struct Member {
        Slot slot = noSlot;
        /// The node that tunes its squad, as of the last plan phase.
        Slot node = noSlot;
        Symbol squad;
        Symbol ownRole;
        /// Whom the last plan gave it, and where to stand, measured from that one.
        Entity target;
        Vec3 place;
        bool placed = false;
        bool mayAttack = true;
        /// It could not get to its place, or has left a squad, and is let be until then.
        Duration aloneUntil = distantPast;
    };

    SquadSystem(SimContext& sim, const level::Level& level, senses::PerceptionSystem& senses,
                const motion::MotionSystem& motion, const Registry& registry)
        : System(sim), sim_(sim), senses_(senses), registry_(registry), parts_{sim, motion, level} {}

    /// With no `squad` it is a stray.
    void join(Slot slot, Symbol squad, Symbol role);
    /// The one that it was given, if any.
    [[nodiscard]] Symbol assignedRole(Slot slot) const {
        return members.has(slot) ? members.find(slot)->ownRole : Symbol();
    }
    [[nodiscard]] Symbol role(Slot slot) const {
        return assignedRole(slot) ? assignedRole(slot) : memberInfoOf(slot).role;
    }
    [[nodiscard]] std::optional<Advice> assignmentOf(Slot slot) const;
    /// The node that tunes an entity's squad, whose blackboard the members read.
    [[nodiscard]] Slot settingsEntityOf(Slot slot) const {
        return !tunings_.empty() && members.has(slot) ? members.find(slot)->node : noSlot;
    }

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
    struct Tuning {
        Slot slot = noSlot;
        component::Squad settings;
    };

    /// Derived from the members and the tunings.
    struct Squad {
        Symbol name;
        std::uint64_t seed = 0;
        component::Squad settings;
        /// Null for `none`.
        const Tactic* tactic = nullptr;
        /// In the order of their ids.
        std::vector<Slot> members;
    };

    /// Someone that a squad is after, by the freshest spot that a member has.
    struct Quarry {
        Spot spot;
        float nearest = INFINITY;
        std::size_t fighters = 0;
    };

    struct Pairing {
        float cost;
        Member* member;
        Quarry* quarry;
    };

    // Membership: squads.cpp
    static void listMemberColumns(Columns<Member>& columns);
    void listTuningColumns(Columns<Tuning>& columns) const;
    /// These two return whether any member was moved.
    bool leave(Slot slot);
    bool merge(Symbol squad, Symbol into);
    void muster();
    [[nodiscard]] const Tactic* tacticNamed(Symbol name) const;
    void meetOthers(const Squad& squad);
    void meet(const Squad& squad, Slot slot, float distance);

    // Plans: planning.cpp
    void plan(const Squad& squad);
    void findQuarries(const Squad& squad);
    bool noteSpots(const Member& member, Duration giveUp);
    void shareOut();
    bool takesOn(Member& member, const Quarry& quarry);
    void planFight(const Squad& squad, const Quarry& quarry);

    SimContext& sim_;
    senses::PerceptionSystem& senses_;
    const Registry& registry_;
    FightImpl parts_;
    Encircle encircle_;
    Symbol told_ = "told";
    /// The settings of each squad, on the entity that the squad is named after.
    ComponentPool<Tuning> tunings_{*this, {"squads"}, [this](Columns<Tuning>& columns) { listTuningColumns(columns); }};
    /// In the order of their names.
    std::vector<Squad> squads_;
    bool mustered_ = false;

    // Kept from one plan to the next only so that a plan allocates nothing.
    std::vector<Member*> engaged_;
    std::vector<Quarry> quarries_;
    std::vector<Pairing> pairings_;
    std::vector<std::pair<Member*, const Quarry*>> shares_;
    std::vector<Fighter> fighters_;
};

} // namespace wits::squad
