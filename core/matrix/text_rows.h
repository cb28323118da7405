#pragma once

#include "core/matrix/text_table.h"

namespace texelbench {

/// How often something happened, and where first.
struct Tally {
    Index count = 0;
    Index line = 0;
    std::string_view text;

    void add(const Tally& later) {
        if (count == 0)
            *this = later;
        else
            count += later.count;
    }
};

/// What a stretch of a table held besides plain numbers.
struct RowFindings {
    Index rows = 0;
    Tally missing, grouped, doubtfulComments, lastLabel;
    Tally emptyRows;     ///< Among the numbers.
    Tally lastEmptyRows; ///< After the last of them.

    void append(const RowFindings& later);
};

/// Reads rows from the cursor into `cells`, which has room for them, and refuses any that does not fit the table.
RowFindings readRows(const MatrixSource& source, const TextTable& table, char decimal, const TextCursor& cursor,
                     std::span<double> cells);

} // namespace texelbench
