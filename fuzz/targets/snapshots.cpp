// Snapshots of a whole world.
#include "core/envelope.hpp"
#include "target.hpp"
#include "wits/scene.hpp"

namespace wits::fuzz {
namespace {

World courtyard() {
    Result<World> world = loadScene(sourcePath("examples/courtyard/courtyard.scene.json"));
    expect(static_cast<bool>(world), world.diagnostics().text());
    return *std::move(world);
}

std::vector<Bytes> seeds() {
    return {courtyard().save()};
}

bool read(Input input) {
    static World world = courtyard();
    const std::uint64_t before = world.hash();
    const bool restored = static_cast<bool>(world.restore(input));
    expect(restored || world.hash() == before, "a refused snapshot leaves the world as it was");
    return restored;
}

} // namespace

Target target() {
    return {seeds, read};
}

} // namespace wits::fuzz
