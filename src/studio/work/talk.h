#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "studio/worker.h"

namespace sylva::studio {

struct Notice {
  enum class Kind { Done, Warning, Failure };

  Kind kind;
  std::string text;
  Clock::time_point since = Clock::now();
};

struct Question {
  struct Answer {
    std::string label;
    /// It may be empty.
    Job act;
  };

  std::string title;
  std::string detail;
  /// Enter gives the first, and Escape the last.
  std::vector<Answer> answers;
};

struct FileRequest {
  std::string title;
  std::string verb;
  /// When writing, a name that has none of them is given the first.
  std::vector<std::string> extensions;
  bool writes = false;
  /// A folder that ends in a slash, or a file.
  std::string suggested;
  std::function<void(const std::string& path)> use;
  /// Draws more controls. It may be empty.
  Job options;
};

/// What the studio has to tell the user, and to ask.
struct Talk {
  std::vector<Notice> notices;
  std::deque<Question> questions;
  std::optional<FileRequest> fileRequest;

  /// Only the latest of each kind is kept.
  void tell(Notice::Kind kind, std::string text);
  void warn(const Warnings& warnings);
  void forgetFailure();
  /// False, and the user is told why, if the job throws.
  bool attempt(const Job& job);
  void answer(size_t which);
  /// Ends the file request with this path, and asks before replacing a file.
  void chooseFile(std::string path);
  [[nodiscard]] bool isAsking() const { return !questions.empty() || fileRequest; }
};

}  // namespace sylva::studio
