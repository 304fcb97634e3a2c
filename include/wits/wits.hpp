// Includes the whole base library. Each optional module has its own header: scripts.hpp, net.hpp and threads.hpp.
//
// Everything that these headers declare stays source compatible in later releases, except for the namespace `detail`
// and the types that are declared but not defined. Later releases may append members to structs, values to enumerations
// and alternatives to variants.
#pragma once

#include "wits/axes.hpp"
#include "wits/catalogue.hpp"
#include "wits/debug_view.hpp"
#include "wits/host.hpp"
#include "wits/inspect.hpp"
#include "wits/memory.hpp"
#include "wits/mind.hpp"
#include "wits/playtest.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"
#include "wits/steering.hpp"
#include "wits/tactics.hpp"
