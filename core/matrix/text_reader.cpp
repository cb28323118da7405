#include "core/matrix/text_table.h"

#include "core/base/text.h"
#include "core/matrix/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace texelbench {
namespace {

/// How often something happened, and where first.
struct Tally {
    Index count = 0;
    Index line = 0;
    std::string_view text;

    void add(Index where, std::string_view what = {}, Index times = 1) {
        if (count == 0)
            *this = {0, where, what};
        count += times;
    }
};

Index countFilledLines(std::string_view text) {
    const auto ends = [&](size_t i) { return static_cast<int>(text[i] == '\n') | static_cast<int>(text[i] == '\r'); };
    unsigned count = 1; // A file has at most 2^31 bytes.
#pragma omp simd reduction(+ : count)
    for (size_t i = 1; i < text.size(); ++i)
        count += ends(i - 1) & ~ends(i);
    return count;
}

/// Reads the rows of a table straight into the matrix, and refuses any that does not fit it.
class RowReader {
public:
    RowReader(const MatrixSource& source, const TextTable& table, char decimal)
        : source_(source), table_(table), decimal_(decimal), cursor_(table.beforeData) {}

    Matrix read() {
        TextCursor first = cursor_;
        first.nextRow();
        const std::string_view text = first.textFromRow();
        // An upper bound, and one more for a short row. Memory that is never written costs nothing.
        const Index most = std::min(countFilledLines(text), std::ssize(text) / table_.width + 2);
        Matrix matrix =
            Matrix::uninitialised(source_.claimedShape(static_cast<double>(most), static_cast<double>(table_.columns)));
        const std::span<double> cells = matrix.edit();
        Index rows = 0;
        while (cursor_.nextRow()) {
            poll(1);
            if (!passIfNotData(rows > 0))
                readRow(cells.subspan(rows++ * table_.columns, table_.columns));
        }
        return matrix.firstRows(rows);
    }

    void explain(Diagnostics& diagnostics) const {
        const auto say = [&](const Tally& tally, Severity severity, Code code, const std::string& sentences) {
            if (tally.count > 0)
                diagnostics.push_back({severity, code, source_.about(tally.line, sentences)});
        };
        say(missing_, Severity::Warning, Code::MissingValues,
            fmt::format("{} with no value became NaN; the first is {}. Fill them in if that is not meant.",
                        counted(missing_.count, "cell"),
                        missing_.text.empty() ? "empty" : quotedFromFile(missing_.text)));
        say(grouped_, Severity::Note, Code::File,
            fmt::format("{} had thousands marks, such as {}, with '{}' as the decimal mark.",
                        counted(grouped_.count, "number"), quotedFromFile(grouped_.text), decimal_));
        say(emptyRows_, Severity::Note, Code::File,
            fmt::format("Skipped {} among the numbers. Write NA in a row that should stay.",
                        counted(emptyRows_.count, "empty row")));
        say(doubtfulComments_, Severity::Warning, Code::File,
            fmt::format("Skipped {} that could be data, such as {}. Put a label in quotes to keep its row.",
                        counted(doubtfulComments_.count, "comment"), quotedFromFile(doubtfulComments_.text)));
        const std::string label = lowerCase(lastLabel_.text);
        if (label == "total" || label == "totals" || label == "sum" || label == "grand total")
            say(lastLabel_, Severity::Warning, Code::File,
                fmt::format("The row {} was read as data. If it only adds up the others, begin it with # or remove it.",
                            quotedFromFile(lastLabel_.text)));
    }

private:
    static constexpr Index cellsBetweenPolls = 1 << 16;

    void poll(Index cells) {
        if ((sincePoll_ += cells) < cellsBetweenPolls)
            return;
        sincePoll_ = 0;
        source_.cancellation.throwIfStopped();
    }

    bool passIfNotData(bool amongData) {
        if (cursor_.isComment()) {
            TextCursor asCells = cursor_.uncommented();
            const RowSummary row = table_.labels > 0 ? RowSummary::take(asCells) : RowSummary{};
            if (row.filled == table_.width && row.numbers >= table_.columns)
                doubtfulComments_.add(cursor_.line(), cursor_.rowText());
            return true;
        }
        if (isDigit(cursor_.textFromRow().front()))
            return false;
        TextCursor ahead = cursor_;
        Index cells = 0;
        for (; ahead.rowHasMore(); ++cells) {
            const TextCell cell = ahead.nextCell();
            // pandas writes "" for a missing value in a single column, to tell it from a blank line.
            if (cell.value(decimal_).kind != CellKind::Empty || (cell.quoted && table_.width == 1))
                return false;
        }
        if (amongData && (cells > 1 || table_.width == 1))
            pendingEmptyRows_.add(cursor_.line());
        return true;
    }

