#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "cl/handle.hpp"

namespace clgl {

// Records the callbacks that a driver makes, on whichever thread and however late. Each is known by a number.
class Callbacks {
 public:
  void on_deletion(cl_mem memory, int number = 0);
  void on_deletion(cl_context context, int number = 0);
  void on_completion(cl_event event, int number = 0);

  std::vector<int> so_far() const;
  // Those that have come, in order, once there are `count` or the driver has had several seconds.
  std::vector<int> await(std::size_t count) const;

 private:
  struct Log {
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<int> numbers;
  };
  struct Ticket {
    std::shared_ptr<Log> log;
    int number;
  };
  Ticket* ticket(int number);
  static void record(void* ticket);

  std::shared_ptr<Log> log_ = std::make_shared<Log>();
};

}  // namespace clgl
