#pragma once

#include "findings/records.hpp"
#include "quirks/table.hpp"

namespace clgl {

// What the tables of real drivers say about sharing through cl_khr_gl_sharing, for the layer that watches a program.
findings::DriverKnowledge driver_knowledge(const QuirkTables& tables);

}  // namespace clgl
