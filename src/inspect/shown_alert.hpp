#pragma once

#include "wits/bearing.hpp"

#include <algorithm>

namespace wits::inspect {

/// Returns the alert level that gives a label its colour. Perception can run ahead of the brain or fade before it, so
/// the level is kept within what the name of a well-known state says.
inline float shownAlert(const Bearing& bearing) {
    const std::string_view state = bearing.state.text();
    if (state == "chase" || state == "attack" || state == "flee") return 1;
    if (state == "suspicious" || state == "search" || state == "investigate") return 0.5F;
    return state == "patrol" || state == "idle" || state == "return" ? std::min(bearing.alert, 0.99F) : bearing.alert;
}

} // namespace wits::inspect
