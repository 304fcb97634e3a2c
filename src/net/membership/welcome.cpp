// Brings a peer up to date when it joins, or when it has diverged from the host.
#include "net/authority/authority.hpp"
#include "net/commands/reliable_commands.hpp"
#include "net/membership/membership.hpp"
#include "net/replication/replication.hpp"

namespace wits::net {

void Membership::scheduleWelcome(Peer& peer) {
    peer.needsWelcome = true;
    peer.rateCost += context_.rateLimit() / 2;
}

void Membership::serveNewPeers() {
    for (auto& [id, peer] : peers_.all) {
        if (peer.helloReceived && !peer.subscribed) replication_.subscribe(peer);
        if (peer.subscribed && peers_.host() == peers_.self() && std::exchange(peer.needsWelcome, false))
            sendWelcome(peer);
    }
}

void Membership::sendWelcome(Peer& peer) {
    WireWriter out;
    context_.rights.write(out);
    out.time(context_.roomTime());
    for (const auto& [entity, entry] : context_.entities) {
        if (!entry.despawnedAt) writeOwnership(out.flag(true).entity(entity), entry.ownership);
    }
    peers_.send(peer, MessageType::welcome, out.flag(false));
    for (const auto& [entity, entry] : context_.entities) {
        if (!entry.despawnedAt) authority_.sendCorrection(peer, entry);
    }
    WireWriter members;
    members.varint(peers_.all.size());
    for (const auto& [id, other] : peers_.all) members.peer(id);
    peers_.send(peer, MessageType::welcomeEnd, members);
}

void Membership::receiveWelcome(MessageContext& message) {
    WireReader& in = message.in;
    Rights rights = Rights::read(in);
    const Duration roomTime = in.time();
    Manifest manifest;
    while (in.flag()) {
        const Entity entity = in.entity();
        manifest[entity] = readOwnership(in);
    }
    if (in.failed() || message.sender.id != peers_.host()) return;
    context_.rights = std::move(rights);
    context_.roomTimeOffset = roomTime - world_.now();
    if (!peers_.ready || !context_.rights.guestsAreTrusted()) {
        authority_.resetTo(manifest);
        if (peers_.ready && playerRequest_ && playerRequest_->spawnAt && !manifest.contains(playerRequest_->player))
            commands_.enqueue(context_.globalEntry(), {.payload = *playerRequest_});
    }
    context_.needsReview = true;
}

void Membership::receiveWelcomeEnd(MessageContext& message) {
    PendingJoin join;
    for (std::size_t left = message.in.length(); left > 0; --left) join.awaitedPeers.insert(message.in.peer());
    join.awaitedPeers.erase(peers_.self());
    if (!peers_.ready && message.sender.id == peers_.host()) pendingJoin_ = std::move(join);
}

void Membership::finishJoinIfMet() {
    PendingJoin& join = *pendingJoin_;
    std::erase_if(join.awaitedPeers,
                  [&](PeerId id) { return peers_.find(id) != nullptr && peers_.find(id)->helloReceived; });
    join.secondsLeft -= context_.timeoutSeconds();
    if ((!join.awaitedPeers.empty() && join.secondsLeft > 0) || !refusal_.empty()) return;
    pendingJoin_.reset();
    authority_.reviewAll();
    becomeReady();
}

void Membership::becomeReady() {
    peers_.ready = true;
    for (auto& [id, peer] : peers_.all) peers_.send(peer, MessageType::ready);
    onMembersChanged();
    if (!playerRequest_) return;
    PlayerRequest& request = *playerRequest_;
    if (request.spawnAt) request.player = world_.reserveId();
    NetEntity* target = context_.find(request.spawnAt ? Entity{} : request.player);
    if (target != nullptr && !target->despawnedAt) {
        commands_.enqueue(*target, {.payload = request});
    } else {
        pendingRefusal_ = "its player has been despawned";
    }
}

} // namespace wits::net
