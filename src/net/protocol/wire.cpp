#include "net/protocol/wire.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::net {
namespace {

/// A symbol is interned for the life of the process, so those from peers are kept short.
constexpr std::size_t maxSymbolBytes = 256;
/// In metres. It is well past the world's edge, since an agent can be pushed or can aim beyond that.
constexpr float maxCoordinate = 1e6F;
constexpr std::int64_t maxFlicks = never.flicks / 16;

} // namespace

std::string versionMismatchReason(std::uint64_t version) {
    return fmt::format("the protocol versions differ: one end has {} and the other {}",
                       std::min(version, protocolVersion), std::max(version, protocolVersion));
}

WireWriter& WireWriter::byte(std::uint8_t value) {
    bytes.push_back(std::byte{value});
    return *this;
}

WireWriter& WireWriter::varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) byte(static_cast<std::uint8_t>(value | 0x80U));
    return byte(static_cast<std::uint8_t>(value));
}

WireWriter& WireWriter::float32(float value) {
    return raw(std::as_bytes(std::span(&value, 1)));
}

WireWriter& WireWriter::amount(float value) {
    return float32(std::isnan(value) ? 0 : std::clamp(value, -maxAmount, maxAmount));
}

WireWriter& WireWriter::vec3(Vec3 value) {
    for (const float part : {value.x, value.y, value.z})
        float32(std::isnan(part) ? 0 : std::clamp(part, -maxCoordinate, maxCoordinate));
    return *this;
}

WireWriter& WireWriter::time(Duration value) {
    return signedVarint(std::clamp(value.flicks, -maxFlicks, maxFlicks));
}

WireWriter& WireWriter::symbol(Symbol value) {
    return text(value.text().substr(0, maxSymbolBytes));
}

WireWriter& WireWriter::raw(ByteView value) {
    bytes.insert(bytes.end(), value.begin(), value.end());
    return *this;
}

void WireReader::require(bool condition) {
    if (condition) return;
    failed_ = true;
    remaining_ = {};
}

ByteView WireReader::raw(std::size_t size) {
    require(size <= remaining_.size());
    if (failed_) return {};
    return std::exchange(remaining_, remaining_.subspan(size)).first(size);
}

std::uint8_t WireReader::byte() {
    const ByteView one = raw(1);
    return one.empty() ? 0 : static_cast<std::uint8_t>(one[0]);
}

std::uint64_t WireReader::varint(std::uint64_t max) {
    std::uint64_t value = 0;
    std::uint8_t part = 0x80;
    for (unsigned shift = 0; shift < 64 && part >= 0x80; shift += 7) {
        part = byte();
        value |= std::uint64_t{part & 0x7FU} << shift;
    }
    require(part < 0x80 && value <= max);
    return failed_ ? 0 : value;
}

float WireReader::float32(float max) {
    float value = 0;
    if (const ByteView bits = raw(sizeof value); !failed_) std::memcpy(&value, bits.data(), sizeof value);
    require(std::abs(value) <= max);
    return failed_ ? 0 : value;
}

Vec3 WireReader::vec3() {
    return {float32(maxCoordinate), float32(maxCoordinate), float32(maxCoordinate)};
}

Duration WireReader::time() {
    return {signedVarint(maxFlicks)};
}

std::string_view WireReader::text() {
    const ByteView bytes = blob();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Symbol WireReader::symbol() {
    const std::string_view name = text();
    require(name.size() <= maxSymbolBytes);
    return failed_ || name.empty() ? Symbol() : Symbol(name);
}

} // namespace wits::net
