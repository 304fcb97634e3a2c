// Runs a target under libFuzzer. With `--seeds=FOLDER`, the program first writes the target's seeds there.
#include "scene/files.hpp"
#include "target.hpp"

#include <fmt/format.h>

#include <algorithm>

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer gives the declarations.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace wits::fuzz {
namespace {

const Target& theTarget() {
    static const Target made = target();
    return made;
}

void writeSeeds(std::string_view folder) {
    int count = 0;
    for (const Bytes& seed : theTarget().seeds()) {
        const Result<> written = scene::writeFile(fmt::format("{}/seed-{}", folder, ++count), textOf(seed));
        expect(static_cast<bool>(written), written.diagnostics().text());
    }
}

void scramble(Bytes& bytes, std::size_t maxSize) {
    const std::size_t size = std::min(bytes.size(), maxSize);
    bytes.resize(maxSize);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, maxSize));
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    constexpr std::string_view flag = "--seeds=";
    for (const std::string_view argument : std::span(*arguments, *count)) {
        if (argument.starts_with(flag)) writeSeeds(argument.substr(flag.size()));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    theTarget().read(std::as_bytes(std::span(data, size)));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    if (!theTarget().mutate) return LLVMFuzzerMutate(data, size, maxSize);
    const auto room = std::as_writable_bytes(std::span(data, maxSize));
    const auto given = room.first(std::min(size, maxSize));
    Bytes input(given.begin(), given.end());
    Random random(seed);
    theTarget().mutate(input, random, scramble);
    input.resize(std::min(input.size(), maxSize));
    std::ranges::copy(input, room.begin());
    return input.size();
}

} // namespace wits::fuzz
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
