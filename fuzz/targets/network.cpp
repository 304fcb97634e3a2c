// A stranger's messages to a live peer, in one process. An input is a byte that says what that peer is, and then a tree
// of blocks: `message`, `step`, and `checkpoint`, which holds a `heading` and a `state` and is sent as a message. Its
// last way is the greetings and the cipher of the UDP transport, which need no socket.
#include "archives.hpp"
#include "net/peer_table.hpp"
#include "net/transports/handshake_messages.hpp"
#include "support/keep.hpp"
#include "world/world_state.hpp"

namespace wits::fuzz {
namespace {

enum Way : std::uint8_t { toAServer, toAFriend, toAGuest, greetings, ways };

constexpr Duration stepLength = Duration::seconds(0.1);

World fewOfTheKeep() {
    static const WorldOptions options = withLua();
    static const Bytes start = [] {
        Scene scene = keepScene();
        const std::set<std::string> wanted{"Player", "Gate", "Fire", "Brawler", "Cook", "Scribe"};
        std::erase_if(scene.setup, [&](const TimedCommand& each) {
            const auto* spawn = std::get_if<Spawn>(&each.command);
            return spawn != nullptr && !wanted.contains(spawn->node.name);
        });
        return orThrow(makeWorld(scene, options)).save();
    }();
    World world = orThrow(World::create(keepScene().navigation, options));
    orThrow(world.restore(start));
    return world;
}

struct Member {
    Member(std::unique_ptr<Transport> given, const RoomOptions& options)
        : transport(std::move(given)),
          room(orThrow((transport->self() == 1 ? Room::host : Room::join)(world, *transport, options))) {}

    World world = fewOfTheKeep();
    std::unique_ptr<Transport> transport;
    Room room;
};

/// The peer under test, the stranger's transport, and an honest guest unless the stranger is the host.
struct Gathering {
    explicit Gathering(Way way) {
        if (way == toAGuest) stranger = network.connect();
        victim.emplace(network.connect(),
                       way == toAServer ? RoomOptions{} : RoomOptions{.spawnPlayerAt = Vec3{5, 0, 8}});
        victim->room.setDebugView(true);
        if (way == toAGuest) return;
        bystander.emplace(network.connect(), RoomOptions{});
        while (!bystander->room.ready()) step();
        stranger = network.connect();
    }

    void step() {
        network.advance(stepLength);
        const PeerId last = victim->room.peers().empty() ? 0 : victim->room.peers().back();
        if (last == 3 && !std::exchange(given, true)) {
            for (const char* name : {"Brawler", "Scribe"}) victim->world.send(SetOwner{name, 3});
        }
        victim->world.step(stepLength);
        if (bystander) bystander->world.step(stepLength);
    }

    SimulatedNetwork network;
    std::unique_ptr<Transport> stranger;
    std::optional<Member> victim;
    std::optional<Member> bystander;
    bool given = false;
};

/// Notes what an honest peer sends to the one under test.
class Noting final : public Transport {
public:
    Noting(Transport& inner, PeerId victim, Block& notes) : inner_(inner), victim_(victim), notes_(notes) {}

