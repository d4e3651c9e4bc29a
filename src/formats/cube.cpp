#include "formats/cube.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/error.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

using Part = ColourTable::Part;
using Words = std::vector<std::string_view>;

/// What a half float holds.
constexpr double kLargestValue = 6e4;

/// A line's words, without its comment. Commas part them too, unless spaces already make three numbers of them.
void splitWords(std::string_view line, Words& words) {
  line = line.substr(0, line.find('#'));
  for (const std::string_view marks : {" \t;", " \t;,"}) {
    words.clear();
    for (size_t start = line.find_first_not_of(marks); start != std::string_view::npos && words.size() < 8;) {
      const size_t end = line.find_first_of(marks, start);
      words.push_back(line.substr(start, end - start));
      start = line.find_first_not_of(marks, end);
    }
    if (words.size() > 1 && !words[0].ends_with(',') && !words[1].ends_with(',')) return;
  }
}

std::string upperCase(std::string_view word) {
  std::string upper(word.substr(0, 40));
  std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
  return upper;
}

bool isRow(const Words& words) {
  if (words.empty()) return false;
  if (std::isalpha(static_cast<unsigned char>(words[0][0])) == 0) return true;
  const std::string upper = upperCase(words[0]);
  return upper.starts_with("NAN") || upper.starts_with("INF");
}

class CubeReader {
 public:
  CubeReader(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  ColourTable read() {
    std::vector<vec3> rows;
    size_t lastRow = 0;
    for (std::string_view rest = text_; !rest.empty();) {
      ++line_;
      splitWords(takeLine(rest), words_);
      if (isRow(words_)) {
        rows.push_back(readRow(rows.size()));
        lastRow = line_;
      } else if (!words_.empty()) {
        readKeyword();
      }
    }
    if (lastRow > 0) line_ = lastRow;
    if (rowsNeeded() == 0) fail("there is no LUT_3D_SIZE or LUT_1D_SIZE, so this is not a .cube file");
    if (rows.size() < rowsNeeded()) fail("the table ends here, too soon");
    table_.curves.rows.assign(rows.begin(), rows.begin() + table_.curves.size);
    rows.erase(rows.begin(), rows.begin() + table_.curves.size);
    table_.cube.rows = std::move(rows);
    applyRanges();
    return std::move(table_);
  }

 private:
  [[nodiscard]] size_t rowsNeeded() const {
    return table_.curves.size + static_cast<size_t>(table_.cube.size) * table_.cube.size * table_.cube.size;
  }

  [[noreturn]] void fail(std::string_view fault, double needed = 0) const {
    if (needed == 0) needed = static_cast<double>(rowsNeeded());
    if (needed == 0) throw Error("{}: line {}: {}", source_, line_, fault);
    size_t found = 0;
    Words words;
    for (std::string_view rest = text_; !rest.empty(); found += isRow(words) ? 1 : 0) splitWords(takeLine(rest), words);
    throw Error("{}: line {}: {}. Its size needs {:.0f} rows, and it has {}; export it again", source_, line_, fault,
                needed, found);
  }

  /// The line's `count` numbers, from its word `first` on.
  [[nodiscard]] vec3 numbers(size_t first, size_t count) const {
    if (words_.size() != first + count) fail(fmt::format("it should hold {} number{}", count, count == 1 ? "" : "s"));
    vec3 values(0);
    for (size_t i = 0; i < count; ++i) {
      const std::optional<double> value = finiteNumber(words_[first + i]);
      if (!value || std::abs(*value) > kLargestValue) {
        fail(fmt::format("\"{:.30}\" is not a number within {} of zero", words_[first + i], kLargestValue));
      }
      values[static_cast<int>(i)] = static_cast<float>(*value);
    }
    return values;
  }

  [[nodiscard]] vec3 readRow(size_t index) const {
    if (rowsNeeded() == 0) fail("LUT_3D_SIZE or LUT_1D_SIZE must come before the rows, and text needs a # before it");
    const vec3 row = numbers(0, 3);
    if (index == rowsNeeded()) fail("the table goes on past its end");
    return row;
  }

  void readSize(Part& part, int limit, int dimensions) const {
    if (part.size > 0) fail(fmt::format("{} is given twice", words_[0]));
    const double size = words_.size() == 2 ? finiteNumber(words_[1]).value_or(0) : 0;
    if (size < 2 || size > limit || size != std::floor(size)) {
      fail(fmt::format("{} is {:.30}, and must be a whole number from 2 to {}", words_[0],
                       words_.size() > 1 ? words_[1] : "missing", limit),
           std::pow(std::clamp(size, 0.0, 1e20), dimensions));
    }
    part.size = static_cast<int>(size);
  }

  void readRange(Part& part) const {
    const vec3 ends = numbers(1, 2);
    if (ends.x >= ends.y) fail("the range must rise");
    part.low = vec3(ends.x);
    part.high = vec3(ends.y);
  }

  void readKeyword() {
    const std::string keyword = upperCase(words_[0]);
    if (keyword == "LUT_1D_SIZE") return readSize(table_.curves, kMaxCurveRows, 1);
    if (keyword == "LUT_3D_SIZE") return readSize(table_.cube, kMaxCubeSide, 3);
    if (keyword == "LUT_1D_INPUT_RANGE") return readRange(table_.curves);
    if (keyword == "LUT_3D_INPUT_RANGE") return readRange(table_.cube);
    if (keyword == "DOMAIN_MIN" || keyword == "DOMAIN_MAX") {
      (keyword == "DOMAIN_MIN" ? domain_.low : domain_.high) = numbers(1, 3);
      domainLine_ = line_;
    } else if (keyword == "LUT_IN_VIDEO_RANGE") {
      takesVideo_ = true;
    } else if (keyword == "LUT_OUT_VIDEO_RANGE") {
      givesVideo_ = true;
    } else if (!keyword.starts_with("TITLE")) {
      fail(fmt::format("\"{:.30}\" is neither a number nor a .cube keyword, and a comment needs a #", words_[0]));
    }
  }

  void applyRanges() {
    // Of ten bits, video has black at 64 and white at 940.
    const auto fromVideo = [](const vec3& value) { return (value * 1023.0F - 64.0F) / 876.0F; };
    Part& first = table_.curves.size > 0 ? table_.curves : table_.cube;
    if (domainLine_ > 0) {
      line_ = domainLine_;
      if (glm::min(domain_.high - domain_.low, 1e-9F) != vec3(1e-9F)) fail("DOMAIN_MAX must be above DOMAIN_MIN");
      first.low = domain_.low;
      first.high = domain_.high;
    }
    if (takesVideo_) {
      first.low = fromVideo(first.low);
      first.high = fromVideo(first.high);
    }
    std::vector<vec3>& results = table_.cube.size > 0 ? table_.cube.rows : table_.curves.rows;
    if (givesVideo_) std::ranges::transform(results, results.begin(), fromVideo);
  }

  std::string_view text_;
  std::string_view source_;
  size_t line_ = 0;
  Words words_;
  ColourTable table_;
  /// Adobe's range, which is that of whichever part comes first.
  Part domain_;
  size_t domainLine_ = 0;
  bool takesVideo_ = false;
  bool givesVideo_ = false;
};

}  // namespace

ColourTable readCube(std::string_view bytes, std::string_view source) {
  if (bytes.empty()) throw Error("{}: it is empty, so this is not a .cube file; export it again", source);
  return CubeReader(plainText(bytes, source), source).read();
}

}  // namespace sylva
