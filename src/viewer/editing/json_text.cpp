#include "viewer/editing/json_text.hpp"

#include "core/function_ref.hpp"
#include "viewer/editing/json_spans.hpp"
#include "viewer/editing/json_values.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

constexpr std::size_t maxLineLength = 120;
constexpr std::size_t nowhere = std::string_view::npos;

/// Returns the number of members or items.
std::size_t sizeOf(const Json& json) {
    return json.members().size() + json.items().size();
}

const Json& childOf(const Json& json, std::size_t index) {
    return json.is(Json::Type::object) ? json.members()[index].value : json.items()[index];
}

std::string keyText(const Json& json, std::size_t index) {
    return json.is(Json::Type::object) ? Json(json.members()[index].key).dump() + ": " : "";
}

bool holds(const Json& outer, const Json& inner) {
    for (std::size_t index = 0; index < sizeOf(outer); ++index) {
        if (sameValue(childOf(outer, index), inner) || holds(childOf(outer, index), inner)) return true;
    }
    return false;
}

std::string oneLine(const Json& json) {
    if (sizeOf(json) == 0) return json.dump();
    std::string text;
    for (std::size_t index = 0; index < sizeOf(json); ++index)
        text += (index > 0 ? ", " : "") + keyText(json, index) + oneLine(childOf(json, index));
    return json.is(Json::Type::object) ? "{ " + text + " }" : "[" + text + "]";
}

/// Returns how many items of the lists in `outer` equal `value`.
int countItems(const Json& outer, const Json& value) {
    int count = 0;
    for (std::size_t index = 0; index < sizeOf(outer); ++index) {
        const Json& child = childOf(outer, index);
        count += outer.is(Json::Type::array) && sameValue(child, value) ? 1 : countItems(child, value);
    }
    return count;
}

/// Returns whether two objects have the same first member, which is usually a name or a kind.
bool resembles(const Json& old, const Json& wanted) {
    return !old.members().empty() && sameValue(&old.members().front().value, wanted.find(old.members().front().key));
}

/// Returns, for each of the children of `wanted`, the index of the child of `old` whose place in the text it takes.
/// `hasMoved` says whether an item that has left or joined this list is the same one as in another.
std::vector<std::size_t> matchChildren(const Json& old, const Json& wanted, FunctionRef<bool(const Json&)> hasMoved) {
    std::vector<std::size_t> sources(sizeOf(wanted), nowhere);
    std::vector<std::size_t> unused(sizeOf(old));
    for (std::size_t index = 0; index < unused.size(); ++index) unused[index] = index;
    const auto isSame = [&](std::size_t from, std::size_t to) {
        return old.is(Json::Type::object) ? old.members()[from].key == wanted.members()[to].key
                                          : sameValue(old.items()[from], wanted.items()[to]);
    };
    const auto match = [&](auto isMatch) {
        for (std::size_t to = 0; to < sources.size(); ++to) {
            if (sources[to] != nowhere) continue;
            const auto found = std::ranges::find_if(unused, [&](std::size_t from) { return isMatch(from, to); });
            if (found == unused.end()) continue;
            sources[to] = *found;
            unused.erase(found);
        }
    };
    // Equal items that stay where they are come first, so that [0, 0, 5] to [0, 5, 5] changes one number.
    if (sizeOf(old) == sizeOf(wanted))
        match([&](std::size_t from, std::size_t to) { return from == to && isSame(from, to); });
    match(isSame);
    if (!old.is(Json::Type::array)) return sources;
    match([&](std::size_t from, std::size_t to) {
        const Json& before = old.items()[from];
        return resembles(before, wanted.items()[to]) && !hasMoved(before) && !hasMoved(wanted.items()[to]);
    });
    match([](std::size_t /*from*/, std::size_t /*to*/) { return true; });
    return sources;
}

class JsonRewriter {
public:
    JsonRewriter(std::string_view text, const Json& old, const Json& wanted)
        : text_(text), root_(spansOf(text, old)), wanted_(wanted),
          newline_(text.find("\r\n") != nowhere ? "\r\n" : "\n") {
        if (!root_.children.empty() && !indentAt(root_.children.back().entry).empty())
            indentUnit_ = indentAt(root_.children.back().entry);
    }

    [[nodiscard]] std::string rewrite() const {
        return std::string(text_.substr(0, root_.begin)) + changed(root_, wanted_) +
               std::string(text_.substr(root_.end));
    }

