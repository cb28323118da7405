#pragma once

#include "app/editor/find_bar.h"
#include "app/editor/kernel_editor.h"
#include "app/window/settings.h"

#include <QMenu>

/// The entries that need no class of their own.
namespace texelbench::app {

void addEditCommands(QMenu& menu, Document& document, KernelEditor& editor, FindBar& findBar);
/// Applies the theme, the text's size and its wrapping from `settings`, and keeps those up to date.
void addLookCommands(QMenu& menu, KernelEditor& editor, Settings& settings);
void addHelpCommands(QMenu& menu, KernelEditor& editor);

} // namespace texelbench::app
