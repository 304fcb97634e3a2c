// Everything.
#pragma once

#include "wits/inspect.hpp"
#include "wits/mind.hpp"
#include "wits/scene.hpp"
#include "wits/steering.hpp"
