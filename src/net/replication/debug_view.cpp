// Replicates what NPCs perceive and remember, only to the peers whose debug view is open.
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

constexpr Duration perceptionInterval = Duration::hz(3);
constexpr std::size_t rowsPerMessage = 256;

/// The receiver discards its old rows when it reads the first message of an update.
void sendPerceptionRows(SessionContext& context, std::vector<world::PerceptionRow> rows, bool isFirst) {
    Archive archive(Archive::Purpose::wire);
    archive.value("knowers", rows);
    WireWriter out;
    out.flag(isFirst).time(context.world.now()).blob(archive.bytes());
    for (auto& [id, peer] : context.peers.all) {
        if (peer.subscribed && peer.debugViewOpen) context.peers.send(peer, MessageType::perception, out);
    }
}

} // namespace

void Replication::setDebugViewOpen(bool open) {
    if (std::exchange(debugViewOpen_, open) == open) return;
    for (auto& [id, peer] : peers_.all) peers_.send(peer, MessageType::debugView, WireWriter().flag(open));
    if (!open) clearPerception(std::nullopt);
}

void Replication::clearPerception(std::optional<PeerId> source) {
    for (const auto& [entity, entry] : context_.entities) {
        if (!entry.local && source.value_or(entry.source) == entry.source)
            world_.clearPerception(context_.slotOf(entry));
    }
}

void Replication::sendPerception() {
    const auto isWatching = [](const auto& each) { return each.second.debugViewOpen; };
    if (world_.now() < nextPerception_ || std::ranges::none_of(peers_.all, isWatching)) return;
    nextPerception_ = world_.clock().nextStaggeredTick(perceptionInterval, 0);
    std::vector<world::PerceptionRow> batch;
    bool isFirst = true;
    for (world::PerceptionRow& row : world_.localPerception()) {
        batch.push_back(std::move(row));
        if (batch.size() == rowsPerMessage)
            sendPerceptionRows(context_, std::exchange(batch, {}), std::exchange(isFirst, false));
    }
    sendPerceptionRows(context_, std::move(batch), isFirst);
}

void Replication::receivePerception(MessageContext& message) {
    const bool isFirst = message.in.flag();
    const Duration sentAt = message.in.time();
    Archive archive(message.in.blob(), Archive::Purpose::wire);
    if (!debugViewOpen_) return;
    archive.timeShift = world_.now() - sentAt;
    std::vector<world::PerceptionRow> rows;
    archive.value("knowers", rows);
    message.in.require(!archive.failed());
    message.sender.rateCost += static_cast<double>(context_.entities.size());
    if (message.in.failed()) return;
    if (isFirst) clearPerception(message.sender.id);
    for (const world::PerceptionRow& row : rows) {
        const NetEntity* entry = context_.find(row.entity);
        if (entry != nullptr && entry->source == message.sender.id) world_.showPerception(row);
    }
}

} // namespace wits::net
