// Times the tuned samples against the naive one and, on a CUDA machine, against cuBLAS and PyTorch.
// usage: samples_bench [PYTHON]    where PYTHON has PyTorch; the default is python3
#include "tests/bench/measuring.h"

namespace texelbench::test {
namespace {

constexpr const char* torchScript = R"(
import statistics, time, torch
torch.backends.cuda.matmul.allow_tf32 = False

def by_device(work):
    before, after = (torch.cuda.Event(enable_timing=True) for _ in 'ba')
    before.record(); work(); after.record(); after.synchronize()
    return before.elapsed_time(after)

def by_wall(work):
    before = time.perf_counter(); work()
    return 1000 * (time.perf_counter() - before)

def report(clock, work):
    print(statistics.median([clock(work) for _ in range(60)][10:]))

for n in 4096, 1024:
    a, b = torch.rand(2, n, n, device='cuda') * 2 - 1
    report(by_device, lambda: a @ b)
report(by_device, torch.rand(2**26, device='cuda').sum)
values = torch.rand(2**22)
report(by_wall, lambda: values.cuda().sum().item())
)";

double kernelMs(std::string_view sample, Index size) {
    const bench::Measurement measured = measureChecked(sampleAt(sample, size));
    return measured.deviceKernel ? measured.deviceKernel->median : measured.report->gpu[Phase::Kernel].ms;
}

void printSpeedUp(std::string_view what, double oursMs, double otherMs, std::string_view target) {
    printRatio(what, oursMs, otherMs, otherMs / oursMs, target);
}

void compareWithTorch(const char* python) {
    const std::vector<double> peer = numbersFromPython(python, {torchScript});
    if (peer.size() != 4) {
        fmt::print("\nThe other rows need a CUDA device, and PyTorch in {}.\n", python);
        return;
    }
    printSpeedUp("`matmul-compute` against cuBLAS, N=4096", kernelMs("matmul-compute", 4096), peer[0], "0.95×");
    printSpeedUp("The same, N=1024", kernelMs("matmul-compute", 1024), peer[1], "0.8×");
    printSpeedUp("`sum-compute` against PyTorch, 2^26 values on the GPU", kernelMs("sum-compute", 1 << 26), peer[2],
                 "0.9×");
    printSpeedUp("The same, 2^22 values from ordinary memory to the answer",
                 measureChecked(sampleAt("sum-compute", 1 << 22)).wall.median, peer[3], "1×");
}

} // namespace
} // namespace texelbench::test

int main(int argc, char** argv) try {
    using namespace texelbench::test;
    const bool software = runner().device().software;
    const int size = software ? 512 : 4096;
    printRatioHeading(runner().device().renderer, "Speed-up");
    // By turns, since a shared CPU's speed drifts.
    std::vector<double> tiled, naive;
    for (int turn = 0; turn < (software ? 5 : 1); ++turn) {
        tiled.push_back(kernelMs("matmul-tiled", size));
        naive.push_back(kernelMs("matmul-naive", size));
    }
    using texelbench::bench::Spread;
    printSpeedUp(fmt::format("`matmul-tiled` against `matmul-naive`, N={}", size), Spread::of(tiled).median,
                 Spread::of(naive).median, software ? "15×" : "10×");
    if (!software)
        compareWithTorch(argc > 1 ? argv[1] : "python3");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
