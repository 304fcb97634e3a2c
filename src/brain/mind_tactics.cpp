// The functions of `Mind` for position queries, cover, tokens and formations.
#include "brain/crouch_system.hpp"
#include "brain/formation_system.hpp"
#include "brain/queries/cover_probe.hpp"
#include "brain/queries/query_system.hpp"

namespace wits {

QueryResult Mind::query(const PositionQuery& query, bool claim) {
    return impl_->services.queries->ask(*impl_, query, claim);
}

std::optional<Vec3> Mind::claimedPoint() const {
    return impl_->services.queries->claims().pointOf(impl_->slot);
}

std::optional<Cover> Mind::coverAt(Vec3 point, Vec3 threat) const {
    if (!valid::number.contains(point) || !valid::number.contains(threat)) return std::nullopt;
    std::optional<MindImpl::CoverAnswer>& last = impl_->lastCover;
    if (last && last->point == point && last->threat == threat) return last->cover;
    brain::CoverProbe probe(*impl_, threat);
    last = {point, threat};
    if (probe.stillShields(point)) last->cover = {probe.isLow(point), probe.peekFrom(point)};
    return last->cover;
}

void Mind::crouch(bool down) {
    impl_->services.crouching->request(impl_->slot, down);
}

bool Mind::takeToken(Symbol name) {
    return impl_->services.tokens.take(impl_->slot, name, impl_->requestOwner(), impl_->leaseEnd());
}

void Mind::releaseToken(Symbol name, Duration delay) {
    impl_->services.tokens.release(impl_->slot, name, delay);
}

bool Mind::keepFormation() {
    return impl_->services.formations->keep(*impl_);
}

} // namespace wits
