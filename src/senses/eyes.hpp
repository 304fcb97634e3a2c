#pragma once

#include "core/lazy.hpp"
#include "level/level.hpp"
#include "level/lights.hpp"
#include "level/nearby.hpp"
#include "senses/sensor.hpp"

#include <list>

namespace wits {

/// Sight: distance, cone, ray and light, and the awareness that grows from them. Touch is felt on the same look.
class Eyes {
public:
    Eyes(Stage& stage, const Level& level, const Lights& lights, const Table<Subject>& subjects)
        : stage_(stage), level_(level), lights_(lights), subjects_(subjects) {}

    /// Notes where everyone stands. Call once before a step's looks.
    void survey();
    void look(Sensor& sensor);
    /// Asks the host, in one batch of each, for the rays and the light that these looks may need.
    void askHost(std::span<Sensor* const> lookers);

private:
    /// The visible members of one team. Most looks want few teams, so each is sorted only when first asked for.
    struct Crowd {
        Crowd(Symbol of, bool areDead, bool areAsleep) : team(of), dead(areDead), asleep(areAsleep) {}

        Symbol team;
        /// Bodies that can be found are a crowd of their own, which all look at.
        bool dead = false;
        /// So are sleepers, who need not be listed again on each step.
        bool asleep = false;
        std::vector<Slot> slots{};
        Nearby members{};
        Freshness sorted{};
    };
    struct Candidate {
        const Subject* subject = nullptr;
        std::uint64_t order = 0;
        float distance = 0;
        Relation relation = Relation::hostile;
        Stance stance = Stance::attack;
        bool inFocus = false;
    };
    using Candidates = SmallList<Candidate, 8>;
    /// One look under way.
    struct Look {
        Sensor& sensor;
        const Sight& sight;
        Vec3 position;
        float yaw;
        float seconds;
        /// Most looks find nobody in range, and so never need it.
        std::optional<Vec3> facing{};
        /// Players, and its own target.
        Candidates first{};
        Candidates rest{};
        /// Those that it has spots for and that lie in its cones.
        SmallList<Entity, 8> inCone{};
        SmallList<Candidate, 4> touched{};
    };

    void enlist(std::span<const Subject> subjects, bool asleep);
    [[nodiscard]] Look lookOf(Sensor& sensor) const;
    void gather(Look& look);
    /// Whether `test` passes any of the lines from its eyes to the subject.
    template <class Test>
    bool anyLine(const Look& look, const Subject& subject, Test test) const;
    void consider(Look& look, const Subject& subject, Relation relation, Entity target) const;
    bool examine(Look& look, const Candidate& candidate);
    void notice(const Look& look, const Candidate& candidate, float light);
    void feel(const Look& look, const Candidate& candidate);
    void fade(Sensor& sensor, Spot& spot, float seconds);

    Stage& stage_;
    const Level& level_;
    const Lights& lights_;
    const Table<Subject>& subjects_;
    Sources sources_;
    std::list<Crowd> crowds_;
    std::vector<Ray> rays_;
    std::vector<LightProbe> probes_;
    std::uint64_t sleepersSurveyed_ = 0;
};

} // namespace wits
