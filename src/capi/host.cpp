// Adapts the C callbacks in `WitsOptions` to `Host` and `GameFiles`.
#include "capi/common.hpp"
#include "wits/scene.hpp"
#include "wits/threads.hpp"

namespace wits::capi {
namespace {

WitsRay toCQuery(const Ray& ray) {
    return {toC(ray.from), toC(ray.to), static_cast<std::int32_t>(ray.passage), 0};
}
WitsLightProbe toCQuery(const LightProbe& probe) {
    return {toC(probe.point), probe.level};
}
WitsBlow toCQuery(const Blow& damage) {
    return {damage.target.id, damage.by.id, toC(damage.damageType), damage.amount};
}
WitsRoute toCQuery(const RouteRequest& route) {
    return {route.entity.id, toC(route.from), toC(route.to), route.radius, 0, 0, {}};
}

void copyResult(Ray& ray, const WitsRay& result) {
    ray.blocked = result.blocked != 0;
}
void copyResult(LightProbe& probe, const WitsLightProbe& result) {
    probe.level = result.level;
}
void copyResult(Blow& damage, const WitsBlow& result) {
    damage.amount = result.amount;
}

void copyResult(RouteRequest& route, const WitsRoute& result) {
    for (const WitsVec3 corner :
         std::span(result.corners).first(std::min<std::size_t>(result.count, WITS_MOST_CORNERS)))
        route.corners.push_back(fromC(corner));
    route.partial = result.partial != 0 || result.count > WITS_MOST_CORNERS;
}

/// Wraps a C callback as a batched host query: it converts the batch to C structs, calls back, and copies the results.
template <class Query, class CQuery>
void bindCallback(std::function<void(std::span<Query>)>& provider, void (*callback)(void*, CQuery*, size_t, size_t),
                  void* user) {
    if (callback == nullptr) return;
    provider = [callback, user, batch = std::vector<CQuery>()](std::span<Query> queries) mutable {
        batch.clear();
        for (const Query& each : queries) batch.push_back(toCQuery(each));
        callback(user, batch.data(), batch.size(), sizeof(CQuery));
        for (std::size_t index = 0; index < batch.size(); ++index) copyResult(queries[index], batch[index]);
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
        return linesOf(options.list_files != nullptr ? options.list_files(options.user, folder.c_str()) : nullptr);
    };
    return {read, list};
}

} // namespace

void installHost(WorldOptions& to, const WitsOptions& options) {
    Host host{.jobs = jobsOf(options)};
    bindCallback(host.rays, options.rays, options.user);
    bindCallback(host.light, options.light, options.user);
    bindCallback(host.routes, options.routes, options.user);
    bindCallback(host.damage, options.damage, options.user);
    if (options.log != nullptr) {
        host.log = [log = options.log, user = options.user](const LogLine& line) {
            const std::string place = line.file + (line.line > 0 ? ":" + std::to_string(line.line) : "");
            log(user, static_cast<std::int32_t>(line.level), (place + (place.empty() ? "" : ": ") + line.text).c_str());
        };
    }
    if (options.begin_phase != nullptr) host.beginPhase = std::bind_front(options.begin_phase, options.user);
    if (options.end_phase != nullptr) host.endPhase = std::bind_front(options.end_phase, options.user);
    to.host = std::make_shared<const Host>(std::move(host));
    if (options.read_file != nullptr) to.registry.files = std::make_shared<const GameFiles>(filesOf(options));
}

} // namespace wits::capi
