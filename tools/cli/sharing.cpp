#include "attachment.hpp"
#include "core/text.hpp"

namespace wits::cli {

Attached share(const SharedFlags& /*flags*/, const Scene& /*scene*/, World& /*world*/) {
    return problem("this build has no --host or --join");
}

} // namespace wits::cli
