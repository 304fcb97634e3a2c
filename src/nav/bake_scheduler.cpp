#include "nav/bake_scheduler.hpp"

namespace wits::nav {

AgentProfile BakeScheduler::Bake::size() const {
    AgentProfile profile(radius);
    profile.height = height;
    profile.fly = fly;
    return profile;
}

void BakeScheduler::require(const AgentProfile& agent, Vec3 position) {
    if (nav_ == nullptr || !nav_->level().grounds().hasMesh()) return;
    // The list only saves time, so it is kept short.
    constexpr std::size_t maxRemembered = 32;
    if (std::ranges::any_of(required_, [&](const AgentProfile& each) { return each.hasSizeOf(agent); })) return;
    if (required_.size() < maxRemembered) required_.push_back(agent);
    for (LevelNav::Piece& piece : nav_->pieces()) requireOn(piece, agent, position);
}

void BakeScheduler::requireOn(LevelNav::Piece& piece, const AgentProfile& agent, Vec3 position) {
    if (piece.nav->needsBake(agent)) {
        const AgentProfile size = piece.nav->classOf(agent);
        const auto isThis = [&](const Bake& bake) { return bake.piece == piece.id() && bake.size().hasSizeOf(size); };
        if (std::ranges::any_of(bakes_, isThis)) return;
        bakes_.push_back({piece.id(),
                          piece.nav->ground->geometry.hash(),
                          size.radius,
                          size.height,
                          size.fly,
                          position,
                          {},
                          !defers});
        if (defers) advance(bakes_.back());
    }
    if (defers || sim_.clock.steps > 0) return;
    piece.nav->prepare(agent);
    for (const auto& [joint, side] : piece.exits) joint->gatesFor(agent);
}

bool BakeScheduler::onLevelChanged() {
    if (nav_ == nullptr || std::exchange(piecesVersion_, nav_->piecesVersion()) == nav_->piecesVersion()) return false;
    required_.clear();
    std::erase_if(bakes_, [&](const Bake& bake) {
        const LevelNav::Piece* piece = nav_->findPiece(bake.piece);
        return piece == nullptr || piece->nav->ground->geometry.hash() != bake.pieceHash;
    });
    // A piece that was moved or loaded has lost the tiles that it had.
    for (Bake& bake : bakes_) {
        if (!bake.finished) advance(bake);
    }
    for (LevelNav::Piece& piece : nav_->pieces()) {
        // Noise travels on the narrowest navmesh, whether or not any agent does.
        const level::Mesh* mesh = piece.nav->ground->geometry.mesh();
        if (mesh != nullptr) requireOn(piece, {mesh->radii.front()}, piece.nav->ground->bounds.centre());
    }
    return nav_->level().grounds().hasMesh();
}

void BakeScheduler::advance(Bake& bake) {
    bake.finished = LevelNav::advanceBake(
        *nav_->findPiece(bake.piece), {bake.size(), bake.focus, bake.started.front(), bake.started.back()}, sim_.jobs);
}

void BakeScheduler::run(Phase phase) {
    if (phase != Phase::schedule) return;
    const auto next = std::ranges::find(bakes_, false, &Bake::finished);
    if (next == bakes_.end()) return;
    std::copy_backward(next->started.begin(), next->started.end() - 1, next->started.end());
    next->started.front() += sim_.settings.bakeBudget;
    advance(*next);
}

void serialize(Columns<BakeScheduler::Bake>& columns) {
    using Bake = BakeScheduler::Bake;
    columns.add("piece", &Bake::piece);
    columns.add("pieceHash", &Bake::pieceHash);
    columns.add("radius", &Bake::radius, ValidRange{0, 51});
    columns.add("height", &Bake::height, ValidRange{0.1F, 1'000});
    columns.add("fly", &Bake::fly, ValidRange{0, 12});
    columns.add("focus", &Bake::focus);
    columns.add("started", &Bake::started, ValidRange{0, 1e6});
    columns.add("finished", &Bake::finished);
}

void BakeScheduler::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole() || (!archive.loading() && bakes_.empty())) return;
    archive.value("bakes", bakes_);
    if (!archive.loading()) return;
    if (nav_ == nullptr || !archive.good() || archive.adapting) bakes_.clear();
    std::erase_if(bakes_, [&](const Bake& bake) {
        const LevelNav::Piece* piece = nav_->findPiece(bake.piece);
        return piece == nullptr || !piece->nav->classOf(bake.size()).hasSizeOf(bake.size()) ||
               !std::ranges::is_sorted(bake.started, std::greater());
    });
    piecesVersion_ = UINT64_MAX;
    if (archive.good()) onLevelChanged();
}

} // namespace wits::nav
