#include "app/document/document.h"

namespace texelbench::app {

void Document::show(KernelFile& file) {
    if (&file == file_)
        return;
    collectEdits();
    setDragging(false);
    emit aboutToBeReplaced();
    file_->disconnect(this);
    file_ = &file;
    connect(file_, &KernelFile::textChanged, this, &Document::textChanged);
    connect(file_, &KernelFile::stateChanged, this, &Document::stateChanged);
    connect(file_, &KernelFile::pathChanged, this, &Document::pathChanged);
    emit replaced();
    emit stateChanged();
}

void Document::start(std::string name, std::string_view text, std::filesystem::path folder, std::string exercise) {
    emit tabWanted({{}, std::move(name), std::string(text), std::string(text), std::move(folder), std::move(exercise)});
}

void Document::setDragging(bool dragging) {
    if (std::exchange(dragging_, dragging) != dragging)
        emit draggingChanged(dragging);
}

} // namespace texelbench::app
