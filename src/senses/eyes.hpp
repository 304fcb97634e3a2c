#pragma once

#include "level/level.hpp"
#include "level/light_system.hpp"
#include "senses/lineup.hpp"

namespace wits::senses {

/// Sight: distance, cone, ray and light, and the awareness that grows from them. Touch is felt on the same look.
class Eyes {
public:
    Eyes(SimContext& sim, const level::Level& level, const level::LightSystem& lights,
         const SparseSet<StimulusSource>& stimulusSources)
        : sim_(sim), level_(level), lights_(lights), stimulusSources_(stimulusSources), lineup_(sim, stimulusSources) {}

    /// Notes where everyone stands. Call once before a step's looks.
    void survey() { lineup_.survey(); }
    void look(Sensor& sensor);
    /// Asks the host, in one batch of each, for the rays and the light that these looks may need.
    void askHost(std::span<Sensor* const> lookers);

private:
    /// Where someone stands in a look.
    struct Glance {
        /// In its crowd.
        std::uint32_t place;
        float distance;
        bool inFocus;
        bool inCone;
        bool inTouch;
    };
    struct Candidate {
        std::uint64_t order = 0;
        Slot slot = noSlot;
        float distance = 0;
        Relation relation = Relation::hostile;
        Stance stance = Stance::attack;
        bool inFocus = false;
    };
    using Candidates = FixedVector<Candidate, 8>;
    /// One look under way.
    struct Look {
        Sensor& sensor;
        const Sight& sight;
        Vec3 position;
        float yaw;
        float seconds;
        /// Most looks find nobody in range, and so never need it.
        std::optional<Vec3> facing{};
        Entity target{};
        /// Players, and its own target.
        Candidates first{};
        Candidates rest{};
        /// Those that it has spots for and that lie in its cones.
        FixedVector<Entity, 8> inCone{};
        FixedVector<Candidate, 4> touched{};
    };

    [[nodiscard]] Look lookOf(Sensor& sensor) const;
    void gather(Look& look);
    /// Whether `test` passes any of the lines from its eyes to the subject.
    template <class Test>
    bool anyLine(const Look& look, const StimulusSource& subject, Test test) const;
    void gather(Look& look, const Crowd& crowd, Relation relation) const;
    void sift(Look& look, const Crowd& crowd, Relation relation, std::span<Glance> inRange) const;
    void consider(Look& look, const Crowd& crowd, Relation relation, const Glance& glance) const;
    bool examine(Look& look, const Candidate& candidate);
    void notice(const Look& look, const Candidate& candidate, float light);
    void feel(const Look& look, const Candidate& candidate);
    void fade(Sensor& sensor, Spot& spot, float seconds);

    SimContext& sim_;
    const level::Level& level_;
    const level::LightSystem& lights_;
    const SparseSet<StimulusSource>& stimulusSources_;
    SourceNames sources_;
    Lineup lineup_;
    std::vector<Ray> rays_;
    std::vector<LightProbe> probes_;
};

} // namespace wits::senses
