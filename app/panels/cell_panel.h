#pragma once

#include "app/views/report_panel.h"

class QTreeWidget;

namespace texelbench::app {

class BitStrip;

/// The selected cell: its value, its bits field by field, and what every other format would make of it.
class CellPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit CellPanel(RunModel& model, QWidget* parent = nullptr);

private:
    void refresh();

    BitStrip* bits_;
    QTreeWidget* facts_;
    QTreeWidget* formats_;
};

} // namespace texelbench::app
