#pragma once

#include "app/document/tabs.h"
#include "app/window/notice_bar.h"
#include "app/window/settings.h"
#include "core/kernel/samples.h"

#include <QMenu>

namespace texelbench::app {

/// Every way into and out of a tab, and the questions that keep an edit from being lost on any of them.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, Tabs& tabs, NoticeBar& notices, Settings& settings, QWidget* window);

    void addTo(QMenu& menu);
    void addTabSwitchingTo(QMenu& menu);

    /// The first tabs: any edits that a crash left, and `file`, else the files that were open last time, else a sample.
    void openFirst(const std::optional<std::filesystem::path>& file);
    /// If the file has a tab already, that comes forward. So does a sample's.
    void open(const std::filesystem::path& file);
    void openSample(const kernel::Sample& sample);
    /// The sample that the document is a copy of, or null.
    const kernel::Sample* sample() const;

    void closeTab(int index);
    /// True if every text is saved, or the user agrees to lose it. The open files are then noted in the settings.
    bool mayQuit();

signals:
    /// A file or a template, which the user is about to edit.
    void opened();
    void saved();

private:
    void startFrom(const kernel::Sample& pattern, Tabs::Stay stay);
    void chooseAndOpen();
    bool selectTabOf(const std::filesystem::path& file);
    void reopenLastFiles();
    bool mayClose(int index);
    bool save();
    bool saveAs();
    bool write(const std::filesystem::path& file);
    void remember();
    void fillRecent(QMenu& menu);
    std::filesystem::path startingFolder() const;
    void followDisk();

    Document& document_;
    Tabs& tabs_;
    NoticeBar& notices_;
    Settings& settings_;
    QWidget* window_;
    std::optional<KernelFile::Disk> noticedDisk_;
};

} // namespace texelbench::app
