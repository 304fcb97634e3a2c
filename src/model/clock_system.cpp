#include "model/clock_system.hpp"

namespace wits::inline model {

void DayClock::serialize(Archive& archive) {
    if (!archive.loading() && *this == DayClock{}) return;
    archive.section("dayClock", [&] {
        archive.value("anchor", anchor, valid::timestamp);
        archive.value("seconds", secondsAtAnchor, validSeconds);
        archive.value("dayLength", dayLength);
    });
}

void ClockSystem::set(const DayClock& clock) {
    const double change = clock.secondsAt(sim_.now()) - sim_.dayClock.secondsAt(sim_.now());
    sim_.dayClock = clock;
    sim_.systems.clockSet(std::abs(change) >= DayClock::minSkip);
}

double ClockSystem::nextOccurrenceOf(double hours) const {
    const std::int64_t earliest =
        sim_.dayClock.wholeSecondsAt(sim_.now()) - static_cast<std::int64_t>(DayClock::minSkip) + 1;
    return static_cast<double>(earliest + secondOfDay(secondsOfHours(hours) - earliest));
}

void ClockSystem::apply(CommandCall& call) {
    call.dispatch([&](const SetClock& command) {
        set({sim_.now(), nextOccurrenceOf(command.time), command.dayLength.value_or(sim_.dayClock.dayLength)});
        return Rejection();
    });
}

void ClockSystem::attach(const Attachment& attachment) {
    const auto* settings = attachment.as<component::Settings>();
    if (settings == nullptr || !settings->clock) return;
    const std::optional<component::Settings::Clock>& before = sim_.settings.clock;
    const auto& [start, dayLength] = *settings->clock;
    if (sim_.clock.steps == 0) {
        sim_.dayClock = {sim_.now(), static_cast<double>(secondsOfHours(start)), dayLength};
        sim_.systems.clockSet(false);
    } else if (!before || before->start != start) {
        set({sim_.now(), nextOccurrenceOf(start), dayLength});
    } else {
        followDayLength(*settings);
    }
}

void ClockSystem::followDayLength(const component::Settings& next) {
    if (next.clock && next.clock->dayLength != sim_.settings.clock.value_or(component::Settings::Clock{}).dayLength)
        set({sim_.now(), sim_.dayClock.secondsAt(sim_.now()), next.clock->dayLength});
}

} // namespace wits::inline model
