#include "formats/tree_list.h"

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

}  // namespace sylva
