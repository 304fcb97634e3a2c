// The web server. Its threads hand out the page, and pass everything else to the one thread that uses the world.
#pragma once

#include "wits/result.hpp"

#include <chrono>
#include <future>
#include <memory>

namespace wits::viewer {

using Moment = std::chrono::steady_clock::time_point;

/// `POST /TOKEN/NAME`. One that is destroyed unanswered is told that the server is going away.
struct Request {
    std::string name;
    std::string body;
    Moment came;
    std::promise<std::string> answer;
};

class Server {
public:
    /// On loopback. With port 0 it takes any that is free.
    static Result<std::unique_ptr<Server>> open(int port);

    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Every request that was taken must be gone by now.
    virtual ~Server() = default;

    /// With the token.
    [[nodiscard]] virtual std::string address() const = 0;
    /// Those that have come, as soon as there is one, or else none at `until`.
    virtual std::vector<Request> take(Moment until) = 0;
};

} // namespace wits::viewer
