// Helpers for timing a workload against its baseline.
#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace wits::bench {

/// Returns the CPU time that `work` takes, in seconds.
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

    /// `fraction` is from 0 to 1.
    [[nodiscard]] double quantile(double fraction) const;
    [[nodiscard]] double median() const { return quantile(0.5); }
    [[nodiscard]] double mean() const;
    /// Formats the median, followed by the minimum and the maximum.
    [[nodiscard]] std::string spread(int decimals) const;

private:
    std::vector<double> values_;
};

/// Timings of a workload and its baseline. The two alternate, so that both run under the same machine load.
struct Comparison {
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

/// The heap use of the whole process.
struct HeapUse {
    std::size_t allocations = 0;
    /// Allocated and not yet freed.
    std::size_t bytes = 0;
};
HeapUse heapUse();

/// One benchmark. Constructing it registers it. `data` is the folder of public maps and meshes.
struct BenchRow {
    static constexpr bool onlyByName = true;

    BenchRow(std::string_view rowName, void (*work)(const std::string& data), bool isOnlyByName = false) noexcept
        : name(rowName), run(work), takesLong(isOnlyByName) {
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
