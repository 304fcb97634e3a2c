#pragma once

#include "core/lazy.hpp"
#include "wits/components.hpp"

#include <string>

namespace wits {

namespace level {
class LevelGeometry;
}

/// The contents of a `level_chunk` component. Worlds and threads share it, so what is derived from it is built lazily.
struct detail::ChunkData {
    explicit ChunkData(Navigation level) : navigation(std::move(level)) {}

    const Navigation navigation;

    /// The component as JSON, which is its form in snapshots. See `textOf`.
    mutable std::string text;
    mutable LazyFlag hasText;

    /// See `nav::geometryOf`.
    mutable std::shared_ptr<const level::LevelGeometry> geometry;
    mutable LazyFlag hasGeometry;
};

inline namespace model {

/// Returns the JSON text of a chunk that is not empty. It lives as long as the chunk's data.
const std::string& textOf(const component::LevelChunk& chunk);

} // namespace model
} // namespace wits
