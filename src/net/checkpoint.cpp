#include "net/checkpoint.hpp"

#include "model/entities.hpp"

namespace wits::net {

void writeTitle(WireWriter& out, const Ownership& title) {
    out.count(title.epoch);
    if (title.epoch > 0) out.peer(title.issuer).peer(title.owner);
}

Ownership readTitle(WireReader& in) {
    const std::uint64_t epoch = in.count();
    return epoch > 0 ? Ownership{epoch, in.peer(), in.peer()} : Ownership{};
}

void writeMarks(WireWriter& out, const AckTable& marks) {
    out.count(marks.size());
    for (const auto& [peer, number] : marks) out.peer(peer).count(number);
}

AckTable readMarks(WireReader& in) {
    AckTable marks;
    for (std::size_t left = in.length(); left > 0; --left) {
        const PeerId peer = in.peer();
        marks[peer] = in.count();
    }
    return marks;
}

CheckpointRef makeCheckpoint(Checkpoint::Header heading, ByteView state) {
    WireWriter out;
    out.entity(heading.entity);
    writeTitle(out, heading.title);
    writeMarks(out, heading.marks);
    out.count(heading.revision)
        .time(heading.savedAt)
        .text(heading.name)
        .entity(heading.parent)
        .flag(heading.hasChildren);
    const std::size_t stateBegins = out.size();
    return std::make_shared<const Checkpoint>(
        Checkpoint{std::move(heading), std::move(out.raw(state).bytes), stateBegins});
}

void writeCheckpoint(WireWriter& out, const Checkpoint& checkpoint, const CheckpointRef& base) {
    out.blob(patchFrom(base ? ByteView(base->bytes) : ByteView(), checkpoint.bytes));
}

CheckpointRef readCheckpoint(WireReader& in, const CheckpointRef& base) {
    std::optional<Bytes> bytes = patched(base ? ByteView(base->bytes) : ByteView(), in.blob());
    in.require(bytes && bytes->size() <= longestCheckpoint);
    if (in.failed()) return nullptr;
    WireReader inner(*bytes);
    Checkpoint::Header heading{inner.entity(), readTitle(inner),          readMarks(inner), inner.count(),
                               inner.time(),   std::string(inner.text()), inner.entity(),   inner.flag()};
    const std::size_t stateBegins = bytes->size() - inner.rest().size();
    in.require(!inner.failed() && heading.entity.id >> Entities::idRangeBits <= highestPeer);
    if (in.failed()) return nullptr;
    return std::make_shared<const Checkpoint>(Checkpoint{std::move(heading), *std::move(bytes), stateBegins});
}

} // namespace wits::net
