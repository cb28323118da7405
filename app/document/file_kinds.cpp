#include "app/document/file_kinds.h"

#include "app/theme/plain_text.h"

#include <QUrl>

namespace texelbench::app {

QStringList kernelFilePatterns() {
    return {"*.frag", "*.glsl", "*.comp", "*.fs", "*.fsh"};
}

bool isKernelFile(const std::filesystem::path& file) {
    return kernelFilePatterns().contains('*' + pathText(file.extension()), Qt::CaseInsensitive);
}

std::filesystem::path droppedFile(const QMimeData& data) {
    const QList<QUrl> urls = data.urls();
    return urls.size() == 1 ? toPath(urls.front().toLocalFile()) : std::filesystem::path();
}

} // namespace texelbench::app
