#pragma once

#include "core/archive.hpp"
#include "wits/host.hpp"

namespace wits::inline model {

/// Calls the game's `Host` callbacks and sanitizes their results. It records the results for a recording, and in a
/// replay it reads them back and makes no call. It has callbacks only between `open` and `close`.
class HostBridge {
public:
    enum class Callback : std::uint8_t { rays = 1, light = 2, routes = 4, damage = 8 };

    /// Starts a step or a query. `recorded` receives the step's results, or supplies them in a replay. It is null if
    /// there is no recording.
    void open(const Host* host, Bytes* recorded, bool replaying);
    void close();

    [[nodiscard]] bool has(Callback callback) const {
        return (callbackMask_ & static_cast<std::uint8_t>(callback)) != 0;
    }
    [[nodiscard]] bool hasAny() const { return callbackMask_ != 0; }

    /// Sends the host one batch of the queries that `blocked` or `lightAt` will soon make, and caches the results. It
    /// leaves the list empty.
    void queryAhead(std::vector<Ray>& rays);
    void queryAhead(std::vector<LightProbe>& probes);
    /// This and `lightAt` return the cached result, or else send the host a batch of one query.
    bool blocked(Ray ray);
    float lightAt(Vec3 point);

    void query(std::span<RouteRequest> requests);
    void query(std::span<Blow> blows);

    void log(const LogLine& line) const;

private:
    void query(std::span<Ray> rays);
    void query(std::span<LightProbe> probes);
    template <class Query>
    void call(std::function<void(std::span<Query>)> Host::* callbackMember, std::string_view name,
              std::span<Query> batch);
    /// Appends a value to the recorded results. In a replay, it overwrites the value with the next recorded one.
    template <PlainValue T>
    void recordOrReplay(T& value);

    const Host* host_ = nullptr;
    Bytes* recorded_ = nullptr;
    bool replaying_ = false;
    std::size_t readOffset_ = 0;
    std::uint8_t callbackMask_ = 0;
    /// The latest batches from `queryAhead`, sorted for binary search.
    std::vector<Ray> rays_;
    std::vector<LightProbe> probes_;
};

} // namespace wits::inline model
