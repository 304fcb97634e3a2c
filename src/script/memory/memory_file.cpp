#include "script/memory/memory_file.hpp"

#include "core/text.hpp"

namespace wits::lua {
namespace {

constexpr std::chrono::milliseconds writeInterval{100};

} // namespace

void applyChange(MemoryByName& all, const std::string& name, std::string_view key, const Value& value) {
    Memory& memory = all[name];
    if (value.is(Value::Type::none)) {
        memory.erase(std::string(key));
    } else {
        memory.insert_or_assign(std::string(key), value);
    }
    if (memory.empty()) all.erase(name);
}

Result<std::unique_ptr<MemoryFile>> MemoryFile::open(const std::string& path) {
    Database database;
    MemoryByName contents;
    std::optional<Database::Error> error = database.open(path);
    if (!error) error = database.read(contents);
    if (!error) return std::make_unique<MemoryFile>(path, std::move(database), std::move(contents));
    const std::string why = "the durable memory cannot be read: " + error->message;
    if (!error->transient) return makeError(why, path);
    Diagnostics warnings;
    warnings.warning(path, {}, why + "; the file is left as it is, and memory lasts only for this run");
    return {nullptr, warnings};
}

MemoryFile::MemoryFile(std::string path, Database database, MemoryByName contents)
    : path_(std::move(path)), database_(std::move(database)), contents_(std::move(contents)),
      writer_([this] { writeLoop(); }) {}

MemoryByName MemoryFile::contents() const {
    const std::scoped_lock lock(mutex_);
    return contents_;
}

std::vector<LogLine> MemoryFile::submit(const MemoryByName& changes) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, memory] : changes) {
        for (const auto& [key, value] : memory) {
            applyChange(contents_, name, key, value);
            unwritten_[name][key] = value;
        }
    }
    return std::exchange(messages_, {});
}

std::vector<LogLine> MemoryFile::close() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    closed_.notify_one();
    if (writer_.joinable()) writer_.join();
    return submit({});
}

void MemoryFile::addMessage(LogLine::Level level, std::string text) {
    messages_.push_back({level, path_, 0, std::move(text)});
}

void MemoryFile::writeLoop() {
    std::unique_lock lock(mutex_);
    MemoryByName batch;
    std::string lastError;
    for (bool last = false; !last;) {
        last = closed_.wait_for(lock, writeInterval, [&] { return closing_; });
        MemoryByName newer = std::exchange(unwritten_, {});
        lock.unlock();
        for (auto& [name, memory] : newer) {
            batch[name].swap(memory);
            batch[name].merge(memory);
        }
        const std::optional<Database::Error> error = batch.empty() ? std::nullopt : database_.write(batch);
        if (!error) batch.clear();
        lock.lock();

        const std::string before = std::exchange(lastError, error ? error->message : "");
        if (error && (last || lastError != before)) {
            addMessage(LogLine::Level::error,
                       "the durable memory cannot be written: " + lastError +
                           (last ? "; its last changes are lost" : "; its changes are kept, and tried again"));
        } else if (!error && !before.empty()) {
            addMessage(LogLine::Level::info, "the durable memory is up to date again");
        }
    }
}

} // namespace wits::lua
