#include "brain/nodes/node_types.hpp"

namespace wits::brain {

const Registry& movementNodeTypes() {
    static const Registry types = [] {
        Registry all;
        addMoveNodes(all);
        addGuardNodes(all);
        addTacticNodes(all);
        return all;
    }();
    return types;
}

const Registry& mindNodeTypes() {
    static const Registry types = [] {
        Registry all = movementNodeTypes();
        addCombatNodes(all);
        addActionNodes(all);
        addFacingNodes(all);
        addConditionNodes(all);
        return all;
    }();
    return types;
}

} // namespace wits::brain
