#include "core/base/files.h"
#include "core/base/text.h"
#include "core/course/pile.h"
#include "core/course/submission.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/source_folder.h"

namespace texelbench::course {
namespace {

using namespace test;
using testing::HasSubstr;
using testing::StartsWith;

std::string doing(const std::string& body) {
    return "#version 330 core\nuniform sampler2D A;\nout float result;\nvoid main() {\n"
           "result = texelFetch(A, ivec2(gl_FragCoord.xy), 0).r;\n" +
           body + "\n}\n";
}

const std::string exerciseText = "//! input A = uniform(5, 7, -1, 1)\n//! check 2 * A\n" + doing("");

class Grade : public testing::Test {
protected:
    /// Runs a command line in the folder. Standard error is in the output too.
    ChildOutcome shell(const std::string& line) const {
        return runChild({"/bin/sh",
                         {"-c", R"(cd "$1" && PATH="$2:$PATH" && )" + line + " 2>&1", "sh", folder.path(),
                          programPath().parent_path()}},
                        {.seconds = 120}, {});
    }
    void write(const std::filesystem::path& name, std::string_view content) const {
        create_directories((folder.path() / name).parent_path());
        folder.write(name.string(), content);
    }
    Mark markOfRight(const MarkingOptions& options) const {
        return markPile(Exercise::parse({exerciseText}), {folder.write("right.frag", doing("result *= 2.0;"))}, options)
            .rows.at(0)
            .mark;
    }

    ScratchFolder folder;
};

TEST_F(Grade, GivesEveryFileARowOfText) {
    const ScratchFolder elsewhere;
    write("k.frag", exerciseText);
    write("=SUM(1).frag", "");
    write("pile/ada/right.frag", doing("result *= 2.0;"));
    write("pile/ada/functions.glsl", "float one() { return 1.0; }");
    write("pile/.hidden.frag", "");
    write("pile/endless.frag", doing("while (result > -5.0) result += 1.0;"));
    write("pile/wrong, sadly.frag", doing("result *= 3.0;"));
    create_symlink(elsewhere.write("private.txt", "topSecret"), folder.path() / "pile/link.frag");

    const ChildOutcome done =
        shell("texelbench grade k.frag '=SUM(1).frag' pile pile/endless.frag --seed 9 --out m.csv");
    EXPECT_EQ(done.code, 0);
    EXPECT_EQ(done.output, "5 submissions: 1 pass, 1 fail, 2 error, 1 stopped.\n");
    const std::string sheet = folder.read("m.csv");
    EXPECT_THAT(split(sheet, '\n'),
                ElementsAre("file,verdict,cause,message,device,size,seed,cell", StartsWith("'=SUM(1).frag,error,file,"),
                            StartsWith("pile/ada/right.frag,pass,,"),
                            StartsWith("pile/endless.frag,stopped,loop-limit,"),
                            StartsWith("pile/link.frag,error,file,"),
                            AllOf(StartsWith("\"pile/wrong, sadly.frag\",fail,"), HasSubstr(",A 5×7,9,\"row ")), ""));
    EXPECT_THAT(sheet, Not(HasSubstr("topSecret")));
}

TEST_F(Grade, RefusesToBeginWithoutTouchingTheSheet) {
    write("k.frag", exerciseText);
    write("unchecked.frag", doing(""));
    write("m.csv", "old");
    for (const auto& [arguments, complaint] :
         std::map<std::string, std::string>{{"unchecked.frag k.frag --out m.csv", "needs a right answer"},
                                            {"k.frag missing.frag --out m.csv", "no file or folder 'missing.frag'"},
                                            {"no-such-exercise k.frag --out m.csv", "texelbench exercises"},
                                            {"k.frag k.frag --device 99 --out m.csv", "99"},
                                            {"k.frag k.frag --out unchecked.frag", "Name a .csv file"}}) {
        const ChildOutcome done = shell("texelbench grade " + arguments);
        EXPECT_EQ(done.code, 2) << arguments;
        EXPECT_THAT(done.output, HasSubstr(complaint));
    }
    EXPECT_EQ(folder.read("m.csv"), "old");
}

TEST_F(Grade, TakesASampleOrABuiltInExerciseByName) {
    write("copy.frag", doing(""));
    EXPECT_THAT(shell("texelbench grade identity copy.frag").output, HasSubstr("copy.frag,pass,"));
    EXPECT_THAT(shell("texelbench grade 03-map copy.frag").output, HasSubstr("copy.frag,fail,"));
    EXPECT_THAT(shell("texelbench exercises").output, HasSubstr("03-map"));
}

TEST_F(Grade, ALimitOrACrashCostsOneRow) {
    const auto causeWith = [&](const MarkingOptions& options) {
        const Mark mark = markOfRight(options);
        return std::string(mark.verdict()) + ' ' + mark.cause;
    };
    EXPECT_EQ(causeWith({.limits = {.seconds = 0.001}, .program = programPath()}), "stopped timeout");
    EXPECT_EQ(causeWith({.limits = {.memoryBytes = 1 << 20}, .program = programPath()}), "stopped out-of-memory");

    const std::filesystem::path crashing = folder.write("crash", "#!/bin/sh\nkill -KILL $$\n");
    permissions(crashing, std::filesystem::perms::owner_all);
    EXPECT_EQ(causeWith({.program = crashing}), "stopped crash");
}

TEST_F(Grade, CancellingEndsTheChild) {
    EXPECT_THAT(errorFrom([] {
                    runChild({"/bin/sleep", {"600"}}, {.seconds = 600}, Cancellation().withTimeout(0.02));
                }).code,
                Code::Timeout);
}

/// A block of the page is a file if a path in backticks stands above it, and commands if it is marked `console`.
TEST_F(Grade, TheManualsExampleWorks) {
    const std::string page = readFile(sourceFolder() / "docs/teaching.md", 1 << 20);
    const std::vector<std::string_view> lines = split(page, '\n');
    int commands = 0;
    for (size_t i = 2; i + 2 < lines.size(); ++i) {
        if (lines[i] == "```console") {
            EXPECT_EQ(trimmed(shell(std::string(lines[i + 1].substr(2))).output), lines[i + 2]);
            ++commands;
        } else if (const std::string_view name = lines[i - 2];
                   lines[i].starts_with("```") && name.starts_with('`') && name.find('/') != std::string_view::npos) {
            const size_t start = lines[i + 1].data() - page.data();
            write(name.substr(1, name.size() - 2), page.substr(start, page.find("```", start) - start));
        }
    }
    EXPECT_EQ(commands, 2);
    EXPECT_THAT(folder.read("marks.csv"),
                AllOf(HasSubstr("handed-in/ada.frag,fail,"), HasSubstr("\"R=3, C=7\",2719,")));
}

} // namespace
} // namespace texelbench::course
