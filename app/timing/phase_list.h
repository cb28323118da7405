#pragma once

#include "app/views/text_table.h"
#include "core/gl/phases.h"

namespace texelbench::app {

/// The chart's legend and its numbers: a row for each phase, and below those a row for each of several passes.
class PhaseList : public TextTable {
    Q_OBJECT

public:
    explicit PhaseList(QWidget* parent);

    void setTimes(const GpuTimes& times);
    void setOpenPhase(std::optional<Phase> phase);

signals:
    void phaseClicked(texelbench::Phase phase);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void announce(QTreeWidgetItem* item);
};

} // namespace texelbench::app
