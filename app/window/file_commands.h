#pragma once

#include "app/document/recovery.h"
#include "app/window/notice_bar.h"
#include "core/kernel/samples.h"

#include <QMenu>

namespace texelbench::app {

/// Every way into and out of a document, and the questions that keep an edit from being lost on any of them.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, Recovery& recovery, NoticeBar& notices, QStringList& recentFiles, QWidget* window);

    void addTo(QMenu& menu);

    /// The first document: edits that a crash left, else `file`, else the first sample.
    void openFirst(const std::optional<std::filesystem::path>& file);
    void open(const std::filesystem::path& file);
    void openSample(const kernel::Sample& sample);
    /// The sample that the document is a copy of, or null.
    const kernel::Sample* sample() const;

    /// True if the text is saved, or the user agrees to lose it.
    bool mayClose();

signals:
    void saved();

private:
    void startNew();
    void chooseAndOpen();
    bool load(const std::filesystem::path& file);
    bool save();
    bool saveAs();
    bool write(const std::filesystem::path& file);
    void remember();
    void fillRecent(QMenu& menu);
    std::filesystem::path startingFolder() const;

    bool recover(const Recovery::Abandoned& abandoned);
    void offerOtherDraft();
    void followDisk();

    Document& document_;
    Recovery& recovery_;
    NoticeBar& notices_;
    QStringList& recentFiles_;
    QWidget* window_;
    Document::Disk noticedDisk_ = Document::Disk::Same;
};

} // namespace texelbench::app
