// The contents of a `*.test.json` file. The `playtest` module runs it.
#pragma once

#include "wits/scene.hpp"

namespace wits::scene {

/// The numbers that an expectation accepts. In JSON it is one number, or an object with any of these limits.
struct NumberRange {
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> above;
    std::optional<double> below;

    /// Returns the range that `json` gives, or nothing if it is not a range.
    static std::optional<NumberRange> from(const Json& json);
    [[nodiscard]] bool contains(double value) const;
};

/// The span of world time to which an expectation applies. It includes both ends.
struct TimeWindow {
    std::optional<Duration> after;
    std::optional<Duration> before;

    [[nodiscard]] bool contains(Duration time) const {
        return time >= after.value_or(time) && time <= before.value_or(time);
    }
};

/// An event or, if `event` is not set, a condition on `entity`.
struct Match {
    std::optional<EventType> event;
    /// The values that the event's other keys must have, named as in a trace.
    Json eventKeys = Json::object();
    std::string entity;
    std::optional<std::string> state;
    /// The value of `near`.
    std::optional<Vec3> position;
    std::optional<float> within;
    std::optional<NumberRange> health;
    /// The values that blackboard keys must have. It is null if none is tested.
    Json blackboard;
    TimeWindow window;
    /// The JSON that it was read from, without the keys of the enclosing expectation.
    Json source;
};

/// One item of a test's `expect` list.
struct Expectation {
    enum class Type : std::uint8_t { happens, never, always, noBlunders };

    Type type = Type::happens;
    /// What must happen, in this order. It has one item unless the file says `inOrder`, and none for `noBlunders`.
    std::vector<Match> sequence;
    TimeWindow window;
    std::optional<NumberRange> count;
    /// The fraction of the seeds on which it must hold. By default that is the test's.
    std::optional<double> share;
    Place place;
};

struct TestFile {
    std::string file;
    std::string name;
    Duration length;
    int seeds = 1;
    double hz = 30;
    double share = 1;
    std::vector<TimedCommand> commands;
    std::vector<Expectation> expectations;
    Scene scene;
};

/// Reads a test and its scene.
Result<TestFile> readTestFile(const std::string& path, const Registry& registry);

/// Returns the path of the scene or project folder that a test's JSON names.
std::string scenePathOf(const std::string& testPath, const Json& test);

void describe(Fields& fields, Expectation& expectation);
void describe(Fields& fields, TestFile& test);

} // namespace wits::scene
