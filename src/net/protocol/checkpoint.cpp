#include "net/protocol/checkpoint.hpp"

#include "core/delta.hpp"

#include "model/entities.hpp"

namespace wits::net {

void writeOwnership(WireWriter& out, const Ownership& ownership) {
    out.varint(ownership.epoch);
    if (ownership.epoch > 0) out.peer(ownership.issuer).peer(ownership.owner);
}

Ownership readOwnership(WireReader& in) {
    const std::uint64_t epoch = in.varint();
    return epoch > 0 ? Ownership{epoch, in.peer(), in.peer()} : Ownership{};
}

void writeAcks(WireWriter& out, const AckTable& acks) {
    out.varint(acks.size());
    for (const auto& [peer, sequence] : acks) out.peer(peer).varint(sequence);
}

AckTable readAcks(WireReader& in) {
    AckTable acks;
    for (std::size_t left = in.length(); left > 0; --left) {
        const PeerId peer = in.peer();
        acks[peer] = in.varint();
    }
    return acks;
}

CheckpointRef makeCheckpoint(Checkpoint::Header header, ByteView state) {
    WireWriter out;
    out.entity(header.entity);
    writeOwnership(out, header.ownership);
    writeAcks(out, header.acks);
    out.varint(header.revision).time(header.savedAt).text(header.name).entity(header.parent).flag(header.hasChildren);
    const std::size_t stateOffset = out.size();
    return std::make_shared<const Checkpoint>(
        Checkpoint{std::move(header), std::move(out.raw(state).bytes), stateOffset});
}

void writeCheckpoint(WireWriter& out, const Checkpoint& checkpoint, const CheckpointRef& base) {
    out.blob(DeltaEncoder(base ? ByteView(base->bytes) : ByteView()).encode(checkpoint.bytes));
}

CheckpointRef readCheckpoint(WireReader& in, const CheckpointRef& base) {
    std::optional<Bytes> bytes = decodeDelta(base ? ByteView(base->bytes) : ByteView(), in.blob(), longestMessage);
    in.require(bytes && bytes->size() <= maxCheckpointBytes);
    if (in.failed()) return nullptr;
    WireReader inner(*bytes);
    Checkpoint::Header header{inner.entity(), readOwnership(inner),      readAcks(inner), inner.varint(),
                              inner.time(),   std::string(inner.text()), inner.entity(),  inner.flag()};
    const std::size_t stateOffset = bytes->size() - inner.rest().size();
    in.require(!inner.failed() && header.entity.id >> Entities::idRangeBits <= highestPeer);
    if (in.failed()) return nullptr;
    return std::make_shared<const Checkpoint>(Checkpoint{std::move(header), *std::move(bytes), stateOffset});
}

} // namespace wits::net
