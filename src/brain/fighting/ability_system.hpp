#pragma once

#include "brain/fighting/control_system.hpp"
#include "brain/fighting/release.hpp"
#include "brain/fighting/threat_system.hpp"

namespace wits::brain {

/// Times the abilities of NPCs and players: their wind-ups, recoveries, cooldowns and charges. `release` does the rest.
///
/// Brains tick in parallel, so a tick only asks for a cast and changes its own. The system starts the casts after the
/// ticks, and lets them take effect after the move phase.
class AbilitySystem final : public System {
public:
    enum class Stage : std::uint8_t { windUp = 0, recovering = 1, done = 2, interrupted = 3 };

    /// One use of an ability, or the wind-up of a stock attack.
    struct Cast {
        Slot slot = noSlot;
        Symbol ability;
        Entity target;
        /// Where the target was when the wind-up began.
        Vec3 aim;
        combat::Shape area;
        Duration startedAt;
        Duration landsAt;
        /// When the recovery ends, or after that, when the row is dropped if no node has read its result.
        Duration endsAt;
        Stage stage = Stage::windUp;
        /// The node that waits for the result, if any.
        motion::RequestOwner owner = motion::noOwner;
        bool interruptible = true;
        /// Whether its node times it and applies its effect, so that the system only shows it.
        bool timedByNode = false;
        /// Whether it takes effect only once the game has finished the action.
        bool waitsForHost = false;

        [[nodiscard]] bool isActive() const { return stage <= Stage::recovering; }
        /// Returns how far the wind-up has got, from 0 to 1.
        [[nodiscard]] float progressAt(Duration now) const {
            return now >= landsAt ? 1
                                  : (now > startedAt ? toSeconds(now - startedAt) / toSeconds(landsAt - startedAt) : 0);
        }
    };

    AbilitySystem(BrainServices& services, BrainSystem& brains, ControlSystem& control, ThreatSystem& threat);

    // For AI ticks. See the functions of `Mind`.
    [[nodiscard]] Symbol readyAbility(const MindImpl& tick, Symbol name, Entity target) const;
    Status use(MindImpl& tick, Symbol name, Entity target);
    bool telegraph(MindImpl& tick, Symbol action, Duration remaining, Entity target, float radius);
    /// Tells a cast that its node has finished or been aborted.
    void letGo(Slot slot, motion::RequestOwner owner) {
        if (Cast* cast = casts_.find(slot); cast != nullptr && cast->owner == owner) abandon(*cast);
    }
    /// Returns false for an entity that is stunned, unless its wind-up cannot be interrupted.
    [[nodiscard]] bool mayAct(Slot slot) const {
        return !control_.isStunned(slot) || (casts_.has(slot) && !casts_.find(slot)->interruptible);
    }

    [[nodiscard]] const SparseSet<Cast>& casts() const { return casts_; }
    [[nodiscard]] std::span<const Ability> abilitiesOf(Slot slot) const {
        return users_.has(slot) ? users_.find(slot)->abilities : std::span<const Ability>();
    }
    /// Ends an entity's cast, whether or not that can be interrupted.
    void cancel(Slot slot);
    /// Also makes all its abilities ready, and frees it of stuns and slows.
    void reset(Slot slot);

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override { reset(slot); }
    void onSleepChanged(Slot slot) override { cancel(slot); }
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;
    void inspect(Slot slot, Bearing& bearing) const override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    /// The state of an ability that has been used.
    struct Timer {
        Symbol ability;
        Duration readyAt;
        /// The charges that have been used since the last reload.
        int spent = 0;

        friend void serialize(Columns<Timer>& columns) {
            columns.add("ability", &Timer::ability);
            columns.addTimestamp("readyAt", &Timer::readyAt);
            columns.add("spent", &Timer::spent, ValidRange{0, 1e6});
        }
    };

    /// An entity that has abilities.
    struct User {
        Slot slot = noSlot;
        std::vector<Timer> timers;
        /// Its preset or its `player` component owns them.
        std::span<const Ability> abilities;
    };

    struct Choice {
        const Ability* ability = nullptr;
        Spot target;
    };

    static void listCastColumns(Columns<Cast>& columns);

    // Choosing an ability and its target: ability_choice.cpp
    [[nodiscard]] const Ability* find(Slot slot, Symbol name) const;
    [[nodiscard]] bool isReady(Slot slot, const Ability& ability) const;
    [[nodiscard]] Choice choose(const MindImpl& tick, Symbol name, Entity target) const;
    [[nodiscard]] std::optional<Spot> targetByRule(const MindImpl& tick, const Ability& ability) const;
    [[nodiscard]] std::optional<Spot> chooseEnemy(const MindImpl& tick, const Ability& ability) const;
    [[nodiscard]] bool isWorthUsingOn(const MindImpl& tick, const Ability& ability, const Spot& enemy) const;
    static float rangeOf(const MindImpl& user, const Ability& ability, Entity target);
    static bool isInRange(const MindImpl& user, const Ability& ability, const Spot& target);
    static Cast castOf(const MindImpl& user, const Ability& ability, const Spot& target);
    static combat::Shape areaOf(const MindImpl& user, const Ability& ability, const Spot& target);

    // Casts: ability_system.cpp
    [[nodiscard]] MindImpl contextOf(Slot slot);
    void start(const Cast& cast);
    /// Returns whether the cast is still needed.
    bool advance(Cast& cast);
    void land(Cast& cast, const Ability& ability);
    void abandon(Cast& cast);
    /// Stops a wind-up from outside, and starts the ability's cooldown.
    void interrupt(Cast& cast);
    void startCooldown(Slot slot, const Ability& ability, bool spendsCharge);
    void freeBody(Slot slot);

    // Commands and effects: ability_effects.cpp
    Rejection useByCommand(const UseAbility& command, const CommandCall& call);
    void applyEffects();
    void spawnFor(Slot user, const Ability& ability, Vec3 position);

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    ControlSystem& control_;
    ThreatSystem& threat_;
    ComponentPool<User> users_;
    ComponentPool<Cast> casts_;
    std::vector<Cast> starting_;
    JobOutput<Cast> startingOutput_;
    /// The entities whose wind-ups could be interrupted before this step's ticks, which may change the casts
    /// themselves.
    std::vector<Slot> interruptibleCasters_;
};

} // namespace wits::brain
