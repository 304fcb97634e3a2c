#pragma once

#include "core/archive.hpp"
#include "wits/host.hpp"

namespace wits::inline model {

/// The way to a host's providers. It mends what they answer, notes it for a recording, and in a replay answers from
/// those notes. Outside a step it has no providers, so that a query changes no recording.
class HostBridge {
public:
    enum class Callback : std::uint8_t { rays = 1, light = 2, routes = 4, damage = 8 };

    /// `notes` gets this step's answers, or in a replay holds them. It is null if nobody records.
    void open(const Host* host, Bytes* notes, bool replaying);
    void close();

    [[nodiscard]] bool has(Callback kind) const { return (kinds_ & static_cast<std::uint8_t>(kind)) != 0; }

    /// Asks in one batch what is about to be asked one by one. It takes the list's contents.
    void queryAhead(std::vector<Ray>& rays);
    void queryAhead(std::vector<LightProbe>& probes);
    /// What was not expected is a batch of its own.
    bool blocked(Ray ray);
    float lightAt(Vec3 point);

    void query(std::span<RouteRequest> requests);
    void query(std::span<Blow> blows);

    void log(const LogLine& line) const;

private:
    void query(std::span<Ray> rays);
    void query(std::span<LightProbe> probes);
    template <class Question>
    void call(std::function<void(std::span<Question>)> Host::* provider, std::string_view name,
              std::span<Question> batch);
    /// Writes a value to the notes; or, in a replay, reads it from them.
    template <PlainValue T>
    void note(T& value);

    const Host* host_ = nullptr;
    Bytes* notes_ = nullptr;
    bool replaying_ = false;
    std::size_t read_ = 0;
    std::uint8_t kinds_ = 0;
    /// The last batches that were expected, in order.
    std::vector<Ray> rays_;
    std::vector<LightProbe> probes_;
};

} // namespace wits::inline model
