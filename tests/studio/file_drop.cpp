#include "studio/file_drop.h"

#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <stdexcept>

namespace sylva::test {
namespace {

Window windowThatTakesDrops(Display* display) {
  Window unused = 0;
  Window* children = nullptr;
  unsigned count = 0;
  XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
  const std::unique_ptr<Window, int (*)(void*)> owned(children, XFree);
  for (const Window child : std::span(children, count)) {
    int properties = 0;
    const std::unique_ptr<Atom, int (*)(void*)> atoms(XListProperties(display, child, &properties), XFree);
    if (std::count(atoms.get(), atoms.get() + properties, XInternAtom(display, "XdndAware", False)) > 0) return child;
  }
  throw std::runtime_error("no window takes drops");
}

}  // namespace

void dropFile(const std::string& path, const std::function<void()>& run) {
  const std::unique_ptr<Display, int (*)(Display*)> connection(XOpenDisplay(nullptr), XCloseDisplay);
  Display* display = connection.get();
  const auto atom = [display](const char* name) { return XInternAtom(display, name, False); };
  const Window target = windowThatTakesDrops(display);
  const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  const auto tell = [&](const char* type, const std::array<unsigned long, 3>& words) {
    XEvent event{.xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
    std::ranges::copy(words, event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  constexpr unsigned long kVersion = 5;
  tell("XdndEnter", {source, kVersion << 24U, atom("text/uri-list")});
  tell("XdndDrop", {source, 0, CurrentTime});

  XEvent event{};
  while (XCheckTypedEvent(display, SelectionRequest, &event) == False) run();
  const XSelectionRequestEvent request = event.xselectionrequest;
  const std::string list = "file://" + path + "\r\n";
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
  event.xselection = {
      SelectionNotify,  0,           False, display, request.requestor, request.selection, request.target,
      request.property, request.time};
  XSendEvent(display, request.requestor, False, NoEventMask, &event);
  while (XCheckTypedEvent(display, ClientMessage, &event) == False) run();
}

}  // namespace sylva::test