    /// Returns the text of a value that starts on a line with that indent, `column` characters into it.
    [[nodiscard]] std::string fresh(const Json& json, const std::string& indent, std::size_t column) const {
        if (const JsonSpan* known = findWritten(root_, json)) return reindented(*known, indent);
        if (std::string line = oneLine(json);
            sizeOf(json) == 0 || (column + line.size() <= maxLineLength && !holdsWritten(json)))
            return line;
        const std::size_t last = sizeOf(json) - 1;
        if (json.is(Json::Type::object) && childOf(json, last).is(Json::Type::array)) {
            // A node's short keys share its first line, which ends by opening its list.
            std::string head = "{ ";
            for (std::size_t index = 0; index < last; ++index)
                head += keyText(json, index) + oneLine(childOf(json, index)) + ", ";
            head += keyText(json, last);
            if (column + head.size() < maxLineLength) return head + onManyLines(childOf(json, last), indent) + " }";
        }
        return onManyLines(json, indent);
    }

    [[nodiscard]] std::string onManyLines(const Json& json, const std::string& indent) const {
        const std::string inner = indent + indentUnit_;
        std::vector<Entry> entries;
        for (std::size_t index = 0; index < sizeOf(json); ++index) {
            const std::string key = keyText(json, index);
            Entry& entry = entries.emplace_back(Entry{newline_ + inner, key});
            if (json.is(Json::Type::array) && bringMoved(childOf(json, index), inner, entry)) continue;
            entry.body += fresh(childOf(json, index), inner, inner.size() + key.size());
        }
        const std::string text = joined(entries, newline_ + indent, false, newline_ + inner);
        return json.is(Json::Type::object) ? "{" + text + "}" : "[" + text + "]";
    }

private:
    /// One member or item, with the blanks and comments around it.
    struct Entry {
        std::string before;
        std::string body;
        /// What stands between the value and its comma, and the comment on the rest of that line.
        std::string beforeComma;
        std::string after;
    };

    [[nodiscard]] std::string slice(std::size_t begin, std::size_t end) const {
        return std::string(text_.substr(begin, end - begin));
    }
    [[nodiscard]] std::size_t lineStart(std::size_t at) const { return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1; }
    [[nodiscard]] std::string indentAt(std::size_t at) const {
        return slice(lineStart(at), std::min(at, text_.find_first_not_of(" \t", lineStart(at))));
    }

    /// Returns a value of several lines that equals `json`, or null.
    [[nodiscard]] const JsonSpan* findWritten(const JsonSpan& span, const Json& json) const {
        if (sizeOf(json) == 0 || span.children.empty() || text_.find('\n', span.begin) > span.end) return nullptr;
        if (sameValue(*span.value, json)) return &span;
        for (const JsonSpan& child : span.children) {
            if (const JsonSpan* found = findWritten(child, json)) return found;
        }
        return nullptr;
    }
    [[nodiscard]] bool holdsWritten(const Json& json) const {
        for (std::size_t index = 0; index < sizeOf(json); ++index) {
            const Json& child = childOf(json, index);
            if (findWritten(root_, child) != nullptr || holdsWritten(child)) return true;
            if (json.is(Json::Type::array) && hasMoved(child)) return true;
        }
        return false;
    }

    /// Returns whether an object is an item of one list before the change and of one list after it. Where that is not
    /// the same list, its comments go with it.
    [[nodiscard]] bool hasMoved(const Json& value) const {
        return !value.members().empty() && countItems(*root_.value, value) == 1 && countItems(wanted_, value) == 1;
    }

    /// Returns the list within `span` that has `value`, and its index there.
    [[nodiscard]] static std::pair<const JsonSpan*, std::size_t> findItem(const JsonSpan& span, const Json& value) {
        for (std::size_t index = 0; index < span.children.size(); ++index) {
            const JsonSpan& child = span.children[index];
            if (span.value->is(Json::Type::array) && sameValue(*child.value, value)) return {&span, index};
            if (const auto found = findItem(child, value); found.first != nullptr) return found;
        }
        return {};
    }

