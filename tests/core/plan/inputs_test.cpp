#include "tests/support/gpu.h"
#include "tests/support/scratch_folder.h"

namespace texelbench::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string copyOfA = R"(#version 330 core
uniform sampler2D A;
out float result;
void main() { result = texelFetch(A, ivec2(gl_FragCoord.xy), 0).r; }
)";

/// The value of one GLSL expression, below these lines.
ReportPtr runExpression(const std::string& lines, const std::string& expression, Request options = {}) {
    return run("//! output 1, 1\n#version 330 core\n" + lines + "\nout float r; void main() { r = float(" + expression +
                   "); }",
               std::move(options));
}

double valueOf(const std::string& lines, const std::string& expression, Request options = {}) {
    return valuesOf(runExpression(lines, expression, std::move(options)))(0, 0);
}

TEST(Params, SpellingGivesTheTypeAndAnOptionKeepsIt) {
    EXPECT_EQ(valueOf("//! param N = 7", "N / 2"), 3);
    EXPECT_EQ(valueOf("//! param N = 7.0", "N / 2"), 3.5);
    EXPECT_EQ(valueOf("//! param N = 7.0", "N / 2", {.params = {{"N", "9"}}}), 4.5);
    EXPECT_EQ(valueOf("//! param N = -2", "1-N"), 3);
    EXPECT_THAT(runExpression("//! param N = 7", "N", {.params = {{"N", "2.5"}}})->diagnostics,
                ElementsAre(says(Code::Option, "is an int")));
}

TEST(Params, TakeTheNameOfAConstantFromTheirLineOn) {
    EXPECT_EQ(runExpression("//! param pi = 3.0\n//! check pi", "pi")->status, Status::Ok);
    EXPECT_EQ(valueOf("//! let inf = 8.0\n//! param x = inf / 2", "x"), 4);
    EXPECT_EQ(valueOf("//! param pi = pi", "floor(100.0 * pi)"), 314);
    EXPECT_EQ(valueOf("//! param x = pi\n//! param pi = 1.0", "floor(x) + pi"), 4);
}

TEST(Params, SetVectorsMatricesAndArraysAsUniformsOrDefines) {
    for (const std::string declaration : {"", "uniform mat2 M; uniform vec2 v; uniform float w[5];"}) {
        const std::string lines = "//! param M = [[1.0, 2], [3, 4]]\n//! param v = [10.0, 100]\n"
                                  "//! param w = [1.0, 2, 3, 4, 5]\n" +
                                  declaration;
        EXPECT_EQ(valueOf(lines, "(M * v).y + w[4]"), 435) << declaration;
    }
}

TEST(Params, AnOptionReplacesTheShadersOwnDefine) {
    EXPECT_EQ(valueOf("#define SIZE 3", "SIZE", {.params = {{"SIZE", "5"}}}), 5);
    EXPECT_EQ(valueOf("", "SIZE", {.params = {{"SIZE", "5"}}}), 5);
}

TEST(Params, MistakesAreNamed) {
    EXPECT_THAT(runExpression("uniform float gain;", "gain")->diagnostics,
                Contains(says(Code::UnsetUniform, "--set gain=", 3)));
    EXPECT_THAT(runExpression("//! param gain = 1", "gain", {.params = {{"gian", "2"}}})->diagnostics,
                ElementsAre(says(Code::Option, "Did you mean 'gain'")));
    EXPECT_THAT(runExpression("//! param v = [1, 2]\nuniform vec3 v;", "v.x")->diagnostics,
                ElementsAre(says(Code::Shape, "3 numbers", 3)));
    EXPECT_THAT(runExpression("//! param n = 16777217\nuniform float n;", "n")->diagnostics,
                Contains(says(Code::PrecisionLoss, "16777216", 3)));
    EXPECT_THAT(runExpression("//! param a = b\n//! param b = 1", "a")->diagnostics,
                ElementsAre(says(Code::Header, "b", 3)));
}

TEST(Inputs, AShaderWithNoHeaderTakesItsShapeFromItsFirstInput) {
    EXPECT_EQ(valuesOf(run(copyOfA, {.inputs = {{"A", "iota(2, 3)"}}})), (Matrix{{0, 1, 2}, {3, 4, 5}}));
    EXPECT_THAT(run(copyOfA)->diagnostics, ElementsAre(says(Code::MissingInput, "--in A=FILE", 2)));
}

TEST(Inputs, LoadIsRelativeToTheKernelAndSeesAChangedFile) {
    const ScratchFolder folder;
    const std::string kernel = "//! input A = load(\"a.csv\")\n" + copyOfA;
    EXPECT_THAT(run(kernel, {.folder = folder.path()})->diagnostics, ElementsAre(says(Code::File, "a.csv", 1)));
    folder.write("a.csv", "1,2\n");
    EXPECT_EQ(valuesOf(run(kernel, {.folder = folder.path()})), (Matrix{{1, 2}}));
    folder.write("a.csv", "3,4\n");
    EXPECT_EQ(valuesOf(run(kernel, {.folder = folder.path()})), (Matrix{{3, 4}}));
}

