// Servers in one process, on a simulated clock and a simulated broker that can fail.
#pragma once

#include "cluster/memory_broker.hpp"
#include "cluster/server.hpp"
#include "core/random.hpp"
#include "support/files.hpp"

#include <list>
#include <set>

namespace wits {

class TestCluster {
public:
    class Connection;
    struct Member {
        std::unique_ptr<Connection> connection;
        std::unique_ptr<cluster::Server> server;
        /// Whether the process is stopped, as by SIGSTOP.
        bool stopped = false;
        /// Whether the broker is out of its reach.
        bool cutOff = false;
    };

    /// `zones` is the value of that key of the project, and `nodes` the inside of its entry scene's list of nodes.
    TestCluster(const std::string& zones, const std::string& nodes,
                const std::map<std::string, std::string>& files = {});
    TestCluster(const TestCluster&) = delete;
    TestCluster& operator=(const TestCluster&) = delete;
    ~TestCluster();

    Member& start();
    void kill(const Member& member);
    /// Starts servers, and runs until every zone has a server and is loaded or asleep.
    void gather(int servers);
    [[nodiscard]] bool isSettled() const;

    void step();
    void run(double seconds, const std::function<void()>& afterEachStep = {});
    bool runUntil(double seconds, const std::function<bool()>& done);

    void publish(const cluster::Message& message);
    /// Sends a message to a zone as a game would, and returns the answer.
    Json request(const std::string& zone, const std::string& kind, const std::string& data);
    /// Sends a command to the zone that simulates an entity.
    void send(const std::string& entity, Command command) const;

    /// Returns a zone if a server that is not stopped or cut off has it in memory, or else null.
    [[nodiscard]] zones::Zone* zone(const std::string& name) const;
    /// Returns the names of the zones that simulate an entity.
    [[nodiscard]] Texts zonesOf(const std::string& entity) const;
    [[nodiscard]] World& worldOf(const std::string& entity) const;
    [[nodiscard]] Bearing bearing(const std::string& entity) const;
    [[nodiscard]] Vec3 at(const std::string& entity) const;
    [[nodiscard]] Json status();
    [[nodiscard]] std::int64_t totalCharacters();
    /// Returns the events of a type, and for an entity if that is given, that the zones have published.
    [[nodiscard]] std::vector<Json> events(const std::string& type, const std::string& entity = {}) const;
    [[nodiscard]] std::vector<Json> logged(const std::string& event) const;
    [[nodiscard]] std::vector<Json> publishedJson() const;

    Scratch folder;
    std::unique_ptr<zones::Project> project;
    cluster::MemoryBroker storage;
    std::set<std::string> objects;
    std::list<Member> members;
    Duration now;
    bool brokerIsDown = false;
    bool uploadsFail = false;
    /// The share of writes that take effect although their answer is lost, and of messages that are lost.
    float loss = 0;
    /// It is called before each write of a server.
    std::function<void(const Member&)> beforeWrite;
    Random random{1};
    std::vector<cluster::Message> published;
    std::vector<Json> log;

private:
    std::map<std::string, Duration> heartbeats_;
    int started_ = 0;
};

} // namespace wits
