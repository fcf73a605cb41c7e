#pragma once

#include <map>
#include <unordered_set>

#include "notes/notes.hpp"
#include "trace/pen.hpp"

namespace clgl::trace {

// Finds out where bytes in the host's memory came from, so that a program can make them again. Tests copy and move
// their data freely, so data is known by its content. Each Expression here has the C type Bytes.
class HostData {
 public:
  explicit HostData(Pen& pen) : pen_(pen) {}

  void add_recipe(notes::ByteView result, notes::Inputs inputs, std::string_view code);

  // A driver has written these bytes, or will have once a queue is waited for. In C they are in the variable.
  // `before` is what they replaced, and may be empty.
  void add_sighting(notes::ByteView place, Id variable, std::string_view before, bool is_pending);
  void waited();

  // Data that the test made.
  std::optional<Expression> made(notes::ByteView data, const std::string& stem);
  // Data that came from a driver.
  std::optional<Expression> seen(notes::ByteView data);

  std::size_t bytes_kept() const { return bytes_kept_; }

 private:
  // Equal contents are one string, so these compare as their contents do.
  using Content = const std::string*;
  struct Placed {
    const std::byte* address;
    Content content;
  };
  struct Recipe {
    Placed result;
    std::vector<Placed> inputs;
    std::string code;
  };
  struct Sighting {
    notes::ByteView place;
    Content content;  // null until it has arrived
    Content before;
    Id variable;
    bool was_pending = false;
    bool is_claimed = false;  // by a check
  };
  enum class Among { unclaimed, all };

  Content kept(std::string_view bytes);
  Placed placed(notes::ByteView data);

  // Only the first `recipes` count, so that no recipe rests on itself.
  std::optional<Expression> made(Placed data, std::size_t recipes, const std::string& stem);
  std::optional<Expression> seen(Placed data, std::size_t recipes, Among among);
  std::optional<Expression> cooked(std::size_t recipe, std::vector<Expression> first_inputs = {});
  std::optional<Expression> guessed(const std::string& bytes, std::size_t recipes);
  std::optional<Expression> pieced_together(Placed data, std::size_t recipes);

  Pen& pen_;
  std::unordered_set<std::string> contents_;
  std::size_t bytes_kept_ = 0;
  std::vector<Recipe> recipes_;
  std::vector<Sighting> sightings_;
  std::map<Content, Id> variables_;
};

inline std::string_view as_text(notes::ByteView data) {
  return {reinterpret_cast<const char*>(data.data()), data.size()};
}

}  // namespace clgl::trace
