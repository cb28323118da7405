#include "app/window/menus.h"

#include "app/editor/helper_browser.h"
#include "app/theme/dialogs.h"
#include "core/kernel/header_edit.h"

#include <QActionGroup>
#include <QApplication>

namespace texelbench::app {
namespace {

QString menuText(const char* text) {
    return QMenu::tr(text);
}

void showVertexStage(Document& document, KernelEditor& editor) {
    const auto stageLine = [&] {
        for (const kernel::Pass& pass : kernel::parse(document.text()).passes)
            if (pass.vertex)
                return pass.vertex->line;
        return 0;
    };
    attemptOrExplain(&editor, menuText("No vertex stage"), [&] {
        const std::vector<kernel::Pass> passes = kernel::parse(document.text()).passes;
        if (stageLine() == 0 && passes.front().compute)
            throw Error(Code::Header, "A compute shader has no vertex stage. Open a fragment kernel to see one.");
        if (stageLine() == 0 && passes.size() > 1)
            throw Error(Code::Header, "This kernel has several passes. To give one a vertex stage, write '//! vertex' "
                                      "and the stage under its 'pass' line, and '//! fragment' above its shader.");
        if (stageLine() == 0)
            document.setText(kernel::withVertexStage(document.text()), Document::Origin::Control);
        editor.goToLine(stageLine());
    });
}

void addClipboardCommands(QMenu& menu, KernelEditor& editor) {
    // Other panels have their own use for these keys.
    const auto add = [&](const char* text, QKeySequence::StandardKey key, auto slot) {
        QAction* action = menu.addAction(menuText(text), key, &editor, slot);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    for (QAction* action :
         {add("Cu&t", QKeySequence::Cut, &KernelEditor::cut), add("&Copy", QKeySequence::Copy, &KernelEditor::copy)}) {
        action->setEnabled(false);
        QObject::connect(&editor, &KernelEditor::copyAvailable, action, &QAction::setEnabled);
    }
    add("&Paste", QKeySequence::Paste, &KernelEditor::paste);
    add("Select &all", QKeySequence::SelectAll, [&editor] { editor.selectAll(); });
}

} // namespace

void addEditCommands(QMenu& menu, Document& document, KernelEditor& editor, FindBar& findBar) {
    QAction* undo = menu.addAction(menuText("&Undo"), QKeySequence::Undo, &editor, &KernelEditor::undo);
    QAction* redo = menu.addAction(menuText("&Redo"), &editor, &KernelEditor::redo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    // Queued, because Scintilla tells of a change before it has moved on in its history.
    QObject::connect(
        &document, &Document::stateChanged, &editor,
        [undo, redo, &editor] {
            undo->setEnabled(editor.isUndoAvailable());
            redo->setEnabled(editor.isRedoAvailable());
        },
        Qt::QueuedConnection);
    menu.addSeparator();
    addClipboardCommands(menu, editor);
    menu.addSeparator();
    menu.addAction(menuText("&Find…"), QKeySequence::Find, &findBar, [&findBar] { findBar.open(false); });
    menu.addAction(menuText("Find &next"), Qt::Key_F3, &findBar,
                   [&findBar] { findBar.findAgain(FindBar::Direction::Forward); });
    menu.addAction(menuText("Find pre&vious"), Qt::SHIFT | Qt::Key_F3, &findBar,
                   [&findBar] { findBar.findAgain(FindBar::Direction::Backward); });
    menu.addAction(menuText("R&eplace…"), Qt::CTRL | Qt::Key_H, &findBar, [&findBar] { findBar.open(true); });
    menu.addSeparator();
    menu.addAction(menuText("Show the verte&x stage"), &editor, [&] { showVertexStage(document, editor); });
}

void addLookCommands(QMenu& menu, KernelEditor& editor, Settings& settings) {
    const auto zoomBy = [&editor, &settings](int points) {
        return [&editor, &settings, points] { editor.zoomTo(points == 0 ? 0 : settings.zoom + points); };
    };
    editor.zoomTo(settings.zoom);
    QObject::connect(&editor, &KernelEditor::SCN_ZOOM, &editor, [&editor, &settings] {
        settings.zoom = static_cast<int>(editor.SendScintilla(KernelEditor::SCI_GETZOOM));
    });
    menu.addAction(menuText("&Larger text"), &editor, zoomBy(1))
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    menu.addAction(menuText("S&maller text"), QKeySequence::ZoomOut, &editor, zoomBy(-1));
    menu.addAction(menuText("&Normal text size"), Qt::CTRL | Qt::Key_0, &editor, zoomBy(0));

    const auto setWrapping = [&editor, &settings](bool wrap) {
        settings.wrapLines = wrap;
        editor.setWrapMode(wrap ? KernelEditor::WrapWord : KernelEditor::WrapNone);
    };
    QAction* wrap = menu.addAction(menuText("&Wrap long lines"), &editor, setWrapping);
    wrap->setCheckable(true);
    wrap->setChecked(settings.wrapLines);
    setWrapping(settings.wrapLines);

    QMenu* themes = menu.addMenu(menuText("&Theme"));
    auto* group = new QActionGroup(themes);
    for (const auto& [text, theme] :
         {std::pair("&System", Theme::System), {"&Light", Theme::Light}, {"&Dark", Theme::Dark}}) {
        QAction* action = group->addAction(themes->addAction(
            menuText(text), themes, [&settings, chosen = theme] { applyTheme(settings.theme = chosen); }));
        action->setCheckable(true);
        action->setChecked(theme == settings.theme);
    }
    applyTheme(settings.theme);
}

void addHelpCommands(QMenu& menu, KernelEditor& editor) {
    menu.addAction(menuText("GLSL &helpers"), Qt::Key_F1, &editor, [&editor] {
        int line = 0;
        int column = 0;
        editor.getCursorPosition(&line, &column);
        // On an `include` line, the last word is the helper that the user wants to read.
        const QString word = editor.text(line).section('#', 0, 0).simplified().section(' ', -1);
        (new HelperBrowser(word.toStdString(), editor.window()))->show();
    });
    menu.addAction(menuText("&About texelbench"), &editor, [&editor] {
        QMessageBox::about(editor.window(), menuText("About texelbench"),
                           menuText("texelbench %1\n\nA workbench for GPU compute in fragment shaders. It is free "
                                    "software, under version 3 of the GNU General Public License.")
                               .arg(TEXELBENCH_VERSION));
    });
}

} // namespace texelbench::app
