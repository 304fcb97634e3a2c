// `wits serve`.
#include "cluster/memory_broker.hpp"
#include "cluster/server.hpp"
#include "debugger/server.hpp"
#include "interrupts.hpp"
#include "nats_flags.hpp"
#include "registry.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <csignal>
#include <random>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace wits::cli {
namespace {

using SteadyClock = std::chrono::steady_clock;
using zones::ZoneId;

/// Prints one line of the log as JSON. Any thread may call it.
void logJson(const std::string& server, const Json& fields) {
    const auto now = std::chrono::system_clock::now();
    const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(now.time_since_epoch()).count();
    const std::tm utc = fmt::gmtime(static_cast<std::time_t>(milliseconds / 1000));
    Json line = Json::object(
        {{"time", fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", utc, milliseconds % 1000)}, {"server", server}});
    line.merge(fields);
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    printLine(line.dump());
    static_cast<void>(std::fflush(stdout));
}

cluster::ServerOptions makeServerOptions(const ServeArgs& args) {
    cluster::ServerOptions options{.pid = getpid(), .cluster = args.nats.cluster, .step = Duration::hz(args.hz)};
    options.name = fmt::format("server-{:08x}", std::random_device()());
    options.now = [start = SteadyClock::now()] {
        return Duration::seconds(std::chrono::duration<double>(SteadyClock::now() - start).count());
    };
    options.epoch = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    options.log = [name = options.name](const Json& fields) { logJson(name, fields); };
    return options;
}

/// The pages of `--metrics`, as of the server's last update of them.
class MonitoringPages {
public:
    void update(const cluster::Server& server) {
        const std::scoped_lock lock(mutex_);
        metrics_ = server.metrics();
        problem_ = server.healthProblem();
        updatedAt_ = SteadyClock::now();
    }

    debugger::TextServer::Page page(const std::string& path) {
        const std::scoped_lock lock(mutex_);
        if (path == "/metrics") return {200, metrics_};
        if (path != "/health") return {404, "There are only /metrics and /health.\n"};
        if (!problem_.empty()) return {503, problem_ + "\n"};
        if (SteadyClock::now() > updatedAt_ + std::chrono::seconds(5))
            return {503, "the server has stopped stepping\n"};
        return {200, "ok\n"};
    }

private:
    std::mutex mutex_;
    std::string metrics_ = "# The server has not joined yet.\n";
    std::string problem_ = "the server has not joined yet";
    SteadyClock::time_point updatedAt_;
};

struct Connection {
    std::unique_ptr<cluster::Broker> broker;
    cluster::LayoutRecord layout;
};

Result<Connection> connectOnce(const ServeArgs& args, const zones::Project& project, double now) {
    std::unique_ptr<cluster::Broker> broker = std::make_unique<cluster::MemoryBroker>();
    if (!args.nats.url.empty()) {
        Result<std::unique_ptr<cluster::NatsBroker>> nats = connectToNats(args.nats);
        if (!nats) return nats.diagnostics();
        if (const Result<> created = (*nats)->createStorage(); !created) return created.diagnostics();
        broker = *std::move(nats);
    }
    Result<cluster::LayoutRecord> record = cluster::registerLayout(*broker, project, now);
    if (!record) return record.diagnostics();
    return {Connection{std::move(broker), *record}, record.diagnostics()};
}

bool shouldStop(const ServeArgs& args, const cluster::ServerOptions& options) {
    return interrupted() || (args.seconds && options.now().inSeconds() >= *args.seconds);
}

/// Waits for a broker that is not there yet.
Result<Connection> connect(const ServeArgs& args, const zones::Project& project,
                           const cluster::ServerOptions& options) {
    constexpr int attemptsPerWarning = 20;
    for (int attempt = 0;; ++attempt) {
        try {
            return connectOnce(args, project, options.epoch + options.now().inSeconds());
        } catch (const cluster::Unavailable& failure) {
            if (shouldStop(args, options)) return makeError(failure.what());
            if (attempt % attemptsPerWarning == 0)
                options.log(
                    Json::object({{"level", "warning"}, {"event", "brokerUnavailable"}, {"message", failure.what()}}));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
    }
}

/// Steps the server in real time until it has drained. Returns an error if it cannot.
Diagnostics runServer(const ServeArgs& args, cluster::Server& server, const cluster::ServerOptions& options,
                      MonitoringPages& pages) {
    constexpr Duration maxCatchUp = Duration::seconds(0.25);
    constexpr Duration drainTimeout = Duration::seconds(20);
    std::optional<Duration> drainsUntil;
    Duration nextPages;
    for (Duration next = options.now(); !server.hasLeft();) {
        if (!drainsUntil && shouldStop(args, options)) {
            if (args.nats.url.empty()) break;
            drainsUntil = options.now() + drainTimeout;
            server.drain();
        }
        if (drainsUntil && options.now() > *drainsUntil)
            return makeError("the broker did not take the last checkpoints; the zones resume from the ones before");
        server.update();
        if (args.metrics && next >= nextPages) {
            pages.update(server);
            nextPages = next + Duration::seconds(0.5);
        }
        // A server that is too slow lets world time fall behind, since longer steps would change the behaviour.
        next = std::max(next + options.step, options.now() - maxCatchUp);
        std::this_thread::sleep_for(std::chrono::duration<double>((next - options.now()).inSeconds()));
    }
    return {};
}

Result<ZoneId> findZone(const zones::Layout& layout, const std::string& name) {
    if (const std::optional<ZoneId> id = layout.find(name)) return *id;
    std::vector<std::string_view> names(layout.size());
    for (ZoneId id = 0; id < layout.size(); ++id) names[id] = layout[id].name;
    return makeError("--view: there is no zone " + inQuotes(name) + suggest(name, names));
}

} // namespace

int serve(const ServeArgs& args) {
    cluster::ServerOptions options = makeServerOptions(args);
    const Result<Registry> registry = makeRegistry({}, [log = options.log](const char* level, const std::string& text) {
        log(Json::object({{"level", level}, {"event", "script"}, {"message", text}}));
    });
    const auto project = zones::Project::read(args.project, {.seed = args.seed, .registry = *registry});
    if (!report(project.diagnostics())) return exitBadInput;
    const zones::Layout& layout = (*project)->layout();
    if (!args.view.empty()) {
        const Result<ZoneId> viewed = findZone(layout, args.view);
        if (!report(viewed.diagnostics())) return exitBadInput;
        options.viewedZone = *viewed;
    }

    MonitoringPages pages;
    Json started =
        Json::object({{"level", "info"}, {"event", "started"}, {"pid", options.pid}, {"zones", layout.size()}});
    std::unique_ptr<debugger::TextServer> monitor;
    if (args.metrics) {
        auto opened =
            debugger::TextServer::open(*args.metrics, [&](const std::string& path) { return pages.page(path); });
        if (!report(opened.diagnostics())) return exitBadInput;
        monitor = *std::move(opened);
        started.set("metricsPort", monitor->port());
    }
#ifdef SIGPIPE
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN)); // A broker that goes away must not stop the server.
#endif
    catchInterrupts();
    options.log(started);
    const Result<Connection> connection = connect(args, **project, options);
    if (!connection && !report(connection.diagnostics())) return exitBadInput;
    for (const Diagnostic& warning : connection.diagnostics())
        options.log(Json::object({{"level", "warning"}, {"event", "projectChanged"}, {"message", warning.message}}));
    cluster::Server server(**project, *connection->broker, connection->layout, options);
    if (!report(runServer(args, server, options, pages))) return exitBadInput;
    options.log(Json::object({{"level", "info"}, {"event", "stopped"}}));
    return exitSuccess;
}

} // namespace wits::cli
