#include "model/sense_profile.hpp"

#include "core/geometry.hpp"

namespace wits::inline model {
namespace {

void deriveCones(SenseProfile& profile) {
    const auto halfCosine = [](float degrees) { return degrees >= 360 ? -2 : cosine(radians(degrees / 2)) - 1e-6F; };
    if (!profile.senses.sight) return;
    profile.focusCosine = halfCosine(profile.senses.sight->angle);
    profile.peripheralCosine = halfCosine(profile.senses.sight->peripheralAngle);
}

} // namespace

SenseProfile::SenseProfile(const Preset& preset)
    : senses(preset.senses), memory(preset.memory), engagement(preset.engagement) {
    deriveCones(*this);
}

SenseProfile::SenseProfile(const component::Perceiver::Settings& settings)
    : senses{.sight = settings.sight,
             .hearing = Hearing{.sensitivity = settings.hearingRange / 10,
                                .wallDamp = settings.muffledBy,
                                .aroundCorners = false},
             .touch = std::nullopt},
      memory{.forget = settings.forgetAfter, .forgetSound = settings.forgetAfter, .share = 0},
      interval(settings.updateInterval), keys(settings.keys) {
    deriveCones(*this);
}

Stance SenseProfile::stanceToward(Symbol team, Relation relation, std::span<const Symbol> tags, bool moving) const {
    for (const auto& [when, stance] : engagement.rules) {
        if ((when.team && when.team != team) || when.relation.value_or(relation) != relation) continue;
        if (when.moving.value_or(moving) == moving && (!when.tag || std::ranges::find(tags, when.tag) != tags.end()))
            return stance;
    }
    return relation == Relation::hostile ? Stance::attack : Stance::ignore;
}

bool SenseProfile::mayReactTo(Symbol team, Relation relation) const {
    for (const auto& [when, stance] : engagement.rules) {
        if ((when.team && when.team != team) || when.relation.value_or(relation) != relation) continue;
        if (stance != Stance::ignore || (!when.tag && !when.moving)) return stance != Stance::ignore;
    }
    return relation == Relation::hostile || keys.has_value();
}

} // namespace wits::inline model
