#include "core/matrix/matrix.h"
#include "tests/support/matchers.h"

namespace texelbench::test {

TEST(Matrix, EditingACopyLeavesTheOriginal) {
    const Matrix original{{1, 2}, {3, 4}};
    Matrix copy = original;
    EXPECT_TRUE(copy.sharesCellsWith(original));
    copy.edit()[0] = 9;
    EXPECT_EQ(original, (Matrix{{1, 2}, {3, 4}}));
    EXPECT_EQ(copy, (Matrix{{9, 2}, {3, 4}}));
}

TEST(Matrix, ShapesAreCheckedBeforeAllocating) {
    EXPECT_THAT(errorFrom([] { checkedShape(1e6, 1e6); }), says(Code::TooLarge, "limit"));
    EXPECT_THAT(errorFrom([] { checkedShape(2.5, 1); }), says(Code::Shape, "whole"));
    EXPECT_THAT(errorFrom([] { checkedShape(-1, 1); }), says(Code::Shape, "negative"));
}

} // namespace texelbench::test
