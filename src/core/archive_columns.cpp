// The kinds of column that `Archive` handles without knowing their C++ type.
#include "core/archive.hpp"

#include <unordered_map>

namespace wits::inline core {
namespace {

/// Assigns indices to texts in order of first appearance.
class TextIndex {
public:
    /// Returns the index of `text`, and appends it to `texts` if it is new.
    std::uint32_t indexOf(std::string_view text, std::vector<std::string>& texts) {
        const auto address = reinterpret_cast<std::uintptr_t>(text.data());
        CacheEntry& cached = cache_[(address * 0x9e3779b97f4a7c15U) >> 59U];
        if (cached.textIndex != UINT32_MAX && cached.address == address) return cached.textIndex;
        const auto [found, isNew] = indices_.try_emplace(text, static_cast<std::uint32_t>(texts.size()));
        if (isNew) texts.emplace_back(text);
        cached = {address, found->second};
        return cached.textIndex;
    }

private:
    /// An entry in a cache keyed by address. Most rows point at the same characters, so a long text need not be hashed
    /// again.
    struct CacheEntry {
        std::uintptr_t address = 0;
        std::uint32_t textIndex = UINT32_MAX;
    };

    std::array<CacheEntry, 32> cache_;
    std::unordered_map<std::string_view, std::uint32_t> indices_;
};

/// Calls `copy(size)` with the size of a cell as a constant, so that the compiler inlines each copy.
template <class Copy>
void withCellSize(ColumnType type, Copy copy) {
    switch (cellSize(type)) {
    case 1: return copy(std::integral_constant<std::size_t, 1>());
    case 4: return copy(std::integral_constant<std::size_t, 4>());
    case 8: return copy(std::integral_constant<std::size_t, 8>());
    case sizeof(Vec3): return copy(std::integral_constant<std::size_t, sizeof(Vec3)>());
    default: return copy(cellSize(type));
    }
}

} // namespace

void UntypedColumns::addTimestampAt(const char* tag, std::size_t tagSize, std::size_t offset) {
    addAt<Duration>(tag, tagSize, offset, &valid::timestamp);
    if (archive_.timeShift == Duration{} || !archive_.loading() || archive_.failed()) return;
    const Cells timestamps = cells_.membersAt(offset);
    for (std::size_t index = 0; index < timestamps.size(); ++index) {
        auto& timestamp = timestamps.as<Duration>(index);
        if (timestamp > distantPast && timestamp < never)
            timestamp = std::clamp(timestamp + archive_.timeShift, distantPast, never);
    }
}

bool Archive::enterColumn(std::string_view tag, const Cells& cells) {
    return (cells.size() > 0 || !onWire()) && enter(tag);
}

void Archive::plainColumn(std::string_view tag, ColumnType type, const Cells& cells, const ColumnRange& range) {
    if (!enterColumn(tag, cells)) return;
    const ValidRange valid = range.value_or(valid::defaultFor(type));
    if (loading_) {
        const std::span<const std::byte> in = takeCells(type, cells.size(), valid);
        withCellSize(type, [in, cells](auto size) {
            for (std::size_t index = 0; index < in.size() / size; ++index)
                std::memcpy(cells[index], in.data() + index * size, size);
        });
    } else {
        const std::span<std::byte> out = appendCells(type, cells.size());
        withCellSize(type, [out, cells](auto size) {
            for (std::size_t index = 0; index < cells.size(); ++index)
                std::memcpy(out.data() + index * size, cells[index], size);
        });
        // Clamping keeps all output loadable, so a peer cannot be tricked into sending data that gets it disconnected.
        if (!hashing()) clampToRange(type, out, valid);
    }
    for (std::size_t index = 0; relocation != nullptr && index < cells.size(); ++index) {
        if (type == ColumnType::entity) (*relocation)(cells.as<Entity>(index));
        if (valid.isPosition) (*relocation)(cells.as<Vec3>(index));
    }
    leave();
}

void Archive::symbolColumn(std::string_view tag, const Cells& cells) {
    if (!enterColumn(tag, cells)) return;
    dictionaryColumn(
        cells.size(), [&](std::size_t index) -> Symbol& { return cells.as<Symbol>(index); }, &Symbol::text,
        [](std::string_view text) { return Symbol(text); });
    leave();
}

Archive::Dictionary Archive::dictionary(std::size_t count, FunctionRef<std::string_view(std::size_t)> textAt) {
    Dictionary column{{}, std::vector<std::uint32_t>(count)};
    TextIndex known;
    for (std::size_t index = 0; index < count && !loading_; ++index)
        column.choices[index] = known.indexOf(textAt(index), column.texts);
    value("texts", column.texts);
    plainColumn("choices", columnTypeOf<std::uint32_t>(), Cells(column.choices.data(), count), {});
    if (!loading_ || failed()) return {};
    const auto isHeld = [&](std::uint32_t choice) { return choice < column.texts.size(); };
    require(std::ranges::all_of(column.choices, isHeld), "it names a value that it does not hold");
    return failed() ? Dictionary{} : std::move(column);
}

std::size_t Archive::listSizes(std::vector<std::uint32_t>& sizes, std::size_t itemSize) {
    // No item takes anywhere near this many times its stored size in memory. The bound keeps a small file from causing
    // a large allocation.
    constexpr std::size_t maxExpansion = 64;
    plainColumn("sizes", columnTypeOf<std::uint32_t>(), Cells(sizes.data(), sizes.size()), {});
    std::uint64_t total = 0; // A forged sum must not wrap on a 32-bit target.
    for (const std::uint32_t size : sizes) total += size;
    require(total <= std::uint64_t{block_.size()} * maxExpansion / std::max(itemSize, maxExpansion),
            "a list is longer than its data");
    return static_cast<std::size_t>(total);
}

} // namespace wits::inline core
