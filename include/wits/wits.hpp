// The base library. Each optional part has a header of its own: scripts.hpp, net.hpp and threads.hpp.
//
// What these headers declare is supported in every later release, except for the namespace `detail` and the types that
// they name without defining. Structs may gain members at their end, and enumerations and variants may gain kinds.
#pragma once

#include "wits/axes.hpp"
#include "wits/catalogue.hpp"
#include "wits/debug_view.hpp"
#include "wits/host.hpp"
#include "wits/inspect.hpp"
#include "wits/mind.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"
#include "wits/steering.hpp"
#include "wits/tactics.hpp"
