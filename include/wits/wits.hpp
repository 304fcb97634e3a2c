// Everything.
#pragma once

#include "wits/catalogue.hpp"
#include "wits/debug_view.hpp"
#include "wits/host.hpp"
#include "wits/inspect.hpp"
#include "wits/mind.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"
#include "wits/steering.hpp"
#include "wits/tactics.hpp"