TEST(Inputs, TheSeedChangesRandomInputsAndTheOptionBeatsTheLine) {
    const std::string kernel = "//! input A = uniform(2, 2, 0, 1)\n" + copyOfA;
    const Matrix usual = valuesOf(run(kernel)), seventh = valuesOf(run("//! seed 7\n" + kernel));
    EXPECT_NE(usual, seventh);
    EXPECT_EQ(valuesOf(run(kernel, {.seed = 7})), seventh);
    EXPECT_EQ(valuesOf(run("//! seed 7\n" + kernel, {.seed = 0})), usual);
}

TEST(Inputs, SamplingClampsWrapsOrBlends) {
    const auto sampled = [](const std::string& clause, const std::string& u) {
        return valueOf("//! input A = [10, 20, 30, 40] " + clause + "\nuniform sampler2D A;",
                       "texture(A, vec2(" + u + ", 0.5)).r");
    };
    EXPECT_EQ(sampled("clamp", "1.125"), 40);
    EXPECT_EQ(sampled("wrap", "1.125"), 10);
    EXPECT_EQ(sampled("linear", "0.5"), 25);
}

TEST(Inputs, AFormatMustSuitItsSamplerAndHaveTheChannelThatIsRead) {
    EXPECT_THAT(run("//! input A = iota(2, 2) as i32\n" + copyOfA)->diagnostics,
                ElementsAre(says(Code::Format, "isampler2D", 3)));
    EXPECT_THAT(runExpression("//! input A = 1\nuniform sampler2D A;", "texelFetch(A, ivec2(0), 0).g")->diagnostics,
                Contains(says(Code::MissingChannel, "always 0", 5)));
    EXPECT_THAT(runExpression("//! input A = eye(2)\nuniform float A;", "A")->diagnostics,
                ElementsAre(says(Code::Format, "uniform sampler2D A;", 4)));
}

TEST(Inputs, OneWiderThanATextureIsRefusedUnlessItIsFolded) {
    const std::string wide = "//! input A = iota(2, " + std::to_string(runner().device().maxTextureSide + 5) + ")";
    EXPECT_THAT(run(wide + "\n" + copyOfA)->diagnostics, ElementsAre(says(Code::TooLarge, "folded", 1)));
    EXPECT_THAT(run("//! output 1, 1000000 tile 1, 2\n#version 330 core\nout vec2 r; void main() { r = vec2(0.0); }")
                    ->diagnostics,
                ElementsAre(says(Code::TooLarge, "tiles cannot be folded", 1)));
    EXPECT_THAT(run("//! output 1, 1000000\n#version 430\nlayout(local_size_x = 4) in;\n"
                    "layout(r32f) writeonly uniform image2D r;\n"
                    "void main() { imageStore(r, ivec2(gl_GlobalInvocationID.xy), vec4(0.0)); }")
                    ->diagnostics,
                ElementsAre(says(Code::TooLarge, "end its header line with 'folded'", 1)));
    const ReportPtr folded = run(wide + R"( folded
//! output rows(A), cols(A) folded
//! check  A + roll(A, -1, 1) * (iota(1, cols(A)) < cols(A) - 1)
#version 330 core
//! include cells
out float result;
void main() { result = A_at(outputCell()) + A_at(outputCell() + ivec2(1, 0)); })");
    EXPECT_EQ(folded->status, Status::Ok);
    EXPECT_THAT(complaintsOf(folded), IsEmpty());
}

TEST(Includes, NestAreReadOnceAndCarryTheirLines) {
    const ScratchFolder folder;
    folder.write("one.glsl", "float one() { return 1.0; }");
    folder.write("two.glsl", "//! include \"one.glsl\"\nfloat two() { return 2.0 * one(); }");
    folder.write("bad.glsl", "\nfloat bad() { return nothing; }");
    folder.write("loop.glsl", "//! include \"loop.glsl\"");
    const Request beside{.folder = folder.path()};
    EXPECT_EQ(valueOf("//! include \"two.glsl\"\n//! include \"one.glsl\"", "one() + two()", beside), 3);
    EXPECT_THAT(runExpression("//! include \"bad.glsl\"", "1", beside)->diagnostics,
                ElementsAre(says(Code::Compile, "bad.glsl", 3)));
    EXPECT_THAT(runExpression("//! include \"loop.glsl\"", "1", beside)->diagnostics,
                ElementsAre(says(Code::Header, "includes itself", 3)));
}

} // namespace
} // namespace texelbench::test
