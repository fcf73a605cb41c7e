// The least that sharing means. The runner does the same before any test, and records a crash under this name.

#include "fixture/probe.hpp"

#include "fixture/test.hpp"

namespace clgl {

using Probe = SharingTest;

CLGL_TEST(Probe, Shares, covers("BUF-01", "ACQ-01", "ACQ-17", "SYNC-01", "SYNC-03")) { share_one_buffer(compute()); }

}  // namespace clgl
