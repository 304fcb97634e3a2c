#include "wits/types.hpp"

namespace wits {

std::string_view version() {
    return WITS_VERSION;
}

} // namespace wits
