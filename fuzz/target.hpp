// A fuzz target is one reader, and some good inputs to start from. Each file of targets/ defines `target` and becomes a
// program: libFuzzer's with the `fuzz` preset, and otherwise a test that runs the seeds and a few mutations of them.
#pragma once

#include "core/random.hpp"

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wits::fuzz {

using Bytes = std::vector<std::byte>;
using Input = std::span<const std::byte>;

/// The driver's generic byte mutator. It leaves at most `maxSize` bytes, and `maxSize` is at least 1.
using Scramble = std::function<void(Bytes& bytes, std::size_t maxSize)>;

struct Target {
    /// Made from the examples and the code, so that they are never out of date. `read` must accept each one.
    std::function<std::vector<Bytes>()> seeds;
    /// Returns whether the reader accepted the input. A finding is a crash, a hang or a failed `expect`.
    std::function<bool(Input)> read;
    /// A structure-aware mutator, for formats that random changes would only break. Without it, the whole input is
    /// mutated as bytes.
    std::function<void(Bytes& input, Random& random, const Scramble& scramble)> mutate;
};

Target target();

/// Ends the program with a finding, unless `holds`.
void expect(bool holds, std::string_view promise);

std::string sourcePath(const std::string& relative);
Bytes contentsOf(const std::string& path);

template <class List>
const auto& anyOf(const List& list, Random& random) {
    return list[random.below(static_cast<std::uint32_t>(list.size()))];
}

inline std::string_view textOf(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

inline Bytes bytesOf(std::string_view text) {
    const Input bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

} // namespace wits::fuzz
