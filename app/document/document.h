#pragma once

#include "app/document/kernel_file.h"

namespace texelbench::app {

/// The kernel in the front tab, whichever that is. Panels and commands hold this, and so need not know of tabs.
class Document : public QObject {
    Q_OBJECT

public:
    using Origin = KernelFile::Origin;

    KernelFile& file() const { return *file_; }
    /// `file` must live until the next one is shown.
    void show(KernelFile& file);

    const std::string& text() const { return file_->text(); }
    const std::filesystem::path& path() const { return file_->path(); }
    std::filesystem::path folder() const { return file_->folder(); }
    const std::string& name() const { return file_->name(); }
    void setText(std::string text, Origin origin) const { file_->setText(std::move(text), origin); }

    /// Opens a tab on a text that has no file. If an exercise has a tab already, that comes forward instead.
    void start(std::string name, std::string_view text, std::filesystem::path folder = {}, std::string exercise = {});

    /// The changes of one drag are one step to undo.
    void setDragging(bool dragging);
    bool dragging() const { return dragging_; }
    /// Makes controls hand over what was typed in them and not yet entered.
    void collectEdits() { emit editsWanted(); }

signals:
    /// The last moment at which it is the kernel that it was.
    void aboutToBeReplaced();
    /// It is now another tab's kernel.
    void replaced();
    void textChanged(texelbench::app::KernelFile::Origin origin);
    /// After any of the other changes, or one to whether it is saved.
    void stateChanged();
    void pathChanged();
    void draggingChanged(bool dragging);
    void editsWanted();
    void tabWanted(const texelbench::app::Draft& draft);

private:
    KernelFile blank_{Draft{}}; ///< Until the first tab opens.
    KernelFile* file_ = &blank_;
    bool dragging_ = false;
};

} // namespace texelbench::app
