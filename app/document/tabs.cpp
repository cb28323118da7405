#include "app/document/tabs.h"

namespace texelbench::app {

Tabs::Tabs(Document& document, std::filesystem::path recoveryFolder)
    : document_(document), recoveryFolder_(std::move(recoveryFolder)) {
    connect(&document, &Document::tabWanted, this, [this](const Draft& draft) {
        if (draft.exercise.empty() ||
            !selectIf([&](const KernelFile& file) { return file.exercise() == draft.exercise; }))
            add(draft, draft.exercise.empty() ? Stay::Lasting : Stay::Passing);
    });
}

int Tabs::current() const {
    const auto found = std::ranges::find(tabs_, &document_.file(), [](const auto& tab) { return &tab->file; });
    return found == tabs_.end() ? -1 : static_cast<int>(found - tabs_.begin());
}

void Tabs::add(const Draft& draft, Stay stay) {
    auto tab = std::make_unique<Tab>(draft, recoveryFolder_);
    tab->stay = stay;
    const int before = current();
    const int index = before < 0 ? count() : before + 1;
    insert(index, std::move(tab));
    select(index); // This collects a half-typed field, which makes the tab before it last.
    if (before >= 0 && stayOf(before) == Stay::Passing)
        remove(before);
}

void Tabs::addBehind(const Draft& draft) {
    insert(count(), std::make_unique<Tab>(draft, recoveryFolder_));
}

std::vector<std::string> Tabs::recover() {
    std::vector<std::string> names;
    for (Recovery::Abandoned& abandoned : Recovery::claimAbandoned(recoveryFolder_)) {
        const Draft draft = abandoned.draft;
        insert(count(), std::make_unique<Tab>(draft, std::move(abandoned)));
        names.push_back(draft.name);
    }
    return names;
}

void Tabs::insert(int index, std::unique_ptr<Tab> tab) {
    const auto last = [tab = tab.get()] { tab->stay = Stay::Lasting; };
    connect(&tab->file, &KernelFile::textChanged, this, last);
    connect(&tab->file, &KernelFile::pathChanged, this, last);
    connect(&tab->file, &KernelFile::stateChanged, this, &Tabs::changed);
    connect(&tab->recovery, &Recovery::troubleChanged, this, &Tabs::troubleChanged);
    tabs_.insert(tabs_.begin() + index, std::move(tab));
}

void Tabs::select(int index) {
    document_.show(at(index));
    emit changed();
}

bool Tabs::selectIf(const std::function<bool(const KernelFile&)>& matches) {
    for (int index = 0; index < count(); ++index) {
        if (matches(at(index))) {
            select(index);
            return true;
        }
    }
    return false;
}

void Tabs::keep(int index) {
    tabs_.at(index)->stay = Stay::Lasting;
    emit changed();
}

void Tabs::move(int from, int to) {
    std::unique_ptr<Tab> tab = std::move(tabs_.at(from));
    tabs_.erase(tabs_.begin() + from);
    tabs_.insert(tabs_.begin() + to, std::move(tab));
    emit changed();
}

void Tabs::remove(int index) {
    if (index == current())
        select(index + 1 < count() ? index + 1 : index - 1);
    tabs_.at(index)->recovery.forget();
    tabs_.erase(tabs_.begin() + index);
    emit changed();
}

void Tabs::flush() {
    for (const auto& tab : tabs_)
        tab->recovery.flush();
}

void Tabs::forgetEdits() {
    for (const auto& tab : tabs_)
        tab->recovery.forget();
}

} // namespace texelbench::app
