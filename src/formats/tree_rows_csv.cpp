#include <algorithm>
#include <deque>

#include "formats/text_lines.h"
#include "formats/tree_rows.h"

namespace sylva {
namespace {

using Row = std::vector<std::string_view>;

/// Text pasted from a web page brings no-break spaces.
std::string_view withoutPadding(std::string_view cell) {
  constexpr std::string_view kNoBreak = "\xc2\xa0";
  for (size_t before = 0; before != cell.size();) {
    before = cell.size();
    if (cell.front() == ' ' || cell.front() == '\t') cell.remove_prefix(1);
    if (cell.ends_with(' ') || cell.ends_with('\t')) cell.remove_suffix(1);
    if (cell.starts_with(kNoBreak)) cell.remove_prefix(kNoBreak.size());
    if (cell.ends_with(kNoBreak)) cell.remove_suffix(kNoBreak.size());
    if (cell.empty()) break;
  }
  return cell;
}

/// Walks through a table's rows. A quoted cell may hold separators, line breaks and doubled quotes.
class CsvCursor {
 public:
  CsvCursor(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that is not empty. Its cells last until the next call.
  bool next() {
    while (!rest_.empty()) {
      line_ = ++linesTaken_;
      cells_.clear();
      unescaped_.clear();
      do {
        cells_.push_back(withoutPadding(takeCell()));
      } while (take(separator_));
      take('\r');
      take('\n');
      if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
    }
    return false;
  }

  [[nodiscard]] const Row& cells() const { return cells_; }
  [[nodiscard]] size_t line() const { return line_; }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] bool metStrayQuote() const { return metStrayQuote_; }

 private:
  bool take(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view takePlain() {
    const auto end = std::ranges::find_if(rest_, [this](char c) { return c == separator_ || c == '\n' || c == '\r'; });
    const std::string_view cell(rest_.begin(), end);
    rest_.remove_prefix(cell.size());
    return cell;
  }

  std::string_view takeCell() {
    while (take(' ')) {
    }
    if (!take('"')) return takePlain();
    size_t end = rest_.find('"');
    while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\"")) end = rest_.find('"', end + 2);
    if (end == std::string_view::npos) {
      metStrayQuote_ = true;
      return takePlain();
    }
    const std::string_view cell = rest_.substr(0, end);
    for (size_t i = 0; i < end; ++i)
      linesTaken_ += rest_[i] == '\n' || (rest_[i] == '\r' && rest_[i + 1] != '\n') ? 1 : 0;
    rest_.remove_prefix(end + 1);
    if (!trimmed(takePlain()).empty()) metStrayQuote_ = true;
    if (cell.find('"') == std::string_view::npos) return cell;
    std::string& text = unescaped_.emplace_back();
    for (size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) text += cell[i];
    return text;
  }

