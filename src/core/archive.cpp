#include "core/archive.hpp"

namespace wits::inline core {

// A block is stored as the length of its tag (one byte), the tag, the size of its contents (eight bytes) and the
// contents. The contents are either more blocks or a column, which is a `ColumnType` followed by its cells.

void Archive::require(bool condition, std::string_view problem) {
    if (condition || !loading_ || std::exchange(failed_, true)) return;
    problem_ = problem;
    for (const OpenBlock& block : openBlocks_)
        problem_.append(&block == openBlocks_.data() ? " (in " : "/").append(block.tag);
    if (!openBlocks_.empty()) problem_ += ')';
}

void Archive::reportMissing(std::string_view problem) {
    if (good()) problem_ = problem;
    hasMissing_ = true;
}

template <PlainValue T>
T Archive::streamPlain(T value) {
    if (!loading_) {
        std::memcpy(append(sizeof value), &value, sizeof value);
    } else if (const std::byte* in = take(sizeof value)) {
        if constexpr (std::is_same_v<T, bool>) return *in != std::byte{0};
        std::memcpy(static_cast<void*>(&value), in, sizeof value);
    }
    return value;
}

std::byte* Archive::append(std::size_t size) {
    output_.resize(output_.size() + size);
    return output_.data() + output_.size() - size;
}

bool Archive::enter(std::string_view tag) {
    if (loading_) {
        const auto inner = find(tag);
        if (inner) openBlocks_.push_back({tag, std::exchange(block_, *inner)});
        return inner.has_value();
    }
    streamPlain(static_cast<std::uint8_t>(tag.size()));
    std::memcpy(append(tag.size()), tag.data(), tag.size());
    streamPlain(std::uint64_t{0});
    openBlocks_.push_back({.tag = tag, .start = output_.size()});
    return true;
}

void Archive::leave() {
    const OpenBlock& block = openBlocks_.back();
    if (loading_) {
        block_ = block.outer;
    } else {
        const std::uint64_t size = output_.size() - block.start;
        std::memcpy(output_.data() + block.start - sizeof size, &size, sizeof size);
    }
    openBlocks_.pop_back();
}

std::span<std::byte> Archive::appendCells(ColumnType type, std::size_t count) {
    streamPlain(type);
    const std::size_t size = count * cellSize(type);
    return {append(size), size};
}

std::span<const std::byte> Archive::takeCells(ColumnType type, std::size_t count, ValidRange range) {
    const ColumnType found = streamPlain(type);
    std::span<const std::byte> cells = block_;
    require(cells.size() == std::uint64_t{count} * cellSize(found), "a column does not have one value for each row");
    if (found != type && !failed()) {
        require(convertCells(found, cells, type, converted_), "a column is of another type");
        cells = converted_;
    }
    require(failed() || allInRange(type, cells, range), "it holds an impossible value");
    return failed() ? std::span<const std::byte>() : cells;
}

void Archive::beginStream(ColumnType type) {
    require(streamPlain(type) == type, "a column is of another type");
}

void Archive::endStream() {
    require(block_.empty(), "a column does not have one value for each row");
}

const std::byte* Archive::take(std::size_t size) {
    require(size <= block_.size(), "a block is shorter than its contents");
    if (failed()) return nullptr;
    const std::byte* taken = block_.data();
    block_ = block_.subspan(size);
    return taken;
}

std::optional<std::span<const std::byte>> Archive::find(std::string_view tag) {
    const auto whole = block_;
    std::optional<std::span<const std::byte>> found;
    while (!found && !block_.empty() && !failed()) {
        const auto tagSize = streamPlain(std::uint8_t{0});
        const std::byte* name = take(tagSize);
        const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(streamPlain(std::uint64_t{0}), SIZE_MAX));
        const std::byte* contents = take(size);
        if (!failed() && tagSize == tag.size() && std::memcmp(name, tag.data(), tagSize) == 0)
            found.emplace(contents, size);
    }
    block_ = whole;
    return found;
}

template <class Buffer>
void Archive::streamBuffer(Buffer& buffer) {
    const auto size = streamPlain(static_cast<std::uint32_t>(buffer.size()));
    if (!loading_) {
        if (size > 0) std::memcpy(append(size), buffer.data(), size);
    } else if (const std::byte* in = take(size)) {
        buffer.resize(size);
        if (size > 0) std::memcpy(buffer.data(), in, size);
    }
}

void Archive::stream(std::string& text) {
    streamBuffer(text);
}

void Archive::stream(Bytes& bytes) {
    streamBuffer(bytes);
}

void Archive::stream(Value& value) {
    const auto relocated = [&](auto read) {
        if (relocation != nullptr) (*relocation)(read);
        return read;
    };
    Value next;
    switch (streamPlain(value.type())) {
    case Value::Type::none: break;
    case Value::Type::boolean: next = streamPlain(value.boolean()); break;
    case Value::Type::integer: next = streamPlain(value.integer()); break;
    case Value::Type::number: next = streamPlain(value.number()); break;
    case Value::Type::vector: next = relocated(streamPlain(value.vector())); break;
    case Value::Type::entity:
        next = relocated(streamPlain(value.entity()));
        if (streamPlain(value.isSensed())) next = Value::sensed(next.entity());
        break;
    case Value::Type::text: {
        std::string text(value.text());
        stream(text);
        if (loading_) next = text;
        break;
    }
    default: require(false, "it holds a value of an unknown type");
    }
    if (loading_) value = next;
}

void Archive::stream(Json& json) {
    std::string text = loading_ ? "" : json.dump();
    stream(text);
    if (!loading_ || failed()) return;
    Result<Json> parsed = Json::parse(text);
    require(static_cast<bool>(parsed), "it holds a document that cannot be read");
    if (parsed) json = *std::move(parsed);
}

} // namespace wits::inline core
