// What a build with WITS_UDP off has in place of the folder udp.
#include "core/text.hpp"
#include "wits/transport.hpp"

#if !WITS_UDP
namespace wits {

Result<std::unique_ptr<UdpTransport>> UdpTransport::host(const UdpOptions& /*options*/) {
    return makeError("this Wits was built with WITS_UDP off, so it needs the game's own transport");
}

Result<std::unique_ptr<UdpTransport>> UdpTransport::join(const UdpOptions& options) {
    return host(options);
}

} // namespace wits
#endif
