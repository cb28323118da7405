#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

namespace texelbench::app {

/// The window's panels: where they are at first, and how to get back to them.
class Docks : public QObject {
    Q_OBJECT

public:
    struct Panels {
        QWidget *samples, *inputs, *problems, *textures, *coordinates, *results, *cell, *trace, *timing, *scaling,
            *course;
    };

    Docks(QMainWindow& window, const Panels& panels);

    /// An entry for each that shows it and gives it the keyboard, from Ctrl+2 on, and those for the layout.
    void addTo(QMenu& menu);
    /// In proportion to the window's present size.
    void reset();
    /// Large type needs the room of the left column, whose panels keys still bring back. The layout returns afterwards.
    void setPresenting(bool presenting);
    /// Shows it and gives it the keyboard.
    void bringForward(const QWidget* panel);
    QDockWidget* dockOf(const QWidget* panel) const;

private:
    void updateTitleBars();

    QMainWindow& window_;
    Panels panels_;
    std::vector<QDockWidget*> docks_;
    QByteArray beforePresenting_;
    bool handlesOnStacks_ = false;
};

} // namespace texelbench::app
