#include "world/command_queue.hpp"

#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"

#include <algorithm>

namespace wits {

Pending CommandQueue::admit(TimedCommand timed, Entities& entities) {
    Pending pending{std::move(timed), {++lastTicket_}};
    pending.problem = std::exchange(pending.timed.problem, {});
    if (const Diagnostics problems = checkFields(pending.timed); problems.errors() > 0 && pending.problem.empty()) {
        pending.problem = std::ranges::find(problems, Severity::error, &Diagnostic::severity)->message;
    }
    if (!pending.problem.empty()) {
        pending.timed.command = {};
        pending.timed.at = {};
    } else if (std::holds_alternative<Spawn>(pending.timed.command)) {
        pending.ticket.entity = entities.reserve();
    }
    return pending;
}

void CommandQueue::push(Pending pending) {
    earliest_ = std::min(earliest_, pending.timed.at);
    waiting_.push_back(std::move(pending));
}

std::span<Pending> CommandQueue::takeDue(Duration now) {
    due_.clear();
    if (earliest_ > now) return {};
    earliest_ = never;
    std::erase_if(waiting_, [&](Pending& pending) {
        if (pending.timed.at > now) {
            earliest_ = std::min(earliest_, pending.timed.at);
            return false;
        }
        due_.push_back(std::move(pending));
        return true;
    });
    return due_;
}

void visit(Columns<Pending>& columns) {
    columns.nest("ticket", &Pending::ticket, [](Columns<Ticket>& tickets) {
        tickets.add("number", &Ticket::number);
        tickets.add("entity", &Ticket::entity);
    });
    columns.add("problem", &Pending::problem);
    columns.add("text", &Pending::text);
    for (Pending* pending : columns.loaded()) {
        if (pending->problem.empty()) loadFields(columns.archive(), pending->text, pending->timed);
    }
    if (columns.archive().hashing()) return;
    columns.nest("origin", &Pending::timed, [](Columns<TimedCommand>& origins) {
        origins.add("file", &TimedCommand::file);
        origins.add("line", &TimedCommand::line);
    });
}

void CommandQueue::visit(Archive& archive) {
    for (Pending& pending : waiting_) {
        if (pending.text.empty()) pending.text = spellFields(pending.timed);
    }
    archive.value("lastTicket", lastTicket_);
    archive.value("commands", waiting_);
    if (archive.loading()) earliest_ = {};
}

} // namespace wits
