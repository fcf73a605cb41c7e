#pragma once

#include <map>

#include "trace/handles.hpp"

namespace clgl::trace {

// What queries gave, so that a check of a value can be tied to the call that it came from.
class Answers {
 public:
  Answers(Pen& pen, const Handles& handles) : pen_(pen), handles_(handles) {}

  // Before the call: a variable for a parameter through which it answers, and the argument that points at that.
  struct Room {
    Id variable;
    Expression argument;
    std::optional<Expression> size;  // for param_value_size, in place of the test's number
  };
  Room room_for(const Invocation& call, std::size_t parameter);
  // After the call.
  void take(const Invocation& call, std::size_t parameter, Id variable);

  // `key` is what a note's code calls it, with its sign.
  void add(const std::string& key, const Expression& answer, std::optional<std::int64_t> value = {},
           std::size_t size = 0);
  // This thread has done something else than ask, so that it is unlikely to check an earlier answer.
  void moved_on() { fresh_.erase(Pen::thread()); }

  // Both throw an Obstacle if there is no such answer.
  Expression named(const std::string& key) const;
  Expression comparison(std::int64_t got, std::int64_t expected, std::size_t size);

 private:
  struct Fresh {
    std::string key;
    Expression answer;
    std::int64_t value;
    std::size_t size;  // 0 if it may be compared as any type
    bool is_claimed = false;
  };

  Expression expected_in_words(const Fresh& answer, std::int64_t expected) const;

  Pen& pen_;
  const Handles& handles_;
  std::map<std::string, Expression> latest_;
  std::map<int, std::vector<Fresh>> fresh_;  // by thread
  std::map<int, std::pair<std::string, std::size_t>> sizes_asked_for_;
};

}  // namespace clgl::trace
