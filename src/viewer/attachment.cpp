#include "viewer/attachment.hpp"

#include "core/catch_all.hpp"
#include "world/world_access.hpp"

namespace wits::viewer {

Result<std::unique_ptr<Attachment>> Attachment::to(World& world, const std::string& scenePath, RequestSource source) {
    if (world::hooksOf(world).observer != nullptr) return makeError("the world has a debugger already");
    std::optional<Scene> scene;
    if (!scenePath.empty()) {
        Result<Scene> read = readScene(scenePath, world::optionsOf(world).registry);
        if (!read) return read.diagnostics();
        scene = *std::move(read);
    }
    return std::make_unique<Attachment>(world, std::move(scene), std::move(source));
}

Attachment::Attachment(World& world, std::optional<Scene> scene, RequestSource source)
    : source_(std::move(source)), game_(new AttachedGame(world, std::move(scene), [this] { serve(); })),
      loop_({.game = std::unique_ptr<Game>(game_), .debugStyle = "full"}) {}

void Attachment::serve() {
    catchAll([&] {
        std::vector<Request> requests = source_();
        if (requests.empty() && !game_->isWatched()) return;
        game_->setWatched(true);
        static_cast<void>(loop_.update(std::move(requests))); // An attached game reports no error that ends it.
        game_->setWatched(loop_.isPageOpen());
    });
}

bool Attachment::wantsPause() {
    if (!game_->hasWorld()) return false;
    if (!world::isStepping(game_->liveWorld())) serve();
    return game_->wantsPause();
}

} // namespace wits::viewer
