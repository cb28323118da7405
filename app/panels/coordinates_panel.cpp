#include "app/panels/coordinates_panel.h"

#include "app/coordinates/spaces_view.h"
#include "app/models/surfaces.h"

#include <QBoxLayout>

namespace texelbench::app {

CoordinatesPanel::CoordinatesPanel(RunModel& model, QWidget* parent)
    : ReportPanel(model, parent), spaces_(new SpacesView(this)) {
    body()->addWidget(spaces_, 1);
    setFocusProxy(spaces_);
    connect(&model, &RunModel::shownChanged, this, &CoordinatesPanel::refresh);
    connect(&model, &RunModel::selectionChanged, this, &CoordinatesPanel::showSelection);
    connect(spaces_, &SpacesView::cellPicked, this, [this](Cell cell) {
        this->model().select(Selection{"result", cell});
    });
    refresh();
}

void CoordinatesPanel::refresh() {
    const ReportPtr& report = model().shown();
    if (!report || !report->result) {
        spaces_->setGrid(std::nullopt, nullptr);
        return showNoResult(tr("how clip space, texture space and the matrix line up"));
    }
    const LaunchGrid grid(*report->result);
    showAnswer(grid.sentence());
    spaces_->setGrid(grid, report->surface(Surface::Role::Result));
    showSelection();
}

void CoordinatesPanel::showSelection() {
    const Surface* result = model().shown() ? model().shown()->surface(Surface::Role::Result) : nullptr;
    spaces_->setSelected(result ? selectedCellOf(model(), *result) : std::nullopt);
}

} // namespace texelbench::app
