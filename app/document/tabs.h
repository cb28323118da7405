#pragma once

#include "app/document/document.h"
#include "app/document/recovery.h"

namespace texelbench::app {

/// The open kernels, each with a copy of its edits in case of a crash, and which of them the Document shows.
class Tabs : public QObject {
    Q_OBJECT

public:
    /// A passing tab gives way to the next one that opens, until it is edited or saved. So browsing leaves no trail.
    enum class Stay { Lasting, Passing };

    Tabs(Document& document, std::filesystem::path recoveryFolder);

    int count() const { return static_cast<int>(tabs_.size()); }
    KernelFile& at(int index) const { return tabs_.at(index)->file; }
    Stay stayOf(int index) const { return tabs_.at(index)->stay; }
    /// -1 before the first opens.
    int current() const;

    /// After the current one, and in front.
    void add(const Draft& draft, Stay stay = Stay::Lasting);
    /// At the end, without showing it.
    void addBehind(const Draft& draft);
    /// Opens a tab on each text that a crash left unsaved, without showing any. Returns their names, oldest first.
    std::vector<std::string> recover();
    void select(int index);
    /// Selects the first that matches. False if none does.
    bool selectIf(const std::function<bool(const KernelFile&)>& matches);
    void keep(int index);
    void move(int from, int to);
    /// Drops its edits. There must be another tab.
    void remove(int index);

    /// Brings the copies of the edits up to date now.
    void flush();
    /// The window closes, and the user has agreed to drop what is unsaved.
    void forgetEdits();

signals:
    /// The tabs, their order, the current one or the state of any.
    void changed();
    /// With why edits cannot be kept safe, or with nothing once they can again.
    void troubleChanged(const QString& trouble);

private:
    struct Tab {
        template <typename Place>
        Tab(const Draft& draft, Place place) : file(draft), recovery(file, std::move(place)) {}

        KernelFile file;
        Recovery recovery;
        Stay stay = Stay::Lasting;
    };

    void insert(int index, std::unique_ptr<Tab> tab);

    Document& document_;
    std::filesystem::path recoveryFolder_;
    std::vector<std::unique_ptr<Tab>> tabs_;
};

} // namespace texelbench::app
