#include "core/report/sentences.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace texelbench {
namespace {

/// Two digits are all that one run's timing can bear.
std::string twoDigits(double value) {
    if (value >= 9.95)
        return withCommas(std::llround(value));
    return value < 0.995
               ? fmt::format("{:.{}f}", value, value < 1e-6 ? 0 : 1 - static_cast<int>(std::floor(std::log10(value))))
               : fmt::format("{:.1f}", value);
}

std::string comparison(double gpuMs, const cpu::Timing& cpu, std::string_view name) {
    const double ratio = cpu.ms / gpuMs;
    if (ratio > 1 / 1.05 && ratio < 1.05)
        return fmt::format("as fast as {}", name);
    return fmt::format("{}{}× {} than {}", cpu.estimated ? "about " : "", twoDigits(std::max(ratio, 1 / ratio)),
                       ratio > 1 ? "faster" : "slower", name);
}

std::string comparisons(double gpuMs, const cpu::Baseline& cpu) {
    return fmt::format("{} and {}", comparison(gpuMs, cpu.plain, "a plain CPU loop"),
                       comparison(gpuMs, cpu.tuned, "the tuned CPU"));
}

double kernelMs(const GpuTimes& times) {
    return times[Phase::Kernel].ms + times[Phase::Kernel].savedMs;
}

bool isPartial(const Report& report) {
    return report.steps && report.steps->done < report.steps->total;
}

} // namespace

std::string durationText(double ms) {
    return ms < 999.5 ? twoDigits(ms) + " ms" : twoDigits(ms / 1000) + " s";
}

std::string methodText(const cpu::Timing& timing) {
    return fmt::format("{}{}{}", timing.method, timing.interpreted ? " (interpreted)" : "",
                       timing.estimated ? " (estimated from a part)" : "");
}

std::string verdictSentence(const Report& report) {
    if (!report.result) {
        const Diagnostic& error = report.diagnostics.front();
        return error.line > 0 ? fmt::format("Line {}: {}", error.line, error.message) : error.message;
    }
    if (report.verdict)
        return report.verdict->message;
    if (isPartial(report))
        return fmt::format("After {}. The check applies once all have run.", counted(report.steps->done, "step"));
    return "Not checked. To compare the result with the CPU, add a line such as: //! check A * 2";
}

std::string speedSentence(const Report& report) {
    if (!report.result)
        return "There is no result to time.";
    const double kernel = kernelMs(report.gpu), whole = report.gpu.endToEndMs();
    const std::string_view caveat =
        report.softwareDevice ? " This \"GPU\" is a software renderer on the same CPU." : "";
    if (report.cpu)
        return fmt::format("The kernel alone ({}) is {}. End to end ({}) it is {}.{}", durationText(kernel),
                           comparisons(kernel, *report.cpu), durationText(whole), comparisons(whole, *report.cpu),
                           caveat);
    const std::string_view why = report.cpuPending ? "The CPU is being timed."
                                 : !report.verdict ? "Without a check there is no CPU work to compare it with."
                                                   : "The CPU was not timed.";
    return fmt::format("The kernel took {}, and the run {} end to end. {}{}", durationText(kernel), durationText(whole),
                       why, caveat);
}

std::string briefSpeedSentence(const Report& report) {
    return report.result && report.cpu ? "Kernel " + comparisons(kernelMs(report.gpu), *report.cpu) : "";
}

} // namespace texelbench
