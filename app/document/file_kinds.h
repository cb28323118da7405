#pragma once

#include <QMimeData>

#include <filesystem>

namespace texelbench::app {

/// "*.frag" and the other names that shaders go by.
QStringList kernelFilePatterns();
/// Any other file that is dropped on the window is taken for a matrix.
bool isKernelFile(const std::filesystem::path& file);
/// Empty unless exactly one local file is being dragged.
std::filesystem::path droppedFile(const QMimeData& data);

} // namespace texelbench::app
