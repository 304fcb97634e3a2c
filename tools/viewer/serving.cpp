#include "viewer/serving.hpp"

#include "core/text.hpp"
#include "viewer/packing.hpp"
#include "viewer/requests.hpp"

namespace wits::viewer {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;

class Loop {
public:
    Loop(Server& server, Serving& serving) : server_(server), serving_(serving) {}

    Diagnostics run() {
        while (!serving_.shouldStop()) {
            const Moment idleUntil = WallClock::now() + 50ms;
            for (Request& request : server_.take(isRunning() ? std::min(nextStep_, idleUntil) : idleUntil))
                accept(std::move(request));
            game().reloadSavedFiles();
            if (Diagnostics trouble = catchUp(); trouble.errors() > 0) return trouble;
            answerThoseDue();
        }
        return {};
    }

private:
    /// A request for a frame gives the version that its page has `seen`, and is held until there is a newer one.
    struct Held {
        Request request;
        Json body;
    };

    [[nodiscard]] Game& game() const { return *serving_.game; }
    [[nodiscard]] bool isWatched() const { return WallClock::now() < lastFrame_ + 2s; }
    [[nodiscard]] bool isRunning() const { return game().peers || (!game().paused && isWatched()); }

    void accept(Request request) {
        Result<Json> body = Json::parse(request.body);
        if (!body) {
            respond(request, body);
        } else if (request.name == "frame") {
            lastFrame_ = WallClock::now();
            held_.push_back({std::move(request), *std::move(body)});
        } else {
            respond(request, reply(request.name, *body));
        }
    }

    Result<Json> reply(const std::string& name, const Json& body) {
        if (name == "restart") return restart();
        if (name == "recording")
            return game().recorder ? Result(packed(game().recorder->save()))
                                   : makeError("a shared world is not recorded");
        if (name != "hello") return answer(game(), name, body);
        return Json::object({{"title", game().title},
                             {"debug", serving_.debugStyle},
                             {"shared", game().peers != nullptr},
                             {"canRestart", static_cast<bool>(serving_.restart)}});
    }

    Result<Json> restart() {
        if (!serving_.restart) return makeError("this game cannot be restarted");
        Result<std::unique_ptr<Game>> fresh = serving_.restart();
        ++game().version;
        for (const Diagnostic& each : fresh.diagnostics()) {
            if (!fresh && each.severity == Severity::error)
                game().problems.add(each.file, static_cast<int>(each.place.line), each.message);
        }
        if (!fresh) return makeError("the scene has an error, so the old game goes on");
        (*fresh)->version += game().version;
        (*fresh)->edition += game().edition + 1;
        serving_.game = *std::move(fresh);
        return Json();
    }

    static void respond(Request& request, Result<Json> reply) {
        Json whole = Json::object();
        if (reply)
            whole.set("value", *std::move(reply));
        else
            whole.set("error", std::ranges::find(reply.diagnostics(), Severity::error, &Diagnostic::severity)->message);
        request.answer.set_value(whole.dump());
    }

    /// Takes the steps that are due. If they cost more than the time that they cover, the game slows down.
    Diagnostics catchUp() {
        const Moment now = WallClock::now();
        if (!isWatched()) game().controller.direction = {};
        nextStep_ = std::max(nextStep_, isRunning() ? now - 100ms : now);
        while (isRunning() && nextStep_ <= now && WallClock::now() < now + 15ms) {
            const std::chrono::duration<double> length(game().stepLength().inSeconds() / game().speed);
            nextStep_ += std::chrono::duration_cast<WallClock::duration>(length);
            if (Diagnostics trouble = game().advance(); trouble.errors() > 0) return trouble;
        }
        return {};
    }

    void answerThoseDue() {
        std::erase_if(held_, [&](Held& each) {
            const bool isStale = static_cast<std::uint64_t>(each.body["seen"].integer()) != game().version;
            if (!isStale && WallClock::now() < each.request.came + 500ms) return false;
            respond(each.request, answer(game(), "frame", each.body));
            return true;
        });
    }

    Server& server_;
    Serving& serving_;
    std::vector<Held> held_;
    Moment nextStep_;
    Moment lastFrame_ = WallClock::now() - 1h;
};

} // namespace

Diagnostics serve(Server& server, Serving& serving) {
    return Loop(server, serving).run();
}

} // namespace wits::viewer
