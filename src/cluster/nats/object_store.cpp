#include "cluster/nats/object_store.hpp"

#include "core/base64.hpp"
#include "wits/json.hpp"

#include <openssl/sha.h>
#include <zstd.h>

#include <algorithm>
#include <array>

namespace wits::cluster {
namespace {

constexpr std::size_t chunkBytes = std::size_t{256} << 10U;
constexpr std::uint64_t maxObjectBytes = std::uint64_t{4} << 30U;

std::string toBase64Url(std::string_view bytes) {
    std::string text = toBase64(bytes);
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    return text;
}

std::string digestOf(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return "SHA-256=" + toBase64Url(asText(std::as_bytes(std::span(digest))));
}

std::string compress(std::span<const Bytes> parts) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    std::uint64_t total = 0;
    for (const Bytes& part : parts) total += part.size();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), total);
    std::string packed;
    std::string block(ZSTD_CStreamOutSize(), '\0');
    for (const Bytes& part : parts) {
        const ZSTD_EndDirective directive = &part == &parts.back() ? ZSTD_e_end : ZSTD_e_continue;
        ZSTD_inBuffer in{part.data(), part.size(), 0};
        for (std::size_t left = 1; directive == ZSTD_e_end ? left > 0 : in.pos < in.size;) {
            ZSTD_outBuffer out{block.data(), block.size(), 0};
            left = ZSTD_compressStream2(context.get(), &out, &in, directive);
            if (ZSTD_isError(left) != 0) throw std::bad_alloc();
            packed.append(block, 0, out.pos);
        }
    }
    return packed;
}

} // namespace

void ObjectStore::put(const std::string& name, std::span<const Bytes> parts) const {
    const std::string packed = compress(parts);
    const std::size_t size = packed.size();
    // The id of the chunks follows from the name, so that those of an upload that was cut short can be found.
    const std::string id = toBase64Url(name);
    if (jetStream_.last(stream_, "C." + id)) remove(name);
    std::uint64_t sequence = 0;
    for (std::size_t start = 0; start < size; start += chunkBytes) {
        sequence = jetStream_.append(stream_, "C." + id, std::string_view(packed).substr(start, chunkBytes), sequence);
        if (sequence == 0) throw Unavailable("a chunk of an earlier upload has arrived late");
    }
    const Json info = Json::object({{"name", name},
                                    {"bucket", bucket_},
                                    {"nuid", id},
                                    {"size", size},
                                    {"chunks", (size + chunkBytes - 1) / chunkBytes},
                                    {"digest", digestOf(packed)},
                                    {"options", Json::object({{"max_chunk_size", chunkBytes}})}});
    jetStream_.append(stream_, "M." + id, info.dump());
}

std::optional<Bytes> ObjectStore::get(const std::string& name) const {
    const std::optional<Record> record = jetStream_.last(stream_, "M." + toBase64Url(name));
    const Result<Json> info = Json::parse(record ? record->data : "");
    if (!info) return std::nullopt;
    const std::string key = "C." + std::string((*info)["nuid"].text());
    std::string packed;
    for (auto chunk = jetStream_.next(stream_, key, 0); chunk; chunk = jetStream_.next(stream_, key, chunk->sequence))
        packed += chunk->data;
    const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (digestOf(packed) != (*info)["digest"].text() || size > maxObjectBytes) return std::nullopt;
    Bytes bytes(size);
    if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) return std::nullopt;
    return bytes;
}

void ObjectStore::remove(const std::string& name) const {
    for (const char* kind : {"M.", "C."}) jetStream_.purge(stream_, kind + toBase64Url(name));
}

} // namespace wits::cluster