    /// If `value` has come from another list, gives `entry` its text and its comments, and returns true.
    bool bringMoved(const Json& value, const std::string& indent, Entry& entry) const {
        if (!hasMoved(value)) return false;
        const auto [list, index] = findItem(root_, value);
        std::string tail;
        const Entry old = entriesOf(*list, tail)[index];
        for (std::size_t at = old.before.find('/'); at != nowhere; at = old.before.find('/', at)) {
            const std::size_t end = commentEnd(old.before, at);
            entry.before.append(old.before, at, end - at).append(newline_).append(indent);
            at = end;
        }
        entry.body = reindented(list->children[index], indent);
        entry.beforeComma += old.beforeComma;
        entry.after.insert(0, old.after.find("//") != nowhere && entry.after.find("/*") != nowhere ? "" : old.after);
        return true;
    }

    /// Removes the comments of the items that have left `span` for another list.
    void dropCommentsOfMoved(const JsonSpan& span, const Json& wanted, std::vector<Entry>& old) const {
        for (std::size_t index = 0; index < span.value->items().size(); ++index) {
            Entry& entry = old[index];
            const Json& item = span.value->items()[index];
            const auto isItem = [&](const Json& each) { return sameValue(each, item); };
            if ((entry.before + entry.beforeComma + entry.after).find('/') == nowhere ||
                std::ranges::any_of(wanted.items(), isItem) || !hasMoved(item))
                continue;
            entry = {entry.before.substr(0, entry.before.find('/'))};
        }
    }

    [[nodiscard]] std::string reindented(const JsonSpan& span, const std::string& indent) const {
        const std::string from = "\n" + indentAt(span.begin);
        std::string text = slice(span.begin, span.end);
        for (std::size_t at = text.find(from); at != nowhere; at = text.find(from, at + 1))
            text.replace(at + 1, from.size() - 1, indent);
        return text;
    }

    [[nodiscard]] std::string changed(const JsonSpan& span, const Json& wanted) const {
        const Json& old = *span.value;
        if (sameValue(old, wanted)) return slice(span.begin, span.end);
        const bool isWrapped =
            old.is(Json::Type::object) && sizeOf(old) > 0 && (holds(wanted, old) || holds(old, wanted));
        const bool isEmptyPair = span.children.empty() && slice(span.begin, span.end).find('/') == nowhere;
        if (old.type() != wanted.type() || old.is(Json::Type::text) || isEmptyPair || isWrapped)
            return fresh(wanted, indentAt(span.begin), span.begin - lineStart(span.begin));
        return withChangedChildren(span, wanted);
    }

    /// Splits a container's text into its entries. `tail` gets what stands before the closing bracket.
    [[nodiscard]] std::vector<Entry> entriesOf(const JsonSpan& span, std::string& tail) const {
        std::vector<Entry> entries;
        std::size_t at = span.begin + 1;
        for (const JsonSpan& child : span.children) {
            const std::size_t rest = child.comma != nowhere ? child.comma + 1 : child.end;
            const std::size_t next = text_.find_first_not_of(" \t", rest);
            const std::size_t end = commentEnd(text_, next) != next ? commentEnd(text_, next) : rest;
            entries.push_back({slice(at, child.entry),
                               {},
                               child.comma != nowhere ? slice(child.end, child.comma) : "",
                               slice(rest, end)});
            at = end;
        }
        tail = slice(at, span.end - 1);
        return entries;
    }

    /// Returns the blanks to put before a new entry: a line break if the container's entries have them.
    [[nodiscard]] std::string separatorIn(const JsonSpan& span) const {
        if (span.children.empty()) return newline_ + indentAt(span.begin) + indentUnit_;
        const std::size_t last = span.children.back().entry;
        return lineStart(last) + indentAt(last).size() == last ? newline_ + indentAt(last) : " ";
    }

    /// Puts the child of `wanted` at `index` into `entry`. `source` is the child whose place it takes, if any.
    void writeBody(Entry& entry, const JsonSpan* source, const Json& wanted, std::size_t index,
                   const std::string& indent) const {
        const Json& value = childOf(wanted, index);
        const bool stays = source != nullptr && sameValue(*source->value, value);
        if (wanted.is(Json::Type::array) && !stays && bringMoved(value, indent, entry)) return;
        const std::string key = source != nullptr ? slice(source->entry, source->begin) : keyText(wanted, index);
        const bool isEdited = stays || (source != nullptr && (!key.empty() || !hasMoved(*source->value)));
        entry.body = key + (isEdited ? changed(*source, value) : fresh(value, indent, indent.size() + key.size()));
    }

