#include "model/host_bridge.hpp"

#include "core/catch_all.hpp"
#include "core/geometry.hpp"
#include "core/sort.hpp"

#include <fmt/format.h>

#include <bit>

namespace wits::inline model {
namespace {

constexpr std::size_t maxHostCorners = 4'096;

/// Returns a sort key. It uses the bits of the coordinates, so that even a NaN has a place in the order.
auto sortKey(const LightProbe& probe) {
    return std::bit_cast<std::array<std::uint32_t, 3>>(probe.point);
}

auto sortKey(const Ray& ray) {
    return std::tuple(sortKey(LightProbe{ray.from}), sortKey(LightProbe{ray.to}), ray.passage);
}

template <class Query>
void sortAndDeduplicate(std::vector<Query>& batch) {
    const auto key = [](const Query& each) { return sortKey(each); };
    sortBy(batch, key);
    batch.erase(std::ranges::unique(batch, {}, key).begin(), batch.end());
}

template <class Query>
const Query* findCached(const std::vector<Query>& batch, const Query& wanted) {
    const auto found =
        std::ranges::lower_bound(batch, sortKey(wanted), {}, [](const Query& each) { return sortKey(each); });
    return found != batch.end() && sortKey(*found) == sortKey(wanted) ? &*found : nullptr;
}

} // namespace

template <PlainValue T>
void HostBridge::recordOrReplay(T& value) {
    if (recorded_ == nullptr) return;
    if (!replaying_) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        recorded_->insert(recorded_->end(), bytes.begin(), bytes.end());
    } else if (readOffset_ + sizeof value <= recorded_->size()) {
        std::memcpy(static_cast<void*>(&value), recorded_->data() + readOffset_, sizeof value);
        readOffset_ += sizeof value;
    }
}

void HostBridge::open(const Host* host, Bytes* recorded, bool replaying) {
    host_ = replaying ? nullptr : host;
    recorded_ = recorded;
    replaying_ = replaying;
    readOffset_ = 0;
    const auto bit = [&](auto callbackMember, Callback callback) {
        return host_ != nullptr && host_->*callbackMember ? static_cast<unsigned>(callback) : 0;
    };
    callbackMask_ =
        static_cast<std::uint8_t>(bit(&Host::rays, Callback::rays) | bit(&Host::light, Callback::light) |
                                  bit(&Host::routes, Callback::routes) | bit(&Host::damage, Callback::damage));
    if (recorded != nullptr && !replaying) recorded->clear();
    if (callbackMask_ != 0 || replaying) recordOrReplay(callbackMask_);
}

void HostBridge::close() {
    callbackMask_ = 0;
    rays_.clear();
    probes_.clear();
}

void HostBridge::log(const LogLine& line) const {
    // If the log callback itself throws, there is nowhere left to report that.
    if (host_ != nullptr && host_->log) catchAll([&] { host_->log(line); });
}

template <class Query>
void HostBridge::call(std::function<void(std::span<Query>)> Host::* callbackMember, std::string_view name,
                      std::span<Query> batch) {
    if (host_ == nullptr || batch.empty()) return;
    if (const std::optional<std::string> error = catchAll([&] { (host_->*callbackMember)(batch); }))
        log({.level = LogLine::Level::error, .text = fmt::format("the host's {} provider threw: {}", name, *error)});
}

void HostBridge::query(std::span<Ray> rays) {
    call(&Host::rays, "rays", rays);
    for (std::size_t first = 0; first < rays.size(); first += 8) {
        const std::span<Ray> group = rays.subspan(first, std::min<std::size_t>(8, rays.size() - first));
        std::uint8_t bits = 0;
        for (std::size_t bit = 0; bit < group.size(); ++bit)
            bits |= static_cast<std::uint8_t>((group[bit].blocked ? 1U : 0U) << bit);
        recordOrReplay(bits);
        for (std::size_t bit = 0; bit < group.size(); ++bit) group[bit].blocked = ((bits >> bit) & 1U) != 0;
    }
}

void HostBridge::query(std::span<LightProbe> probes) {
    call(&Host::light, "light", probes);
    for (LightProbe& probe : probes) {
        recordOrReplay(probe.level);
        probe.level = probe.level > 0 ? std::min(probe.level, 1.F) : 0;
    }
}

void HostBridge::query(std::span<RouteRequest> requests) {
    call(&Host::routes, "routes", requests);
    for (RouteRequest& request : requests) {
        auto count = static_cast<std::uint16_t>(std::min(request.corners.size(), maxHostCorners));
        auto partial = static_cast<std::uint8_t>(request.partial || count < request.corners.size());
        recordOrReplay(count);
        recordOrReplay(partial);
        request.corners.resize(std::min<std::size_t>(count, maxHostCorners));
        request.partial = partial != 0;
        for (Vec3& corner : request.corners) recordOrReplay(corner);
        if (std::ranges::all_of(request.corners, [](Vec3 corner) { return length(corner) < 2 * worldExtent; }))
            continue;
        log({.level = LogLine::Level::error,
             .text = "the host's routes provider gave a corner that is not in the world"});
        request.corners.clear();
    }
}

void HostBridge::query(std::span<Blow> blows) {
    call(&Host::damage, "damage", blows);
    for (Blow& blow : blows) {
        recordOrReplay(blow.amount);
        if (!(std::abs(blow.amount) < 1e30F)) blow.amount = 0;
    }
}

void HostBridge::queryAhead(std::vector<Ray>& rays) {
    rays_.clear();
    rays_.swap(rays);
    sortAndDeduplicate(rays_);
    query(rays_);
}

void HostBridge::queryAhead(std::vector<LightProbe>& probes) {
    probes_.clear();
    probes_.swap(probes);
    sortAndDeduplicate(probes_);
    query(probes_);
}

bool HostBridge::blocked(Ray ray) {
    if (const Ray* cached = findCached(rays_, ray)) return cached->blocked;
    query(std::span(&ray, 1));
    return ray.blocked;
}

float HostBridge::lightAt(Vec3 point) {
    LightProbe probe{point};
    if (const LightProbe* cached = findCached(probes_, probe)) return cached->level;
    query(std::span(&probe, 1));
    return probe.level;
}

} // namespace wits::inline model
