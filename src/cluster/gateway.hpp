// The subjects through which a game's servers take part. docs/servers.md is their contract.
#pragma once

#include "cluster/records.hpp"
#include "cluster/watch_list.hpp"
#include "zones/project.hpp"

namespace wits::cluster {

/// Returns a name as one token of a subject. Each byte but a letter, a digit, `-` and `_` becomes `%` and two digits.
std::string subjectToken(std::string_view name);

/// Returns the answer to a request for the list of zones.
Json describeZones(const zones::Layout& layout);

/// Serves the subjects of one loaded zone.
class Gateway {
public:
    /// `subjects` is the result of `publicSubjects`.
    Gateway(const zones::Project& project, ZoneId id, zones::Zone& zone, std::int64_t token, std::string subjects)
        : project_(project), id_(id), zone_(zone), token_(token), subjects_(std::move(subjects)) {}

    /// Acts on a message, and returns the answer. `kind` is the last token of its subject.
    Json handle(std::string_view kind, std::string_view data);
    /// Returns the messages for the step that the zone has just taken.
    std::vector<Message> afterStep(const WatchList& watched, Duration now);

private:
    /// What is sent about one watched player.
    struct View {
        /// The player, and then the bodies near it as of `searchedAt_`.
        std::vector<Entity> bodies;
        Duration interval;
        Duration dueAt;
    };

    Json sendCommands(const Json& request);
    Json listCharacters(const Json& request);
    [[nodiscard]] Json envelope() const;
    [[nodiscard]] Json bodyJson(const Body& body) const;
    void appendEvents(const WatchList& watched, Duration now, std::vector<Message>& messages);
    void updateViews(const WatchList& watched, Duration now);
    void findNearbyBodies();
    void appendViews(std::vector<Message>& messages);

    const zones::Project& project_;
    ZoneId id_;
    zones::Zone& zone_;
    std::int64_t token_;
    std::string subjects_;
    std::map<Entity, View> views_;
    Duration searchedAt_ = distantPast;
};

} // namespace wits::cluster
