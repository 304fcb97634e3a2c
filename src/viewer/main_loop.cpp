#include "viewer/main_loop.hpp"

#include "core/text.hpp"
#include "viewer/editing/editor_requests.hpp"
#include "viewer/requests.hpp"

#include <fmt/format.h>

namespace wits::viewer {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;

std::string messageOf(const Diagnostic& error) {
    return error.file.empty() ? error.message : fmt::format("{}:{}: {}", error.file, error.place.line, error.message);
}

void respond(Request& request, Result<Json> reply) {
    Json envelope = Json::object();
    if (reply)
        envelope.set("value", *std::move(reply));
    else
        envelope.set("error",
                     messageOf(*std::ranges::find(reply.diagnostics(), Severity::error, &Diagnostic::severity)));
    request.reply(envelope.dump());
}

} // namespace

MainLoop::MainLoop(LoopContext context)
    : context_(std::move(context)), editor_(game(), context_.savesByDownload), lastFrame_(WallClock::now() - 1h) {}

Diagnostics MainLoop::update(std::vector<Request> requests) {
    for (Request& request : requests) accept(std::move(request));
    reloadSavedLevel();
    editor_.reloadSavedFiles();
    if (Diagnostics problems = catchUp(); problems.errors() > 0) return problems;
    completeLongPolls();
    return {};
}

TimePoint MainLoop::nextUpdate() const {
    const TimePoint idleUntil = WallClock::now() + 50ms;
    return isRunning() ? std::min(nextStep_, idleUntil) : idleUntil;
}

bool MainLoop::isPageDrawing() const {
    return WallClock::now() < lastFrame_ + 2s;
}

bool MainLoop::isRunning() const {
    return game().mode == Game::Mode::shared || (game().isPlaying() && isPageDrawing());
}

void MainLoop::accept(Request request) {
    // A browser lets a hidden page send one request a minute. A page that is closed may only be reloading.
    pageOpenUntil_ = WallClock::now() + (request.name == "close" ? 2s : 150s);
    Result<Json> body = Json::parse(request.body);
    if (!body) {
        respond(request, body);
    } else if (request.name == "frame") {
        lastFrame_ = WallClock::now();
        longPolls_.push_back({std::move(request), *std::move(body)});
    } else {
        respond(request, reply(request.name, *body));
    }
}

Result<Json> MainLoop::reply(const std::string& name, const Json& body) {
    if (name == "hello") return hello();
    if (name == "restart") return restart();
    if (name == "ping" || name == "close") return Json();
    if (!isEditorRequest(name)) return handleRequest(game(), name, body);
    Result<Json> result = handleEditorRequest(editor_, name, body);
    // A game that has not begun has nothing to lose.
    if (editor_.needsRestart() && context_.restart && game().steps().last == 0) restartInPlace();
    return result;
}

Json MainLoop::hello() const {
    constexpr std::array modes{"local", "shared", "attached", "recorded"};
    return Json::object({{"title", game().title},
                         {"debug", context_.debugStyle},
                         {"selected", game().bookmarked.id},
                         {"mode", modes.at(static_cast<std::size_t>(game().mode))},
                         {"canRestart", static_cast<bool>(context_.restart)}});
}

Result<Json> MainLoop::restart() {
    if (!context_.restart) return makeError("this game cannot be restarted");
    const scene::ReadLog inputs;
    Result<std::unique_ptr<Game>> restarted = [&] {
        const scene::UnsavedFiles unsaved(editor_.workspace().unsavedFiles());
        return context_.restart();
    }();
    // A load that fails may stop before it has read every file of the level.
    if (restarted) context_.levelFiles.clear();
    for (const auto& [path, stamp] : inputs.levelFiles()) context_.levelFiles[path] = stamp;
    ++game().version;
    for (const Diagnostic& each : restarted.diagnostics()) {
        if (!restarted && each.severity == Severity::error)
            game().fileErrors.add(each.file, static_cast<int>(each.place.line), each.message);
    }
    if (!restarted) return makeError("the scene has an error, so the old game goes on");
    (*restarted)->version += game().version;
    (*restarted)->definitionsVersion += game().definitionsVersion + 1;
    game().keepRun(true);
    (*restarted)->earlierRuns = std::move(game().earlierRuns);
    context_.game = *std::move(restarted);
    editor_.attach(game());
    return Json();
}

void MainLoop::restartInPlace() {
    const bool paused = game().paused;
    const double speed = game().speed;
    if (!restart()) return;
    game().paused = paused;
    game().speed = speed;
}

void MainLoop::reloadSavedLevel() {
    if (!context_.restart || WallClock::now() < nextLevelCheck_) return;
    nextLevelCheck_ = WallClock::now() + 100ms;
    scene::ReadLog::Stamps stamps = context_.levelFiles;
    for (auto& [path, stamp] : stamps) stamp = scene::modificationStamp(path);
    if (std::exchange(seenLevelFiles_, stamps) != stamps || stamps == context_.levelFiles) return;
    context_.levelFiles = std::move(stamps);
    restartInPlace();
}

Diagnostics MainLoop::catchUp() {
    const TimePoint now = WallClock::now();
    if (!isPageDrawing()) game().controller.direction = {};
    nextStep_ = std::max(nextStep_, isRunning() ? now - 100ms : now);
    while (isRunning() && nextStep_ <= now && WallClock::now() < now + 15ms) {
        const std::chrono::duration<double> length(game().stepLength().inSeconds() / game().speed);
        nextStep_ += std::chrono::duration_cast<WallClock::duration>(length);
        if (Diagnostics problems = game().advance(); problems.errors() > 0) return problems;
    }
    return {};
}

void MainLoop::completeLongPolls() {
    std::erase_if(longPolls_, [&](LongPoll& each) {
        const bool isStale = std::cmp_not_equal(each.body["seen"].integer(), game().version);
        if (!isStale && WallClock::now() < each.request.receivedAt + 500ms) return false;
        Result<Json> frame = handleRequest(game(), "frame", each.body);
        if (frame) frame->set("editor", editor_.status());
        respond(each.request, std::move(frame));
        return true;
    });
}

} // namespace wits::viewer
