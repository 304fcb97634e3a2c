// Things that are worked out when first asked for, by whichever job asks first.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace wits::inline core {

/// Whether something derived is out of date. It is outdated only while no job runs.
class LazyFlag {
public:
    void invalidate() { fresh_.store(false, std::memory_order_relaxed); }

    /// Calls `derive` unless that has been done since the last `outdate`.
    template <class Derive>
    void ensure(Derive derive) {
        if (fresh_.load(std::memory_order_acquire)) [[likely]]
            return;
        const std::scoped_lock lock(mutex_);
        if (!fresh_.load(std::memory_order_relaxed)) derive();
        fresh_.store(true, std::memory_order_release);
    }

private:
    std::atomic<bool> fresh_ = false;
    std::mutex mutex_;
};

/// A few things that are made on demand and never move.
template <class T>
class LazyCache {
public:
    /// The first that `fits`, or else a new one that `make` answers with.
    template <class Fits, class Make>
    T& find(Fits fits, Make make) {
        Link* link = &first_;
        while (true) {
            link->made.ensure([&] { link->next.reset(new Item{make()}); });
            if (fits(link->next->value)) return link->next->value;
            link = &link->next->link;
        }
    }

    /// Only while no job runs.
    template <class Visit>
    void forEach(Visit visit) {
        for (Item* item = first_.next.get(); item != nullptr; item = item->link.next.get()) visit(item->value);
    }

private:
    struct Item;
    struct Link {
        LazyFlag made;
        std::unique_ptr<Item> next;
    };
    struct Item {
        T value;
        Link link{};
    };

    Link first_;
};

} // namespace wits::inline core
