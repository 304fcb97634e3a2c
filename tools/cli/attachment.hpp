// What a flag attaches to a world that the program runs.
#pragma once

#include "calls.hpp"
#include "wits/scene.hpp"

namespace wits::cli {

/// It refers to its world, which must outlive it.
class Attachment {
public:
    Attachment() = default;
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    virtual ~Attachment() = default;

    // An error from any of these ends the run.

    virtual Diagnostics beforeStep() { return {}; }
    virtual Diagnostics afterStep() { return {}; }
    virtual Diagnostics finish() { return {}; }

    // For one that shares the world with other peers.

    [[nodiscard]] virtual Entity player() const { return {}; }
    virtual void setDebugView(bool /*open*/) {}
};

using Attached = Result<std::unique_ptr<Attachment>>;

/// `--watch`: watching.cpp
Attached watch(const Scene& scene, const Registry& registry, World& world);
/// `--record`: recording.cpp
Attached record(const std::string& path, const Scene& scene, World& world);
/// `--host` and `--join`: sharing.cpp. It returns once the room has been entered. If the flags name no player, one is
/// spawned at `spawnPlayerAt`, if that is given.
Attached share(const SharedFlags& flags, const Scene& scene, World& world, std::optional<Vec3> spawnPlayerAt = {});

} // namespace wits::cli
