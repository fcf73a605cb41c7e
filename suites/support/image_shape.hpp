#pragma once

#include "fixture/test.hpp"

// Each throws if a shared image is not what its GL texture calls for, since later checks would overrun their data.
namespace clgl {

void require_format(cl_mem image, const Format& of_gl);
void require_extent(cl_mem image, Extent of_gl);

}  // namespace clgl
