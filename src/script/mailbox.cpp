#include "script/mailbox.hpp"

#include <algorithm>

namespace wits::lua {

void Mailbox::post(Letter letter, Duration now, int capacity) {
    if (letter.hook == Hook::moved) {
        // Not past its leaving or entering, which would put the move out of order.
        const auto last = std::find_if(letters.rbegin(), letters.rend(), [&](const Letter& each) {
            return each.who == letter.who && each.hook >= Hook::entered;
        });
        if (last != letters.rend() && last->hook == Hook::moved) {
            last->to = letter.to;
            return;
        }
    }
    if (letters.empty()) since = now;
    letters.push_back(std::move(letter));
    const auto priority = [](const Letter& each) { return traitsOf(each.hook).priority; };
    while (std::ssize(letters) > capacity) letters.erase(std::ranges::min_element(letters, {}, priority));
}

Letter Mailbox::take() {
    Letter first = std::move(letters.front());
    letters.erase(letters.begin());
    return first;
}

void serialize(Columns<Letter>& columns) {
    columns.add("hook", &Letter::hook, valid::upTo(Hook::moved));
    columns.add("who", &Letter::who);
    columns.add("name", &Letter::name);
    columns.add("isPlayer", &Letter::isPlayer);
    columns.add("hasFrom", &Letter::hasFrom);
    columns.add("hasTo", &Letter::hasTo);
    columns.add("from", &Letter::from);
    columns.add("to", &Letter::to);
    columns.add("amount", &Letter::amount, valid::amount);
    columns.add("speechType", &Letter::speechType);
    columns.add("text", &Letter::text);
}

void serialize(Columns<Mailbox>& columns) {
    columns.add("letters", &Mailbox::letters);
    columns.addTimestamp("since", &Mailbox::since);
}

} // namespace wits::lua
