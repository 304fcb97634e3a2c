#pragma once

#include "viewer/game.hpp"

namespace wits::viewer {

/// The network session of a multiplayer world.
class NetPeers {
public:
    NetPeers() = default;
    NetPeers(const NetPeers&) = delete;
    NetPeers& operator=(const NetPeers&) = delete;
    virtual ~NetPeers() = default;

    /// Steps the world and exchanges updates with the peers. An error ends the game.
    virtual Diagnostics step(Duration dt) = 0;
    /// Returns the messages about who joined, left or became host in the last step.
    [[nodiscard]] virtual std::span<const std::string> news() const = 0;
    [[nodiscard]] virtual Entity player() const = 0;
    virtual void setDebugView(bool open) = 0;
};

/// A multiplayer world that the viewer steps. It cannot be paused or rewound.
class SharedGame final : public Game {
public:
    /// With `hasNewPlayer`, the player has just been spawned, and steps aside if another body is there.
    SharedGame(std::unique_ptr<World> owned, Scene source, std::unique_ptr<NetPeers> peers, bool hasNewPlayer);

    [[nodiscard]] Steps steps() const override { return {world->steps(), world->steps(), world->steps()}; }
    Diagnostics advance() override;
    Result<> seek(std::uint64_t /*step*/) override { return makeError("a shared world cannot be rewound"); }
    void command(const Command& command) override { world->send(command); }
    Result<> edit(const TimedCommand& change) override;
    void setDebugView(bool open) override { peers_->setDebugView(open || recorder_); }
    [[nodiscard]] const Recorder* recorder() const override { return recorder_ ? &*recorder_ : nullptr; }
    void startRecording();
    void stepped(Duration /*dt*/) override { logStep(*world, step()); }

private:
    std::unique_ptr<World> owned_;
    std::unique_ptr<NetPeers> peers_;
    std::optional<Recorder> recorder_;
};

} // namespace wits::viewer
