#include "app/panels/timing_panel.h"

#include "app/charts/timing_chart.h"
#include "app/export/export_dialogs.h"
#include "app/theme/plain_text.h"
#include "app/timing/phase_calls.h"
#include "app/timing/phase_list.h"
#include "app/views/controls.h"
#include "core/report/sentences.h"
#include "core/report/timing_csv.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QToolButton>

namespace texelbench::app {

TimingPanel::TimingPanel(RunModel& model, QWidget* parent)
    : ReportPanel(model, parent), chart_(new TimingChart(this)), phases_(new PhaseList(this)),
      calls_(new PhaseCalls(this)),
      export_(addLocalAction(this, tr("Export &Timings as CSV…"), {},
                             [this] {
                                 askWhereToExport(
                                     this, tr("timings"), {{tr("CSV"), "csv"}}, markedStale(),
                                     [this, report = this->model().shown()](const QString& path, const ExportType&) {
                                         write(*report, path);
                                     });
                             })),
      closeCalls_(
          addLocalAction(this, tr("&Back to the Chart"), {Qt::Key_Escape}, [this] { openPhase(std::nullopt); })),
      backButton_(makeFlatButton(closeCalls_, this)), roundTrips_(new QCheckBox(tr("Round trips"), this)) {
    export_->setIconText(tr("Export CSV…"));
    closeCalls_->setIconText(tr("‹ Back"));
    closeCalls_->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    roundTrips_->setToolTip(
        tr("Read every pass back to the CPU and upload it again, to see what keeping data on the GPU saves."));

    auto* tools = new QHBoxLayout;
    tools->addWidget(backButton_);
    tools->addWidget(roundTrips_);
    tools->addStretch();
    tools->addWidget(makeFlatButton(export_, this));
    auto* left = new QVBoxLayout;
    left->setSpacing(1);
    left->addWidget(chart_, 2);
    left->addWidget(calls_, 3);
    left->addLayout(tools);
    auto* columns = new QHBoxLayout;
    columns->addLayout(left, 1);
    columns->addWidget(phases_);
    body()->addLayout(columns, 1);
    setFocusProxy(phases_);

    connect(&model, &RunModel::shownChanged, this, &TimingPanel::refresh);
    connect(roundTrips_, &QCheckBox::toggled, this, &TimingPanel::roundTripsToggled);
    connect(chart_, &TimingChart::phaseClicked, this, &TimingPanel::openPhase, Qt::QueuedConnection);
    connect(phases_, &PhaseList::phaseClicked, this,
            [this](Phase phase) { openPhase(phase == openPhase_ ? std::nullopt : std::optional(phase)); });
    refresh();
}

bool TimingPanel::exportTo(const QString& path) {
    return model().shown() && write(*model().shown(), path);
}

bool TimingPanel::write(const Report& report, const QString& path) {
    try {
        writeFileAtomically(toPath(path), timingCsv(report));
        return true;
    } catch (const Error& error) {
        showWarning(tr("Nothing Was Exported"), QString::fromUtf8(error.what()));
        return false;
    }
}

void TimingPanel::refresh() {
    const ReportPtr& report = model().shown();
    export_->setEnabled(report != nullptr);
    if (!report) {
        openPhase(std::nullopt);
        return showNoResult(tr("where its time goes, beside the CPU's"));
    }
    showAnswer(toQt(speedSentence(*report)));
    chart_->setReport(*report);
    phases_->setTimes(report->gpu);
    openPhase(openPhase_);
}

void TimingPanel::openPhase(std::optional<Phase> phase) {
    openPhase_ = phase;
    phases_->setOpenPhase(phase);
    if (phase && model().shown())
        calls_->describe(*phase, model().shown()->gpu[*phase]);
    arrange();
}

void TimingPanel::arrange() {
    const bool open = openPhase_.has_value();
    const bool roomForBoth = height() >= 22 * fontMetrics().height();
    chart_->setVisible(!open || roomForBoth);
    calls_->setVisible(open);
    closeCalls_->setEnabled(open);
    backButton_->setVisible(open);
}

void TimingPanel::resizeEvent(QResizeEvent*) {
    arrange();
}

} // namespace texelbench::app
