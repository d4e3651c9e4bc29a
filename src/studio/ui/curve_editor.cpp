#include "studio/ui/curve_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "studio/ui/widgets.h"

namespace sylva::studio::ui {
namespace {

constexpr size_t kFirstPoints = 5;
constexpr size_t kMostPoints = 32;
constexpr float kHeight = 96;
constexpr float kInset = 9;

std::vector<double> resampled(const std::vector<double>& values, size_t count) {
  std::vector<double> even(count);
  for (size_t i = 0; i < count; ++i) {
    const double place = static_cast<double>(i * (values.size() - 1)) / static_cast<double>(count - 1);
    const auto below = static_cast<size_t>(place);
    const double value = glm::mix(values[below], values[std::min(below + 1, values.size() - 1)], glm::fract(place));
    even[i] = toHundredths(value) == 0 ? value : toHundredths(value);
  }
  return even;
}

void plot(std::vector<double>& values, Usual span, const Range& range) {
  const double neutral = (span.min + span.max) / 2;
  span = {std::min(span.min, std::ranges::min(values)), std::max(span.max, std::ranges::max(values))};
  ImGui::InvisibleButton("plot", {widthLeft(), kHeight});
  mark("curve");
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), kBackdrop, kRounding);
  const vec2 origin(ImGui::GetItemRectMin().x + kInset, ImGui::GetItemRectMax().y - kInset);
  const vec2 size = vec2(ImGui::GetItemRectSize()) * vec2(1, -1) - vec2(2, -2) * kInset;
  const auto last = static_cast<float>(std::max<size_t>(values.size() - 1, 1));
  const auto placeOf = [&](size_t i, double value) {
    return origin + size * vec2(static_cast<float>(i) / last, (value - span.min) / (span.max - span.min));
  };

  const vec2 pointer = glm::clamp((vec2(ImGui::GetMousePos()) - origin) / size, 0.0F, 1.0F);
  const size_t nearest = std::min<size_t>(std::lround(pointer.x * last), values.size() - 1);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (ImGui::IsItemActive())
    values[nearest] = std::clamp(toHundredths(glm::mix(span.min, span.max, double{pointer.y})), range.min, range.max);

  canvas.AddLine(placeOf(0, neutral), placeOf(0, neutral) + vec2(size.x, 0), kHovered);
  std::vector<ImVec2> points(values.size());
  for (size_t i = 0; i < values.size(); ++i) points[i] = placeOf(i, values[i]);
  canvas.AddPolyline(points.data(), static_cast<int>(points.size()), kAccent, 0, 2);
  for (size_t i = 0; i < values.size(); ++i)
    canvas.AddCircleFilled(points[i], lit && i == nearest ? 5.5F : 3.5F, kText);
  drawText(origin + vec2(4, -12), lit ? fmt::format("{:.4g}", values[nearest]) : "Base", kDim, Face::Small);
  drawText(origin + vec2(size.x - 22, -12), "Tip", kDim, Face::Small);
}

}  // namespace

std::optional<std::vector<double>> curveEditor(std::vector<double> values, const Usual& span, const Range& range) {
  constexpr float kSmallButton = 28;
  if (values.empty()) {
    if (!button("Add a curve", Emphasis::Plain, widthLeft())) return {};
    return std::vector(kFirstPoints, (span.min + span.max) / 2);
  }
  const std::vector<double> before = values;
  if (button("−", Emphasis::Plain, kSmallButton) && values.size() > 2) values = resampled(values, values.size() - 1);
  tooltip("Fewer points");
  ImGui::SameLine();
  if (button("+", Emphasis::Plain, kSmallButton) && values.size() < kMostPoints)
    values = resampled(values, values.size() + 1);
  tooltip("More points");
  ImGui::SameLine();
  if (button("Remove", Emphasis::Quiet, widthLeft())) return std::vector<double>();
  plot(values, span, range);
  return values == before ? std::nullopt : std::optional(values);
}

}  // namespace sylva::studio::ui
