#pragma once

#include "viewer/request.hpp"
#include "wits/result.hpp"

#include <memory>

namespace wits::debugger {

using viewer::Request;
using viewer::TimePoint;

/// The viewer's HTTP server. Its threads serve the page's files, and queue each `POST /TOKEN/NAME` for the
/// simulation thread. A request that gets no reply ends with status 503.
class Server {
public:
    /// Starts a server on the loopback interface. Port 0 means any free port.
    static Result<std::unique_ptr<Server>> open(int port);

    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Every request that `take` returned must have been destroyed by now.
    virtual ~Server() = default;

    /// Returns the page's URL, including the access token.
    [[nodiscard]] virtual std::string address() const = 0;
    /// Returns whether any request is queued. It takes no lock, so a game can call it on every step.
    [[nodiscard]] virtual bool hasRequests() const = 0;
    /// Waits for a request, and returns all that are queued. Returns none if `until` passes first.
    virtual std::vector<Request> take(TimePoint until) = 0;
};

/// An HTTP server on the loopback interface for pages of plain text that hold no secret, such as metrics.
class TextServer {
public:
    struct Page {
        int status = 200;
        std::string text;
    };
    /// It is called on the server's threads.
    using Pages = std::function<Page(const std::string& path)>;

    static Result<std::unique_ptr<TextServer>> open(int port, Pages pages);

    TextServer() = default;
    TextServer(const TextServer&) = delete;
    TextServer& operator=(const TextServer&) = delete;
    virtual ~TextServer() = default;

    [[nodiscard]] virtual int port() const = 0;
};

} // namespace wits::debugger
