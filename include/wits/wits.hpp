// Everything.
#pragma once

#include "wits/catalogue.hpp"
#include "wits/inspect.hpp"
#include "wits/mind.hpp"
#include "wits/scene.hpp"
#include "wits/steering.hpp"
