#include "studio/ui/inspector.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/overloaded.h"
#include "studio/ui/catalogue.h"
#include "studio/ui/curve_editor.h"
#include "studio/ui/widgets.h"

namespace sylva::studio {
namespace {

constexpr size_t kElementsOnAPage = 100;
constexpr float kButtonWidth = 24;

/// A field, and what is left of its shelf's path within the section being drawn.
struct Row {
  const Field* field;
  std::string path;
  std::string shelf;
};

float gap() { return ImGui::GetStyle().ItemSpacing.x; }

std::string nameOf(std::string_view key) {
  if (key.size() != 1 || std::isdigit(key[0]) == 0) return ui::inWords(key);
  return key == "0" ? "Trunk" : fmt::format("Level {}", key);
}

bool contains(std::string_view text, std::string_view part) {
  const auto plain = [](unsigned char letter) { return letter == '_' || letter == '.' ? ' ' : std::tolower(letter); };
  return !std::ranges::search(text, part, {}, plain, plain).empty();
}

bool isCurve(const Field& field) {
  return std::holds_alternative<List>(field.value) && field.usual.max > field.usual.min;
}

Json numberJson(double value) { return value == std::floor(value) ? rounded(value, 0) : Json(value); }

/// A range that is far wider than the value would leave it no room, so the slider then spans a few times what it was.
Usual spanOf(const Field& field, double value, bool whole) {
  constexpr double kWidest = 360;
  if (field.usual.max > field.usual.min) return field.usual;
  float& reach = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("reach"), 0);
  if (reach == 0 || (std::abs(value) >= reach && !ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
    const double widest = std::max(-field.range.min, field.range.max);
    const bool roomy = widest <= kWidest && (value == 0 || widest <= 20 * std::abs(value) || field.range.min < 0);
    const double few = value == 0 || whole ? std::max(100.0, 4 * std::abs(value)) : 4 * std::abs(value);
    const double unit = std::pow(10.0, std::floor(std::log10(few)));
    reach = static_cast<float>(roomy ? widest : std::ceil(few / unit) * unit);
  }
  const double tidy = std::stod(fmt::to_string(reach));
  return {std::max(field.range.min, -tidy), std::min(field.range.max, tidy), whole};
}

class Inspector {
 public:
  explicit Inspector(const Scene* scene) : scene_(scene) {}

  void table(const FieldTable& fields, const std::string& prefix, std::string_view filter, int depth) {
    std::vector<Row> rows;
    for (const Field& field : fields) {
      if (mentions(field, filter)) rows.push_back({&field, prefix + field.path, shelfOf(field.path)});
    }
    if (rows.empty() && depth == 0) ui::paragraph("No setting mentions that.");
    sections(rows, filter, depth);
  }

  Changes changes;

 private:
  static bool names(const Field& field, std::string_view filter) {
    return filter.empty() || contains(field.path, filter) || contains(field.help, filter) ||
           contains(ui::inWords(shelfOf(field.path)), filter);
  }

  static bool mentions(const Field& field, std::string_view filter) {
    const auto* list = std::get_if<List>(&field.value);
    return names(field, filter) ||
           (list != nullptr && list->size() > 0 &&
            std::ranges::any_of(list->element(0), [&](const Field& inner) { return mentions(inner, filter); }));
  }

  /// Single values first, and then the sections and lists.
  void sections(const std::vector<Row>& rows, std::string_view filter, int depth) {
    std::vector<std::pair<std::string, std::vector<Row>>> groups;
    for (const Row& row : rows) {
      const size_t dot = row.shelf.find('.');
      if (dot == std::string::npos && (!std::holds_alternative<List>(row.field->value) || isCurve(*row.field))) {
        value(row);
        continue;
      }
      const std::string name = row.shelf.substr(0, dot);
      auto group = std::ranges::find(groups, name, [](const auto& each) { return each.first; });
      if (group == groups.end()) group = groups.insert(group, {name, {}});
      group->second.push_back({row.field, row.path, dot == std::string::npos ? "" : row.shelf.substr(dot + 1)});
    }
    std::ranges::stable_sort(groups, {}, [](const auto& group) { return rankOf(group.first); });
    for (const auto& [name, members] : groups) {
      const ui::Scope scope(name);
      if (members[0].shelf.empty()) {
        list(members[0], name, filter, depth);
        continue;
      }
      const bool openAtFirst = depth == 0 ? name == "branch" || name == "sun" : members.size() <= 4;
      if (ui::section(ui::inWords(name), depth, openAtFirst, !filter.empty())) sections(members, filter, depth + 1);
    }
  }

