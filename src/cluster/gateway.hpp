// The subjects through which a game's servers take part. docs/servers.md is their contract.
#pragma once

#include "cluster/records.hpp"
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
    std::vector<Message> afterStep();

private:
    Json sendCommands(const Json& request);
    Json listCharacters(const Json& request);
    [[nodiscard]] Json envelope() const;
    [[nodiscard]] Json bodyJson(const Body& body) const;
    void appendEvents(std::vector<Message>& messages);
    void findNearbyBodies();

    const zones::Project& project_;
    ZoneId id_;
    zones::Zone& zone_;
    std::int64_t token_;
    std::string subjects_;
    /// The bodies near each of the zone's players, as of `nearbyAt_`.
    std::map<Entity, std::vector<Entity>> nearby_;
    Duration nearbyAt_ = distantPast;
};

} // namespace wits::cluster
