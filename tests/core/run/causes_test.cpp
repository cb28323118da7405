#include "tests/support/gpu.h"

#include <fmt/format.h>

namespace texelbench {
namespace {

using enum Cause;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int bodyLine = 12;

/// `header` is up to three lines without their `//!`. The body begins on bodyLine.
std::string kernelWith(std::vector<std::string> header, const std::string& body, const std::string& type = "float") {
    header.resize(3, "#");
    return fmt::format(R"(//! {}
//! {}
//! {}
#version 330 core
uniform sampler2D A;
in vec2 uv;
out {} result;
float at(int x, int y) {{ return texelFetch(A, ivec2(x, y), 0).r; }}
void main() {{
    ivec2 size = textureSize(A, 0);
    int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
    {}
}}
)",
                       header[0], header[1], header[2], type, body);
}

Verdict verdictOf(const std::string& input, const std::string& check, const std::string& body,
                  const std::string& output = "#", const std::string& type = "float") {
    const ReportPtr report = test::run(kernelWith({"input A = " + input, output, "check " + check}, body, type));
    if (report->status != Status::Mismatch)
        throw std::runtime_error(body + " is no mismatch: " + testing::PrintToString(report->diagnostics));
    return *report->verdict;
}

MATCHER_P2(Blames, cause, words, std::string(nameOf(cause)) + ", saying " + words) {
    *result_listener << nameOf(arg.cause) << ": " << arg.message;
    return arg.cause == cause && arg.message.find(words) != std::string::npos;
}

TEST(Causes, PatternsAreFoundInAnyShape) {
    for (const std::string input :
         {"uniform(8, 8, -1, 1)", "uniform(5, 9, 1, 2)", "iota(7, 4)", "randint(33, 20, 0, 2)"}) {
        SCOPED_TRACE(input);
        const auto of = [&](const std::string& body) { return verdictOf(input, "A", "result = " + body + ";"); };
        EXPECT_THAT(of("at(y, x)"), Blames(Transposed, "x is the column"));
        EXPECT_THAT(of("texture(A, uv.yx).r"), Blames(Transposed, "x is the column"));
        EXPECT_THAT(of("at(x, size.y - 1 - y)"), Blames(Flipped, "upside down"));
        EXPECT_THAT(of("texture(A, vec2(1.0 - uv.x, uv.y)).r"), Blames(Flipped, "left to right"));
        EXPECT_THAT(of("texture(A, 1.0 - uv).r"), Blames(Flipped, "both ways"));
        EXPECT_THAT(of("at(x, (y + 2) % size.y)"), Blames(Shifted, "2 rows down, wrapping"));
        EXPECT_THAT(of("at(max(x - 1, 0), y)"), Blames(Shifted, "1 column to the left, repeating"));
        EXPECT_THAT(of("x + 1 < size.x ? at(x + 1, y) : 77.0"), Blames(Shifted, "other values at the edge"));
        // Of zeros and ones, nearly any formula gives a multiple.
        EXPECT_THAT(of("3.0 * at(x, y)").cause, input.starts_with("randint") ? Unknown : Scaled);
        EXPECT_THAT(of("y == 0 ? 77.0 : at(x, y) + 0.0 * at(0, 0)"), Blames(Edge, "the first row"));
    }
}

TEST(Causes, AFarShiftIsFound) {
    EXPECT_THAT(verdictOf("uniform(40, 300, 0, 1)", "A", "result = at((x + 123) % 300, (y + 33) % 40);"),
                Blames(Shifted, "123 columns to the right and 7 rows up"));
}

TEST(Causes, LittleEvidenceNamesNothing) {
    EXPECT_THAT(verdictOf("ones(8, 8)", "A + A", "result = at(x, y) * at(x, y);"), Blames(Unknown, ""));
    EXPECT_THAT(verdictOf("[0.3]", "A", "result = 0.77;"), Blames(Unknown, ""));
    EXPECT_THAT(verdictOf("uniform(8, 8, 0, 1)", "A", "result = 0.0;"), Blames(Unknown, "Every cell is 0"));
    EXPECT_THAT(verdictOf("uniform(8, 8, -1, 1)", "abs(A)", "result = at(x, y);"), Blames(Unknown, ""));
    EXPECT_THAT(verdictOf("uniform(8, 8, 0, 1)", "A", "result = x == 0 && y == 3 ? 5.0 : at(x, y);"),
                Blames(Unknown, ""));
}

TEST(Causes, ARampDoesNotPassForAMove) {
    EXPECT_THAT(verdictOf("iota(6, 6)", "A", "result = at(x, y) + 1.0;"), Blames(Unknown, "1 too high"));
    EXPECT_THAT(verdictOf("iota(1, 9) - 4", "A", "result = -at(x, y);"), Blames(Scaled, "opposite sign"));
    EXPECT_THAT(verdictOf("iota(1, 9) - 4", "A", "result = at(8 - x, y);"), Blames(Flipped, "left to right"));
    EXPECT_THAT(verdictOf("iota(8, 8)", "minimum(A, 55)", "result = at(x, y);"), Blames(Unknown, ""));
}

TEST(Causes, OneValueIsScaledOnlyByARemarkableFactor) {
    const std::string sum = "result = 0.0; for (int i = 0; i < 50; ++i) result += at(i, 0);";
    EXPECT_THAT(verdictOf("uniform(1, 50, 0, 1)", "mean(A)", sum, "output 1, 1"),
                Blames(Scaled, "number of cells of A"));
    EXPECT_THAT(verdictOf("uniform(1, 50, 0, 1)", "max(A)", sum, "output 1, 1"), Blames(Unknown, ""));
}

TEST(Causes, AHarmlessReadPastTheEdgeIsNotBlamed) {
    EXPECT_THAT(verdictOf("uniform(8, 8, 0, 1)", R"(correlate(A, [1, 2, 1], "clamp"))",
                          "vec2 d = vec2(0.125, 0); result = texture(A, uv - d).r + at(x, y) + texture(A, uv + d).r;"),
                Blames(Unknown, ""));
}

TEST(Causes, TracingFindsWhatThePatternCannot) {
    const std::string signs = "uniform(6, 9, -1, 1)";
    EXPECT_THAT(verdictOf(signs, "sqrt(abs(A))", "result = sqrt(at(x, y));"), Blames(Undefined, "Line 12"));
    EXPECT_THAT(verdictOf(signs, "maximum(A, 0)", "result = at(x, y);\nif (result < 0.0) discard;"),
                Blames(Unwritten, "Line 13 discards"));
    EXPECT_THAT(
        verdictOf("uniform(4, 4, 1e25, 2e25)", "A", "result = length(vec2(at(x, y) * at(x, y), 0)) / at(x, y);"),
        Blames(Overflow, "Line 12"));
    EXPECT_THAT(verdictOf("randint(4, 4, 50000, 90000)", "A * A // 1000",
                          "int a = int(at(x, y)); result = a * a / 1000;", "#", "int"),
                Blames(Overflow, "Line 12"));
    EXPECT_THAT(verdictOf("uniform(4, 4, 200, 400)", "A * A", "result = at(x, y) * at(x, y);", "output 4, 4 as f16"),
                Blames(Overflow, "f16"));
    EXPECT_THAT(verdictOf(signs, "A / 3 within 1e-7", "result = at(x, y) / 3.0;", "output 6, 9 as f16"),
                Blames(Rounding, "f16"));
    EXPECT_THAT(verdictOf(signs, "A", "float big = at(x, y) + 1e5 * float(size.x);\nresult = big - 9e5;"),
                Blames(Rounding, "float64"));
    EXPECT_THAT(verdictOf("randint(4, 4, 1, 99)", "A / 2", "result = float(int(at(x, y)) / 2);"),
                Blames(Unknown, "Line 12"));
    EXPECT_THAT(verdictOf("uniform(4, 4, 0, 1) linear", "A", "result = texture(A, vec2(x, y) / 4.0).r;"),
                Blames(Shifted, "half a texel"));
}

ReportPtr runTwoPasses(const std::string& input, const std::string& format, const std::string& first,
                       const std::string& second, const std::string& check) {
    return test::run(fmt::format("//! input A = {}\n//! {}\n#version 330 core\n//! include cells\nout vec4 r;\n"
                                 "//! pass P = 8, 8 as {}\n"
                                 "void main() {{ float a = A_at(outputCell()); r = vec4({}); }}\n"
                                 "//! output 8, 8 as f32\n"
                                 "void main() {{ float p = P_at(outputCell()); r = vec4({}); }}\n",
                                 input, check, format, first, second));
}

TEST(Causes, APassInACoarseFormatRoundsOrOverflows) {
    EXPECT_THAT(*runTwoPasses("uniform(8, 8, 1, 9)", "f16", "a", "3.0 * p", "check 3 * A")->verdict,
                Blames(Rounding, "P is kept as f16"));
    EXPECT_THAT(*runTwoPasses("uniform(8, 8, 300, 400)", "f16", "a * a", "p / 1e3", "check A * A / 1e3")->verdict,
                Blames(Overflow, "65,504"));
}

TEST(Causes, AnUnwrittenCellOfAPassIsFoundThoughItsNanIsSwallowed) {
    const ReportPtr report =
        runTwoPasses("iota(8, 8)", "f32", "a); if (a > 9.0) discard; r = vec4(a", "p > 0.5 ? 1.0 : 0.0", "#");
    EXPECT_THAT(report->diagnostics, testing::Contains(test::says(Code::Unwritten, "54 cells")));
}

TEST(Causes, AnOffsetFromAFarCentreIsNotRounding) {
    EXPECT_THAT(verdictOf("uniform(8, 8, 1e7, 1e7 + 1) as rtc", "A + 0.25", "result = at(x, y);", "output as rtc"),
                Blames(Unknown, ""));
}

TEST(Causes, AUintThatWrapsOnlyInTheWrongCellsIsNoHash) {
    EXPECT_THAT(verdictOf("randint(8, 8, 50000, 80000)", "A * A // 1000",
                          "uint v = uint(at(x, y)); result = float(v * v / 1000u);"),
                Blames(Overflow, "uint"));
}

TEST(Causes, AColourRunsFromZeroToOne) {
    EXPECT_THAT(verdictOf("randint(4, 4, 2, 256)", "channels(A, A, A, A) / 255", "result = vec4(at(x, y));",
                          "output 4, 16 as rgba8", "vec4"),
                Blames(Format, "divide it by 255"));
}

TEST(Causes, ALineIsAlsoAWarningAndTheCountFollowsTheAdvice) {
    const ReportPtr report =
        test::run(kernelWith({"input A = uniform(4, 4, 0, 1)", "check A"}, "result = texture(A, uv.yx).r;"));
    EXPECT_EQ(report->verdict->line, bodyLine);
    EXPECT_THAT(report->verdict->message,
                testing::ContainsRegex("^This is the expected result transposed.*12 of 16 cells"));
    EXPECT_THAT(test::complaintsOf(report), testing::ElementsAre(testing::Field(&Diagnostic::line, bodyLine)));
}

Diagnostics opinionOf(const std::string& input, const std::string& body) {
    const ReportPtr report = test::run(kernelWith({"input A = " + input}, body));
    EXPECT_EQ(report->status, Status::Ok) << testing::PrintToString(report->diagnostics);
    return test::complaintsOf(report);
}

auto warnsOf(Code code, int line = bodyLine) {
    return testing::Contains(
        testing::AllOf(testing::Field(&Diagnostic::code, code), testing::Field(&Diagnostic::line, line)));
}

TEST(SecondOpinion, WarnsOfWhatGlslDoesNotPromise) {
    const std::string ramp = "iota(40, 50)";
    EXPECT_THAT(opinionOf(ramp, "result = texelFetch(A, ivec2(x, y - 1), 0).r;"), warnsOf(Code::OutOfRange));
    EXPECT_THAT(opinionOf(ramp, "result = texture(A, uv + 0.1).r;"), warnsOf(Code::OutOfRange));
    EXPECT_THAT(opinionOf(ramp, "result = texture(A, vec2(x, y) / vec2(size)).r;"), warnsOf(Code::Portability));
    EXPECT_THAT(opinionOf(ramp, "float sum; result = sum + at(x, y);"), warnsOf(Code::Undefined));
    EXPECT_THAT(opinionOf(ramp, "result = sqrt(abs(at(x, y) - 777.0) - 0.5);"), warnsOf(Code::Undefined));
    EXPECT_THAT(opinionOf("uniform(8, 8, 1e-4, 2e-4)", "result = 1.0 - sqrt(1.0 - at(x, y) * at(x, y));"),
                warnsOf(Code::PrecisionLoss));
}

TEST(SecondOpinion, WarnsOfAnOutputThatItsFormatClamps) {
    const auto complaints = [](const std::string& format, const std::string& body) {
        return test::complaintsOf(
            test::run(kernelWith({"input A = iota(40, 50)", "output as " + format}, body, "vec4")));
    };
    EXPECT_THAT(complaints("f16", "result = vec4(at(x, y) == 777.0 ? 1e5 : 2.0);"), warnsOf(Code::PrecisionLoss));
    EXPECT_THAT(complaints("rgba8", "result = vec4(at(x, y) == 777.0 ? -0.1 : 0.5);"), warnsOf(Code::PrecisionLoss));
    EXPECT_THAT(complaints("rgba8", "result = vec4(clamp(at(x, y) - 777.0, 0.0, 1.0));"), IsEmpty());
}

TEST(SecondOpinion, KnowsThatTexelFetchNeverClamps) {
    EXPECT_THAT(opinionOf("iota(4, 4) clamp", "result = texelFetch(A, ivec2(x + 1, y), 0).r;"),
                warnsOf(Code::OutOfRange));
}

TEST(SecondOpinion, LeavesWhatIsMeantOrUnused) {
    EXPECT_THAT(opinionOf("iota(4, 4) clamp", "result = texture(A, uv + 0.25).r;"), IsEmpty());
    EXPECT_THAT(opinionOf("iota(4, 4) wrap", "result = texture(A, uv + 0.25).r;"), IsEmpty());
    EXPECT_THAT(opinionOf("iota(4, 4)", "float next = at(x + 1, y); result = x < 3 ? next : 0.0;"), IsEmpty());
    EXPECT_THAT(opinionOf("uniform(64, 64, -1, 1)",
                          "result = 0.0; for (int k = 0; k < 64; ++k) result += at(k, y) * at(x, k);"),
                IsEmpty());
}

TEST(SecondOpinion, ComesAfterTheEarlyReport) {
    ReportPtr early;
    const ReportPtr late =
        test::runner().run({.source = kernelWith({"input A = iota(4, 4)"}, "result = at(x + 1, y);")}, {},
                           {.earlyReport = [&](ReportPtr report) { early = std::move(report); }});
    ASSERT_TRUE(early && early->result);
    EXPECT_THAT(test::complaintsOf(early), IsEmpty());
    ASSERT_THAT(test::complaintsOf(late), warnsOf(Code::OutOfRange, 8));
    EXPECT_THAT(late->diagnostics.front().message, HasSubstr("column 4 of A"));
}

} // namespace
} // namespace texelbench
