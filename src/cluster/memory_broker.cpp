#include "cluster/memory_broker.hpp"

namespace wits::cluster {

bool matches(std::string_view filter, std::string_view subject) {
    if (filter == ">") return !subject.empty();
    const std::size_t filterEnd = filter.find('.');
    const std::size_t subjectEnd = subject.find('.');
    const std::string_view token = filter.substr(0, filterEnd);
    if (token != "*" && token != subject.substr(0, subjectEnd)) return false;
    if (filterEnd == std::string_view::npos || subjectEnd == std::string_view::npos) return filterEnd == subjectEnd;
    return matches(filter.substr(filterEnd + 1), subject.substr(subjectEnd + 1));
}

std::uint64_t MemoryBroker::append(Stream stream, const std::string& key, std::string_view data,
                                   std::optional<std::uint64_t> expected) {
    const std::scoped_lock lock(mutex_);
    auto& records = keysOf(stream)[key];
    if (expected && *expected != (records.empty() ? 0 : records.rbegin()->first)) return 0;
    if (stream != Stream::transfers) records.clear();
    records.emplace(++lastSequence_, data);
    return lastSequence_;
}

std::optional<Record> MemoryBroker::last(Stream stream, const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto& records = keysOf(stream)[key];
    if (records.empty()) return std::nullopt;
    return Record{records.rbegin()->first, key, records.rbegin()->second};
}

std::optional<Record> MemoryBroker::next(Stream stream, const std::string& filter, std::uint64_t after) {
    const std::scoped_lock lock(mutex_);
    const Keys& keys = keysOf(stream);
    const std::string prefix = filter.substr(0, filter.find_first_of("*>"));
    std::optional<Record> first;
    for (auto each = keys.lower_bound(prefix); each != keys.end() && each->first.starts_with(prefix); ++each) {
        const auto found = each->second.upper_bound(after);
        if (found != each->second.end() && (!first || found->first < first->sequence) && matches(filter, each->first))
            first = {found->first, each->first, found->second};
    }
    return first;
}

void MemoryBroker::purge(Stream stream, const std::string& key, std::uint64_t before) {
    const std::scoped_lock lock(mutex_);
    auto& records = keysOf(stream)[key];
    records.erase(records.begin(), before == 0 ? records.end() : records.lower_bound(before));
}

void MemoryBroker::putObject(const std::string& name, std::span<const Bytes> parts) {
    const std::scoped_lock lock(mutex_);
    Bytes& object = objects_[name] = {};
    for (const Bytes& part : parts) object.insert(object.end(), part.begin(), part.end());
}

std::optional<Bytes> MemoryBroker::getObject(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    const auto found = objects_.find(name);
    return found != objects_.end() ? std::optional(found->second) : std::nullopt;
}

void MemoryBroker::removeObject(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    objects_.erase(name);
}

} // namespace wits::cluster
