#pragma once

#include "nav/nav_provider.hpp"
#include "senses/sensor.hpp"

namespace wits::senses {

/// Hearing. A noise is carried to its listeners in the step that it is made, so none can fall between two looks.
class Ears {
public:
    Ears(SimContext& sim, const level::Level& level, nav::NavProvider* nav) : sim_(sim), level_(level), nav_(nav) {
        way_.points.reserve(256);
    }

    /// Call once before a step's noises.
    void renewBudget() { budget_ = sim_.settings.noiseBudget; }
    /// Answers whether it was heard.
    bool carry(const Sound& sound, Sensor& sensor);
    /// Adds the ray that `carry` will start with, if it will.
    void listRay(const Sound& sound, const Sensor& sensor, std::vector<Ray>& rays) const;

private:
    [[nodiscard]] bool heeds(const Sensor& sensor, const Sound& sound) const;
    float strengthAt(Vec3 listener, const Hearing& hearing, const Sound& sound);
    /// Infinity if there is no open way, or no budget left to look for one.
    float lengthRoundCorners(Vec3 from, Vec3 to);
    void hear(Sensor& sensor, const Sound& sound, float strength);

    SimContext& sim_;
    const level::Level& level_;
    nav::NavProvider* nav_;
    SourceNames sources_;
    nav::PathResult way_;
    std::int64_t budget_ = 0;
};

} // namespace wits::senses
