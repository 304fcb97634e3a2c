#include "model/host_bridge.hpp"

#include "core/catch_all.hpp"
#include "core/geometry.hpp"

#include <fmt/format.h>

#include <bit>

namespace wits::inline model {
namespace {

constexpr std::size_t mostHostCorners = 4'096;

/// Bits, so that even a point that is not a number has its place in an order.
auto questionOf(const LightProbe& probe) {
    return std::bit_cast<std::array<std::uint32_t, 3>>(probe.point);
}

auto questionOf(const Ray& ray) {
    return std::tuple(questionOf(LightProbe{ray.from}), questionOf(LightProbe{ray.to}), ray.passage);
}

template <class Question>
void sortOut(std::vector<Question>& batch) {
    const auto key = [](const Question& each) { return questionOf(each); };
    std::ranges::sort(batch, {}, key);
    batch.erase(std::ranges::unique(batch, {}, key).begin(), batch.end());
}

template <class Question>
const Question* answerIn(const std::vector<Question>& batch, const Question& asked) {
    const auto found =
        std::ranges::lower_bound(batch, questionOf(asked), {}, [](const Question& each) { return questionOf(each); });
    return found != batch.end() && questionOf(*found) == questionOf(asked) ? &*found : nullptr;
}

} // namespace

template <PlainValue T>
void HostBridge::note(T& value) {
    if (notes_ == nullptr) return;
    if (!replaying_) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        notes_->insert(notes_->end(), bytes.begin(), bytes.end());
    } else if (read_ + sizeof value <= notes_->size()) {
        std::memcpy(static_cast<void*>(&value), notes_->data() + read_, sizeof value);
        read_ += sizeof value;
    }
}

void HostBridge::open(const Host* host, Bytes* notes, bool replaying) {
    host_ = replaying ? nullptr : host;
    notes_ = notes;
    replaying_ = replaying;
    read_ = 0;
    const auto bit = [&](auto provider, Callback kind) {
        return host_ != nullptr && host_->*provider ? static_cast<unsigned>(kind) : 0;
    };
    kinds_ = static_cast<std::uint8_t>(bit(&Host::rays, Callback::rays) | bit(&Host::light, Callback::light) |
                                       bit(&Host::routes, Callback::routes) | bit(&Host::damage, Callback::damage));
    if (notes != nullptr && !replaying) notes->clear();
    if (kinds_ != 0 || replaying) note(kinds_);
}

void HostBridge::close() {
    kinds_ = 0;
    rays_.clear();
    probes_.clear();
}

void HostBridge::log(const LogLine& line) const {
    // There is nobody left to tell if the log itself throws.
    if (host_ != nullptr && host_->log) catchAll([&] { host_->log(line); });
}

template <class Question>
void HostBridge::call(std::function<void(std::span<Question>)> Host::* provider, std::string_view name,
                      std::span<Question> batch) {
    if (host_ == nullptr || batch.empty()) return;
    if (const std::optional<std::string> why = catchAll([&] { (host_->*provider)(batch); }))
        log({.level = LogLine::Level::error, .text = fmt::format("the host's {} provider threw: {}", name, *why)});
}

void HostBridge::query(std::span<Ray> rays) {
    call(&Host::rays, "rays", rays);
    for (std::size_t first = 0; first < rays.size(); first += 8) {
        const std::span<Ray> eight = rays.subspan(first, std::min<std::size_t>(8, rays.size() - first));
        std::uint8_t bits = 0;
        for (std::size_t bit = 0; bit < eight.size(); ++bit)
            bits |= static_cast<std::uint8_t>((eight[bit].blocked ? 1U : 0U) << bit);
        note(bits);
        for (std::size_t bit = 0; bit < eight.size(); ++bit) eight[bit].blocked = ((bits >> bit) & 1U) != 0;
    }
}

void HostBridge::query(std::span<LightProbe> probes) {
    call(&Host::light, "light", probes);
    for (LightProbe& probe : probes) {
        note(probe.level);
        probe.level = probe.level > 0 ? std::min(probe.level, 1.F) : 0;
    }
}

void HostBridge::query(std::span<RouteRequest> requests) {
    call(&Host::routes, "routes", requests);
    for (RouteRequest& request : requests) {
        auto count = static_cast<std::uint16_t>(std::min(request.corners.size(), mostHostCorners));
        auto partial = static_cast<std::uint8_t>(request.partial || count < request.corners.size());
        note(count);
        note(partial);
        request.corners.resize(std::min<std::size_t>(count, mostHostCorners));
        request.partial = partial != 0;
        for (Vec3& corner : request.corners) note(corner);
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
        note(blow.amount);
        if (!(std::abs(blow.amount) < 1e30F)) blow.amount = 0;
    }
}

void HostBridge::queryAhead(std::vector<Ray>& rays) {
    rays_.clear();
    rays_.swap(rays);
    sortOut(rays_);
    query(rays_);
}

void HostBridge::queryAhead(std::vector<LightProbe>& probes) {
    probes_.clear();
    probes_.swap(probes);
    sortOut(probes_);
    query(probes_);
}

bool HostBridge::blocked(Ray ray) {
    if (const Ray* known = answerIn(rays_, ray)) return known->blocked;
    query(std::span(&ray, 1));
    return ray.blocked;
}

float HostBridge::lightAt(Vec3 point) {
    LightProbe probe{point};
    if (const LightProbe* known = answerIn(probes_, probe)) return known->level;
    query(std::span(&probe, 1));
    return probe.level;
}

} // namespace wits::inline model
