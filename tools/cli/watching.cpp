#include "attachment.hpp"

namespace wits::cli {
namespace {

class Watching final : public Attachment {
public:
    Watching(const Scene& scene, const Registry& registry, World& world) : watcher_(scene, registry), world_(world) {}

    Diagnostics beforeStep() override {
        for (TimedCommand& command : watcher_.poll()) world_.schedule(std::move(command));
        return {};
    }

private:
    Watcher watcher_;
    World& world_;
};

} // namespace

Attached watch(const Scene& scene, const Registry& registry, World& world) {
    return std::unique_ptr<Attachment>(std::make_unique<Watching>(scene, registry, world));
}

} // namespace wits::cli
