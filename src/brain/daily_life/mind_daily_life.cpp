// The functions of `Mind` for the clock, schedules, needs and conversations.
#include "brain/daily_life/conversation_system.hpp"
#include "brain/daily_life/need_system.hpp"
#include "brain/daily_life/schedule_system.hpp"
#include "model/field_tables.hpp"

namespace wits {

double Mind::timeOfDay() const {
    return impl_->services.sim.dayClock.hoursAt(now());
}

Status Mind::followSchedule(float speed) {
    const float walk = speed > 0 ? std::min(speed, static_cast<float>(speedBounds.most)) : preset().move.walk;
    return impl_->services.schedules->follow(*impl_, walk);
}

Symbol Mind::activity() const {
    return impl_->services.schedules->activityOf(impl_->slot);
}

float Mind::need(Symbol name) const {
    return impl_->services.needs->levelOf(impl_->slot, name);
}

Entity Mind::objectForNeeds(float within) const {
    return within >= 0 ? impl_->services.needs->chooseObject(impl_->slot, std::min(within, worldExtent)) : Entity{};
}

Status Mind::converse() {
    return impl_->services.conversations->converse(*impl_);
}

} // namespace wits
