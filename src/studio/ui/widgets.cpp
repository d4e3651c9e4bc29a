#include "studio/ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sylva::studio::ui {
namespace {

float pointsOf(Face face) { return font(face)->FontSize * ImGui::GetIO().FontGlobalScale; }
ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }
vec2 itemLow() { return ImGui::GetItemRectMin(); }
vec2 itemHigh() { return ImGui::GetItemRectMax(); }
float middleOfItem() { return (itemLow().y + itemHigh().y) / 2; }

/// An unseen button, one line high.
bool area(float width) { return ImGui::InvisibleButton("area", {std::max(width, 1.0F), ImGui::GetFrameHeight()}); }

void fillItem(ImU32 colour) { canvas().AddRectFilled(itemLow(), itemHigh(), ImGui::GetColorU32(colour), kRounding); }

void textInItem(float left, std::string_view text, ImU32 colour, Face face, float width) {
  drawText({itemLow().x + left, middleOfItem() - pointsOf(face) / 2}, text, colour, face, width);
}

void chevron(vec2 at, bool down) {
  const auto turned = [&](float across, float along) {
    return ImVec2(at + (down ? vec2(across, along) : vec2(along, across)));
  };
  const std::array points{turned(-3.5F, -2), turned(0, 2), turned(3.5F, -2)};
  canvas().AddPolyline(points.data(), points.size(), kDim, 0, 1.5F);
}

int growString(ImGuiInputTextCallbackData* data) {
  auto& text = *static_cast<std::string*>(data->UserData);
  text.resize(data->BufTextLen);
  data->Buf = text.data();
  return 0;
}

}  // namespace

std::map<std::string, vec4, std::less<>>& landmarks() {
  static std::map<std::string, vec4, std::less<>> places;
  return places;
}

void mark(std::string_view name) {
  if (ImGui::IsItemVisible()) landmarks()[std::string(name)] = {itemLow(), itemHigh()};
}

vec2 sizeOf(std::string_view text, Face face) {
  if (text.empty()) return {0, pointsOf(face)};
  return font(face)->CalcTextSizeA(pointsOf(face), FLT_MAX, 0, text.data(), text.data() + text.size());
}

void drawText(vec2 at, std::string_view text, ImU32 colour, Face face, float width) {
  std::string shown(text);
  if (sizeOf(text, face).x > width) {
    const char* end = nullptr;
    font(face)->CalcTextSizeA(pointsOf(face), width - sizeOf("…", face).x, 0, text.data(), text.data() + text.size(),
                              &end);
    shown = std::string(text.substr(0, end - text.data())) + "…";
  }
  canvas().AddText(font(face), pointsOf(face), at, ImGui::GetColorU32(colour), shown.c_str());
}

void label(std::string_view text, ImU32 colour, Face face, float width) {
  if (width == 0) width = sizeOf(text, face).x;
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  if (ImGui::IsItemVisible()) textInItem(0, text, colour, face, width);
}

