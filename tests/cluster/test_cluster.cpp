#include "cluster/test_cluster.hpp"

#include "cluster/status.hpp"
#include "wits/scripts.hpp"

namespace wits {

using cluster::Message;
using cluster::Record;
using cluster::Stream;

class TestCluster::Connection final : public cluster::Broker {
public:
    Connection(TestCluster& cluster, const Member& member) : cluster_(cluster), member_(member) {}

    [[nodiscard]] bool isShared() const override { return true; }
    [[nodiscard]] bool isUp() const { return !cluster_.brokerIsDown && !member_.cutOff; }
    void publish(const Message& message) override {
        if (isUp() && !isLost()) cluster_.publish(message);
    }
    void subscribe(const std::string& filter) override { filters_.insert(filter); }
    void unsubscribe(const std::string& filter) override { filters_.erase(filter); }
    std::vector<Message> receive() override { return std::exchange(inbox_, {}); }
    void offer(const Message& message) {
        const auto isWanted = [&](const std::string& filter) { return cluster::matches(filter, message.subject); };
        if (isUp() && std::ranges::any_of(filters_, isWanted)) inbox_.push_back(message);
    }

    std::uint64_t append(Stream stream, const std::string& key, std::string_view data,
                         std::optional<std::uint64_t> expected) override {
        std::uint64_t sequence = 0;
        write([&] {
            sequence = cluster_.storage.append(stream, key, data, expected);
            if (stream == Stream::servers) cluster_.heartbeats_[key] = cluster_.now;
        });
        return sequence;
    }
    std::optional<Record> last(Stream stream, const std::string& key) override { return storage().last(stream, key); }
    std::optional<Record> next(Stream stream, const std::string& filter, std::uint64_t after) override {
        return storage().next(stream, filter, after);
    }
    void purge(Stream stream, const std::string& key, std::uint64_t before) override {
        write([&] { cluster_.storage.purge(stream, key, before); });
    }
    void putObject(const std::string& name, std::span<const Bytes> parts) override {
        if (cluster_.uploadsFail) throw cluster::Unavailable("the disk is full");
        write([&] {
            cluster_.storage.putObject(name, parts);
            cluster_.objects.insert(name);
        });
    }
    std::optional<Bytes> getObject(const std::string& name) override { return storage().getObject(name); }
    void removeObject(const std::string& name) override {
        write([&] {
            cluster_.storage.removeObject(name);
            cluster_.objects.erase(name);
        });
    }

private:
    bool isLost() { return cluster_.loss > 0 && cluster_.random.between(0, 1) < cluster_.loss; }
    cluster::Broker& storage() {
        if (!isUp()) throw cluster::Unavailable("the broker is down");
        return cluster_.storage;
    }
    void write(const std::function<void()>& work) {
        if (cluster_.beforeWrite) cluster_.beforeWrite(member_);
        storage();
        work();
        if (isLost()) throw cluster::Unavailable("the answer was lost");
    }

