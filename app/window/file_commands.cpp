#include "app/window/file_commands.h"

#include "app/document/file_kinds.h"
#include "app/theme/dialogs.h"
#include "app/theme/plain_text.h"

#include <QFileDialog>

namespace texelbench::app {
namespace {

namespace fs = std::filesystem;
using Topic = NoticeBar::Topic;

constexpr std::string_view newKernel = R"(//! title  Untitled
//! param  N = 8
//! input  A = uniform(N, N, 0, 1)
//! check  2 * A
#version 330 core
uniform sampler2D A;
out float result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy); // x: column, y: row
    result = 2.0 * texelFetch(A, cell, 0).r;
}
)";

std::string fileNameOf(const kernel::Sample& sample) {
    return sample.name + ".frag";
}

QString kernelFilter() {
    return QObject::tr("Kernels (%1);;All files (*)").arg(kernelFilePatterns().join(' '));
}

} // namespace

FileCommands::FileCommands(Document& document, Recovery& recovery, NoticeBar& notices, QStringList& recentFiles,
                           QWidget* window)
    : document_(document), recovery_(recovery), notices_(notices), recentFiles_(recentFiles), window_(window) {
    connect(&document, &Document::stateChanged, this, &FileCommands::followDisk);
    connect(&document, &Document::replaced, this, [this] { notices_.dismiss(Topic::Recovered); });
    connect(&recovery, &Recovery::troubleChanged, this, [this](const QString& trouble) {
        if (trouble.isEmpty())
            return notices_.dismiss(Topic::RecoveryTrouble);
        notices_.post(Topic::RecoveryTrouble, Severity::Warning,
                      tr("Unsaved edits would not survive a crash, so save often. %1").arg(trouble), {{tr("OK")}});
    });
}

void FileCommands::addTo(QMenu& menu) {
    menu.addAction(tr("&New"), QKeySequence::New, this, &FileCommands::startNew);
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &FileCommands::chooseAndOpen);
    QMenu* recent = menu.addMenu(tr("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addAction(tr("&Save"), QKeySequence::Save, this, &FileCommands::save);
    menu.addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), this, &FileCommands::saveAs);
}

void FileCommands::openFirst(const std::optional<fs::path>& file) {
    const auto recovered = [&](const Recovery::Abandoned& abandoned) {
        std::error_code missing;
        const fs::path& path = abandoned.draft.path;
        return (!file || path == fs::absolute(*file, missing) || fs::equivalent(path, *file, missing)) &&
               recover(abandoned);
    };
    if (!std::ranges::any_of(recovery_.abandoned(), recovered) && !(file && load(*file)))
        kernel::samples().empty() ? startNew() : openSample(kernel::samples().front());
    offerOtherDraft();
}

void FileCommands::open(const fs::path& file) {
    if (mayClose())
        load(file);
}

void FileCommands::openSample(const kernel::Sample& sample) {
    // The second click of a double click must not run it again.
    if ((&sample != this->sample() || document_.modified()) && mayClose())
        document_.start(fileNameOf(sample), sample.text);
}

const kernel::Sample* FileCommands::sample() const {
    const auto found = std::ranges::find(kernel::samples(), document_.name(), fileNameOf);
    return document_.path().empty() && found != kernel::samples().end() ? &*found : nullptr;
}

