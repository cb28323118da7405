#pragma once

#include <cstddef>
#include <memory>

namespace texelbench {

/// Uninitialised memory for cells or texels, counted against limits::memoryBytes. Throws Error past that.
std::shared_ptr<std::byte> allocateBuffer(std::size_t bytes);

} // namespace texelbench
