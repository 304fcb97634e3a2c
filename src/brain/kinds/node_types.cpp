#include "brain/kinds/node_types.hpp"

namespace wits::brain {

const Registry& movementKinds() {
    static const Registry kinds = [] {
        Registry all;
        addMoveKinds(all);
        addDutyKinds(all);
        addTacticKinds(all);
        return all;
    }();
    return kinds;
}

const Registry& mindNodeTypes() {
    static const Registry kinds = [] {
        Registry all = movementKinds();
        addFightKinds(all);
        addDeedKinds(all);
        addFacingKinds(all);
        addKnowingKinds(all);
        return all;
    }();
    return kinds;
}

} // namespace wits::brain
