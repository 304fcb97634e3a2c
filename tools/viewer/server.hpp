#pragma once

#include "wits/result.hpp"

#include <chrono>
#include <future>
#include <memory>

namespace wits::viewer {

using TimePoint = std::chrono::steady_clock::time_point;

/// A `POST /TOKEN/NAME` request. If it is destroyed without a response, the client gets status 503.
struct Request {
    std::string name;
    std::string body;
    TimePoint receivedAt;
    std::promise<std::string> reply;
};

/// The viewer's HTTP server. Its threads serve the page's files, and queue every other request for the simulation
/// thread.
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
    /// Waits for a request, and returns all that are queued. Returns none if `until` passes first.
    virtual std::vector<Request> take(TimePoint until) = 0;
};

} // namespace wits::viewer
