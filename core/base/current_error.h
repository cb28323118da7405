#pragma once

#include "core/base/diagnostic.h"

namespace texelbench {

/// The std::exception that is being handled, whatever its type, as a message for the user.
Error currentError();

} // namespace texelbench
