// What a build with WITS_SQLITE off has in place of the folder sqlite: a database that cannot be opened.
#include "script/memory/database.hpp"

#if !WITS_SQLITE
namespace wits::lua {

std::optional<Database::Error> Database::open(const std::string& /*path*/) {
    return lastError();
}

std::optional<Database::Error> Database::read(MemoryByName& /*all*/) {
    return lastError();
}

std::optional<Database::Error> Database::write(const MemoryByName& /*changes*/) {
    return lastError();
}

Database::Error Database::lastError() const {
    return {"this Wits was built with WITS_SQLITE off"};
}

void Database::Closer::operator()(sqlite3* /*connection*/) const {}

} // namespace wits::lua
#endif
