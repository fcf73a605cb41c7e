// Prints each finding once, and counts it. Call these without the state's lock, but for the two about blame.
#pragma once

#include "check/tracked_object.hpp"
#include "findings/folder.hpp"

namespace clgl::watch {

// Null if the layer was loaded without `clgl`, or outlives it.
const findings::Folder* folder();
findings::Tally& tally();
const findings::DriverKnowledge& knowledge();

void report(const std::optional<checks::Finding>& finding);

// Reports what the quirk tables record of these legal uses, if anything.
void report_hazards(const Features& features, const checks::Object& object);

// Nothing, if the finding only follows from another mistake with one of the objects.
std::optional<checks::Finding> unless_consequence(std::optional<checks::Finding> finding,
                                                  const checks::Objects& objects);

// The same, and it makes later findings about any of the objects its consequences. Those of its own id count as more
// of it.
std::optional<checks::Finding> blaming(std::optional<checks::Finding> finding, const checks::Objects& objects);

// For a call that the driver refused although no check found a reason.
checks::Finding unexplained_refusal(cl_int code, const checks::Object& object, std::string_view remark);

}  // namespace clgl::watch
