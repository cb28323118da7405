#include "core/matrix/file_type.h"
#include "tests/fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    using namespace texelbench;
    const auto loaded = fuzz::unlessRefused([&] { return readMatrixMarket({fuzz::asText(data, size), "a.mtx"}); });
    fuzz::require(!loaded || loaded->matrix.size() > 0, "a matrix that is read has cells");
    return 0;
}
