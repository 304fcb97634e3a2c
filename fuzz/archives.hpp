// What the targets that read archives share.
#pragma once

#include "support/blocks.hpp"
#include "target.hpp"
#include "wits/world.hpp"

namespace wits::fuzz {

/// Changes one to three blocks, and keeps the tree of them whole. `input` starts with a byte of the target's own.
void mutateArchive(Bytes& input, Random& random, const Scramble& scramble);

Bytes withFirstByte(unsigned first, Bytes rest);

/// Steps a world that has taken in an input, gives it commands and asks it what a game would.
void exercise(World& world, std::uint64_t seed);

void expectFinite(const World& world);

} // namespace wits::fuzz
