#pragma once

#include "net/checkpoint.hpp"
#include "net/letter.hpp"
#include "net/look.hpp"

#include <deque>

namespace wits::net {

/// What one peer has been told of an entity that runs here.
struct Told {
    /// The next is sent as its differences from this.
    std::optional<Look> look;
    Duration lookedAt;
    Course course;
    /// The course came as a placement.
    bool exact = false;
    /// Or else the number of the datagram that it went in.
    std::uint64_t datagram = 0;
    std::uint32_t leaps = 0;
};

/// What is kept only while an entity runs here.
struct Running {
    /// A change to any of these makes a new revision.
    struct Shape {
        Symbol preset;
        Symbol team;
        Symbol squad;
        Symbol role;
        Symbol script;
        bool dead = false;
        /// See `System::replicationKey`.
        std::uint64_t systemState = 0;

        friend bool operator==(const Shape&, const Shape&) = default;
    };

    /// A change to any of these is dear to lose, and is checkpointed soon; to its health, at once.
    struct Gist {
        Symbol state;
        Entity target;

        float health = 0;
        bool asleep = false;

        friend bool operator==(const Gist&, const Gist&) = default;
    };

    std::optional<Shape> shape;
    Gist gist;
    Duration checkpointDue;
    /// The last that all who are served were sent.
    CheckpointRef sent;

    Look look;
    Course course;
    Duration movedAt;
    /// How many times it has been put somewhere else at once.
    std::uint32_t leaps = 0;
    std::map<PeerId, Told> told;
};

/// This peer's letters to one entity. They are kept for a while after it has taken them in, since the state that took
/// them may yet lose to another when a partition heals.
struct Outbox {
    std::deque<Letter> letters;
    /// How far they have been sent, to whom, and when to go back to the first that is not marked.
    std::uint64_t sentUpTo = 0;
    PeerId sentTo = 0;
    Duration retryAt;
    int retries = 0;
    Duration discardAt;
};

/// What the room knows of one entity; or, under no entity, of the commons.
struct Record {
    Entity entity;
    Ownership title;
    AckTable marks;
    /// Of what is in this world.
    std::uint64_t revision = 0;
    /// It has been put into this world. One whose name is still taken here has not.
    bool placed = false;
    /// Set once it has been despawned, anywhere.
    std::optional<Duration> buriedAt;

    std::optional<Running> running;
    /// The checkpoint that it would go on from here, and whose word is being shown.
    CheckpointRef latest;
    PeerId source = 0;
    /// The last that was believed, and by whose clock it goes. A new runner's may come before its first checkpoint.
    std::optional<Course> course;
    PeerId guide = 0;

    /// How many announcements running have been at odds with this title.
    int disputes = 0;

    Outbox outbox;

    [[nodiscard]] std::uint64_t markOf(PeerId peer) const {
        const auto found = marks.find(peer);
        return found != marks.end() ? found->second : 0;
    }
};

} // namespace wits::net