    [[nodiscard]] std::string withChangedChildren(const JsonSpan& span, const Json& wanted) const {
        std::string tail;
        std::vector<Entry> old = entriesOf(span, tail);
        std::vector<std::size_t> sources =
            matchChildren(*span.value, wanted, [&](const Json& item) { return hasMoved(item); });
        dropCommentsOfMoved(span, wanted, old);
        const std::string separator = separatorIn(span);
        const std::string indent = separator == " " ? indentAt(span.begin) : separator.substr(newline_.size());
        const std::string opening =
            old.empty() || old.front().before.find('/') != nowhere ? separator : old.front().before;
        if (!old.empty() && old.front().before.find('/') == nowhere) old.front().before = separator;
        keepCommentsOfRemoved(old, sources, tail);

        std::vector<Entry> entries;
        for (const std::size_t index : orderOf(wanted, sources)) {
            const bool isNew = sources[index] == nowhere;
            entries.push_back(isNew ? Entry{separator} : old[sources[index]]);
            writeBody(entries.back(), isNew ? nullptr : &span.children[sources[index]], wanted, index, indent);
        }
        if (!entries.empty() && entries.front().before.find('/') == nowhere) entries.front().before = opening;
        if (entries.empty() && tail.find('/') == nowhere) tail.clear();
        const bool endsWithComma = !span.children.empty() && span.children.back().comma != nowhere;
        return text_[span.begin] + joined(entries, tail, endsWithComma, newline_ + indent) + text_[span.end - 1];
    }

    /// Returns the indices of the children of `wanted` in the order in which to write them. Old keys keep their order.
    static std::vector<std::size_t> orderOf(const Json& wanted, const std::vector<std::size_t>& sources) {
        std::vector<std::size_t> order(sources.size());
        std::vector<std::size_t> kept;
        for (std::size_t index = 0; index < order.size(); ++index) {
            order[index] = index;
            if (sources[index] != nowhere && wanted.is(Json::Type::object)) kept.push_back(index);
        }
        std::vector<std::size_t> sorted = kept;
        std::ranges::sort(sorted, {}, [&](std::size_t index) { return sources[index]; });
        for (std::size_t each = 0; each < kept.size(); ++each) order[kept[each]] = sorted[each];
        return order;
    }

    /// A comment above a removed entry may be the heading of those that follow, so it stays.
    static void keepCommentsOfRemoved(std::vector<Entry>& old, const std::vector<std::size_t>& sources,
                                      std::string& tail) {
        std::vector<bool> isKept(old.size());
        for (const std::size_t source : sources) {
            if (source != nowhere) isKept[source] = true;
        }
        for (std::size_t index = 0; index < old.size(); ++index) {
            const std::string& before = old[index].before;
            if (isKept[index] || before.find('/') == nowhere) continue;
            const std::size_t lineEnd = before.find_last_not_of(" \t\r\n") + 1;
            std::string& next = index + 1 < old.size() ? old[index + 1].before : tail;
            next.insert(0, before, 0, next.find('\n') != nowhere ? lineEnd : nowhere);
        }
    }

    static std::string joined(const std::vector<Entry>& entries, const std::string& tail, bool endsWithComma,
                              const std::string& lineBreak) {
        std::string text;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Entry& entry = entries[index];
            const bool isLast = index + 1 == entries.size();
            text += entry.before + entry.body + entry.beforeComma + (!isLast || endsWithComma ? "," : "") + entry.after;
            // A line comment that has moved must not swallow what now follows it.
            const std::string& next = isLast ? tail : entries[index + 1].before;
            if (entry.after.find("//") != nowhere && !next.starts_with('\n') && !next.starts_with('\r'))
                text += lineBreak;
        }
        return text + tail;
    }

    std::string_view text_;
    JsonSpan root_;
    const Json& wanted_;
    std::string newline_;
    std::string indentUnit_ = "  ";
};

} // namespace

std::string rewriteJson(std::string_view text, const Json& old, const Json& wanted) {
    return JsonRewriter(text, old, wanted).rewrite();
}

std::string formatJson(const Json& json) {
    const Json empty = Json::object();
    return JsonRewriter("{}", empty, json).onManyLines(json, "") + "\n";
}

} // namespace wits::viewer
