#include "script/mailbox.hpp"

#include <algorithm>

namespace wits::lua {

void Mailbox::push(ScriptEvent event, Duration now, int capacity) {
    if (event.hook == Hook::moved) {
        // Never merge across the agent's leaving or entering, which would put the move out of order.
        const auto last = std::find_if(events.rbegin(), events.rend(), [&](const ScriptEvent& each) {
            return each.who == event.who && each.hook >= Hook::entered;
        });
        if (last != events.rend() && last->hook == Hook::moved) {
            last->to = event.to;
            return;
        }
    }
    if (events.empty()) since = now;
    events.push_back(std::move(event));
    const auto priority = [](const ScriptEvent& each) { return traitsOf(each.hook).priority; };
    while (std::ssize(events) > capacity) events.erase(std::ranges::min_element(events, {}, priority));
}

ScriptEvent Mailbox::pop() {
    ScriptEvent first = std::move(events.front());
    events.erase(events.begin());
    return first;
}

void serialize(Columns<ScriptEvent>& columns) {
    columns.add("hook", &ScriptEvent::hook, valid::upTo(Hook::moved));
    columns.add("who", &ScriptEvent::who);
    columns.add("name", &ScriptEvent::name);
    columns.add("isPlayer", &ScriptEvent::isPlayer);
    columns.add("hasFrom", &ScriptEvent::hasFrom);
    columns.add("hasTo", &ScriptEvent::hasTo);
    columns.add("from", &ScriptEvent::from);
    columns.add("to", &ScriptEvent::to);
    columns.add("amount", &ScriptEvent::amount, valid::amount);
    columns.add("speechType", &ScriptEvent::speechType);
    columns.add("text", &ScriptEvent::text);
}

void serialize(Columns<Mailbox>& columns) {
    columns.add("letters", &Mailbox::events);
    columns.addTimestamp("since", &Mailbox::since);
}

} // namespace wits::lua
