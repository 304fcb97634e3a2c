#pragma once

#include "motion/neighbours.hpp"
#include "nav/nav_provider.hpp"

namespace wits::motion {

/// How far each body of a quartet may go toward one that it touches. With no such one, all of it is zero.
struct Limit {
    /// Toward the other.
    Flat4 normal;
    /// The most that it may, and would like to, move along the normal.
    Float4 most;
    Float4 polite;
};

/// The steps that their neighbours and the walls leave to the bodies of a quartet.
class Leeway { // NOLINT(*-member-init): zeroing its limits would cost as much as filling them.
public:
    Leeway(const Quartet& quartet, Flat4 position, Float4 stride, nav::NavProvider* nav) // NOLINT(*-member-init)
        : quartet_(quartet), position_(position), stride_(stride), nav_(nav) {}

    void add(const Limit& limit) { limits_[count_++] = limit; }

    /// The step nearest to `wish` for each of `lanes`, and none for the rest.
    [[nodiscard]] Flat4 stepToward(Mask lanes, Flat4 wish) const;
    /// How far a step goes past what is polite, in all.
    [[nodiscard]] Float4 rudenessOf(Flat4 step) const;
    /// One body's in every lane, so that several wishes can be tried for it at once.
    [[nodiscard]] Leeway of(std::size_t lane) const;

private:
    [[nodiscard]] std::span<const Limit> limits() const { return {limits_.data(), count_}; }
    [[nodiscard]] Flat4 slide(Mask lanes, Flat4 from, Flat4 to) const;

    Quartet quartet_;
    Flat4 position_;
    Float4 stride_;
    nav::NavProvider* nav_;
    std::array<Limit, Neighbours::most> limits_;
    std::size_t count_ = 0;
};

} // namespace wits::motion