void paragraph(std::string_view text, ImU32 colour, Face face) {
  ImGui::PushFont(font(face));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextWrapped("%s", std::string(text).c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void heading(std::string_view text) {
  ImGui::Dummy({0, 4});
  label(text, kText, Face::Bold);
}

void tooltip(std::string_view text, std::string_view footnote) {
  constexpr float kWidth = 300;
  if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, kRounding);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(kWidth);
  paragraph(text, kText, Face::Body);
  if (!footnote.empty()) paragraph(footnote);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

std::string inWords(std::string_view key) {
  std::string words;
  for (const unsigned char letter : key) {
    if (std::isupper(letter) != 0) words += ' ';
    words += letter == '_' ? ' ' : static_cast<char>(words.empty() ? std::toupper(letter) : std::tolower(letter));
  }
  return words;
}

float widthLeft() { return ImGui::GetContentRegionAvail().x; }

bool button(std::string_view text, Emphasis emphasis, float width) {
  constexpr float kInset = 10;
  const Scope scope(text);
  const Face face = emphasis == Emphasis::Primary ? Face::Bold : Face::Body;
  const float wide = sizeOf(text, face).x;
  if (width == 0) width = wide + 2 * kInset;
  const bool pressed = area(width);
  const bool hovered = ImGui::IsItemHovered();
  const std::array fills{hovered ? kHovered : kControl, hovered ? kHovered : 0, kChosen,
                         hovered ? colour(0xa5dc98) : kAccent};
  const std::array inks{kText, hovered ? kText : kDim, kText, kBackdrop};
  fillItem(fills[static_cast<size_t>(emphasis)]);
  textInItem(std::max((width - wide) / 2, 2.0F), text, inks[static_cast<size_t>(emphasis)], face, width - 2);
  mark(text);
  return pressed;
}

void toggleButton(std::string_view text, bool& on) {
  if (button(text, on ? Emphasis::Chosen : Emphasis::Quiet)) on = !on;
}

bool listLine(std::string_view text, bool chosen, std::string_view aside) {
  const Scope scope(text);
  const float width = widthLeft();
  const float asideWidth = sizeOf(aside, Face::Small).x;
  const bool pressed = area(width);
  if (!ImGui::IsItemVisible()) return pressed;
  if (chosen || ImGui::IsItemHovered()) fillItem(chosen ? kChosen : kHovered);
  textInItem(8, text, kText, Face::Body, width - asideWidth - 20);
  textInItem(width - asideWidth - 8, aside, kDim, Face::Small, width);
  mark(text);
  return pressed;
}

bool switchOf(bool on) {
  constexpr float kWidth = 32;
  constexpr float kRadius = 8;
  const bool pressed = area(kWidth);
  const vec2 left(itemLow().x + kRadius, middleOfItem());
  const vec2 right(itemHigh().x - kRadius, middleOfItem());
  canvas().AddRectFilled(left - kRadius, right + kRadius, on ? kAccent : kHovered, kRadius);
  canvas().AddCircleFilled(on ? right : left, kRadius - 2, on ? kBackdrop : kDim);
  return pressed;
}

std::optional<size_t> segments(std::span<const std::string_view> names, size_t chosen, float width) {
  const auto widthOf = [&](std::string_view name) {
    return width > 0 ? width / static_cast<float>(names.size()) : sizeOf(name).x + 22;
  };
  float whole = 0;
  for (const std::string_view name : names) whole += widthOf(name);
  const vec2 corner = ImGui::GetCursorScreenPos();
  canvas().AddRectFilled(corner, corner + vec2(whole, ImGui::GetFrameHeight()), kControl, kRounding);
  std::optional<size_t> picked;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    if (button(names[i], i == chosen ? Emphasis::Chosen : Emphasis::Quiet, widthOf(names[i]))) picked = i;
  }
  return picked;
}

std::optional<size_t> menu(std::string_view shown, std::span<const std::string> names, float width) {
  constexpr float kLeastWidth = 170;
  if (area(width)) ImGui::OpenPopup("menu");
  fillItem(ImGui::IsItemHovered() ? kHovered : kControl);
  textInItem(8, shown, kText, Face::Body, std::max(width - 28, 0.0F));
  chevron({itemHigh().x - 12, middleOfItem()}, true);

  const vec2 screen = ImGui::GetIO().DisplaySize;
  const float wide = std::max(width, kLeastWidth);
  const bool above = itemHigh().y > 0.6F * screen.y;
  ImGui::SetNextWindowPos({std::min(itemLow().x, screen.x - wide - 4), above ? itemLow().y - 3 : itemHigh().y + 3}, 0,
                          {0, above ? 1.0F : 0});
  ImGui::SetNextWindowSizeConstraints({wide, 0}, {wide, 0.4F * screen.y - 10});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {5, 5});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
  std::optional<size_t> picked;
  if (ImGui::BeginPopup("menu")) {
    for (size_t i = 0; i < names.size(); ++i) {
      const Scope scope(i);
      if (listLine(names[i], names[i] == shown)) picked = i;
    }
    if (picked || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
  return picked;
}

std::optional<size_t> choice(std::span<const std::string_view> keys, size_t chosen, float width) {
  std::vector<std::string> names(keys.size());
  std::ranges::transform(keys, names.begin(), inWords);
  return menu(names[chosen], names, width);
}

std::optional<double> slider(double value, const Usual& span, float width) {
  constexpr float kKnob = 6;
  area(width);
  const vec2 left(itemLow().x + kKnob, middleOfItem());
  const vec2 right(itemHigh().x - kKnob, middleOfItem());
  const auto placeOf = [&](double v) {
    return glm::mix(left, right, static_cast<float>(std::clamp((v - span.min) / (span.max - span.min), 0.0, 1.0)));
  };
  // A press on the knob holds it where it was caught, so that it moves only when the pointer does.
  static std::optional<float> caught;
  static bool hasMoved = false;
  const float pointer = ImGui::GetMousePos().x;
  if (ImGui::IsItemActivated()) {
    const float off = pointer - placeOf(value).x;
    caught = std::abs(off) <= kKnob ? std::optional(off) : std::nullopt;
    hasMoved = !caught;
  }
  std::optional<double> dragged;
  if (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0) hasMoved = true;
  if (ImGui::IsItemActive() && hasMoved) {
    const double share = std::clamp((pointer - caught.value_or(0) - left.x) / (right.x - left.x), 0.0F, 1.0F);
    const double steps = span.whole ? 1 : std::pow(10.0, std::ceil(std::log10(100 / (span.max - span.min))));
    const double near = std::clamp(std::round(glm::mix(span.min, span.max, share) * steps) / steps, span.min, span.max);
    if (near != value) dragged = value = near + 0.0;
  }
  const vec2 knob = placeOf(value);
  const vec2 zero = placeOf(0);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  canvas().AddRectFilled(left - 2.0F, right + 2.0F, kHovered, 2);
  canvas().AddRectFilled(glm::min(zero, knob) - 2.0F, glm::max(zero, knob) + 2.0F, kAccent, 2);
  canvas().AddCircleFilled(knob, lit ? kKnob + 1 : kKnob, kText);
  return dragged;
}

bool liveTextBox(std::string& text, const char* hint, float width, ImGuiInputTextFlags flags) {
  ImGui::SetNextItemWidth(width);
  return ImGui::InputTextWithHint("##box", hint, text.data(), text.capacity() + 1,
                                  flags | ImGuiInputTextFlags_CallbackResize, growString, &text);
}

std::optional<std::string> textBox(std::string_view text, float width) {
  // Another box may take the keys before this one hears that it has lost them.
  static ImGuiID typedIn = 0;
  static std::string typed;
  const ImGuiID id = ImGui::GetID("##box");
  std::string shown(typedIn == id ? typed : text);
  if (liveTextBox(shown, "", width, ImGuiInputTextFlags_AutoSelectAll)) {
    typedIn = id;
    typed = shown;
  }
  if (typedIn != id || ImGui::IsItemActive()) return {};
  typedIn = 0;
  return typed == text ? std::nullopt : std::optional(typed);
}

std::variant<std::monostate, double, std::string> numberBox(double value, float width) {
  const std::optional<std::string> typed = textBox(
      fmt::format(fmt::runtime(value == std::floor(value) || std::abs(value) >= 100 ? "{:.10g}" : "{:.4g}"), value),
      width);
  if (!typed) return {};
  std::string text = *typed;
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '+'; });
  // In 1,000 the comma could be either mark.
  const size_t comma = text.find(',');
  if (comma != std::string::npos && (text.size() != comma + 4 || text.find_first_of("123456789") > comma))
    text[comma] = '.';
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return *typed;
  return number;
}

