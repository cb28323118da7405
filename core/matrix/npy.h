#pragma once

#include "core/matrix/file_type.h"

namespace texelbench {

/// Gives exactly the next `count` bytes of an npy file, or fewer at its end. They last until the next call.
using ByteFeed = std::function<std::string_view(size_t count)>;

/// Reads piece by piece, so that an array in an archive is judged by its header before it is unpacked.
/// `size` is that of the whole npy file.
LoadedMatrix readNpyFrom(const MatrixSource& source, const ByteFeed& next, std::uint64_t size);

} // namespace texelbench
