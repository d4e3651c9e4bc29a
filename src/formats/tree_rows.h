#pragma once

#include <array>

#include "core/fields.h"
#include "formats/tree_list.h"

namespace sylva {

/// Turns the rows of a list of trees, from either format, into checked values.
class TreeRows {
 public:
  enum Column {
    kX,
    kZ,
    kSpecies,
    kY,
    kYaw,
    kScale,
    kVariant,
    kLean,
    kLeanBearing,
    kRed,
    kGreen,
    kBlue,
    kModel,
    kUnknown
  };
  static constexpr std::array<std::string_view, kUnknown> kNames{
      "x",      "z",      "species", "y",    "yaw", "scale", "variant", "lean", "lean_bearing",
      "tint_r", "tint_g", "tint_b",  "model"};
  using Cells = std::array<std::string_view, kUnknown>;

  /// `rowWord` is what messages call a row.
  TreeRows(std::string_view source, std::string_view rowWord) : source_(source), rowWord_(rowWord) {}

  /// Ignores letter case, and a unit as in "X (m)".
  static Column columnNamed(std::string_view heading);
  /// As `columnNamed`, but refuses a wrong unit, and keeps an unknown name for the warning.
  Column useHeading(std::string_view heading, size_t line);

  /// Whether the row names our own unit under each column, as some tables do below their header.
  static bool isUnitsRow(const Cells& cells);

  /// Says that "1,234" has a decimal comma, unless other numbers have decimal points.
  void expectDecimalCommas() { expectsCommas_ = true; }

  void add(const Cells& cells, size_t line);
  std::vector<ListedTree> finish(Warnings& warnings);

  [[nodiscard]] std::string_view source() const { return source_; }
  [[noreturn]] void fail(size_t line, std::string_view fault) const;
  [[noreturn]] void failForLength(size_t line) const;
  [[noreturn]] void failForLackOf(Column column, bool hasY, size_t line) const;

 private:
  /// What the file's numbers have shown of the point, or of the comma.
  struct Mark {
    bool isDecimal = false;
    /// The first number in which it might part thousands.
    std::string doubtful;
    size_t line = 0;
  };

  float number(std::string_view cell, Column column, size_t line);
  float numberWithin(const Cells& cells, Column column, Range range, float absent, size_t line);
  void noteMark(std::string_view cell, bool couldBeThousands, size_t line);

  std::string_view source_;
  std::string_view rowWord_;
  std::vector<ListedTree> trees_;
  std::vector<std::string> unknown_;
  Mark point_;
  Mark comma_;
  bool expectsCommas_ = false;
};

/// Whether a spreadsheet would take the text for a formula or a number, or drop its start.
bool needsApostrophe(std::string_view text);

void readCsvRows(std::string_view text, TreeRows& rows);
void readJsonRows(std::string_view text, TreeRows& rows);

}  // namespace sylva
