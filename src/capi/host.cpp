// A host that is written in C.
#include "capi/calls.hpp"
#include "wits/scene.hpp"
#include "wits/threads.hpp"

#include <sstream>

namespace wits::capi {
namespace {

WitsRay question(const Ray& ray) {
    return {toC(ray.from), toC(ray.to), static_cast<std::int32_t>(ray.passage), 0};
}
WitsLightProbe question(const LightProbe& probe) {
    return {toC(probe.point), probe.level};
}
WitsBlow question(const Blow& blow) {
    return {blow.target.id, blow.by.id, toC(blow.damageType), blow.amount};
}
WitsRoute question(const RouteRequest& route) {
    return {route.entity.id, toC(route.from), toC(route.to), route.radius, 0, 0, {}};
}

void takeAnswer(Ray& ray, const WitsRay& given) {
    ray.blocked = given.blocked != 0;
}
void takeAnswer(LightProbe& probe, const WitsLightProbe& given) {
    probe.level = given.level;
}
void takeAnswer(Blow& blow, const WitsBlow& given) {
    blow.amount = given.amount;
}

void takeAnswer(RouteRequest& route, const WitsRoute& given) {
    for (const WitsVec3 corner : std::span(given.corners).first(std::min<std::size_t>(given.count, WITS_MOST_CORNERS)))
        route.corners.push_back(fromC(corner));
    route.partial = given.partial != 0 || given.count > WITS_MOST_CORNERS;
}

template <class Question, class InC>
void lend(std::function<void(std::span<Question>)>& provider, void (*callback)(void*, InC*, size_t, size_t),
          void* user) {
    if (callback == nullptr) return;
    provider = [callback, user, batch = std::vector<InC>()](std::span<Question> questions) mutable {
        batch.clear();
        for (const Question& each : questions) batch.push_back(question(each));
        callback(user, batch.data(), batch.size(), sizeof(InC));
        for (std::size_t index = 0; index < batch.size(); ++index) takeAnswer(questions[index], batch[index]);
    };
}

JobRunner jobsOf(const WitsOptions& options) {
    using Job = std::function<void(std::size_t)>;
    if (options.jobs != nullptr) {
        return [run = options.jobs, user = options.user](std::size_t count, const Job& job) {
            const Job* context = &job;
            run(
                user, count, [](void* given, size_t index) { (**static_cast<const Job**>(given))(index); },
                static_cast<void*>(&context));
        };
    }
#ifdef WITS_WITH_THREADS
    if (options.threads > 1) return threads(options.threads);
#endif
    return {};
}

GameFiles filesOf(const WitsOptions& options) {
    const auto read = [options](const std::string& path) -> std::optional<std::string> {
        std::size_t size = 0;
        const void* bytes = options.read_file(options.user, path.c_str(), &size);
        return bytes != nullptr ? std::optional(std::string(static_cast<const char*>(bytes), size)) : std::nullopt;
    };
    const auto list = [options](const std::string& folder) {
        const char* text = options.list_files != nullptr ? options.list_files(options.user, folder.c_str()) : nullptr;
        std::istringstream lines(text != nullptr ? text : "");
        std::vector<std::string> paths;
        for (std::string line; std::getline(lines, line);) paths.push_back(line);
        return paths;
    };
    return {read, list};
}

} // namespace

void lendHost(WorldOptions& to, const WitsOptions& options) {
    Host host{.jobs = jobsOf(options)};
    lend(host.rays, options.rays, options.user);
    lend(host.light, options.light, options.user);
    lend(host.routes, options.routes, options.user);
    lend(host.damage, options.damage, options.user);
    if (options.log != nullptr) {
        host.log = [log = options.log, user = options.user](const LogLine& line) {
            const std::string place = line.file + (line.line > 0 ? ":" + std::to_string(line.line) : "");
            log(user, static_cast<std::int32_t>(line.level), (place + (place.empty() ? "" : ": ") + line.text).c_str());
        };
    }
    to.host = std::make_shared<const Host>(std::move(host));
    if (options.read_file != nullptr) to.registry.files = std::make_shared<const GameFiles>(filesOf(options));
}

} // namespace wits::capi
