// Timing a workload against its baseline.
#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace wits::bench {

/// CPU time, in seconds.
template <class Work>
double cpuSeconds(Work work) {
    timespec before{};
    timespec after{};
    static_cast<void>(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &before));
    work();
    static_cast<void>(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &after));
    return static_cast<double>(after.tv_sec - before.tv_sec) +
           static_cast<double>(after.tv_nsec - before.tv_nsec) / 1e9;
}

class Samples {
public:
    void add(double value) { values_.push_back(value); }

    /// `share` is from 0 to 1.
    [[nodiscard]] double quantile(double share) const;
    [[nodiscard]] double median() const { return quantile(0.5); }
    [[nodiscard]] double mean() const;
    /// The median, and then the least and the most.
    [[nodiscard]] std::string spread(int decimals) const;

private:
    std::vector<double> values_;
};

/// Rounds of a workload and of its baseline, taken in turn so that both meet the same machine.
struct Contest {
    Samples ours;
    Samples baseline;
    Samples ratio;

    void add(double ourSeconds, double baselineSeconds) {
        ours.add(ourSeconds);
        baseline.add(baselineSeconds);
        ratio.add(ourSeconds / baselineSeconds);
    }
};

void printHeading(std::string_view title);
void printFigure(std::string_view what, const std::string& value);
void printTarget(std::string_view what, const std::string& value, std::string_view target, bool met);

/// What the process has asked of the heap.
struct HeapUse {
    std::size_t allocations = 0;
    /// Asked for and not yet given back.
    std::size_t bytes = 0;
};
HeapUse heapUse();

/// One row of the benchmarks. Making one lists it; `data` is the folder of public maps and meshes.
struct BenchRow {
    static constexpr bool onlyByName = true;

    BenchRow(std::string_view called, void (*work)(const std::string& data), bool isOnlyByName = false) noexcept
        : name(called), run(work), takesLong(isOnlyByName) {
        all().push_back(*this);
    }

    static std::vector<BenchRow>& all() {
        static std::vector<BenchRow> rows;
        return rows;
    }

    std::string_view name;
    void (*run)(const std::string& data);
    bool takesLong;
};

} // namespace wits::bench
