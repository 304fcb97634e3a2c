#include "senses/sensor.hpp"

namespace wits {
namespace {

void deriveCones(SenseProfile& profile) {
    const auto halfCosine = [](float degrees) { return degrees >= 360 ? -2 : cosine(radians(degrees / 2)) - 1e-6F; };
    if (!profile.senses.sight) return;
    profile.focusCosine = halfCosine(profile.senses.sight->angle);
    profile.peripheralCosine = halfCosine(profile.senses.sight->peripheralAngle);
}

} // namespace

SenseProfile::SenseProfile(const Preset& preset) : senses(preset.senses), memory(preset.memory) {
    deriveCones(*this);
}

SenseProfile::SenseProfile(const component::Perceiver::Settings& settings)
    : senses{.sight = settings.sight,
             .hearing = Hearing{.sensitivity = settings.hearingRange / 10, .wallDamp = settings.muffledBy}},
      memory{.forget = settings.forgetAfter, .forgetSound = settings.forgetAfter}, interval(settings.updateInterval),
      keys(settings.keys) {
    deriveCones(*this);
}

const Spot* Sensor::nearestEnemy(Vec3 position) const {
    const Spot* nearest = nullptr;
    for (const Spot& spot : spots) {
        if (!spot.inSight() || spot.relation != Relation::hostile) continue;
        if (nearest == nullptr ||
            lengthSquared(spot.position - position) < lengthSquared(nearest->position - position)) {
            nearest = &spot;
        }
    }
    return nearest;
}

void visit(Columns<Spot>& columns) {
    columns.add("who", &Spot::who);
    columns.add("position", &Spot::position);
    columns.add("velocity", &Spot::velocity);
    columns.add("source", &Spot::source);
    columns.addMoment("time", &Spot::time);
    columns.addMoment("seenAt", &Spot::seenAt);
    columns.addMoment("until", &Spot::until);
    columns.add("strength", &Spot::strength);
    columns.add("awareness", &Spot::awareness);
    columns.add("relation", &Spot::relation);
    columns.add("player", &Spot::player);
    columns.add("sighting", &Spot::sighting);
    columns.add("inView", &Spot::inView);
    columns.add("inFocus", &Spot::inFocus);
    columns.add("alarming", &Spot::alarming);
    columns.add("dealtWith", &Spot::dealtWith);
}

void visit(Columns<Sensor>& columns) {
    columns.add("active", &Sensor::active);
    columns.addMoment("nextLook", &Sensor::nextLook);
    columns.addMoment("lastLook", &Sensor::lastLook);
    columns.add("turn", &Sensor::turn);
    columns.addMoment("noiseTime", &Sensor::noiseTime);
    columns.add("noisePosition", &Sensor::noisePosition);
    columns.add("spots", &Sensor::spots);
}

void visit(Columns<Subject>& columns) {
    columns.addMoment("nextFootstep", &Subject::nextFootstep);
}

void visit(Columns<Sound>& columns) {
    columns.add("position", &Sound::position);
    columns.add("radius", &Sound::radius);
    columns.add("kind", &Sound::kind);
    columns.add("by", &Sound::by);
    columns.add("team", &Sound::team);
    columns.add("alarming", &Sound::alarming);
    columns.addMoment("time", &Sound::time);
}

} // namespace wits
