// Runs a target without libFuzzer: on its seeds and a fixed series of their mutations.
//
// usage: PROGRAM [MUTATIONS [FIRST]]   runs that many, from that one on
//        PROGRAM FILE...               runs findings again
#include "target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace wits::fuzz {
namespace {

Bytes mutationOf(const Target& target, const std::vector<Bytes>& seeds, std::uint64_t number) {
    Random random(number);
    const auto below = [&](std::size_t count) { return random.below(static_cast<std::uint32_t>(count)); };
    const Scramble scramble = [&](Bytes& bytes, std::size_t maxSize) {
        if (bytes.empty() || below(8) == 0) bytes.resize(1 + below(std::min(maxSize, bytes.size() + 8)));
        bytes[below(bytes.size())] ^= static_cast<std::byte>(below(2) == 0 ? 1U << below(8) : below(256));
    };
    Bytes input = seeds[number % seeds.size()];
    if (target.mutate) {
        target.mutate(input, random, scramble);
    } else {
        scramble(input, input.size() + 8);
    }
    return input;
}

void runSeeds(const Target& target, std::uint64_t mutations, std::uint64_t first) {
    const std::vector<Bytes> seeds = target.seeds();
    expect(!seeds.empty(), "a target has seeds");
    for (std::size_t index = 0; index < seeds.size(); ++index)
        expect(target.read(seeds[index]), fmt::format("seed {} is accepted", index + 1));
    std::uint64_t accepted = 0;
    for (std::uint64_t number = first; number < first + mutations; ++number) {
        fmt::print(stderr, "\rMutation {} ", number);
        accepted += target.read(mutationOf(target, seeds, number)) ? 1 : 0;
    }
    fmt::print(stderr, "\rAccepted {} seeds, and {} of {} mutations.\n", seeds.size(), accepted, mutations);
}

void run(const std::vector<std::string>& arguments) {
    const auto isDigit = [](unsigned char letter) { return std::isdigit(letter) != 0; };
    const auto number = [&](std::size_t at, std::uint64_t otherwise) {
        return at < arguments.size() ? std::stoull(arguments[at]) : otherwise;
    };
    const Target made = target();
    if (arguments.empty() || std::ranges::all_of(arguments[0], isDigit)) {
        runSeeds(made, number(0, 300), number(1, 0));
        return;
    }
    for (const std::string& file : arguments)
        fmt::print("{} is {}.\n", file, made.read(contentsOf(file)) ? "accepted" : "refused");
}

} // namespace
} // namespace wits::fuzz

int main(int count, char** arguments) {
    wits::fuzz::run({arguments + 1, arguments + count});
}
