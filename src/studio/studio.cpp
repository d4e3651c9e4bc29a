#include "studio/studio.h"

#include "studio/chrome.h"
#include "studio/forest/forest_tab.h"
#include "studio/tree/tree_tab.h"
#include "studio/ui/dialogs.h"
#include "studio/ui/widgets.h"
#include "world/shots.h"

namespace sylva::studio {
namespace {

using namespace std::chrono_literals;

/// How long a recipe must stay as it is before it is built.
constexpr auto kSettling = 250ms;
constexpr auto kBetweenLooks = 500ms;
/// The longest that the clock runs on in one frame, in seconds.
constexpr float kLongestFrame = 0.25F;

std::optional<Document> openFirst(const StudioOptions& options, Talk& talk) {
  std::optional<Document> first;
  Warnings warnings;
  if (!options.subject.empty()) first = Document::open(options.subject, warnings);
  talk.warn(warnings);
  if (options.shot.empty()) return first;
  if (!first || first->subject() != Subject::Forest)
    throw Error("--shot: only a scene has shots; name one, such as valley");
  findShot(first->scene(), options.shot);
  return first;
}

}  // namespace

class Studio::State {
 public:
  explicit State(const StudioOptions& options)
      : desk(talk, stateFolder(), openFirst(options, talk)),
        window(options.size),
        viewer(inbox, options.validate,
               [this](const std::string& failure) { talk.tell(Notice::Kind::Failure, failure); }),
        gui(window, options.validate),
        shop{talk, desk, inbox, viewer, gui, scribe, picture, options.quality, !viewer.adapter().isCpu()},
        tree(shop),
        forest(shop, options.shot) {}

  bool step() {
    const float seconds = waitForWork();
    inbox.deliver();
    for (const std::string& path : std::exchange(window.droppedFiles, {})) desk.open(path);
    if (std::exchange(window.wantsToClose, false)) desk.askToClose();
    if (viewer.takePicture(picture)) gui.setPicture(Layer::View, picture.image);
    if (window.pixels().x > 0 && window.pixels().y > 0) draw(seconds);
    if (Clock::now() - lookedAt_ > kBetweenLooks) {
      desk.look();
      lookedAt_ = Clock::now();
    }
    if (desk.isClosed()) window.hide();
    return !desk.isClosed();
  }

  [[nodiscard]] bool isUpToDate() const {
    return ordered_ == recipe_ && answered_ && status().empty() && picture.wish == wish_;
  }

  // They are destroyed from the last up: the threads stop before what they post to.
  Talk talk;
  Desk desk;
  Window window;
  Inbox inbox{Window::wake};
  Picture picture;
  Viewer viewer;
  Gui gui;
  Workshop shop;
  Worker scribe;
  TreeTab tree;
  ForestTab forest;

 private:
  Tab& tabOf(Subject subject) { return subject == Subject::Tree ? static_cast<Tab&>(tree) : forest; }

  /// Returns the seconds since the last frame.
  float waitForWork() {
    const bool shown = window.pixels().x > 0;
    const bool lively = shown && (framesToSettle_ > 0 || shop.playing || holdsAKey_ || tabOf(desk.front()).isMoving());
    // With no GPU, the window leaves most of the processor to the picture. With one, the display sets the pace.
    const std::chrono::duration<double> frame = viewer.adapter().isCpu() ? 40ms : 4ms;
    const std::chrono::duration<double> gone = Clock::now() - drawnAt_;
    const bool behind = shown && !window.inputs.empty();
    if (!behind) std::this_thread::sleep_for(frame - gone);
    Window::wait(lively || behind ? 0 : 0.1);
    if (!window.inputs.empty()) framesToSettle_ = 3;
    const Clock::time_point now = Clock::now();
    return std::min(std::chrono::duration<float>(now - std::exchange(drawnAt_, now)).count(), kLongestFrame);
  }

