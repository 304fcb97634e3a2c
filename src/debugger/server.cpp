// This is the only file that includes cpp-httplib.
#include "debugger/server.hpp"

#include "core/text.hpp"
#include "debugger/page.hpp"

#include <httplib.h>

#include <atomic>
#include <future>
#include <random>

namespace wits::debugger {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// Returns 128 random bits in hexadecimal.
std::string randomToken() {
    std::random_device source;
    std::string token(32, '0');
    for (char& digit : token) digit = std::string_view("0123456789abcdef")[source() % 16];
    return token;
}

/// Compares in constant time, so that timing does not reveal the secret.
bool startsWithSecret(std::string_view text, std::string_view secret) {
    if (text.size() < secret.size()) return false;
    int difference = 0;
    for (std::size_t index = 0; index < secret.size(); ++index) difference |= text[index] ^ secret[index];
    return difference == 0;
}

const char* mediaTypeOf(std::string_view path) {
    if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (path.ends_with(".css")) return "text/css; charset=utf-8";
    return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

/// Sets the body through a content provider. A plain body would be compressed, which only costs time on loopback.
void respond(httplib::Response& response, std::string body, const char* mediaType) {
    const auto sharedBody = std::make_shared<const std::string>(std::move(body));
    response.set_content_provider(sharedBody->size(), mediaType,
                                  [sharedBody](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                      return sink.write(sharedBody->data() + offset, size);
                                  });
}

/// Replaces the library's default socket options, which would let a second process share the port unnoticed.
void reuseAddress(socket_t socket) {
    const int yes = 1;
#ifdef _WIN32
    constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int option = SO_REUSEADDR;
#endif
    setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&yes), sizeof yes);
}

/// Runs an HTTP server on loopback, on threads of its own, until it is destroyed.
class Listener {
public:
    Listener(std::size_t threads, const httplib::Server::Handler& handler) {
        http.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
        http.set_tcp_nodelay(true).set_socket_options(reuseAddress).set_payload_max_length(1 << 20);
        http.set_keep_alive_max_count(10'000).set_keep_alive_timeout(1);
        http.Get(".{0,200}", handler).Post(".{0,200}", handler);
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() {
        // `stop` has no effect before the server has begun to listen, so it is retried.
        while (listening_.valid() && listening_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready)
            http.stop();
    }

    Diagnostics listen(int wanted) {
        port = wanted == 0 ? http.bind_to_any_port(loopback) : (http.bind_to_port(loopback, wanted) ? wanted : -1);
        if (port <= 0) {
            return makeError("cannot listen on port " + std::to_string(wanted) + " of " + loopback +
                             "; if it is in use, give another port, or 0 for any that is free");
        }
        listening_ = std::async(std::launch::async, [this] { http.listen_after_bind(); });
        return {};
    }

    int port = 0;
    httplib::Server http;

private:
    std::future<void> listening_;
};

class HttpTextServer final : public TextServer {
public:
    explicit HttpTextServer(Pages pages)
        : listener(2, [pages = std::move(pages)](const httplib::Request& request, httplib::Response& response) {
              Page page = pages(request.path);
              response.status = page.status;
              respond(response, std::move(page.text), "text/plain; version=0.0.4; charset=utf-8");
          }) {}

    [[nodiscard]] int port() const override { return listener.port; }

    Listener listener;
};

class HttpServer final : public Server {
public:
    HttpServer() {
        listener_.http.set_default_headers(
            {{"Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
             {"X-Content-Type-Options", "nosniff"},
             {"Referrer-Policy", "same-origin"},
             {"Cache-Control", "no-store"}});
    }
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    ~HttpServer() override {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        queue_.clear();
    }

    Diagnostics listen(int port) { return listener_.listen(port); }

    [[nodiscard]] std::string address() const override { return "http://" + withPort(loopback) + root_; }

    [[nodiscard]] bool hasRequests() const override { return hasRequests_; }

    std::vector<Request> take(TimePoint until) override {
        std::unique_lock lock(mutex_);
        if (until > std::chrono::steady_clock::now())
            arrived_.wait_until(lock, until, [this] { return !queue_.empty(); });
        hasRequests_ = false;
        return std::exchange(queue_, {});
    }

private:
    [[nodiscard]] std::string withPort(const std::string& name) const {
        return listener_.port == 80 ? name : name + ":" + std::to_string(listener_.port);
    }

    /// Returns why a request is forbidden, or null if it is allowed. The `Host` check prevents DNS rebinding, and the
    /// `Origin` check blocks cross-site requests.
    [[nodiscard]] const char* rejectionReason(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (host != withPort(loopback) && host != withPort("localhost"))
            return "This server answers only to its own address.";
        if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
            return "This server answers only to its own page.";
        return startsWithSecret(request.path, root_) ? nullptr : "Open the whole address, with its token.";
    }

    void handle(const httplib::Request& request, httplib::Response& response) {
        if (const char* reason = rejectionReason(request)) {
            response.status = 403;
            respond(response, reason, "text/plain");
            return;
        }
        const std::string name = request.path.substr(root_.size());
        if (request.method == "POST") {
            forwardToGame({name, request.body, std::chrono::steady_clock::now()}, response);
        } else if (const auto file = pageFile(name.empty() ? "index.html" : name)) {
            respond(response, std::string(*file), mediaTypeOf(name));
        } else {
            response.status = 404;
        }
    }

    /// Queues a request for the simulation thread, and blocks until that thread responds.
    void forwardToGame(Request request, httplib::Response& response) {
        auto promise = std::make_shared<std::promise<std::string>>();
        std::future<std::string> reply = promise->get_future();
        request.reply = [promise = std::move(promise)](std::string body) { promise->set_value(std::move(body)); };
        enqueue(std::move(request));
        try {
            respond(response, reply.get(), "application/json");
        } catch (const std::future_error&) {
            response.status = 503;
        }
    }

    void enqueue(Request request) {
        const std::scoped_lock lock(mutex_);
        if (!closed_) queue_.push_back(std::move(request));
        hasRequests_ = true;
        arrived_.notify_one();
    }

    std::string root_ = "/" + randomToken() + "/";
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::vector<Request> queue_;
    bool closed_ = false;
    std::atomic<bool> hasRequests_ = false;
    /// A browser keeps up to six connections open, and each occupies a thread.
    Listener listener_{
        16, [this](const httplib::Request& request, httplib::Response& response) { handle(request, response); }};
};

} // namespace

Result<std::unique_ptr<Server>> Server::open(int port) {
    auto server = std::make_unique<HttpServer>();
    if (Diagnostics problems = server->listen(port); !problems.empty()) return problems;
    return std::unique_ptr<Server>(std::move(server));
}

Result<std::unique_ptr<TextServer>> TextServer::open(int port, Pages pages) {
    auto server = std::make_unique<HttpTextServer>(std::move(pages));
    if (Diagnostics problems = server->listener.listen(port); !problems.empty()) return problems;
    return std::unique_ptr<TextServer>(std::move(server));
}

} // namespace wits::debugger
