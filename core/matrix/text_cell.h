#pragma once

#include <string_view>

namespace texelbench {

enum class CellKind {
    Empty,
    Missing, ///< NA, a dash, a spreadsheet's error.
    Number,
    Unclear, ///< Meant as a number, but not one that can be trusted: 5%, $5, (5), 1e999, 1+2i.
    Text,
};

/// What one cell of a text file says when it is read with a given decimal mark.
struct CellValue {
    CellKind kind = CellKind::Text;
    double number = 0;
    bool grouped = false; ///< It had thousands marks.
};

/// The text has no quotes. A plain space is a thousands mark only if `spaceGroups`; a no-break space always is.
CellValue readCellValue(std::string_view text, char decimal, bool spaceGroups);

/// With whichever decimal mark makes it a number.
CellKind kindOfCell(std::string_view text, bool spaceGroups);

} // namespace texelbench
