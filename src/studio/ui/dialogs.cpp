#include "studio/ui/dialogs.h"

#include <algorithm>

#include "assets/files.h"
#include "studio/ui/keys.h"
#include "studio/ui/widgets.h"

namespace sylva::studio {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr float kDialogWidth = 520;
constexpr ImGuiWindowFlags kFloating = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysAutoResize;

bool wasEnterPressed() {
  return ImGui::IsKeyPressed(GLFW_KEY_ENTER, false) || ImGui::IsKeyPressed(GLFW_KEY_KP_ENTER, false);
}

/// A failure stays until it is closed or mended.
bool hasExpired(const Notice& notice) {
  return notice.kind != Notice::Kind::Failure &&
         Clock::now() - notice.since > (notice.kind == Notice::Kind::Done ? 4s : 20s);
}

void showNotices(std::vector<Notice>& notices, vec2 top, float width) {
  std::erase_if(notices, hasExpired);
  for (size_t i = 0; i < notices.size(); ++i) {
    constexpr std::array kColours{ui::kAccent, ui::kAmber, ui::kRed};
    constexpr std::array kNames{"done", "warning", "failure"};
    const auto kind = static_cast<size_t>(notices[i].kind);
    ImGui::SetNextWindowPos(top, 0, {0.5F, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, kColours[kind]);
    ImGui::Begin(kNames[kind], nullptr, kFloating | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(width - 60);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(notices[i].text.c_str());
    ui::mark(kNames[kind]);
    ImGui::PopTextWrapPos();
    ImGui::SameLine();
    if (ui::button("×", ui::Emphasis::Quiet, 24)) notices.erase(notices.begin() + i);
    top.y += ImGui::GetWindowHeight() + 6;
    ImGui::End();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
  }
}

/// A row at the right, whose first is the usual answer. Escape picks the last.
std::optional<size_t> answerButtons(const std::vector<std::string_view>& labels) {
  constexpr float kWidth = 122;
  ImGui::Dummy({0, 8});
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - static_cast<float>(labels.size()) * (kWidth + 6) + 6);
  std::optional<size_t> picked;
  for (size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (ui::button(labels[i], i == 0 ? ui::Emphasis::Primary : ui::Emphasis::Plain, kWidth)) picked = i;
  }
  return ImGui::IsKeyPressed(GLFW_KEY_ESCAPE, false) ? labels.size() - 1 : picked;
}

void ask(Talk& talk) {
  const Question& question = talk.questions.front();
  ui::paragraph(question.title, ui::kText, ui::Face::Title);
  ui::mark(question.title);
  ui::paragraph(question.detail, ui::kDim, ui::Face::Body);
  std::vector<std::string_view> labels(question.answers.size());
  std::ranges::transform(question.answers, labels.begin(), &Question::Answer::label);
  const std::optional<size_t> picked = answerButtons(labels);
  // The Enter that raised a question does not answer it.
  if (picked || (wasEnterPressed() && !ImGui::IsWindowAppearing())) talk.answer(picked.value_or(0));
}

}  // namespace

void Dialogs::enter(const fs::path& folder, const FileRequest& request) {
  folder_ = (folder / "").lexically_normal().parent_path();
  entries_ = {{false, ".."}};
  std::error_code unreadable;
  for (fs::directory_iterator file(folder_, unreadable); file != fs::directory_iterator(); file.increment(unreadable)) {
    const std::string name = file->path().filename();
    const bool isFile = !isFolder(file->path());
    const bool suits = std::ranges::find(request.extensions, extensionOf(name)) != request.extensions.end();
    if (!name.starts_with('.') && (!isFile || suits)) entries_.push_back({isFile, name});
  }
  std::sort(entries_.begin() + 1, entries_.end());
  wantsKeys_ = true;
}

fs::path Dialogs::typedPath() const {
  const char* home = std::getenv("HOME");
  return home != nullptr && name_.starts_with("~/") ? home / fs::path(name_.substr(2)) : folder_ / name_;
}

void Dialogs::chooseFile(Talk& talk, const FileRequest& request) {
  if (!std::exchange(choosing_, true)) {
    enter(fs::path(request.suggested).parent_path(), request);
    name_ = fs::path(request.suggested).filename();
  }
  ui::paragraph(request.title, ui::kText, ui::Face::Title);
  ui::paragraph(folder_.string());
  bool chosen = false;
  std::optional<Entry> clicked;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::kPanel);
  ImGui::BeginChild("files", {0, 0.3F * ImGui::GetIO().DisplaySize.y});
  for (const Entry& entry : entries_) {
    if (ui::listLine(entry.name, entry.name == name_, entry.isFile ? "" : "Folder")) clicked = entry;
    chosen =
        chosen || (entry.isFile && entry.name == name_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0));
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (clicked && clicked->isFile) name_ = clicked->name;
  if (clicked && !clicked->isFile) enter(folder_ / clicked->name, request);

  if (std::exchange(wantsKeys_, false)) ImGui::SetKeyboardFocusHere();
  chosen = ui::liveTextBox(name_, "A name, or a whole path", ui::widthLeft(),
                           ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
           chosen;
  ui::mark("file name");
  if (request.options) request.options();
  const std::optional<size_t> answer = answerButtons({request.verb, "Cancel"});
  if (answer == 1U) {
    talk.fileRequest.reset();
    choosing_ = false;
  } else if ((chosen || answer) && isFolder(typedPath())) {
    enter(typedPath(), request);
    name_.clear();
  } else if (chosen || answer) {
    choosing_ = false;
    talk.chooseFile(typedPath());
  }
}

void Dialogs::draw(Talk& talk, vec2 top, float width) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 6});
  showNotices(talk.notices, top, width);
  ImGui::PopStyleVar();

  if (talk.isAsking()) ImGui::OpenPopup("dialog");
  ImGui::SetNextWindowPos(vec2(ImGui::GetIO().DisplaySize) * vec2(0.5F, 0.45F), 0, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({kDialogWidth, 0}, {kDialogWidth, FLT_MAX});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
  if (ImGui::BeginPopupModal("dialog", nullptr, kFloating)) {
    if (!talk.questions.empty()) {
      ask(talk);
    } else if (talk.fileRequest) {
      chooseFile(talk, FileRequest(*talk.fileRequest));
    }
    if (!talk.isAsking()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace sylva::studio
