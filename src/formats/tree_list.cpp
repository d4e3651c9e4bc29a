#include "formats/tree_list.h"

#include <fmt/format.h>

#include "formats/text_lines.h"
#include "formats/tree_rows.h"

namespace sylva {

std::vector<ListedTree> readTreeList(std::string_view bytes, std::string_view source, Warnings& warnings) {
  const std::string name = lowerCase(source);
  const bool isJson = name.ends_with(".json");
  if (!isJson && !name.ends_with(".csv") && !name.ends_with(".tsv") && !name.ends_with(".txt")) {
    throw Error("{}: a list of trees is a .csv or a .json file; save it as one", source);
  }
  const std::string_view text = plainText(bytes, source);
  if (text.empty()) throw Error("{}: the file is empty; save it again", source);
  TreeRows rows(source, isJson ? "tree" : "line");
  (isJson ? readJsonRows : readCsvRows)(text, rows);
  return rows.finish(warnings);
}

std::string writeTreeList(std::span<const ListedTree> trees) {
  const auto cellOf = [](std::string_view text) {
    std::string cell = needsApostrophe(text) ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of("\",;|\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
  };
  std::string table = fmt::format("{}\n", fmt::join(TreeRows::kNames, ","));
  for (const ListedTree& t : trees) {
    fmt::format_to(std::back_inserter(table), "{},{},{},{},{},{},{},{},{},{},{},{},{}\n", t.position.x, t.position.y,
                   cellOf(t.species), t.y.value_or(0), t.yaw.value_or(0), t.scale, t.variant.value_or(0), t.lean,
                   t.leanBearing, t.tint.r, t.tint.g, t.tint.b, cellOf(t.model));
  }
  return table;
}

}  // namespace sylva
