// How long the window takes from the selection of a cell to its trace being drawn, in a product 1024 wide.
// Usage: xvfb-run -a -s "-screen 0 1600x1000x24" trace_window_bench [SAMPLE]

#include "app/trace/trace_panel.h"
#include "app/window/main_window.h"
#include "core/base/stopwatch.h"
#include "core/kernel/samples.h"
#include "core/widget/opengl_setup.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>

#include <QApplication>

using namespace texelbench;

namespace {

template <typename Condition>
void waitUntil(Condition condition) {
    while (!condition())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace

int main(int argc, char** argv) {
    widget::requestSharedOpenGL();
    const QApplication application(argc, argv);
    const kernel::Sample* sample = kernel::findSample(argc > 1 ? argv[1] : "matmul-naive");
    if (!sample)
        return 2;
    std::string text(sample->text);
    text.replace(text.find("N = 256"), 7, "N = 1024");

    const test::ScratchFolder home;
    app::MainWindow window({home.path() / "settings.ini", home.path() / "recovery"});
    window.show();
    window.files().openFirst(home.write("kernel.frag", text));
    waitUntil([&] { return window.model().shown() && !window.controller().running(); });
    window.findChild<app::TracePanel*>()->parentWidget()->raise();
    QApplication::processEvents();

    std::vector<double> times;
    for (Index i = 0; i < 21; ++i) {
        const Cell cell{47 * i, 1023 - 31 * i};
        const Stopwatch watch;
        window.model().select(app::Selection{"result", cell});
        waitUntil([&] { return window.traces().trace() && window.traces().trace()->cell == cell; });
        QApplication::sendPostedEvents(); // Layout, and then painting.
        QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
        times.push_back(watch.elapsedMs());
    }
    const double first = times.front();
    times.erase(times.begin());
    std::ranges::sort(times);
    fmt::print("{} reads and {} steps. The first cell: {:.1f} ms. Later cells: median {:.1f} ms, slowest {:.1f} ms.\n",
               window.traces().trace()->reads.size(), window.traces().trace()->steps.size(), first,
               times[times.size() / 2], times.back());
}
