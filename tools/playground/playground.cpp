// The playground's WebAssembly module: the main loop of `wits play`, driven by page/worker.js in place of a server.
#include "viewer/games/local_game.hpp"
#include "viewer/main_loop.hpp"
#include "wits/scripts.hpp"

#include <emscripten/bind.h>

namespace wits::playground {
namespace {

using viewer::Game;

Result<std::unique_ptr<Game>> loadGame(const std::string& path) {
    Registry registry;
    if (const Result<> added = addScripts(registry); !added) return added.diagnostics();
    const Result<Scene> scene = readScene(path, registry);
    if (!scene) return scene.diagnostics();
    Result<World> world = makeWorld(*scene, {.registry = registry});
    if (!world) return world.diagnostics();
    return {std::make_unique<viewer::LocalGame>(std::make_unique<World>(*std::move(world)), *scene),
            scene.diagnostics()};
}

class Playground {
public:
    /// Starts a game on a scene of the module's file system, and returns the errors and warnings, one per line.
    std::string open(const std::string& path) {
        Result<std::unique_ptr<Game>> loaded = loadGame(path);
        const std::string problems = loaded.diagnostics().text();
        if (!loaded) return problems;
        loop_ = std::make_unique<viewer::MainLoop>(
            viewer::LoopContext{*std::move(loaded), "full", [path] { return loadGame(path); }, {}, true});
        return problems;
    }

    [[nodiscard]] bool isOpen() const { return loop_ != nullptr; }

    /// Queues a request for the next `update`. `reply` is a JavaScript function that takes the JSON of the reply.
    void request(std::string name, std::string body, emscripten::val reply) {
        requests_.push_back({std::move(name), std::move(body), std::chrono::steady_clock::now(),
                             [reply = std::move(reply)](const std::string& json) { reply(json); }});
    }

    /// Returns the error that has ended the game, or an empty string.
    std::string update() { return loop_->update(std::exchange(requests_, {})).text(); }

    [[nodiscard]] double millisecondsToNextUpdate() const {
        return std::chrono::duration<double, std::milli>(loop_->nextUpdate() - std::chrono::steady_clock::now())
            .count();
    }

private:
    std::unique_ptr<viewer::MainLoop> loop_;
    std::vector<viewer::Request> requests_;
};

} // namespace

EMSCRIPTEN_BINDINGS(playground) {
    emscripten::class_<Playground>("Playground")
        .constructor()
        .function("open", &Playground::open)
        .function("isOpen", &Playground::isOpen)
        .function("request", &Playground::request)
        .function("update", &Playground::update)
        .function("millisecondsToNextUpdate", &Playground::millisecondsToNextUpdate);
}

} // namespace wits::playground
