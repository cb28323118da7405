#include "tests/support/browser.h"

#include "tests/support/scratch_folder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <cstdlib>

namespace texelbench::test {
namespace {

/// Frames made with srcdoc share the origin of their parent, which can therefore read them. Files would not.
constexpr std::string_view collector = R"(<script>
onload = () => {
  const verdicts = [...document.querySelectorAll("iframe")].map((frame) =>
    frame.contentDocument.images.length ? "markup" : frame.contentDocument.getElementById("verdict").textContent);
  document.body.textContent = "VERDICTS" + JSON.stringify(verdicts).replace(/[<>&]/g, "?") + "END";
};
</script>)";

std::string frameOf(std::string_view page) {
    std::string html = "<iframe srcdoc=\"";
    for (const char& c : page)
        html += c == '&' ? "&amp;" : c == '"' ? "&quot;" : std::string_view(&c, 1);
    return html + "\"></iframe>\n";
}

} // namespace

std::vector<std::string> verdictsInBrowser(const std::vector<std::string>& pages) {
    std::string html = "<!DOCTYPE html><meta charset=utf-8><body>";
    for (const std::string& page : pages)
        html += frameOf(page);
    const ScratchFolder folder;
    folder.write("pages.html", html.append(collector));
    const std::string command = fmt::format(
        "cd '{}' && timeout 600 chromium --headless --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic "
        "--no-first-run --disable-background-networking --disable-component-update --disable-sync {} "
        "--user-data-dir=\"$PWD/profile\" --dump-dom \"file://$PWD/pages.html\" >dom 2>log",
        folder.path().string(), geteuid() == 0 ? "--no-sandbox" : "");
    const int status = std::system(command.c_str()); // NOLINT(concurrency-mt-unsafe)
    const std::string dom = folder.read("dom");
    const size_t begin = dom.find("VERDICTS[");
    if (status != 0 || begin == std::string::npos)
        throw std::runtime_error("Chromium, which ./dev test installs, gave no verdicts: " + folder.read("log"));
    const size_t list = dom.find('[', begin);
    return nlohmann::json::parse(dom.substr(list, dom.rfind("END") - list));
}

} // namespace texelbench::test
