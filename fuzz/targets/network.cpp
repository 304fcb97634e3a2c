// Sends an untrusted peer's messages to a live peer, in one process. An input is a `Mode` byte that selects the live
// peer's role, and then a tree of blocks: `message`, `step`, and `checkpoint`, which holds a `heading` and a `state`
// and is sent as a message. The `handshake` mode instead tests the UDP transport's join messages, which need no
// socket.
#include "archives.hpp"
#include "core/delta.hpp"
#include "net/peer_table.hpp"
#include "net/udp/handshake_messages.hpp"
#include "support/keep.hpp"
#include "world/world_state.hpp"

namespace wits::fuzz {
namespace {

enum Mode : std::uint8_t { dedicatedServer, listenServer, guest, handshake, modeCount };

constexpr Duration stepLength = Duration::seconds(0.1);

World smallKeepWorld() {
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

    World world = smallKeepWorld();
    std::unique_ptr<Transport> transport;
    Room room;
};

/// The peer under test, the stranger's transport, and an honest guest unless the stranger is the host.
struct FuzzRoom {
    explicit FuzzRoom(Mode mode) {
        if (mode == guest) stranger = network.connect();
        victim.emplace(network.connect(),
                       mode == dedicatedServer ? RoomOptions{} : RoomOptions{.spawnPlayerAt = Vec3{5, 0, 8}});
        victim->room.setDebugView(true);
        if (mode == guest) return;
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

/// Records what an honest peer sends to the one under test.
class RecordingTransport final : public Transport {
public:
    RecordingTransport(Transport& inner, PeerId victim, Block& recording)
        : inner_(inner), victim_(victim), recording_(recording) {}

    [[nodiscard]] PeerId self() const override { return inner_.self(); }
    std::optional<Arrival> receive() override { return inner_.receive(); }
    void drop(PeerId peer, std::string_view reason) override { inner_.drop(peer, reason); }
    void send(PeerId to, Delivery delivery, Input bytes) override {
        if (to == victim_) recording_.blocks.push_back({"message", {bytes.begin(), bytes.end()}});
        inner_.send(to, delivery, bytes);
    }

private:
    Transport& inner_;
    PeerId victim_;
    Block& recording_;
};

/// Returns a checkpoint that transfers the entity to `owner`.
Block checkpointOf(World& world, const std::string& name, PeerId owner) {
    WorldState& state = WorldState::of(world);
    Archive archive(Archive::Purpose::wire);
    state.serialize(archive, state.sim.entities.findByName(name));
    const net::Checkpoint::Header header{world.find(name), {9, 3, owner}, {{1, 1}}, 99, world.now(), name};
    return {
        "checkpoint", {}, {{"heading", net::makeCheckpoint(header, {})->bytes}, Block::of(archive.bytes(), "state")}};
}

/// Returns a seed input. If `handedOver` names an entity, the recording ends early with a checkpoint of it.
Bytes recordHonestPeer(Mode mode, const std::string& handedOver = {}) {
    FuzzRoom fuzzRoom(mode);
    Block recording;
    Member honest(std::make_unique<RecordingTransport>(*fuzzRoom.stranger, fuzzRoom.victim->room.self(), recording),
                  {"Player"});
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
        fuzzRoom.step();
        recording.blocks.push_back({"step"});
        honest.world.step(stepLength);
    }
    if (!handedOver.empty())
        recording.blocks.push_back(checkpointOf(honest.world, handedOver, fuzzRoom.victim->room.self()));
    return withFirstByte(mode, recording.contents());
}

std::vector<Bytes> seeds() {
    const net::Welcome welcome{{1, 2, {}}, 3, {{2, {{1}, 7777}, std::chrono::seconds(9)}}};
    const Block messages{"",
                         {},
                         {{"knock", net::encode(net::Hello{})},
                          {"introduction", net::encode(net::JoinRequest{2, 5})},
                          {"welcome", net::encode(welcome)}}};
    return {recordHonestPeer(dedicatedServer),
            recordHonestPeer(listenServer),
            recordHonestPeer(guest),
            recordHonestPeer(dedicatedServer, "Player"),
            recordHonestPeer(dedicatedServer, "Brawler"),
            recordHonestPeer(dedicatedServer, "Scribe"),
            recordHonestPeer(guest, "Cook"),
            withFirstByte(handshake, messages.contents())};
}

bool readHandshake(const Block& block) {
    const auto readsBack = [&](auto read) {
        const auto decoded = read(block.bytes);
        expect(!decoded || read(net::encode(*decoded)), "a greeting that is read can be written");
        return decoded.has_value();
    };
    if (block.tag == "knock") return readsBack(net::readHello);
    return block.tag == "welcome" ? readsBack(net::readWelcome) : readsBack(net::readJoinRequest);
}

Bytes messageOf(const Block& block) {
    if (block.tag != "checkpoint") return block.contents();
    net::WireWriter whole;
    for (const Block& part : block.blocks) whole.raw(part.contents());
    // The delta has an empty base, because it names the baseline of an entity that the sender has never mentioned.
    net::WireWriter out;
    out.varint(0).byte(static_cast<std::uint8_t>(net::MessageType::checkpoint)).flag(true).entity({UINT32_MAX});
    return out.blob(DeltaEncoder({}).encode(whole.bytes)).bytes;
}

bool read(Input input) {
    if (input.empty()) return false;
    const auto mode = static_cast<Mode>(static_cast<unsigned>(input[0]) % modeCount);
    const Block script = Block::of(input.subspan(1));
    if (mode == handshake) return std::ranges::count_if(script.blocks, readHandshake) == std::ssize(script.blocks);

    FuzzRoom fuzzRoom(mode);
    const Room& room = fuzzRoom.victim->room;
    bool dropped = false;
    int steps = 0;
    const auto step = [&] {
        fuzzRoom.step();
        while (const std::optional<Arrival> arrival = fuzzRoom.stranger->receive())
            dropped |= arrival->kind == Arrival::Kind::refused;
    };
    for (const Block& block : script.blocks) {
        if (block.tag != "step") fuzzRoom.stranger->send(room.self(), Delivery::reliable, messageOf(block));
        if (block.tag == "step" && ++steps < 30) step();
    }
    for (int count = 0; count < 2; ++count) step();
    const bool welcome = !dropped && std::ranges::count(room.peers(), fuzzRoom.stranger->self()) == 1;

    fuzzRoom.stranger.reset(); // The others take over the entities that it simulated.
    for (int count = 0; count < 3; ++count) fuzzRoom.step();
    expectFinite(fuzzRoom.victim->world);
    if (fuzzRoom.bystander) {
        expect(fuzzRoom.bystander->room.refusal().empty(), fuzzRoom.bystander->room.refusal());
        expect(std::ranges::count(room.peers(), 2) == 1 || !room.refusal().empty(), "an honest guest is not dropped");
        expect(mode != dedicatedServer || room.refusal().empty(), room.refusal());
    }
    return welcome;
}

} // namespace

Target target() {
    return {seeds, read, mutateArchive};
}

} // namespace wits::fuzz
