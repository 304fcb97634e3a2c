// An archive parsed into a tree of blocks, so that tests can corrupt it.
#pragma once

#include "core/column_types.hpp"
#include "core/file_header.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>

namespace wits {

inline constexpr std::size_t envelopeBytes = 32;

struct Block {
    std::string tag;
    /// A block has either bytes or nested blocks.
    Bytes bytes{};
    std::vector<Block> blocks{};

    static Block of(std::span<const std::byte> contents, std::string tag = {}, int depth = 0) {
        Block block{std::move(tag)};
        for (std::span<const std::byte> left = contents; !left.empty();) {
            const auto tagSize = static_cast<std::size_t>(left[0]);
            std::uint64_t size = UINT64_MAX;
            if (left.size() >= tagSize + 9) std::memcpy(&size, &left[1 + tagSize], sizeof size);
            const bool fits = size != UINT64_MAX && size <= left.size() - tagSize - 9 && tagSize > 0 && depth < 16;
            const std::string name(reinterpret_cast<const char*>(left.data() + 1), fits ? tagSize : 0);
            if (!fits || !std::ranges::all_of(name, [](char letter) { return letter >= 'A'; }))
                return {block.tag, {contents.begin(), contents.end()}};
            block.blocks.push_back(of(left.subspan(tagSize + 9, size), name, depth + 1));
            left = left.subspan(tagSize + 9 + size);
        }
        return block;
    }

    static Block ofFile(std::span<const std::byte> file) { return of(file.subspan(envelopeBytes)); }

    [[nodiscard]] Bytes contents() const {
        Bytes all = bytes;
        const auto append = [&](std::span<const std::byte> more) { all.insert(all.end(), more.begin(), more.end()); };
        for (const Block& block : blocks) {
            const Bytes inner = block.contents();
            const std::uint64_t size = inner.size();
            all.push_back(static_cast<std::byte>(block.tag.size()));
            append(std::as_bytes(std::span(block.tag)));
            append(std::as_bytes(std::span(&size, 1)));
            append(inner);
        }
        return all;
    }

    /// `code` is the format's four letters.
    [[nodiscard]] Bytes asFile(std::string_view code) const { return wrapFile({code, {}, 1}, contents()); }

    /// Returns the block at a path such as `brains/round/next`.
    Block& at(std::string_view path) {
        const std::size_t slash = path.find('/');
        const auto found = std::ranges::find(blocks, path.substr(0, slash), &Block::tag);
        if (found == blocks.end()) throw std::out_of_range(std::string(path));
        return slash == std::string_view::npos ? *found : found->at(path.substr(slash + 1));
    }

    /// Calls `visit(block, path)` for every nested block, at any depth.
    template <class Visit>
    void forEach(Visit visit, const std::string& path = {}) {
        for (Block& block : blocks) {
            visit(block, path + block.tag);
            block.forEach(visit, path + block.tag + "/");
        }
    }

    // The functions below apply to a block that is a column.
    [[nodiscard]] ColumnType type() const {
        return bytes.empty() ? ColumnType::bytes : static_cast<ColumnType>(bytes[0]);
    }
    /// Returns the size of one number in bytes (a vector is three numbers), or 0 if the column holds no numbers.
    [[nodiscard]] std::size_t numberSize() const {
        return type() == ColumnType::vector ? sizeof(float) : cellSize(type());
    }
    [[nodiscard]] std::size_t numbers() const { return numberSize() > 0 ? (bytes.size() - 1) / numberSize() : 0; }

    template <class T>
    void set(std::size_t index, T number) {
        std::memcpy(&bytes.at(1 + index * numberSize()), &number, std::min(sizeof number, numberSize()));
    }

    template <PlainValue T>
    void assign(const std::vector<T>& cells) {
        const auto given = std::as_bytes(std::span(cells));
        bytes.assign(given.begin(), given.end());
        bytes.insert(bytes.begin(), static_cast<std::byte>(columnTypeOf<T>()));
    }

    /// Returns the bit patterns of edge cases for this column's type, both in and out of its range.
    [[nodiscard]] std::vector<std::uint64_t> extremes() const {
        if (type() == ColumnType::boolean) return {0, 1};
        if (type() == ColumnType::duration) {
            const auto bits = [](Duration time, int more = 0) {
                return static_cast<std::uint64_t>(time.flicks + more);
            };
            return {0,
                    1,
                    bits(distantPast),
                    bits(distantPast, 1),
                    bits(Duration{} - distantPast),
                    bits(never, -1),
                    bits(never),
                    INT64_MAX};
        }
        if (type() != ColumnType::f32 && type() != ColumnType::vector)
            return {0, 1, 2, 3, 13, UINT64_MAX, UINT64_MAX >> (65 - 8 * std::max<std::size_t>(1, numberSize()))};
        std::vector<std::uint64_t> all;
        for (const float number : {0.F, 1e-40F, -2.F, 4e6F, -4e6F, 1e8F, 1e10F, 1e30F, INFINITY, NAN})
            all.push_back(std::bit_cast<std::uint32_t>(number));
        return all;
    }
};

/// Returns the columns in which two snapshots differ, to explain why their hashes differ.
inline std::string differingColumns(const Bytes& one, const Bytes& other) {
    Block theirs = Block::ofFile(other);
    std::string paths;
    Block::ofFile(one).forEach([&](const Block& block, const std::string& path) {
        if (block.bytes != theirs.at(path).bytes) paths += " " + path;
    });
    return paths;
}

} // namespace wits
