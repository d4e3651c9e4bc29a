#include <algorithm>
#include <array>

#include "formats/scans.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

struct Ending {
  std::string_view words;
  std::string BarkMaps::* map;
  std::optional<bool> greenDown;
};

/// Where several files would do for one map, the ending that is listed first wins.
constexpr std::array<Ending, 22> kEndings{{
    {"_color", &BarkMaps::colour},
    {"_colour", &BarkMaps::colour},
    {"_diff", &BarkMaps::colour},
    {"_diffuse", &BarkMaps::colour},
    {"_col", &BarkMaps::colour},
    {"_albedo", &BarkMaps::colour},
    {"_basecolor", &BarkMaps::colour},
    {"_normalgl", &BarkMaps::normal, false},
    {"_nor_gl", &BarkMaps::normal, false},
    {"_normaldx", &BarkMaps::normal, true},
    {"_nor_dx", &BarkMaps::normal, true},
    {"_normal", &BarkMaps::normal},
    {"_nor", &BarkMaps::normal},
    {"_roughness", &BarkMaps::roughness},
    {"_rough", &BarkMaps::roughness},
    {"_ambientocclusion", &BarkMaps::occlusion},
    {"_ao", &BarkMaps::occlusion},
    {"_arm", &BarkMaps::arm},
    {"_orm", &BarkMaps::arm},
    {"_displacement", &BarkMaps::height},
    {"_disp", &BarkMaps::height},
    {"_height", &BarkMaps::height},
}};

/// A file's name in lower case. Each word of `words` follows a `_`, and those for size and format are left out.
struct Name {
  std::string words;
  std::string extension;

  explicit Name(std::string_view path) {
    const std::string name = lowerCase(path.substr(path.rfind('/') + 1));
    const size_t dot = name.rfind('.');
    if (dot == std::string::npos || name.starts_with('.')) return;
    extension = name.substr(dot);
    for (size_t start = 0, end = 0; start < dot; start = end + 1) {
      end = name.find_first_of("_-. ", start);
      const std::string word = name.substr(start, end - start);
      const bool size = word.ends_with('k') && word.find_first_not_of("0123456789") == word.size() - 1;
      if (!size && word != "jpg" && word != "png") words += "_" + word;
    }
  }

  [[nodiscard]] bool readable() const {
    return extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".exr";
  }
};

}  // namespace

BarkMaps findBarkMaps(std::span<const std::string> files, std::string_view source, Warnings& warnings) {
  BarkMaps maps;
  std::string bark;
  for (const Ending& ending : kEndings) {
    for (const std::string& file : files) {
      const Name name(file);
      if (!name.readable() || !name.words.ends_with(ending.words)) continue;
      const std::string owner = name.words.substr(0, name.words.size() - ending.words.size());
      if (ending.map == &BarkMaps::colour && maps.colour.empty()) bark = owner;
      if (ending.map == &BarkMaps::colour && owner != bark) {
        throw Error("{}: it holds two barks, {} and {}; give each a folder of its own", source, maps.colour, file);
      }
      if (owner != bark || !(maps.*ending.map).empty()) continue;
      maps.*ending.map = file;
      if (ending.map == &BarkMaps::normal) maps.greenDown = ending.greenDown;
    }
  }
  if (maps.colour.empty()) {
    throw Error("{}: it has no colour map; add a .jpg or .png named as Bark001_Color.jpg or bark_diff_1k.jpg are",
                source);
  }
  for (const std::string& file : files) {
    const Name name(file);
    const auto* ending = std::ranges::find_if(kEndings, [&](const Ending& e) { return name.words.ends_with(e.words); });
    if (ending == kEndings.end() || !(maps.*ending->map).empty()) continue;
    warnings.push_back(
        fmt::format("{}: {} is not used; {}", source, file,
                    name.readable() ? "begin its name as " + maps.colour + " begins" : "save it as a PNG or a JPEG"));
  }
  return maps;
}

}  // namespace sylva
