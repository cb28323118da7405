#pragma once

#include "app/views/report_panel.h"

class QCheckBox;

namespace texelbench::app {

class PhaseCalls;
class PhaseList;
class TimingChart;

/// Where the time went, against the CPU.
class TimingPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit TimingPanel(RunModel& model, QWidget* parent = nullptr);

    /// Asks for a file, then calls exportTo. Disabled while there is no result.
    QAction* exportAction() const { return export_; }
    /// Writes the timings as CSV. False if that failed, which the user is told.
    bool exportTo(const QString& path);

signals:
    void roundTripsToggled(bool on);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void openPhase(std::optional<Phase> phase);
    void arrange();
    bool write(const Report& report, const QString& path);

    TimingChart* chart_;
    PhaseList* phases_;
    PhaseCalls* calls_;
    QAction* export_;
    QAction* closeCalls_;
    QWidget* backButton_;
    QCheckBox* roundTrips_;
    std::optional<Phase> openPhase_;
};

} // namespace texelbench::app
