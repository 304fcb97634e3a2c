#pragma once

#include "core/field_pass.hpp"

namespace wits::scene {

/// Lets the `level_chunk` components that `pass` reads name level files, relative to `folder`.
void readChunkFilesIn(FieldPass& pass, const std::string& folder);

} // namespace wits::scene
