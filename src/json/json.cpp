#include "json/json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace sylva {
namespace {

/// The library's message without its code, its position, and the text that it last read, which may be long or binary.
std::string reasonOf(const Json::exception& failure) {
  const std::string_view message = failure.what();
  if (dynamic_cast<const Json::out_of_range*>(&failure) != nullptr) return "this number is too large";
  const std::string_view reason = message.substr(message.find(" - ") + 3);
  return fmt::format(
      "{}. JSON is saved as UTF-8, has its keys and text in double quotes, and has commas between items but none after "
      "the last",
      reason.substr(0, reason.find("; last read")));
}

/// A first pass that builds nothing, so that a value which is too deep or too wide never exists.
class Checker final : public nlohmann::json_sax<Json> {
 public:
  Checker(std::string_view text, std::string_view source) : text_(text), source_(source), input_(std::string(text)) {}

  void run() { Json::sax_parse(input_, this, Json::input_format_t::json, true, true); }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(size_t) override { return enter(); }
  bool start_array(size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) fail(fmt::format("the key \"{:.80}\" is given twice; keep one", name));
    if (keys_.back().size() > kMaxJsonKeys) fail(fmt::format("an object may have at most {} keys", kMaxJsonKeys));
    return true;
  }

  bool parse_error(size_t bytesRead, const std::string&, const Json::exception& failure) override {
    fail(reasonOf(failure), bytesRead);
  }

 private:
  bool enter() {
    keys_.emplace_back();
    if (keys_.size() > kMaxJsonDepth) fail(fmt::format("values may be nested at most {} deep", kMaxJsonDepth));
    return true;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  [[noreturn]] void fail(std::string_view reason) { fail(reason, static_cast<size_t>(input_.tellg())); }

  [[noreturn]] void fail(std::string_view reason, size_t bytesRead) const {
    const std::string_view before = text_.substr(0, std::max<size_t>(bytesRead, 1) - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto startsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
    throw Error("{}:{}:{}: {}", source_, std::ranges::count(before, '\n') + 1,
                std::ranges::count_if(line, startsCharacter) + 1, reason);
  }

  std::string_view text_;
  std::string_view source_;
  std::istringstream input_;
  /// The keys so far of each open value.
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parseJson(std::string_view text, std::string_view source, size_t maxBytes) {
  if (text.size() > maxBytes)
    throw Error("{}: JSON may be at most {} bytes, and this is {}", source, maxBytes, text.size());
  // The parser takes a zero for the end of a comment, or of the file. Some .glb files are padded with them.
  if (const size_t zero = text.find('\0'); zero < text.size() && text.find_first_not_of('\0', zero) < text.size()) {
    throw Error("{}:{}: it holds a zero byte, so it is not UTF-8 text (it may be UTF-16); save it as UTF-8", source,
                1 + std::ranges::count(text.substr(0, zero), '\n'));
  }
  Checker(text, source).run();
  return Json::parse(text, nullptr, true, true);
}

std::string formatJson(const Json& value) { return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace sylva
