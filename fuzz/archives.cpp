#include "archives.hpp"

#include "wits/inspect.hpp"

namespace wits::fuzz {
namespace {

void mutateNumbers(Block& column, Random& random, const Scramble& scramble) {
    const auto anyIndex = [&] { return random.below(static_cast<std::uint32_t>(column.numbers())); };
    const std::vector<std::uint64_t> extremes = column.extremes();
    std::uint64_t bits = anyOf(extremes, random);
    if (random.below(2) == 0) {
        const auto other = Input(column.bytes).subspan(1 + anyIndex() * column.numberSize(), column.numberSize());
        Bytes number(other.begin(), other.end());
        if (random.below(3) > 0) scramble(number, number.size());
        number.resize(sizeof bits);
        std::memcpy(&bits, number.data(), sizeof bits);
    }
    const bool everyRow = random.below(3) == 0;
    for (std::size_t index = 0; everyRow && index < column.numbers(); ++index) column.set(index, bits);
    column.set(anyIndex(), bits);
}

/// Mutates a few bytes in place, so that the enclosing length fields stay valid.
void mutateStretch(Bytes& bytes, Random& random, const Scramble& scramble) {
    const std::size_t first = random.below(static_cast<std::uint32_t>(bytes.size()));
    const std::span stretch =
        std::span(bytes).subspan(first, std::min<std::size_t>(bytes.size() - first, 1 + random.below(16)));
    Bytes changed(stretch.begin(), stretch.end());
    scramble(changed, changed.size());
    std::ranges::copy(changed, stretch.begin());
}

void mutateBlock(Block& root, Random& random, const Scramble& scramble) {
    std::vector<Block*> branches{&root};
    std::vector<Block*> columns;
    root.forEach([&](Block& block, const std::string& /*path*/) {
        if (!block.blocks.empty()) branches.push_back(&block);
        // Most blocks of a snapshot hold only list lengths, and nearly any change to those is rejected.
        const bool dull = block.tag == "sizes" && random.below(8) > 0;
        const std::size_t weight = block.numbers() == 0 && block.bytes.size() > 64 ? 4 : 1;
        if (block.bytes.size() > 1 && !dull) columns.insert(columns.end(), weight, &block);
    });
    if (columns.empty()) {
        scramble(root.bytes, root.bytes.size() + 16);
        return;
    }
    Block& column = *anyOf(columns, random);
    std::vector<Block>& siblings = anyOf(branches, random)->blocks;
    const std::uint32_t choice = random.below(16);
    if (choice == 0) {
        siblings.erase(siblings.begin() + (&anyOf(siblings, random) - siblings.data()));
    } else if (choice == 1) {
        const Block copy = anyOf(siblings, random);
        siblings.insert(siblings.begin() + (&anyOf(siblings, random) - siblings.data()), copy);
    } else if (choice == 2) {
        scramble(column.bytes, column.bytes.size() + 64);
    } else if (column.numbers() > 0 && choice > 3) {
        mutateNumbers(column, random, scramble);
    } else {
        mutateStretch(column.bytes, random, scramble);
    }
}

Command anyCommand(const World& world, Random& random) {
    const std::vector<Entity> all = world.entities();
    const auto anyone = [&] { return all.empty() ? Entity{} : anyOf(all, random); };
    const std::array<Command, 8> commands{
        Damage{anyone(), 90, anyone()},    Despawn{anyone()},
        Teleport{anyone(), Vec3{9, 0, 9}}, Say{anyone(), "Hello"},
        Noise{{10, 0, 8}, "explosion"},    SetActive{anyone(), random.below(2) == 0},
        SetPreset{anyone(), "coward"},     Spawn{{.transform = {{9, 0, 8}}, .components = {component::Brain{}}}}};
    return anyOf(commands, random);
}

} // namespace

void mutateArchive(Bytes& input, Random& random, const Scramble& scramble) {
    input.resize(std::max<std::size_t>(input.size(), 1));
    Block root = Block::of(Input(input).subspan(1));
    for (std::uint32_t left = 1 + random.below(5) / 2; left > 0; --left) mutateBlock(root, random, scramble);
    input = withFirstByte(static_cast<unsigned>(input[0]), root.contents());
}

Bytes withFirstByte(unsigned first, Bytes rest) {
    rest.insert(rest.begin(), static_cast<std::byte>(first));
    return rest;
}

void expectFinite(const World& world) {
    for (const Body& body : world.bodies())
        expect(std::isfinite(length(body.position) + body.yaw), "every body is somewhere");
}

void exercise(World& world, std::uint64_t seed) {
    Random random(seed);
    for (const double seconds : {1.0 / 30, 0.25, 0.0, 1.5, 1.0 / 30}) {
        world.step(Duration::seconds(seconds));
        for (const Event& event : world.events()) traceEvent(world, event);
        world.send(anyCommand(world, random));
    }
    expect(!traceFrame(world, true).empty(), "a frame can be traced");
    expectFinite(world);
}

} // namespace wits::fuzz