  std::string_view rest_;
  char separator_;
  Row cells_;
  std::deque<std::string> unescaped_;
  size_t line_ = 0;
  size_t linesTaken_ = 0;
  bool metStrayQuote_ = false;
};

constexpr std::string_view kSeparators = ";\t,|";

bool isHeader(const Row& cells) {
  return std::ranges::count_if(
             cells, [](std::string_view cell) { return TreeRows::columnNamed(cell) != TreeRows::kUnknown; }) >= 2;
}

bool isRemark(const Row& cells) {
  return cells[0].starts_with("# ") || (cells.size() == 1 && cells[0].starts_with('#')) || cells[0].starts_with("sep=");
}

bool isBareTree(const Row& cells) {
  return cells.size() == 3 && finiteNumber(cells[0]) && finiteNumber(cells[1]) && !finiteNumber(cells[2]);
}

bool isDigits(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

struct Layout {
  char separator = ',';
  /// 0 with no header.
  size_t headerLine = 0;
  std::vector<TreeRows::Column> columns{TreeRows::kX, TreeRows::kZ, TreeRows::kSpecies};
};

std::vector<TreeRows::Column> columnsOf(const CsvCursor& header, TreeRows& rows) {
  std::vector<TreeRows::Column> columns;
  const auto has = [&](TreeRows::Column column) { return std::ranges::find(columns, column) != columns.end(); };
  for (const std::string_view heading : header.cells()) {
    const TreeRows::Column column = rows.useHeading(heading, header.line());
    if (column != TreeRows::kUnknown && has(column))
      rows.fail(header.line(), fmt::format("two columns are named {}; keep one", TreeRows::kNames[column]));
    columns.push_back(column);
  }
  for (const TreeRows::Column column : {TreeRows::kX, TreeRows::kZ, TreeRows::kSpecies}) {
    if (!has(column)) rows.failForLackOf(column, has(TreeRows::kY), header.line());
  }
  return columns;
}

/// The separator is the one that makes a header of the earliest line, so a `sep=` line need not be believed.
Layout findLayout(std::string_view text, TreeRows& rows) {
  for (const char separator : kSeparators) {
    CsvCursor cursor(text, separator);
    bool found = cursor.next();
    while (found && isRemark(cursor.cells()) && !isHeader(cursor.cells())) found = cursor.next();
    if (found && isBareTree(cursor.cells())) return {.separator = separator};
  }
  std::vector<CsvCursor> cursors;
  for (const char separator : kSeparators) cursors.emplace_back(text, separator);
  constexpr int kMostTitleRows = 100;
  for (int row = 0; row <= kMostTitleRows; ++row) {
    for (CsvCursor& cursor : cursors) {
      if (cursor.next() && isHeader(cursor.cells()))
        return {cursor.separator(), cursor.line(), columnsOf(cursor, rows)};
    }
  }
  rows.fail(1,
            fmt::format(
                "it begins \"{:.60}\", and no line names the columns; put a header such as x,z,species above the trees",
                takeLine(text)));
}

/// A comma in a number, unquoted, pushes the later cells along. Spare empty cells are harmless only if that cannot be
/// why.
void checkAlignment(const CsvCursor& cursor, const Layout& layout, size_t speciesAt, const TreeRows& rows) {
  const Row& cells = cursor.cells();
  const bool commas = layout.separator == ',';
  for (size_t i = layout.columns.size(); i < cells.size(); ++i) {
    const auto splitNumber = [](std::string_view whole, std::string_view part) {
      return isDigits(whole.substr(whole.starts_with('-') ? 1 : 0)) && isDigits(part);
    };
    const bool maybeSplit = commas && i == layout.columns.size() &&
                            std::adjacent_find(cells.begin() + speciesAt, cells.end(), splitNumber) != cells.end();
    if (cells[i].empty() && !maybeSplit) continue;
    rows.fail(cursor.line(),
              fmt::format(
                  "it has {} cells for {} columns, ending \"{:.30}{}{:.30}\"; {}", cells.size(), layout.columns.size(),
                  cells[cells.size() - 2], layout.separator, cells.back(),
                  commas ? "write decimals with a point, put quotes round any cell with a comma, and name every column"
                         : "name every column in a header"));
  }
  if (commas && speciesAt > 0 && speciesAt + 1 < cells.size() && isDigits(cells[speciesAt]) &&
      std::any_of(cells.begin() + speciesAt, cells.end(),
                  [](std::string_view cell) { return !cell.empty() && !finiteNumber(cell); })) {
    rows.fail(cursor.line(),
              fmt::format("species is \"{:.30}\", as if a comma had split a number; write decimals with a point",
                          cells[speciesAt]));
  }
}

}  // namespace

void readCsvRows(std::string_view text, TreeRows& rows) {
  const Layout layout = findLayout(text, rows);
  if (layout.separator == ';') rows.expectDecimalCommas();
  const size_t speciesAt = std::ranges::find(layout.columns, TreeRows::kSpecies) - layout.columns.begin();
  for (CsvCursor cursor(text, layout.separator); cursor.next();) {
    const Row& row = cursor.cells();
    if (cursor.metStrayQuote())
      rows.fail(cursor.line(), "a quote is not closed at the end of its cell; close it, and double any quote inside");
    if (cursor.line() <= layout.headerLine) continue;
    TreeRows::Cells cells;
    for (size_t i = 0; i < std::min(row.size(), layout.columns.size()); ++i) {
      if (layout.columns[i] != TreeRows::kUnknown) cells[layout.columns[i]] = row[i];
    }
    const bool hasPlace = finiteNumber(cells[TreeRows::kX]).has_value();
    if (!hasPlace && (isRemark(row) || TreeRows::isUnitsRow(cells))) continue;
    if (!hasPlace && isHeader(row)) {
      if (columnsOf(cursor, rows) == layout.columns) continue;
      rows.fail(cursor.line(), "this header differs from the first; give every part of the list the same columns");
    }
    if (!hasPlace && cells[TreeRows::kSpecies].empty()) {
      rows.fail(cursor.line(),
                fmt::format(
                    "it begins \"{:.40}\", and is not a tree; remove it, and give places in metres and yaw in degrees",
                    row[0]));
    }
    checkAlignment(cursor, layout, speciesAt, rows);
    std::string_view& species = cells[TreeRows::kSpecies];
    if (species.starts_with('\'') && needsApostrophe(species.substr(1))) species.remove_prefix(1);
    rows.add(cells, cursor.line());
  }
}

}  // namespace sylva
