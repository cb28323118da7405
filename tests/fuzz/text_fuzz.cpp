#include "core/matrix/file_type.h"
#include "tests/fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    using namespace texelbench;
    const std::string_view bytes = fuzz::asText(data, size);
    const auto loaded = fuzz::unlessRefused([&] { return readText({bytes, "a.csv"}); });
    if (!loaded)
        return 0;
    fuzz::require(readText({bytes, "a.csv", loaded->understood}).matrix == loaded->matrix,
                  "the options that were understood read the same matrix");

    const bool european = size % 2 == 0;
    std::string written;
    writeCsv(loaded->matrix, {.separator = european ? ';' : ',', .decimalComma = european},
             [&](std::string_view piece) { written += piece; });
    fuzz::require(readText({written, "b.csv"}).matrix == loaded->matrix, "what is written reads back");
    return 0;
}
