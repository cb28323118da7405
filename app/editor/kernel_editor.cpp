#include "app/editor/kernel_editor.h"

#include "app/theme/icons.h"
#include "app/theme/plain_text.h"
#include "app/theme/theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QScopedValueRollback>
#include <QToolTip>

namespace texelbench::app {
namespace {

constexpr int errorLineMarker = 3;
constexpr int markSide = 14;

/// Scintilla draws higher numbers on top, and an error must not hide under a note.
int markerOf(Severity severity) {
    return static_cast<int>(Severity::Note) - static_cast<int>(severity);
}

} // namespace

KernelEditor::KernelEditor(Document& document, QWidget* parent) : CodeView(parent), document_(document) {
    setAccessibleName(tr("Kernel text"));
    setMarginWidth(1, markSide + 4);
    markerDefine(Background, errorLineMarker);
    setMarginMarkerMask(1, (1 << errorLineMarker) - 1);
    KernelEditor::applyLook();

    turnToPage();
    connect(&document, &Document::aboutToBeReplaced, this, &KernelEditor::leavePage);
    connect(&document, &Document::replaced, this, &KernelEditor::turnToPage);
    connect(&document, &Document::textChanged, this, &KernelEditor::followDocument);
    connect(&document, &Document::draggingChanged, this,
            [this](bool dragging) { dragging ? beginUndoAction() : endUndoAction(); });
    connect(this, &QsciScintilla::textChanged, this, [this] {
        if (!following_)
            document_.setText(std::string(contents()), Document::Origin::Typing);
    });
}

void KernelEditor::leavePage() {
    cancelList();
    pages_[&document_.file()] = {document(), eolMode(), SendScintilla(SCI_GETANCHOR), SendScintilla(SCI_GETCURRENTPOS),
                                 firstVisibleLine()};
}

void KernelEditor::turnToPage() {
    const QScopedValueRollback following(following_, true);
    const KernelFile* file = &document_.file();
    const auto [page, isNew] = pages_.try_emplace(file);
    markProblems({});
    setBuffer(page->second.buffer);
    if (isNew) {
        connect(file, &QObject::destroyed, this, [this, file] { pages_.erase(file); });
        return load(document_.text());
    }
    setEolMode(page->second.lineEnds);
    SendScintilla(SCI_SETSEL, page->second.anchor, page->second.cursor);
    setFirstVisibleLine(page->second.topLine);
    followDocument(); // Its file may have been reloaded meanwhile.
}

void KernelEditor::followDocument() {
    std::string_view was = contents();
    std::string_view now = document_.text();
    if (was == now)
        return;
    const auto start = std::ranges::mismatch(was, now).in1 - was.begin();
    was.remove_prefix(start);
    now.remove_prefix(start);
    const auto tail = std::mismatch(was.rbegin(), was.rend(), now.rbegin(), now.rend()).first - was.rbegin();
    now.remove_suffix(tail);
    const QScopedValueRollback following(following_, true);
    replaceBytes(start, start + std::ssize(was) - tail, now);
}

void KernelEditor::markProblems(const Diagnostics& diagnostics) {
    markerDeleteAll();
    marks_.clear();
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.line < 1)
            continue;
        const int line = std::min(diagnostic.line, lines()) - 1;
        marks_.push_back({markerAdd(line, markerOf(diagnostic.severity)), diagnostic});
        if (diagnostic.severity == Severity::Error)
            markerAdd(line, errorLineMarker);
    }
}

QStringList KernelEditor::problemsOn(int line) const {
    QStringList messages;
    for (const Mark& mark : marks_)
        if (markerLine(mark.handle) + 1 == line)
            messages << toQt(mark.diagnostic.message);
    return messages;
}

int KernelEditor::currentLineOf(const Diagnostic& diagnostic) const {
    const auto mark = std::ranges::find(marks_, diagnostic, &Mark::diagnostic);
    return mark == marks_.end() ? diagnostic.line : markerLine(mark->handle) + 1;
}

void KernelEditor::goToLine(int line) {
    const int index = std::clamp(line, 1, lines()) - 1;
    SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, index));
    ensureLineVisible(index);
    setFocus();
}

void KernelEditor::applyLook() {
    CodeView::applyLook();
    const double density = devicePixelRatioF();
    SendScintilla(SCI_RGBAIMAGESETSCALE, qRound(100 * density));
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note})
        markerDefine(iconOf(severity).pixmap(QSize(markSide, markSide), density).toImage(), markerOf(severity));
    const QPalette colours = QApplication::palette();
    setMarkerBackgroundColor(tinted(colours, inkOf(Severity::Error).on(colours), 0.16F), errorLineMarker);
}

bool KernelEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return CodeView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const long position = SendScintilla(SCI_POSITIONFROMPOINT, help->x(), help->y());
    const QStringList messages = problemsOn(static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, position)) + 1);
    QToolTip::showText(help->globalPos(), plainToolTip(messages.join('\n')), this);
    return true;
}

} // namespace texelbench::app