  void list(const Row& row, const std::string& name, std::string_view filter, int depth) {
    const List& elements = std::get<List>(row.field->value);
    const size_t size = elements.size();
    const bool open = ui::section(fmt::format("{} ({})", ui::inWords(name), size), depth, false, !filter.empty(),
                                  kButtonWidth + gap());
    ui::tooltip(row.field->help, row.path);
    ImGui::SameLine();
    if (ui::button("+", ui::Emphasis::Quiet, kButtonWidth)) {
      const std::string species = scene_ == nullptr || scene_->species.empty() ? "" : scene_->species[0].name;
      changes.push_back({fmt::format("{}.{}", row.path, size), elementFor(elements, species)});
      ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), true);
    }
    ui::tooltip("Add one");
    ui::mark(row.path + " +");
    if (!open) return;
    size_t first = 0;
    if (size > kElementsOnAPage) {
      float page = ImGui::GetStateStorage()->GetFloat(ImGui::GetID("page"), 1);
      const size_t pages = (size + kElementsOnAPage - 1) / kElementsOnAPage;
      ui::numberRow("Page", page, {1, static_cast<double>(pages), true});
      ImGui::GetStateStorage()->SetFloat(ImGui::GetID("page"), page);
      first = (std::min(static_cast<size_t>(page), pages) - 1) * kElementsOnAPage;
    }
    for (size_t i = first; i < std::min(size, first + kElementsOnAPage); ++i) {
      const ui::Scope scope(i);
      element(elements.element(i), fmt::format("{}.{}", row.path, i), i, names(*row.field, filter) ? "" : filter,
              depth);
    }
  }

  void element(const FieldTable& fields, const std::string& path, size_t index, std::string_view filter, int depth) {
    constexpr float kIndent = 10;
    const Field& head = fields[0];
    bool open = false;
    ImGui::Indent(kIndent);
    if (head.path.empty()) {
      control({&head, path}, ui::rowLabel(std::to_string(index)) - kButtonWidth - gap());
    } else {
      const Json title = writeFields({{"", head.value}});
      const std::string name = title.is_string() ? title.get<std::string>() : "";
      open = ui::section(name.empty() ? std::to_string(index) : name, depth + 1, false, false, kButtonWidth + gap());
    }
    ImGui::SameLine();
    if (ui::button("×", ui::Emphasis::Quiet, kButtonWidth)) changes.push_back({path});
    ui::tooltip("Remove it");
    if (open) table(fields, path + ".", filter, depth + 2);
    ImGui::Unindent(kIndent);
  }

  void value(const Row& row) {
    const ui::Scope scope(row.path);
    const std::string range = describeRange(row.field->range);
    const bool plain = range.empty() || row.field->range.max == kColour.max || isCurve(*row.field);
    control(row, ui::rowLabel(nameOf(row.shelf), row.field->help, plain ? row.path : row.path + ": " + range));
  }

  void control(const Row& row, float width) {
    const auto set = [&](Json value) { changes.push_back({row.path, std::move(value)}); };
    std::visit(Overloaded{
                   [&](const bool* on) {
                     if (ui::switchOf(*on)) set(!*on);
                     ui::mark(row.path);
                   },
                   [&](const Choice& choice) {
                     if (const auto picked = ui::choice(choice.names, choice.get(), width)) set(choice.names[*picked]);
                   },
                   [&](const std::string* text) { this->text(row, *text, width); },
                   [&](const vec2*) { vector(row, width); },
                   [&](const vec3*) { vector(row, width); },
                   [&](const List& profile) { curve(row, profile); },
                   [&](const int* whole) {
                     row.field->range.max == kColour.max ? colour(row, *whole, width)
                                                         : number(row, *whole, true, width);
                   },
                   [&](const float* real) { number(row, std::stod(fmt::to_string(*real)), false, width); },
                   [&](const double* real) { number(row, *real, false, width); },
               },
               row.field->value);
  }

