#pragma once

#include <QMimeData>

#include <filesystem>
#include <vector>

namespace texelbench::app {

/// "*.frag" and the other names that shaders go by.
QStringList kernelFilePatterns();
/// Any other file that is dropped on the window is taken for a matrix.
bool isKernelFile(const std::filesystem::path& file);
/// Those that are on this computer.
std::vector<std::filesystem::path> droppedFiles(const QMimeData& data);

} // namespace texelbench::app