    TestCluster& cluster_;
    const Member& member_;
    std::set<std::string> filters_;
    std::vector<Message> inbox_;
};

TestCluster::TestCluster(const std::string& zones, const std::string& nodes,
                         const std::map<std::string, std::string>& files) {
    folder.write("wits.project.json", R"({"entryScene": "main.scene.json", "zones": )" + zones + "}");
    folder.write("main.scene.json", R"({"nodes": [)" + nodes + "]}");
    for (const auto& [name, contents] : files) folder.write(name, contents);
    Registry registry;
    static_cast<void>(addScripts(registry));
    auto read = zones::Project::read(folder.path(), {.registry = registry});
    if (!read) throw std::runtime_error(read.diagnostics().text());
    project = *std::move(read);
}

TestCluster::~TestCluster() = default;

TestCluster::Member& TestCluster::start() {
    Member& member = members.emplace_back();
    member.connection = std::make_unique<Connection>(*this, member);
    const std::string name = "server-" + std::to_string(++started_);
    const auto keep = [this, name](Json line) {
        line.set("server", name);
        line.set("at", now.inSeconds());
        log.push_back(std::move(line));
    };
    member.server = std::make_unique<cluster::Server>(
        *project, *member.connection, *cluster::registerLayout(storage, *project, 0),
        cluster::ServerOptions{.name = name, .now = [this] { return now; }, .log = keep, .threads = false});
    return member;
}

void TestCluster::kill(const Member& member) {
    members.remove_if([&](const Member& each) { return &each == &member; });
}

bool TestCluster::isSettled() const {
    std::set<zones::ZoneId> ready;
    for (const Member& member : members) {
        if (member.stopped || !member.server->healthProblem().empty()) continue;
        for (const auto& [id, held] : member.server->zones()) {
            if (held->report().token != 0 && held->report().state != cluster::ZoneReport::State::loading)
                ready.insert(id);
        }
    }
    return ready.size() == project->layout().size();
}

void TestCluster::gather(int servers) {
    for (int count = 0; count < servers; ++count) start();
    if (!runUntil(10, [&] { return isSettled(); })) throw std::runtime_error("the zones did not start");
}

void TestCluster::publish(const Message& message) {
    if (!message.subject.starts_with("wits.peer")) published.push_back(message);
    for (Member& member : members) member.connection->offer(message);
}

void TestCluster::step() {
    now += Duration::hz(30);
    for (Member& member : members)
        member.connection->offer({"wits.v1.wits.watch", R"({"events": ["heard", "lost", "forgot", "targetChanged"]})"});
    for (const auto& [server, at] : heartbeats_) {
        if (at + cluster::heartbeatLife <= now) storage.purge(Stream::servers, server, 0);
    }
    for (Member& member : members) {
        if (!member.stopped) member.server->update();
    }
    members.remove_if([](const Member& each) { return each.server->hasLeft(); });
}

void TestCluster::run(double seconds, const std::function<void()>& afterEachStep) {
    for (long count = std::lround(seconds * 30); count > 0; --count) {
        step();
        if (afterEachStep) afterEachStep();
    }
}

bool TestCluster::runUntil(double seconds, const std::function<bool()>& done) {
    for (long count = std::lround(seconds * 30); count > 0 && !done(); --count) step();
    return done();
}

Json TestCluster::request(const std::string& zone, const std::string& kind, const std::string& data) {
    const std::string inbox = "inbox." + std::to_string(published.size());
    publish({"wits.v1.wits.zone." + zone + "." + kind, data, inbox});
    const auto answer = [&] { return std::ranges::find(published, inbox, &Message::subject); };
    return runUntil(2, [&] { return answer() != published.end(); }) ? json(answer()->data) : Json();
}

void TestCluster::send(const std::string& entity, Command command) const {
    worldOf(entity).send(std::move(command));
}

zones::Zone* TestCluster::zone(const std::string& name) const {
    for (const Member& member : members) {
        if (member.stopped || member.cutOff) continue;
        const auto found = member.server->zones().find(project->layout().find(name).value());
        if (found != member.server->zones().end() && found->second->zone() != nullptr) return found->second->zone();
    }
    return nullptr;
}

Texts TestCluster::zonesOf(const std::string& entity) const {
    Texts names;
    for (zones::ZoneId id = 0; id < project->layout().size(); ++id) {
        zones::Zone* each = zone(project->layout()[id].name);
        if (each != nullptr && each->simulates(each->world().find(entity))) names.push_back(project->layout()[id].name);
    }
    return names;
}

/// While the entity is between two zones, it returns a world that has its replica.
World& TestCluster::worldOf(const std::string& entity) const {
    if (const Texts names = zonesOf(entity); !names.empty()) return zone(names.front())->world();
    for (zones::ZoneId id = 0; id < project->layout().size(); ++id) {
        zones::Zone* each = zone(project->layout()[id].name);
        if (each != nullptr && each->world().find(entity)) return each->world();
    }
    throw std::runtime_error("no zone has " + entity);
}

Bearing TestCluster::bearing(const std::string& entity) const {
    return worldOf(entity).bearing(worldOf(entity).find(entity));
}

Vec3 TestCluster::at(const std::string& entity) const {
    return worldOf(entity).body(worldOf(entity).find(entity)).value().position;
}

Json TestCluster::status() {
    return cluster::readStatus(storage);
}

std::int64_t TestCluster::totalCharacters() {
    const Json all = status();
    std::int64_t total = 0;
    for (const Json& each : all["zones"].items()) total += each["characters"].integer();
    return total;
}

std::vector<Json> TestCluster::events(const std::string& type, const std::string& entity) const {
    std::vector<Json> found;
    for (const Message& message : published) {
        if (!message.subject.starts_with("wits.v1.wits.events.") || message.data.find(type) == std::string::npos)
            continue;
        const Json batch = json(message.data);
        for (const Json& event : batch["events"].items()) {
            if (event["type"].text() != type || (!entity.empty() && event["entity"].text() != entity)) continue;
            found.push_back(event);
            found.back().set("zone", batch["zone"]);
        }
    }
    return found;
}

std::vector<Json> TestCluster::publishedJson() const {
    std::vector<Json> all;
    all.reserve(published.size());
    for (const Message& message : published) all.push_back(json(message.data));
    return all;
}

std::vector<Json> TestCluster::logged(const std::string& event) const {
    std::vector<Json> found;
    std::ranges::copy_if(log, std::back_inserter(found),
                         [&](const Json& line) { return line["event"].text() == event; });
    return found;
}

} // namespace wits
