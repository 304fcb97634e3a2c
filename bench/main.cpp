#include "measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

int main(int count, char** words) {
    using wits::bench::BenchRow;
    const std::vector<BenchRow>& benchRows = BenchRow::all();
    const char* fromEnvironment = std::getenv("WITS_DATA");
    std::string data = fromEnvironment != nullptr ? fromEnvironment : "../shared/data";
    std::vector<std::string_view> wanted;
    for (int index = 1; index < count; ++index) {
        const std::string_view word = words[index];
        if (word == "--data" && index + 1 < count) {
            data = words[++index];
        } else if (std::ranges::count(benchRows, word, &BenchRow::name) > 0) {
            wanted.push_back(word);
        } else {
            fmt::print(stderr, "usage: wits_bench [--data DIR]");
            for (const BenchRow& row : benchRows) fmt::print(stderr, " [{}]", row.name);
            fmt::print(stderr, "\n");
            return 2;
        }
    }
    fmt::print("Ratios are of CPU time: the median of several rounds, then the least and the most.\n");
    for (const BenchRow& row : benchRows) {
        if (wanted.empty() ? !row.takesLong : std::ranges::count(wanted, row.name) > 0) row.run(data);
    }
}