  static std::optional<Json> typedNumber(double value, float width) {
    const auto typed = ui::numberBox(value, width);
    if (const auto* number = std::get_if<double>(&typed)) return numberJson(*number);
    if (const auto* text = std::get_if<std::string>(&typed)) return Json(*text);
    return {};
  }

  void number(const Row& row, double value, bool whole, float width) {
    const Usual span = spanOf(*row.field, value, whole || row.field->path.empty());
    if (const auto dragged = ui::slider(value, span, width - ui::kBoxWidth - gap()))
      changes.push_back({row.path, numberJson(value = *dragged)});
    ui::mark(row.path);
    ImGui::SameLine();
    if (auto typed = typedNumber(value, ui::kBoxWidth)) changes.push_back({row.path, std::move(typed)});
    ui::mark(row.path + " box");
  }

  void vector(const Row& row, float width) {
    Json parts = writeFields({{"", row.field->value}});
    const auto count = static_cast<float>(parts.size());
    for (size_t i = 0; i < parts.size(); ++i) {
      const ui::Scope scope(i);
      if (i > 0) ImGui::SameLine();
      const std::optional<Json> typed = typedNumber(parts[i], (width - gap() * (count - 1)) / count);
      if (!typed) continue;
      parts[i] = *typed;
      changes.push_back({row.path, parts});
    }
  }

  void text(const Row& row, const std::string& value, float width) {
    const std::vector<std::string> offered = suggestionsFor(row.path, scene_);
    if (auto typed = ui::textBox(value, offered.empty() ? width : width - kButtonWidth - 2))
      changes.push_back({row.path, *typed});
    ui::mark(row.path);
    if (offered.empty()) return;
    ImGui::SameLine(0, 2);
    if (const auto picked = ui::menu("", offered, kButtonWidth)) changes.push_back({row.path, offered[*picked]});
  }

  void colour(const Row& row, int rgb, float width) {
    vec3 parts = vec3(ivec3(rgb >> 16, rgb >> 8, rgb) & 255) / 255.0F;
    if (ImGui::ColorEdit3(
            "##colour", &parts.x,
            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoTooltip)) {
      const ivec3 bytes(glm::round(parts * 255.0F));
      changes.push_back({row.path, bytes.r << 16 | bytes.g << 8 | bytes.b});
    }
    ImGui::SameLine();
    const std::optional<std::string> typed =
        ui::textBox(fmt::format("#{:06X}", rgb), width - ImGui::GetFrameHeight() - gap());
    if (!typed) return;
    const std::string digits = typed->substr(typed->starts_with('#') ? 1 : typed->starts_with("0x") ? 2 : 0);
    if (digits.size() == 6 && std::ranges::all_of(digits, [](unsigned char c) { return std::isxdigit(c) != 0; })) {
      changes.push_back({row.path, std::stoi(digits, nullptr, 16)});
    }
  }

  void curve(const Row& row, const List& profile) {
    const Json values = writeFields({{"", profile}});
    const Range range = profile.size() > 0 ? profile.element(0)[0].range : Range();
    const auto drawn = ui::curveEditor(values.get<std::vector<double>>(), row.field->usual, range);
    if (!drawn) return;
    Json numbers = Json::array();
    for (const double number : *drawn) numbers.push_back(numberJson(number));
    changes.push_back({row.path, numbers});
  }

  const Scene* scene_;
};

}  // namespace

Changes inspect(const FieldTable& fields, const std::string& prefix, std::string_view filter, const Scene* scene) {
  Inspector inspector(scene);
  inspector.table(fields, prefix, filter, 0);
  return std::move(inspector.changes);
}

}  // namespace sylva::studio
