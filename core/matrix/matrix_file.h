#pragma once

#include "core/base/cancellation.h"
#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/matrix/matrix.h"
#include "core/matrix/number_text.h"

#include <map>

namespace texelbench {

/// How to read a file, by the keyword arguments of `load(...)`: {"separator", ";"}. What is left out is detected.
using ReadOptions = std::map<std::string, std::string>;

struct LoadedMatrix {
    Matrix matrix;
    Diagnostics diagnostics; ///< Notes on what was skipped, and warnings of missing values.
    ReadOptions understood;  ///< Every option of this file type as it was applied, for the import preview.
};

/// These throw Error, which names the file, the line in it and the cause.
LoadedMatrix readMatrixFile(const std::filesystem::path& path, const ReadOptions& options = {},
                            const Cancellation& cancellation = {});
/// `name` gives the type by its extension, and stands in messages.
LoadedMatrix readMatrixBytes(std::string_view bytes, std::string_view name, const ReadOptions& options = {},
                             const Cancellation& cancellation = {});

struct WriteOptions {
    NumberWriter writeNumber = writeFloat64;
    char separator = ',';
    bool decimalComma = false; ///< Needs another separator.
    Cancellation cancellation;
};

void writeCsv(const Matrix& matrix, const WriteOptions& options, const ByteSink& write);
/// Atomically, in the type that the extension names.
void writeMatrixFile(const std::filesystem::path& path, const Matrix& matrix, const WriteOptions& options = {});

} // namespace texelbench
