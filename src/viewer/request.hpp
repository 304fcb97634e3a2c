#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace wits::viewer {

using TimePoint = std::chrono::steady_clock::time_point;

/// A request from the page. Its body and its reply are JSON.
struct Request {
    std::string name;
    std::string body;
    TimePoint receivedAt;
    /// Sends the reply. If it is destroyed without being called, the request fails.
    std::function<void(std::string)> reply;
};

} // namespace wits::viewer
