#include "monitor/terminal.hpp"
#include <langinfo.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>

#include "base/settings.hpp"

namespace oclze::monitor {
namespace {

// These codes switch to the alternate screen and turn off the cursor and wrapping, and undo that.
constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_codes = "\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr std::array signals{SIGHUP, SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS,
                             SIGFPE, SIGSEGV, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH};

// Signal handlers need these. They are handlers, and not a signalfd, so that Ctrl-C works while a
// driver hangs.
termios original_modes;
std::array<struct sigaction, signals.size()> original_actions;
int redraw_wanted = -1;

void put(std::string_view text) {
  while (!text.empty()) {
    const auto count = TEMP_FAILURE_RETRY(write(STDOUT_FILENO, text.data(), text.size()));
    if (count < 0) return;
    text.remove_prefix(static_cast<std::size_t>(count));
  }
}

bool is_in_foreground() {
  const pid_t foreground = tcgetpgrp(STDOUT_FILENO);
  return foreground < 0 || foreground == getpgrp();
}

void enter() {
  termios modes = original_modes;
  modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  modes.c_cc[VMIN] = 1;
  tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
  put(enter_codes);
}

void leave() {
  if (!is_in_foreground()) return;  // The terminal was restored when the process stopped.
  put(leave_codes);
  tcsetattr(STDOUT_FILENO, TCSAFLUSH, &original_modes);
}

void on_signal(int number) {
  const int interrupted_errno = errno;
  if (number == SIGCONT && !is_in_foreground()) {
    std::raise(SIGSTOP);
  } else if (number == SIGCONT || number == SIGWINCH) {
    if (number == SIGCONT) enter();
    eventfd_write(redraw_wanted, 1);
  } else {
    leave();
    if (number != SIGTSTP) std::signal(number, SIG_DFL);
    std::raise(number == SIGTSTP ? SIGSTOP : number);
  }
  errno = interrupted_errno;
}

bool locale_is_utf8() {
  std::setlocale(LC_CTYPE, "");
  return std::string_view(nl_langinfo(CODESET)) == "UTF-8";
}

}  // namespace

Terminal::Terminal()
    : style_{.colour = !read_environment("NO_COLOR"), .unicode = locale_is_utf8()},
      has_keys_(isatty(STDIN_FILENO) != 0) {
  tcgetattr(STDOUT_FILENO, &original_modes);
  redraw_wanted = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);  // A shell ends a stopped job with SIGTERM and SIGCONT together.
  for (std::size_t i = 0; i < signals.size(); ++i)
    sigaction(signals[i], &action, &original_actions[i]);
  enter();
}

Terminal::~Terminal() {
  for (std::size_t i = 0; i < signals.size(); ++i)
    sigaction(signals[i], &original_actions[i], nullptr);
  leave();
  close(redraw_wanted);
}

bool Terminal::is_available() {
  return isatty(STDOUT_FILENO) != 0 && read_environment("TERM").value_or("dumb") != "dumb" &&
         is_in_foreground();
}

Screen Terminal::screen() const {
  Screen screen = style_;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    screen.columns = size.ws_col;
    screen.rows = size.ws_row;
  }
  return screen;
}

void Terminal::show(const std::vector<std::string>& lines) const {
  // The frame goes out in one write, and the screen is not cleared first, so that nothing flickers.
  std::string frame;
  const std::size_t height = screen().rows;
  for (std::size_t row = 0; row < height; ++row) {
    frame += "\x1b[" + std::to_string(row + 1) + "H\x1b[K";
    if (row < lines.size()) frame += lines[row];
  }
  put(frame);
}

Terminal::Event Terminal::wait_until(std::chrono::steady_clock::time_point deadline) const {
  using namespace std::chrono;
  for (;;) {
    const auto left = std::max(ceil<milliseconds>(deadline - steady_clock::now()), milliseconds(0));
    std::array sources{pollfd{has_keys_ ? STDIN_FILENO : -1, POLLIN},
                       pollfd{redraw_wanted, POLLIN}};
    if (poll(sources.data(), sources.size(), static_cast<int>(left.count())) == 0)
      return Event::time_is_up;
    if (sources[0].revents != 0) {
      char key = 0;
      if (read(STDIN_FILENO, &key, 1) != 1 || key == 'q' || key == 'Q') return Event::quit;
    }
    if (eventfd_t count = 0; eventfd_read(redraw_wanted, &count) == 0) return Event::redraw;
  }
}

}  // namespace oclze::monitor