bool FileCommands::mayClose() {
    document_.collectEdits();
    document_.checkDisk(); // If the file has just been deleted, this is the only copy.
    if (!document_.modified())
        return true;
    const auto answer = ask(window_, tr("Unsaved edits"),
                            tr("“%1” has edits that are not saved. Save them?").arg(toQt(document_.name())),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::startNew() {
    if (mayClose())
        document_.start("untitled.frag", newKernel);
}

void FileCommands::chooseAndOpen() {
    const QString file =
        QFileDialog::getOpenFileName(window_, tr("Open a kernel"), pathText(startingFolder()), kernelFilter());
    if (!file.isEmpty())
        open(toPath(file));
}

bool FileCommands::load(const fs::path& file) {
    return attemptOrExplain(window_, tr("Not opened"), [&] {
        document_.open(file);
        remember();
    });
}

bool FileCommands::save() {
    if (document_.path().empty())
        return saveAs();
    document_.collectEdits();
    document_.checkDisk();
    if (document_.disk() == Document::Disk::Changed &&
        ask(window_, tr("Changed on disk"),
            tr("Another program has changed “%1”. Saving replaces its changes with yours.").arg(toQt(document_.name())),
            QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Save)
        return false;
    return write(document_.path());
}

bool FileCommands::saveAs() {
    document_.collectEdits();
    const fs::path file =
        askWhereToSave(window_, tr("Save the kernel"), startingFolder() / document_.name(), kernelFilter());
    return !file.empty() && write(file);
}

bool FileCommands::write(const fs::path& file) {
    return attemptOrExplain(window_, tr("Not saved"), [&] {
        document_.saveAs(file);
        recovery_.flush();
        remember();
        notices_.dismiss(Topic::Recovered);
        emit saved();
    });
}

void FileCommands::remember() {
    recentFiles_.prepend(pathText(document_.path()));
    recentFiles_.removeDuplicates();
    recentFiles_ = recentFiles_.mid(0, 10);
}

void FileCommands::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& file : std::as_const(recentFiles_))
        menu.addAction(QString(file).replace("&", "&&"), this, [this, file] { open(toPath(file)); });
    if (menu.isEmpty())
        menu.addAction(tr("No files yet"))->setEnabled(false);
}

fs::path FileCommands::startingFolder() const {
    if (!document_.path().empty())
        return document_.path().parent_path();
    return recentFiles_.isEmpty() ? toPath(QDir::currentPath()) : toPath(recentFiles_.front()).parent_path();
}

bool FileCommands::recover(const Recovery::Abandoned& abandoned) {
    if (!recovery_.adopt(abandoned))
        return false;
    notices_.post(
        Topic::Recovered, Severity::Note,
        tr("texelbench did not close properly. Your unsaved edits to “%1” are back.").arg(toQt(document_.name())),
        {{tr("OK")}});
    return true;
}

void FileCommands::offerOtherDraft() {
    const std::vector<Recovery::Abandoned> drafts = recovery_.abandoned();
    if (drafts.empty())
        return;
    const Recovery::Abandoned& next = drafts.front();
    const QString name = toQt(next.draft.name);
    const auto openIt = [this, next] {
        if (mayClose())
            recover(next);
        offerOtherDraft();
    };
    const auto discardIt = [this, next, name] {
        if (ask(window_, tr("Unsaved edits"), tr("Discard the unsaved edits to “%1” for good?").arg(name),
                QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Discard)
            Recovery::discard(next);
        offerOtherDraft();
    };
    notices_.post(Topic::OtherDraft, Severity::Note, tr("An earlier session left unsaved edits to “%1”.").arg(name),
                  {{tr("Open them"), openIt}, {tr("Discard…"), discardIt}, {tr("Later")}});
}

void FileCommands::followDisk() {
    const Document::Disk disk = document_.disk();
    if (std::exchange(noticedDisk_, disk) == disk)
        return;
    const QString name = toQt(document_.name());
    const auto reload = [this] { attemptOrExplain(window_, tr("Not reloaded"), [this] { document_.reload(); }); };
    if (disk == Document::Disk::Same)
        notices_.dismiss(Topic::Disk);
    else if (disk == Document::Disk::Changed)
        notices_.post(
            Topic::Disk, Severity::Warning,
            tr("Another program has changed “%1”, and you have edits here. A reload can be undone.").arg(name),
            {{tr("Reload"), reload}, {tr("Keep mine"), [this] { document_.ignoreDiskChange(); }}});
    else
        notices_.post(Topic::Disk, Severity::Warning,
                      tr("“%1” was moved or deleted, or cannot be read. Its text is still here.").arg(name),
                      {{tr("Save"), [this] { save(); }}, {tr("Later")}});
}

} // namespace texelbench::app
