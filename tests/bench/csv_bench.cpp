// Times CSV reading and writing against NumPy on the same files.
// usage: csv_bench [PYTHON]    where PYTHON has NumPy; the default is /usr/bin/python3
#include "core/matrix/matrix_file.h"
#include "tests/bench/measuring.h"
#include "tests/support/scratch_folder.h"

#include <cmath>
#include <random>

#include <malloc.h>

namespace texelbench {
namespace {

constexpr int repeats = 3;

constexpr const char* numpyScript = R"(
import sys, timeit, numpy
source, target, repeats = sys.argv[1:]
matrix = numpy.loadtxt(source, delimiter=',')
best = lambda work: 1000 * min(timeit.repeat(work, number=1, repeat=int(repeats)))
load = best(lambda: numpy.loadtxt(source, delimiter=','))
save = best(lambda: numpy.savetxt(target, matrix, delimiter=','))
print(load, save)
)";

double bestMs(const std::function<void()>& work) {
    double best = INFINITY;
    for (int i = 0; i < repeats; ++i)
        best = std::min(best, test::medianMs(1, work));
    return best;
}

void measure(const char* python, bool fullDigits) {
    constexpr int megabytes = 100;
    Matrix matrix = Matrix::uninitialised({std::lround(megabytes * 1000 / (fullDigits ? 19.63 : 8.62)), 1000});
    std::mt19937_64 random(1);
    std::normal_distribution<double> normal;
    for (double& cell : matrix.edit())
        cell = fullDigits ? normal(random) : std::round(normal(random) * 1e6) / 1e3;

    const test::ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "ours.csv";
    const double saveMs = bestMs([&] { writeMatrixFile(path, matrix); });
    const double loadMs = bestMs([&] { readMatrixFile(path); });
    const double peak = test::peakBytesOf([&] {
        if (readMatrixFile(path).matrix != matrix)
            throw Error(Code::Internal, "The matrix did not read back.");
    });
    const auto fileBytes = static_cast<double>(std::filesystem::file_size(path));
    const std::vector<double> numpy =
        test::numbersFromPython(python, {numpyScript, path, folder.path() / "numpy.csv", std::to_string(repeats)});
    if (numpy.size() != 2)
        throw Error(Code::File, "NumPy did not run. Install python3-numpy, or name a Python that has it.");
    fmt::print("| {} digits a number | {:.0f} ms | {:.0f} ms ({:.1f}×) | {:.0f} ms | {:.0f} ms ({:.1f}×) | {:.2f}× |\n",
               fullDigits ? 17 : 6, loadMs, numpy[0], numpy[0] / loadMs, saveMs, numpy[1], numpy[1] / saveMs,
               (peak - fileBytes) / static_cast<double>(matrix.cells().size_bytes()));
}

} // namespace
} // namespace texelbench

int main(int argc, char** argv) try {
    mallopt(M_MMAP_THRESHOLD, 1 << 20); // Freed memory goes back to the system, so each run pays for its own.
    fmt::print("\n| 100 MB of CSV | Load | `numpy.loadtxt` | Write | `numpy.savetxt` | Memory beyond the file's, in "
               "matrices |\n"
               "|---|---|---|---|---|---|\n");
    for (const bool fullDigits : {true, false})
        texelbench::measure(argc > 1 ? argv[1] : "/usr/bin/python3", fullDigits);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
