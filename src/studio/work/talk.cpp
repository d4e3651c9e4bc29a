#include "studio/work/talk.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "assets/files.h"

namespace sylva::studio {

void Talk::tell(Notice::Kind kind, std::string text) {
  std::erase_if(notices, [kind](const Notice& notice) { return notice.kind == kind; });
  notices.push_back({kind, std::move(text)});
}

void Talk::warn(const Warnings& warnings) {
  constexpr size_t kMostShown = 4;
  if (warnings.empty()) return;
  const auto shown = std::span(warnings).first(std::min(warnings.size(), kMostShown));
  const std::string rest =
      warnings.size() > kMostShown ? fmt::format("\nand {} more", warnings.size() - kMostShown) : "";
  tell(Notice::Kind::Warning, fmt::format("{}{}", fmt::join(shown, "\n"), rest));
}

void Talk::forgetFailure() {
  std::erase_if(notices, [](const Notice& notice) { return notice.kind == Notice::Kind::Failure; });
}

bool Talk::attempt(const Job& job) {
  const std::string failure = failureOf(job);
  if (!failure.empty()) tell(Notice::Kind::Failure, failure);
  return failure.empty();
}

void Talk::answer(size_t which) {
  const Job act = questions.front().answers.at(which).act;
  questions.pop_front();
  if (act) attempt(act);
}

void Talk::chooseFile(std::string path) {
  if (!fileRequest) return;
  FileRequest request = std::move(*fileRequest);
  fileRequest.reset();
  if (request.writes && std::ranges::find(request.extensions, extensionOf(path)) == request.extensions.end()) {
    path += request.extensions[0];
  }
  const Job use = [request, path] { request.use(path); };
  request.suggested = path;
  if (std::error_code none; !request.writes || !std::filesystem::exists(path, none)) {
    if (!attempt(use) && request.writes) fileRequest = request;
    return;
  }
  questions.push_front({"Replace the file?",
                        path + " exists already.",
                        {{"Replace", use}, {"Choose another", [this, request] { fileRequest = request; }}}});
}

}  // namespace sylva::studio
