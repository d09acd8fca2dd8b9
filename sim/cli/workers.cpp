#include "sim/cli/workers.h"

#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <system_error>

namespace fenceline::cli {
namespace {

constexpr int kMostJobs = 512;

struct Header {
  std::size_t index = 0;
  std::size_t out = 0;
  std::size_t errors = 0;
  std::size_t code = 0;
};

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot run a worker process");
  return result;
}

/// Workers take the next index from a shared counter, and each sends its replies down a pipe of its own.
class Pool {
 public:
  using Counter = std::atomic<std::size_t>;

  Pool() : shared_(mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
    checked(shared_ == MAP_FAILED ? -1 : 0);
    next_ = new (shared_) Counter(0);
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (const Worker& worker : workers_) {
      kill(worker.process, SIGKILL);
      waitpid(worker.process, nullptr, 0);
      close(worker.pipe);
    }
    munmap(shared_, sizeof(Counter));
  }

  void start(std::size_t count, const std::function<Reply(std::size_t)>& work) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()));
    const pid_t process = checked(fork());
    if (process == 0) serve(ends[1], count, work);
    close(ends[1]);
    workers_.push_back({process, ends[0], {}});
    polled_.push_back({ends[0], POLLIN, 0});
  }

  /// Waits for some replies. Returns false once every worker has gone.
  bool receive(std::map<std::size_t, Reply>& replies) {
    if (std::all_of(polled_.begin(), polled_.end(), [](const pollfd& each) { return each.fd < 0; })) return false;
    if (poll(polled_.data(), polled_.size(), -1) < 0 && errno == EINTR) return true;
    for (std::size_t at = 0; at < workers_.size(); ++at) {
      if (polled_[at].revents == 0) continue;
      std::array<char, 65536> block;
      const ssize_t size = read(polled_[at].fd, block.data(), block.size());
      if (size <= 0) polled_[at].fd = -1;
      if (size > 0) unpack(workers_[at].received.append(block.data(), static_cast<std::size_t>(size)), replies);
    }
    return true;
  }

 private:
  struct Worker {
    pid_t process = 0;
    int pipe = -1;
    std::string received;
  };

  [[noreturn]] void serve(int pipe, std::size_t count, const std::function<Reply(std::size_t)>& work) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      for (std::size_t index = (*next_)++; index < count; index = (*next_)++) {
        const Reply reply = work(index);
        const Header header{index, reply.out.size(), reply.errors.size(), static_cast<std::size_t>(reply.code)};
        const std::string message =
            std::string(reinterpret_cast<const char*>(&header), sizeof header) + reply.out + reply.errors;
        for (std::size_t sent = 0; sent < message.size();) {
          sent += checked(static_cast<int>(write(pipe, message.data() + sent, message.size() - sent)));
        }
      }
    } catch (const std::exception& error) {
      fmt::print(stderr, "fenceline: {}\n", error.what());
    }
    // Neither the parent's destructors nor its buffered output are this process's to finish.
    _exit(0);
  }

  static void unpack(std::string& received, std::map<std::size_t, Reply>& replies) {
    std::string_view rest = received;
    for (Header header; rest.size() >= sizeof header;) {
      std::memcpy(&header, rest.data(), sizeof header);
      const std::string_view body = rest.substr(sizeof header);
      if (body.size() < header.out + header.errors) break;
      replies[header.index] = {std::string(body.substr(0, header.out)),
                               std::string(body.substr(header.out, header.errors)), static_cast<Exit>(header.code)};
      rest = body.substr(header.out + header.errors);
    }
    received.erase(0, received.size() - rest.size());
  }

  void* shared_;
  Counter* next_ = nullptr;
  std::vector<Worker> workers_;
  std::vector<pollfd> polled_;
};

}  // namespace

int jobs_of(const Arguments& arguments) {
  cpu_set_t usable;
  const int cores = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
  return static_cast<int>(arguments.number("jobs", 1, kMostJobs).value_or(std::min(cores, kMostJobs)));
}

void in_parallel(std::size_t count, int jobs, const std::function<Reply(std::size_t)>& work,
                 const std::function<bool(std::size_t, const Reply&)>& take) {
  const std::size_t processes = std::min(count, static_cast<std::size_t>(jobs));
  if (processes <= 1) {
    for (std::size_t index = 0; index < count; ++index) {
      if (!take(index, work(index))) break;
    }
    return;
  }
  Pool pool;
  for (std::size_t started = 0; started < processes; ++started) pool.start(count, work);
  std::map<std::size_t, Reply> early;
  std::size_t taken = 0;
  while (taken < count && pool.receive(early)) {
    for (; !early.empty() && early.begin()->first == taken; early.erase(early.begin())) {
      if (!take(taken++, early.begin()->second)) return;
    }
  }
  if (taken == count) return;
  for (const auto& [index, reply] : early) take(index, reply);
  throw std::runtime_error(
      fmt::format("a worker process died, so {} of {} results are missing", count - taken - early.size(), count));
}

}  // namespace fenceline::cli
