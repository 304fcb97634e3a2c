#include "viewer/editing/json_merge.hpp"

#include "viewer/editing/json_values.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

/// Returns a list as an object whose keys are the names of its items, or else their indices.
Json keyed(const Json& list, bool byName) {
    Json object = Json::object();
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        const Json& item = list.items()[index];
        object.set(byName ? std::string(item["name"].text()) : std::to_string(index), item);
    }
    return object;
}

/// Returns whether a list's items have distinct names, as nodes and states do.
bool hasNames(const Json& list) {
    return keyed(list, true).members().size() == list.items().size();
}

/// Returns whether `list` has the objects of `base` in their old places, though perhaps edited.
bool keepsPlaces(const Json& base, const Json& list) {
    if (base.items().size() != list.items().size()) return false;
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        const Json& item = list.items()[index];
        const Json& old = base.items()[index];
        const auto isItem = [&](const Json& each) { return sameValue(each, item); };
        const bool isSameType = sameValue(old["kind"], item["kind"]) && sameValue(old["component"], item["component"]);
        if (!item.is(Json::Type::object) || !isSameType || (!isItem(old) && std::ranges::any_of(base.items(), isItem)))
            return false;
    }
    return true;
}

class Merger {
public:
    explicit Merger(Side winner) : winner_(winner) {}

    /// A null pointer is an absent value. Returns nothing if the merged value is absent.
    std::optional<Json> merge(const Json* base, const Json* mine, const Json* theirs, const std::string& path) {
        const auto copy = [](const Json* value) { return value != nullptr ? std::optional(*value) : std::nullopt; };
        if (sameValue(base, mine)) return copy(theirs);
        if (sameValue(base, theirs) || sameValue(mine, theirs)) return copy(mine);
        if (mine != nullptr && theirs != nullptr && mine->type() == theirs->type()) {
            const Json common = base != nullptr ? *base : Json();
            if (mine->is(Json::Type::object)) return mergeObjects(common, *mine, *theirs, path);
            if (std::optional<Json> list = mergeLists(common, *mine, *theirs, path)) return list;
        }
        conflicts.push_back(path);
        return copy(winner_ == Side::mine ? mine : theirs);
    }

    std::vector<std::string> conflicts;

private:
    Json mergeObjects(const Json& base, const Json& mine, const Json& theirs, const std::string& path) {
        const std::string prefix = path.empty() ? path : path + "/";
        Json result = Json::object();
        for (const Json* side : {&theirs, &mine}) {
            for (const auto& [key, value, place] : side->members()) {
                if (side == &mine && theirs.find(key) != nullptr) continue;
                const std::string inner = prefix + key;
                if (std::optional<Json> merged = merge(base.find(key), mine.find(key), theirs.find(key), inner))
                    result.set(key, *std::move(merged));
            }
        }
        return result;
    }

    /// Returns nothing unless these are lists whose items can be told apart.
    std::optional<Json> mergeLists(const Json& base, const Json& mine, const Json& theirs, const std::string& path) {
        if (!base.is(Json::Type::array) || !mine.is(Json::Type::array)) return std::nullopt;
        const bool byName = base.items().size() > 1 && hasNames(base) && hasNames(mine) && hasNames(theirs);
        if (!byName && !(keepsPlaces(base, mine) && keepsPlaces(base, theirs))) return std::nullopt;
        const Json merged = mergeObjects(keyed(base, byName), keyed(mine, byName), keyed(theirs, byName), path);
        Json list = Json::array();
        for (const Json::Member& member : merged.members()) list.push(member.value);
        return list;
    }

    Side winner_;
};

} // namespace

Merged mergeChanges(const Json& base, const Json& mine, const Json& theirs, Side winner) {
    Merger merger(winner);
    Json value = merger.merge(&base, &mine, &theirs, {}).value_or(Json());
    return {std::move(value), std::move(merger.conflicts)};
}

} // namespace wits::viewer
