#include "wits/debugger.hpp"

#include "core/catch_all.hpp"
#include "debugger/server.hpp"
#include "viewer/attachment.hpp"

namespace wits {

struct Debugger::Service {
    std::unique_ptr<debugger::Server> server;
    /// It holds requests, so it must be destroyed before the server.
    std::unique_ptr<viewer::Attachment> attachment;
};

Debugger::Debugger(World& world, const DebuggerOptions& options) {
    const auto start = [&]() -> Diagnostics {
        if (options.port < 0 || options.port > 65'535) return makeError("the port must be from 0 to 65535");
        auto server = debugger::Server::open(options.port);
        if (!server) return server.diagnostics();
        auto attachment = viewer::Attachment::to(world, options.scene, [source = server->get()] {
            return source->hasRequests() ? source->take({}) : std::vector<viewer::Request>();
        });
        if (!attachment) return attachment.diagnostics();
        service_ = std::make_unique<Service>(Service{*std::move(server), *std::move(attachment)});
        return {};
    };
    if (const std::optional<std::string> thrown = catchAll([&] { error_ = start().text(); })) error_ = *thrown;
}

Debugger::Debugger(Debugger&& other) noexcept = default;
Debugger& Debugger::operator=(Debugger&& other) noexcept = default;
Debugger::~Debugger() = default;

std::string Debugger::address() const {
    return service_ ? service_->server->address() : "";
}

bool Debugger::wantsPause() {
    return service_ && service_->attachment->wantsPause();
}

} // namespace wits