    void readRow(std::span<double> row) {
        emptyRows_.add(pendingEmptyRows_.line, {}, pendingEmptyRows_.count);
        pendingEmptyRows_ = {};
        const TextCursor start = cursor_;
        for (Index col = 0; col < table_.labels && cursor_.rowHasMore(); ++col)
            lastLabel_ = {1, cursor_.line(), cursor_.nextCell().text};
        for (size_t col = 0; col < row.size();) {
            if (!cursor_.rowHasMore())
                throw ragged(start);
            size_t count =
                cursor_.nextNumbers(row.subspan(col, std::min<size_t>(row.size() - col, cellsBetweenPolls)), decimal_);
            if (count == 0) {
                row[col] = readOddCell(start, static_cast<Index>(col));
                count = 1;
            }
            col += count;
            poll(static_cast<Index>(count));
        }
        Index cells = table_.labels + table_.columns;
        for (; cursor_.rowHasMore(); ++cells)
            if (cursor_.nextCell().kind() != CellKind::Empty && cells >= table_.width)
                throw ragged(start);
        if (cells < table_.width)
            throw ragged(start);
    }

    double readOddCell(const TextCursor& start, Index col) {
        const TextCell cell = cursor_.nextCell();
        const CellValue value = cell.value(decimal_);
        if (value.kind == CellKind::Text || value.kind == CellKind::Unclear)
            throw notANumber(start, cell, col);
        if (value.grouped)
            grouped_.add(cursor_.line(), cell.text);
        if (value.kind == CellKind::Number)
            return value.number;
        missing_.add(cursor_.line(), cell.text);
        return std::numeric_limits<double>::quiet_NaN();
    }

    Error ragged(TextCursor start) const {
        const RowSummary row = RowSummary::take(start);
        const bool couldBeDecimals =
            std::max(row.cells, table_.width) == 2 && start.textFromRow().find(';') == std::string_view::npos;
        return source_.error(
            start.line(),
            fmt::format("The rows are ragged: {} has {}, but line {} has {}. Give every row the same number, with NA "
                        "for a missing value, or begin the line with # to skip it.{}",
                        quotedFromFile(start.rowText()), counted(row.cells, "cell"), table_.modelLine, table_.width,
                        couldBeDecimals ? R"( For one column with decimal commas, give the option decimal=",".)" : ""));
    }

    Error notANumber(const TextCursor& start, const TextCell& cell, Index col) const {
        std::string remedy = "Correct it, write NA for a missing value, or begin the line with # to skip it.";
        if (cell.kind() == CellKind::Number)
            remedy = fmt::format("The decimal mark of the other cells is '{}'. Use one mark throughout.", decimal_);
        else if (cell.kind() == CellKind::Unclear)
            remedy = "Save it as a plain number within float64's range, with no unit, percent sign or brackets.";
        else if (cell.text.starts_with('"'))
            remedy = "Close its quote.";
        else if (col == 0)
            remedy += fmt::format(" If this column holds labels, give the option labels={}.", table_.labels + 1);
        else
            remedy += fmt::format(" To read only the columns before it, give the option columns={}.", col);
        return source_.error(start.line(), fmt::format("Cell {}, {}, is not a number. {}", table_.labels + col + 1,
                                                       quotedFromFile(cell.text), remedy));
    }

    const MatrixSource& source_;
    const TextTable& table_;
    char decimal_;
    TextCursor cursor_;
    Index sincePoll_ = 0;
    Tally missing_, grouped_, emptyRows_, pendingEmptyRows_, doubtfulComments_, lastLabel_;
};

/// Takes Excel's first line "sep=;" off the text, all but its line end, and returns the separator or 0.
char takeDeclaredSeparator(std::string_view& text) {
    const size_t quote = text.starts_with('"') ? 1 : 0;
    if (text.size() < quote + 5 || lowerCase(text.substr(quote, 4)) != "sep=" ||
        std::string_view(",;|\t ").find(text[quote + 4]) == std::string_view::npos)
        return 0;
    const char separator = text[quote + 4];
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    return separator;
}

} // namespace

std::vector<OptionChoices> textChoices(const MatrixSource&) {
    return {{"separator", "What stands between cells", separatorNames()},
            {"decimal", "The decimal mark", {".", ","}},
            {"header", "Rows of titles and headings to skip"},
            {"labels", "Leading columns to skip"},
            {"columns", "Columns to read after those"}};
}

LoadedMatrix readText(const MatrixSource& source) {
    std::string converted;
    std::string_view text = narrowText(source.bytes, converted);
    if (text.starts_with("PK\x03\x04") || text.substr(0, 4096).find('\0') != std::string_view::npos)
        throw source.error(
            0, "This is not a text file. From a spreadsheet, save the sheet as CSV; unpack an archive first.");
    if (text.ends_with('\x1A')) // The end-of-file mark of DOS.
        text.remove_suffix(1);

    LoadedMatrix loaded;
    const char declared = takeDeclaredSeparator(text);
    const char separator = findSeparator(source, text, declared);
    const TextTable table = findTable(source, TextCursor(text, separator), separator, loaded.diagnostics);
    const char decimal = findDecimalMark(source, table, separator, loaded.diagnostics);
    RowReader reader(source, table, decimal);
    loaded.matrix = reader.read();
    if (loaded.matrix.size() == 0)
        throw source.error(0, "The file is empty: it has no cells. Save the matrix in it, one row a line.");
    reader.explain(loaded.diagnostics);
    loaded.understood = {{"separator", separatorName(separator)},
                         {"decimal", {decimal}},
                         {"header", std::to_string(table.headerRows)},
                         {"labels", std::to_string(table.labels)},
                         {"columns", std::to_string(table.columns)}};
    return loaded;
}

} // namespace texelbench