  [[nodiscard]] std::string status() const {
    return viewer.isTakingStill() ? "Drawing the still" : scribe.isBusy() ? "Exporting" : viewer.progress();
  }

  void draw(float seconds) {
    gui.begin(seconds);
    if (shop.playing) shop.time += seconds;
    const vec4 view = chrome_.draw(shop, tabOf(desk.front()), status(), seconds);
    dialogs_.draw(talk, {(view.x + view.z) / 2, view.y + 44}, std::max(view.z - view.x - 40, 300.0F));
    const bool inGesture = ImGui::IsAnyMouseDown();
    if (!inGesture) desk.document().endGesture();
    holdsAKey_ = std::ranges::any_of(ImGui::GetIO().KeysDown, std::identity());

    Tab& tab = tabOf(desk.front());
    const std::string& recipe = tab.recipe();
    wish_ = tab.wish();
    wish_.size = glm::max(ivec2(vec2(view.z - view.x, view.w - view.y) * window.scale()), 16);
    wish_.subject = desk.front();
    wish_.time = shop.time;
    viewer.wish(wish_);
    orderIfDue(tab, recipe, inGesture);
    window.setTitle(fmt::format("{}{} – Sylva", desk.document().isUnsaved() ? "* " : "", desk.document().name()));
    gui.end();
    framesToSettle_ = std::max(framesToSettle_ - 1, 0);
  }

  void orderIfDue(Tab& tab, const std::string& recipe, bool inGesture) {
    if (recipe != recipe_) {
      recipe_ = recipe;
      changedAt_ = Clock::now();
      ordered_.clear();
    }
    if (ordered_ == recipe_) {
      if (answered_) desk.built();
      return;
    }
    // A CPU has no time to spare for bakes while a slider moves.
    if (Clock::now() - changedAt_ < kSettling || (inGesture && viewer.adapter().isCpu())) return;
    ordered_ = recipe_;
    answered_ = false;
    Order order = tab.order();
    order.built = [this, &tab, recipe](std::shared_ptr<const Site> site, const Warnings& warnings) {
      tab.receive(std::move(site), recipe);
      if (std::exchange(lastWarnings_, warnings) != warnings) talk.warn(warnings);
      answered_ = answered_ || recipe == ordered_;
    };
    order.failed = [this, recipe](const std::string& failure) {
      if (recipe != ordered_) return;
      desk.failedToBuild(failure);
      answered_ = true;
    };
    viewer.order(std::move(order));
  }

  Chrome chrome_;
  Dialogs dialogs_;
  Wish wish_;
  Clock::time_point drawnAt_ = Clock::now();
  Clock::time_point lookedAt_;
  int framesToSettle_ = 3;
  bool holdsAKey_ = false;

  /// The front tab's, and the one that the viewer was last given, if nothing has changed since.
  std::string recipe_;
  std::string ordered_;
  Clock::time_point changedAt_;
  bool answered_ = false;
  Warnings lastWarnings_;
};

Studio::Studio(const StudioOptions& options) : state_(std::make_unique<State>(options)) {}

Studio::~Studio() = default;

bool Studio::step() { return state_->step(); }

Desk& Studio::desk() { return state_->desk; }

Talk& Studio::talk() { return state_->talk; }

const Picture& Studio::picture() const { return state_->picture; }

bool Studio::isUpToDate() const { return state_->isUpToDate(); }

bool Studio::hasInput() const { return !state_->window.inputs.empty(); }

std::optional<ivec4> Studio::placeOf(std::string_view widget) const {
  const auto found = ui::landmarks().find(widget);
  if (found == ui::landmarks().end()) return {};
  return ivec4(found->second * state_->window.scale());
}

std::vector<std::string> Studio::takeValidationMessages() {
  std::vector<std::string> messages = state_->gui.takeValidationMessages();
  std::ranges::move(state_->viewer.takeValidationMessages(), std::back_inserter(messages));
  return messages;
}

}  // namespace sylva::studio
