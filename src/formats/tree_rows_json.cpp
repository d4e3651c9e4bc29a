#include <nlohmann/json.hpp>

#include <algorithm>

#include "formats/text_lines.h"
#include "formats/tree_rows.h"
#include "json/json.h"

namespace sylva {
namespace {

/// Takes each tree as it is parsed: a document of a million would take seconds and a gigabyte to build.
class TreeListener final : public nlohmann::json_sax<Json> {
 public:
  explicit TreeListener(TreeRows& rows) : rows_(rows) {}

  [[nodiscard]] bool foundList() const { return foundList_; }

  bool null() override { return value(""); }
  bool boolean(bool truth) override { return value(truth ? "true" : "false"); }
  bool number_integer(number_integer_t number) override { return value(std::to_string(number)); }
  bool number_unsigned(number_unsigned_t number) override { return value(std::to_string(number)); }
  bool number_float(number_float_t, const string_t& text) override { return value(text); }
  bool string(string_t& text) override { return value(trimmed(text)); }
  bool binary(binary_t&) override { return true; }
  bool parse_error(size_t, const std::string&, const Json::exception&) override { return false; }

  bool key(string_t& name) override {
    if (listDepth_ == 0 && depth_ == 1) listIsNext_ = lowerCase(name) == "trees";
    if (level() != kInTree) return true;
    isPosition_ = name.size() == 8 && lowerCase(name) == "position";
    column_ = isPosition_ ? TreeRows::kUnknown : rows_.useHeading(name, number_);
    return true;
  }

  bool start_object(size_t) override {
    if (level() == kInList) {
      ++number_;
      for (std::string& cell : cells_) cell.clear();
    } else {
      refuseIfRead("an object");
    }
    return ++depth_ <= kMaxJsonDepth;
  }

  bool end_object() override {
    if (level() == kInTree) {
      TreeRows::Cells cells;
      std::ranges::copy(cells_, cells.begin());
      rows_.add(cells, number_);
    }
    --depth_;
    return true;
  }

  bool start_array(size_t) override {
    if (depth_ == 0 || (depth_ == 1 && listDepth_ == 0 && listIsNext_)) {
      if (foundList_) throw Error("{}: the key \"trees\" is given twice; keep one", rows_.source());
      foundList_ = true;
      listDepth_ = depth_ + 1;
    } else if (level() == kInTree && isPosition_) {
      coordinates_ = 0;
    } else {
      refuseIfRead("a list");
    }
    return ++depth_ <= kMaxJsonDepth;
  }

  bool end_array() override {
    if (level() == kInValue && isPosition_ && coordinates_ != 2) refusePosition();
    if (level() == kInList) listDepth_ = 0;
    --depth_;
    return true;
  }

 private:
  static constexpr int kInList = 0;
  static constexpr int kInTree = 1;
  static constexpr int kInValue = 2;

  [[nodiscard]] int level() const { return listDepth_ == 0 ? -1 : static_cast<int>(depth_ - listDepth_); }

  [[noreturn]] void refusePosition() const {
    rows_.fail(number_, "position must be two numbers, [x, z]; give a height as \"y\"");
  }

  void refuseIfRead(std::string_view what) const {
    if (level() == kInList)
      rows_.fail(number_ + 1, R"(it must be an object, such as {"x": 1, "z": 2, "species": "oak"})");
    if (level() >= kInTree && isPosition_) refusePosition();
    if (level() == kInTree && column_ != TreeRows::kUnknown) {
      rows_.fail(number_, fmt::format("{} is {}; give one value", TreeRows::kNames[column_], what));
    }
  }

  void set(TreeRows::Column column, std::string_view text) {
    if (!cells_[column].empty())
      rows_.fail(number_, fmt::format("{} is given twice; keep one", TreeRows::kNames[column]));
    cells_[column] = text;
  }

  bool value(std::string_view text) {
    if (level() == kInValue && isPosition_ && coordinates_ < 2) {
      set(coordinates_++ == 0 ? TreeRows::kX : TreeRows::kZ, text);
    } else if (level() == kInTree && column_ != TreeRows::kUnknown) {
      set(column_, text);
    } else {
      refuseIfRead("a value");
    }
    return true;
  }

  TreeRows& rows_;
  size_t depth_ = 0;
  /// 0 outside the list of trees.
  size_t listDepth_ = 0;
  bool listIsNext_ = false;
  bool foundList_ = false;
  size_t number_ = 0;
  std::array<std::string, TreeRows::kUnknown> cells_;
  TreeRows::Column column_ = TreeRows::kUnknown;
  bool isPosition_ = false;
  int coordinates_ = 0;
};

/// The most objects that follow each other in a list near the top. It is found many times faster than they are parsed.
size_t longestList(std::string_view text) {
  std::array<size_t, 3> objects{};
  size_t longest = 0;
  size_t depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') quoted = !quoted;
    if (quoted) {
      i += letter == '\\' ? 1 : 0;
    } else if (letter == '/') {
      i = std::min(text.find(text.substr(i).starts_with("/*") ? "*/" : "\n", i + 1), text.size());
      i += text.substr(i).starts_with("*/") ? 1 : 0;
    } else if (letter == '{' || letter == '[') {
      if (letter == '{' && depth < objects.size()) longest = std::max(longest, ++objects[depth]);
      if (++depth < objects.size()) objects[depth] = 0;
    } else if ((letter == '}' || letter == ']') && depth > 0) {
      --depth;
    }
  }
  return longest;
}

}  // namespace

void readJsonRows(std::string_view text, TreeRows& rows) {
  if (longestList(text) > kMaxListedTrees) rows.failForLength(kMaxListedTrees + 1);
  TreeListener listener(rows);
  // The usual parser finds the same fault, and says where it is.
  if (!Json::sax_parse(text, &listener, Json::input_format_t::json, true, true))
    parseJson(text, rows.source(), text.size());
  if (!listener.foundList()) {
    throw Error(
        R"({}: it holds no list of trees; write [{{"x": 1, "z": 2, "species": "oak"}}], alone or under "trees")",
        rows.source());
  }
}

}  // namespace sylva
