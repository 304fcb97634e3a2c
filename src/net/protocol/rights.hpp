#pragma once

#include "net/protocol/wire.hpp"
#include "wits/net.hpp"

namespace wits::net {

/// The commands that guests, the peers other than the host, may send in addition to controlling their own players.
class Rights {
public:
    /// Returns the rights that `options` grant. `customNames` are the names of the game's own commands.
    static Result<Rights> from(const RoomOptions& options, std::span<const std::string_view> customNames);
    static Rights read(WireReader& in);
    void write(WireWriter& out) const;

    [[nodiscard]] bool allows(const Command& command) const;
    /// Guests that may give any entity to anyone are also believed about who owns what.
    [[nodiscard]] bool guestsAreTrusted() const { return allows(SetOwner{}); }

private:
    bool all_ = false;
    /// Unless all commands are allowed, the `do` of those that are.
    std::vector<std::string> names_;
};

} // namespace wits::net
