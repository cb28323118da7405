#include "core/base/current_error.h"

#include <fmt/format.h>

namespace texelbench {

Error currentError() try { throw; } catch (const Error& error) {
    return error;
} catch (const std::bad_alloc&) {
    return {Code::OutOfMemory, "This computer ran out of memory. Use smaller matrices, or close other programs."};
} catch (const std::exception& failure) {
    return {Code::Internal,
            fmt::format("texelbench failed, through no fault of this kernel: {}. Please report it, with the kernel.",
                        failure.what())};
}

} // namespace texelbench
