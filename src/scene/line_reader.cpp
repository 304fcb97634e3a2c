#include "scene/line_reader.hpp"

#include "scene/files.hpp"

namespace wits::scene {

Result<std::string> readWithoutComments(const std::string& path, std::size_t maxBytes) {
    Result<std::string> read = readText(path, maxBytes);
    if (!read) return read;
    std::string& text = *read;
    const auto endsLine = [](char byte) { return byte == '\r' || byte == '\n'; };
    for (std::size_t at = text.find('/'); at < text.size(); at = text.find('/', at + 1)) {
        const bool isBlock = text[at + 1] == '*';
        if ((!isBlock && text[at + 1] != '/') || (at > 0 && static_cast<unsigned char>(text[at - 1]) > ' ')) continue;
        const std::size_t end =
            isBlock ? text.find("*/", at + 2) : std::min(text.find_first_of("\r\n", at), text.size());
        if (end == std::string::npos) break; // An unclosed comment stays, and the parser reports it.
        for (char& byte : std::span(text).subspan(at, end - at + (isBlock ? 2 : 0))) byte = endsLine(byte) ? byte : ' ';
    }
    return read;
}

std::string_view LineReader::next() {
    while (!rest_.empty() && diagnostics_.errors() <= limits::problems) {
        const std::string_view line = takeLine(rest_);
        const std::size_t first = line.find_first_not_of(" \t");
        if (first != std::string_view::npos)
            return last_ = line.substr(first, line.find_last_not_of(" \t") + 1 - first);
    }
    return {};
}

} // namespace wits::scene
