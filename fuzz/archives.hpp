// Helpers for the fuzz targets that read archives.
#pragma once

#include "support/blocks.hpp"
#include "target.hpp"
#include "wits/world.hpp"

namespace wits::fuzz {

/// Mutates one to three blocks, and keeps the block structure valid. The first byte of `input` belongs to the target.
void mutateArchive(Bytes& input, Random& random, const Scramble& scramble);

Bytes withFirstByte(unsigned first, Bytes rest);

/// Steps a world that has loaded an input, and sends it commands and queries as a game would.
void exercise(World& world, std::uint64_t seed);

void expectFinite(const World& world);

} // namespace wits::fuzz
