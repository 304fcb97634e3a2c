#include "net/wire.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::net {
namespace {

/// A symbol is kept for the life of the process, so a peer's are held short.
constexpr std::size_t longestSymbol = 256;
/// In metres. Well past the world's edge, since a body can be pushed or aim beyond it.
constexpr float furthestPlace = 1e6F;
constexpr std::int64_t latestTime = never.flicks / 16;

} // namespace

std::string otherProtocol(std::uint64_t version) {
    return fmt::format("the protocol versions differ: one end has {} and the other {}",
                       std::min(version, protocolVersion), std::max(version, protocolVersion));
}

WireWriter& WireWriter::byte(std::uint8_t value) {
    bytes.push_back(std::byte{value});
    return *this;
}

WireWriter& WireWriter::count(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) byte(static_cast<std::uint8_t>(value | 0x80U));
    return byte(static_cast<std::uint8_t>(value));
}

WireWriter& WireWriter::real(float value) {
    return raw(std::as_bytes(std::span(&value, 1)));
}

WireWriter& WireWriter::amount(float value) {
    return real(std::isnan(value) ? 0 : std::clamp(value, -largestAmount, largestAmount));
}

WireWriter& WireWriter::place(Vec3 value) {
    for (const float part : {value.x, value.y, value.z})
        real(std::isnan(part) ? 0 : std::clamp(part, -furthestPlace, furthestPlace));
    return *this;
}

WireWriter& WireWriter::time(Duration value) {
    return integer(std::clamp(value.flicks, -latestTime, latestTime));
}

WireWriter& WireWriter::symbol(Symbol value) {
    return text(value.text().substr(0, longestSymbol));
}

WireWriter& WireWriter::raw(ByteView value) {
    bytes.insert(bytes.end(), value.begin(), value.end());
    return *this;
}

void WireReader::require(bool holds) {
    if (holds) return;
    failed_ = true;
    left_ = {};
}

ByteView WireReader::raw(std::size_t size) {
    require(size <= left_.size());
    if (failed_) return {};
    return std::exchange(left_, left_.subspan(size)).first(size);
}

std::uint8_t WireReader::byte() {
    const ByteView one = raw(1);
    return one.empty() ? 0 : static_cast<std::uint8_t>(one[0]);
}

std::uint64_t WireReader::count(std::uint64_t most) {
    std::uint64_t value = 0;
    std::uint8_t part = 0x80;
    for (unsigned shift = 0; shift < 64 && part >= 0x80; shift += 7) {
        part = byte();
        value |= std::uint64_t{part & 0x7FU} << shift;
    }
    require(part < 0x80 && value <= most);
    return failed_ ? 0 : value;
}

float WireReader::real(float most) {
    float value = 0;
    if (const ByteView bits = raw(sizeof value); !failed_) std::memcpy(&value, bits.data(), sizeof value);
    require(std::abs(value) <= most);
    return failed_ ? 0 : value;
}

Vec3 WireReader::place() {
    return {real(furthestPlace), real(furthestPlace), real(furthestPlace)};
}

Duration WireReader::time() {
    return {integer(latestTime)};
}

std::string_view WireReader::text() {
    const ByteView bytes = blob();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Symbol WireReader::symbol() {
    const std::string_view spelling = text();
    require(spelling.size() <= longestSymbol);
    return failed_ || spelling.empty() ? Symbol() : Symbol(spelling);
}

} // namespace wits::net
