#pragma once

#include "app/views/report_panel.h"

namespace texelbench::app {

class SpacesView;

/// How a point of clip space becomes a fragment, a texture coordinate and a cell of the result.
class CoordinatesPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit CoordinatesPanel(RunModel& model, QWidget* parent = nullptr);

private:
    void refresh();
    void showSelection();

    SpacesView* spaces_;
};

} // namespace texelbench::app
