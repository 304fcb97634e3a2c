#include "brain/kinds/kinds.hpp"

namespace wits {

const Registry& movementKinds() {
    static const Registry kinds = [] {
        Registry all;
        addMoveKinds(all);
        addDutyKinds(all);
        return all;
    }();
    return kinds;
}

const Registry& mindKinds() {
    static const Registry kinds = [] {
        Registry all = movementKinds();
        addFacingKinds(all);
        addKnowingKinds(all);
        return all;
    }();
    return kinds;
}

} // namespace wits