float rowLabel(std::string_view name, std::string_view help, std::string_view footnote) {
  label(name, colour(0xc2cac6), Face::Body, std::round(0.38F * widthLeft()));
  tooltip(help, footnote);
  ImGui::SameLine();
  return widthLeft();
}

bool numberRow(std::string_view name, float& value, const Usual& span, std::string_view help) {
  constexpr float kNarrowBox = 50;
  const Scope scope(name);
  const float before = value;
  const float width = rowLabel(name, help) - kNarrowBox - ImGui::GetStyle().ItemSpacing.x;
  value = static_cast<float>(slider(value, span, width).value_or(value));
  mark(name);
  ImGui::SameLine();
  const auto typed = numberBox(value, kNarrowBox);
  if (const double* number = std::get_if<double>(&typed))
    value = static_cast<float>(std::clamp(*number, span.min, span.max));
  return value != before;
}

bool switchRow(std::string_view name, bool& on, std::string_view help) {
  const Scope scope(name);
  rowLabel(name, help);
  const bool pressed = switchOf(on);
  mark(name);
  on = on != pressed;
  return pressed;
}

bool section(std::string_view name, int depth, bool openAtFirst, bool forcedOpen, float room) {
  if (depth == 0) ImGui::Separator();
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), openAtFirst);
  const float width = widthLeft() - room;
  if (area(width)) open = !open;
  if (ImGui::IsItemHovered()) fillItem(kControl);
  chevron({itemLow().x + 6, middleOfItem()}, open || forcedOpen);
  textInItem(18, name, depth == 0 ? kText : kAccent, depth == 0 ? Face::Bold : Face::Body, width - 18);
  mark(name);
  return open || forcedOpen;
}

Panel::Panel(const char* name, vec2 at, vec2 size, vec2 padding, ImU32 background) {
  ImGui::SetNextWindowPos(at);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

Scroller::Scroller(const char* name) {
  // Its bar lies in the panel's margin.
  ImGui::BeginChild(name, {widthLeft() + ImGui::GetStyle().ScrollbarSize + 2, 0}, false,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar);
}

}  // namespace sylva::studio::ui
