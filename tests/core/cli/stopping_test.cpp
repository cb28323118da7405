#include "tests/core/cli/program_test.h"

namespace texelbench::test {
namespace {

/// Hours of work, in loops that are each too short for any limit on loops.
const std::string slowRun = "//! input A = ones(2048, 2048)\n//! pass B = 2048, 2048\n" +
                            copyThen("for (int i = 0; i < 20000; ++i) result = sin(result + float(i));") +
                            "//! repeat 500: A = B\n";

/// `await TEXT FILE [COUNT]` waits until that many lines of the file have the text.
const std::string awaitFunction = R"(await() { until (($(grep -cs -- "$1" "$2") + 0 >= ${3:-1})); do sleep 0.02; done; }
)";

TEST_F(Program, AnEndlessLoopEndsWithItsLine) {
    folder.write("endless.frag", copyThen("while (result > -5.0) result += 1.0;"));
    const nlohmann::json json = report("texelbench run endless.frag --in A=a.csv");
    EXPECT_EQ(json["status"], "stopped");
    EXPECT_EQ(json["diagnostics"][0]["code"], "loop-limit");
    EXPECT_EQ(json["diagnostics"][0]["line"], 6);
}

TEST_F(Program, ATimeoutEndsAnAlmostEndlessRunAndAPipeGetsNoProgress) {
    folder.write("slow.frag", slowRun);
    EXPECT_THAT(shell("texelbench run slow.frag --timeout 0.8"), AllOf(fails(3, "[timeout]"), Not(fails(3, "\r"))));
}

TEST_F(Program, ATimeoutEndsAnAlmostEndlessCompilation) {
    folder.write("big.frag", copyThen("float w[20000]; for (int i = 0; i < 20000; ++i) w[i] = result * float(i);\n"
                                      "result = w[int(abs(result))];"));
    EXPECT_THAT(outcome("texelbench run big.frag --in A=a.csv --timeout 0.5"), is("stopped timeout"));
}

TEST_F(Program, ATerminalShowsProgressAndCtrlCEndsAnAlmostEndlessRun) {
    folder.write("slow.frag", slowRun);
    folder.write("r.csv", "old");
    const Finished done = shell(awaitFunction + R"(touch screen
        { await Running screen; printf '\003'; await status screen; } |
            script -qefc 'exec texelbench run slow.frag --out r.csv --json' screen)");
    EXPECT_EQ(done.code, 3);
    EXPECT_THAT(done.out, AllOf(HasSubstr("\rRunning: "), HasSubstr(R"("code":"interrupted")")));
    EXPECT_EQ(folder.read("r.csv"), "old");
}

TEST_F(Program, WatchRunsAgainForTheKernelAnIncludeAndAnInput) {
    folder.write("k.frag", "//! include \"gain.glsl\"\n" + copyThen("result *= gain;"));
    folder.write("gain.glsl", "const float gain = 2.0;");
    folder.write("a.csv", "1\n");
    const Finished done = shell(awaitFunction + R"(touch log
        texelbench run k.frag --in A=a.csv --out - --watch 2>log &
        await Watching log 1; echo 'const float gain = 10.0;' >new; mv new gain.glsl
        await Watching log 2; echo 33 >new; mv new a.csv
        await Watching log 3; mv k.frag away
        await Watching log 4; sed 's/\*=/+=/' away >new; mv new k.frag
        await Watching log 5; kill -TERM $!; wait $!)");
    EXPECT_THAT(done, prints("2\n10\n330\n43\n"));
    EXPECT_THAT(folder.read("log"), HasSubstr("Cannot read 'k.frag'"));
}

TEST_F(Program, WatchIsNotSetOffByItsOwnOutput) {
    EXPECT_THAT(shell(awaitFunction + R"(touch log
        texelbench run k.frag --in A=a.csv --out a.csv --watch &>log &
        await Watching log; sleep 0.5; kill -INT $!; wait $!; cat a.csv)"),
                prints("2,5\n-6,8\n"));
    EXPECT_THAT(shell("texelbench run missing.frag --watch"), fails(2, "missing.frag"));
}

} // namespace
} // namespace texelbench::test
