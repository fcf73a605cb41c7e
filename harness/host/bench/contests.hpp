#pragma once

#include "bench/curves.hpp"

// Ways of moving one kind of frame, held against each other. `frame` is a case of the family Frame, such as
// buffer/cl_to_gl.
namespace clgl::bench {

// The routes that were measured, at the largest size that all of them have.
struct Ranking {
  std::uint64_t size = 0;
  std::vector<const Curve*> quickest_first;
  std::vector<RouteName> leaders;  // the quickest, and those that tie with it, in the order of every_route
};

Ranking rank_routes(const Curves& curves, const std::string& frame, Winsys winsys);

// Sharing by the leading route against the quickest way of copying.
struct Contest {
  struct Times {
    double shared;
    double copied;
    bool is_tie;
  };
  RouteName route = RouteName::gl_sharing;
  std::map<std::uint64_t, Times> by_size;

  // The size from which sharing is clearly quicker at each size measured.
  std::optional<std::uint64_t> sharing_wins_from() const;
};

Contest contest_of(const Curves& curves, const std::string& frame, Winsys winsys);

}  // namespace clgl::bench
