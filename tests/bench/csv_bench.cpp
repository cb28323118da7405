// Times CSV reading and writing against NumPy on the same files, and at a tenth of the size.
// usage: csv_bench [PYTHON]    where PYTHON has NumPy; the default is /usr/bin/python3
#include "core/base/stopwatch.h"
#include "core/matrix/matrix_file.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <random>

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

namespace texelbench {
namespace {

constexpr int repeats = 3;

constexpr const char* numpyScript = R"(
import sys, timeit, numpy
source, target, result, repeats = sys.argv[1:]
matrix = numpy.loadtxt(source, delimiter=',')
best = lambda work: 1000 * min(timeit.repeat(work, number=1, repeat=int(repeats)))
load = best(lambda: numpy.loadtxt(source, delimiter=','))
save = best(lambda: numpy.savetxt(target, matrix, delimiter=','))
with open(result, 'w') as file:
    print(load, save, file=file)
)";

struct Times {
    double loadMs = 0;
    double saveMs = 0;
};

double bestMs(const std::function<void()>& work) {
    double best = INFINITY;
    for (int i = 0; i < repeats; ++i) {
        const Stopwatch watch;
        work();
        best = std::min(best, watch.elapsedMs());
    }
    return best;
}

double statusBytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != key) {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes * 1024;
}

double peakBytesOf(const std::function<void()>& work) {
    std::ofstream("/proc/self/clear_refs") << "5"; // Resets the high-water mark.
    const double before = statusBytes("VmRSS:");
    work();
    return statusBytes("VmHWM:") - before;
}

Times timeNumpy(const char* python, const test::ScratchFolder& folder) {
    const std::filesystem::path result = folder.path() / "times.txt";
    const pid_t child = fork();
    if (child == 0) {
        execlp(python, python, "-c", numpyScript, (folder.path() / "ours.csv").c_str(),
               (folder.path() / "numpy.csv").c_str(), result.c_str(), std::to_string(repeats).c_str(), nullptr);
        _exit(1);
    }
    waitpid(child, nullptr, 0);
    Times times;
    if (!(std::ifstream(result) >> times.loadMs >> times.saveMs))
        throw Error(Code::File, "NumPy did not run. Install python3-numpy, or name a Python that has it.");
    return times;
}

void measure(const char* python, bool fullDigits, int megabytes) {
    Matrix matrix = Matrix::uninitialised({std::lround(megabytes * 1000 / (fullDigits ? 19.63 : 8.62)), 1000});
    std::mt19937_64 random(1);
    std::normal_distribution<double> normal;
    for (double& cell : matrix.edit())
        cell = fullDigits ? normal(random) : std::round(normal(random) * 1e6) / 1e3;

    const test::ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "ours.csv";
    const double saveMs = bestMs([&] { writeMatrixFile(path, matrix); });
    const double loadMs = bestMs([&] { readMatrixFile(path); });
    const double peak = peakBytesOf([&] {
        if (readMatrixFile(path).matrix != matrix)
            throw Error(Code::Internal, "The matrix did not read back.");
    });
    const auto fileBytes = static_cast<double>(std::filesystem::file_size(path));
    fmt::print("{:>2} digits {:5.0f} MB   load {:5.0f} ms   write {:5.0f} ms   peak = file + {:.2f} × matrix\n",
               fullDigits ? 17 : 6, fileBytes / 1e6, loadMs, saveMs,
               (peak - fileBytes) / static_cast<double>(matrix.cells().size_bytes()));
    if (megabytes == 100) {
        const Times numpy = timeNumpy(python, folder);
        fmt::print("{:>18}   load {:5.0f} ms   write {:5.0f} ms   {:.1f} and {:.1f} times as long\n", "NumPy",
                   numpy.loadMs, numpy.saveMs, numpy.loadMs / loadMs, numpy.saveMs / saveMs);
    }
}

} // namespace
} // namespace texelbench

int main(int argc, char** argv) try {
    mallopt(M_MMAP_THRESHOLD, 1 << 20); // Freed memory goes back to the system, so each run pays for its own.
    for (const bool fullDigits : {true, false})
        for (const int megabytes : {10, 100})
            texelbench::measure(argc > 1 ? argv[1] : "/usr/bin/python3", fullDigits, megabytes);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
