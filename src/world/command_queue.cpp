#include "world/command_queue.hpp"

#include "core/archive_fields.hpp"
#include "core/sort.hpp"
#include "model/field_tables.hpp"

#include <algorithm>

namespace wits::world {

namespace {

bool isSpawn(const PendingCommand& pending) {
    return std::holds_alternative<Spawn>(pending.timed.command);
}

} // namespace

PendingCommand CommandQueue::validate(TimedCommand timed, std::uint64_t number) const {
    PendingCommand pending{std::move(timed), {number}};
    pending.problem = std::exchange(pending.timed.problem, {});
    if (const Diagnostics problems = checkFields(pending.timed, &sim_.extensions);
        problems.errors() > 0 && pending.problem.empty()) {
        pending.problem = std::ranges::find(problems, Severity::error, &Diagnostic::severity)->message;
    }
    if (!pending.problem.empty()) {
        pending.timed.command = {};
        pending.timed.at = {};
    }
    return pending;
}

PendingCommand CommandQueue::admit(TimedCommand timed) {
    PendingCommand pending = validate(std::move(timed), ++lastTicket_);
    if (isSpawn(pending)) pending.ticket.entity = sim_.entities.reserve();
    return pending;
}

Ticket CommandQueue::reserve(std::size_t count, std::size_t spawns) {
    const std::uint64_t lastId = sim_.entities.exchangeLastId(0);
    sim_.entities.exchangeLastId(lastId + spawns);
    return {std::exchange(lastTicket_, lastTicket_ + count), {lastId}};
}

PendingCommand CommandQueue::admitReserved(TimedCommand timed, Ticket& last) const {
    PendingCommand pending = validate(std::move(timed), ++last.number);
    if (isSpawn(pending)) pending.ticket.entity = {++last.entity.id};
    return pending;
}

void CommandQueue::push(PendingCommand pending) {
    waiting_.push_back(std::move(pending));
}

std::span<PendingCommand> CommandQueue::takeDue(Duration now) {
    due_.clear();
    takeDeferred(now);
    std::size_t kept = scanned_;
    for (std::size_t index = scanned_; index < waiting_.size(); ++index) {
        if (waiting_[index].timed.at <= now) {
            due_.push_back(std::move(waiting_[index]));
            continue;
        }
        deferred_.emplace_back(waiting_[index].timed.at, kept);
        std::ranges::push_heap(deferred_, std::greater());
        if (kept++ != index) waiting_[kept - 1] = std::move(waiting_[index]);
    }
    waiting_.resize(kept);
    scanned_ = kept;
    if (scanned_ > 2 * deferred_.size()) compact();
    return due_;
}

void CommandQueue::takeDeferred(Duration now) {
    auto end = deferred_.end();
    for (; end != deferred_.begin() && deferred_.front().first <= now; --end)
        std::ranges::pop_heap(deferred_.begin(), end, std::greater());
    sortBy(std::span(end, deferred_.end()), &Deferred::second);
    for (const auto& [at, index] : std::span(end, deferred_.end())) {
        due_.push_back(std::move(waiting_[index]));
        waiting_[index].taken = true;
    }
    deferred_.erase(end, deferred_.end());
}

void CommandQueue::compact() {
    std::erase_if(waiting_, [](const PendingCommand& pending) { return pending.taken; });
    deferred_.clear();
    scanned_ = 0;
}

void serialize(Columns<PendingCommand>& columns) {
    columns.nest("ticket", &PendingCommand::ticket, [](Columns<Ticket>& tickets) {
        tickets.add("number", &Ticket::number);
        tickets.add("entity", &Ticket::entity);
    });
    columns.add("problem", &PendingCommand::problem);
    columns.add("text", &PendingCommand::text);
    for (PendingCommand* pending : columns.loaded()) {
        if (pending->problem.empty()) fieldsFromText(columns.archive(), pending->text, pending->timed);
    }
    if (columns.archive().hashing()) return;
    columns.nest("origin", &PendingCommand::timed, [](Columns<TimedCommand>& origins) {
        origins.add("file", &TimedCommand::file);
        origins.add("line", &TimedCommand::line);
    });
}

void CommandQueue::serialize(Archive& archive) {
    if (archive.loading() || scanned_ > deferred_.size()) compact();
    for (PendingCommand& pending : waiting_) {
        if (pending.text.empty()) pending.text = fieldsToText(pending.timed);
    }
    archive.value("lastTicket", lastTicket_);
    archive.value("commands", waiting_);
}

} // namespace wits::world
