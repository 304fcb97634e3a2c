// Lists the columns of a snapshot without the code that loads them, so that a test can tell whether any is dropped.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>

namespace wits {

/// The contents of each column, by the tags of its blocks with slashes between them.
using SnapshotColumns = std::map<std::string, std::string>;

/// Adds the columns in `bytes`, and returns false if those are not a list of blocks.
inline bool addBlocks(std::string_view bytes, const std::string& path, SnapshotColumns& columns) {
    std::map<std::string_view, std::string_view> blocks;
    while (!bytes.empty()) {
        std::uint64_t size = 0;
        const std::size_t tagSize = static_cast<unsigned char>(bytes.front());
        const std::size_t start = 1 + tagSize + sizeof size;
        if (tagSize == 0 || bytes.size() < start || std::isalpha(static_cast<unsigned char>(bytes[1])) == 0)
            return false;
        std::memcpy(&size, &bytes[1 + tagSize], sizeof size);
        if (size > bytes.size() - start) return false;
        blocks[bytes.substr(1, tagSize)] = bytes.substr(start, size);
        bytes.remove_prefix(start + size);
    }
    for (const auto& [tag, contents] : blocks) {
        const std::string inner = path + "/" + std::string(tag);
        if (!addBlocks(contents, inner, columns)) columns[inner] = contents;
    }
    return true;
}

inline SnapshotColumns columnsOf(std::span<const std::byte> snapshot) {
    constexpr std::size_t headerSize = 32;
    SnapshotColumns columns;
    addBlocks(std::string_view(reinterpret_cast<const char*>(snapshot.data()), snapshot.size()).substr(headerSize), {},
              columns);
    return columns;
}

} // namespace wits
