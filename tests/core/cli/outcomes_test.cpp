#include "tests/core/cli/program_test.h"

namespace texelbench::test {
namespace {

TEST_F(Program, AMatchHasEveryFieldOfTheReport) {
    const nlohmann::json json = report("texelbench run k.frag --in A=a.csv --expect '2 * A'");
    EXPECT_EQ(json["status"], "ok");
    EXPECT_EQ(json["shape"].dump(), "[2,2]");
    EXPECT_EQ(json["check"]["wrong_cells"], 0);
    for (const char* phase : {"setup", "compile", "encode", "upload", "kernel", "readback", "decode"})
        EXPECT_GE(json["phases_ms"].at(phase).get<double>(), 0) << phase;
    EXPECT_GT(json["cpu_ms"].at("plain").get<double>(), 0);
    EXPECT_GT(json["cpu_ms"].at("tuned").get<double>(), 0);
}

TEST_F(Program, AMismatchStillWritesTheResult) {
    const nlohmann::json json = report("texelbench run k.frag --in A=a.csv --expect '2 * A.T' --out r.csv");
    EXPECT_EQ(json["status"], "mismatch");
    EXPECT_EQ(json["check"]["wrong_cells"], 2);
    EXPECT_EQ(json["check"]["max_abs_error"], 11.0);
    EXPECT_EQ(folder.read("r.csv"), "2,5\n-6,8\n");
    EXPECT_EQ(report("texelbench run k.frag --in A=inf --expect 1")["check"]["max_abs_error"], "inf");
}

TEST_F(Program, StandardOutputHoldsOnlyTheCsv) {
    EXPECT_THAT(shell("texelbench run k.frag --in A=a.csv --out -"), prints("2,5\n-6,8\n"));
    EXPECT_THAT(shell("texelbench run identity --in A=a.csv --out - --decimal-comma"), prints("1;2,5\n-3;4\n"));
    EXPECT_THAT(shell("texelbench run k.frag --in A=a.csv --out - --matrix A"), prints("1,2.5\n-3,4\n"));
    EXPECT_EQ(shell("texelbench run identity --in 'A=[0.1, nan, inf, -inf]' --out -").out, "0.1,nan,inf,-inf\n");
    EXPECT_THAT(shell("texelbench run k.frag --in A=1 --expect 3 --out -"), testing::FieldsAre(1, "2\n", Not("")));
}

TEST_F(Program, MessagesNameTheFileAndLineAsACompilerDoes) {
    folder.write("bad.frag", copyThen("result = missing;"));
    EXPECT_THAT(shell("texelbench run bad.frag --in A=a.csv"), fails(2, "bad.frag:6: error: "));
    EXPECT_EQ(report("texelbench run bad.frag --in A=a.csv")["diagnostics"][0]["line"], 6);
}

TEST_F(Program, AFailedRunLeavesTheOldFileAndNoOther) {
    folder.write("bad.frag", copyThen("oops"));
    folder.write("out/r.csv", "old");
    EXPECT_THAT(outcome("texelbench run bad.frag --in A=a.csv --out out/r.csv"), is("error compile"));
    EXPECT_THAT(outcome("texelbench run k.frag --in A=a.csv --timeout 1e-6 --out out/r.csv"), is("stopped timeout"));
    EXPECT_THAT(outcome("texelbench run k.frag --in A=a.csv --matrix Z --out out/r.csv"), is("error option", "'Z'"));
    EXPECT_THAT(outcome("texelbench trace k.frag --in A=a.csv --cell 9,9 --out out/r.csv"),
                testing::StartsWith("error"));
    EXPECT_THAT(shell("ls -A out; cat out/r.csv"), prints("r.csv\nold"));
}

TEST_F(Program, BadOptionsAreNamedWithARemedy) {
    for (const auto& [arguments, complaint] : std::map<std::string, std::string>{
             {"rnu identity", "Did you mean 'run'?"},
             {"k.frag --in A=a.csv", "write 'texelbench run'"},
             {"run", "KERNEL is required"},
             {"run identity --sede 3", "Did you mean '--seed'?"},
             {"run identity --cell 0,0", "no option '--cell'"},
             {"run identity --in A=iota\\(2, 3\\)", "needs quotes"},
             {"run identity --in a.csv", "NAME=FILE"},
             {"run identity --out ''", "after '--out' is empty"},
             {"run identity --out -", "Give --out a file"},
             {"run identity --seed -1", "--seed takes"},
             {"run identity --shape 3x4", "as in 4,8"},
             {"run identity --timeout nan", "--timeout takes"},
             {"run identity --stage vertex", "'fragment' or 'compute'"},
             {"run identity --device 99", "no device 99"},
             {"run identity --set Q=1", "--set Q: neither"},
             {"run identity --in Q=1", "--in Q: neither"},
             {"trace identity", "--cell is required"},
             {"samples all", "'all'"},
         })
        EXPECT_THAT(outcome("texelbench " + arguments), is("error option", complaint));
    EXPECT_THAT(shell("texelbench run identiy"), fails(2, "Did you mean 'identity'?"));
    EXPECT_THAT(shell("texelbench smaples"), fails(2, "Did you mean 'samples'?"));
}

TEST_F(Program, OddNamesAreOnlyNames) {
    folder.write("my kernels/ä {0} %s.frag", copyThen(""));
    folder.write("1 = {x} \"2\".csv", "7\n");
    EXPECT_THAT(shell(R"(texelbench run 'my kernels/ä {0} %s.frag' --in 'A=1 = {x} "2".csv' --out -)"), prints("7\n"));
    EXPECT_THAT(outcome(R"(texelbench run $'\xff\n.frag')"), is("error file"));
}

TEST_F(Program, WithNoDisplayTheWindowSaysWhatElseToDo) {
    EXPECT_THAT(shell("texelbench k.frag"), fails(2, "texelbench run"));
}

} // namespace
} // namespace texelbench::test
