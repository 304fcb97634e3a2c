#include "attachment.hpp"
#include "core/text.hpp"

namespace wits::cli {

Attached record(const std::string& /*path*/, const Scene& /*scene*/, World& /*world*/) {
    return problem("this build has no --record");
}

} // namespace wits::cli
