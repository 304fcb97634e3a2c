// Keeps the pieces and joints of `LevelNav` in line with the level.
#include "nav/level_nav.hpp"

#include "core/memory_scope.hpp"
#include "nav/grid_nav.hpp"
#include "nav/level_search.hpp"

#if WITS_NAVMESH
#include "nav/mesh/mesh_nav.hpp"
#include "nav/surface.hpp"
#endif

namespace wits::nav {
namespace {

std::unique_ptr<GroundNav> makeGroundNav(const level::Level& level, const std::shared_ptr<level::Ground>& ground) {
#if WITS_NAVMESH
    if (const level::Mesh* mesh = ground->geometry.mesh()) {
        if (!ground->chunk) bakeAll(*mesh); // Bake now, so that no step has to wait for it.
        return std::make_unique<MeshNav>(level, ground);
    }
#endif
    return std::make_unique<GridNav>(level, ground);
}

/// Returns the part of the scene's ground that a chunk stands on, if their floors are at one height over most of their
/// overlap. A bridge, a cellar and an upper storey replace nothing.
std::optional<level::Aabb> groundReplacedBy(const level::Ground& chunk, const level::Ground& scene) {
    constexpr int samplesPerSide = 4;
    const level::Aabb overlap{
        raised(flat(componentMax(chunk.bounds.low, scene.bounds.low)), chunk.bounds.low.y - 1),
        raised(flat(componentMin(chunk.bounds.high, scene.bounds.high)), chunk.bounds.high.y + 2)};
    if (std::min(overlap.size().x, overlap.size().z) < Joint::maxGap) return std::nullopt;
    int shared = 0;
    for (int sample = 0; sample < samplesPerSide * samplesPerSide; ++sample) {
        const auto fraction = [](int index) { return (static_cast<float>(index) + 0.5F) / samplesPerSide; };
        const Vec3 point =
            overlap.low + Vec3{overlap.size().x * fraction(sample % samplesPerSide), overlap.size().y / 2,
                               overlap.size().z * fraction(sample / samplesPerSide)};
        const std::optional<float> floor = scene.geometry.floorNear(point, overlap.size().y / 2);
        if (floor && chunk.geometry.floorNear(raised(flat(point), *floor), 1)) ++shared;
    }
    return 4 * shared >= 3 * samplesPerSide * samplesPerSide ? std::optional(overlap) : std::nullopt;
}

bool isSameLink(const level::Link& a, const level::Link& b) {
    return a.from == b.from && a.to == b.to && a.twoWay == b.twoWay && a.tag == b.tag && a.seconds == b.seconds &&
           a.maxRadius == b.maxRadius && a.isDoor == b.isDoor;
}

} // namespace

LevelNav::LevelNav(const level::Level& level, const Entities& entities) : level_(level), entities_(entities) {
    const MemoryScope scope(Subsystem::navigation);
    syncPieces();
    indexJoints();
}

LevelNav::Piece* LevelNav::findPiece(Entity id) {
    const auto found = std::ranges::lower_bound(pieces_, id, {}, &Piece::id);
    return found != pieces_.end() && found->id() == id ? &*found : nullptr;
}

void LevelNav::update(std::span<const level::Aabb> changed) {
    if (changed.empty()) return;
    const std::uint64_t version = piecesVersion_;
    const std::vector<Entity> added = syncPieces();
    if (syncLinks() || version != piecesVersion_) indexJoints();
    // A chunk's arrival or removal changes only the scene's ground, which it may stand on.
    for (Piece& piece : pieces_) {
        const std::span<const level::Aabb> regions = piece.id() ? level_.changedFixtures() : changed;
        if (std::ranges::count(added, piece.id()) > 0 || regions.empty()) continue;
        const bool differs = piece.nav->update(regions);
        for (const auto& [joint, side] : piece.exits) joint->invalidate(regions, differs);
    }
}

std::vector<Entity> LevelNav::syncPieces() {
    const auto grounds = level_.grounds().all();
    const auto isCurrent = [&](const GroundNav* nav) {
        const auto found = std::ranges::lower_bound(grounds, nav->ground->chunk, {}, &level::Ground::chunk);
        return found != grounds.end() && *found == nav->ground;
    };
    const auto isKept = [&](const Piece& piece) { return isCurrent(piece.nav.get()); };
    if (pieces_.size() == grounds.size() && std::ranges::all_of(pieces_, isKept)) return {};
    ++piecesVersion_;
    std::erase_if(joints_, [&](const auto& each) { return !std::ranges::all_of(each.second.pieces, isCurrent); });
    std::erase_if(pieces_, std::not_fn(isKept));

    std::vector<Entity> added;
    for (const std::shared_ptr<level::Ground>& ground : grounds) {
        if (findPiece(ground->chunk) != nullptr) continue;
        std::unique_ptr<GroundNav> nav = makeGroundNav(level_, ground);
        const level::Aabb reach = ground->bounds.grown({Joint::maxGap, 1, Joint::maxGap});
        for (const Piece& other : pieces_) {
            if (!other.nav->ground->bounds.overlaps(reach)) continue;
            const auto [first, second] = other.id() < ground->chunk ? std::pair(other.nav.get(), nav.get())
                                                                    : std::pair(nav.get(), other.nav.get());
            joints_.try_emplace({first->ground->chunk, second->ground->chunk}, *first, *second);
        }
        pieces_.insert(std::ranges::upper_bound(pieces_, ground->chunk, {}, &Piece::id), {std::move(nav)});
        added.push_back(ground->chunk);
    }
    findReplacedGround();
    return added;
}

void LevelNav::findReplacedGround() {
    Piece* scene = findPiece({});
    if (scene == nullptr) return;
    scene->nav->replaced.clear();
    for (const Piece& piece : std::span(pieces_).subspan(1)) {
        if (const auto box = groundReplacedBy(*piece.nav->ground, *scene->nav->ground))
            scene->nav->replaced.push_back(*box);
    }
}

/// Returns whether any joint was added or removed.
bool LevelNav::syncLinks() {
    const auto keyOf = [&](const level::Link& link) {
        const level::GroundSet& grounds = level_.grounds();
        return JointKey{grounds.under(link.from).chunk, grounds.under(link.to).chunk, entities_.id(link.slot)};
    };
    bool changed = std::erase_if(joints_, [&](const auto& each) {
                       const auto& [key, joint] = each;
                       const level::Link* link =
                           joint.link ? level_.links().find(entities_.find(joint.traits.entity)) : nullptr;
                       return joint.link && (link == nullptr || !isSameLink(*link, *joint.link) || keyOf(*link) != key);
                   }) > 0;
    for (const level::Link& link : level_.links()) {
        const JointKey key = keyOf(link);
        Piece* from = findPiece(key[0]);
        Piece* to = findPiece(key[1]);
        if (from != nullptr && to != nullptr)
            changed |= joints_.try_emplace(key, *from->nav, *to->nav, link, key[2]).second;
    }
    return changed;
}

void LevelNav::indexJoints() {
    only_ = pieces_.size() == 1 ? pieces_.front().nav.get() : nullptr;
    links_.clear();
    outlines_.clear();
    hasLinks_ = false;
    for (Piece& piece : pieces_) {
        piece.exits.clear();
        outlines_.push_back(piece.nav->ground->bounds.flattened());
        const level::Mesh* mesh = piece.nav->ground->geometry.mesh();
        hasLinks_ |= mesh != nullptr && !mesh->links.empty();
    }
    hierarchy_.build(outlines_);
    for (auto& [key, joint] : joints_) {
        for (const std::size_t side : {0U, 1U}) findPiece(key[side])->exits.emplace_back(&joint, side);
        if (joint.link) links_.push_back(&joint);
    }
    hasLinks_ |= !links_.empty();
    linkEnds_.clear();
    for (std::uint32_t index = 0; index < links_.size(); ++index) {
        for (const Vec3 end : {links_[index]->link->from, links_[index]->link->to}) linkEnds_.add(end, index);
    }
    linkEnds_.sort(8);
}

bool LevelNav::isBaking(const AgentProfile& agent) const {
    return agent.waitsForBake && level_.grounds().hasMesh() &&
           std::ranges::any_of(pieces_, [&](const Piece& piece) { return piece.nav->classOf(agent).waitsForBake; });
}

bool LevelNav::advanceBake(Piece& piece, const BakeProgress& progress, JobScheduler& jobs) {
    const GroundNav::BakeResult result = piece.nav->advanceBake(progress, jobs);
    if (result == GroundNav::BakeResult::unchanged) return false;
    for (const auto& [joint, side] : piece.exits) joint->invalidateUnfinished();
    return result == GroundNav::BakeResult::finished;
}

std::unique_ptr<PathSearch> LevelNav::makeSearch() {
    return std::make_unique<LevelSearch>(*this);
}

const GridLayer* LevelNav::isolatedGrid(const AgentProfile& agent) {
    GroundNav* ground = isolatedGround();
    const bool isGrid = ground != nullptr && ground->kind == GroundNav::Kind::grid;
    return isGrid ? &static_cast<GridNav*>(ground)->layerFor(agent) : nullptr;
}

const WalkableGrid* LevelNav::flatGrid() {
    if (only_ == nullptr || only_->kind != GroundNav::Kind::grid) return nullptr;
    const level::LevelGeometry& geometry = only_->ground->geometry;
    const bool isFlat = !geometry.hasHeightfield() && geometry.thinWalls().empty();
    return isFlat ? &static_cast<GridNav*>(only_)->walkableFor({}) : nullptr;
}

std::vector<Triangle> LevelNav::walkableSurface() {
    std::vector<Triangle> surface;
    for (Piece& piece : pieces_) std::ranges::copy(piece.nav->walkableSurface(), std::back_inserter(surface));
    return surface;
}

} // namespace wits::nav
