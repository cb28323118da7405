#include "core/cpu/baseline.h"

#include "tests/support/expressions.h"
#include "tests/support/matchers.h"

#include <fmt/format.h>

namespace texelbench::cpu {
namespace {

using expr::Expression;

class Baselines : public testing::Test, public test::Workspace {
protected:
    void SetUp() override {
        input("A", "uniform(37, 130, -1, 1)");
        input("B", "uniform(130, 21, -1, 1)");
    }

    Baseline timed(const std::string& check, double budgetMs = 1500) {
        const std::optional<Baseline> baseline = timeBaseline(Expression::parse(check), scope, context, budgetMs);
        EXPECT_TRUE(baseline) << check;
        return baseline.value_or(Baseline());
    }

    void expectRightValues(const std::string& check) {
        const expr::Reference right = reference(check);
        for (const Effort effort : {Effort::Plain, Effort::Tuned}) {
            SCOPED_TRACE(check + (effort == Effort::Plain ? ", plain" : ", tuned"));
            const TimedResult result =
                computeTimed(Expression::parse(check), scope, context, effort, 1e6).value_or(TimedResult());
            EXPECT_EQ(test::wrongCells(result.cells, right), 0);
            EXPECT_GT(result.timing.ms, 0);
            EXPECT_FALSE(result.timing.estimated);
        }
    }
};

TEST_F(Baselines, ProductsAndWindowsComputeTheCheck) {
    for (const char* check : {"A @ B", "A[0] @ B", "A @ B[:, 0]", "A[:, :0] @ B[:0]", "convolve(A, iota(3, 4), 'wrap')",
                              "correlate(A, B[:5, :3], 'valid')", "maxpool(A, 2, 3)", "meanpool(A, 4)",
                              "fft(A[:, :128])", "ifft(A[:, :64])"})
        expectRightValues(check);
}

TEST_F(Baselines, ReductionsComputeTheCheck) {
    for (const char* function : {"sum", "mean", "min", "max", "cumsum", "sort"})
        for (const char* axis : {"", ", 0", ", 1"})
            expectRightValues(fmt::format("{}(A{})", function, axis));
    expectRightValues("bincount(floor(A * 8), 6)");
    expectRightValues("bincount(floor(A * 8), 6, A)");
}

TEST_F(Baselines, MovesComputeTheCheck) {
    for (const char* check : {"A", "A.T", "reshape(A, 1, -1)", "roll(A, 3, 1)", "pad(A, 2)", "A[::-1, 1::3]",
                              "channels(A, 0, A)", "vstack(A, B.T)", "take(A, floor(B * 100))", "[sum(A), 2]"})
        expectRightValues(check);
}

TEST_F(Baselines, ChainsComputeTheCheck) {
    let("shifted", "exp(A - max(A, 1))");
    for (const char* check :
         {"shifted / sum(shifted, 1)", "(A + 1) * (A - 2) - (A * 3) ** 2 + cos(A[0]) * A[:, 0]",
          "sin(A) + tanh(A) + log(A + 2) * log2(A + 3) + sqrt(abs(A)) + floor(A * 4)",
          "where(~(A > 0) & (A > -0.5), A % 0.3, minimum(A, 0.1))", "roll(mul32(floor(A * 1e3), 0x9e3779b9), 1) ^ 5",
          "iterate(3, X = A, i = 0; i = i + 1, X = (X + roll(X, i, 0)) / 2; X)", "uniform(9, 9) * 2"})
        expectRightValues(check);
}

TEST_F(Baselines, ThreadsComputeTheCheck) {
    input("C", "uniform(700, 600, -1, 1)");
    for (const char* check : {"sin(C) * C[0] + 1", "sum(C)", "max(C, 0)", "C.T", "sort(C[:100])", "cumsum(C, 0)"})
        expectRightValues(check);
}

TEST_F(Baselines, SayHowTheyWereTimed) {
    const Baseline product = timed("A @ B");
    EXPECT_EQ(product.plain.method, "a plain loop");
    EXPECT_FALSE(product.plain.interpreted);
    EXPECT_LE(product.tuned.ms, product.plain.ms);
    EXPECT_THAT(computeTimed(Expression::parse("A @ B"), scope, context, Effort::Tuned, 100)
                    .value_or(TimedResult())
                    .timing.method,
                testing::HasSubstr("OpenBLAS"));
    EXPECT_FALSE(timed("A * sqrt(2 + rows(B))").plain.interpreted);
    EXPECT_TRUE(timed("A * 2 + 1").plain.interpreted);
    EXPECT_GT(timed("A[:0]").tuned.ms, 0);
}

TEST_F(Baselines, WorkPastTheBudgetIsEstimated) {
    input("C", "uniform(300, 300)");
    EXPECT_TRUE(timed("C @ C", 0).plain.estimated);
    EXPECT_TRUE(timed("iterate(1e6, X = C, X * 0.5 + 1)", 10).plain.estimated);
}

TEST_F(Baselines, ConstantsAreNotWork) {
    for (const char* check : {"[1, 2] * 3", "rows(A)"})
        EXPECT_FALSE(timeBaseline(Expression::parse(check), scope, context)) << check;
}

TEST_F(Baselines, StopWhenAsked) {
    context.cancellation.cancel();
    EXPECT_EQ(test::errorFrom([&] { timed("A @ B"); }).code, Code::Interrupted);
}

} // namespace
} // namespace texelbench::cpu
