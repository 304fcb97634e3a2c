#include "brain/nodes/node_types.hpp"

namespace wits::brain {

Registry movementNodeTypes() {
    Registry all;
    addMoveNodes(all);
    addGuardNodes(all);
    addSearchNodes(all);
    addObjectNodes(all);
    addTacticNodes(all);
    addCoverMoveNodes(all);
    addDailyLifeMoveNodes(all);
    return all;
}

Registry mindNodeTypes() {
    Registry all = movementNodeTypes();
    addCombatNodes(all);
    addActionNodes(all);
    addFacingNodes(all);
    addConditionNodes(all);
    addCoverNodes(all);
    addQueryNodes(all);
    addDailyLifeNodes(all);
    return all;
}

} // namespace wits::brain
