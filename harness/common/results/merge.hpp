#pragma once

#include "results/run.hpp"

namespace clgl {

// Joins the parts that were asked for different suites or shards, and are alike in all else. Those of one inner list
// join first, so that last week's folder never fills a gap in today's. A run that lacks a shard, or a part that could
// not join it, says so in its notes and is incomplete. Of two results for one test, the worse is kept.
std::vector<Run> merge_parts(std::vector<std::vector<Run>> parts_by_path);

}  // namespace clgl
