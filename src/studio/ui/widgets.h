#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/fields.h"
#include "studio/ui/theme.h"

// Text is drawn as it is given: none of it is taken for a format or for one of ImGui's marks.

namespace sylva::studio::ui {

/// Where this frame's widgets are, by name: left, top, right and bottom. It lets a program work the window.
std::map<std::string, vec4, std::less<>>& landmarks();
/// Names the last widget, if it is in sight.
void mark(std::string_view name);

vec2 sizeOf(std::string_view text, Face face = Face::Body);
/// Cut short with an ellipsis, if it is wider than `width`.
void drawText(vec2 at, std::string_view text, ImU32 colour = kText, Face face = Face::Body, float width = 1e6F);
/// A line that is as high as a button.
void label(std::string_view text, ImU32 colour = kText, Face face = Face::Body, float width = 0);
void paragraph(std::string_view text, ImU32 colour = kDim, Face face = Face::Small);
void heading(std::string_view text);
/// For the last widget.
void tooltip(std::string_view text, std::string_view footnote = {});
/// "volumetric_fog" and "volumetricFog" are both "Volumetric fog".
std::string inWords(std::string_view key);
float widthLeft();

enum class Emphasis { Plain, Quiet, Chosen, Primary };

/// With no width, it fits its text.
bool button(std::string_view text, Emphasis emphasis = Emphasis::Plain, float width = 0);
void toggleButton(std::string_view text, bool& on);
/// A line of a list, as wide as its room.
bool listLine(std::string_view text, bool chosen = false, std::string_view aside = {});
bool switchOf(bool on);

/// These give the place of the name that was picked.
std::optional<size_t> segments(std::span<const std::string_view> names, size_t chosen, float width = 0);
std::optional<size_t> menu(std::string_view shown, std::span<const std::string> names, float width);
std::optional<size_t> choice(std::span<const std::string_view> keys, size_t chosen, float width);

/// For a value that the pointer gives, so that it reads as if it had been typed.
template <typename Real>
Real toHundredths(Real value) {
  return std::round(value * 100) / 100;
}

/// What it is dragged to.
std::optional<double> slider(double value, const Usual& span, float width);
/// What was typed, once that is done.
std::optional<std::string> textBox(std::string_view text, float width);
/// It changes `text` with each key.
bool liveTextBox(std::string& text, const char* hint, float width, ImGuiInputTextFlags flags = 0);
/// A decimal comma is taken too. What is no number is given back as text, for whoever checks values to refuse.
std::variant<std::monostate, double, std::string> numberBox(double value, float width);

/// Begins a row with its name, and returns the width that is left.
float rowLabel(std::string_view name, std::string_view help = {}, std::string_view footnote = {});
/// A slider with a box, for a value that is no part of a document.
bool numberRow(std::string_view name, float& value, const Usual& span, std::string_view help = {});

bool switchRow(std::string_view name, bool& on, std::string_view help = {});

/// `keys` follow the enumeration's order.
template <typename Enum>
void choiceRow(std::string_view name, Enum& value, std::span<const std::string_view> keys);

/// A header that folds. `room` is left at its right.
bool section(std::string_view name, int depth, bool openAtFirst, bool forcedOpen = false, float room = 0);

/// Gives the widgets within it identities of their own.
class Scope {
 public:
  explicit Scope(std::string_view name) { ImGui::PushID(name.data(), name.data() + name.size()); }
  explicit Scope(size_t number) { ImGui::PushID(static_cast<int>(number)); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { ImGui::PopID(); }
};

/// A fixed part of the window. Widgets go in it while it lasts.
class Panel {
 public:
  Panel(const char* name, vec2 at, vec2 size, vec2 padding = {kPadding, 12}, ImU32 background = kPanel);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { ImGui::End(); }
};

/// The rest of a panel, which scrolls.
class Scroller {
 public:
  explicit Scroller(const char* name);
  Scroller(const Scroller&) = delete;
  Scroller& operator=(const Scroller&) = delete;
  ~Scroller() { ImGui::EndChild(); }
};

inline constexpr float kBoxWidth = 62;

template <typename Enum>
void choiceRow(std::string_view name, Enum& value, std::span<const std::string_view> keys) {
  const Scope scope(name);
  const float width = rowLabel(name);
  if (const auto picked = choice(keys, static_cast<size_t>(value), width)) value = static_cast<Enum>(*picked);
  mark(name);
}

}  // namespace sylva::studio::ui
