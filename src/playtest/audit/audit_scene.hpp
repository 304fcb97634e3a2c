#pragma once

#include "playtest/audit/ground_survey.hpp"
#include "wits/playtest.hpp"

namespace wits::playtest {

/// The length of a step in an audit.
inline constexpr Duration auditStep = Duration::hz(30);

/// A scene as an audit plays it. It does not change once it is made, so threads share it.
class AuditScene {
public:
    static Result<AuditScene> make(const Scene& scene, const WorldOptions& options);

    /// Who controls the scene's first player in a run.
    enum class Control : std::uint8_t {
        /// The scene runs as it is written.
        scene,
        /// The player exists, cannot die, and is left alone by the timeline.
        bot,
        /// As for `bot`, and every other player is invisible and left alone too, so that no guard is distracted.
        botAlone,
    };
    /// Returns a world at time 0. Throws `std::bad_alloc` if it cannot be made.
    [[nodiscard]] World makeWorld(std::uint64_t seed, Control control) const;
    /// Returns a world of the first seed in which every door is open, since a player can open them.
    [[nodiscard]] World makeWorldWithOpenDoors() const;

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] std::string title() const { return scene_.name.empty() ? scene_.file : scene_.name; }
    [[nodiscard]] std::uint64_t firstSeed() const { return options_.seed; }
    /// Returns null if the scene has no walkable ground.
    [[nodiscard]] const GroundSurvey* ground() const {
        return ground_ && !ground_->points().empty() ? &*ground_ : nullptr;
    }
    [[nodiscard]] bool hasPlayer() const { return !players_.empty(); }

private:
    AuditScene(Scene scene, WorldOptions options) : scene_(std::move(scene)), options_(std::move(options)) {}

    /// The timeline is kept apart, so that each run can leave out a part of it.
    Scene scene_;
    std::vector<TimedCommand> timeline_;
    WorldOptions options_;
    std::vector<Entity> players_;
    std::optional<GroundSurvey> ground_;
};

/// Returns the player that a bot controls.
Entity botIn(const World& world);

/// Steps a world, and does what the scene leaves to the game: it moves the NPCs that the game moves, completes
/// requested actions, and applies hits to the health that the game keeps.
void stepAsGame(World& world);

} // namespace wits::playtest
