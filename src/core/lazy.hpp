// Thread-safe lazy evaluation: data is computed on first use, by whichever job needs it first.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace wits::inline core {

/// A dirty flag for derived data, with double-checked locking. Call `invalidate` only while no job is running.
class LazyFlag {
public:
    void invalidate() { upToDate_.store(false, std::memory_order_relaxed); }

    /// Calls `derive` unless it has already been called since the last `invalidate`.
    template <class Derive>
    void ensure(Derive derive) {
        if (upToDate_.load(std::memory_order_acquire)) [[likely]]
            return;
        const std::scoped_lock lock(mutex_);
        if (!upToDate_.load(std::memory_order_relaxed)) derive();
        upToDate_.store(true, std::memory_order_release);
    }

private:
    std::atomic<bool> upToDate_ = false;
    std::mutex mutex_;
};

/// A small cache of objects that are created on demand and keep their addresses. It is an append-only linked list, so
/// jobs can search it concurrently.
template <class T>
class LazyCache {
public:
    /// Returns the first object that `matches` accepts. If there is none, adds the result of `make`, which must match.
    template <class Matches, class Make>
    T& find(Matches matches, Make make) {
        Link* link = &first_;
        while (true) {
            link->created.ensure([&] { link->next.reset(new Item{make()}); });
            if (matches(link->next->value)) return link->next->value;
            link = &link->next->link;
        }
    }

    /// Visits every object. Call it only while no job is running.
    template <class Visit>
    void forEach(Visit visit) {
        for (Item* item = first_.next.get(); item != nullptr; item = item->link.next.get()) visit(item->value);
    }

private:
    struct Item;
    struct Link {
        LazyFlag created;
        std::unique_ptr<Item> next;
    };
    struct Item {
        T value;
        Link link{};
    };

    Link first_;
};

} // namespace wits::inline core
