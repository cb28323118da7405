#include "core/matrix/file_type.h"
#include "tests/fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    using namespace texelbench;
    const auto loaded = fuzz::unlessRefused([&] { return readNpy({fuzz::asText(data, size), "a.npy"}); });
    if (!loaded)
        return 0;
    std::string written;
    writeNpy(loaded->matrix, {}, [&](std::string_view piece) { written += piece; });
    fuzz::require(readNpy({written, "b.npy"}).matrix == loaded->matrix, "what is written reads back");
    return 0;
}