    [[nodiscard]] PeerId self() const override { return inner_.self(); }
    std::optional<Arrival> receive() override { return inner_.receive(); }
    void drop(PeerId peer, std::string_view reason) override { inner_.drop(peer, reason); }
    void send(PeerId to, Delivery delivery, Input bytes) override {
        if (to == victim_) notes_.blocks.push_back({"message", {bytes.begin(), bytes.end()}});
        inner_.send(to, delivery, bytes);
    }

private:
    Transport& inner_;
    PeerId victim_;
    Block& notes_;
};

/// It gives the entity to `owner`.
Block checkpointOf(World& world, const std::string& name, PeerId owner) {
    WorldState& state = WorldState::of(world);
    Archive archive(Archive::Purpose::wire);
    state.serialize(archive, state.sim.entities.findByName(name));
    const net::Checkpoint::Header header{world.find(name), {9, 3, owner}, {{1, 1}}, 99, world.now(), name};
    return {
        "checkpoint", {}, {{"heading", net::makeCheckpoint(header, {})->bytes}, Block::of(archive.bytes(), "state")}};
}

/// With a `handedOver`, it ends early with a checkpoint of that.
Bytes honestVisit(Way way, const std::string& handedOver = {}) {
    Gathering gathering(way);
    Block notes;
    Member honest(std::make_unique<Noting>(*gathering.stranger, gathering.victim->room.self(), notes), {"Player"});
    const std::vector<Command> commands{Walk{"Player", {12, 0, 9}, 5},
                                        Say{"Player", "Halloo"},
                                        Damage{"Brawler", 5, "Player"},
                                        Noise{{28, 0, 7}, "bottle"},
                                        SetDoor{"Gate", true},
                                        Spawn{{"Rat", {{4, 0, 4}}, {component::Body{}}}},
                                        SetOwner{"Cook", 2},
                                        TunePreset{"melee", Json::object()},
                                        Despawn{"Fire"}};
    for (std::size_t step = 0; step < (handedOver.empty() ? 5 + commands.size() : 6); ++step) {
        if (step >= 4 && step < 4 + commands.size()) honest.world.send(commands[step - 4]);
        gathering.step();
        notes.blocks.push_back({"step"});
        honest.world.step(stepLength);
    }
    if (!handedOver.empty())
        notes.blocks.push_back(checkpointOf(honest.world, handedOver, gathering.victim->room.self()));
    return withFirstByte(way, notes.contents());
}

std::vector<Bytes> seeds() {
    const net::Welcome welcome{{1, 2, {}}, 3, {{2, 0x7F000001, 7777, std::chrono::seconds(9)}}};
    const Block greeting{"",
                         {},
                         {{"knock", net::encode(net::Hello{})},
                          {"introduction", net::encode(net::JoinRequest{2, 5})},
                          {"welcome", net::encode(welcome)}}};
    return {honestVisit(toAServer),
            honestVisit(toAFriend),
            honestVisit(toAGuest),
            honestVisit(toAServer, "Player"),
            honestVisit(toAServer, "Brawler"),
            honestVisit(toAServer, "Scribe"),
            honestVisit(toAGuest, "Cook"),
            withFirstByte(greetings, greeting.contents())};
}

bool readGreeting(const Block& block) {
    net::Cipher initiator({}, {1}, {2}, true);
    net::Cipher responder({}, {1}, {2}, false);
    expect(!responder.decrypt(Delivery::unreliable, block.bytes), "nothing is taken that lacks the key");
    expect(block.bytes.empty() ||
               responder.decrypt(Delivery::reliable, initiator.encrypt(Delivery::reliable, block.bytes)) == block.bytes,
           "what is encrypted reads back");
    const auto readsBack = [&](auto read) {
        const auto greeting = read(block.bytes);
        expect(!greeting || read(net::encode(*greeting)), "a greeting that is read can be written");
        return greeting.has_value();
    };
    if (block.tag == "knock") return readsBack(net::readHello);
    return block.tag == "welcome" ? readsBack(net::readWelcome) : readsBack(net::readJoinRequest);
}

Bytes messageOf(const Block& block) {
    if (block.tag != "checkpoint") return block.contents();
    net::WireWriter whole;
    for (const Block& part : block.blocks) whole.raw(part.contents());
    // As a patch of nothing: that of an entity which it has not spoken of.
    net::WireWriter out;
    out.varint(0).byte(static_cast<std::uint8_t>(net::MessageType::checkpoint)).flag(true).entity({UINT32_MAX});
    return out.blob(net::encodeDelta({}, whole.bytes)).bytes;
}

bool read(Input input) {
    if (input.empty()) return false;
    const auto way = static_cast<Way>(static_cast<unsigned>(input[0]) % ways);
    const Block script = Block::of(input.subspan(1));
    if (way == greetings) return std::ranges::count_if(script.blocks, readGreeting) == std::ssize(script.blocks);

    Gathering gathering(way);
    const Room& room = gathering.victim->room;
    bool dropped = false;
    int steps = 0;
    const auto step = [&] {
        gathering.step();
        while (const std::optional<Arrival> arrival = gathering.stranger->receive())
            dropped |= arrival->kind == Arrival::Kind::refused;
    };
    for (const Block& block : script.blocks) {
        if (block.tag != "step") gathering.stranger->send(room.self(), Delivery::reliable, messageOf(block));
        if (block.tag == "step" && ++steps < 30) step();
    }
    for (int count = 0; count < 2; ++count) step();
    const bool welcome = !dropped && std::ranges::count(room.peers(), gathering.stranger->self()) == 1;

    gathering.stranger.reset(); // What it ran is taken over.
    for (int count = 0; count < 3; ++count) gathering.step();
    expectFinite(gathering.victim->world);
    if (gathering.bystander) {
        expect(gathering.bystander->room.refusal().empty(), gathering.bystander->room.refusal());
        expect(std::ranges::count(room.peers(), 2) == 1 || !room.refusal().empty(), "an honest guest is not dropped");
        expect(way != toAServer || room.refusal().empty(), room.refusal());
    }
    return welcome;
}

} // namespace

Target target() {
    return {seeds, read, mutateArchive};
}

} // namespace wits::fuzz
