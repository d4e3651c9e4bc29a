#include "json/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <vector>

namespace sylva {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// An object's member or a list's element, by where its parts lie in the text.
struct Item {
  size_t start = 0;
  size_t value = 0;
  size_t end = 0;
};

std::string onOneLine(const Json& value) {
  const auto dumped = [](const Json& plain) { return plain.dump(-1, ' ', false, Json::error_handler_t::replace); };
  if (!value.is_structured()) return dumped(value);
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    parts.push_back((value.is_object() ? dumped(item.key()) + ": " : "") + onOneLine(item.value()));
  }
  return fmt::format("{}{}{}", value.is_object() ? '{' : '[', fmt::join(parts, ", "), value.is_object() ? '}' : ']');
}

class TextEditor {
 public:
  TextEditor(std::string& text, std::string_view path) : text_(text) {
    for (const auto key : std::views::split(path, '.')) keys_.emplace_back(key.begin(), key.end());
    found_.value = pastBlanks(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    found_.end = pastValue(found_.value);
    for (; depth_ < keys_.size() && isContainer(found_.value); ++depth_) {
      items_ = itemsOf(found_.value);
      place_ = placeOf(keys_[depth_]);
      if (place_ >= items_.size()) break;
      found_ = items_[place_];
    }
  }

  void set(Json value) {
    const bool adds = depth_ < keys_.size() && isContainer(found_.value);
    for (size_t i = keys_.size(); i > depth_ + (adds ? 1 : 0); --i) value = Json::object({{keys_[i - 1], value}});
    if (!adds) {
      text_.replace(found_.value, found_.end - found_.value, onOneLine(value));
    } else if (text_[found_.value] == '{') {
      append(onOneLine(keys_[depth_]) + ": " + onOneLine(value), depth_ == 0);
    } else {
      append(onOneLine(value), value.is_object());
    }
  }

  void erase() {
    if (depth_ < keys_.size()) return;
    size_t start = found_.start;
    size_t end = found_.end;
    if (place_ + 1 < items_.size()) {
      const size_t comma = pastBlanks(end);
      text_.erase(comma, text_.find_first_not_of(' ', comma + 1) - comma);
    } else if (place_ > 0) {
      const size_t comma = pastBlanks(items_[place_ - 1].end);
      const size_t length = text_.find_first_not_of(' ', comma + 1) == start ? start - comma : 1;
      text_.erase(comma, length);
      start -= length;
      end -= length;
    }
    const size_t next = text_.find_first_not_of(" \t\r", end);
    if (startsLine(start) && text_[next] == '\n') {
      start = lineOf(start);
      end = next + 1;
    }
    text_.erase(start, end - start);
  }

 private:
  [[nodiscard]] bool isContainer(size_t at) const { return text_[at] == '{' || text_[at] == '['; }
  [[nodiscard]] size_t lineOf(size_t at) const { return text_.find_last_of("\r\n", at) + 1; }
  [[nodiscard]] bool startsLine(size_t at) const { return text_.find_first_not_of(" \t", lineOf(at)) == at; }

  [[nodiscard]] std::string indentAt(size_t at) const {
    return text_.substr(lineOf(at), text_.find_first_not_of(" \t", lineOf(at)) - lineOf(at));
  }

  /// Past spaces and comments.
  [[nodiscard]] size_t pastBlanks(size_t at) const {
    while (text_[at = text_.find_first_not_of(" \t\r\n", at)] == '/') {
      at = text_[at + 1] == '/' ? text_.find_first_of("\r\n", at) : text_.find("*/", at + 2) + 2;
    }
    return at;
  }

  [[nodiscard]] size_t pastValue(size_t at) const {
    if (isContainer(at)) {
      const std::vector<Item> items = itemsOf(at);
      return pastBlanks(items.empty() ? at + 1 : items.back().end) + 1;
    }
    if (text_[at] != '"') return std::min(text_.find_first_of(" \t\r\n,]}/", at), text_.size());
    for (++at; text_[at] != '"';) at += text_[at] == '\\' ? 2 : 1;
    return at + 1;
  }

  [[nodiscard]] std::vector<Item> itemsOf(size_t container) const {
    std::vector<Item> items;
    for (size_t at = pastBlanks(container + 1); text_[at] != '}' && text_[at] != ']';) {
      const size_t value = text_[container] == '{' ? pastBlanks(pastBlanks(pastValue(at)) + 1) : at;
      items.push_back({at, value, pastValue(value)});
      at = pastBlanks(items.back().end);
      if (text_[at] == ',') at = pastBlanks(at + 1);
    }
    return items;
  }

  [[nodiscard]] size_t placeOf(const std::string& key) const {
    size_t place = kNowhere;
    if (text_[found_.value] == '[') {
      std::from_chars(key.data(), key.data() + key.size(), place);
      return place;
    }
    const auto isKey = [&](const Item& item) {
      return Json::parse(text_.substr(item.start, pastValue(item.start) - item.start)) == key;
    };
    return std::ranges::find_if(items_, isKey) - items_.begin();
  }

  /// It is laid out as the last item is. `alone` puts the first on a line of its own.
  void append(const std::string& item, bool alone) {
    const std::string newLine = text_.find("\r\n") == kNowhere ? "\n" : "\r\n";
    if (items_.empty()) {
      const std::string indent = indentAt(found_.value);
      const bool closed = text_.find('\n', found_.value) >= found_.end;
      text_.insert(found_.value + 1, alone ? newLine + indent + "  " + item + (closed ? newLine + indent : "") : item);
      return;
    }
    const Item& last = items_.back();
    if (startsLine(last.start)) {
      // A comment at the end of a line stays with its item.
      const size_t next = text_.find_first_not_of(" \t", last.end);
      const size_t at = text_.compare(next, 2, "//") == 0 ? text_.find_first_of("\r\n", next) : last.end;
      text_.insert(at, newLine + indentAt(last.start) + item);
    } else {
      text_.insert(last.end, " " + item);
    }
    text_.insert(last.end, ",");
  }

  std::string& text_;
  std::vector<std::string> keys_;
  /// How many of the keys were found, and the last of those. `items_` are those that were last looked through.
  size_t depth_ = 0;
  Item found_;
  std::vector<Item> items_;
  size_t place_ = 0;
};

}  // namespace

void setInText(std::string& text, std::string_view path, const Json& value) { TextEditor(text, path).set(value); }

void eraseFromText(std::string& text, std::string_view path) { TextEditor(text, path).erase(); }

}  // namespace sylva
