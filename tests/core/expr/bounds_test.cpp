#include "tests/support/expressions.h"
#include "tests/support/matchers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace texelbench::expr {
namespace {

using test::wrongCells;

class Bounds : public testing::Test, public test::Workspace {
protected:
    bool accepts(const std::string& check, double value) {
        return wrongCells(Matrix::scalar(value), reference(check)) == 0;
    }
};

/// One row of N values each.
constexpr std::array kindsOfData{
    "uniform(1, N)",
    "uniform(1, N, -1, 1)",
    "normal(1, N, 1000, 1)",
    "ones(1, N) * 0.1",
    "exp(normal(1, N, 0, 4)) * sign(normal(1, N))",
    "sort(normal(1, N))",
    "0.1 + 1000.3 * (1 - 2 * (iota(1, N) % 2))",
    "where(iota(1, N) == 0, 2 ** 24, 0.99)",
    "where(iota(1, N) < N / 2, 0.7, -0.7)",
};

float inChains(const std::vector<float>& terms, std::size_t chains) {
    std::vector<float> sums(chains);
    for (std::size_t i = 0; i < terms.size(); ++i)
        sums[i % chains] += terms[i];
    float total = 0;
    for (const float sum : sums)
        total += sum;
    return total;
}

/// Forwards, in vec4s, as a tree, backwards, shuffled and sorted.
std::vector<float> sumsInEveryOrder(std::vector<float> terms) {
    std::vector<float> sums = {inChains(terms, 1), inChains(terms, 4)};
    std::vector<float> tree = terms;
    for (std::size_t gap = 1; gap < tree.size(); gap *= 2)
        for (std::size_t i = 0; i + gap < tree.size(); i += 2 * gap)
            tree[i] += tree[i + gap];
    sums.push_back(tree[0]);
    std::ranges::reverse(terms);
    sums.push_back(inChains(terms, 1));
    std::shuffle(terms.begin(), terms.end(), std::mt19937(1));
    sums.push_back(inChains(terms, 1));
    std::ranges::sort(terms);
    sums.push_back(inChains(terms, 1));
    return sums;
}

TEST_F(Bounds, RightSumsAndProductsPassInEveryOrder) {
    for (const int size : {4, 100, 1024, 4096, 16384}) {
        param("N", std::to_string(size));
        for (const char* data : kindsOfData) {
            for (const char* factors : {"ones(N, 1)", "uniform(N, 1, -1, 1)"}) {
                SCOPED_TRACE(fmt::format("{} times {} at N = {}", data, factors, size));
                const Matrix a = input("A", data);
                const Matrix b = input("B", factors);
                std::vector<float> terms;
                float fused = 0;
                for (int k = 0; k < size; ++k) {
                    terms.push_back(static_cast<float>(a(0, k) * b(k, 0)));
                    fused = std::fma(static_cast<float>(a(0, k)), static_cast<float>(b(k, 0)), fused);
                }
                std::vector<float> sums = sumsInEveryOrder(terms);
                sums.push_back(fused);
                for (const char* check : {"A @ B", "sum(A * B.T)", "cumsum(A * B.T)[0, -1]"}) {
                    const Reference right = reference(check);
                    for (std::size_t order = 0; order < sums.size(); ++order)
                        EXPECT_LE(std::abs(sums[order] - right.expected(0, 0)), right.bound(0, 0)) << check << order;
                }
            }
        }
    }
}

TEST_F(Bounds, AMissingTermOf1024FailsInMostCells) {
    for (const char* low : {"-1", "0"}) {
        input("A", fmt::format("uniform(32, 1024, {}, 1)", low));
        input("B", fmt::format("uniform(1024, 32, {}, 1)", low));
        EXPECT_GT(wrongCells(cells("A[:, :-1] @ B[:-1]"), reference("A @ B")), 32 * 32 * 8 / 10);
    }
}

TEST_F(Bounds, FourMillionTermsPassInChainsAndFailOnePercentOff) {
    for (const char* data : {"uniform(2048, 2048)", "uniform(2048, 2048, -1, 1)", "ones(2048, 2048) * 0.1"}) {
        const std::span<const double> values = input("A", data).cells();
        const Reference right = reference("sum(A)");
        const float sum = inChains({values.begin(), values.end()}, 256);
        EXPECT_EQ(wrongCells(Matrix::scalar(sum), right), 0) << data;
        EXPECT_EQ(wrongCells(Matrix::scalar(sum * 1.01), right), 1) << data;
    }
}

TEST_F(Bounds, RightFormulasPassAndSlightlyWrongOnesFail) {
    const std::pair<const char*, float (*)(float, float)> formulas[] = {
        {"A * 0.1 + B / 3", [](float a, float b) { return std::fma(a, 0.1F, b * (1 / 3.0F)); }},
        {"A + 1000 - 1000 + B", [](float a, float b) { return a + (b + 1000) - 1000; }},
        {"(A - B) * (A + B)", [](float a, float b) { return a * a - b * b; }},
        {"sqrt(A * A + B * B)", [](float a, float b) { return 1 / (1 / std::sqrt(a * a + b * b)); }},
        {"abs(A) ** B", [](float a, float b) { return std::exp2(b * std::log2(std::abs(a))); }},
        {"exp(10 * A) / (1 + exp(B))", [](float a, float b) { return std::exp2(14.42695F * a) / (1 + std::exp(b)); }},
        {"log(abs(A)) + tanh(B)", [](float a, float b) { return std::log(std::abs(a)) + std::tanh(b); }},
        {"sin(100 * A) * cos(B)", [](float a, float b) { return std::sin(100 * a) * std::cos(b); }},
        {"A * 7 % 0.3", [](float a, float) { return a * 7 - 0.3F * std::floor(a * 7 / 0.3F); }},
        {"clip(A * 1.1, -1, maximum(B, 2))",
         [](float a, float b) { return std::clamp(a * 1.1F, -1.0F, std::max(b, 2.0F)); }},
    };
    const Matrix a = input("A", "uniform(1, 2000, -3, 3)");
    const Matrix b = input("B", "uniform(1, 2000, -3, 3)");
    for (const auto& [check, formula] : formulas) {
        Matrix result = a;
        const std::span<double> out = result.edit();
        for (Index i = 0; i < a.size(); ++i)
            out[i] = formula(static_cast<float>(a(0, i)), static_cast<float>(b(0, i)));
        EXPECT_EQ(wrongCells(result, reference(check)), 0) << check;
        EXPECT_GT(wrongCells(cells(fmt::format("({}) * 1.01", check)), reference(check)), 1500) << check;
    }
}

TEST_F(Bounds, AStepAcceptsEitherSideOnlyWhenTheErrorStraddlesIt) {
    input("A", "0.7");
    EXPECT_TRUE(accepts("floor(A * 10)", 6));
    EXPECT_TRUE(accepts("floor(A * 10)", 7));
    EXPECT_FALSE(accepts("floor(A * 11)", 8));
    EXPECT_TRUE(accepts("A >= 0.7", 1));
    EXPECT_FALSE(accepts("A >= 0.71", 1));
    EXPECT_TRUE(accepts("where((A >= 0.7) & (A > 0), 5, 9)", 5));
    EXPECT_FALSE(accepts("where((A >= 0.7) & (A < 0), 5, 9)", 5));
    EXPECT_TRUE(accepts("A * 10 % 1", 0));
    EXPECT_TRUE(accepts("take(iota(1, 9) * 10, floor(A * 10))", 70));
    EXPECT_TRUE(accepts("bincount(floor(A * 10), 9)[0, 7]", 1));
    EXPECT_TRUE(accepts("round(2.5)", 3));
}

TEST_F(Bounds, CountsAreExact) {
    input("A", "randint(16, 16, 0, 2)");
    const Reference life =
        reference("iterate(20, X = A; n = convolve(X, ones(3, 3), 'wrap') - X, X = (n == 3) | (n == 2) & X; X)");
    EXPECT_LT(std::ranges::max(life.bound.cells()), 1e-6);
    EXPECT_FALSE(accepts("ones(1, 16384) @ ones(16384, 1)", 16383));
    EXPECT_FALSE(accepts("12 % 4 + 12 // 4", 2));
    EXPECT_EQ(cells("[[46341, -3]] @ [[40001], [5]]"), Matrix::scalar(1853686326));
    EXPECT_THAT(context.diagnostics, testing::IsEmpty());
}

TEST_F(Bounds, MovingCellsIsExactButConstantsCarryTheirRounding) {
    input("A", "normal(4, 6)");
    EXPECT_EQ(reference("pad(roll(A.T, 1)[::2], 1)").bound, Matrix::scalar(0));
    param("k", "0.1");
    EXPECT_TRUE(accepts("[0, k].T[1]", 0.1F));
    EXPECT_FALSE(accepts("k", std::nextafter(0.1F, 1.0F)));
    EXPECT_TRUE(accepts("16777217", 16777216));
}

TEST_F(Bounds, DenormalsMayBeFlushed) {
    input("A", "1e-40");
    for (const char* check : {"A * 1e30", "A @ 1e30", "sum([A, A])", "1e-20 * 1e-20", "A > 0", "max([A, 0])"})
        EXPECT_TRUE(accepts(check, 0)) << check;
}

TEST_F(Bounds, ABoundThatSaysNothingIsNeverSilent) {
    input("A", "0.7");
    EXPECT_FALSE(accepts("1 / (A - 0.7)", 5));
    EXPECT_THAT(context.diagnostics, testing::ElementsAre(test::says(Code::PrecisionLoss, "without limit")));
    context.diagnostics.clear();
    reference("iterate(14, x = A, 4 * x * (1 - x))");
    ASSERT_THAT(context.diagnostics, testing::ElementsAre(test::says(Code::PrecisionLoss, "within")));
    EXPECT_EQ(context.diagnostics[0].severity, Severity::Warning);
    EXPECT_FALSE(accepts("1 / (inf * A) + exp(-inf)", 1));
    EXPECT_FALSE(accepts("where(A > 0, 1, nan * A)", 2));
}

} // namespace
} // namespace texelbench::expr
