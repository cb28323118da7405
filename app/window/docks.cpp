#include "app/window/docks.h"

namespace texelbench::app {

Docks::Docks(QMainWindow& window, const Panels& panels) : QObject(&window), window_(window), panels_(panels) {
    const std::initializer_list<std::pair<const char*, QWidget*>> named{{"Samples", panels.samples},
                                                                        {"Inputs", panels.inputs},
                                                                        {"Problems", panels.problems},
                                                                        {"Textures", panels.textures},
                                                                        {"Coordinates", panels.coordinates},
                                                                        {"Results", panels.results},
                                                                        {"Cell", panels.cell},
                                                                        {"Timing", panels.timing}};
    for (const auto& [name, panel] : named) {
        auto* dock = new QDockWidget(tr(name), &window);
        dock->setObjectName(name);
        dock->setWidget(panel);
        docks_.push_back(dock);
    }
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setDockNestingEnabled(true);
}

void Docks::addTo(QMenu& menu) {
    int digit = 2;
    for (QDockWidget* dock : docks_) {
        menu.addAction(dock->windowTitle(), QKeySequence(QString("Ctrl+%1").arg(digit++)), this, [dock] {
            dock->show();
            dock->raise();
            dock->activateWindow();
            dock->widget()->setFocus(Qt::ShortcutFocusReason);
        });
    }
}

void Docks::reset() {
    for (QDockWidget* dock : docks_) {
        dock->setFloating(false);
        window_.removeDockWidget(dock);
    }
    const auto place = [this](Qt::DockWidgetArea area, std::initializer_list<QWidget*> tabs) {
        QDockWidget* front = dockOf(*tabs.begin());
        window_.addDockWidget(area, front);
        for (const QWidget* panel : tabs) {
            if (dockOf(panel) != front)
                window_.tabifyDockWidget(front, dockOf(panel));
            dockOf(panel)->show();
        }
        front->raise();
        return front;
    };
    QDockWidget* samples = place(Qt::LeftDockWidgetArea, {panels_.samples});
    QDockWidget* inputs = place(Qt::LeftDockWidgetArea, {panels_.inputs});
    QDockWidget* problems = place(Qt::BottomDockWidgetArea, {panels_.problems});
    QDockWidget* textures = place(Qt::RightDockWidgetArea, {panels_.textures, panels_.coordinates});
    QDockWidget* results = place(Qt::RightDockWidgetArea, {panels_.results, panels_.cell, panels_.timing});

    const int width = window_.width();
    const int height = window_.height();
    window_.resizeDocks({samples, textures}, {std::clamp(width * 21 / 100, 240, 340), width * 39 / 100},
                        Qt::Horizontal);
    window_.resizeDocks({samples, inputs, textures, results, problems},
                        {height * 40 / 100, height * 50 / 100, height * 48 / 100, height * 42 / 100, height * 15 / 100},
                        Qt::Vertical);
}

QDockWidget* Docks::dockOf(const QWidget* panel) const {
    return *std::ranges::find(docks_, panel, &QDockWidget::widget);
}

} // namespace texelbench::app
