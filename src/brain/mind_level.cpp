// The functions of `Mind` for smart objects, clues and searches.
#include "brain/search_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"

namespace wits {

Status Mind::claim(Symbol tag, float within, Entity smartObject) {
    return impl_->services.objects->claim(*impl_, {tag, within, smartObject});
}

Status Mind::use(Symbol tag, float within, Entity smartObject, float speed, bool hold) {
    return impl_->services.objects->use(*impl_, {tag, within, smartObject, hold},
                                        speed > 0 ? speed : preset().move.walk);
}

void Mind::stopUsing() {
    if (impl_->services.objects->isUsing(impl_->slot, impl_->requestOwner())) impl_->left(impl_->tick.node);
}

bool Mind::restoreClue(const Spot& clue) {
    std::optional<Command> command = impl_->services.clues.commandToRestore(impl_->slot, clue.who);
    if (!command) return false;
    send(*std::move(command));
    return true;
}

std::optional<SearchGoal> Mind::searchGoal() {
    return impl_->services.searches->goalOf(*impl_);
}

} // namespace wits
