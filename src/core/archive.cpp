#include "core/archive.hpp"

namespace wits {

// A block is the length of its tag (one byte), the tag, the size of its contents (eight bytes) and the contents.

void Archive::require(bool holds, std::string_view problem) {
    if (!holds && loading_ && !failed()) problem_ = problem;
}

void Archive::requireSane(float number) {
    require(!std::isnan(number), "it holds a number that is not one");
}

void Archive::requireSane(Vec3 vector) {
    require(dot(vector, vector) < 1e14F, "it holds an impossible position");
}

std::byte* Archive::append(std::size_t size) {
    saved_.resize(saved_.size() + size);
    return saved_.data() + saved_.size() - size;
}

std::size_t Archive::open(std::string_view tag) {
    streamed(static_cast<std::uint8_t>(tag.size()));
    std::memcpy(append(tag.size()), tag.data(), tag.size());
    streamed(std::uint64_t{0});
    return saved_.size();
}

void Archive::close(std::size_t start) {
    const std::uint64_t size = saved_.size() - start;
    std::memcpy(saved_.data() + start - sizeof size, &size, sizeof size);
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
        const auto tagSize = streamed(std::uint8_t{0});
        const std::byte* name = take(tagSize);
        const auto size = static_cast<std::size_t>(streamed(std::uint64_t{0}));
        const std::byte* contents = take(size);
        if (!failed() && tagSize == tag.size() && std::memcmp(name, tag.data(), tagSize) == 0)
            found.emplace(contents, size);
    }
    block_ = whole;
    return found;
}

template <class Buffer>
void Archive::streamBuffer(Buffer& buffer) {
    const auto size = streamed(static_cast<std::uint32_t>(buffer.size()));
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
    Value next;
    switch (streamed(value.type())) {
    case Value::Type::none: break;
    case Value::Type::boolean: next = streamed(value.boolean()); break;
    case Value::Type::integer: next = streamed(value.integer()); break;
    case Value::Type::number: next = streamed(value.number()); break;
    case Value::Type::vector: next = streamed(value.vector()); break;
    case Value::Type::entity:
        next = streamed(value.entity());
        if (streamed(value.isSensed())) next = Value::sensed(next.entity());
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

} // namespace wits
